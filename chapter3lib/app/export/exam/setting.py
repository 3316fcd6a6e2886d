"""Which problems an exam has. Every variant has the same ones, so that it is as hard."""

from pathlib import Path

from ....problems.paper.finding import paper_problems
from ....problems.problem import Problem
from ..posed import generator

MINUTES_EACH = 10


def choose(lessons: list[Path], minutes: int, seed: str) -> dict[str, Problem]:
    """As many as fit the time, in the lessons' order. No lesson has a second problem until every
    lesson has one."""
    if minutes < MINUTES_EACH:
        raise ValueError(f"--minutes must be at least {MINUTES_EACH}, the time for one problem")
    sets = [paper_problems(lesson.stem[3:]) for lesson in lessons]
    if not any(sets):
        raise ValueError("these lessons have no problems for paper; choose from 01 to 20")
    random, turns = generator(seed), {}
    for problems in sets:
        for turn, key in zip(random.permutation(len(problems)), problems):
            turns[key] = (turn, random.rand())
    chosen = sorted(turns, key=turns.__getitem__)[: minutes // MINUTES_EACH]
    return {key: each for problems in sets for key, each in problems.items() if key in chosen}
