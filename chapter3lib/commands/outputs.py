"""The files that a command is asked to write."""

import os
from pathlib import Path


def new_file(name: str | None) -> Path | None:
    """Find out now, not after the work, whether this file can be made."""
    if name is None:
        return None
    path = Path(os.path.expanduser(name))
    if os.path.lexists(path):
        raise ValueError(f"{path} already exists; choose another name")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent} to save {path.name} in")
    path.touch(exist_ok=False)
    path.unlink()
    return path
