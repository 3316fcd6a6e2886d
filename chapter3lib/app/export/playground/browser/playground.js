// The playground's state, and what follows from each change to it.

import { find, make, write } from "../../../../live/browser/dom.js";
import { MOST_POINTS, pickNumber, pointsOf, readAddress, writeAddress } from "./address.js";
import { Hand, listenToKeys } from "./editing.js";
import { Fitter } from "./fitter.js";
import { paintPoints } from "./marks.js";
import { paintRegions } from "./regions.js";
import { MODELS, SETTINGS } from "./settings.js";
import { Sheet } from "./sheet.js";
import { Slider } from "./slider.js";
import { chosenLabel, showAxes, showClasses, showFrame, signed } from "./surround.js";

/** @import {DataSet, Frame, Point, State} from "./types.js" */

const SKIP_LINK = "#_main"; // every page has it, and it says nothing about the state
const ADDRESS_DELAY = 350; // milliseconds; Safari refuses more than about three addresses a second

export class Playground {
  /** @type {State} */
  state;
  /** The newest frame, and the points that its places refer to. */
  #shown = { frame: /** @type {Frame} */ ({ note: "" }), points: /** @type {Point[]} */ ([]) };
  /** @type {Map<string, Slider>} */
  #sliders = new Map();
  #root = find(document, ".playground");
  #regions = new Sheet(find(document, "#regions"));
  #marks = new Sheet(find(document, "#points"));
  #modelMenu = /** @type {HTMLSelectElement} */ (find(document, "#model"));
  #dataMenu = /** @type {HTMLSelectElement} */ (find(document, "#data"));
  #addressTimer = 0;
  #marksRequest = 0;
  #sets;
  #fitter;

  /**
   * @param {Record<string, DataSet>} sets
   * @param {(request: object) => Promise<Frame>} compute
   */
  constructor(sets, compute) {
    this.#sets = sets;
    this.#fitter = new Fitter(compute, (...answer) => this.#receive(...answer));
    this.state = readAddress("", sets).state;
    this.#makeControls();
    new Hand(this.#marks, this);
    listenToKeys(this.#marks, this);
    this.#followAddress();
    addEventListener("hashchange", () => {
      if (location.hash === SKIP_LINK) this.#saveAddress();
      else this.#followAddress();
    });
    new ResizeObserver(() => this.#paint()).observe(this.#marks.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paint());
  }

  get #set() {
    return this.#sets[this.state.data];
  }

  #makeControls() {
    for (const [value, { title }] of Object.entries(MODELS)) {
      make(this.#modelMenu, "option", "", { value, textContent: title });
    }
    for (const name of Object.keys(SETTINGS)) {
      const slider = new Slider(find(document, "#settings"), name, (value) => {
        this.state.settings[name] = value;
        slider.show(value);
        this.#changed();
      });
      this.#sliders.set(name, slider);
    }
    this.#modelMenu.onchange = () => {
      this.state.model = this.#modelMenu.value;
      this.#showSettings();
      this.#changed();
    };
    this.#dataMenu.onchange = () => this.#startOn(this.#dataMenu.value);
    find(document, "#reset").onclick = () => this.#startOn(this.state.data);
    find(document, "#share").onclick = () => this.#copyLink();
  }

  // What the hand and the keys do.

  clickRemoves() {
    return chosenLabel() === undefined;
  }

  /** @param {Point | undefined} point */
  pick(point) {
    this.state.picked = point;
    this.#paintMarks();
    this.#speak();
    this.#saveAddressSoon();
  }

  /**
   * @param {Point} point
   * @param {{x: number, y: number}} spot
   */
  move(point, spot) {
    Object.assign(point, spot);
    this.#changed();
  }

  /** @param {{x: number, y: number}} spot */
  add(spot) {
    if (this.state.points.length >= MOST_POINTS) {
      write(find(document, "#note"), `The plane holds at most ${MOST_POINTS} points.`);
      return;
    }
    this.state.picked = { ...spot, label: chosenLabel() ?? this.#set.classes[0].label };
    this.state.points.push(this.state.picked);
    this.#changed();
  }

  /** @param {Point} point */
  remove(point) {
    this.state.points = this.state.points.filter((other) => other !== point);
    this.state.picked = undefined;
    this.#changed();
  }

  // The address.

  #followAddress() {
    clearTimeout(this.#addressTimer);
    const hash = location.hash === SKIP_LINK ? "" : location.hash;
    const { state, faults } = readAddress(hash, this.#sets);
    const opening = faults.length ? ["Part of the address could not be used."] : [];
    write(find(document, "#faults"), [...opening, ...faults].join(" "));
    this.#open(state);
  }

  /**
   * The old points stay in the browser's history, so that Back brings them back.
   * @param {string} data
   */
  #startOn(data) {
    this.#saveAddress();
    this.#open({ ...this.state, data, points: pointsOf(this.#sets[data]), picked: undefined });
    const address = writeAddress(this.state, this.#set);
    if (address !== location.hash) history.pushState(null, "", address);
    write(find(document, "#faults"), "");
  }

  #saveAddress() {
    clearTimeout(this.#addressTimer);
    history.replaceState(null, "", writeAddress(this.state, this.#set));
  }

  #saveAddressSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#saveAddress(), ADDRESS_DELAY);
    write(find(document, "#shared"), "");
  }

  async #copyLink() {
    this.#saveAddress();
    const status = find(document, "#shared");
    try {
      await navigator.clipboard.writeText(location.href);
      write(status, "Copied.");
    } catch {
      write(status, "The browser does not allow that here. Copy the link from its address bar.");
    }
  }

  // Fitting and painting.

  /** @param {State} state */
  #open(state) {
    this.state = state;
    this.#shown = { frame: { note: "" }, points: [] };
    this.#modelMenu.value = state.model;
    this.#dataMenu.value = state.data;
    this.#showSettings();
    showAxes(this.#set);
    showClasses(this.#set);
    showFrame(this.#shown.frame);
    const { tests } = this.#set;
    const about = `The test accuracy is measured on ${tests} further points, which are not shown.`;
    write(find(document, "#tests"), tests ? about : "");
    this.#paint();
    this.#fit();
  }

  #showSettings() {
    for (const [name, slider] of this.#sliders) {
      slider.row.hidden = !MODELS[this.state.model].settings.includes(name);
      slider.show(this.state.settings[name]);
    }
  }

  #changed() {
    this.#fit();
    this.#paintMarks();
    this.#saveAddressSoon();
  }

  #fit() {
    this.#root.dataset.exact = "false";
    this.#fitter.changed(this.state);
  }

  /**
   * @param {Frame} frame
   * @param {State} fitted
   * @param {boolean} final
   */
  #receive(frame, fitted, final) {
    if (fitted.data !== this.state.data) return;
    this.#shown = { frame, points: fitted.points };
    this.#paint();
    showFrame(frame);
    this.#root.dataset.exact = String(final);
    if (final) this.#speak();
  }

  #paint() {
    paintRegions(this.#regions, this.#set, this.#shown.frame.picture);
    this.#paintMarks();
  }

  /** The hand and the frames both ask for this, but once for each refresh of the screen is enough. */
  #paintMarks() {
    cancelAnimationFrame(this.#marksRequest);
    this.#marksRequest = requestAnimationFrame(() => this.#paintMarksNow());
    write(find(document, "#picked"), this.#aboutPicked());
  }

  #paintMarksNow() {
    const { frame, points } = this.#shown;
    const at = (/** @type {number[]} */ places = []) => new Set(places.map((i) => points[i]));
    const marked = { wrong: at(frame.wrong), support: at(frame.support) };
    paintPoints(this.#marks, this.#set, this.state, marked);
  }

  #aboutPicked() {
    const { picked, points } = this.state;
    if (!picked) return "";
    const name = this.#set.classes.find(({ label }) => label === picked.label)?.name;
    const place = `(${signed(picked.x, 2)}, ${signed(picked.y, 2)})`;
    const alpha = this.#shown.frame.alpha?.[this.#shown.points.indexOf(picked)];
    const ending = alpha === undefined ? "" : ` Its α is ${Number(alpha.toPrecision(3))}.`;
    return `Point ${pickNumber(picked, points, this.#set)} (${name}) is at ${place}.${ending}`;
  }

  /** For a screen reader: once a change has ended, not at every frame. */
  #speak() {
    const numbers = (this.#shown.frame.numbers ?? []).map((pair) => pair.join(" ")).join(", ");
    write(find(document, "#spoken"), `${this.#aboutPicked()} ${numbers}`);
  }
}
