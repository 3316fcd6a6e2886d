"""Newton's method under an L1 penalty. It ends where `l1_logistic.proximal_steps` does.

While no weight changes its sign, ‖w‖₁ is a plain sum, with no corners. So each step takes the
weights that are not 0 and a few with the steepest slopes, fixes their signs, and moves to the
minimum of J's quadratic approximation with those signs. The other weights stay at exactly 0.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.sparse import issparse

from ..checks import Array
from ..logistic_cost import logistic_cost
from ..newton import line_search
from ..sigmoid import logit, sigmoid

MOST_STEPS = 300  # it needs 10 to 30


def l1_newton_steps(X: Any, y: Array, lam: float) -> Iterator[tuple[Array, float, Array]]:
    X = X.tocsc() if issparse(X) else X  # whole columns are then quick to pick
    smooth = logistic_cost(X, y)

    def cost(theta: Array) -> tuple[float, Array]:
        J, gradient = smooth(theta)
        return J + penalty * np.abs(theta[:-1]).sum(), gradient

    theta = np.append(np.zeros(X.shape[1]), logit(y.mean()))  # the best b for w = 0
    (J, gradient), penalty = smooth(theta), np.inf
    for _ in range(MOST_STEPS):
        size = np.abs(theta[:-1]).sum()
        yield theta, J + lam * size, gradient
        # A weak penalty would let thousands of weights in at once. So ease it down towards λ.
        penalty = max(lam, min(penalty, 0.3 * np.abs(gradient[:-1]).max()))
        step = _step(X, theta, gradient, penalty)
        theta, total, gradient = line_search(cost, theta, J + penalty * size, step)
        J = total - penalty * np.abs(theta[:-1]).sum()


def _step(X: Any, theta: Array, gradient: Array, lam: float) -> Array:
    w, slope = theta[:-1], gradient[:-1]
    eager = np.flatnonzero((w == 0) & (np.abs(slope) > lam))
    newcomers = eager[np.argsort(-np.abs(slope[eager]))[: 40 + np.count_nonzero(w) // 8]]
    chosen = np.append(np.flatnonzero(w), newcomers)
    columns, w, slope = X[:, chosen], w[chosen], slope[chosen]
    signs = np.where(w == 0, -np.sign(slope), np.sign(w))

    # The best b follows from w. Putting it in amounts to centring each column, with weights S.
    z = columns @ w + theta[-1]
    S = np.maximum(sigmoid(z) * sigmoid(-z), 1e-100)
    means, H = S @ columns / S.sum(), _weighted_products(columns, S)
    unit = signs / np.sqrt(H.diagonal())  # of u = w/unit, which must stay 0 or more
    H = (H - S.sum() * np.outer(means, means)) * np.outer(unit, unit) + 1e-11 * np.eye(len(w))
    pull = (slope - gradient[-1] * means + lam * signs) * unit

    step = np.zeros(len(theta))
    step[chosen] = w - unit * _bottom(H, pull, w / unit)
    step[-1] = gradient[-1] / S.sum() - means @ step[chosen]
    return step


def _weighted_products(columns: Any, S: Array) -> Array:
    """XᵀSX"""
    if not issparse(columns):
        return (columns.T * S) @ columns
    weighted = columns.copy()
    weighted.data *= S[weighted.indices]
    return (weighted.T @ columns).toarray()


def _bottom(H: Array, slope: Array, start: Array) -> Array:
    """The u ≥ 0 that minimizes the quadratic with curvature H, and this slope at `start`."""
    free = np.ones(len(H), dtype=bool)
    for _ in range(10):  # guess which entries are above 0, and swap the wrong guesses
        move = np.where(free, 0, -start)
        move[free] = cho_solve(cho_factor(H[free][:, free]), -(slope + H @ move)[free])
        wrong = np.where(free, start + move < 0, slope + H @ move < -1e-12 * np.abs(slope))
        if not wrong.any():
            return start + move
        free ^= wrong
    root = cholesky(H)  # the guesses can go round in a circle; this is slower, but sure
    return nnls(root, root @ start - solve_triangular(root, slope, trans="T"), maxiter=10**5)[0]
