"""The simplex method: walk downhill along the edges of the feasible set, from corner to corner."""

import numpy as np

from ..checks import Array
from .problem import Solution, largest

TOL = 1e-10


def simplex(c: Array, A: Array, h: Array) -> Solution:
    """min cᵀx subject to Ax ≤ h"""
    start = feasible_point(A, h)
    return Solution("infeasible", np.inf, path=[]) if start is None else walk(c, A, h, start)


def feasible_point(A: Array, h: Array) -> Array | None:
    """The first phase. Loosen every bound by s, so that x = 0 will do; then minimize s."""
    m, n = A.shape
    if np.all(h >= 0):
        return np.zeros(n)
    only_s = np.append(np.zeros(n), 1)
    loosened = np.vstack([-only_s, np.c_[A, -np.ones(m)]])  # s ≥ 0 and Ax − s ≤ h
    best = walk(only_s, loosened, np.append(0, h), -h.min() * only_s)
    x, s = best.x[:n], best.x[n]
    noise = best.multipliers[1:] @ (np.abs(A) @ np.abs(x) + np.abs(h))  # of the rows that set s
    return x if s <= 10 * TOL * noise + 1e-14 * largest(best.path) else None


def walk(c: Array, A: Array, h: Array, x: Array) -> Solution:
    """The second phase, from a feasible x. `active` lists the constraints that x slides along.

    From a corner, every step follows an edge. From anywhere else, the first steps reach a corner.
    Where too many constraints meet, steps have length zero and could go round in a circle.
    Bland's rule prevents that: whenever there is a choice of constraint, take the lowest-numbered.
    """
    active, path = _active_at(A, h, x), [x]
    for _ in range(1000 + 200 * sum(A.shape)):
        mu, downhill = _split_force(c, A[active])
        if largest(downhill) <= TOL * largest(c):
            # A negative multiplier marks a constraint from which moving away lowers the cost.
            pulling = [row for row, price in zip(active, mu) if price < -TOL * largest(c)]
            if not pulling:
                prices = np.zeros(len(h))
                prices[active] = np.maximum(mu, 0)
                return Solution("optimal", float(c @ x), x, prices, np.zeros(0), np.array(path))
            active.remove(min(pulling))
            continue
        # Go downhill as far as the first constraint in the way, which then becomes active.
        downhill /= largest(downhill)
        speed, room = A @ downhill, h - A @ x
        ahead = np.flatnonzero(speed > TOL)
        if not len(ahead):
            return Solution("unbounded", -np.inf, path=np.array(path))
        room[room < 1e-13 * (np.abs(A) @ np.abs(x) + np.abs(h))] = 0  # so that ties are exact
        steps = room[ahead] / speed[ahead]
        active.append(int(ahead[steps.argmin()]))
        if steps.min() > 0:
            x = x + steps.min() * downhill
            path.append(x)
    raise ArithmeticError("Rounding errors kept the simplex method from finishing.")


def _split_force(c: Array, rows: Array) -> tuple[Array, Array]:
    """μ and d with −c = rowsᵀμ + d: the push into these constraints, and the rest, along them."""
    basis, triangle = np.linalg.qr(rows.T, mode="complete")
    across, along = basis[:, : len(rows)], basis[:, len(rows) :]
    return np.linalg.solve(triangle[: len(rows)], -across.T @ c), -along @ (along.T @ c)


def _active_at(A: Array, h: Array, x: Array) -> list[int]:
    """The constraints active at x, without any whose direction the others already account for."""
    rows = np.flatnonzero(h - A @ x <= 0)
    rest, chosen = A[rows].astype(float), []  # each row's part at right angles to the chosen rows
    while largest(lengths := np.linalg.norm(rest, axis=1)) > 1e-6:
        longest = lengths.argmax()
        chosen.append(int(rows[longest]))
        direction = rest[longest] / lengths[longest]
        rest -= np.outer(rest @ direction, direction)
    return sorted(chosen)
