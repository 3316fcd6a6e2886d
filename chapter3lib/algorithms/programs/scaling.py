"""Change units so that a problem's numbers are near 1, and one tolerance fits them all."""

from dataclasses import dataclass, replace

import numpy as np

from ..checks import Array
from .problem import Problem, Solution, largest


@dataclass(frozen=True)
class Units:
    x: Array  # the size of one new unit of each variable
    rows: Array  # of each constraint: those of A, then those of E
    cost: float

    def restore(self, solution: Solution, original: Problem) -> Solution:
        path = np.reshape(solution.path, (-1, len(self.x))) * self.x
        if solution.status != "optimal":
            return replace(solution, path=path)
        x, m = solution.x * self.x + 0.0, len(original.h)  # adding 0.0 turns −0.0 into 0.0
        prices = np.r_[solution.multipliers, solution.equality_multipliers] * self.cost / self.rows
        return Solution("optimal", original.objective(x), x, prices[:m], prices[m:], path)


def rescaled(p: Problem) -> tuple[Problem, Units]:
    """The problem in units that suit the bulk of its numbers."""
    constraints, bounds = np.vstack([p.A, p.E]), np.r_[p.h, p.e]
    extra = np.c_[[p.c, np.sqrt(np.abs(p.Q.diagonal()))], [0, 0]]
    table = np.abs(np.vstack([np.c_[constraints, bounds], extra]))
    logs = np.log2(np.where(table > 0, table, np.nan))
    columns = np.zeros(table.shape[1])
    for _ in range(8):  # medians, so that a stray 1e-17 cannot set a variable's unit
        columns = _medians(logs - _medians(logs.T - columns[:, None])[:, None])
    return _in_units(p, 2 ** np.round(columns[-1] - columns[:-1]))


def levelled(p: Problem, units: Units) -> tuple[Problem, Units] | None:
    """If one cost is far larger than the others, give its variable a smaller unit."""
    costs = np.abs(p.c * units.x)
    least = np.min(costs[costs > 1e-15 * costs.max()], initial=np.inf)  # less is a stray 0
    huge = costs > 1e5 * least
    return _in_units(p, units.x / _power_of_two(huge * costs / least)) if huge.any() else None


def _in_units(p: Problem, x: Array) -> tuple[Problem, Units]:
    """All the factors are powers of two, so no digit is lost."""
    constraints, bounds = np.vstack([p.A, p.E]), np.r_[p.h, p.e]
    sizes = np.abs(constraints * x).max(axis=1)
    rows = _power_of_two(np.where(sizes > 0, sizes, np.abs(bounds)))
    Q, c = p.Q * np.outer(x, x), p.c * x
    cost = float(_power_of_two(np.array(largest(c) or largest(Q))))
    constraints, bounds, m = constraints * x / rows[:, None], bounds / rows, len(p.h)
    parts = constraints[:m], bounds[:m], constraints[m:], bounds[m:]
    return Problem(Q / cost, c / cost, *parts), Units(x, rows, cost)


def _medians(logs: Array) -> Array:
    """Of each column, without its NaNs; 0 for a column that has nothing else."""
    ordered, count = np.sort(logs, axis=0), np.sum(~np.isnan(logs), axis=0)
    middle = np.take_along_axis(ordered, np.array([(count - 1) // 2, count // 2]), axis=0)
    return np.nan_to_num(middle.mean(axis=0))


def _power_of_two(sizes: Array) -> Array:
    return 2 ** np.round(np.log2(np.where(sizes > 0, sizes, 1)))
