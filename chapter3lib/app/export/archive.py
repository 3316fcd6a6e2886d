"""The course as a zip file, in which `python run.py lab` works as it does in a clone."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..._files import shipped
from ..course import PROJECT, project_root
from ..courses.choice import copy_of
from ..courses.reading import Course

PACKAGE = Path(__file__).parents[2]
# An installed copy has these among its metadata: pyproject.toml puts them there.
AROUND = ["LICENSE", "README.md", "constraints.txt", "docs/*"]
AROUND += ["package.json", "pyproject.toml", "run.py"]
NOTEBOOKS = ["[0-9][0-9]_*.ipynb", "problems/[0-9][0-9]_*.ipynb", "*.md", "courses/*.toml"]
COURSE = {"data": ["*"], "images": ["*"], "notebooks": NOTEBOOKS}


def write(target: Path, course: Course | None = None) -> None:
    root = project_root()
    found = {path.relative_to(root): path for pattern in AROUND for path in root.glob(pattern)}
    for folder, patterns in COURSE.items():
        paths = (path for pattern in patterns for path in shipped(folder).glob(pattern))
        found |= {path.relative_to(shipped(folder).parent): path for path in paths}
    found |= {Path("notebooks", name): shipped("notebooks") / name for name in PROJECT}
    for path in PACKAGE.rglob("*"):
        if path.suffix != ".pyc" and path.relative_to(PACKAGE).parts[0] not in COURSE:
            found[path.relative_to(PACKAGE.parent)] = path
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in sorted(found.items()):
            if path.is_file() and not name.name.startswith("."):
                archive.write(path, Path("chapter3", name))
        for name, content in (copy_of(course) if course else {}).items():
            archive.writestr(f"chapter3/workspace/{name.as_posix()}", content)
