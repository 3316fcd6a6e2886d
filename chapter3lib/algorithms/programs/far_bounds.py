"""Bounds that are infinite or huge. Next to one, the rest of a problem looks like rounding error.

So solve without them first. An optimum that happens to obey them is the whole problem's optimum,
and their multipliers are 0. If there is no such optimum, let the nearest of them in, and repeat.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..checks import Array
from .problem import Problem, Solution, largest
from .scaling import rescaled

FAR = 1e4  # times the problem's smallest length


def nearest_first(solve: Callable[[Problem], Solution], p: Problem) -> Solution:
    """`solve(p)`, with as few of the far bounds as will do."""
    if np.any(p.h == -np.inf):
        return Solution("infeasible", np.inf, path=np.zeros((0, len(p.c))))
    distances, reach = _lengths(p)
    while np.any(far := (distances > FAR * reach) & (distances < np.inf)):
        with suppress(ArithmeticError):
            solution = _with_only(distances <= FAR * reach, solve, p)
            if solution.status == "infeasible":  # more constraints cannot mend that
                return solution
            if solution.status == "optimal" and np.all(solution.path @ p.A[far].T <= p.h[far]):
                return solution
        reach = distances[far].min()
    return _with_only(distances < np.inf, solve, p)


def _lengths(p: Problem) -> tuple[Array, float]:
    """How far each constraint's boundary is from 0, and the smallest length that must matter."""
    q, units = rescaled(replace(p, h=np.zeros(len(p.h)), e=np.zeros(len(p.e))))
    distances, offsets = np.split(np.r_[p.h, p.e] / units.rows, [len(p.h)])
    to_bottom = largest(q.c) / largest(q.Q) if q.Q.any() else 0  # the objective's own minimum
    lengths = np.abs(np.r_[distances, offsets, to_bottom])
    to_feasible = largest(np.minimum(distances, 0), offsets)
    return distances, max(np.min(lengths[lengths > 0], initial=1e300), to_feasible)


def _with_only(rows: Array, solve: Callable[[Problem], Solution], p: Problem) -> Solution:
    solution = solve(replace(p, A=p.A[rows], h=p.h[rows]))
    if solution.status != "optimal":
        return solution
    multipliers = np.zeros(len(p.h))
    multipliers[rows] = solution.multipliers
    return replace(solution, multipliers=multipliers)
