import re

import numpy as np
import pytest
import sympy as sp
from numpy.polynomial.polynomial import polyval, polyval2d, polyvander
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from chapter3lib.exercises import bias_variance as exercises
from chapter3lib.panels.bias_variance import panels
from chapter3lib.panels.bias_variance.panels import NOISE
from tests.formulas import parse, symbols

INPUTS, _ = panels.wave(20)
GRID, TRUTH = panels.wave(200)
g, f, eps, mean, second, sd = symbols("g f varepsilon mean second s")
MEANINGS = {"y": f + eps, "G": mean, "u": g - mean, "B": mean - f}


def errors(degree, lam=0, seed=0):
    return panels.refit(degree, lam, seed)[1]


def expectation(expression):
    """All that is assumed: g and ε are independent, E[ε] = 0 and E[ε²] = s²."""
    of_g, of_eps = (1, mean, second), (1, 0, sd**2)
    return sum(c * of_g[i] * of_eps[j] for (i, j), c in sp.Poly(expression, g, eps).terms())


def is_true(chain):
    """Is each side equal to the first, once every expectation has been worked out?"""
    known, names = dict(MEANINGS), iter("HIJKLMNOPQ")

    def work_out(match):
        known[name := next(names)] = expectation(parse(match[1], **MEANINGS))
        return f" {name} "

    plain = re.sub(r"\\mathbb\{E\}\[(.*?)\]", work_out, chain.replace(r"\bar g", " G "))
    first, *others = (parse(side, **known) for side in plain.split("="))
    return bool(others) and all(sp.expand(first - other) == 0 for other in others)


def test_every_displayed_step_of_the_decomposition(cells):
    text = "\n".join(cell.source for cell in cells if re.search(r"\*\*Step \d\.", cell.source))
    steps = [step.rstrip(".") for step in re.findall(r"\$\$(.*?)\$\$", text)]
    assert len(steps) == 6 and all(map(is_true, steps))
    assert not is_true(steps[-1].replace(r"+ s^2", ""))
    assert not is_true(steps[1].replace("+ 2Bu", "- 2Bu"))


def test_a_training_points_noise_is_not_independent_of_the_fit():
    Y = panels.wave_samples(0)
    fitted = polyval(INPUTS, panels.fit_polynomial(INPUTS, Y.T, 5))
    deviation, noise = fitted - fitted.mean(axis=0), Y - np.sin(np.pi * INPUTS)
    assert np.all(np.mean(deviation * noise, axis=0) > 0)


def test_one_fit(says):
    shown = {d: panels.fit_one_sample(panels.measurements(0).X, d)[1] for d in range(1, 16)}
    training = [float(numbers["training error"]) for numbers in shown.values()]
    assert training == sorted(training, reverse=True)
    says(f"from {shown[3]['test error']} at degree 3 to {shown[15]['test error']} at degree 15")
    weights = panels.fit_polynomial(INPUTS, panels.wave_samples(0)[:20].T, 15)
    assert np.median(np.abs(weights).max(axis=0)) > 1000
    responses = polyval(GRID, panels.fit_polynomial(INPUTS, np.eye(20), 15))
    assert np.all(np.abs(GRID[np.abs(responses[6:14]).argmax(axis=1)]) > 0.9)


def test_too_few_points_are_explained():
    panel = panels.one_fit()
    points = panel.values["points"]
    for _ in range(19):
        points = points.removed(0)
    panel.set(points=points)
    assert "Too few points" in panel.readout.note and panel.message == ""


def test_with_too_few_points_the_fit_is_still_scikit_learns():
    x, y = INPUTS[3:9], 5 + panels.wave_samples(0)[0, 3:9]
    names = {f.__name__: f for f in (make_pipeline, PolynomialFeatures, LinearRegression)}
    theirs = eval(panels._pipeline(9, 0), names).fit(x[:, None], y)
    ours = polyval(GRID, panels.fit_polynomial(x, y, 9))
    assert ours == pytest.approx(theirs.predict(GRID[:, None]), rel=1e-6)


def test_the_dragged_point_moves_the_ends_most(says):
    says("the point at $x = 0.05$ has been raised to 0.8")
    x, y = INPUTS.copy(), panels.wave_samples(0)[0].copy()
    before = polyval(GRID, panels.fit_polynomial(x, y, 15))
    x[10], y[10] = 0.05, 0.8
    moved = np.abs(polyval(GRID, panels.fit_polynomial(x, y, 15)) - before)
    assert min(moved[:10].max(), moved[-10:].max()) > moved[20:-20].max()


def test_the_training_cost_cannot_choose():
    Y = panels.wave_samples(0)[:20].T

    def J(degree, lam):
        weights = panels.fit_polynomial(INPUTS, Y, degree, lam)
        return np.sum((polyvander(INPUTS, degree) @ weights - Y) ** 2, axis=0)

    assert np.all(np.diff([J(degree, 0) for degree in range(1, 16)], axis=0) < 1e-9)
    for degree in (1, 4, 15):
        assert np.all(np.diff([J(degree, lam) for lam in (0, *panels.PENALTIES)], axis=0) > -1e-9)
    # Under a penalty, a higher degree can raise J. So the lesson's claim is without one.
    assert np.any(np.diff([J(degree, 1) for degree in range(1, 16)], axis=0) > 1e-3)


def test_more_data_does_not_always_lower_the_variance(says):
    def variance(n):
        shares = polyval(GRID, panels.fit_polynomial(np.linspace(-1, 1, n), np.eye(n), 15))
        return np.sum(shares**2)

    assert variance(16) > 10 * variance(8)
    says("Here, with ten times as many measurements")


def test_the_five_other_boundaries_are_in_a_draft_too():
    panel = panels.boundaries()
    panel.change({"degree": 2, "lam": 3.0}, draft=True)
    colours = [line.get_color() for line in panel.canvas.figure.axes[0].lines]
    assert colours.count(panels.OTHER["color"]) == 5


@pytest.fixture(scope="module")
def refits():
    return panels.refits()


def test_the_ends_raise_the_training_error_of_a_line(says):
    assert errors(1)["training error"] > errors(1)["test error"]
    truth = np.sin(np.pi * INPUTS)
    line = np.polynomial.polynomial.polyfit(INPUTS, truth, 1)
    on_training = (polyval(INPUTS, line) - truth) ** 2
    on_test = (polyval(GRID, line) - TRUTH) ** 2
    assert on_test[[0, -1]].min() > on_test[1:-1].max()
    assert on_training.mean() > on_test.mean()
    assert on_training[1:-1].mean() < on_test[1:-1].mean()
    says(f"2 of the {len(INPUTS)} training points, but only 2 of the {len(GRID)} test points")


def test_the_table_and_the_penalty(says, read, refits):
    panel = refits
    for degree in (1, 3, 15):
        says(f"| {degree} | {' | '.join(read(panel, degree=degree).values())} |")
    free, mild, heavy = (read(panel, degree=15, lam=lam) for lam in (0, 0.01, 10))
    says(f"from {free['variance']} to {mild['variance']}, and bias² is only {mild['bias²']}")
    says(f"bias² is {heavy['bias²']}", f"s^2 = {NOISE**2:.2f}")
    assert float(mild["test error"]) < 1.05 * errors(5)["test error"]
    says(f"test error of {mild['test error']}, close to degree 3's {errors(3)['test error']:.3f}")
    assert panels.refits(degree=15).readout.numbers == free
    traces = {f"{errors(15, 0, seed)['bias²']:.3f}" for seed in range(20)}
    assert {"0.000", "0.001"} <= traces
    assert read(panel, seed=0) != read(panel, seed=19)
    line, parabola, wild = map(errors, (1, 2, 15))
    assert parabola["bias²"] == pytest.approx(line["bias²"], abs=1e-4)
    assert parabola["variance"] > line["variance"]
    assert round(wild["variance"] / line["variance"], -1) == 100
    _, line_bias2, _ = panels.refit(1)[0]
    _, _, wild_variance = panels.refit(15)[0]
    assert abs(GRID[wild_variance.argmax()]) > 0.9 and abs(GRID[line_bias2.argmax()]) == 1
    says(f"best degree is {min(range(1, 16), key=lambda d: errors(d)['test error'])},")


@pytest.mark.parametrize("degree, lam", [(1, 0), (5, 0), (15, 0), (15, 0.01)])
def test_the_simulation_against_theory_and_scikit_learn(degree, lam, says, refits):
    (curves, _, _), fits = panels.refit(degree, lam)
    # A fit is linear in the measurements, so its exact variance is known.
    shares = polyvander(GRID, degree) @ panels.fit_polynomial(INPUTS, np.eye(20), degree, lam)
    exact = NOISE**2 * np.mean(np.sum(shares**2, axis=1))
    assert fits["variance"] == pytest.approx(exact, rel=2 * np.sqrt(2 / 500))
    if (degree, lam) == (15, 0):
        says(f"its exact value, {exact:.2f}")
    parts = exercises.parts.answer(curves, TRUTH)
    assert parts == pytest.approx((fits["bias²"], fits["variance"]))
    assert sum(parts) == pytest.approx(np.mean((curves - TRUTH) ** 2))
    refits.set(degree=degree, lam=lam)
    names = {f.__name__: f for f in (make_pipeline, PolynomialFeatures, Ridge, LinearRegression)}
    theirs = eval(refits.readout.code, names).fit(INPUTS[:, None], panels.wave_samples(0)[0])
    assert theirs.predict(GRID[:, None]) == pytest.approx(curves[0], abs=1e-6)


def test_the_penalty_picks_one_cubic(formula, holds):
    x, curve = symbols("x"), formula("(1 - a)x + a x^3")
    assert [curve.subs(x, at) for at in (-1, 0, 1)] == [-1, 0, 1]
    length = holds(r"(1 - a)^2 + a^2 = 2\left(a - \tfrac12\right)^2 + \tfrac12")
    assert sp.expand(length - sum(c**2 for c in sp.Poly(curve, x).coeffs())) == 0
    three = np.array([-1.0, 0, 1])
    assert panels.fit_polynomial(three, three, 3, 1e-8) == pytest.approx([0, 0.5, 0, 0.5], abs=1e-6)


@pytest.mark.thorough
def test_the_moons(says, read):
    panel, data = panels.boundaries(), panels.moon_sample(0)
    line, cubic, free = (read(panel, degree=d) for d in (1, 3, 9))
    train, test = "training accuracy", "test accuracy"
    assert line[train] < cubic[train] < free[train] and cubic[test] > max(line[test], free[test])
    held = read(panel, degree=9, lam=0.1)
    says(f"*down* from {free[train]} to {held[train]}", f"*up* from {free[test]} to {held[test]}")
    assert held[train] < free[train] and held[test] > free[test]
    says(f"On sample {panels.TYPICAL}, raising")
    says(f"accuracy is only {np.mean((panels.true_score(data.X_test) > 0) == data.y_test):.2f}")
    scores = [
        panels.accuracy(panels.fit_boundary(s.X, s.y, 9, 1e-4), s.X_test, s.y_test)
        for s in map(panels.moon_sample, range(20))
    ]
    says(f"runs from {min(scores):.2f} to {max(scores):.2f}")


@pytest.mark.thorough
def test_the_boundaries_disagree_where_there_are_no_data():
    tables = [
        panels.fit_boundary(s.X, s.y, 9, 1e-4) for s in map(panels.moon_sample, range(20, 25))
    ]
    votes = np.mean([panels.score_grid(table, 60) > 0 for table in tables], axis=0)
    X = panels.moon_sample(0).X_test
    on_data = np.mean([polyval2d(*X.T, table) > 0 for table in tables], axis=0)
    corners = votes[np.ix_(np.r_[:12, 48:60], np.r_[:12, 48:60])]
    assert np.mean(corners * (1 - corners)) > np.mean(on_data * (1 - on_data))


def test_the_boundary_is_scikit_learns():
    data = panels.moon_sample(0)
    last = LogisticRegression(C=10, solver="newton-cholesky", tol=1e-12)
    theirs = make_pipeline(PolynomialFeatures(9), StandardScaler(), last).fit(data.X, data.y)
    ours = polyval2d(*data.X.T, panels.fit_boundary(data.X, data.y, 9, 0.1))
    assert ours == pytest.approx(theirs.decision_function(data.X), abs=1e-5)


def test_the_best_shrinkage():
    c, n = symbols("c n")
    bias2, variance, best = exercises.shrinking.answer(c, f, sd, n)
    assert sp.simplify(sp.diff(bias2 + variance, c).subs(c, best)) == 0
    error = sp.expand((c * (f + eps / sp.sqrt(n)) - f) ** 2)
    assert sp.simplify(expectation(error) - bias2 - variance) == 0


@pytest.mark.parametrize(
    "answer, status",
    [
        (("overfitting", "adequate", "underfitting"), "right"),
        (["Overfitted", "Adequate.", "it underfits"], "right"),
        ("over-fit, adequate, under fit", "right"),
        (("not overfit", "adequate", "underfit"), "wrong"),
        (("overfit", "inadequate", "underfit"), "wrong"),
        (("overfit or underfit", "adequate", "underfit"), "wrong"),
        (("overfit", "adequate"), "wrong"),
    ],
)
def test_words_are_read_as_a_teacher_would(answer, status):
    assert exercises.diagnosis.check(answer).status == status


def test_other_answers_on_shrinking():
    def status(bias2, variance, best):
        source = f"lambda c, f, s, n: [{bias2}, {variance}, {best}]"
        return exercises.shrinking.check(eval(source)).status

    right = "(f - c * f) ** 2", "(c * s) ** 2 / n", "1 / (1 + s**2 / (n * f**2))"
    assert status(*right) == "right"
    assert status("(1 - min(c, 1)) ** 2 * f**2", *right[1:]) == "wrong"
    assert status(right[0], "abs(c) * c * s**2 / n", right[2]) == "wrong"
    assert status(*right[:2], "f / (f + s**2 / n)") == "wrong"


@pytest.mark.parametrize(
    "answer, status",
    [
        (lambda P, f: np.array([np.mean((P.mean(0) - f) ** 2), P.var(0).mean()]), "right"),
        (lambda P, f: (np.mean((P - f) ** 2) - P.var(0).mean(), P.var(0).mean()), "right"),
        (lambda P, f: (np.mean((np.median(P, 0) - f) ** 2), P.var(0).mean()), "wrong"),
        (lambda P, f: (np.sum((P.mean(0) - f) ** 2), P.var(0).sum()), "wrong"),
        (lambda P, f: (np.mean((P.mean(0) - f) ** 2), P.std(0).mean() ** 2), "wrong"),
        (lambda P, f: ((P.mean(0) - f) ** 2, P.var(0)), "wrong"),
    ],
)
def test_other_answers_on_the_parts(answer, status):
    assert exercises.parts.check(answer).status == status


def test_the_bias_only_seems_to_dip(says):
    strengths = (0, *panels.PENALTIES)
    assert errors(15, strengths[1])["bias²"] < errors(15, 0)["bias²"]
    # A fit is linear in the measurements, so the true mean fit is the fit to the wave itself.
    means = [panels.fit_polynomial(INPUTS, np.sin(np.pi * INPUTS), 15, lam) for lam in strengths]
    exact = [np.mean((polyval(GRID, mean) - TRUTH) ** 2) for mean in means]
    assert exact[0] < 1e-12 and np.all(np.diff(exact) > 0)
    says("At first bias² seems to dip")


def test_the_small_example_of_the_three_parts(says, holds):
    truth, fits, new = 10, np.array([11, 15]), np.array([9, 11])
    squares = (fits[:, None] - new) ** 2
    bias2, variance, noise = (fits.mean() - truth) ** 2, fits.var(), np.mean((new - truth) ** 2)
    says(*(f"| $g = {fit}$ | {row[0]} | {row[1]} |" for fit, row in zip(fits, squares)))
    says(rf"$\bar g = {fits.mean():g}$", f"bias² is {bias2:g}.", f"so it is {variance:g}.")
    assert holds("(4 + 0 + 36 + 16)/4 = 14") == int(squares.mean()) == squares.mean()
    says(f"${bias2:g} + {variance:g} + {noise:g} = {squares.mean():g}$")


def test_the_small_examples_of_an_error_and_a_penalty(says, holds):
    holds("(0.8 - 1)^2 = 0.04")
    for J, w in ((1, (3, 4)), (5, (1, 1))):
        penalty = np.dot(w, w)  # λ/2 = 1
        says(f"$J = {J}$ and $w = {w}$ has the total ${J} + {penalty} = {J + penalty}$")


def test_the_training_error_keeps_falling(says):
    says("The training error keeps falling")
    by_degree = [errors(degree) for degree in range(1, 16)]
    by_penalty = [errors(15, lam) for lam in np.geomspace(10, 1e-8, 10)]
    for fits in (by_degree, by_penalty):
        assert np.all(np.diff([fit["training error"] for fit in fits]) < 0)
        assert 0 < np.argmin([fit["test error"] for fit in fits]) < len(fits) - 1
