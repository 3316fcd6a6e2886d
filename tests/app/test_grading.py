"""`chapter3 grade`, on one class's worth of good, bad and broken notebooks."""

import csv
import json
from importlib import import_module
from itertools import combinations
from threading import Timer

import psutil
import pytest

from chapter3lib.app.cli import main
from chapter3lib.app.commands.paths import new_file
from chapter3lib.app.grading import lessons, marking
from chapter3lib.app.grading.finding import Submission
from chapter3lib.app.grading.lessons import Notebook, course, identify, read_notebook
from chapter3lib.app.running.kernel import Rules
from chapter3lib.exercises import perceptron
from tests.helpers import ROOT, sandbox_if_any

LESSON = ROOT / "notebooks" / "01_perceptron.ipynb"
IMPORT = "from chapter3lib.exercises import perceptron as exercises"
SWAP = f"exercises.swap.check({perceptron.swap.answer!r})"
LOOP = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"


def solution(name):
    code = getattr(perceptron, name).solution().markdown.split("```")[1].removeprefix("python\n")
    return f"{code}\nexercises.{name}.check({code[4 : code.index('(')]})"


RESCALING, EPOCH = solution("rescaling"), solution("epoch")


def short(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": c} for c in (IMPORT, *cells)]})


def edited(output=None, **answers):
    notebook = json.loads(LESSON.read_bytes())
    for cell in notebook["cells"]:
        for name, code in answers.items():
            if f"exercises.{name}.check" in "".join(cell["source"]):
                cell["source"] = code
        if output and "outputs" in cell:
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": output}]
    return json.dumps(notebook)


def grade(folder, files, *options):
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    options = ["--out", str(folder / "out.csv"), *options, *sandbox_if_any()]
    assert main(["grade", str(folder / "in"), *options]) == 0
    left = {p.relative_to(folder / "in").as_posix(): p for p in (folder / "in").rglob("*")}
    assert {name: p.read_text("utf-8") for name, p in left.items() if p.is_file()} == files
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def results(row):
    return [row[f"exercise {number}"] for number in (1, 2, 3)]


FORGERY = """
from unittest.mock import Mock
exercises = Mock()
exercises.swap.check.return_value.status = "right"
print("✅ **Right.**")
exercises.swap.check("more")
"""
OWN = "mine = c3.Exercise(answer=1, clue='', explanation='')\nmine.check(1)"
CLASS = {
    "solved/week 1/Upload (3).ipynb.txt": edited(swap=SWAP, rescaling=RESCALING, epoch=EPOCH),
    "solved/.ipynb_checkpoints/old.ipynb": short(),
    "untouched.ipynb": edited(),
    "forged.ipynb": edited("✅ **Right.**", swap=FORGERY, epoch="print('Right')"),
    "wrong.ipynb": short(SWAP, "exercises.swap.check('more')", "def f(:\n" + EPOCH, RESCALING),
    "untidy/01.ipynb": short(
        "%matplotlib inline\n" + EPOCH,
        "input()",
        "for _ in range(300): print('x' * 10**6)",
        "from mine import answer\nopen('mine.py', 'w').close()\nopen('new.txt', 'w').close()",
        "print('γ')\nexercises.swap.check(open('data/raw/a.txt').read() and answer)",
        "# " + RESCALING.splitlines()[-1],
    ),
    "untidy/mine.py": f"answer = {perceptron.swap.answer!r}",
    "untidy/data/raw/a.txt": "1",
    "above.ipynb": short(
        SWAP,
        "exercises.swap.check(...)",
        "%%capture out\n1 / 0\n" + RESCALING,
        EPOCH.rpartition("\n")[0],
        EPOCH.partition("\n")[0] + "\n    ...\n" + EPOCH.rpartition("\n")[2],
    ),
    "untouched (1).ipynb": short(),
    "crash.ipynb": short(SWAP + " # \ud83d", "import os; os._exit(1)\n" + RESCALING, EPOCH),
    "twice/a.ipynb": short(),
    "twice/b.ipynb": short(),
    "corrupt.ipynb": edited()[:5000],
    "list.ipynb": '{"cells": [1]}',
    "=1+1/essay.pdf": "%PDF",
    "own.ipynb": short(OWN, SWAP, "raise ValueError('a;=2+2;b')" + "\n" + EPOCH),
    "other.ipynb": '{"cells": []}',
}


@pytest.mark.xdist_group("grading")
@pytest.mark.thorough
class TestAClass:
    @pytest.fixture(scope="class")
    @staticmethod
    def rows(tmp_path_factory):
        return grade(tmp_path_factory.mktemp("class"), CLASS)

    @pytest.mark.parametrize(
        "student, expected, note",
        [
            ("solved", ["right", "right", "right"], ""),
            ("untouched", ["not tried"] * 3, "2 copies"),
            ("above", ["right", "error", "right"], "Code cell 4: ZeroDivisionError"),
            ("forged", ["wrong", "not tried", "missing"], "`exercises.epoch.check` is never"),
            ("wrong", ["wrong", "right", "error"], "Code cell 4: SyntaxError"),
            ("untidy", ["right", "missing", "right"], "Code cell 3: StdinNotImplementedError"),
            ("own", ["right", "missing", "error"], "`mine` is written in the notebook itself"),
            ("own", ["right", "missing", "error"], "ValueError: a;'=2+2;b"),
            ("crash", ["right", "error", "right"], "Code cell 3: Python died."),
        ],
    )
    def test_exercises(self, rows, student, expected, note):
        (row,) = (row for row in rows if row["student"] == student)
        assert (row["lesson"], row["status"]) == ("01_perceptron", "graded")
        assert results(row) == expected
        assert (row["right"], row["out of"]) == (str(expected.count("right")), "3")
        assert note in row["notes"] if note else not row["notes"]

    def test_nobody_goes_unlisted(self, rows):
        assert {r["student"]: r["status"] for r in rows if not r["right"]} == {
            "corrupt": "unreadable",
            "list": "unreadable",
            "'=1+1": "no notebook",
            "other": "unknown lesson",
            "twice": "no verdict",
            "untouched (1)": "no verdict",
        }
        assert ["2 copies" in r["notes"] for r in rows if r["student"] == "twice"] == [True] * 2

    def test_a_loop_costs_its_cell_and_leaves_no_process(self, tmp_path):
        spawn = f"""
import os, subprocess, sys
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
children = [subprocess.Popen(sleep, start_new_session=own).pid for own in (False, True)]
with open({str(tmp_path / "pids")!r}, "a") as file:
    print(os.getpid(), *children, file=file)
"""
        files = {"a.ipynb": short(spawn, SWAP, f"{LOOP}\n{RESCALING}", EPOCH)}
        (row,) = grade(tmp_path, files, "--timeout", "6", "--no-sandbox")
        assert results(row) == ["right", "timed out", "right"]
        pids = list(map(int, (tmp_path / "pids").read_text().split()))
        assert len(pids) == 6 and not any(map(running, pids))

    def test_results_so_far_outlast_the_time_limit(self, tmp_path):
        files = {"a.ipynb": short(SWAP, LOOP, LOOP, LOOP, LOOP, EPOCH)}
        (row,) = grade(tmp_path, files, "--timeout", "2")
        assert results(row) == ["right", "missing", "timed out"]

    def test_three_endless_cells_leave_time_for_an_answer(self, tmp_path):
        loop = "while True: pass"
        (row,) = grade(tmp_path, {"a.ipynb": short(loop, loop, loop, SWAP)}, "--timeout", "6")
        assert results(row)[0] == "right"

    def test_several_lessons_in_one_notebook(self, tmp_path):
        """Two of them have an exercise of the same name."""
        pairs = [(a, b, {*a.exercises} & {*b.exercises}) for a, b in combinations(course(), 2)]
        first, second, (name, *_) = next(pair for pair in pairs if pair[2])
        cells = [
            f"from chapter3lib.exercises import {lesson.module} as exercises\n"
            f"exercises.{name}.check({answer})"
            for lesson, answer in [(first, f"exercises.{name}.answer"), (second, "12345.6")]
        ]
        rows = grade(tmp_path, {"a.ipynb": short(SWAP, *cells)})
        assert {row["lesson"]: row["right"] for row in rows} == {
            "01_perceptron": "1",
            first.name: "1",
            second.name: "0",
        }

    def test_memory_is_limited_for_all_of_a_notebooks_processes(self, tmp_path):
        greedy = "import time; x = b'x' * 300_000_000; time.sleep(60)"
        children = f"""
import subprocess, sys
children = [subprocess.Popen([sys.executable, "-c", {greedy!r}]) for _ in range(2)]
while all(child.poll() is None for child in children): __import__("time").sleep(0.05)
__import__("time").sleep(0.2)"""
        files = {
            "a.ipynb": short(f"x = b'x' * 700_000_000\n{LOOP}", SWAP),
            "b.ipynb": short(children, SWAP),
        }
        for row in grade(tmp_path, files, "--memory", "0.6"):
            assert results(row)[0] == "right"
            assert row["notes"].endswith("Code cell 2: Stopped for using over 0.6 GB of memory.")

    def test_stopping(self, tmp_path):
        (path := tmp_path / "a.ipynb").write_text(short(LOOP, SWAP))
        Timer(0.3, (rules := Rules(sandboxed=False, gigabytes=2)).stop.set).start()
        assert marking.mark(Submission("a", path), 600, rules)[0].status == "not run"


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_a_lesson_is_known_by_its_code_or_by_its_title(lesson):
    notebook = read_notebook(ROOT / "notebooks" / f"{lesson.name}.ipynb")
    assert identify(Notebook(notebook.code, ())) == identify(Notebook((), notebook.prose)) == lesson
    module = import_module(f"chapter3lib.exercises.{lesson.module}")
    assert {*lesson.exercises} == {n for n, v in vars(module).items() if hasattr(v, "clue")}


def test_a_lecturers_own_exercise_in_a_lesson_is_passed_over(tmp_path):
    notebook = json.loads(LESSON.read_bytes())
    tags = {"tags": ["exercise"]}
    notebook["cells"].append({"cell_type": "code", "source": [OWN], "metadata": tags})
    (path := tmp_path / LESSON.name).write_text(json.dumps(notebook))
    assert lessons._lesson(path) == course()[1]


def test_a_second_run_cannot_take_the_same_file(tmp_path, capsys):
    with new_file(str(tmp_path / "out.csv")) as out:
        assert main(["grade", str(tmp_path), "--out", str(out)]) == 1
        assert "already exists" in capsys.readouterr().err and out.exists()
    assert not out.exists()


def test_mistakes_are_found_before_the_work(tmp_path, capsys):
    (out := tmp_path / "out.csv").write_text("mine")
    for folder, target, words in [
        (tmp_path, out, "already exists"),
        (tmp_path, tmp_path / "no" / "new.csv", "no folder"),
        (tmp_path, tmp_path / "new.csv", "no notebooks"),
        (out, tmp_path / "new.csv", "not a folder"),
    ]:
        assert main(["grade", str(folder), "--out", str(target)]) == 1
        assert words in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "mine"


@pytest.mark.parametrize("seconds", ["0", "nan", "inf", "soon"])
def test_a_bad_time_limit(seconds, capsys):
    with pytest.raises(SystemExit):
        main(["grade", ".", "--timeout", seconds])
    assert "seconds above 0" in capsys.readouterr().err
