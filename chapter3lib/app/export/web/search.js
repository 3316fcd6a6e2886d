// The search page. A symbol is a word of its own, and a Greek letter answers to its name too.
// British and American spellings find each other.

import { find, make, write } from "../../../live/browser/dom.js";

const FIELDS = { term: { boost: 6 }, title: { boost: 3 }, text: { boost: 1 } };
const WORD = /[a-z]+\d*|\d+|‖|[^\s\p{P}]/gu;
const MOST_RESULTS = 30;
const EXCERPT_WORDS = 30;
const WORDS_BEFORE = 10; // in an excerpt, before the first word that was searched for

/**
 * The course and the query are both respelt, so a rule may also change a word such as "contour".
 * @type {[RegExp, string][]}
 */
const SPELLINGS = [
  [/(?<=...)ou/, "o"], // neighbour, even before its last letter is typed
  [/(?<=..[iy])z/, "s"], // regularization, analyze
  [/(?<=cent|met|lit|fib)r(?:e(s?)|(ed|ing))$/, "er$1$2"], // centre, centred, millimetres
  [/(?<=lic|def|off)ence/, "ense"],
  [/(?<=..)logue/, "log"],
  [/^learnt$/, "learned"],
  [/spelt$/, "spelled"],
  [/^grey/, "gray"],
  [/^practis/, "practic"],
  [/^artefact/, "artifact"],
  [/^judgement/, "judgment"],
  [/^programme(s?)$/, "program$1"],
];

/**
 * In lower case, and without accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The stemmer itself joins "labelled" and "labeled".
 * @param {string} word
 */
function respelt(word) {
  return SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), word);
}

function wordsOf(text = "") {
  const words = plain(text).match(WORD) ?? [];
  return words.map((word) =>
    Object.hasOwn(course.greek, word) ? plain(course.greek[word]) : respelt(word),
  );
}

function buildIndex() {
  const index = elasticlunr();
  index.pipeline.reset(); // its usual steps would drop symbols, and short words such as "a"
  index.pipeline.add(elasticlunr.stemmer);
  for (const field of Object.keys(FIELDS)) index.addField(field);
  for (const [id, { term, title, text }] of course.entries.entries()) {
    index.addDoc({
      id,
      term: wordsOf(term).join(" "),
      title: wordsOf(title).join(" "),
      text: wordsOf(text).join(" "),
    });
  }
  return index;
}

/**
 * The entries that have all these words; or, if there are none, words that start with them.
 * @param {SearchIndex} index
 * @param {string[]} words
 */
function lookUp(index, words) {
  const query = words.join(" ");
  let found = index.search(query, { fields: FIELDS, bool: "AND", expand: false });
  if (found.length === 0)
    found = index.search(query, { fields: FIELDS, bool: "AND", expand: true });
  return found.map(({ ref }) => course.entries[Number(ref)]);
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const parts = text.split(" ");
  const stems = words.map((word) => elasticlunr.stemmer(word));
  const isWanted = (/** @type {string} */ word) => stems.includes(elasticlunr.stemmer(word));
  const first = parts.findIndex((part) => wordsOf(part).some(isWanted));
  const from = Math.max(0, first - WORDS_BEFORE);
  const shown = parts.slice(from, from + EXCERPT_WORDS);
  if (from > 0) shown.unshift("…");
  if (from + EXCERPT_WORDS < parts.length) shown.push("…");
  return shown.join(" ");
}

/** @param {number} count */
function summary(count) {
  if (count === 0) return "Nothing found.";
  if (count > MOST_RESULTS) return `${count} found; here are the best ${MOST_RESULTS}.`;
  return `${count} found.`;
}

/**
 * @param {SearchIndex} index
 * @param {string} query
 */
function showResults(index, query) {
  const words = wordsOf(query);
  const found = lookUp(index, words);
  history.replaceState(null, "", `?q=${encodeURIComponent(query)}`);
  write(find(document, "[role=status]"), words.length > 0 ? summary(found.length) : "");
  const list = find(document, ".results");
  list.replaceChildren();
  for (const { url, where, term, title, text } of found.slice(0, MOST_RESULTS)) {
    const item = make(list, "li");
    make(item, "a", "", { href: url, textContent: term ?? title });
    make(item, "small", "", { textContent: where });
    make(item, "p", "", { textContent: excerpt(text, words) });
  }
}

const courseIndex = buildIndex();
const searchBox = /** @type {HTMLInputElement} */ (find(document, "main [type=search]"));
searchBox.value = new URLSearchParams(location.search).get("q") ?? "";
searchBox.oninput = () => showResults(courseIndex, searchBox.value);
showResults(courseIndex, searchBox.value);
