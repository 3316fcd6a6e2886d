"""The perceptron: when t·z ≤ 0, set w ← w + ηtx and b ← b + ηt (notebook 01)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, islice
from typing import Any

import numpy as np

from . import checks
from .checks import Array
from .linear import LinearClassifier, with_ones


@dataclass
class Update:
    """One correction: when it came, which row caused it, and θ = (w, b) on either side of it."""

    epoch: int
    row: int
    before: Array
    after: Array


def single_updates(X: Array, t: Array) -> Iterator[Update]:
    """Every update with η = 1, from zero and in the rows' order, until an epoch has none."""
    theta, pushes = np.zeros(X.shape[1] + 1), t[:, None] * with_ones(X)
    for epoch in count(1):
        clean = True
        for row, push in enumerate(pushes):
            if push @ theta <= 0:  # this is t·z
                before, theta, clean = theta, theta + push, False
                yield Update(epoch, row, before, theta)
        if clean:
            return


def perceptron_epochs(X: Array, t: Array, eta: float = 1.0) -> Iterator[tuple[Array, int]]:
    """After each pass over the rows, yield θ = (w, b) and the count of updates in that pass.

    From zero, η only rescales θ. So it is applied last, where rounding cannot tip a tie.
    """
    theta = np.zeros(X.shape[1] + 1)
    for _, group in groupby(single_updates(X, t), key=lambda update: update.epoch):
        updates = list(group)
        theta = updates[-1].after
        yield eta * theta, len(updates)
    yield eta * theta, 0  # the clean pass that ends the run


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
