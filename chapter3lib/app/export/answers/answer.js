// One exercise or problem: its editor or fields, its Check button, and the reply.

import { find, make, write } from "../../../live/browser/dom.js";
import { describeProgress } from "../python/client.js";
import { check } from "./checker.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { isSolved, markSolved } from "./progress.js";
import { keep, recallTexts } from "./storage.js";

const CHANGED = "You have changed your answer since this check.";

export class Answer {
  #form;
  #reply;
  #input;
  #earlier;
  #busy = false;

  /**
   * @param {HTMLElement} form
   * @param {Answer[]} earlier those above it in a lesson, whose functions it may use
   */
  constructor(form, earlier) {
    /** @type {import("./checker.js").Setup} */
    this.setup = JSON.parse(find(form, "script").textContent ?? "");
    this.#form = form;
    this.#reply = find(form, ".reply");
    this.#earlier = earlier;
    this.#input = form.querySelector(".editor") ? this.#editor() : this.#fields();
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#check();
    };
    find(form, "button").removeAttribute("disabled");
    this.showSolved();
  }

  /** Its cell in the notebook. */
  get cell() {
    return this.setup.before + this.#input.code + this.setup.after;
  }

  showSolved() {
    find(this.#form, ".solved").hidden = !isSolved(this.setup.key);
  }

  get #item() {
    return `answer ${this.setup.key} ${this.setup.seed}`;
  }

  #fields() {
    const typed = recallTexts(this.#item) ?? [];
    return new Fields(this.#form, this.setup.stub, typed, () => this.#changed());
  }

  #editor() {
    const { stub } = this.setup;
    const editor = new Editor(find(this.#form, ".editor"), recallTexts(this.#item)?.[0] ?? stub, {
      onChange: () => this.#changed(),
      onCheck: () => this.#check(),
    });
    find(this.#form, "[data-start-again]").onclick = () => {
      if (editor.code !== stub && confirm("Replace your code with the code that you were given?")) {
        editor.code = stub;
      }
    };
    return editor;
  }

  #changed() {
    keep(this.#item, this.#input.typed);
    this.#markAsOld();
  }

  /** The verdict stays, since the learner may be following its advice. */
  #markAsOld() {
    if (!this.#reply.dataset.status || this.#reply.dataset.status === "old") return;
    this.#reply.dataset.status = "old";
    make(this.#reply, "p", "help", { textContent: CHANGED });
  }

  async #check() {
    if (this.#busy) return;
    this.#busy = true;
    const bar = /** @type {HTMLProgressElement} */ (find(this.#form, "progress"));
    const line = this.#say("Checking…");
    const { code } = this.#input;
    const earlier = this.#earlier.flatMap((each) => [...each.setup.above, each.cell]);
    try {
      const result = await check(
        this.setup,
        code,
        [...earlier, ...this.setup.above],
        (progress) => {
          const waiting = progress.loaded < progress.total;
          Object.assign(bar, { hidden: false, max: progress.total, value: progress.loaded });
          if (!waiting) bar.removeAttribute("value");
          write(line, describeProgress(progress));
        },
      );
      this.#show(result);
      if (code !== this.#input.code) this.#markAsOld();
    } catch (error) {
      this.#say(error instanceof Error ? error.message : String(error));
    } finally {
      bar.hidden = true;
      this.#busy = false;
    }
  }

  /** @param {string} textContent */
  #say(textContent) {
    delete this.#reply.dataset.status;
    this.#reply.replaceChildren();
    return make(this.#reply, "p", "", { textContent });
  }

  /** @param {import("./checker.js").Result} result */
  #show({ status, verdict, printed }) {
    this.#say("").innerHTML = window.chapter3Typeset?.(verdict) ?? "";
    if (printed) make(this.#reply, "pre", "printed", { textContent: printed });
    this.#reply.dataset.status = status;
    if (status !== "right") return;
    markSolved(this.setup.key);
    this.showSolved();
    // The solution has the explanation that a notebook shows with a right answer.
    this.#form.parentElement?.querySelector("details:last-of-type")?.setAttribute("open", "");
  }
}
