// Dragging, adding and removing points: with a mouse, a finger or the keys.

/** @import {Sheet} from "./sheet.js" */
/** @import {Point, State} from "./types.js" */

/**
 * @typedef {object} Editor
 * @property {State} state
 * @property {() => boolean} clickRemoves
 * @property {(point: Point | undefined) => void} pick
 * @property {(point: Point, spot: {x: number, y: number}) => void} move
 * @property {(spot: {x: number, y: number}) => void} add
 * @property {(point: Point) => void} remove
 */

const REACH = { mouse: 11, finger: 18 }; // how close, in pixels, a press must come to a point
const LEEWAY = { mouse: 3, finger: 8 }; // pixels that a click may move without becoming a drag
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

export class Hand {
  /** @type {{id: number, at: number[], point: Point | undefined, moved: boolean} | null} */
  #press = null;
  #sheet;
  #editor;

  /**
   * @param {Sheet} sheet
   * @param {Editor} editor
   */
  constructor(sheet, editor) {
    this.#sheet = sheet;
    this.#editor = editor;
    const { canvas } = sheet;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event);
    canvas.onlostpointercapture = ({ pointerId }) => {
      if (this.#press?.id === pointerId) this.#press = null;
    };
    // A swipe scrolls the page, unless it starts on a point.
    const keepSwipe = (/** @type {TouchEvent} */ event) => {
      if (this.#press?.point) event.preventDefault();
    };
    canvas.addEventListener("touchstart", keepSwipe, { passive: false });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#sheet.canvas.setPointerCapture(event.pointerId);
    const point = this.#pointUnder(event);
    this.#press = { id: event.pointerId, at: this.#place(event), point, moved: false };
    if (point) this.#editor.pick(point);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press) {
      this.#sheet.canvas.style.cursor = this.#pointUnder(event) ? "grab" : "";
      return;
    }
    if (press.id !== event.pointerId) return;
    const [across, down] = this.#place(event);
    press.moved ||= Math.hypot(across - press.at[0], down - press.at[1]) > LEEWAY[device(event)];
    if (press.moved && press.point)
      this.#editor.move(press.point, this.#sheet.toSpot(across, down));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = null;
    if (press.moved) return;
    const removes = event.shiftKey || this.#editor.clickRemoves();
    if (press.point && removes) this.#editor.remove(press.point);
    if (!press.point && !removes) this.#editor.add(this.#sheet.toSpot(...this.#place(event)));
  }

  /**
   * @param {PointerEvent} event
   * @returns {[number, number]}
   */
  #place({ clientX, clientY }) {
    const { left, top } = this.#sheet.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #pointUnder(event) {
    const [across, down] = this.#place(event);
    const { points } = this.#editor.state;
    const distances = points.map((point) => {
      const [x, y] = this.#sheet.toPixels(point);
      return Math.hypot(x - across, y - down);
    });
    const least = Math.min(...distances);
    return least <= REACH[device(event)] ? points[distances.lastIndexOf(least)] : undefined;
  }
}

/** @param {PointerEvent} event */
function device({ pointerType }) {
  return pointerType === "touch" ? "finger" : "mouse";
}

/**
 * The keys are those of the notebooks' panels.
 * @param {Sheet} sheet
 * @param {Editor} editor
 */
export function listenToKeys(sheet, editor) {
  sheet.canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const used = pickOrAdd(key, sheet, editor) || changePicked(key, event.shiftKey, sheet, editor);
    if (used) event.preventDefault();
  };
}

/**
 * @param {string} key
 * @param {Sheet} sheet
 * @param {Editor} editor
 * @returns {boolean} Whether the key means something here.
 */
function pickOrAdd(key, sheet, editor) {
  const { points, picked } = editor.state;
  if (key === "n" || key === "p") {
    const fromLeft = points.toSorted((one, other) => one.x - other.x);
    if (key === "p") fromLeft.reverse();
    const place = picked ? fromLeft.indexOf(picked) : -1;
    editor.pick(fromLeft[(place + 1) % points.length]);
    return true;
  }
  if (key === "+" || key === "=") {
    const [across, down] = picked ? sheet.toPixels(picked) : [sheet.size / 2, sheet.size / 2];
    const beside = across > sheet.size - 20 ? across - 20 : across + 20;
    editor.add(sheet.toSpot(picked ? beside : across, down));
    return true;
  }
  return false;
}

/**
 * @param {string} key
 * @param {boolean} far
 * @param {Sheet} sheet
 * @param {Editor} editor
 * @returns {boolean} Whether the key means something here.
 */
function changePicked(key, far, sheet, editor) {
  const { picked } = editor.state;
  if (!picked) return false;
  const arrow = ARROWS[key];
  if (arrow) {
    const [across, down] = sheet.toPixels(picked);
    const step = sheet.size * (far ? 0.05 : 0.01);
    editor.move(picked, sheet.toSpot(across + step * arrow[0], down + step * arrow[1]));
  } else if (key === "delete" || key === "backspace") {
    editor.remove(picked);
  } else if (key === "escape") {
    editor.pick(undefined);
  } else {
    return false;
  }
  return true;
}
