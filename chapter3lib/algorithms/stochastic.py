"""Stochastic gradient descent: each step looks at only a small batch of rows (notebook 18).

The cost is the mean loss plus (λ/2)‖w‖². A loss is a function of tz. X may be a sparse matrix.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import RandomState

from .checks import Array
from .fast.batches import batches

LOSSES = {"log_loss": lambda tz: np.logaddexp(0, -tz), "hinge": lambda tz: np.maximum(0, 1 - tz)}
SLOPES = {
    "log_loss": lambda tz: -1 / (1 + np.exp(np.minimum(tz, 700))),  # a larger tz would overflow
    "hinge": lambda tz: -1.0 * (tz < 1),
}


def mean_cost(X: Any, t: Array, theta: Array, loss: str, lam: float) -> float:
    w, b = theta[:-1], theta[-1]
    return float(LOSSES[loss](t * (X @ w + b)).mean() + lam / 2 * (w @ w))


def sgd_steps(
    X: Any,
    t: Array,
    theta: Array,
    eta: float,
    *,
    loss: str = "log_loss",
    lam: float | Array = 0.0,
    batch_size: int = 1,
    decay: bool = True,
    taken: int = 0,
    random_state: Any = 0,
) -> Iterator[Array]:
    """Yield θ after each batch, without end. Each epoch takes the rows in a new order.

    With `decay`, step k has size η/√k, so that the noise decreases. `taken` steps have gone before.
    """
    w, b, k = theta[:-1], theta[-1], taken
    random = random_state if isinstance(random_state, RandomState) else RandomState(random_state)
    while True:
        for rows, labels in batches(X, t, random.permutation(len(t)), batch_size):
            errors = labels * SLOPES[loss](labels * (rows @ w + b)) / len(labels)
            k += 1
            step = eta / k**0.5 if decay else eta
            w = (1 - step * lam) * w - (step * errors) @ rows
            b = b - step * errors.sum()
            yield np.append(w, b)
