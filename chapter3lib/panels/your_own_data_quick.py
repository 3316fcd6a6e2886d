"""A fitted scikit-learn model's predictions, quickly enough for a drag. The answers are its own."""

from itertools import combinations, pairwise
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from ..plotting.style import Array

ROUNDING = 5e-7  # exceeds single precision's error in a distance, per feature of size 1


def predict(model: Any, X: Array, y: Array, Q: Array) -> Array:
    """`model.predict(Q)`, for a model that was fitted on X and the labels y = 0, 1, 2, …"""
    if isinstance(model, SVC):
        return np.concatenate([_duels(model, X, Q[part]) for part in gen_batches(len(Q), 256)])
    if isinstance(model, KNeighborsClassifier) and model.p in (1, 1.5, 2.5, 3, 3.5, 4):
        return _neighbours(model, X, y, Q)
    return np.asarray(model.predict(Q))


def _duels(model: Any, X: Array, Q: Array) -> Array:
    """One-vs-one, with matrix products where scikit-learn takes one kernel value at a time.
    The model is asked where rounding could turn a duel."""
    vectors, beta, count = model.support_vectors_, model.dual_coef_, len(model.classes_)
    if model.kernel == "linear":
        K = Q @ vectors.T
    else:
        gamma = 1 / (X.shape[1] * X.var() or 1) if model.gamma == "scale" else model.gamma
        A, B = Q - vectors[0], vectors - vectors[0]  # a far origin would cost digits
        squares = (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T
        K = np.exp(np.clip(-gamma * squares, -300, 0))  # an underflow is slow
    owns = [slice(*ends) for ends in pairwise([0, *model.n_support_.cumsum()])]
    sums = [K[:, own] @ beta[:, own].T for own in owns]  # a class's terms, against each other one
    votes, close = np.zeros((count, len(Q)), dtype=int), np.zeros(len(Q), dtype=bool)
    for (i, j), b in zip(combinations(range(count), 2), model.intercept_):
        z = sums[i][:, j - 1] + sums[j][:, i] + b
        first = z < 0 if count == 2 else z > 0  # scikit-learn turns the sign round for two classes
        votes[i] += first
        votes[j] += ~first
        close |= np.abs(z) < 1e-6
    return _asking(model, Q, close, votes.argmax(axis=0))


def _neighbours(model: Any, X: Array, y: Array, Q: Array) -> Array:
    """Single precision settles most votes. The model is asked where a near tie could turn one."""
    k, p, centre = model.n_neighbors, model.p, X.mean(axis=0)
    size = max(np.abs(X - centre).max(), np.abs(Q - centre).max()) or 1
    rows, queries = (((A - centre) / size).T.astype(np.float32, order="C") for A in (X, Q))
    moving = np.ptp(queries, axis=1) > 0  # a slice holds most features still
    held = _summed_powers(queries[~moving, :1], rows[~moving], p)
    rows, queries = rows[moving], queries[moving]
    ballots, votes = np.eye(y.max() + 1, dtype=np.float32)[y], []
    for part in gen_batches(len(Q), 128):
        sums = _summed_powers(queries[:, part], rows, p) + held
        reach = np.partition(sums, k - 1, axis=1)[:, k - 1 : k] ** (1 / p)
        votes.append((sums <= (reach + ROUNDING * X.shape[1] * (1 + reach)) ** p) @ ballots)
    tally = np.vstack(votes)
    second, first = np.sort(tally, axis=1)[:, -2:].T
    surplus = tally.sum(axis=1) - k
    return _asking(model, Q, (surplus > 0) & (first - second <= surplus), tally.argmax(axis=1))


def _asking(model: Any, Q: Array, close: Array, winners: Array) -> Array:
    if close.any():
        winners[close] = model.predict(Q[close])
    return winners


def _summed_powers(queries: Array, rows: Array, p: float) -> Array:
    """Σ|gap|ᵖ for each pair; both arrays have a row per feature. p is a multiple of ½, since
    products and a square root are several times quicker than a general power."""
    sums = np.zeros((queries.shape[1], rows.shape[1]), dtype=np.float32)
    gap, power = np.empty_like(sums), np.empty_like(sums)
    for query, row in zip(queries, rows):
        np.abs(np.subtract(query[:, None], row, out=gap), out=gap)
        term = np.sqrt(gap, out=power) if p % 1 else gap
        for _ in range(int(p - 0.5)):
            term = np.multiply(term, gap, out=power)
        sums += term
    return sums
