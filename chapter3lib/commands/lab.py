"""`chapter3 lab`: bring the working copy up to date, and open it."""

from argparse import Namespace, _SubParsersAction
from pathlib import Path

from .. import workspace

FIRST = "00_start_here.ipynb"


def add_to(subparsers: _SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "lab",
        help="open your working copy of the course in JupyterLab",
        epilog="Options after DIR go to JupyterLab, as in: chapter3 lab --port 9999",
    )
    parser.add_argument(
        "dir", nargs="?", default="workspace", metavar="DIR", help="default: workspace"
    )
    parser.set_defaults(run=run, passes_options_on=True)


def run(options: Namespace) -> int:
    from .. import server

    folder = Path(options.dir).expanduser().absolute()
    try:
        for line in workspace.update(folder, workspace.course_folder()):
            print(line, flush=True)
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot set up the working copy: {error}") from error
    server.launch(folder, FIRST, options.passed_on)
    return 0
