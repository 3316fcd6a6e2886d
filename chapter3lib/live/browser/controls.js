// Sliders, menus, text boxes and switches. Each has a `row`, and can `show` a value.

import { make } from "./dom.js";
import { PlayButtons } from "./play.js";
import { nameOf, placeOf, readTyped, stopsOf, strideOf } from "./stops.js";

/** @import {Control, Value} from "./types.js" */

/**
 * The panel, as one of its controls sees it.
 * @typedef {object} Owner
 * @property {(value: Value) => void} choose
 * @property {(sentence: string) => void} refuse Say why typed text was not taken; "" if it was.
 * @property {() => boolean} caughtUp Is the picture that of the controls' values?
 * @property {() => boolean} finished Is it also the last of its process?
 */

/** @typedef {{row: HTMLElement, show: (value: Value) => void}} Input */

/**
 * @param {HTMLElement} bar
 * @param {Control} control
 */
function labelledRow(bar, { kind, label }) {
  const row = make(bar, kind === "slider" ? "div" : "label", `c3-${kind}`);
  make(row, "span", "", { textContent: label });
  return row;
}

/**
 * JupyterLab ignores a key that is cancelled already, so wait until it has reached the window.
 * @param {KeyboardEvent} event
 */
function cancelLast(event) {
  const cancel = (/** @type {KeyboardEvent} */ arrived) => {
    if (arrived === event) event.preventDefault();
  };
  addEventListener("keydown", cancel, { once: true });
}

/** A track, and a box in which the value can be typed. */
class Slider {
  #value = 0;
  #valueAtPress = 0;
  #byKey = false;
  #control;
  #owner;
  #track;
  #box;

  /**
   * @param {HTMLElement} bar
   * @param {Control} control
   * @param {Owner} owner
   */
  constructor(bar, control, owner) {
    this.#control = control;
    this.#owner = owner;
    this.row = labelledRow(bar, control);
    this.#track = make(this.row, "input", "", {
      type: "range",
      max: String(stopsOf(control).length - 1),
      ariaLabel: control.label,
    });
    this.#box = make(this.row, "input", "c3-value", { ariaLabel: `${control.label}, to type` });
    this.#listenToTrack();
    this.#listenToBox();
    if (control.play) new PlayButtons(this.row, this.#track, (place) => this.#moveTo(place), owner);
  }

  /** @param {Value} value */
  show(value) {
    this.#value = Number(value);
    this.#track.valueAsNumber = placeOf(this.#control, value);
    this.#track.ariaValueText = this.#name;
    this.#box.value = this.#name;
  }

  get #name() {
    return nameOf(this.#control, this.#value);
  }

  /** @param {number} place */
  #moveTo(place) {
    this.#owner.choose(stopsOf(this.#control)[place]);
  }

  #listenToTrack() {
    const track = this.#track;
    track.onkeydown = (event) => {
      // A clicker's keys turn the slide, and leave the knob alone.
      if (event.key.startsWith("Page")) cancelLast(event);
      else this.#byKey = true;
    };
    track.onpointerdown = () => {
      this.#byKey = false;
      this.#valueAtPress = this.#value;
    };
    // A finger that lands on the track moves the knob, even if it goes on to scroll the page.
    track.onpointercancel = () => {
      if (this.#value !== this.#valueAtPress) this.#owner.choose(this.#valueAtPress);
    };
    track.oninput = () => {
      const stride = this.#byKey ? 1 : strideOf(this.#control);
      const place = stride * Math.round(track.valueAsNumber / stride);
      this.#moveTo(Math.min(place, Number(track.max)));
    };
  }

  #listenToBox() {
    const box = this.#box;
    // The value is selected, so that typing replaces it. WebKit would undo that on mouseup.
    box.onfocus = () => box.select();
    box.onclick = () => box.select();
    box.onmouseup = (event) => event.preventDefault();
    box.onblur = () => this.#acceptTyped();
    box.onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      this.#acceptTyped();
      box.select();
    };
  }

  #acceptTyped() {
    if (this.#box.value !== this.#name) {
      const typed = readTyped(this.#control, this.#box.value);
      if ("refusal" in typed) {
        this.#box.value = this.#name;
        this.#owner.refuse(typed.refusal);
        return;
      }
      this.#owner.choose(typed.value);
    }
    this.#owner.refuse("");
  }
}

class Menu {
  #menu;

  /**
   * @param {HTMLElement} bar
   * @param {Control} control
   * @param {Owner} owner
   */
  constructor(bar, control, owner) {
    this.row = labelledRow(bar, control);
    this.#menu = make(this.row, "select", "", { ariaLabel: control.label });
    for (const name of control.names ?? []) this.#menu.add(new Option(name));
    this.#menu.onchange = () => owner.choose(this.#menu.selectedIndex);
  }

  /** @param {Value} value */
  show(value) {
    this.#menu.selectedIndex = Number(value);
  }
}

/** A line to type, and a menu of examples that fill it. */
class TextBox {
  #box;
  #menu;

  /**
   * @param {HTMLElement} bar
   * @param {Control} control
   * @param {Owner} owner
   */
  constructor(bar, control, owner) {
    const examples = control.names ?? [];
    this.row = labelledRow(bar, control);
    this.#box = make(this.row, "input", "", { ariaLabel: control.label, spellcheck: false });
    this.#box.oninput = () => owner.choose(this.#box.value);
    this.#menu = make(this.row, "select", "", { ariaLabel: "Examples" });
    make(this.#menu, "option", "", { textContent: "Examples", disabled: true });
    for (const example of examples) this.#menu.add(new Option(example));
    this.#menu.onchange = () => owner.choose(examples[this.#menu.selectedIndex - 1]);
  }

  /** @param {Value} value */
  show(value) {
    if (this.#box.value !== value) this.#box.value = String(value); // or the caret would jump
    this.#menu.selectedIndex = 0;
  }
}

class Switch {
  #box;

  /**
   * @param {HTMLElement} bar
   * @param {Control} control
   * @param {Owner} owner
   */
  constructor(bar, control, owner) {
    this.row = labelledRow(bar, control);
    this.#box = make(this.row, "input", "", { type: "checkbox" });
    this.#box.onchange = () => owner.choose(this.#box.checked ? 1 : 0);
  }

  /** @param {Value} value */
  show(value) {
    this.#box.checked = value === 1;
  }
}

const INPUTS = { slider: Slider, menu: Menu, text: TextBox, switch: Switch };

/**
 * @param {HTMLElement} bar
 * @param {Control} control
 * @param {Owner} owner
 * @returns {Input}
 */
export function makeInput(bar, control, owner) {
  return new INPUTS[control.kind](bar, control, owner);
}
