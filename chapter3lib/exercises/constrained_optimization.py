"""Exercises for notebook 07."""

from collections.abc import Callable

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["kkt_residuals", "multiplier", "quiz", "rescaled"]

rescaled = Exercise(
    answer=0.5,
    also=["half", "one half"],
    mistakes={
        "The optimum is the same, but ∇g is now (2, 2). Is ∇f + μ∇g still 0 with the same μ?": 1,
        "∇g has doubled and ∇f has not. Must μ rise or fall to keep μ∇g the same?": 2,
        "∇f is still not zero at the optimum, so μ∇g must cancel it.": 0,
    },
    otherwise="Answer with one number.",
    clue=r"The feasible set is the same, and so are the optimum and $\nabla f$. Use stationarity.",
    explanation=r"""
        The term $\mu\nabla g$ must stay the same, and $\nabla g$ has doubled. A multiplier is a
        rate *per unit* of $h$, and one unit of the new $h$ moves the boundary half as far.
    """,
)


def _multiplier(h: float) -> float:
    return max(0, (3 - h) / 2)


multiplier = Exercise(
    answer=_multiplier,
    cases=lambda: [(h,) for h in (-2.0, 0, 0.6, 2, 2.5, 2.97, 3.0, 3.04, 4, 7.0, -45.0)],
    mistakes={
        "That is right while the constraint is active. Above h = 3 it gives a negative μ.": (
            lambda h: (3 - h) / 2
        ),
        "Both coordinates move by μ, so their sum falls by 2μ.": lambda h: max(0, 3 - h),
        "Check the sign: the Lagrangian is f + μ(g − h).": lambda h: max(0, (h - 3) / 2),
        "Once (2, 1) is feasible the constraint does nothing. What is μ then?": lambda h: (
            abs(3 - h) / 2
        ),
    },
    clue=r"There are two cases: $\mu = 0$, or $x_1 + x_2 = h$. For which $h$ is each allowed?",
    explanation=r"""
        Stationarity gives $x = (2 - \mu,\ 1 - \mu)$. If $\mu = 0$, this is feasible only for
        $h \ge 3$. On the boundary, $3 - 2\mu = h$, so $\mu = (3 - h)/2$, which has the right sign
        only for $h \le 3$. Together, $\mu = \max(0,\ (3 - h)/2)$.
    """,
)


def _kkt_residuals(Q: Array, c: Array, A: Array, h: Array, x: Array, mu: Array) -> tuple:
    excess = A @ x - h
    stationarity = np.abs(Q @ x + c + A.T @ mu).max()
    feasibility = np.maximum(excess, 0).max()
    sign = np.maximum(-mu, 0).max()
    slackness = np.abs(mu * excess).max()
    return stationarity, feasibility, sign, slackness


def _candidates() -> list[tuple]:
    """The optimum, four that each break one condition alone, two that break more; other QPs."""
    A, h = np.array([[1.0, 1], [-1, 0], [0, -1]]), np.array([1.0, 0, 2])
    planted = [
        ([1, 0], [1, 0, 0]),
        ([0, 1], [1, 0, 0]),
        ([2, 1], [0, 0, 0]),
        ([0, 1], [0, -2, 0]),
        ([0.5, -0.5], [1.5, 0, 0]),
        ([-1, 4], [-0.5, -1, 2]),
        ([3, 1], [2, 0, 0]),
    ]
    cases = [
        (np.eye(2), np.array([-2.0, -1]), A, h, np.array(x), np.array(mu)) for x, mu in planted
    ]
    random = np.random.RandomState(0)
    # With no spread, every constraint is inactive and every multiplier is positive.
    for m, n, spread in ((3, 3, 3), (4, 9, 3), (1, 2, 3), (3, 1, 0), (2, 4, 0)):
        B, A, x = random.randn(m, m), random.randn(n, m), random.randn(m)
        room, mu = random.uniform(0.2, 0.9, (2, n)) + spread * random.randn(2, n)
        cases.append((B @ B.T, random.randn(m), A, A @ x + room, x, mu))
    return cases


def _with(position: int, formula: Callable[..., Array]) -> Callable[..., tuple]:
    """The right answer, but for one residual, which is `formula(∇f, Aᵀμ, Ax − h, μ)`."""

    def attempt(Q: Array, c: Array, A: Array, h: Array, x: Array, mu: Array) -> tuple:
        residuals = list(_kkt_residuals(Q, c, A, h, x, mu))
        residuals[position] = formula(Q @ x + c, A.T @ mu, A @ x - h, mu).max()
        return tuple(residuals)

    return attempt


kkt_residuals = Exercise(
    answer=_kkt_residuals,
    parts=[
        Part(f"the {condition} residual")
        for condition in ("stationarity", "feasibility", "sign", "slackness")
    ],
    cases=_candidates,
    mistakes={
        "Stationarity has a plus sign: the constraints' term Aᵀμ is added to the gradient.": _with(
            0, lambda slope, push, excess, mu: np.abs(slope - push)
        ),
        "The objective's gradient need not vanish. Add the constraints' term, Aᵀμ.": _with(
            0, lambda slope, push, excess, mu: np.abs(slope)
        ),
        "The gradient's entries can be negative. Take their sizes before the largest.": _with(
            0, lambda slope, push, excess, mu: slope + push
        ),
        "An inactive constraint is met. Only a positive Ax − h breaks feasibility.": _with(
            1, lambda slope, push, excess, mu: np.abs(excess)
        ),
        "A positive multiplier is fine. Measure only how far μ falls below zero.": _with(
            2, lambda slope, push, excess, mu: np.abs(mu)
        ),
        "When every constraint is inactive, feasibility's residual is 0, not negative.": _with(
            1, lambda slope, push, excess, mu: excess
        ),
        "When every multiplier is positive, the sign's residual is 0, not negative.": _with(
            2, lambda slope, push, excess, mu: -mu
        ),
        "Each product μ(Ax − h) must be zero by itself. In a sum, they can cancel.": _with(
            3, lambda slope, push, excess, mu: np.abs(mu @ excess)
        ),
        "Stationarity's residual is the largest entry's size, not the vector's length.": _with(
            0, lambda slope, push, excess, mu: np.sqrt(np.sum((slope + push) ** 2))
        ),
        "The objective's gradient is Qx + c, and Q is not always the identity.": (
            lambda Q, c, A, h, x, mu: _kkt_residuals(np.eye(len(x)), c, A, h, x, mu)
        ),
        "The products μ(Ax − h) can be negative. Take their sizes before the largest.": _with(
            3, lambda slope, push, excess, mu: mu * excess
        ),
    },
    clue="Start from `A @ x - h`. `np.abs(v).max()` and `np.maximum(v, 0).max()` do the rest.",
    explanation="If all four are zero, the point is the optimum of a convex QP.",
)

quiz = Quiz(
    {
        "At the optimum, a constraint is inactive. What is its multiplier?": [
            wrong("Equal to $h - g$.", "The product of the two must be zero, not the difference."),
            right("Zero.", "That is complementary slackness."),
            wrong("Negative.", "The sign condition says that a multiplier is never negative."),
        ],
        r"A QP's one constraint, $g \le 5$, has $\mu = 3$. If you change it to $g \le 4.99$, the "
        "multiplier predicts that the minimum…": [
            wrong("falls by about 0.03.", "A smaller feasible set can never lower a minimum."),
            wrong("rises by about 3.", "The rate is 3 per unit, and $h$ fell by only 0.01."),
            right(
                "rises by about 0.03.",
                "That is the rate, 3 per unit, times 0.01. A sharply curved objective rises "
                "more, because the multiplier grows as the constraint becomes stricter.",
            ),
        ],
        r"You want to minimize $x_1^2 + 3x_2^2$. Which diagonal does the solver's $Q$ have?": [
            wrong("1 and 3.", r"The solver takes $\tfrac12 x^\top Qx$, so that gives half of it."),
            right("2 and 6.", r"Doubling makes up for the half in $\tfrac12 x^\top Qx$."),
            wrong("0.5 and 1.5.", "The solver does the halving, so this gives a quarter of it."),
        ],
        r"A QP in $(w_1, w_2, b)$ has the objective $\tfrac12(w_1^2 + w_2^2)$. Is it convex?": [
            right("Yes.", "It curves upwards along $w_1$ and $w_2$, and is flat along $b$."),
            wrong("No.", "It is flat along $b$, but flat is allowed. It never curves downwards."),
            wrong("That depends on $h$.", "A QP is convex if its objective is, whatever $h$ is."),
        ],
        r"For some $\mu \ge 0$, the dual has $D(\mu) = 7$. What is the primal's minimum?": [
            wrong("It is exactly 7.", r"Only if this $\mu$ is the best, and strong duality holds."),
            wrong("It is at most 7.", "A feasible point gives such a bound. The dual does not."),
            right("It is at least 7.", "No feasible point has $f$ below $D$: weak duality."),
        ],
    }
)
