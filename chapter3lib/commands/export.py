"""`chapter3 export`: the lessons as stand-alone slides, or as a static web site."""

import os
from argparse import Namespace, _SubParsersAction
from importlib import import_module
from pathlib import Path

from .console import say


def add_to(subparsers: _SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "export",
        help="write the lessons as slides, or as a web site",
        description="Write the lessons as pages that need neither a kernel nor a network.",
    )
    parser.add_argument("kind", choices=("slides", "site"), help="what to write")
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder, or an earlier export")
    parser.add_argument("--only", nargs="+", metavar="NN", help="these lessons; default: all")
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    lessons, folder = _lessons(options.only), Path(os.path.expanduser(options.folder))
    try:
        import_module(f"..export.{options.kind}", __package__).write(lessons, folder, say)
    except ModuleNotFoundError as error:
        raise ValueError(
            f'this export needs {error.name}. In the clone, run: pip install ".[{options.kind}]"'
        ) from error
    say(f"Done. Open {folder / 'index.html'}")
    return 0


def _lessons(numbers: list[str] | None) -> list[Path]:
    from ..datasets import shipped

    lessons = sorted(shipped("notebooks").glob("[0-9]*.ipynb"))
    known = [lesson.stem.split("_")[0] for lesson in lessons]
    wanted = [number.zfill(2) for number in numbers or known]
    for number in wanted:
        if number not in known:
            raise ValueError(f"there is no lesson {number}; choose from {known[0]} to {known[-1]}")
    return [lesson for lesson, number in zip(lessons, known) if number in wanted]
