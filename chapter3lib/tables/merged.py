"""Merged cells. A workbook stores the value in the first of them, but it stands for them all."""

from collections.abc import Iterable, Iterator
from typing import IO
from xml.etree.ElementTree import iterparse

from .header import filled

Rows = dict[int, list]  # the filled rows, by their number
Range = tuple[tuple[int, int], tuple[int, int]]  # the first and last (row, column), from 0
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill(rows: Rows, ranges: Iterable[Range]) -> list[int]:
    """Copy each value into the cells that it covers. Returns the rows that changed.

    A row or a column that holds nothing of its own is only layout, and stays empty. So do the
    cells beside a title, a heading or a remark: a value spreads sideways only among numbers.
    """
    used = {i for row in rows.values() for i, cell in enumerate(row) if cell != ""}
    last, changed = max(rows, default=0), set()
    for (top, left), (bottom, right) in ranges:
        if top + 1 not in rows or left not in used or (value := rows[top + 1][left]) == "":
            continue
        for number in range(top + 1, min(bottom + 1, last) + 1):
            if row := rows.get(number):
                covered = range(left, min(right + 1, len(row))) if _has_numbers(row) else [left]
                for i in covered:
                    if i in used and row[i] == "":
                        row[i] = value
                        changed.add(number)
    return sorted(changed)


def _has_numbers(row: list) -> bool:
    return filled(row) > 1 and any(isinstance(cell, int | float) for cell in row)


def in_ods(content: IO[bytes], sheet: str) -> Iterator[Range]:
    """The merged ranges of a sheet of an .ods file, which calamine does not report."""
    name, row, column = None, 0, 0
    for event, element in iterparse(content, ("start", "end")):
        tag = element.tag.removeprefix(_ODS)
        if event == "start":
            if tag == "table":
                name, row = element.get(f"{_ODS}name"), 0
        elif tag == "table" and name == sheet:
            return
        elif tag == "table-row":
            row, column = row + int(element.get(f"{_ODS}number-rows-repeated", 1)), 0
            element.clear()
        elif tag in ("table-cell", "covered-table-cell"):
            height = int(element.get(f"{_ODS}number-rows-spanned", 1))
            width = int(element.get(f"{_ODS}number-columns-spanned", 1))
            if name == sheet and height * width > 1:
                yield (row, column), (row + height - 1, column + width - 1)
            column += int(element.get(f"{_ODS}number-columns-repeated", 1))
