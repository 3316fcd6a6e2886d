"""The numbers behind the panel on spiky data."""

from functools import cache

import numpy as np

from .. import datasets
from ..plotting.style import Array

FEW_ORDERS = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 5.0, 10.0, np.inf]
MOST_K, SEEDS = 199, 20


@cache
def spiky_accuracies(share: float) -> Array:
    """Mean test accuracy for every p (down) and every k (across), from one sort per p."""
    right, k = np.zeros((len(FEW_ORDERS), MOST_K)), np.arange(1, MOST_K + 1)
    for seed in range(SEEDS):
        data = datasets.spiky(seed, share)
        # Single precision makes the 200 million powers take about a second.
        gaps = np.abs(data.X_test.T[:, :, None] - data.X.T[:, None, :], dtype=np.float32, order="C")
        logs = np.log(np.maximum(gaps, 1e-3))
        for row, p in enumerate(FEW_ORDERS):
            sums = gaps.max(axis=0) if p == np.inf else np.exp(p * logs).sum(axis=0)
            ones = data.y[sums.argsort(axis=1)[:, :MOST_K]].cumsum(axis=1)
            right[row] += ((2 * ones > k) == data.y_test[:, None]).mean(axis=0)
    return right / SEEDS


@cache
def example_gaps(share: float) -> Array:
    """Feature by feature, between two rows of one class. Only spikes differ from share to share."""
    data = datasets.spiky(0, share)
    first, second = data.X[data.y == 0][:2]
    return np.abs(first - second)
