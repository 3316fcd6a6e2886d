"""What a learner has solved in their working copy, and where to go on."""

import json
import tomllib
from pathlib import Path
from typing import Any

from .._files import COURSE_FILE, shipped
from ..checking import record
from ..checking.calls import checks_in
from ..checking.feedback import HEADINGS, Text

RIGHT, WRONG, NOT_TRIED = RANKED = [heading.split()[0] for heading in HEADINGS.values()]
KEY = f"{RIGHT} solved, {WRONG} not yet, {NOT_TRIED} not tried. Quizzes are not counted."


def progress(folder: str | Path = ".") -> Text:
    """A row for each lesson that is begun. What has once been solved stays solved."""
    course, rows = shipped("notebooks"), []
    unfinished: list[tuple[int, str]] = []  # a lesson's place in the course, and a link
    latest = 0
    for place, lesson in enumerate(_lessons(Path(folder))):
        number, title = lesson.name[:2], _cells(lesson)[0]["source"][0].strip("#\n ")
        links = {lesson: f"[{title}]({lesson.name})"}
        for found in course.glob(f"problems/{number}_*.ipynb"):
            links[found] = f"[the problems of lesson {number}](problems/{found.name})"
        marks = [_marks(each, Path(folder)) for each in links]
        if number != "00":  # whoever asks is on that page already
            unfinished += [(place, a) for a, m in zip(links.values(), marks) if {*m} != {RIGHT}]
        if any({*each} != {NOT_TRIED} for each in marks):
            rows.append(f"| {links[lesson]} | {' | '.join(map(' '.join, [*marks, []][:2]))} |")
            latest = place
    if not rows:
        nothing = "No exercise or problem is solved yet. Quizzes are not counted."
        return Text(f"{nothing} Start with {unfinished[0][1]}." if unfinished else nothing)
    # A learner may skip lessons, so look ahead first, and only then back.
    ahead = [link for place, link in unfinished if place >= latest]
    links_on = ahead + [link for _, link in unfinished]
    advice = f"Go on with {links_on[0]}." if links_on else "You have solved everything."
    table = "\n".join(["| Lesson | Exercises | Problems |", "|:--|:--|:--|", *rows])
    return Text(f"{advice}\n\n{table}\n\n{KEY}")


def _lessons(working_copy: Path) -> list[Path]:
    """Those of the course that it follows, in order. A lecturer's own notebook has no record."""
    lessons = {path.name[:2]: path for path in shipped("notebooks").glob("[0-9][0-9]_*.ipynb")}
    numbers = sorted(lessons)
    if (working_copy / COURSE_FILE).exists():
        numbers = tomllib.loads((working_copy / COURSE_FILE).read_text("utf-8"))["lessons"]
    return [lessons[number] for number in numbers if number in lessons]


def _marks(original: Path, working_copy: Path) -> list[str]:
    """For each of the original's checks, its best result: in the record that checks keep, or
    saved in any copy that has kept the notebook's number."""
    folder = working_copy / original.parent.relative_to(shipped("notebooks"))
    copies = [_results(copy) for copy in folder.glob(f"{original.name[:2]}_*.ipynb")]
    marks = []
    for name in _results(original):
        key = f"problems.{name}" if "." in name else f"exercises.{original.stem[3:]}.{name}"
        saved = {copy.get(name) for copy in copies}
        if record.is_solved(key, working_copy):
            saved.add(RIGHT)
        elif RIGHT in saved:  # the notebook was run elsewhere
            record.remember(key, working_copy)
        marks.append(next((mark for mark in RANKED if mark in saved), NOT_TRIED))
    return marks


def _results(notebook: Path) -> dict[str, str]:
    results = {}
    try:
        for cell in _cells(notebook):
            if cell["cell_type"] == "code" and (checks := checks_in("".join(cell["source"]))):
                shown = [output.get("data", {}) for output in cell["outputs"]]
                said = ["".join(data.get("text/markdown", "")) for data in shown]
                marks = [mark for mark in RANKED if any(text.startswith(mark) for text in said)]
                results[checks[-1]] = marks[-1] if marks else NOT_TRIED
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}  # a damaged file
    return results


def _cells(notebook: Path) -> Any:
    return json.loads(notebook.read_bytes())["cells"]
