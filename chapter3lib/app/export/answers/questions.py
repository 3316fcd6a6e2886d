"""The cells that ask for an answer, and which of them can be checked in a browser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from ....checking.feedback import plain_source
from ....checking.parts import Part, unnamed
from ....problems.problem import Task
from ...course import tagged
from ...grading.lessons import IMPORT
from ..python import desk, trial

SEEDS = range(1, 11)  # a problem's text and picture are made beforehand, for each of these
CELL = re.compile(
    r"(?P<before>given = sheet\.given\(.*\)\n+)?(?P<stub>(?s:.*?))"
    r"(?P<after>\n+(?:exercises\.(?P<exercise>\w+)\.check\("
    r"|sheet\.check\(\"(?P<problem>[\w.]+)\", )"
    r"(?P<argument>.*)\))\s*"
)


@dataclass(frozen=True)
class Question:
    """Its notebook's cell is `before + stub + after`. The learner rewrites the stub."""

    key: str
    seed: int
    cell: str  # the id
    before: str
    stub: str
    after: str
    argument: str  # of the check
    task: Task

    @property
    def fields(self) -> list[Part]:
        """A part for each `...` of the stub; or none, if the answer takes code."""
        exercise = self.task.exercise
        if callable(exercise.answer) or self.task.given:
            return []
        several = isinstance(exercise.answer, tuple)
        parts = exercise.parts or unnamed(exercise.answer if several else [exercise.answer])
        single = not any(part.kind == "array" for part in parts)
        return list(parts) if single and len(parts) == self.stub.count("...") else []

    def code_for(self, answer: Any) -> str:
        """What a learner would write to give this answer."""
        if callable(answer):
            return re.sub(r"^def \w+", f"def {self.argument}", plain_source(answer))
        return f"from numpy import array, inf\n{self.argument} = {answer!r}"


def exercises_in(lesson: Path) -> list[Question]:
    """The course's own. One that the notebook makes for itself is left to the notebook."""
    cells = nbformat.read(lesson, 4).cells
    modules = IMPORT.findall("\n".join(cell.source for cell in cells if tagged(cell, "setup")))
    return [
        _question(f"exercises.{modules[0]}.{found['exercise']}", 0, cell, found)
        for cell, found in _checking(cells)
        if modules and found["exercise"] and tagged(cell, "exercise")
    ]


def problems_in(sheet: Path) -> list[Question]:
    """Each problem, with each seed."""
    return [
        _question(f"problems.{found['problem']}", seed, cell, found)
        for cell, found in _checking(nbformat.read(sheet, 4).cells)
        for seed in SEEDS
    ]


def working(questions: list[Question], python: Path) -> set[str]:
    """The keys of those that the site's Python poses in the same words, and whose solution it
    finds right, with every seed."""
    calls: list[trial.Call] = []
    solutions: dict[str, list[str]] = {}  # by module: one answer may use an earlier one
    for each in questions:
        earlier = solutions.setdefault(each.key.rpartition(".")[0], [])
        solution = each.code_for(each.task.exercise.answer)
        values = [each.key, each.seed, solution, each.argument, [*earlier]]
        calls += [(f"{desk.__name__}.prepare", values[:2]), (f"{desk.__name__}.check", values)]
        if not each.seed:
            earlier.append(solution)
    replies = [reply.get("result") for reply in trial.run(python, calls)] if calls else []
    failing = {
        each.key
        for each, text, checked in zip(questions, replies[::2], replies[1::2])
        if text != each.task.text or not checked or checked["status"] != "right"
    }
    return {each.key for each in questions} - failing


def _checking(cells: list[Any]) -> Iterator[tuple[Any, re.Match[str]]]:
    for cell in cells:
        if cell.cell_type == "code" and (found := CELL.fullmatch(cell.source)):
            yield cell, found


def _question(key: str, seed: int, cell: Any, found: re.Match[str]) -> Question:
    texts = (found[name] or "" for name in ("before", "stub", "after", "argument"))
    before, stub, after, argument = texts
    return Question(key, seed, cell.id, before, stub, after, argument, desk.task(key, seed))
