"""The lessons that the course ships."""

from importlib.metadata import files
from pathlib import Path
from typing import Any

from .._files import shipped

# The student's project and its worked example. They lie beside the lessons, but are not lessons.
PROJECT = ("project.ipynb", "project_penguins.ipynb")


def project_root() -> Path:
    """The folder of `run.py` and `package.json`. An installed copy has them among its metadata."""
    package = Path(__file__).parents[1]
    if shipped("notebooks").parent != package:
        return package.parent
    return (
        next(Path(f.locate()) for f in files("chapter3") or [] if f.name == "run.py")
        .resolve()
        .parent
    )


def lesson_files() -> list[Path]:
    """The lessons' notebooks, in order."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))


def has_number(name: str, number: str) -> bool:
    """Is this the file name of the lesson with that number? "5" and "05" are the same lesson."""
    return number.isdigit() and name.startswith(f"{number:0>2}_")


def tagged(cell: Any, *tags: str) -> bool:
    """Has the cell any of these tags? docs/contributing.md lists them."""
    return any(tag in cell["metadata"].get("tags", []) for tag in tags)
