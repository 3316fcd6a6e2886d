"""The web edition of the whole course. Set SITE to check one that is built already."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from chapter3lib.app.cli import main
from chapter3lib.app.course import lesson_files, shipped
from chapter3lib.app.export.answers.questions import exercises_in, problems_in
from tests import site_checks
from tests.installing import ask, serving, succeed
from tools import answers, other_browsers
from tools.other_browsers import find, until

SHEETS = sorted(shipped("notebooks").glob("problems/[0-9]*.ipynb"))
SOURCES = sorted([*lesson_files(), *shipped("notebooks").glob("*.md")])


@pytest.fixture(scope="module")
def site(tmp_path_factory, node):
    if os.environ.get("SITE"):
        return Path(os.environ["SITE"]).resolve()
    folder = tmp_path_factory.mktemp("web") / "course"
    assert main(["export", "site", str(folder)]) == 0
    return folder


def test_it_stays_under_100_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 100e6


def test_no_link_is_dead(site):
    assert not list(site_checks.dead_links(site))


@pytest.mark.parametrize("width", [375, 1280])
@pytest.mark.parametrize("name", ["index", "search", *(source.stem for source in SOURCES)])
def test_page(site, browser, name, width):
    with (
        site_checks.served(site) as root,
        site_checks.visit(browser, root, f"{name}.html", width) as page,
    ):
        site_checks.check_weight_and_pictures(page)
        if name[0].isdigit():
            site_checks.check_predictions(page, shipped("notebooks") / f"{name}.ipynb")
        for panel in page.locator("[data-panel]").all():
            site_checks.check_panel(page, panel)
        if width == 375:  # it tries both widths
            site_checks.check_reading(page)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.stem)
def test_problem_page(site, browser, sheet):
    with (
        site_checks.served(site) as root,
        site_checks.visit(browser, root, f"{sheet.stem}.html") as page,
    ):
        site_checks.check_reading(page)


@pytest.mark.parametrize("source", [*lesson_files(), *SHEETS], ids=lambda source: source.stem)
def test_each_solution_is_right_when_typed_in(site, browser, source):
    questions = problems_in(source) if source in SHEETS else exercises_in(source)
    with (
        site_checks.served(site) as root,
        site_checks.visit(browser, root, f"{source.stem}.html") as page,
    ):
        for question in (each for each in questions if each.seed <= 1):
            if (form := answers.form(page, question.key)).count():
                answers.fill_in(form, question, question.task.exercise.answer)
                assert answers.check(form).startswith("✅"), question.key


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_check_in_another_browser(site, missing, name):
    if other_browsers.lacking(name):
        missing(other_browsers.lacking(name))
    with site_checks.served(site) as root, other_browsers.browser(name) as page:
        page.get(f"{root}/14_knn.html")
        find(page, ".answer input").send_keys("1/7")
        find(page, ".answer button").click()
        until(page, "document.querySelector('.reply[data-status=wrong]')")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_in_another_browser(site, missing, name):
    if other_browsers.lacking(name):
        missing(other_browsers.lacking(name))
    with other_browsers.browser(name) as page:
        page.get((site / "12_rbf_gamma.html").as_uri())
        find(page, "[data-panel]")
        other_browsers.drag_a_stored_panel(page, "[data-panel]")
        page.get(f"{(site / 'search.html').as_uri()}?q=gamma")
        find(page, '.results a[href^="12_rbf_gamma.html#"]').click()
        until(page, "document.querySelector(':target') && document.querySelector('math')")


def test_the_archive_runs_with_the_readmes_command(site, tmp_path):
    shutil.unpack_archive(site / "chapter3.zip", tmp_path)
    succeed(sys.executable, "run.py", "install", cwd=tmp_path / "chapter3")
    with serving([sys.executable, tmp_path / "chapter3/run.py", "lab"], tmp_path) as server:
        assert ask(server, "api/contents/00_start_here.ipynb")["content"]["cells"]
