"""Each speed-up gives what its plain version gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial import cKDTree
from sklearn.datasets import load_digits

from chapter3lib import SVC, datasets
from chapter3lib.algorithms import kernels, smo
from chapter3lib.algorithms.fast.neighbours import nearest, nearest_labels
from chapter3lib.algorithms.fast.sums import rbf_in_place, rbf_sums_on_grid
from chapter3lib.algorithms.minkowski import brute_force

ORDERS = [1, 1.5, 1.7, 2, 2.5, 3, 3.5, 4, 10, 500, np.inf]
random, moons, iris = np.random.RandomState(0), datasets.moons(), datasets.iris()
X, Q, y = random.randn(60, 4), 2 * random.randn(300, 4), np.arange(60) % 4
Q[:, 3] = 1  # held, as in a slice
CASES = {
    "moons": (moons.X, moons.y, np.vstack([moons.X, moons.X_test[:250]])),
    "iris, with repeated rows": (iris.X, iris.y, np.vstack([iris.X, iris.X_test])),
    "plain": (X, y, Q),
    "a lattice": (X.round(), y, (2 * Q).round() / 2),
    "lopsided": (X * [1e-3, 1, 1e6, 1] + 1e7, y, Q * [1e-3, 1, 1e6, 1] + 1e7),
    "many classes": (X, 5 * np.arange(60), Q),
}


def same_labels(X, y, Q, k, p):
    plain = brute_force(Q, X, k, p)
    return all(
        np.array_equal(np.sort(nearest_labels(Q, X, y, k, p, index)), np.sort(y[plain[1]]))
        and np.array_equal(nearest(Q, X, k, p, index), plain)
        for index in (None, cKDTree(X))
    )


@pytest.mark.parametrize("p", ORDERS)
@pytest.mark.parametrize("case", CASES)
def test_nearest_labels(case, p):
    assert all(same_labels(*CASES[case], k, p) for k in (1, 2, 7, 30, 60))


@given(st.data(), st.sampled_from(ORDERS), st.integers(1, 10), st.integers(1, 40))
def test_nearest_labels_on_awkward_numbers(data, p, m, n):
    values = st.integers(-3, 3).map(lambda i: i / 10) | st.floats(-1e6, 1e6)
    X, Q = (data.draw(arrays(float, (rows, m), elements=values)) for rows in (n, 4))
    assert same_labels(X, np.arange(n), Q, data.draw(st.integers(1, n)), p)


@pytest.mark.parametrize("k", [1, 5, 27, 28])
def test_nearest_labels_among_many_rows_of_many_features(k):
    X, y = load_digits(return_X_y=True)  # 1,797 rows: five are left over from the piles of eight
    assert same_labels(X, y, np.vstack([X[-8:], (X[:40] + X[40:80]) / 2]), k, 2)


@pytest.mark.parametrize("p", [1, 2, 7, np.inf])
@pytest.mark.parametrize("unit", [1e-140, 0.1, 1e140])
def test_nearest_labels_among_many_ties(p, unit):
    X, Q = ((8 * moons.X_test[rows]).round() * unit for rows in (slice(1200), slice(-60, None)))
    assert all(same_labels(X, moons.y_test[:1200], Q, k, p) for k in (1, 9))


@pytest.mark.parametrize("gamma", [1e-3, 1, 1e3])
def test_the_rbf_kernel(gamma):
    assert rbf_in_place(Q, X, gamma) == pytest.approx(kernels.rbf(Q, X, gamma), abs=1e-100)
    xs, ys, weights = np.linspace(-2, 2, 7), np.linspace(-1, 3, 5), X[:, 2]
    spots = np.array([(x, y) for y in ys for x in xs])
    plain = kernels.rbf(spots, X[:, :2], gamma) @ weights
    assert rbf_sums_on_grid(xs, ys, X[:, :2], weights, gamma).ravel() == pytest.approx(plain)


def test_moving_the_free_set_ends_where_pair_steps_do_but_sooner(monkeypatch):
    quick = SVC(C=100, gamma=1, tol=1e-7).fit(moons.X, moons.y)
    monkeypatch.setattr(smo, "PATIENCE", 10**9)
    plain = SVC(C=100, gamma=1, tol=1e-7).fit(moons.X, moons.y)
    assert quick.decision_function(Q[:, :2]) == pytest.approx(
        plain.decision_function(Q[:, :2]), abs=1e-4
    )
    assert 5 * quick.n_iter_ < plain.n_iter_
