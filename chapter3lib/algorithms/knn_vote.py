"""How the k nearest neighbours vote (notebook 14). `minkowski.py` finds them."""

import numpy as np

from .checks import Array


def vote(labels: Array, M: int, weights: Array | None = None) -> Array:
    """Each of the M classes' share of the vote. A row of `labels` is one query's neighbours."""
    return np.column_stack([np.average(labels == c, axis=1, weights=weights) for c in range(M)])


def by_distance(distances: Array) -> Array:
    """Each neighbour's weight, 1/distance. If some lie on the query itself, only they vote."""
    least = distances.min(axis=1, keepdims=True)  # a common factor changes no share
    return np.divide(least, distances, out=np.ones(distances.shape), where=distances > 0)
