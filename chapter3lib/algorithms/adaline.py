"""Adaline: fit the score itself to labels of 0 and 1, by descent on ½Σ(z − y)² (notebook 03)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract
from .checks import Array
from .descent import best_of, descend
from .fast.basis import Basis
from .linear import with_ones
from .linear_base import Fit, LinearClassifier
from .squared_cost import squared_cost
from .voting import against_the_rest


@dataclass(eq=False, repr=False)
class Adaline(LinearClassifier):
    """Minimizes ½Σ(z − y)² by gradient descent, and predicts the later class where z > ½.

    So `decision_function` is z − ½. `eta=None` takes a step that cannot diverge. `path_` holds
    (w, b), and `costs_` holds J, at the start and after each epoch.

    To read the cost: `from chapter3lib.algorithms import squared_cost`, then `squared_cost??`.
    """

    _threshold = 0.5

    eta: float | None = None
    max_iter: int = 10_000
    tol: float = 1e-8

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.stopping_rule(self)
        X, y = contract.training_set(self, X, y)
        return self._keep([self._learn(X, 1.0 * own) for own in against_the_rest(y)])

    def _learn(self, X: Array, y: Array) -> Fit:
        """One two-class problem, with labels y of 0 and 1."""
        curvature = float(np.linalg.norm(with_ones(X), 2)) ** 2  # the cost's, at its largest
        eta = 1 / curvature if self.eta is None else self.eta
        cost, start = squared_cost(X, y), np.zeros(X.shape[1] + 1)
        path, costs = descend(cost, start, eta, self.max_iter, self.tol, lowest_cost(X, y))
        return Fit(best_of(path, costs), len(path) - 1, {"path_": path, "costs_": costs})


def lowest_cost(X: Array, y: Array) -> float:
    """J's minimum, by linear algebra. It serves only to tell whether the descent has arrived."""
    columns = np.linalg.qr(with_ones(Basis(X).X)).Q
    errors = columns @ (y @ columns) - y
    return float(errors @ errors / 2)
