"""The decision tree: ask the best question, then do the same on each side (notebook 19)."""

from dataclasses import dataclass
from functools import partial
from math import isqrt
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from . import checks, contract
from .checks import Array
from .growing import Node, grow, leaf_shares, leaves, visits
from .splits import IMPURITIES, Split, best_split


@dataclass(eq=False, repr=False)
class DecisionTreeClassifier(ClassifierMixin, BaseEstimator):
    """Splits greedily, until a node holds one class or is `max_depth` questions deep.

    A leaf predicts its commonest class. `criterion` is "gini", "entropy" or "error". With
    `max_features`, a number or "sqrt", each split may choose among only so many random features.
    `nodes_` lists the nodes level by level, from the root.

    To read how a split is chosen: `from chapter3lib.algorithms import splits`, then `splits??`.
    The loop that grows the tree is in `growing`.
    """

    max_depth: int | None = None
    criterion: str = "gini"
    max_features: int | str | None = None
    random_state: Any = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.tree_settings(self, tuple(IMPURITIES))
        X, y = contract.training_set(self, X, y)
        return self._grow(X, y)

    def _grow(self, X: Array, y: Array) -> Self:
        choose_split = partial(self._choose_split, random=check_random_state(self.random_state))
        self.nodes_: list[Node] = grow(X, y, len(self.classes_), self.max_depth, choose_split)
        return self

    def _choose_split(self, X: Array, y: Array, random: np.random.RandomState) -> Split | None:
        impurity = IMPURITIES[self.criterion]
        if self.max_features is None:
            return best_split(X, y, impurity)
        count = isqrt(X.shape[1]) if self.max_features == "sqrt" else int(self.max_features)
        features = random.permutation(np.flatnonzero((X[0] != X).any(axis=0)))[:count]
        if not len(features):  # none of them varies here
            return None
        split = best_split(X[:, features], y, impurity)
        return split and split._replace(feature=int(features[split.feature]))

    def predict(self, X: ArrayLike) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Array:
        """The classes' shares in each row's leaf."""
        X = contract.queries(self, X)
        return leaf_shares(self.nodes_, X)

    def apply(self, X: ArrayLike) -> Array:
        """Each row's leaf, as its place in `nodes_`."""
        X = contract.queries(self, X)
        return leaves(self.nodes_, X)

    def path(self, x: ArrayLike) -> list[int]:
        """The places in `nodes_` that one row passes through, from the root to its leaf."""
        row = contract.one_query(self, x)
        return [place for place, _ in visits(self.nodes_, row)]

    def get_depth(self) -> int:
        check_is_fitted(self)
        return self.nodes_[-1].depth

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return sum(node.split is None for node in self.nodes_)
