"""The cells of a workbook: .xlsx, .xls or .ods."""

import io
import re
import zipfile
from collections.abc import Iterator

import pandas as pd
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from . import delimited, layout, limits, merged, numbers, wording
from .columns import Cells
from .dataset import TableError
from .dialect import IN_ONE_CELL
from .merged import Rows
from .other_files import ADVICE

ZIP, OLD_EXCEL = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
# calamine gives a blank for a formula that has no saved result, or whose result is an error.
_NO_RESULT = re.compile(
    rb'<c r="[A-Z]+(\d+)"'
    rb'(?:[^>]* t="e"|(?![^>]*"str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)


def read(data: bytes, notes: list[str], sheet: str | int | None = None) -> Cells:
    try:
        rows = _table(data, notes, sheet)
    except TableError:
        raise
    except PasswordError:
        raise TableError("The workbook has a password. Save a copy without it.") from None
    except BaseException as error:  # a damaged archive can fail anywhere in zipfile or calamine
        if not _is_failure(error):
            raise
        if "limit exceeded" in str(error):
            limits.check(limits.MAX_SHEET_CELLS + 1, limits.MAX_SHEET_CELLS, "cells in a sheet")
        raise TableError(f"The file is a damaged workbook, or another archive. {ADVICE}") from error
    if _in_one_cell(rows):
        notes.append(IN_ONE_CELL)
        lines = ("".join(rows.get(number, [])) for number in range(1, max(rows) + 1))
        return delimited.read("\n".join(lines), notes)
    width = max(map(len, rows.values()))
    head: list[layout.Row] = []
    for number, row in zip(rows, list(rows.values())[: max(30, 20_000 // width)]):
        head += [[""]] * (number - 1 - len(head))
        head.append([str(cell).strip() for cell in row])
    shape = layout.find(head, notes)
    body = {number: row for number, row in rows.items() if number > shape.start}
    if not body:
        raise TableError(wording.NO_ROWS)
    frame = pd.DataFrame(list(body.values()), index=list(body), dtype=object)
    for i in frame:
        column = frame[i].mask(frame[i].isin([""]))
        if shape.roles and i in shape.roles.text:
            frame[i] = frame[i].map(str).astype(object)
        elif pd.api.types.infer_dtype(column) in ("integer", "floating", "mixed-integer-float"):
            frame[i] = pd.to_numeric(column, errors="coerce")
        else:
            frame[i] = column.map(_as_text, na_action="ignore").astype(object).fillna("")
    typed = [[c for c in frame[i].head(500) if isinstance(c, str)] for i in frame]
    return Cells(frame, shape.header, ",", numbers.evidence(typed), shape.roles)


def _is_failure(error: BaseException) -> bool:
    """Not an interrupt. A panic in calamine is no `Exception`, and its class cannot be imported."""
    return isinstance(error, Exception) or type(error).__name__ == "PanicException"


def _in_one_cell(rows: Rows) -> bool:
    """As a CSV file looks if it was opened in a spreadsheet that expects another separator."""
    alone = (len(row) == 1 and re.search("[,;\t]", str(row[0])) for row in rows.values())
    return len(rows) > 2 and all(alone)


def _as_text(cell: object) -> str:
    """A true number among text is written so that it cannot be taken for thousands."""
    text = str(cell)
    return (
        text + "0" if isinstance(cell, float) and text[-4:-3] == "." and "e" not in text else text
    )


def _table(data: bytes, notes: list[str], wanted: str | int | None) -> Rows:
    """The wanted sheet, or else the first visible one that holds a table."""
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None
    unpacked = sum(member.file_size for member in archive.infolist()) if archive else 0
    in_proportion = max(20_000_000, limits.MAX_UNPACKED_RATIO * len(data))
    limits.check(unpacked, min(in_proportion, limits.MAX_UNPACKED_BYTES), "bytes once unpacked")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    size, title, rows = 0, "", Rows()
    copied: dict[str, list[int]] = {}
    for name in visible if wanted is None else [_named([each.name for each in sheets], wanted)]:
        sheet = book.get_sheet_by_name(name)
        found = dict(_rows(sheet))
        if ranges := _merged_ranges(sheet, archive):
            copied[name] = merged.fill(found, ranges)
        if (count := sum(layout.filled(row) > 1 for row in found.values())) > size:
            size, title, rows = count, name, found
        elif not rows and _in_one_cell(found):
            title, rows = name, found
        if size >= 10:  # fewer may be a cover sheet
            break
    if not rows:
        what = "workbook" if wanted is None else "sheet"
        raise TableError(f"The {what} is empty: it has no table of two columns or more.")
    if wanted is None and (others := [name for name in visible if name != title]):
        notes.append(
            f"Read the sheet {wording.quoted(title)}, not {wording.listed(others)}. "
            "To read another, name it (sheet= or --sheet)."
        )
    if copied.get(title):
        notes.append(f"Merged cells gave their value to {wording.rows(copied[title])}.")
    width = max(map(len, rows.values()))
    if archive and (gappy := {n for n, row in rows.items() if layout.filled(row) < width}):
        part = f"xl/worksheets/sheet{book.sheet_names.index(title) + 1}.xml"
        xml = archive.read(part) if part in archive.namelist() else b""
        if failed := sorted(gappy & set(map(int, _NO_RESULT.findall(xml)))):
            notes.append(
                f"Formulas in {wording.rows(failed)} have no saved result, or an error, and were "
                "read as missing. Open the workbook in a spreadsheet program and save it again."
            )
    return rows


def _named(names: list[str], wanted: str | int) -> str:
    by_position = {str(position): name for position, name in enumerate(names)}
    known = by_position | {name.casefold(): name for name in names}
    if (key := str(wanted).casefold()) not in known:
        raise TableError(f"There is no sheet {wanted!r}. Choose from {wording.listed(names)}.")
    return by_position.get(key, known[key]) if isinstance(wanted, int) else known[key]


def _merged_ranges(sheet: CalamineSheet, archive: zipfile.ZipFile | None) -> list[merged.Range]:
    if archive and "content.xml" in archive.namelist():
        content = archive.read("content.xml")
        return (
            list(merged.in_ods(io.BytesIO(content), sheet.name)) if b"-spanned" in content else []
        )
    return sheet.merged_cell_ranges or []


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list]]:
    limits.check(sheet.height, limits.MAX_ROWS, "rows")
    limits.check(sheet.width, limits.MAX_COLUMNS, "columns")
    kept = 0
    for number, cells in _numbered(sheet):
        if cells.count("") < len(cells):
            limits.check(kept := kept + len(cells), limits.MAX_SHEET_CELLS, "cells in a sheet")
            yield number, [""] * sheet.start[1] + list(map(_plain, cells))  # type: ignore[index]


def _numbered(sheet: CalamineSheet) -> Iterator[tuple[int, list]]:
    number = 0
    try:
        for number, cells in enumerate(sheet.iter_rows() if sheet.height else [], 1):
            yield number, cells
    except BaseException as error:
        if not _is_failure(error):
            raise
        raise TableError(
            f"Row {number + 1} of the sheet {wording.quoted(sheet.name)} has a cell that cannot be "
            "read, such as a date or time far out of range. Correct it, or format it as a number."
        ) from error


def _plain(cell: object) -> object:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell if isinstance(cell, int | str) else str(cell).removesuffix(" 00:00:00")
