// Starts the playground, and with it Python.

import { find, write } from "../../../../live/browser/dom.js";
import { describeProgress, Python } from "../../python/client.js";
import { Playground } from "./playground.js";

const loading = find(document, "#loading");
const python = new Python((progress) => write(loading, describeProgress(progress)));

/** @param {object} request */
function computeFrame(request) {
  const frame = python.call("chapter3lib.app.export.playground.frame.frame", [request]);
  return frame.finally(() => write(loading, ""));
}

new Playground(JSON.parse(find(document, "#sets").textContent), computeFrame);
