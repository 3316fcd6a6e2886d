"""The random forest: the average of many trees that make different mistakes (notebook 19)."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state

from . import checks, contract
from .checks import Array
from .growing import leaf_shares
from .splits import IMPURITIES
from .tree import DecisionTreeClassifier


@dataclass(eq=False, repr=False)
class RandomForestClassifier(ClassifierMixin, BaseEstimator):
    """Each tree sees a bootstrap sample of the rows, and each split a random few of the features.

    `estimators_` holds the trees, and `estimators_samples_` the rows that each drew. With the same
    `random_state`, a smaller forest is the start of a larger one. `oob_score_` is the accuracy when
    each row is classified only by the trees that did not draw it: those for which it is out of bag.
    """

    n_estimators: int = 100
    max_depth: int | None = None
    criterion: str = "gini"
    max_features: int | str | None = "sqrt"
    random_state: Any = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.whole("n_estimators", self.n_estimators)
        checks.tree_settings(self, tuple(IMPURITIES))
        X, y = contract.training_set(self, X, y)
        n, random = len(y), check_random_state(self.random_state)
        self.estimators_, self.estimators_samples_ = [], []
        for _ in range(self.n_estimators):
            sample = random.randint(n, size=n)  # n draws, with replacement
            tree = self._new_tree(seed=random.randint(2**31 - 1))
            self.estimators_.append(tree._grow(X[sample], y[sample]))
            self.estimators_samples_.append(sample)
        self.oob_score_ = self.out_of_bag_score(X, y)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """The mean of the trees' probabilities."""
        X = contract.queries(self, X)
        total = sum(leaf_shares(tree.nodes_, X) for tree in self.estimators_)
        return np.asarray(total) / len(self.estimators_)

    def predict(self, X: ArrayLike) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def out_of_bag_score(self, X: Array, y: Array) -> float:
        votes = np.zeros((len(y), len(self.classes_)))
        for tree, sample in zip(self.estimators_, self.estimators_samples_):
            unseen = np.bincount(sample, minlength=len(y)) == 0
            votes[unseen] += leaf_shares(tree.nodes_, X[unseen])
        judged = votes.any(axis=1)  # in a small forest, some rows are in every tree's sample
        return float(np.mean(votes.argmax(axis=1) == y, where=judged)) if judged.any() else np.nan

    def _new_tree(self, seed: int) -> DecisionTreeClassifier:
        """It knows all the classes, even if its sample lacks one."""
        tree = DecisionTreeClassifier(self.max_depth, self.criterion, self.max_features, seed)
        tree.classes_, tree.n_features_in_ = self.classes_, self.n_features_in_
        return tree
