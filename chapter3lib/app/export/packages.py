"""What the exports take from other projects. `package.json` pins each, and holds its checksum.

npm and pip fetch them, once, into the user's cache. To do that ahead of an export:
`python -m chapter3lib.app.export.packages`.
"""

import json
import shutil
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from ..course import project_root

HOW_TO_GET_NODE = (
    "this export needs Node.js 20 or newer, with npm. Install it from nodejs.org, or run one of: "
    "sudo apt install npm (Debian, Ubuntu); brew install node (macOS); "
    "winget install OpenJS.NodeJS.LTS (Windows)"
)


def file(path: str) -> Path:
    """A file of an npm package, as in "reveal.js/dist/reveal.css"."""
    return installed() / "node_modules" / path


def numpy_wheel() -> Path:
    return next((installed() / "numpy").glob("*.whl"))


def node(*arguments: str | Path, given: str = "") -> str:
    """Run Node.js where it finds the packages, and return what it prints."""
    return _run("Node.js failed", [_program("node"), *arguments], installed(), given)


def join_scripts(entries: dict[str, Path], folder: Path) -> None:
    """Write NAME.js for each entry: one classic script, with all that it imports."""
    # An alias is looked up among the verified packages, whatever else lies near the entry.
    aliases = [f"--alias:{name}={name}" for name in _pins()["dependencies"]]
    options = ["--bundle", "--minify", "--format=iife", f"--outdir={folder.resolve()}"]
    named = [f"{name}={path}" for name, path in entries.items()]
    node(file("esbuild-wasm/bin/esbuild"), *named, *options, *aliases)


def licences() -> str:
    """Each npm package's, since joining scripts drops their notices."""
    notices = []
    for name, version in _pins()["dependencies"].items():
        kind = json.loads(file(f"{name}/package.json").read_bytes()).get("license", "")
        texts = [path.read_text(encoding="utf-8") for path in file(name).glob("LICEN[CS]E*")]
        notices.append("\n\n".join([f"==== {name} {version}: {kind}", *texts]))
    return "\n\n".join(notices)


@cache
def installed() -> Path:
    """The folder that holds them all. It is checked on each export, and mended if need be."""
    pins = _pins()
    name = sha256(json.dumps(pins).encode()).hexdigest()[:12]
    folder = user_cache_path("chapter3", appauthor=False) / name
    if not _differing(folder, pins):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, name)
        _fetch(draft, pins)
        if differing := _differing(draft, pins):
            found = "; ".join(f"{package} has {digest}" for package, digest in differing.items())
            raise ValueError(f"a download does not have its checksum in package.json: {found}")
        if _differing(folder, pins):  # another export may have got there first
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    return folder


def _pins() -> dict[str, Any]:
    manifest = json.loads((project_root() / "package.json").read_bytes())
    return {key: manifest[key] for key in ("dependencies", "wheel", "sha256")}


def _fetch(folder: Path, pins: dict[str, Any]) -> None:
    npm = [_program("npm"), "install", "--ignore-scripts", "--no-package-lock", "--no-audit"]
    print("Fetching the browser's libraries, once, with npm and pip ...", flush=True)
    folder.mkdir()
    (folder / "package.json").write_text(json.dumps({"dependencies": pins["dependencies"]}))
    _run("npm could not fetch the packages; the first export needs the internet", npm, folder)
    wheel = pins["wheel"]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pip += ["--platform", wheel["platform"], "--python-version", wheel["python"]]
    pip += ["--dest", "numpy", f"numpy=={wheel['numpy']}"]
    _run("pip could not fetch NumPy; the first export needs pip and the internet", pip, folder)


def _differing(folder: Path, pins: dict[str, Any]) -> dict[str, str]:
    """The packages that are not as pinned, with their checksums. One with no pin is among them."""
    modules = folder / "node_modules"
    places = {name: modules / name for name in pins["dependencies"]} | {"numpy": folder / "numpy"}
    for manifest in [*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]:
        places[manifest.parent.relative_to(modules).as_posix()] = manifest.parent
    found = {name: checksum(place) for name, place in places.items()}
    return {name: digest for name, digest in found.items() if digest != pins["sha256"].get(name)}


def checksum(folder: Path) -> str:
    """Of the names and contents of its files. Hidden ones are left out: npm renames some."""
    digest = sha256()
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*")}
    for name, path in sorted(files.items()):
        if path.is_file():
            content = path.read_bytes()
            if content.startswith(b"#!"):  # npm may change the end of a script's first line
                content = content.replace(b"\r\n", b"\n", 1)
            digest.update(name.encode() + b"\0" + sha256(content).digest())
    return digest.hexdigest()


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise ValueError(HOW_TO_GET_NODE)
    return path


def _run(failure: str, command: list[Any], folder: Path, given: str = "") -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last = [line[:200] for line in done.stderr.strip().splitlines()[-25:]]
        raise ValueError("\n".join([f"{failure}. It said:", *last]))
    return done.stdout


if __name__ == "__main__":
    try:
        installed()
    except ValueError as error:
        sys.exit(f"Could not set up the exports: {error}")
