import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.svm import SVC

from chapter3lib.problems import rbf_gamma as problems
from tests.problems.solution_code import is_right, numbers, posed, solved


def test_two_bumps_are_scikit_learns():
    for task in posed(problems.two_bumps, 10):
        gamma, x1, x2, _, x3, x4, _, _, *query = numbers(task.text)
        model = SVC(gamma=gamma, C=1e6, tol=1e-9).fit([[x1, x2], [x3, x4]], [1, -1])
        found = model.dual_coef_.max(), model.decision_function([query])[0]
        assert is_right(task, np.round(found, 2))


def test_the_picture_is_a_real_svms_score():
    for task in posed(problems.settings, 6):
        task.picture(ax := Figure().subplots())
        (x, z), (blue, _), (orange, _) = (line.get_data() for line in ax.lines)
        X, t, (C, gamma) = np.r_[blue, orange][:, None], [-1, -1, -1, 1], task.exercise.answer
        model = SVC(C=C, gamma=gamma, tol=1e-9).fit(X, t)
        assert model.decision_function(x[:, None]) == pytest.approx(z, abs=1e-4) and z.max() < 0
        assert [SVC(C=C, gamma=gamma).fit(X, t).score(X, t) for C in (0.74, 0.76)] == [0.75, 1]


def test_the_best_pair_is_the_same_with_either_library():
    for task in posed(problems.best):
        assert is_right(task, solved(task, "best"))
        assert is_right(task, solved(task, "best", ("SVC(gamma", 'c3.SVC(kernel="rbf", gamma')))


@pytest.mark.parametrize("seed", [8, 17, 59])
def test_standardizing_with_the_sample_sd_is_right_too(seed):
    task = problems.best.pose(np.random.RandomState(seed))
    X, y, held, y_held = task.given.values()
    X, held = ((rows - X.mean(axis=0)) / X.std(axis=0, ddof=1) for rows in (X, held))
    tried = [(g, C, SVC(gamma=g, C=C).fit(X, y).score(held, y_held)) for g, C in problems.GRID]
    gamma, C, accuracy = max(tried, key=lambda row: row[2])
    assert abs(accuracy - task.exercise.answer[2]) > task.exercise.tolerance
    assert is_right(task, (gamma, C, round(accuracy, 3)))
    assert not is_right(task, (gamma, C, accuracy + 0.02))
