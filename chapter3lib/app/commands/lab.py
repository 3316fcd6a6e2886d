"""`chapter3 lab`: bring the working copy up to date, and open it."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from ..console import say
from ..courses import choice
from .paths import typed_path


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "lab",
        help="open your working copy of the course in JupyterLab",
        epilog="Other options after DIR go to JupyterLab, as in: chapter3 lab --port 9999",
    )
    parser.add_argument(
        "dir", nargs="?", default="workspace", metavar="DIR", help="default: workspace"
    )
    choice.add_option(parser)
    parser.set_defaults(run=run, passes_options_on=True)


def run(options: Namespace) -> int:
    from ..lab import following, server

    folder = typed_path(options.dir).absolute()
    course = choice.remembered(folder) if options.course is None else choice.chosen(options.course)
    try:
        for line in following.follow(folder, course):
            say(line)
    except OSError as error:
        raise ValueError(
            f"cannot set up the working copy: {error.filename}: {error.strerror}. "
            "Your work is unchanged. Mend that and run this again, or choose another folder."
        ) from error
    except ValueError as error:
        raise ValueError(f"cannot set up the working copy: {error}") from error
    _warn_if_read_only(folder)
    server.launch(folder, following.first_lesson(course), options.passed_on)
    return 0


def _warn_if_read_only(folder: Path) -> None:
    """A complete copy still opens, but the learner should know before starting work."""
    try:
        with TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"?")
    except OSError as error:
        say(f"You will not be able to save in {folder}: {error.strerror}.")
