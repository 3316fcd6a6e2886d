"""A lecturer's course file, and the working copy that follows it."""

import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

from chapter3lib.app import cli
from chapter3lib.app.courses import choice
from chapter3lib.app.courses.reading import advice, read
from chapter3lib.app.lab import following, server
from chapter3lib.problems.progress import progress

MINE = 'title = "Mine"\nlessons = ["00", "01", "04", "19", "14"]\n'


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """Runs `chapter3 lab` up to JupyterLab, with this course file. Returns what it said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(following, "trust_lessons", lambda lessons: None)
    monkeypatch.setattr(server, "launch", lambda *given: print("Opens", *given[1:]))

    def lab(text=None, *more, code=0):
        if text is not None:
            Path("course.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        course = [] if text is None else ["--course", "course.toml"]
        assert cli.main(["lab", *course, "w", *more]) == code
        return "".join(capsys.readouterr())

    return lab


def own_notebook(name="My week 3.ipynb", title="# Week *3* <b>"):
    text = f"{title}\n\nSee [duality](07_constrained_optimization.ipynb#A-(b))."
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), name)


def numbers():
    return sorted(path.name[:2] for path in Path("w").glob("[0-9]*.ipynb"))


def text_of(name):
    return "\n".join(cell.source for cell in nbformat.read(Path("w", name), 4).cells)


def test_the_working_copy_has_the_course_and_no_dead_link(lab):
    assert "Opens 00_start_here.ipynb ['--port', '9']" in lab(MINE, "--port", "9")
    assert numbers() == ["00", "01", "04", "14", "19"]
    assert len(list(Path("w/problems").iterdir())) == 4
    for file in [*Path("w").rglob("*.ipynb"), *Path("w").glob("*.md")]:
        for target in re.findall(r"\]\(([^()#\s]+\.(?:ipynb|md))", file.read_text("utf-8")):
            assert (file.parent / unquote(target)).exists(), (file, target)
    assert re.findall(r"(?m)^\d\. \[(\d\d)", text_of("00_start_here.ipynb")) == re.findall(
        r"\d\d", MINE
    )
    assert text_of("19_trees_forests.ipynb").endswith("(14_knn.ipynb).")
    assert text_of("14_knn.ipynb").endswith("the last lesson of your course.")
    assert "02 · Sigmoid and logit" in text_of("04_bias_variance.ipynb")


def test_it_is_remembered_without_its_files(lab):
    own_notebook()
    lab('title = "<i>$1 & $2"\nlessons = ["My week 3.ipynb", 14, "0"]')
    Path("course.toml").unlink()
    Path("My week 3.ipynb").unlink()
    assert lab() == "Opens My week 3.ipynb []\n"
    assert "See duality.\nNext: [14 ·" in text_of("My week 3.ipynb")
    start = text_of("00_start_here.ipynb")
    assert "<i>" not in start and "$1" not in start and "(My%20week%203.ipynb)" in start
    assert "Start with [14 ·" in progress("w").markdown
    Path("w/My week 3.ipynb").write_text("mine")
    assert cli.main(["fresh", "My week 3", "w"]) == 0
    assert "See duality." in text_of("My week 3_fresh.ipynb")


def test_changing_the_course_keeps_every_edit(lab):
    lab()
    whole = {path: path.read_bytes() for path in Path("w").rglob("*.ipynb")}
    edited = [Path("w/07_constrained_optimization.ipynb"), Path("w/01_perceptron.ipynb")]
    for path in edited:
        path.write_bytes(whole[path] + b" ")
    assert "Kept your 07_constrained_optimization.ipynb, though" in lab(MINE)
    assert numbers() == ["00", "01", "04", "07", "14", "19"]
    lab(None, "--course=all")
    for path, content in whole.items():
        assert path.read_bytes() == content + (b" " if path in edited else b"")
    assert choice.remembered(Path("w")) is None


def test_a_notebook_that_is_taken_out_of_the_course_leaves_no_copy(lab):
    own_notebook("solutions.ipynb")
    lab('title = "t"\nlessons = ["01", "solutions.ipynb"]')
    assert "leaves out lesson 00" in lab('title = "t"\nlessons = ["01"]')
    assert not list(Path("w").rglob("solutions*"))


def test_a_lesson_before_what_it_needs(lab):
    said = lab('title = "t"\nlessons = ["02", "01", "09"]')
    assert "Lesson 02 · Sigmoid and logit needs 01 · The perceptron, which comes later." in said
    assert "needs 06 · Maximum margin, which the course leaves out." in said


@pytest.mark.parametrize(
    "text, cause",
    [
        ('lessons = ["01"]', "title: "),
        ('title = 3\nlessons = ["01"]', "title: "),
        ('title = “t”\nlessons = ["01"]', "title: "),
        ('title = "t"\nlesson = ["01"]', "lesson: no such key"),
        ('title = "t"\nlessons = []', "lessons: "),
        ('title = "t"\nlessons = "01"', "lessons: "),
        ('title = "t"\nlessons = [\n01,\n02]', "lessons: "),
        ('title = "t"\nlessons = ["77"]', "lessons: '77' is no lesson"),
        ('title = "t"\nlessons = ["01", 1]', "lessons: 01_perceptron.ipynb is there twice"),
        ('title = "t"\nlessons = ["gone.ipynb"]', "lessons: there is no notebook"),
        ('title = "t"\nlessons = ["bad.ipynb"]', "lessons: bad.ipynb is damaged"),
        ('title = "t"\nlessons = ["Glossary.ipynb"]', "lessons: rename Glossary.ipynb"),
        ('format = 2\ntitle = "t"\nlessons = ["01"]', "format: "),
        (MINE.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_mistake_names_its_key_and_writes_nothing(lab, text, cause):
    Path("bad.ipynb").write_text("[1]")
    own_notebook("Glossary.ipynb")
    assert f"course.toml: {cause}" in lab(text, code=1)
    assert not Path("w").exists()


def test_a_file_from_notepad(tmp_path):
    (tmp_path / "a.toml").write_bytes(MINE.encode())
    (tmp_path / "b.toml").write_bytes(MINE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read(tmp_path / "a.toml") == read(tmp_path / "b.toml")


@pytest.mark.parametrize("name", ["core", "logistic"])
def test_a_shipped_course_has_all_that_it_needs(name):
    assert advice(choice.chosen(name)) == []


def test_the_homework_and_the_exam_follow_the_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own_notebook()
    Path("c.toml").write_text('title = "<b>$1 $2"\nlessons = ["01", "My week 3.ipynb", "14"]')
    assert cli.main(["export", "homework", "h", "--course", "c.toml"]) == 0
    assert sorted(path.name[:2] for path in Path("h/source").iterdir()) == ["01", "14"]
    assert cli.main(["export", "homework", "h", "--course", "c.toml", "--only", "02"]) == 1
    assert cli.main(["export", "exam", "e", "--course", "c.toml", "--variants", "1"]) == 0
    cover = BeautifulSoup(Path("e/papers/paper-001.html").read_text("utf-8"), "html.parser")
    assert cover.h1.text == "Exam: <b>$1 $2" and "40 minutes" in cover.text
