"""Lesson 15 in real JupyterLab: from a messy file to a test score and a script."""

import json
import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from chapter3lib.workbench.forms.choosing import UPLOAD_LIMIT
from tools.browser import PANEL, box

CUT_OFF = """form => [form, ...form.querySelectorAll(".widget-box, .widget-label, button")]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""


def messy_file():
    """A title, semicolons, decimal commas, gaps, Windows-1252, and names that look like code."""
    lines = ["Relevé de terrain", "", "id;<b>x</b>;$a_b$;=1+1;site"]
    for i, (a, b) in enumerate(np.random.RandomState(0).randn(60, 2)):
        first = "?" if i % 20 == 7 else f"{a + 2 * (i % 2):.2f}"
        label, site = ["$c_d$", "<b>it's</b>"][i % 2], ["nord", "sud", "côte"][i % 3]
        lines.append(f"{i + 1};{first};{b:.2f};{label};{site}".replace(".", ","))
    return "\r\n".join(lines).encode("cp1252")


class Lesson:
    """Lesson 15's outputs, by the start of their cells' code."""

    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page

    def index(self, start):
        sources = [cell["source"] for cell in self.notebook.cells()]
        return next(i for i, source in enumerate(sources) if source.startswith(start))

    def __getitem__(self, start):
        return self.notebook.show_cell(self.index(start)).locator(".jp-OutputArea")

    def upload(self, path, content):
        path.write_bytes(content)
        with self.page.expect_file_chooser() as chooser:
            self["forms.workbench"].get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(path)


def shows(node, text):
    expect(node).to_contain_text(text, timeout=90_000)
    assert node.locator("b, mjx-container").count() == 0


@pytest.fixture
def name(lab):
    """A copy of the lesson. What it saves is cleared away, for the other tests' sake."""
    shutil.copy(lab.folder / "15_your_own_data.ipynb", lab.folder / "my_copy.ipynb")
    yield "my_copy.ipynb"
    for path in lab.folder.glob("my_*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def bring_a_file(lesson, tmp_path):
    bench = lesson["forms.workbench"]
    lesson.upload(tmp_path / "huge.csv", bytes(11_000_000))
    shows(bench, "path box")
    lesson.upload(tmp_path / "largest.csv", bytes(UPLOAD_LIMIT))  # refused for what it holds
    shows(bench, "You are still on breast cancer")
    lesson.upload(tmp_path / "field.csv", messy_file())
    shows(bench, "field.csv: 42 training rows")
    shows(bench, "côte")
    bench.get_by_label("Encoding").press_sequentially("cp1251\n")
    shows(bench, "cфte")
    bench.get_by_label("Label").select_option(label="=1+1")
    for text in ("$c_d$ (21)", "<b>it's</b> (21)", "$a_b$", "Left out 'id'"):
        shows(bench, text)
    shows(lesson["panels.regions"], "<b>x</b>$a_b$site")


def keys_stay_in_the_forms(lesson):
    def cells():
        return [(cell["cell_type"], cell["source"]) for cell in lesson.notebook.cells()]

    before = cells()
    for form, control in [("tuning", "select"), ("extras", "input"), ("verdict", "button")]:
        node = lesson[f"forms.{form}"].locator(control).first
        node.focus()
        for key in ("a", "r", "m", "x", "ArrowUp", "ArrowDown"):
            lesson.page.keyboard.press(key)
            expect(node).to_be_focused()
    assert cells() == before
    expect(lesson["forms.tuning"].locator("select")).not_to_have_value("every model")


def forms_fit(lesson):
    """Nothing is cut off at the side; the controls and the report's first line show together."""
    window = box(lesson.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer"))
    for form in ("workbench", "metric", "scaling", "extras", "tuning", "verdict", "script"):
        node = lesson[f"forms.{form}"].locator(".c3-form")
        assert node.evaluate(CUT_OFF) == [], form
        whole, report = box(node), box(node.locator(".widget-html").last)
        assert whole["x"] + whole["width"] <= window["x"] + window["width"], form
        assert report["y"] + 60 - whole["y"] <= window["height"], form


def run_the_commands(lesson, verdict):
    script, page = lesson["forms.script"], lesson.page
    in_a_cell, in_a_terminal = script.locator("p code").all_text_contents()
    index = lesson.index("forms.script")
    page.evaluate(
        f"([i, source]) => {{ const book = {PANEL}.content; "
        "book.model.sharedModel.insertCell(i, {cell_type: 'code', source}); book.activeCellIndex = i }",
        [index + 1, in_a_cell],
    )
    lesson.notebook.command("notebook:run-cell")
    shows(lesson[in_a_cell], verdict)

    lesson.notebook.command("terminal:create-new")
    page.locator(".jp-Terminal .xterm").wait_for()
    page.evaluate(
        f"""() => {{ window.printed = "";
        {PANEL}.content.session.messageReceived.connect((_, m) => (printed += m.content.join("")))}}"""
    )
    page.locator(".jp-Terminal").click()
    page.keyboard.type(f"{in_a_terminal}; chapter3 --help; echo $((6 * 7))done\n")
    page.wait_for_function("printed.includes('42done')", timeout=120_000)
    printed = page.evaluate("printed")
    page.evaluate(f"{PANEL}.content.session.shutdown()")
    assert verdict in printed and "usage: chapter3" in printed, printed


def test_from_upload_to_script_and_on_the_next_day(lab, name, tmp_path):
    with lab.open(name) as notebook:
        notebook.page.set_viewport_size({"width": 1093, "height": 510})
        lesson = Lesson(notebook)
        notebook.run_all()
        bring_a_file(lesson, tmp_path)
        keys_stay_in_the_forms(lesson)

        tuning = lesson["forms.tuning"]
        tuning.locator("select").select_option(index=2)
        tuning.get_by_role("button", name="Tune").click()
        shows(tuning, "Settings tried on field.csv: 6")

        form = lesson["forms.verdict"]
        shows(form, "not computed")
        form.get_by_role("button", name="Lock, and see").dblclick(delay=80)
        shows(form, "Test accuracy: ")
        verdict = re.search(r"Test accuracy: \d\.\d+", form.text_content())[0]

        script = lesson["forms.script"]
        shows(script, "NUMERIC = ['<b>x</b>', '$a_b$']")
        script.get_by_role("button", name="Save").dblclick()
        shows(script, "Saved my_model.py")
        forms_fit(lesson)
        scores = lesson["panels.fold_scores"].locator(".c3-numbers dd").all_text_contents()
        notebook.command("docmanager:save")
        handed_in = (lab.folder / name).read_bytes()
        run_the_commands(lesson, verdict)
        assert notebook.problems == []

    (lab.folder / name).write_bytes(handed_in)
    with lab.open(name) as notebook:  # a new page, and a new kernel
        lesson = Lesson(notebook)
        outputs = json.dumps([cell.get("outputs") for cell in notebook.cells()])
        assert "breast cancer" not in outputs and "widget-view" not in outputs
        for alive in (False, True):
            shows(lesson["forms.workbench"], "field.csv: 42 training rows")
            shows(lesson["forms.workbench"], "cфte")
            shows(lesson["forms.tuning"], "Settings tried on field.csv: 6")
            shows(lesson["forms.verdict"], verdict)
            for score in scores:
                shows(lesson["panels.fold_scores"], score)
            assert lesson["forms.verdict"].locator(".c3-form").count() == alive
            if not alive:
                notebook.run_all()
                shows(lesson["forms.workbench"], "You are back on field.csv")
        form = lesson["forms.verdict"]
        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        shows(form, "Run All Cells")
        expect(form.get_by_role("button", name="Unlock")).to_be_disabled()
