// A verdict's Markdown and LaTeX, as HTML. This is a script of its own, loaded at the first check.

import { Marked } from "marked";
import temml from "temml";

const never = () => undefined;
const markdown = new Marked({
  // A verdict may quote the learner, and needs no tags, links or pictures of its own.
  tokenizer: { tag: never, link: never, autolink: never, url: never, del: never },
  extensions: [
    {
      name: "maths",
      level: "inline",
      start: (text) => text.indexOf("$"),
      tokenizer(text) {
        const found = /^\$([^$`]+)\$/.exec(text);
        return found ? { type: "maths", raw: found[0], latex: found[1] } : undefined;
      },
      renderer: ({ latex }) => temml.renderToString(latex),
    },
  ],
});

window.chapter3Typeset = (text) => markdown.parseInline(text, { async: false });
