"""k nearest neighbours: remember every example, and let the closest k vote (notebook 14)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from . import checks
from .checks import Array
from .kdtree import KDTree
from .minkowski import brute_force


class KNeighborsClassifier(ClassifierMixin, BaseEstimator):
    """A majority vote of the `n_neighbors` closest rows, by Minkowski distance of order `p`.

    Two rules settle ties. Of equally distant rows, the earlier is the nearer. Of classes with
    equal votes, the first in `classes_` wins, as in scikit-learn.

    `algorithm` is "brute", "kd_tree" or "auto"; it changes the speed, never the answer.
    """

    def __init__(self, n_neighbors: int = 5, p: float = 2, algorithm: str = "auto") -> None:
        self.n_neighbors = n_neighbors
        self.p = p
        self.algorithm = algorithm

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.minkowski_order(self.p)
        checks.one_of("algorithm", self.algorithm, ("auto", "brute", "kd_tree"))
        X, y = checks.training_set(self, X, y)
        checks.neighbour_count(self.n_neighbors, len(X))
        self._X, self._y = X.copy(), y
        # A tree walked in Python beats NumPy's brute force only on long, narrow tables.
        tree_pays = len(X) >= 10_000 and X.shape[1] <= 3
        use_tree = self.algorithm == "kd_tree" or (self.algorithm == "auto" and tree_pays)
        self._tree = KDTree(X, self.p) if use_tree else None
        return self

    def kneighbors(self, X: ArrayLike) -> tuple[Array, Array]:
        """(distances, indices) of each row's neighbours, nearest first."""
        Q = checks.queries(self, X)
        checks.neighbour_count(self.n_neighbors, len(self._X))
        if self._tree is not None:
            return self._tree.query(Q, self.n_neighbors)
        return brute_force(Q, self._X, self.n_neighbors, self.p)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote."""
        _, neighbours = self.kneighbors(X)
        ballots = self._y[neighbours]
        return np.column_stack([(ballots == c).mean(axis=1) for c in range(len(self.classes_))])

    def predict(self, X: ArrayLike) -> Array:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]
