"""Run a student's homework, and turn the checker's verdicts into points."""

import ast
import re
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from nbgrader.utils import determine_grade
from traitlets import Bool, Dict, Float, Unicode

from ...problems.homework import SEED, STUDENT, Unsolved
from ..running import files
from ..running.kernel import START_UP, Kernel, Outcome, Rules, started
from .arranging import answer_to, is_test

STOPS = 6  # cells of one notebook that may have to be stopped
UNFILLED = "NotImplementedError"  # what nbgrader's own stub raises
MARK = re.compile(r"\bmark\(")
OUR_MARK = re.compile(r'(?m)^mark\("(?P<key>[\w.]+)", (?P<name>\w+), sheet\)$')
LOAD = "__import__('importlib').import_module('chapter3lib.problems.marking')"


class Run(Execute):
    """The settings. `timeout` and `enabled` are those of nbgrader's own step."""

    worked_as = Dict(Unicode(), help="A student's id → the id of their numbers.").tag(config=True)
    memory = Float(2, min=0.1, help="Gigabytes for a notebook, in all.").tag(config=True)
    no_sandbox = Bool(False, help="Only for a throw-away machine.").tag(config=True)


@dataclass
class Result:
    """The cells with their outputs, and the points of each test that has a verdict, by its id."""

    cells: list[Any]
    points: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        return sum(self.points.values())

    @property
    def is_full(self) -> bool:
        tests = filter(is_test, self.cells)
        return all(self.points.get(test.id) == test.metadata.nbgrader.points for test in tests)


@dataclass
class Marking:
    """One student's notebook. `folder` holds the files that its code is given."""

    released: list[Any]
    student: str
    seed: str
    folder: Path
    rules: Rules
    seconds: float
    stopped: dict[str, Outcome] = field(default_factory=dict)  # by the cell's id

    def best_of(self, orders: list[list[Any]]) -> Result:
        """A further order of the cells is tried only while points are missing."""
        best = self._run(orders[0])
        for cells in orders[1:]:
            if not best.is_full:
                best = max(best, self._run(cells), key=lambda result: result.total)
        return best

    def _run(self, cells: list[Any]) -> Result:
        """A cell that ends the kernel costs only itself: the rest are run again without it."""
        variables = {STUDENT: self.student, SEED: self.seed, "NBGRADER_EXECUTION": "autograde"}
        while True:
            outcomes: dict[str, Outcome] = {}
            with started(self.rules, variables) as kernel:
                if fault := kernel.run(LOAD, START_UP).fault:
                    raise OSError(f"Python could not load the course's libraries. {fault}")
                files.copy(files.files_in(self.folder), self.folder, kernel.folder)
                if self._run_cells(kernel, cells, outcomes) or len(self.stopped) >= STOPS:
                    return self._result(deepcopy(cells), outcomes)

    def _run_cells(self, kernel: Kernel, cells: list[Any], outcomes: dict[str, Outcome]) -> bool:
        """Did it get to the end?"""
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            ours = OUR_MARK.search(cell.source) if is_test(cell) else None
            outcome = self.stopped.get(cell.id)
            if not (outcome and outcome.fatal):
                code = _without_sheet(cell.source, ours) if ours else cell.source
                outcome = outcomes[cell.id] = kernel.run(code, self.seconds)
                if outcome.stopped:
                    self.stopped[cell.id] = outcome
                if outcome.fatal or len(self.stopped) >= STOPS:
                    return False
            outcomes[cell.id] = outcome
            if ours and (cause := self._why_no_answer(cell, ours["name"], outcomes)):
                said = kernel.run(f"{LOAD}.fail({ours['key']!r}, {cause!r})", self.seconds)
                said.stopped = outcome.stopped
                outcomes[cell.id] = said
                if said.fatal:
                    self.stopped[f"{cell.id} again"] = said
                    return False
        return True

    def _why_no_answer(self, test: Any, name: str, outcomes: dict[str, Outcome]) -> str:
        """If the student's code is why the checker said nothing."""
        outcome, answer = outcomes[test.id], answer_to(test, self.released)
        if _shares(outcome):
            return ""
        if outcome.error.startswith(f"NameError: name {name!r}"):
            cause = outcomes.get(answer.id, Outcome()).fault if answer else ""
            return cause or f"nothing is called {name}"
        return outcome.stopped

    def _result(self, cells: list[Any], outcomes: dict[str, Outcome]) -> Result:
        result, errors = Result(cells), []
        for number, cell in enumerate((c for c in cells if c.cell_type == "code"), 1):
            if not (outcome := outcomes.get(cell.id)):
                continue
            cell.outputs, cell.execution_count = _outputs(outcome), number
            if is_test(cell) and (points := _points(cell, outcome)) is not None:
                result.points[cell.id] = points
            elif is_test(cell):
                result.notes.append(f"the test {cell.id} gave no verdict. {outcome.fault}".strip())
            if outcome.stopped:
                result.notes.append(f"code cell {number}: {outcome.stopped}")
            elif outcome.error and not (is_test(cell) or outcome.error.startswith(UNFILLED)):
                errors.append(f"code cell {number}: {outcome.error}")
            typed = [report["typed"] for report in outcome.reports if "typed" in report]
            result.notes += [f"another id was typed: {str(each)[:80]}" for each in typed[:1]]
        if len(self.stopped) >= STOPS:
            result.notes.append(f"marking ended after {STOPS} cells had to be stopped")
        if not result.is_full:
            result.notes += errors[:3]
        return result


def _without_sheet(test: str, ours: re.Match[str]) -> str:
    """The student may have given that name to something else."""
    test = test.replace(f'sheet.check("{ours["key"]}", {ours["name"]})', "")
    return test.replace(ours[0], f'mark("{ours["key"]}", {ours["name"]})')


def _shares(outcome: Outcome) -> list[float]:
    shares = [report.get("share") for report in outcome.reports]
    return [each for each in shares if isinstance(each, int | float) and 0 <= each <= 1]


def _outputs(outcome: Outcome) -> list[Any]:
    """They end with the cell's fault. A verdict that is not "right" is no fault."""
    outputs = [each for each in outcome.outputs if each.get("ename") != Unsolved.__name__]
    errors = [each for each in outputs if each.output_type == "error"]
    if outcome.stopped or (outcome.error and not errors and not _shares(outcome)):
        fault = new_output("error", ename="", evalue=outcome.fault, traceback=[outcome.fault])
        return [each for each in outputs if each not in errors] + [fault]
    return outputs


def _points(test: Any, outcome: Outcome) -> float | None:
    """None if there is no verdict. What was printed, on any stream, makes no difference."""
    shares, marks = _shares(outcome), len(MARK.findall(test.source))
    if outcome.error.startswith(Unsolved.__name__) and shares:
        # Part marks, unless the cell has further checks, which have now not been made.
        last = ast.parse(TransformerManager().transform_cell(test.source)).body[-1]
        alone = marks == 1 and MARK.match(ast.unparse(last))
        return round(shares[-1] * test.metadata.nbgrader.points, 2) if alone else 0.0
    if outcome.fault:
        failed = not OUR_MARK.search(test.source) or outcome.error.startswith("AssertionError")
        return 0.0 if failed else None
    if marks and "problems.marking" in test.source and not shares:
        return None
    # It ran to its end. In nbgrader, a number that it ends on is its points.
    ended = deepcopy(test)
    ended.outputs = [each for each in outcome.outputs if each.output_type == "execute_result"]
    try:
        return float(determine_grade(ended)[0])
    except (ValueError, KeyError):
        return None
