"""Runs in a handed-in notebook's kernel, before its cells: it makes every check report back."""

import ast
import builtins
import os
import random
import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.utils.capture import capture_output

from ...checking import record
from ...checking.feedback import Feedback
from .lessons import Lesson, course

HOOK = "__chapter3_check__"


class Redirect(ast.NodeTransformer):
    """Send each check to the course's own exercise, whatever `exercises` has come to mean."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.pictures = {picture for each in course() for picture in each.pictures}
        self.written: set[str] = set()  # the stubs that the student has defined so far

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = [each for each in node.body if not self._needless(each)]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(ast.Attribute(attr=name) | ast.Name(id=name) as meant, "check"):
                if name in self.lesson.exercises:
                    node.func = ast.Name(HOOK, ast.Load())
                    node.args[:0] = ast.Constant(name), ast.Constant(ast.unparse(meant))
        return node

    def _needless(self, statement: ast.stmt) -> bool:
        """A picture, or an unfilled stub that would replace the answer above it."""
        if isinstance(statement, ast.FunctionDef) and statement.name in self.lesson.stubs:
            unfilled = re.search(r"(?m)(^|=|return) *\.\.\.$", ast.unparse(statement))
            if unfilled and statement.name in self.written:
                return True
            self.written.add(statement.name)
        return isinstance(statement, ast.Expr) and ast.unparse(statement) in self.pictures


def prepare(name: str) -> None:
    """Call it before the student's files are there, since one of them could hide a module."""
    (lesson,) = (lesson for lesson in course() if lesson.name == name)
    checks = {name: getattr(_exercises(lesson), name).check for name in lesson.exercises}
    shell: Any = get_ipython()

    def check(name: str, meant: str, attempt: Any) -> Feedback:
        with suppress(Exception):  # two lessons in one notebook may each have one of this name
            for other in (each for each in course() if each != lesson and name in each.exercises):
                if shell.ev(meant) is (theirs := getattr(_exercises(other), name)):
                    return theirs.check(attempt)
        feedback = checks[name](attempt)
        record.report(exercise=name, status=feedback.status, remark=feedback.remark)
        return feedback

    setattr(builtins, HOOK, check)
    shell.register_magic_function(_capture, "cell", "capture")
    shell.ex(lesson.imports)
    shell.ast_transformers.append(Redirect(lesson))
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    random.seed(0)
    np.random.seed(0)


def _exercises(lesson: Lesson) -> Any:
    return import_module(f"chapter3lib.exercises.{lesson.module}")


def _capture(line: str, cell: str) -> None:
    """`%%capture`, except that it hides no error."""
    shell: Any = get_ipython()
    with capture_output() as output:
        result = shell.run_cell(cell)
    shell.push({word: output for word in line.split() if word.isidentifier()})
    result.raise_error()
