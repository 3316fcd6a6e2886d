"""The learner's working copy of the course. An edited notebook is never touched."""

import json
import os
from hashlib import sha256
from pathlib import Path

RECORD = ".chapter3.json"  # {"format": 1, "files": {name: SHA-256 of the copy that was handed out}}


def course_folder() -> Path:
    """The notebooks: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def update(folder: Path, course: Path) -> list[str]:
    """Add missing notebooks and refresh untouched ones. Returns lines that say what was done."""
    if folder.resolve() == course.resolve():
        raise ValueError(
            f"{folder} holds the course's originals. Choose another folder to work in."
        )
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    before, added, report = dict(record), 0, []
    for original in sorted(course.glob("*.ipynb")):
        name, copy, edition = original.name, folder / original.name, original.read_bytes()
        if not os.path.lexists(copy):
            _write(copy, edition)
            added += 1
        elif (found := _digest(copy.read_bytes())) == _digest(edition):
            pass
        elif found == record.get(name):
            _write(copy, edition)
            report.append(f"Refreshed {name}.")
        else:
            if record.get(name) != _digest(edition):
                report.append(f"Kept your {name}. For the newest edition, rename yours and rerun.")
            continue
        record[name] = _digest(edition)
    if record != before:
        _write(folder / RECORD, json.dumps({"format": 1, "files": record}, indent=1).encode())
    return [f"Added {added} notebook{'s' * (added > 1)} to {folder}."] * (added > 0) + report


def _read_record(path: Path) -> dict[str, str]:
    """Without a readable record, every notebook that differs counts as edited."""
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """Write whole or not at all: half a notebook would pass for an edited one."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
