"""The files and folders that a command is given."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def typed_path(name: str) -> Path:
    """As a shell reads it. `Path.expanduser` would raise for a ~name that is no account's."""
    return Path(os.path.expanduser(name))


@contextmanager
def new_file(name: str) -> Iterator[Path]:
    """Make the file before the work, so that no second command can take its name meanwhile.
    If nothing is written to it, it is removed."""
    path = typed_path(name)
    if os.path.lexists(path):
        raise ValueError(f"{path} already exists; choose another name")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to save {path.name} in")
    path.touch(exist_ok=False)
    try:
        yield path
    finally:
        if path.is_file() and not path.stat().st_size:
            path.unlink()
