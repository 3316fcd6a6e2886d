// The front page counts what has been solved, and can forget it, as on a shared computer.

import { find } from "../../../live/browser/dom.js";
import { showCounts } from "./progress.js";
import { forgetAll } from "./storage.js";

find(document, "[data-forget]").onclick = () => {
  if (!confirm("Remove all your answers and progress from this browser?")) return;
  forgetAll();
  showCounts();
};
showCounts();
addEventListener("pageshow", showCounts); // after Back, the page may be as it was left
