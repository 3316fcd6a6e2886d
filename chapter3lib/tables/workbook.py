"""The cells of an .xlsx workbook."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pandas as pd

from . import layout, limits, numbers, wording
from .columns import Cells
from .dataset import TableError
from .decoding import ADVICE


def read(data: bytes, notes: list[str]) -> Cells:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not needed
            rows = _table(data, notes)
    except TableError:
        raise
    except Exception as error:  # a damaged archive can fail anywhere in zipfile or openpyxl
        raise TableError(f"The workbook is damaged, and cannot be read. {ADVICE}") from error
    width = max(map(len, rows.values()))
    head: list[layout.Row] = []
    for number, row in zip(rows, list(rows.values())[: max(30, 20_000 // width)]):
        head += [[""]] * (number - 1 - len(head))
        head.append([str(cell).strip() for cell in row] + [""] * (width - len(row)))
    shape = layout.find(head, notes)
    body = {number: row for number, row in rows.items() if number > shape.start}
    if not body:
        raise TableError(wording.NO_ROWS)
    for row in body.values():
        row += [""] * (width - len(row))
    frame = pd.DataFrame(list(body.values()), index=list(body), dtype=object)
    for i in frame:
        column = frame[i].mask(frame[i].isin([""]))
        if pd.api.types.infer_dtype(column) in ("integer", "floating", "mixed-integer-float"):
            frame[i] = pd.to_numeric(column, errors="coerce")
        else:
            frame[i] = column.map(_as_text, na_action="ignore").astype(object).fillna("")
    typed = [[c for c in frame[i].head(500) if isinstance(c, str)] for i in frame]
    return Cells(frame, shape.header, ",", numbers.evidence(typed))


def _as_text(cell: object) -> str:
    """A true number among text is written so that it cannot be taken for thousands."""
    text = str(cell)
    return (
        text + "0" if isinstance(cell, float) and text[-4:-3] == "." and "e" not in text else text
    )


def _table(data: bytes, notes: list[str]) -> dict[int, list]:
    """The filled rows, by number, of the first visible sheet that holds a table."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        in_proportion = max(20_000_000, limits.MAX_UNPACKED_RATIO * len(data))
        limits.check(unpacked, min(in_proportion, limits.MAX_UNPACKED_BYTES), "bytes once unpacked")
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise TableError(f"The file is a zip archive or .ods, not an .xlsx workbook. {ADVICE}")
    with closing(_open(data, values=True)) as book:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        best: tuple[int, str, dict[int, list]] = (0, "", {})
        for sheet in sheets:
            rows = dict(_rows(sheet))
            size = sum(layout.filled(row) > 1 for row in rows.values())
            if size > best[0]:
                best = (size, sheet.title, rows)
            if size >= 10:  # fewer may be a cover sheet
                break
    _, title, rows = best
    if not rows:
        raise TableError("The workbook is empty: no sheet has a table of two columns or more.")
    if others := [sheet.title for sheet in sheets if sheet.title != title]:
        notes.append(
            f"Read the sheet {wording.quoted(title)}, not {wording.listed(others)}. "
            "To read another, move it to the front."
        )
    width = max(map(len, rows.values()))
    if any(len(row) < width or "" in row for row in rows.values()):
        _note_formulas(data, title, rows, notes)
    return rows


def _open(data: bytes, values: bool) -> Any:
    import openpyxl  # slow to import, and only workbooks need it

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)


def _rows(sheet: Any) -> Iterator[tuple[int, list]]:
    # The size that a sheet declares is often wrong, so only the cells that it has are counted.
    sheet.reset_dimensions()
    seen = kept = width = 0
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        seen += len(cells)
        limits.check(number, limits.MAX_ROWS, "rows")
        limits.check(seen, limits.MAX_SHEET_CELLS, "cells in a sheet")
        row = [_plain(cell) for cell in cells]
        while row and row[-1] == "":
            row.pop()
        if row:
            kept, width = kept + 1, max(width, len(row))
            limits.check(width, limits.MAX_COLUMNS, "columns")
            limits.check(kept * width, limits.MAX_SHEET_CELLS, "cells in a sheet")
            yield number, row


def _plain(cell: object) -> object:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float | str):
        return cell
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime.date) else str(cell)


def _note_formulas(data: bytes, title: str, rows: dict[int, list], notes: list[str]) -> None:
    with closing(_open(data, values=False)) as book:
        unsaved = [
            number
            for number, row in _rows(book[title])
            if layout.filled(row) > layout.filled(rows.get(number, []))
        ]
    if unsaved:
        notes.append(
            f"Formulas in {wording.rows(unsaved)} have no saved result, and were read as missing. "
            "Open the workbook in a spreadsheet program and save it again."
        )
