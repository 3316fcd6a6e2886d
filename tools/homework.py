"""A lecturer's commands and students' answers, for the homework's slow tests and benchmark."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

import nbformat

from chapter3lib.checking.feedback import plain_source
from chapter3lib.problems.homework import seed_for
from chapter3lib.problems.sheet import pose

TEACHING = Path(__file__).parents[1] / "docs/teaching.md"
ASSIGNMENT = "01_perceptron"
FILE = f"{ASSIGNMENT}/{ASSIGNMENT}.ipynb"


def routine() -> list[str]:
    """The week's commands, as docs/teaching.md gives them."""
    section = TEACHING.read_text("utf-8").partition("## Setting homework")[2]
    return re.findall(r"```sh\n(.*?)\n```", section, re.S)[0].splitlines()


def run(line: str, folder: Path, *, fails: bool = False) -> str:
    """Run one command of this environment's, and return what it said."""
    program, *words = shlex.split(line, comments=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [Path(sys.executable).with_name(program), *words],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if bool(done.returncode) != fails:
        raise RuntimeError(f"{line} ended with {done.returncode}:\n{done.stdout}")
    return done.stdout


def right_answer(key: str, student: str, seed: str) -> str:
    """The code that a student would write."""
    name, answer = key.partition(".")[2], pose(key, seed_for(student, seed)).exercise.answer
    if callable(answer):
        return re.sub(r"def \w+", f"def {name}", plain_source(answer), count=1)
    return f"{name} = {answer!r}"


def keys_in(notebook: Any) -> list[str]:
    return re.findall(r'sheet\.ask\("(.*?)"\)', "\n".join(cell.source for cell in notebook.cells))


def cell_of(notebook: Any, name: str) -> Any:
    (cell,) = [cell for cell in notebook.cells if cell.id == name.replace(".", "-")]
    return cell


def worked(released: Path, student: str, solved: Collection[int] = range(99)) -> Any:
    """The released notebook, with this student's right answers to the problems at these places."""
    notebook = nbformat.read(released, 4)
    cell_of(notebook, "student").source = f"student = {student!r}"
    for place, key in enumerate(keys_in(notebook)):
        if place in solved:
            answer = right_answer(key, student, notebook.metadata.chapter3_seed)
            cell_of(notebook, f"{key}-answer").source = answer
    return notebook


def hand_in(course: Path, student: str, notebook: Any, file: str = FILE) -> None:
    (path := course / "submitted" / student / file).parent.mkdir(parents=True)
    nbformat.write(notebook, path)
