"""The table of results: a row for each notebook, and a column for each exercise."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from ...tables.writing import csv_bytes
from .lessons import course
from .marking import Marks


def write_sheet(marks: list[Marks], folder: Path, path: Path) -> None:
    most = max(len(lesson.exercises) for lesson in course())
    exercises = [f"exercise {number}" for number in range(1, most + 1)]
    copies = Counter(map(_work, marks))
    rows = []
    for each in marks:
        student, graded = each.submission.student, each.status == "graded"
        notes = [f"Exercise {n}: {r.remark}" for n, r in enumerate(each.results, 1) if r.remark]
        if each.lesson and (count := copies[_work(each)]) > 1:
            notes.insert(0, f"One of this student's {count} copies of the lesson.")
        rows.append(
            {
                "student": _text(student),
                "lesson": each.lesson.name if each.lesson else None,
                "status": each.status,
                "right": each.right if graded else None,
                "out of": len(each.results) if graded else None,
                "notes": _text(" | ".join(notes + each.notes)) or None,
                "file": _text(each.submission.path.relative_to(folder).as_posix()),
            }
            | {column: result.status for column, result in zip(exercises, each.results)}
        )
    columns = ["student", "lesson", "status", "right", "out of", *exercises, "notes", "file"]
    table = pd.DataFrame(rows, columns=columns).astype({"right": "Int64", "out of": "Int64"})
    path.write_bytes(csv_bytes(table))


def _work(marks: Marks) -> tuple[str, object]:
    """Whose work it is, and on what. A second download or copy gets a suffix to its name."""
    suffixes = r"( ?\(\d+\)|-Copy\d+|( -)? [Cc]opy( \d+)?)+$"
    return re.sub(suffixes, "", marks.submission.student), marks.lesson


def _text(text: str) -> str:
    """One line of valid Unicode, which a file's name or an error's message need not be."""
    line = " ".join(text.replace("\0", " ").splitlines())
    return line.encode("utf-8", "backslashreplace").decode()
