"""A lesson's problems as a notebook: for practice, or as the source of an nbgrader assignment."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...checking.feedback import plain_source
from ...problems.problem import Problem
from ...problems.sheet import pose, problems_of

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
IMPORTS = "import numpy as np\n\nimport chapter3lib as c3\nfrom chapter3lib.problems."
PRACTICE = """\
# {title}: problems

These problems go with [{title}](../{file}), from easy to hard. **Choose Run ▸ Run All Cells to \
see them.** Write each answer in the cell under its problem, and run that cell to have it checked.

For the same problems with other numbers, change the seed and run all the cells again."""
AFTERWARDS = "Save this notebook, and [00 · Start here](../00_start_here.ipynb) counts what you \
have solved."
HOMEWORK = """\
# {title}: homework

1. Type your student id in the next cell, as your lecturer lists it: your numbers follow from it. \
On the course's hub, leave it empty.
2. **Choose Run ▸ Run All Cells to see the problems.**
3. Write each answer in the cell under its problem. The cell after that takes a first look at it, \
and the full check comes after you hand in. You may add cells for your working.
4. Restart the kernel, run all the cells once more, and save. Hand in this file."""
# In a source, these stand for what `release` puts in their place.
EXAMPLE_ID, EXAMPLE_SEED = 'student = "example"', 'seed="example"'
AFTER_STARTER = "### BEGIN SOLUTION (students get the lines above)"


def has_problems(lesson: Path) -> bool:
    return bool(problems_of(lesson.stem[3:]))


def practice(lesson: Path) -> Any:
    """It has no outputs: the problems appear when it is run."""
    cells = [
        new_markdown_cell(PRACTICE.format(title=_title(lesson), file=lesson.name), id="title"),
        new_code_cell(f"{IMPORTS}sheet import Sheet\n\nsheet = Sheet(seed=1)", id="setup"),
    ]
    for number, (key, name, problem) in enumerate(_problems(lesson), 1):
        check = f'sheet.check("{key}", {name})'
        cells += [
            new_markdown_cell(f"## {number}. {_heading(problem)}", id=f"title-{number}"),
            new_code_cell(f'sheet.ask("{key}")', id=f"ask-{number}"),
            new_code_cell(f"{_stub(key, problem)}\n\n\n{check}", id=f"answer-{number}"),
        ]
    cells.append(new_markdown_cell(AFTERWARDS, id="end"))
    return new_notebook(cells=cells, metadata=from_dict(METADATA))


def assignment(lesson: Path) -> Any:
    """Each problem is four cells that stand alone, so that it can be deleted or moved."""
    setup = f"{IMPORTS}homework import Homework\n\nsheet = Homework(student, {EXAMPLE_SEED})"
    cells = [
        _graded(new_markdown_cell(HOMEWORK.format(title=_title(lesson))), "title"),
        new_code_cell(EXAMPLE_ID, id="student"),
        _graded(new_code_cell(setup), "setup"),
    ]
    for key, name, problem in _problems(lesson):
        answer = f"{_stub(key, problem)}\n\n{AFTER_STARTER}\n{_solution(key)}\n### END SOLUTION"
        test = (
            f'sheet.check("{key}", {name})\n### BEGIN HIDDEN TESTS\n'
            f'from chapter3lib.problems.marking import mark\n\nmark("{key}", {name}, sheet)\n'
            "### END HIDDEN TESTS"
        )
        label = key.replace(".", "-")
        cells += [
            _graded(new_markdown_cell(f"## {_heading(problem)}"), f"{label}-title"),
            _graded(new_code_cell(f'sheet.ask("{key}")'), f"{label}-ask"),
            _graded(new_code_cell(answer), f"{label}-answer", solution=True, locked=False),
            _graded(new_code_cell(test), label, grade=True, points=problem.points),
        ]
    return new_notebook(cells=cells, metadata=from_dict(METADATA))


def _graded(cell: Any, name: str, **role: object) -> Any:
    plain = {"grade": False, "solution": False, "locked": True, "task": False}
    cell.metadata.nbgrader = from_dict(plain | role | {"grade_id": name, "schema_version": 3})
    cell.id = name[-64:]
    return cell


def _solution(key: str) -> str:
    """A function is written out. A value depends on the student, so it is worked out when run."""
    name, answer = key.partition(".")[2], pose(key, 0).exercise.answer
    if callable(answer):
        return re.sub(r"^def \w+", f"def {name}", plain_source(answer))
    return f'from chapter3lib.problems.marking import solution\n\n{name} = solution("{key}", sheet)'


def _problems(lesson: Path) -> Iterator[tuple[str, str, Problem]]:
    for key, problem in problems_of(lesson.stem[3:]).items():
        yield key, key.partition(".")[2], problem


def _title(lesson: Path) -> str:
    return str(json.loads(lesson.read_bytes())["cells"][0]["source"][0].strip("#\n "))


def _heading(problem: Problem) -> str:
    points = "1 point" if problem.points == 1 else f"{problem.points} points"
    return f"{problem.title}\n\n*{problem.kind.capitalize()}, {points}.*"


def _stub(key: str, problem: Problem) -> str:
    """The cell fetches its own data, so that the problems can be worked in any order."""
    given = f'given = sheet.given("{key}")\n\n' if pose(key, 0).given else ""
    return given + dedent(problem.stub).strip()
