"""Limits on a learner's code: how long it runs, and how much it prints."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import copy_context
from math import inf
from threading import Thread
from time import monotonic
from typing import Any, TextIO, TypeVar

T = TypeVar("T")
LINES, CHARACTERS = 20, 2000  # that one check lets a function print
CUT = "… (the rest of what it printed is left out)"


def interruptible(work: Callable[[], T], seconds: float = inf) -> T:
    """Do `work` on another thread, so that an interrupt is heard even inside compiled code.
    If it takes more than `seconds`, it is stopped in the same way, with a `TimeoutError`.

    After an interrupt, Python code stops at once. Compiled code, such as scikit-learn's SVM
    solver, runs to its end unseen, so `work` must change nothing that others use.

    A browser's Python has no threads. There, the page stops the whole worker.
    """
    if sys.platform == "emscripten":
        return work()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = Thread(target=copy_context().run, args=[run], daemon=True)
    deadline = monotonic() + seconds
    try:
        thread.start()
        while not wait([outcome], timeout=0.1).done:  # Windows hears no interrupt in a long wait
            if monotonic() > deadline:
                raise TimeoutError
    except BaseException:
        _stop(thread)
        raise
    return outcome.result()


def _stop(thread: Thread) -> None:
    """Raise `SystemExit` in it; and again, since a bare `except` may swallow that."""
    for _ in range(8):
        if not thread.is_alive():
            return
        stop = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(*stop)
        thread.join(0.025)


@contextmanager
def little_output() -> Iterator[None]:
    """Let only the first few printed lines through, so that the verdict stays in view."""
    out: Any = _FirstLines(sys.stdout)
    errors: Any = _FirstLines(sys.stderr)
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            yield
    finally:
        out.limited = errors.limited = False  # a logger that was set up meanwhile keeps its stream


class _FirstLines:
    def __init__(self, stream: TextIO) -> None:
        self.stream, self.written = stream, ""
        self.limited, self.full = True, False

    def write(self, text: str) -> int:
        if not self.limited:
            return self.stream.write(text)
        if not self.full:
            lines = (self.written + text)[:CHARACTERS].splitlines(keepends=True)
            kept = "".join(lines[:LINES])[len(self.written) :]
            self.written += kept
            self.stream.write(kept)
            if kept != text:
                self.full = True
                self.stream.write(f"{CUT}\n")
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
