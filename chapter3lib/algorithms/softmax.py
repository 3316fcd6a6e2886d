"""Softmax regression: one model for all M classes (notebook 17).

`softmax_cost.py` holds its cost, and the steps of Newton's method.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract
from .checks import SCALE, Array, warn
from .fast.basis import Basis
from .linear_base import LinearClassifier
from .newton import until_settled
from .softmax_cost import softmax, softmax_steps

NO_PENALTY = "If a class is separable, its weights grow for ever: give C a finite value"


@dataclass(eq=False, repr=False)
class SoftmaxRegression(LinearClassifier):
    """p̂ = softmax(Wx + b). Minimizes C·J + ½‖W‖², where J = −Σ log p̂(the row's own class).

    `path_` holds θ, and `costs_` holds J + ‖W‖²/(2C), at the start and after each step.
    Two classes get one w and one b, and are `LogisticRegression`, as in scikit-learn.

    To read the cost: `from chapter3lib.algorithms import softmax_cost`, then `softmax_cost??`.
    """

    C: float = 1.0
    max_iter: int = 100
    tol: float = 1e-6

    def predict_proba(self, X: ArrayLike) -> Array:
        z = self.decision_function(X)
        return softmax(z if z.ndim == 2 else np.column_stack([np.zeros(len(z)), z]))

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("C", self.C, "Try C=1, or C=np.inf for no penalty.", infinite=True)
        checks.stopping_rule(self)
        X, y = contract.training_set(self, X, y)
        two = len(self.classes_) == 2  # their weights are ∓w/2, which halves the penalty on w
        lam, basis = (2 if two else 1) / self.C, Basis(X)
        # With no penalty, a class that can be separated keeps the weights growing for ever.
        most = self.max_iter if lam else min(self.max_iter, 25)
        steps = softmax_steps(basis.X, y, lam)
        path, self.costs_, converged = until_settled(steps, basis.X, most, self.tol)
        if not converged:
            more = "Raise max_iter, lower C, or " + SCALE if lam else NO_PENALTY
            warn(f"Newton's method had not converged in {most} steps. {more}.")
        self.path_ = basis.to_old(path[:, 1:] - path[:, :1] if two else path)
        self.coef_, self.intercept_ = self.path_[-1, :, :-1], self.path_[-1, :, -1]
        self.n_iter_ = len(path) - 1
        return self
