// Reading a number as people write it.

const COMMAS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/; // 10,000 and 1,234.5, but not 0,001
const POINTS = /^[-+]?[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)$/; // 1.000.000 and 1.234,5
const SPACES = /(?<=\d)[\s'’_](?=\d{3}(?!\d))/g; // 10 000
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
const POWER = /^(?:(.+?) ?[×x*·] ?)?10(?:\^|\*\*)[({]?([-+]?\d+)[)}]?$/; // 10^-3 and 2 × 10^4

/**
 * Digits, with any marks between thousands, and a decimal point or a decimal comma.
 * @param {string} text
 * @returns {number} NaN if the text is something else.
 */
function readDigits(text) {
  let digits = text.trim().replace(SPACES, "");
  if (COMMAS.test(digits)) digits = digits.replaceAll(",", "");
  else if (POINTS.test(digits)) digits = digits.replaceAll(".", "");
  digits = digits.replace(",", ".");
  return DECIMAL.test(digits) ? Number(digits) : NaN;
}

/**
 * Digits, a power of ten, a fraction, a percentage or ∞.
 * @param {string} text
 * @param {string} unit What may follow the number, besides a degree sign.
 * @returns {number} NaN if the text is something else.
 */
export function readNumber(text, unit = "") {
  let plain = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/, "^$&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .trim()
    .toLowerCase();
  for (const sign of ["°", unit.toLowerCase()]) {
    if (sign && plain.endsWith(sign)) plain = plain.slice(0, -sign.length).trim();
  }
  if (/^-?(∞|inf|infinity)$/.test(plain)) return plain.startsWith("-") ? -Infinity : Infinity;
  if (plain.endsWith("%")) return Number(`${readDigits(plain.slice(0, -1))}e-2`);
  const power = plain.match(POWER);
  if (power) return Number(`${readDigits(power[1] ?? "1")}e${power[2]}`);
  const fraction = plain.match(/^(.+)[/⁄](.+)$/);
  if (fraction) return readDigits(fraction[1]) / readDigits(fraction[2]);
  return readDigits(plain);
}
