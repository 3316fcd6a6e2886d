// A panel's parts on the page. All text is set with textContent, so it can never be read as HTML.

function make(parent, tag, className = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function makeParts(el, { alt, size }) {
  const panel = make(el, "div", "c3-panel mathjax_ignore");
  panel.style.setProperty("--width", size[0]);
  panel.style.setProperty("--shape", size[0] / size[1]);
  const bar = make(panel, "div", "c3-controls");
  const stage = make(panel, "div", "c3-stage");
  const picture = make(stage, "canvas", "c3-picture", { role: "img", ariaLabel: alt, grips: [] });
  const marker = make(stage, "div", "c3-marker", { hidden: true });
  const numbers = make(panel, "dl", "c3-numbers");
  const line = make(panel, "div", "c3-line");
  const code = make(line, "code", "c3-code");
  const message = make(panel, "div", "c3-message", { role: "alert" });
  const status = make(panel, "div", "c3-status", { role: "status" });
  const note = make(panel, "div", "c3-note");
  let warning = ""; // the shown frame's
  let refusal = ""; // of what was last typed
  const writeMessage = () => write(message, `${refusal} ${warning}`.trim());

  /** @param {string} sentence Why typed text was not taken, or "" if it was. */
  function refuse(sentence) {
    refusal = sentence;
    writeMessage();
    if (sentence) message.scrollIntoView({ block: "nearest" });
  }

  /** The shown frame belongs to other values than the controls'. */
  function outdate() {
    panel.classList.add("c3-stale");
    warning = "";
    writeMessage();
  }

  /** The picture and all its text change together. */
  function show(frame, image, hint) {
    warning = frame.message;
    refuse("");
    panel.classList.toggle("c3-stale", frame.failed);
    if (!image) return;
    if (picture.width !== image.width || picture.height !== image.height) {
      [picture.width, picture.height] = [image.width, image.height];
      panel.style.setProperty("--shape", image.width / image.height);
    }
    picture.getContext("2d").drawImage(image, 0, 0);
    picture.grips = frame.grips;
    while (numbers.children.length > frame.numbers.length) numbers.lastChild.remove();
    frame.numbers.forEach(([name, value], i) => {
      const item = numbers.children[i] ?? make(numbers, "div");
      write(item.children[0] ?? make(item, "dt"), name);
      write(item.children[1] ?? make(item, "dd"), value);
    });
    write(code, frame.code);
    write(note, frame.note || hint);
    note.classList.toggle("c3-notice", Boolean(frame.note));
  }

  /** A page that is not served securely has no clipboard, so the code is shown and selected too. */
  async function offer(script) {
    const box = make(stage, "textarea", "c3-script", { value: script, readOnly: true, ariaLabel: "The code" });
    box.onblur = () => (box.remove(), write(status, ""));
    box.addEventListener("keydown", ({ key }) => key === "Escape" && line.lastChild.focus());
    box.focus({ preventScroll: true });
    box.select();
    box.scrollTop = 0;
    const copied = await navigator.clipboard?.writeText(script).then(() => true, () => false);
    write(status, `${copied ? "Copied." : "Press Ctrl+C (⌘C) to copy."} Paste it into a new cell. Esc closes this.`);
  }
  return { panel, bar, stage, picture, marker, status, line, show, refuse, outdate, offer };
}
