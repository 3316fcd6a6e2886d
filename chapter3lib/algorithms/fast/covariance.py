"""Dividing by the features' covariance matrix without building it, so that X may be sparse."""

from typing import Any

import numpy as np
from scipy.sparse import diags_array
from scipy.sparse.linalg import LinearOperator, cg

from ..checks import Array

MOST_STEPS = 20  # a rough answer is enough


def decorrelated(X: Any, gradient: Array, lam: float) -> Array:
    """(Σ + λI)⁻¹ times the gradient, where Σ is the covariance, by conjugate gradient."""
    (n, m), means = X.shape, X.mean(axis=0)
    variances = np.maximum((X**2).mean(axis=0) - means**2, 0)

    def times(v: Array) -> Array:
        scores = X @ v
        return (scores - scores.mean()) @ X / n + lam * v

    covariance = LinearOperator((m, m), matvec=times, dtype=float)
    scaling = diags_array(1 / (variances + lam))
    return cg(covariance, gradient, M=scaling, rtol=1e-10, maxiter=MOST_STEPS)[0]
