// The player as a Jupyter widget.

import { keepClicks, keepKeys } from "./notebook.js";
import { Player } from "./player.js";

/** @import {Ask, FirstFrame} from "./types.js" */

/**
 * The part of anywidget's model that is used here.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(event: string, listener: (...given: any[]) => void) => void} on
 * @property {(request: Ask) => void} send
 * @property {{get_model: (id: string) => Promise<any>}} widget_manager
 */

/**
 * The exact frame of the panel at rest.
 * @param {Model} model
 * @returns {FirstFrame}
 */
function frameOf(model) {
  const frame = model.get("frame");
  return { ...frame, picture: new Blob([frame.picture]) };
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const closing = new AbortController();
  keepKeys(el, closing.signal);
  keepClicks(el);
  el.classList.add("c3-widget");

  const start = () => new Player(el, frameOf(model), (request) => model.send(request));
  const setupText = () => JSON.stringify(model.get("frame").setup);
  let player = start();
  let setup = setupText();

  model.on("change:frame", () => {
    if (setupText() === setup) {
      player.receive(frameOf(model));
      return;
    }
    player.close();
    el.replaceChildren();
    player = start();
    setup = setupText();
  });
  model.on("msg:custom", (answer, [bytes]) => {
    player.receive(bytes ? { ...answer, picture: new Blob([bytes]) } : answer);
  });
  // ipywidgets' own event, for a kernel that has gone. Without it, the panel still notices silence.
  model.on("comm_live_update", () => player.orphan());
  return () => {
    closing.abort();
    player.close();
  };
}

/**
 * If this script takes two seconds to load, as on a busy laptop, anywidget 0.11 shows the panel but
 * drops every message to it. The script has loaded now, so messages can skip that check.
 * @param {Model} model
 */
async function keepListening(model) {
  const own = await model.widget_manager.get_model(model.get("own_id"));
  own.comm.on_msg(Object.getPrototypeOf(own.constructor.prototype)._handle_comm_msg.bind(own));
}

/** @param {{model: Model}} widget */
function initialize({ model }) {
  keepListening(model).catch(() => {}); // a host that is built otherwise has no need of it
}

export default { render, initialize };
