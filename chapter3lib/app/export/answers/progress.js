// What has been solved, and which quiz options have been chosen.

import { keep, recall, recallTexts } from "./storage.js";

/** Solved on this visit, which counts even if nothing can be kept. */
const solvedNow = new Set();

/** @param {string} key */
export function isSolved(key) {
  return solvedNow.has(key) || recall(`solved ${key}`) === true;
}

/**
 * What has once been solved stays solved, as in the notebooks.
 * @param {string} key
 */
export function markSolved(key) {
  solvedNow.add(key);
  keep(`solved ${key}`, true);
  showCounts();
}

/** An element with `data-count` names some keys, and with `data-of` says what they are. */
export function showCounts() {
  for (const element of document.querySelectorAll("[data-count]")) {
    const keys = element.getAttribute("data-count")?.split(" ") ?? [];
    const solved = keys.filter(isSolved).length;
    const what = element.getAttribute("data-of");
    element.textContent = solved ? `✓ ${solved} of ${keys.length} ${what} solved. ` : "";
  }
}

/**
 * An option is known by its place and its words, so that a rewritten quiz starts afresh.
 * @param {Element} quiz
 * @param {string} name
 */
export function rememberQuiz(quiz, name) {
  const options = [...quiz.querySelectorAll("details")];
  const names = options.map((each, place) => `${place} ${each.firstElementChild?.textContent}`);
  const chosen = recallTexts(name) ?? [];
  for (const [place, option] of options.entries()) {
    option.open = chosen.includes(names[place]);
    option.ontoggle = () => {
      const open = names.filter((_, index) => options[index].open);
      keep(name, open);
    };
  }
}
