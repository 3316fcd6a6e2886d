// Decoding pictures, and handing them over to be shown.

/** @import {Page} from "./page.js" */
/** @import {Frame} from "./types.js" */

/** @typedef {ImageBitmap | HTMLCanvasElement} Decoded */

export const DECODED = 6; // frames of a page are kept decoded; each takes up to 7 MB

/** One picture is decoded at a time, and the newest frame wins. */
export class Painter {
  /** @type {{frame: Frame, key: string} | null} */
  shown = null;
  busy = false;
  /** @type {{frame: Frame, key: string} | null} */
  #next = null;
  #page;
  #show;
  #done;

  /**
   * @param {Page} page
   * @param {(frame: Frame, image: Decoded | null) => void} show
   * @param {() => void} done Called when no more frames are waiting.
   */
  constructor(page, show, done) {
    this.#page = page;
    this.#show = show;
    this.#done = done;
  }

  /**
   * A picture that is decoded already is shown before this returns.
   * @param {Frame} frame
   * @param {string} key
   */
  async paint(frame, key) {
    this.#next = { frame, key };
    if (this.busy) return;
    this.busy = true;
    while (this.#next) {
      const job = this.#next;
      this.#next = null;
      const ready = job.frame.image ?? this.#page.decoded.get(job.frame);
      if (ready) {
        this.#show(job.frame, ready);
      } else {
        const image = await this.#decode(job.frame);
        this.#show(job.frame, image);
        image?.close();
      }
      this.shown = job;
    }
    this.busy = false;
    this.#done();
  }

  /**
   * Decode the likeliest next frames now. After an input event the browser puts off other work
   * until it has painted, so a picture that still has to be decoded would come late.
   * @param {Frame[]} frames
   */
  prepare(frames) {
    if (frames.length === 0) return;
    const { decoded } = this.#page;
    for (const [frame, image] of decoded) {
      if (frames.includes(frame)) continue;
      image?.close();
      decoded.delete(frame);
    }
    for (const frame of frames) {
      if (!decoded.has(frame)) this.#decodeAhead(frame);
    }
  }

  /** @param {Frame} frame */
  async #decodeAhead(frame) {
    const { decoded } = this.#page;
    decoded.set(frame, null);
    const image = await this.#decode(frame);
    const stillWanted = decoded.get(frame) === null;
    if (stillWanted) decoded.set(frame, image);
    else image?.close();
  }

  /**
   * A failure leaves the last good picture. If there is none, it shows the empty axes.
   * @param {Frame} frame
   */
  async #decode({ picture, failed }) {
    if (!picture || (failed && this.shown)) return null;
    return createImageBitmap(picture).catch(() => null);
  }
}
