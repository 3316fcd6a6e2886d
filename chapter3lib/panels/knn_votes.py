"""KNN's votes in the plane, quickly enough for a drag. The answers are the estimator's own."""

import numpy as np
from sklearn.utils import gen_batches

from ..algorithms.minkowski import among_nearest, minkowski
from ..plotting.style import Array


def count_votes(chosen: Array, y: Array) -> Array:
    """One row per query and one column per class, from a mask of each query's neighbours."""
    return chosen @ np.eye(y.max() + 1, dtype=np.float32)[y]


def predict_on_grid(spots: Array, X: Array, y: Array, k: int, p: float) -> Array:
    """A grid's spots share their x₁ and x₂ values, so each power is taken once. The final root is
    left out, since it does not change the order."""
    (xs, column), (ys, row) = (np.unique(axis, return_inverse=True) for axis in spots.T)
    power, combine = (1, np.maximum) if p == np.inf else (p, np.add)
    across, up = np.abs(xs[:, None] - X[:, 0]) ** power, np.abs(ys[:, None] - X[:, 1]) ** power
    votes = [
        count_votes(among_nearest(combine(across[column[part]], up[row[part]]), k), y)
        for part in gen_batches(len(spots), 300)
    ]
    return np.vstack(votes).argmax(axis=1)


class Queries:
    """Rows that are asked about again and again, while only k and p change."""

    def __init__(self, Q: Array, X: Array, y: Array) -> None:
        self.Q, self.X, self.y = Q, X, y
        gaps = np.abs(np.subtract(Q.T[:, :, None], X.T[:, None, :], order="C"))
        self._logs = np.log(np.maximum(gaps, 1e-30), dtype=np.float32)

    def predict(self, k: int, p: float) -> Array:
        return np.concatenate([self._predict(part, k, p) for part in gen_batches(len(self.Q), 300)])

    def _predict(self, part: slice, k: int, p: float) -> Array:
        """Single precision finds most rows' neighbours. A close call is measured again in full."""
        logs = self._logs[:, part]
        rough = np.exp(np.maximum(*logs)) if p == np.inf else np.add(*np.exp(p * logs))
        chosen = rough <= np.partition(rough, k - 1, axis=1)[:, k - 1 : k] * 1.0001 + 1e-30
        votes = count_votes(chosen, self.y)
        if (close := votes.sum(axis=1) > k).any():
            exact = among_nearest(minkowski(self.Q[part][close], self.X, p), k)
            votes[close] = count_votes(exact, self.y)
        return votes.argmax(axis=1)
