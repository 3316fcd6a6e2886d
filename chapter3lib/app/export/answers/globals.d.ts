// What the scripts that are loaded later define: typeset.js, and a notebook (see forms.py).

interface Window {
  chapter3Typeset?: (markdown: string) => string;
  chapter3Notebook?: { cells: { id: string; source: string }[] };
}
