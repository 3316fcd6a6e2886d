// A panel in the browser: it holds the controls' values, asks for frames, and paints them.
//
// A request is for the hand (a draft of the present values, after any edit of the points), for rest
// (the exact frame, which also tells the kernel the values), or ahead (a draft to keep for later).

const REST = 60; // ms without a change, after which the exact frame is asked for
const REST_WHILE_HELD = 250; // longer while a button is down: the hand may only have paused
const PATIENCE = 400; // ms without an answer, after which the panel says that it is waiting
const LOST = 4000; // and after which it doubts the kernel
const NARROW = 480; // px; below this, plots lie one above the other
const REVIVE = "choose Run ▸ Run All Cells.";
const GONE =
  "The kernel was restarted or stopped, so this panel is still. " +
  `To revive it, click the picture, or ${REVIVE}`;
// An interrupt does not reach a panel on a subshell, where a plain JupyterLab 4.4 runs it.
const BUSY = "Working… To stop, interrupt the kernel (■ in the toolbar), or else restart it.";
const SILENT = `No answer from the kernel. If it is busy, wait, interrupt it (■), or else restart it. If the connection was lost, start the course again, reload the page, and ${REVIVE}`;

/** `send(request)` asks for a frame. Give each answer to the result's `receive`. */
function play(el, first, send) {
  const { setup } = first, { controls } = setup, parts = makeParts(el, setup);
  const me = `${Math.random()} `, store = makeStore(me), flight = new Map(), listeners = new AbortController();
  let { values, turn, epoch } = first;
  let edits = [], errands = [], classes = [], tried = new Set(), look = { scale: 1, narrow: false };
  let count = 0, newest = 0, cost = 25, slowness = 0, nextSend = 0, heard = 0, answered = 0, moved = 0, favoured = null;
  let shown = null, due = false, rested = true, held = false, visible = false, dead = false, timer, next, painting;
  let finished = false; // the shown frame is the last of its process
  const keyOf = (state) => `${state} ${look.scale} ${look.narrow}`;
  const forHand = () => [...flight.values()].filter(({ kind }) => kind !== "ahead");
  const editing = () => edits.length > 0 || forHand().some(({ edit }) => edit);
  const caughtUp = () => shown === keyOf(values) && !editing();

  function request(kind, more = {}) {
    const sent = { id: me + ++count, turn, kind, values, ...look, ...more }, now = performance.now();
    if (!forHand().length) heard = now;
    flight.set(sent.id, { ...sent, number: count, key: keyOf(sent.values), at: now, alone: !flight.size });
    if (kind === "ahead") page.ahead.add(me);
    nextSend = now + 0.8 * Math.min(cost, 100) * (flight.size > 1 || inFlight(cost) > 1); // evenly, or they would queue
    send(sent);
  }

  /** Sends whatever is most wanted, and returns the ms after which to look again. */
  function choose(now) {
    const hands = forHand().filter(({ at }) => now - at < LOST).length; // an answer can be lost
    const codeMustWait = errands[0] === "script" && edits.length > 0; // it includes every edit
    if (errands.length && !codeMustWait) {
      request(errands.shift());
      return 0;
    }
    if (edits.length || due) {
      if (hands >= inFlight(cost)) return PATIENCE / 2;
      if (hands && now < nextSend) return nextSend - now;
      return (due = false), request("hand", { edit: edits.shift() }), 0;
    }
    if (!rested) {
      const wait = moved + (held ? REST_WHILE_HELD : REST) - now;
      if (wait > 0 || hands) return wait > 0 ? wait : PATIENCE / 2;
      return (rested = true), request("rest"), 0;
    }
    if (hands) return PATIENCE / 2;
    if (!visible || document.hidden || slowness > 1 || flight.size >= inFlight(cost) + (cost < 35)) return null;
    if (page.ahead.size > page.ahead.has(me)) return PATIENCE; // one panel at a time
    if (page.hand && page.hand.panel !== me && now < page.hand.moved + PATIENCE) return PATIENCE; // a neighbour is in use
    if (now < nextSend) return nextSend - now;
    for (const state of nearby(controls, values, favoured)) {
      if (tried.has(keyOf(state)) || store.get(keyOf(state))) continue;
      return tried.add(keyOf(state)), request("ahead", { values: state }), 0;
    }
    return null;
  }

  function pump() {
    clearTimeout(timer);
    let wait = 0;
    while (wait === 0 && !dead) wait = choose(performance.now());
    const silence = forHand().length ? performance.now() - heard : 0;
    if (silence > PATIENCE && !dead) write(parts.status, setup.waiting ?? (silence > LOST ? SILENT : BUSY));
    if ((silence > PATIENCE || dead) && !caughtUp()) parts.outdate();
    parts.panel.dataset.exact = rested && !forHand().length && !edits.length && !painting;
    if (wait || silence) timer = setTimeout(pump, wait || LOST / 4);
  }

  /** One picture is decoded at a time, and the newest wins. */
  async function paint(frame, key) {
    next = [frame, key];
    if (painting) return;
    for (painting = true; next; ) {
      [[frame, key], next] = [next, null];
      const usable = !(frame.failed && shown); // a failure leaves the last good picture
      const ready = frame.image ?? page.decoded.get(frame);
      const image = ready ?? (usable && frame.picture ? await createImageBitmap(frame.picture).catch(() => null) : null);
      parts.show(frame, image, hint);
      if (!ready) image?.close();
      shown = key;
      finished = Boolean(frame.finished);
    }
    painting = false;
    prepare();
    pump();
  }

  /** Have the kept frames at the nearest stops ready to paint. */
  function prepare() {
    const keys = new Set([keyOf(values)]);
    for (const state of nearby(controls, values, favoured)) if (keys.add(keyOf(state)).size > DECODED) break;
    const frames = [...keys].slice(1).map(store.get).filter(Boolean);
    if (frames.length) decodeAhead(new Set(frames));
  }

  function changed() {
    const kept = !editing() && store.get(keyOf(values));
    [due, rested, moved] = [!kept && !edits.length, false, performance.now()];
    page.hand = { panel: me, moved };
    if (kept) (newest = count + 0.5), paint(kept, keyOf(values));
    pump();
  }

  function receive(frame) {
    const sent = flight.get(frame.id), now = performance.now();
    if (!sent && (!frame.exact || frame.id?.startsWith(me))) return; // another copy's draft, or overruled
    for (const [id, { number }] of flight) if (!sent || number <= sent.number) flight.delete(id);
    if (!flight.size) page.ahead.delete(me);
    if (sent?.kind !== "ahead" || forHand().length) heard = now;
    if ([BUSY, SILENT, setup.waiting].includes(parts.status.textContent)) write(parts.status, "");
    if (frame.later) return tried.delete(sent.key), (nextSend = now + 1000), pump(); // a cell is running
    if ("script" in frame) return parts.offer(frame.script), pump();
    if (frame.epoch !== epoch || frame.turn !== turn) store.clear(), tried.clear();
    ({ turn, epoch } = frame);
    if (!sent) { // the first frame, or a change from Python or from another copy of the panel
      [values, edits, due] = [frame.values, [], false];
      rested = !frame.look || keyOf(values) === `${values} ${frame.look.scale} ${frame.look.narrow}`;
      shows.forEach((show, i) => show(values[i]));
    } else if (sent.kind !== "rest" && frame.took) {
      cost += (Math.min(frame.took, 300) - cost) / 4;
      slowness = frame.slow && slowness + frame.slow;
    }
    // Only a request that did not queue in the kernel times the network. One slow answer counts little.
    const prompt = frame.took && (sent?.alone || (sent && now - answered > 2 * frame.took + 10));
    if (prompt) page.trip = Math.min(now - sent.at - frame.took, page.trip ? 1.3 * page.trip + 5 : 150);
    answered = now;
    if (String(classes) !== String(frame.classes)) {
      classes = frame.classes;
      tool.replaceChildren(...classes.map(([, name]) => new Option(`adds ${name}`)), new Option("removes a point"));
    }
    const key = sent?.key ?? (rested ? keyOf(values) : "");
    if (frame.picture && !frame.image) frame = { ...frame, picture: new Blob([frame.picture]) };
    if (frame.picture?.size && !frame.failed && !frame.refused && !editing()) store.put(key, frame);
    if (frame.refused || (frame.failed && key === keyOf(values))) rested = true; // or it would be asked for again
    if (sent?.kind !== "ahead" && (!sent || sent.number > newest || sent.edit)) paint(frame, key);
    else prepare();
    pump();
  }

  const shows = controls.map((control, i) => {
    const show = makeControl(parts.bar, control, (value) => {
      [values, favoured] = [values.with(i, value), i];
      show(value);
      changed();
    }, { refuse: parts.refuse, caughtUp, finished: () => caughtUp() && finished });
    for (const type of ["pointerenter", "focusin"]) parts.bar.lastChild.addEventListener(type, () => ((favoured = i), prepare(), pump()));
    return show;
  });
  const errand = (kind) => (errands.push(kind), pump());
  const tool = make(make(parts.bar, "label", "c3-menu", { textContent: "A click" }), "select");
  make(parts.bar, "button", "c3-reset", { textContent: "Reset", onclick: () => ((tool.selectedIndex = 0), errand("reset")) });
  if (setup.script) make(parts.line, "button", "", { textContent: "Copy code", onclick: () => errand("script") });
  const hints = setup.handles.map((label) => `Drag the ${label}.`);
  if (first.classes.length) hints.push("Drag a point to move it, click to add one, shift-click to remove one.");
  else tool.parentNode.remove();
  const hint = hints.join(" ");
  if (hint) {
    followPointer(parts, setup.handles.length, () => (classes.length ? (classes[tool.selectedIndex]?.[0] ?? null) : 0), (edit) => {
      if (edit.to && edit.grip >= 0 && edits.at(-1)?.to && edits.at(-1).grip === edit.grip) edits.pop(); // the newest wins
      edits.push(edit);
      changed();
    });
  }

  const options = { capture: true, signal: listeners.signal };
  parts.panel.addEventListener("pointerdown", () => (held = true), options);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => held && ((held = false), (moved = -REST), pump()), options);
  document.addEventListener("visibilitychange", pump, options);
  const watchers = [
    new IntersectionObserver((entries) => ((visible = entries.at(-1).isIntersecting), pump())),
    new ResizeObserver(() => requestAnimationFrame(() => {
      if (!el.clientWidth) return;
      const before = keyOf(values);
      look = { scale: Math.min(2, Math.max(1, Math.ceil(devicePixelRatio * 2) / 2)), narrow: el.clientWidth < NARROW };
      parts.panel.classList.toggle("c3-narrow", look.narrow);
      parts.panel.style.setProperty("--bar", `${parts.bar.offsetHeight}px`);
      if (keyOf(values) !== before) (rested = false), pump();
    })),
  ];
  watchers.forEach((watcher) => watcher.observe(el));
  receive(first);

  return {
    receive,
    /** The kernel has gone: the controls stay where they are. */
    orphan() {
      dead = true;
      page.ahead.delete(me);
      parts.bar.inert = parts.picture.inert = parts.line.inert = true;
      for (const [name, value] of Object.entries(setup.revive)) {
        parts.stage.setAttribute(name, value);
      }
      write(parts.status, GONE);
      pump();
    },
    close() {
      dead = true;
      listeners.abort();
      store.clear();
      page.ahead.delete(me);
      watchers.forEach((watcher) => watcher.disconnect());
    },
  };
}
