"""What a learner has solved, read from the outputs in their saved notebooks. Nothing is written."""

import json
import re
from pathlib import Path
from typing import Any

from .._files import shipped
from ..checking.feedback import HEADINGS, Text

CHECK = re.compile(r"""^(?:exercises\.(\w+)\.check\(|sheet\.check\(\s*["']([\w.]+))""", re.M)
RIGHT, WRONG, NOT_TRIED = RANKED = [heading.split()[0] for heading in HEADINGS.values()]


def progress(folder: str | Path = ".") -> Text:
    """A row for each lesson that is begun in this working copy, and where to go on."""
    course, rows = shipped("notebooks"), []
    unfinished: list[tuple[str, str]] = []  # a lesson's number, and a link
    latest = ""
    for lesson in sorted(course.glob("[0-9][0-9]_*.ipynb"))[1:]:
        number, title = lesson.name[:2], _cells(lesson)[0]["source"][0].strip("#\n ")
        links = {lesson: f"[{title}]({lesson.name})"}
        for found in course.glob(f"problems/{number}_*.ipynb"):
            links[found] = f"[the problems of lesson {number}](problems/{found.name})"
        marks = [_marks(each, Path(folder, each.parent.relative_to(course))) for each in links]
        unfinished += [(number, link) for link, m in zip(links.values(), marks) if {*m} != {RIGHT}]
        if any({*each} != {NOT_TRIED} for each in marks):
            rows.append(f"| {links[lesson]} | {' | '.join(map(' '.join, [*marks, []][:2]))} |")
            latest = number
    if not rows:
        return Text(f"No answer has been saved yet. Start with {unfinished[0][1]}.")
    # A course may skip lessons, so look ahead first, and only then back.
    ahead = [link for number, link in unfinished if number >= latest]
    links_on = ahead + [link for _, link in unfinished]
    advice = f"Go on with {links_on[0]}." if links_on else "You have solved everything."
    table = "\n".join(["| Lesson | Exercises | Problems |", "|:--|:--|:--|", *rows])
    return Text(f"{advice}\n\n{table}\n\n{RIGHT} solved, {WRONG} not yet, {NOT_TRIED} not tried")


def _marks(original: Path, folder: Path) -> list[str]:
    """For each of the original's checks, its best result in any copy that keeps its number."""
    copies = [_results(copy) for copy in folder.glob(f"{original.name[:2]}_*.ipynb")]
    return [
        min((copy.get(name, NOT_TRIED) for copy in copies), key=RANKED.index, default=NOT_TRIED)
        for name in _results(original)
    ]


def _results(notebook: Path) -> dict[str, str]:
    results = {}
    try:
        for cell in _cells(notebook):
            if cell["cell_type"] == "code" and (checks := CHECK.findall("".join(cell["source"]))):
                shown = [output.get("data", {}) for output in cell["outputs"]]
                said = ["".join(data.get("text/markdown", "")) for data in shown]
                marks = [mark for mark in RANKED if any(text.startswith(mark) for text in said)]
                results["".join(checks[-1])] = marks[-1] if marks else NOT_TRIED
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}  # a damaged file
    return results


def _cells(notebook: Path) -> Any:
    return json.loads(notebook.read_bytes())["cells"]
