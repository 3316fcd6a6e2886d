"""The learner's working copy of the course. An edited file is never replaced."""

import json
import os
import shlex
import time
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from ..._files import shipped
from ..course import has_number
from ..writing import write_whole
from .migration import BACKUP, migrated

RECORD = ".chapter3.json"  # {"format": 1, "files": {name: SHA-256 of the copy that was handed out}}
ABANDONED = 600  # seconds after which nobody can still be writing a partial file


def update(folder: Path, course: Path) -> list[str]:
    """Add missing files and refresh untouched ones. Returns lines that say what was done."""
    _check(folder, course)
    folder.mkdir(parents=True, exist_ok=True)
    _sweep(folder)
    record = _read_record(folder)
    added, report, outdated = 0, [], []
    for name, original in _originals(course).items():
        copy, edition = folder / name, original.read_bytes()
        absent = not os.path.lexists(copy)  # asked first: another command may add it meanwhile
        found, newest = _digest_of(copy), _digest(edition)
        if os.path.lexists(copy.parent) and not copy.parent.is_dir():
            report.append(f"Left out {name}: your {copy.parent.name} is not a folder.")
            continue
        if absent and not found:
            write_whole(copy, edition)
            added += 1
        elif found != newest and found and found == record.get(name):
            write_whole(copy, edition)
            report.append(f"Refreshed {name}.")
        elif found != newest:
            if record.get(name) != newest:
                why = "has a newer edition" if name in record else "differs from the course's"
                report.append(f"Kept your {name}, which {why}.")
                outdated.append(name)
            continue
        if record.get(name) != newest:  # file by file, so that a copy cut short forgets little
            record[name] = newest
            _write_record(folder, record)
    if outdated:
        command = f"fresh {outdated[0]} {_quoted(folder)}"
        report.append(f"To get the course's beside yours: chapter3 {command}")
        report.append('In a clone, write "python run.py" for "chapter3".')
    if added:
        report.insert(0, f"Added {added} {'file' if added == 1 else 'files'} to {folder}.")
    return report + _migrate(folder)


def withdraw(folder: Path, names: list[str]) -> list[str]:
    """Remove those of these files that are exactly as they were handed out."""
    record, report, removed = _read_record(folder), [], 0
    for name in (name for name in names if os.path.lexists(folder / name)):
        if _digest_of(folder / name) == record.get(name):
            (folder / name).unlink()
            removed += 1
        else:
            report.append(f"Kept your {name}, though this course leaves it out.")
    if removed:
        report.append(f"Removed the untouched notebooks that this course leaves out: {removed}.")
    return report


def _migrate(folder: Path) -> list[str]:
    """Mend the imports in the learner's notebooks. The original of each is kept beside it."""
    report = []
    for notebook in sorted([*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]):
        try:
            before = notebook.read_bytes()
        except OSError:
            continue
        after = migrated(before.decode("latin-1")).encode("latin-1")  # which keeps every byte
        if after != before:
            names = (f"{notebook.name}{BACKUP}{number or ''}" for number in count())
            copies = map(notebook.with_name, names)
            copy = next(
                c for c in copies if not os.path.lexists(c) or _digest_of(c) == _digest(before)
            )
            write_whole(copy, before)
            write_whole(notebook, after)
            report.append(f"Updated an import in {notebook.name}. Your original is {copy.name}.")
    return report


def fresh(folder: Path, course: Path, wanted: str) -> Path:
    """Put the course's edition of one file beside the learner's, and return its path."""
    _check(folder, course)
    if not folder.is_dir():
        raise ValueError(f"there is no working copy in {folder}. Name yours after the lesson.")
    originals = _originals(course)
    name = _find(wanted, list(originals))
    theirs, edition = folder / name, originals[name].read_bytes()
    copy, numbers = theirs, count(1)
    while os.path.lexists(copy) and _digest_of(copy) != _digest(edition):
        number = next(numbers)
        copy = theirs.with_stem(f"{theirs.stem}_fresh{number if number > 1 else ''}")
    if not os.path.lexists(copy):
        write_whole(copy, edition)
    record = _read_record(folder)
    if _digest_of(theirs) != record.get(name):  # an untouched file is left for `update` to refresh
        _write_record(folder, record | {name: _digest(edition)})
    return copy


def _check(folder: Path, course: Path) -> None:
    if os.path.realpath(folder) in map(os.path.realpath, (course, shipped("notebooks"))):
        raise ValueError(
            f"{folder} holds the course's originals. Choose another folder to work in."
        )
    for place in (folder, *folder.parents):
        if os.path.lexists(place) and not place.is_dir():
            raise ValueError(f"{place} is not a folder. Choose another place to work in.")


def _originals(course: Path) -> dict[str, Path]:
    """What a learner gets, by its name in the working copy."""
    files = {path.name: path for kind in ("*.ipynb", "*.md") for path in course.glob(kind)}
    files |= {f"problems/{path.name}": path for path in course.glob("problems/[0-9]*.ipynb")}
    files |= {f"data/{path.name}": path for path in (course.parent / "data").glob("*")}
    return {
        name: path
        for name, path in sorted(files.items())
        if path.is_file() and not path.name.startswith(".")
    }


def _find(wanted: str, names: list[str]) -> str:
    """A file by its name, with or without the ending, or a lesson by its number."""
    for name in names:
        path = Path(name)
        if wanted in (name, path.name, path.stem) or has_number(name, wanted):
            return name
    raise ValueError(f"the course has no {wanted!r}. Give a lesson's number, or a file's name.")


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every file that differs counts as edited."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _write_record(folder: Path, record: dict[str, str]) -> None:
    write_whole(folder / RECORD, json.dumps({"format": 1, "files": record}, indent=1).encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _digest_of(path: Path) -> str:
    """Empty for what cannot be read, such as a folder or a broken link."""
    try:
        return _digest(path.read_bytes())
    except OSError:
        return ""


def _quoted(folder: Path) -> str:
    return f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))


def _sweep(folder: Path) -> None:
    """Remove the partial files of commands that were killed."""
    for partial in (p for at in (".", "data", "problems") for p in folder.glob(f"{at}/.*.partial")):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > ABANDONED:
                partial.unlink()
