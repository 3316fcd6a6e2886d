"""Many classes from a two-class model: one-vs-rest and one-vs-one. Notebook 10 explains both."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone

from .checks import Array, queries, training_set
from .voting import duels, tally, winners


class _Committee(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """Copies of one two-class model, kept in `estimators_`. `model` itself is never fitted."""

    estimators_: list[Any]

    def __init__(self, model: Any) -> None:
        self.model = model

    def decision_function(self, X: ArrayLike) -> Array:
        """One column per class. With two classes, one score: above 0 means the later class."""
        X = queries(self, X)
        z = np.column_stack([_score(member, X) for member in self.estimators_])
        return z[:, 0] if len(self.classes_) == 2 else self._combine(z)

    def predict(self, X: ArrayLike) -> Array:
        best = winners(self.decision_function(X))
        return self.classes_[best]

    def _combine(self, z: Array) -> Array:
        return z

    def _member(self, X: Array, positive: Array) -> Any:
        """A fresh copy of the model, fitted to tell the `positive` rows from the others."""
        member = clone(self.model).fit(X, positive.astype(int))
        if not (hasattr(member, "decision_function") or hasattr(member, "predict_proba")):
            raise ValueError(
                f"{type(member).__name__} has neither decision_function nor predict_proba, so "
                "its copies have no scores to compare. Try SVC or LogisticRegression."
            )
        return member


class OneVsRest(_Committee):
    """M models, each for one class against all the others. The highest score wins."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = training_set(self, X, y)
        M = len(self.classes_)
        # With two classes, the first one's model would only mirror the second's.
        self.estimators_ = [self._member(X, y == k) for k in (range(M) if M > 2 else [1])]
        return self


class OneVsOne(_Committee):
    """M(M−1)/2 models, one for each pair of classes. The most wins, then the summed scores."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = training_set(self, X, y)
        self.estimators_ = []
        for first, second in duels(len(self.classes_)):
            rows = (y == first) | (y == second)
            self.estimators_.append(self._member(X[rows], y[rows] == second))
        return self

    def _combine(self, z: Array) -> Array:
        return tally(z, len(self.classes_))


def _score(member: Any, X: Array) -> Array:
    """Above 0 where the member says "positive". A probability is measured from ½."""
    if hasattr(member, "decision_function"):
        return member.decision_function(X)
    return member.predict_proba(X)[:, 1] - 0.5
