"""The committed notebooks match their sources, and read well before they are run."""

import re
import subprocess
import sys
from importlib import import_module

import nbformat
import pytest

from tests.helpers import ROOT
from tools.build_notebooks import NOTEBOOKS, PROJECTS, SOURCES, build_keeping_outputs

each_notebook = pytest.mark.parametrize("source", SOURCES + PROJECTS, ids=lambda path: path.stem)


def committed(source):
    return nbformat.read(NOTEBOOKS / f"{source.stem}.ipynb", 4)


def test_every_notebook_has_a_source_and_a_test():
    built = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
    assert built == [source.stem for source in SOURCES + PROJECTS]
    assert all((ROOT / "tests/lessons" / f"test_{s.name}").exists() for s in SOURCES)


@each_notebook
def test_notebook_matches_its_source(source):
    assert committed(source) == build_keeping_outputs(source), "run: python run.py build"


@each_notebook
def test_outputs_are_stills_with_alt_text(source):
    notebook = committed(source)
    text = nbformat.writes(notebook)
    assert "widget-view" not in text and "widgets" not in notebook.metadata
    assert str(ROOT) not in text and "np.float64(" not in text and len(text) < 900_000
    for cell in notebook.cells:
        pictures = [o for o in cell.get("outputs", []) if "image/png" in o.get("data", {})]
        assert all(re.search(r'alt="[^"]{30,}"', o.data["text/html"]) for o in pictures)
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 18
            assert pictures or not re.search(r"panels\.\w+\(|explore\(", cell.source)
            if ".check(" in cell.source:
                assert "Not tried yet" in cell.outputs[-1].data["text/markdown"]


@each_notebook
def test_links_lead_somewhere(source):
    text = re.sub(r"(?m)^# %%.*", "", source.read_text(encoding="utf-8"))  # not the site's links
    for target in re.findall(r"\]\((?!https://)([^)#\s]+)", text):
        assert (NOTEBOOKS / target).exists()


@pytest.mark.parametrize("source", SOURCES[1:], ids=lambda path: path.stem)
def test_lesson_has_exercises_and_a_quiz(source):
    text = source.read_text(encoding="utf-8")
    module = import_module("chapter3lib.exercises." + re.search(r"exercises import (\w+)", text)[1])
    assert all(f"exercises.{name}" in text for name in module.__all__)
    assert len(module.quiz.questions) >= 3 and text.count(".check(") >= 3
    assert all(re.search(rf"\*\*\d\. {kind}\.\*\*", text) for kind in ("Predict", "Derive", "Code"))


@pytest.mark.thorough
def test_nbval_fails_a_changed_number_but_not_a_changed_figure_repr(tmp_path):
    def cell(code, output):
        return nbformat.v4.new_code_cell(code, outputs=[output], execution_count=1)

    new = nbformat.v4.new_output
    figure = "from matplotlib.figure import Figure\ndisplay(Figure())"
    cells = [
        cell(figure, new("display_data", {"text/plain": "<Figure of an older kind>"})),
        cell("print('width 0.75')", new("stream", text="width 0.76\n")),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "n.ipynb")
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", ROOT / "tests/nbval.cfg"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", *options], cwd=tmp_path, capture_output=True
    )
    assert re.findall(rb"::Cell \d (PASSED|FAILED)", run.stdout) == [b"PASSED", b"FAILED"]
