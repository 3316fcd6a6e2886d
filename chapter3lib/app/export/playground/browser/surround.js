// What stands round the picture: its axes, the choice of what a click does, and the numbers.

import { find, make, write } from "../../../../live/browser/dom.js";
import { SHAPES } from "./marks.js";

/** @import {DataSet, Frame} from "./types.js" */

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signed(value, decimals) {
  return String(Number(value.toFixed(decimals))).replace("-", "−");
}

/** @param {DataSet} set */
export function showAxes({ view, features }) {
  const [left, right, bottom, top] = view;
  showAxis(find(document, "#across"), features[0], left, right);
  showAxis(find(document, "#up"), features[1], bottom, top);
}

/**
 * @param {HTMLElement} axis
 * @param {string} name
 * @param {number} low
 * @param {number} high
 */
function showAxis(axis, name, low, high) {
  axis.replaceChildren();
  const step = high - low > 3.5 ? 1 : 0.5;
  for (let value = step * Math.ceil(low / step); value <= high; value += step) {
    const tick = make(axis, "span", "tick", { textContent: signed(value, 1) });
    tick.style.setProperty("--along", `${(100 * (value - low)) / (high - low)}%`);
  }
  make(axis, "span", "feature", { textContent: name });
}

/**
 * The classes' legend is also the choice of which class a click adds.
 * @param {DataSet} set
 */
export function showClasses({ classes }) {
  const choices = find(document, "#classes");
  const { content } = /** @type {HTMLTemplateElement} */ (find(document, "#class"));
  choices.replaceChildren();
  for (const { label, name, colour } of classes) {
    const choice = document.importNode(content, true);
    find(choice, "input").setAttribute("value", String(label));
    write(find(choice, "span"), name);
    choice.querySelector("path")?.setAttribute("d", SHAPES[label]);
    choice.querySelector("path")?.setAttribute("fill", colour);
    choices.append(choice);
  }
  find(choices, "input").click();
}

/** The label of the class that a click adds, or undefined if a click removes. */
export function chosenLabel() {
  const chosen = document.querySelector("#classes :checked");
  return chosen ? Number(chosen.getAttribute("value")) : undefined;
}

/** @param {Frame} frame */
export function showFrame({ note, code = "", numbers = [], picture, support }) {
  const list = find(document, "#numbers");
  while (list.children.length > numbers.length) list.lastElementChild?.remove();
  for (const [i, [name, value]] of numbers.entries()) {
    const pair = list.children[i] ?? make(list, "div");
    write(pair.children[0] ?? make(pair, "dt"), name);
    write(pair.children[1] ?? make(pair, "dd"), value);
  }
  write(find(document, "#note"), note);
  write(find(document, "#code"), code);
  const keys = {
    "#line": code,
    "#key-boundary": picture && picture.kind !== "leaves",
    "#key-leaves": picture?.kind === "leaves",
    "#key-margins": picture?.kind === "scores" && picture.margins,
    "#key-support": support,
    "#key-wrong": picture,
  };
  for (const [selector, applies] of Object.entries(keys))
    find(document, selector).hidden = !applies;
}
