"""A course file: a title, and lessons in order. docs/courses.md describes it."""

import re
import tomllib
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import nbformat

from ..._files import shipped
from ..course import has_number, lesson_files, tagged

KEYS = ("format", "title", "lessons")
FORMAT = 1
LARGEST = 100_000  # bytes


@dataclass(frozen=True)
class Course:
    title: str
    lessons: tuple[Path, ...]  # the course's notebooks, and the lecturer's own

    @property
    def own(self) -> list[Path]:
        ours = lesson_files()
        return [lesson for lesson in self.lessons if lesson not in ours]


def name_of(course: Course | None) -> str:
    return course.title if course else "Chapter 3"


def read(file: Path) -> Course:
    """A mistake raises ValueError, which names the file and the key."""
    try:
        if file.stat().st_size > LARGEST:
            raise ValueError("this is too large to be a course file")
        keys = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        if unknown := [key for key in keys if key not in KEYS]:
            raise ValueError(f"{unknown[0]}: no such key. The keys are title and lessons")
        if keys.get("format", FORMAT) != FORMAT:
            raise ValueError(f"format: this release reads only format {FORMAT}")
        return Course(_title(keys.get("title")), _lessons(keys.get("lessons"), file.parent))
    except UnicodeError:
        raise ValueError(f"{file}: save it as UTF-8 text") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file}: {_key_at(error, file)}{error}. {_EXAMPLE}") from None
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


_EXAMPLE = 'Write title = "My course" and lessons = ["00", "01"], with straight quotes.'


def _key_at(error: Exception, file: Path) -> str:
    """The last key before the line that could not be read."""
    line = re.search(r"at line (\d+)", str(error))
    lines = file.read_text(encoding="utf-8-sig").split("\n")[: int(line[1]) if line else None]
    keys = re.findall(r"(?m)^\s*(\w+)\s*[=:]", "\n".join(lines))
    return f"{keys[-1]}: " if keys else ""


def _title(title: Any) -> str:
    if not isinstance(title, str) or not title.strip():
        raise ValueError('title: give the course a name, as in title = "My course"')
    title = " ".join(title.split())
    if len(title) > 200 or re.search(r"[\x00-\x1f\x7f]", title):
        raise ValueError("title: use at most 200 printable characters")
    return title


def _lessons(entries: Any, folder: Path) -> tuple[Path, ...]:
    if not isinstance(entries, list) or not entries:
        raise ValueError('lessons: list them in order, as in lessons = ["00", "01"]')
    lessons = [_lesson(str(entry).strip(), folder) for entry in entries]
    names = [lesson.stem.casefold() for lesson in lessons]
    for lesson in lessons:
        if names.count(lesson.stem.casefold()) > 1:
            raise ValueError(f"lessons: {lesson.name} is there twice")
    return tuple(lessons)


def _lesson(entry: str, folder: Path) -> Path:
    ours, file = lesson_files(), (folder / entry.replace("\\", "/")).absolute()
    if entry.endswith(".ipynb") and file.is_file() and file not in ours:
        return _own(file)
    for lesson in ours:
        if has_number(lesson.name, entry) or entry in (lesson.name, lesson.stem):
            return lesson
    if entry.endswith(".ipynb"):
        raise ValueError(f"lessons: there is no notebook {file}")
    raise ValueError(
        f"lessons: {entry!r} is no lesson. Choose from {ours[0].name[:2]} to "
        f"{ours[-1].name[:2]}, or name a notebook of your own, with its .ipynb"
    )


def _own(file: Path) -> Path:
    """It goes beside the course's files, and its page beside the site's pages."""
    taken = {"index", "search", "playground"}
    taken |= {path.stem.casefold() for path in shipped("notebooks").iterdir()}
    # A lesson's exercises and problems are found by its name, after its number.
    like_a_lesson = any(file.stem[3:] == lesson.stem[3:] for lesson in lesson_files())
    if (
        file.stem.casefold() in taken
        or like_a_lesson
        or not re.fullmatch(r"\w[\w .,+-]*", file.stem)
    ):
        raise ValueError(
            f"lessons: rename {file.name}. Use letters, digits, spaces, - and _, "
            "and no name that the course has already"
        )
    try:
        if not cells_of(file):
            raise ValueError("it has no cells")
    except Exception as error:  # nbformat raises many kinds
        raise ValueError(f"lessons: {file.name} is damaged, or is not a notebook") from error
    return file


def cells_of(lesson: Path) -> list[Any]:
    return list(notebook_of(lesson).cells)


def notebook_of(lesson: Path) -> Any:
    """An older notebook's cells get ids, the same ones each time."""
    notebook = nbformat.reads(lesson.read_text(encoding="utf-8-sig"), as_version=4)
    if notebook.nbformat_minor < 5 or "orig_nbformat" in notebook.metadata:
        notebook.nbformat_minor = 5
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
    return notebook


def title_of(lesson: Path) -> str:
    """Its first heading, or else its file's name."""
    first = next((cell.source for cell in cells_of(lesson) if cell.cell_type == "markdown"), "")
    heading = re.search(r"(?m)^# +(.*\S)", first)
    return heading[1] if heading else lesson.stem


def needs(lesson: Path) -> list[Path]:
    """The lessons that its opening links to, before its first code."""
    opening = takewhile(lambda cell: not tagged(cell, "setup"), cells_of(lesson))
    text = "\n".join(cell.source for cell in opening)
    return [other for other in lesson_files() if f"]({other.name}" in text]


def advice(course: Course) -> list[str]:
    """A line for each lesson that comes before one that it needs, or without it."""
    lines = []
    if lesson_files()[0] not in course.lessons:
        lines.append("The course leaves out lesson 00, which shows a learner's map and progress.")
    for place, lesson in enumerate(course.lessons):
        for needed in [] if lesson in course.own else needs(lesson):
            if needed not in course.lessons[:place]:
                where = "comes later" if needed in course.lessons else "the course leaves out"
                lines.append(f"Lesson {title_of(lesson)} needs {title_of(needed)}, which {where}.")
    return lines
