import re
from textwrap import dedent
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

import chapter3lib as c3
from chapter3lib.problems import rare_classes as problems

pytestmark = pytest.mark.parametrize("seed", range(4))


def test_the_town_is_the_study_reweighted(seed):
    task = problems.in_town.pose(np.random.RandomState(seed))
    TN, FP, FN, TP, _, _, ill, _, miss, _ = map(int, re.findall(r"\d+", task.text))
    y, alarm = [0, 0, 1, 1], [0, 1, 0, 1]
    people = np.r_[np.array([TN, FP]) * (10_000 - ill) / 400, np.array([FN, TP]) * ill / 200]
    precision = metrics.precision_score(y, alarm, sample_weight=people)
    answer = round(precision, 3), round(people @ [0, 1, miss, 0])
    assert task.exercise.check(answer).status == "right"
    assert task.exercise.check((answer[0] + 0.003, answer[1])).status == "wrong"


def test_the_gap_is_that_of_the_calibration_curve(seed):
    exercise = problems.calibration_gap.pose(np.random.RandomState(seed)).exercise
    y, p, edges = exercise.cases()[-1]
    share, mean = calibration_curve(y, p, n_bins=4)
    sizes = np.histogram(p - 1e-9, edges)[0]
    assert exercise.answer(y, p, edges) == pytest.approx(abs(share - mean) @ sizes / len(y))


def test_the_lowest_cost_lies_on_the_roc_curve(seed):
    exercise = problems.lowest_cost.pose(np.random.RandomState(seed)).exercise
    for y, p, alarm, miss in exercise.cases():
        rate, recall, _ = metrics.roc_curve(y, p)
        costs = alarm * rate * np.sum(y == 0) + miss * (1 - recall) * y.sum()
        assert exercise.answer(y, p, alarm, miss) == pytest.approx(costs.min())


def test_the_inspection_by_the_solution_and_by_scikit_learn(seed):
    task = problems.inspection.pose(np.random.RandomState(seed))
    given = SimpleNamespace(**task.given)
    code = re.search(r"```python\n(.*?)```", dedent(task.exercise.explanation), re.S)[1]
    exec(code, names := {"np": np, "c3": c3, "given": given})
    assert names["inspection"] == task.exercise.answer
    kept, miss = (int(re.search(rf"{w} (\d+)", task.text)[1]) for w in ("part in", "miss costs"))
    p = LogisticRegression().fit(given.X, given.y).predict_proba(given.X_new)[:, 1]
    alarm = miss * p / kept >= 1 - p
    _, FP, FN, TP = metrics.confusion_matrix(given.y_new, alarm).ravel()
    assert (TP + FP, FP + miss * FN) == task.exercise.answer


def test_the_towns_answer_may_be_written_as_text(seed):
    task = problems.in_town.pose(np.random.RandomState(seed))
    precision, cost = task.exercise.answer
    assert task.exercise.check((f"{precision:.1%}", round(cost))).status == "right"
    for wrong in [(precision + 0.002, cost), (precision, cost + 2), ("low", cost), precision]:
        assert task.exercise.check(wrong).status == "wrong"


def test_each_value_for_the_town_has_its_own_tolerance(seed):
    exercise = problems.in_town.pose(np.random.RandomState(seed)).exercise
    precision, cost = exercise.answer
    assert exercise.check(f"({precision}, {cost:.0f})").status == "right"
    assert exercise.check((precision + 0.5, cost + 0.9)).share == 0.5


def searching(thresholds):
    def lowest_cost(y, p, alarm_cost, miss_cost):
        below = [np.searchsorted(np.sort(p[y == label]), thresholds(p)) for label in (0, 1)]
        return np.min(alarm_cost * (np.sum(y == 0) - below[0]) + miss_cost * below[1])

    return lowest_cost


def test_no_fixed_grid_finds_the_lowest_cost(seed):
    exercise = problems.lowest_cost.pose(np.random.RandomState(seed)).exercise
    grids = [np.linspace(0, 2, n) for n in (201, 2001, 200_001)] + [np.geomspace(1e-30, 2, 10**5)]
    for grid in grids:
        feedback = exercise.check(searching(lambda p, grid=grid: grid))
        assert feedback.status == "wrong" and "the result should be" in feedback.remark


def test_thresholds_from_the_rows_find_it_if_one_is_above_them_all(seed):
    check = problems.lowest_cost.pose(np.random.RandomState(seed)).exercise.check
    assert check(searching(lambda p: np.r_[p, p.max() + 1e-9])).status == "right"
    assert check(searching(lambda p: np.r_[0, (p[:, None] + p).ravel() / 2, 2])).status == "right"
    assert check(searching(lambda p: np.r_[0, p + 1e-9])).status == "right"
    assert check(searching(lambda p: np.r_[p, 1])).status == "wrong"
