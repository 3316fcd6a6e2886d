"""Where slides break, and what an exported deck holds."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup

from chapter3lib.app.course import tagged
from chapter3lib.app.export.slides.pages import slides_of
from chapter3lib.app.export.wording import reword
from tools.build_notebooks import NOTEBOOKS, build_keeping_outputs
from tools.lab_slides import OUTPUT_ONLY

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
LINE = 110  # letters, at most, on one line of a slide


def tags(cell):
    return cell.metadata.get("tags", [])


def grouped(notebook):
    groups = []
    for cell in notebook.cells:
        kind = cell.metadata.slideshow.slide_type
        if kind == "slide":
            groups.append([])
        if kind != "skip":
            groups[-1].append(cell)
    return groups


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_slide_is_a_teaching_unit(lesson):
    for slide in grouped(nbformat.read(lesson, 4)):
        text = "\n\n".join(cell.source for cell in slide if OUTPUT_ONLY not in tags(cell))
        assert "from chapter3lib.panels import" not in text
        assert slide[-1].cell_type == "code" or not text.splitlines()[-1].startswith("#")
        assert "What happened" not in text.partition("> **Predict")[2]
        assert all("> **Predict" not in cell.source for cell in slide[:-1])


def stray_lines(notebook):
    """The deck's slides that hold one line of prose at most. No panel is run for this."""
    for cell in notebook.cells:
        reword(cell)
        cell.source = re.sub(r"!\[.*\]\(attachment:.*", '<div class="picture"></div>', cell.source)
        if tagged(cell, "hide-input"):
            cell.source = ""
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "image/png" in data:
                data["text/html"] = "<figure></figure>"
    slides = (BeautifulSoup("".join(slide.steps), "html.parser") for slide in slides_of(notebook))
    prose = (slide for slide in slides if not slide.select("figure, pre, table, .formula"))
    texts = (slide.get_text().strip() for slide in prose if len(slide.select("p, li")) < 2)
    return [text for text in texts if len(text) <= LINE]


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_no_slide_holds_only_a_stray_line(lesson):
    notebook = nbformat.read(lesson, 4)
    in_lab = [slide[0] for slide in grouped(notebook) if len(slide) == 1]
    prose = [cell.source for cell in in_lab if cell.cell_type == "markdown"]
    assert [text for text in prose if len(text) <= LINE] == []
    assert stray_lines(notebook) == []


def test_a_stray_line_is_found_and_a_dropped_cell_leaves_no_slide():
    start = {"slideshow": {"slide_type": "slide"}}
    cells = [
        nbformat.v4.new_markdown_cell("Run it.", metadata=start | {"site": ""}),
        nbformat.v4.new_markdown_cell("On its own.", metadata=start),
    ]
    assert stray_lines(nbformat.v4.new_notebook(cells=cells)) == ["On its own."]


def test_outputs_are_not_kept_for_changed_code(tmp_path):
    source = tmp_path / f"{LESSONS[0].stem}.py"
    source.write_text("# %%\nprint('new')\n")
    with pytest.raises(ValueError, match="has new code"):
        build_keeping_outputs(source)
