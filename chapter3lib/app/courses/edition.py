"""A course's own edition of the notebooks. It is laid out as the whole course is, so the working
copy and the exports are made from it in the same way."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from nbformat.v4 import new_markdown_cell

from ..._files import shipped
from ..course import PROJECT, lesson_files, tagged
from .reading import Course, notebook_of, title_of

LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(([^()\s#]+\.ipynb)(?:#(?:[^()\s]|\([^()]*\))*)?\)"
)


@contextmanager
def edition(course: Course | None) -> Iterator[list[Path]]:
    """The lessons' files, in order. Beside them lie the problem sets and the Markdown pages."""
    if course is None:
        yield lesson_files()
        return
    with TemporaryDirectory(prefix="chapter3-") as scratch:
        folder = Path(scratch, "notebooks")
        (folder / "problems").mkdir(parents=True)
        shutil.copytree(shipped("data"), Path(scratch, "data"), copy_function=shutil.copyfile)
        _write(course, folder)
        yield [folder / lesson.name for lesson in course.lessons]


def files_of(lesson: Path) -> list[str]:
    """A lesson's notebook and its problem set, by their names in a working copy."""
    return [lesson.name, f"problems/{lesson.stem}_problems.ipynb"]


def _write(course: Course, folder: Path) -> None:
    ours = shipped("notebooks")
    dropped = [lesson for lesson in lesson_files() if lesson not in course.lessons]
    gone = {Path(name).name for lesson in dropped for name in files_of(lesson)}
    for page in ours.glob("*.md"):
        text = _unlinked(page.read_text(encoding="utf-8"), gone)
        (folder / page.name).write_text(text, encoding="utf-8", newline="\n")
    for name in PROJECT:
        _save(notebook_of(ours / name), gone, folder / name)
    for lesson, following in zip(course.lessons, [*course.lessons[1:], None]):
        notebook = notebook_of(lesson)
        _replace(notebook, "map", _map(course))
        if not any(tagged(cell, "next") for cell in notebook.cells):
            notebook.cells.append(new_markdown_cell(id="next-lesson", metadata={"tags": ["next"]}))
        _replace(notebook, "next", _next(following))
        _save(notebook, gone, folder / lesson.name)
        if (ours / (problems := files_of(lesson)[1])).exists():
            _save(notebook_of(ours / problems), gone, folder / problems)


def _replace(notebook: Any, tag: str, text: str) -> None:
    """The first cell with this tag gets the text, and the others go."""
    if marked := [cell for cell in notebook.cells if tagged(cell, tag)]:
        marked[0].source = text
        notebook.cells = [c for c in notebook.cells if c is marked[0] or not tagged(c, tag)]


def _map(course: Course) -> str:
    lines = [f"Your course is **{_plain(course.title)}**. Take its lessons in this order:", ""]
    lines += [f"{place}. {_link(lesson)}" for place, lesson in enumerate(course.lessons, 1)]
    lines += ["", "A lesson may mention a number that is not in this list. You can skip that one."]
    return "\n".join(lines)


def _next(lesson: Path | None) -> str:
    return f"Next: {_link(lesson)}." if lesson else "This is the last lesson of your course."


def _link(lesson: Path) -> str:
    return f"[{_plain(title_of(lesson))}]({quote(lesson.name)})"


def _plain(text: str) -> str:
    """So that neither Markdown, nor HTML, nor the maths finds anything in it."""
    marked = re.sub(r"[\\`*_\[\]<>&|~]", lambda found: f"&#{ord(found[0])};", text)
    return marked.replace("$", "<span>&#36;</span>")


def _save(notebook: Any, gone: set[str], target: Path) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _unlinked(cell.source, gone)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/markdown" in data:
                data["text/markdown"] = _unlinked(data["text/markdown"], gone)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _unlinked(text: str, gone: set[str]) -> str:
    return LINK.sub(lambda link: link[1] if Path(unquote(link[2])).name in gone else link[0], text)
