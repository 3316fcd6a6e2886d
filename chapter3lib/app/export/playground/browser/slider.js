// A setting's slider, with a box in which its value can be typed.

import { make, write } from "../../../../live/browser/dom.js";
import { readNumber } from "../../../../live/browser/numbers.js";
import { objection, SETTINGS, settingText } from "./settings.js";

export class Slider {
  #stops;
  #range;
  #box;
  #fault;

  /**
   * @param {HTMLElement} parent
   * @param {string} name
   * @param {(value: number) => void} onChange
   */
  constructor(parent, name, onChange) {
    const setting = SETTINGS[name];
    const { label, meaning, stops } = setting;
    this.#stops = stops;
    this.row = make(parent, "div", "setting");
    make(this.row, "label", "", { textContent: label, htmlFor: `slider-${name}` });
    const max = String(stops.length - 1);
    this.#range = make(this.row, "input", "", { type: "range", max, id: `slider-${name}` });
    this.#box = make(this.row, "input", "", { ariaLabel: `${label}, typed`, autocomplete: "off" });
    make(this.row, "small", "", { textContent: meaning });
    this.#fault = make(this.row, "small", "fault", { role: "alert" });

    this.#range.oninput = () => onChange(stops[this.#range.valueAsNumber]);
    this.#box.onchange = () => {
      const value = readNumber(this.#box.value);
      const fault = objection(setting, value);
      write(this.#fault, fault);
      if (!fault) onChange(value);
    };
  }

  /** @param {number} value */
  show(value) {
    this.#range.valueAsNumber = this.#stops.findIndex((stop) => stop >= value);
    this.#range.ariaValueText = settingText(value);
    this.#box.value = settingText(value);
    write(this.#fault, "");
  }
}
