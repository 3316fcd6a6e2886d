// Sliders, menus and switches. A control with `names` holds a position; one with `stops`, a number.
// A text box holds its text, and its `names` are examples.

const spelt = (number) => String(Number(number.toPrecision(6))).replace("-", "−");
const nameOf = (control, value) => control.names?.[value] ?? spelt(value);
const stopsOf = (control) => control.stops ?? control.names.map((_, i) => i);

function placeOf(control, value) {
  const gaps = stopsOf(control).map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}

/** The value that some typed text means. Throws a sentence if it means none. */
function typed(control, text) {
  const unit = control.label.match(/\((.+)\)$/)?.[1];
  const number = readNumber(text, unit);
  if (control.names) {
    const means = (name) => name === text.trim() || readNumber(name) === number;
    const found = control.names.findIndex(means);
    if (found >= 0) return found;
    throw `${control.label} must be one of ${control.names.join(", ")}; not “${text}”.`;
  }
  const [low, high] = [control.stops[0], control.stops.at(-1)];
  if (number >= low && number <= high && !(control.whole && number % 1)) return number;
  throw `${control.label} must be a ${control.whole ? "whole " : ""}number from ${spelt(low)} to ${spelt(high)}, not “${text}”.`;
}

const STEP_TIME = 350; // ms between two steps of a slider that is playing
const DRAG_STOPS = 200; // a slider with more is dragged in strides, and stepped finely by key

const strideOf = (control) => Math.ceil((stopsOf(control).length - 1) / DRAG_STOPS) || 1;

/**
 * Step and Play buttons. Play waits for each picture. It stops at the slider's end, when the
 * process has finished, or at any other touch. From an end, it starts again.
 * @param {HTMLElement} row
 * @param {HTMLInputElement} track
 * @param {(place: number) => void} move
 * @param {{caughtUp: () => boolean, finished: () => boolean}} panel
 */
function makePlay(row, track, move, { caughtUp, finished }) {
  let timer = null;
  const atEnd = () => track.value === track.max || finished();
  const step = () => move(Math.min(track.valueAsNumber + 1, track.max));
  function tick() {
    if (atEnd() || !track.isConnected) run(false);
    else if (caughtUp()) step();
  }
  function run(on) {
    clearInterval(timer);
    timer = on ? setInterval(tick, STEP_TIME) : null;
    play.textContent = on ? "❚❚" : "▶\uFE0E";
    play.ariaLabel = play.title = on ? "Pause" : "Play";
  }
  function toggle() {
    if (!timer && atEnd()) move(0);
    run(!timer);
  }
  const play = make(row, "button", "c3-play", { onclick: toggle });
  make(row, "button", "c3-play", { textContent: "+1", ariaLabel: "One step", title: "One step", onclick: step });
  for (const type of ["click", "input"]) row.parentNode.addEventListener(type, ({ target }) => target !== play && run(false));
  run(false);
}

/** Each of these returns a function that shows a value. */
const MAKERS = {
  slider(row, control, choose, panel) {
    const stops = stopsOf(control), stride = strideOf(control);
    const track = make(row, "input", "", { type: "range", max: stops.length - 1, ariaLabel: control.label });
    const box = make(row, "input", "c3-value", { ariaLabel: `${control.label}, to type` });
    let byKey = false, before = null, now;
    // A clicker's keys turn the slide, and leave the knob alone. JupyterLab ignores a key that is
    // cancelled already, so that waits until the key has bubbled up to the window.
    const cancelLast = (event) => addEventListener("keydown", (last) => last === event && event.preventDefault(), { once: true });
    track.onkeydown = (event) => (event.key.startsWith("Page") ? cancelLast(event) : (byKey = true));
    // A finger that lands on the track moves the knob, even if it goes on to scroll the page.
    track.onpointerdown = () => ((byKey = false), (before = now));
    track.onpointercancel = () => before !== now && choose(before);
    track.oninput = () => choose(stops[byKey ? track.value : Math.min(track.max, stride * Math.round(track.value / stride))]);
    function accept() {
      try {
        if (box.value !== track.ariaValueText) choose(typed(control, box.value));
        panel.refuse("");
      } catch (sentence) {
        box.value = track.ariaValueText;
        panel.refuse(sentence);
      }
    }
    box.onfocus = box.onclick = () => box.select(); // so that typing replaces the value
    box.onmouseup = (event) => event.preventDefault(); // or WebKit would undo that selection
    box.onblur = accept;
    box.addEventListener("keydown", ({ key }) => key === "Enter" && (accept(), box.select()));
    if (control.play) makePlay(row, track, (place) => choose(stops[place]), panel);
    return (value) => {
      track.value = placeOf(control, (now = value));
      box.value = track.ariaValueText = nameOf(control, value);
    };
  },
  menu(row, control, choose) {
    const menu = make(row, "select", "", { ariaLabel: control.label, onchange: () => choose(menu.selectedIndex) });
    for (const name of control.names) make(menu, "option", "", { textContent: name });
    return (value) => (menu.selectedIndex = value);
  },
  text(row, control, choose) {
    const box = make(row, "input", "", { ariaLabel: control.label, spellcheck: false, oninput: () => choose(box.value) });
    const menu = make(row, "select", "", { ariaLabel: "Examples", onchange: () => choose(control.names[menu.selectedIndex - 1]) });
    make(menu, "option", "", { textContent: "Examples", disabled: true });
    for (const name of control.names) make(menu, "option", "", { textContent: name });
    return (value) => {
      if (box.value !== value) box.value = value; // or the caret would jump to the end
      menu.selectedIndex = 0;
    };
  },
  switch(row, _, choose) {
    const box = make(row, "input", "", { type: "checkbox", onchange: () => choose(Number(box.checked)) });
    return (value) => (box.checked = value === 1);
  },
};

function makeControl(bar, control, choose, panel) {
  const row = make(bar, control.kind === "slider" ? "div" : "label", `c3-${control.kind}`);
  make(row, "span", "", { textContent: control.label });
  return MAKERS[control.kind](row, control, choose, panel);
}
