"""The time that nbgrader takes to mark one assignment, for a class of 30 and one of 300."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from chapter3lib.app.running import sandbox
from tools.homework import ASSIGNMENT, FILE, hand_in, marks, run, worked

STEPS = [f"autograde {ASSIGNMENT}", f"generate_feedback {ASSIGNMENT}", "export"]
PR_SET_CHILD_SUBREAPER = 36


def homework(sizes: tuple[int, ...] = (30, 300)) -> None:
    if sys.platform == "linux":  # a sandbox is orphaned as it ends, and its CPU time would be lost
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    print(f"Sandbox: {sandbox.problem() or 'bubblewrap'}\n")
    print("| students | command | seconds | CPU seconds |\n|---|---|---|---|")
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
        start, cpu = time.perf_counter(), _cpu()
        run(f"nbgrader {step}", course)
        seconds, cpu = time.perf_counter() - start, _cpu() - cpu
        print(f"| {size} | `{step.split()[0]}` | {seconds:.0f} | {cpu:.0f} |", flush=True)
    totals = [float(row["total"]) for row in marks(course / "grades.csv").values()]
    if totals != [[0, 1, 3, 6, 10][i % 5] for i in range(size)]:
        raise RuntimeError(f"The marks are wrong: {totals}")


def _cpu() -> float:
    with suppress(ChildProcessError):
        while sys.platform == "linux" and os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return os.times().children_user + os.times().children_system
