"""`solve_lp` and `solve_qp`: check the input, choose good units, solve, and verify the answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from .far_bounds import nearest_first
from .interior import interior_steps, snap
from .problem import Problem, Solution, checked, largest
from .scaling import Units, levelled, rescaled
from .simplex import feasible_point, simplex, walk
from .verify import verified

MOST_STEPS = 200


def solve_lp(c: ArrayLike, A: ArrayLike, h: ArrayLike, *, method: str = "simplex") -> Solution:
    """Minimize cᵀx subject to Ax ≤ h. x is free: to ask for x ≥ 0, add the rows −x ≤ 0."""
    checks.one_of("method", method, ("simplex", "interior"))
    if method == "interior":
        return solve_qp(None, c, A, h)
    return nearest_first(partial(_in_good_units, _by_simplex), checked(None, c, A, h))


def solve_qp(
    Q: ArrayLike | None,
    c: ArrayLike,
    A: ArrayLike | None = None,
    h: ArrayLike | None = None,
    E: ArrayLike | None = None,
    e: ArrayLike | None = None,
    *,
    start: ArrayLike | None = None,
) -> Solution:
    """Minimize ½xᵀQx + cᵀx subject to Ax ≤ h and Ex = e, by the interior-point method.

    Q must be positive semidefinite. From a `start` strictly inside, the path stays inside.
    """
    problem = checked(Q, c, A, h, E, e)
    x = np.zeros(len(problem.c)) if start is None else checks.table(np.atleast_2d(start))[0]
    if x.shape != problem.c.shape:
        raise ValueError(f"start needs {len(problem.c)} numbers, one per variable, not {len(x)}.")
    return nearest_first(partial(_in_good_units, partial(_by_interior_path, start=x)), problem)


def _in_good_units(method: Callable[[Problem, Units], Solution], problem: Problem) -> Solution:
    p, units = rescaled(problem)
    # These units can hide an unbounded direction, so trust only an optimum.
    if level := levelled(problem, units):
        with suppress(ArithmeticError):
            if (solution := method(*level)).status == "optimal":
                return level[1].restore(solution, problem)
    return units.restore(method(p, units), problem)


def _by_simplex(p: Problem, _: Units) -> Solution:
    found = simplex(p.c, p.A, p.h)
    if found.status != "optimal":
        return found
    return _optimal(p, (found.x, found.multipliers, found.equality_multipliers), found.path)


def _by_interior_path(p: Problem, units: Units, start: Array) -> Solution:
    path, best, error = _follow(p, start / units.x)
    # Far enough out, a problem with no solution can look solved. So a huge answer is suspect.
    if (error > 1e-9 or largest(*best) > 1e4) and (verdict := _no_solution(p)):
        return Solution(*verdict, path=path)
    return _optimal(p, best, path)


def _optimal(p: Problem, point: tuple[Array, Array, Array], path: list[Array]) -> Solution:
    if _error(p, *point) > 1e-7 or (optimum := verified(p, *point)) is None:
        raise ArithmeticError(
            "No point could be verified as optimal: rounding errors are too large in this problem. "
            "Look for constraints that are nearly parallel, or numbers of wildly different size."
        )
    x, mu, nu = optimum
    return Solution("optimal", p.objective(x), x, mu, nu, [*path[:-1], x])


def _follow(p: Problem, x: Array) -> tuple[list[Array], tuple[Array, Array, Array], float]:
    """The interior path up to its best point, that point with its multipliers, and its error."""
    states: list[tuple[Array, Array, Array]] = []
    errors = []
    with np.errstate(all="ignore"):  # without a solution, the path runs off to infinity
        for state in islice(interior_steps(p, x), MOST_STEPS):
            if states and not largest(*state) < 1e30:
                break
            states.append(state)
            errors.append(_error(p, *state))
            if errors[-1] < 1e-12:
                break
    last = int(np.argmin(errors))
    path, snapped = [x for x, _, _ in states[: last + 1]], snap(p, *states[last])
    if (error := _error(p, *snapped)) <= max(errors[last], 1e-13):
        return [*path, snapped[0]], snapped, error
    return path, states[last], errors[last]


def _error(p: Problem, x: Array, mu: Array, nu: Array) -> float:
    """The worst KKT residual, relative to the size of the whole problem."""
    size, residuals = largest(x), p.kkt_residuals(x, mu, nu)
    forces = 1 + largest(np.abs(p.Q) @ np.abs(x), mu, nu) / 1e3
    return max(
        residuals["stationarity"] / forces,
        residuals["feasibility"] / (1 + size),
        residuals["slackness"] / (1 + abs(p.objective(x)) + largest(mu) * size / 1e3),
    )


def _no_solution(p: Problem) -> tuple[Any, float] | None:
    """Two linear programs decide: is any point feasible, and does any ray fall for ever?"""
    if feasible_point(np.vstack([p.A, p.E, -p.E]), np.r_[p.h, p.e, -p.e]) is None:
        return "infeasible", np.inf
    _, sizes, directions = np.linalg.svd(np.vstack([p.Q / (largest(p.Q) or 1), p.E]))
    flat = directions[sizes <= 1e-12 * sizes.max()].T  # the d with Qd = 0 and Ed = 0
    slope = p.c @ flat
    if largest(slope) > 1e-9:
        rays = walk(slope, p.A @ flat, np.zeros(len(p.h)), np.zeros(len(slope)))
        if rays.status == "unbounded":
            return "unbounded", -np.inf
    return None
