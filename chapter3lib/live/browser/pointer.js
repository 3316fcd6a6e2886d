// Dragging, adding and removing points. A place is [x, y], as fractions from the bottom left.

const REACH = 11; // how close, in screen pixels, a press must come to a point
const KEY_HINT = "Keys: N and P pick a point, the arrows move it, + adds one beside it, Delete removes it.";

/**
 * `edit` gets {grip, to} for a move, {grip} for a removal, and {to, label} for a new point.
 * The first `handles` grips are stars. `tool()` is the label that a click adds, or null to remove.
 */
function followPointer({ picture, marker, status }, handles, tool, edit) {
  const place = ({ clientX, clientY }, box = picture.getBoundingClientRect()) =>
    [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
  const apart = (a, b) => Math.hypot((a[0] - b[0]) * picture.clientWidth, (a[1] - b[1]) * picture.clientHeight);
  function gripAt(at, reach = REACH) {
    const gaps = picture.grips.map((grip, i) => apart(grip, at) - ((i < handles) * REACH) / 2);
    return gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b), reach));
  }
  /** The marker is the browser's own, so it never waits for the kernel. */
  function mark(at) {
    marker.hidden = !at;
    if (at) marker.style.translate = `${at[0] * picture.clientWidth}px ${(1 - at[1]) * picture.clientHeight}px`;
  }
  let press = null, picked = 0, spot = null;

  picture.onpointerdown = (event) => {
    if (event.button) return;
    picture.setPointerCapture(event.pointerId);
    press = { at: place(event), grip: gripAt(place(event), event.pointerType === "touch" ? 1.5 * REACH : REACH), moved: false };
  };
  // A double click adds or removes one point, even if the first click has not been drawn yet.
  picture.onmousedown = ({ detail }) => {
    if (press) press.repeated = detail > 1;
  };
  // A swipe scrolls the page, unless it starts on a point.
  picture.addEventListener("touchstart", (event) => press?.grip >= 0 && event.preventDefault(), { passive: false });
  picture.onpointermove = (event) => {
    const to = place(event);
    if (!press) return void (picture.style.cursor = gripAt(to) < 0 ? "crosshair" : "grab");
    press.moved ||= apart(to, press.at) > 3;
    if (press.moved && press.grip >= 0) mark(to.map((part) => Math.min(1, Math.max(0, part)))), edit({ grip: press.grip, to });
  };
  picture.onpointerup = (event) => {
    const removes = event.shiftKey || tool() === null;
    const clicked = press && !press.moved && !press.repeated;
    if (clicked && removes && press.grip >= 0) edit({ grip: press.grip });
    if (clicked && !removes && press.grip < 0) edit({ to: press.at, label: tool() });
    picture.onpointercancel();
  };
  picture.onpointercancel = () => mark((press = spot = null));

  Object.assign(picture, { tabIndex: 0, role: "application" });
  picture.onfocus = () => {
    if (!picture.matches(":focus-visible")) return;
    mark(picture.grips[picked]);
    write(status, picture.grips.length > handles ? KEY_HINT : "Keys: the arrows move the star; N picks the next, if any.");
  };
  picture.onblur = () => (mark((spot = null)), status.textContent.startsWith("Keys") && write(status, ""));
  picture.onkeydown = (event) => {
    const key = event.key.toLowerCase(), count = picture.grips.length, pixels = event.shiftKey ? 25 : 5;
    const step = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] }[key];
    const beside = ([dx, dy], [x, y] = spot ?? picture.grips[picked]) => [x + dx / picture.clientWidth, y + dy / picture.clientHeight];
    if (event.ctrlKey || event.metaKey) return;
    picked = Math.min(picked, count - 1);
    if (step) edit({ grip: picked, to: (spot = beside(step.map((part) => part * pixels))) });
    else if (key === "n" || key === "p") [picked, spot] = [(picked + (key === "n" ? 1 : count - 1)) % count, null];
    else if ("+=".includes(key) && count > handles) edit({ to: (spot = beside([8, 8])), label: tool() ?? 0 }), (picked = count);
    else if (key === "delete" || key === "backspace") edit({ grip: picked }), (spot = null), (picked = Math.max(0, picked - 1));
    else return;
    event.preventDefault();
    mark(spot ?? picture.grips[picked]);
  };
}
