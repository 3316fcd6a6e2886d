// The numbers under the picture, and the same in words for a screen reader.

import { make, write } from "./dom.js";

/** @import {Frame} from "./types.js" */

const CALM = 400; // ms at rest before the readout is spoken; longer than a step of Play

export class Numbers {
  #list;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#list = make(panel, "dl", "c3-numbers");
  }

  /** @param {Frame["numbers"]} numbers */
  show(numbers) {
    const items = this.#list.children;
    while (items.length > numbers.length) items[items.length - 1].remove();
    while (items.length < numbers.length) {
      const item = make(this.#list, "div");
      make(item, "dt");
      make(item, "dd");
    }
    for (const [index, [name, value]] of numbers.entries()) {
      write(items[index].children[0], name);
      write(items[index].children[1], value);
    }
  }
}

/** Says the readout once after each thing that the learner does, when the hand has come to rest. */
export class Announcer {
  #region;
  #owed = false;
  /** @type {number | undefined} */
  #timer;

  /** @param {HTMLElement} panel */
  constructor(panel) {
    this.#region = make(panel, "div", "c3-spoken", { ariaLive: "polite", ariaAtomic: "true" });
  }

  /** The learner has changed something. */
  expect() {
    this.#owed = true;
    this.cancel();
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @param {Frame} frame What is shown, now that all is at rest. */
  rest(frame) {
    if (!this.#owed || this.#timer !== undefined) return;
    this.#timer = setTimeout(() => this.#say(frame), CALM);
  }

  /** @param {Frame} frame */
  #say({ failed, numbers, note }) {
    this.#owed = false;
    if (failed) {
      write(this.#region, ""); // the message is an alert, so it has been heard
      return;
    }
    const sentences = numbers.map(([name, value]) => `${name}: ${value}.`);
    write(this.#region, [...sentences, note].join(" ").trim());
  }
}
