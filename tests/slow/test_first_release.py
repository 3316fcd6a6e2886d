"""Every notebook of the first release runs, prints what it printed, and is graded as it was."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from chapter3lib.app.lab.migration import migrated
from tests.release.stored import grade_untouched, released_notebooks

REWORDED = (  # an error that lesson 09 prints
    "no empty corridor was found\nbetween them,",
    "no boundary was found that\nseparates them,",
)


def printed(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return "".join(output.text for output in outputs if output.output_type == "stream")


@pytest.mark.parametrize("name", released_notebooks())
def test_a_released_notebook_runs(name, tmp_path):
    notebook = nbformat.reads(migrated(json.dumps(released_notebooks()[name])), 4)
    then = printed(notebook).replace(*REWORDED)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    assert printed(notebook) == then


def test_all_are_graded(tmp_path):
    now, then = grade_untouched(tmp_path, *(name[:2] for name in released_notebooks()))
    assert len(then) == 17 and now == then
