"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from pathlib import Path
from typing import Any

import pandas as pd

FORMULA = "-=+@＝＋－＠"  # a spreadsheet runs a cell that starts with one of these
# One that splits at another separator ignores our quotation marks, so a cell may start there too.
SEPARATORS = ";\t\r\n"
_INNER_START = re.compile(f"(?<=[{SEPARATORS}])(?=[ \"]*[{FORMULA}]|')")
UNDO = f"(?:^|(?<=[{SEPARATORS}]))'"  # removing what this matches gives the text back


def as_text(cell: Any) -> Any:
    """Put an apostrophe before text that might be taken for a formula, or for a missing value.

    An apostrophe in such a place gets one too, so that this can always be undone.
    """
    if not isinstance(cell, str):
        return cell
    text = _INNER_START.sub("'", cell)
    return "'" + text if cell[:1].strip() in ("", "'", *FORMULA) else text


def csv_bytes(table: pd.DataFrame) -> bytes:
    """With the mark that tells Excel it is UTF-8."""
    safe = table.apply(lambda cells: cells if cells.dtype.kind in "iufb" else cells.map(as_text))
    safe = safe.rename(columns=as_text)
    text = safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    return text.encode("utf-8-sig")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a new file. Never overwrites."""
    write_new(path, csv_bytes(table))


def write_new(path: Path, content: bytes) -> None:
    """Write a file that does not exist yet, whole or not at all."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
