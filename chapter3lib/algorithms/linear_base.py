"""What the linear classifiers share: the score z = w·x + b, and one-vs-rest for many classes."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from . import contract
from .checks import Array
from .contract import ScoringClassifier


class Fit(NamedTuple):
    """The solution of one two-class problem."""

    theta: Array
    steps: int
    history: dict[str, Any]  # attributes for the estimator, such as `costs_`


class LinearClassifier(ScoringClassifier):
    """`coef_` has a row w, and `intercept_` a number b, for each class. Two classes share one."""

    _threshold = 0.0  # the later class is predicted where z is above this
    _takes_sparse = False

    def decision_function(self, X: ArrayLike) -> Array:
        X = contract.queries(self, X, sparse=self._takes_sparse)
        z = X @ self.coef_.T + self.intercept_ - self._threshold
        return z[:, 0] if len(self.classes_) == 2 else z

    def _keep(self, fits: list[Fit]) -> Self:
        """Store one fit for each class against the rest. Their histories become lists."""
        thetas = np.array([fit.theta for fit in fits])
        self.coef_, self.intercept_ = thetas[:, :-1], thetas[:, -1]
        self.n_iter_ = max(fit.steps for fit in fits)
        for name in fits[0].history:
            each = [fit.history[name] for fit in fits]
            setattr(self, name, each[0] if len(fits) == 1 else each)
        return self


class SparseLinearClassifier(LinearClassifier):
    """One that also takes a sparse X, which stores only the entries that are not 0."""

    _takes_sparse = True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
