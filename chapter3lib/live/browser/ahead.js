// Which states are worth drawing ahead, and in what order. Each is one slider's move away.

import { placeOf, stopsOf, strideOf } from "./stops.js";

/** @import {Control, Values} from "./types.js" */

// Until the learner reaches for a slider, only some of its stops are drawn. The kernel fills the
// gaps during the drag, in front of the hand, and has the most time for those far from the knob.
// Each round draws one stop in four, as far from the knob as its `reach`.
const ROUNDS = [
  { first: 0, reach: Infinity },
  { first: 2, reach: 90 },
  { first: 1, reach: 50 },
];
const SHORT = 100; // stops; a hand passes so few slowly enough to do without the last round
const NEAREST = 6; // stops of a favoured slider that come before its coarse ones

/** The states along one slider, with every other control where it stands. */
export class Line {
  #values;
  #slider;
  #stops;
  #stride;

  /**
   * @param {Control[]} controls
   * @param {Values} values
   * @param {number} slider Its position among the controls.
   */
  constructor(controls, values, slider) {
    this.#values = values;
    this.#slider = slider;
    this.#stops = stopsOf(controls[slider]);
    this.#stride = strideOf(controls[slider]);
    this.here = placeOf(controls[slider], values[slider]);
  }

  /** One press of an arrow key away. */
  beside() {
    return this.#statesAt([this.here + 1, this.here - 1]);
  }

  /** The stops that a drag can reach, nearest first. */
  outwards() {
    return this.#nearestFirst(this.#places());
  }

  /** Some of those stops, and fewer far from here. */
  coarse() {
    const places = this.#places();
    const rounds = places.length > SHORT ? ROUNDS : ROUNDS.slice(0, -1);
    return rounds.flatMap(({ first, reach }) => {
      const fourths = places.filter((_, index) => index % 4 === first);
      const near = fourths.filter((place) => Math.abs(place - this.here) <= reach * this.#stride);
      return this.#nearestFirst(near);
    });
  }

  /**
   * The stops that a drag meets between two distances from here, in the order that it meets them.
   * @param {number} direction 1 or −1
   * @param {number} beyond In places. A stop at just this distance is left out.
   * @param {number} upTo
   */
  towards(direction, beyond, upTo) {
    const places = this.#places().filter((place) => {
      const distance = direction * (place - this.here);
      return beyond < distance && distance <= upTo;
    });
    if (direction < 0) places.reverse();
    return this.#statesAt(places);
  }

  #places() {
    const places = [];
    for (let place = 0; place < this.#stops.length; place += this.#stride) {
      places.push(place);
    }
    return places;
  }

  /** @param {number[]} places */
  #nearestFirst(places) {
    const others = places.filter((place) => place !== this.here);
    others.sort((a, b) => Math.abs(a - this.here) - Math.abs(b - this.here));
    return this.#statesAt(others);
  }

  /** @param {number[]} places */
  #statesAt(places) {
    const onSlider = places.filter((place) => place >= 0 && place < this.#stops.length);
    return onSlider.map((place) => this.#values.with(this.#slider, this.#stops[place]));
  }
}

/**
 * The states to draw ahead, the most wanted first. A state may come more than once.
 * @param {Control[]} controls
 * @param {Values} values
 * @param {number | null} favoured The control that the learner last reached for.
 * @returns {Generator<Values>}
 */
export function* wantedStates(controls, values, favoured) {
  const sliders = [...controls.keys()].filter((index) => controls[index].ahead);
  if (favoured !== null && sliders.includes(favoured)) {
    const line = new Line(controls, values, favoured);
    yield* line.beside();
    const everyStop = line.outwards();
    yield* everyStop.slice(0, NEAREST);
    yield* line.coarse();
    yield* everyStop;
  }
  for (const slider of sliders) {
    yield* new Line(controls, values, slider).beside();
  }
  for (const slider of sliders) {
    yield* new Line(controls, values, slider).coarse();
  }
}
