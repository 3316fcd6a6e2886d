"""The perceptron's rule: correct each mistake as it comes (notebook 01)."""

from collections.abc import Iterator

import numpy as np

from .checks import Array


def perceptron_epochs(X: Array, t: Array) -> Iterator[tuple[Array, list[tuple[int, Array]]]]:
    """Pass over the rows with η = 1, from zero, until a pass has no mistake.

    After each pass, yield θ = (w, b) and its updates: each one's row, and θ just after it.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        updates = []
        for i in range(len(X)):
            if t[i] * (w @ X[i] + b) <= 0:
                w = w + t[i] * X[i]
                b = b + t[i]
                updates.append((i, np.append(w, b)))
        yield np.append(w, b), updates
        if not updates:
            return
