"""The `chapter3` command."""

import argparse
import sys
from pathlib import Path

from . import server, workspace

FIRST = "00_start_here.ipynb"


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="chapter3", description="The Chapter 3 course.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open your working copy of the course in JupyterLab",
        epilog="Options after DIR go to JupyterLab, as in: chapter3 lab --port 9999",
    )
    lab.add_argument(
        "dir", nargs="?", default="workspace", metavar="DIR", help="default: workspace"
    )
    # JupyterLab's options start at the first dash, so that their values are never taken for DIR.
    theirs = (
        i for i, word in enumerate(arguments) if word[:1] == "-" and word not in ("-h", "--help")
    )
    split = next(theirs, len(arguments))
    options = parser.parse_args(arguments[:split])
    folder = Path(options.dir).expanduser().absolute()
    try:
        for line in workspace.update(folder, workspace.course_folder()):
            print(line, flush=True)
    except (OSError, ValueError) as error:
        print(f"chapter3: cannot set up the working copy: {error}", file=sys.stderr)
        return 1
    server.launch(folder, FIRST, arguments[split:])
    return 0
