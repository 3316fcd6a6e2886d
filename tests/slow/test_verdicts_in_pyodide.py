"""The browser's Python against this one, on every exercise and problem of the course."""

import pytest

from chapter3lib.app.course import lesson_files, shipped
from chapter3lib.app.export.answers.questions import exercises_in, problems_in, working
from chapter3lib.app.export.python import bundle, desk, trial
from chapter3lib.problems.finding import problems_of


@pytest.fixture(scope="module")
def python(tmp_path_factory, node):
    bundle.install(folder := tmp_path_factory.mktemp("python"))
    return folder


@pytest.fixture(scope="module")
def questions():
    sheets = sorted(shipped("notebooks").glob("problems/[0-9]*.ipynb"))
    problems = [each for sheet in sheets for each in problems_in(sheet) if each.seed == 1]
    return [each for lesson in lesson_files() for each in exercises_in(lesson)] + problems


@pytest.fixture(scope="module")
def works(questions, python):
    return working(questions, python)


def test_nine_in_ten_exercises_work_and_all_problems_but_some_on_new_data(questions, works):
    exercises = {each.key for each in questions if not each.seed}
    assert len(exercises & works) >= 0.9 * len(exercises) > 60
    for key in {each.key for each in questions} - exercises - works:
        _, lesson, name = key.split(".")
        assert problems_of(lesson)[f"{lesson}.{name}"].kind == "new data", key


def test_each_known_mistake_gets_the_same_verdict(questions, works, python):
    calls = []
    for each in (each for each in questions if each.key in works):
        for place in range(len(each.task.exercise.mistakes)):
            code = f"from {desk.__name__} import task\n"
            code += f"mistakes = task({each.key!r}, {each.seed}).exercise.mistakes"
            calls.append([each.key, each.seed, code, f"[*mistakes.values()][{place}]", []])
    replies = trial.run(python, [(f"{desk.__name__}.check", values) for values in calls])
    differing = [
        (values[0], reply)
        for values, reply in zip(calls, replies, strict=True)
        if reply != {"result": desk.check(*values)}
    ]
    assert not differing
