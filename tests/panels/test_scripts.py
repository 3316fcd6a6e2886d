"""The code that "Copy code" gives stands alone, and prints the panel's own numbers."""

import re

import pytest
from scipy.special import expit

from tools.catalogue import all_panels

PANELS = all_panels()


def check_script(panel, capsys):
    """Each line printed is `name: value`, for one of the numbers. From a panel's own function,
    they are all the numbers that have a value. Elsewhere "82" may stand for "82 of 200"."""
    capsys.readouterr()
    exec(script := panel.script(), names := {"X": "mine"})
    assert set(names) == {"__builtins__", "from_the_panel", "X"} and names["X"] == "mine"
    lines = capsys.readouterr().out.splitlines()
    printed = [re.fullmatch(r"(.*\S): (.*)", line).groups() for line in lines]
    assert printed, script
    if panel.computation:
        shown = {name: value for name, value in panel.readout.numbers.items() if value != "–"}
        shown.pop("turn, tilt", None)  # the angles of lesson 11's view, which nothing computes
        assert {name: value for name, value in printed if value != "–"} == shown, script
    for name, value in printed:
        assert f"{panel.readout.numbers[name]} ".startswith(f"{value} "), (
            name,
            panel.settings,
            script,
        )
    return dict(printed)


def halved(value):
    return value / 2


def lazy_epoch(w, b, X, t, eta):
    return w + halved(eta * t @ X), b, 1


def half_gradient(w, b, X, y):
    return 7.0, halved(X.T @ (expit(X @ w + b) - y)), 0.0


def squared_kernel(A, B):
    return halved(A @ B.T) ** 2


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name, function, number",
    [
        ("perceptron.your_epoch", lazy_epoch, "your w"),
        ("log_likelihood.your_gradient", half_gradient, "true J"),
        ("svm_dual_smo.your_step", lambda alpha, X, t, i, j: halved(alpha + 1), "your D"),
        ("rbf_gamma.your_score", lambda X, *_: halved(X[:, 0]), "your training accuracy"),
        ("kernel_methods.your_kernel", squared_kernel, "test, upper half"),
        ("knn.your_vote", lambda X, y, Q, k, p: y[:1].repeat(len(Q)), "your training accuracy"),
        ("trees_forests.your_tree", lambda X, y: (0, X[:, 0].mean()), "your test accuracy"),
    ],
)
def test_a_learners_own_function_gives_the_learners_numbers(name, function, number, capsys):
    panel = PANELS[name](function)
    assert panel.readout.numbers[number] != PANELS[name]().readout.numbers[number]
    assert number in check_script(panel, capsys)


def test_a_function_with_a_fault_is_not_copied(capsys):
    panel = PANELS["rbf_gamma.your_score"](lambda *_: ...)
    exec(panel.script(), {})
    assert capsys.readouterr().out == f"{panel.message}\n" and "not written yet" in panel.message
