"""Lesson 02's answers, found again from what the learner sees."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.special import expit, logit

from chapter3lib.problems.sheet import pose

pytestmark = pytest.mark.parametrize("seed", range(4))


def test_the_chance(seed):
    task = pose("sigmoid_logit.chance", seed)
    p, first, q, second, third = map(float, re.findall(r"\d+\.?\d*", task.text))
    line = np.polyfit([first, second], logit([p, q]), 1)
    assert task.exercise.check(round(expit(np.polyval(line, third)), 3)).status == "right"


def test_deciding_by_average_cost(seed):
    def decide(X, w, b, miss, alarm):
        p = expit(X @ w + b)
        return miss * p >= alarm * (1 - p)

    assert pose("sigmoid_logit.decide", seed).exercise.check(decide).status == "right"


def test_the_picture_shows_one_misprint(seed):
    task = pose("sigmoid_logit.misprint", seed)
    task.picture(ax := Figure().subplots())
    points = np.vstack([line.get_xydata() for line in ax.lines[:3]])
    scores = logit([float(line.get_label().split()[1]) for line in ax.lines[:3]]).repeat(2)
    true = np.linalg.lstsq(np.c_[points, np.ones(6)], scores)[0]
    printed = np.array(re.findall(r"= (-?[\d.]+)\$", task.text), dtype=float)
    (wrong,) = np.flatnonzero(~np.isclose(true, printed))
    assert task.exercise.answer == (["w1", "w2", "b"][wrong], pytest.approx(true[wrong]))
    assert np.abs((scores[:, None] - true[2]) / true[:2]).max() < 6  # every crossing is in view


def test_the_worked_code_finds_the_cheapest_plan(seed):
    task = pose("sigmoid_logit.pumps", seed)
    code = re.search(r"```python(.*?)```", task.exercise.explanation, re.S)[1]
    exec(code, names := {"np": np, "given": SimpleNamespace(**task.given)})
    assert task.exercise.check((round(names["pumps"][0], 2), names["pumps"][1])).status == "right"
    visit, breakdown = map(int, re.findall(r"€(\d+)", task.text))
    riskiest = np.sort(names["chances"])[::-1]
    costs = [visit * n + breakdown * riskiest[n:].sum() for n in range(151)]
    assert np.argmin(costs) == task.exercise.answer[1]


def test_the_threshold_may_not_be_rounded(seed):
    def decide(X, w, b, miss, alarm):
        return expit(X @ w + b) >= round(alarm / (alarm + miss), 2)

    assert pose("sigmoid_logit.decide", seed).exercise.check(decide).status == "wrong"


def test_the_misprinted_number_has_other_names(seed):
    exercise = pose("sigmoid_logit.misprint", seed).exercise
    name, value = exercise.answer
    for meant, words in {"w1": ["w₁", "w_1"], "w2": ["w₂"], "b": ["the intercept", "bias"]}.items():
        for word in words:
            assert (exercise.check((word, value)).status == "right") == (meant == name)
