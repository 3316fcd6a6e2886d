"""A student's files: which are theirs, and which of them their code is given."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
ROOM = 50_000_000  # bytes that are copied for one notebook
MOST = 2000  # files


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def files_in(folder: Path) -> list[Path]:
    """Its ordinary files, at any depth. A link could lead to anyone's, so none is followed."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        paths = (Path(parent, name) for name in names if not is_clutter(name))
        found += [path for path in paths if os.path.isfile(path) and not path.is_symlink()]
    return sorted(found)


def is_notebook(path: Path) -> bool:
    """By its name or, as a download may end in .txt or .json, by how it starts."""
    if path.suffix.lower() == ".ipynb":
        return True
    if not os.path.isfile(path):
        return False
    with suppress(OSError), path.open("rb") as file:
        start = file.read(4000).removeprefix(b"\xef\xbb\xbf").lstrip()
        return start.startswith(b"{") and b'"cell_type"' in start
    return False


def copy(files: Iterable[Path], source: Path, target: Path) -> None:
    """Copy as many as there is room for, the nearest and smallest first."""
    room = ROOM
    for _, size, path in sorted((len(p.parts), p.stat().st_size, p) for p in files)[:MOST]:
        if size <= room:
            room -= size
            place = target / path.relative_to(source)
            with suppress(OSError):  # a cell that needs the file will say so
                place.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, place)
