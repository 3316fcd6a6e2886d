"""The perceptron (notebook 01). `perceptron_rule.py` holds its learning rule."""

from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, contract
from .checks import Array
from .linear_base import Fit, LinearClassifier
from .perceptron_rule import perceptron_epochs
from .voting import against_the_rest


@dataclass(eq=False, repr=False)
class Perceptron(LinearClassifier):
    """Whenever t·z ≤ 0, sets w ← w + ηtx and b ← b + ηt, for at most `max_iter` epochs.

    `updates_` counts each epoch's updates, `path_` holds (w, b) at the start and after each
    epoch, and `converged_` says whether the last epoch had no update.

    The rule itself: `from chapter3lib.algorithms import perceptron_rule`, then `perceptron_rule??`.
    """

    eta: float = 1.0
    max_iter: int = 100

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        checks.positive("eta", self.eta)
        checks.whole("max_iter", self.max_iter)
        X, y = contract.training_set(self, X, y)
        return self._keep([self._learn(X, 1.0 * own) for own in against_the_rest(y)])

    def _learn(self, X: Array, y: Array) -> Fit:
        """One two-class problem, with labels y of 0 and 1."""
        thetas, counts = [np.zeros(X.shape[1] + 1)], []
        for theta, updates in islice(perceptron_epochs(X, 2 * y - 1), self.max_iter):
            # From zero, η only rescales θ. Applied last, its rounding cannot tip a tie.
            thetas.append(self.eta * theta)
            counts.append(len(updates))
        history = {"path_": np.array(thetas), "updates_": counts, "converged_": counts[-1] == 0}
        return Fit(thetas[-1], len(counts), history)
