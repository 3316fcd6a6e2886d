"""CSV that is safe to open in a spreadsheet."""

import csv
from pathlib import Path
from typing import Any

import pandas as pd

FORMULA = tuple("=+-@＝＋－＠")  # a spreadsheet runs a cell that starts with one of these


def as_text(cell: Any) -> Any:
    """Put an apostrophe before text that might be taken for a formula, or for a missing value.

    Text that starts with an apostrophe gets one too, so `removeprefix("'")` always undoes this.
    """
    if isinstance(cell, str) and (cell[:1].strip() in ("", "'") or cell.startswith(FORMULA)):
        return "'" + cell
    return cell


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a new file, with the mark that tells Excel it is UTF-8. Never overwrites."""
    safe = table.apply(lambda cells: cells if cells.dtype.kind in "iufb" else cells.map(as_text))
    write_new(
        path,
        safe.rename(columns=as_text)
        .to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        .encode("utf-8-sig"),
    )


def write_new(path: Path, content: bytes) -> None:
    """Write a file that does not exist yet, whole or not at all."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
