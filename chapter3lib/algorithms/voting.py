"""From scores to a class (notebook 10).

In one-vs-one, a duel is the model for one pair of classes. It gives one of the two a vote.
"""

from itertools import combinations

import numpy as np

from .checks import Array


def winners(z: Array) -> Array:
    """Each row's class, from one score (z > 0: the later class) or from one score per class."""
    return (z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)


def duels(M: int) -> list[tuple[int, int]]:
    """The M(M−1)/2 pairs of classes, in scikit-learn's order."""
    return list(combinations(range(M), 2))


def tally(z: Array, M: int) -> Array:
    """Each class's votes, from one column of scores per duel (z > 0: a vote for the later class).

    The summed scores, mapped into (−⅓, ⅓), are added: they break a tie, and can never
    outweigh a vote. So the argmax of the result is the prediction, with no second rule.
    """
    wins, lead = np.zeros((2, len(z), M))
    for (first, second), score in zip(duels(M), z.T):
        wins[:, first] += score <= 0
        wins[:, second] += score > 0
        lead[:, first] -= score
        lead[:, second] += score
    return wins + lead / (3 * (np.abs(lead) + 1))


def combine(z: Array, M: int) -> Array:
    """The duels' scores as `winners` takes them. Two classes have one duel, and need no tally."""
    return z[:, 0] if M == 2 else tally(z, M)


def against_the_rest(y: Array, M: int | None = None) -> list[Array]:
    """One-vs-rest's problems: for each class, which rows are its own. Two classes need only one."""
    M = M or y.max() + 1
    return [y == c for c in (range(M) if M > 2 else [1])]
