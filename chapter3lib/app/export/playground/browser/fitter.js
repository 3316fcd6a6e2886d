// Asks Python for frames, one at a time. States that pass while it is busy are skipped.

import { MODELS } from "./settings.js";

/** @import {Frame, State} from "./types.js" */

const REST = 150; // milliseconds without a change, after which the finer picture is asked for

export class Fitter {
  /** @type {{state: State, draft: boolean} | null} */
  #wanted = null;
  #busy = false;
  #timer = 0;
  #changes = 0;
  #compute;
  #show;

  /**
   * @param {(request: object) => Promise<Frame>} compute
   * @param {(frame: Frame, fitted: State, final: boolean) => void} show `fitted` is the state that
   *   the frame belongs to. A frame is `final` if it is the finer picture of the newest state.
   */
  constructor(compute, show) {
    this.#compute = compute;
    this.#show = show;
  }

  /** @param {State} state */
  changed(state) {
    this.#changes++;
    clearTimeout(this.#timer);
    this.#want(state, true);
  }

  /**
   * @param {State} state
   * @param {boolean} draft
   */
  #want(state, draft) {
    this.#wanted = { state, draft };
    if (!this.#busy) this.#next();
  }

  async #next() {
    if (!this.#wanted) return;
    const { state, draft } = this.#wanted;
    const fitted = { ...state, points: [...state.points] };
    const changes = this.#changes;
    this.#wanted = null;
    this.#busy = true;
    /** @type {Frame} */
    const frame = await this.#compute(requestFor(state, draft)).catch((error) => ({
      note: error.message,
    }));
    this.#busy = false;
    this.#next(); // Python starts on the next frame while this one is painted
    const newest = changes === this.#changes;
    const refine = newest && draft && Boolean(frame.picture);
    if (refine) this.#timer = setTimeout(() => this.#want(state, false), REST);
    this.#show(frame, fitted, newest && !refine);
  }
}

/**
 * The settings go as text, because JSON has no infinity.
 * @param {State} state
 * @param {boolean} draft
 */
function requestFor({ model, data, settings, points }, draft) {
  const taken = MODELS[model].settings.map((name) => [name, String(settings[name])]);
  return {
    model,
    data,
    settings: Object.fromEntries(taken),
    points: points.map(({ x, y, label }) => [x, y, label]),
    draft,
  };
}
