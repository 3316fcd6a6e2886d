"""A fresh kernel for a student's notebook, which runs one cell at a time within limits."""

import json
import os
import shutil
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any, TextIO

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat import ValidationError
from nbformat.v4 import new_output, output_from_msg

from ...checking.record import REPORTS
from . import processes, sandbox

START_UP = 120  # seconds for a kernel to start, or to load the libraries
GRACE = 2  # seconds for a cell to heed an interrupt
TICK = 0.05  # seconds between two looks at the limits
PRINTED, DISPLAYED = 3000, 5_000_000  # characters of one cell's output that are kept
DIED = "Python died."
KERNEL = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
KERNEL += ["--HistoryManager.hist_file=:memory:"]
KERNEL += ["--IPKernelApp.exec_lines=get_ipython().ask_exit = lambda: None"]  # exit() does nothing


@dataclass(frozen=True)
class Rules:
    """`private` folders must never be seen. Setting `stop` raises `InterruptedError` soon."""

    sandboxed: bool
    gigabytes: float
    private: Sequence[Path] = ()
    stop: Event = field(default_factory=Event)


@dataclass
class Outcome:
    """What came of one cell."""

    outputs: list[Any] = field(default_factory=list)
    reports: list[dict[str, Any]] = field(default_factory=list)  # from the checker
    error: str = ""  # what it raised
    stopped: str = ""  # why it was cut short
    late: bool = False  # that was for its time
    fatal: bool = False  # the kernel went with it

    @property
    def fault(self) -> str:
        return self.stopped or self.error


class Kernel:
    def __init__(
        self, manager: Any, client: Any, folder: Path, reports: TextIO, rules: Rules
    ) -> None:
        self.folder = folder  # where the cells run
        self._manager, self._client, self._reports, self._rules = manager, client, reports, rules
        self._process = psutil.Process(manager.provisioner.pid)

    def run(self, code: str, seconds: float) -> Outcome:
        """A cell that takes too long is interrupted. If it goes on, the kernel is ended."""
        outcome, output = Outcome(), _Output()
        request = self._client.execute(code, allow_stdin=False, stop_on_error=False)
        deadline, next_look = monotonic() + seconds, 0.0
        while not outcome.fatal:
            message = _next(self._client.get_iopub_msg, request)
            if message and message["content"].get("execution_state") == "idle":
                self._read_reply(request, outcome)
                break
            if message:
                output.add(message)
            if monotonic() >= next_look:
                self._enforce(outcome, deadline, seconds)
                next_look = monotonic() + TICK
        outcome.outputs = output.kept
        for line in self._reports.readlines():
            with suppress(ValueError, TypeError):
                outcome.reports.append(dict(json.loads(line)))
        return outcome

    def _enforce(self, outcome: Outcome, deadline: float, seconds: float) -> None:
        if self._rules.stop.is_set():
            raise InterruptedError("Marking was stopped.")
        if processes.keep_within(self._process, self._rules.gigabytes * 1e9):
            outcome.stopped = f"Stopped for using over {self._rules.gigabytes:g} GB of memory."
        if not self._manager.is_alive():
            outcome.stopped, outcome.fatal = outcome.stopped or DIED, True
        elif monotonic() > deadline and not outcome.late:
            outcome.stopped, outcome.late = f"Stopped after {seconds:.3g} s.", True
            self._manager.interrupt_kernel()
        elif monotonic() > deadline + GRACE:
            outcome.fatal = True

    def _read_reply(self, request: str, outcome: Outcome) -> None:
        """The reply tells of an error even where the notebook keeps errors from being shown."""
        deadline = monotonic() + 10
        while not (reply := _next(self._client.get_shell_msg, request)):
            if monotonic() > deadline:
                outcome.stopped, outcome.fatal = DIED, True
                return
        if (content := reply["content"])["status"] != "ok":
            outcome.error = f"{content.get('ename')}: {content.get('evalue')}"[:200]


def _next(receive: Any, request: str) -> Any:
    """A channel's next message, if one comes soon and answers this request."""
    try:
        message = receive(timeout=TICK)
    except Empty:
        return None
    return message if message["parent_header"].get("msg_id") == request else None


class _Output:
    """The first part of a cell's output, and its error."""

    def __init__(self) -> None:
        self.kept: list[Any] = []
        self.printed = self.displayed = 0

    def add(self, message: Any) -> None:
        kind, content = message["msg_type"], message["content"]
        with suppress(ValidationError):  # a notebook can send what no notebook can hold
            if kind == "stream" and self.printed <= PRINTED:
                text = content["text"][: PRINTED - self.printed]
                self.printed += len(content["text"])
                if self.printed > PRINTED:
                    text += "\n… (the rest is left out)\n"
                self.kept.append(new_output("stream", name=content["name"], text=text))
            elif kind in ("display_data", "execute_result", "error"):
                self.displayed += max(len(str(content)), DISPLAYED // 100)
                if self.displayed <= DISPLAYED:
                    self.kept.append(output_from_msg(message))


@contextmanager
def started(rules: Rules, variables: Mapping[str, str]) -> Iterator[Kernel]:
    """The course's own Python, in an empty scratch folder. At the end, all that it started ends."""
    # On Windows, pyzmq remarks that it listens on a thread of its own. That does no harm.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
    with TemporaryDirectory(prefix="chapter3-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        (work := scratch / "work").mkdir()
        variables = {
            **variables,
            **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"),
            **dict.fromkeys(["IPYTHONDIR", "TMPDIR"], str(scratch)),
            REPORTS: str(scratch / "reports"),
        }
        manager = _manager(scratch, rules, variables)
        with (scratch / "reports").open("a+", encoding="utf-8", errors="replace") as reports:
            manager.start_kernel(
                cwd=work, env=os.environ | variables, stdout=DEVNULL, stderr=DEVNULL
            )
            client, process = manager.client(), psutil.Process(manager.provisioner.pid)
            try:
                client.start_channels(stdin=False, hb=False)
                client.wait_for_ready(START_UP)
                yield Kernel(manager, client, work, reports, rules)
            finally:
                processes.end(process)
                client.stop_channels()
                manager.shutdown_kernel(now=True)


def _manager(scratch: Path, rules: Rules, variables: dict[str, str]) -> Any:
    manager: Any = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.connection_file = str(scratch / "kernel.json")
    manager.kernel_spec.argv = KERNEL
    if rules.sandboxed:
        from matplotlib import font_manager, get_cachedir  # noqa: F401 - that makes the list

        # Without its list of fonts, matplotlib would spend seconds on each notebook.
        shutil.copytree(get_cachedir(), scratch / ".cache/matplotlib")
        manager.kernel_spec.argv = [*sandbox.command(scratch, variables, rules.private), *KERNEL]
        manager.kernel_spec.interrupt_mode = "message"  # a signal would end bubblewrap
        manager.transport, manager.ip = "ipc", str(scratch / "kernel")
    return manager
