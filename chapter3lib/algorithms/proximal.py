"""Proximal gradient descent: a gradient step, then a soft threshold (notebook 18).

X may be a sparse matrix: it is only ever multiplied by a vector.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .checks import Array
from .logistic_cost import logistic_cost


def soft_threshold(v: Array, amount: float) -> Array:
    """Move each v towards 0 by `amount`, and stop at 0: the w of least ½(w − v)² + amount·|w|."""
    return v - np.clip(v, -amount, amount)


def proximal_steps(X: Any, y: Array, lam: float) -> Iterator[tuple[Array, float, Array]]:
    """Take a gradient step on J, then soft-threshold w, again and again, from θ = 0.

    Yield θ, the cost J + λ‖w‖₁, and J's gradient: at the start and after each step.
    """
    cost, theta = logistic_cost(X, y), np.zeros(X.shape[1] + 1)
    eta = 4 / ((X**2).sum() + len(y))  # J's curvature is at most 1/η, so this cannot diverge
    while True:
        J, gradient = cost(theta)
        yield theta, J + lam * np.abs(theta[:-1]).sum(), gradient
        theta = theta - eta * gradient
        theta[:-1] = soft_threshold(theta[:-1], eta * lam)


def violation(theta: Array, gradient: Array, lam: float) -> float:
    """0 at the optimum. There J's slope is −λ·sign(w) along a weight, or within ±λ if w = 0."""
    w, slope = theta[:-1], gradient[:-1]
    unbalanced = np.where(w == 0, soft_threshold(slope, lam), slope + lam * np.sign(w))
    along_b = abs(gradient[-1])  # b has no penalty, so nothing balances this
    return max(np.abs(unbalanced).max() / lam, along_b / min(lam, 1))
