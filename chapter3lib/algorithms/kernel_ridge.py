"""Kernel ridge regression: least squares with a penalty, through a kernel (notebook 13)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin

from . import checks, contract, kernels
from .checks import Array, Kernel
from .fast.gram import whole_gram
from .fast.sums import in_batches


@dataclass(eq=False, repr=False)
class KernelRidge(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """f(x) = Σ aᵢK(x⁽ⁱ⁾, x), with a = (G + λI)⁻¹y.

    `alpha` is λ, and `dual_coef_` is a. The defaults are scikit-learn's: `gamma=None` is 1/m.
    """

    alpha: float = 1.0
    kernel: str | Kernel = "linear"
    gamma: float | str | None = None
    degree: int = 3
    coef0: float = 1.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("alpha (λ)", self.alpha, "Without it, G may have no inverse. Try alpha=1.")
        X, y = contract.regression_set(self, X, y)
        gamma = kernels.gamma_for(X, "auto" if self.gamma is None else self.gamma)
        self._K = kernels.by_name(self.kernel, gamma, self.degree, self.coef0)
        G = whole_gram(self._K, X)
        try:
            a = np.linalg.solve(G + self.alpha * np.eye(len(G)), y)
        except np.linalg.LinAlgError:
            raise ValueError(
                "G + λI has no inverse: λ is lost in rounding next to the kernel's values. "
                f"Raise alpha, or {checks.SCALE}."
            ) from None
        checks.rounding((np.abs(G) @ np.abs(a)).max(), np.abs(y).max(), "raise alpha")
        self._X, self.dual_coef_ = X.copy(), a
        return self

    def predict(self, X: ArrayLike) -> Array:
        X = contract.queries(self, X)
        return in_batches(lambda rows: self._K(rows, self._X) @ self.dual_coef_, X, len(self._X))
