"""A kernel and all the processes that it has started."""

import os
import signal
import sys
from contextlib import suppress

import psutil


def keep_within(root: psutil.Process, limit: float) -> bool:
    """End the largest processes until the rest use at most `limit` bytes. Was any ended?"""
    members = _family(root)
    if sum(_size(member, exact=False) for member in members) <= limit:
        return False
    sizes = {member: _size(member, exact=True) for member in members}
    while sum(sizes.values()) > limit:
        largest = max(sizes, key=lambda member: sizes[member])
        with suppress(psutil.Error):
            largest.kill()
        del sizes[largest]
    return len(sizes) < len(members)


def end(root: psutil.Process) -> None:
    """The process group holds its orphans; the family tree holds those that have left it."""
    for member in _family(root):
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(root.pid, signal.SIGKILL)


def _family(root: psutil.Process) -> list[psutil.Process]:
    try:
        return [*root.children(recursive=True), root]
    except psutil.Error:
        return []


def _size(process: psutil.Process, exact: bool) -> int:
    """The exact size is slower to find. It counts memory that processes share only once."""
    with suppress(psutil.Error, AttributeError):  # only Linux knows it
        if exact:
            return int(process.memory_full_info().pss)
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0
