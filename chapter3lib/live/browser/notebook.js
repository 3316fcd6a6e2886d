// Keeping the notebook from taking the keys and clicks that are meant for a widget.

const EDITING = /^([acvxyzZ]|Arrow\w+|Home|End|Backspace|Delete)$/; // with Ctrl or ⌘

/**
 * Keys in a widget are its own, or "a" would insert a cell. Saving, running and paging pass.
 * @param {HTMLElement} widget
 * @param {AbortSignal} signal
 */
export function keepKeys(widget, signal) {
  /** @param {KeyboardEvent} event */
  function keep({ target, key, ctrlKey, metaKey, shiftKey }) {
    if (!(target instanceof Element && widget.contains(target))) return;
    const command = (ctrlKey || metaKey) && !EDITING.test(key);
    const passes = command || key.startsWith("Page") || (shiftKey && key === "Enter");
    target.toggleAttribute("data-lm-suppress-shortcuts", !passes);
  }
  addEventListener("keydown", keep, { capture: true, signal });
}

/**
 * The notebook would take a Shift-click to select cells, and a right click to offer cutting one.
 * @param {HTMLElement} widget
 */
export function keepClicks(widget) {
  widget.toggleAttribute("data-jp-suppress-context-menu", true);
  widget.addEventListener("mousedown", (event) => {
    if (event.shiftKey || event.button !== 0) event.stopPropagation();
  });
}
