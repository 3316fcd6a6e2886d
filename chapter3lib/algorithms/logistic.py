"""Logistic regression: p̂ = σ(w·x + b), fitted by minimizing C·J + ½‖w‖² (notebooks 02 to 05)."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from . import checks
from .checks import Array
from .descent import SCALE, best_of, descend, warn
from .linear import LinearClassifier, with_ones
from .logistic_cost import logistic_cost, newton_steps, separable

MOST_NEWTON_STEPS = 200  # it needs about ten, and a few more for each power of ten in C


class LogisticRegression(LinearClassifier):
    """`C=np.inf` is no penalty. `solver` is "newton", or "gd" for the lesson's gradient descent,
    whose step is `eta` (None takes one that cannot diverge).

    `path_` holds (w, b), and `costs_` holds J + ‖w‖²/(2C), at the start and after each step.
    More than two classes are one-vs-rest, unlike scikit-learn's softmax.
    """

    def __init__(
        self,
        C: float = 1.0,
        solver: str = "newton",
        eta: float | None = None,
        max_iter: int = 10_000,
        tol: float = 1e-6,
    ) -> None:
        self.C = C
        self.solver = solver
        self.eta = eta
        self.max_iter = max_iter
        self.tol = tol

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's σ(z), divided by their sum. With two classes that sum is already 1."""
        z = self.decision_function(X)
        z = np.column_stack([-z, z]) if z.ndim == 1 else z
        return np.asarray(softmax(-np.logaddexp(0, -z), axis=1))  # in logs, so never 0/0

    def _learn(self, X: Array, y: Array) -> tuple[Array, dict[str, Any]]:
        checks.positive("C", self.C, "Try C=1, or C=np.inf for no penalty.", infinite=True)
        checks.one_of("solver", self.solver, ("newton", "gd"))
        checks.whole("max_iter", self.max_iter)
        checks.positive("tol", self.tol)
        lam, start = 1 / self.C, np.zeros(X.shape[1] + 1)
        if endless := lam == 0 and separable(X, y):
            warn(
                "The classes are separable, so without a penalty there is no best fit: the weights "
                "grow for ever, and these are just where the solver stopped. Give C a finite value."
            )
        if self.solver == "newton":
            steps = min(self.max_iter, 20 if endless else MOST_NEWTON_STEPS)
            path, costs = _newton(X, y, lam, start, steps, self.tol, endless)
            return path[-1], {"path_": path, "costs_": costs}
        steepest = float(np.linalg.norm(with_ones(X), 2)) ** 2 / 4 + lam  # since p̂(1 − p̂) ≤ ¼
        eta, cost = 1 / steepest if self.eta is None else self.eta, logistic_cost(X, y, lam)
        path, costs = descend(cost, start, eta, self.max_iter, self.tol, endless=endless)
        return best_of(path, costs), {"path_": path, "costs_": costs}


def regularization_path(X: ArrayLike, y: ArrayLike, Cs: ArrayLike) -> tuple[Array, Array]:
    """Two-class logistic regression for each C: a row of weights, and an intercept, per value.

    The values are solved in rising order, each starting from the solution before it.
    """
    X, y = checks.training_set(LogisticRegression(), X, y)
    if y.max() > 1:
        raise ValueError(f"A path needs two classes, not {y.max() + 1}. Try y == one_label.")
    Cs = np.ravel(Cs)
    theta, thetas = np.zeros(X.shape[1] + 1), np.zeros((len(Cs), X.shape[1] + 1))
    for i in np.argsort(Cs):
        checks.positive("Each C", Cs[i])
        thetas[i] = theta = _newton(X, y, 1 / Cs[i], theta, MOST_NEWTON_STEPS, 1e-6, False)[0][-1]
    return thetas[:, :-1], thetas[:, -1]


def _newton(
    X: Array, y: Array, lam: float, start: Array, steps: int, tol: float, endless: bool
) -> tuple[Array, Array]:
    walk = newton_steps(X, y, lam, start, tol)
    path, costs = zip(*islice(walk, steps + 1))
    if not endless and next(walk, None) is not None:
        warn(f"Newton's method had not converged in {steps} steps. Lower C, or {SCALE}.")
    return np.array(path), np.array(costs)
