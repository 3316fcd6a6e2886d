"""Refusing, by name, the files that people mistake for a table."""

import re

from .dataset import TableError

ADVICE = "Save the table as CSV or .xlsx."
BINARY = f"The file is binary or damaged, not a table of text. {ADVICE}"
_FIRST_BYTES = {
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format": "a database",
}
_FIRST_WORDS = {
    "JSON": r'\s*(\{\s*"|\[\s*[\[{])',
    "HTML or XML": r"(?i)\s*<(\?xml|!doctype|html|table)",
    "rich text (RTF)": r"\{\\rtf",
}


def check_bytes(data: bytes) -> None:
    for start, kind in _FIRST_BYTES.items():
        if data.startswith(start):
            raise TableError(f"The file is {kind}, which cannot be read. {ADVICE}")


def check_text(text: str) -> None:
    start = text[:20_000]
    controls = re.findall("[\x01-\x08\x0e-\x1f]", start)
    if "\0" in text or len(controls) > len(start) / 50:
        raise TableError(BINARY)
    for kind, pattern in _FIRST_WORDS.items():
        if re.match(pattern, start):
            raise TableError(f"The file is {kind}, which cannot be read. {ADVICE}")
