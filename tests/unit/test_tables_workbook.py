"""Tables in .xlsx workbooks."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from chapter3lib.tables import limits
from chapter3lib.tables.dataset import TableError
from chapter3lib.tables.reading import read_frame, read_table

ROWS = [["x", "kind"], [1.234, "a"], [2, "b"], [3.5, "a"], [4, "b"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file


def edited(file, old, new):
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out


def test_the_table_is_found_and_rows_keep_their_numbers():
    rows = [["Results"], [], *[[None, *row] for row in ROWS], [None, "oops", "a"], [None, 9]]
    data = read_table(workbook(cover=[["Read me"]], data=rows), "kind")
    assert data.X["x"].dropna().tolist() == [1.234, 2, 3.5, 4]
    for note in ["sheet 'data', not 'cover'", "'oops' in row 8", "row 9, with no label"]:
        assert note in " ".join(data.notes)


def test_dates_truth_values_and_numbers_stored_as_text():
    day = datetime.datetime(2024, 2, 1)
    frame, _ = read_frame(workbook(s=[["d", "t", "x"], [day, True, "1,5"], [day, False, 1.234]]))
    assert frame.to_dict("list") == {
        "d": ["2024-02-01"] * 2,
        "t": ["TRUE", "FALSE"],
        "x": [1.5, 1.234],
    }


def test_formulas():
    file = workbook(s=[*ROWS, ["=1+1", "a"]])
    assert "Formulas in row 6 have no saved result" in " ".join(read_frame(file)[1])
    saved = edited(file, b"<f>1+1</f>", b"<f>1+1</f><v>2</v>")
    assert read_frame(saved)[0].at[6, "x"] == 2


def test_a_declared_size_is_not_believed():
    file = edited(workbook(s=ROWS), b'ref="A1:B5"', b'ref="A1:XFD1048576"')
    assert read_frame(file)[0].shape == (4, 2)


@pytest.mark.parametrize(
    "limit, message",
    [("MAX_UNPACKED_BYTES", "once unpacked"), ("MAX_SHEET_CELLS", "cells"), ("MAX_ROWS", "rows")],
)
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(TableError, match=message):
        read_frame(workbook(s=ROWS))


def test_empty_and_damaged_workbooks():
    with pytest.raises(TableError, match="empty"):
        read_frame(workbook(s=[]))
    with pytest.raises(TableError, match="damaged"):
        read_frame(edited(workbook(s=ROWS), b"</sheetData>", b""))


def test_a_small_workbook_that_unpacks_to_a_huge_size():
    with zipfile.ZipFile(file := workbook(s=ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 21_000_000)
    with pytest.raises(TableError, match="once unpacked"):
        read_frame(file)
