"""The homework's export, checks and hub settings, without nbgrader. tests/slow runs it for real."""

import json
import os
import stat
from types import SimpleNamespace
from unicodedata import normalize

import nbformat
import numpy as np
import pytest

from chapter3lib.app import cli
from chapter3lib.app.course import lesson_files
from chapter3lib.app.homework import course, notebooks
from chapter3lib.app.running import sandbox
from chapter3lib.problems import homework, marking
from chapter3lib.problems.homework import SEED, SO_FAR, STUDENT, Homework, first_look, seed_for
from chapter3lib.problems.sheet import pose
from tests.problems.test_every_problem import EVERY
from tools.homework import FILE, routine

KEY = "perceptron.weights"


@pytest.fixture(autouse=True)
def shown(monkeypatch):
    shown = []
    monkeypatch.setattr(os, "environ", {k: v for k, v in os.environ.items() if k != STUDENT})
    monkeypatch.setattr(course, "package_folder", lambda name: None)
    for module in (homework, marking):
        monkeypatch.setattr(module, "display", lambda text: shown.append(text.markdown))
    return shown


def export(folder, *only):
    return cli.main(["export", "homework", str(folder), "--only", *only])


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def answer(student, seed=1):
    return pose(KEY, seed_for(student, seed)).exercise.answer


def test_a_second_export_only_adds(tmp_path, capsys):
    assert export(tmp_path, "0", "1", "2", "14") == 0
    assert os.name == "nt" or stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
    (tmp_path / "source" / FILE).write_text("mine")
    (knn,) = tmp_path.glob("source/14_knn/*")
    knn.rename(knn.with_stem("week3"))
    before, _ = files(tmp_path), capsys.readouterr()
    assert export(tmp_path, "1", "2", "9", "14") == 0
    assert files(tmp_path).items() > before.items() and len(files(tmp_path)) == len(before) + 1
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()[:-1]] == [
        "Kept your 01_perceptron",
        "Added 09_slack.",
        "Kept your 14_knn",
    ]


def test_each_course_has_its_own_seed(tmp_path):
    for name in "ab":
        course.begin(tmp_path / name)
    assert len({path.read_text() for path in tmp_path.glob("*/nbgrader_config.py")}) == 2


@pytest.mark.parametrize(
    "there, lesson, message",
    [
        ("course", "1", "is a file"),
        ("course/thesis.tex", "1", "holds files, but no nbgrader_config.py"),
        ("course/nbgrader_config.py", "1", "holds another nbgrader course"),
        ("other", "0", "lesson 00 has no problems"),
    ],
)
def test_refusals(tmp_path, capsys, there, lesson, message):
    (tmp_path / there).parent.mkdir(exist_ok=True)
    (tmp_path / there).write_text("mine")
    assert export(tmp_path / "course", lesson) == 1
    assert message in capsys.readouterr().err and files(tmp_path) == {tmp_path / there: b"mine"}


def test_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr("chapter3lib.app.extras.find_spec", lambda name: None)
    assert export(tmp_path, "1") == 1 and not files(tmp_path)
    assert 'needs nbgrader. In the clone, run: pip install ".[homework]"' in capsys.readouterr().err


def test_a_source_passes_its_own_tests(shown):
    source, names = notebooks.assignment(lesson_files()[1]), {}
    nbformat.validate(source)
    for cell in source.cells:
        if cell.cell_type == "code" and "sheet.ask" not in cell.source:
            exec(cell.source, names)
    assert sum(text.startswith("✅") for text in shown) == 4
    assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in source.cells) == 10


def test_numbers_follow_from_the_id_and_the_seed():
    assert seed_for("Zoë Ñ", 7) == seed_for(normalize("NFD", " zoë-ñ"), "7") == "7 zoen"
    assert seed_for("李明", 7) != seed_for("李华", 7)
    assert answer("ann") != answer("bob") and answer("ann") != answer("ann", seed=2)
    pairs = [("ann", 1), ("Ann", 1), ("bob", 1), ("ann", 2)]
    first, again, *others = (Homework(*pair).random("mine").rand() for pair in pairs)
    assert first == again and first not in others
    with pytest.raises(ValueError, match="Type your student id"):
        Homework(" ", 1)


def test_the_marker_goes_by_its_own_id_and_seed(shown):
    neighbours = Homework("bob", 5)
    os.environ.update({STUDENT: "ann", SEED: "1"})
    Homework("`<b>bob", 5)
    assert shown[-1].endswith("It was `'<b>bob`. These numbers are for `ann`.")
    marking.mark(KEY, answer("ann"), neighbours)
    for wrong in (answer("bob", 5), (..., ..., ...)):
        with pytest.raises(AssertionError, match="not wholly right"):
            marking.mark(KEY, wrong, neighbours)
        assert str(answer("ann")) in shown[-1] and "hint" not in shown[-1]


def test_the_marking_lines_give_a_student_nothing(shown):
    sheet = Homework("ann", "4f2a")
    for pasted in (lambda: marking.mark(KEY, 1, sheet), lambda: marking.solution(KEY, sheet)):
        with pytest.raises(ValueError, match="is for the marker"):
            pasted()
    assert len(shown) == 1


@pytest.mark.parametrize("key", EVERY)
def test_a_visible_check_gives_nothing_away(key):
    exercise = pose(key, 3).exercise
    right = first_look(exercise, exercise.answer)
    assert right.startswith(SO_FAR)
    if callable(exercise.answer):
        tried = []
        first_look(exercise, lambda *case: tried.append(case) or exercise.answer(*case))
        assert 0 < len(tried) <= len(exercise.cases()) / 2
    for mistake in [*exercise.mistakes.values(), ...]:
        said = first_look(exercise, mistake)
        assert "\n" not in said and not any(remark in said for remark in exercise.mistakes)
    if not callable(exercise.answer):
        assert all(first_look(exercise, other) == right for other in exercise.also)
        assert first_look(exercise, pose(key, 4).exercise.answer) == right


def test_an_assignment_cannot_be_saved_over_a_lesson_or_a_sheet(tmp_path):
    assert export(tmp_path, *(lesson.name[:2] for lesson in lesson_files())) == 0
    names = {path.name for path in tmp_path.rglob("*.ipynb")}
    assert len(names) == 20 and not names & {p.name for p in lesson_files()[0].parent.rglob("*")}


@pytest.mark.parametrize(
    "attempt, said",
    [
        (("4/2", np.float64(2), [3]), "right form"),
        ("(1, 2; 3)", "right form"),
        ((1, 2), "should be 3 values in brackets: w₁ (a whole number), w₂"),
        ((1, 2, "many"), "The form is wrong: b should be a whole number"),
        (len, "should be 3 values"),
        (((1, 2), 3), "right form"),
        ((1, 2, ...), "Not finished yet"),
        ((..., ..., ...), "Not tried yet"),
    ],
)
def test_the_form_of_an_answer(attempt, said, shown):
    sheet = Homework("ann", 1)
    assert sheet.check(KEY, attempt) is None  # nbgrader would give full marks for a cell's value
    assert said in shown[-1]
    os.environ["NBGRADER_EXECUTION"] = "validate"
    if said != "right form":
        with pytest.raises(AssertionError):
            sheet.check(KEY, attempt)


def test_the_week_takes_under_ten_commands():
    assert 0 < len(routine()) < 10


@pytest.fixture
def hub():
    pytest.importorskip("pwd", reason="JupyterHub does not run on Windows")
    return pytest.importorskip("chapter3lib.app.hub.homework")


@pytest.mark.parametrize("name", ["ann", "lecturer"])
def test_only_the_lecturer_gets_the_course_and_formgrader(hub, tmp_path, name):
    os.environ.update({"JUPYTERHUB_USER": name, hub.LECTURER: "lecturer", hub.EXCHANGE: "/x"})
    os.environ["JUPYTERHUB_SERVICE_PREFIX"] = f"/user/{name}/"
    hub.set_up(tmp_path, tmp_path)
    server = json.loads((tmp_path / "jupyter_server_config.json").read_text())["ServerApp"]
    assert [*server["jpserver_extensions"].values()] == [name == "lecturer"]
    assert (tmp_path / "homework/nbgrader_config.py").exists() == (name == "lecturer")
    assert os.environ.get(STUDENT, "lecturer") == name


def test_what_would_let_students_read_each_others_work(hub, monkeypatch, tmp_path):
    ann, lecturer = (SimpleNamespace(pw_name=f"s{n}", pw_uid=n, pw_gid=n) for n in (2001, 2002))
    monkeypatch.setattr(hub, "find_spec", lambda name: True)
    monkeypatch.setattr(os, "getgrouplist", lambda name, group: [group, 2002])
    with pytest.raises(ValueError, match="s2001 is in the group of s2002"):
        hub.check(lecturer, [lecturer, ann])
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: None)
    with pytest.raises(ValueError, match="bubblewrap.* is not installed.* Without it"):
        hub.check(lecturer, [lecturer])
    (tmp_path / "exchange").symlink_to(tmp_path)
    with pytest.raises(ValueError, match="is another account's"):
        hub.open_exchange(tmp_path / "exchange", lecturer)
