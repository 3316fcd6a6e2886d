// What the search page's other scripts define: entries.js (see search.py), and elasticlunr.

interface Entry {
  url: string;
  where: string;
  text: string;
  term?: string;
  title?: string;
}

interface SearchIndex {
  pipeline: { reset(): void; add(step: (word: string) => string): void };
  addField(name: string): void;
  addDoc(entry: object): void;
  search(query: string, options: object): { ref: string }[];
}

declare const course: { entries: Entry[]; greek: Record<string, string> };
declare const elasticlunr: { (): SearchIndex; stemmer(word: string): string };
