"""Kernel k-means (notebook 13). `centroids.py` holds its step."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import check_random_state

from . import checks, contract, kernels
from .centroids import kmeans_steps, shares
from .checks import Array, Kernel
from .fast.gram import whole_gram
from .fast.sums import in_batches


@dataclass(eq=False, repr=False)
class KernelKMeans(ClusterMixin, BaseEstimator):
    """Keeps the best of `n_init` restarts, each from clusters that are assigned at random.

    `inertia_` is its summed squared distance to the centroids, and `inertias_` every restart's.

    To read the step: `from chapter3lib.algorithms import centroids`, then `centroids??`.
    """

    n_clusters: int = 2
    kernel: str | Kernel = "rbf"
    gamma: float | str = "scale"
    degree: int = 3
    coef0: float = 0.0
    n_init: int = 10
    max_iter: int = 100
    random_state: Any = None

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        for name in ("n_clusters", "n_init", "max_iter"):
            checks.whole(name, getattr(self, name))
        X = contract.unlabelled_set(self, X)
        self._K = kernels.by_name(
            self.kernel, kernels.gamma_for(X, self.gamma), self.degree, self.coef0
        )
        G, random = whole_gram(self._K, X), check_random_state(self.random_state)
        count = min(self.n_clusters, len(np.unique(X, axis=0)))
        if count < self.n_clusters:
            checks.warn(
                f"There are only {count} distinct points, so there are {count} clusters instead of "
                f"{self.n_clusters}. Lower n_clusters."
            )
        if count > 1:
            spread = abs(G.diagonal().mean() - G.mean())  # mean squared distance to one centroid
            checks.rounding(np.abs(G).max(), spread, "try another kernel")
        starts = [random.permutation(len(X)) % count for _ in range(self.n_init)]
        runs = [list(islice(kmeans_steps(G, start), self.max_iter + 1)) for start in starts]
        self.inertias_ = np.array([run[-1][1] for run in runs])
        best = runs[self.inertias_.argmin()]
        (self.labels_, self.inertia_), self.n_iter_ = best[-1], len(best)
        if len(best) > self.max_iter:
            checks.warn(f"Points still changed cluster at step {self.max_iter}. Raise max_iter.")
        self._X, self._shares = X.copy(), shares(self.labels_)
        self._lengths = (self._shares * (G @ self._shares)).sum(axis=0)  # ‖centroid‖²
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The nearest centroid. K(x, x) is the same for all of them, so it is left out."""
        X = contract.queries(self, X)
        products = in_batches(lambda Q: self._K(Q, self._X) @ self._shares, X, len(self._X))
        return np.asarray((self._lengths - 2 * products).argmin(axis=1))
