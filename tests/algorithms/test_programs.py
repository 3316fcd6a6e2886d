"""`solve_lp` against HiGHS and `solve_qp` against Clarabel, on awkward problems above all."""

import clarabel
import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

from chapter3lib import solve_lp, solve_qp
from chapter3lib.algorithms.programs.conjugate_gradient import conjugate_gradient_steps
from chapter3lib.algorithms.programs.ellipsoid import ellipsoid_steps
from chapter3lib.algorithms.programs.problem import checked

KINDS = ["plain", "degenerate", "whole numbers", "no interior", "free bounds"]
SEEDS = range(30)
both = pytest.mark.parametrize("method", ["simplex", "interior"])


def random_problem(kind, seed):
    random = np.random.RandomState(seed)
    n = random.randint(1, 8)
    m = random.randint(1, 4 * n + 2)
    A, c, inside = random.randn(m, n), random.randn(n), 3 * random.randn(n)
    h = A @ inside + random.rand(m) * (kind != "degenerate" or random.rand(m) < 0.4)
    if kind == "whole numbers":
        A, c, h = A.round(), c.round(), (random.randn(m) + 1).round()
    if kind == "no interior":
        h[0] = A[0] @ inside
        A, h = np.vstack([A, -A[0], A[-1]]), np.r_[h, -h[0], h[-1]]
    if kind == "free bounds":
        h = random.randn(m)
    root, E = random.randn(random.randint(1, n + 2), n), random.randn(random.randint(n), n)
    E = E[: len(E) * (seed % 2)]
    return root.T @ root, c, A, h, E, E @ inside


def in_odd_units(problem, seed):
    """The same problem, with each variable, row and the cost scaled by up to a million."""
    (Q, c, A, h, E, e), random = problem, np.random.RandomState(seed)
    x, rows, (cost,) = (10 ** random.uniform(-6, 6, size) for size in (len(c), len(h), 1))
    scaled = cost * Q * np.outer(x, x), cost * c * x, rows[:, None] * A * x, rows * h, E * x, e
    return scaled, x, cost


def highs(c, A, h):
    if linprog(0 * c, A, h, bounds=(None, None)).status == 2:
        return "infeasible", np.inf
    result = linprog(c, A, h, bounds=(None, None))
    return ("optimal", result.fun) if result.status == 0 else ("unbounded", -np.inf)


def by_clarabel(Q, c, A, h, E, e):
    if linprog(0 * c, A, h, E, e, bounds=(None, None)).status == 2:
        return "infeasible", np.inf
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.ZeroConeT(len(e)), clarabel.NonnegativeConeT(len(h))]
    rows = sparse.csc_matrix(np.vstack([E, A]))
    result = clarabel.DefaultSolver(
        sparse.triu(Q, format="csc"), c, rows, np.r_[e, h], cones, settings
    ).solve()
    return {"Solved": ("optimal", result.obj_val), "DualInfeasible": ("unbounded", -np.inf)}[
        str(result.status)
    ]


def assert_solves(solve, problem, seed, expected):
    scaled, x, cost = in_odd_units(problem, seed)
    plain, odd = solve(*problem), solve(*scaled)
    assert plain.status == odd.status == expected[0], seed
    assert [plain.objective, odd.objective / cost] == pytest.approx(
        [expected[1]] * 2, 1e-6, 1e-6
    ), seed
    if plain.status == "optimal":
        p, size = checked(*problem), 1 + abs(plain.objective)
        residuals = p.kkt_residuals(plain.x, plain.multipliers, plain.equality_multipliers)
        assert max(residuals.values()) < 1e-6 * size and np.array_equal(plain.path[-1], plain.x), (
            seed
        )
        assert p.kkt_residuals(odd.x * x, plain.multipliers)["feasibility"] < 1e-6 * size, seed


@both
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.thorough
def test_lp_against_highs(kind, method):
    seen = set()
    for seed in SEEDS:
        Q, c, A, h, E, e = random_problem(kind, seed)
        expected = highs(c, A, h)
        seen.add(expected[0])
        problem = 0 * Q, c, A, h, E[:0], e[:0]
        assert_solves(
            lambda Q, c, A, h, *_: solve_lp(c, A, h, method=method), problem, seed, expected
        )
    assert {"optimal", "unbounded"} <= seen and ("infeasible" in seen or kind != "free bounds")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.thorough
def test_qp_against_clarabel(kind):
    for seed in SEEDS:
        problem = random_problem(kind, seed)
        assert_solves(solve_qp, problem, seed, by_clarabel(*problem))


@both
@pytest.mark.parametrize(
    "c, A, h, x",
    [
        (
            [-0.75, 20, -0.5, 6],
            [[0.25, -8, -1, 9], [0.5, -12, -0.5, 3], [0, 0, 1, 0]],
            [0, 0, 1],
            [1, 0, 1, 0],
        ),
        ([-100, -10, -1], [[1, 0, 0], [20, 1, 0], [200, 20, 1]], [1, 100, 1e4], [0, 0, 1e4]),
    ],
    ids=["Beale's cycle (1955)", "the Klee-Minty cube"],
)
def test_textbook_traps(c, A, h, x, method):
    solution = solve_lp(c, np.vstack([A, -np.eye(len(c))]), h + [0] * len(c), method=method)
    assert solution.x == pytest.approx(x, abs=1e-6)


def test_textbook_qp():
    """Nocedal and Wright, Numerical Optimization, example 16.4."""
    A, h = [[-1, 2], [1, 2], [1, -2], [-1, 0], [0, -1]], [2, 6, 2, 0, 0]
    solution = solve_qp(2 * np.eye(2), [-2, -5], A, h, start=[1, 0.5])
    assert [*solution.x, *solution.multipliers] == pytest.approx([1.4, 1.7, 0.8, 0, 0, 0, 0])
    assert np.all(solution.path[:-1] @ np.transpose(A) < h)

    problem = checked(2 * np.eye(2), [-2, -5], A, h)
    steps = list(ellipsoid_steps(problem, np.zeros(2), 5))
    assert steps[-1][0] == pytest.approx(solution.x, abs=1e-5)
    assert all(np.linalg.norm(np.linalg.solve(B, solution.x - x)) <= 1 for x, B in steps[:60])


@pytest.mark.parametrize("gap", [1e-2, 1e-6])
@both
def test_barely_infeasible_and_barely_unbounded(gap, method):
    assert solve_lp([1], [[1], [-1]], [1, -1 - gap], method=method).status == "infeasible"
    assert solve_lp([1, 1 + gap], [[-1, -1]], [1], method=method).status == "unbounded"


def test_no_constraints():
    assert solve_qp([[2]], [4]).x == pytest.approx([-2])
    assert solve_qp([[1, 0], [0, 0]], [0, 1]).status == solve_lp([1], [], []).status == "unbounded"


def test_conjugate_gradient_takes_n_steps():
    Q, c = np.array([[4.0, 1, 0], [1, 3, 1], [0, 1, 2]]), np.array([1.0, 2, 5])
    path = list(conjugate_gradient_steps(Q, c, np.zeros(3)))
    assert len(path) == 4 and path[-1] == pytest.approx(np.linalg.solve(Q, -c))
    with pytest.raises(ValueError, match="positive definite"):
        list(conjugate_gradient_steps(-Q, c, np.zeros(3)))


@pytest.mark.parametrize(
    "arguments, message",
    [
        (([[1, 2], [2, 1]], [0, 0]), "not positive semidefinite"),
        (([[1e9, 0], [0, -1e-9]], [0, 0]), "not positive semidefinite"),
        ((np.eye(3), [0, 0]), r"Q must have shape \(2, 2\)"),
        ((np.eye(2), [0, 0], [[1, 2, 3]], [1]), "each of the 2 variables"),
        ((np.eye(2), [0, 0], [[1, 2]], [1, 2]), "a number for each row"),
        ((np.eye(2), [0, 0], [[1, 2], [1]], [1, 2]), "equal length"),
        ((np.eye(2), [0, np.nan]), "c contains NaN"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        solve_qp(*arguments)


def test_simplex_keeps_to_the_edges():
    solution = solve_lp([-1, -1], [[-1, 0], [0, -1], [1, 2], [3, 1]], [0, 0, 4, 6])
    assert solution.path == pytest.approx(np.array([[0, 0], [2, 0], [1.6, 1.2]]))
