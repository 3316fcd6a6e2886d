"""`chapter3 export`: the lessons as slides, a web site, homework, an exam or a question bank."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import extras
from ..console import say
from ..course import has_number
from ..courses import choice
from ..courses.edition import edition
from . import assessment
from .paths import typed_path

WRITERS = {
    "slides": "..export.slides.decks",
    "site": "..export.site",
    "homework": "..homework.course",
    "exam": "..export.exam.papers",
    "questions": "..export.questions.bank",
}
TITLED = ("slides", "site", "exam")  # these show the course's title


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "export",
        help="write the lessons as slides, a web site, homework, an exam or a question bank",
        description="Write the lessons as pages that need neither a kernel nor a network, "
        "their problem sets as a course for nbgrader (see docs/homework.md), "
        "or a paper exam or a question bank (see docs/exams.md).",
    )
    parser.add_argument("kind", choices=WRITERS, help="what to write")
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder, or an earlier export")
    parser.add_argument("--only", nargs="+", metavar="NN", help="these lessons; default: all")
    parser.add_argument("--repository", metavar="URL", help="the site then links to this address")
    choice.add_option(parser)
    assessment.add_to(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    folder = typed_path(options.folder)
    link = [options.repository] if options.repository else []
    if link and (options.kind != "site" or not link[0].startswith(("https://", "http://"))):
        raise ValueError("--repository is for the site, and takes an address that starts https://")
    more = assessment.settings(options)
    course = choice.chosen(options.course)
    if options.kind in TITLED:
        more["course"] = course
    try:
        with edition(course) as lessons:
            chosen = _among(lessons, options.only)
            import_module(WRITERS[options.kind], __package__).write(
                chosen, folder, say, *link, **more
            )
    except ModuleNotFoundError as error:
        raise extras.missing("this export", error.name, options.kind) from error
    if options.kind == "homework":
        say(f"Done. Run nbgrader's commands in {folder}, as docs/homework.md shows.")
    elif options.kind in assessment.NEXT:
        say(f"Done. {assessment.NEXT[options.kind].format(folder=folder)}")
    else:
        say(f"Done. Open {folder / 'index.html'}")
    return 0


def _among(lessons: list[Path], numbers: list[str] | None) -> list[Path]:
    if not numbers:
        return lessons
    for number in numbers:
        if not any(has_number(lesson.name, number) for lesson in lessons):
            known = " ".join(lesson.name[:2] for lesson in lessons if lesson.name[:2].isdigit())
            raise ValueError(f"there is no lesson {number}; choose from {known}")
    return [lesson for lesson in lessons if any(has_number(lesson.name, n) for n in numbers)]
