"""The field's own formats, and tables that only look like them."""

import io
import random

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file

from chapter3lib import TableError, read_table
from chapter3lib.tables import limits


def read(text, label=None):
    return read_table(io.BytesIO(text.encode()), label)


def cells(data):
    return data.X.astype(object).where(data.X.notna(), None).to_dict("list")


ARFF = """% Birds, 100% made up

@RELATION garden birds
@ATTRIBUTE	Class	{wren, 'blue tit', NA}
  @attribute 'wing length' INTEGER % in mm
@attribute größe{1,2}
@attribute seen date "yyyy-MM-dd"
@attribute remark string

@DATA
wren, 4.5, 1, 2024-02-01, 'it\\'s small, brown'
% the next is unsure
'blue tit',?,2,2024-02-02,?
{0 NA, 3 2024-02-03, 4 Total}
"""


@pytest.mark.parametrize("text", [ARFF, "\ufeff" + ARFF.replace("\n", "\r\n")])
def test_arff(text):
    data = read(text)
    assert (data.y.name, data.y.tolist()) == ("Class", ["wren", "blue tit", "NA"])
    assert cells(data) == {
        "wing length": [4.5, None, 0],
        "größe": ["1", "2", "1"],
        "seen": ["2024-02-01", "2024-02-02", "2024-02-03"],
        "remark": ["it's small, brown", None, "Total"],
    }
    assert "the file's own, 'Class'" in " ".join(data.notes) and not data.X.attrs
    assert read(text, "größe").y.tolist() == ["1", "2", "1"]


@pytest.mark.parametrize("line, label", [("", "c"), ("@inputs b, c\n@outputs a\n", "a")])
def test_an_arff_label_is_last_unless_it_is_named(line, label):
    head = "@relation r\n@attribute a {x,y}\n@attribute b real [0.0, 9.0]\n@attribute c {x,y}\n"
    assert read(f"{head}{line}@data\nx,1,y\ny,2,x\n").y.name == label


@pytest.mark.parametrize("listed", ["{x,y}", "{x y}", "{ x\t'y', } % two, it's said"])
@pytest.mark.parametrize(
    "row",
    [
        "{} {} {}",
        "{}\t{}\t{}",
        "{},{},{},",
        "{}, {},,\t{} ,",
        "{},{},{} % it's, odd",
        "{},{},{}%note",
    ]
    + ["{{0 {}, 1 {}, 2 {}}} % sparse", "{{0 {} 1 {} 2 {},}},"],
)
def test_arff_as_weka_reads_it(listed, row):
    head = f"@relation r\n@attribute a real\n@attribute s string\n@attribute c {listed}\n@data %\n"
    data = read(head + row.format(1.5, "'5 % a, b'", "x") + "\n" + row.format("?", '"{"', "y"))
    assert cells(data) == {"a": [1.5, None], "s": ["5 % a, b", "{"]}
    assert data.y.tolist() == ["x", "y"]


def test_arff_with_blanks_percentages_and_escapes():
    head = (
        "@relation r\n@attribute a real[0,9]\n@attribute s string\n@attribute c {5%,10%}\n@data\n"
    )
    data = read(head + ",'?',5%\n2,,10%\n3,'a\\tb\\u00e9\\%',5%\n")
    assert cells(data) == {"a": [None, 2, 3], "s": ["?", None, "a\tbé%"]}
    assert data.y.tolist() == ["5%", "10%", "5%"]


def test_libsvm():
    data = read("# made up\n+1 1:0.5 3:2\n\n-1 2:-1e-3 # odd\n-1\n+1\tqid:7\t3:1 \n")
    assert data.y.tolist() == [1, -1, -1, 1]
    assert cells(data) == {"1": [0.5, 0, 0, 0], "2": [0, -0.001, 0, 0], "3": [2, 0, 0, 1]}


@pytest.mark.parametrize("zero_based", [True, False])
@pytest.mark.parametrize("kind", ["sparse", "digits", "one-hot", "single", "long"])
def test_libsvm_as_scikit_learn_writes_it(kind, zero_based):
    rng, y = np.random.RandomState(0), np.arange(30) % 3
    X = {
        "sparse": rng.randn(30, 5) * (rng.rand(30, 5) < 0.5),
        "digits": rng.randint(10, 60, (30, 3)),
        "one-hot": np.hstack([np.eye(3)[y], np.eye(2)[y % 2]]),
        "single": rng.randint(1, 9, (30, 1)),
        "long": rng.rand(30, 400),
    }[kind]
    dump_svmlight_file(X, y, file := io.BytesIO(), zero_based=zero_based)
    data = read_table(file)
    np.testing.assert_allclose(data.X, X)
    assert data.y.tolist() == y.tolist() and data.X.columns[0] == "10"[zero_based]


ORANGE = [
    ["name", "kind", "mass", "legs", "ring", "trust"],
    ["string", "wren blue\\ tit", "continuous", "d", "c", "c"],
    ["meta", "class", "unit=g", "", "i", "weight"],
    ["Al", "wren", "9.5", "2", "7", "1"],
    ["Bo", "blue tit", "?", "1", "8", "1"],
    ["Cy", "wren", "10", "?", "9", "2"],
]
PREFIXED = [["mS#name", "cD#kind", "mass", "D#legs", "i#ring", "wC#trust"], *ORANGE[3:]]
SHORT = [ORANGE[0], list("sdcdcc"), ["m", "c", "", "", "i", "w"], *ORANGE[3:]]


def joined(rows, gap="\t"):
    return "".join(gap.join(row).rstrip(gap) + "\n" for row in rows)


@pytest.mark.parametrize("rows", [ORANGE, PREFIXED, SHORT])
@pytest.mark.parametrize("gap", ["\t", ",", "workbook"])
def test_orange(rows, gap):
    if gap == "workbook":
        typed = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
        pd.DataFrame(typed).to_excel(file := io.BytesIO(), header=False, index=False)
    data = read_table(file) if gap == "workbook" else read(joined(rows, gap))
    assert (data.y.name, data.y.tolist()) == ("kind", ["wren", "blue tit", "wren"])
    assert cells(data) == {"mass": [9.5, None, 10], "legs": ["2", "1", None]}
    assert "Left out 'name', 'ring' and 'trust'" in " ".join(data.notes)


@pytest.mark.parametrize("types", ["d\tc\tc", "\t\t", "discrete\tcontinuous\tcontinuous"])
@pytest.mark.parametrize("flags", ["class", "class\t\t"])
def test_orange_with_short_or_empty_rows(types, flags):
    data = read(f"y\ta\tb\n{types}\n{flags}\nno\t1\t2\nyes\t3\t4\n")
    assert (data.y.tolist(), cells(data)) == (["no", "yes"], {"a": [1, 3], "b": [2, 4]})


@pytest.mark.parametrize(
    "text, names, rows",
    [
        ("1 08:30 17:45\n0 09:15 16:00\n" * 3, ["1", "2"], 6),
        ("1 8:30 17:45\n0 9:15 16:20\n" * 3, ["1", "2"], 6),
        ("1 1:30.5 2:12.25\n0 2:15.0 3:01.5\n" * 3, ["1", "2"], 6),
        ("1\t8:30\t\n0\t9:15\t16:20\n" * 3, ["1", "2"], 6),
        ("1 1:100 1:250\n0 1:500 1:100\n" * 3, ["1", "2"], 6),
        ("1 2:1 3:0\n0 0:3 1:1\n" * 3, ["1", "2"], 6),
        ("1\t2:1\n0\t0:3\n" * 3, ["1"], 6),
        ("cap,stem\n" + "c,d\nm,i\nd,c\nc,d\n" * 3, ["stem"], 12),
        ("town,street\n" + "New York,High St\n\nSan Jose,Low St\n" * 3, ["street"], 6),
        ("c#,c# years,C#x\n1,2,3\n0,4,5\n", ["c# years", "C#x"], 2),
        ("y,note\n" + "a,\nb,\na,x\nb,z\n", ["note"], 4),
    ],
)
def test_tables_that_only_look_like_them(text, names, rows):
    data = read(text, 0)
    assert (list(data.X), len(data.X)) == (names, rows)
    assert not any(word in " ".join(data.notes) for word in ("libsvm", "Orange"))


@pytest.mark.parametrize(
    "text, message",
    [
        (ARFF.replace("wren, 4.5", "5%, 4.5"), "Row 11 has a value that its attribute does not"),
        (ARFF.replace("4.5", "long"), "Row 11 has a word where a number"),
        (ARFF.replace(",?,2", ",2"), "Row 13 does not have one value for each"),
        (ARFF.replace("remark string", "bag relational"), "Row 8 has a type"),
        (ARFF.replace("remark string", "seen string"), "Row 8 repeats"),
        (ARFF.replace("02,?", "02,?,{3}"), "Row 13 has a weight"),
        (ARFF.replace("02,?", "02,'open"), "Row 13 has a quotation mark"),
        (ARFF.replace("4 Total", "5 Total"), "Row 14 has an index"),
        (ARFF.partition("@DATA")[0], "no rows"),
        ("1 1:0.5\n" * 400 + "2 3:1 2:1\n1 1:2\n", "Row 401 is not libsvm's"),
        ("1 1:0.5\n1,2 2:1\n", "Row 2 is not libsvm's one label"),
        ("1 1:0.5\n2 2000000000:1\n", "more than 5,000 columns"),
        ("1 1:0.5\n2 99999999999999999999:1\n", "Row 2"),
        ("{\\rtf1\\ansi\na,b\\\n1,2\\\n}", "rich text"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(TableError, match=message):
        read(text)


@pytest.mark.parametrize("text", [ARFF, "1 1:0.5 3:1\n2 2:1\n"])
def test_limits(text, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    with pytest.raises(TableError, match="more than 5 cells"):
        read(text)


def check_damaged(seed):
    rng = random.Random(seed)
    text = list(rng.choice([ARFF, joined(ORANGE), joined(PREFIXED), "+1 1:0.5 3:2\n-1 2:1\n" * 2]))
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text[at : at + rng.choice([0, 1, 1, 9])] = rng.choice([*"'\"{},:%#@?\\\t\n 9-", "", "inf"])
    try:
        data = read("".join(text))
    except TableError as error:
        assert len(str(error).splitlines()) == 1, seed
    else:
        assert len(data.X) == len(data.y) and data.y.nunique() > 1, seed


def test_damaged_files_give_a_table_or_our_own_error():
    for seed in range(150):
        check_damaged(seed)
