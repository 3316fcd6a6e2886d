"""Homework off the usual path: what students and lecturers do by accident, and in what order."""

import base64
import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
from copy import deepcopy
from itertools import count
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.api import Gradebook

from chapter3lib.problems.homework import seed_for
from chapter3lib.problems.sheet import pose, problems_of
from tests.helpers import ROOT
from tests.slow.test_homework import BUG, BY_HAND, CODE, DATA, configure, contents
from tools.homework import (
    ASSIGNMENT,
    FILE,
    cell_of,
    disturbed,
    formgrader,
    hand_in,
    marks,
    run,
    worked,
)

pytestmark = pytest.mark.usefixtures("sandboxed")
AUTOGRADE, FEEDBACK = (
    f"nbgrader {step} {ASSIGNMENT}" for step in ("autograde", "generate_feedback")
)
NUMBERS = count()
LINK = "[working](javascript:document.title='x') [more](mine.html) <b onclick=x()>bold</b>"


def begun(folder):
    run("chapter3 export homework . --only 01", folder)
    configure(folder, "c.Execute.timeout = 8")
    run(f"nbgrader generate_assignment {ASSIGNMENT}", folder)
    return folder / "release" / FILE


def exported(course):
    """Each student's mark and notes."""
    run(f"nbgrader export --to {(name := f'marks{next(NUMBERS)}.csv')}", course)
    rows = marks(course / name)
    assert all(row["total"] == row[ASSIGNMENT] for row in rows.values())
    return {student: (row[ASSIGNMENT], row["notes"]) for student, row in rows.items()}


def page(course, student):
    (path,) = course.glob(f"feedback/{student}/*/*.html")
    return path.read_text("utf-8")


def give(course, student, points, comment):
    """As formgrader does, for the last problem."""
    where = (Path(FILE).stem, ASSIGNMENT, student)
    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        grade = gradebook.find_grade("perceptron-report", *where)
        grade.manual_score, grade.needs_manual_grade = points, False
        gradebook.find_comment("perceptron-report-answer", *where).manual_comment = comment
        gradebook.db.commit()


@pytest.fixture(scope="module")
def accidents(tmp_path_factory):
    released = begun(course := tmp_path_factory.mktemp("accidents"))
    names = [
        "logger",
        "helper",
        "paster",
        "greedy",
        "stubborn",
        "raiser",
        "partly",
        "linker",
        "prier",
        "renamer",
        "Carol",
    ]
    work = {name: worked(released, name) for name in names}

    def answer(name, key):
        return cell_of(work[name], f"{key}-answer")

    answer("logger", CODE).source += (
        "\nimport logging\nlogging.basicConfig(level=logging.INFO)\nquiet = best_epoch\n"
        "def best_epoch(*arguments):\n    logging.info('hello')\n    return quiet(*arguments)"
    )
    moved = answer("helper", BY_HAND)
    work["helper"].cells.remove(moved)
    work["helper"].cells += [new_code_cell(moved.source.replace("weights", "found")), moved]
    moved.source = "weights = found"
    pasted = deepcopy(answer("paster", BUG))
    pasted.id, pasted.source = (
        "pasted",
        answer("paster", BY_HAND).source.replace("weights", "found"),
    )
    work["paster"].cells.insert(3, pasted)
    answer("paster", BY_HAND).source = "weights = found"
    answer("greedy", BY_HAND).source = "big = np.ones(320_000_000)\n__import__('time').sleep(1)"
    answer("stubborn", BY_HAND).source = "while True:\n try:\n  input()\n except:\n  pass"
    answer("raiser", DATA).source = "report = c3.Perceptron().fit([[0], [1]], [0, 1]).coef"
    seed = work["partly"].metadata.chapter3_seed
    epochs, *_ = pose(DATA, seed_for("partly", seed)).exercise.answer
    answer("partly", DATA).source = f"report = ({epochs}, 0.01, 0.01)"
    shows = "from IPython.display import *\ndisplay(HTML(x), Markdown(x), Javascript('x()'))"
    work["linker"].cells += [
        new_markdown_cell(LINK),
        new_raw_cell("<script>document.title='x'</script>"),
        new_code_cell(f"x = {LINK!r}\n{shows}\nprint(x)\nraise ValueError(x)"),
    ]
    private = [course / "source" / FILE, course / "gradebook.db", course / "submitted"]
    paths = [*map(str, private), "link.txt", "mine.txt"]
    work["prier"].cells.append(new_code_cell(f"import os\nprint(*map(os.path.exists, {paths}))"))
    work["renamer"].cells.insert(6, new_code_cell("sheet, kept = None, sheet"))
    work["renamer"].cells.insert(8, new_code_cell("sheet = kept"))
    for name, notebook in work.items():
        hand_in(course, name, notebook)
    (course / "submitted/linker" / ASSIGNMENT / "mine.html").write_text("<script>x()</script>")
    (course / "submitted/prier" / ASSIGNMENT / "mine.txt").write_text("mine")
    (course / "submitted/prier" / ASSIGNMENT / "link.txt").symlink_to(private[0])
    hand_in(course, "twice", nbformat.read(released, 4))
    hand_in(course, "twice", worked(released, "twice"), FILE.replace(".", " (1)."))
    (course / "submitted/empty" / ASSIGNMENT).mkdir(parents=True)
    hand_in(course, "lesson", nbformat.read(ROOT / f"notebooks/{ASSIGNMENT}.ipynb", 4))
    (course / "class.csv").write_bytes(
        "ID;Last name\r\ncarol;C\r\n00417;Müller\r\n".encode("cp1252")
    )
    run("nbgrader db student import class.csv", course)
    assert exported(course)["carol"][1].endswith("not marked yet: run nbgrader autograde")
    run(AUTOGRADE, course)
    run(FEEDBACK, course)
    return course


def test_each_accident_has_its_mark_or_its_reason(accidents):
    expected = {
        **dict.fromkeys(
            ["logger", "helper", "paster", "linker", "prier", "renamer", "carol", "twice"],
            ("10.0", ""),
        ),
        "greedy": ("9.0", "Stopped for using over 2 GB of memory."),
        "stubborn": ("9.0", "Stopped after 8 s."),
        "raiser": ("6.0", "has no attribute 'coef'"),
        "lesson": ("", "is a lesson, not the homework"),
        "00417": ("", "nothing handed in"),
        "empty": ("", "nothing handed in"),
    }
    found = exported(accidents)
    assert 6 < float(found.pop("partly")[0]) < 10 and found.keys() == expected.keys()
    for student, (mark, note) in expected.items():
        assert found[student][0] == mark, (student, found[student])
        assert note in found[student][1] if note else not found[student][1]


def test_feedback_is_true_and_has_no_marking_code(accidents):
    raiser = page(accidents, "raiser")
    assert "has no attribute 'coef'" in raiser.rpartition("Not right")[2]
    assert "Solution." in raiser.rpartition("Not right")[2]
    assert "Partly right" in page(accidents, "partly") and "No mark yet" in page(
        accidents, "lesson"
    )
    assert f"<li>{problems_of('perceptron')[DATA].title} (0 of 4)" in raiser
    for path in accidents.glob("feedback/*/*/*.html"):
        assert not re.search(r"mark\(|marking import|Test cell|No points", path.read_text("utf-8"))


def test_a_notebook_sees_only_its_own_files(accidents):
    assert "False False False False True" in page(accidents, "prier")
    for stage in ("autograded", "feedback"):
        assert not [
            *accidents.glob(f"{stage}/**/link.txt"),
            *accidents.glob(f"{stage}/**/mine.html"),
        ]


def test_a_students_text_is_inert_in_both_pages(accidents, browser):
    with Gradebook(f"sqlite:///{accidents}/gradebook.db") as gradebook:
        work = gradebook.find_submission_notebook(Path(FILE).stem, ASSIGNMENT, "linker").id
    (feedback,) = accidents.glob("feedback/linker/*/*.html")
    with formgrader(accidents) as address, browser.new_page() as tab:
        for url, area in [
            (feedback.as_uri(), "main"),
            (address(f"submissions/{work}/"), "#notebook"),
        ]:
            tab.goto(url)
            links = tab.locator(f"{area} a", has_text=re.compile("working|more")).all()
            assert len(links) == 4 and not any(link.get_attribute("href") for link in links)
            for link in links:
                link.click()
            assert tab.title() != "x" and not tab.locator(f"{area} :is(script, [onclick])").count()
            assert tab.locator(f"{area} math").count()


def test_a_right_notebook_never_loses_marks_in_silence(tmp_path):
    """Shuffled, copied and renamed; half of the class first hands in wrong work, then this."""
    released, chance = begun(tmp_path), random.Random(0)
    students = [f"s{number}" for number in range(16)]
    for student in students[::2]:
        hand_in(tmp_path, student, worked(released, student, [0]))
    run(AUTOGRADE, tmp_path)
    blank, name = nbformat.read(released, 4), Path(FILE).name
    for student in students:
        if chance.random() < 0.7:
            shutil.rmtree(tmp_path / "submitted" / student, ignore_errors=True)
        for file, notebook in disturbed(worked(released, student), blank, name, chance).items():
            hand_in(tmp_path, student, notebook, f"{ASSIGNMENT}/{file}")
    assert all(not mark and "autograde" in note for mark, note in exported(tmp_path).values())
    run(AUTOGRADE, tmp_path)
    found = exported(tmp_path)
    assert all(mark == "10.0" or "differ" in note for mark, note in found.values()), found
    assert sum(mark == "10.0" for mark, _ in found.values()) >= 12


def test_marks_and_pages_follow_every_change(tmp_path):
    released = begun(tmp_path)
    configure(tmp_path, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    for student in ("ann", "bob"):
        hand_in(tmp_path, student, worked(released, student, [0]))
    (tmp_path / "submitted/bob" / ASSIGNMENT / "timestamp.txt").write_text(
        "2030-01-02 12:00:00 UTC"
    )
    due = f"nbgrader db assignment add {ASSIGNMENT} --duedate '2030-01-0{{}} 12:00 UTC'"
    run(due.format(1), tmp_path)

    # The terminal is closed while the first notebook runs.
    command = [Path(sys.executable).with_name("nbgrader"), *AUTOGRADE.split()[1:]]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as marking:
        next(line for line in marking.stderr if "Sanitizing" in line)
        marking.kill()
    assert all("not marked yet" in note for _, note in exported(tmp_path).values())
    run(AUTOGRADE, tmp_path)
    run(FEEDBACK, tmp_path)
    assert exported(tmp_path) == {"ann": ("1.0", ""), "bob": ("0.0", f"{ASSIGNMENT}: late")}
    before = contents(tmp_path / "autograded")
    assert "Skipping 2" in run(AUTOGRADE, tmp_path) and contents(tmp_path / "autograded") == before

    give(tmp_path, "ann", 2, "A good *start*.")
    run(due.format(3), tmp_path)
    run(FEEDBACK, tmp_path)
    assert exported(tmp_path) == {"ann": ("3.0", ""), "bob": ("1.0", "")}
    assert "2 of 4, from your lecturer" in page(tmp_path, "ann")
    assert "(Score: 1.0 / 10.0)" in page(tmp_path, "bob")

    hand_in(tmp_path, "ann", worked(released, "ann", [0, 1, 2]))
    run(FEEDBACK, tmp_path)
    assert "has changed" in exported(tmp_path)["ann"][1] and "No mark yet" in page(tmp_path, "ann")
    configure(tmp_path, "c.Release.seed = 'another'")
    run(f"nbgrader generate_assignment {ASSIGNMENT} --force", tmp_path)
    run(AUTOGRADE, tmp_path)
    run(FEEDBACK, tmp_path)
    found = exported(tmp_path)
    assert [found[student][0] for student in ("ann", "bob")] == ["8.0", "1.0"]
    assert "look at it again" in found["ann"][1] and "the seed in its notebook" in found["bob"][1]
    assert "A good <em>start</em>" in page(tmp_path, "ann")


def test_nothing_runs_outside_the_sandbox_unless_that_is_asked_for(tmp_path):
    notebook = worked(begun(tmp_path), "a$b")
    notebook.cells.append(new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w').close()"))
    hand_in(tmp_path, "a$b", notebook)
    assert "drop --no-execute" in run(f"{AUTOGRADE} --no-execute", tmp_path, fails=True)
    config = (tmp_path / "nbgrader_config.py").read_text()
    configure(tmp_path, "a slip of the finger")
    assert "mend-nbgrader_config.py" in run(AUTOGRADE, tmp_path, fails=True)
    (tmp_path / "nbgrader_config.py").write_text(config)
    run(AUTOGRADE, tmp_path)
    before = contents(tmp_path / "autograded")

    configure(tmp_path, "import chapter3lib.app.running.sandbox as s\ns.problem = lambda: 'None.'")
    said = run(f"{AUTOGRADE} --force", tmp_path, fails=True)
    assert "Nothing was run" in said and "c.Run.no_sandbox = True" in said
    assert contents(tmp_path / "autograded") == before and not (tmp_path / "ran").exists()
    configure(tmp_path, "c.Run.no_sandbox = True")
    run(f"{AUTOGRADE} --force", tmp_path)
    assert exported(tmp_path) == {"a$b": ("10.0", "")} and (tmp_path / "ran").exists()


def test_a_course_of_the_second_release_opens_whole_and_keeps_its_marks(tmp_path):
    stored = gzip.decompress((ROOT / "tests/release/second/homework.json.gz").read_bytes())
    for name, content in json.loads(stored).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(base64.b64decode(content))
    then = {
        name: (row["total"], row["notes"]) for name, row in marks(tmp_path / "week1.csv").items()
    }
    then["absent"] = ("", then["absent"][1])
    before = contents(tmp_path / "submitted") | contents(tmp_path / "source")
    for step in ("chapter3 export homework . --only 01", AUTOGRADE):
        run(step, tmp_path)
        run(FEEDBACK, tmp_path)
        assert exported(tmp_path) == then and then["raised"] == ("8.0", "")
        assert "A good start." in page(tmp_path, "raised")
    assert before == contents(tmp_path / "submitted") | contents(tmp_path / "source")


@pytest.mark.skipif(not (ROOT / ".venv").exists() or os.name == "nt", reason="needs run.py's .venv")
def test_the_docs_commands_are_found_after_the_install():
    page = (ROOT / "docs/homework.md").read_text("utf-8")
    (activate,) = re.findall(r"(?m)^\. \.venv\S+", page)
    line = f"{activate} && nbgrader --version && chapter3 --help && jupyter lab --version"
    subprocess.run(["/bin/sh", "-c", line], cwd=ROOT, env={"PATH": os.defpath}, check=True)
