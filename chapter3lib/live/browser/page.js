// What all the panels of a page share.

/** @import {Decoding} from "./painter.js" */
/** @import {Frame} from "./types.js" */

export class Page {
  /** @type {Map<string, Frame>} The frames that are kept, oldest first. */
  kept = new Map();
  /** The size of those frames. */
  bytes = 0;
  /** @type {Map<Frame, Decoding>} The pictures that are likeliest to be painted next. */
  decoded = new Map();
  /** The network's round trip, in ms. */
  trip = 0;
  /** @type {Set<string>} The panels that are waiting for a frame drawn ahead. */
  drawingAhead = new Set();
  /** The panel that was changed last, and when. */
  lastUsed = { panel: "", at: -Infinity };
}

/** Each widget loads its own copy of this script, so the copies meet in a global. */
export function sharedPage() {
  const globals = /** @type {{chapter3?: Page}} */ (globalThis);
  globals.chapter3 ??= new Page();
  return globals.chapter3;
}
