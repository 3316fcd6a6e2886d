"""Many classes from a two-class model: one-vs-rest and one-vs-one. Notebook 10 explains both."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import MetaEstimatorMixin, clone

from .checks import Array
from .contract import ScoringClassifier, queries, training_set
from .voting import against_the_rest, combine, duels


class _Committee(MetaEstimatorMixin, ScoringClassifier):
    """Copies of one two-class model, kept in `estimators_`. `model` itself is never fitted."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def _member(self, X: Array, positive: Array) -> Any:
        """A fresh copy of the model, fitted to tell the `positive` rows from the others."""
        member = clone(self.model).fit(X, positive.astype(int))
        if not (hasattr(member, "decision_function") or hasattr(member, "predict_proba")):
            raise ValueError(
                f"{type(member).__name__} has neither decision_function nor predict_proba, so "
                "its copies have no scores to compare. Try SVC or LogisticRegression."
            )
        return member

    def _scores(self, X: ArrayLike) -> Array:
        """A column for each member: above 0 for "positive". A probability is measured from ½."""
        X = queries(self, X)
        if hasattr(self.estimators_[0], "decision_function"):
            return np.column_stack([member.decision_function(X) for member in self.estimators_])
        return np.column_stack([member.predict_proba(X)[:, 1] - 0.5 for member in self.estimators_])


class OneVsRest(_Committee):
    """M models, each for one class against all the others. The highest score wins."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = training_set(self, X, y)
        self.estimators_ = [self._member(X, own) for own in against_the_rest(y)]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """One column per class. With two classes, one score: above 0 means the later class."""
        z = self._scores(X)
        return z[:, 0] if len(self.classes_) == 2 else z


class OneVsOne(_Committee):
    """M(M−1)/2 models, one for each pair of classes. Votes decide, then the summed scores."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = training_set(self, X, y)
        self.estimators_ = []
        for first, second in duels(len(self.classes_)):
            rows = (y == first) | (y == second)
            self.estimators_.append(self._member(X[rows], y[rows] == second))
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Each class's votes. With two classes, the one model's score."""
        return combine(self._scores(X), len(self.classes_))
