"""A course of a lecturer's own notebooks, through the site and the decks."""

import json
import zipfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from chapter3lib.app.cli import main
from tests import site_checks
from tools.answers import without_panels

TITLE = "<b>Spring</b> $1 $2"


@pytest.fixture
def course(tmp_path, monkeypatch, node):
    """An older notebook, without ids, and an adapted lesson."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (9, 9)).save(file := BytesIO(), "PNG")
    png = {"image/png": b64encode(file.getvalue()).decode()}
    plot = {"output_type": "display_data", "data": png, "metadata": {}}
    code = {"cell_type": "code", "execution_count": 1}
    cells = [
        code | {"source": "# imports\nimport matplotlib.pyplot as plt", "outputs": []},
        {"cell_type": "markdown", "source": "# Week one\n\n![A square](attachment:a%20b.png)"},
        {"cell_type": "markdown", "source": "## A plot"},
        code | {"source": "plt.plot([1, 2]);", "outputs": [plot]},
    ]
    cells[1]["attachments"] = {"a%20b.png": png}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}}
    notebook["cells"] = [cell | {"metadata": {}} for cell in cells]
    Path("week 1.ipynb").write_text(json.dumps(notebook))
    without_panels("19_trees_forests", tmp_path).rename("week2.ipynb")
    Path("c.toml").write_text(f'title = "{TITLE}"\nlessons = ["week 1.ipynb", "week2.ipynb"]')
    return ["--course", "c.toml"]


def page(path):
    return BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")


def test_the_site(course):
    assert main(["export", "site", "site", *course]) == 0
    assert page("site/index.html").h1.text == TITLE
    first = page("site/week 1.html")
    assert len(first.select('main img[src^="data:"]')) == 2
    assert first.select('main p a[href="week2.html"]')
    assert page("site/week2.html").select('script[src="assets/answers.js"]')
    assert not list(site_checks.dead_links(Path("site").resolve()))
    with zipfile.ZipFile("site/chapter3.zip") as archive:
        assert TITLE.encode() in archive.read("chapter3/workspace/.chapter3-course/course.toml")


def test_the_decks(course):
    assert main(["export", "slides", "decks", *course]) == 0
    index, deck = page("decks/index.html"), page("decks/week 1.html")
    assert index.h1.text == f"{TITLE}: slides" and index.a.text == "Week one"
    assert len(deck.select("section")) == 3 and len(deck.select('img[src^="data:image/png"]')) == 2
