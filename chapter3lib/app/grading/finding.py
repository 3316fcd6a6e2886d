"""Who handed in what. No student goes unlisted for having handed in the wrong kind of file."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..running.files import files_in, is_clutter, is_notebook

LINK = "This is a link to a file outside the student's folder."


@dataclass(frozen=True)
class Submission:
    student: str
    path: Path
    fault: str = ""  # why there is no notebook to run
    loose: bool = False  # it lies among other students' files

    def companions(self) -> list[Path]:
        """The student's own files that the notebook may read or import. For a loose notebook,
        those are the ones of its name: ann.csv beside ann.ipynb."""
        folder = self.path.parent
        if self.loose:
            named = (path for path in folder.iterdir() if path.stem == self.student)
            files = [path for path in named if path.is_file() and not path.is_symlink()]
        else:
            files = files_in(folder)
        # A subfolder with a notebook in it may be another student's.
        others = {path.parent for path in files if is_notebook(path)} - {folder}
        return [p for p in files if not is_notebook(p) and others.isdisjoint(p.parents)]


def find(folder: Path) -> list[Submission]:
    """A subfolder is a student, and so is a file that lies loose."""
    found = []
    for entry in sorted(folder.iterdir()):
        if is_clutter(entry.name):
            continue
        if os.path.isdir(entry):
            found += _in_folder(entry)
        else:
            fault = "" if is_notebook(entry) else "This is not a Jupyter notebook."
            found.append(Submission(entry.stem, entry, fault, loose=True))
    return found


def _in_folder(folder: Path) -> list[Submission]:
    found: list[Submission] = []

    def refused(error: OSError) -> None:
        found.append(Submission(folder.name, Path(error.filename), f"{error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        paths = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        for path in filter(is_notebook, paths):
            inside = Path(os.path.realpath(path)).is_relative_to(folder.resolve())
            found.append(Submission(folder.name, path, "" if inside else LINK))
    return found or [Submission(folder.name, folder, "This folder holds no notebook.")]
