"""Logistic regression's cost, J + (λ/2)‖w‖² with J = −ℓ, and Newton's method on it."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linprog

from .checks import Array
from .descent import Cost
from .linear import with_ones
from .sigmoid import log_likelihood, sigmoid


def logistic_cost(X: Array, y: Array, lam: float = 0.0) -> Cost:
    """The cost, and its gradient Σ(p̂ − y)x + λw (notebooks 03 and 05). b is not penalized."""
    X, penalty, t = with_ones(X), _penalty(X, lam), 2 * y - 1

    def cost(theta: Array) -> tuple[float, Array]:
        z = X @ theta
        errors = -t * sigmoid(-t * z)  # p̂ − y, with its digits intact when p̂ is close to 1
        return penalty @ theta**2 / 2 - log_likelihood(y, z), errors @ X + penalty * theta

    return cost


def newton_steps(
    X: Array, y: Array, lam: float, theta: Array, tol: float
) -> Iterator[tuple[Array, float]]:
    """Yield θ and its cost, until a step changes no score by more than `tol`.

    Gradient descent uses the slope alone. Newton's method divides it by the curvature,
    H = Σp̂(1 − p̂)xxᵀ + λI, so it needs no step size, and the features' units do not matter.
    """
    cost, centre = logistic_cost(X, y, lam), X.mean(axis=0)
    centred, penalty = with_ones(X - centre), np.diag(_penalty(X, lam))
    J, gradient = cost(theta)
    yield theta, J
    while True:
        z = X @ theta[:-1] + theta[-1]
        # Solved about the data's centre: far from the origin, w and b are hard to tell apart.
        H = centred.T * (sigmoid(z) * sigmoid(-z)) @ centred + penalty
        step = _solve(H, gradient - np.append(centre, 0) * gradient[-1])
        change = np.abs(centred @ step).max()
        step[-1] -= centre @ step[:-1]
        for _ in range(60):  # far from the minimum a full step can overshoot: halve it
            if (trial := cost(theta - step))[0] <= J * (1 + 1e-10):
                break
            step /= 2
        theta, (J, gradient) = theta - step, trial
        yield theta, J
        if change <= tol:
            return


def separable(X: Array, y: Array) -> bool:
    """Is there a plane with no point on its wrong side, and some on their own?

    Stretching such a w always lowers J, so J has no minimum. A linear program looks for one.
    """
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    tx = (2 * y - 1)[:, None] * with_ones((X - X.mean(axis=0)) / spread)
    return bool(linprog(-tx.sum(axis=0), -tx, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-6)


def _penalty(X: Array, lam: float) -> Array:
    return np.append(np.full(X.shape[1], lam), 0)


def _solve(H: Array, gradient: Array) -> Array:
    """H⁻¹∇, with H scaled to a unit diagonal. Least squares copes with repeated features."""
    scale = np.sqrt(np.where(H.diagonal() > 0, H.diagonal(), 1))
    return np.linalg.lstsq(H / np.outer(scale, scale), gradient / scale)[0] / scale
