"""Exercises and problems on the web edition's pages. Python starts once for most of the tests."""

import csv
import json
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from chapter3lib.app.cli import main
from chapter3lib.app.export.answers.questions import exercises_in, problems_in
from chapter3lib.exercises import trees_forests
from tests import site_checks
from tests.helpers import sandbox_if_any
from tools.answers import check, fill_in, form, write_code

pytestmark = pytest.mark.xdist_group("site")

LESSON, SHEET = "19_trees_forests", "19_trees_forests_problems"
GINI = "def gini(y):\n    return 1 - np.sum((np.bincount(y) / len(y)) ** 2)"


@pytest.fixture(scope="module")
def root(site):
    with site_checks.served(site) as root:
        yield root


@pytest.fixture(scope="module")
def page(lab, root):
    with site_checks.visit(lab.browser, root, f"{LESSON}.html") as page:
        yield page


@pytest.fixture
def folder(lab, site):
    """The lesson in a new browser, opened from a folder."""
    with site_checks.visit(lab.browser, site.as_uri(), f"{LESSON}.html") as page:
        yield page


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    nbformat.validate(nbformat.read(path, 4))
    return path


def test_python_is_loaded_at_the_first_check_with_progress(page, site):
    assert not page.workers
    assert sum(file.stat().st_size for file in site.glob("python/*")) < 14.7e6  # and typeset.js
    trees = form(page, "three_trees")
    trees.get_by_role("textbox").press("Enter")
    expect(trees.get_by_role("progressbar")).to_be_visible()
    expect(trees.get_by_role("status")).to_contain_text("Python")
    assert "Fill in your whole answer" in check(trees)
    expect(trees.get_by_role("progressbar")).to_be_hidden()


def test_a_field_is_read_as_in_the_notebook(page):
    trees, exercise = form(page, "three_trees"), trees_forests.three_trees
    for typed in (f"{exercise.answer}".replace(".", ","), f" 2 × {exercise.answer}/2", "007"):
        trees.get_by_role("textbox").fill(typed)
        assert check(trees).startswith("✅" if exercise.verdict(typed).status == "right" else "❌")
    trees.get_by_role("textbox").fill('`<img src=x> $x$ \\"')
    assert "<img src=x> $x$" in check(trees)
    assert not trees.locator("img, math").count()


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def gini(y):\n    return ...", "Not tried yet"),
        ("def gini(y)\n    return 1", "cannot read line 1"),
        ("x = 1\nx / 0", "stopped at line 2 with ZeroDivisionError"),
        ("def gini(y):\n    return y[99999]", "stopped at return y[99999] with IndexError"),
        ("def gini(y):\n    return gini(y)", "RecursionError"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("def gini(y):\n    return answer", "no variables from other cells"),
        ("def gini(y):\n    import scipy.stats", "this page has only NumPy"),
        ("def gini(y):\n    return c3.SVC", "this page has only NumPy"),
        (f"for i in range(999):\n    print('<b>', i)\n{GINI}", "<b> 19\n… (the rest"),
    ],
)
def test_faulty_code_gets_a_plain_reply(page, code, said):
    write_code(gini := form(page, "gini"), code)
    assert said in check(gini)


def test_an_endless_loop_is_stopped_and_the_next_check_works(page):
    write_code(gini := form(page, "gini"), "def gini(y):\n    while True: pass")
    gini.get_by_role("button", name="Check").click()
    page.locator("[data-quiz] summary").first.click()
    expect(page.locator("[data-quiz] blockquote").first).to_be_visible()
    assert "Does a loop never end?" in check(gini)
    write_code(gini, GINI)
    expect(gini.get_by_role("status")).to_contain_text("You have changed your answer")
    assert check(gini).startswith("✅")


def test_work_is_kept_counted_and_graded_alike(page, site, tmp_path):
    trees, drawn, gini, split = exercises_in(site.parent / f"{LESSON}.ipynb")
    fill_in(form(page, trees.key), trees, f"{trees.task.exercise.answer} * 1")
    write_code(form(page, drawn.key), "def never_drawn(n, draws):\n    return 1 / np.e")
    write_code(form(page, gini.key), GINI)
    uses_gini = "def best_split(X, y):\n    gini(y)\n    return solved(X, y)\n"
    solved = split.code_for(split.task.exercise.answer).replace("def best_split", "def solved")
    write_code(form(page, split.key), uses_gini + solved)
    verdicts = [check(form(page, each.key))[0] for each in (trees, drawn, gini, split)]
    assert verdicts == ["✅", "❌", "✅", "✅"]
    site_checks.check_reading(page)

    page.reload()
    expect(form(page, drawn.key).get_by_role("textbox")).to_contain_text("1 / np.e")
    expect(page.locator(".solved:visible")).to_have_count(3)
    expect(page.locator("[data-quiz] blockquote").first).to_be_visible()
    downloaded(page, tmp_path / "in")
    options = ["--out", str(tmp_path / "out.csv"), *sandbox_if_any()]
    assert main(["grade", str(tmp_path / "in"), *options]) == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert [row[f"exercise {n}"] for n in "1234"] == ["right", "wrong", "right", "right"]

    page.get_by_role("link", name="Chapter 3").click()
    expect(page.locator(".cards")).to_contain_text("3 of 4 exercises solved")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my answers").click()
    expect(page.locator(".cards")).not_to_contain_text("solved")
    assert page.evaluate("localStorage.length") == 0


def test_new_numbers(lab, root, site, tmp_path):
    posed = problems_in(site.parent / f"problems/{SHEET}.ipynb")
    old, new = [each for each in posed if each.key.endswith("lost_tree")][:2]
    with site_checks.visit(lab.browser, root, f"{SHEET}.html", 375) as page:
        fill_in(form(page, old.key), old, old.task.exercise.answer)
        page.get_by_role("button", name="New numbers").click()
        page.reload()
        expect(page.locator("[data-which-numbers]")).to_contain_text("set 2 of 2")
        expect(form(page, new.key).get_by_role("textbox").first).to_have_value("")
        first, *_ = new.task.exercise.answer
        form(page, new.key).get_by_role("textbox").first.fill(str(first))
        assert f"You have {new.fields[0].label} right" in check(form(page, new.key))
        for question in (each for each in posed if each.seed == 2):
            fill_in(form(page, question.key), question, question.task.exercise.answer)
            assert check(form(page, question.key)).startswith("✅")
        site_checks.check_reading(page)
        write_code(data := form(page, "alarm_rule"), "print(given.X.ndim)\nalarm_rule = ...")
        assert check(data).rstrip().endswith("2")
        cells = [cell.source for cell in nbformat.read(downloaded(page, tmp_path), 4).cells]
        assert "Sheet(seed=2)" in cells[1]
        assert f"lost_tree = {new.task.exercise.answer}".replace("'", '"') in "".join(cells)
        page.get_by_role("button", name="New numbers").click()
        kept = form(page, old.key).get_by_role("textbox").first
        expect(kept).to_have_value(str(old.task.exercise.answer[0]))


def test_from_a_folder_check_says_how_to_serve_and_download_works(folder, tmp_path):
    write_code(gini := form(folder, "gini"), GINI)
    folder.keyboard.press("Shift+Enter")
    expect(gini.get_by_role("status")).to_contain_text("python -m http.server")
    assert json.dumps(GINI)[1:-1] in downloaded(folder, tmp_path).read_text(encoding="utf-8")


def test_a_failed_download_of_python_is_named(lab, root):
    with lab.browser.new_context() as context:
        context.route("**/python/numpy-*", lambda route: route.abort())
        (page := context.new_page()).goto(f"{root}/{LESSON}.html")
        (trees := form(page, "three_trees")).get_by_role("button", name="Check").click()
        expect(trees.get_by_role("status")).to_contain_text("could not be loaded", timeout=30_000)


FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(count++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("No.", "SecurityError"); }
})"""


def test_full_storage_is_named_until_the_answer_is_kept(folder):
    folder.evaluate(FILL_STORAGE)
    (field := form(folder, "three_trees").get_by_role("textbox")).fill("1")
    expect(folder.locator(".storage")).to_contain_text("storage is full")
    expect(folder.locator(".storage")).to_be_in_viewport()
    folder.evaluate("localStorage.clear()")
    field.fill("2")
    expect(folder.locator(".storage")).to_be_empty()


def test_refused_storage_is_named_and_the_answer_can_be_downloaded(folder, tmp_path):
    folder.add_init_script(REFUSE_STORAGE)
    folder.reload()
    expect(folder.locator(".storage")).to_contain_text("does not let the page keep")
    form(folder, "three_trees").get_by_role("textbox").fill("1/3")
    assert 'answer = \\"1/3\\"' in downloaded(folder, tmp_path).read_text(encoding="utf-8")


def test_a_newer_format_is_left_alone_and_a_damaged_item_is_replaced(folder):
    prefix = f"chapter3 {urlsplit(folder.url).path.rpartition('/')[0]}/"
    trees, gini = (
        f"{prefix} answer exercises.trees_forests.{n} 0" for n in ("three_trees", "gini")
    )
    items = {trees: '{"format":2,"value":["9"]}', gini: "{"}
    folder.evaluate("items => { Object.assign(localStorage, items); }", items)
    folder.reload()
    write_code(form(folder, "gini"), "x")
    form(folder, "three_trees").get_by_role("textbox").fill("1")
    expect(folder.locator(".storage")).to_contain_text("newer edition")
    assert folder.evaluate("({...localStorage})") == items | {gini: '{"format":1,"value":["x"]}'}
