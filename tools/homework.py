"""A lecturer's commands and students' answers, for the homework's slow tests and benchmark."""

import csv
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from chapter3lib.checking.feedback import plain_source
from chapter3lib.problems.homework import seed_for
from chapter3lib.problems.sheet import pose

from .server import server_info

TEACHING = Path(__file__).parents[1] / "docs/teaching.md"
ASSIGNMENT = "01_perceptron"
FILE = f"{ASSIGNMENT}/{ASSIGNMENT}_homework.ipynb"


def routine() -> list[str]:
    """The week's commands, as docs/teaching.md gives them."""
    section = TEACHING.read_text("utf-8").partition("## 4. Homework")[2]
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


def disturbed(notebook: Any, blank: Any, name: str, random: Random) -> dict[str, Any]:
    """The files of a student who has moved, copied, deleted and renamed, but kept each answer."""
    notebook = deepcopy(notebook)
    cells = notebook.cells
    for step in range(random.randint(0, 5)):
        cell, place = random.choice(cells), random.randint(0, len(cells))
        deed = random.choice(["move", "copy", "cut and paste", "delete", "shuffle"])
        given = cell.metadata.get("nbgrader", {}).get("locked")
        if deed == "shuffle":
            random.shuffle(cells)
        if deed in ("move", "cut and paste") or (deed == "delete" and given):
            cells.remove(cell)
        if deed in ("move", "copy", "cut and paste"):
            cells.insert(place, pasted := deepcopy(cell))
            pasted.id = cell.id if deed == "move" else f"pasted-{step}"
    renamed = random.choice([name, name.replace(".", " (1)."), "mine.ipynb", f"{name}.txt"])
    beside = random.choice([{}, {name: blank}, {"Copy of it.ipynb": notebook}])
    return beside | {renamed: notebook}


def marks(path: Path) -> dict[str, dict[str, str]]:
    """The rows of an exported CSV, by id."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    by_id = {row["id"].removeprefix("'"): row for row in rows}
    if len(by_id) < len(rows):
        raise RuntimeError(f"{path} has an id twice")
    return by_id


@contextmanager
def formgrader(course: Path) -> Iterator[Callable[[str], str]]:
    """`jupyter lab` in the course. Gives the address of a page of formgrader's."""
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
        places = {name: f"{home}/{name}" for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")}
        with Path(home, "log").open("w") as log:
            server = subprocess.Popen(command, cwd=course, env=os.environ | places, stderr=log)
        try:
            found = server_info(Path(home), server)
            yield lambda page: f"{found['url']}formgrader/{page}?token={found['token']}"
        finally:
            server.terminate()
            server.wait(60)


def hand_in(course: Path, student: str, notebook: Any, file: str = FILE) -> None:
    (path := course / "submitted" / student / file).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
