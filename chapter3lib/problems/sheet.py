"""Problems in a notebook. A problem's key is its module and its name, as in "knn.vote"."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from numpy.random import RandomState

from ..checking import record
from ..checking.feedback import Feedback, Text
from ..plotting.still import show
from .problem import Problem, Task


def problems_of(lesson: str) -> dict[str, Problem]:
    """A lesson's problems in order, by key. A lesson without a module has none."""
    module = f"{__package__}.{lesson}"
    names = vars(import_module(module)) if lesson.isidentifier() and find_spec(module) else {}
    return {f"{lesson}.{name}": each for name, each in names.items() if isinstance(each, Problem)}


def pose(key: str, seed: object) -> Task:
    """The problem with this seed's numbers, which are the same on every machine."""
    return _posed(key, f"{seed}")


@lru_cache(maxsize=16)  # one problem is posed to ask it, to give its data, and to check it
def _posed(key: str, seed: str) -> Task:
    problem = problems_of(key.partition(".")[0]).get(key)
    if not problem:
        raise ValueError(f"This edition of the course has no problem called {key!r}.")
    digest = sha256(f"{key} {seed}".encode()).digest()
    task = problem.pose(RandomState(int.from_bytes(digest[:4], "big")))
    return replace(task, exercise=replace(task.exercise, starter=problem.stub))


@dataclass
class Sheet:
    """Each seed, a number or a word, gives the problems other numbers."""

    seed: object

    def ask(self, key: str) -> None:
        """Show the problem."""
        task = self._task(key)
        display(Text(dedent(task.text).strip()))
        if task.picture:
            task.picture(plt.subplots(figsize=(6.4, 4.8), layout="constrained")[1])
            show(task.alt)

    def given(self, key: str) -> SimpleNamespace:
        """The problem's data. It is a new copy each time, so you may change it."""
        return SimpleNamespace(**deepcopy(dict(self._task(key).given)))

    def check(self, key: str, attempt: Any) -> Feedback:
        """Say whether the attempt is right and, if it is not, what went wrong."""
        feedback = self._task(key).exercise.check(attempt)
        if feedback.status == "right":
            record.remember(f"problems.{key}")
        return feedback

    def _task(self, key: str) -> Task:
        return pose(key, self.seed)
