// Brings a page's exercises, problems, quizzes and counts to life.

import { find, write } from "../../../live/browser/dom.js";
import { Answer } from "./answer.js";
import { download } from "./download.js";
import { rememberQuiz, showCounts } from "./progress.js";
import { keep, recall } from "./storage.js";

/** @type {Map<Element, Answer>} */
const answers = new Map();
let seed = 1;

/** The answers that are on show. A problem set hides those of its other numbers. */
function shownAnswers() {
  /** @type {Answer[]} */
  const shown = [];
  for (const form of document.querySelectorAll("form")) {
    if (!form.dataset.answer || form.closest("[hidden]")) continue;
    const answer = answers.get(form) ?? new Answer(form, [...shown]);
    answers.set(form, answer);
    answer.showSolved();
    shown.push(answer);
  }
  return shown;
}

/**
 * @param {HTMLElement} button
 * @param {string} item where the choice is kept
 */
function offerNewNumbers(button, item) {
  const count = Number(button.dataset.newNumbers);
  const choose = (/** @type {number} */ chosen) => {
    seed = chosen >= 1 && chosen <= count ? Math.floor(chosen) : 1;
    for (const version of document.querySelectorAll("[data-seed]")) {
      version.toggleAttribute("hidden", version.getAttribute("data-seed") !== String(seed));
    }
    const words = `This is set ${seed} of ${count}. Each set keeps its own answers.`;
    write(find(document, "[data-which-numbers]"), words);
    shownAnswers();
  };
  choose(Number(recall(item)));
  button.onclick = () => {
    choose(seed + 1);
    keep(item, seed);
  };
}

/** @param {HTMLElement} button */
function startWork(button) {
  const name = button.dataset.notebook ?? "";
  const newNumbers = document.querySelector("[data-new-numbers]");
  if (newNumbers instanceof HTMLElement) offerNewNumbers(newNumbers, `numbers ${name}`);
  shownAnswers();
  for (const [place, quiz] of document.querySelectorAll("[data-quiz]").entries()) {
    rememberQuiz(quiz, `quiz ${name} ${place}`);
  }
  button.onclick = () => {
    const fault = find(document, "[data-download-fault]");
    write(fault, "");
    download(name, shownAnswers(), seed).catch((error) => write(fault, error.message));
  };
}

const downloadButton = document.querySelector("[data-notebook]");
if (downloadButton instanceof HTMLElement) startWork(downloadButton);
showCounts();
