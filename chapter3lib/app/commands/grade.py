"""`chapter3 grade`: recompute the exercises in handed-in notebooks, and write one CSV."""

from __future__ import annotations

import math
import signal
import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..console import say
from .paths import new_file, typed_path

if TYPE_CHECKING:
    from ..grading.marking import Marks

AT_ONCE = 4  # notebooks, at most
# Being killed, or the terminal closing, counts as Ctrl+C.
ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "grade",
        help="check the exercises in a folder of handed-in notebooks",
        description="Run each handed-in notebook afresh, and write its exercises' results to one "
        "CSV file. The students' code runs in a sandbox, or not at all. The solutions "
        "ship with the course, so it suits formative marking.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="notebooks, or a subfolder per student")
    parser.add_argument(
        "--out", metavar="FILE", default="grades.csv", help="a new file; default: grades.csv"
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=_above_zero("seconds"),
        default=90.0,
        help="for each notebook, of which one cell may take a third; default: 90",
    )
    parser.add_argument(
        "--memory",
        metavar="GB",
        type=_above_zero("gigabytes"),
        default=2.0,
        help="for each notebook, with all the processes that it starts; default: 2",
    )
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="give the students' code all your rights: only for a throw-away machine",
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    folder = typed_path(options.folder)
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder; name the one that holds the notebooks")
    with new_file(options.out) as out:
        return _grade(folder, out, options)


def _grade(folder: Path, out: Path, options: Namespace) -> int:
    from joblib import cpu_count

    from ..grading.finding import find
    from ..grading.marking import mark
    from ..grading.sheet import write_sheet
    from ..running import sandbox
    from ..running.kernel import Rules

    submissions = [each for each in find(folder) if each.path.resolve() != out.resolve()]
    if all(each.fault for each in submissions):
        raise ValueError(f"there are no notebooks in {folder}; unpack any archives first")
    rules = Rules(not options.no_sandbox, options.memory, [folder])
    if rules.sandboxed:
        sandbox.require("--no-sandbox")
    how = "in a sandbox" if rules.sandboxed else "with all your rights"
    say(f"Running the students' code in {folder}, {how} ...", sys.stderr)
    with ThreadPoolExecutor(min(AT_ONCE, cpu_count())) as pool:
        jobs = [pool.submit(mark, each, options.timeout, rules) for each in submissions]
        heeded = [each for each in ENDINGS if signal.getsignal(each) != signal.SIG_IGN]  # nohup
        before = {each: signal.signal(each, signal.default_int_handler) for each in heeded}
        try:
            for done, job in enumerate(as_completed(jobs), 1):
                say(f"{done} of {len(jobs)}: {_outcome(job.result(), folder)}", sys.stderr)
        finally:  # after Ctrl+C too, so that what has been graded is kept
            rules.stop.set()
            for ending, handler in before.items():
                signal.signal(ending, handler)
            wait(jobs)
            marks = [each for job in jobs if not job.exception() for each in job.result()]
            write_sheet(marks, folder, out)
            counts = Counter(each.status for each in marks)
            say(f"Saved {out}: {', '.join(f'{n} {status}' for status, n in counts.items())}.")
    return 1 if counts["not run"] else 0


def _outcome(marks: list[Marks], folder: Path) -> str:
    scores = (
        f"{m.right} of {len(m.results)} right" if m.status == "graded" else m.status for m in marks
    )
    return f"{marks[0].submission.path.relative_to(folder)}: {', '.join(scores)}"


def _above_zero(unit: str) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 < float(text) < math.inf:
                return float(text)
        raise ArgumentTypeError(f"give a number of {unit} above 0, not {text!r}")

    return read
