// An answer's named parts. What is typed takes the place of each `...` in the notebook's cell.

const NUMBER = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const IN_QUOTES = /^["'“‘](.*)["'”’]$/;

/**
 * As a Python value. The checker itself reads text such as "1/4" or "0,25".
 * @param {string} typed
 */
export function literal(typed) {
  const text = typed.trim();
  if (text === "") return "...";
  if (NUMBER.test(text)) return text;
  if (/^true$/i.test(text)) return "True";
  if (/^false$/i.test(text)) return "False";
  return JSON.stringify(text.replace(IN_QUOTES, "$1"));
}

export class Fields {
  #inputs;
  #stub;

  /**
   * @param {HTMLElement} parent
   * @param {string} stub
   * @param {string[]} typed
   * @param {() => void} onChange
   */
  constructor(parent, stub, typed, onChange) {
    this.#stub = stub;
    this.#inputs = [...parent.querySelectorAll("input")];
    for (const [place, input] of this.#inputs.entries()) {
      input.value = typed[place] ?? input.value;
      input.oninput = onChange;
    }
  }

  get typed() {
    return this.#inputs.map((input) => input.value);
  }

  get code() {
    const values = this.typed.map(literal);
    return this.#stub.replaceAll("...", () => values.shift() ?? "...");
  }
}
