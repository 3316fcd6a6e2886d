// Dragging, adding and removing points: with a mouse, a finger or the keys.

import { make, write } from "./dom.js";

/** @import {Parts} from "./parts.js" */
/** @import {Edit, Frame, Spot} from "./types.js" */

const REACH = 11; // how close, in screen pixels, a press must come to a point
const FINGER_REACH = 1.5 * REACH;
const WOBBLE = 3; // pixels that a click may move without becoming a drag
const POINT_KEYS =
  "Keys: N and P pick a point, the arrows move it, + adds one beside it, Delete removes it.";
const STAR_KEYS = "Keys: the arrows move the star; N picks the next, if any.";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

/** The menu that says what a click does. A panel without points has none to be seen. */
export class ClickMenu {
  /** @type {Frame["classes"]} */
  #classes = [];
  #menu;

  /**
   * @param {HTMLElement} bar
   * @param {boolean} hasPoints
   */
  constructor(bar, hasPoints) {
    const row = make(bar, "label", "c3-menu", { textContent: "A click" });
    this.#menu = make(row, "select");
    if (!hasPoints) row.remove();
  }

  /** @param {Frame["classes"]} classes */
  offer(classes) {
    if (String(classes) === String(this.#classes)) return;
    this.#classes = classes;
    const adding = classes.map(([, name]) => new Option(`adds ${name}`));
    this.#menu.replaceChildren(...adding, new Option("removes a point"));
  }

  reset() {
    this.#menu.selectedIndex = 0;
  }

  get removes() {
    return this.#classes.length > 0 && this.#menu.selectedIndex === this.#classes.length;
  }

  /** Of the point that a click adds. */
  get label() {
    return this.#classes[this.#menu.selectedIndex]?.[0] ?? 0;
  }
}

/**
 * @typedef {object} Editor
 * @property {Parts} parts
 * @property {number} handles The first so many grips are stars, and the rest are points.
 * @property {ClickMenu} menu
 * @property {(edit: Edit) => void} edit
 */

/**
 * The marker is the browser's own, so it never waits for the kernel.
 * @param {Parts} parts
 * @param {Spot | null} spot
 */
function mark({ marker, picture }, spot) {
  marker.hidden = !spot;
  if (!spot) return;
  const left = spot[0] * picture.clientWidth;
  const top = (1 - spot[1]) * picture.clientHeight;
  marker.style.translate = `${left}px ${top}px`;
}

/** @param {number} fraction */
function withinPicture(fraction) {
  return Math.min(1, Math.max(0, fraction));
}

export class Pointer {
  /** @type {{at: Spot, grip: number | null, moved: boolean, repeated: boolean} | null} */
  #press = null;
  #editor;
  #picture;

  /** @param {Editor} editor */
  constructor(editor) {
    const { picture } = editor.parts;
    this.#editor = editor;
    this.#picture = picture;
    picture.onpointerdown = (event) => this.#down(event);
    picture.onpointermove = (event) => this.#move(event);
    picture.onpointerup = (event) => this.#up(event);
    picture.onpointercancel = () => this.#end();
    // A double click adds or removes one point, even if the first click has not been drawn yet.
    picture.onmousedown = ({ detail }) => {
      if (this.#press) this.#press.repeated = detail > 1;
    };
    // A swipe scrolls the page, unless it starts on a point.
    const keepSwipe = (/** @type {TouchEvent} */ event) => {
      if (this.#press && this.#press.grip !== null) event.preventDefault();
    };
    picture.addEventListener("touchstart", keepSwipe, { passive: false });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    this.#picture.setPointerCapture(event.pointerId);
    const at = this.#spotOf(event);
    const grip = this.#gripAt(at, event.pointerType === "touch" ? FINGER_REACH : REACH);
    this.#press = { at, grip, moved: false, repeated: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const to = this.#spotOf(event);
    const press = this.#press;
    if (!press) {
      this.#picture.style.cursor = this.#gripAt(to, REACH) === null ? "crosshair" : "grab";
      return;
    }
    press.moved ||= this.#pixelsBetween(to, press.at) > WOBBLE;
    if (!press.moved || press.grip === null) return;
    mark(this.#editor.parts, [withinPicture(to[0]), withinPicture(to[1])]);
    this.#editor.edit({ grip: press.grip, to });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { menu, edit } = this.#editor;
    const press = this.#press;
    if (press && !press.moved && !press.repeated) {
      const removes = event.shiftKey || menu.removes;
      if (removes && press.grip !== null) edit({ grip: press.grip });
      if (!removes && press.grip === null) edit({ to: press.at, label: menu.label });
    }
    this.#end();
  }

  #end() {
    this.#press = null;
    mark(this.#editor.parts, null);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Spot}
   */
  #spotOf({ clientX, clientY }) {
    const box = this.#picture.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
  }

  /**
   * @param {Spot} a
   * @param {Spot} b
   */
  #pixelsBetween(a, b) {
    const { clientWidth, clientHeight } = this.#picture;
    return Math.hypot((a[0] - b[0]) * clientWidth, (a[1] - b[1]) * clientHeight);
  }

  /**
   * The nearest grip within reach. A star is larger than a point, so it counts as nearer.
   * @param {Spot} spot
   * @param {number} reach
   */
  #gripAt(spot, reach) {
    let nearest = null;
    let least = reach;
    for (const [grip, place] of this.#picture.grips.entries()) {
      const radius = grip < this.#editor.handles ? REACH / 2 : 0;
      const gap = this.#pixelsBetween(place, spot) - radius;
      if (gap < least) {
        nearest = grip;
        least = gap;
      }
    }
    return nearest;
  }
}

export class PointKeys {
  #picked = 0;
  /** @type {Spot | null} Where the keys have put the picked grip, which may not be drawn yet. */
  #movedTo = null;
  #editor;
  #picture;

  /** @param {Editor} editor */
  constructor(editor) {
    const { picture } = editor.parts;
    this.#editor = editor;
    this.#picture = picture;
    picture.tabIndex = 0;
    picture.role = "application";
    picture.onfocus = () => this.#focus();
    picture.onblur = () => this.#blur();
    picture.onkeydown = (event) => this.#keyDown(event);
    picture.addEventListener("pointerdown", () => this.#pick(this.#picked));
  }

  get #spot() {
    return this.#movedTo ?? this.#picture.grips[this.#picked];
  }

  get #hasPoints() {
    return this.#picture.grips.length > this.#editor.handles;
  }

  #focus() {
    if (!this.#picture.matches(":focus-visible")) return;
    const { parts } = this.#editor;
    mark(parts, this.#spot);
    write(parts.status, this.#hasPoints ? POINT_KEYS : STAR_KEYS);
  }

  #blur() {
    const { parts } = this.#editor;
    this.#movedTo = null;
    mark(parts, null);
    if ([POINT_KEYS, STAR_KEYS].includes(parts.status.textContent)) write(parts.status, "");
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey) return;
    const { parts, menu, edit } = this.#editor;
    const key = event.key.toLowerCase();
    const arrow = ARROWS[key];
    const count = this.#picture.grips.length;
    this.#picked = Math.min(this.#picked, count - 1);
    if (arrow) {
      const pixels = event.shiftKey ? 25 : 5;
      edit({ grip: this.#picked, to: this.#shift(arrow[0] * pixels, arrow[1] * pixels) });
    } else if (key === "n") {
      this.#pick((this.#picked + 1) % count);
    } else if (key === "p") {
      this.#pick((this.#picked + count - 1) % count);
    } else if ((key === "+" || key === "=") && this.#hasPoints) {
      edit({ to: this.#shift(8, 8), label: menu.label });
      this.#picked = count;
    } else if (key === "delete" || key === "backspace") {
      edit({ grip: this.#picked });
      this.#pick(Math.max(0, this.#picked - 1));
    } else {
      return;
    }
    event.preventDefault();
    mark(parts, this.#spot);
  }

  /** @param {number} grip */
  #pick(grip) {
    this.#picked = grip;
    this.#movedTo = null;
  }

  /**
   * Move on by so many pixels, and return the new spot.
   * @param {number} right
   * @param {number} up
   */
  #shift(right, up) {
    const [x, y] = this.#spot;
    this.#movedTo = [x + right / this.#picture.clientWidth, y + up / this.#picture.clientHeight];
    return this.#movedTo;
  }
}
