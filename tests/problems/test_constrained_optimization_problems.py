import re

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

import chapter3lib as c3
from chapter3lib.checking.reading import value_of
from chapter3lib.problems import constrained_optimization as problems
from tests.problems.solution_code import is_right, numbers, posed, solved


def test_the_cables_by_a_solver():
    for task in posed(problems.cables, 6):
        p, q, need = map(int, re.search(r"f = (\d+).*\+ (\d+)x.*ge (\d+)", task.text).groups())
        best = c3.solve_qp(np.diag([2 * p, 2 * q]), [0, 0], [[-1, -1]], [-need])
        assert is_right(task, (*best.x, *best.multipliers))


def test_the_dual_is_the_lagrangians_lowest_value():
    def lagrangian(x, Q, c, A, h, mu):
        return x @ Q @ x / 2 + c @ x + mu @ (A @ x - h)

    for case in problems._programs():
        assert problems._dual(*case) == pytest.approx(minimize(lagrangian, case[1], case).fun)


def test_the_corner_from_what_the_learner_is_shown():
    for task in posed(problems.corner, 10):
        sides, h = zip(*re.findall(r"\$([^$]+) \\le (-?\d+)\$", task.text))
        axes = {"x1": np.array([1, 0]), "x2": np.array([0, 1])}
        A, h = np.array([value_of(side.replace("_", ""), axes) for side in sides]), np.array(h, int)
        stop, cross = np.reshape(numbers(task.alt), (2, 2))
        mu, best = np.linalg.solve(A.T, cross - stop), c3.solve_qp(np.eye(2), -cross, A, h)
        assert np.array_equal(A @ stop, h) and mu.min() < 0 and np.any(A @ cross > h)
        assert is_right(task, (*mu, *best.x))


def test_the_feed_by_solving_five_more_times():
    for task in posed(problems.feed, 3):
        price, content, need = task.given.values()
        needs = [need, *(need * (1 - np.eye(5) / 100))]
        cost, *eased = (linprog(price, A_ub=-content, b_ub=-each).fun for each in needs)
        assert is_right(task, (cost, np.argmin(eased), cost - min(eased)))
        assert is_right(task, solved(task, "feed"))
