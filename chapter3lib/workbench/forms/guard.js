// The first child of each form. It keeps the form's keys, and says when the kernel has gone.

/** @import {Model} from "../../live/browser/widget.js" */

const GONE =
  "The kernel was restarted or stopped, so this form is still. " +
  "To revive it, choose Run ▸ Run All Cells.";
const NOTICE = "padding:6px 10px; border-left:4px solid #0072b2; background:#eef6fb; color:#1a1a1a";

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const form = () => el.closest(".c3-form");

  /**
   * Keys are the form's, or "a" would insert a cell. Saving, running and paging pass.
   * @param {KeyboardEvent} event
   */
  function keepKey({ target, key, ctrlKey, metaKey, shiftKey }) {
    if (!(target instanceof Element && form()?.contains(target))) return;
    const passes = ctrlKey || metaKey || key?.startsWith("Page") || (shiftKey && key === "Enter");
    target.toggleAttribute("data-lm-suppress-shortcuts", !passes);
  }

  const closing = new AbortController();
  addEventListener("keydown", keepKey, { capture: true, signal: closing.signal });
  model.on("comm_live_update", () => {
    el.textContent = GONE;
    el.style.cssText = NOTICE;
    for (const control of form()?.querySelectorAll("button, input, select") ?? []) {
      control.toggleAttribute("disabled", true);
    }
  });
  return () => closing.abort();
}

export default { render };
