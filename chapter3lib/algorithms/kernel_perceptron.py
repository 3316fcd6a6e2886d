"""The kernel perceptron: count each example's mistakes instead of keeping w (notebook 13).

Every update adds tᵢxᵢ to w and tᵢ to b. After αᵢ mistakes on example i, the score is therefore
z(x) = Σ αᵢtᵢ(xᵢ·x + 1), and the dot product can be any kernel.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from . import checks, kernels
from .checks import Array
from .gram import Gram, gram
from .voting import winners


def kernel_perceptron_epochs(G: Gram, t: Array) -> Iterator[tuple[Array, int]]:
    """After each pass, yield the mistake counts and that pass's updates. A clean pass ends it."""
    mistakes, z, updates = np.zeros(len(t), dtype=int), np.zeros(len(t)), None
    while updates != 0:
        updates = 0
        for i, label in enumerate(t.tolist()):
            if label * z[i] <= 0:
                mistakes[i] += 1
                z += label * (G[i] + 1)
                updates += 1
        yield mistakes.copy(), updates


class KernelPerceptron(ClassifierMixin, BaseEstimator):
    """`mistakes_` holds each row's count, and `updates_` each epoch's. With more than two classes
    each faces the rest, and both are lists with one entry per class."""

    def __init__(
        self,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        max_iter: int = 100,
    ) -> None:
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.whole("max_iter", self.max_iter)
        X, y = checks.training_set(self, X, y)
        self._K = kernels.by_name(
            self.kernel, kernels.gamma_for(X, self.gamma), self.degree, self.coef0
        )
        G, M = gram(self._K, X), len(self.classes_)
        labels = np.array([np.where(y == c, 1.0, -1.0) for c in ([1] if M == 2 else range(M))])
        runs = [list(islice(kernel_perceptron_epochs(G, t), self.max_iter)) for t in labels]
        mistakes, updates = [run[-1][0] for run in runs], [[n for _, n in run] for run in runs]
        self.mistakes_: Any = mistakes[0] if M == 2 else mistakes
        self.updates_: Any = updates[0] if M == 2 else updates
        self.n_iter_ = max(map(len, runs))
        self.support_ = np.flatnonzero(np.any(mistakes, axis=0))
        self._vectors, self.dual_coef_ = X[self.support_], (labels * mistakes)[:, self.support_]
        self.intercept_ = self.dual_coef_.sum(axis=1)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        X = checks.queries(self, X)
        z = kernels.weighted_sum(self._K, X, self._vectors, self.dual_coef_.T) + self.intercept_
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict(self, X: ArrayLike) -> Array:
        z = self.decision_function(X)
        return self.classes_[winners(z)]
