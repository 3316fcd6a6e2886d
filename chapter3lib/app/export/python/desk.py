"""Runs in the browser: it runs an answer as a notebook would, and hands it to the usual check.

A key is "exercises.knn.crossover", or "problems.knn.vote" with a seed.
"""

import ast
import builtins
import linecache
import re
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from importlib import import_module
from io import StringIO
from traceback import extract_tb
from types import SimpleNamespace
from typing import Any

import numpy as np

from ....checking.exercise import BLANK
from ....checking.feedback import Verdict, code
from ....checking.limits import little_output
from ....problems.finding import pose
from ....problems.problem import Task

FILE = "your answer"
NOT_CHECKED = "📓 **Not checked.**"
MISSING = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
LIBRARIES = {"IPython", "matplotlib", "pandas", "scipy", "sklearn"}  # that a notebook has too


def task(key: str, seed: int) -> Task:
    """An exercise is a task with no text or data of its own."""
    kind, module, name = key.split(".")
    if kind == "problems":
        return pose(f"{module}.{name}", seed)
    return Task(text="", exercise=getattr(import_module(f"chapter3lib.{kind}.{module}"), name))


def prepare(key: str, seed: int) -> str:
    """Do the slow part, which is not the learner's, ahead of the time limit. Gives the text."""
    return task(key, seed).text


def check(key: str, seed: int, answer: str, argument: str, earlier: list[str]) -> dict[str, str]:
    """`argument` is what the notebook passes to `check`. `earlier` is the cells above this one."""
    posed, printed = task(key, seed), StringIO()
    names = Names(earlier)
    if posed.given:
        names["given"] = SimpleNamespace(**deepcopy(dict(posed.given)))
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            with little_output():
                _run(answer, FILE, names)
                attempt = eval(argument, names)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            verdict = _stopped(error)
        else:
            verdict = posed.exercise.verdict(attempt)
    verdict = _for_the_page(verdict)
    return {"status": verdict.status, "verdict": str(verdict), "printed": printed.getvalue()}


class Names(dict[str, Any]):
    """An answer's global names. A function or an import from a cell above is run when first used.

    Those cells are not run as a whole, since most need libraries that the page lacks.
    """

    def __init__(self, cells: list[str]) -> None:
        super().__init__(__name__="__main__", np=np)
        self.definitions: dict[str, str | None] = {}  # None is for a variable
        for cell in cells:
            with suppress(SyntaxError, ValueError):
                for statement in ast.parse(cell).body:
                    self._note(statement)

    def _note(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self.definitions[statement.name] = ast.unparse(statement)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                name = alias.asname or alias.name.partition(".")[0]
                self.definitions[name] = ast.unparse(statement)
        else:
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    self.definitions[node.id] = None

    def __missing__(self, name: str) -> Any:
        if definition := self.definitions.get(name):
            self.definitions[name] = None
            _run(definition, f"the definition of {name}", self)
        elif hasattr(builtins, name):
            self[name] = getattr(builtins, name)
        elif name in self.definitions:
            raise NameError(f"{name} is not defined. This page has no variables from other cells")
        else:
            raise KeyError(name)  # Python turns this into its usual NameError
        return self[name]


def _run(source: str, file: str, names: Names) -> None:
    # So that a remark can quote the line at which a function stopped.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)


def _stopped(error: BaseException) -> Verdict:
    """For code that fails before there is anything to check."""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        what = f"Python cannot read line {error.lineno or 1}"
        return Verdict("wrong", f"{what}: {code(error.msg)}.")
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == FILE]
    where = f" at line {lines[-1]}" if lines else ""
    cause = code(f"{type(error).__name__}: {error}")
    return Verdict("wrong", f"Your code stopped{where} with {cause}.")


def _for_the_page(verdict: Verdict) -> Verdict:
    if verdict == BLANK:
        return Verdict("not tried", "Fill in your whole answer, and press Check again.")
    if (missing := MISSING.search(verdict.remark)) and missing[1] in LIBRARIES:
        remark = (
            f"Your code needs {code(missing[1])}, and this page has only NumPy. Write it with "
            "NumPy, or download the notebook and check it there."
        )
        return Verdict("not tried", remark, heading=NOT_CHECKED)
    return verdict
