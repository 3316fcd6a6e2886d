"""Finds every problem, and holds it to what the lessons' exercises are held to, on many seeds.

`equivalent/LESSON.txt` lists the equivalent mutants, as in tests/exercises.
"""

import pkgutil
import re
from importlib import import_module
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure

from chapter3lib import problems
from chapter3lib.checking import exercise as checking
from chapter3lib.problems.problem import Problem
from tests.exercises.test_every_exercise import test_exercise as holds_as_an_exercise
from tests.exercises.test_mutants import listed, survivors

EQUIVALENT = Path(__file__).with_name("equivalent")
EVERY = {
    f"{module.name}.{name}": value
    for module in pkgutil.iter_modules(problems.__path__)
    for name, value in vars(import_module(f"{problems.__name__}.{module.name}")).items()
    if isinstance(value, Problem)
}


def well_posed(name, seeds):
    """The solution is right, the stub is not, and each mistake earns its own remark."""
    problem = EVERY[name]
    for seed in seeds:
        task = problem.pose(np.random.RandomState(seed))
        try:
            holds_as_an_exercise(task.exercise)
            exec(dedent(problem.stub), names := {"np": np, "given": SimpleNamespace(**task.given)})
            untouched = task.exercise.check(names[name.split(".")[1]])
            assert untouched.status == "not tried" or problem.kind == "diagnose"
            assert untouched.share == 0  # so a part that the faulty code gets right has no share
            assert not re.search(
                r"np\.(float|int)\d|\bnan\b", task.text + task.exercise.solution().markdown
            )
            for text in (task.text, task.exercise.explanation):  # a line that Markdown would list
                assert not re.search(r"(?m)^ *[^-\d\s].*\n *(1\.|[-+*])( |$)", text)
        except AssertionError as error:
            error.add_note(f"{name}, with seed {seed}")
            raise


@pytest.mark.thorough
@pytest.mark.parametrize("name", EVERY)
def test_it_is_well_posed(name):
    well_posed(name, range(3))


@pytest.mark.parametrize("name", EVERY)
def test_a_seed_gives_one_task(name):
    first, again = (EVERY[name].pose(np.random.RandomState(7)) for _ in range(2))
    assert first.text == again.text
    np.testing.assert_equal(dict(first.given), dict(again.given))
    if first.picture:
        first.picture(ax := Figure().subplots())
        assert len(first.alt) > 30 and ax.get_xlabel() and ax.get_ylabel()


@pytest.mark.filterwarnings("ignore")  # a warning is no rejection
@pytest.mark.parametrize("name", EVERY)
@pytest.mark.thorough
def test_only_equivalent_mutants_pass(name, monkeypatch):
    monkeypatch.setattr(checking, "SECONDS", 0.5)
    exercise = EVERY[name].pose(np.random.RandomState(0)).exercise
    found = survivors(exercise) if callable(exercise.answer) else set()
    assert found == listed(*name.split("."), EQUIVALENT)


@pytest.mark.parametrize("lesson", sorted({name.split(".")[0] for name in EVERY}))
def test_a_set_has_every_kind_from_easy_to_hard(lesson):
    found = [problem for name, problem in EVERY.items() if name.startswith(f"{lesson}.")]
    assert {problem.kind for problem in found} == {"by hand", "code", "diagnose", "new data"}
    assert [problem.points for problem in found] == sorted(problem.points for problem in found)
    assert sum(problem.points for problem in found) == 10
