"""A problem is a function from a random generator to a task, so a seed gives it its numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from numpy.random import RandomState  # whose streams NumPy promises never to change

from ..checking.exercise import Exercise

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any  # the web edition poses problems where there is no matplotlib

Kind = Literal["by hand", "code", "diagnose", "new data"]


@dataclass(frozen=True, kw_only=True)
class Task:
    """One seed's version of a problem.

    `text` is its Markdown, and `given` the data that the learner may use, by name. `picture`
    draws on an axes, and `alt` describes that picture without giving the answer away.
    """

    text: str
    exercise: Exercise
    given: Mapping[str, Any] = field(default_factory=dict)
    picture: Callable[[Axes], object] | None = None
    alt: str = ""


@dataclass(frozen=True)
class Problem:
    """`stub` is the learner's cell, the same for every seed. It defines the name that is checked,
    which is the name of `pose`. It may use `np` and `given.NAME`."""

    title: str
    kind: Kind
    points: int
    stub: str
    pose: Callable[[RandomState], Task]


def problem(
    title: str, kind: Kind, points: int, stub: str
) -> Callable[[Callable[[RandomState], Task]], Problem]:
    return lambda pose: Problem(title, kind, points, stub, pose)
