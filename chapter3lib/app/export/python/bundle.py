"""The site's `python/` folder. `worker.js` reads `files.json` there to learn what to load."""

import gzip
import json
import shutil
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import lazy_loader

from ...._files import shipped
from .. import packages
from . import bytecode, trial

HERE = Path(__file__).parent
PACKAGE = HERE.parents[2]
ALWAYS = [f"{__package__}.desk", "chapter3lib.datasets", "chapter3lib.checking.quiz", "numpy.ma"]
NOT_FOR_RUNNING = (".pyi", ".h", ".a", ".pxd", ".c")


def install(folder: Path) -> None:
    """Write it all, with bytecode for the modules that every visit loads."""
    pyodide = packages.file("pyodide")
    # The site serves none of Pyodide's own packages, so it must not offer to install them.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    contents = {
        # Not every server knows the ending .mjs.
        "loader.js": (pyodide / "pyodide.mjs").read_bytes(),
        "engine.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        # Not every server compresses; and some would unpack a file that ends in .gz.
        "wasm.bin": gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 6, mtime=0),
        "lock.json": json.dumps(lock).encode(),
        "stdlib.zip": (pyodide / "python_stdlib.zip").read_bytes(),
        "numpy.zip": _zipped(_numpy()),
        "course.zip": _zipped(_course()),
    }
    with TemporaryDirectory() as scratch:
        _write(Path(scratch), contents)
        [reply] = trial.run(Path(scratch), [(f"{bytecode.__name__}.of_all_that_loads", [ALWAYS])])
    if "error" in reply:
        raise ValueError(f"the course does not load in the browser's Python: {reply['error']}")
    for name, files in _by_archive(reply["result"]).items():
        contents[name] = _zipped(files, onto=contents[name])
    _write(folder, contents)
    for name in ("worker.js", "interpreter.js"):
        shutil.copyfile(HERE / name, folder / name)


def _write(folder: Path, contents: dict[str, bytes]) -> None:
    """Each file is named by its content, so that no browser mixes two editions."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for name, content in contents.items():
        role, ending = name.split(".")
        stored = f"{role}-{sha256(content).hexdigest()[:12]}.{ending}"
        (folder / stored).write_bytes(content)
        files[role] = {"name": stored, "bytes": len(content)}
    (folder / "files.json").write_text(json.dumps(files), encoding="utf-8")


def _by_archive(compiled: dict[str, str]) -> dict[str, list[tuple[str, bytes]]]:
    """Each .pyc, by the archive that its source came from."""
    archives = defaultdict(list)
    for path, encoded in sorted(compiled.items()):
        if ".zip/" in path:
            archive, name = "stdlib.zip", path.partition(".zip/")[2]
        else:
            name = path.partition("/site-packages/")[2]
            archive = "numpy.zip" if name.startswith("numpy/") else "course.zip"
        archives[archive].append((name, b64decode(encoded)))
    return archives


def _numpy() -> Iterable[tuple[str, bytes]]:
    """The wheel without its tests and headers, which are over a third of it."""
    with ZipFile(packages.numpy_wheel()) as wheel:
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith((*NOT_FOR_RUNNING, "/")):
                yield name, wheel.read(name)


def _course() -> Iterable[tuple[str, bytes]]:
    for path in sorted([*PACKAGE.rglob("*.py"), PACKAGE / "__init__.pyi"]):
        yield path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()
    for path in sorted(shipped("data").glob("*.csv")):
        yield f"chapter3lib/data/{path.name}", path.read_bytes()
    yield "lazy_loader.py", Path(lazy_loader.__file__).read_bytes()


def _zipped(files: Iterable[tuple[str, bytes]], onto: bytes = b"") -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(onto), "a") as archive:
        for name, content in files:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
