// The frames that a panel keeps.

/** @import {Page} from "./page.js" */
/** @import {Frame} from "./types.js" */

export const STORE_BYTES = 120e6; // for all the panels of a page together
const GRIP_BYTES = 50;

/** @param {Frame} frame */
function bytesOf(frame) {
  return (frame.picture?.size ?? 0) + GRIP_BYTES * frame.grips.length;
}

/** One panel's share of the page's store. The frames that were kept first are dropped first. */
export class Store {
  #page;
  #owner;

  /**
   * @param {Page} page
   * @param {string} owner
   */
  constructor(page, owner) {
    this.#page = page;
    this.#owner = owner;
  }

  /** @param {string} key */
  get(key) {
    return this.#page.kept.get(this.#owner + key);
  }

  /**
   * @param {string} key
   * @param {Frame} frame
   */
  put(key, frame) {
    const page = this.#page;
    this.#drop(this.#owner + key);
    page.kept.set(this.#owner + key, frame);
    page.bytes += bytesOf(frame);
    for (const oldest of page.kept.keys()) {
      if (page.bytes <= STORE_BYTES) break;
      this.#drop(oldest);
    }
  }

  clear() {
    for (const name of this.#page.kept.keys()) {
      if (name.startsWith(this.#owner)) this.#drop(name);
    }
  }

  /** @param {string} name The owner and the key. */
  #drop(name) {
    const frame = this.#page.kept.get(name);
    if (!frame) return;
    this.#page.bytes -= bytesOf(frame);
    this.#page.kept.delete(name);
  }
}
