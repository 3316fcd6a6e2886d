// The curves on which a grid of numbers crosses a level: the method of marching squares.

/**
 * Each curve is a list of [column, row], in which a grid value stands at whole numbers.
 * @param {Float32Array} values A square grid, row by row.
 * @param {number} cells
 * @param {number} level
 */
export function contours(values, cells, level) {
  const next = crossings(values, cells, level);
  const reached = new Set(next.values());
  const open = [...next.keys()].filter((side) => !reached.has(side));
  const curves = [];
  // The curves that begin at the grid's border come first. All that is left then is closed.
  for (const start of [...open, ...next.keys()]) {
    if (!next.has(start)) continue;
    const curve = [];
    /** @type {number | undefined} */
    let side = start;
    while (side !== undefined) {
      curve.push(crossingOn(side, values, cells, level));
      /** @type {number | undefined} */
      const following = next.get(side);
      next.delete(side);
      side = following;
    }
    curves.push(curve);
  }
  return curves;
}

/**
 * For each side of a square that a curve crosses, the side that it crosses next. Side 2i joins
 * value i to the one on its right, and side 2i + 1 to the one above.
 * @param {Float32Array} values
 * @param {number} cells
 * @param {number} level
 */
function crossings(values, cells, level) {
  /** @type {Map<number, number>} */
  const next = new Map();
  const above = values.map((value) => Number(value > level));
  for (let i = 0; i < cells * (cells - 1); i++) {
    const count = above[i] + above[i + 1] + above[i + cells + 1] + above[i + cells];
    if (count === 0 || count === 4 || i % cells === cells - 1) continue;
    const lowest = Math.min(values[i], values[i + 1], values[i + cells + 1], values[i + cells]);
    if (lowest === level) continue; // the values reach the level here, but do not cross it
    // Anticlockwise round the square: side k leads from corner k to the next corner.
    const corners = [above[i], above[i + 1], above[i + cells + 1], above[i + cells]];
    const sides = [2 * i, 2 * (i + 1) + 1, 2 * (i + cells), 2 * i + 1];
    const crossed = [0, 1, 2, 3].filter((k) => corners[k] !== corners[(k + 1) % 4]);
    for (const [place, k] of crossed.entries()) {
      if (corners[k]) next.set(sides[k], sides[crossed[(place + 1) % crossed.length]]);
    }
  }
  return next;
}

/**
 * @param {number} side
 * @param {Float32Array} values
 * @param {number} cells
 * @param {number} level
 * @returns {[number, number]}
 */
function crossingOn(side, values, cells, level) {
  const i = Math.floor(side / 2);
  const upwards = side % 2 === 1;
  const along = (level - values[i]) / (values[upwards ? i + cells : i + 1] - values[i]);
  const column = i % cells;
  const row = Math.floor(i / cells);
  return upwards ? [column, row + along] : [column + along, row];
}
