"""Choosing features, comparing models, and the script that repeats a study."""

import csv
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import StandardScaler

from chapter3lib import datasets
from chapter3lib.tables.dataset import Dataset, TableError
from chapter3lib.tables.writing import write_csv
from chapter3lib.workbench import features
from chapter3lib.workbench import validation as studies
from chapter3lib.workbench.features import usable
from chapter3lib.workbench.recipes import MODELS, Recipe
from chapter3lib.workbench.script import save
from chapter3lib.workbench.validation import Study

AWKWARD = ["<b>x</b>", "$a_b$", "=1+1", 'say "hi"', "it's", "'a", "a\nb", "c\r\nd", "None", "NA"]
AWKWARD += ["", " ", "\\", '"""', "-1", "007", "{x}", "猫", "''"]


def blobs(sizes, labels="abcdefgh"):
    codes = np.repeat(range(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(codes), 2)) + codes[:, None]
    y = pd.Series([labels[code] for code in codes], name="kind")
    return Dataset(pd.DataFrame(X, columns=["u", "v"]), y, [])


@pytest.fixture(scope="module")
def cancer():
    return Study(Dataset(*load_breast_cancer(return_X_y=True, as_frame=True), []))


def test_breast_cancer(cancer):
    calls = []
    results = cancer.compare(progress=lambda *call: calls.append(call))
    assert [round(s.mean, 3) for s in results] == [0.628, 0.965, 0.987, 0.990, 0.982, 0.965]
    tests = [round(cancer.test(s.recipe), 3) for s in results]
    assert tests == [0.626, 0.953, 0.959, 0.953, 0.953, 0.947]
    assert round(cancer.validate(Recipe("RBF SVM", scale=False)).mean, 3) == 0.917
    assert results[0].confusion.tolist() == [[0, 148], [0, 250]]
    assert not any(s.note for s in results)
    assert calls == [*((i, 6, model) for i, model in enumerate(MODELS)), (6, 6, "done")]
    assert cancer.validate(Recipe("KNN", C=7)).folds is results[-1].folds


def test_an_unscaled_linear_svm_stops_and_says_so(cancer):
    assert "Scaling" in cancer.validate(Recipe("linear SVM", scale=False)).note


def test_the_test_rows_play_no_part_in_validation():
    data = blobs([30, 30])
    before = Study(data)
    data.X.loc[data.X.index.difference(before.X_train.index)] *= 1000
    assert Study(data).validate(Recipe()).folds.tolist() == before.validate(Recipe()).folds.tolist()


def test_the_scaler_never_sees_the_rows_that_are_scored(monkeypatch):
    sizes, fit = [], StandardScaler.fit
    monkeypatch.setattr(
        StandardScaler, "fit", lambda s, X, y=None: sizes.append(len(X)) or fit(s, X)
    )
    study = Study(blobs([50, 50]))
    study.validate(Recipe())
    study.test(Recipe())
    assert sizes == [56] * 5 + [70]


RANDOM = np.random.default_rng(0)
DISTINCT = RANDOM.choice(np.arange(100_000, 900_000), 100, replace=False)
COLUMNS = [
    ("PassengerId", DISTINCT, "identifier"),
    ("patient_id", np.repeat(DISTINCT[:25], 4), "identifier"),
    ("Sample code number", DISTINCT, "identifier"),
    ("0", np.sort(np.r_[DISTINCT[:92], DISTINCT[:8]]), "identifier"),
    ("userid", DISTINCT, "identifier"),
    ("0", RANDOM.permutation(100), "running number"),
    ("n", np.arange(1, 101), "running number"),
    ("Sample Number", np.tile(np.arange(1, 51), 2), "running number"),
    ("ticket", [f"T-{n}" for n in DISTINCT], "identifiers or free text"),
    ("review", [f"we liked it on day {n % 30}" for n in range(100)], "free text"),
    ("laid", [f"2008-11-0{n % 9 + 1}" for n in range(100)], "dates"),
    ("laid", [f"{n % 9 + 1} Nov 2008" for n in range(100)], "dates"),
    ("mass", [*map(str, DISTINCT[:99]), "heavy"], "numbers held as text"),
    ("site", ["Anvers"] * 100, "same value"),
    ("legs", [2] * 100, "same value"),
    ("empty", [np.nan] * 100, "no values"),
    ("huge", DISTINCT * 1e300, "too large"),
    ("price", DISTINCT, None),
    ("price", np.sort(DISTINCT), None),
    ("0", DISTINCT, None),
    ("acid", DISTINCT, None),
    ("price index", DISTINCT, None),
    ("number of cells", DISTINCT, None),
    ("year", np.arange(1920, 2020), None),
    ("ticked", ["x", None] * 50, None),
    ("band", ["10-20", "20-30"] * 50, None),
]


@pytest.mark.parametrize("name, values, reason", COLUMNS, ids=[each[0] for each in COLUMNS])
def test_what_is_left_out(name, values, reason):
    found = usable(pd.DataFrame({name: values}))
    if reason:
        assert found.columns == [] and reason in found.notes[0] and name in found.notes[0]
    else:
        assert found.columns == [name] and found.notes == []


def test_the_raw_penguins():
    table = pd.read_csv(datasets.penguins_file(raw=True))
    left_out = set(table) - set(usable(table).columns)
    assert left_out == {"Sample Number", "Region", "Stage", "Individual ID", "Date Egg", "Comments"}


def test_one_hot_width_is_bounded(monkeypatch):
    monkeypatch.setattr(features, "INDICATORS", 45)
    X = pd.DataFrame({name: [f"town{n % 50}" for n in range(200)] for name in "abc"})
    found = usable(X)
    assert Recipe().pipeline(found)["prepare"].fit_transform(X).shape == (200, 40)
    assert "Left out 'c'" in found.notes[0] and "19 commonest" in found.notes[1]


def test_refusals():
    with pytest.raises(TableError, match="needs 8 rows.*'c' has 7"):
        Study(blobs([20, 20, 7]))
    data = blobs([20, 20])
    data.X["Id"] = range(40)
    with pytest.raises(TableError, match="No column is left.*'Id'"):
        Study(data, columns=["Id"])
    with pytest.raises(TableError, match="no feature called 'w'"):
        Study(data, columns=["w"])
    with pytest.raises(ValueError, match="macro F1"):
        Study(data, metric="luck")
    for bad in ({"model": "tree"}, {"depth": 0}, {"C": 0}, {"gamma": -1}, {"k": 1.5}, {"p": 0.5}):
        with pytest.raises(ValueError, match="must be|No model"):
            Recipe(**bad)


def test_the_smallest_table():
    study = Study(blobs([8, 8]))
    with pytest.raises(TableError, match="k is 9.*only 8 rows"):
        study.validate(Recipe("KNN", k=9))
    results = study.tune(Recipe("KNN"))
    assert {s.recipe.k for s in results} == {1, 3, 5}
    assert results[0].mean == pytest.approx(max(s.mean for s in results))


def test_columns_that_are_empty_in_a_fold():
    data = blobs([20, 20])
    trained = Study(data).X_train.index
    row, tested = trained[0], data.X.index.difference(trained)[0]
    data.X["w"] = pd.Series({row: 1.0, tested: 2.0})
    data.X["t"] = pd.Series({row: "x", tested: "y"})
    data.X.loc[row, "u"] = np.inf
    study = Study(data)
    assert study.features.columns == ["u", "v", "w", "t"] and "Infinite" in study.notes[0]
    assert study.validate(Recipe()).confusion.sum() == 28 and study.test(Recipe()) > 0.5


def test_a_sample_keeps_every_class(monkeypatch):
    monkeypatch.setattr(studies, "SLOW_ROWS", 100)
    study = Study(blobs([660, 330, 10]))
    scores = study.validate(Recipe("KNN"))
    assert scores.confusion.sum(axis=1).tolist() == [66, 33, 5]
    assert "sample of 104 of the 700" in scores.note
    assert study.validate(Recipe()).rows == 700


RUN_EACH = """
import json, runpy, sys
for path in sys.argv[1:]:
    found = runpy.run_path(path)
    read = found["X"].astype(object).where(found["X"].notna(), None).to_dict("list")
    print(json.dumps([found["scores"].tolist(), found["test_score"], read, found["y"].tolist()]))
assert "chapter3lib" not in sys.modules
"""


@pytest.mark.thorough
def test_the_script_gives_the_same_scores(tmp_path, monkeypatch):
    monkeypatch.setattr(studies, "SLOW_ROWS", 120)
    monkeypatch.setattr(studies, "FAST_ROWS", 70)
    random = np.random.default_rng(0)
    awkward = blobs([40] * 6, ["None", "NA", "=1+1", "a\n'b\"", "<b>x</b>", "$a_b$"])
    awkward.y.name = "@\"'\nlabel"
    for name in AWKWARD:
        awkward.X[name] = np.where(random.random(240) < 0.1, np.nan, random.normal(size=240))
    awkward.X["+text"] = random.choice([*AWKWARD, None], 240)
    odd = Study(awkward, metric="macro F1")
    plain = Study(blobs([30, 25, 20], [10, 2, -1]), metric="balanced accuracy")
    cases = [(odd, Recipe("RBF SVM", C=np.float64(3), gamma=0.02))]
    cases += [(plain, Recipe(model, model != "KNN", C=0.3, k=3, p=1.5)) for model in MODELS]
    cases += [(Study(notes(), None, "average precision", ["=note"]), Recipe("KNN"))]
    cases += [(Study(blobs([20] * 3), None, "ROC AUC"), Recipe("decision tree", weighted=True))]
    assert max(odd.shares(cases[0][1])) < 1
    check_scripts(cases, tmp_path)


def notes():
    """A rare first class, and a column of text."""
    data = blobs([14, 40], ['it\'s "rare"', "usual"])
    texts = ["=good day", "'bad day", "so\nso", "NA", None]
    data.X["=note"] = np.random.default_rng(0).choice(texts, 54)
    return data


def check_scripts(cases, tmp_path):
    (tmp_path / "my_model.py").write_text("mine")
    paths = [save(study, recipe, tmp_path)[0] for study, recipe in cases]
    assert (tmp_path / "my_model.py").read_text() == "mine" and len(set(paths)) == len(cases)
    done = subprocess.run([sys.executable, "-c", RUN_EACH, *paths], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    lines = iter(done.stdout.splitlines())
    for study, recipe in cases:
        scores, test = study.validate(recipe), study.test(recipe)
        assert next(lines) == f"CV {study.metric}: {scores.mean:.3f} (SD {scores.sd:.3f})"
        assert next(lines) == f"Test {study.metric}: {test:.3f}"
        table = study.X.astype(object).where(study.X.notna(), None).to_dict("list")
        assert json.loads(next(lines)) == [scores.folds.tolist(), test, table, study.y.tolist()]


@pytest.mark.parametrize("sign", "=+-@＝＋－＠\t\r")
def test_every_sign_that_starts_a_formula_is_escaped(tmp_path, sign):
    write_csv(pd.DataFrame({f"{sign}A1": [f"{sign}SUM(A1)"]}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [[f"'{sign}A1"], [f"'{sign}SUM(A1)"]]


def test_saved_cells_are_never_formulas(tmp_path):
    path = tmp_path / "t.csv"
    write_csv(pd.DataFrame({"=a": ["=1+1", "\t@b", "-c", "d"], "n": [-1, 2, 3, 4]}), path)
    with pytest.raises(FileExistsError):
        write_csv(pd.DataFrame({"a": [1]}), path)
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert rows == [["'=a", "n"], ["'=1+1", "-1"], ["'\t'@b", "2"], ["'-c", "3"], ["d", "4"]]
