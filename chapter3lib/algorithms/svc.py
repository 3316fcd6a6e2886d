"""The support vector classifier (notebooks 08, 09 and 12). `smo.py` holds its solver."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import contract
from .checks import Array, Kernel
from .fast.sums import in_batches
from .smo import solve_dual
from .svc_base import SVCBase
from .voting import combine, duels


@dataclass(eq=False, repr=False)
class SVC(SVCBase):
    """Minimizes ½‖w‖² + C Σξᵢ, by solving the dual problem:

        maximize  Σαᵢ − ½ ΣΣ αᵢαⱼtᵢtⱼK(x⁽ⁱ⁾, x⁽ʲ⁾)   subject to   Σαᵢtᵢ = 0  and  0 ≤ αᵢ ≤ C

    The score is then z(x) = Σ αᵢtᵢK(x⁽ⁱ⁾, x) + b. `C=np.inf` is the hard margin.
    `kernel` is a name, a function K(A, B), or "precomputed": X then holds the kernel's values.
    The parameters, and what `fit` learns, have scikit-learn's names.

    To read the solver: `from chapter3lib.algorithms import smo`, then `smo??`.
    """

    C: float = 1.0
    kernel: str | Kernel = "rbf"
    gamma: float | str = "scale"
    degree: int = 3
    coef0: float = 0.0
    tol: float = 1e-3
    max_iter: int = 100_000
    warm_start: bool = False
    class_weight: dict[Any, float] | str | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve one dual problem for each pair of classes (one-vs-one)."""
        X, y = self._prepare(X, y)  # checks them, and numbers the classes 0, 1, 2, …
        solutions = []
        for duel, (first, second) in enumerate(duels(len(self.classes_))):
            rows = (y == first) | (y == second)
            t = np.where(y[rows] == second, 1.0, -1.0)
            G = self._gram(X, rows)  # Gᵢⱼ = K(x⁽ⁱ⁾, x⁽ʲ⁾)
            C = self.C * self.class_weight_[y[rows]]  # each row's upper bound on α
            dual = solve_dual(G, t, C, self.tol, self.max_iter, self._start(duel, rows))
            solutions.append((rows, dual))
        self._keep(solutions, X, y)  # β = αt, b, and the support vectors: the rows with α > 0
        return self

    def _scores(self, X: Array) -> Array:
        """z for each row of X (down) and each pair of classes (across)."""
        K, beta = self._kernel_to_support(X), self._beta[:, self.support_]
        return K @ beta.T + self._b

    def decision_function(self, X: ArrayLike) -> Array:
        """The score z for two classes; for more, each class's votes. `predict` follows it."""
        z = in_batches(self._scores, contract.queries(self, X), len(self.support_))
        return combine(z, len(self.classes_))
