"""The mathematics, and the data in two dimensions, need NumPy alone: a browser has nothing else."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris, make_circles, make_moons
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from chapter3lib import SVC, datasets
from chapter3lib.algorithms import kernels
from tests.helpers import ROOT

# The estimators, and what serves only them. Any other module must do without SciPy.
FOR_THE_CLASSES = {
    *("adaline", "forest", "kernel_kmeans", "kernel_perceptron", "kernel_ridge", "knn"),
    *("l1_logistic", "logistic", "multiclass", "perceptron", "sgd", "softmax", "svc", "tree"),
    *("contract", "linear_base", "separable", "svc_base"),
    *("fast.basis", "fast.covariance", "fast.l1_newton", "fast.units"),
}
WITH_NUMPY_ALONE = """
import sys, warnings
from importlib import import_module

sys.modules.update(dict.fromkeys(["scipy", "sklearn", "matplotlib", "pandas"]))
for name in sys.argv[1:]:
    import_module(f"chapter3lib.algorithms.{name}")

import chapter3lib as c3
from chapter3lib.algorithms import kernels, smo

data = c3.datasets.hard_pair()
G = kernels.rbf(data.X, data.X, 1)
print(round(smo.solve_dual(G, data.t, 100, 1e-6, 10_000).objective, 3))
print(c3.solve_lp([-1, -1], [[1, 0], [0, 1]], [1, 2]).objective)
with warnings.catch_warnings(record=True) as caught:
    smo.solve_dual(G, data.t, 100, 1e-6, 1)
print(caught[0].message)
"""


def test_the_functions_run_without_scipy_and_scikit_learn():
    folder = ROOT / "chapter3lib/algorithms"
    names = {".".join(p.relative_to(folder).with_suffix("").parts) for p in folder.rglob("*.py")}
    assert names > FOR_THE_CLASSES
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, *names - FOR_THE_CLASSES]
    dual, lowest, warning = subprocess.check_output(command, text=True).splitlines()
    data = datasets.hard_pair()
    model = SVC(C=100, gamma=1, tol=1e-6).fit(data.X, data.y)
    assert float(dual) == pytest.approx(model.dual_objective_[0], abs=1e-3)
    assert float(lowest) == -3 and "had not converged" in warning


def test_the_iris_is_the_one_that_scikit_learn_would_make():
    X, y = load_iris(return_X_y=True)
    np.testing.assert_array_equal(datasets.widths().X, X[y > 0, 3:])
    X, X_test, y, y_test = train_test_split(X[:, 2:], y, test_size=0.3, random_state=0)
    scaler, data = StandardScaler().fit(X), datasets.iris()
    np.testing.assert_allclose(data.X, scaler.transform(X), rtol=0, atol=1e-15)
    np.testing.assert_allclose(data.X_test, scaler.transform(X_test), rtol=0, atol=1e-15)
    assert (data.y.tolist(), data.y_test.tolist()) == (y.tolist(), y_test.tolist())


@pytest.mark.parametrize(
    ("ours", "theirs", "shape"),
    [
        (datasets.moons, make_moons, {"noise": 0.3}),
        (datasets.rings, make_circles, {"noise": 0.08, "factor": 0.4}),
    ],
)
def test_the_moons_and_rings_are_scikit_learns(ours, theirs, shape):
    data = ours()
    expected = *theirs(200, random_state=0, **shape), *theirs(2000, random_state=1, **shape)
    for found, wanted in zip((data.X, data.y, data.X_test, data.y_test), expected):
        np.testing.assert_array_equal(found, wanted)


def test_squared_distances_are_scipys():
    A, B = np.split(np.random.RandomState(0).randn(12, 5) + 1e6, [5])
    np.testing.assert_allclose(kernels.squared_distances(A, B), cdist(A, B, "sqeuclidean"), 1e-14)
