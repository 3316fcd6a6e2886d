// A slider's stops, and their names. A place is a stop's position along the slider.

import { readNumber } from "./numbers.js";

/** @import {Control, Value} from "./types.js" */

const DRAG_STOPS = 200; // a slider with more is dragged in strides, and stepped finely by key

/** @param {Control} control */
export function stopsOf(control) {
  return control.stops ?? [...(control.names ?? []).keys()];
}

/**
 * How many places lie between two stops that a drag can reach.
 * @param {Control} control
 */
export function strideOf(control) {
  return Math.max(1, Math.ceil((stopsOf(control).length - 1) / DRAG_STOPS));
}

/**
 * The place of the stop that is nearest to a value.
 * @param {Control} control
 * @param {Value} value
 */
export function placeOf(control, value) {
  const gaps = stopsOf(control).map((stop) => Math.abs(stop - Number(value)));
  return gaps.indexOf(Math.min(...gaps));
}

/** @param {number} number */
function spelt(number) {
  return String(Number(number.toPrecision(6))).replace("-", "−");
}

/**
 * @param {Control} control
 * @param {number} value
 */
export function nameOf(control, value) {
  return control.names?.[value] ?? spelt(value);
}

/**
 * The value that some typed text means, or else a sentence that says why it means none.
 * @param {Control} control
 * @param {string} text
 * @returns {{value: number} | {refusal: string}}
 */
export function readTyped(control, text) {
  const { label, names, whole } = control;
  const unit = label.match(/\((.+)\)$/)?.[1];
  const number = readNumber(text, unit);
  if (names) {
    const value = names.findIndex((name) => name === text.trim() || readNumber(name) === number);
    if (value >= 0) return { value };
    return { refusal: `${label} must be one of ${names.join(", ")}; not “${text}”.` };
  }
  const stops = stopsOf(control);
  const low = stops[0];
  const high = stops[stops.length - 1];
  const inRange = low <= number && number <= high;
  if (inRange && (!whole || Number.isInteger(number))) return { value: number };
  const kind = whole ? "a whole number" : "a number";
  const range = `from ${spelt(low)} to ${spelt(high)}`;
  return { refusal: `${label} must be ${kind} ${range}, not “${text}”.` };
}
