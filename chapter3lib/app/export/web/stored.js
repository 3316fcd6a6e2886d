// The panels' own player, with frames that were drawn when the pages were built.

import { Line } from "../../../live/browser/ahead.js";
import { find } from "../../../live/browser/dom.js";
import { NARROW, Player } from "../../../live/browser/player.js";

/** @import {Ask, FirstFrame, Frame, Setup, Values} from "../../../live/browser/types.js" */

/**
 * What frames.py stores of a panel. A frame's files are the wide picture, and then any narrow one.
 * Each is a patch: it is transparent where its backdrop is right already.
 * @typedef {object} Recording
 * @property {Setup} setup
 * @property {Values} opening
 * @property {Record<string, Frame & {files: string[], backdrops: string[]}>} frames
 */

/**
 * @param {HTMLImageElement} backdrop
 * @param {HTMLImageElement} patch
 */
function patched(backdrop, patch) {
  const canvas = document.createElement("canvas");
  canvas.width = patch.naturalWidth;
  canvas.height = patch.naturalHeight;
  for (const layer of [backdrop, patch]) canvas.getContext("2d")?.drawImage(layer, 0, 0);
  return canvas;
}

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
    const layers = this.#layersAt(values);
    if (layers.length === 0) return { ...frame, failed: true };
    try {
      await Promise.all(layers.map((layer) => layer.decode()));
      return { ...frame, image: patched(layers[0], layers[1]), failed: false };
    } catch {
      return { ...frame, failed: true, message: "This picture could not be loaded." };
    }
  }

  /**
   * The backdrop and the patch. A state that cannot be drawn has neither.
   * @param {Values} values
   */
  #layersAt(values) {
    const { backdrops, files } = this.#recording.frames[String(values)];
    if (files.length === 0) return [];
    const width = this.#place.clientWidth || this.#figure.clientWidth;
    const index = width < NARROW ? files.length - 1 : 0;
    return [this.#load(backdrops[index]), this.#load(files[index])];
  }

  /** @param {string} file */
  #load(file) {
    let image = this.#pictures.get(file);
    if (!image) {
      image = new Image();
      image.onerror = () => this.#pictures.delete(file);
      image.src = file;
      this.#pictures.set(file, image);
    }
    return image;
  }

  /** The pictures one slider's move away are fetched once the reader reaches for the controls. */
  #preload() {
    if (!this.#touched) return;
    const { controls } = this.#recording.setup;
    for (const [index, { kind }] of controls.entries()) {
      if (kind !== "slider") continue;
      for (const state of new Line(controls, this.#values, index).outwards()) this.#layersAt(state);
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
