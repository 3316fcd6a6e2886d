// The Play and Step buttons of a slider that counts steps.

import { make } from "./dom.js";

/** @import {Owner} from "./controls.js" */

const STEP_TIME = 350; // ms between two steps

/**
 * Play waits for each picture. It stops at the slider's end, when the process has finished, or at
 * any other touch. From an end, it starts again.
 */
export class PlayButtons {
  /** @type {number | undefined} */
  #timer;
  #button;
  #track;
  #moveTo;
  #owner;

  /**
   * @param {HTMLElement} row
   * @param {HTMLInputElement} track
   * @param {(place: number) => void} moveTo
   * @param {Owner} owner
   */
  constructor(row, track, moveTo, owner) {
    this.#track = track;
    this.#moveTo = moveTo;
    this.#owner = owner;
    this.#button = make(row, "button", "c3-play", { onclick: () => this.#toggle() });
    make(row, "button", "c3-play", {
      textContent: "+1",
      ariaLabel: "One step",
      title: "One step",
      onclick: () => this.#step(),
    });
    for (const type of ["click", "input"]) {
      row.parentNode?.addEventListener(type, ({ target }) => {
        if (target !== this.#button) this.#run(false);
      });
    }
    this.#run(false);
  }

  get #atEnd() {
    return this.#track.value === this.#track.max || this.#owner.finished();
  }

  #step() {
    this.#moveTo(Math.min(this.#track.valueAsNumber + 1, Number(this.#track.max)));
  }

  #tick() {
    if (this.#atEnd || !this.#track.isConnected) this.#run(false);
    else if (this.#owner.caughtUp()) this.#step();
  }

  #toggle() {
    const starting = this.#timer === undefined;
    if (starting && this.#atEnd) this.#moveTo(0);
    this.#run(starting);
  }

  /** @param {boolean} on */
  #run(on) {
    clearInterval(this.#timer);
    this.#timer = on ? setInterval(() => this.#tick(), STEP_TIME) : undefined;
    this.#button.textContent = on ? "❚❚" : "▶\uFE0E";
    this.#button.title = on ? "Pause" : "Play";
    this.#button.ariaLabel = this.#button.title;
  }
}
