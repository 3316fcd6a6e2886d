"""What would stop the hub, found before it starts rather than when the first learner logs in."""

import os
import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from pwd import struct_passwd

from .. import extras
from .config import LOCAL, search_path

TRIAL = """
import chapter3lib.app.hub.learner, chapter3lib.app.course
chapter3lib.app.course.lesson_files()[0].read_bytes()
"""


def running_as_root() -> None:
    if os.geteuid() != 0:
        raise ValueError(
            "the hub must run as root (use sudo), to check passwords and to start each "
            "learner's server under that learner's account"
        )


def installed() -> None:
    for package in ("jupyterhub", "jupyterhub_idle_culler"):
        if not find_spec(package):
            raise extras.missing("the hub", package, "hub")
    if not shutil.which("configurable-http-proxy", path=search_path()):
        raise ValueError(
            "JupyterHub's proxy is missing: npm install -g configurable-http-proxy, "
            "or conda install -c conda-forge configurable-http-proxy"
        )


def can_run_the_course(learner: struct_passwd) -> None:
    """Try this Python and this package under the learner's account."""
    try:
        trial = subprocess.run(
            [sys.executable, "-I", "-c", TRIAL],
            user=learner.pw_uid,
            group=learner.pw_gid,
            extra_groups=os.getgrouplist(learner.pw_name, learner.pw_gid),
            cwd="/",
            env={},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
    except PermissionError:
        cause = f"no permission to run {Path(sys.executable).resolve()}"
    else:
        if trial.returncode == 0:
            return
        cause = trial.stderr.strip().rpartition("\n")[2]
    raise ValueError(
        f"{learner.pw_name} cannot run this installation ({cause}). Python and the course must "
        "both be outside private folders such as /root: install them in /opt/chapter3, "
        "as docs/classroom.md shows."
    )


def ports_are_free(ip: IPv4Address | IPv6Address, port: int) -> None:
    for address, number in [(ip, port), (LOCAL, port + 1), (LOCAL, port + 2)]:
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        try:
            socket.create_server((str(address), number), family=family).close()
        except OSError as error:
            raise ValueError(
                f"cannot listen on {address}, port {number}: {os.strerror(error.errno or 0)}. "
                f"The hub needs ports {port} to {port + 2}; see --port and --ip."
            ) from error


def private_folder(folder: Path) -> None:
    """Make the folder. One that exists is left as it is, and must be closed to other accounts."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise ValueError(
            f"other accounts can open {folder}, so it cannot hold the hub's secrets. "
            "Name a new folder with --state."
        )


def owned_folder(folder: Path, owner: int, group: int) -> None:
    """Make the folder for this account. One that exists must be its own, and not a link."""
    if not os.path.lexists(folder):
        folder.mkdir(mode=0o700)
        os.chown(folder, owner, group)
    if folder.is_symlink() or folder.stat().st_uid != owner:
        raise ValueError(f"{folder} is another account's. Name a new folder with --state.")


def learners_can_reach(folder: Path) -> None:
    if closed := [place for place in folder.parents if not place.stat().st_mode & 0o001]:
        raise ValueError(f"learners cannot reach {folder} in {closed[0]}. Move it with --state.")
