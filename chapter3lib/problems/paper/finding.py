"""What a paper problem is, and where a lesson's are found."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from numpy.random import RandomState

from ..problem import Problem, Task


def on_paper(title: str) -> Callable[[Callable[[RandomState], Task]], Problem]:
    """A problem that no notebook poses. It has no stub, and the exam gives it its points."""
    return lambda pose: Problem(title, "by hand", 0, "", pose)


def paper_problems(lesson: str) -> dict[str, Problem]:
    """A lesson's paper problems in order, by key. A lesson without a module has none."""
    path = f"{__package__}.{lesson}"
    module = import_module(path) if lesson.isidentifier() and find_spec(path) else None
    return {f"{lesson}.{name}": getattr(module, name) for name in getattr(module, "__all__", [])}
