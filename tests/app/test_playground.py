"""The playground's numbers and pictures, held to the notebooks' estimators on the same points.

tests/browser/test_playground_page.py does the same in WebAssembly, and tries the page.
"""

import subprocess
import sys
from base64 import b64decode

import numpy as np
import pytest

from chapter3lib.algorithms.fast.grids import on_grid
from chapter3lib.app.export.playground import frame, models
from chapter3lib.app.export.playground.sets import SETS, data_of
from chapter3lib.live.imports import imports_for
from chapter3lib.panels.rbf_gamma import fit_rbf
from tests.playground import SETTINGS, ask, in_the_notebook, notebooks_numbers

CASES = [(model, data) for model in SETTINGS for data in ("xor", "iris", "hard_pair")]


@pytest.mark.parametrize(("model", "name"), CASES)
def test_the_numbers_and_marks_are_the_notebooks(model, name):
    data = data_of(name)
    X, y = np.vstack([data.X[1:], [0.5, 0.25]]), np.append(data.y[1:], data.y.max())
    shown, fitted = ask(model, name, X, y), in_the_notebook(model).fit(X, y)
    assert dict(shown["numbers"]) == notebooks_numbers(fitted, X, y, data)
    assert shown["wrong"] == np.flatnonzero(fitted.predict(X) != y).tolist()
    assert shown.get("support", []) == sorted(getattr(fitted, "support_", []))
    if "alpha" in shown:
        alpha = np.array(shown["alpha"])[fitted.support_]
        assert alpha == pytest.approx(np.abs(fitted.dual_coef_[0]), abs=1e-3)


def test_the_numbers_are_those_of_lesson_12s_panel():
    data = data_of("xor")
    _, panel = fit_rbf(data.X, data.y, data.X_test, data.y_test, gamma=1, C=1)
    shown = dict(ask("rbf", "xor", data.X, data.y, gamma=1, C=1)["numbers"])
    assert shown["support vectors"] == panel["support vectors"] == "82 of 200"
    assert shown["test accuracy"] == f"{panel['test accuracy']:.3f}"


@pytest.mark.parametrize(("model", "name"), CASES)
def test_the_picture_is_the_notebooks_model(model, name):
    data = data_of(name)
    picture = ask(model, name, data.X, data.y)["picture"]
    fitted = in_the_notebook(model).fit(data.X, data.y)
    if picture["kind"] == "leaves":
        middles = [np.reshape(leaf["limits"], (2, 2)).mean(axis=1) for leaf in picture["leaves"]]
        assert fitted.predict(middles).tolist() == [leaf["label"] for leaf in picture["leaves"]]
        return
    values, grid = b64decode(picture["values"]), (picture["limits"], picture["cells"])
    if picture["kind"] == "scores":
        z = on_grid(fitted.decision_function, *grid).ravel()
        np.testing.assert_allclose(np.frombuffer(values, "<f4"), z, rtol=1e-4, atol=1e-3)
        assert picture["margins"] == (hasattr(fitted, "support_") and np.ptp(z) > 1e-3)
    else:  # a draft may miss a region that is smaller than one of its first cells
        same = np.frombuffer(values, np.uint8) == on_grid(fitted.predict, *grid).ravel()
        assert same.mean() > 0.995


@pytest.mark.parametrize("name", ["moons", "iris"])
@pytest.mark.parametrize("model", SETTINGS)
def test_the_line_of_scikit_learn_runs_and_has_the_same_accuracy(model, name):
    data = data_of(name)
    shown, scope = ask(model, name, data.X, data.y), {"X": data.X, "y": data.y}
    exec("\n".join(imports_for(shown["code"])), scope)
    theirs = eval(shown["code"], scope)
    assert type(theirs).__module__.startswith("sklearn")
    accuracies = {f"{theirs.score(data.X, data.y):.3f}"}
    if (model, name) == ("tree", "iris"):  # splits tie here, and scikit-learn's seed picks one
        refitted = (theirs.set_params(random_state=seed).fit(data.X, data.y) for seed in range(9))
        accuracies = {f"{each.score(data.X, data.y):.3f}" for each in refitted}
    assert dict(shown["numbers"])["training accuracy"] in accuracies


@pytest.mark.parametrize("model", SETTINGS)
def test_too_few_points_get_a_note_and_two_in_one_place_a_fit(model):
    assert ask(model, "empty", np.empty((0, 2)), []) == {"note": frame.NO_POINTS}
    assert ask(model, "empty", [[0, 0], [1, 1]], [2, 2]) == {"note": frame.ONE_CLASS}
    shown = ask(model, "empty", [[1, 1], [1, 1]], [0, 2])
    assert dict(shown["numbers"])["training accuracy"] == "0.500" and shown["note"]
    assert "test accuracy" not in dict(shown["numbers"])


def test_a_score_that_is_lost_in_rounding_shows_no_class():
    shown = ask("rbf", "empty", [[-1, 0], [1, 0]], [0, 1], gamma=30, C=0.5)
    z = np.frombuffer(b64decode(shown["picture"]["values"]), "<f4")
    assert np.sign(z).sum() == 0 and z.any() and np.mean(z == 0) > 0.5
    assert shown["note"] == frame.NO_SCORE


def test_k_is_at_most_the_number_of_points():
    shown = ask("knn", "empty", [[0, 0], [1, 1], [2, 0]], [0, 1, 1], k=50, p=np.inf)
    assert shown["code"] == "KNeighborsClassifier(n_neighbors=3, p=np.inf).fit(X, y)"
    assert "k = 3" in shown["note"]


@pytest.mark.parametrize("model", ["logistic", "rbf"])
def test_an_unfinished_fit_says_so(model, monkeypatch):
    monkeypatch.setattr(models, "MOST_SMO_STEPS", 2)
    monkeypatch.setattr(models, "MOST_NEWTON_STEPS", 2)
    data = data_of("moons")
    assert ask(model, "moons", data.X, data.y)["note"] == models.UNFINISHED


@pytest.mark.parametrize("name", SETS)
def test_a_view_is_a_square_that_holds_every_point(name):
    left, right, bottom, top = SETS[name].view
    X = data_of(name).X
    assert right - left == pytest.approx(top - bottom)
    assert np.all(([left, bottom] < X) & ([right, top] > X))


@pytest.mark.thorough
def test_it_needs_numpy_alone():
    script = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "matplotlib", "jinja2"]))
from chapter3lib.app.export.playground.sets import data_of
from tests.playground import SETTINGS, ask
for data in (data_of("iris"), data_of("hard_pair")):
    print(*(ask(model, "iris", data.X, data.y)["picture"]["kind"] for model in SETTINGS))
"""
    kinds = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert len(kinds) == 12 and set(kinds) == {"scores", "labels", "leaves"}
