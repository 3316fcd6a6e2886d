"""Answers on the web edition's pages, for its tests and its benchmark."""

import shutil
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Locator, Page

from chapter3lib._files import shipped
from chapter3lib.app.course import tagged
from chapter3lib.app.export.answers.questions import Question
from chapter3lib.checking.reading import flat


def without_panels(name: str, folder: Path) -> Path:
    """A copy of a lesson's exercises, quiz and problems, which exports with no frames to draw."""
    notebook = nbformat.read(shipped("notebooks") / f"{name}.ipynb", 4)
    setup = next(cell for cell in notebook.cells if tagged(cell, "setup"))
    imports = [line for line in setup.source.splitlines() if line.startswith(("import", "from"))]
    setup.source, setup.outputs, setup.metadata.tags = "\n".join(imports), [], ["setup"]
    work = [cell for cell in notebook.cells if tagged(cell, "exercise", "quiz")]
    notebook.cells = [notebook.cells[0], setup, *work]
    nbformat.write(notebook, folder / f"{name}.ipynb")
    (folder / "problems").mkdir(exist_ok=True)
    shutil.copy(shipped("notebooks") / f"problems/{name}_problems.ipynb", folder / "problems")
    return folder / f"{name}.ipynb"


def form(page: Page, key: str) -> Locator:
    """The one on show whose key ends like this."""
    return page.locator(f'[data-answer$="{key}"]:visible')


def write_code(form: Locator, code: str) -> None:
    form.get_by_role("textbox").press("ControlOrMeta+a")
    form.page.keyboard.insert_text(code)


def fill_in(form: Locator, question: Question, answer: Any) -> None:
    if not question.fields:
        return write_code(form, question.code_for(answer))
    for field, value in zip(form.get_by_role("textbox").all(), flat(answer), strict=True):
        field.fill(str(value))


def check(form: Locator) -> str:
    """Press Check, and return the reply."""
    form.get_by_role("button", name="Check").click()
    form.locator(".reply[data-status]").wait_for(timeout=120_000)
    return form.locator(".reply").inner_text()
