"""Every lesson's slides, as an exported deck and in JupyterLab. DECKS names ones built already."""

import os
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

from chapter3lib.app.export.slides.decks import write
from tests.browser.test_slides import FAULTS, check_deck, check_presentation
from tools import other_browsers
from tools.build_notebooks import NOTEBOOKS
from tools.other_browsers import until

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def decks(tmp_path_factory, node):
    if os.environ.get("DECKS"):
        return Path(os.environ["DECKS"]).resolve()
    folder = tmp_path_factory.mktemp("decks")
    write(LESSONS, folder, print)
    return folder


@each_lesson
def test_deck(lab, decks, lesson):
    check_deck(lab.browser, decks / f"{lesson.stem}.html")


@each_lesson
def test_presentation(lab, lesson):
    with lab.open(lesson.name) as notebook:
        try:
            faults = check_presentation(notebook)
            assert not faults, "\n".join(faults)
        finally:
            notebook.command("deck:stop")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_deck_in_another_browser(decks, missing, name):
    if other_browsers.lacking(name):
        missing(other_browsers.lacking(name))
    with other_browsers.browser(name, 1280, 720) as page:
        page.get((decks / "12_rbf_gamma.html").as_uri())
        until(page, "Reveal.isReady()")
        here = until(page, "Reveal.getSlides().findIndex(s => s.querySelector('[data-panel]'))")
        page.execute_script(f"Reveal.slide({here}, 0, 99)")
        other_browsers.drag_a_stored_panel(page, ".present", by_key=name == "webkit")
        assert (
            page.execute_script(f"return ({FAULTS})([...Reveal.getCurrentSlide().children], 18)")
            == []
        )
        assert page.execute_script("return document.activeElement.type") == "range"
        ActionChains(page).send_keys(Keys.PAGE_DOWN).perform()
        until(page, f"Reveal.getIndices().h === {here + 1}")
