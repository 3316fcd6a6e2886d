// Paints the points, and the marks on them. A class has the shape that it has in the lessons.

/** @import {Sheet} from "./sheet.js" */
/** @import {DataSet, Point, State} from "./types.js" */

/** For each label: a circle, a square and a triangle, as SVG paths round (0, 0). */
export const SHAPES = [
  "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0z",
  "M-4-4h8v8h-8z",
  "M0-5.5l5.3 9h-10.6z",
];
const CROSS = "M-7-7l14 14M7-7l-14 14";
const CORNERS = "M-14-7v-7h7M7-14h7v7M14 7v7h-7M-7 14h-7v-7";
const RING = "M-8.5 0a8.5 8.5 0 0 0 17 0a8.5 8.5 0 0 0-17 0z";

/**
 * @param {Sheet} sheet
 * @param {DataSet} set
 * @param {State} state
 * @param {{wrong: Set<Point>, support: Set<Point>}} marked
 */
export function paintPoints(sheet, set, { points, picked }, { wrong, support }) {
  sheet.clear(set.view);
  const style = getComputedStyle(sheet.canvas);
  const scale = sheet.size < 400 ? 0.8 : 1;

  /**
   * @param {string} outline
   * @param {(point: Point) => boolean} isWanted
   */
  function copies(outline, isWanted) {
    const shape = new Path2D(outline);
    const path = new Path2D();
    for (const point of points.filter(isWanted)) {
      const [e, f] = sheet.toPixels(point);
      path.addPath(shape, { a: scale, d: scale, e, f });
    }
    return path;
  }

  const crosses = copies(CROSS, (point) => wrong.has(point));
  sheet.stroke(crosses, 1.8, { colour: style.getPropertyValue("--wrong") });
  for (const { label, colour } of set.classes) {
    const own = copies(SHAPES[label], (point) => point.label === label);
    sheet.pen.fillStyle = colour;
    sheet.pen.fill(own);
    sheet.stroke(own, 0.6);
  }
  const rings = copies(RING, (point) => support.has(point));
  sheet.stroke(rings, 0.9);
  const corners = copies(CORNERS, (point) => point === picked);
  sheet.stroke(corners, 2.5, { colour: style.getPropertyValue("--accent") });
}
