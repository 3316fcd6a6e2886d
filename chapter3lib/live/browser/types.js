// What passes between Python (view.py) and the browser. This file holds types, and no code.

/**
 * A control with `names` holds a position among them, and one with `stops` holds a number. A text
 * box holds its text, and its `names` are examples.
 * @typedef {object} Control
 * @property {"slider" | "menu" | "switch" | "text"} kind
 * @property {string} label
 * @property {string[]} [names]
 * @property {number[]} [stops]
 * @property {boolean} [whole] Only whole numbers may be typed.
 * @property {boolean} [play] It has Play and Step buttons.
 * @property {boolean} [ahead] Its frames may be drawn ahead.
 */

/** @typedef {number | string} Value */
/** @typedef {Value[]} Values One for each control. */
/** @typedef {[number, number]} Spot Fractions of the picture, from its bottom left. */
/** @typedef {{scale: number, narrow: boolean}} Look Device pixels to a pixel; is it a phone? */

/**
 * `{grip, to}` moves a point or a handle, `{grip}` removes a point, and `{to, label}` adds one.
 * @typedef {{grip?: number, to?: Spot, label?: number}} Edit
 */

/**
 * What stays the same from frame to frame.
 * @typedef {object} Setup
 * @property {string} alt
 * @property {[number, number]} size
 * @property {Control[]} controls
 * @property {string[]} handles Their labels. They are the first of a frame's grips.
 * @property {boolean} [script] There is code to copy.
 * @property {string} [listing] The code that Show code shows.
 * @property {Record<string, string>} [revive] Attributes with which a click runs the cell again.
 * @property {string} [waiting] What to say while a frame is late, where no kernel draws it.
 */

/**
 * - hand: a draft of the present values, after any edit of the points
 * - rest: the exact frame, which also tells the kernel the values
 * - ahead: a draft to keep for later
 * - reset, script: what the Reset and Copy code buttons ask for
 * @typedef {"hand" | "rest" | "ahead" | "reset" | "script"} Kind
 */

/** @typedef {Look & {id: string, turn: number, kind: Kind, values: Values, edit?: Edit}} Ask */

/**
 * @typedef {object} Frame
 * @property {string} [id] Of the request that it answers.
 * @property {number} turn Counts the changes made from Python.
 * @property {number} epoch Counts the edits of the points.
 * @property {Values} values
 * @property {Look} [look]
 * @property {boolean} exact
 * @property {Blob} [picture]
 * @property {HTMLCanvasElement} [image] In place of `picture`, and already decoded.
 * @property {boolean} failed
 * @property {boolean} [refused] The edit was not allowed.
 * @property {boolean} [needsMending] The message is about the learner's own code.
 * @property {boolean} finished The process has reached its end.
 * @property {string} message
 * @property {[string, string][]} numbers
 * @property {string} code
 * @property {string} note
 * @property {Spot[]} grips
 * @property {[number, string][]} classes The label and name of each class of points.
 * @property {number} [took] The kernel's time, in ms.
 * @property {"quick" | "slow" | "too slow"} [pace]
 */

/** @typedef {Frame & {setup: Setup}} FirstFrame */

/**
 * `later` says that a cell is running, so that nothing was drawn.
 * @typedef {Frame | {id: string, later: true} | {id: string, script: string}} Answer
 */

export {};
