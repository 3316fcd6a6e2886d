import re

import numpy as np
import pytest
from sklearn.svm import SVC, LinearSVC

from chapter3lib.problems import slack as problems
from tests.problems.solution_code import is_right, posed, solved, table


def test_the_multipliers_and_the_line_are_a_real_svms():
    for task in posed(problems.line, 10):
        X, t, alpha = table(task)
        model = SVC(kernel="linear", C=2, tol=1e-9).fit(X.reshape(4, 2), t)
        assert (*model.coef_[0], *model.intercept_) == pytest.approx(task.exercise.answer, abs=1e-4)
        assert alpha * t @ X.reshape(4, 2) == pytest.approx(model.coef_[0], abs=1e-4)
        tz = t * model.decision_function(X.reshape(4, 2))
        assert problems._keeps_the_rules(alpha, tz.round(3), 2).all() and alpha @ t == 0


def test_the_longest_step_ends_on_a_bound():
    for a, b, t_i, t_j, C in problems._pairs():
        delta = problems._longest_step(a, b, t_i, t_j, C)
        ends, beyond = (np.array([a + t_i * d, b - t_j * d]) for d in (delta, delta + 1e-6))
        assert np.abs(ends - C / 2).max() <= C / 2 < np.abs(beyond - C / 2).max()


def test_the_suspect_is_the_same_with_either_library():
    theirs = ("model = c3.SVC", "from sklearn.svm import SVC\nmodel = SVC")
    for task in posed(problems.suspect):
        assert is_right(task, solved(task, "suspect"))
        assert is_right(task, solved(task, "suspect", theirs))


def test_the_suspect_names_its_estimator():
    for task in posed(problems.suspect):
        C = float(re.search(r'`SVC\(kernel="linear", C=(.+?)\)`', task.text)[1])
        X, y = task.given.values()
        model = LinearSVC(C=C).fit(X, y)
        slack = 1 - (2 * y - 1) * model.decision_function(X)
        answer = slack.argmax(), slack.max(), slack.max() / np.linalg.norm(model.coef_)
        assert "`LinearSVC`" in task.exercise.check(answer).remark
