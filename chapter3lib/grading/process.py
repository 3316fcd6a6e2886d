"""A fresh process for a notebook, and the end of it and of all that it started."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from .finding import copy_companions
from .lessons import Lesson

# Loaded once, by a process that runs no student's code. Each notebook gets a copy of that process.
LIBRARIES = [
    "chapter3lib.grading.inside",
    "chapter3lib.datasets",
    "chapter3lib.panels.explore",
    "matplotlib.pyplot",
    "sklearn.linear_model",
    "sklearn.neighbors",
    "sklearn.svm",
]


@contextmanager
def started(
    lesson: Lesson, cells: dict[int, str], notebook: Path
) -> Iterator[tuple[Any, Connection]]:
    """Run the cells in a scratch folder. Gives the process, and the pipe that it reports on."""
    context: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(LIBRARIES)
    with TemporaryDirectory(prefix="chapter3-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "work").mkdir()
        copy_companions(notebook, Path(scratch, "work"))
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_main, args=(lesson, cells, scratch, theirs))
        with ours:
            with theirs:
                process.start()
            try:
                yield process, ours
            finally:
                _end(process)


def memory(process: Any) -> int:
    try:
        return int(psutil.Process(process.pid).memory_info().rss)
    except psutil.Error:
        return 0


def _main(*arguments: Any) -> None:
    from .inside import main  # the grader's own process has no need of IPython or matplotlib

    main(*arguments)


def _end(process: Any) -> None:
    """The group holds its orphans; the family tree holds those that have left the group."""
    family = []
    with suppress(psutil.Error):
        family = psutil.Process(process.pid).children(recursive=True)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.join()
