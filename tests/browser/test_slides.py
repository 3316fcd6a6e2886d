"""One lesson's slides, as an exported deck and in JupyterLab. tests/slow checks every lesson."""

import re

import pytest
from playwright.sync_api import expect

from chapter3lib.app.export.slides import decks
from tests import site_checks
from tools.browser import LivePanel
from tools.build_notebooks import NOTEBOOKS

pytestmark = pytest.mark.usefixtures("node")

LESSON = NOTEBOOKS / "00_start_here.ipynb"
SMALLEST = 18  # pixels of 720

# What is wrong with the parts of one slide. Sub- and superscripts may be smaller than the text,
# and so may what is inside a widget, which is measured as one box.
FAULTS = """(parts, smallest) => {
    const faults = new Set();
    for (const node of parts.flatMap(part => [part, ...part.querySelectorAll("*")])) {
        const box = node.getBoundingClientRect(), style = getComputedStyle(node);
        const inner = node.parentElement.closest("math, mjx-container, .c3-panel, .c3-form, .cm-editor");
        if (!node.checkVisibility() || !box.width || !box.height) continue;
        if (node.matches("merror, mjx-merror, [data-mjx-error]")) faults.add("bad maths");
        if (inner && !node.matches("mjx-math, .cm-line")) continue;
        if (box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > 720)
            faults.add(`reaches ${Math.round(box.right)} × ${Math.round(box.bottom)}`);
        const hidden = Math.max(node.scrollHeight - node.clientHeight, node.scrollWidth - node.clientWidth);
        if (style.overflow !== "visible" && hidden > 4) faults.add(`${node.className} hides ${hidden} px`);
        const text = [...node.childNodes].filter(n => n.nodeType === 3).map(n => n.data).join("").trim();
        if (text && parseFloat(style.fontSize) < smallest) faults.add(`${style.fontSize}: ${text}`);
        if (/\\$|\\\\[a-z]{2}/.test(text) && !node.closest("pre, code, .cm-editor")) faults.add(`raw: ${text}`);
        if (node.matches("img") && !(node.naturalWidth && node.alt.length > 30)) faults.add("bad picture");
    }
    return [...faults];
}"""
WALK_DECK = f"""async () => {{
    document.querySelectorAll("details").forEach(details => details.open = true);
    await Promise.all([...document.fonts].map(font => font.load()));
    await Promise.all([...document.images].map(image => ((image.loading = "eager"), image.decode())));
    return Reveal.getSlides().flatMap((slide, number) => {{
        Reveal.slide(number, 0, 99);
        const faults = ({FAULTS})([...slide.children], {SMALLEST});
        if (!slide.checkVisibility() || Reveal.getScale() !== 1) faults.push("not shown at full size");
        if (!slide.querySelector(":scope > div :is(p, pre, img, canvas, table, li)")) faults.push("empty");
        return faults.map(fault => `slide ${{number + 1}}: ${{fault}}`);
    }});
}}"""
ON_SCREEN = ".jp-Cell.jp-deck-mod-onscreen"


def check_deck(browser, file):
    """Every slide is measured with all its steps shown, and everything unfolded."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, problems = context.new_page(), []
        local = (file.parent.as_uri(), "data:")
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.on("request", lambda r: None if r.url.startswith(local) else problems.append(r.url))
        page.goto(file.as_uri())
        page.wait_for_function("Reveal.isReady()")
        page.keyboard.press("Space")
        assert page.evaluate("Reveal.getProgress()") > 0
        if page.locator(".quiz").count():
            page.evaluate(
                "Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('.quiz')))"
            )
            verdict = page.locator(".present .quiz blockquote").first
            assert not verdict.is_visible()
            page.locator(".present summary").first.click()
            assert verdict.is_visible()
        lesson = NOTEBOOKS / f"{file.stem}.ipynb"
        saved = lesson.read_text(encoding="utf-8")
        assert page.locator(".quiz details").count() == len(re.findall(r">\([a-f]\) ", saved))
        assert page.locator("h4:text-is('Solution')").count() == saved.count("<summary>Solution")
        assert not list(site_checks.dead_links(file.parent, file.name))
        site_checks.check_predictions(page, lesson)
        for panel in page.locator("[data-panel]").all():
            here = panel.evaluate("p => Reveal.getSlides().indexOf(p.closest('section'))")
            page.evaluate(f"Reveal.slide({here}, 0, 99)")
            site_checks.check_panel(page, panel)
            canvas = panel.locator("canvas")  # it needs half as many pixels again at 1920 × 1080
            assert canvas.evaluate("c => c.width") > 1.4 * canvas.bounding_box()["width"]
            for control in panel.locator("[type=range], select").all():
                control.press("ArrowRight")
                assert page.evaluate("Reveal.getIndices().h") == here
                control.press("PageDown")
                assert page.evaluate("Reveal.getIndices().h") == here + 1
                page.keyboard.press("PageUp")
                assert page.evaluate("Reveal.getIndices().h") == here
            for slider in panel.locator("[type=range]").all()[:1]:
                check_keys_after_touching(page, slider, here)
        assert page.evaluate(WALK_DECK) == []
        assert problems == []
        return page.locator("math").count()


def check_keys_after_touching(page, slider, here):
    slider.click()
    page.keyboard.press("Escape")
    assert page.evaluate("Reveal.isOverview()")
    page.keyboard.press("Escape")
    assert not page.evaluate("Reveal.isOverview()")
    slider.click()
    page.keyboard.press("Space")
    assert page.evaluate("Reveal.getIndices().h") == here + 1


def present(notebook):
    """Start the slides, and step through them by key. Yields each one's number, once it is whole."""
    page = notebook.page
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in notebook.cells()]
    shown = [index for index, kind in enumerate(kinds) if kind != "skip"]
    notebook.run_all()
    notebook.show_cell(0).click()
    page.locator('.jp-NotebookPanel-toolbar [data-command="deck:toggle"]').click()
    for index, following in zip(shown, [*shown[1:], None]):
        cell = page.locator(
            f'.jp-mod-active.jp-deck-mod-visible[data-windowed-list-index="{index}"]'
        )
        cell.wait_for()
        if following is None or kinds[following] == "slide":
            yield kinds[: index + 1].count("slide")
        page.keyboard.press("PageDown")  # a clicker's key, wherever the focus was left


def check_presentation(notebook):
    """Returns each slide's faults. Every panel must answer a drag of its first slider."""
    page, faults, dragged = notebook.page, [], 0
    for number in present(notebook):
        for node in page.locator(f"{ON_SCREEN} .c3-panel:has(.c3-picture)").all():
            panel = LivePanel(page, node)
            for slider in panel.sliders[:1]:
                pictures = []
                for end in (0, 1):
                    panel.drag_slider(slider, end)
                    pictures.append(panel.rest()["picture"])
                assert pictures[0] != pictures[1]
                dragged += 1
        found = page.locator(ON_SCREEN).evaluate_all(FAULTS, SMALLEST)
        quiz = page.locator(f'{ON_SCREEN}[data-jpf-cell-tags*="quiz"] summary')
        for choice in quiz.all():
            choice.click()
            expect(choice.locator("+ blockquote")).to_be_in_viewport(ratio=1)
            found += page.locator(ON_SCREEN).evaluate_all(FAULTS, SMALLEST)
        faults += [f"slide {number}: {fault}" for fault in found]
    assert dragged and notebook.problems == []
    return faults


def test_exported_deck_fits_and_moves(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(decks, "PANEL_BYTES", 0)
    decks.write([LESSON], tmp_path / "decks", print)
    assert check_deck(lab.browser, tmp_path / "decks" / f"{LESSON.stem}.html")


def test_lesson_is_presented_with_live_panels(lab):
    with lab.open("00_start_here.ipynb") as notebook:
        try:
            assert check_presentation(notebook) == []
        finally:  # the server would remember, and open the next notebook as slides
            notebook.command("deck:stop")


@pytest.mark.parametrize(
    "html, fault",
    [
        ("<p style='height: 800px'>tall</p>", "reaches"),
        ("<p style='font-size: 12px'>small</p>", "12px"),
        ("<p style='height: 9px; overflow: auto'>one<br>two</p>", "hides"),
        ("<p>$x^2$</p>", "raw"),
    ],
)
def test_the_measure_finds_each_fault(lab, html, fault):
    with lab.browser.new_page() as page:
        page.set_content(f"<body style='font-size: 24px'>{html}")
        (found,) = page.locator("p").evaluate_all(FAULTS, SMALLEST)
        assert fault in found
