"""Where the course's own files are."""

from pathlib import Path

COURSE_FILE = Path(".chapter3-course/course.toml")  # in a working copy that follows a course


def shipped(folder: str) -> Path:
    """One of the course's folders: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
