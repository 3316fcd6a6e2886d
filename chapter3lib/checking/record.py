"""Verdicts that outlast a notebook's outputs: what a learner has solved, and a marker's reports."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

SOLVED = ".chapter3-solved"  # a folder in the working copy, with an empty file for each success
SIGNS = (".chapter3.json", "00_start_here.ipynb")  # of a working copy
REPORTS = "CHAPTER3_REPORTS"  # the marker sets this variable to the file that it reads


def remember(key: str, folder: Path = Path()) -> None:
    """Note a success in the working copy, which is this folder or the one above it, if either."""
    with suppress(OSError):  # a folder that cannot be written to must not stop a check
        for place in (folder, folder / ".."):
            if any((place / sign).exists() for sign in SIGNS):
                (place / SOLVED).mkdir(exist_ok=True)
                (place / SOLVED / key).touch()
                return


def is_solved(key: str, folder: Path) -> bool:
    return os.path.exists(folder / SOLVED / key)


def report(**verdict: Any) -> None:
    """Tell the marker, if there is one. Nothing that a notebook prints reaches it this way."""
    if REPORTS in os.environ:
        with open(os.environ[REPORTS], "a", encoding="utf-8") as file:
            print(json.dumps(verdict), file=file)
