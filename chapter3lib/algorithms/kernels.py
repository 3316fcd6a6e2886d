"""Kernels: K(x, x′) for every row x of A and every row x′ of B (notebooks 11 to 13)."""

from functools import partial

import numpy as np

from . import checks
from .checks import Array, Kernel
from .fast.sums import rbf_in_place


def linear(A: Array, B: Array) -> Array:
    """K = x·x′"""
    return A @ B.T


def polynomial(A: Array, B: Array, gamma: float, r: float, d: int) -> Array:
    """K = (γ x·x′ + r)ᵈ"""
    return (gamma * (A @ B.T) + r) ** d


def rbf(A: Array, B: Array, gamma: float) -> Array:
    """K = exp(−γ‖x − x′‖²)"""
    return np.exp(-gamma * squared_distances(A, B))


def squared_distances(A: Array, B: Array) -> Array:
    """‖x − x′‖² = Σⱼ (xⱼ − x′ⱼ)², added up one feature at a time."""
    total = np.zeros((len(A), len(B)))
    for a, b in zip(np.transpose(A), np.transpose(B), strict=True):
        total += np.subtract.outer(a, b, dtype=float) ** 2
    return total


def tanh(A: Array, B: Array, gamma: float, r: float) -> Array:
    """K = tanh(γ x·x′ + r). Its Gram matrix can have negative eigenvalues."""
    return np.tanh(gamma * (A @ B.T) + r)


def by_name(name: str | Kernel, gamma: float, degree: int, coef0: float) -> Kernel:
    """The kernel that scikit-learn calls `name`, with its parameters filled in; or your own."""
    if callable(name):
        return partial(checks.kernel_values, name)
    kernels: dict[str, Kernel] = {
        "linear": linear,
        "poly": partial(polynomial, gamma=gamma, r=coef0, d=degree),
        "rbf": partial(rbf_in_place, gamma=gamma),  # `rbf`, but quicker
        "sigmoid": partial(tanh, gamma=gamma, r=coef0),
    }
    checks.one_of("kernel, if not a function,", name, tuple(kernels))
    checks.whole("degree", degree, least=0)
    return kernels[name]


def gamma_for(X: Array, gamma: float | str) -> float:
    """γ as a number: "scale" is 1/(m·Var X) and "auto" is 1/m, for m features."""
    if isinstance(gamma, str):
        checks.one_of("gamma, if not a number,", gamma, ("scale", "auto"))
        variance = X.var() if gamma == "scale" else 1.0
        return float(1 / (X.shape[1] * variance)) if variance > 0 else 1.0
    checks.positive("gamma", gamma, 'Try gamma=1, or gamma="scale".')
    return float(gamma)
