// The state as the part of the address after "#", and back. docs/playground.md gives the format.

import { MODELS, objection, SETTINGS } from "./settings.js";

/** @import {DataSet, Point, State} from "./types.js" */

export const MOST_POINTS = 500;
const KEYS = ["model", "data", ...Object.keys(SETTINGS), "move", "remove", "add", "pick"];

/**
 * @param {DataSet} set
 * @returns {Point[]}
 */
export function pointsOf(set) {
  return set.points.map(([x, y, label], row) => ({ x, y, label, row }));
}

/**
 * @param {State} state
 * @param {DataSet} set
 */
export function writeAddress({ model, data, settings, points, picked }, set) {
  const moved = [];
  const added = [];
  const removed = new Set(set.points.keys());
  for (const { x, y, label, row } of points) {
    if (row === undefined) {
      added.push([x, y, label]);
    } else {
      removed.delete(row);
      if (x !== set.points[row][0] || y !== set.points[row][1]) moved.push([row, x, y]);
    }
  }
  const parts = [`model=${model}`, `data=${data}`];
  for (const name of MODELS[model].settings) {
    parts.push(`${name}=${settings[name] === Infinity ? "inf" : settings[name]}`);
  }
  if (moved.length) parts.push(`move=${moved.join(";")}`);
  if (removed.size) parts.push(`remove=${[...removed].join(";")}`);
  if (added.length) parts.push(`add=${added.join(";")}`);
  if (picked) parts.push(`pick=${pickNumber(picked, points, set)}`);
  return `#${parts.join("&").replaceAll("e+", "e")}`;
}

/**
 * A point's row. The added points are counted on from the data set's last row.
 * @param {Point} point
 * @param {Point[]} points
 * @param {DataSet} set
 */
export function pickNumber(point, points, set) {
  const added = points.filter(({ row }) => row === undefined);
  return point.row ?? set.points.length + added.indexOf(point);
}

/**
 * What cannot be read is left out, and the rest is used.
 * @param {string} hash
 * @param {Record<string, DataSet>} sets
 * @returns {{state: State, faults: string[]}}
 */
export function readAddress(hash, sets) {
  const given = new URLSearchParams(hash.slice(1));
  /** @type {Set<string>} */
  const faults = new Set();
  for (const key of given.keys()) {
    if (!KEYS.includes(key)) faults.add(`Nothing is called “${key.slice(0, 20)}”.`);
    else if (given.getAll(key).length > 1) faults.add(`${key} is given more than once.`);
  }
  const model = readChoice(given, "model", Object.keys(MODELS), faults) ?? "rbf";
  const data = readChoice(given, "data", Object.keys(sets), faults) ?? "xor";
  const settings = readSettings(given, faults);
  const points = readPoints(given, sets[data], faults);
  const pick = addressNumber(given.get("pick") ?? "");
  const picked = points.find((point) => pickNumber(point, points, sets[data]) === pick);
  if (given.has("pick") && !picked) faults.add("pick must be the number of a point.");
  return { state: { model, data, settings, points, picked }, faults: [...faults].slice(0, 5) };
}

/** @param {string} text */
function addressNumber(text) {
  if (text === "inf") return Infinity;
  return text.trim() ? Number(text) : NaN;
}

/**
 * @param {URLSearchParams} given
 * @param {string} key
 * @param {string[]} options
 * @param {Set<string>} faults
 */
function readChoice(given, key, options, faults) {
  const choice = given.get(key);
  if (choice === null || options.includes(choice)) return choice;
  faults.add(`${key} must be one of ${options.join(", ")}.`);
  return null;
}

/**
 * @param {URLSearchParams} given
 * @param {Set<string>} faults
 */
function readSettings(given, faults) {
  /** @type {State["settings"]} */
  const settings = {};
  for (const [name, setting] of Object.entries(SETTINGS)) {
    const value = addressNumber(given.get(name) ?? String(setting.start));
    const fault = objection(setting, value);
    if (fault) faults.add(fault);
    settings[name] = fault ? setting.start : value;
  }
  return settings;
}

/**
 * @param {URLSearchParams} given
 * @param {DataSet} set
 * @param {Set<string>} faults
 */
function readPoints(given, set, faults) {
  /**
   * The entries of a list such as "1,2,3;4,5,6" that are valid.
   * @param {string} key
   * @param {string} form
   * @param {(entry: number[]) => boolean} isValid
   */
  function entries(key, form, isValid) {
    const texts = given.get(key)?.split(";") ?? [];
    const valid = texts.map((text) => text.split(",").map(addressNumber)).filter(isValid);
    if (valid.length < texts.length) faults.add(`Each entry of ${key} must be ${form}.`);
    return valid;
  }
  const [left, right, bottom, top] = set.view;
  const points = pointsOf(set);
  const inView = (/** @type {number[]} */ [x, y]) =>
    x >= left && x <= right && y >= bottom && y <= top;

  const moves = entries(
    "move",
    "a row of the data, and then x₁ and x₂ inside the picture",
    (entry) => entry.length === 3 && entry[0] in points && inView(entry.slice(1)),
  );
  const removals = entries(
    "remove",
    "a row of the data",
    (entry) => entry.length === 1 && entry[0] in points,
  ).flat();
  const additions = entries(
    "add",
    "x₁ and x₂ inside the picture, and then a class of the data",
    (entry) =>
      entry.length === 3 && inView(entry) && set.classes.some(({ label }) => label === entry[2]),
  );

  for (const [row, x, y] of moves) Object.assign(points[row], { x, y });
  const kept = points.filter((_, row) => !removals.includes(row));
  const all = [...kept, ...additions.map(([x, y, label]) => ({ x, y, label }))];
  if (all.length > MOST_POINTS) faults.add(`The plane holds at most ${MOST_POINTS} points.`);
  return all.slice(0, MOST_POINTS);
}
