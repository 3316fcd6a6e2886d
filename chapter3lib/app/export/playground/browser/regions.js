// Paints a fitted model: each class's region, the decision boundary and the margin lines.

import { contours } from "./contours.js";

/** @import {Sheet} from "./sheet.js" */
/** @import {DataSet, Grid, Labels, Leaves, Picture, Scores} from "./types.js" */

const TINT = { faintest: 0.1, plain: 0.24, deepest: 0.34 }; // opacities
const BOUNDARY_WIDTH = 2;

/**
 * @param {Sheet} sheet
 * @param {DataSet} set
 * @param {Picture | undefined} picture
 */
export function paintRegions(sheet, set, picture) {
  sheet.clear(set.view);
  /** @type {string[]} */
  const colours = [];
  for (const { label, colour } of set.classes) colours[label] = colour;
  if (picture?.kind === "scores") paintScores(sheet, picture, colours);
  if (picture?.kind === "labels") paintLabels(sheet, picture, colours);
  if (picture?.kind === "leaves") paintLeaves(sheet, picture, colours);
}

/**
 * The tint deepens with |z|. Where nearly every score is tiny, it must still show the class.
 * @param {Sheet} sheet
 * @param {Scores} grid
 * @param {string[]} colours
 */
function paintScores(sheet, grid, colours) {
  const z = new Float32Array(unpack(grid).buffer);
  const typical = z.reduce((sum, score) => sum + Math.abs(score), 0) / z.length;
  const full = Math.min(1, 2 * typical) || 1;
  const [negative, positive] = grid.classes;
  const label = (/** @type {number} */ i) => (z[i] > 0 ? positive : negative);
  const opacity = (/** @type {number} */ i) => {
    const depth = Math.min(1, Math.abs(z[i]) / full);
    return z[i] === 0 ? 0 : TINT.faintest + (TINT.deepest - TINT.faintest) * depth;
  };
  tintCells(sheet, grid, colours, label, opacity);
  sheet.stroke(levelPath(sheet, grid, z, 0), BOUNDARY_WIDTH);
  for (const level of grid.margins ? [-1, 1] : []) {
    sheet.stroke(levelPath(sheet, grid, z, level), 1.1, [6, 4]);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Labels} grid
 * @param {string[]} colours
 */
function paintLabels(sheet, grid, colours) {
  const labels = unpack(grid);
  tintCells(
    sheet,
    grid,
    colours,
    (i) => labels[i],
    () => TINT.plain,
  );
  // The last class's border is made of the others' borders.
  for (const own of grid.classes.slice(0, -1)) {
    const inside = new Float32Array(labels).map((label) => Number(label === own));
    sheet.stroke(levelPath(sheet, grid, blurred(inside, grid.cells), 0.5), BOUNDARY_WIDTH);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Leaves} tree
 * @param {string[]} colours
 */
function paintLeaves(sheet, { leaves }, colours) {
  const cuts = new Path2D();
  sheet.pen.globalAlpha = TINT.plain;
  for (const { limits, label } of leaves) {
    sheet.pen.fillStyle = colours[label];
    sheet.pen.fillRect(...sheet.rectangle(limits));
    cuts.rect(...sheet.rectangle(limits));
  }
  sheet.pen.globalAlpha = 1;
  sheet.stroke(cuts, 1.1);
}

/** @param {Grid} grid */
function unpack({ values }) {
  const text = atob(values);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {Sheet} sheet
 * @param {Grid} grid
 * @param {string[]} colours Each as #rrggbb.
 * @param {(cell: number) => number} labelOf
 * @param {(cell: number) => number} opacityOf
 */
function tintCells(sheet, { cells, limits }, colours, labelOf, opacityOf) {
  const rgb = colours.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const image = new ImageData(cells, cells);
  const bytes = image.data;
  for (let i = 0; i < cells * cells; i++) {
    const rowFromTop = cells - 1 - Math.floor(i / cells);
    const at = 4 * (rowFromTop * cells + (i % cells));
    const colour = rgb[labelOf(i)];
    for (let part = 0; part < 3; part++) bytes[at + part] = colour[part];
    bytes[at + 3] = 255 * opacityOf(i);
  }
  const small = new OffscreenCanvas(cells, cells);
  small.getContext("2d")?.putImageData(image, 0, 0);
  sheet.pen.drawImage(small, ...sheet.rectangle(limits));
}

/**
 * @param {Sheet} sheet
 * @param {Grid} grid
 * @param {Float32Array} values
 * @param {number} level
 */
function levelPath(sheet, { cells, limits }, values, level) {
  const [left, top, width, height] = sheet.rectangle(limits);
  const path = new Path2D();
  for (const curve of contours(values, cells, level)) {
    for (const [i, [column, row]] of curve.entries()) {
      const across = left + (width * (column + 0.5)) / cells;
      const down = top + height * (1 - (row + 0.5) / cells);
      if (i === 0) path.moveTo(across, down);
      else path.lineTo(across, down);
    }
  }
  return path;
}

/**
 * Each value mixed with its four neighbours, so that a line does not show the cells' corners.
 * @param {Float32Array} values
 * @param {number} cells
 */
function blurred(values, cells) {
  return values.map((own, i) => {
    const column = i % cells;
    const before = column > 0 ? values[i - 1] : own;
    const after = column < cells - 1 ? values[i + 1] : own;
    return (own + before + after + (values[i - cells] ?? own) + (values[i + cells] ?? own)) / 5;
  });
}
