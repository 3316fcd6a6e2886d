"""The student's project: its template, its rubric, and how they reach the student."""

import ast
import re
from zipfile import ZipFile

import numpy as np
import pytest
from scipy.stats import binom, binomtest
from sklearn.metrics import accuracy_score, balanced_accuracy_score

from chapter3lib.app.course import PROJECT, lesson_files
from chapter3lib.app.export import archive
from chapter3lib.app.grading.finding import Submission
from chapter3lib.app.grading.marking import mark
from chapter3lib.app.lab import workspace
from chapter3lib.app.running.kernel import Rules
from tests.helpers import ROOT
from tools.build_notebooks import NOTEBOOKS, PROJECTS, SOURCES

RUBRIC = (NOTEBOOKS / "project_rubric.md").read_text(encoding="utf-8")
CORE = {"00", "01", "02", "03", "04", "05", "06", "09", "11", "12", "14"}


def interval(right, rows):
    return binomtest(right, rows).proportion_ci(method="wilson")


def test_the_template_holds_no_code_but_imports(cells):
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert {type(statement) for statement in ast.parse(code).body} == {ast.Import}


def test_the_templates_numbers(says):
    truth, always_well = ["well"] * 90 + ["ill"] * 10, ["well"] * 100
    says(
        f"has an accuracy of {accuracy_score(truth, always_well)},",
        f"Their mean, {balanced_accuracy_score(truth, always_well)},",
        'binomtest(45, 50).proportion_ci(method="wilson")` gives {:.2f} to {:.2f}'.format(
            *interval(45, 50)
        ),
        "450 of 500, the interval is only {:.2f} to {:.2f}".format(*interval(450, 500)),
    )


@pytest.mark.parametrize("recalls", [(0.5, 0.5), (0.6, 0.95), (0.9, 0.8)])
def test_the_interval_for_balanced_accuracy_is_cautious(recalls):
    """The exact chance that it includes the truth, with 10 and 40 test rows in the two classes."""
    rare, common = (np.array([interval(k, n) for k in range(n + 1)]) for n in (10, 40))
    low, high = np.moveaxis((rare[:, None] + common) / 2, -1, 0)
    chance = np.outer(binom.pmf(range(11), 10, recalls[0]), binom.pmf(range(41), 40, recalls[1]))
    assert chance[(low <= np.mean(recalls)) & (np.mean(recalls) <= high)].sum() > 0.95


def test_all_three_have_the_same_steps_and_the_points_add_up():
    template, example = (re.findall(r"(?m)^## (\d.*)", p.read_text("utf-8")) for p in PROJECTS)
    rows = re.findall(r"(?m)^\| (\d.*?) \| (.*) \| …/(\d) \|$", RUBRIC)
    assert template == example and len(template) == len(rows) == 10
    for heading, (step, items, points) in zip(template, rows):
        assert heading.startswith(step)
        assert re.findall(r"\((\w)\)", items) == list("abcd"[: int(points)])
    assert f"of {sum(int(points) for *_, points in rows)}\n" in RUBRIC


def test_it_links_only_to_the_core_course():
    text = "".join(path.read_text("utf-8") for path in PROJECTS) + RUBRIC
    assert set(re.findall(r"\]\((\d\d)_", text)) <= CORE


def test_it_is_not_a_lesson():
    assert tuple(f"{source.stem}.ipynb" for source in PROJECTS) == PROJECT
    assert not any(path.stem.startswith("project") for path in SOURCES + lesson_files())


@pytest.mark.parametrize("name", PROJECT)
def test_grade_gives_it_no_mark(name):
    (marks,) = mark(Submission("student", NOTEBOOKS / name), 1, Rules(True, 1, []))
    assert (marks.status, marks.lesson, marks.results) == ("unknown lesson", None, [])


def test_it_is_in_the_working_copy_and_in_the_sites_archive(tmp_path):
    workspace.update(tmp_path / "copy", ROOT / "notebooks")
    archive.write(tmp_path / "chapter3.zip")
    with ZipFile(tmp_path / "chapter3.zip") as found:
        for name in (*PROJECT, "project_rubric.md"):
            assert (tmp_path / "copy" / name).is_file()
            assert f"chapter3/notebooks/{name}" in found.namelist()
