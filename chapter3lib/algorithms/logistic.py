"""Logistic regression (notebooks 02 to 05). `logistic_cost.py` holds its cost and gradient."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract
from .checks import SCALE, Array, warn
from .descent import best_of, descend
from .fast.basis import Basis
from .linear import with_ones
from .linear_base import Fit, LinearClassifier
from .logistic_cost import logistic_cost, logistic_steps
from .newton import until_settled
from .separable import separable
from .sigmoid import probabilities
from .voting import against_the_rest

MOST_NEWTON_STEPS = 200  # it needs about ten, and a few more for each power of ten in C
UNFINISHED = "Newton's method had not converged in {} steps. Lower C, or " + SCALE + "."
SEPARABLE = (
    "The classes are separable, so without a penalty there is no best fit: the weights "
    "grow for ever, and these are just where the solver stopped. Give C a finite value."
)


@dataclass(eq=False, repr=False)
class LogisticRegression(LinearClassifier):
    """p̂ = σ(w·x + b). Minimizes C·J + ½‖w‖², where J = −Σ[y log p̂ + (1 − y) log(1 − p̂)].

    `C=np.inf` is no penalty. `solver` is "newton", or "gd" for the lesson's gradient descent,
    whose step is `eta` (None takes one that cannot diverge). `class_weight` multiplies each
    row's term of J by its class's weight.

    `path_` holds (w, b), and `costs_` holds J + ‖w‖²/(2C), at the start and after each step.
    More than two classes are one-vs-rest, unlike scikit-learn's softmax.
    """

    C: float = 1.0
    solver: str = "newton"
    eta: float | None = None
    max_iter: int = 10_000
    tol: float = 1e-6
    class_weight: dict[Any, float] | str | None = None

    def predict_proba(self, X: ArrayLike) -> Array:
        """σ(z) for each class."""
        return probabilities(self.decision_function(X))

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("C", self.C, "Try C=1, or C=np.inf for no penalty.", infinite=True)
        checks.one_of("solver", self.solver, ("newton", "gd"))
        checks.stopping_rule(self)
        X, y = contract.training_set(self, X, y)
        counts = checks.class_weights(self.class_weight, self.classes_, y)[y]
        learn = self._by_descent if self.solver == "gd" else self._by_newton
        return self._keep([learn(X, 1.0 * own, counts) for own in against_the_rest(y)])

    def _by_descent(self, X: Array, y: Array, counts: Array) -> Fit:
        lam, start = 1 / self.C, np.zeros(X.shape[1] + 1)
        # A step of 1/curvature cannot diverge, and p̂(1 − p̂) ≤ ¼ bounds the curvature.
        curvature = float(np.linalg.norm(with_ones(X).T * np.sqrt(counts), 2)) ** 2 / 4 + lam
        eta = 1 / curvature if self.eta is None else self.eta
        lowest = None  # only to tell whether the descent has arrived
        if self._has_minimum(X, y):
            lowest = newton_path(X, y, lam, start, counts=counts)[1][-1]
        cost = logistic_cost(X, y, lam, counts)
        path, costs = descend(cost, start, eta, self.max_iter, self.tol, lowest)
        return Fit(best_of(path, costs), len(path) - 1, {"path_": path, "costs_": costs})

    def _by_newton(self, X: Array, y: Array, counts: Array) -> Fit:
        lam, start, has_minimum = 1 / self.C, np.zeros(X.shape[1] + 1), self._has_minimum(X, y)
        most = min(self.max_iter, MOST_NEWTON_STEPS if has_minimum else 20)
        path, costs, converged = newton_path(X, y, lam, start, most, self.tol, counts)
        if has_minimum and not converged:
            warn(UNFINISHED.format(most))
        return Fit(path[-1], len(path) - 1, {"path_": path, "costs_": costs})

    def _has_minimum(self, X: Array, y: Array) -> bool:
        if endless := np.isinf(self.C) and separable(X, y):
            warn(SEPARABLE)
        return not endless


def newton_path(
    X: Array,
    y: Array,
    lam: float,
    start: Array,
    most: int = MOST_NEWTON_STEPS,
    tol: float = 1e-6,
    counts: Array | float = 1.0,
) -> tuple[Array, Array, bool]:
    """Newton's path, its costs, and whether a step came to change no score by more than `tol`."""
    basis = Basis(X)  # the same problem along better axes, where it takes the same steps
    steps = logistic_steps(basis.X, y, lam, basis.to_new(start), counts)
    path, costs, converged = until_settled(steps, basis.X, most, tol)
    return basis.to_old(path), costs, converged


def regularization_path(X: ArrayLike, y: ArrayLike, Cs: ArrayLike) -> tuple[Array, Array]:
    """Two-class logistic regression for each C: a row of weights, and an intercept, per value.

    The values are solved in rising order, each starting from the solution before it.
    """
    X, y = contract.training_set(LogisticRegression(), X, y)
    if y.max() > 1:
        raise ValueError(f"A path needs two classes, not {y.max() + 1}. Try y == one_label.")
    Cs = np.ravel(Cs)
    theta, thetas = np.zeros(X.shape[1] + 1), np.zeros((len(Cs), X.shape[1] + 1))
    for i in np.argsort(Cs):
        checks.positive("Each C", Cs[i])
        path, _, converged = newton_path(X, y, 1 / Cs[i], theta)
        if not converged:
            warn(UNFINISHED.format(MOST_NEWTON_STEPS))
        thetas[i] = theta = path[-1]
    return thetas[:, :-1], thetas[:, -1]
