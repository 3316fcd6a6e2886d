"""What an assignment's hidden tests and solution regions use."""

import os
from typing import Any

from IPython.display import display

from ..checking import record
from ..checking.exercise import Exercise
from ..checking.feedback import HEADINGS, Text, Verdict, code
from .homework import SEED, STUDENT, Homework, Unsolved, seed_for
from .sheet import pose

EXAMPLE = "example"  # the seed in the lecturer's source, which no student's copy has


def mark(problem: str | Exercise, attempt: Any, sheet: Homework | None = None) -> None:
    """Report the verdict, show it with the worked solution, and raise unless it is "right".

    `problem` is an `Exercise`, or one of the course's keys, which needs the notebook's `sheet`.
    """
    exercise = problem if isinstance(problem, Exercise) else _exercise(problem, sheet)
    _announce(exercise, exercise.verdict(attempt))


def fail(key: str, cause: str) -> None:
    """For the marker, when the student's code ended before it gave an answer."""
    _announce(_exercise(key, None), Verdict("wrong", f"Your code gave no answer: {code(cause)}."))


def solution(key: str, sheet: Homework) -> Any:
    """The answer for this sheet's numbers. It shows the working too."""
    exercise = _exercise(key, sheet)
    display(exercise.solution())
    return exercise.answer


def _announce(exercise: Exercise, verdict: Verdict) -> None:
    record.report(share=verdict.share)
    remark = verdict.remark.removesuffix(Exercise.otherwise)
    if verdict.status == "right":
        said = f"{HEADINGS['right']} {remark}"
    elif verdict.share:
        said = f"◐ **Partly right.** {remark}"
    elif verdict.status == "not tried" and not verdict.heading:
        said = "✏️ **No answer.**"
    else:
        said = f"❌ **Not right.** {remark}"
    display(Text(f"{said}\n\n**Solution.**\n\n{exercise.solution().markdown}"))
    if verdict.status != "right":
        raise Unsolved("This answer is not wholly right.")


def _exercise(key: str, sheet: Any) -> Exercise:
    """When it marks, whatever the student has done to `sheet` makes no difference."""
    if SEED in os.environ:
        return pose(key, seed_for(os.environ[STUDENT], os.environ[SEED])).exercise
    if not sheet._seed.startswith(f"{EXAMPLE} "):
        raise ValueError("This line is for the marker, and for the lecturer's source notebook.")
    return pose(key, sheet._seed).exercise
