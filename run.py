"""Start or test the course. This file needs nothing but Python.

python run.py lab [DIR] [JupyterLab options]    open your working copy of the course
python run.py test [pytest options]             ruff, mypy, pytest, nbval and the browser tests
python run.py build [NN …]                      rebuild notebooks from notebooks/src
python run.py bench [NAME …]                    run the benchmarks

Put --newest before the command to use the newest libraries instead of the pinned ones.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TEST_TOOLS = (
    "ruff",
    "mypy",
    "xdist",
    "nbval",
    "jupytext",
    "playwright",
    "hypothesis",
    "sympy",
    "clarabel",
)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
        sys.exit(f"The course needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    newest = arguments[:1] == ["--newest"]
    command, *rest = arguments[newest:] or ["--help"]
    if command not in ("lab", "test", "build", "bench"):
        print(__doc__)
        return 0 if command in ("-h", "--help") else 2
    python = environment(tools=command != "lab", newest=newest)
    if command == "lab":
        folder = [] if rest and not rest[0].startswith("-") else [str(ROOT / "workspace")]
        return call([python, "-m", "chapter3lib", "lab", *folder, *rest], cwd=Path.cwd())
    if command == "test":
        return test(python, rest)
    module = {"build": "tools.build_notebooks", "bench": "benchmarks"}[command]
    return call([python, "-m", module, *rest])


def test(python: str, options: list[str]) -> int:
    nbval = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
    parallel = ["-n", "2", "--dist", "loadgroup"]
    steps = {
        "ruff check": ["ruff", "check", "."],
        "ruff format": ["ruff", "format", "--check", "."],
        "mypy": ["mypy"],
        "pytest": [
            "pytest",
            *nbval,
            *(options or [*parallel, "--durations=10", "tests", "notebooks"]),
        ],
    }
    failed = []
    for name, step in steps.items():
        print(f"== {name}", flush=True)
        if call([python, "-m", *step]):
            failed.append(name)
    if failed:
        print("Failed:", ", ".join(failed))
    return 1 if failed else 0


def environment(tools: bool, newest: bool) -> str:
    """The Python to run the course with, installed first if need be."""
    if not newest and conda_is_ready(tools):
        return sys.executable
    folder = ROOT / (".venv-newest" if newest else ".venv")
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    # Written last, so an install that was cut short is done again. The folder's place is in it
    # because a virtual environment does not survive a move.
    stamp = folder / "installed.txt"
    pins = b"".join((ROOT / name).read_bytes() for name in ("constraints.txt", "pyproject.toml"))
    wanted = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    found = stamp.read_text().split() if stamp.exists() and os.path.exists(python) else []
    if found[:1] == [wanted] and ("tools" in found or not tools) and not newest:
        return python

    print(f"Installing the course into {folder}. The first time takes a few minutes.", flush=True)
    tools = tools or "tools" in found
    stamp.unlink(missing_ok=True)
    if found[:1] != [wanted]:
        try:
            venv.create(folder, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(
                f"Could not create {folder}: {error}\nOn Debian or Ubuntu, install python3-venv."
            )
    versions = ["--upgrade", "--upgrade-strategy", "eager"] if newest else ["-c", "constraints.txt"]
    if call([python, "-m", "pip", "install", *versions, "-e", ".[test]" if tools else "."]):
        sys.exit("The install did not finish. Mend what pip reports above, and run this again.")
    stamp.write_text(wanted + (" tools" if tools else ""))
    return python


def conda_is_ready(tools: bool) -> bool:
    """Is this an activated conda environment in which the package is installed?"""
    prefix = os.environ.get("CONDA_PREFIX")
    if not prefix or Path(prefix).resolve() != Path(sys.prefix).resolve():
        return False
    from importlib.metadata import distributions

    needed = TEST_TOOLS if tools else ()
    return any(distributions(name="chapter3")) and all(map(importlib.util.find_spec, needed))


def call(command: list[str], cwd: Path = ROOT) -> int:
    with subprocess.Popen(command, cwd=cwd) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the child gets Ctrl-C too, and JupyterLab asks before it stops


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
