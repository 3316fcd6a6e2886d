// What to ask the kernel for next, and which frames to paint. It touches nothing in the browser.
//
// In order of need: what a button asked for, a draft for the moving hand, the exact frame for the
// hand at rest, and drafts to keep for later.

import { Line, wantedStates } from "./ahead.js";
import { Flight } from "./flight.js";
import { Hand, STILL } from "./hand.js";
import { placeOf } from "./stops.js";
import { Store } from "./store.js";

/** @import {Sent} from "./flight.js" */
/** @import {Page} from "./page.js" */
/** @import {Answer, Ask, Control, Edit, Frame, Kind, Look, Value, Values} from "./types.js" */

/**
 * @typedef {object} Host
 * @property {() => number} now In ms.
 * @property {() => boolean} hidden Is the browser's tab out of sight?
 * @property {(request: Ask) => void} send
 * @property {(frame: Frame, values: Values) => void} paint
 */

/** @typedef {number | null} Wait The ms after which to look again; null until something happens. */

export const DWELL = 1000; // ms that an untouched panel must stay in view before it draws ahead
const POLL = 200; // ms between looks while answers are awaited, in case they are lost
const SPARE = 80; // ms by which a frame should be early, to be decoded before the hand gets there
const HORIZON = 400; // ms of the hand's way to draw for; more would take the CPU from the browser
const GIVE_WAY = 400; // ms to leave the kernel to another panel

/**
 * @param {Values} values
 * @param {Look} look
 */
function frameKey(values, look) {
  return `${values} ${look.scale} ${look.narrow}`;
}

export class Scheduler {
  hand = new Hand();
  /** @type {Values} */
  values = [];
  /** @type {Look} */
  #look = { scale: 1, narrow: false };
  #version = { turn: -1, epoch: -1 }; // until the first frame

  // What is still to be asked for.
  /** @type {Kind[]} */
  #errands = [];
  /** @type {Edit[]} */
  #edits = [];
  #needsDraft = false;
  #needsExact = false;
  /** Requests up to this number are older than a kept frame that has been painted since. */
  #overtaken = 0;

  // Drawing ahead.
  /** @type {number | null} The control that the learner last reached for. */
  favoured = null;
  #inViewSince = Infinity;
  /** @type {Set<string>} Each frame is tried once, since it may fail or be dropped. */
  #tried = new Set();

  #name = `${Math.random()} `;
  #controls;
  #page;
  #host;
  #store;
  #flight;

  /**
   * Give it the first frame with `receive`. After each of its methods, call `ask`.
   * @param {Control[]} controls
   * @param {Page} page
   * @param {Host} host
   */
  constructor(controls, page, host) {
    this.#controls = controls;
    this.#page = page;
    this.#host = host;
    this.#store = new Store(page, this.#name);
    this.#flight = new Flight(page, this.#name);
  }

  /** Names the frame of the present values. */
  get #key() {
    return this.#keyOf(this.values);
  }

  /** The points have changed, and the kernel has not yet drawn them. */
  get editing() {
    return this.#edits.length > 0 || this.#flight.awaited.some(({ edit }) => edit);
  }

  /** The exact frame has come. */
  get settled() {
    return !this.#needsExact && this.#edits.length === 0 && this.#flight.awaited.length === 0;
  }

  get silence() {
    return this.#flight.silence(this.#host.now());
  }

  /**
   * The kept frames among the few that are likeliest to be wanted next. For a sliding hand,
   * these lie in front of it.
   * @param {number} count
   */
  likeliest(count) {
    const { slider, direction } = this.hand;
    const states =
      slider === null
        ? wantedStates(this.#controls, this.values, this.favoured)
        : new Line(this.#controls, this.values, slider).towards(direction, 0, Infinity);
    const keys = new Set();
    for (const state of states) {
      if (keys.size === count) break;
      keys.add(this.#keyOf(state));
    }
    return [...keys].flatMap((key) => this.#store.get(key) ?? []);
  }

  // What happens on the page.

  /**
   * @param {number} index The control's position.
   * @param {Value} value
   */
  move(index, value) {
    const control = this.#controls[index];
    const before = this.values[index];
    this.values = this.values.with(index, value);
    this.favoured = index;
    let states = [this.values];
    if (this.hand.held && control.ahead) {
      const places = placeOf(control, value) - placeOf(control, before);
      this.hand.slide(index, places, this.#host.now());
      // A quick hand jumps over stops. The last of them that is kept stands in for a missing frame.
      const line = new Line(this.#controls, this.values, index);
      states = [this.values, ...line.towards(-this.hand.direction, 0, Math.abs(places) - 1)];
    } else {
      this.hand.act(this.#host.now());
    }
    this.#changed();
    const kept = states.find((state) => this.#kept(state));
    if (kept) this.#paintKept(kept);
  }

  /** @param {Edit} edit */
  edit(edit) {
    const last = this.#edits.at(-1);
    const movesAgain = edit.to && last?.to && edit.grip !== undefined && edit.grip === last.grip;
    if (movesAgain) this.#edits.pop();
    this.#edits.push(edit);
    this.hand.act(this.#host.now());
    this.#changed();
  }

  /** @param {"reset" | "script"} kind */
  errand(kind) {
    this.#errands.push(kind);
  }

  /** @param {Look} look */
  setLook(look) {
    const before = this.#key;
    this.#look = look;
    if (this.#key !== before) this.#needsExact = true;
  }

  /** @param {boolean} inView */
  setInView(inView) {
    this.#inViewSince = inView ? Math.min(this.#inViewSince, this.#host.now()) : Infinity;
  }

  /** No more answers will come, so the other panels need not wait for them. */
  giveUp() {
    this.#page.drawingAhead.delete(this.#name);
  }

  close() {
    this.giveUp();
    this.#store.clear();
  }

  #changed() {
    this.#needsDraft = this.#edits.length === 0; // an edit's own request brings a draft
    this.#needsExact = true;
    this.#page.lastUsed = { panel: this.#name, at: this.#host.now() };
  }

  // Asking.

  /**
   * Send all that is wanted now.
   * @returns {Wait}
   */
  ask() {
    let wait;
    do {
      wait = this.#askOnce(this.#host.now());
    } while (wait === 0);
    return wait;
  }

  /**
   * @param {number} now
   * @returns {Wait}
   */
  #askOnce(now) {
    const [errand] = this.#errands;
    const codeMustWait = errand === "script" && this.#edits.length > 0; // it includes every edit
    if (errand && !codeMustWait) {
      this.#errands.shift();
      return this.#send(errand, this.values);
    }
    // A draft would never be shown, if the hand reaches a kept frame before it comes.
    const draftIsUseful = this.#needsDraft && !this.#willReachKept(now);
    if (this.#edits.length > 0 || draftIsUseful) return this.#askForHand(now);
    if (this.#needsExact && now < this.hand.restsAt) {
      const wait = this.#askAhead(this.#inFrontOfHand(now), now);
      return Math.min(wait ?? STILL, STILL, this.hand.restsAt - now);
    }
    if (this.#flight.expected(now) > 0) return POLL;
    if (this.#needsExact) {
      this.#needsExact = false;
      return this.#send("rest", this.values);
    }
    return this.#askWhileIdle(now);
  }

  /**
   * @param {number} now
   * @returns {Wait}
   */
  #askForHand(now) {
    const expected = this.#flight.expected(now);
    if (expected >= this.#flight.room) return POLL;
    if (expected > 0 && now < this.#flight.nextSend) return this.#flight.nextSend - now;
    this.#needsDraft = false;
    return this.#send("hand", this.values, this.#edits.shift());
  }

  /**
   * @param {number} now
   * @returns {Wait}
   */
  #askWhileIdle(now) {
    if (this.#inViewSince === Infinity) return null;
    if (this.favoured === null) {
      // The learner will mend the code and run it again, and that makes a new panel.
      if (this.#kept(this.values)?.needsMending) return null;
      const dwell = this.#inViewSince + DWELL - now;
      if (dwell > 0) return dwell;
    }
    return this.#askAhead(wantedStates(this.#controls, this.values, this.favoured), now);
  }

  /**
   * Ask for the first of these states that is missing, if the kernel can be spared.
   * @param {Iterable<Values>} states
   * @param {number} now
   * @returns {Wait}
   */
  #askAhead(states, now) {
    if (this.#host.hidden() || !this.#flight.hasRoomAhead) return null;
    const { drawingAhead, lastUsed } = this.#page;
    const otherIsDrawing = [...drawingAhead].some((panel) => panel !== this.#name);
    const otherIsInUse = lastUsed.panel !== this.#name && now < lastUsed.at + GIVE_WAY;
    if (otherIsDrawing || otherIsInUse) return GIVE_WAY;
    if (now < this.#flight.nextSend) return this.#flight.nextSend - now;
    for (const state of states) {
      const key = this.#keyOf(state);
      if (this.#tried.has(key) || this.#store.get(key)) continue;
      this.#tried.add(key);
      return this.#send("ahead", state);
    }
    return null;
  }

  /**
   * Will a sliding hand reach a kept frame sooner than an answer can come?
   * @param {number} now
   */
  #willReachKept(now) {
    const { slider, direction } = this.hand;
    if (slider === null) return false;
    const line = new Line(this.#controls, this.values, slider);
    const reach = this.hand.placesIn(this.#flight.delay, now);
    return line.towards(direction, 0, reach).some((state) => this.#kept(state));
  }

  /**
   * The states that can be drawn just before a sliding hand gets there. There are none
   * while the hand needs the kernel for its own drafts.
   * @param {number} now
   * @returns {Values[]}
   */
  #inFrontOfHand(now) {
    const { slider, direction } = this.hand;
    if (slider === null || !(this.#kept(this.values) || this.#willReachKept(now))) return [];
    const line = new Line(this.#controls, this.values, slider);
    const reach = this.hand.placesIn(this.#flight.delay + SPARE, now);
    return line.towards(direction, reach, reach + this.hand.placesIn(HORIZON, now));
  }

  /**
   * @param {Kind} kind
   * @param {Values} values
   * @param {Edit} [edit]
   * @returns {Wait} No time: something else may be wanted too.
   */
  #send(kind, values, edit) {
    const request = { turn: this.#version.turn, kind, values, edit, ...this.#look };
    this.#host.send(this.#flight.add(request, this.#keyOf(values), this.#host.now()));
    return 0;
  }

  // Receiving.

  /**
   * @param {Answer} answer
   * @returns {boolean} False if it is another copy's and no news, or if its request was overruled.
   */
  receive(answer) {
    const now = this.#host.now();
    const sent = this.#flight.get(answer.id);
    if (!sent) {
      if (!("exact" in answer && answer.exact) || answer.id?.startsWith(this.#name)) return false;
      if (answer.id && this.#isPresentState(answer)) return false;
      this.#flight.land(undefined, now);
      this.#follow(answer);
      return true;
    }
    this.#flight.land(sent, now);
    if ("later" in answer) {
      this.#tried.delete(sent.key);
      this.#flight.makeWayForCell(now);
    } else if (!("script" in answer)) {
      this.#flight.time(sent, answer, now);
      this.#take(answer, sent);
    }
    return true;
  }

  /** @param {Frame} frame */
  #isPresentVersion({ turn, epoch }) {
    return turn === this.#version.turn && epoch === this.#version.epoch;
  }

  /** @param {Frame} frame */
  #isPresentState(frame) {
    return this.#isPresentVersion(frame) && String(frame.values) === String(this.values);
  }

  /**
   * The first frame, or a change made from Python or in another copy of the panel.
   * @param {Frame} frame
   */
  #follow(frame) {
    this.values = frame.values;
    this.#edits = [];
    this.#needsDraft = false;
    const look = frame.look ?? this.#look;
    const key = frameKey(frame.values, look);
    // Another copy's frame may be stretched. A request would set back the hand that is on that copy.
    const isAnothers = frame.id !== undefined && this.#version.turn >= 0;
    this.#needsExact = isAnothers ? look.narrow !== this.#look.narrow : key !== this.#key;
    this.#keep(frame, key);
    this.#host.paint(frame, frame.values);
  }

  /**
   * @param {Frame} frame
   * @param {Sent} sent
   */
  #take(frame, sent) {
    this.#keep(frame, sent.key);
    if (sent.kind === "ahead") {
      if (this.#needsDraft) this.#paintKept(this.values);
    } else if (sent.number > this.#overtaken || sent.edit) {
      this.#host.paint(frame, sent.values);
    }
  }

  /**
   * @param {Frame} frame
   * @param {string} key
   */
  #keep(frame, key) {
    if (!this.#isPresentVersion(frame)) {
      this.#version = { turn: frame.turn, epoch: frame.epoch };
      this.#store.clear();
      this.#tried.clear();
    }
    if (frame.refused || frame.failed) {
      // The exact frame would fail again, or would wipe out the reason for the refusal.
      if (frame.refused || (key === this.#key && !this.#needsDraft)) this.#needsExact = false;
    } else if (frame.picture?.size && !this.editing) {
      this.#store.put(key, frame);
    }
  }

  /** @param {Values} state Nothing happens unless its frame is kept. */
  #paintKept(state) {
    const frame = this.#kept(state);
    if (!frame) return;
    if (state === this.values) this.#needsDraft = false;
    this.#overtaken = this.#flight.count;
    this.#host.paint(frame, state);
  }

  /** @param {Values} state */
  #kept(state) {
    return this.editing ? undefined : this.#store.get(this.#keyOf(state));
  }

  /** @param {Values} state */
  #keyOf(state) {
    return frameKey(state, this.#look);
  }
}
