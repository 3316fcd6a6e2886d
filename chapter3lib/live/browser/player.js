// A panel in the browser. It joins the controls and the pointer to the scheduler and the painter.

import { addListing, offerScript } from "./code.js";
import { makeInput } from "./controls.js";
import { make, write } from "./dom.js";
import { LOST } from "./flight.js";
import { sharedPage } from "./page.js";
import { DECODED, Painter } from "./painter.js";
import { Parts } from "./parts.js";
import { ClickMenu, Pointer, PointKeys } from "./pointer.js";
import { Announcer } from "./readout.js";
import { Scheduler } from "./scheduler.js";

/** @import {Answer, Ask, Control, Edit, FirstFrame} from "./types.js" */

export const NARROW = 480; // px; below this, plots lie one above the other
const LEAST_SCALE = 0.5; // pixels to one of the figure's; with fewer, letters would fall apart
const MOST_SCALE = 2;
const PATIENCE = 400; // ms without an answer, after which the panel says that it is waiting
const REVIVE = "choose Run ▸ Run All Cells.";
const GONE =
  "The kernel was restarted or stopped, so this panel is still. " +
  `To revive it, click the picture, or ${REVIVE}`;
// An interrupt does not reach a panel on a subshell, where a plain JupyterLab 4.4 runs it.
const BUSY = "Working… To stop, interrupt the kernel (■ in the toolbar), or else restart it.";
const SILENT =
  "No answer from the kernel. If it is busy, wait, interrupt it (■), or else restart it. " +
  `If the connection was lost, start the course again, reload the page, and ${REVIVE}`;
const POINTS_HINT = "Drag a point to move it, click to add one, shift-click to remove one.";

export class Player {
  #stopped = false;
  /** Until the learner asks for something, the kernel's silence keeps nobody waiting. */
  #used = false;
  #closing = new AbortController();
  /** @type {number | undefined} */
  #timer;
  /** @type {HTMLButtonElement | undefined} */
  #copyButton;
  #setup;
  #parts;
  #scheduler;
  #painter;
  #announcer;
  #inputs;
  #clickMenu;

  /**
   * @param {HTMLElement} place
   * @param {FirstFrame} first
   * @param {(request: Ask) => void} send Asks for a frame. Give each answer to `receive`.
   */
  constructor(place, first, send) {
    const page = sharedPage();
    const hasPoints = first.classes.length > 0;
    this.#setup = first.setup;
    this.#parts = new Parts(place, first.setup);
    this.#announcer = new Announcer(this.#parts.panel);
    this.#painter = new Painter(
      page,
      (frame, image) => this.#parts.show(frame, image),
      () => this.#update(),
    );
    this.#scheduler = new Scheduler(first.setup.controls, page, {
      now: () => performance.now(),
      hidden: () => document.hidden,
      paint: (frame, values) => this.#painter.paint(frame, String(values)),
      send,
    });
    this.#inputs = first.setup.controls.map((control, index) => this.#addInput(control, index));
    this.#clickMenu = new ClickMenu(this.#parts.bar, hasPoints);
    this.#addButtons();
    this.#addEditing(hasPoints);
    this.#watchHand();
    this.#watchPlace(place);
    this.receive(first);
  }

  /** @param {Answer} answer */
  receive(answer) {
    const before = this.#scheduler.values;
    if (!this.#scheduler.receive(answer)) return;
    const { status } = this.#parts;
    if ([BUSY, SILENT, this.#setup.waiting].includes(status.textContent)) write(status, "");
    const { values } = this.#scheduler;
    if (values !== before) {
      for (const [index, input] of this.#inputs.entries()) input.show(values[index]);
    }
    if ("classes" in answer) this.#clickMenu.offer(answer.classes);
    if ("script" in answer && this.#copyButton) {
      offerScript(this.#parts, answer.script, this.#copyButton);
    }
    this.#update();
  }

  /** The kernel has gone: the controls stay where they are. */
  orphan() {
    const { bar, picture, stage, status } = this.#parts;
    this.#stopped = true;
    this.#scheduler.giveUp();
    bar.inert = true;
    picture.inert = true;
    if (this.#copyButton) this.#copyButton.disabled = true;
    for (const [name, value] of Object.entries(this.#setup.revive ?? {})) {
      stage.setAttribute(name, value);
    }
    write(status, GONE);
    this.#update();
  }

  close() {
    this.#stopped = true;
    this.#closing.abort();
    this.#scheduler.close();
    clearTimeout(this.#timer);
  }

  /** The picture is that of the controls' values, though it may be of another size. */
  get #caughtUp() {
    const { values, editing } = this.#scheduler;
    return this.#painter.shown?.key === String(values) && !editing;
  }

  /** Whatever has happened: send what is wanted, and say how things stand. */
  #update() {
    clearTimeout(this.#timer);
    if (this.#stopped) {
      if (!this.#caughtUp) this.#parts.outdate();
    } else {
      let wait = this.#scheduler.ask();
      if (this.#scheduler.silence > 0) wait ??= PATIENCE;
      if (wait !== null) this.#timer = setTimeout(() => this.#update(), wait);
      this.#reportSilence();
    }
    const { shown, busy } = this.#painter;
    const exact = this.#scheduler.settled && !busy;
    this.#parts.panel.dataset.exact = String(exact);
    if (exact && shown && !this.#scheduler.hand.held) this.#announcer.rest(shown.frame);
    else this.#announcer.cancel();
    this.#painter.prepare(this.#scheduler.likeliest(DECODED));
  }

  #reportSilence() {
    const { silence } = this.#scheduler;
    if (silence <= PATIENCE || !this.#used) return;
    write(this.#parts.status, this.#setup.waiting ?? (silence > LOST ? SILENT : BUSY));
    if (!this.#caughtUp) this.#parts.outdate();
  }

  /** The learner has asked the scheduler for a change. */
  #acted() {
    this.#used = true;
    this.#announcer.expect();
    this.#update();
  }

  /**
   * @param {Control} control
   * @param {number} index
   */
  #addInput(control, index) {
    const input = makeInput(this.#parts.bar, control, {
      choose: (value) => {
        this.#scheduler.move(index, value); // first, since it may have a picture to show
        input.show(value);
        this.#acted();
      },
      refuse: (sentence) => this.#parts.refuse(sentence),
      caughtUp: () => this.#caughtUp,
      finished: () => this.#caughtUp && Boolean(this.#painter.shown?.frame.finished),
    });
    for (const type of ["pointerenter", "focusin"]) {
      input.row.addEventListener(type, () => {
        this.#scheduler.favoured = index;
        this.#update();
      });
    }
    return input;
  }

  #addButtons() {
    const { bar, line } = this.#parts;
    const reset = make(bar, "button", "c3-reset", { textContent: "Reset" });
    reset.onclick = () => {
      this.#clickMenu.reset();
      this.#scheduler.errand("reset");
      this.#acted();
    };
    if (this.#setup.listing) addListing(this.#parts, this.#setup.listing);
    if (!this.#setup.script) return;
    this.#copyButton = make(line, "button", "", { textContent: "Copy code" });
    this.#copyButton.onclick = () => {
      this.#used = true;
      this.#scheduler.errand("script");
      this.#update();
    };
  }

  /** @param {boolean} hasPoints */
  #addEditing(hasPoints) {
    const { handles } = this.#setup;
    const hints = handles.map((label) => `Drag the ${label}.`);
    if (hasPoints) hints.push(POINTS_HINT);
    if (hints.length === 0) return;
    this.#parts.hint = hints.join(" ");
    const editor = {
      parts: this.#parts,
      handles: handles.length,
      menu: this.#clickMenu,
      edit: (/** @type {Edit} */ edit) => {
        this.#scheduler.edit(edit);
        this.#acted();
      },
    };
    new Pointer(editor);
    new PointKeys(editor);
  }

  #watchHand() {
    const { hand } = this.#scheduler;
    const options = { capture: true, signal: this.#closing.signal };
    const press = (/** @type {PointerEvent} */ { target, button }) => {
      // A menu's list, or a right click's, would swallow the release.
      hand.held = button === 0 && !(target instanceof HTMLSelectElement);
    };
    const release = () => {
      if (!hand.held) return;
      hand.letGo();
      this.#update();
    };
    this.#parts.panel.addEventListener("pointerdown", press, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
  }

  /** @param {HTMLElement} place */
  #watchPlace(place) {
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
    const view = new IntersectionObserver((entries) => {
      this.#scheduler.setInView(entries[entries.length - 1].isIntersecting);
      this.#update();
    });
    const size = new ResizeObserver(() => requestAnimationFrame(() => this.#fit(place)));
    for (const watcher of [view, size]) {
      watcher.observe(place);
      signal.addEventListener("abort", () => watcher.disconnect());
    }
  }

  /**
   * Frames are drawn with just the pixels that they fill. Then they are sharp, and quick to paint.
   * @param {HTMLElement} place
   */
  #fit(place) {
    if (place.clientWidth === 0) return;
    const { panel, bar, stage } = this.#parts;
    const narrow = place.clientWidth < NARROW;
    panel.classList.toggle("c3-narrow", narrow);
    panel.style.setProperty("--bar", `${bar.offsetHeight}px`);
    panel.style.setProperty("--pixel", `${1 / devicePixelRatio}px`);
    const pixels = Math.round(stage.getBoundingClientRect().width * devicePixelRatio);
    const wanted = narrow ? devicePixelRatio : pixels / this.#setup.size[0];
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, wanted));
    this.#scheduler.setLook({ scale, narrow });
    this.#update();
  }
}
