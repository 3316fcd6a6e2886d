// The models, and the settings that they take. Links use these names.

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {string} meaning
 * @property {number} start
 * @property {number[]} stops The slider's. A typed value may lie between them, unless `whole`.
 * @property {boolean} [whole]
 */

/**
 * @param {number} first
 * @param {number} last
 */
function counting(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/**
 * From 10^low to 10^high, with 40 stops for each power of ten.
 * @param {number} low
 * @param {number} high
 */
function powersOfTen(low, high) {
  return counting(40 * low, 40 * high).map((stop) => Number((10 ** (stop / 40)).toPrecision(3)));
}

/** @type {Record<string, Setting>} */
export const SETTINGS = {
  C: {
    label: "C",
    meaning: "A larger C means less regularization.",
    start: 1,
    stops: powersOfTen(-3, 4),
  },
  gamma: {
    label: "γ",
    meaning: "A larger γ means a narrower kernel.",
    start: 1,
    stops: powersOfTen(-3, 3),
  },
  degree: {
    label: "degree",
    meaning: "The kernel is x·x′ + 1, raised to this power.",
    start: 2,
    stops: counting(1, 6),
    whole: true,
  },
  k: {
    label: "k",
    meaning: "The number of neighbours that vote.",
    start: 5,
    stops: counting(1, 200),
    whole: true,
  },
  p: {
    label: "p",
    meaning: "The distance: 1 is Manhattan, and 2 is Euclidean.",
    start: 2,
    stops: [...counting(20, 80).map((stop) => stop / 20), ...counting(5, 20), Infinity],
  },
  depth: {
    label: "depth",
    meaning: "The most questions from the root to a leaf.",
    start: 3,
    stops: counting(1, 20),
    whole: true,
  },
};

/** @type {Record<string, {title: string, settings: string[]}>} */
export const MODELS = {
  logistic: { title: "Logistic regression", settings: ["C"] },
  linear: { title: "SVM, linear", settings: ["C"] },
  poly: { title: "SVM, polynomial kernel", settings: ["C", "degree"] },
  rbf: { title: "SVM, RBF kernel", settings: ["C", "gamma"] },
  knn: { title: "k nearest neighbours", settings: ["k", "p"] },
  tree: { title: "Decision tree", settings: ["depth"] },
};

/** @param {number} value */
export function settingText(value) {
  return value === Infinity ? "∞" : String(value);
}

/**
 * Why the setting cannot have this value, or "" if it can.
 * @param {Setting} setting
 * @param {number} value
 */
export function objection({ label, stops, whole }, value) {
  const low = stops[0];
  const high = stops[stops.length - 1];
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return "";
  return `${label} must be a ${whole ? "whole " : ""}number from ${low} to ${settingText(high)}.`;
}
