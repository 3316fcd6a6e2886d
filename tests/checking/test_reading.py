"""An answer is read as a teacher would read it."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from chapter3lib import Exercise
from chapter3lib.checking import exercise as checking


def status(attempt, answer, **more):
    return Exercise(answer=answer, clue="", explanation="", **more).check(attempt).status


@pytest.mark.parametrize(
    "answer, right, wrong",
    [
        (
            0.25,
            ["1/4", " 0.25", "0,25", "25%", "¼", "2**-2", np.array([0.25]), [0.25], Fraction(1, 4)]
            + [Decimal("0.25"), sympy.Rational(1, 4), np.float32(0.25)],
            [0.3, 0.2, 25, "1/3", "quarter", [0.25, 0.25], np.nan, "", "1/0", "9**9**9", {}, len],
        ),
        (
            np.log(2),
            [0.693, 0.6931, "ln 2", "np.log(2)", sympy.log(2)],
            [0.7, 0.69, 0.694, "log2(2)"],
        ),
        (1, [1.0, "1"], [True, "True", 1.001]),
        (1234, ["1,234"], [1230]),
        (-2.0, ["−2", "-√4"], [2, "__import__('os').getpid()"]),
        (
            "overfit",
            ["Overfitting", "over-fitted", "it overfits.", " OVERFIT "],
            ["underfit", "not overfit", "overfit or underfit", "fit", 1],
        ),
        ("same", ["the same", "It stays the same"], ["not the same", "some", ""]),
        (
            "x1**2 - x2**2",
            ["x1**2-x2**2", "x1^2 - x2^2", "x₁² − x₂²", "(x1 - x2)(x1 + x2)"],
            ["x1**2 + x2**2", "x1 - x2", "x1**2 - x3**2", "0", "x1**2 - x2**2 + 1"],
        ),
        ("x1 * x2", ["x₁x₂", "x1 x2", "x2*x1"], ["x1 + x2", "2x1x2"]),
        (
            (0.4, -1.2),
            [[0.4, -1.2], np.array([0.4, -1.2]), ("2/5", -1.2), "0.4, -1.2"],
            [(0.4,), 0.4],
        ),
    ],
)
def test_forms_of_an_answer(answer, right, wrong):
    assert [each for each in right if status(each, answer) != "right"] == []
    assert [each for each in wrong if status(each, answer) != "wrong"] == []


def test_a_function_that_never_returns_gets_a_message(monkeypatch):
    def endless(x):
        while True:
            pass

    monkeypatch.setattr(checking, "SECONDS", 0.2)
    exercise = Exercise(answer=abs, cases=lambda: [(1,)], clue="", explanation="")
    feedback = exercise.check(endless)
    assert feedback.status == "wrong" and "loop never end" in feedback.markdown


def test_a_function_that_exits_gets_a_message():
    assert status(lambda x: exit(), abs, cases=lambda: [(1,)]) == "wrong"
