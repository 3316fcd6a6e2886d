"""Lesson 17's answers, each by another route."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

import chapter3lib as c3
from chapter3lib.algorithms.softmax_cost import softmax_cost
from chapter3lib.problems import softmax_newton as problems

pytestmark = pytest.mark.parametrize("seed", range(5))


def test_the_new_weight_by_weighted_least_squares(seed):
    task = problems.new_weight.pose(np.random.RandomState(seed))
    w = float(re.search(r"\$w = (.+?)\$", task.text)[1])
    x, y, p = np.array(re.findall(r"\| \$(-?\d)\$ \| (\d) \| (\S+) \|", task.text), float).T
    assert p == pytest.approx(c3.sigmoid(w * x), abs=0.005)
    root = np.sqrt(p * (1 - p))
    (new,) = np.linalg.lstsq((root * x)[:, None], root * w * x + (y - p) / root)[0]
    assert task.exercise.check(round(new, 2)).status == "right"


def test_the_cost_is_scipys(seed):
    exercise = problems.cross_entropy.pose(np.random.RandomState(seed)).exercise
    feedback = exercise.check(lambda Z, y: -log_softmax(Z, axis=1)[range(len(y)), y].sum())
    assert feedback.status == "right"


def test_the_bug_behaves_as_described(seed):
    exercise = problems.gradient.pose(np.random.RandomState(seed)).exercise
    exec(problems.gradient.stub, names := {"np": np})
    buggy = names["gradient"]
    for W, X, y in exercise.cases():
        right = softmax_cost(X, y)(np.c_[W, np.zeros(len(W))])[1][:, :-1]
        assert exercise.answer(W, X, y) == pytest.approx(right)
        assert buggy(W, X[:1], y[:1]) == pytest.approx(exercise.answer(W, X[:1], y[:1]))
        assert buggy(W, X, y) == pytest.approx(buggy(W, X, y[::-1]))


def test_the_factor_from_scikit_learns_probabilities(seed):
    task = problems.factor.pose(np.random.RandomState(seed))
    k, j = (problems.WAYS.index(way) for way in re.findall(r"\*\*(.+?)\*\*", task.text))
    P = LogisticRegression().fit(**task.given).predict_proba([[2, 1], [3, 1]])
    before, after = P[:, k] / P[:, j]
    assert task.exercise.check(round(after / before, 2)).status == "right"
    code = re.search(r"```python\n(.*?)```", task.exercise.solution().markdown, re.S)[1]
    exec(code, names := {"np": np, "c3": c3, "given": SimpleNamespace(**task.given)})
    assert task.exercise.check(names["factor"]).status == "right"
