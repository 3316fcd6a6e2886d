// A panel's parts on the page, and showing a frame in them.

import { make, write } from "./dom.js";
import { Numbers } from "./readout.js";

/** @import {Decoded} from "./painter.js" */
/** @import {Frame, Setup, Spot} from "./types.js" */

export class Parts {
  /** What the note says when a frame has nothing to say. */
  hint = "";
  #warning = ""; // the shown frame's
  #refusal = ""; // of what was last typed
  #numbers;
  #code;
  #message;
  #note;

  /**
   * @param {HTMLElement} place
   * @param {Setup} setup
   */
  constructor(place, { alt, size: [width, height] }) {
    this.panel = make(place, "div", "c3-panel mathjax_ignore");
    this.panel.style.setProperty("--width", String(width));
    this.panel.style.setProperty("--shape", String(width / height));
    this.bar = make(this.panel, "div", "c3-controls");
    this.stage = make(this.panel, "div", "c3-stage");
    const canvas = make(this.stage, "canvas", "c3-picture", { role: "img", ariaLabel: alt });
    /** Its `grips` are where the things that can be dragged are, in the frame that it shows. */
    this.picture = Object.assign(canvas, { grips: /** @type {Spot[]} */ ([]) });
    this.marker = make(this.stage, "div", "c3-marker", { hidden: true });
    this.#numbers = new Numbers(this.panel);
    this.line = make(this.panel, "div", "c3-line");
    this.#code = make(this.line, "code", "c3-code");
    this.#message = make(this.panel, "div", "c3-message", { role: "alert" });
    this.status = make(this.panel, "div", "c3-status", { role: "status" });
    this.#note = make(this.panel, "div", "c3-note");
  }

  /**
   * The picture and all its text change together.
   * @param {Frame} frame
   * @param {Decoded | null} image
   */
  show(frame, image) {
    this.#warning = frame.message;
    this.refuse("");
    this.panel.classList.toggle("c3-stale", frame.failed);
    if (!image) return;
    this.#draw(image);
    this.picture.grips = frame.grips;
    this.#numbers.show(frame.numbers);
    write(this.#code, frame.code);
    write(this.#note, frame.note || this.hint);
    this.#note.classList.toggle("c3-notice", Boolean(frame.note));
  }

  /** @param {string} sentence Why typed text was not taken, or "" if it was. */
  refuse(sentence) {
    this.#refusal = sentence;
    this.#writeMessage();
    if (sentence) this.#message.scrollIntoView({ block: "nearest" });
  }

  /** The shown frame belongs to other values than the controls'. */
  outdate() {
    this.panel.classList.add("c3-stale");
    this.#warning = "";
    this.#writeMessage();
  }

  /** @param {Decoded} image */
  #draw(image) {
    const { picture } = this;
    if (picture.width !== image.width || picture.height !== image.height) {
      picture.width = image.width;
      picture.height = image.height;
      picture.style.aspectRatio = `${image.width} / ${image.height}`;
    }
    picture.getContext("2d", { alpha: false })?.drawImage(image, 0, 0);
  }

  #writeMessage() {
    write(this.#message, `${this.#refusal} ${this.#warning}`.trim());
  }
}
