// The first child of each of notebook 15's forms.

const GONE = "The kernel was restarted or stopped, so this form is still. To revive it, choose Run ▸ Run All Cells.";

function render({ model, el }) {
  const form = () => el.closest(".c3-form"), listeners = new AbortController();
  // As in a panel: keys are the form's, or "a" would insert a cell. Saving, running and paging pass.
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey, shiftKey }) => {
    const passes = ctrlKey || metaKey || key?.startsWith("Page") || (shiftKey && key === "Enter");
    if (form()?.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", !passes);
  }, { capture: true, signal: listeners.signal });
  model.on("comm_live_update", () => {
    el.textContent = GONE;
    el.style.cssText = "padding:6px 10px; border-left:4px solid #0072b2; background:#eef6fb; color:#1a1a1a";
    form()?.querySelectorAll("button, input, select").forEach((control) => (control.disabled = true));
  });
  return () => listeners.abort();
}

export default { render };
