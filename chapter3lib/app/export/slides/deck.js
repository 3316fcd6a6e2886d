// Starts reveal.js, and shares the keys between the slides and their panels.

/** @typedef {{initialize: (options: object) => void}} Reveal */

/**
 * A clicker sends Page Up and Page Down.
 * @param {KeyboardEvent} event
 */
function isFromClicker({ key }) {
  return key.startsWith("Page");
}

/** @param {KeyboardEvent} event */
function isForSlides(event) {
  const inPanel = event.target instanceof Element && event.target.closest(".c3-panel");
  return isFromClicker(event) || !inPanel;
}

/**
 * A clicker's keys turn the slide, even from a control.
 * @param {KeyboardEvent} event
 */
function leaveControl(event) {
  if (!isFromClicker(event)) return;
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
