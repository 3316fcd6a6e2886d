"""A course for nbgrader. An export only ever adds files, so a lecturer's edits are safe."""

import os
import secrets
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat

from ...tables.writing import write_new
from ..extras import package_folder
from .notebooks import assignment, has_problems

CONFIG = "nbgrader_config.py"
TEMPLATE = '''\
"""nbgrader's configuration, which is yours to edit. See docs/homework.md in the course."""

from chapter3lib.app.homework.course import configure

c = get_config()  # noqa: F821
configure(c, __file__)

# A student's numbers follow from this and their id. Change it for a new class, never during one.
c.Release.seed = "{seed}"

# When a notebook is marked: the seconds that one cell may take, and the gigabytes for all of it.
c.Execute.timeout = 30
c.Run.memory = 2

# True gives students' code all your rights. That is only for a throw-away machine or container.
c.Run.no_sandbox = False

# For a student who worked under another id than your list's: {{"listed": "typed"}}.
c.Run.worked_as = {{}}
'''


def write(lessons: list[Path], folder: Path, say: Callable[[str], None]) -> None:
    for package in ("nbgrader", "math_core", "nh3"):
        package_folder(package)
    if not (chosen := list(filter(has_problems, lessons))):
        raise ValueError(f"lesson {lessons[0].name[:2]} has no problems; choose another")
    begin(folder)
    for lesson in chosen:
        place, text = folder / "source" / lesson.stem, nbformat.writes(assignment(lesson)) + "\n"
        name = f"{lesson.stem}_homework.ipynb"  # an upload must not replace the lesson
        if not any(place.glob("*.ipynb")):
            place.mkdir(parents=True, exist_ok=True)
            write_new(place / name, text.encode())
            say(f"Added {lesson.stem}.")
        elif [text.encode()] != [each.read_bytes() for each in place.glob(name)]:
            say(f"Kept your {lesson.stem}, which differs from the course's.")


def begin(folder: Path) -> None:
    """Give a new course its configuration and seed, in a folder closed to other accounts."""
    if (folder / CONFIG).is_file():
        if __name__.encode() not in (folder / CONFIG).read_bytes():
            raise ValueError(f"{folder} holds another nbgrader course; name a new or empty folder")
        return
    if os.path.lexists(folder) and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a new or empty folder")
    if any(folder.glob("[!.]*")):
        raise ValueError(f"{folder} holds files, but no {CONFIG}; name a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    write_new(folder / CONFIG, TEMPLATE.format(seed=secrets.token_hex(4)).encode())


def configure(c: Any, file: str) -> None:
    """Put our parts into nbgrader. `file` is the course's configuration."""
    from nbgrader import preprocessors
    from nbgrader.apps import dbapp
    from nbgrader.converters import GenerateAssignment

    from . import class_list
    from .release import BarPlainMarking, KeepStarter, Release

    # SQLAlchemy says this of nbgrader three times for each student, which buries real warnings.
    warnings.filterwarnings("ignore", "Object of type .* not in session", module="nbgrader")
    c.CourseDirectory.root = str(Path(file).absolute().parent)
    c.CourseDirectory.course_id = "chapter3"
    dbapp.open = class_list.opened  # nbgrader has no setting for how it reads the list

    usual = GenerateAssignment.preprocessors.default()
    first, *rest = (KeepStarter if s is preprocessors.ClearSolutions else s for s in usual)
    c.GenerateAssignment.preprocessors = [first, Release, *rest, BarPlainMarking]
    c.ExchangeCollect.update = True  # a student's newest work replaces what was collected before

    c.Autograde.exporter_class = f"{__package__}.marker.Marker"
    c.Autograde.sanitize_preprocessors = []
    c.Autograde.autograde_preprocessors = [preprocessors.AssignLatePenalties]

    c.HTMLExporter.preprocessors = [f"{__package__}.showing.Show"]  # formgrader's
    c.HTMLExporter.filters = {"markdown2html": f"{__package__}.showing.markdown_filter"}
    c.GenerateFeedback.exporter_class = f"{__package__}.feedback.Feedback"
    c.GenerateFeedback.preprocessors = []
    c.GenerateFeedback.force = True  # a mark or a comment may have changed
    c.ExportApp.plugin_class = f"{__package__}.gradebook.RowPerStudent"
