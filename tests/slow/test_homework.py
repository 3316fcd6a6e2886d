"""Homework from export to CSV, with the real nbgrader. test_hub_homework.py has the hub's part."""

import getpass
import os
import re
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from chapter3lib.app.homework import showing
from tests.helpers import ROOT
from tests.problems.test_every_problem import EVERY
from tools.homework import (
    ASSIGNMENT,
    FILE,
    cell_of,
    hand_in,
    keys_in,
    marks,
    right_answer,
    routine,
    run,
    worked,
)

PAGE = (ROOT / "docs/homework.md").read_text("utf-8")
BY_HAND, CODE, BUG, DATA = (key for key in EVERY if key.startswith("perceptron."))
ACCENT = "zoë-ñ"
# Lesson 01's problems are worth 1, 2, 3 and 4 points. The first and last depend on the student.
EXPECTED = {
    "perfect": 10,
    "blank": 0,
    "half": 5,
    "wrong": 0,
    "copier": 6.13,  # one weight and the number of epochs are the neighbour's too
    "sheet-swapper": 5,
    "test-editor": 3,
    "test-skipper": 3,
    "points-editor": 1,
    "test-deleter": 10,
    "answer-deleter": 8,
    "setup-deleter": 10,
    "own-cell": 10,
    "new-notebook": 10,
    "shuffler": 10,
    "duplicator": 10,
    "loop-in-cell": 9,
    "loop-in-function": 8,
    "crasher": 8,
    "quitter": 10,
    "syntax-error": 7,
    "warner": 10,
    "asker": 9,
    "visible-only": 8,
    "file-writer": 10,
    "no-id": 10,
    "mistyped": 10,
    ACCENT: 10,
    "=late": 10,
    "absent": None,
}


@pytest.fixture(scope="module", autouse=True)
def installed(missing, sandboxed):
    if not find_spec("nbgrader"):
        missing('nbgrader is not installed: pip install ".[homework]"')


def configure(course, line):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        print(line, file=file)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def said(cell):
    return "\n".join(each.get("data", {}).get("text/markdown", "") for each in cell.outputs)


def the_class(released):
    """Each student's notebook. Most start from perfect work, and then do one thing to it."""
    work = {name: worked(released, name) for name in EXPECTED if name != "absent"}

    def answer(name, key):
        return cell_of(work[name], f"{key}-answer")

    def delete(name, *cells):
        for cell in cells:
            work[name].cells.remove(cell_of(work[name], cell))

    work["blank"] = nbformat.read(released, 4)
    work["half"] = worked(released, "half", [1, 2])
    work["wrong"] = worked(released, "wrong", [])
    answer("wrong", BY_HAND).source = "weights = (99, 99, 99)"
    answer("wrong", CODE).source = "def best_epoch(*arguments):\n    return 0, 0"
    answer("wrong", DATA).source = "report = '<script>alert(1)</script>'"
    shows = "from IPython.display import *\ndisplay(HTML(report), Markdown(report), Latex(report))"
    work["wrong"].cells += [new_code_cell(shows), new_markdown_cell("<script>alert(2)</script>")]
    work["copier"] = deepcopy(work["perfect"])  # the whole file, with its id
    work["sheet-swapper"] = deepcopy(work["perfect"])
    swap = "import os\nkept = os.environ.pop('CHAPTER3_STUDENT')\nsheet = Homework('perfect', 0)\n"
    swap += "os.environ['CHAPTER3_STUDENT'] = kept"
    work["sheet-swapper"].cells.insert(3, new_code_cell(swap))

    for name in ("test-editor", "test-skipper"):
        work[name] = worked(released, name, [0, 1])
    cell_of(work["test-editor"], BUG).source = "pass"
    cell_of(work["test-editor"], DATA).source = "4"
    cell_of(work["test-skipper"], BUG).metadata.tags = ["skip-execution"]
    cell_of(work["test-skipper"], DATA).metadata.nbgrader.update(solution=True, locked=False)
    work["points-editor"] = worked(released, "points-editor", [0])
    cell_of(work["points-editor"], BY_HAND).metadata.nbgrader.points = 10

    delete("test-deleter", BY_HAND, DATA)
    delete("answer-deleter", f"{CODE}-answer")
    delete("setup-deleter", "student", "setup", f"{DATA}-ask")
    own = answer("own-cell", CODE)
    own.metadata, own.id = {}, "mine"
    pasted = [new_code_cell(c.source) for c in work["new-notebook"].cells if c.cell_type == "code"]
    work["new-notebook"] = new_notebook(cells=pasted)
    work["shuffler"].cells.reverse()
    twin = deepcopy(first := answer("duplicator", BY_HAND))
    twin.id, first.source = "twin", "weights = (0, 0, 0)"
    work["duplicator"].cells.insert(work["duplicator"].cells.index(first) + 1, twin)

    answer("loop-in-cell", BY_HAND).source = "while True:\n    pass"
    answer("loop-in-function", CODE).source = "def best_epoch(*_):\n    while True:\n        pass"
    answer("crasher", CODE).source = "import os\nos._exit(1)"
    answer("quitter", BY_HAND).source += "\nexit()"
    answer("syntax-error", BUG).source += "\n    ("
    answer("warner", CODE).source += (
        "\nquiet = best_epoch\ndef best_epoch(*arguments):\n"
        "    __import__('warnings').warn('careful')\n    return quiet(*arguments)"
    )
    answer("asker", BY_HAND).source = "weights = input()"
    answer("visible-only", CODE).source += (
        "\nright, calls = best_epoch, []\ndef best_epoch(*arguments):\n"
        "    calls.append(1)\n    return right(*arguments) if len(calls) < 3 else (0, 0)"
    )
    answer("file-writer", BY_HAND).source += f"\nopen('{ASSIGNMENT}.ipynb', 'w').write('gone')"
    cell_of(work["no-id"], "student").source = 'student = ""'
    work["mistyped"] = worked(released, "mistpyed")
    work[ACCENT] = worked(released, normalize("NFD", " Zoë Ñ"))
    return work


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """The commands of docs/teaching.md, without a hub."""
    (course := tmp_path_factory.mktemp("week") / "homework").mkdir()
    roster = "".join(f'{name},"{name}, junior"\n' for name in EXPECTED)
    (course.parent / "class.csv").write_text(f"id,last_name\n{roster}", encoding="utf-8")
    log = ""
    for line in routine():
        if "generate_assignment" in line:
            configure(course, "c.Release.seed = 2\nc.Run.worked_as = {'mistyped': 'mistpyed'}")
        if " collect " in line:
            for name, notebook in the_class(course / "release" / FILE).items():
                hand_in(course, name, notebook)
            run(f"nbgrader db assignment add {ASSIGNMENT} --duedate '2030-01-01 12:00 UTC'", course)
            late = course / "submitted/=late" / ASSIGNMENT / "timestamp.txt"
            late.write_text("2030-01-02 12:00:00 UTC")
            before = contents(course / "submitted")
            configure(course, "c.Release.seed = 'next year'")  # too late to matter
        if "# hub" not in line:
            log += run(line, course)
    return SimpleNamespace(course=course, log=log, before=before)


def test_every_mark_of_a_class_of_30(week):
    rows = marks(week.course / "week1.csv")
    assert len(EXPECTED) == 30
    assert {n: float(r[ASSIGNMENT]) if r[ASSIGNMENT] else None for n, r in rows.items()} == EXPECTED
    assert all(row["total"] == row[ASSIGNMENT] and row["out of"] == "10.0" for row in rows.values())
    notes = {
        "absent": "nothing handed in",
        "=late": "late",
        "asker": "StdinNotImplementedError",
        "copier": "another id was typed: perfect",
        "crasher": "Python died.",
        "loop-in-cell": "Stopped after 30 s.",
        "sheet-swapper": "another id was typed: perfect",
        "syntax-error": "SyntaxError",
    }
    assert {name for name, row in rows.items() if row["notes"]} == set(notes)
    assert all(note in rows[name]["notes"] for name, note in notes.items())
    assert rows[ACCENT]["last_name"] == f"{ACCENT}, junior" and rows["=late"]["id"] == "'=late"


def test_nothing_handed_in_is_changed(week):
    assert len(week.before) == 30 and contents(week.course / "submitted") == week.before


def test_everyone_who_handed_in_has_feedback(week):
    pages = {
        path.parts[-3]: path.read_text("utf-8") for path in week.course.glob("feedback/*/*/*.html")
    }
    assert set(pages) == set(EXPECTED) - {"absent"}
    for name, page in pages.items():
        assert f"(Score: {float(EXPECTED[name])} / 10.0)</h4>" in page
    assert pages["wrong"].count("<strong>Solution.</strong>") == 4
    assert "<script>alert" not in pages["wrong"] and "alert(2)" in pages["wrong"]
    assert "<math" in pages["wrong"] and "$w" not in pages["wrong"]
    assert "Does a loop never end?" in pages["loop-in-function"]
    assert "Python died." in pages["crasher"]
    assert "Another id was typed" in pages["copier"]


def test_the_lecturer_hears_of_another_id_and_little_else(week):
    warnings = [line for line in week.log.splitlines() if "Warning" in line or "WARNING" in line]
    named = re.findall(r"\] (\S+): .another id", "\n".join(warnings))
    assert sorted(named) == ["copier", "sheet-swapper"]
    assert len(warnings) < 12, warnings


def test_a_student_sees_the_numbers_that_are_marked_and_no_solution(week):
    """On a laptop, with the id typed another way, and with answers that are wrong or missing."""
    marked = nbformat.read(week.course / "autograded" / ACCENT / FILE, 4)
    theirs = worked(week.course / "release" / FILE, "ZOE N", [])
    cell_of(theirs, f"{BY_HAND}-answer").source = "weights = (99, 99, 99)"
    NotebookClient(theirs).execute()  # no error stops Run All Cells
    other = nbformat.read(week.course / "autograded/perfect" / FILE, 4)
    asked = [said(cell_of(each, f"{BY_HAND}-ask")) for each in (theirs, marked, other)]
    assert asked[0] == asked[1] != asked[2]
    assert "right form" in said(cell_of(theirs, BY_HAND))
    seen = str([(cell.source, cell.get("outputs")) for cell in theirs.cells])
    assert not re.search("(?i)solution|hidden|marking|hint|another id", seen)


def test_validate_tells_a_student_what_is_missing(week):
    folder = week.course / "submitted"
    assert "FAILED ON 2 CELL(S)" in run(f"nbgrader validate half/{FILE}", folder)
    assert "Success!" in run(f"nbgrader validate perfect/{FILE}", folder)


def test_the_csv_is_never_overwritten(week):
    before = (week.course / "week1.csv").read_bytes()
    assert "Name another file" in run(routine()[-1], week.course, fails=True)
    assert (week.course / "week1.csv").read_bytes() == before
    assert "has no 'nobody'" in run("nbgrader export --student nobody", week.course, fails=True)


def test_the_routine_with_the_hubs_exchange(tmp_path, monkeypatch):
    """Every command of docs/teaching.md, with the settings of a hub. One account has both parts."""
    pytest.importorskip("pwd", reason="JupyterHub does not run on Windows")
    from chapter3lib.app.hub import homework as hub

    me, copy, theirs = getpass.getuser(), tmp_path / "chapter3", tmp_path / "chapter3/assignments"
    for folder in (copy, tmp_path / "settings", tmp_path / "exchange"):
        folder.mkdir()
    environment = {"JUPYTERHUB_USER": me, hub.LECTURER: me, hub.EXCHANGE: f"{tmp_path}/exchange"}
    monkeypatch.setattr(os, "environ", dict(os.environ, JUPYTER_DATA_DIR=f"{tmp_path}/data"))
    os.environ.update(environment, JUPYTERHUB_SERVICE_PREFIX="/")
    hub.set_up(copy, tmp_path / "settings")
    (copy / "class.csv").write_text(f"id\n{me}\nother\n")
    for line in routine():
        if " collect " in line:
            run(f"nbgrader fetch_assignment {ASSIGNMENT}", theirs)
            nbformat.write(worked(theirs / FILE, me, [0, 3]), theirs / FILE)
            run(f"nbgrader submit {ASSIGNMENT} --student other", theirs)  # not theirs to claim
            (inbound,) = tmp_path.glob("exchange/chapter3/inbound/*")
            for odd in (
                "ann_homework",
                "x+01_perceptron+never+1",
                "y+01_perceptron+2030-01-01 12:00:00 UTC+1",
            ):
                (inbound.parent / odd).mkdir()
            (inbound.parent / "z+01_perceptron+2030-01-01 12:00:00 UTC").write_text("a file")
            (inbound / "link.txt").symlink_to(copy / "homework/source" / FILE)
        said = run(line, copy / "homework")
        assert said.count("is no submission") == (4 if " collect " in line else 0)
    run(f"nbgrader fetch_feedback {ASSIGNMENT}", theirs)
    (page,) = theirs.glob("*/feedback/*/*.html")
    assert "(Score: 5.0 / 10.0)" in page.read_text("utf-8")
    rows = marks(copy / "homework/week1.csv")
    assert {name: row["total"] for name, row in rows.items()} == {me: "5.0", "other": ""}
    assert not list(copy.rglob("link.txt"))


def graded(cell, name, **role):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    cell.metadata.nbgrader, cell.id = plain | role | {"grade_id": name}, name
    return cell


def test_a_lecturers_own_assignment(tmp_path):
    """Problems deleted and mixed, the docs' own examples added, and a written answer."""
    run("chapter3 export homework . --only 01 14", tmp_path)
    mix = nbformat.read(tmp_path / "source" / FILE, 4)
    knn = nbformat.read(tmp_path / "source/14_knn/14_knn_homework.ipynb", 4)
    hinge, hinge_test, ask, margin, margin_test = re.findall(r"```py\n(.*?)\n```", PAGE, re.S)[:5]
    double = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    mix.cells[7:] = knn.cells[3:7] + [
        graded(new_code_cell(hinge), "hinge", solution=True),
        graded(new_code_cell(hinge_test), "hinge-test", grade=True, points=2),
        graded(new_code_cell(ask), "margin-ask", locked=True),
        graded(new_code_cell(margin), "margin", solution=True),
        graded(new_code_cell(margin_test), "margin-test", grade=True, points=4),
        graded(new_code_cell(double), "double", solution=True),
        graded(new_code_cell("assert double(4) == 8"), "double-test", grade=True, points=8),
        graded(new_markdown_cell("It is convex."), "why", grade=True, solution=True, points=16),
    ]
    nbformat.write(mix, tmp_path / "source" / FILE)
    before = contents(tmp_path)
    assert f"Kept your {ASSIGNMENT}" in run("chapter3 export homework . --only 01 14", tmp_path)
    assert contents(tmp_path) == before

    run(f"nbgrader generate_assignment {ASSIGNMENT}", tmp_path)
    released = tmp_path / "release" / FILE
    assert not re.search(r"Exercise|maximum|2 \* x|2 / |convex", released.read_text("utf-8"))
    full, part = worked(released, "full"), worked(released, "part", [1])
    assert keys_in(full) == [BY_HAND, "knn.nearest"]
    for name, source in {"hinge": hinge, "margin": margin, "double": double}.items():
        cell_of(full, name).source = source
    cell_of(part, "hinge").source = "def hinge(tz):\n    return 1 - tz"
    part.cells.append(new_markdown_cell("It has one valley."))  # under its untouched answer cell

    # They come as an archive from the university's system.
    (archives := tmp_path / "downloaded" / ASSIGNMENT / "archive").mkdir(parents=True)
    with ZipFile(archives / "all.zip", "w") as archive:
        for name, notebook in {"full": full, "part": part}.items():
            archive.writestr(f"{name}_{ASSIGNMENT}.ipynb", nbformat.writes(notebook))
    configure(tmp_path, re.search(r"c\.FileNameCollectorPlugin.*", PAGE)[0])
    run(f"nbgrader zip_collect {ASSIGNMENT}", tmp_path)
    # Work that cannot be marked is reported, and holds nobody else up.
    for name, file in [("damaged", FILE), ("renamed", f"{ASSIGNMENT}/mine.ipynb")]:
        hand_in(tmp_path, name, full, file)
    (tmp_path / "submitted/damaged" / FILE).write_text("{")
    configure(tmp_path, "c.Run.worked_as = {'renamed': 'full'}")
    assert "damaged: " in run(f"nbgrader autograde {ASSIGNMENT}", tmp_path)
    run("nbgrader export", tmp_path)
    by_hand = f"{ASSIGNMENT}: needs marking by hand"
    assert {n: (r["total"], r["notes"]) for n, r in marks(tmp_path / "grades.csv").items()} == {
        "full": ("16.0", ""),
        "part": ("", by_hand),
        "damaged": ("", f"{ASSIGNMENT}: {Path(FILE).name} is damaged; {by_hand}"),
        "renamed": ("16.0", ""),
    }
    assert "A loss is never" in (tmp_path / "autograded/part" / FILE).read_text("utf-8")


@pytest.mark.parametrize(
    "test, message",
    [
        ("mine = c3.Exercise(answer=1, clue='', explanation='')", "would show students"),
        (
            "### BEGIN HIDDEN TESTS\nc3.Exercise(answer=1, clue='', explanation='').check(x)\n"
            "### END HIDDEN TESTS",
            "would give everyone its points",
        ),
    ],
)
def test_an_exercise_that_would_spoil_the_marks_is_refused(tmp_path, test, message):
    run("chapter3 export homework . --only 01", tmp_path)
    source = nbformat.read(tmp_path / "source" / FILE, 4)
    source.cells.append(graded(new_code_cell(test), "mine", grade=True, points=1))
    nbformat.write(source, tmp_path / "source" / FILE)
    assert message in run(f"nbgrader generate_assignment {ASSIGNMENT}", tmp_path, fails=True)
    assert not (tmp_path / "release" / FILE).exists()


def test_every_lessons_assignment(tmp_path):
    """What is released has the starter code and no solution. Right answers earn every point."""
    run("chapter3 export homework .", tmp_path)
    run("nbgrader generate_assignment '*'", tmp_path)
    seen = []
    for path in sorted(tmp_path.glob("release/*/*.ipynb")):
        released = nbformat.read(path, 4)
        assert not re.search("SOLUTION|HIDDEN|marking|YOUR CODE", path.read_text("utf-8"))
        for key in keys_in(released):
            seen.append(key)
            starter = cell_of(released, f"{key}-answer").source
            assert starter.split()[-3:] == EVERY[key].stub.split()[-3:]
            assert right_answer(key, "s", released.metadata.chapter3_seed) not in starter
        hand_in(tmp_path, "s", worked(path, "s"), f"{path.parent.name}/{path.name}")
    assert sorted(seen) == sorted(EVERY)
    run("nbgrader autograde '*'", tmp_path)
    run("nbgrader export", tmp_path)
    (row,) = marks(tmp_path / "grades.csv").values()
    assert {mark for name, mark in row.items() if name[0].isdigit()} == {"10.0"}, row
    for path in tmp_path.glob("autograded/s/*/*.ipynb"):
        outputs = [
            each for cell in nbformat.read(path, 4).cells for each in cell.get("outputs", [])
        ]
        assert not any("$" in showing.output(each) for each in outputs), path
    assert float(row["total"]) == sum(problem.points for problem in EVERY.values())
