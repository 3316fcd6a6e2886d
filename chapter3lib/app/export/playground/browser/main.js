// Starts the playground, and with it Python.

import { find, write } from "../../../../live/browser/dom.js";
import { describeProgress, Python, TooSlow } from "../../python/client.js";
import { Playground } from "./playground.js";

const FRAME = "chapter3lib.app.export.playground.frame.frame";
const NOTICEABLE = 800; // milliseconds, after which the page says that a fit is under way
const MOST_SECONDS = 20;
const STOPPED = `The fit took over ${MOST_SECONDS} seconds, and was stopped. Try a lower C, or fewer points.`;

const loading = find(document, "#loading");
const python = new Python((progress) => write(loading, describeProgress(progress)));

/** @param {object} request */
async function computeFrame(request) {
  const timer = setTimeout(() => write(loading, loading.textContent || "Fitting…"), NOTICEABLE);
  try {
    return await python.call(FRAME, [request], MOST_SECONDS);
  } catch (error) {
    throw error instanceof TooSlow ? new Error(STOPPED) : error;
  } finally {
    clearTimeout(timer);
    write(loading, "");
  }
}

write(loading, "Loading Python…");
new Playground(JSON.parse(find(document, "#sets").textContent), computeFrame);
