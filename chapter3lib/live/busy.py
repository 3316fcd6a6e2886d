"""Slow work: saying that it is going on, and letting the learner stop it."""

import ctypes
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import copy_context
from threading import Lock, Thread
from time import monotonic, sleep
from typing import TypeVar

PATIENCE = 0.4  # seconds of work after which a panel says that it is busy
T = TypeVar("T")


class Watch:
    """Calls `report(True)` when work drags on, and `report(False)` when it ends."""

    def __init__(self, report: Callable[[bool], None]) -> None:
        self._report, self._lock = report, Lock()
        self._began: float | None = None
        self._watching = False

    @contextmanager
    def working(self) -> Iterator[None]:
        with self._lock:
            self._began = monotonic()
            if not self._watching:  # one thread serves a whole run of frames
                self._watching = True
                Thread(target=self._watch, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._began = None
                self._report(False)

    def _watch(self) -> None:
        while True:
            sleep(PATIENCE / 2)
            with self._lock:
                if self._began is None:
                    self._watching = False
                    return
                self._report(monotonic() - self._began > PATIENCE)


def interruptible(work: Callable[[], T]) -> T:
    """Do `work` on another thread, so that an interrupt is heard even inside compiled code.

    After an interrupt, Python code stops at once. Compiled code, such as scikit-learn's SVM
    solver, runs to its end unseen, so `work` must change nothing that others use.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = Thread(target=copy_context().run, args=[run], daemon=True)
    try:
        thread.start()
        while not wait([outcome], timeout=0.1).done:  # Windows hears no interrupt in a long wait
            pass
    except KeyboardInterrupt:
        stop = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(*stop)
        raise
    return outcome.result()
