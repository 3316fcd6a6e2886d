import math
import warnings
from contextlib import suppress

import numpy as np
import pytest
import sympy as sp
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures

import chapter3lib as c3
from chapter3lib.exercises import sigmoid_logit as exercises
from chapter3lib.panels import sigmoid_logit as panels
from chapter3lib.panels.sigmoid_logit.panels import CONTOURS
from tests.formulas import is_zero, parse, sigma, symbols

flowers = c3.datasets.widths()
z, phat, tau = symbols("z phat tau")
LOGIT = r"\log\frac{\hat{p}}{1 - \hat{p}}"


@pytest.fixture(scope="module")
def curve():
    return panels.curve()


def test_the_opening_picture(says):
    x, y = flowers.X[:, 0], flowers.y == 2
    assert sorted(flowers.y[x == 1.7]) == [1, 2]
    says(f"{np.sum(~y)} versicolor and {np.sum(y)} virginica", "petals 1.7 cm wide")
    low, high = np.polyval(np.polyfit(x, y, 1), [x.min(), x.max()])
    assert low < 0 and high > 1


def test_one_probability_by_hand(says, holds):
    z = f"{c3.logit(0.8):.2f}"
    says(rf"\log 4 \approx {z}", f"The logit of 0.8 is {z}", rf"we need $z \ge {z}$")
    says(rf"e^{{{z}}} \approx {np.exp(float(z)):.2g}$")
    says(rf"e^{{-{z}}} \approx {np.exp(-float(z)):.2f}$")
    assert holds("4/(1 + 4) = 0.8") == holds("1/(1 + 0.25) = 0.8")
    holds(r"9 \times 0.2 = 1.8")


def test_three_scales(says, read, holds):
    panel = panels.scales()
    assert read(panel)["odds of p̂"] == "1"  # it opens away from the answer
    panel.set(p=0.8)
    shown = dict(panel.readout.typeset)
    says(f"the odds are {shown['odds of p̂']} and {shown['odds of 1 − p̂']},")
    says(f"the logits are {shown['logit of p̂']} and {shown['logit of 1 − p̂']}.")
    for low, high in ((0.5, 0.59), (0.9, 0.99)):
        gain = c3.logit(high) - c3.logit(low)
        says(f"{low:.2f} to {high:.2f} it rises by {gain:.2f}")
    holds(r"\log\frac{1 - \hat{p}}{\hat{p}} = -" + LOGIT, phat=sigma(z))


@pytest.mark.thorough
@pytest.mark.parametrize(
    "step",
    [
        r"\log\dfrac{\hat{p}}{1 - \hat{p}} = z",
        r"\dfrac{\hat{p}}{1 - \hat{p}} = e^{z}",
        r"\hat p = e^{z}(1 - \hat p) = e^{z} - e^{z}\hat p",
        r"\hat p + e^{z}\hat p = e^{z}",
        r"\hat p\,(1 + e^{z}) = e^{z}",
        r"\hat p = \dfrac{e^{z}}{1 + e^{z}}",
        r"\hat p = \dfrac{e^{z}e^{-z}}{e^{-z} + e^{z}e^{-z}} = \dfrac{1}{e^{-z} + 1}",
        r"\hat p = \sigma(z) = \frac{1}{1 + e^{-z}}",
    ],
)
def test_each_step_has_the_sigmoid_as_its_only_solution(step, holds):
    holds(step, phat=sigma(z))
    left, right = map(parse, step.split("=")[:2])
    (solution,) = sp.solve(left - right, phat)
    assert is_zero(solution - sigma(z))


def test_the_shape_of_the_sigmoid(says, formula, holds):
    assert is_zero(formula(LOGIT).diff(phat) - 1 / (phat * (1 - phat)))  # it always rises
    assert is_zero(sigma(formula(LOGIT)) - phat)
    assert [sp.limit(sigma(z), z, end) for end in (-sp.oo, sp.oo)] == [0, 1]
    holds(r"e^{z}e^{-z} = 1")
    holds(r"\sigma(0) = \tfrac12")
    holds(
        r"1 - \sigma(z) = \frac{1 + e^{-z} - 1}{1 + e^{-z}} = \frac{e^{-z}}{1 + e^{-z}}"
        r" = \sigma(-z)"
    )


def test_a_millimetre(says, read, holds, curve):
    model = c3.LogisticRegression(C=np.inf).fit(flowers.X, flowers.y)
    w, b = model.coef_[0, 0], model.intercept_[0]
    assert (curve.controls["w"].value, curve.controls["b"].value) == (round(w, 2), round(b, 2))
    says(f"fitted model this is {-b / w:.2f} cm")
    first, second = read(curve), read(curve, x=1.8)
    says(f"from 1.6 to 1.7 cm adds {first['step adds to p̂']}")
    says(f"from 1.8 to 1.9 cm adds only {second['step adds to p̂']}")
    p = model.predict_proba([[1.6], [1.7], [1.8], [1.9]])
    ratios = {f"{ratio:.2f}" for ratio in np.exp(np.diff(np.log(p[:, 1] / p[:, 0])))}
    (ratio,) = ratios | {shown["step multiplies odds by"] for shown in (first, second)}
    says(f"multiplies the odds by {ratio}", rf"e^{{{w / 10:.3f}}} \approx {ratio}")
    odds = p[:, 1] / p[:, 0]
    says("odds are {:.2g}. At 1.7 cm they are {:.2g}, and at 1.8 cm they are {:.2g}".format(*odds))
    says(f"about {ratio} times the one before", f"With $w = {w:.2f}$")
    holds(r"\frac{e^{w(x + \delta) + b}}{e^{wx + b}} = e^{wx + w\delta + b - wx - b} = e^{w\delta}")


def test_thresholds(says, read, formula, holds, curve):
    for threshold in (0.1, 0.5, 0.9):
        shown = read(curve, threshold=threshold)
        misses, alarms = (shown[name].split()[0] for name in ("misses", "false alarms"))
        says(f"| {threshold} | {shown['boundary']} | {misses} | {alarms} |")
    says(f"no false alarms, but there are {misses} misses")
    assert alarms == "0" and 1.8 < (c3.logit(0.9) - curve.values["b"]) / curve.values["w"] < 1.805
    says(f"$w = 25$ and $b = -40$, whose middle is at {read(curve, w=25, b=-40)['boundary']}")
    curve.set(b=0)
    assert "outside the picture" in curve.readout.note
    assert read(curve, w=0)["boundary"] == "none"
    assert "every flower gets the same p̂" in curve.readout.note
    assert is_zero(sigma(formula(r"\log\frac{\tau}{1 - \tau}")) - tau)
    holds(r"\log 1 = 0")


def test_the_cheapest_threshold(says):
    steps = [r"c\,\hat p \ge 1 - \hat p", r"(1 + c)\,\hat p \ge 1", r"\hat p \ge \frac{1}{1 + c}"]
    says(r" \iff ".join(steps))
    gaps = [parse(left) - parse(right) for left, right in (s.split(r"\ge") for s in steps)]
    c = symbols("c")
    assert is_zero(gaps[0] - gaps[1]) and is_zero(gaps[1] / (1 + c) - gaps[2])
    even, ninefold = (float(sp.solve(gaps[0].subs(c, cost))[0]) for cost in (1, 9))
    says(f"Equal costs give {even}", f"For $c = 9$, the threshold is {ninefold}")


@pytest.mark.parametrize("kind", [LogisticRegression, c3.LogisticRegression])
def test_a_tie_goes_to_class_0(kind):
    model = kind().fit([[-1], [1]], [0, 1])
    assert model.decision_function([[0]]) == 0 and model.predict([[0]]) == 0


def bend(panel):
    """How far the drawn boundary strays from a straight line."""
    lines = panel.canvas.figure.axes[0].lines
    (boundary,) = (line.get_xydata() for line in lines if line.get_linewidth() == 1.6)
    boundary = boundary[np.isfinite(boundary[:, 0])]
    return np.linalg.svd(boundary - boundary.mean(axis=0), compute_uv=False)[1]


def test_only_new_features_bend_the_boundary(says, read):
    panel, moons, accuracies = panels.contours(), c3.datasets.moons(), []
    for threshold in (0.05, 0.5, 0.95):
        panel.set(threshold=threshold, points=panel.values["points"].moved(0, (2.5, 1.5)))
        assert bend(panel) < 1e-9
    for powers, degree in ((False, 1), (True, 3)):
        shown = read(panel, powers=powers)
        X = PolynomialFeatures(degree, include_bias=False).fit_transform(moons.X)
        accuracies.append(f"{LogisticRegression(tol=1e-8).fit(X, moons.y).score(X, moons.y):.3f}")
        assert (shown["features"], shown["training accuracy"]) == (str(X.shape[1]), accuracies[-1])
    assert bend(panel) > 1
    says("goes from {} to {}".format(*accuracies))


def test_more_than_two_classes(holds):
    holds(r"\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0)")
    iris = c3.datasets.iris()
    assert iris.y_test[1] == 1
    theirs = LogisticRegression(tol=1e-10).fit(iris.X, iris.y)
    powers = np.exp(theirs.decision_function(iris.X))
    assert theirs.predict_proba(iris.X) == pytest.approx(powers / powers.sum(axis=1)[:, None])
    ours = c3.LogisticRegression().fit(iris.X, iris.y).predict_proba(iris.X)
    separate = OneVsRestClassifier(theirs).fit(iris.X, iris.y).predict_proba(iris.X)
    assert ours == pytest.approx(separate, abs=1e-6)


def test_the_exercises_answers():
    assert exercises.smoker.answer == pytest.approx(c3.sigmoid(c3.logit(0.2) + np.log(4)))
    for p in (0.1, 0.5, 0.97):
        assert exercises.scorecard.answer(500 + 20 * np.log2(p / (1 - p))) == pytest.approx(p)
    scores = np.linspace(-10, 10, 41)
    assert exercises.logit.answer(exercises.sigmoid.answer(scores)) == pytest.approx(scores)
    assert c3.sigmoid(40) == 1


def test_a_higher_threshold_never_adds_a_false_alarm_or_removes_a_miss(read, curve):
    shown = [read(curve, threshold=tau) for tau in (0.05, 0.5, 0.9, 0.95)]
    misses, alarms = ([int(s[key].split()[0]) for s in shown] for key in ("misses", "false alarms"))
    assert misses == sorted(misses) and alarms == sorted(alarms, reverse=True)
    assert shown[-1]["misses"] == shown[-2]["misses"]  # but a change need not trade anything


def test_w_moves_the_middle_unless_b_is_zero(says, read, curve):
    says("and moves it too, unless $b = 0$")
    for b, middles in ((0, 1), (-20, 2)):
        assert len({read(curve, w=w, b=b)["boundary"] for w in (10, 20)}) == middles


def test_the_contours_are_closest_near_a_half():
    gaps = np.diff(c3.logit(CONTOURS))
    assert gaps[1:3].max() < gaps[[0, 3]].min()


def test_the_suggested_edit(edited, read, says):
    line = '"cost": 9 * misses + false_alarms,'
    classify = edited('"misses":', f'{line} "misses":')
    panel = panels.curve(classify)
    usual, low = (read(panel, threshold=tau)["cost"] for tau in (0.5, 0.1))
    says(f"`{line}`", f"The cost is {usual} at a threshold of 0.5, and {low} at 0.1")
    model = {name: panel.values[name] for name in ("w", "b", "x")}
    for tau in panel.controls["threshold"].stops():
        _, numbers = classify(flowers.X, flowers.y, threshold=tau, **model)
        assert numbers["cost"] >= int(low)


def test_another_rule_moves_the_boundary_and_drops_the_line_of_code(edited, read, curve):
    panel = panels.curve(edited("c3.logit(threshold)", "c3.logit(0.9)"))
    assert panel.readout.numbers == read(curve, threshold=0.9)
    assert panel.image.tobytes() == curve.image.tobytes()
    assert curve.readout.code.endswith(">= 0.9") and not panel.readout.code


def plain(z):
    return 1 / (1 + np.exp(-z))


def both_branches(z):
    return np.where(z >= 0, plain(z), np.exp(np.minimum(z, 0)) / (1 + np.exp(z)))


def silenced_by_numpy(z):
    with np.errstate(over="ignore"):
        return plain(z)


def silenced_for_good(z):
    np.seterr(all="ignore")
    return plain(np.asarray(z, dtype=float))


def silenced_by_python(z):
    with warnings.catch_warnings(action="ignore"):
        return plain(z)


@np.vectorize
def caught(z):
    with suppress(OverflowError):
        return 1 / (1 + math.exp(-z))
    return 0.0


def by_masks(z, kind=None):
    p = np.empty_like(z, dtype=kind)
    p[z >= 0], p[z < 0] = plain(z[z >= 0]), 1 - plain(-z[z < 0])
    return p


@pytest.mark.parametrize(
    "attempt, words",
    [
        (plain, "overflows on the way"),
        (both_branches, "overflows on the way"),
        (silenced_by_numpy, "overflows on the way"),
        (silenced_for_good, "overflows on the way"),
        (silenced_by_python, "overflows on the way"),
        (np.errstate(all="ignore")(plain), "overflows on the way"),
        (caught, "overflows on the way"),
        (lambda z: plain(np.clip(z, -900, 900)), "overflows on the way"),
        (by_masks, "whole-number results"),
        (lambda z: plain(np.clip(z, -15, 15)), "should be"),
        (lambda z: c3.sigmoid(z).ravel(), "should be"),
        (lambda z: by_masks(z, float), "Right"),
        (lambda z: plain(np.clip(z, -250, 250)), "Right"),
        (lambda z: (1 + np.tanh(z / 2)) / 2, "Right"),
        (lambda z: np.exp(-np.logaddexp(0, -z)), "Right"),
        (c3.sigmoid, "Right"),
        (expit, "Right"),
    ],
)
def test_a_students_sigmoid(attempt, words):
    settings, feedback = np.geterr(), exercises.sigmoid.check(attempt)
    assert words in repr(feedback) and (feedback.status == "right") == (words == "Right")
    assert np.geterr() == settings


@pytest.mark.parametrize(
    "name, attempt, status",
    [
        ("smoker", "1/2", "right"),
        ("smoker", "50%", "right"),
        ("smoker", "a half", "right"),
        ("smoker", 0.504, "wrong"),
        ("scorecard", lambda points: 1 / (1 + 2 ** ((500 - points) / 20)), "right"),
        ("scorecard", lambda points: c3.sigmoid((points - 500) * math.log(2) / 20), "right"),
        ("scorecard", lambda points: 1 / (1 + 2 ** ((500 - points) // 10 / 2)), "wrong"),
        ("logit", lambda p: -np.log(1 / p - 1), "right"),
        ("logit", lambda p: 2 * np.arctanh(2 * p - 1), "right"),
        ("logit", lambda p: np.log(p / (1 - p + 1e-6)), "wrong"),
        ("logit", lambda p: np.clip(c3.logit(p), -8, 8), "wrong"),
    ],
)
def test_a_students_other_answers(name, attempt, status):
    assert getattr(exercises, name).check(attempt).status == status


@pytest.mark.parametrize("floor", [1e-5, 1e-7])
def test_a_clipped_logit_is_no_inverse(floor):
    def clipped(p):
        return c3.logit(np.clip(p, floor, 1 - floor))

    assert exercises.logit.check(clipped).status == "wrong"


def test_the_solutions_logit_brings_the_scores_back():
    scores = np.linspace(-20, 20, 41)
    assert exercises.logit.answer(expit(scores)) == pytest.approx(scores, abs=1e-6)
