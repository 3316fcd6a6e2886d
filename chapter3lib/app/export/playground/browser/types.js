// What the playground's scripts pass to each other, and to Python (see frame.py and page.py).

/** @typedef {[left: number, right: number, bottom: number, top: number]} Limits */

/**
 * @typedef {object} DataSet
 * @property {string} title
 * @property {Limits} view A square.
 * @property {[string, string]} features
 * @property {{label: number, name: string, colour: string}[]} classes
 * @property {[x: number, y: number, label: number][]} points
 * @property {number} tests How many test points it has.
 */

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {number} label
 * @property {number} [row] Its row in the data set. A point that was added has none.
 */

/**
 * @typedef {object} State
 * @property {string} model
 * @property {string} data
 * @property {Record<string, number>} settings Those of every model.
 * @property {Point[]} points
 * @property {Point | undefined} picked
 */

/**
 * @typedef {object} Grid
 * @property {number} cells Each way. Row 0 is at the bottom.
 * @property {string} values In base 64: a 32-bit float for a score, a byte for a label.
 * @property {Limits} limits
 * @property {number[]} classes The labels that the points have.
 */

/**
 * @typedef {Grid & {kind: "scores", margins: boolean}} Scores
 * @typedef {Grid & {kind: "labels"}} Labels
 * @typedef {{kind: "leaves", leaves: {limits: Limits, label: number}[]}} Leaves
 * @typedef {Scores | Labels | Leaves} Picture
 */

/**
 * With no model to fit, there is only a note.
 * @typedef {object} Frame
 * @property {string} note
 * @property {string} [code]
 * @property {[name: string, value: string][]} [numbers]
 * @property {Picture} [picture]
 * @property {number[]} [wrong] Places in the list of points, as in `support`.
 * @property {number[]} [support]
 * @property {number[]} [alpha] One for each point.
 */

export {};
