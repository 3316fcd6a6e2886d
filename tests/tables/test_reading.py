"""Files as people save them: each quirk gives the right values, and a note where it guesses."""

import io

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from chapter3lib.datasets import penguins_file
from chapter3lib.tables import limits
from chapter3lib.tables.dataset import TableError
from chapter3lib.tables.reading import read_frame, read_table

CLEAN = "mass,depth,kind\n1200,1.5,café\n950,-2.25,tea\n3400,,café\n80,4,tea\n15,0.5,tea\n"
BODY = CLEAN.partition("\n")[2]


def file(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def read(content):
    frame, notes = read_frame(file(content))
    return frame.reset_index(drop=True), " ".join(notes)


def column(cells, separator=";"):
    rows = [f"{cell}{separator}{'ab'[i % 2]}" for i, cell in enumerate(cells)]
    frame, notes = read("\n".join([f"x{separator}kind", *rows]))
    return frame["x"].tolist(), notes


def each_line(change):
    return "".join(change(i, line) + "\n" for i, line in enumerate(CLEAN.splitlines()))


def test_the_clean_file(tmp_path):
    (tmp_path / "clean.csv").write_bytes(CLEAN.encode())
    data = read_table(tmp_path / "clean.csv", "kind")
    assert data.X["mass"].tolist() == [1200, 950, 3400, 80, 15]
    np.testing.assert_array_equal(data.X["depth"], [1.5, -2.25, np.nan, 4, 0.5])
    assert data.X.dtypes.tolist() == [np.int64, np.float64]
    assert (data.y.name, data.y.tolist()) == ("kind", ["café", "tea", "café", "tea", "tea"])


SAVED_ANOTHER_WAY = {
    "decimal comma": (CLEAN.replace(",", ";").replace(".", ","), "decimal comma"),
    "quoted decimal comma": (
        CLEAN.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"').replace("0.5", '"0,5"'),
        "decimal comma",
    ),
    "doubled tabs": (CLEAN.replace(",,", ",?,").replace(",", "\t").replace("\t4", "\t\t4"), "tabs"),
    "thousands": (CLEAN.replace("1200", '"1,200"'), "'1,200' in row 2. It was read as 1200"),
    "thousands with points": (
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        "read as 1200",
    ),
    "thousands with spaces": (CLEAN.replace("1200", "1\u202f200"), ""),
    "Windows-1252": (CLEAN.encode("cp1252"), "Windows-1252"),
    "UTF-16 without a mark": (CLEAN.encode("utf-16-be"), ""),
    "decomposed accent": (CLEAN.replace("é", "e\u0301", 1), ""),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), ""),
    "title": ("Drinks, by mass\n\n" + CLEAN, "row 1, above"),
    "padded title": ("Drinks,,\n,,\n" + CLEAN, "row 1, above"),
    "declared separator": ("sep=:\n" + CLEAN.replace(",", ":"), "':'"),
    "comments": ("# a, b, c\n" + CLEAN.replace("80,", "# checked\n80,"), "row 6: remarks"),
    "NumPy's header": ("# " + CLEAN, ""),
    "units": (CLEAN.replace("kind\n", "kind\ng,cm,\n"), "row 2, under the header"),
    "one unit": (CLEAN.replace("kind\n", "kind\n,(cm),\n"), "row 2, under the header"),
    "footer": (CLEAN + "\nSource: the lab\n", "row 8"),
    "padded footer": (CLEAN + "Source: the lab,,\n", "row 7, below"),
    "totals": (CLEAN + "Total,3.75,\n", "row 7, below"),
    "repeated header": (CLEAN.replace("80,", "mass,depth,kind\n80,"), "row 5, where the header"),
    "empty row": (CLEAN.replace("80,", ",,\n80,"), "row 5, with no values"),
    "empty columns": (each_line(lambda i, line: f",{line},,"), "3 empty columns"),
    "trailing separators": (each_line(lambda i, line: line + "," * (i > 0)), "1 empty column"),
    "index": (each_line(lambda i, line: f"{i or ''},{line}"), "only numbers the rows"),
    "R's row names": (each_line(lambda i, line: f'"{i}",{line}' if i else line), "only numbers"),
    "Unicode minus": (CLEAN.replace("-", "−"), ""),
    "accountants' minus": (CLEAN.replace("-2.25", "2.25-"), "minus after the number in row 3"),
    "prices without cents": (CLEAN.replace("950", "950.-"), ""),
    "MySQL's gap": (CLEAN.replace(",,", ",\\N,"), ""),
    "each row in one cell": (each_line(lambda i, line: f'"{line}"'), "in one cell"),
    "one row in one cell": (CLEAN.replace("80,4,tea", '"80,4,""tea"""'), "in one cell"),
    "quoted title": ('"Drinks, by mass, 2024"\n' + CLEAN, "row 1, above"),
    "wide digits": (CLEAN.replace("950", "９５０"), ""),
    "currency": (CLEAN.replace("950", "€950"), "without '€'"),
    "dash": (CLEAN.replace(",,", ",-,"), "'-' in row 4"),
    "infinity": (CLEAN.replace(",,", ",inf,"), "infinite in row 4"),
    "stray word": (CLEAN.replace(",,", ",deep,"), "'deep' in row 4"),
    "padded label": (CLEAN.replace("4,tea", "4,tea "), "'tea' with other spacing in row 5"),
}


@pytest.mark.parametrize("way", SAVED_ANOTHER_WAY)
def test_saved_another_way(way):
    content, note = SAVED_ANOTHER_WAY[way]
    frame, notes = read(content)
    assert_frame_equal(frame, read(CLEAN)[0])
    assert note in notes


@pytest.mark.parametrize(
    "cells, separator, values, note",
    [
        (["1,234", "2,500"], ";", [1.234, 2.5], "ambiguous"),
        (["1.234", "2.500"], ";", [1.234, 2.5], "ambiguous"),
        (["1.234", "950"], ";", [1234, 950], "ambiguous"),
        (['"1,234"', "12"], ",", [1234, 12], "ambiguous"),
        (["1,234", "2,5"], ";", [1.234, 2.5], "decimal comma"),
        (["1.234", "1.000.000"], ";", [1234, 1000000], ""),
        (["1.5", "2.5", "3,5"], ";", [1.5, 2.5, 3.5], "check row 4"),
        (["12%", "7.5 %", "(3)"], ";", [12, 7.5, -3], "without '%'"),
        (["3,25", "12,5-", "7"], ";", [3.25, -12.5, 7], "minus after the number in row 3"),
        (["1.234,50-", "2,5 -", "3,5−"], ";", [-1234.5, -2.5, -3.5], "rows 2, 3 and 4"),
        (["12,50- €", "€3-", "40,- €", "7,--"], ";", [-12.5, -3, 40, 7], "rows 2 and 3"),
        (["120", "5-", "35-"], ",", [120, -5, -35], "read as negative"),
        (["1", "2-", "2", "3-"] * 2, ",", ["1", "2-", "2", "3-"] * 2, ""),
        (["2015", "2019-", "2020-"], ",", ["2015", "2019-", "2020-"], ""),
        (["18-25", "26-64", "65-"], ",", ["18-25", "26-64", "65-"], ""),
        (["A-", "B-", "0-"], ",", ["A-", "B-", "0-"], ""),
        ([f"{i}.5 mm" for i in range(12)], ",", [i + 0.5 for i in range(12)], "without 'mm'"),
        (["007", "7", "012"], ",", ["007", "7", "012"], "codes such as 007"),
        (["9" * 20, "1"], ",", ["9" * 20, "1"], "every digit"),
        (["EU", "NA", "AS", "NA"], ",", ["EU", "NA", "AS", "NA"], "'NA' was kept"),
        (["0", "1", "2", "3+"] * 2, ",", ["0", "1", "2", "3+"] * 2, "'3+', in rows 5 and 9"),
        (["TRUE", "FALSE"], ",", ["TRUE", "FALSE"], ""),
    ],
)
def test_a_column(cells, separator, values, note):
    found, notes = column(cells, separator)
    assert found == values
    assert note in notes


@pytest.mark.parametrize("filler", [0, 600])
@pytest.mark.parametrize("order", [1, -1])
def test_a_file_has_one_rule_for_a_minus(order, filler):
    rows = [["amount", "count"], ["1,5", "7-"], *[["2,5", "3"]] * (2 + filler), ["12,5-", "4"]]
    frame, _ = read("".join(";".join(row[::order]) + ";tea\n" for row in rows))
    assert (frame["count"].iloc[0], frame["amount"].iloc[-1]) == (-7, -12.5)


def test_marks_and_years_stay_words_beside_an_accountants_minus():
    frame, notes = read("sum;mark;since\n" + "12,5-;2-;2019-\n3,5;2+;2015\n4,5;1;2016\n" * 2)
    assert frame.iloc[0].tolist() == [-12.5, "2-", "2019-"]
    assert "'2-' in rows 2 and 5, which may be a school mark" in notes


def worded(*words):
    return f"{words[0]};{words[1]};kind\n" + "".join(
        f"{i};2,5;{words[2 + i % 2]}\n" for i in range(9)
    )


@pytest.mark.parametrize(
    "encoding, words",
    [
        ("cp1252", "problèmes triés naïve crème"),
        ("cp1252", "faturação memória mãe pão"),
        ("cp1252", "længde højde blå grøn"),
        ("cp1252", "µg °C it’s €"),
        ("cp1252", "Größe año château Noël"),
        ("utf-32", "długość 重量 é ü"),
    ],
)
def test_the_encoding_is_guessed_and_named(encoding, words):
    text = worded(*words.split())
    frame, notes = read(text.encode(encoding))
    assert_frame_equal(frame, read(text)[0])
    assert ("which is a guess" in notes) != encoding.startswith("utf")


@pytest.mark.parametrize(
    "encoding, words",
    [
        ("cp1254", "ağırlık boy kış yaz"),
        ("cp1250", "a b čaj věc"),
        ("gbk", "a b 是 否"),
        ("cp1250", "długość szerokość żółty biały"),
        ("cp1251", "длина ширина красный зелёный"),
        ("cp1253", "μήκος πλάτος κόκκινο πράσινο"),
        ("gbk", "长度 重量 苹果 橘子"),
        ("cp949", "길이 무게 사과 바나나"),
    ],
)
def test_a_wrong_guess_can_be_overruled(encoding, words):
    content = file(worded(*words.split()).encode(encoding))
    assert "read as Windows-1252, which is a guess" in " ".join(read_table(content).notes)
    data = read_table(content, encoding=encoding)
    assert [*data.X, *data.y[:2]] == words.split() and "guess" not in " ".join(data.notes)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"encoding": "klingon"}, "No encoding is called"),
        ({"encoding": "utf-8"}, "not utf-8"),
        ({"sheet": 0}, "not a workbook"),
    ],
)
def test_options_that_do_not_fit(options, message):
    with pytest.raises(TableError, match=message):
        read_table(file(CLEAN.encode("cp1252")), **options)


def test_bytes_that_no_western_text_has_ask_for_the_encoding():
    content = file(worded("身長", "体重", "男性", "女性").encode("cp932"))
    with pytest.raises(TableError, match="Name its encoding"):
        read_table(content)
    assert list(read_table(content, encoding="cp932").X) == ["身長", "体重"]


def test_one_accent_at_the_end_of_a_long_file():
    content = ("x,kind\n" + "1.5,tea\n" * 50_000 + "2,café\n").encode("cp1252")
    assert read_table(file(content)).y.iloc[-1] == "café"


def test_a_stray_word_far_down_is_found():
    values, notes = column([*range(900), "oops", 5], ",")
    assert np.nansum(values) == sum(range(900)) + 5
    assert "'oops' in row 902" in notes


@pytest.mark.parametrize(
    "content, names, rows",
    [
        (BODY, ["0", "1", "2"], 5),
        (",,tea\n" + BODY, ["0", "1", "2"], 6),
        ("0,1\n1,0\n2,1\n", ["0", "1"], 3),
        ("a,b,c,y\n1,2,3,x\n4,5,6,z\n", ["a", "b", "c", "y"], 2),
        ("a,y\n1,p\n2,q\n,r\n", ["a", "y"], 3),
        ("0,1,2\n" + BODY, ["0", "1", "2"], 5),
        ("2019,2020,kind\n" + BODY, ["2019", "2020", "kind"], 5),
        ("oops,1,tea\n" + BODY, ["0", "1", "2"], 6),
        ("?,?,tea\n" + BODY, ["0", "1", "2"], 6),
        ("a,a,\n" + BODY, ["a", "a (2)", "2"], 5),
        ("#,<b>x</b>,=1+1\n" + BODY, ["#", "<b>x</b>", "=1+1"], 5),
        ("sky,play\n" + "sun,yes\nrain,no\n" * 3, ["sky", "play"], 6),
        ("sun,yes\nrain,no\n" * 3, ["0", "1"], 6),
        ("body mass   kind\n1.5         green tea\n2.5         milk\n", ["body mass", "kind"], 2),
        ('a,b,c\n1,"two\nlines, ""quoted""",x\n2,z,y\n', ["a", "b", "c"], 2),
    ],
)
def test_headers(content, names, rows):
    frame, _ = read(content)
    assert (list(frame), len(frame)) == (names, rows)


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("a,b\n", "no rows"),
        ("x,y,kind\n" + "1,5,2,5,a\n" * 3, "Row 1 has 3 names, but the rows below have 5"),
        ("a\n1\n2\n", "one column"),
        (bytes(range(256)), "binary"),
        (b"\xd0\xcf\x11\xe0\0\0", "damaged workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
        ('[{"a": 1, "b": 2}]', "JSON"),
        (CLEAN.replace("80,", "80,5,"), "Row 5 has 4 cells where most rows have 3"),
        (CLEAN.replace(",", " "), "Row 4 has 2 cells"),
        (CLEAN.replace("4,tea", '4,"tea'), "quotation mark in row 5"),
        (CLEAN.replace(",tea", ',"tea', 2), "quotation mark in row 3"),
    ],
)
def test_refusals(content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(TableError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(TableError, match="no file .*gone.csv"):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize("what", ["bytes", "rows", "columns", "cells"])
def test_limits(monkeypatch, what):
    monkeypatch.setattr(limits, f"MAX_{what.upper()}", 2)
    with pytest.raises(TableError, match=f"more than 2 {what}"):
        read(CLEAN)


def labelled(labels, label="kind"):
    return read_table(
        file("x,kind\n" + "".join(f"{i}.5,{y}\n" for i, y in enumerate(labels))), label
    )


@pytest.mark.parametrize("label", ["kind", " KIND", 1, "1", -1, np.int64(1), None])
def test_ways_to_name_the_label(label):
    assert labelled("abab", label).y.name == "kind"


@pytest.mark.parametrize(
    "labels, classes, note",
    [
        (["None", "High", "None", "Low"], ["None", "High", "None", "Low"], ""),
        (["1", "1.0", "2", ""], [1, 1, 2], "row 5, with no label"),
        (["0.5", "1.5"] * 2, ["0.5", "1.5"] * 2, ""),
        (["yes", "no", "yes", "Yes"], ["yes", "no", "yes", "yes"], "'Yes' in row 5"),
        (["NO", "No", "Yes", "No"], ["No", "No", "Yes", "No"], "read as 'No'"),
        (["AA", "Aa", "aa", "AA"], ["AA", "Aa", "aa", "AA"], "kept apart"),
        (["AABB", "aabb", "Aabb"], ["AABB", "aabb", "Aabb"], "kept apart"),
        (["Co", "CO", "a", "A"], ["Co", "CO", "a", "A"], "kept apart"),
        (["a b", "c", "a b", "a  b"], ["a b", "c", "a b", "a b"], "'a  b' in row 5"),
    ],
)
def test_classes(labels, classes, note):
    data = labelled(labels)
    assert data.y.tolist() == classes
    assert note in " ".join(data.notes)


@pytest.mark.parametrize(
    "labels, label, message",
    [
        ("abab", "knd", "Near matches: 'kind'"),
        ("abab", 2, "from 0 to 1"),
        ("aaaa", "kind", "only one class"),
        (["a", "NA"] * 2, "kind", "only one class.*NA and . count as no label"),
        ("abab", "x", "continuous.*could be labels: 'kind'"),
        (range(40), "kind", "continuous"),
        ([f"c{i}" for i in range(101)], "kind", "101 classes, and the limit is 100"),
    ],
)
def test_labels_that_are_refused(labels, label, message):
    with pytest.raises(TableError, match=message):
        labelled(labels, label)


def test_the_default_label_is_the_last_column():
    penguins = read_table(penguins_file())
    assert penguins.y.name == "year" and "Did you mean 'species'?" in " ".join(penguins.notes)
