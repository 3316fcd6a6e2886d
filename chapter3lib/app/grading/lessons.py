"""What grading needs to know of each lesson, read from the shipped notebooks."""

import ast
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ...checking.calls import checks_in
from ..course import lesson_files, tagged
from ..lab.migration import migrated

IMPORT = re.compile(r"chapter3lib\.exercises(?:\s+import\s+|\.)(\w+)")
OWN = re.compile(r"(?m)^(\w+) *= *(?:\w+\.)?Exercise\(")


@dataclass(frozen=True)
class Notebook:
    """The text of the cells. Saved outputs are never read."""

    code: tuple[str, ...]
    prose: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    module: str  # in chapter3lib.exercises
    exercises: tuple[str, ...]  # in the lesson's order
    imports: str  # those of its first cell
    pictures: frozenset[str]  # statements that only show something, and so can be left out
    stubs: frozenset[str]  # the functions that only the learner defines


def read_notebook(path: Path) -> Notebook:
    """Lenient, since Jupyter opens many a notebook that its own schema refuses."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        texts = [(cell["cell_type"], text_of(cell)) for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("The file is damaged, or is not a Jupyter notebook.") from None
    return Notebook(
        code=tuple(migrated(text) for kind, text in texts if kind == "code"),
        prose=tuple(text for kind, text in texts if kind == "markdown"),
    )


def text_of(cell: Any) -> str:
    """JSON can hold half of a character, which cannot be sent on or saved."""
    return "".join(cell.get("source") or "").encode(errors="replace").decode()


def own_exercises(code: str) -> list[str]:
    """Those that a notebook makes for itself. Its student could change their answers."""
    return list(dict.fromkeys(OWN.findall(code)))


@cache
def course() -> tuple[Lesson, ...]:
    """The lessons that have exercises in `chapter3lib.exercises`."""
    return tuple(filter(None, map(_lesson, lesson_files())))


def identify(notebook: Notebook) -> Lesson | None:
    """Go by what is inside, since learning platforms rename files. One shared name is no proof."""
    code, prose = "\n".join(notebook.code), "\n".join(notebook.prose).splitlines()
    imported, checked = IMPORT.findall(code), set(checks_in(code))

    def evidence(lesson: Lesson) -> int:
        marks = (lesson.module in imported) + (lesson.title in prose)
        return 2 * marks + len(checked.intersection(lesson.exercises))

    best = max(course(), key=evidence)
    return best if evidence(best) >= 2 else None


def lessons_in(notebook: Notebook) -> list[Lesson]:
    """The lesson that it is, and any other whose exercises it imports and checks."""
    code, best = "\n".join(notebook.code), identify(notebook)
    imported, checked = IMPORT.findall(code), set(checks_in(code))
    return [
        lesson
        for lesson in course()
        if lesson == best or (lesson.module in imported and checked.intersection(lesson.exercises))
    ]


def _lesson(path: Path) -> Lesson | None:
    """From the tags of the course's own notebook. A handed-in one need have none."""
    cells = json.loads(path.read_bytes())["cells"]

    def code(tag: str) -> list[str]:
        return ["".join(cell["source"]) for cell in cells if tagged(cell, tag)]

    def defined(exercise: bool) -> frozenset[str]:
        lines = (line for c in cells if tagged(c, "exercise") == exercise for line in c["source"])
        return frozenset(re.findall(r"(?m)^def (\w+)", "\n".join(lines)))

    first = ast.parse("".join(code("setup")[:1])).body
    imports = [ast.unparse(each) for each in first if isinstance(each, ast.Import | ast.ImportFrom)]
    if not (modules := IMPORT.findall("\n".join(imports))):
        return None
    own = own_exercises("\n".join("".join(cell["source"]) for cell in cells))
    checked = [name for name in checks_in("\n".join(code("exercise"))) if name not in own]
    return Lesson(
        name=path.stem,
        title=cells[0]["source"][0].strip(),
        module=modules[0],
        exercises=tuple(dict.fromkeys(checked)),
        imports="\n".join(imports),
        pictures=frozenset(ast.unparse(ast.parse(each).body[-1]) for each in code("picture")),
        stubs=defined(exercise=True) - defined(exercise=False),
    )
