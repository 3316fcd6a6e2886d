"""The perceptron: when t·z ≤ 0, set w ← w + ηtx and b ← b + ηt (notebook 01)."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from . import checks
from .checks import Array
from .linear import LinearClassifier, with_ones


def perceptron_epochs(X: Array, t: Array, eta: float = 1.0) -> Iterator[tuple[Array, int]]:
    """After each pass over the rows, yield θ = (w, b) and the count of updates in that pass.

    It starts from zero, keeps the rows' order, and ends with the first pass without an update.
    From zero, η only rescales θ. So it is applied last, where rounding cannot tip a tie.
    """
    theta, pushes, updates = np.zeros(X.shape[1] + 1), t[:, None] * with_ones(X), None
    while updates != 0:
        updates = 0
        for push in pushes:
            if push @ theta <= 0:  # this is t·z
                theta, updates = theta + push, updates + 1
        yield eta * theta, updates


class Perceptron(LinearClassifier):
    """Runs at most `max_iter` epochs. `updates_` counts each epoch's updates, `path_` holds
    (w, b) at the start and after each epoch, and `converged_` says if the last one was clean."""

    def __init__(self, eta: float = 1.0, max_iter: int = 100) -> None:
        self.eta = eta
        self.max_iter = max_iter

    def _learn(self, X: Array, y: Array) -> tuple[Array, dict[str, Any]]:
        checks.positive("eta", self.eta)
        checks.whole("max_iter", self.max_iter)
        thetas, updates = zip(*islice(perceptron_epochs(X, 2 * y - 1, self.eta), self.max_iter))
        path = np.array([np.zeros(X.shape[1] + 1), *thetas])
        return path[-1], {"path_": path, "updates_": list(updates), "converged_": updates[-1] == 0}
