// A scheduler with a made-up clock, network and kernel.

import { Page } from "../../chapter3lib/live/browser/page.js";
import { Scheduler } from "../../chapter3lib/live/browser/scheduler.js";

/** A slider whose values are its places. */
export function slider(count) {
  return { kind: "slider", label: "a", stops: [...Array(count).keys()], ahead: true };
}

/** The clock and the kernel, which draws one frame at a time, in the order of the requests. */
export class World {
  now = 0;
  page = new Page();
  #events = [];
  #kernelFreeAt = 0;

  constructor({ trip = 0, cost = 25 } = {}) {
    this.trip = trip;
    this.cost = cost;
  }

  after(ms, action) {
    const event = { at: this.now + ms, action };
    this.#events.push(event);
    return event;
  }

  cancel(event) {
    this.#events = this.#events.filter((other) => other !== event);
  }

  whenDrawn(action) {
    this.#kernelFreeAt = Math.max(this.#kernelFreeAt, this.now + this.trip / 2) + this.cost;
    this.after(this.#kernelFreeAt + this.trip / 2 - this.now, action);
  }

  wait(ms) {
    const end = this.now + ms;
    for (;;) {
      this.#events.sort((a, b) => a.at - b.at);
      if (this.#events.length === 0 || this.#events[0].at > end) break;
      const { at, action } = this.#events.shift();
      this.now = at;
      action();
    }
    this.now = end;
  }
}

/** A panel that is in view. It notes what was `asked` for and `painted`. */
export class Panel {
  asked = [];
  painted = [];
  hidden = false;
  turn = 0;
  #epoch = 0;
  #timer;
  /** A test may replace this, to change the kernel's answer or to lose it. */
  answer = (frame) => frame;

  constructor(world, controls, values) {
    this.world = world;
    this.scheduler = new Scheduler(controls, world.page, {
      now: () => world.now,
      hidden: () => this.hidden,
      send: (request) => this.#send(request),
      paint: (frame) => this.painted.push(frame),
    });
    this.scheduler.setInView(true);
    this.receive(this.frame(values, { exact: true }));
  }

  frame(values, more) {
    const picture = { size: 1000 };
    return { turn: this.turn, epoch: this.#epoch, values, picture, grips: [], ...more };
  }

  askedFor(kind) {
    return this.asked.filter((request) => request.kind === kind);
  }

  /** Do something to the scheduler, and then let it ask, as the player does. */
  act(action) {
    action(this.scheduler);
    this.world.cancel(this.#timer);
    const wait = this.scheduler.ask();
    if (wait !== null) this.#timer = this.world.after(Math.max(wait, 1), () => this.act(() => {}));
  }

  move(index, value) {
    this.act((scheduler) => scheduler.move(index, value));
  }

  receive(answer) {
    this.act((scheduler) => scheduler.receive(answer));
  }

  /** Hold a slider, and visit these values, 60 a second. Returns the pictures a second. */
  drag(index, values) {
    const before = this.painted.length;
    this.scheduler.hand.held = true;
    for (const value of values) {
      this.move(index, value);
      this.world.wait(1000 / 60);
    }
    return (60 * (this.painted.length - before)) / values.length;
  }

  #send(request) {
    this.asked.push(request);
    this.world.whenDrawn(() => {
      const { id, kind, values, edit, turn } = request;
      if (turn !== this.turn) return;
      if (edit) this.#epoch += 1;
      const more = { id, exact: kind === "rest", took: this.world.cost, pace: "quick" };
      const answer = this.answer(this.frame(values, more), request);
      if (answer) this.receive(answer);
    });
  }
}
