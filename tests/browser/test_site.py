"""The web edition of the first lesson, and of a small made-up one with a glossary."""

import json
import shutil
import sys

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests import site_checks
from tests.installing import succeed
from tests.small_site import REPOSITORY

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def browser(lab):
    """A process can have only one Playwright at a time, and the other tests keep theirs."""
    return lab.browser


def test_links_lead_to_pages(site):
    assert not list(site_checks.dead_links(site))
    glossary = (site / "glossary.html").read_text(encoding="utf-8")
    assert '"00_start_here.html#a-map-of-the-course">the map</a> and the notes.' in glossary
    assert '"glossary.html">glossary</a>' in (site / "01_lines.html").read_text(encoding="utf-8")


def test_the_front_page_plays_under_a_sub_path(site, browser):
    with site_checks.served(site) as root, site_checks.visit(browser, root, "index.html") as page:
        asked = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        assert sum(name.endswith(".webp") for name in set(asked)) <= 1
        expect(page.locator("dd").first).to_have_text("1.000")
        before = page.locator(".c3-picture").screenshot()
        page.locator(".c3-value").fill("15")  # the value that the lesson names
        page.keyboard.press("Enter")
        expect(page.locator("dd").first).to_have_text("0.925")
        assert page.locator(".c3-picture").screenshot() != before


def test_a_lesson_works_from_a_folder(site, browser):
    with site_checks.visit(browser, site.as_uri(), "00_start_here.html") as page:
        site_checks.check_panel(page, page.locator("[data-panel]"))
        site_checks.check_predictions(page, site.parent / "00_start_here.ipynb")
        assert "panels." not in page.locator("main").inner_text()
        expect(page.locator("figcaption")).to_contain_text("move, add or remove points")
        for fold in ("(a)", "Solution"):
            details = page.locator(
                ".prose details", has=page.locator("summary", has_text=fold)
            ).first
            expect(details.locator("p").first).to_be_hidden()
            details.locator("summary").click()
            expect(details.locator("p").first).to_be_visible()
        assert page.locator("math").count()
        site_checks.check_reading(page)


def test_keys_menus_and_readouts_as_text(site, browser):
    with site_checks.visit(browser, site.as_uri(), "01_lines.html") as page:
        expect(page.locator("dd")).to_have_text("+1 </script> $x$")
        page.get_by_role("combobox").select_option("-")
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator("dd")).to_have_text("−2 </script> $x$")
        expect(page.locator("dt")).to_have_text("<b>a</b>")
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".c3-message")).to_have_text("Not <i>three</i>.")
        page.get_by_role("button", name="Reset").click()
        expect(page.locator("dd")).to_have_text("+1 </script> $x$")
        expect(page.locator(".c3-message")).to_be_empty()


def test_show_code_on_a_phone(site, browser):
    with site_checks.visit(browser, site.as_uri(), "01_lines.html", 375) as page:
        page.get_by_role("button", name="Show code").click()
        expect(page.locator(".c3-listing")).to_contain_text("# </script> <b>as text</b>")
        expect(page.locator(".c3-listing")).to_be_in_viewport()
        site_checks.check_reading(page)


def test_on_a_phone(site, browser):
    with (
        site_checks.served(site) as root,
        site_checks.visit(browser, root, "00_start_here.html", 375) as page,
    ):
        site_checks.check_weight_and_pictures(page)
        site_checks.check_panel(page, page.locator("[data-panel]"))
        page.locator(".sections").get_by_role("link", name="A map of the course").click()
        expect(page.get_by_role("heading", name="A map of the course")).to_be_in_viewport()
        page.locator("header").get_by_role("link", name="Glossary").click()
        expect(page.locator("h1")).to_have_text("Glossary")


def test_a_picture_that_is_late_or_lost_leaves_no_old_numbers(site, browser):
    with (
        site_checks.served(site) as root,
        site_checks.visit(browser, root, "01_lines.html") as page,
    ):
        expect(page.locator("dd")).to_be_visible()
        file, held = json.loads(page.locator("figure script").text_content())["frames"]["1,0"], []
        page.route(f"**/{file['files'][0]}", lambda route: held.append(route))
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".c3-status")).to_have_text("Loading the picture…")
        expect(page.locator("dd")).to_be_hidden()
        page.route(f"**/{file['files'][0]}", lambda route: route.abort())
        held[0].abort()
        expect(page.locator(".c3-message")).to_have_text("This picture could not be loaded.")
        expect(page.locator("dd")).to_be_hidden()
        page.unroute_all()
        page.get_by_role("slider").press("Home")
        page.get_by_role("button", name="One step").click()
        expect(page.locator("dd")).to_have_text("+2 </script> $x$")
        expect(page.locator("dd")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("bandwidth", "glossary.html#bandwidth"),
        ("Bandw", "glossary.html#bandwidth"),
        ("γ", "glossary.html#bandwidth"),
        ("gamma", "glossary.html#bandwidth"),
        ("‖w‖ length", "glossary.html#norm"),
        ("maps of the course", "00_start_here.html#a-map-of-the-course"),
        ("<img src=x> constructor", None),
    ],
)
def test_search_from_a_folder(site, browser, query, address):
    with site_checks.visit(browser, site.as_uri(), "search.html") as page:
        page.get_by_role("searchbox").fill(query)
        if address:
            page.locator(f'.results li:nth-child(-n + 2) a[href="{address}"]').click()
            expect(page.locator(":target")).to_be_in_viewport()
            page.go_back()
        expect(page.get_by_role("status")).to_contain_text(" found" if address else "Nothing")


def test_search_knows_both_spellings_and_the_names_in_code(site, browser):
    respelt = "neighbor neighbou regularisation standardize center centered grey labeled license"
    wanted = dict.fromkeys(respelt.split(), "glossary.html#spellings")
    wanted |= dict.fromkeys(["GridSearchCV", "gridsearch", "cross_val_score"], "01_lines.html#")
    with site_checks.visit(browser, site.as_uri(), "search.html") as page:
        for query, address in wanted.items():
            page.get_by_role("searchbox").fill(query)
            expect(page.locator(f'.results a[href^="{address}"]'), query).to_have_count(1)
        expect(page.locator(".results")).to_contain_text("cross_val_score")


def test_search_gives_no_solution_away(site):
    entries = (site / "assets/entries.js").read_text(encoding="utf-8")
    page = BeautifulSoup((site / "19_trees_forests.html").read_bytes(), "html.parser")
    solutions = [" ".join(code.get_text().split()) for code in page.select("details pre")]
    assert solutions and not [code for code in solutions if json.dumps(code)[1:-1] in entries]


def test_the_archive_is_the_course(site, tmp_path):
    assert f'<a href="{REPOSITORY}">' in (site / "index.html").read_text(encoding="utf-8")
    shutil.unpack_archive(site / "chapter3.zip", tmp_path)
    course = tmp_path / "chapter3"
    assert "run.py lab" in succeed(sys.executable, "run.py", "--help", cwd=course)
    succeed(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=course)
    where = "import chapter3lib.app.course as c; print(c.lesson_files()[1])"
    assert str(course / "notebooks") in succeed(sys.executable, "-c", where, cwd=course)
