"""Opens the record of the first release."""

import gzip
import json
from functools import cache
from pathlib import Path

from chapter3lib.app.cli import main
from tests.helpers import sandbox_if_any

FIRST = Path(__file__).with_name("first")


def unpacked(name):
    return json.loads(gzip.decompress((FIRST / f"{name}.json.gz").read_bytes()))


@cache
def released_notebooks():
    return unpacked("notebooks")


def grade_untouched(folder, *numbers):
    """The lines of the grades CSV for these lessons: today's, and the release's own."""
    (folder / "in").mkdir()
    for name, notebook in released_notebooks().items():
        if name.startswith(numbers):
            (folder / "in" / name).write_text(json.dumps(notebook))
    out = ["--out", str(folder / "grades.csv")]
    assert main(["grade", str(folder / "in"), *out, *sandbox_if_any()]) == 0
    head, *rows = (FIRST / "grades.csv").read_bytes().splitlines()
    then = [head, *(row for row in rows if row[1:3].decode() in numbers)]
    return (folder / "grades.csv").read_bytes().splitlines(), then
