"""The web edition's Check button: what it loads, and how soon a verdict comes."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, sync_playwright

from chapter3lib.app.export import site as web
from chapter3lib.app.export.answers.questions import Question, exercises_in, problems_in
from tests.site_checks import served
from tools import answers
from tools.browser import find_chromium

LESSONS = ("08_svm_dual_smo", "14_knn", "19_trees_forests")
# From the press to the frame that has the verdict, by the page's own clock.
TIMED_CHECK = """form => new Promise(done => {
    const reply = form.querySelector(".reply"), start = performance.now();
    form.querySelector("button").click();
    (function look() {
        if (reply.dataset.status) done([performance.now() - start, reply.dataset.status]);
        else requestAnimationFrame(look);
    })();
})"""


def checks() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        lessons = [answers.without_panels(name, home) for name in LESSONS]
        web.write(lessons, site := home / "site", lambda _: None)
        files = [*site.glob("python/*"), site / "assets/typeset.js"]
        size = sum(file.stat().st_size for file in files) / 1e6
        print(f"The first check loads {size:.1f} MB, from a server that compresses nothing.\n")
        pages = {lesson.stem: exercises_in(lesson) for lesson in lessons}
        for sheet in sorted(home.glob("problems/*.ipynb")):
            pages[sheet.stem] = [each for each in problems_in(sheet) if each.seed == 1]

        # A profile on disk has the cache that a learner's browser has. A private one does not.
        launch = playwright.chromium.launch_persistent_context
        with (
            launch(home / "profile", executable_path=find_chromium()) as tabs,
            served(site) as root,
        ):
            print("| Page | Cache | First verdict, s | Later, median, ms | Later, slowest, ms |")
            print("|---|---|---|---|---|")
            page = tabs.new_page()
            for visit, name in enumerate([LESSONS[0], *pages]):
                page.goto(f"{root}/{name}.html")
                first, *later = (
                    _time(answers.form(page, question.key), question)
                    for question in pages[name] * 2
                )
                cache = "warm" if visit else "empty"
                times = f"{first / 1000:.1f} | {median(later):.0f} | {max(later):.0f}"
                print(f"| {name} | {cache} | {times} |", flush=True)


def _time(form: Locator, question: Question) -> float:
    answers.fill_in(form, question, question.task.exercise.answer)
    milliseconds, status = form.evaluate(TIMED_CHECK)
    assert status == "right", question.key
    return float(milliseconds)
