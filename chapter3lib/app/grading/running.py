"""A fresh kernel for a notebook, and the end of it and of all that it started."""

import json
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any, TextIO

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from .finding import copy_companions


class Kernel(NotebookClient):
    """Runs cells one at a time, and keeps none of their output but an error."""

    process: psutil.Process
    reports: TextIO

    def output(self, outs: list, msg: Any, *_: Any) -> None:
        outs += [msg["content"]] * (msg["msg_type"] == "error")

    def run(self, code: str, limit: Callable[[int], str]) -> str:
        """Returns the error, if any. While it runs, `limit(bytes in use)` may give a reason to end
        the kernel; that reason, or a crash, raises `DeadKernelError`."""
        done, reasons = Event(), list[str]()

        def watch() -> None:
            with suppress(psutil.Error):
                while not done.wait(0.05) and not reasons:
                    if reason := limit(self.process.memory_info().rss):
                        reasons.append(reason)
                        self.end()

        self.nb.cells = [cell := new_code_cell(code)]
        Thread(target=watch, daemon=True).start()
        try:
            self.execute_cell(cell, 0, store_history=False)
        except DeadKernelError:
            raise DeadKernelError(reasons[0] if reasons else "") from None
        finally:
            done.set()
        return "".join(f"{error['ename']}: {error['evalue']}" for error in cell.outputs[:1])[:200]

    def end(self) -> None:
        """The process group holds its orphans; the family tree holds those that have left it."""
        with suppress(psutil.Error):
            for member in [*self.process.children(recursive=True), self.process]:
                with suppress(psutil.Error):
                    member.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def verdicts(self) -> list[list[str]]:
        """What the checks have reported since the last call: (exercise, status, remark)."""
        return [json.loads(line) for line in self.reports.readlines()]


@contextmanager
def started(notebook: Path) -> Iterator[Kernel]:
    """The course's own Python, in a scratch folder with copies of the notebook's companions."""
    # On Windows, pyzmq remarks that it listens on a thread of its own. That does no harm.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
    with TemporaryDirectory(prefix="chapter3-", ignore_cleanup_errors=True) as scratch:
        (work := Path(scratch, "work")).mkdir()
        copy_companions(notebook, work)
        places = dict.fromkeys(["IPYTHONDIR", "TMPDIR"], scratch) | {"MPLBACKEND": "agg"}
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        kernel: Any = Kernel(
            new_notebook(), manager, allow_errors=True, shutdown_kernel="immediate"
        )
        silent = dict.fromkeys(["stdout", "stderr"], DEVNULL)
        kernel.start_new_kernel(cwd=scratch, env=os.environ | places, **silent)
        kernel.process = psutil.Process(kernel.km.provisioner.pid)
        with (
            Path(scratch, "verdicts").open("a+") as kernel.reports,
            kernel.setup_kernel(cleanup_kc=True),
        ):
            try:
                kernel.start_new_kernel_client()
                yield kernel
            finally:
                kernel.end()
