"""An answer in parts: its grouping, its form, who is blamed, and the share that it earns."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chapter3lib import Exercise, Part
from chapter3lib.checking import exercise as checking
from chapter3lib.exercises import bias_variance
from chapter3lib.problems.sheet import pose

COIN = Exercise(
    answer=(0.25, 40, 0.8),
    parts=[
        Part("the margin", tolerance=0.01, advice="Is it hard?"),
        Part("the row", "count", share=2),
        Part("the accuracy", "proportion"),
    ],
    clue="",
    explanation="",
)


def groupings(values):
    """Every way to put brackets into these values, in tuples, lists and arrays."""
    if len(values) == 1:
        return st.sampled_from([values[0], [values[0]], np.array(values)])
    kinds = st.sampled_from([tuple, list])
    halves = st.integers(1, len(values) - 1).flatmap(
        lambda cut: st.tuples(groupings(values[:cut]), groupings(values[cut:]))
    )
    whole = st.sampled_from([tuple(values), np.array(values), np.array([values]).T])
    return whole | st.builds(lambda kind, both: kind(both), kinds, halves)


@given(groupings([0.25, 40, 0.8]))
def test_any_grouping_is_right(attempt):
    assert COIN.check(attempt).status == "right"


@pytest.mark.parametrize(
    "attempt",
    [
        "(0.25, 40, 0.8)",
        "((1/4, 40), 80%)",
        "0,25; 40; 0,8",
        "0.25 40 0.8",
        "[sqrt(1/16)], (40), .8",
    ]
    + [("0.25, 40", 0.8), pd.Series([0.25, 40, 0.8]), (0.259, 40.0, 0.8)],
)
def test_other_right_forms(attempt):
    assert COIN.check(attempt).share == 1


@pytest.mark.parametrize(
    "attempt, status, share, remark",
    [
        ((0.25, 41, 0.8), "wrong", 0.5, "the accuracy right. Look again at the row."),
        ((0.3, 40, 0.8), "wrong", 0.75, "Look again at the margin. Is it hard?"),
        ((0.25, 40, 0.809), "wrong", 0.75, "Look again at the accuracy."),
        ((0.25, 40, 80), "wrong", 0.75, "the accuracy should be a number from 0 to 1, not `80`."),
        ((40, 0.25, 0.8), "wrong", 0.25, "the row should be a whole number, not `0.25`."),
        ((0.25, 40), "wrong", 0, "and the accuracy (a number from 0 to 1)."),
        ({0.25, 40, 0.8}, "wrong", 0, "and the accuracy (a number from 0 to 1)."),
        ((..., 40, ...), "not tried", 0.5, "You have yet to give the margin and the accuracy."),
        ((..., ..., ...), "not tried", 0, "run the cell again."),
    ],
)  # fmt: skip
def test_what_is_said_and_earned(attempt, status, share, remark):
    feedback = COIN.check(attempt)
    assert (feedback.status, feedback.share) == (status, share)
    assert feedback.remark.endswith(remark)


def test_the_courses_own_answers():
    line = pose("max_margin.true_line", 1).exercise
    assert line.check((np.array(line.answer[:2]), line.answer[2])).status == "right"
    coin = pose("max_margin.coin", 1).exercise
    margin, row, wider = coin.answer
    assert "margin hard" not in coin.check((margin, row + 7, wider)).remark
    said = bias_variance.diagnosis.check(("adequate", "overfit", "underfit")).remark
    assert "Look again at" in said and "in quotes" not in said


def test_a_function_is_marked_part_by_part():
    exercise = Exercise(
        answer=lambda x: (2 * x, x.sum()),
        parts=[Part("the doubles", "array", share=3), Part("the sum")],
        cases=lambda: [(np.array([1, 2]),), (np.array([0, 0, 5]),)],
        clue="",
        explanation="",
    )
    feedback = exercise.check(lambda x: [x + x, x.max()])
    assert (
        feedback.share == 0.75 and "for the sum should be `3`, but yours is `2`" in feedback.remark
    )
    assert "The form is wrong" in exercise.check(lambda x: x.sum()).remark
    assert exercise.check(lambda x: (x, ...)).markdown.startswith("✏️ **Not tried")
    assert exercise.check(lambda x: (2 * x, ...)).share == 0.75


def test_a_plain_tuple_needs_no_parts():
    exercise = Exercise(answer=((1, 2), "yes"), clue="", explanation="", otherwise="Hm.")
    assert exercise.check((1, 2, "Yes")).status == "right"
    assert exercise.check((1, 3, "yes")).remark.endswith("Look again at value 2.")
    assert exercise.check((0, 0, "no")).remark.endswith("Hm.")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Part("a", "integer"),
        lambda: Part("a", share=-1),
        lambda: Exercise(answer=(1, 2), parts=[Part("a")], clue="", explanation=""),
        lambda: Exercise(answer=1, parts=[Part("a", share=0)], clue="", explanation=""),
    ],
)
def test_a_lecturers_slip_is_refused(make):
    with pytest.raises(ValueError):
        make()


def test_endless_printing_leaves_the_verdict_in_view(monkeypatch, capsys):
    def chatty(x):
        while True:
            print("still", x)

    monkeypatch.setattr(checking, "SECONDS", 0.3)
    exercise = Exercise(answer=abs, cases=lambda: [(1,)], clue="", explanation="")
    assert "loop never end" in exercise.check(chatty).remark
    lines = capsys.readouterr().out.splitlines()
    assert lines[:-1] == ["still 1"] * 20 and "left out" in lines[-1]


def test_the_checker_loads_numpy_alone():
    code = """
import sys
before = set(sys.modules)
import chapter3lib.checking.exercise, chapter3lib.checking.quiz
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name[0] != "_"} <= {"chapter3lib", "lazy_loader", "numpy"}
