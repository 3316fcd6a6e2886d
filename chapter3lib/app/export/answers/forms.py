"""Puts a form in each exercise's place, and makes each problem set into a page."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import Any

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from nbconvert.filters import markdown2html
from nbformat.v4 import new_output

from ....checking.feedback import fold
from ....problems.finding import problems_of
from ...course import tagged
from ...courses.edition import files_of
from ...courses.reading import title_of
from .. import packages
from ..frames import Album
from ..recording import WEB
from .questions import SEEDS, Question, exercises_in, problems_in, working

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader([HERE, WEB]), autoescape=True, undefined=StrictUndefined
)
TEMPLATES.filters["markdown"] = lambda text: markdown2html(dedent(text).strip())


@dataclass
class Work:
    """What there is to do in one lesson: the keys that its pages can check, and its problems."""

    exercises: list[str]
    problems: list[str]
    sheet: Path | None  # the problems' notebook
    sheet_body: str


def install(assets: Path) -> None:
    scripts = {"answers": "page.js", "front": "front.js", "typeset": "typeset.js"}
    packages.join_scripts({name: HERE / script for name, script in scripts.items()}, assets)
    (assets / "answers.css").write_bytes((HERE / "answers.css").read_bytes())


def add(notebooks: dict[Path, Any], album: Album, say: Callable[[str], Any]) -> dict[Path, Work]:
    """Change the recorded notebooks in place. The site's `python/` must be there already."""
    say("Trying each exercise and problem in the browser's Python ...")
    sheets = {lesson: _sheet_of(lesson) for lesson in notebooks}
    exercises = {lesson: exercises_in(lesson) for lesson in notebooks}
    problems = {lesson: problems_in(sheet) if sheet else [] for lesson, sheet in sheets.items()}
    questions = [each for group in (*exercises.values(), *problems.values()) for each in group]
    works = working(questions, album.root / "python")
    keys = dict.fromkeys(each.key for each in questions)
    say(f"The site can check {len(works)} of {len(keys)}.")
    for key in keys:
        if key not in works:
            say(f"  {key} needs the notebook")

    found = {}
    for lesson, sheet in sheets.items():
        here = [each for each in exercises[lesson] if each.key in works]
        _add_forms(notebooks[lesson], lesson, here)
        _write_notebook(lesson, album.root)
        if sheet:
            _write_notebook(sheet, album.root)
        found[lesson] = Work(
            [each.key for each in here],
            [each.key for each in problems[lesson] if each.key in works and each.seed == SEEDS[0]],
            sheet,
            _sheet_body(lesson, problems[lesson], works, album) if sheet else "",
        )
    return found


def _sheet_of(lesson: Path) -> Path | None:
    sheet = lesson.parent / files_of(lesson)[1]
    return sheet if sheet.exists() else None


def _add_forms(recorded: Any, lesson: Path, questions: list[Question]) -> None:
    """Each form carries the code of the cells since the last one: an answer may use it."""
    by_cell = {each.cell: each for each in questions}
    above: list[str] = []
    for cell, original in zip(recorded.cells, nbformat.read(lesson, 4).cells, strict=True):
        if question := by_cell.get(cell.id):
            html = _form(question, above, works=True)
            cell.source, cell.outputs = "", [new_output("display_data", {"text/html": html})]
            above = []
        elif cell.cell_type == "code":
            above.append(original.source)
        if tagged(cell, "quiz"):
            for output in cell.outputs:
                quiz = markdown2html(output.data["text/markdown"])
                output.data["text/html"] = f'<div class="prose" data-quiz>{quiz}</div>'


def _form(question: Question, above: list[str], works: bool) -> str:
    exercise = question.task.exercise
    texts = ("key", "seed", "cell", "before", "stub", "after", "argument")
    return TEMPLATES.get_template("form.html.j2").render(
        question=question,
        works=works,
        setup={name: getattr(question, name) for name in texts} | {"above": above},
        hint=fold("Hint", exercise.hint()),
        solution=fold("Solution", exercise.solution()),
    )


def _sheet_body(lesson: Path, questions: list[Question], works: set[str], album: Album) -> str:
    def version(question: Question) -> dict[str, Any]:
        task, pictures = question.task, []
        if task.picture:
            FigureCanvasAgg(figure := Figure(figsize=(6.4, 4.8), layout="constrained"))
            task.picture(figure.subplots())
            pictures = album.of_figure(figure)
        form = _form(question, ["import chapter3lib as c3"], question.key in works)
        return {"seed": question.seed, "task": task, "pictures": pictures, "form": form}

    problems = [
        (problem, [version(each) for each in questions if each.key == f"problems.{key}"])
        for key, problem in problems_of(lesson.stem[3:]).items()
    ]
    template = TEMPLATES.get_template("sheet.html.j2")
    return template.render(
        title=title_of(lesson), lesson=lesson.name, problems=problems, seeds=SEEDS
    )


def _write_notebook(source: Path, site: Path) -> None:
    """For Download, without its outputs. It is a script, since a page in a folder cannot fetch."""
    notebook = nbformat.read(source, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    (site / "notebooks").mkdir(exist_ok=True)
    script = f"window.chapter3Notebook = {json.dumps(notebook)};"
    (site / f"notebooks/{source.stem}.js").write_text(script, encoding="utf-8")
