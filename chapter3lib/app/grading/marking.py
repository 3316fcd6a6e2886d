"""Mark one notebook. A cell that hangs or crashes is left out, and the rest are run again."""

import os
from dataclasses import dataclass, field
from time import monotonic

from ...checking.calls import checks_in
from ..running import files
from ..running.kernel import START_UP, Kernel, Outcome, Rules, started
from .finding import Submission
from .lessons import Lesson, lessons_in, own_exercises, read_notebook

RUNS = 4  # of one notebook, at most
PREPARE = "__import__('importlib').import_module('chapter3lib.app.grading.inside').prepare({!r})"


@dataclass(frozen=True)
class Result:
    status: str
    remark: str = ""


@dataclass(frozen=True)
class Marks:
    submission: Submission
    status: str
    lesson: Lesson | None = None
    results: list[Result] = field(default_factory=list)  # one for each of the lesson's exercises
    notes: list[str] = field(default_factory=list)

    @property
    def right(self) -> int:
        return sum(result.status == "right" for result in self.results)


def mark(submission: Submission, seconds: float, rules: Rules) -> list[Marks]:
    """For each lesson in it. Work that is stopped early is listed as "not run"."""
    path = submission.path
    if submission.fault:
        return [Marks(submission, "no notebook", notes=[submission.fault])]
    try:
        if not os.path.isfile(path):
            raise ValueError("This is not an ordinary file.")
        notebook = read_notebook(path)
    except (OSError, ValueError, MemoryError) as error:
        return [Marks(submission, "unreadable", notes=[str(error) or "The file is too large."])]
    found = []
    for lesson in lessons_in(notebook):
        marking = _Marking(submission, lesson, dict(enumerate(notebook.code, 1)), seconds, rules)
        try:
            found.append(marking.marks())
        except Exception as error:  # one notebook must not hold up the class
            found.append(Marks(submission, "not run", lesson, notes=[str(error)]))
    unknown = Marks(submission, "unknown lesson", notes=["It is none of the course's lessons."])
    return found or [unknown]


class _Marking:
    def __init__(
        self, work: Submission, lesson: Lesson, cells: dict[int, str], seconds: float, rules: Rules
    ) -> None:
        self.work, self.lesson, self.cells, self.rules = work, lesson, cells, rules
        self.left, self.cell_limit = seconds, seconds / 3
        self.checks = {
            n: {*checks_in(code)} & {*lesson.exercises} for n, code in self.cells.items()
        }
        self.judged: dict[str, tuple[int, Result]] = {}  # each exercise's last check, and its cell
        self.faults: dict[int, Result] = {}
        self.reached = 0  # the last cell that was started

    def marks(self) -> Marks:
        unreached = Result("missing")
        for _ in range(RUNS):
            if not (fault := self._run()):
                break
            unreached = Result(fault.status, "Its cell was not reached.")
        results = [self._result(name, unreached) for name in self.lesson.exercises]
        notes = [f"Code cell {n}: {fault.remark}" for n, fault in sorted(self.faults.items())]
        if len(notes) > 5:
            notes[5:] = [f"{len(notes) - 5} more cells failed."]
        for name in own_exercises("\n".join(self.cells.values())):
            notes.append(f"`{name}` is written in the notebook itself, so it is not marked.")
        judged = self.judged.keys() & self.lesson.exercises
        return Marks(self.work, "graded" if judged else "no verdict", self.lesson, results, notes)

    def _result(self, name: str, unreached: Result) -> Result:
        if name in self.judged:
            return self.judged[name][1]
        for number in reversed([n for n, names in self.checks.items() if name in names]):
            if number in self.faults:
                return Result(self.faults[number].status, f"See code cell {number}.")
            if number > self.reached:
                return unreached
        return Result("missing", f"`exercises.{name}.check` is never called.")

    def _run(self) -> Result | None:
        """Run from the top. If a cell ends the kernel, drop it and say why."""
        if self.rules.stop.is_set():
            raise InterruptedError("Marking was stopped.")
        with started(self.rules, {"MPLBACKEND": "agg"}) as kernel:
            if fault := kernel.run(PREPARE.format(self.lesson.name), START_UP).fault:
                raise OSError(f"Python could not load the course's libraries. {fault}")
            files.copy(self.work.companions(), self.work.path.parent, kernel.folder)
            for number, code in self.cells.items():
                if self._all_judged_before(number):
                    break
                if self._run_cell(kernel, number, code).fatal:
                    del self.cells[number]
                    return self.faults[number]
        return None

    def _run_cell(self, kernel: Kernel, number: int, code: str) -> Outcome:
        began, self.reached = monotonic(), max(self.reached, number)
        allowed = min(self.cell_limit, self.left / 2)  # so that some is left for the other cells
        outcome = kernel.run(code, allowed)
        self.left -= min(monotonic() - began, allowed)
        if outcome.fault:
            self.faults[number] = Result("timed out" if outcome.late else "error", outcome.fault)
        for report in outcome.reports:
            name, status, remark = (str(report.get(k)) for k in ("exercise", "status", "remark"))
            rank = number if status != "not tried" else 0  # a blank never replaces an answer
            if name not in self.judged or self.judged[name][0] <= rank:
                self.judged[name] = rank, Result(status, remark if status == "wrong" else "")
        return outcome

    def _all_judged_before(self, cell: int) -> bool:
        """Then the rest of the notebook can change no result."""
        return all(
            number < cell and (names <= self.judged.keys() or number in self.faults)
            for number, names in self.checks.items()
            if names
        )
