// What the learner has done, kept in this browser. Each thing is an item of its own, so that two
// tabs do not overwrite each other's work. An item is {format, value}.

const FORMAT = 1;
// Two courses may lie on one host, which has one storage. So a name starts with the site's folder.
const PREFIX = `chapter3 ${new URL(".", location.href).pathname} `;
const REFUSED = "This browser does not let the page keep your answers.";
const FULL = "This browser's storage is full, so your latest answer is not kept.";
const NEWER = "A newer edition of this site saved an answer here, so this page will not change it.";
const ADVICE = "Download the notebook before you leave, or you will lose what you have typed.";

/** The names of the items whose last change could not be kept. */
const unsaved = new Set();

/** @param {string} cause empty once all is kept again */
function warn(cause) {
  const warning = document.querySelector(".storage");
  const text = cause && `${cause} ${ADVICE}`;
  if (warning && warning.textContent !== text) warning.textContent = text;
}

/**
 * @param {string} name
 * @returns {{format?: number, value?: unknown}} empty if it is absent or damaged
 */
function item(name) {
  const text = localStorage.getItem(PREFIX + name);
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @returns {unknown}
 */
export function recall(name) {
  try {
    const { format, value } = item(name);
    return format === FORMAT ? value : undefined;
  } catch {
    warn(REFUSED);
    return undefined;
  }
}

/**
 * @param {string} name
 * @returns {string[] | undefined}
 */
export function recallTexts(name) {
  const value = recall(name);
  const isTexts = Array.isArray(value) && value.every((each) => typeof each === "string");
  return isTexts ? value : undefined;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  unsaved.add(name);
  try {
    if ((item(name).format ?? FORMAT) > FORMAT) return warn(NEWER);
    localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
    unsaved.delete(name);
    if (unsaved.size === 0) warn("");
  } catch (error) {
    warn(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : REFUSED);
  }
}

export function forgetAll() {
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) localStorage.removeItem(name);
    }
  } catch {
    warn(REFUSED); // so there is nothing to forget
  }
}
