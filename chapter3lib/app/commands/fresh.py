"""`chapter3 fresh`: the course's edition of a lesson, beside the learner's own."""

from argparse import Namespace
from typing import Any

from ..console import say
from ..courses.choice import remembered
from ..courses.edition import edition
from ..lab import workspace
from .paths import typed_path


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser("fresh", help="put a fresh copy of a lesson beside yours")
    parser.add_argument("name", metavar="NN", help="a lesson's number, or a file's name")
    parser.add_argument(
        "dir", nargs="?", default="workspace", metavar="DIR", help="default: workspace"
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    folder = typed_path(options.dir).absolute()
    with edition(remembered(folder)) as lessons:
        copy = workspace.fresh(folder, lessons[0].parent, options.name)
    say(f"The fresh copy is {copy}. Nothing of yours was changed.")
    return 0
