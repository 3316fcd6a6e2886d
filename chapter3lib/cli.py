"""The `chapter3` command."""

import argparse
import sys
from pathlib import Path
from typing import Any

from . import workspace
from .live.view import keep_stills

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
    _launch(folder, arguments[split:])
    return 0


def _launch(folder: Path, extra: list[str]) -> None:
    """Jupyter's own defaults keep the token and bind to localhost."""
    from jupyterlab.labapp import LabApp

    settings = {
        "ServerApp.root_dir": folder,
        "LabApp.default_url": f"/lab/tree/{FIRST}",
        "ContentsManager.pre_save_hook": f"{__name__}.before_save",
        # The course needs no network, so JupyterLab has no call to reach for one.
        "LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),
        "LabApp.extension_manager": "readonly",
    }
    given = {option.lstrip("-").partition("=")[0] for option in extra}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.launch_instance(argv=ours + extra)


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})
