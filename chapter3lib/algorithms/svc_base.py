"""The rest of `SVC`: its checks, its warm start, and its result in scikit-learn's layout."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract, kernels
from .checks import Array
from .contract import ScoringClassifier
from .fast.gram import Gram, gram
from .smo import Dual
from .voting import duels


class SVCBase(ScoringClassifier):
    """`support_`, `support_vectors_`, `n_support_`, `dual_coef_`, `intercept_` and `coef_` mean
    what they do in scikit-learn. `dual_objective_` and `n_iter_` have a number for each pair of
    classes.
    """

    def _prepare(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        checks.positive("C", self.C, "Try C=1, or C=np.inf for a hard margin.", infinite=True)
        checks.stopping_rule(self)
        X, y = contract.training_set(self, X, y)
        weights = checks.class_weights(self.class_weight, self.classes_, y)
        self._warm = (
            self.warm_start
            and np.array_equal(getattr(self, "_y", []), y)
            and np.array_equal(getattr(self, "class_weight_", []), weights)
        )
        self.class_weight_, self.gamma_ = weights, kernels.gamma_for(X, self.gamma)
        self._origin = X.mean(axis=0) * (self.kernel == "linear")
        if self.kernel == "precomputed":
            return checks.gram_matrix(X), y
        self._K = kernels.by_name(self.kernel, self.gamma_, self.degree, self.coef0)
        if callable(self.kernel):
            checks.gram_matrix(self._K(X[:100], X[:100]))
        return X, y

    def _gram(self, X: Array, rows: Array) -> Gram:
        """K for every pair of these training rows."""
        return X[rows][:, rows] if self.kernel == "precomputed" else gram(self._kernel, X[rows])

    def _kernel_to_support(self, X: Array) -> Array:
        """K for each row of X (down) and each support vector (across)."""
        if self.kernel == "precomputed":
            return X[:, self.support_]
        return self._kernel(X, self.support_vectors_)

    def _kernel(self, A: Array, B: Array) -> Array:
        """K(A, B). A linear one is taken about the data's mean: only b changes, and no digits
        are lost on data that lie far from zero."""
        if self._K is kernels.linear:
            A, B = A - self._origin, B - self._origin
        return self._K(A, B)

    def _start(self, duel: int, rows: Array) -> Array | None:
        """With `warm_start`, the last fit's α, stretched to the new box, which keeps Σαt = 0."""
        if not self._warm or np.inf in (self.C, self._C):
            return None
        alpha, weights = np.abs(self._beta[duel, rows]), self.class_weight_[self._y[rows]]
        old, new = self._C * weights, self.C * weights
        # With no α at the old bound, a wider box changes nothing.
        return alpha if np.all(alpha < np.minimum(old, new)) else alpha / old * new

    def _keep(self, machines: list[tuple[Array, Dual]], X: Array, y: Array) -> None:
        self._beta: Array = np.zeros((len(machines), len(X)))
        for duel, (rows, dual) in enumerate(machines):
            self._beta[duel, rows] = dual.beta
        self._b = np.array([dual.b for _, dual in machines])
        self._y, self._C = y, float(self.C)
        self.dual_objective_ = np.array([dual.objective for _, dual in machines])
        self.n_iter_ = np.array([dual.steps for _, dual in machines])

        M, support = len(self.classes_), np.flatnonzero(self._beta.any(axis=0))
        self.support_ = support[np.argsort(y[support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(y[support], minlength=M)
        sign = 1 if M == 2 else -1  # with more classes, scikit-learn's positive one is the first
        beta, labels = sign * self._beta[:, self.support_], y[self.support_]
        self.dual_coef_ = np.zeros((M - 1, len(support)))
        for duel, (first, second) in enumerate(duels(M)):
            self.dual_coef_[second - 1, labels == first] = beta[duel, labels == first]
            self.dual_coef_[first, labels == second] = beta[duel, labels == second]
        self._w = beta @ (self.support_vectors_ - self._origin)
        self.intercept_ = sign * self._b - self._w @ self._origin

    def machines(self) -> list[tuple[Array, float]]:
        """For each pair of classes: the αᵢtᵢ of all the support vectors, and b."""
        sign = 1 if len(self.classes_) == 2 else -1
        return list(zip(self._beta[:, self.support_], sign * self.intercept_))

    @property
    def coef_(self) -> Array:
        """w = Σ αᵢtᵢx⁽ⁱ⁾"""
        if self.kernel != "linear":
            raise AttributeError('coef_ exists only with kernel="linear".')
        return self._w

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"  # folds must cut columns too
        return tags
