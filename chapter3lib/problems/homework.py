"""What a student's assignment uses: their own numbers, and checks that give nothing away."""

import os
from dataclasses import replace
from hashlib import sha256
from typing import Any
from unicodedata import normalize

import numpy as np
from IPython.display import display

from ..checking import reading, record
from ..checking.exercise import BLANK, Exercise
from ..checking.feedback import HEADINGS, UNFINISHED, Text, code
from .sheet import Sheet, pose

# A hub sets the first, and the marker both. They outrank what is typed in the notebook.
STUDENT, SEED = "CHAPTER3_STUDENT", "CHAPTER3_SEED"
OTHER_ID = "⚠️ **Another id was typed.**"
SO_FAR = "📝 **Not marked yet.**"


class Homework:
    """The problems, with the numbers that follow from a student's id and the lecturer's seed."""

    def __init__(self, student: object, seed: object) -> None:
        typed = str(student)
        self.student = os.environ.get(STUDENT, typed)
        if not plain(self.student):
            raise ValueError("Type your student id in the cell above, and run all the cells again.")
        self._seed = seed_for(self.student, os.environ.get(SEED, seed))
        sheet = Sheet(self._seed)
        self.ask, self.given = sheet.ask, sheet.given
        said = f"These numbers are for {code(self.student)}."
        if plain(typed) not in ("", plain(self.student)):
            said = f"{OTHER_ID} It was {code(typed)}. {said}"
            record.report(typed=typed)
        display(Text(said))

    def random(self, name: str) -> np.random.RandomState:
        """For a lecturer's own problem: a generator that starts the same for this student."""
        return np.random.RandomState(list(sha256(f"{name} {self._seed}".encode()).digest()))

    def check(self, key: str, attempt: Any) -> None:
        """Try a function on a case or two. Of a value, say only whether it has the right form."""
        if SEED in os.environ:
            return  # the marker's own check follows
        said = first_look(pose(key, self._seed).exercise, attempt)
        display(Text(said))
        # nbgrader's Validate looks for errors. Elsewhere, one would stop Run All Cells.
        if os.environ.get("NBGRADER_EXECUTION") == "validate" and not said.startswith(SO_FAR):
            raise Unsolved(said.replace("**", ""))


class Unsolved(AssertionError):
    def _render_traceback_(self) -> list[str]:  # IPython shows this, and none of our code
        return [str(self)]


def plain(student: str) -> str:
    """Capitals, accents, spaces and punctuation differ between keyboards, so they do not count."""
    return "".join(filter(str.isalnum, normalize("NFKD", student).casefold()))


def seed_for(student: str, seed: object) -> str:
    return f"{seed} {plain(student)}"


def first_look(exercise: Exercise, attempt: Any) -> str:
    if callable(exercise.answer):
        return _on_visible_cases(exercise, attempt)
    blanks = [reading.is_blank(value) for value in reading.flat(attempt)]
    if blanks and all(blanks):
        return str(BLANK)
    if fault := exercise.wrong_form(attempt):
        return f"{HEADINGS['wrong']} {fault}"
    if any(blanks):
        return f"{UNFINISHED} Each value that is right earns its share of the points."
    return f"{SO_FAR} It has the right form. That does not say whether it is right."


def _on_visible_cases(exercise: Exercise, attempt: Any) -> str:
    cases = exercise.cases()
    few = cases[: 2 if len(cases) > 3 else 1]
    parts = [replace(part, advice="") for part in exercise.parts]
    visible = replace(exercise, cases=lambda: few, parts=parts, mistakes={}, fault=None, judge=None)
    verdict = visible.verdict(attempt)
    if verdict.status != "right":
        return str(verdict)
    tried = "the visible case" if len(few) == 1 else "both visible cases"
    return f"{SO_FAR} It passed {tried}. It is marked on others too, so test it yourself."
