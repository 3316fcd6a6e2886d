// The learner's hand: whether it is holding something, how fast it slides, and when it is at rest.

const REST = 60; // ms without a change, after which the exact frame is asked for
const REST_WHILE_HELD = 250; // longer while a button is down: the hand may only have paused
export const STILL = 50; // ms without a change, after which a sliding hand has no speed
const SHORTEST_STEP = 8; // ms; events that arrive in a bunch were not made that close together

export class Hand {
  held = false;
  /** @type {number | null} The slider that it is dragging. */
  slider = null;
  direction = 1;
  #speed = 0; // places a ms
  #movedAt = -Infinity;

  /**
   * Any change but a slider's drag.
   * @param {number} now
   */
  act(now) {
    this.slider = null;
    this.#movedAt = now;
  }

  /**
   * @param {number} slider
   * @param {number} places How far it has moved; negative to the left.
   * @param {number} now
   */
  slide(slider, places, now) {
    const speed = Math.abs(places) / Math.max(now - this.#movedAt, SHORTEST_STEP);
    this.#speed = slider === this.slider ? (this.#speed + speed) / 2 : 0;
    this.direction = Math.sign(places) || this.direction;
    this.slider = slider;
    this.#movedAt = now;
  }

  letGo() {
    this.held = false;
    this.slider = null;
    this.#movedAt = -Infinity;
  }

  /**
   * How many places it will pass in the next `ms`, if it goes on as it is.
   * @param {number} ms
   * @param {number} now
   */
  placesIn(ms, now) {
    return now - this.#movedAt < STILL ? this.#speed * ms : 0;
  }

  /** When it will count as at rest, unless it moves again. */
  get restsAt() {
    return this.#movedAt + (this.held ? REST_WHILE_HELD : REST);
  }
}
