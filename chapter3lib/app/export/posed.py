"""A paper problem with one draw of its numbers, as an exam or a question bank needs it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from textwrap import dedent

import numpy as np
from matplotlib.figure import Figure

from ...checking.exercise import Exercise
from ...checking.parts import unnamed
from ...checking.reading import flat
from ...problems.problem import Problem, Task

POINTS = 12  # for each problem; most ratios of shares divide it into whole numbers
PATIENCE = 200  # repeats in a row, after which the problems are taken to have no other numbers
EXACT = 1e-5  # a tolerance below this allows only for the computer's rounding


@dataclass(frozen=True)
class Blank:
    """One number that the student gives."""

    label: str
    value: float
    tolerance: float
    points: int
    advice: str

    def accepts(self, value: float) -> bool:
        return abs(value - self.value) <= self.tolerance + EXACT


@dataclass(frozen=True)
class Posed:
    """Its texts are Markdown. `mistakes` maps each remark to a value for each blank."""

    title: str
    text: str
    solution: str
    blanks: list[Blank]
    mistakes: dict[str, list[float]]
    task: Task

    def mistakes_in(self, place: int) -> dict[float, str]:
        """The wrong values of one blank, with their remarks. Where two mistakes give the same
        value, the one that spoils fewer blanks is the likelier cause."""

        def spoiled(remark: str) -> int:
            return sum(not b.accepts(value) for b, value in zip(self.blanks, self.mistakes[remark]))

        found: dict[float, str] = {}
        for remark in sorted(self.mistakes, key=spoiled):
            if not self.blanks[place].accepts(value := self.mistakes[remark][place]):
                found.setdefault(value, remark)
        return found

    def figure(self) -> Figure | None:
        """The margins are fixed, as measuring them would double the time. They leave room for a
        legend above the plot, or beside a square one."""
        if not self.task.picture:
            return None
        figure = Figure(figsize=(6.4, 4.4))
        self.task.picture(figure.add_axes((0.12, 0.12, 0.8, 0.74)))
        return figure


def versions(problems: Mapping[str, Problem], seed: str) -> Iterator[list[Posed]]:
    """These problems again and again, never with all the same numbers, until there are no more."""
    seen, repeats = set(), 0
    for draw in count():
        posed = [_posed(problem, f"{key} {seed} {draw}") for key, problem in problems.items()]
        wording = tuple((each.text, each.task.alt) for each in posed)
        repeats = repeats + 1 if wording in seen else 0
        if repeats == PATIENCE:
            return
        if not repeats:
            seen.add(wording)
            yield posed


def generator(seed: str) -> np.random.RandomState:
    return np.random.RandomState(np.frombuffer(sha256(seed.encode()).digest(), "<u4"))


def written(number: float) -> str:
    """With no exponent and no trailing zeros, as in "-0.25"."""
    return f"{number:z.6f}".rstrip("0").rstrip(".")


def _posed(problem: Problem, seed: str) -> Posed:
    task = problem.pose(generator(seed))
    exercise = task.exercise
    mistakes = {
        remark: [round(float(value), 4) for value in flat(values)]
        for remark, values in exercise.mistakes.items()
    }
    text, solution = dedent(task.text).strip(), dedent(exercise.explanation).strip()
    return Posed(problem.title, text, solution, _blanks(exercise), mistakes, task)


def _blanks(exercise: Exercise) -> list[Blank]:
    values = flat(exercise.answer)
    parts = exercise.parts or unnamed(values)
    shares = np.cumsum([0, *(part.share for part in parts)])
    points = np.diff(np.round(POINTS * shares / shares[-1])).astype(int).tolist()
    blanks = []
    for part, value, worth in zip(parts, values, points):
        tolerance = exercise.tolerance if part.tolerance is None else part.tolerance
        if part.kind == "count" or tolerance < EXACT:
            tolerance = 0
        blanks.append(Blank(part.label, round(float(value), 6), tolerance, worth, part.advice))
    return blanks
