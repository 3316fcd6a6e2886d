// A canvas that shows a square of the plane. Lengths are in CSS pixels.

/** @import {Limits} from "./types.js" */

export class Sheet {
  /** @type {Limits} */
  view = [0, 1, 0, 1];
  size = 1;
  ink = "black";

  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = /** @type {HTMLCanvasElement} */ (canvas);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  /**
   * Start a new picture, at the canvas's present size and in the page's present colours.
   * @param {Limits} view
   */
  clear(view) {
    this.view = view;
    this.size = this.canvas.clientWidth;
    this.ink = getComputedStyle(this.canvas).color;
    const pixels = Math.round(this.size * devicePixelRatio);
    if (this.canvas.width !== pixels || this.canvas.height !== pixels) {
      this.canvas.width = pixels;
      this.canvas.height = pixels;
    }
    this.pen.setTransform(pixels / this.size, 0, 0, pixels / this.size, 0, 0);
    this.pen.clearRect(0, 0, this.size, this.size);
  }

  /**
   * @param {{x: number, y: number}} spot
   * @returns {[number, number]}
   */
  toPixels({ x, y }) {
    const [left, right, bottom, top] = this.view;
    return [(this.size * (x - left)) / (right - left), (this.size * (top - y)) / (top - bottom)];
  }

  /**
   * The nearest spot inside the view, to three decimals, which keeps the address short.
   * @param {number} across
   * @param {number} down
   */
  toSpot(across, down) {
    const [left, right, bottom, top] = this.view;
    const share = (/** @type {number} */ pixels) => Math.min(1, Math.max(0, pixels / this.size));
    const x = left + share(across) * (right - left);
    const y = top - share(down) * (top - bottom);
    return { x: Number(x.toFixed(3)), y: Number(y.toFixed(3)) };
  }

  /**
   * @param {Limits} limits
   * @returns {[left: number, top: number, width: number, height: number]}
   */
  rectangle([left, right, bottom, top]) {
    const [across, down] = this.toPixels({ x: left, y: top });
    const [farAcross, farDown] = this.toPixels({ x: right, y: bottom });
    return [across, down, farAcross - across, farDown - down];
  }

  /**
   * @param {Path2D} path
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(path, width, dashes = []) {
    this.pen.strokeStyle = this.ink;
    this.pen.lineWidth = width;
    this.pen.lineJoin = "round";
    this.pen.setLineDash(dashes);
    this.pen.stroke(path);
  }
}
