"""Tables in workbooks."""

import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument, table, text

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
    saved = edited(file, b"<f>1+1</f><v />", b"<f>1+1</f><v>2</v>")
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


def test_a_sheet_can_be_chosen():
    about = [["variable", "meaning"], *([f"v{i}", "words " * (1 + i % 2)] for i in range(12))]
    file = workbook(About=about, Data=ROWS)
    assert "sheet 'About', not 'Data'" in " ".join(read_frame(file)[1])
    for sheet in ("Data", "data", 1, "1"):
        assert read_table(file, sheet=sheet).X["x"].tolist() == [1.234, 2, 3.5, 4]
    with pytest.raises(TableError, match="no sheet 'Dta'.*'About' and 'Data'"):
        read_table(file, sheet="Dta")


def as_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("s")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(file := io.BytesIO())
    return file


def as_ods():
    pd.DataFrame(ROWS).to_excel(file := io.BytesIO(), engine="odf", header=False, index=False)
    return file


def as_strict_xml():
    usual = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return edited(workbook(s=ROWS), usual, b"http://purl.oclc.org/ooxml/spreadsheetml/main")


@pytest.mark.parametrize("saved", [as_xls, as_ods, as_strict_xml])
def test_other_kinds_of_workbook(saved):
    data = read_table(saved())
    assert (data.X["x"].tolist(), "".join(data.y)) == ([1.234, 2, 3.5, 4], "abab")


def test_an_error_is_missing_and_its_row_is_named():
    frame, notes = read_frame(workbook(s=[*ROWS, ["#DIV/0!", "a"]]))
    assert frame["x"].isna().tolist() == [False] * 4 + [True] and "row 6" in " ".join(notes)


def test_a_cell_in_the_far_corner_is_refused():
    with pytest.raises(TableError, match="cells in a sheet"):
        read_frame(workbook(s=ROWS + [[]] * 20_000 + [{"XFD": 1}]))


def test_a_csv_file_that_was_opened_with_the_wrong_separator():
    data = read_table(workbook(s=[[",".join(map(str, row))] for row in ROWS]))
    assert (data.X["x"].tolist(), "".join(data.y)) == ([1.234, 2, 3.5, 4], "abab")
    assert "in one cell" in " ".join(data.notes)


def merged_xlsx(rows, ranges):
    book = openpyxl.load_workbook(workbook(s=rows))
    for top, bottom, left, right in ranges:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(file := io.BytesIO())
    return file


def merged_xls(rows, ranges):
    sheet = (book := xlwt.Workbook()).add_sheet("s", cell_overwrite_ok=True)
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    for corners in ranges:
        sheet.merge(*corners)
    book.save(file := io.BytesIO())
    return file


def merged_ods(rows, ranges):
    spans = {
        (top, left): {"numberrowsspanned": end - top + 1, "numbercolumnsspanned": right - left + 1}
        for top, end, left, right in ranges
    }
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="s")
    for i, row in enumerate(rows):
        sheet.addElement(line := table.TableRow())
        for j, value in enumerate(row):
            line.addElement(cell := table.TableCell(**spans.get((i, j), {})))
            if isinstance(value, str):
                cell.setAttribute("valuetype", "string")
                cell.addElement(text.P(text=value))
            elif value is not None:
                cell.setAttribute("valuetype", "float")
                cell.setAttribute("value", value)
    book.spreadsheet.addElement(sheet)
    book.save(file := io.BytesIO())
    return file


@pytest.mark.parametrize("saved", [merged_xlsx, merged_xls, merged_ods])
def test_a_label_merged_down_its_rows(saved):
    body = [[None, i + 0.5, {0: "a", 7: "b"}.get(i)] for i in range(14)]
    rows = [[None], [None, "Results"], [None, "x", "kind"], *body, [None, "Source: the lab"]]
    data = read_table(saved(rows, [(1, 1, 1, 2), (3, 9, 2, 2), (10, 16, 2, 2), (17, 18, 1, 2)]))
    assert data.X.to_dict("list") == {"x": [i + 0.5 for i in range(14)]}
    assert (data.y.name, "".join(data.y)) == ("kind", "aaaaaaabbbbbbb")
    assert "Merged cells gave their value to rows 5, 6" in " ".join(data.notes)


@pytest.mark.parametrize(
    "rows, ranges",
    [
        ([["u", "v", "kind"], [1, None, "a"], [2, 3, "b"]], [(1, 1, 0, 1)]),
        (
            [["size", None, "kind"], ["u", "v"], [1, 1, "a"], [2, 3, "b"]],
            [(0, 0, 0, 1), (0, 1, 2, 2)],
        ),
        ([["u", "v", "kind"], ["g", "cm"], [1, 1, "a"], [2, 3, "b"]], [(0, 1, 2, 2)]),
        ([["u", "v", "kind"], [1, 1, "a"], [], [2, 3, "b"]], [(1, 2, j, j) for j in range(3)]),
        (
            [["u", None, "v", "kind"], [1, None, 1, "a"], [2, None, 3, "b"]],
            [(i, i, 0, 1) for i in range(3)],
        ),
    ],
    ids=["across", "two rows of names", "units", "a tall row", "a wide column"],
)
def test_other_merged_cells(rows, ranges):
    frame, _ = read_frame(merged_xlsx(rows, ranges))
    assert frame.to_dict("list") == {"u": [1, 2], "v": [1, 3], "kind": ["a", "b"]}


@pytest.mark.parametrize("shown_as", ["yyyy-mm-dd", "[h]:mm:ss"])
def test_a_date_far_out_of_range_is_named(shown_as):
    book = openpyxl.load_workbook(workbook(s=[*ROWS, [-1e15, "a"]]))
    book.active["A6"].number_format = shown_as
    book.save(file := io.BytesIO())
    with pytest.raises(TableError, match="Row 6 of the sheet 's' has a cell that cannot be read"):
        read_frame(file)
