"""Logistic regression with an L1 penalty, which sets weights to exactly 0 (notebook 18).

`proximal.py` holds the lesson's solver.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from . import checks, contract
from .checks import SCALE, Array, warn
from .fast.l1_newton import l1_newton_steps
from .linear_base import Fit, SparseLinearClassifier
from .proximal import proximal_steps, violation
from .proximal import soft_threshold as soft_threshold  # notebook 18 takes it from here
from .sigmoid import probabilities
from .voting import against_the_rest


@dataclass(eq=False, repr=False)
class L1LogisticRegression(SparseLinearClassifier):
    """p̂ = σ(w·x + b). Minimizes C·J + ‖w‖₁, with J as in `LogisticRegression`.

    `solver="proximal"` is the lesson's gradient step and soft threshold. "newton" reaches the
    same optimum in far fewer steps. `costs_` holds J + ‖w‖₁/C at the start and after each step.

    To read the solver: `from chapter3lib.algorithms import proximal`, then `proximal??`.
    """

    C: float = 1.0
    solver: str = "newton"
    max_iter: int = 10_000
    tol: float = 1e-6

    def predict_proba(self, X: ArrayLike) -> Array:
        return probabilities(self.decision_function(X))

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("C", self.C, "Try C=1. For no penalty, use LogisticRegression(C=np.inf).")
        checks.one_of("solver", self.solver, ("newton", "proximal"))
        checks.stopping_rule(self)
        X, y = contract.training_set(self, X, y, sparse=True)
        return self._keep([self._learn(X, 1.0 * own) for own in against_the_rest(y)])

    def _learn(self, X: Any, y: Array) -> Fit:
        # Centring changes only b, and saves steps and digits. But it would fill a sparse X.
        centre = np.zeros(X.shape[1]) if issparse(X) else X.mean(axis=0)
        steps = proximal_steps if self.solver == "proximal" else l1_newton_steps
        lam, costs = 1 / self.C, []
        run = steps(X if issparse(X) else X - centre, y, lam)
        for theta, cost, gradient in islice(run, self.max_iter + 1):
            costs.append(cost)
            if violation(theta, gradient, lam) <= self.tol:
                break
        else:
            warn(f"The fit had not converged in {len(costs) - 1} steps. Lower C, or {SCALE}.")
        w, b = theta[:-1], theta[-1]
        return Fit(np.append(w, b - w @ centre), len(costs) - 1, {"costs_": np.array(costs)})
