"""Softmax regression's cost, its gradient and curvature, and Newton's steps on it (notebook 17).

θ has a row (w, b) for each class. Z and P have a row for each example and a column for each class.
"""

from collections.abc import Iterator

import numpy as np

from .checks import Array
from .descent import Cost
from .fast.softmax_step import step_without_hessian
from .linear import with_ones
from .newton import newton_steps, solve

SMALL = 80  # numbers in θ; beyond this, building H would take most of the time


def softmax(Z: Array) -> Array:
    """p̂ = eᶻ/Σeᶻ along each row. A shift of a row changes nothing, and this one stops overflow."""
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax_cost(X: Array, y: Array, lam: float = 0.0) -> Cost:
    """The cross-entropy J = −Σ log p̂(own class), plus (λ/2)‖W‖²; the gradient (P − Y)ᵀX + λW."""
    rows, own = with_ones(X), (np.arange(len(y)), y)

    def cost(theta: Array) -> tuple[float, Array]:
        Z, W = (theta @ rows.T).T, theta[:, :-1]
        J = np.logaddexp.reduce(Z - Z[own][:, None], axis=1).sum()  # Σ log(Σeᶻ / the own eᶻ)
        errors = softmax(Z)
        # For the own class, p̂ − 1 is minus the others' sum, which keeps its digits as p̂ nears 1.
        errors[own] = 0
        errors[own] = -errors.sum(axis=1)
        gradient = errors.T @ rows
        gradient[:, :-1] += lam * W
        return J + lam / 2 * np.sum(W**2), gradient

    return cost


def softmax_hessian(X: Array, P: Array, lam: float) -> Array:
    """A block XᵀSX for each two classes k and j, with S = p̂ₖ(1 − p̂ₖ) if k = j, else −p̂ₖp̂ⱼ."""
    rows, M = with_ones(X), P.shape[1]
    spread = (P[:, :, None] * rows[:, None, :]).reshape(len(X), M, -1)  # p̂ₖx
    H = -np.tensordot(spread, spread, axes=(0, 0))
    for k in range(M):
        H[k, :, k] = 0  # 1 − p̂ₖ is the others' sum, so this block balances the rest of its row
        H[k, :, k] = np.diag([lam] * X.shape[1] + [0]) - H[k].sum(axis=1)
    return H.reshape(M * rows.shape[1], -1)


def softmax_steps(X: Array, y: Array, lam: float) -> Iterator[tuple[Array, float, Array]]:
    """Newton's method from θ = 0, as `newton_steps` yields it. The labels are 0, 1, 2, …"""
    rows, start = with_ones(X), np.zeros((y.max() + 1, X.shape[1] + 1))

    def newton_step(theta: Array, gradient: Array) -> Array:
        P = softmax((theta @ rows.T).T)
        if theta.size <= SMALL:
            step = solve(softmax_hessian(X, P, lam), gradient)
        else:
            step = step_without_hessian(rows, P, lam, gradient)
        return step - step.mean(axis=0)  # a shift of every class changes no p̂: leave it out

    return newton_steps(softmax_cost(X, y, lam), newton_step, start)
