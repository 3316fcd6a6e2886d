import re
from dataclasses import replace

import numpy as np
import pytest
import sympy as sp
from scipy.stats import norm

import chapter3lib as c3
from chapter3lib.exercises import max_margin as exercises
from chapter3lib.panels import max_margin as panels
from tests.formulas import is_zero, parse, symbols

easy = c3.datasets.easy_pair()
margin = exercises.geometric_margin.answer
w1, w2, x1, x2, p2, q2, b, d = symbols("w_1 w_2 x_1 x_2 p_2 q_2 b d")
LENGTH, SCORE = sp.sqrt(w1**2 + w2**2), w1 * x1 + w2 * x2 + b
# p and q stand for x₊ and x₋: any two points that score +1 and −1.
MEANINGS = {"N": LENGTH, "z": SCORE, "p_1": (1 - b - w2 * p2) / w1, "q_1": (-1 - b - w2 * q2) / w1}


def fit(X, y):
    return c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)


def line(model):
    return model.coef_[0], model.intercept_[0]


def in_two_dimensions(latex):
    """Parse LaTeX with each dot product written out in components."""

    def dot(match):
        terms = (f"w_{j} " + re.sub(r"\b([wxpq])\b", rf"\1_{j}", match[1]) for j in (1, 2))
        return f"({' + '.join(terms)})"

    text = latex.replace(r"\lVert w\rVert", " N ").replace("x_+", "p").replace("x_-", "q")
    return parse(re.sub(r"w \\cdot (\\left\(.*?\\right\)|\w)", dot, text), **MEANINGS)


@pytest.fixture
def chain(cells):
    """The displayed formula of a numbered step, split at its equals signs."""
    text = " ".join(cell.source for cell in cells)
    return lambda n: re.search(rf"\*\*Step {n}\..*?\$\$(.*?)\.\$\$", text, re.S)[1].split(" = ")


def common_value(sides):
    first, *others = map(in_two_dimensions, sides)
    assert others and all(is_zero(first - other) for other in others)
    return first


def test_the_distance_step_by_step(chain, says):
    says(r"\lVert w\rVert = \sqrt{w_1^2 + w_2^2}", r"w \cdot w = \lVert w\rVert^2")
    common_value([r"\lVert w\rVert", r"\sqrt{w_1^2 + w_2^2}"])
    common_value([r"w \cdot w", r"\lVert w\rVert^2"])
    score = common_value([rf"w \cdot \left({chain(1)[1]}\right) + b", *chain(2)])
    assert is_zero(score.subs(d, in_two_dimensions(chain(3)[1])))


def test_the_width_step_by_step(chain):
    plus, minus, width = (common_value(chain(n)[1:]) for n in (4, 5, 6))
    assert is_zero(plus - minus) and is_zero(plus + minus - width) and is_zero(width - 2 / LENGTH)
    slip = [r"w \cdot x_+ + b - w \cdot x_- + b", "2 + 2b"]
    right = r"w \cdot (x_+ - x_-)"
    assert all(latex in exercises.quiz.markdown for latex in (*slip, right))
    common_value(slip)
    common_value([r"w \cdot \left(x_+ - x_-\right)", "2"])


def test_placing_the_line_by_hand(says, read):
    panel = panels.by_hand()
    assert read(panel)["on the wrong side"] == "0 of 66"
    shown = read(panel, angle=47, offset=-0.96, reveal=True)
    says(f"47° and an offset of −0.96 give {shown['your margin']}")
    says(f"nothing beats {shown['best margin']}")
    assert shown["best angle, offset"] == "46.9°, -0.965"
    hill = panel.canvas.figure.axes[1].lines[-1].get_ydata()
    assert hill.argmax() == 47 and f"{hill.max():.3f}" == shown["best margin"]
    assert float(read(panel, offset=0)["your margin"]) < 0
    assert panel.readout.note == ""
    panel.set(offset=2)
    assert "outside the picture" in panel.readout.note


def test_scaling_moves_only_the_dashed_lines(says, read):
    panel = panels.rescale()
    assert {0.5, 1, 2} <= set(panel.controls["scale"].stops())
    for scale in (0.25, 0.5, 0.93, 1, 2, 4):
        shown = read(panel, scale=scale)
        says(f"The margin stays at {shown['margin']}")
        assert (shown["1/‖w‖"] == shown["margin"]) == (scale == 1)
        assert (shown["t·z < 1"] == "0 of 66") == (scale >= 1)


def test_only_support_vectors_matter(says, read):
    panel = panels.prune()
    full = read(panel)
    for deleted in (30, 64):
        assert read(panel, deleted=deleted) == full | {"flowers left": f"{66 - deleted}"}
    support = fit(easy.X, easy.y).support_
    says(f"all {66 - len(support)} other", f"at most {len(support)} errors in {len(easy.y)}")
    panel.reset()
    cloud = panel.values["points"]
    for i in support:
        shown = read(panel, points=cloud.removed(i))
        says(f"to {shown['margin']} without the {easy.class_names[easy.y[i]]}")


@pytest.mark.parametrize("make", [panels.by_hand, panels.rescale, panels.prune])
def test_inseparable_points_are_explained(make):
    panel = make()
    cloud = panel.values["points"]
    panel.set(points=cloud.added(easy.X[easy.y == 1].mean(axis=0), 0))
    assert panel.readout.note == panels.INSEPARABLE
    panel.set(points=replace(cloud, y=1 - cloud.y))
    assert "0.529" in panel.readout.numbers.values()


def test_against_the_perceptron(says):
    models = c3.Perceptron().fit(easy.X, easy.y), fit(easy.X, easy.y)
    narrow, wide = (margin(*line(model), easy.X, easy.t) for model in models)
    says(f"{wide:.3f}, is twice the perceptron's {narrow:.3f}", f"all {len(easy.y_test)} test")
    assert round(wide / narrow, 1) == 2
    assert all(model.score(easy.X_test, easy.y_test) == 1 for model in models)
    distances = [easy.t * (easy.X @ w + b) / np.linalg.norm(w) for w, b in map(line, models)]
    for noise, ratio, digits in ((0.3, 3, 0), (1, 1, 1)):
        theirs, ours = norm.cdf(-np.array(distances) / noise).mean(axis=1)
        assert round(theirs / ours, digits) == ratio


def test_the_exercises_answers():
    w, b = line(fit(easy.X, easy.y))
    assert line(fit(10 * easy.X, easy.y))[0] == pytest.approx(exercises.units.answer * w)
    assert np.append(*line(fit([[4, 3], [0, 1]], [1, 0]))) == pytest.approx(
        exercises.two_points.answer
    )
    length = np.linalg.norm(w)
    assert margin(7 * w, 7 * b, easy.X, easy.t) == pytest.approx(1 / length)
    assert margin(w, 0, easy.X, easy.t) < 0
    x = easy.X[0]
    walked = w @ (x + 0.7 * w / length) + b
    assert exercises.walk.answer(length, w @ x + b, walked, 0.7) == pytest.approx((walked, 0.7))
