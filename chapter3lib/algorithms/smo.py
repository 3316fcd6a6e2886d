"""Sequential minimal optimization (SMO): the solver of the SVM's dual problem.

    maximize  Σαᵢ − ½ ΣΣ αᵢαⱼtᵢtⱼGᵢⱼ   subject to   Σαᵢtᵢ = 0  and  0 ≤ αᵢ ≤ C

The code works with βᵢ = αᵢtᵢ. The equality is then Σβᵢ = 0, so whatever one β gains another
must lose, and the dual's slope along βᵢ is tᵢ − Σⱼ βⱼGᵢⱼ: the label minus the score without b.
Notebook 08 derives the step, and notebook 09 the box 0 ≤ α ≤ C.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from . import checks
from .checks import Array, warn
from .fast.free_set import move_free_set
from .fast.gram import Gram, weighted_rows

PATIENCE = 50  # pair steps between two moves of all the free multipliers at once


class InseparableError(ValueError):
    """A hard margin was asked for, and no boundary separates the classes."""


@dataclass
class Dual:
    """The solver's state. It changes in place, so copy what you want to keep."""

    t: Array
    beta: Array
    slope: Array  # of the dual, along each β
    low: Array  # the box for β: [0, C] where t = +1, and [−C, 0] where t = −1
    high: Array
    pair: tuple[int, int] = (0, 0)  # the pair that moves next
    violation: float = np.inf  # of the KKT conditions; 0 at the optimum
    steps: int = 0

    @property
    def alpha(self) -> Array:
        return np.abs(self.beta)

    @property
    def objective(self) -> float:
        """Σα − ½ βᵀGβ, where Σα = β·t and Gβ = t − slope."""
        return float(self.beta @ (self.t + self.slope) / 2)

    @property
    def b(self) -> float:
        """A point with 0 < α < C lies on its margin line, z = t, so b equals its slope."""
        free = (self.low < self.beta) & (self.beta < self.high)
        if free.any():
            return float(self.slope[free].mean())
        return float(self.slope[list(self.pair)].mean())  # any b between these two is optimal


def solve_dual(
    G: Gram, t: Array, C: float | Array, tol: float, max_iter: int, alpha: Array | None = None
) -> Dual:
    """Run SMO to its end, or for `max_iter` steps."""
    for dual in islice(smo_steps(G, t, C, tol, alpha), max_iter + 1):
        if dual.violation <= tol:
            break
    if dual.violation > tol:
        warn(
            f"SMO had not converged after {max_iter} steps. Scale the features, for example "
            "with sklearn.preprocessing.StandardScaler, or lower C, or raise max_iter."
        )
    else:  # a score should be right to a small part of 1, its value on a margin line
        terms = max(float(np.abs(G[i]) @ dual.alpha) for i in dual.pair)
        checks.rounding(terms, 1, "lower C")
    return dual


def smo_steps(
    G: Gram, t: Array, C: float | Array, tol: float = 1e-3, alpha: Array | None = None
) -> Iterator[Dual]:
    """Yield the state at the start and after each step, until the violation is within `tol`.

    C is one bound for all the rows, or one for each. `alpha` is a feasible start; by default, zero.
    """
    beta = np.zeros(len(t)) if alpha is None else alpha * t
    low, high = np.where(t > 0, 0.0, -C), np.where(t > 0, C, 0.0)
    dual = Dual(t, beta, t - weighted_rows(G, beta), low, high)
    hard_margin = np.isinf(C).all()
    while True:
        choose_pair(dual)
        yield dual
        if dual.violation <= tol:
            return
        dual.steps += 1
        if dual.steps % PATIENCE:
            move_pair(dual, G)
        else:  # only a shortcut: pair steps alone reach the same optimum
            move_free_set(G, dual.beta, dual.slope, low, high)
        if hard_margin:
            refuse_if_unbounded(dual, G)


def choose_pair(dual: Dual) -> None:
    """The maximal violating pair: the steepest β that may rise, the least steep that may fall."""
    rising = np.where(dual.beta < dual.high, dual.slope, -np.inf)
    falling = np.where(dual.beta > dual.low, dual.slope, np.inf)
    i, j = int(rising.argmax()), int(falling.argmin())
    dual.pair, dual.violation = (i, j), float(rising[i] - falling[j])


def move_pair(dual: Dual, G: Gram) -> None:
    """Raise βᵢ and lower βⱼ by the same δ: to the top of a parabola, or else to a bound."""
    (i, j), beta = dual.pair, dual.beta
    Gi, Gj = G[i], G[j]
    curvature = Gi[i] + Gj[j] - 2 * Gi[j]
    room_i, room_j = dual.high[i] - beta[i], beta[j] - dual.low[j]
    # Two copies of one point have no curvature: the dual is then a line, rising to a bound.
    delta = min(dual.violation / curvature if curvature > 0 else np.inf, room_i, room_j)
    if delta == np.inf:
        raise _inseparable()
    # A multiplier that reaches its bound is put exactly on it, so that rounding cannot free it.
    beta[i] = dual.high[i] if delta >= room_i * (1 - 1e-12) else beta[i] + delta
    beta[j] = dual.low[j] if delta >= room_j * (1 - 1e-12) else beta[j] - delta
    dual.slope -= delta * (Gi - Gj)


def refuse_if_unbounded(dual: Dual, G: Gram) -> None:
    """At a hard margin's optimum Σα = 1/margin². For inseparable classes, Σα has no limit."""
    size = max(abs(G[i][i]) for i in dual.pair)  # a squared length, in the kernel's own units
    if not dual.alpha.sum() * size < 1e13:
        raise _inseparable()


def _inseparable() -> InseparableError:
    return InseparableError(
        "These classes are not separable with this kernel: no boundary was found that separates "
        "them, so the hard margin (C=np.inf) has no solution. Give C a finite value, such as "
        "C=1. If the features' sizes differ a millionfold, scale them first."
    )
