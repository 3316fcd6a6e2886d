// Starts reveal.js, and shares the keys between the slides and their panels.

/** @typedef {{initialize: (options: object) => void}} Reveal */

/**
 * A clicker sends Page Up and Page Down. A slider has no use for Space, but a button has.
 * @param {KeyboardEvent} event
 */
function passesControls({ key, target }) {
  const onSlider = target instanceof Element && target.matches("[type=range]");
  return key.startsWith("Page") || key === "Escape" || (key === " " && onSlider);
}

/** @param {KeyboardEvent} event */
function isForSlides(event) {
  const inPanel = event.target instanceof Element && event.target.closest(".c3-panel");
  return passesControls(event) || !inPanel;
}

/**
 * reveal.js ignores every key while a control has the focus.
 * @param {KeyboardEvent} event
 */
function leaveControl(event) {
  if (!passesControls(event)) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @type {Reveal} */
const reveal = Reflect.get(window, "Reveal");
reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  transition: "none",
  slideNumber: "c/t",
  controls: true,
  controlsTutorial: false,
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  keyboardCondition: isForSlides,
});
addEventListener("keydown", leaveControl, { capture: true });
