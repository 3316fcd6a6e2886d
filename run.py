"""Start or test the course. This file needs nothing but Python.

python run.py lab [DIR] [--course FILE] […]     open your working copy of the course
python run.py fresh NN [DIR]                    put a fresh copy of a lesson beside yours
python run.py compare|export|grade|hub …        run that chapter3 command (see its --help)
python run.py install [EXTRA …]                 install only; extras: slides, site, hub, homework
python run.py test [pytest options]             the quick checks: linters, unit tests, lessons
python run.py thorough [pytest options]         the rest of what CI runs
python run.py slow [pytest options]             the slow checks: installs, hub, whole exports
python run.py build [NN …]                      rebuild notebooks from notebooks/src
python run.py bench [NAME …]                    run the benchmarks

Each command first installs what it needs. The site, slides and exam also need Node.js.
Put --newest before the command to use the newest libraries instead of the pinned ones.
"""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
COURSE_COMMANDS = ("lab", "fresh", "compare", "export", "grade", "hub")
EXTRA_FOR = {"hub": "hub", "slow": "slow", "bench": "bench"}
EXTRA_FOR |= dict.fromkeys(["test", "thorough", "build"], "test")
NBVAL = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]
PARALLEL = ["-n", "2", "--dist", "loadgroup", "--durations=10"]
WINDOWS = sys.platform == "win32"
# Windows stops at paths of 259 characters, and the libraries' own take up to 162 of them.
LONGEST_ROOT = 97


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far
        sys.exit(
            f"The course needs Python 3.11 or newer; this is {sys.version.split()[0]}. "
            "Get one from python.org."
        )
    newest = arguments[:1] == ["--newest"]
    command, *rest = (arguments[1:] if newest else arguments) or ["--help"]
    if command not in (*COURSE_COMMANDS, *EXTRA_FOR, "install"):
        print(__doc__)
        return 0 if command in ("-h", "--help") else 2
    python = environment(extras_for(command, rest), newest)
    if command in COURSE_COMMANDS:
        line = [python, "-m", "chapter3lib", command, *with_workspace(command, rest)]
        return call(line, cwd=Path.cwd())
    if command == "install":
        print(f"The course is installed for {python}.")
        if python != sys.executable:
            print(f"To use chapter3, nbgrader and jupyter in this terminal: {activation(python)}")
        return 0
    if command == "test":
        return test(python, rest)
    if command == "thorough":
        return call([python, "-m", "pytest", "-m", "thorough", *(rest or PARALLEL)])
    if command == "slow":
        return call([python, "-m", "pytest", "-o", "testpaths=tests/slow", *rest])
    module = {"build": "tools.build_notebooks", "bench": "benchmarks"}[command]
    return call([python, "-m", module, *rest])


def activation(python: str) -> str:
    folder = Path(python).parent
    return str(folder / "activate") if WINDOWS else f". {shlex.quote(str(folder / 'activate'))}"


def extras_for(command: str, rest: list[str]) -> set[str]:
    if command == "export":
        kinds = ("slides", "site", "homework", "exam", "questions")
        return set([word for word in rest if word in kinds][:1])
    if command == "hub" and any(word.startswith("--homework") for word in rest):
        return {"hub", "homework"}
    if command == "install":
        if unknown := set(rest) - set(declared_extras()):
            sys.exit(
                f"No extra is called {min(unknown)}. Choose from: slides, site, hub, homework."
            )
        return set(rest)
    return {EXTRA_FOR[command]} if command in EXTRA_FOR else set()


def with_workspace(command: str, rest: list[str]) -> list[str]:
    """DIR defaults to workspace/ in the clone, wherever this is run from."""
    after = rest  # the course, which may come before DIR
    if rest and rest[0].startswith("--course"):
        after = rest[1:] if "=" in rest[0] else rest[2:]
    if command == "lab" and (not after or after[0].startswith("-")):
        return [str(ROOT / "workspace"), *rest]
    if command == "fresh" and len(rest) == 1:
        return [*rest, str(ROOT / "workspace")]
    return rest


def test(python: str, options: list[str]) -> int:
    quick = [*PARALLEL, "-m", "not thorough", "notebooks", "tests"]
    steps = {
        "ruff check": ["ruff", "check", "."],
        "ruff format": ["ruff", "format", "--check", "."],
        "mypy": ["mypy"],
        "import-linter": ["tools.lint_imports"],
        "pytest": ["pytest", *NBVAL, *(options or quick)],
    }
    failed = [] if check_javascript() else ["JavaScript"]
    if shutil.which("npm"):  # first, so that no test needs the network
        steps = {"the exports' libraries": ["chapter3lib.app.export.packages"]} | steps
    for name, step in steps.items():
        print(f"== {name}", flush=True)
        if call([python, "-m", *step]):
            failed.append(name)
    if failed:
        print("Failed:", ", ".join(failed))
    return 1 if failed else 0


def check_javascript() -> bool:
    """Biome, tsc and the scheduler's tests. Only CI insists on them."""
    print("== JavaScript", flush=True)
    if not (npm := shutil.which("npm")):
        print("Skipping the JavaScript checks and the exports' tests: Node.js is not installed.")
        return not os.environ.get("CI")
    stamp, wanted = ROOT / "node_modules/installed.txt", (ROOT / "package.json").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        if call([npm, "install", "--no-package-lock", "--no-audit", "--no-fund"]):
            return False
        stamp.write_bytes(wanted)
    return call([npm, "run", "--silent", "check"]) == 0


def environment(extras: set[str], newest: bool) -> str:
    """The Python to run the course with, installed first if need be."""
    if not newest and conda_is_ready(extras):
        spell_path_in_ascii(Path(sys.prefix))
        return sys.executable
    folder = ROOT / (".venv-newest" if newest else ".venv")
    python = str(program(folder, "python"))
    # Written last, so an install that was cut short is done again. The folder's place is in it
    # because a virtual environment does not survive a move.
    stamp = folder / "installed.txt"
    pins = b"".join((ROOT / name).read_bytes() for name in ("constraints.txt", "pyproject.toml"))
    wanted = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    found, version = stamp.read_text().split() if stamp.exists() else [], version_in(folder)
    current = bool(version) and found[:1] == [wanted]
    if current and extras <= set(found[1:]) and not newest:
        return python

    if not current:
        prepare(folder, reusable=version == sys.version)
        stamp.write_text(" ".join(["unfinished", *found[1:]]))
    print(f"Installing the course into {folder}. The first time takes a few minutes.", flush=True)
    names = sorted(extras | (set(found[1:]) & set(declared_extras())))
    versions = ["--upgrade", "--upgrade-strategy", "eager"] if newest else ["-c", "constraints.txt"]
    target = f".[{','.join(names)}]" if names else "."
    failed = call([python, "-m", "pip", "install", *versions, "-e", target])
    spell_path_in_ascii(folder)
    if failed:
        sys.exit(advice_on_pip())
    stamp.write_text(" ".join([wanted, *names]))
    return python


def program(folder: Path, name: str) -> Path:
    return folder / (f"Scripts/{name}.exe" if WINDOWS else f"bin/{name}")


def version_in(folder: Path) -> str:
    """Its Python's version. Empty if it is half made, or that Python has since been removed."""
    ask = [str(program(folder, "python")), "-I", "-c", "import pip, sys; print(sys.version)"]
    try:
        return subprocess.run(ask, capture_output=True, text=True, errors="replace").stdout.strip()
    except OSError:
        return ""


def prepare(folder: Path, reusable: bool) -> None:
    """Leave a virtual environment that pip can fill. One that still works is kept."""
    inside = Path(sys.prefix).resolve() == folder.resolve()
    if WINDOWS and in_use(folder, inside):
        sys.exit(
            f"The course needs updating, but a program is using {folder}. Nothing was changed.\n"
            "Save your work, stop JupyterLab and the course's other kernels, and run this again."
        )
    pip = program(folder, "pip")  # it names the place where it was made
    if inside or (reusable and pip.exists() and os.fsencode(folder) in pip.read_bytes()):
        return
    try:
        venv.create(folder, with_pip=True, clear=True, symlinks=not WINDOWS)
    except OSError as error:
        sys.exit(f"Could not create {folder}: {error}\nMove the course to a folder of your own.")
    except (subprocess.CalledProcessError, SystemExit):
        debian = sys.platform == "linux" and os.path.exists("/etc/debian_version")
        cure = "Run: sudo apt install python3-venv" if debian else "Install Python again, with pip."
        sys.exit(f"Could not put pip into {folder}.\n{cure}")


def in_use(folder: Path, inside: bool) -> bool:
    """Windows lets nobody write to a running program or a loaded library, or delete it."""
    programs = [] if inside else folder.glob("Scripts/python.exe")
    for file in [*programs, *folder.rglob("*.pyd")]:
        try:
            if os.access(file, os.W_OK):
                file.open("r+b").close()
        except PermissionError:
            return True
    return False


def spell_path_in_ascii(prefix: Path) -> None:
    """The install notes the clone's place in UTF-8, but on Windows Python 3.11 reads that note in
    the local code page. Under C:/Users/José it would not find the course."""
    for file in prefix.glob("Lib/site-packages/*chapter3.pth"):
        if not (place := file.read_bytes().strip()).isascii():
            file.write_text(f"import sys; sys.path.append({place.decode()!a})\n")


def advice_on_pip() -> str:
    lines = [
        "The install did not finish. Mend what pip reports above, and run this again.",
        "If it could not connect: installing needs the internet.",
        "If it could not find or build a library: use a 64-bit Python 3.12, 3.13 or 3.14.",
    ]
    if WINDOWS and len(str(ROOT)) > LONGEST_ROOT:
        lines.append(
            f"If a file was not found: this folder's path has {len(str(ROOT))} characters. "
            f"Move the course to one with at most {LONGEST_ROOT}."
        )
    return "\n".join(lines)


def conda_is_ready(extras: set[str]) -> bool:
    """Is this an activated conda environment that holds the package, and these extras?"""
    prefix = os.environ.get("CONDA_PREFIX")
    if not prefix or Path(prefix).resolve() != Path(sys.prefix).resolve():
        return False
    from importlib.metadata import distributions

    needed = {re.split(r"[^\w.-]", line)[0] for line in project()["dependencies"]}
    return all(any(distributions(name=n)) for n in {"chapter3", *needed, *packages_in(extras)})


def packages_in(extras: set[str]) -> set[str]:
    packages: set[str] = set()
    for line in (line for extra in extras for line in declared_extras()[extra]):
        name, *inner = re.split(r"[^\w.-]+", line.rstrip("]"))
        packages |= packages_in(set(inner)) if name == "chapter3" else {name}
    return packages


def declared_extras() -> dict[str, list[str]]:
    return dict(project()["optional-dependencies"])


def project() -> dict:
    import tomllib  # not at the top: an older Python must get as far as the message in main

    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"])


def call(command: list[str], cwd: Path = ROOT) -> int:
    with subprocess.Popen(command, cwd=cwd) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the child gets Ctrl-C too, and JupyterLab asks before it stops


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set up the course: {error}")
