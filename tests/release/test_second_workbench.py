"""A `my_workbench/` of format 1, as the second release wrote it, opens whole."""

import gzip
import json
from pathlib import Path

import pytest

from chapter3lib.workbench.forms.bench import INHERITED, Bench
from chapter3lib.workbench.forms.choosing import GUESS, Workbench
from chapter3lib.workbench.forms.deciding import Verdict
from chapter3lib.workbench.forms.record import FOLDER
from tests.workbench.test_workbench import words

FILES = json.loads(
    gzip.decompress((Path(__file__).parent / "second/workbench.json.gz").read_bytes())
)
SCORES = [look["score"] for look in json.loads(FILES["record.json"])["looks"]]


@pytest.fixture
def bench(tmp_path):
    (tmp_path / FOLDER).mkdir()
    for name, text in FILES.items():
        (tmp_path / FOLDER / name).write_bytes(text.encode())
    return Bench(tmp_path)


def test_work_on_a_table_that_leaks_stays_as_recorded(bench, tmp_path):
    for day in (bench, Bench(tmp_path)):
        assert day.features == ["visit", "patient_id", "a", "outcome_code"]
        assert len(day.work.tuned) == 6 and day.verdict.score == SCORES[3]
        assert day.study.validate(day.work.choice).mean == day.work.tuned[0].mean
        assert INHERITED in words(Workbench(day))
    bench.change(metric="macro F1")
    assert bench.verdict.score == SCORES[2]


def test_the_checks_are_one_choice_away_and_lose_nothing(bench, tmp_path):
    form = Workbench(bench)
    form.group.value = GUESS
    assert bench.features == ["a"] and bench.study.groups.count == 12 and not bench.work.locked
    bench.lock()
    assert [look.score for look in Bench(tmp_path).record.looks[:4]] == SCORES
    assert "Kept together: rows with the same 'patient_id'" in words(Verdict(bench))
    form.group.value = ""
    form.keep.value = ("visit", "outcome_code")
    assert bench.verdict.score == SCORES[3]


def test_the_other_tables(bench):
    for title, score in [("penguins", SCORES[0]), ("plain.csv (yours)", SCORES[1])]:
        bench.go_to(title)
        assert bench.verdict.score == score == bench.study.test(bench.work.choice)
        assert bench.news == []
    bench.go_to("untouched.csv (yours)")
    assert bench.features == ["a"] and bench.study.groups
