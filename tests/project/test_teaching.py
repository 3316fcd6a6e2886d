"""The instructors' page agrees with the lessons, and its paths respect their prerequisites."""

import re

import pytest

from chapter3lib.app.courses.choice import chosen
from chapter3lib.checking.calls import checks_in
from tests.helpers import ROOT
from tools.build_notebooks import SOURCES, read_source
from tools.minutes import minutes

PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LESSONS = {p.name[:2]: p.read_text("utf-8") for p in sorted(ROOT.glob("notebooks/src/[0-9]*.py"))}
PATHS = dict(re.findall(r"^### (\w+) lectures?:(.*?)(?=^#)", PAGE, re.S | re.M))


def rows(text, start):
    lines = re.findall(rf"^\| ({start}.*)\|$", text, re.M)
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def opening(number):
    return LESSONS[number].partition('"setup"')[0]


def needs(number):
    return sorted(set(re.findall(r"\]\((\d\d)_", opening(number))))


def test_the_table_of_lessons():
    table = {row[0][1:3]: row for row in rows(PAGE, r"\[\d\d ")}
    assert list(table) == list(LESSONS)
    for number, (_, _, before, spent, checks) in table.items():
        assert re.findall(r"\d\d", before) == needs(number)
        cells = read_source(SOURCES[int(number)]).cells
        assert spent == " + ".join(map(str, minutes(cells).values()))
        assert int(checks) == len(set(checks_in(LESSONS[number])))


@pytest.mark.parametrize("name, length", [("One", 1), ("Five", 5), ("Nine", 9)])
def test_a_path(name, length):
    before = PATHS["Five"] if name == "Nine" else ""
    lectures, done = rows(before + PATHS[name], r"\d "), ["00"]
    assert len(lectures) == length
    for _, taught, homework in lectures:
        for part in filter(None, [*taught.split("; "), homework]):
            number = part[:2]
            assert set(needs(number)) <= set(done)
            assert all(f"panels.{p}(" in LESSONS[number] for p in re.findall(r"`(\w+)`", part))
            done.append(number)
    assert name != "Five" or done == [lesson.name[:2] for lesson in chosen("core").lessons]
    assert name != "Nine" or sorted(done) == list(LESSONS)


def test_lessons_16_and_17_can_follow_05():
    assert max(needs("16") + needs("17")) == "05"
