import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.ndimage import label

import chapter3lib as c3
from chapter3lib.app.grading.lessons import course
from chapter3lib.exercises import start_here as exercises
from chapter3lib.live.saving import CLICK
from chapter3lib.live.view import View
from chapter3lib.plotting.grid import on_grid, padded_limits
from chapter3lib.problems import progress
from tools.build_notebooks import NOTEBOOKS, SOURCES, read_source
from tools.minutes import minutes

moons = c3.datasets.moons()
CORE = ["00", "01", "02", "03", "04", "05", "06", "09", "11", "12", "14"]


def patches(k):
    model = c3.KNeighborsClassifier(k).fit(moons.X, moons.y)
    grid = on_grid(model.predict, padded_limits(moons.X), 150)
    sizes = [np.bincount(label(grid == c)[0].ravel())[1:] for c in (0, 1)]
    return np.sum(np.concatenate(sizes) > 4)


def test_first_slider(says, read, holds):
    holds("3/4 = 0.75")
    panel = c3.explore(c3.KNeighborsClassifier(1), moons.X, moons.y, n_neighbors=(1, 100))
    says(f"on the training examples is {read(panel)['training accuracy']}")
    says(f"it is only {read(panel, n_neighbors=15)['training accuracy']}")
    assert patches(1) > 6 and patches(15) == 2


def test_fifteen_neighbours_do_better_on_new_points(says):
    one, many = (c3.KNeighborsClassifier(k).fit(moons.X, moons.y) for k in (1, 15))
    few, more = (model.score(moons.X_test, moons.y_test) for model in (one, many))
    says(f"is {more:.3f} with 15 neighbours, and only {few:.3f} with one")
    assert round(1 / (1 - few)) == 7 and "one new point in seven" in exercises.quiz.markdown
    disputed = one.predict(moons.X_test) != many.predict(moons.X_test)
    assert one.score(moons.X_test[disputed], moons.y_test[disputed]) < 0.5


@pytest.mark.thorough
def test_two_neighbours_remove_the_region_of_any_orange_point_among_the_blue(says):
    says("Two are enough")
    spots = np.r_[[[-0.4, 1.2]], np.random.RandomState(0).uniform(-1.5, 2, (200, 2))]
    deep = c3.KNeighborsClassifier(15).fit(moons.X, moons.y).predict_proba(spots)[:, 0] == 1
    assert deep[0] and deep.sum() > 20
    for spot in spots[deep]:
        X, y = np.vstack([moons.X, spot]), np.append(moons.y, 1)
        assert [c3.KNeighborsClassifier(k).fit(X, y).predict([spot])[0] for k in (1, 2)] == [1, 0]


@pytest.mark.parametrize(
    "in_the_lesson, in_the_player",
    [
        ("**Reset**", '"Reset"'),
        ("**Copy code**", '"Copy code"'),
        ("**Show code**", '"Show code"'),
        ("**A click**", '"A click"'),
        ('"removes a point"', '"removes a point"'),
        ("**▶**", '"▶'),
        ("**+1**", '"+1"'),
        ("**N** and **P**", "N and P pick a point"),
        ("**+** adds one beside", "+ adds one beside"),
        ("**Delete** removes", "Delete removes"),
    ],
)
def test_the_controls_have_the_names_that_it_gives(says, in_the_lesson, in_the_player):
    says(in_the_lesson)
    assert in_the_player in View._esm


def test_a_slider_of_your_own_redraws_the_regions(cells, monkeypatch):
    (function,) = (cell.source for cell in cells if "def show_vote" in cell.source)
    (to_type,) = re.findall(r"```python\n(.*?)```", "".join(c.source for c in cells), re.DOTALL)
    shown = []

    def show(alt):
        figure = plt.gcf()
        figure.canvas.draw()
        shown.append((alt, bytes(figure.canvas.buffer_rgba())))
        plt.close(figure)

    monkeypatch.setattr(c3, "show", show)
    exec(f"{function}\n{to_type}", names := {"c3": c3, "moons": moons})
    slider = names["show_vote"].widget.children[0]
    assert (slider.min, slider.value, slider.max) == (1, 5, 50)
    slider.value = 50
    (_, opening), (alt, moved) = shown[0], shown[-1]
    assert "50 neighbours" in alt and moved != opening


def test_it_gives_the_same_way_back_as_a_still_does(says):
    says("Click a still picture to make it work again")
    assert "click it to make it work" in CLICK


def test_a_typical_lesson_takes_what_it_says(says):
    says("takes at most 45 minutes. Allow about half an hour more")
    times = [minutes(read_source(source).cells) for source in SOURCES[1:]]
    assert max(each["main"] for each in times) <= 45
    assert 20 <= np.median([each["exercises"] for each in times]) <= 35


@pytest.mark.parametrize(
    "attempt, status",
    [
        (lambda y, p: sum(a == b for a, b in zip(y, p)) / len(y), "right"),
        (lambda y, p: 1 - np.count_nonzero(y != p) / y.size, "right"),
        (lambda y, p: round(np.mean(y == p), 2), "wrong"),
        (lambda y, p: np.mean(y.astype(bool) == p.astype(bool)), "wrong"),
        (lambda y, p: np.mean([np.mean(p[y == label] == label) for label in set(y)]), "wrong"),
        (lambda y, p: np.mean(np.sort(y) == np.sort(p)), "wrong"),
    ],
)
def test_a_students_accuracy(attempt, status):
    assert exercises.accuracy.check(attempt).status == status


def test_the_map_has_a_cell_of_its_own_with_a_line_for_each_lesson(says, cells):
    says(f"{len(moons.X_test):,} *test* points")
    (the_map,) = (cell.source for cell in cells if cell.source.startswith("- [01"))
    for line, source in zip(the_map.splitlines(), SOURCES[1:], strict=True):
        title = re.search(r"(?m)^# (\d\d · .*)", source.read_text("utf-8"))[1]
        assert line.startswith(f"- [{title}]({source.stem}.ipynb)")
        assert ("(core)" in line) == (source.name[:2] in CORE)


def test_the_core_course_needs_no_other_lesson(says):
    says(f"**core course** is lessons {', '.join(CORE[:-1])} and {CORE[-1]}, in that order")
    for place, number in enumerate(CORE):
        opening = SOURCES[int(number)].read_text("utf-8").partition('"setup"')[0]
        assert set(re.findall(r"\]\((\d\d)_", opening)) <= set(CORE[:place]), number


def test_progress_counts_the_checks_that_the_grader_counts(says):
    says("shows which exercises and problems you have solved")
    for lesson in course():
        assert tuple(progress._results(NOTEBOOKS / f"{lesson.name}.ipynb")) == lesson.exercises
