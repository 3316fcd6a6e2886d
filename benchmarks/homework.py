"""The time that nbgrader takes to mark one assignment, for a class of 30."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from chapter3lib.app.running import sandbox
from tools.homework import ASSIGNMENT, FILE, hand_in, marks, run, worked

STEPS = [f"autograde {ASSIGNMENT}", f"generate_feedback {ASSIGNMENT}", "export"]


def homework(sizes: tuple[int, ...] = (30,)) -> None:
    print(f"Sandbox: {sandbox.problem() or 'bubblewrap'}\n")
    print("| students | command | seconds |\n|---|---|---|")
    for size in sizes:
        with TemporaryDirectory() as name:
            _class_of(size, Path(name))


def _class_of(size: int, course: Path) -> None:
    """Students solve the first none to four of lesson 01's problems, worth 1, 2, 3 and 4 points."""
    run("chapter3 export homework . --only 01", course)
    run(f"nbgrader generate_assignment {ASSIGNMENT}", course)
    for i in range(size):
        hand_in(course, f"s{i:03}", worked(course / "release" / FILE, f"s{i:03}", range(i % 5)))
    for step in STEPS:
        start = time.perf_counter()
        run(f"nbgrader {step}", course)
        seconds = time.perf_counter() - start
        print(f"| {size} | `{step.split()[0]}` | {seconds:.0f} |", flush=True)
    totals = [float(row["total"]) for row in marks(course / "grades.csv").values()]
    if totals != [[0, 1, 3, 6, 10][i % 5] for i in range(size)]:
        raise RuntimeError(f"The marks are wrong: {totals}")
