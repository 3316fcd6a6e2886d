"""From a file's bytes to its text."""

import codecs
import re

from charset_normalizer import from_bytes

from .dataset import TableError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNICODE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp932", "gb18030", "cp949", "mac_roman"]
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format": "a database",
}
_OTHER_TEXT = {
    "JSON": r'\s*(\{\s*"|\[\s*[\[{])',
    "HTML or XML": r"(?i)\s*<(\?xml|!doctype|html|table)",
    "ARFF": r"(?i)(?:\s*+%.*+)*+\s*@relation\b",
}
ADVICE = "Save the table as CSV or .xlsx."
_BINARY = f"The file is binary or damaged, not a table of text. {ADVICE}"


def decode(data: bytes, notes: list[str]) -> str:
    """The text, with every line ended by a plain line feed."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise TableError(f"The file is {kind}, which cannot be read. {ADVICE}")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or (_guess_wide(data) if b"\0" in data else "utf-8"))
    except UnicodeError:
        if encoding or b"\0" in data:
            raise TableError(_BINARY) from None
        encoding = _guess_legacy(data)
        text = data.decode(encoding, errors="replace")
        notes.append(
            f"The text is not UTF-8, and was read as {encoding.replace('cp125', 'Windows-125')}. "
            "If letters look wrong, save the file as CSV UTF-8."
        )
    text = text.replace("\ufeff", "").rstrip("\x1a")
    start_of_text = text[:20_000]
    controls = re.findall("[\x01-\x08\x0e-\x1f]", start_of_text)
    if "\0" in text or len(controls) > len(start_of_text) / 50:
        raise TableError(_BINARY)
    for kind, pattern in _OTHER_TEXT.items():
        if re.match(pattern, start_of_text):
            raise TableError(f"The file is {kind}, which cannot be read. {ADVICE}")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guess_wide(data: bytes) -> str:
    """UTF-16 or UTF-32 without a byte-order mark: the one in which there are line ends."""
    for encoding in reversed(_UNICODE):
        text = data[:20_000].decode(encoding, errors="replace")
        if re.search("[\r\n]", text) and not re.search("[\0\ufffd]", text[:-1]):
            return encoding
    raise TableError(_BINARY)


def _guess_legacy(data: bytes) -> str:
    """A table has few words to go by, so Windows-1252 wins wherever it is plausible."""
    lines = (line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(line[:2000] for line, _ in zip(lines, range(200)))
    matches = from_bytes(sample, cp_isolation=_LEGACY, preemptive_behaviour=False)
    best = matches.best()
    western = not re.search(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", sample)
    return "cp1252" if western or best is None else best.encoding
