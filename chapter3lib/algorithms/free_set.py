"""A shortcut for SMO: move all the free multipliers (0 < α < C) at once.

With a large C or a wide kernel the dual is a long, narrow ridge, and pair steps zigzag along it
by the hundred thousand. One Newton step on the free multipliers walks the ridge instead. It
never lowers the dual, and SMO's own test still decides when to stop.
"""

import numpy as np
from scipy.linalg.lapack import dgesv

from .checks import Array
from .gram import Gram, weighted_rows

MOST_FREE = 400  # a solve costs the cube of this; above it, pair steps are the better buy
WORK = 2e7  # the sum of those cubes after which pair steps take over again


def move_free_set(G: Gram, beta: Array, slope: Array, low: Array, high: Array) -> None:
    """Improve β, and keep `slope` up to date, in place. The symbols are those of `smo.py`."""
    free = np.flatnonzero((low < beta) & (beta < high))
    if not 2 < len(free) <= MOST_FREE:
        return
    block = np.array([G[i][free] for i in free])
    change = np.zeros(len(beta))
    change[free] = -beta[free]
    beta[free] = _climb(block, beta[free], slope[free], low[free], high[free])
    change[free] += beta[free]
    slope -= weighted_rows(G, change)


def _climb(G: Array, beta: Array, slope: Array, low: Array, high: Array) -> Array:
    """Head for the top. A multiplier that meets its wall stays there, and the rest go on."""
    # Newton's direction d solves G d + b = slope with Σd = 0. A tiny ridge mends a singular G.
    n, size = len(beta), np.abs(G).max() or 1.0
    system = np.ones((n + 1, n + 1), order="F")
    system[:n, :n], system[n, n] = G / size + 1e-13 * np.eye(n), 0
    moving = np.ones(n)
    for left in range(n, 1, -1)[: 1 + int(WORK / n**3)]:
        *_, solution, singular = dgesv(system, np.concatenate([slope * moving / size, [0]]))
        d = moving * (solution[:n] - solution[:n].sum() / left)
        bend = G @ d
        gain, curvature = slope @ d, d @ bend
        if singular or not gain > 0:
            break
        walls = np.where(d > 0, high, low)
        room = np.divide(walls - beta, d, out=np.full(n, np.inf), where=d != 0)
        first = room.argmin()
        # Along a flat direction the curvature is rounding noise, so the stride has a cap.
        stride = min(gain / max(curvature, gain / 100), room[first])
        beta += stride * d
        slope -= stride * bend
        if stride < room[first]:
            break
        beta[first], moving[first] = walls[first], 0
        system[first], system[:, first], system[first, first] = 0, 0, 1  # which says d = 0 there
    return np.clip(beta, low, high)
