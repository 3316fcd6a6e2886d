"""Every solution is mutated, and its check must reject each mutant that is not equivalent.

`equivalent/LESSON.txt` lists the equivalent ones, one to a line, as `exercise: code  # why`.
"""

import re
from pathlib import Path

import numpy as np
import pytest

from chapter3lib import Exercise
from chapter3lib.checking import exercise as checking
from tests.exercises.mutants import mutants
from tests.exercises.test_every_exercise import every

EQUIVALENT = Path(__file__).with_name("equivalent")
pytestmark = pytest.mark.filterwarnings("ignore")  # a warning is no rejection


def listed(lesson, name, folder=EQUIVALENT):
    path = folder / f"{lesson}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {m[1] for line in lines if (m := re.fullmatch(rf"{name}: (.+?)  # .{{10,}}", line))}


def survivors(exercise):
    source = re.match(r"```python\n(.*?)```", exercise.solution().markdown, re.S)[1]
    found, tried = set(), 0
    for line, code in mutants(source):
        exec(code, names := {"np": np})
        tried += 1
        if exercise.check(list(names.values())[-1]).status == "right":
            found.add(line)
    assert tried
    return found


@pytest.mark.parametrize("exercise", [p for p in every(Exercise) if callable(p.values[0].answer)])
@pytest.mark.thorough
def test_only_equivalent_mutants_pass(exercise, request, monkeypatch):
    monkeypatch.setattr(checking, "SECONDS", 1.5)
    assert survivors(exercise) == listed(*request.node.callspec.id.split("."))


def test_a_weak_check_lets_a_mutant_through():
    def margin(x, w):
        return np.abs(x * w)

    weak = Exercise(answer=margin, cases=lambda: [(2.0, 3.0), (1.0, 5.0)], clue="", explanation="")
    assert survivors(weak) == {"return x * w"}
