"""Kernel ridge regression: f(x) = Σ aᵢK(xᵢ, x), with a = (G + λI)⁻¹y (notebook 13)."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import validate_data

from . import checks, kernels
from .checks import Array
from .gram import whole_gram


class KernelRidge(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """`alpha` is λ, and `dual_coef_` is a. The defaults are scikit-learn's: `gamma=None` is 1/m."""

    def __init__(
        self,
        alpha: float = 1.0,
        kernel: str = "linear",
        gamma: float | str | None = None,
        degree: int = 3,
        coef0: float = 1.0,
    ) -> None:
        self.alpha = alpha
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("alpha (λ)", self.alpha, "Without it, G may have no inverse. Try alpha=1.")
        checks.one_label_per_row(X, y)
        how: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": False, "y_numeric": True}
        rows, targets = validate_data(self, X, y, multi_output=True, **how)
        self._X = checks.finite(rows).copy()
        gamma = kernels.gamma_for(rows, "auto" if self.gamma is None else self.gamma)
        self._K = kernels.by_name(self.kernel, gamma, self.degree, self.coef0)
        G = whole_gram(self._K, rows)
        self.dual_coef_ = np.linalg.solve(G + self.alpha * np.eye(len(G)), targets)
        return self

    def predict(self, X: ArrayLike) -> Array:
        X = checks.queries(self, X)
        return kernels.weighted_sum(self._K, X, self._X, self.dual_coef_)
