// The panels' own player, with frames that were drawn when the pages were built.

import { Line } from "../../../live/browser/ahead.js";
import { find } from "../../../live/browser/dom.js";
import { NARROW, Player } from "../../../live/browser/player.js";

/** @import {Ask, FirstFrame, Frame, Setup, Values} from "../../../live/browser/types.js" */

/**
 * What frames.py stores of a panel. A frame's files are the wide picture, and then any narrow one.
 * @typedef {object} Recording
 * @property {Setup} setup
 * @property {Values} opening
 * @property {Record<string, Frame & {files: string[]}>} frames
 */

class StoredPanel {
  #place = document.createElement("div");
  /** @type {Map<string, HTMLImageElement>} */
  #pictures = new Map();
  #touched = false;
  /** @type {Recording} */
  #recording;
  #values;
  #figure;

  /** @param {Element} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#recording = JSON.parse(find(figure, "script").textContent);
    this.#recording.setup.waiting = "Loading the picture…";
    this.#values = this.#recording.opening;
  }

  /** The player takes the place of the still picture. */
  async start() {
    const first = await this.#frameAt(this.#values);
    this.#figure.firstElementChild?.replaceWith(this.#place);
    const player = new Player(this.#place, first, async (request) => {
      player.receive(await this.#answer(request));
      this.#preload();
    });
    for (const type of ["pointerenter", "focusin"]) {
      find(this.#place, ".c3-controls").addEventListener(type, () => {
        this.#touched = true;
        this.#preload();
      });
    }
  }

  /**
   * The answer to Reset has no id, so the controls follow it.
   * @param {Ask} request
   * @returns {Promise<Frame>}
   */
  async #answer({ kind, id, values }) {
    this.#values = kind === "reset" ? this.#recording.opening : values;
    const frame = await this.#frameAt(this.#values);
    return kind === "reset" ? frame : { ...frame, id };
  }

  /**
   * @param {Values} values
   * @returns {Promise<FirstFrame>}
   */
  async #frameAt(values) {
    const { setup, frames } = this.#recording;
    const fixed = { turn: 0, epoch: 0, exact: true, classes: [], grips: [] };
    const frame = { ...frames[String(values)], ...fixed, values: [...values], setup };
    const image = this.#load(values);
    if (!image) return { ...frame, failed: true };
    try {
      await image.decode();
      return { ...frame, image, failed: false };
    } catch {
      return { ...frame, failed: true, message: "This picture could not be loaded." };
    }
  }

  /**
   * A state that cannot be drawn has no picture.
   * @param {Values} values
   */
  #load(values) {
    const { files } = this.#recording.frames[String(values)];
    const width = this.#place.clientWidth || this.#figure.clientWidth;
    const file = width < NARROW ? files.at(-1) : files.at(0);
    if (!file) return undefined;
    if (!this.#pictures.has(file)) {
      const image = new Image();
      image.onerror = () => this.#pictures.delete(file);
      image.src = file;
      this.#pictures.set(file, image);
    }
    return this.#pictures.get(file);
  }

  /** The pictures one slider's move away are fetched once the reader reaches for the controls. */
  #preload() {
    if (!this.#touched) return;
    const { controls } = this.#recording.setup;
    for (const [index, { kind }] of controls.entries()) {
      if (kind !== "slider") continue;
      for (const state of new Line(controls, this.#values, index).outwards()) this.#load(state);
    }
  }
}

const nearView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearView.unobserve(target);
      new StoredPanel(target).start();
    }
  },
  { rootMargin: "300px" },
);
for (const figure of document.querySelectorAll("[data-panel]")) nearView.observe(figure);
