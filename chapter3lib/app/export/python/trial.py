"""Calls the course's functions in the Python that a site serves, with Node.js for a browser."""

import json
from pathlib import Path
from typing import Any

from ....live.joining import widget_script
from .. import packages

Call = tuple[str, list[Any]]  # a function's full name, and its arguments


def run(folder: Path, calls: list[Call]) -> list[dict[str, Any]]:
    """For each call, its "result" or its "error". `folder` is the site's `python/`."""
    files = json.loads((folder / "files.json").read_bytes())
    paths = {role: str(folder.resolve() / file["name"]) for role, file in files.items()}
    job = {
        "stdlib": paths["stdlib"],
        "lock": Path(paths["lock"]).read_text(encoding="utf-8"),
        "archives": [paths["numpy"], paths["course"]],
        "calls": calls,
    }
    script = widget_script(Path(__file__).with_suffix(".js"))
    printed = packages.node(
        "--input-type=module", given=f"const job = {json.dumps(job)};\n{script}"
    )
    return list(json.loads(printed.rstrip().rpartition("\n")[2]))
