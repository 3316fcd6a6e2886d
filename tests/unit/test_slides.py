"""Where slides break, and what an exported deck holds."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from chapter3lib.export import slides
from chapter3lib.export.slides import breaks, lab, sizes
from chapter3lib.export.slides.metadata import add_slides
from tools.build_notebooks import NOTEBOOKS, build_keeping_outputs

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
BLOCKS = [
    "## A heading",
    "A short sentence.",
    "A much longer paragraph. " * 25 + "End.",
    "$$a = b\n\n- c$$",
    "- an item\n\n  with a second paragraph",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "```python\nx = 1\n\n# y\n```",
    "<details><summary>More</summary>\n\n- one\n- two\n\nThree.\n\n</details>",
]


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


@given(st.lists(st.sampled_from(BLOCKS), max_size=25))
def test_any_text_is_cut_between_blocks_and_nothing_is_lost(blocks):
    text = "\n\n".join([*blocks, "The end."])
    notebook = new_notebook(cells=[new_markdown_cell(text)])
    add_slides(notebook)
    nbformat.validate(notebook)
    parts = [cell.source for cell in notebook.cells]
    assert "\n\n".join(parts) == text
    assert all(sum(part.count(block) for part in parts) == blocks.count(block) for block in BLOCKS)
    for part in parts:
        pieces = breaks.paragraphs(part)
        assert not breaks.is_heading(pieces[-1].text)
        if part.count("## ") < 2:
            assert sum(piece.height for piece in pieces) <= sizes.ROOM


def test_a_prediction_is_parted_from_its_answer_even_if_both_would_fit():
    question, answer = "> **Predict.** Up or down?", "**What happened.** Up."
    cells = [new_code_cell("import numpy"), new_markdown_cell(f"{question}\n\n{answer}")]
    notebook = new_notebook(cells=cells)
    add_slides(notebook)
    assert [[cell.source for cell in slide] for slide in grouped(notebook)] == [
        [question],
        [answer],
    ]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_slide_is_a_teaching_unit(lesson):
    for slide in grouped(nbformat.read(lesson, 4)):
        text = "\n\n".join(cell.source for cell in slide if lab.OUTPUT_ONLY not in tags(cell))
        assert "from chapter3lib.panels import" not in text
        assert slide[-1].cell_type == "code" or not text.splitlines()[-1].startswith("#")
        assert "**What happened" not in text.partition("> **Predict")[2]
        assert all("> **Predict" not in cell.source for cell in slide[:-1])


def test_outputs_are_not_kept_for_changed_code(tmp_path):
    source = tmp_path / f"{LESSONS[0].stem}.py"
    source.write_text("# %%\nprint('new')\n")
    with pytest.raises(ValueError, match="has new code"):
        build_keeping_outputs(source)


def test_decks_link_to_decks_and_keep_every_picture_and_question(tmp_path):
    chosen = LESSONS[:2]
    slides.write(chosen, tmp_path, print)
    pages = {p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in tmp_path.glob("*.html")}
    assert pages.keys() == {"index.html", *(f"{lesson.stem}.html" for lesson in chosen)}
    for page in pages.values():
        for node in page.select("[href], [src]"):
            target = node.get("href") or node["src"]
            outside = node.name == "a" and target.startswith("https://")
            assert outside or target.startswith("data:") or (tmp_path / target).is_file()
    for lesson in chosen:
        page, saved = pages[f"{lesson.stem}.html"], lesson.read_text(encoding="utf-8")
        assert pages["index.html"].find("a", href=f"{lesson.stem}.html")
        assert len(page.select("img[alt]")) == len(re.findall(r"<img ", saved))
        assert len(page.select(".quiz details")) == len(re.findall(r"<summary>\([a-f]\)", saved))
        assert len(page.find_all("h4", string="Solution")) == saved.count("<summary>Solution")
    assert pages[f"{chosen[0].stem}.html"].find("a", href=f"{chosen[1].stem}.html")
