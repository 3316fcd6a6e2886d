"""The same neighbours as `minkowski.brute_force`, sooner.

A rough, quick measurement leaves a few candidates. Wherever rounding could have put those in the
wrong order, the exact distance and the rule for ties decide among them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..checks import Array
from ..minkowski import length
from .sums import in_batches

ROUNDING = 3e-7  # exceeds single precision's error in a distance, per feature of size 1


def index_for(X: Array, k: int, p: float) -> Any:
    """A compiled tree to find the candidates, if it pays: for many rows of few features."""
    from scipy.spatial import cKDTree  # the rest of this file needs NumPy alone

    n, m = X.shape
    return cKDTree(X) if m <= 15 and n > 300 + 10 * k * m and (p <= 10 or p == np.inf) else None


def nearest(Q: Array, X: Array, k: int, p: float, index: Any = None) -> tuple[Array, Array]:
    """`brute_force(Q, X, k, p)`"""
    return among(Q, X, nearest_labels(Q, X, np.arange(len(X)), k, p, index), k, p)


def among(Q: Array, X: Array, candidates: Array, k: int, p: float) -> tuple[Array, Array]:
    """Brute force, with a row of candidates for each query in place of all of X."""

    def measure(these: Array) -> Array:
        rows = np.moveaxis(X.take(candidates[these], axis=0), 2, 0)
        return length(np.abs(np.subtract(rows, Q.T[:, these, None], order="C")), p)

    distances = in_batches(measure, np.arange(len(Q)), X.shape[1] * candidates.shape[1])
    order, ordered = distances.argsort(axis=1), np.sort(distances, axis=1)
    tied = np.any(ordered[:, 1:] == ordered[:, :-1], axis=1)
    order[tied] = np.lexsort((candidates[tied], distances[tied]))  # the earlier row wins a tie
    return ordered[:, :k], np.take_along_axis(candidates, order[:, :k], axis=1).astype(np.intp)


def nearest_labels(Q: Array, X: Array, y: Array, k: int, p: float, index: Any = None) -> Array:
    """`y[brute_force(Q, X, k, p)[1]]`, each row in any order, for labels 0, 1, 2, …"""
    if index is not None:
        return in_batches(lambda queries: y[_by_index(index, queries, X, k, p, k + 1)], Q, k)
    centre, root = X.mean(axis=0), 1 if p == np.inf else 1 / p
    size = 2 * max(np.abs(X - centre).max(), np.abs(Q - centre).max()) or 1  # no gap exceeds 1
    powers_to_rows, labels = _powers_to((X - centre) / size, p), y.astype(np.int32)
    mask, m = 2 ** int(y.max()).bit_length() - 1, X.shape[1]

    def labels_of(queries: Array) -> Array:
        # Positive floats sort as their bits do. Each carries its row's label in its last bits.
        keys = powers_to_rows((queries - centre) / size).view(np.int32)
        keys &= ~mask
        keys |= labels
        keys = _shortlist(keys, k + 1)
        keys.partition(k - 1, axis=1)
        found = (keys[:, :k] & mask).astype(np.min_scalar_type(mask))
        if k < len(X):
            last, beyond = keys[:, k - 1].view(np.float32), keys[:, k:].min(axis=1).view(np.float32)
            reach = (last + 1e-30) ** root * (1 + ROUNDING * (m + mask)) + ROUNDING * m
            if (close := beyond**root <= reach).any():
                powers = powers_to_rows((queries[close] - centre) / size)
                rivals = np.sum(powers**root <= reach[close, None], axis=1).max()
                candidates = powers.argpartition(rivals - 1, axis=1)[:, :rivals]
                found[close] = y[among(queries[close], X, candidates, k, p)[1]]
        return found

    return in_batches(labels_of, Q, min(len(X), max(500, len(X) // 8)))


def _shortlist(keys: Array, count: int) -> Array:
    """Shorter rows that still hold each row's `count` least keys. Put a row in groups of eight:
    those keys lie in the `count` groups with the least minima, or among the few left over."""
    groups = keys.shape[1] // 8
    if groups < 8 * count:
        return keys
    grouped = keys[:, : 8 * groups].reshape(len(keys), 8, groups)
    best = grouped.min(axis=1).argpartition(count - 1, axis=1)[:, :count]
    kept = grouped[np.arange(len(keys))[:, None], :, best]
    return np.hstack([kept.reshape(len(keys), -1), keys[:, 8 * groups :]])


def _by_index(index: Any, Q: Array, X: Array, k: int, p: float, count: int) -> Array:
    """The k nearest rows, from `count` candidates. If the last is as near as the kth, take more."""
    if count > len(X) / 4:
        return nearest_labels(Q, X, np.arange(len(X)), k, p)
    distances, rows = index.query(Q, count, p=p)
    underflow = 0 if p == np.inf else 1e-290 ** (1 / p)
    last = distances[:, -1]
    enough = (distances[:, k - 1] * (1 + 1e-9) + underflow < last) & (last < np.inf)
    found = rows[:, :k]
    if count > k + 1 and enough.any():
        found[enough] = among(Q[enough], X, rows[enough], k, p)[1]
    if not enough.all():
        found[~enough] = _by_index(index, Q[~enough], X, k, p, 2 * count + 8)
    return found


def _powers_to(X: Array, p: float) -> Callable[[Array], Array]:
    if p != 2:
        return lambda Q: summed_powers(Q, X, p)
    right = np.vstack([X.T, np.ones(len(X)), np.einsum("ij,ij->i", X, X)])

    def squares(Q: Array) -> Array:  # ‖q − x‖² = ‖q‖² − 2 q·x + ‖x‖², as one matrix product
        left = np.column_stack([-2 * Q, np.einsum("ij,ij->i", Q, Q), np.ones(len(Q))])
        return np.abs(left @ right, dtype=np.float32)

    return squares


def summed_powers(Q: Array, X: Array, p: float) -> Array:
    """`minkowski(Q, X, p) ** p` in single precision; for p = ∞, the distance itself."""
    if p == 2:
        return _powers_to(X, p)(Q)
    sums = np.zeros((len(Q), len(X)), dtype=np.float32)
    gaps, spare = np.empty_like(sums), np.empty_like(sums)
    for q, x in zip(Q.T.astype(np.float32), X.T.astype(np.float32, order="C")):
        # On a grid a few values recur, and each one's powers are then taken once.
        repeats = len(set(q[:64].tolist())) < 50
        values, where = np.unique(q, return_inverse=True) if repeats else (q, slice(None))
        part = np.subtract(values[:, None], x, out=gaps[: len(values)])
        powers = _power(np.abs(part, out=part), p, spare[: len(values)])[where]
        (np.maximum if p == np.inf else np.add)(sums, powers, out=sums)
    return sums


def _power(gaps: Array, p: float, out: Array) -> Array:
    """Products and a square root are several times quicker than a general power."""
    if p in (1, np.inf):
        return gaps
    if p > 4 or p % 0.5:
        np.log(np.maximum(gaps, 1e-36 ** (1 / p), out=out), out=out)
        return np.exp(np.multiply(out, p, out=out, dtype=np.float32), out=out)
    power = np.sqrt(gaps, out=out) if p % 1 else gaps
    for _ in range(int(p - 0.5)):
        power = np.multiply(power, gaps, out=out)
    return power
