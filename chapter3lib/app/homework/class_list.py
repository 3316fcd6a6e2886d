"""A class list, however a spreadsheet saved it, as the plain CSV that nbgrader imports."""

import csv
import sys
from io import StringIO
from pathlib import Path

from ...tables.dataset import TableError
from ...tables.decoding import decode
from ..console import say


def opened(path: str, mode: str = "r") -> StringIO:
    """Every cell stays text, so the id 00417 keeps its zeros."""
    notes: list[str] = []
    try:
        lines = decode(Path(path).read_bytes(), notes).splitlines(keepends=True)
    except TableError as error:
        sys.exit(f"{path}: {error}")
    separator = max(",;\t", key="".join(lines[:1]).count)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in records if any(map(str.strip, row))]
    if not rows:
        sys.exit(f"{path} is empty.")
    if notes:
        say(f"{path} is not UTF-8, so its letters are a guess: check the names.", sys.stderr)
    heading = [name.lower().replace(" ", "_") for name in rows[0]]
    for number, row in enumerate(rows[1:], 2):
        if "id" in heading and not dict(zip(heading, row)).get("id"):
            sys.exit(f"{path}: row {number} has no id. Nothing was imported.")
    csv.writer(text := StringIO()).writerows([heading, *rows[1:]])
    text.seek(0)
    return text
