"""The support vector classifier: z(x) = Σ αᵢtᵢK(xᵢ, x) + b (notebooks 09 and 12)."""

import warnings
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from . import checks, kernels
from .checks import Array
from .gram import gram
from .smo import Dual, smo_steps
from .voting import duels, tally, winners


class SVC(ClassifierMixin, BaseEstimator):
    """Minimizes ½‖w‖² + C Σξᵢ, by SMO on the dual. `C=np.inf` is the hard margin.

    More than two classes are handled one-vs-one. With `warm_start=True`, a new fit on the same
    labels starts from the last α. The parameters, and the attributes `support_`,
    `support_vectors_`, `n_support_`, `dual_coef_`, `intercept_` and `coef_`, mean what they do in
    scikit-learn. `dual_objective_` and `n_iter_` hold one number per pair of classes.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_iter: int = 100_000,
        warm_start: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("C", self.C, "Try C=1, or C=np.inf for a hard margin.", infinite=True)
        checks.positive("tol", self.tol)
        checks.whole("max_iter", self.max_iter)
        X, y = checks.training_set(self, X, y)
        self.gamma_ = kernels.gamma_for(X, self.gamma)
        self._K = kernels.by_name(self.kernel, self.gamma_, self.degree, self.coef0)
        # Moving the origin changes only b in a linear model, and spares the dot products' digits.
        self._origin = X.mean(axis=0) * (self.kernel == "linear")

        pairs = duels(len(self.classes_))
        beta, b = np.zeros((len(pairs), len(X))), np.zeros(len(pairs))
        objective, steps = np.zeros(len(pairs)), np.zeros(len(pairs), dtype=int)
        for duel, (first, second) in enumerate(pairs):
            rows = (y == first) | (y == second)
            t = np.where(y[rows] == second, 1.0, -1.0)
            dual, steps[duel] = self._solve(X[rows] - self._origin, t, self._start(y, duel, rows))
            beta[duel, rows], b[duel], objective[duel] = dual.beta, dual.b, dual.objective
        self._beta, self._b, self._y, self._C = beta, b, y, self.C
        self.dual_objective_, self.n_iter_ = objective, steps
        self._publish(X, y)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The score z for two classes; for more, each class's tally of duels."""
        X = checks.queries(self, X) - self._origin
        vectors, beta = self.support_vectors_ - self._origin, self._beta[:, self.support_]
        z = kernels.weighted_sum(self._K, X, vectors, beta.T) + self._b
        return z[:, 0] if len(self.classes_) == 2 else tally(z, len(self.classes_))

    def predict(self, X: ArrayLike) -> Array:
        z = self.decision_function(X)
        return self.classes_[winners(z)]

    def machines(self) -> list[tuple[Array, float]]:
        """For each pair of classes: the αᵢtᵢ of all the support vectors, and b."""
        sign = 1 if len(self.classes_) == 2 else -1
        return list(zip(self._beta[:, self.support_], sign * self.intercept_))

    def _solve(self, X: Array, t: Array, alpha: Array | None) -> tuple[Dual, int]:
        path = smo_steps(gram(self._K, X), t, self.C, self.tol, alpha)
        dual = next(path)
        steps = sum(1 for _ in islice(path, self.max_iter))
        if dual.violation > self.tol:
            warnings.warn(
                f"SMO had not converged after {steps} steps. Scale the features, for example "
                "with sklearn.preprocessing.StandardScaler, or lower C, or raise max_iter.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return dual, steps

    def _start(self, y: Array, duel: int, rows: Array) -> Array | None:
        """The last fit's α, stretched to the new box, which keeps Σαt = 0."""
        if not (self.warm_start and np.array_equal(getattr(self, "_y", None), y)):  # type: ignore[arg-type]
            return None
        if np.inf in (self.C, self._C):
            return None
        alpha = np.abs(self._beta[duel, rows])
        # With no α at the old wall, a wider box changes nothing.
        return alpha if alpha.max() < min(self.C, self._C) else alpha / self._C * self.C

    # The rest lays the result out as scikit-learn does.

    def _publish(self, X: Array, y: Array) -> None:
        M = len(self.classes_)
        support = np.flatnonzero(self._beta.any(axis=0))
        self.support_ = support[np.argsort(y[support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(y[support], minlength=M)
        sign = 1 if M == 2 else -1  # with more than two classes, its positive class is the first
        beta, labels = sign * self._beta[:, self.support_], y[self.support_]
        self.dual_coef_ = np.zeros((M - 1, len(support)))
        for duel, (first, second) in enumerate(duels(M)):
            self.dual_coef_[second - 1, labels == first] = beta[duel, labels == first]
            self.dual_coef_[first, labels == second] = beta[duel, labels == second]
        self._w = beta @ (self.support_vectors_ - self._origin)
        self.intercept_ = sign * self._b - self._w @ self._origin

    @property
    def coef_(self) -> Array:
        """w = Σ αᵢtᵢxᵢ"""
        if self.kernel != "linear":
            raise AttributeError('coef_ exists only with kernel="linear".')
        return self._w
