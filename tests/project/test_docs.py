"""The docs' examples run, their links lead somewhere, and every public name has its entry."""

import ast
import re
import shutil

import pytest

import chapter3lib as c3
from tests.helpers import ROOT
from tools.build_notebooks import SOURCES

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = {
    f"{page.stem} {number}": code
    for page in PAGES
    for number, code in enumerate(
        re.findall(r"```python\n(.*?)\n```", page.read_text("utf-8"), re.S)
    )
}
# What the last line of each example must give.
GIVES = {
    "README 0": lambda panel: panel.set(gamma=100) or "gamma=100" in panel.readout.code,
    "contributing 0": lambda panel: float(panel.readout.numbers["test accuracy"]) > 0.8,
    "contributing 1": lambda feedback: feedback.status == "right",
    "contributing 2": lambda task: "How far apart" in task.text,
    "tables 0": lambda parts: len(parts[1]) == 344,
}


@pytest.mark.parametrize("name", EXAMPLES | GIVES)
def test_an_example_runs_as_a_cell(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(c3.datasets.penguins_file(), "birds.csv")
    *lines, last = ast.parse(EXAMPLES[name]).body
    exec(ast.unparse(lines), names := {})
    assert GIVES[name](eval(ast.unparse(last), names))


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    for target in re.findall(r"\]\((?!https://)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_everything_public_is_listed():
    """A name's entry is code that starts with it, as in `show(alt)` or `c3.datasets`."""
    entries = re.findall(
        r"`(?:c3\.)?(\w+)(?:\([^`]*\))?`", (ROOT / "docs/reference.md").read_text("utf-8")
    )
    assert {*c3.__all__, *c3.datasets.__all__} <= set(entries)
    assert all(f"{source.stem}.ipynb" in PAGES[0].read_text("utf-8") for source in SOURCES)
