"""Which of a student's files is their homework. It is known by its cells, not by its name."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbgrader.utils import is_grade, is_solution

from ..grading.lessons import Notebook, identify, text_of
from ..running.files import files_in, is_notebook
from .answers import defined_in

SEED = re.compile(r'Homework\(student, seed=("(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*")\)')


@dataclass(frozen=True)
class Cell:
    """What is taken of a student's cell. Its outputs and its other metadata are never read."""

    kind: str
    source: str
    id: str
    grade_id: str
    attachments: Any


@dataclass(frozen=True)
class Work:
    """With no cells there is nothing to mark, and the notes say why."""

    cells: list[Cell] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def seed(self) -> str | None:
        """The one that gave the student their numbers."""
        found = (SEED.search(cell.source) for cell in self.cells if cell.kind == "code")
        return next((json.loads(match[1]) for match in found if match), None)


def name_of(cell: Any) -> str:
    """Of a released cell."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id") or cell.get("id"))


def find(folder: Path, released: Any, name: str, names: Sequence[str] = ()) -> Work:
    """The one notebook with work in it. Of several, the one that has the released `name`.
    `names` are those of all the assignment's notebooks."""
    copies, refused = {}, {}
    for path in filter(is_notebook, files_in(folder)):
        place = path.relative_to(folder).as_posix()
        named_after = [each for each in names if path.name.startswith(Path(each).stem)]
        if max(named_after, key=len, default=name) != name:
            continue
        try:
            cells = _read(path)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            refused[place] = "is damaged"
            continue
        if fault := _not_this_homework(cells, released):
            refused[place] = fault
        else:
            copies[place] = cells
    reasons = [f"{place} {fault}" for place, fault in refused.items()]
    if not copies:
        return Work(notes=reasons or ["no notebook was handed in"])

    places = sorted(copies, key=lambda place: place != name)
    different: dict[frozenset[str], str] = {}
    for place in places:
        different.setdefault(frozenset(own_text(copies[place], released)), place)
    worked_on = [place for text, place in different.items() if text]
    if len(worked_on) > 1 and worked_on[0] != name:
        return Work(notes=[f"{' and '.join(worked_on)} differ: keep only the one to be marked"])
    chosen, *others = worked_on or places[:1]
    notes = [f"{place} differs from {chosen}, and was not marked" for place in others]
    notes += [reason for reason in reasons if not worked_on or reason.endswith("is damaged")]
    return Work(copies[chosen], notes)


def own_text(cells: Iterable[Cell], released: Any) -> set[str]:
    """What the student wrote, apart from their id."""
    given = {cell.source.strip() for cell in released.cells} | {""}
    written = {cell.source.strip() for cell in cells} - given
    return {text for text in written if not (SEED.search(text) or _is_id(text))}


def _is_id(text: str) -> bool:
    return bool(re.fullmatch(r"student *=.*", text))


def _not_this_homework(cells: list[Cell], released: Any) -> str:
    marked = [cell for cell in released.cells if is_grade(cell) or is_solution(cell)]
    names, tests = set(map(name_of, marked)), {cell.source for cell in filter(is_grade, marked)}
    if any({cell.id, cell.grade_id} & names or cell.source in tests - {""} for cell in cells):
        return ""
    code = tuple(cell.source for cell in cells if cell.kind == "code")
    if identify(Notebook(code, tuple(cell.source for cell in cells if cell.kind == "markdown"))):
        return "is a lesson, not the homework"
    if any("Sheet(seed" in source for source in code):
        return "is a practice sheet, not the homework"
    asked = {name for cell in filter(is_solution, marked) for name in defined_in(cell.source)}
    return "" if any(asked & defined_in(source) for source in code) else "is not this homework"


def _read(path: Path) -> list[Cell]:
    """Lenient, since Jupyter opens many a notebook that its own schema refuses."""
    return [
        Cell(
            kind=str(cell["cell_type"]),
            source=text_of(cell),
            id=str(cell.get("id")),
            grade_id=str(((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")),
            attachments=cell.get("attachments"),
        )
        for cell in json.loads(path.read_bytes())["cells"]
    ]
