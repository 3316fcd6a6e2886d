"""JupyterLab asks before it follows a click on a still, unless the notebook is trusted."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat import v4
from nbformat.sign import NotebookNotary


def trust_lessons(lessons: list[Path]) -> None:
    """Sign the course's lessons, as `jupyter trust` does. That covers exact copies alone."""
    with suppress(OSError, sqlite3.Error):  # with a full disk, JupyterLab asks
        Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        with NotebookNotary(data_dir=jupyter_data_dir()) as notary:
            for lesson in lessons:
                notary.sign(v4.reads(lesson.read_text(encoding="utf-8")))
