"""Runs in the notebook's own process: executes its cells in IPython, and reports as it goes.

A report is `(kind, *details)`: `("cell", number)` before a cell, `("failed", cause)` after one that
raised, `("result", exercise, status, remark)` for a check, and `("done",)`.
"""

import ast
import builtins
import os
import random
import signal
import sys
import tempfile
from contextlib import nullcontext
from importlib import import_module
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

import matplotlib
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from threadpoolctl import threadpool_limits
from traitlets.config import Config

from ..exercises.checking import HEADINGS, Feedback
from .lessons import Lesson

HOOK = "__chapter3_check__"


class Redirect(ast.NodeTransformer):
    """Send each check to the course's own exercise, whatever `exercises` has come to mean."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = [each for each in node.body if not self._only_shows(each)]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(ast.Attribute(attr=name) | ast.Name(id=name), "check"):
                if name in self.lesson.exercises:
                    node.func = ast.Name(HOOK, ast.Load())
                    node.args.insert(0, ast.Constant(name))
        return node

    def _only_shows(self, statement: ast.stmt) -> bool:
        return isinstance(statement, ast.Expr) and ast.unparse(statement) in self.lesson.pictures


def main(lesson: Lesson, cells: dict[int, str], scratch: str, pipe: Connection) -> None:
    _isolate(scratch)
    module = import_module(f"chapter3lib.exercises.{lesson.module}")
    checks = {name: getattr(module, name).check for name in lesson.exercises}

    def check(name: str, attempt: Any) -> Feedback:
        feedback = checks[name](attempt)
        remark = repr(feedback).removeprefix(HEADINGS[feedback.status]).strip()
        pipe.send(("result", name, feedback.status, remark))
        return feedback

    setattr(builtins, HOOK, check)
    shell = _shell(scratch)
    shell.run_cell(lesson.imports).raise_error()
    shell.ast_transformers.append(Redirect(lesson))
    sys.path.insert(0, os.getcwd())
    for number, code in cells.items():
        pipe.send(("cell", number))
        outcome = shell.run_cell(code)
        if not outcome.success:
            error = outcome.error_before_exec or outcome.error_in_exec
            pipe.send(("failed", f"{type(error).__name__}: {error}"[:200]))
    pipe.send(("done",))
    _await_the_end()  # so that whatever the cells started can still be traced to this process


def _isolate(scratch: str) -> None:
    """Its own process group and folders; nothing to read, and nowhere for output to pile up."""
    if sys.platform != "win32":
        os.setsid()
    Thread(target=_await_the_end, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.chdir(os.path.join(scratch, "work"))
    tempfile.tempdir = scratch
    matplotlib.use("agg")
    threadpool_limits(1)
    random.seed(0)
    np.random.seed(0)


def _await_the_end() -> None:
    """Should the grader itself be killed, do not outlive it."""
    if grader := parent_process():
        grader.join()
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)


class Shell(InteractiveShell):
    """IPython with no screen."""

    system = InteractiveShell.system_raw  # `!command` stays in this process group

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def _tee(self, channel: str) -> Any:
        """IPython would keep a copy of all that is printed."""
        return nullcontext()


def _shell(scratch: str) -> InteractiveShell:
    config = Config({"HistoryManager": {"enabled": False}})
    return Shell.instance(config=config, ipython_dir=scratch)
