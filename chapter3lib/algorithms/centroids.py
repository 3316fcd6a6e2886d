"""Kernel k-means' step: distances to centroids that are never computed (notebook 13).

A centroid is a mean, Σⱼ sⱼφ(x⁽ʲ⁾). Its shares sⱼ are 1/size for the cluster's members, and 0 for
the other examples. So the squared distance to it needs only the Gram matrix G:

    ‖φ(x⁽ⁱ⁾) − centroid‖² = Gᵢᵢ − 2 Σⱼ sⱼGᵢⱼ + ΣΣ sⱼsₗGⱼₗ
"""

from collections.abc import Iterator

import numpy as np

from .checks import Array


def shares(labels: Array) -> Array:
    """The shares s: a row for each point, and a column for each cluster."""
    members = labels[:, None] == np.arange(labels.max() + 1)
    return members / members.sum(axis=0)


def kmeans_steps(G: Array, labels: Array) -> Iterator[tuple[Array, float]]:
    """Yield the labels and their summed squared distances, until no point changes its cluster."""
    rows = np.arange(len(G))
    while True:
        S = shares(labels)
        products = G @ S  # φ(x⁽ⁱ⁾)·centroid
        lengths = (S * products).sum(axis=0)  # ‖centroid‖²
        distances = G.diagonal()[:, None] - 2 * products + lengths
        yield labels, float(distances[rows, labels].sum())
        nearest = distances.argmin(axis=1)
        refill_empty_clusters(nearest, distances)
        if np.array_equal(nearest, labels):
            return
        labels = nearest


def refill_empty_clusters(labels: Array, distances: Array) -> None:
    """An empty cluster gets the point furthest from its centroid, of those that are not alone."""
    for empty in np.flatnonzero(np.bincount(labels, minlength=distances.shape[1]) == 0):
        spare, own = np.bincount(labels)[labels] > 1, distances[np.arange(len(labels)), labels]
        labels[np.where(spare, own, -np.inf).argmax()] = empty
