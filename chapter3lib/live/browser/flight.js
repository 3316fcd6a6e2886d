// A panel's requests that are on their way, and what the answers tell of the kernel's speed.

/** @import {Page} from "./page.js" */
/** @import {Ask, Frame} from "./types.js" */

/**
 * `number` counts the panel's requests. One that went `alone` waited behind no other.
 * @typedef {Ask & {number: number, key: string, at: number, alone: boolean}} Sent
 */

export const LOST = 4000; // ms, after which an answer may never come
const MOST_IN_FLIGHT = 8;
const QUICK_FRAME = 35; // ms; one more such frame in the kernel's queue delays nobody
const SLOW_FRAMES = 2; // in a row, after which nothing is drawn ahead
const CELL_WAIT = 1000; // ms to leave the kernel alone, when it is running a cell

export class Flight {
  /** How many requests have been sent. */
  count = 0;
  /** The kernel's recent time for a draft, in ms. */
  cost = 25;
  /** Requests go evenly spaced, or they would queue in the kernel. This is the next one's time. */
  nextSend = 0;
  /** @type {Map<string, Sent>} */
  #sent = new Map();
  #slowFrames = 0;
  #waitingSince = 0;
  #answeredAt = 0;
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

  /** The requests that the learner is waiting for. */
  get awaited() {
    return [...this.#sent.values()].filter(({ kind }) => kind !== "ahead");
  }

  /** How many requests keep the kernel busy, without queueing there. */
  get room() {
    const duringTrip = Math.floor(this.#page.trip / this.cost + 0.3);
    return Math.min(MOST_IN_FLIGHT, 1 + duringTrip);
  }

  get hasRoomAhead() {
    const room = this.cost < QUICK_FRAME ? this.room + 1 : this.room;
    return this.#sent.size < room && this.#slowFrames < SLOW_FRAMES;
  }

  /** The ms that an answer takes, if it has to wait behind one other. */
  get delay() {
    return this.#page.trip + 2 * this.cost;
  }

  /**
   * The ms for which the learner has waited without a sign of the kernel.
   * @param {number} now
   */
  silence(now) {
    return this.awaited.length > 0 ? now - this.#waitingSince : 0;
  }

  /**
   * How many of the awaited answers are still likely to come.
   * @param {number} now
   */
  expected(now) {
    return this.awaited.filter(({ at }) => now - at < LOST).length;
  }

  /** @param {string | undefined} id */
  get(id) {
    return this.#sent.get(id ?? "");
  }

  /**
   * @param {Omit<Ask, "id">} request
   * @param {string} key Of the frame that it asks for.
   * @param {number} now
   * @returns {Ask} The request to send.
   */
  add(request, key, now) {
    this.count += 1;
    const id = this.#owner + this.count;
    const alone = this.#sent.size === 0;
    if (this.awaited.length === 0) this.#waitingSince = now;
    this.#sent.set(id, { ...request, id, number: this.count, key, at: now, alone });
    if (request.kind === "ahead") this.#page.drawingAhead.add(this.#owner);
    const oneAtATime = alone && this.room === 1;
    this.nextSend = oneAtATime ? now : now + 0.8 * Math.min(this.cost, 100);
    return { ...request, id };
  }

  /**
   * The kernel answers in order, so an answer also ends every earlier request.
   * @param {Sent | undefined} answered None for a change from elsewhere, which ends them all.
   * @param {number} now
   */
  land(answered, now) {
    for (const { id, number } of this.#sent.values()) {
      if (!answered || number <= answered.number) this.#sent.delete(id);
    }
    if (this.#sent.size === 0) this.#page.drawingAhead.delete(this.#owner);
    this.#waitingSince = now;
  }

  /** @param {number} now */
  makeWayForCell(now) {
    this.nextSend = now + CELL_WAIT;
  }

  /**
   * Learn the kernel's speed, and the network's, from an answer.
   * @param {Sent} sent
   * @param {Frame} frame
   * @param {number} now
   */
  time(sent, { took, pace }, now) {
    if (!took) return;
    if (sent.kind !== "rest") {
      this.cost += (Math.min(took, 300) - this.cost) / 4;
      if (pace === "too slow") this.#slowFrames = SLOW_FRAMES;
      else if (pace === "slow") this.#slowFrames += 1;
      else this.#slowFrames = 0;
    }
    // Only a request that did not queue times the network, and one slow answer counts little.
    const kernelWasIdle = now - this.#answeredAt > 2 * took + 10;
    if (sent.alone || kernelWasIdle) {
      const atMost = this.#page.trip ? 1.3 * this.#page.trip + 5 : 150;
      this.#page.trip = Math.min(now - sent.at - took, atMost);
    }
    this.#answeredAt = now;
  }
}
