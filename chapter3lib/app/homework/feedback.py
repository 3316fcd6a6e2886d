"""The page that `nbgrader generate_feedback` writes. It has no script, and shows no test's code."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Template
from nbconvert.exporters import Exporter
from nbgrader.api import Gradebook
from nbgrader.utils import is_locked, is_solution

from . import showing
from .arranging import is_test
from .handed_in import name_of
from .standing import Places, standing

PAGE = Template(Path(__file__).with_name("feedback.html").read_text("utf-8"), autoescape=True)
MACHINERY = re.compile(r"sheet\.ask\(|sheet = Homework\(")  # code that a reader can do without


@dataclass(frozen=True)
class Block:
    """One cell. `html` and `comment` are already clean."""

    html: str
    answer: bool
    comment: str
    problem: str  # the name of what has points here, if anything does
    score: str


class Feedback(Exporter):
    def __init__(self, **more: Any) -> None:
        super().__init__(file_extension=".html", **more)

    def from_notebook_node(self, nb: Any, resources: Any = None, **more: Any) -> Any:
        nb, resources = super().from_notebook_node(nb, resources, **more)
        converter: Any = self.parent
        about = resources["nbgrader"]
        places = Places(self.config, converter.coursedir, about["assignment"], about["student"])
        with Gradebook(about["db_url"]) as gradebook:
            work = gradebook.find_submission_notebook(
                about["notebook"], places.assignment, places.student
            )
            found = standing(places, work)
            ran = any(cell.get("execution_count") for cell in nb.cells)
            blocks = _blocks(nb.cells, work, ran) if found.current else []
            page = PAGE.render(
                title=places.assignment, standing=found, out_of=work.max_score, blocks=blocks
            )
        return page, resources


def _blocks(cells: list[Any], work: Any, ran: bool) -> list[Block]:
    """If nothing of the student's `ran`, only the marks and the comments are shown."""
    grades = {grade.name: grade for grade in work.grades}
    comments = {comment.name: comment.manual_comment for comment in work.comments}
    titles = {name_of(cell): cell.source.partition("\n")[0].strip("# ") for cell in cells}
    blocks = []
    for cell in cells:
        name = name_of(cell) if "nbgrader" in cell.metadata else ""
        grade, comment = grades.get(name), comments.get(name)
        blocks.append(
            Block(
                html=_html(cell) if ran else "",
                answer=is_solution(cell),
                comment=showing.markdown(comment) if comment else "",
                problem=titles.get(f"{name}-title", name) if grade else "",
                score=_score(grade) if grade else "",
            )
        )
    return blocks


def _score(grade: Any) -> str:
    if grade.manual_score is None and grade.auto_score is None:
        return f"not marked yet, out of {grade.max_score:g}"
    score = f"{grade.score:g} of {grade.max_score:g}"
    return score if grade.manual_score is None else f"{score}, from your lecturer"


def _html(cell: Any) -> str:
    if cell.cell_type == "markdown":
        return showing.markdown(cell.source, cell)
    hidden = is_test(cell) or (is_locked(cell) and MACHINERY.search(cell.source))
    pieces = [] if hidden else [showing.clean(f"<pre><code>{escape(cell.source)}</code></pre>")]
    for shown in cell.get("outputs", []):
        if hidden and shown.output_type == "error":  # its traceback would quote the code
            shown.traceback = [f"{shown.ename}: {shown.evalue}".strip(": ")]
        pieces.append(showing.output(shown))
    return "".join(pieces)
