"""Logistic regression's cost, its gradient and curvature, and Newton's steps on it.

Notebooks 03, 05 and 17 derive them.
"""

import numpy as np

from .checks import Array
from .descent import Cost
from .linear import with_ones
from .newton import Steps, newton_steps, solve
from .sigmoid import sigmoid


def logistic_cost(X: Array, y: Array, lam: float = 0.0, counts: Array | float = 1.0) -> Cost:
    """J + (λ/2)‖w‖² with J = −ℓ, and its gradient: Σ(p̂ − y)x + λw for w, and Σ(p̂ − y) for b.

    `counts` says how many times each row counts in the sums: its class's weight (notebook 16).
    """

    def cost(theta: Array) -> tuple[float, Array]:
        w, b = theta[:-1], theta[-1]
        z = X @ w + b
        J = np.sum(counts * log_loss(z, y))
        errors = counts * p_minus_y(z, y)
        gradient = np.append(errors @ X + lam * w, errors.sum())
        return J + lam / 2 * (w @ w), gradient

    return cost


def log_loss(z: Array, y: Array) -> Array:
    """−y log p̂ − (1 − y) log(1 − p̂) for each row. That is log(1 + e⁻ᵗᶻ), which stays finite."""
    t = 2 * y - 1
    return np.logaddexp(0, -t * z)


def p_minus_y(z: Array, y: Array) -> Array:
    """σ(z) − y. For y = 1 that equals −σ(−z), which keeps its digits when σ(z) is close to 1."""
    t = 2 * y - 1
    return -t * sigmoid(-t * z)


def hessian(X: Array, theta: Array, lam: float, counts: Array | float = 1.0) -> Array:
    """The curvature H = XᵀSX, plus λ for each weight. S is diagonal, and holds each p̂(1 − p̂)."""
    rows = with_ones(X)
    z = rows @ theta
    S = counts * sigmoid(z) * sigmoid(-z)
    return (rows.T * S) @ rows + np.diag([lam] * X.shape[1] + [0])


def logistic_steps(
    X: Array, y: Array, lam: float, start: Array, counts: Array | float = 1.0
) -> Steps:
    """Newton's method on `logistic_cost`, from θ = `start`, as `newton_steps` yields it."""

    def newton_step(theta: Array, gradient: Array) -> Array:
        return solve(hessian(X, theta, lam, counts), gradient)

    return newton_steps(logistic_cost(X, y, lam, counts), newton_step, start)
