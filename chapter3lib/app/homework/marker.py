"""What `nbgrader autograde` does here. nbgrader makes this exporter before it touches any file, and
then hands it each notebook."""

import os
import shutil
from glob import glob
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import NbGraderException
from nbgrader.utils import is_grade, is_locked, is_solution, is_task, remove

from ..running import sandbox
from ..running.files import files_in
from ..running.kernel import Rules
from . import arranging, handed_in
from .handed_in import name_of
from .release import bar_plain_marking
from .running import Marking, Result, Run
from .standing import RECORD, Places

# Of a student's other files, only these stay where formgrader serves them. None can hold a script.
HARMLESS = {".csv", ".gif", ".jpeg", ".jpg", ".png", ".py", ".txt"}


class Marker(NotebookExporter):
    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        converter: Any = self.parent
        self.converter, self.course, self.run = converter, converter.coursedir, Run(parent=self)
        self.limits = [self.run.timeout, self.run.memory]
        self.changed: set[tuple[str, str]] = set()  # a student's id, and a notebook's
        try:
            self._refuse_if_unsafe()
            self._choose_the_work()
        except ValueError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    def from_filename(self, filename: str, resources: Any = None, **more: Any) -> Any:
        """nbgrader calls this for the handed-in notebook, and then for what that call wrote."""
        about = resources["nbgrader"]
        places = Places(self.config, self.course, about["assignment"], about["student"])
        if Path(filename).parent == places.folder("autograded"):
            return super().from_filename(filename, resources, **more)
        with Gradebook(self.course.db_url) as gradebook:
            work = gradebook.find_submission_notebook(
                about["notebook"], places.assignment, places.student
            )
            marked = self._mark(places, work)
            gradebook.db.commit()
        return self.from_notebook_node(marked, resources, **more)

    def _refuse_if_unsafe(self) -> None:
        if not self.run.enabled:
            raise ValueError("Nothing was marked: marks come from running, so drop --no-execute.")
        if not self.run.no_sandbox:
            sandbox.require("c.Run.no_sandbox = True in nbgrader_config.py")

    def _choose_the_work(self) -> None:
        """nbgrader goes by file names and timestamps. Give it the folders whose marks are missing
        or out of date, each with the names of the notebooks that it should hold."""
        chosen, skipped = {}, 0
        with Gradebook(self.course.db_url) as gradebook:
            for places in self._submissions():
                if not files_in(places.folder("submitted")):
                    continue
                notebooks = self._notebooks_of(places, gradebook)
                due = [each.name for each in notebooks if self._is_due(places, each)]
                folder = places.folder("submitted")
                if due or self.converter.force:
                    chosen[str(folder)] = [f"{folder / each.name}.ipynb" for each in notebooks]
                else:
                    skipped += 1
                for notebook in notebooks:
                    bar_plain_marking(notebook)
            gradebook.db.commit()
        if skipped:
            self.log.info("Skipping %d submissions whose marks are up to date", skipped)
        self.converter.assignments, self.converter.force = chosen, True

    def _submissions(self) -> list[Places]:
        course, found = self.course, []
        pattern = course.format_path(course.source_directory, ".", course.assignment_id)
        for assignment in (Path(path).name for path in glob(pattern) if os.path.isdir(path)):
            pattern = course.format_path(course.submitted_directory, course.student_id, assignment)
            students = (Path(path).parent.name for path in glob(pattern) if os.path.isdir(path))
            found += [Places(self.config, course, assignment, student) for student in students]
        if not found:
            raise ValueError(f"The course has no assignment {course.assignment_id} in source/.")
        return found

    def _notebooks_of(self, places: Places, gradebook: Any) -> list[Any]:
        advice = f"Run: nbgrader generate_assignment {places.assignment} --force"
        try:
            notebooks = gradebook.find_assignment(places.assignment).notebooks
        except MissingEntry:
            raise ValueError(f"{places.assignment} has not been generated. {advice}") from None
        for path in (places.folder("release") / f"{each.name}.ipynb" for each in notebooks):
            if not path.is_file():
                raise ValueError(f"Marking needs {path}, which is missing. {advice}")
        return [each for each in notebooks if Path(each.name).match(self.course.notebook_id)]

    def _is_due(self, places: Places, notebook: Any) -> bool:
        marked = places.marked(notebook)
        if not marked or places.has_changed(notebook, marked):
            self.changed.add((places.student, notebook.id))
            return True
        return bool(marked["metadata"].get(RECORD, {}).get("limits") != self.limits)

    def _mark(self, places: Places, work: Any) -> Any:
        """Returns the marked notebook, and puts its points in `work`, the gradebook's entry."""
        digest, name = places.digest(work.notebook), f"{work.name}.ipynb"
        notebook = nbformat.read(places.folder("release") / name, 4)
        found = places.find(work.notebook, notebook)
        tests = {cell.name: cell.source for cell in work.notebook.source_cells}
        for cell in filter(is_locked, notebook.cells):
            cell.source = tests[name_of(cell)]  # now with its hidden part

        shutil.rmtree(places.folder("feedback"), ignore_errors=True)
        result = self._run(places, found, notebook) if found.cells else Result(notebook.cells)
        notes = list(dict.fromkeys(found.notes + result.notes))
        for note in notes:
            self.log.warning("%s: %r", places.student, note)
        self._save(work, result, notebook.cells if found.cells else [])
        _tidy(places, keep=HARMLESS)
        notebook.cells = result.cells
        record = {"files": digest, "limits": self.limits, "notes": notes}
        notebook.metadata[RECORD] = record
        return notebook

    def _run(self, places: Places, found: handed_in.Work, released: Any) -> Result:
        _tidy(places)
        seed = released.metadata.chapter3_seed if found.seed is None else found.seed
        private = [self.course.root, self.config.Exchange.get("root")]
        rules = Rules(not self.run.no_sandbox, self.run.memory, [*map(Path, filter(None, private))])
        student, seconds = places.worked_as, self.run.timeout
        seconds = seconds if seconds and seconds > 0 else float("inf")
        marking = Marking(
            released.cells, student, seed, places.folder("autograded"), rules, seconds
        )
        result = marking.best_of(arranging.orders(released.cells, found.cells))
        if seed != released.metadata.chapter3_seed:
            result.notes.insert(0, f"marked with the seed in its notebook, {seed[:80]}")
        return result

    def _save(self, work: Any, result: Result, released: list[Any]) -> None:
        """The lecturer's own marks and comments are other fields, which are never written."""
        given = {cell.id: cell.source.strip() for cell in released}
        grades = {grade.name: grade for grade in work.grades}
        comments = {comment.name: comment for comment in work.comments}
        for cell, below in zip(result.cells, [*result.cells[1:], None]):
            blank = is_solution(cell) and cell.source.strip() == given.get(cell.id)
            if below and below.id not in given and below.source.strip():
                blank = False  # the answer may be in that cell of their own
            if is_solution(cell):
                comments[name_of(cell)].auto_comment = "No response." if blank else None
            if is_grade(cell) or is_task(cell):
                grade = grades[name_of(cell)]
                grade.auto_score = 0 if blank else result.points.get(cell.id)
                if grade.manual_score is None:
                    grade.needs_manual_grade = grade.auto_score is None
                elif (work.student.id, work.notebook.id) in self.changed:
                    grade.needs_manual_grade = True


def _tidy(places: Places, keep: set[str] | None = None) -> None:
    """nbgrader has copied the student's files beside the marked notebook, following links. Remove
    what it found through a link and, if `keep` lists endings, the files with other endings."""
    copies = places.folder("autograded")
    for copy in [path for path in copies.rglob("*") if path.is_file()]:
        place = copy.relative_to(copies)
        if copy.suffix == ".ipynb" or (places.folder("source") / place).exists():
            continue
        unwanted = keep is not None and copy.suffix.lower() not in keep
        if unwanted or (places.folder("submitted") / place).is_symlink():
            remove(copy)
