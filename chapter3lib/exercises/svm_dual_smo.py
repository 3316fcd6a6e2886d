"""Exercises for notebook 08."""

from itertools import permutations

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["doubled", "quiz", "step", "two_points"]

doubled = Exercise(
    answer=0.25,
    also=["quarter", "one quarter", "one fourth", "divided by 4", "divided by four"],
    mistakes={
        "That is the factor for w. But w = Σαtx, and each x has doubled too.": 0.5,
        "The support vectors are the same, but the same α would double w, and halve the margin.": 1,
        "The margin is twice as large. Does that need a longer w or a shorter one?": 2,
        "The 4 is right, but should α grow or shrink? A larger margin has a shorter w.": 4,
    },
    otherwise="Give one number: the new α divided by the old.",
    clue=r"What happens to the margin, and so to $w$? Use $w = \sum_i \alpha_i t_i x^{(i)}$.",
    explanation=r"""
        The margin doubles, so $w$ is halved. It is a sum of points that are now twice as long, so
        each $\alpha$ falls to a quarter. A large total $\sum_i \alpha_i$ means a small margin.
    """,
)


def _two_points(plus: Array, minus: Array) -> tuple[float, Array, float]:
    u = plus - minus
    alpha = 2 / (u @ u)
    w = alpha * u
    b = 1 - w @ plus
    return alpha, w, b


def _from_alpha(alpha: float, plus: Array, minus: Array) -> tuple[float, Array, float]:
    w = alpha * (plus - minus)
    return alpha, w, 1 - w @ plus


two_points = Exercise(
    answer=_two_points,
    parts=[Part("α", share=2), Part("w", "array"), Part("b")],
    cases=lambda: [
        (np.array([3.0, 1.0]), np.array([1.0, 1.0])),
        (np.array([0.0, 2.0]), np.array([1.0, -1.0])),
        (np.array([-2, 1]), np.array([1, 5])),
        (np.array([0.5]), np.array([0.75])),
        (np.array([1.0, -2, 0.5, 3]), np.array([2.0, 0, -1, 1])),
    ],
    mistakes={
        "Σα has two terms, so it is 2α.": lambda p, m: _from_alpha(1 / np.sum((p - m) ** 2), p, m),
        "The dual contains the squared distance between the points, not the distance.": (
            lambda p, m: _from_alpha(2 / np.sqrt(np.sum((p - m) ** 2)), p, m)
        ),
        "The positive point lies on its margin line, z = 1, not on z = 0.": (
            lambda p, m: (*_two_points(p, m)[:2], _two_points(p, m)[2] - 1)
        ),
        "Solve w·x + b = 1 for b again, and watch the sign.": (
            lambda p, m: (*_two_points(p, m)[:2], -_two_points(p, m)[2])
        ),
    },
    clue=r"The two multipliers are equal. Call both $\alpha$. Find $w$, then $D$.",
    explanation=r"""
        With $u = x_+ - x_-$, we have $w = \alpha u$ and
        $D = 2\alpha - \tfrac12\alpha^2\lVert u\rVert^2$, whose slope is zero at
        $\alpha = 2/\lVert u\rVert^2$. The width $2/\lVert w\rVert$ is then $\lVert u\rVert$, the
        distance between the points. Try it on `X[18]` and `X[39]`.
    """,
)


def _smo_step(alpha: Array, X: Array, t: Array, i: int, j: int) -> Array:
    g = t - X @ ((alpha * t) @ X)
    u = X[i] - X[j]
    delta = (g[i] - g[j]) / (u @ u)
    if t[i] < 0:
        delta = min(delta, alpha[i])
    if t[j] > 0:
        delta = min(delta, alpha[j])
    alpha = alpha.copy()
    alpha[i] += t[i] * delta
    alpha[j] -= t[j] * delta
    return alpha


def _slopes(alpha: Array, X: Array, t: Array) -> Array:
    return t - X @ ((alpha * t) @ X)


def _step_cases() -> list[tuple]:
    """Every pair with g_i > g_j, from a few states. Among them are all four pairs of labels, with
    steps that are free, clipped by point i, and clipped by point j."""
    X, t = np.array([[1.0, 0], [3, 1], [-1, 0], [-2, 2]]), np.array([1, 1, -1, -1])
    close = np.array([[0.25], [-0.25], [0.5], [0], [-0.75]])  # so that steps are long
    wide = np.array([[1, 0, 2], [0, 1, -1], [2, 2, 0], [-1, 1, 3]])
    states = [
        (np.zeros(4), X, t),
        (np.array([0.3, 0, 0.2, 0.1]), X, t),
        (np.array([0.4, 0.1, 0.5, 0]), X, t),
        (np.array([0.1, 0.9, 0.25, 0.75]), X, t),
        (np.array([2, 1.5, 7, 4, 3.5]), close, np.array([1.0, -1, 1, -1, -1])),
        (np.array([0.05, 0.5, 0.75, 0.3]), wide, np.array([-1, 1, -1, 1])),
    ]
    return [
        (*state, i, j)
        for state in states
        for (i, g_i), (j, g_j) in permutations(enumerate(_slopes(*state)), 2)
        if g_i > g_j
    ]


def _limited(alpha: Array, X: Array, t: Array, i: int, j: int, rows: list[int]) -> Array:
    """The step, with δ clipped at the α's of these rows."""
    g, moved = _slopes(alpha, X, t), alpha.copy()
    delta = min([(g[i] - g[j]) / np.sum((X[i] - X[j]) ** 2), *alpha[rows]])
    moved[[i, j]] += np.array([t[i], -t[j]]) * delta
    return moved


def _unclipped(alpha: Array, X: Array, t: Array, i: int, j: int) -> Array:
    return _limited(alpha, X, t, i, j, [])


def _alone(alpha: Array, X: Array, t: Array, i: int, j: int) -> Array:
    return np.where(np.arange(len(t)) == i, _smo_step(alpha, X, t, i, j), alpha)


step = Exercise(
    answer=_smo_step,
    cases=_step_cases,
    mistakes={
        "An α went below zero. Clip δ before you take the step.": _unclipped,
        "Clip δ, not the α's: setting one α back to zero breaks Σαt = 0.": (
            lambda *case: np.maximum(_unclipped(*case), 0)
        ),
        "Your step stops when αⱼ reaches 0, but not when αᵢ does. Clip δ at αᵢ if tᵢ = −1.": (
            lambda alpha, X, t, i, j: _limited(alpha, X, t, i, j, [j] if t[j] > 0 else [])
        ),
        "Your step stops when αᵢ reaches 0, but not when αⱼ does. Clip δ at αⱼ if tⱼ = +1.": (
            lambda alpha, X, t, i, j: _limited(alpha, X, t, i, j, [i] if t[i] < 0 else [])
        ),
        "Only an α that shrinks puts a limit on δ. One that grows has no limit.": (
            lambda alpha, X, t, i, j: _limited(alpha, X, t, i, j, [i, j])
        ),
        "Only point i moved, which breaks Σαt = 0. Point j must move too.": _alone,
        "It is β = αt that changes by +δ and −δ. Multiply by t to get each α's change.": (
            lambda alpha, X, t, i, j: alpha + t * (_smo_step(alpha, X, t, i, j) - alpha)
        ),
        "That is β. Return α = βt.": lambda alpha, X, t, i, j: t * _smo_step(alpha, X, t, i, j),
    },
    clue=r"""
        Find $w$, the two slopes and $\delta$. Then $\alpha_i$ changes by $t_i\delta$, and
        $\alpha_j$ by $-t_j\delta$. Whichever of them shrinks puts a limit on $\delta$.
    """,
    explanation=r"""
        Your step keeps $\sum_i \alpha_i t_i = 0$ and $\alpha \ge 0$. It never passes the top of
        the parabola, so it never lowers the dual.
    """,
)

quiz = Quiz(
    {
        "You have 500 rows of 3 features. How many unknowns has the dual?": [
            wrong("4.", "That is the primal: three weights and $b$."),
            right("500.", "One multiplier for each constraint, and so for each row."),
            wrong("One for each support vector.", "You learn which those are only by solving it."),
        ],
        r"A feasible $\alpha$ has $D = 3$. What do you know of the primal's minimum?": [
            wrong("It is 3.", r"Only if this $\alpha$ is the dual's optimum."),
            wrong("It is at most 3.", "The dual's values are never above the primal's minimum."),
            right(
                "It is at least 3.",
                "That is weak duality: no feasible value of the dual is above that minimum.",
            ),
        ],
        "Why does SMO move two multipliers at a time?": [
            right(
                "No smaller move is allowed.",
                r"One alone would break $\sum_i \alpha_i t_i = 0$, and two need only a parabola.",
            ),
            wrong(
                "It needs one from each class.",
                "Two of one class also work: one α grows, and the other shrinks equally.",
            ),
            wrong(
                "There are two support vectors.",
                "The easy pair has two. Other data can have any number from two up.",
            ),
        ],
        "Which of these is always true at the optimum?": [
            wrong(
                r"A point on its margin line has $\alpha \gt 0$.",
                r"Both factors of $\alpha\,(tz - 1) = 0$ can be zero at once.",
            ),
            right(
                r"A point with $\alpha \gt 0$ is on its margin line.",
                r"$\alpha\,(tz - 1) = 0$, so $\alpha \gt 0$ forces $tz = 1$.",
            ),
            wrong(
                "Both classes have equally many support vectors.",
                "Their totals of α are equal, but one large α can equal several small ones.",
            ),
        ],
    }
)
