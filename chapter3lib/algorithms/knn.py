"""k nearest neighbours: remember every example, and let the closest k vote (notebook 14)."""

from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from . import checks, contract
from .checks import Array
from .fast.neighbours import index_for, nearest, nearest_labels
from .kdtree import KDTree
from .knn_vote import by_distance, vote


@dataclass(eq=False, repr=False)
class KNeighborsClassifier(ClassifierMixin, BaseEstimator):
    """The k = `n_neighbors` rows nearest to a query vote, and the commonest label wins.

    Distance is Minkowski's, (Σⱼ |xⱼ − x′ⱼ|ᵖ)^(1/p). Of equally distant rows, the earlier is the
    nearer. Of classes with equal votes, the first in `classes_` wins, as in scikit-learn.
    With `weights="distance"`, a neighbour's vote counts 1/distance.
    `algorithm` is "brute", "kd_tree" or "auto"; it changes the speed, never the answer.

    To read the search: `from chapter3lib.algorithms import minkowski`, then `minkowski??`.
    The vote is in `knn_vote`.
    """

    n_neighbors: int = 5
    p: float = 2
    algorithm: str = "auto"
    weights: str = "uniform"

    _index = None

    def predict(self, X: ArrayLike) -> Array:
        """The class with the most votes."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """Each class's share of the vote."""
        if self.weights == "uniform":
            return vote(self._neighbours_labels(X), len(self.classes_))
        distances, rows = self.kneighbors(X)
        return vote(self._y[rows], len(self.classes_), by_distance(distances))

    def kneighbors(self, X: ArrayLike) -> tuple[Array, Array]:
        """(distances, indices) of the k training rows nearest to each row of X, nearest first."""
        Q, k = self._queries(X), self.n_neighbors
        if self._tree:
            return self._tree.query(Q, k)
        return nearest(Q, self._X, k, self.p, self._index)  # `minkowski.brute_force`, but quicker

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """There is nothing to learn: keep the examples."""
        checks.minkowski_order(self.p)
        checks.one_of("algorithm", self.algorithm, ("auto", "brute", "kd_tree"))
        checks.one_of("weights", self.weights, ("uniform", "distance"))
        X, y = contract.training_set(self, X, y)
        checks.neighbour_count(self.n_neighbors, len(X))
        self._X, self._y = X.copy(), y
        self._tree = KDTree(X, self.p) if self.algorithm == "kd_tree" else None
        self._index = None
        if self.algorithm == "auto":
            self._index = index_for(self._X, self.n_neighbors, self.p)
        return self

    def _neighbours_labels(self, X: ArrayLike) -> Array:
        if getattr(self, "_tree", None):
            return self._y[self.kneighbors(X)[1]]
        # The same labels, without the time that it takes to put them in order.
        Q = self._queries(X)
        return nearest_labels(Q, self._X, self._y, self.n_neighbors, self.p, self._index)

    def _queries(self, X: ArrayLike) -> Array:
        Q = contract.queries(self, X)
        checks.neighbour_count(self.n_neighbors, len(self._X))
        return Q
