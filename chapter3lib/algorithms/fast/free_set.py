"""A shortcut for SMO's pair steps: move all the free multipliers (0 < α < C) at once.

With a large C or a wide kernel the dual is nearly flat in some directions, and hundreds of
thousands of pair steps are needed. One Newton step on the free multipliers replaces them. It
never lowers the dual, and SMO's own test still decides when to stop. The symbols are `smo.py`'s.
"""

import numpy as np

from ..checks import Array
from .gram import Gram, weighted_rows

MOST_FREE = 400  # a solve costs the cube of this; above it, pair steps are quicker
WORK = 2e7  # the sum of those cubes after which pair steps take over again


def newton_direction(G: Array, slope: Array) -> Array:
    """The move d to the dual's top, if there were no box: G d + b = slope, with Σd = 0."""
    n = len(slope)
    system = np.ones((n + 1, n + 1))
    system[:n, :n], system[n, n] = G, 0
    try:
        d = np.linalg.solve(system, np.append(slope, 0))[:n]
    except np.linalg.LinAlgError:
        d = slope  # there is no single top, but this direction is still uphill
    return d - d.sum() / n  # Σd = 0 must hold to the last digit


def climb(G: Array, beta: Array, slope: Array, low: Array, high: Array) -> Array:
    """Raise the dual. A multiplier that meets its bound stays there, and the rest go on."""
    ridged = G + 1e-13 * np.eye(len(G))  # G itself may have no inverse
    moving = np.arange(len(G))
    for _ in range(min(len(G) - 1, 1 + int(WORK / len(G) ** 3))):
        d = np.zeros(len(G))
        d[moving] = newton_direction(ridged[moving][:, moving], slope[moving])
        Gd = G @ d
        gain, curvature = slope @ d, d @ Gd
        if not gain > 0:
            break
        bound = np.where(d > 0, high, low)
        room = np.divide(bound - beta, d, out=np.full(len(G), np.inf), where=d != 0)
        first = room.argmin()
        # Along a flat direction the curvature is rounding noise, so the stride has a cap.
        stride = min(gain / max(curvature, gain / 100), room[first])
        beta, slope = beta + stride * d, slope - stride * Gd
        if stride < room[first]:
            break
        beta[first], moving = bound[first], moving[moving != first]
    return np.clip(beta, low, high)


def move_free_set(G: Gram, beta: Array, slope: Array, low: Array, high: Array) -> None:
    """Improve β, and keep `slope` up to date, in place."""
    free = np.flatnonzero((low < beta) & (beta < high))
    if not 2 < len(free) <= MOST_FREE:
        return
    block = np.array([G[i][free] for i in free])
    size = np.abs(block).max() or 1.0  # dividing the dual by it does not move the top
    before = beta.copy()
    beta[free] = climb(block / size, beta[free], slope[free] / size, low[free], high[free])
    slope -= weighted_rows(G, beta - before)
