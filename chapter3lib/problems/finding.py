"""A problem, by its key: its module and its name, as in "knn.vote"."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec

from numpy.random import RandomState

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
