"""Softmax regression and Newton's method, against scikit-learn and their own plain versions."""

from itertools import islice

import numpy as np
import pytest
from scipy import sparse, special
from sklearn.datasets import load_digits, load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

import chapter3lib as c3
from chapter3lib.algorithms import softmax_cost as module
from chapter3lib.algorithms.fast.softmax_step import step_without_hessian
from chapter3lib.algorithms.linear import with_ones
from chapter3lib.algorithms.newton import line_search, newton_steps, solve, until_settled
from chapter3lib.algorithms.softmax_cost import softmax, softmax_cost, softmax_hessian
from tests.helpers import passes_estimator_checks

iris = c3.datasets.iris()


def blobs(seed, n, m, M, apart=1.0):
    """Classes of unequal size, each with at least one row."""
    random = np.random.RandomState(seed)
    y = np.r_[np.arange(M), random.choice(M, n - M, p=random.dirichlet(np.full(M, 3)))]
    return random.randn(n, m) + apart * random.randn(M, m)[y], y


def theta_of(model):
    return np.c_[model.coef_, model.intercept_]


def test_the_contract():
    assert passes_estimator_checks(c3.SoftmaxRegression())


def test_softmax_is_scipys_at_any_size():
    Z = np.random.RandomState(0).randn(6, 4) * np.logspace(-3, 5, 6)[:, None]
    assert softmax(Z) == pytest.approx(special.softmax(Z, axis=1), rel=1e-12)
    assert softmax(np.array([-1000.0, -1000.0])).tolist() == [0.5, 0.5]


def test_the_gradient_and_the_hessian_are_the_costs_slopes():
    X, y = blobs(0, 30, 2, 4)
    cost, theta = softmax_cost(X, y, 0.7), np.random.RandomState(0).randn(4, 3)
    pairs = [(cost(theta + d), cost(theta - d)) for d in 1e-6 * np.eye(12).reshape(12, 4, 3)]
    slopes = [(up[0] - down[0]) / 2e-6 for up, down in pairs]
    curvatures = np.array([(up[1] - down[1]).ravel() / 2e-6 for up, down in pairs])
    assert cost(theta)[1].ravel() == pytest.approx(slopes, abs=1e-6)
    H = softmax_hessian(X, softmax(with_ones(X) @ theta.T), 0.7)
    assert np.abs(H - curvatures).max() < 1e-6


@pytest.mark.parametrize("C", [1e-4, 0.1, 1, 100])
@pytest.mark.parametrize(
    "n, m, M", [(40, 1, 2), (60, 3, 3), (80, 6, 5), (150, 20, 6), (15, 40, 3), (100, 4, 17)]
)
def test_it_finds_scikit_learns_optimum(n, m, M, C):
    for seed in range(3):
        X, y = blobs(seed, n, m, M)
        ours = c3.SoftmaxRegression(C).fit(X, y)
        theirs = LogisticRegression(C=C, solver="newton-cg", tol=1e-12).fit(X, y)
        assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-6)
        # One number added to every intercept changes nothing, so rounding lets theirs drift.
        drift = theirs.intercept_.mean() if M > 2 else 0
        assert ours.intercept_ == pytest.approx(theirs.intercept_ - drift, abs=1e-6)
        assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-6)
        assert np.all(np.diff(ours.costs_) <= 1e-9 * ours.costs_[0])
        assert len(ours.path_) == len(ours.costs_) == ours.n_iter_ + 1 <= 20


@pytest.mark.parametrize("m", [2, 30])
def test_with_no_penalty_the_units_do_not_matter(m):
    X, y = blobs(1, 400, m, 3, apart=0.15)
    units = np.logspace(-6, 6, m)
    plain = c3.SoftmaxRegression(np.inf).fit(X, y)
    theirs = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-10).fit(X, y)
    scaled = c3.SoftmaxRegression(np.inf).fit((X + 1000) * units, y)
    assert plain.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-6)
    assert scaled.coef_ * units == pytest.approx(plain.coef_, abs=1e-6)


def test_two_classes_are_logistic_regression():
    hard = c3.datasets.hard_pair()
    ours, sigmoid = (
        Model(3).fit(hard.X, hard.y) for Model in (c3.SoftmaxRegression, c3.LogisticRegression)
    )
    assert theta_of(ours) == pytest.approx(theta_of(sigmoid))
    assert ours.costs_ == pytest.approx(sigmoid.costs_)
    assert ours.predict_proba(hard.X) == pytest.approx(sigmoid.predict_proba(hard.X))


AWKWARD = {
    "raw wine": load_wine(return_X_y=True),
    "raw digits": tuple(part[:300] for part in load_digits(return_X_y=True)),
    "far apart": blobs(0, 100, 30, 4, apart=50),
    "copies and constants": (np.c_[iris.X, iris.X, np.ones(105)], iris.y),
    "nothing to go on": (np.ones((105, 2)), iris.y),
    "nothing to go on, with many classes": (np.ones((200, 2)), blobs(0, 200, 1, 90)[1]),
    "one row each": (np.eye(10), np.arange(10)),
    "large, and far from 0": (iris.X * 100 + 1e4, iris.y),
    "tiny": (iris.X * 1e-9, iris.y),
}


@pytest.mark.parametrize("C", [1e-8, 1, 1e6])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_end_where_the_gradient_is_zero(name, C):
    X, y = AWKWARD[name]
    model = c3.SoftmaxRegression(C).fit(X, y)
    J, gradient = softmax_cost(X, y, 1 / C)(theta_of(model))
    assert np.all(np.abs(gradient) <= 1e-6 * J * np.abs(with_ones(X)).max(axis=0).clip(1))
    assert model.costs_[-1] == pytest.approx(J)


@pytest.mark.parametrize("lam", [0, 0.01, 10])
@pytest.mark.parametrize("seed", range(3))
def test_the_fast_step_is_nearly_the_plain_one(seed, lam):
    X, y = blobs(seed, 200, 8, 5)
    X *= np.logspace(-2, 2, 8)
    theta = np.random.RandomState(seed).randn(5, 9) / with_ones(X).max(axis=0)
    theta -= theta.mean(axis=0)
    P, gradient = softmax(with_ones(X) @ theta.T), softmax_cost(X, y, lam)(theta)[1]
    H = softmax_hessian(X, P, lam)
    plain = solve(H, gradient).ravel()
    gap = step_without_hessian(with_ones(X), P, lam, gradient).ravel() - plain
    assert gap @ H @ gap < 0.01 * (plain @ H @ plain)  # it gains 99% of what the plain step does


def test_both_steps_lead_to_one_fit(monkeypatch):
    X, y = blobs(0, 120, 10, 4)
    fits = []
    for small in (0, 1000):
        monkeypatch.setattr(module, "SMALL", small)
        fits.append(theta_of(c3.SoftmaxRegression(10).fit(X, y)))
    assert fits[0] == pytest.approx(fits[1], abs=1e-6) and np.any(fits[0] != fits[1])


def test_one_newton_step_reaches_the_bottom_of_a_parabola():
    H, bottom = np.array([[1e8, 10], [10, 1e-4]]), np.array([3.0, -2.0])

    def cost(theta):
        return (theta - bottom) @ H @ (theta - bottom) / 2 + 1, H @ (theta - bottom)

    steps = newton_steps(cost, lambda _, gradient: solve(H, gradient), np.zeros(2))
    path, costs, settled = until_settled(steps, np.eye(2)[:, :1], 10, 1e-6)
    assert settled and len(path) == 3 and path[1] == pytest.approx(bottom)
    assert costs[1] == pytest.approx(1)


def test_the_line_search_rescues_a_step_that_overshoots():
    def cost(theta):
        return np.logaddexp(theta, -theta).sum(), np.tanh(theta)

    start = np.array([3.0])
    full = np.tanh(start) * np.cosh(start) ** 2
    assert cost(start - full)[0] > 90
    assert line_search(cost, start, cost(start)[0], full)[0] == pytest.approx(start - full / 32)
    steps = newton_steps(cost, lambda theta, slope: slope * np.cosh(theta) ** 2, start)
    assert next(islice(steps, 8, None))[0] == pytest.approx([0], abs=1e-12)


@pytest.mark.parametrize("X, y", [(iris.X, iris.y), blobs(0, 100, 30, 4, apart=3)])
def test_with_no_minimum_it_says_why(X, y):
    with pytest.warns(ConvergenceWarning, match="separa.*finite"):
        model = c3.SoftmaxRegression(np.inf).fit(X, y)
    assert model.score(X, y) > 0.9 and np.isfinite(model.coef_).all()


def test_a_penalty_that_is_lost_in_rounding_warns_but_finds_the_lowest_cost():
    """Setosa is separable, so what is left of J is the hard pair's. Whether the steps settle at the
    usual `tol` depends on the processor's rounding; at this one they cannot."""
    hard = c3.datasets.hard_pair()
    with pytest.warns(ConvergenceWarning, match="lower C, or scale"):
        model = c3.SoftmaxRegression(1e6, tol=1e-300).fit(iris.X * 1e6, iris.y)
    lowest = c3.LogisticRegression(np.inf).fit(hard.X, hard.y).costs_[-1]
    assert model.costs_[-1] == pytest.approx(lowest, rel=1e-10)


def test_too_few_steps_warn():
    with pytest.warns(ConvergenceWarning, match="in 2 steps. Raise max_iter"):
        assert c3.SoftmaxRegression(max_iter=2).fit(iris.X, iris.y).n_iter_ == 2


def test_labels_may_be_words():
    names = np.array(iris.class_names)[::-1]
    words, numbers = (c3.SoftmaxRegression().fit(iris.X, y) for y in (names[iris.y], iris.y))
    assert np.array_equal(words.predict(iris.X), names[numbers.predict(iris.X)])


@pytest.mark.parametrize(
    "settings, X, y, message",
    [
        ({"C": 0}, iris.X, iris.y, "C must be a number above 0, not 0. Try C=1"),
        ({"C": np.nan}, iris.X, iris.y, "C must be"),
        ({"C": "1"}, iris.X, iris.y, "C must be"),
        ({"max_iter": 0}, iris.X, iris.y, "max_iter must be a whole number"),
        ({"tol": -1}, iris.X, iris.y, "tol must be"),
        ({}, [[0], [np.nan], [1]], [0, 1, 2], "NaN.*row 1, column 0"),
        ({}, iris.X * 1e200, iris.y, "too extreme"),
        ({}, iris.X, iris.y[:9], "105 rows but y has 9 labels"),
        ({}, iris.X, iris.y * 0, "only one class"),
        ({}, iris.X, iris.X[:, 0], "continuous"),
        ({}, iris.X, np.eye(3)[iris.y], "1d array"),
        ({}, sparse.csr_array(iris.X), iris.y, "dense data is required"),
    ],
)
def test_bad_input(settings, X, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        c3.SoftmaxRegression(**settings).fit(X, y)
