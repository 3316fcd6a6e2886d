"""Gradient descent: θ ← θ − η∇J, again and again (notebook 03)."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from . import checks
from .checks import SCALE, Array, warn

Cost = Callable[[Array], tuple[float, Array]]  # θ → the cost there, and its gradient


def descent_steps(cost: Cost, theta: Array, eta: float) -> Iterator[tuple[Array, float, Array]]:
    """Yield θ, its cost and its gradient: at the start, and after each step, without end."""
    while True:
        J, gradient = cost(theta)
        yield theta, J, gradient
        theta = theta - eta * gradient


def descend(
    cost: Cost, start: Array, eta: float, max_iter: int, tol: float, lowest: float | None
) -> tuple[Array, Array]:
    """The path and its costs, until the gradient has shrunk to `tol` times its first size.

    If the cost is nearly flat in one direction, the gradient is small far from the minimum. So the
    cost must also be near its `lowest` value, or there is a warning. None stands for a cost
    with no minimum.
    """
    checks.positive("eta", eta, "Try eta=0.01, or eta=None for a step that is sure to be safe.")
    first_J, first_gradient = cost(start)
    flat_enough = tol * np.abs(first_gradient).max()
    low_enough = np.inf if lowest is None else lowest + max(tol, 1e-9) * first_J
    path, costs = [], []
    with np.errstate(over="ignore", invalid="ignore"):
        for theta, J, gradient in islice(descent_steps(cost, start, eta), max_iter + 1):
            if exploded := not 1e9 * first_J > J:
                break
            path.append(theta)
            costs.append(J)
            if np.abs(gradient).max() <= flat_enough and low_enough >= J:
                return np.array(path), np.array(costs)
    # On a convex cost, a step that is small enough never goes uphill.
    second_half = costs[(len(costs) - 1) // 2 :]
    if exploded or np.any(np.diff(second_half) > 1e-9 * first_J):
        warn(
            f"Gradient descent diverged: the step size η (eta={eta:g}) is too large, and the cost "
            f"goes up. The best weights seen are kept. Use a smaller eta, or {SCALE}."
        )
    elif lowest is not None:
        warn(f"Gradient descent had not converged in {max_iter} steps. Raise max_iter, or {SCALE}.")
    return np.array(path), np.array(costs)


def best_of(path: Array, costs: Array) -> Array:
    """The last θ of lowest cost: the end of the path, unless it diverged."""
    return path[np.flatnonzero(costs <= costs.min() * (1 + 1e-12))[-1]]
