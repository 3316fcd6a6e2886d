"""Today's library, held to the record of the first release (commit 8853afc).

tests/slow/test_first_release.py runs and grades all of that release's notebooks.
"""

import ast
import gzip
import inspect
import json
import pickle
import warnings
from pkgutil import resolve_name

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import InconsistentVersionWarning

import chapter3lib as c3
from chapter3lib.app.cli import main
from chapter3lib.app.lab.migration import migrated
from tests.helpers import ROOT
from tests.release.record import flags, parameters
from tests.release.stored import FIRST, grade_untouched, released_notebooks, unpacked

INTERFACE = json.loads((FIRST / "interface.json").read_text(encoding="utf-8"))


def still_takes(now, then):
    """Positional arguments keep their places, all keep their defaults, and new ones have one."""
    placed = [p for p in then if p[1] == "POSITIONAL_OR_KEYWORD"]
    names = {p[0] for p in then}
    added = [p for p in now if p[0] not in names and not p[1].startswith("VAR")]
    return now[: len(placed)] == placed and all(p in now for p in then) and all(p[2] for p in added)


@pytest.mark.parametrize("name", INTERFACE["names"])
def test_a_name_is_where_it_was_and_takes_what_it_took(name):
    thing, then = resolve_name(name), INTERFACE["names"][name]
    assert then is None or still_takes(parameters(thing), then)
    assert all(hasattr(thing, member) for member in INTERFACE["members"].get(name, []))
    if name.startswith("chapter3lib:"):
        assert name.partition(":")[2] in c3.__all__


@pytest.mark.parametrize(
    "changed",
    [
        lambda b, a=1: 0,
        lambda a, b=2: 0,
        lambda a: 0,
        lambda a, new=0, b=1: 0,
        lambda a, b=1, *, c: 0,
    ],
)
def test_a_changed_signature_is_seen(changed):
    then = parameters(lambda a, b=1: 0)
    assert still_takes(parameters(lambda a, b=1, new=0: 0), then)
    assert not still_takes(parameters(changed), then)


def test_the_commands_take_their_flags():
    today = flags()
    for argument, (spellings, default, count, choices) in INTERFACE["flags"].items():
        now = today[argument]
        assert set(spellings) <= set(now[0]) and set(choices) <= set(now[3]), argument
        assert [default, count] == now[1:3], argument


@pytest.mark.parametrize("name", INTERFACE["panels"])
@pytest.mark.thorough
def test_a_panel_takes_its_values_and_gives_its_numbers(name):
    panel, then = resolve_name(name)(), INTERFACE["panels"][name]
    assert set(then["gives"]) <= set(panel.readout.numbers)
    for control, values in then["takes"].items():
        assert [panel.controls[control].check(value) for value in values] == values


def test_pickles_open_and_give_their_answers():
    with warnings.catch_warnings(action="ignore", category=InconsistentVersionWarning):
        stored = pickle.loads(gzip.decompress((FIRST / "objects.pickle.gz").read_bytes()))
    Q = stored["queries"]
    for model, X, y, answers in stored["models"]:
        for method, answer in answers.items():
            np.testing.assert_allclose(getattr(model, method)(Q), answer, atol=1e-9)
        with warnings.catch_warnings(action="ignore"):
            for again in (clone(model), pickle.loads(pickle.dumps(model))):
                np.testing.assert_allclose(again.fit(X, y).predict(Q), answers["predict"])
        assert type(model).__name__ in repr(model)
    tree, found = stored["tree"]
    np.testing.assert_array_equal(tree.query(Q, 3), found)
    assert stored["solution"].x.tolist() == [1, 2] and len(stored["data"].t) == 100


@pytest.mark.parametrize("name", released_notebooks())
def test_a_notebook_finds_all_that_it_names(name):
    cells = released_notebooks()[name]["cells"]
    tree = ast.parse(
        migrated("\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code"))
    )
    ours = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom) and "chapter3lib" in ast.unparse(node):
            exec(ast.unparse(node), ours)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    calls = [call for call in calls if ast.unparse(call.func).split(".")[0] in ours]
    calls = [call for call in calls if "(" not in ast.unparse(call.func)]
    assert calls
    for call in calls:
        keywords = {word.arg: None for word in call.keywords if word.arg}
        inspect.signature(eval(ast.unparse(call.func), ours)).bind_partial(*call.args, **keywords)


def test_a_working_copy_is_upgraded_and_keeps_the_learners_work(tmp_path, monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda argv: None)
    files = unpacked("working_copy")
    files["01_perceptron.ipynb"] = edited = json.dumps(released_notebooks()["01_perceptron.ipynb"])
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    for _ in range(2):
        assert main(["lab", str(tmp_path)]) == 0
    (original,) = tmp_path.glob("*.before-upgrade*")
    assert original.name.startswith("01_") and original.read_text() == edited
    old, new = "panels import perceptron_diagrams as", "panels.perceptron import diagrams as"
    assert old in edited
    assert (tmp_path / "01_perceptron.ipynb").read_text() == edited.replace(old, new)
    added = "problems/01_perceptron_problems.ipynb"
    for name in ("00_start_here.ipynb", "formulas.md", "02_sigmoid_logit.ipynb", added):
        assert (tmp_path / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()
    assert json.loads((tmp_path / ".chapter3.json").read_text())["format"] == 1


@pytest.mark.thorough
def test_notebooks_are_graded_into_the_same_sheet(tmp_path):
    now, then = grade_untouched(tmp_path, "00", "02")
    assert len(then) == 3 and now == then
