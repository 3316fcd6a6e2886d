"""A small web edition: the first lesson, a made-up one, a glossary, and lesson 19's exercises."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from chapter3lib.app.export import site as web
from chapter3lib.app.export.answers import forms, questions
from chapter3lib.datasets import shipped
from chapter3lib.live.saving import MARK
from tools.answers import without_panels

PANEL = """
from chapter3lib.live.controls import Choice, Slider
from chapter3lib.live.panel import Panel, Readout

def compute(a):
    return a, {}  # </script> <b>as text</b>

def draw(ax, a, sign):  # no GridSearchCV, no cross_val_score
    if a == 3:
        raise ValueError("Not <i>three</i>.")
    ax.plot([0, 1], [0.5, 0.5 + int(sign + "1") * a / 10])
    return Readout({"<b>a</b>": f"{sign}{a} </script> $x$"})

controls = {"a": Slider("a", 1, 4, 1, play=True), "sign": Choice("sign", ["+", "-"], "+")}
scenery = lambda figure: figure.subplots()
Panel(scenery, draw, controls, alt="A line.", size=(200, 100), compute=compute)
"""
REPOSITORY = "https://example.org/course"
GLOSSARY = r"""# Glossary

## The margin, $1/\lVert w\rVert$

See [the map](00_start_here.ipynb#A-map-of-the-course) and [the notes](../notes.md).

- **Bandwidth.** The width s; γ = 1/(2s²).
- **Norm.** The length ‖w‖ of <b>a vector</b>.
- **Spellings.** Neighbours, regularization, standardised, centred, gray, labelled, licence.
"""


def write(home):
    shutil.copy(shipped("notebooks") / "00_start_here.ipynb", home)
    still = new_output("display_data", {"image/png": ""}, metadata={MARK: True})
    cells = [new_markdown_cell("# 01 · Lines\n\nSee the [glossary](glossary.md).")]
    cells.append(new_code_cell(PANEL, outputs=[still], metadata={"tags": ["picture"]}))
    nbformat.write(new_notebook(cells=cells), home / "01_lines.ipynb")
    (home / "glossary.md").write_text(GLOSSARY, encoding="utf-8")
    without_panels("19_trees_forests", home)
    said = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(web, "PANEL_BYTES", 0)
        for module in (forms, questions):
            patch.setattr(module, "SEEDS", range(1, 3))
        web.write(sorted(home.glob("*.ipynb")), home / "course", said.append, REPOSITORY)
    assert any(line.startswith("[2/3] 01_lines") for line in said)
    assert "The site can check 9 of 9." in said
    return home / "course"
