"""Problems in a notebook. A problem's key is its module and its name, as in "knn.vote"."""

from copy import deepcopy
from dataclasses import dataclass
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display

from ..checking import record
from ..checking.feedback import Feedback, Text
from ..plotting.still import show
from .finding import pose, problems_of
from .problem import Task

__all__ = ["Sheet", "pose", "problems_of"]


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
