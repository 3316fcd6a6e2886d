"""bubblewrap around a student's code. It has no network, sees only Python and the system's
programs, and can write only to a scratch folder."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..._files import shipped

BWRAP = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
PACKAGE = Path(__file__).parents[2]
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"]
SYSTEM += ["/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/passwd"]

INSTALL = "Install it: sudo apt install bubblewrap (or dnf, pacman or zypper in place of apt)."
UNBLOCK = (
    "Ubuntu 24.04 and later block it until you run: sudo apt install apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
    "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict . "
    "Other systems need unprivileged user namespaces switched on."
)
CONTAINER = "Mark in a container that holds nothing else, as docs/grading.md shows."
WSL = "Mark in WSL 2 (wsl --install, and in it: sudo apt install bubblewrap), or in a container."


@cache
def problem(**account: Any) -> str:
    """Why there is no sandbox, for this account or the one given, and how to get one. Empty if
    there is one."""
    if sys.platform != "linux":
        remedy = WSL if sys.platform == "win32" else CONTAINER
        return f"bubblewrap, the sandbox, runs only on Linux. {remedy}"
    if not shutil.which("bwrap"):
        return f"bubblewrap, the sandbox, is not installed. {INSTALL}"
    with TemporaryDirectory(prefix="chapter3-") as scratch:
        line = [*command(Path(scratch), {}, []), sys.executable, "-c", "import chapter3lib"]
        if account:
            for folder in (scratch, Path(scratch, "tmp")):
                os.chown(folder, account["user"], account["group"])
        trial = subprocess.run(line, capture_output=True, text=True, cwd="/", **account)
    if trial.returncode:
        return f"bubblewrap, the sandbox, does not work here ({trial.stderr.strip()}). {UNBLOCK}"
    return ""


def require(switch: str) -> None:
    """Refuse to go on without a sandbox. `switch` is the way to do without one."""
    if found := problem():
        raise ValueError(
            f"Nothing was run: students' code needs a sandbox. {found} "
            f"On a throw-away machine or container, {switch} runs it without one."
        )


def command(scratch: Path, variables: dict[str, str], private: Iterable[Path]) -> list[str]:
    """What to put before a program's command line. The `private` folders stay hidden even if they
    lie inside one that Python needs."""
    (temporary := scratch / "tmp").mkdir(exist_ok=True)
    needed = _needed()
    mounts = {place: ["--ro-bind", str(place)] for place in needed}
    hidden = [
        place
        for place in {each.resolve() for each in private} - needed
        if place.is_dir() and any(place.is_relative_to(outer) for outer in needed)
    ]
    mounts |= {place: ["--tmpfs"] for place in hidden}
    # Files in memory would escape the limit on it, so all that can be written to is on the disk.
    mounts |= {Path(place): ["--bind", str(temporary)] for place in ("/tmp", "/dev/shm")}
    mounts[scratch] = ["--bind", str(scratch)]
    for link in _links_to_python():
        if not any(link.is_relative_to(outer) for outer in needed):
            mounts[link] = ["--symlink", str(link.resolve())]

    variables = variables | {
        "HOME": str(scratch),
        "LANG": "C.UTF-8",
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "JPY_PARENT_PID": "1",  # the kernel's parent inside, which it watches
    }
    return [
        *BWRAP,
        *("--dev", "/dev", "--proc", "/proc"),
        *(word for place in sorted(mounts) for word in (*mounts[place], str(place))),
        *(word for place in [*hidden, "/dev", "/"] for word in ("--remount-ro", str(place))),
        *("env", "-i", *(f"{name}={value}" for name, value in variables.items())),
    ]


def _needed() -> set[Path]:
    """The folders that are let in, to be read."""
    places: list[Any] = [*SYSTEM, sys.prefix, sys.base_prefix, *site.getsitepackages()]
    places += [PACKAGE, shipped("data"), shipped("notebooks")]
    if site.ENABLE_USER_SITE:
        places.append(site.getusersitepackages())
    both = {each for place in map(Path, places) for each in (place, place.resolve())}
    return {place for place in both if place.exists() and place != place.parent}


def _links_to_python() -> list[Path]:
    """A virtual environment may reach its Python through a link that lies anywhere."""
    links = [Path(sys.executable)]
    while links[-1].is_symlink():
        links.append(Path(os.path.abspath(links[-1].parent / links[-1].readlink())))
    return links[:-1]
