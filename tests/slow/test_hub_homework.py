"""A week's homework on a real hub, in Chromium. Set CHAPTER3_SCREENSHOTS=DIR to keep pictures."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from chapter3lib.problems.homework import seed_for
from chapter3lib.problems.sheet import pose
from tests.slow.test_hub import START, copy_of, folder, passwords, readable  # noqa: F401
from tools.browser import PANEL
from tools.homework import ASSIGNMENT, FILE, right_answer
from tools.hub import OPT_IN, allowed, log_in, opened, running_hub

pytestmark = pytest.mark.skipif(not allowed(), reason=OPT_IN)
BY_HAND, CODE = "perceptron.weights", "perceptron.best_epoch"
SLOW = {"timeout": 120_000}


def picture(page, name):
    if place := os.environ.get("CHAPTER3_SCREENSHOTS"):
        page.wait_for_timeout(1000)
        page.screenshot(path=Path(place, f"{name}.png"))


def choose(page, item, menu="Nbgrader"):
    page.get_by_role("menuitem", name=menu).click()
    page.get_by_role("menuitem", name=item, exact=True).click()


def shell(notebook, line):
    """As in JupyterLab's terminal."""
    said = notebook.evaluate(f"__import__('subprocess').getstatusoutput({line!r})")
    assert re.match(r"\(0,", said), said


def write(page, cell, text):
    page.evaluate(
        f"""([id, text]) => [...{PANEL}.model.cells].find(cell => cell.id === id)
        .sharedModel.setSource(text)""",
        [cell.replace(".", "-"), text],
    )


def test_a_round_of_homework(browser, passwords, folder):  # noqa: F811
    lecturer, ann, bob = passwords
    course = copy_of(lecturer) / "homework"
    with running_hub(folder, [ann, bob], "--homework", lecturer) as url:
        pages = {name: log_in(browser, url, name, passwords[name]) for name in passwords}
        start = {name: opened(page, START) for name, page in pages.items()}
        for page in pages.values():
            page.set_viewport_size({"width": 1280, "height": 1000})

        shell(start[lecturer], "cd homework && chapter3 export homework . --only 01")
        with pages[lecturer].context.expect_page() as tab:
            choose(pages[lecturer], "Formgrader", "Marking")
        formgrader = tab.value
        formgrader.set_default_timeout(120_000)

        def press(button):
            formgrader.locator(button).first.click()
            expect(formgrader.locator(".modal-title")).to_have_text("Success", **SLOW)
            formgrader.get_by_role("button", name="OK").click()
            expect(formgrader.locator(".modal")).to_have_count(0, **SLOW)

        press("td.assign a")
        press("td.release a")
        expect(formgrader.locator("td.status")).to_contain_text("released", **SLOW)
        picture(formgrader, "1-formgrader")

        # Bob copies Ann's answers.
        seed = re.search(r'seed = "(\w+)"', (course / "nbgrader_config.py").read_text())[1]
        answers = {key: right_answer(key, ann, seed) for key in (BY_HAND, CODE)}
        same = answers[BY_HAND] == right_answer(BY_HAND, bob, seed)  # the names are random
        for name in (ann, bob):
            page = pages[name]
            choose(page, "Assignment List")
            page.get_by_role("button", name="Fetch", exact=True).click()
            page.locator("#fetched_assignments_list").get_by_text(ASSIGNMENT).first.click()
            page.locator("#fetched_assignments_list .list_item .list_item a").click()
            notebook = opened(page, f"assignments/{FILE}")
            for key, answer in answers.items():
                write(page, f"{key}-answer", answer)
            notebook.run_all()
            notebook.command("docmanager:save")
            shown = str(notebook.cells())
            table = re.search(r"\|.*\d.*\|\n\n", pose(BY_HAND, seed_for(name, seed)).text)[0]
            assert table.strip() in shown and shown.count("Not marked yet") >= 2
            assert not re.search("(?i)solution[^']|hidden|hint", shown)
            for cell in (0, 9, 17):
                notebook.show_cell(cell)
                picture(page, f"2-assignment-{cell}")
            choose(page, "Assignment List")
            page.get_by_role("button", name="Submit", exact=True).click()
            expect(page.locator("#submitted_assignments_list")).to_contain_text(ASSIGNMENT, **SLOW)

        formgrader.reload()
        press("td.collect a")
        shell(start[lecturer], f"cd homework && nbgrader autograde {ASSIGNMENT}")
        formgrader.reload()
        press("td.generate-feedback a")
        press("td.release-feedback a")
        formgrader.get_by_role("link", name="Manual Grading").click()
        for _ in range(2):
            formgrader.locator("td.name a", has_text=ASSIGNMENT).click()
            formgrader.wait_for_load_state()
        formgrader.get_by_text("Submission #1").click()
        expect(formgrader.get_by_text("No answer.").first).to_be_visible(**SLOW)
        picture(formgrader, "3-marking")

        for name, mark in [(ann, 3), (bob, 2 + same)]:
            page = pages[name]
            page.get_by_role("button", name="Fetch Feedback").click()
            page.get_by_text("view feedback").click()
            picture(page, "4-list")
            page.locator(".jp-DirListing-item", has_text=f"{ASSIGNMENT}_homework.html").dblclick()
            feedback = page.frame_locator(".jp-HTMLViewer iframe")
            expect(feedback.locator("h4").first).to_contain_text(f"{mark}.0 / 10.0", **SLOW)
            expect(feedback.locator("math").first).to_be_visible()
            picture(page, "5-feedback")
            feedback.get_by_text("No answer.").first.scroll_into_view_if_needed()
            picture(page, "6-feedback")

        exchange = folder / "state-exchange/chapter3"
        for name, other in [(ann, bob), (bob, ann)]:
            (own,), (theirs,) = (exchange.glob(f"inbound/{n}+*/*.ipynb") for n in (name, other))
            pages[name].get_by_role("tab", name=START).click()
            assert readable(start[name], own)
            private = [theirs, exchange / "inbound", exchange / "feedback"]
            private += [course / "source" / FILE, course / "submitted" / other / FILE]
            private += [course / "gradebook.db", copy_of(other) / "assignments" / FILE]
            for path in private:
                assert path.exists() and not readable(start[name], path)
            visit = pages[name].request.get
            assert visit(f"{url}user/{name}/formgrader").status == 404
            assert visit(f"{url}user/{lecturer}/formgrader/api/assignments").status in (403, 404)
        for page in pages.values():
            page.close()
