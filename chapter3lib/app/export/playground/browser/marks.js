// Paints the points, and the marks on them. A class has the shape that it has in the lessons.

/** @import {Sheet} from "./sheet.js" */
/** @import {DataSet, Point, State} from "./types.js" */

/** For each label: a circle, a square and a triangle, as SVG paths round (0, 0). */
export const SHAPES = [
  "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0z",
  "M-4-4h8v8h-8z",
  "M0-5.5l5.3 9h-10.6z",
];
const CROSS = "M-8-8l16 16M8-8l-16 16";
const RING = "M-8.5 0a8.5 8.5 0 0 0 17 0a8.5 8.5 0 0 0-17 0z";
const CORNERS = "M-15-7v-8h8M7-15h8v8M15 7v8h-8M-7 15h-8v-8";

/**
 * @typedef {object} Mark
 * @property {string} outline
 * @property {number} radius Of a square that holds it, with the width of its line.
 * @property {number} width
 * @property {string} line The line's colour.
 * @property {string} [fill]
 */

/** @type {Map<string, OffscreenCanvas>} */
const stamps = new Map();

/**
 * @param {Sheet} sheet
 * @param {DataSet} set
 * @param {State} state
 * @param {{wrong: Set<Point>, support: Set<Point>}} marked
 */
export function paintPoints(sheet, set, { points, picked }, { wrong, support }) {
  sheet.clear(set.view);
  const style = getComputedStyle(sheet.canvas);
  const [paper, warning] = ["--paper", "--wrong"].map((name) => style.getPropertyValue(name));
  const crossed = points.filter((point) => wrong.has(point));
  const ringed = points.filter((point) => support.has(point));

  paintMark(sheet, crossed, { outline: CROSS, radius: 10, width: 2, line: warning });
  for (const { label, colour: fill } of set.classes) {
    const own = points.filter((point) => point.label === label);
    paintMark(sheet, own, { outline: SHAPES[label], radius: 7, width: 0.6, line: sheet.ink, fill });
  }
  paintMark(sheet, ringed, { outline: RING, radius: 10, width: 0.9, line: sheet.ink });
  if (picked) {
    paintMark(sheet, [picked], { outline: CORNERS, radius: 20, width: 7, line: paper });
    paintMark(sheet, [picked], { outline: CORNERS, radius: 20, width: 3, line: sheet.ink });
  }
}

/**
 * Copying a small picture to whole pixels is several times quicker than drawing each mark anew.
 * @param {Sheet} sheet
 * @param {Point[]} points
 * @param {Mark} mark
 */
function paintMark(sheet, points, mark) {
  const scale = devicePixelRatio * (sheet.size < 400 ? 0.8 : 1);
  const key = JSON.stringify([mark, scale]);
  const stamp = stamps.get(key) ?? makeStamp(mark, scale);
  stamps.set(key, stamp);
  sheet.pen.save();
  sheet.pen.resetTransform();
  for (const point of points) {
    const [across, down] = sheet.toPixels(point).map((at) => Math.round(at * devicePixelRatio));
    sheet.pen.drawImage(stamp, across - stamp.width / 2, down - stamp.height / 2);
  }
  sheet.pen.restore();
}

/**
 * @param {Mark} mark
 * @param {number} scale
 */
function makeStamp({ outline, radius, width, line, fill = "transparent" }, scale) {
  const middle = Math.ceil(radius * scale);
  const stamp = new OffscreenCanvas(2 * middle, 2 * middle);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.setTransform(scale, 0, 0, scale, middle, middle);
  Object.assign(pen, { fillStyle: fill, strokeStyle: line, lineWidth: width });
  pen.fill(new Path2D(outline));
  pen.stroke(new Path2D(outline));
  return stamp;
}
