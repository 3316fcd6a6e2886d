"""`--course`, and the copy of a course file by which a folder remembers it."""

import json
import os
from argparse import ArgumentParser
from pathlib import Path

from ..._files import COURSE_FILE, shipped
from ..console import say
from ..writing import write_whole
from .reading import FORMAT, Course, advice, read

WHOLE = "all"  # as a course: every lesson


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--course",
        metavar="FILE",
        help=f"your choice of lessons (see docs/courses.md), or: core, logistic, {WHOLE}",
    )


def chosen(name: str | None) -> Course | None:
    """The course that was asked for, after saying what its order lacks. None is the whole."""
    if name is None or name == WHOLE:
        return None
    ours = {file.stem: file for file in shipped("notebooks").glob("courses/*.toml")}
    file = Path(os.path.expanduser(name))
    course = read(file if file.is_file() else ours.get(name, file))
    for line in advice(course):
        say(line)
    return course


def remembered(folder: Path) -> Course | None:
    if not (folder / COURSE_FILE).exists():
        return None
    try:
        return read(folder / COURSE_FILE)
    except ValueError as error:
        raise ValueError(f"{error}. Choose the course again, with --course") from None


def remember(course: Course | None, folder: Path) -> None:
    """With copies of the lecturer's notebooks, so that the original file is no longer needed."""
    files = copy_of(course) if course else {}
    for name, content in files.items():
        write_whole(folder / name, content)
    for copy in (folder / COURSE_FILE.parent).glob("[!.]*"):
        if copy.relative_to(folder) not in files:
            copy.unlink()


def copy_of(course: Course) -> dict[Path, bytes]:
    """The files that `remember` writes, with the course file last."""
    own = course.own
    entries = [lesson.name if lesson in own else lesson.name[:2] for lesson in course.lessons]
    keys = {"format": FORMAT, "title": course.title, "lessons": entries}
    # JSON writes these values as TOML does.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items()]
    notebooks = {COURSE_FILE.with_name(lesson.name): lesson.read_bytes() for lesson in own}
    return notebooks | {COURSE_FILE: "".join(lines).encode()}
