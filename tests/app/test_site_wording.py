"""The site and the decks ask their reader only for what can be done there."""

import json
import re
import subprocess
from functools import cache

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

import chapter3lib as c3
from chapter3lib.app.course import tagged
from chapter3lib.app.export.links import relink
from chapter3lib.app.export.playground.page import BROWSER, described
from chapter3lib.app.export.playground.sets import SETS
from chapter3lib.app.export.wording import reword
from tools.build_notebooks import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
NEEDS_THE_NOTEBOOK = re.compile(
    r"shift ?\+ ?enter|(shift|ctrl|double)-click|run all cells|▸|copy code|show code"
    r"|\b(run|edit|click)( \w+){0,3}('s)? cells?\b|\b(new|in a) cell\b|edit the function"
    r"|change (it back|your function)|\bdrag\b(?! (the|its) slider)|\bclick (in|an|the|a) "
    r"|\btype (any|its|the|a) |that you can move|# (try|yours) ",
    re.IGNORECASE,
)
ADDRESS = re.compile(r"\(playground\.html(#[^)]+)\)")
READ_ADDRESSES = """
import { readFileSync } from "node:fs";
const { module, addresses, sets } = JSON.parse(readFileSync(0, "utf8"));
const { readAddress } = await import(module);
console.log(JSON.stringify(addresses.map((address) => readAddress(address, sets))));
"""


@cache
def exported(lesson):
    cells = nbformat.read(lesson, 4).cells
    for cell in cells:
        reword(cell)
    return cells


def instructions(text):
    """A sentence that sends its reader to the playground may speak of dragging."""
    sentences = re.split(r"(?<=[.?])\s|\n", text)
    return [s for s in sentences if NEEDS_THE_NOTEBOOK.search(s) and "playground.html" not in s]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_no_instruction_needs_the_notebook(lesson):
    shown = [cell for cell in exported(lesson) if not tagged(cell, "hide-input")]
    assert [found for cell in shown for found in instructions(cell.source)] == []


def test_the_notebooks_own_instructions_would_be_found():
    text = "\n".join(cell.source for cell in nbformat.read(LESSONS[0], 4).cells)
    for words in ("Shift + Enter", "run the cell", "Drag it.", "Copy code"):
        assert any(words in sentence for sentence in instructions(text))


@pytest.mark.parametrize("text", ["Move it.", "Drag it. Drag it."])
def test_a_phrase_must_be_in_its_cell_once(text):
    cell = nbformat.v4.new_markdown_cell(text, metadata={"site": {"Drag it.": ""}})
    with pytest.raises(ValueError, match="'Drag it.', which must be in the cell exactly once"):
        reword(cell)


def test_a_playground_link_is_kept_on_the_site_and_is_plain_text_in_a_deck():
    html = '<a href="playground.html#model=knn&amp;C=0.1">the playground</a>'
    site, deck = BeautifulSoup(html, "html.parser"), BeautifulSoup(html, "html.parser")
    relink(site, {})
    relink(deck, {}, anchors=False)
    assert (str(site), str(deck)) == (html, "the playground")


def test_each_playground_link_opens_the_state_that_its_text_describes(node):
    links = [
        (lesson.stem[:2], address)
        for lesson in LESSONS
        for cell in exported(lesson)
        for address in ADDRESS.findall(cell.source)
    ]
    request = {
        "module": (BROWSER / "address.js").as_uri(),
        "addresses": [address for _, address in links],
        "sets": {name: described(name) for name in SETS},
    }
    command = ["node", "--input-type=module", "--eval", READ_ADDRESSES]
    printed = subprocess.check_output(command, input=json.dumps(request), encoding="utf-8")
    easy = c3.datasets.easy_pair()
    top_right = easy.X[np.argmax(easy.X.sum(axis=1))]
    expected = [  # lesson, model, data, settings, points, and the marked point with its class
        ("00", "knn", "moons", {"k": 1}, 201, (-0.4, 1.2, 1)),
        ("02", "logistic", "moons", {"C": 1}, 200, None),
        ("06", "linear", "easy_pair", {"C": 10000}, 66, (*easy.X[39], 0)),
        ("06", "linear", "easy_pair", {"C": 10000}, 66, (*easy.X[39], 0)),
        ("09", "linear", "easy_pair", {"C": 10}, 66, (*top_right, 1)),
        ("09", "linear", "easy_pair", {"C": 1}, 67, (-1.1, -0.9, 1)),
        ("12", "rbf", "xor", {"C": 1, "gamma": 0.01}, 200, None),
        ("14", "knn", "moons", {"k": 1, "p": 2}, 200, None),
        ("19", "tree", "moons", {"depth": 13}, 200, (1.22, 0.54, 0)),
    ]
    for (number, _), read, wanted in zip(links, json.loads(printed), expected, strict=True):
        lesson, model, data, settings, count, marked = wanted
        state = read["state"]
        assert read["faults"] == []
        assert (number, state["model"], state["data"]) == (lesson, model, data)
        assert settings.items() <= state["settings"].items()
        assert len(state["points"]) == count
        picked = [state["picked"][key] for key in ("x", "y", "label")] if marked else None
        assert ("picked" in state) == bool(marked)
        assert picked == pytest.approx(marked, abs=0.005)
