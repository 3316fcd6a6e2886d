"""`--course`: a copy of the course file that every learner's server can read."""

import os
from pathlib import Path

from ..courses.choice import remember
from ..courses.reading import Course

COURSE = "CHAPTER3_COURSE"  # in each server's environment: the folder that remembers the course


def share(course: Course | None, folder: Path) -> dict[str, str]:
    """Write the folder, which only this account may change. Returns what a server needs to know."""
    if closed := [place for place in folder.parents if not place.stat().st_mode & 0o001]:
        raise ValueError(f"learners cannot reach {folder} in {closed[0]}. Move it with --state.")
    if not os.path.lexists(folder):
        folder.mkdir(mode=0o700)
    if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
        raise ValueError(f"{folder} is another account's. Name a new folder with --state.")
    remember(course, folder)
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    return {COURSE: str(folder)}
