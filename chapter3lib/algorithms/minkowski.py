"""Minkowski distance, (Σⱼ |xⱼ − x′ⱼ|ᵖ)^(1/p), and the k smallest of them (notebook 14)."""

import numpy as np

from .checks import Array


def minkowski(Q: Array, X: Array, p: float) -> Array:
    """The distance from each row of Q (down) to each row of X (across).

    Features are added one at a time, so a pair's distance is the same to the last bit whatever
    else is in Q and X. That is why the tree and brute force agree even on ties.
    """
    gaps = np.abs(np.subtract(Q.T[:, :, None], X.T[:, None, :], order="C"))
    if p == 1:
        return np.asarray(sum(gaps))
    if p == 2:
        return np.sqrt(sum(gaps * gaps))
    largest = gaps.max(axis=0)
    if p == np.inf:
        return largest
    # In units of the largest gap, no power can overflow.
    return largest * sum((gaps / np.where(largest > 0, largest, 1)) ** p) ** (1 / p)


def among_nearest(distances: Array, k: int) -> Array:
    """True for the k smallest of each row. Of equally distant points, the earlier one wins."""
    kth = np.partition(distances, k - 1, axis=1)[:, k - 1 : k]
    chosen = distances <= kth
    if np.count_nonzero(chosen) > k * len(chosen):
        crowded = np.flatnonzero(chosen.sum(axis=1) > k)
        closer, tied = distances[crowded] < kth[crowded], distances[crowded] == kth[crowded]
        seats = k - closer.sum(axis=1, keepdims=True)
        chosen[crowded] = closer | (tied & (tied.cumsum(axis=1) <= seats))
    return chosen


def brute_force(Q: Array, X: Array, k: int, p: float) -> tuple[Array, Array]:
    """(distances, indices) of each query's k neighbours, nearest first, by measuring them all."""
    distances, indices = np.empty((len(Q), k)), np.empty((len(Q), k), dtype=np.intp)
    batch = 1 + 100_000 // X.size  # queries at a time, so that memory stays bounded
    for start in range(0, len(Q), batch):
        rows = slice(start, start + batch)
        everything = minkowski(Q[rows], X, p)
        chosen = among_nearest(everything, k)
        distances[rows] = everything[chosen].reshape(-1, k)
        indices[rows] = np.nonzero(chosen)[1].reshape(-1, k)
    order = distances.argsort(axis=1, kind="stable")
    return np.take_along_axis(distances, order, 1), np.take_along_axis(indices, order, 1)
