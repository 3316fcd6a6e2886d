// The player as a Jupyter widget.

const EDITING = /^([acvxyzZ]|Arrow\w+|Home|End|Backspace|Delete)$/; // with Ctrl or ⌘

/** Keys in a panel are the panel's, or "a" would insert a cell. Saving, running and paging pass. */
function keepKey({ target, key, ctrlKey, metaKey, shiftKey }) {
  const command = (ctrlKey || metaKey) && !EDITING.test(key);
  const passes = command || key.startsWith("Page") || (shiftKey && key === "Enter");
  target.toggleAttribute("data-lm-suppress-shortcuts", !passes);
}

/**
 * The notebook would take a Shift-click to select cells, and a right click to offer cutting one.
 * @param {HTMLElement} el
 */
function keepClicks(el) {
  el.toggleAttribute("data-jp-suppress-context-menu", true);
  el.addEventListener("mousedown", (event) => {
    if (event.shiftKey || event.button !== 0) event.stopPropagation();
  });
}

function render({ model, el }) {
  let setup, player;
  function update() {
    const frame = model.get("frame");
    if (JSON.stringify(frame.setup) === setup) return player.receive(frame);
    setup = JSON.stringify(frame.setup);
    player?.close();
    el.replaceChildren();
    player = play(el, frame, (request) => model.send(request));
  }
  model.on("change:frame", update);
  model.on("msg:custom", (frame, [picture]) => player.receive({ ...frame, picture }));
  // ipywidgets' own event, for a kernel that has gone. Without it, the panel still notices silence.
  model.on("comm_live_update", () => player.orphan());
  const listeners = new AbortController();
  addEventListener("keydown", (event) => el.contains(event.target) && keepKey(event), { capture: true, signal: listeners.signal });
  keepClicks(el);
  el.classList.add("c3-widget");
  update();
  return () => (listeners.abort(), player.close());
}

/**
 * If this script takes two seconds to load, as on a busy laptop, anywidget 0.11 shows the panel but
 * drops every message to it. The script has loaded now, so messages can skip that check.
 */
async function keepListening(model) {
  const own = await model.widget_manager.get_model(model.get("own_id"));
  own.comm.on_msg(Object.getPrototypeOf(own.constructor.prototype)._handle_comm_msg.bind(own));
}

export default { render, initialize: ({ model }) => void keepListening(model).catch(() => {}) };
