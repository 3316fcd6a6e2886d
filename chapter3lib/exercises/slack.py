"""Exercises for notebook 09."""

import numpy as np

from .. import datasets
from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["box", "quiz", "runaway", "soft_objective"]

runaway = Exercise(
    answer="same",
    also=["unchanged", "no change", "does not change", "equal", "constant", "C", "still C"],
    mistakes={
        "Its slack grows, but look at the dual's box. Can α grow past C?": "larger",
        "It still has slack, so it still pulls. What is α for any point with slack?": "smaller",
    },
    otherwise='Answer with "larger", "smaller" or "same", in quotes.',
    clue=r"Look up its $\alpha$ in the table of the four places, before the move and after it.",
    explanation=r"""
        A point with slack has $\alpha = C$, however large the slack is: its cost keeps rising, but
        at a constant rate. The boundary can still shift, because the point's term in
        $w = \sum_i \alpha_i t_i x_i$ contains $x_i$ too. From far enough away, one point can even
        swing the line round to its own side.
    """,
)


def _slope(C: float, c: float, alpha: float, mu: float) -> float:
    return C * c - alpha - mu


def _slope_and_cap(C: float, c: float, alpha: float, mu: float) -> tuple[float, float]:
    slope = C * c - alpha - mu
    cap = C * c
    return slope, cap


box = Exercise(
    answer=_slope_and_cap,
    parts=[Part("the slope"), Part("the cap")],
    cases=lambda: [
        (2.0, 3.0, 0.5, 0.25),
        (0.1, 5.0, 0.3, 0.7),
        (10.0, 1.0, 4.0, 6.0),
        (3, 0.5, 0, 2),
        (7, 2, 1, 0),
    ],
    mistakes={
        "The weight c is missing: the price of this point's slack is C·c.": lambda C, c, a, mu: (
            C - a - mu,
            C,
        ),
        "Set the slope to zero and solve for α: the cap depends on c too.": (
            lambda C, c, a, mu: (_slope(C, c, a, mu), C)
        ),
        "A slope of zero gives α = C·c − μ. Now make that as large as μ ≥ 0 allows.": (
            lambda C, c, a, mu: (_slope(C, c, a, mu), C * c - mu)
        ),
        "You left out the term −μξ, which enforces ξ ≥ 0.": lambda C, c, a, mu: (C * c - a, C * c),
        "Check the sign of α: ξ stands inside −α(tz − 1 + ξ).": lambda C, c, a, mu: (
            C * c + a - mu,
            C * c,
        ),
    },
    clue=r"Three terms of $\mathcal{L}$ contain $\xi_i$, and each is linear in it.",
    explanation=r"""
        Setting $C c_i - \alpha_i - \mu_i = 0$ gives $\alpha_i = C c_i - \mu_i$, and
        $\mu_i \ge 0$ gives $\alpha_i \le C c_i$. With $c_i = 1$ this is $\alpha_i \le C$. It is how
        scikit-learn's `class_weight` lets a rare class pull harder.
    """,
)


def _soft_objective(w: Array, b: float, X: Array, t: Array, C: float) -> float:
    slack = np.maximum(0, 1 - t * (X @ w + b))
    return 0.5 * (w @ w) + C * slack.sum()


def _objective_cases() -> list[tuple]:
    data, X = datasets.hard_pair(), np.array([[1.0, 0], [0, 1], [-2, -1]])
    return [
        (np.array([2.0, 1.0]), -0.5, X, np.array([1, -1, -1]), 3.0),
        (np.array([1.6, 2.1]), -2.0, data.X, data.t, 1.0),
        (np.array([-1.0, 0.5]), 0.3, data.X, data.t, 0.1),
        (np.array([3]), 1, np.array([[1], [-2]]), np.array([1, -1]), 5),  # no slack
        (np.array([0.5, -1, 2, 0.25]), 1.5, np.eye(4) - 1, np.array([1.0, -1, 1, 1]), 0.5),
        (np.zeros(2), -1.0, X, np.array([1, -1, -1]), 100.0),
    ]


def _hinge(w: Array, b: float, X: Array, t: Array) -> Array:
    return np.maximum(0, 1 - t * (X @ w + b))


soft_objective = Exercise(
    answer=_soft_objective,
    cases=_objective_cases,
    mistakes={
        "Slack cannot be negative: a point clear of its edge earns no credit.": (
            lambda w, b, X, t, C: w @ w / 2 + C * np.sum(1 - t * (X @ w + b))
        ),
        "The ½ in front of ‖w‖² is missing.": (
            lambda w, b, X, t, C: w @ w + C * _hinge(w, b, X, t).sum()
        ),
        "The penalty is the squared length ‖w‖², not ‖w‖.": (
            lambda w, b, X, t, C: np.sqrt(w @ w) / 2 + C * _hinge(w, b, X, t).sum()
        ),
        "The slacks are summed as they are, not squared.": (
            lambda w, b, X, t, C: w @ w / 2 + C * np.sum(_hinge(w, b, X, t) ** 2)
        ),
        "The intercept is free of charge: only w is in the penalty.": (
            lambda w, b, X, t, C: (w @ w + b**2) / 2 + C * _hinge(w, b, X, t).sum()
        ),
        "The slacks are summed, not averaged.": (
            lambda w, b, X, t, C: w @ w / 2 + C * _hinge(w, b, X, t).mean()
        ),
        "The score needs its intercept: z = w·x + b.": (
            lambda w, b, X, t, C: w @ w / 2 + C * _hinge(w, 0, X, t).sum()
        ),
        "C is missing: it is the price of each unit of slack.": (
            lambda w, b, X, t, C: w @ w / 2 + _hinge(w, b, X, t).sum()
        ),
        "C multiplies the slack, not ‖w‖².": (
            lambda w, b, X, t, C: C * (w @ w) / 2 + _hinge(w, b, X, t).sum()
        ),
    },
    clue="`X @ w + b` gives all the scores at once, and `np.maximum` works entry by entry.",
    explanation="The two terms are the whole trade: a wide corridor against little slack.",
)

quiz = Quiz(
    {
        r"A training point has $\xi = 0.4$. Where must it be?": [
            wrong("On the wrong side of the boundary.", r"That needs $tz \le 0$, so $\xi \ge 1$."),
            right(
                "Inside the corridor, on its own side.",
                r"$tz = 1 - \xi = 0.6$: positive, so it is classified correctly, but short of 1.",
            ),
            wrong(
                "At a distance of 0.4 from its edge.",
                r"Slack is measured in score. The distance is $\xi/\lVert w\rVert$.",
            ),
        ],
        "Your linear SVM swings about whenever you add one odd flower. What do you try first?": [
            wrong(
                "A larger $C$.",
                "That raises the cap on $\\alpha$, so that one flower can pull even harder.",
            ),
            wrong(
                "The hard margin.", r"That is $C = \infty$: no cap at all, if a solution exists."
            ),
            right(
                "A smaller $C$.",
                "No point can pull harder than $C$, so a smaller one limits any one flower's pull.",
            ),
        ],
        r"A point has $0 < \alpha < C$. What do you know about it?": [
            right(
                "It lies exactly on its edge.",
                r"$\alpha > 0$ forces $tz = 1 - \xi$, and $\alpha < C$ forces $\xi = 0$.",
            ),
            wrong("It lies inside the corridor.", r"Then it would have slack, and $\alpha = C$."),
            wrong(
                "It lies outside the corridor, on its own side.", r"Then its $\alpha$ would be 0."
            ),
        ],
        "You list every training row twice. Which $C$ gives the same boundary as before?": [
            wrong(
                "The same $C$.",
                r"$\sum_i \xi_i$ has doubled and $\lVert w\rVert^2$ has not: the balance shifts.",
            ),
            right(
                "$C/2$.",
                "The total slack doubles, so its price must halve. What a given $C$ does depends "
                "on how many rows you have.",
            ),
            wrong("$2C$.", "That makes the slack term four times as heavy as it was."),
        ],
    }
)
