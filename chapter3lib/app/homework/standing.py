"""Does a mark in the gradebook still hold for the files as they are now?"""

import json
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import is_locked

from ..running.files import files_in, is_notebook
from . import handed_in
from .running import Run

RECORD = "chapter3_marking"  # in a marked notebook's metadata: {"files", "limits", "notes"}
NOT_YET = "handed in, but not marked yet: run nbgrader autograde"
CHANGED = "the work or the assignment has changed since it was marked: run nbgrader autograde"
GONE = "marked earlier, but no longer among the submitted files"
NOTHING = "nothing handed in"
BY_HAND = "needs marking by hand"


@dataclass(frozen=True)
class Places:
    """Where one student's work on one assignment is, at each stage."""

    config: Any
    course: Any
    assignment: str
    student: str

    def folder(self, stage: str) -> Path:
        owner = "." if stage in ("source", "release") else self.student
        directory = getattr(self.course, f"{stage}_directory")
        return Path(self.course.format_path(directory, owner, self.assignment))

    @property
    def worked_as(self) -> str:
        """The id that gives this student's numbers."""
        return str(Run(config=self.config).worked_as.get(self.student, self.student))

    def find(self, notebook: Any, released: Any) -> handed_in.Work:
        names = [f"{each.name}.ipynb" for each in notebook.assignment.notebooks]
        return handed_in.find(self.folder("submitted"), released, f"{notebook.name}.ipynb", names)

    def digest(self, notebook: Any) -> str:
        """Of all the files, the tests and the id that the gradebook's `notebook` is marked from."""
        tests = sorted((cell.name, cell.source) for cell in notebook.source_cells)
        digest = sha256(ascii([self.worked_as, tests]).encode())
        for stage in ("submitted", "release", "source"):
            for path in files_in(folder := self.folder(stage)):
                if stage != "source" or not is_notebook(path):
                    digest.update(ascii(path.relative_to(folder).as_posix()).encode())
                    with path.open("rb") as file:
                        digest.update(file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def marked(self, notebook: Any) -> Any:
        """The marked notebook, as JSON. None if marking did not get to its end."""
        try:
            marked = json.loads((self.folder("autograded") / f"{notebook.name}.ipynb").read_bytes())
        except (OSError, ValueError):
            return None
        ran = any(cell.get("execution_count") for cell in marked["cells"])
        return marked if ran or RECORD in marked["metadata"] else None

    def has_changed(self, notebook: Any, marked: Any) -> bool:
        if record := marked["metadata"].get(RECORD):
            return bool(record["files"] != self.digest(notebook))
        # A course in format 1 has no record, but it has the student's lines as they were marked.
        released = nbformat.read(self.folder("release") / f"{notebook.name}.ipynb", 4)
        work = self.find(notebook, released)
        given = {each.id for each in released.cells if is_locked(each)}
        cells = [cell for cell in work.cells if cell.kind == "code" and cell.id not in given]
        lines = "\n".join(handed_in.own_text(cells, released)).splitlines()
        text = "\n".join("".join(cell["source"]) for cell in marked["cells"])
        return not work.cells or not all(line in text for line in lines)


@dataclass(frozen=True)
class Standing:
    """`mark` is after any `penalty`, and None if there is none. If it is not `current`, then even
    the points for single problems are out of date."""

    mark: float | None
    notes: list[str]
    current: bool = False
    penalty: float = 0


def standing(places: Places, work: Any) -> Standing:
    """Of one submitted notebook in the gradebook."""
    marked = places.marked(work.notebook)
    if not files_in(places.folder("submitted")):
        fault = GONE if marked else NOTHING
    elif not marked:
        fault = NOT_YET
    else:
        fault = CHANGED if places.has_changed(work.notebook, marked) else ""
    if fault and any(grade.manual_score is None for grade in work.grades):
        return Standing(None, [fault])

    notes = [fault] if fault else list(marked["metadata"].get(RECORD, {}).get("notes", []))
    if late := work.assignment.total_seconds_late:
        notes.append("late")
    if any(grade.manual_score is None and grade.auto_score is None for grade in work.grades):
        return Standing(None, [*notes, BY_HAND], current=True)
    if any(grade.needs_manual_grade for grade in work.grades):
        notes.append("a mark given by hand is older than the last marking: look at it again")
    penalty = 0.0
    if late:  # worked out now, since the deadline and the marks may have changed
        rule = AssignLatePenalties(config=places.config).plugin_class(config=places.config)
        asked = rule.late_submission_penalty(places.student, work.score, late) or 0
        penalty = min(max(asked, 0), work.score)
    return Standing(round(work.score - penalty, 2), notes, True, penalty)
