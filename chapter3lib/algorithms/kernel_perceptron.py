"""The kernel perceptron (notebook 13). `mistake_counts.py` holds its learning rule."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract, kernels
from .checks import Array, Kernel
from .contract import ScoringClassifier
from .fast.gram import gram
from .fast.sums import in_batches
from .mistake_counts import kernel_perceptron_epochs
from .voting import against_the_rest


@dataclass(eq=False, repr=False)
class KernelPerceptron(ScoringClassifier):
    """z(x) = Σ αᵢtᵢ(K(x⁽ⁱ⁾, x) + 1), where αᵢ counts the mistakes on row i.

    `mistakes_` holds each row's count, and `updates_` each epoch's. `converged_` says whether the
    last epoch had none. More than two classes are one-vs-rest, and all three are then lists.

    To read the rule: `from chapter3lib.algorithms import mistake_counts`, then `mistake_counts??`.
    """

    kernel: str | Kernel = "rbf"
    gamma: float | str = "scale"
    degree: int = 3
    coef0: float = 0.0
    max_iter: int = 100

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.whole("max_iter", self.max_iter)
        X, y = contract.training_set(self, X, y)
        self._K = kernels.by_name(
            self.kernel, kernels.gamma_for(X, self.gamma), self.degree, self.coef0
        )
        G, M = gram(self._K, X), len(self.classes_)
        labels = np.where(against_the_rest(y), 1.0, -1.0)
        runs = [list(islice(kernel_perceptron_epochs(G, t), self.max_iter)) for t in labels]
        mistakes = [run[-1][0] for run in runs]
        updates = [[count for _, count in run] for run in runs]
        converged = [counts[-1] == 0 for counts in updates]
        self.mistakes_: Any = mistakes[0] if M == 2 else mistakes
        self.updates_: Any = updates[0] if M == 2 else updates
        self.converged_: Any = converged[0] if M == 2 else converged
        self.n_iter_ = max(map(len, runs))
        self.support_ = np.flatnonzero(np.any(mistakes, axis=0))
        self._vectors, self.dual_coef_ = X[self.support_], (labels * mistakes)[:, self.support_]
        self.intercept_ = self.dual_coef_.sum(axis=1)
        return self

    def _scores(self, X: Array) -> Array:
        return self._K(X, self._vectors) @ self.dual_coef_.T + self.intercept_

    def decision_function(self, X: ArrayLike) -> Array:
        z = in_batches(self._scores, contract.queries(self, X), len(self._vectors))
        return z[:, 0] if len(self.classes_) == 2 else z
