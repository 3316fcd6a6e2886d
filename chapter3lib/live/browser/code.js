// Show code and Copy code.

import { make, write } from "./dom.js";

/** @import {Parts} from "./parts.js" */

/**
 * A fold under the panel. Its button shares a row, so that it takes no room while it is closed.
 * @param {Parts} parts
 * @param {string} text
 */
export function addListing({ panel, line }, text) {
  const button = make(line, "button", "c3-show");
  const listing = make(panel, "pre", "c3-listing", {
    textContent: text,
    tabIndex: 0,
    role: "group",
    ariaLabel: "The code that computes the numbers",
  });

  /** @param {boolean} open */
  function setOpen(open) {
    listing.hidden = !open;
    button.ariaExpanded = String(open);
    button.textContent = open ? "Hide code" : "Show code";
    if (open) listing.scrollIntoView({ block: "nearest" });
  }

  button.onclick = () => setOpen(button.ariaExpanded === "false");
  listing.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    button.focus();
    setOpen(false);
  };
  setOpen(false);
}

/**
 * A page that is not served securely has no clipboard, so the code is shown and selected too.
 * @param {Parts} parts
 * @param {string} script
 * @param {HTMLElement} button Where Escape returns to.
 */
export async function offerScript({ stage, status }, script, button) {
  const box = make(stage, "textarea", "c3-script", {
    value: script,
    readOnly: true,
    ariaLabel: "The code",
  });
  box.onblur = () => {
    box.remove();
    write(status, "");
  };
  box.onkeydown = ({ key }) => {
    if (key === "Escape") button.focus();
  };
  box.focus({ preventScroll: true });
  box.select();
  box.scrollTop = 0;
  let outcome = "Copied.";
  try {
    await navigator.clipboard.writeText(script);
  } catch {
    outcome = "Press Ctrl+C (⌘C) to copy.";
  }
  write(status, `${outcome} Paste it into a new cell. Esc closes this.`);
}
