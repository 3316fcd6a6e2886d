"""`--course`: a copy of the course file that every learner's server can read."""

import os
from pathlib import Path

from ..courses.choice import remember
from ..courses.reading import Course
from . import checks

COURSE = "CHAPTER3_COURSE"  # in each server's environment: the folder that remembers the course


def share(course: Course | None, folder: Path) -> dict[str, str]:
    """Write the folder, which only this account may change. Returns what a server needs to know."""
    checks.learners_can_reach(folder)
    checks.owned_folder(folder, os.geteuid(), os.getegid())
    remember(course, folder)
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    return {COURSE: str(folder)}
