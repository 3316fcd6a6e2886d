"""Kernel values, and their weighted sums, with little time and memory."""

from collections.abc import Callable

import numpy as np

from ..checks import Array


def in_batches(function: Callable[[Array], Array], X: Array, width: int) -> Array:
    """`function(X)`, a few rows at a time. It may hold `width` numbers for each row."""
    rows = 1 + 80_000 // (1 + width)
    return np.concatenate([function(X[start : start + rows]) for start in range(0, len(X), rows)])


def rbf_in_place(A: Array, B: Array, gamma: float) -> Array:
    """`kernels.rbf`, in one array."""
    from scipy.spatial import distance  # the rest of this file needs NumPy alone

    return _bell(distance.cdist(A, B, "sqeuclidean"), gamma)


def _bell(squares: Array, gamma: float) -> Array:
    """exp(−γ·squares), which overwrites `squares`."""
    exponent = np.multiply(squares, -gamma, out=squares)
    # Numbers near the smallest float are very slow to work with, and e⁻³⁰⁰ is as good as 0.
    return np.exp(exponent.clip(-300, 0, out=exponent), out=exponent)


def rbf_sums_on_grid(xs: Array, ys: Array, vectors: Array, weights: Array, gamma: float) -> Array:
    """`kernels.rbf(spots, vectors, gamma) @ weights`, for the spots of a grid: ys down, xs across.

    K is a factor in x₁ times a factor in x₂, so the whole grid is one matrix product.
    """
    across = _bell(np.subtract.outer(xs, vectors[:, 0], dtype=float) ** 2, gamma)
    up = _bell(np.subtract.outer(ys, vectors[:, 1], dtype=float) ** 2, gamma)
    return (up * weights) @ across.T
