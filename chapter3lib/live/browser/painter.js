// Decoding pictures, and handing them over to be shown.

/** @import {Page} from "./page.js" */
/** @import {Frame} from "./types.js" */

/** @typedef {ImageBitmap | HTMLCanvasElement} Decoded */

export const DECODED = 6; // frames of a page are kept decoded; each takes up to 7 MB

/** A picture that is being decoded, or has been. */
export class Decoding {
  /** @type {ImageBitmap | null} */
  image = null;
  finished = false;

  /** @param {Blob} picture */
  constructor(picture) {
    this.done = this.#decode(picture);
  }

  async free() {
    await this.done;
    this.image?.close();
  }

  /** @param {Blob} picture */
  async #decode(picture) {
    this.image = await createImageBitmap(picture).catch(() => null);
    this.finished = true;
  }
}

/** Frames are decoded side by side. One that a newer frame has overtaken is never shown. */
export class Painter {
  /** @type {{frame: Frame, key: string} | null} */
  shown = null;
  #newestTurn = 0;
  #shownTurn = 0;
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

  get busy() {
    return this.#shownTurn < this.#newestTurn;
  }

  /**
   * A picture that is decoded already is shown before this returns.
   * @param {Frame} frame
   * @param {string} key
   */
  async paint(frame, key) {
    this.#newestTurn += 1;
    const turn = this.#newestTurn;
    const decoding = this.#take(frame);
    if (decoding && !decoding.finished) await decoding.done;
    if (turn > this.#shownTurn) {
      this.#show(frame, frame.image ?? decoding?.image ?? null);
      this.shown = { frame, key };
      this.#shownTurn = turn;
      if (!this.busy) this.#done();
    }
    decoding?.free();
  }

  /**
   * Decode the likeliest next frames now. After an input event the browser puts off other work
   * until it has painted, so a picture that still has to be decoded would come late.
   * @param {Frame[]} frames
   */
  prepare(frames) {
    if (frames.length === 0) return;
    const { decoded } = this.#page;
    for (const [frame, decoding] of decoded) {
      if (frames.includes(frame)) continue;
      decoding.free();
      decoded.delete(frame);
    }
    for (const frame of frames) {
      if (frame.picture && !decoded.has(frame)) decoded.set(frame, new Decoding(frame.picture));
    }
  }

  /**
   * A failure leaves the last good picture. If there is none, it shows the empty axes.
   * @param {Frame} frame
   * @returns {Decoding | null} It is the caller's to free.
   */
  #take(frame) {
    if (!frame.picture || (frame.failed && this.shown)) return null;
    const { decoded } = this.#page;
    const decoding = decoded.get(frame) ?? new Decoding(frame.picture);
    decoded.delete(frame);
    return decoding;
  }
}
