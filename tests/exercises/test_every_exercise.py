"""Finds every exercise and quiz. Solutions pass, and each known mistake gets its own remark."""

import pkgutil
import re
from importlib import import_module

import numpy as np
import pytest
from scipy.sparse import csr_array

from chapter3lib import exercises
from chapter3lib.checking.exercise import Exercise
from chapter3lib.checking.quiz import Quiz, right
from chapter3lib.exercises.start_here import accuracy

MODULES = [
    import_module(f"{exercises.__name__}.{m.name}")
    for m in pkgutil.iter_modules(exercises.__path__)
]


def every(kind):
    return [
        pytest.param(value, id=f"{module.__name__.split('.')[-1]}.{name}")
        for module in MODULES
        for name, value in vars(module).items()
        if isinstance(value, kind)
    ]


@pytest.mark.parametrize("exercise", every(Exercise))
def test_exercise(exercise):
    solution, names = exercise.solution().markdown, {"np": np}
    if callable(exercise.answer):
        exec(re.match(r"```python\n(.*?)```", solution, re.S)[1], names)
        as_shown = list(names.values())[-1]
        assert len(exercise.cases()) >= 2
        blank, nonsense = (lambda *_: ...), (lambda *_: 12345.678)
    else:
        as_shown, blank, nonsense = eval(solution.split("`")[1], names), ..., 12345.678
    assert exercise.check(as_shown).status == "right"
    assert exercise.check(blank).status == "not tried"
    assert exercise.check(nonsense).status == "wrong"
    assert exercise.hint().markdown in exercise.check(blank).markdown
    assert len(exercise.mistakes) >= 2
    for remark, mistake in exercise.mistakes.items():
        feedback = exercise.check(mistake)
        assert feedback.status == "wrong" and remark in feedback.markdown
    holds_in_parts(exercise)


def holds_in_parts(exercise):
    """Several values are named parts. Spoil one: that part is blamed, and costs only its share."""
    function = callable(exercise.answer)
    right = exercise.answer(*exercise.cases()[0]) if function else exercise.answer
    if not isinstance(right, tuple):
        return
    parts = exercise.parts
    assert len(parts) == len(right) and len({part.label for part in parts}) == len(parts)
    assert exercise.otherwise == Exercise.otherwise and not exercise.same
    assert all(part.has_form(value) for part, value in zip(parts, right))
    for place, part in enumerate(parts):

        def spoiled(values, place=place):
            wrong = "nonsense" if isinstance(values[place], str) else np.add(values[place], 7777)
            return (*values[:place], wrong, *values[place + 1 :])

        attempt = (lambda *case: spoiled(exercise.answer(*case))) if function else spoiled(right)
        feedback = exercise.check(attempt)
        assert feedback.status == "wrong" and f"Look again at {part.label}." in feedback.remark
        assert np.isclose(feedback.share, 1 - part.share / sum(each.share for each in parts))
        others = {each.advice for each in parts} - {part.advice, ""}
        assert not any(advice in feedback.remark for advice in others)


@pytest.mark.parametrize("quiz", every(Quiz))
def test_quiz(quiz):
    for options in quiz.questions.values():
        assert len(options) >= 3 and sum(option.correct for option in options) == 1
        assert all(len(option.why) > 15 and option.why in quiz.markdown for option in options)


@pytest.mark.parametrize(
    "attempt, words",
    [
        (lambda y, p: y[99], "IndexError"),
        (lambda y, p: csr_array([y]) + 1, "NotImplementedError"),
        (lambda y, p: None, "return"),
        (lambda y: 1, "TypeError"),
        (0.75, "without calling it"),
        (lambda y, p: "<b>`x`</b>", "`\"<b>'x'</b>\"`|`'<b>'x'</b>'`"),
        (lambda y, p: np.float64(0.1) + 0.2, "should be `0.75`, but yours is `0.3`"),
        (lambda y, p: [[1], [2, 3]], "should be"),
    ],
)
def test_any_attempt_gets_an_answer_not_a_stack_trace(attempt, words):
    feedback = accuracy.check(attempt)
    assert feedback.status == "wrong" and re.search(words, feedback.markdown)


def test_an_option_may_compare():
    shown = Quiz({"Which?": [right("$a<b$, or `a < b`", "Both.")]}).markdown
    assert r"$a\lt b$, or <code>a &lt; b</code>" in shown


def test_a_solution_shows_the_digits_that_the_check_needs():
    def shown(**more):
        return Exercise(answer=[1 / 3, 2e-9 / 3], clue="", explanation="", **more).solution()

    assert repr(shown(tolerance=0.01)) == "`[0.3333, 6.667e-10]`"
    assert repr(shown()) == "`[0.333333, 6.667e-10]`"
