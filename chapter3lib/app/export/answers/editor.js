// CodeMirror, set up for a few lines of Python.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export class Editor {
  #view;

  /**
   * @param {HTMLElement} parent what it holds is replaced
   * @param {string} text
   * @param {{onChange: () => void, onCheck: () => void}} handlers
   */
  constructor(parent, text, { onChange, onCheck }) {
    const run = () => {
      onCheck();
      return true;
    };
    parent.replaceChildren();
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, indentWithTab]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        history(),
        lineNumbers(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) onChange();
        }),
      ],
    });
  }

  /** What is kept of it. */
  get typed() {
    return [this.code];
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  set code(insert) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }
}
