"""Lesson 01's answers, found again with scikit-learn."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from chapter3lib.problems.sheet import pose


@pytest.mark.parametrize("seed", range(5))
def test_three_turns_from_the_text(seed):
    task = pose("perceptron.weights", seed)
    w1, w2, b, eta = map(
        float, re.search(r"\((\S+), (\S+)\).*b = (\S+)\$.*= (\d)", task.text).groups()
    )
    rows = np.array(re.findall(r"\$(-?\d)\$ \| \$(-?\d)\$ \| (\d)", task.text), dtype=float)
    model = Perceptron(eta0=eta, max_iter=1, shuffle=False, tol=None)
    model.fit(rows[:, :2], rows[:, 2], coef_init=[[w1, w2]], intercept_init=[b])
    assert (*model.coef_[0], *model.intercept_) == task.exercise.answer


@pytest.mark.parametrize("seed", range(3))
def test_the_worked_code_gets_the_report(seed):
    task = pose("perceptron.report", seed)
    code = re.search(r"```python(.*?)```", task.exercise.explanation, re.S)[1]
    exec(code, names := {"given": SimpleNamespace(**task.given)})
    assert names["report"] == pytest.approx(task.exercise.answer)
    assert ", ".join(f"{each:.2f}" for each in names["cv"].values()) in task.exercise.explanation


def test_the_report_names_its_conventions():
    """A standard deviation with ddof=1 changes the perceptron's results for most seeds."""
    task = pose("perceptron.report", 0)
    assert "`StandardScaler`" in task.text and "from 0 to 1" in task.text
    epochs, cv, test = task.exercise.answer
    assert "from 0 to 1" in task.exercise.check((epochs, 100 * cv, 100 * test)).remark


def test_the_search_may_not_stop_when_the_mistakes_rise():
    def best_epoch(W, b, X, t):
        errors = np.sum(t * (W @ X.T + b[:, None]) <= 0, axis=1)
        end = np.argmax(np.diff(errors, append=np.inf) > 0) + 1
        return errors[:end].argmin(), errors[:end].min()

    assert pose("perceptron.best_epoch", 0).exercise.check(best_epoch).status == "wrong"


def test_the_folds_may_differ_in_size():
    def one_round(X, fold, k):
        mean = np.mean([X[fold == other].mean(axis=0) for other in set(fold) - {k}], axis=0)
        Z = (X - mean) / X[fold != k].std(axis=0)
        return Z[fold != k], Z[fold == k]

    assert pose("perceptron.one_round", 0).exercise.check(one_round).status == "wrong"
