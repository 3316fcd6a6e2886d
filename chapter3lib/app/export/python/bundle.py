"""The site's `python/` folder. `worker.js` reads `files.json` there to learn what to load."""

import gzip
import json
import shutil
from collections.abc import Iterable
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import lazy_loader

from ...._files import shipped
from .. import packages

HERE = Path(__file__).parent
PACKAGE = HERE.parents[2]
NOT_FOR_RUNNING = (".pyi", ".h", ".a", ".pxd", ".c")


def install(folder: Path) -> None:
    """Each file is named by its content, so that no browser mixes two editions."""
    pyodide = packages.file("pyodide")
    contents = {
        # Not every server knows the ending .mjs.
        "loader.js": (pyodide / "pyodide.mjs").read_bytes(),
        "engine.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        # Not every server compresses; and some would unpack a file that ends in .gz.
        "wasm.bin": gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 6, mtime=0),
        "lock.json": (pyodide / "pyodide-lock.json").read_bytes(),
        "stdlib.zip": (pyodide / "python_stdlib.zip").read_bytes(),
        "numpy.zip": _zipped(_numpy()),
        "course.zip": _zipped(_course()),
    }
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for name, content in contents.items():
        role, ending = name.split(".")
        stored = f"{role}-{sha256(content).hexdigest()[:12]}.{ending}"
        (folder / stored).write_bytes(content)
        files[role] = {"name": stored, "bytes": len(content)}
    (folder / "files.json").write_text(json.dumps(files), encoding="utf-8")
    for name in ("worker.js", "interpreter.js"):
        shutil.copyfile(HERE / name, folder / name)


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


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
