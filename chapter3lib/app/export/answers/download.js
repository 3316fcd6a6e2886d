// The page's notebook, with the learner's answers in it.

import { loadScript } from "./scripts.js";

/**
 * @param {string} name the notebook's, without its ending
 * @param {import("./answer.js").Answer[]} answers
 * @param {number} seed a problem set's
 */
export async function download(name, answers, seed) {
  if (!window.chapter3Notebook) await loadScript(`notebooks/${name}.js`);
  const notebook = structuredClone(window.chapter3Notebook);
  for (const cell of notebook?.cells ?? []) {
    const answer = answers.find(({ setup }) => setup.cell === cell.id);
    cell.source = answer?.cell ?? cell.source.replace("Sheet(seed=1)", `Sheet(seed=${seed})`);
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: `${name}.ipynb` });
  link.click();
}
