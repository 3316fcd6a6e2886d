"""What `nbgrader export` writes: a row for each student, and a column for each assignment."""

import sys
from collections.abc import Iterable
from glob import escape, glob
from pathlib import Path
from typing import Any
from unicodedata import combining, normalize

import pandas as pd
from nbgrader.plugins import ExportPlugin

from ...tables.writing import write_csv
from ..running.files import files_in, is_clutter
from .standing import NOT_YET, NOTHING, Places, Standing, standing

ABOUT = ["last_name", "first_name", "email"]


class RowPerStudent(ExportPlugin):
    def export(self, gradebook: Any) -> None:
        application: Any = self.parent
        self.course, path = application.coursedir, Path(self.to or "grades.csv")
        self.assignments = {each.name: each for each in gradebook.assignments}
        self.students = {each.id: each for each in gradebook.students}
        submitted = Path(self.course.root, self.course.submitted_directory)
        self.folders = {each.name for each in submitted.glob("*/") if not is_clutter(each.name)}

        names = _chosen(self.assignments, self.assignment)
        wanted = set(_chosen({*self.students, *self.folders}, self.student))
        rows = [self._row(ids, names) for ids in self._people() if wanted.intersection(ids)]
        columns = ["id", *ABOUT, *names, "total", "out of", "notes"]
        try:
            write_csv(pd.DataFrame(rows, columns=columns), path)
        except OSError as error:
            sys.exit(f"{path}: {error.strerror}. Name another file with --to.")
        self.log.info("Wrote the marks of %d students to %s", len(rows), path)

    def _people(self) -> list[list[str]]:
        """Each student's ids, the listed one first. A folder may be Carol where the list has carol.
        Two such ids that both have a name or an address in the list are two students."""
        alike: dict[str, list[str]] = {}
        for each in sorted({*self.students, *self.folders}):
            letters = (c for c in normalize("NFKD", each.strip().casefold()) if not combining(c))
            alike.setdefault("".join(letters), []).append(each)
        people = []
        for ids in alike.values():
            if sum(any(self._about(each)) for each in ids) > 1:
                people += [[each] for each in ids]
            else:
                people.append(sorted(ids, key=self._seems_unlisted))
        return sorted(people)

    def _seems_unlisted(self, student: str) -> tuple[bool, bool]:
        return not any(self._about(student)), student in self.folders

    def _about(self, student: str) -> list[Any]:
        return [getattr(self.students.get(student), field, None) for field in ABOUT]

    def _row(self, ids: list[str], names: list[str]) -> list[Any]:
        found = {name: self._of_person(ids, name) for name in names}
        marks = [each.mark for each in found.values()]
        # Work that waits for its mark leaves the total open. Work that never came counts nothing.
        counted: list[Any] = [each.mark for each in found.values() if each.notes != [NOTHING]]
        total = round(sum(counted), 2) if counted and None not in counted else None
        out_of = sum(self.assignments[name].max_score for name in names)
        notes = [f"{name}: {note}" for name, each in found.items() for note in each.notes]
        text = " ".join("; ".join(notes).split()).encode(errors="backslashreplace").decode()
        return [ids[0], *self._about(ids[0]), *marks, total, out_of, text or None]

    def _of_person(self, ids: list[str], assignment: str) -> Standing:
        everywhere = [Places(self.config, self.course, assignment, each) for each in ids]
        filed = [places for places in everywhere if files_in(places.folder("submitted"))]
        if len(filed) > 1:
            both = " and ".join(places.student for places in filed)
            return Standing(None, [f"handed in as {both}: keep only the one that counts"])
        found = map(self._of_id, filed or everywhere)
        return next((each for each in found if each.notes != [NOTHING]), Standing(None, [NOTHING]))

    def _of_id(self, places: Places) -> Standing:
        submissions = getattr(self.students.get(places.student), "submissions", [])
        works = {each.name: each.notebooks for each in submissions}.get(places.assignment)
        if not works:
            return Standing(None, [self._why_unmarked(places)])
        found = [standing(places, work) for work in works]
        marks: list[Any] = [each.mark for each in found]
        notes = list(dict.fromkeys(note for each in found for note in each.notes))
        return Standing(None if None in marks else round(sum(marks), 2), notes)

    def _why_unmarked(self, places: Places) -> str:
        folder = places.folder("submitted")
        if files_in(folder):
            return NOT_YET
        if exchange := self.config.Exchange.get("root"):
            waiting = Path(exchange, self.course.course_id, "inbound", places.student)
            if glob(escape(f"{waiting}+{places.assignment}+") + "*"):
                return "handed in, but not collected yet: run nbgrader collect"
        for stray in sorted(folder.parent.glob("*")):
            if stray.name not in self.assignments and not is_clutter(stray.name):
                return f"nothing in its folder, but {stray.name} lies beside that"
        return NOTHING


def _chosen(known: Iterable[str], wanted: list[Any]) -> list[str]:
    if unknown := set(map(str, wanted)) - set(known):
        sys.exit(f"The gradebook has no {min(unknown)!r}.")
    return sorted(map(str, wanted or known))
