// Asks the course's checker, in Python, for its verdict on some code.

import { NoPython, Python, TooSlow } from "../python/client.js";
import { loadScript } from "./scripts.js";

/**
 * @typedef {object} Setup an exercise or a problem, as questions.py describes it
 * @property {string} key
 * @property {number} seed
 * @property {string} cell
 * @property {string} before
 * @property {string} stub
 * @property {string} after
 * @property {string} argument
 * @property {string[]} above the lesson's code cells since the last exercise
 */
/** @typedef {{status: string, verdict: string, printed: string}} Result the verdict is Markdown */
/** @typedef {(progress: import("../python/client.js").Progress) => void} Watcher */

const DESK = "chapter3lib.app.export.python.desk";
const SECONDS = 10; // twice the notebook's limit, since Python is slower in a browser
const ENDLESS = `❌ **Not yet.** It had not finished after ${SECONDS} seconds. Does a loop never end?`;
const CRASHED = "❌ **Not yet.** Your code stopped Python itself. Does it take too much memory?";

/** @type {Set<Watcher>} */
const watchers = new Set();
const python = new Python((progress) => {
  for (const watcher of watchers) watcher(progress);
});

/**
 * It rejects if Python cannot be had, with a message for the reader.
 * @param {Setup} setup
 * @param {string} code
 * @param {string[]} earlier the cells above it
 * @param {Watcher} watcher
 * @returns {Promise<Result>}
 */
export async function check({ key, seed, argument }, code, earlier, watcher) {
  watchers.add(watcher);
  try {
    const typesetter = window.chapter3Typeset ?? loadScript("assets/typeset.js");
    await Promise.all([python.call(`${DESK}.prepare`, [key, seed]), typesetter]);
    const values = [key, seed, code, argument, earlier];
    return await python.call(`${DESK}.check`, values, SECONDS).catch(stopped);
  } finally {
    watchers.delete(watcher);
  }
}

/**
 * @param {unknown} error
 * @returns {Result}
 */
function stopped(error) {
  if (error instanceof NoPython) throw error;
  return { status: "wrong", verdict: error instanceof TooSlow ? ENDLESS : CRASHED, printed: "" };
}
