"""Where the course's own files are."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """One of the course's folders: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def lesson_files() -> list[Path]:
    """The lessons' notebooks, in order."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))


def has_number(name: str, number: str) -> bool:
    """Is this the file name of the lesson with that number? "5" and "05" are the same lesson."""
    return number.isdigit() and name.startswith(f"{number:0>2}_")
