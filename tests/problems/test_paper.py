"""The problems for paper. Where a library can work one out from its data, it is asked to."""

import re

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax
from sklearn.metrics import hinge_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from chapter3lib.app.course import lesson_files
from chapter3lib.app.export.posed import POINTS, versions
from chapter3lib.problems.paper.finding import paper_problems
from chapter3lib.problems.sheet import problems_of
from tests.exercises.test_every_exercise import test_exercise as holds_as_an_exercise

LESSONS = [lesson.stem[3:] for lesson in lesson_files() if "01" <= lesson.name[:2] <= "20"]
PAPER = {key: each for lesson in LESSONS for key, each in paper_problems(lesson).items()}


def drawn(key, count):
    return [posed for _, (posed,) in zip(range(count), versions({key: PAPER[key]}, "test"))]


def well_posed(key, count):
    variants = drawn(key, count)
    assert len(variants) == count
    for posed in variants:
        holds_as_an_exercise(posed.task.exercise)
        words = " ".join([posed.text, posed.solution, posed.task.alt, *posed.mistakes])
        assert not re.search(r"np\.(float|int)\d|\bnan\b|given\.|\d\.\d{7}|\de-\d", words)
        assert not re.search(r"\b(blue|orange)\b", words)
        assert not re.search(r"(?m)^ *[^-\d\s].*\n *(1\.|[-+*])( |$)", words)  # a stray list
        assert [b.label for b in posed.blanks] == [b.label for b in variants[0].blanks]
        assert sum(b.points for b in posed.blanks) == POINTS
        assert all(b.points and (b.tolerance or b.value == round(b.value, 4)) for b in posed.blanks)
        for remark, values in posed.mistakes.items():
            assert not all(b.accepts(value) for b, value in zip(posed.blanks, values)), remark


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_two_and_the_new_ones_are_no_homework(lesson):
    problems = paper_problems(lesson)
    assert len(problems) >= 2
    for key, problem in problems.items():
        assert (key in problems_of(lesson)) == bool(problem.stub)


@pytest.mark.parametrize("key", PAPER)
def test_it_is_well_posed(key):
    well_posed(key, 2)


@pytest.mark.thorough
def test_no_picture_is_cut_off():
    for key in PAPER:
        (posed,) = drawn(key, 1)
        if figure := posed.figure():
            inked = figure.get_tightbbox()
            assert figure.bbox_inches.contains(*inked.min), key
            assert figure.bbox_inches.contains(*inked.max), key
            assert len(posed.task.alt) > 30 and figure.axes[0].get_xlabel()


def answers(key):
    return [(posed.task.given, [b.value for b in posed.blanks]) for posed in drawn(key, 8)]


def test_the_multipliers_are_scikit_learns():
    for given, answer in answers("svm_dual_smo.read_multipliers"):
        model, alpha = (
            SVC(kernel="linear", C=1e3, tol=1e-8).fit(given["X"], given["t"]),
            np.zeros(5),
        )
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        assert answer == pytest.approx(alpha[:3], abs=2e-4)


def test_the_slack_is_the_hinge_loss():
    for given, answer in answers("slack.read_slack"):
        z = given["X"] @ given["w"] + given["b"]
        slack = 8 * hinge_loss(given["t"], z)
        cost = np.linalg.norm(given["w"]) ** 2 / 2 + given["C"] * slack
        assert answer == pytest.approx([np.sum(np.sign(z) != given["t"]), slack, cost])


def test_the_threshold_is_the_svms():
    for given, (number, threshold) in answers("xor_kernel_trick.choose_feature"):
        x1, x2 = given["X"].T
        feature = [x1**2, x2**2, x1 * x2, x1**2 + x2**2][int(number) - 1][:, None]
        model = SVC(kernel="linear", C=1e3, tol=1e-8).fit(feature, given["t"])
        assert model.score(feature, given["t"]) == 1
        assert threshold == pytest.approx(-model.intercept_[0] / model.coef_[0, 0], abs=1e-3)


def test_the_similarities_have_a_negative_eigenvalue():
    for given, (_, square, _) in answers("kernel_methods.not_a_kernel"):
        assert square < 0 and np.linalg.eigvalsh(given["G"]).min() < 0


def test_the_votes_are_scikit_learns():
    for given, (third, votes, first_change) in answers("knn.read_votes"):
        models = {k: KNeighborsClassifier(k).fit(given["X"], given["t"]) for k in (1, 3, 5, 7)}
        said = {k: model.predict([given["query"]])[0] for k, model in models.items()}
        assert third == models[3].kneighbors([given["query"]])[1][0, 2] + 1
        assert votes == pytest.approx(5 * models[5].predict_proba([given["query"]])[0, 1])
        assert first_change == min(k for k in said if said[k] != said[1])


def test_the_softmax_slopes_are_the_losss():
    for given, answer in answers("softmax_newton.three_sigmoids"):

        def loss(change, given=given):
            return -log_softmax(given["z"] + change * given["x"])[given["true"]]

        slopes = approx_fprime(np.zeros(3), loss)[[given["true"], given["other"]]]
        assert answer == pytest.approx([np.exp(-loss(0)), *slopes], abs=1e-4)
