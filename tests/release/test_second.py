"""Today's library, held to the record of the second release (commit 56272f8)."""

import json
from pathlib import Path

import pytest

from chapter3lib.checking.reading import flat
from chapter3lib.problems.sheet import pose

SECOND = Path(__file__).with_name("second")
ANSWERS = json.loads((SECOND / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("key", ANSWERS)
def test_a_problem_keeps_its_name_and_numbers_and_takes_a_plain_tuple(key):
    for seed, answer in ANSWERS[key].items():
        plain = tuple(answer) if isinstance(answer, list) else answer
        exercise = pose(key, seed).exercise
        for now, then in zip(flat(exercise.answer), flat(plain), strict=True):
            assert now == (then if isinstance(then, str) else pytest.approx(then, rel=1e-3))
        assert exercise.check(plain).status == "right"
