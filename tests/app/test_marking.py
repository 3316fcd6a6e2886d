"""Finding a student's homework, ordering its cells, and showing it. No kernel is started here."""

import csv
import random
from copy import deepcopy

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from chapter3lib.app.course import lesson_files
from chapter3lib.app.homework import (
    answers,
    arranging,
    class_list,
    handed_in,
    notebooks,
    running,
    showing,
)
from chapter3lib.app.running.kernel import Outcome
from tools.homework import cell_of, disturbed

RELEASED = notebooks.assignment(lesson_files()[1])
NAME = "homework.ipynb"


def solved(text="right"):
    notebook = deepcopy(RELEASED)
    for cell in notebook.cells:
        if cell.id.endswith("-answer"):
            cell.source = f"{cell.id.split('-')[1]} = {text!r}"
    return notebook


def find(folder, files):
    for name, notebook in files.items():
        text = notebook if isinstance(notebook, str) else nbformat.writes(notebook)
        (folder / name).write_text(text, encoding="utf-8")
    return handed_in.find(folder, RELEASED, NAME)


def reaches_every_test(cells):
    """Does each test come after its right answer, with nothing in between to replace it?"""
    latest = {}
    for cell in cells:
        if arranging.is_test(cell):
            if "'right'" not in latest.get(cell.id.split("-")[1], ""):
                return False
        elif cell.cell_type == "code":
            latest |= dict.fromkeys(answers.defined_in(cell.source), cell.source)
    return True


@given(st.integers(0, 10**6))
def test_right_work_reaches_its_tests_however_it_is_disturbed(tmp_path_factory, seed):
    files = disturbed(solved(), RELEASED, NAME, random.Random(seed))
    work = find(tmp_path_factory.mktemp("work"), files)
    orders = arranging.orders(RELEASED.cells, work.cells)
    assert reaches_every_test(orders[0])
    for cells in orders:
        ids = [cell.id for cell in cells]
        assert len(ids) == len(set(ids)) and set(ids) >= {cell.id for cell in RELEASED.cells}


def test_an_answer_in_a_cell_of_ones_own_may_stand_anywhere(tmp_path):
    for place in (0, 5, 7, 99):
        notebook = solved()
        answer = cell_of(notebook, "perceptron-weights-answer")
        notebook.cells.insert(place, new_code_cell(answer.source))
        answer.source = cell_of(RELEASED, answer.id).source
        work = find(tmp_path, {NAME: notebook})
        assert reaches_every_test(arranging.orders(RELEASED.cells, work.cells)[0])


@pytest.mark.parametrize(
    "own",
    ["weights: tuple = 'right'", "_, weights = 0, 'right'", "%ls\nif 1:\n  weights = 'right'"],
)
def test_a_stub_never_undoes_an_answer(tmp_path, own):
    notebook = solved()
    cell_of(notebook, "perceptron-weights-answer").source = "weights = (..., ..., ...)"
    notebook.cells += [new_code_cell(own), new_code_cell("weights = ...")]
    work = find(tmp_path, {NAME: notebook})
    assert reaches_every_test(arranging.orders(RELEASED.cells, work.cells)[0])


def test_code_added_to_a_locked_cell_still_runs(tmp_path):
    notebook = solved()
    cell_of(notebook, "setup").source += "\nimport math"
    (cells,) = arranging.orders(RELEASED.cells, find(tmp_path, {NAME: notebook}).cells)
    assert cells[2] == RELEASED.cells[2] and cells[3].source.endswith("import math")


def test_one_notebook_of_an_assignment_is_not_taken_for_another(tmp_path):
    find(tmp_path, {NAME: RELEASED, "homework2 (1).ipynb": solved()})
    work = handed_in.find(tmp_path, RELEASED, NAME, [NAME, "homework2.ipynb"])
    assert work.cells and not handed_in.own_text(work.cells, RELEASED)


@pytest.mark.parametrize(
    "files, marked, note",
    [
        ({NAME: RELEASED, "homework (1).ipynb": solved()}, True, ""),
        ({"mine.ipynb.txt": solved(), "Untitled.ipynb": '{"cells": []}'}, True, ""),
        ({NAME: solved(), "old.ipynb": solved("old")}, True, "old.ipynb differs"),
        ({"a.ipynb": solved(), "b.ipynb": solved("old")}, False, "a.ipynb and b.ipynb differ"),
        ({NAME: lesson_files()[1].read_text("utf-8")}, False, "is a lesson, not the homework"),
        ({NAME: notebooks.practice(lesson_files()[1])}, False, "is a practice sheet"),
        ({NAME: notebooks.assignment(lesson_files()[2])}, False, "is not this homework"),
        ({NAME: '{"cells": [{"cell_type": "code", "source": 3}]}'}, False, "is damaged"),
        ({"scan.pdf": "%PDF"}, False, "no notebook"),
    ],
)
def test_which_file_is_marked(tmp_path, files, marked, note):
    work = find(tmp_path, files)
    assert any("'right'" in cell.source for cell in work.cells) == bool(work.cells) == marked
    assert note in " ".join(work.notes) if note else not work.notes


NOISE = [new_output("stream", name="stderr", text="INFO:root:hello")]
OURS = cell_of(RELEASED, "perceptron-report").source
THEIRS = "from chapter3lib.problems.marking import mark\nmark(a, x)"


@pytest.mark.parametrize(
    "source, outcome, points",
    [
        (OURS, Outcome(NOISE, [{"share": 1}]), 4),
        (OURS, Outcome([], [{"share": 0.5}], "Unsolved: no"), 2),
        (OURS, Outcome(), None),
        (OURS, Outcome(error="ValueError: This edition has no such problem"), None),
        (THEIRS, Outcome([], [{"share": 0.25}], "Unsolved: no"), 1),
        (THEIRS.replace("(a, x)", "(\n a, x\n)"), Outcome([], [{"share": 0.5}], "Unsolved: no"), 2),
        (f"{THEIRS}\nmark(b, y)", Outcome([], [{"share": 0.5}], "Unsolved: no"), 0),
        (f"{THEIRS}\nassert y", Outcome([], [{"share": 1}], "AssertionError: "), 0),
        ("assert y", Outcome(NOISE), 4),
        ("assert y", Outcome(stopped="Stopped after 30 s."), 0),
        ("1.5", Outcome([new_output("execute_result", {"text/plain": "1.5"})]), 1.5),
    ],
)
def test_points_follow_from_the_verdict(source, outcome, points):
    test = deepcopy(cell_of(RELEASED, "perceptron-report"))
    test.source = source
    assert running._points(test, outcome) == points


@pytest.mark.parametrize(
    "text",
    [
        "[working](javascript:document.title='x')",
        "[a](JaVa&#115;cript:alert(1)) [b](data:text/html,x) [c](mine.html) [d](/api/shutdown)",
        "[a]: javascript:alert(1)\n\n[a] <javascript:alert(1)>",
        "<img src=x onerror=alert(1)><script>alert(1)</script><iframe src=mine.html></iframe>",
        '![a" onload="alert(1)](https://example.org/seen.png) ![b](attachment:b.svg)',
        r"$\href{javascript:alert(1)}{x}$ $\text{</math><script>alert(1)</script>}$",
        "```mermaid\nclick A call alert()\n```",
    ],
)
@pytest.mark.parametrize("locked", [False, True])
def test_text_is_inert(text, locked):
    cell = new_markdown_cell(text, attachments={"b.svg": {"image/svg+xml": "<svg onload=x>"}})
    cell.metadata.nbgrader = {"locked": locked}
    wrapper = BeautifulSoup(showing.markdown(text, cell), "html.parser").div
    assert "tex2jax_ignore" in wrapper["class"]
    for tag in wrapper.find_all():
        assert tag.name not in ("script", "iframe", "svg") and set(tag.attrs) <= {"alt", "rel"}


def test_working_is_still_shown():
    picture = {"p.png": {"image/png": "AAAA"}}
    text = "If a<b> then $x^2$, see [this](https://example.org) ![p](attachment:p.png)"
    html = showing.markdown(text, new_markdown_cell(text, attachments=picture))
    for piece in ("a&lt;b&gt;", "<msup>", 'href="https://example.org"', 'src="data:image/png'):
        assert piece in html


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("gap", [",", ";", "\t"])
def test_a_class_list_as_a_spreadsheet_saves_it(tmp_path, encoding, gap):
    text = "ID,Last name\r\n00417 ,Müller\r\n,\r\n".replace(",", gap)
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    rows = list(csv.DictReader(class_list.opened(tmp_path / "class.csv")))
    assert rows == [{"id": "00417", "last_name": "Müller"}]
