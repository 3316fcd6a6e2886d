"""KNN's votes in the plane, quickly enough for a drag. The answers are the estimator's own."""

from collections.abc import Callable

import numpy as np

from ..algorithms.minkowski import among_nearest, minkowski
from ..plotting.style import Array

BATCH = 400  # rows at a time, so that their distances stay in the processor's cache


def count_votes(chosen: Array, y: Array) -> Array:
    """One row per query and one column per class, from a mask of each query's neighbours."""
    return chosen @ np.eye(y.max() + 1, dtype=np.float32)[y]


def predict_on_grid(spots: Array, X: Array, y: Array, k: int, p: float) -> Array:
    """A grid's spots share their x₁ and x₂ values, so each power is taken once. The final root is
    left out, since it does not change the order."""
    (xs, column), (ys, row) = (np.unique(axis, return_inverse=True) for axis in spots.T)
    power, combine = (1, np.maximum) if p == np.inf else (p, np.add)
    across, up = np.abs(xs[:, None] - X[:, 0]) ** power, np.abs(ys[:, None] - X[:, 1]) ** power
    rough_across, rough_up = across.astype(np.float32), up.astype(np.float32)

    def predict(i: Array, j: Array) -> Array:
        rough = combine(rough_across.take(i, axis=0), rough_up.take(j, axis=0))
        return _winners(rough, lambda close: combine(across[i[close]], up[j[close]]), y, k)

    return np.concatenate([predict(column[part], row[part]) for part in _batches(len(spots))])


class Queries:
    """Rows that are asked about again and again, while only k and p change."""

    def __init__(self, Q: Array, X: Array, y: Array) -> None:
        self.Q, self.X, self.y = Q, X, y
        gaps = np.abs(np.subtract(Q.T[:, :, None], X.T[:, None, :], order="C"))
        self._logs = np.log(np.maximum(gaps, 1e-30), dtype=np.float32)
        self._rough, self._p = np.empty_like(self._logs[0]), np.nan  # kept while only k changes

    def predict(self, k: int, p: float) -> Array:
        if p != self._p:
            self._p = np.nan  # in case the work is interrupted
            for part in _batches(len(self.Q)):
                logs = self._logs[:, part]
                rough = np.exp(np.maximum(*logs)) if p == np.inf else np.add(*np.exp(p * logs))
                self._rough[part] = rough
            self._p = p
        return np.concatenate([self._predict(part, k, p) for part in _batches(len(self.Q))])

    def _predict(self, part: slice, k: int, p: float) -> Array:
        Q = self.Q[part]
        return _winners(self._rough[part], lambda close: minkowski(Q[close], self.X, p), self.y, k)


def _batches(count: int) -> list[slice]:
    return [slice(start, start + BATCH) for start in range(0, count, BATCH)]


def _winners(rough: Array, exact: Callable[[Array], Array], y: Array, k: int) -> Array:
    """Each row's class, from distances in single precision. Every point that might be a neighbour
    votes. Where the extra voters could have changed the winner, the row is measured by `exact`."""
    if k == 1:
        kth = rough.min(axis=1, keepdims=True)
    else:  # floats that are not negative have the order of their bits, which sort more quickly
        kth = np.partition(rough.view(np.int32), k - 1, axis=1)[:, k - 1 : k].view(np.float32)
    votes = count_votes(rough <= kth * 1.0001 + 1e-30, y)
    extra = votes.sum(axis=1) - k
    if len(crowded := np.flatnonzero(extra)):
        second, first = np.sort(votes[crowded], axis=1)[:, -2:].T
        if len(close := crowded[first - second <= extra[crowded]]):
            votes[close] = count_votes(among_nearest(exact(close), k), y)
    return votes.argmax(axis=1)
