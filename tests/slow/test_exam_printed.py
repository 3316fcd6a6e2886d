"""Every paper problem on many seeds, and an exam with all of them printed in Chromium."""

import re

import pytest

from chapter3lib.app.course import lesson_files
from chapter3lib.app.export.exam import papers
from tests.problems.test_paper import PAPER, well_posed

TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
PICTURES_SHOW = "[...document.images].every(image => image.naturalWidth)"


@pytest.mark.parametrize("key", PAPER)
def test_many_seeds(key):
    well_posed(key, 60)


def test_a_problem_takes_one_page_on_a4_and_on_letter(browser, tmp_path):
    papers.write(lesson_files(), tmp_path, print, variants=2, seed="s", minutes=400, formulas=True)
    page = browser.new_page(viewport={"width": 657, "height": 900})  # A4, less its margins
    page.emulate_media(media="print")
    for name in ("papers/formulas", "schemes/all", "papers/all"):
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert page.evaluate(PICTURES_SHOW) and not page.evaluate(TOO_WIDE)
        assert not re.search(r"[$\\]", page.inner_text("body"))
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 2 * 42
