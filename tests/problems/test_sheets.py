"""The problem sets as a learner meets them: in notebooks, with a seed, and on the start page."""

import json
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest

from chapter3lib.app.export import archive, pages
from chapter3lib.app.export.answers.forms import Work
from chapter3lib.app.lab import workspace
from chapter3lib.exercises import perceptron, start_here
from chapter3lib.problems import sheet as sheets
from chapter3lib.problems.progress import progress
from chapter3lib.problems.sheet import Sheet, pose, problems_of
from tests.problems.test_every_problem import EVERY
from tools.build_notebooks import NOTEBOOKS, SOURCES, problem_sets

pytestmark = pytest.mark.thorough

BUILT = sorted(NOTEBOOKS.glob("problems/*.ipynb"))
LESSON, PROBLEMS = "01_perceptron.ipynb", "problems/01_perceptron_problems.ipynb"


def test_the_notebooks_are_current():
    committed = {path: nbformat.read(path, 4) for path in BUILT}
    assert committed == problem_sets(SOURCES), "run: python run.py build problems"
    assert {path.stem[3:-9] for path in BUILT} == {key.split(".")[0] for key in EVERY}
    taken = {"c3", "given", "marking", "np", "sheet"}
    assert not taken & {key.split(".")[1] for key in EVERY}


@pytest.mark.parametrize("path", BUILT, ids=lambda path: path.stem)
def test_a_set_runs_from_the_top(path, monkeypatch):
    shown, names, verdicts = [], {}, []
    monkeypatch.setattr(sheets, "display", lambda text: shown.append(text.markdown))
    monkeypatch.setattr(sheets, "show", lambda alt: None)
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            code, _, check = cell.source.partition("sheet.check(")
            exec(code, names)
            verdicts += [eval(f"sheet.check({check}", names).status] if check else []
    assert len(shown) == len(verdicts) == len(problems_of(path.stem[3:-9]))
    assert set(verdicts) == {"not tried"}
    assert not any(text.startswith(" ") for text in shown)  # Markdown would take it for code


def test_a_seed_gives_its_own_numbers_for_good():
    key = "perceptron.weights"
    answer = pose(key, 1).exercise.answer
    assert answer == (-3, 1, -1)  # a change would mark saved answers, and homework, wrong
    assert Sheet(1).check(key, answer).status == "right"
    assert {Sheet(seed).check(key, answer).status for seed in (2, -1, 2**80, "é")} == {"wrong"}


def test_the_data_is_the_learners_to_change():
    sheet, key = Sheet(1), "sigmoid_logit.pumps"
    sheet.given(key).X[:] = 0
    assert np.all(sheet.given(key).X.std(axis=0) > 0)


@pytest.mark.parametrize("key", ["perceptron.nothing", "nothing.weights", "", "sheet.Sheet"])
def test_an_unknown_problem(key):
    with pytest.raises(ValueError, match="has no problem called"):
        Sheet(1).ask(key)


@pytest.fixture
def copy(tmp_path):
    workspace.update(tmp_path, NOTEBOOKS)
    return tmp_path


def answer(path, *attempts, to=None):
    """Save the notebook with a real verdict under each of its first checks."""
    notebook = nbformat.read(path, 4)
    checks = [c for c in notebook.cells if c.cell_type == "code" and ".check(" in c.source]
    for cell, attempt in zip(checks, attempts):
        data = {"text/markdown": perceptron.swap.check(attempt).markdown}
        cell.outputs = [nbformat.v4.new_output("execute_result", data)]
    nbformat.write(notebook, to or path)


def test_progress_through_a_lesson(copy):
    assert repr(progress(copy)).endswith(f"Start with [01 · The perceptron]({LESSON}).")
    answer(copy / LESSON, "same", "more")
    assert f"({LESSON}) | ✅ ❌ ✏️ | ✏️ ✏️ ✏️ ✏️ |" in progress(copy).markdown
    assert repr(progress(copy)).endswith(f"({LESSON}).")
    answer(copy / LESSON, "more", "same", "same", to=copy / "01_perceptron_fresh.ipynb")
    assert repr(progress(copy)).endswith(f"({PROBLEMS}).")
    answer(copy / PROBLEMS, *["same"] * 4)
    before = {path: path.stat().st_mtime_ns for path in copy.rglob("*.ipynb")}
    assert repr(progress(copy)).endswith("(02_sigmoid_logit.ipynb).")
    assert before == {path: path.stat().st_mtime_ns for path in copy.rglob("*.ipynb")}
    answer(copy / PROBLEMS, *["more"] * 4)
    assert repr(progress(copy)).endswith("(02_sigmoid_logit.ipynb).")


def test_what_is_solved_stays_solved_and_needs_no_saving(copy, monkeypatch):
    assert "Quizzes are not counted" in progress(copy).markdown
    monkeypatch.chdir(copy)
    start_here.accuracy.check(start_here.accuracy.answer)
    assert "(00_start_here.ipynb) | ✅ |" in progress().markdown
    assert "Quizzes are not counted" in progress().markdown
    monkeypatch.chdir(copy / "problems")
    assert Sheet(1).check("perceptron.weights", (-3, 1, -1)).status == "right"
    assert Sheet(2).check("perceptron.weights", (-3, 1, -1)).status == "wrong"
    answer(copy / PROBLEMS, "more")
    assert "| ✏️ ✏️ ✏️ | ✅ ✏️ ✏️ ✏️ |" in progress(copy).markdown


def test_a_check_outside_a_working_copy_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert perceptron.swap.check("same").status == "right" and not any(tmp_path.iterdir())


def test_faulty_code_is_tried_once_it_is_changed():
    key = "log_likelihood.train"
    stub = problems_of("log_likelihood")[key].stub
    for code, status in [
        (f"# my notes\n\n{stub}  # here?", "not tried"),
        (stub.replace("eta *", "2 * eta *"), "wrong"),
    ]:
        exec(code, names := {"np": np})
        assert Sheet(1).check(key, names["train"]).status == status


def test_progress_looks_ahead_and_then_back(copy):
    answer(copy / "06_max_margin.ipynb", "more")
    assert repr(progress(copy)).endswith("(06_max_margin.ipynb).")
    for path in {*copy.rglob("*.ipynb")} - {copy / LESSON}:
        answer(path, *["same"] * 9)
    assert repr(progress(copy)).endswith(f"({LESSON}).")
    answer(copy / LESSON, *["same"] * 9)
    assert repr(progress(copy)) == "You have solved everything."


@pytest.mark.parametrize("damage", ["", "[]", json.dumps({"cells": [3]}), '{"cells": []}'])
def test_progress_survives_a_damaged_or_missing_notebook(copy, damage):
    answer(copy / PROBLEMS, "same")
    (copy / LESSON).write_text(damage)
    (copy / "02_sigmoid_logit.ipynb").unlink()
    assert "| ✏️ ✏️ ✏️ | ✅ ✏️ ✏️ ✏️ |" in progress(copy).markdown


def test_on_the_site_a_link_leads_to_the_sets_page_and_the_download_holds_it(tmp_path):
    archive.write(tmp_path / "chapter3.zip")
    with ZipFile(tmp_path / "chapter3.zip") as found:
        assert f"chapter3/notebooks/{PROBLEMS}" in found.namelist()
    cell = nbformat.v4.new_markdown_cell(f"# 01 · A lesson\n\n[Problems]({PROBLEMS})")
    lessons = {NOTEBOOKS / LESSON: nbformat.v4.new_notebook(cells=[cell])}
    work = {NOTEBOOKS / LESSON: Work([], [], NOTEBOOKS / PROBLEMS, "<h1>01 · Its problems</h1>")}
    (page,) = pages.write(lessons, work, [], tmp_path, "")
    name = f"{(NOTEBOOKS / PROBLEMS).stem}.html"
    assert f'<a href="{name}">Problems</a>' in page.body and (tmp_path / name).exists()
