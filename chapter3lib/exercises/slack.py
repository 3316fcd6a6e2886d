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
        "Its slack grows, but α has an upper limit. Can α be larger than C?": "larger",
        "It still has slack. What is α for any point with slack?": "smaller",
    },
    otherwise='Answer with "larger", "smaller" or "same", in quotes.',
    clue=r"The flower has slack before and after the move. Find its row in the table of $\alpha$.",
    explanation=r"""
        A point with slack has $\alpha = C$, however large the slack is. The boundary can still
        move, because the point's term in $w = \sum_i \alpha_i t_i x^{(i)}$ also contains its
        position. A point that is far enough away can even turn the boundary until it is
        classified correctly.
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
        "The factor c is missing: this point's slack is multiplied by C·c.": lambda C, c, a, mu: (
            C - a - mu,
            C,
        ),
        "Set the slope to zero and solve for α: the cap depends on c too.": (
            lambda C, c, a, mu: (_slope(C, c, a, mu), C)
        ),
        "A slope of zero gives α = C·c − μ. Now make that as large as μ ≥ 0 allows.": (
            lambda C, c, a, mu: (_slope(C, c, a, mu), C * c - mu)
        ),
        "You left out the term −μξ, which also contains ξ.": lambda C, c, a, mu: (C * c - a, C * c),
        "Check the sign of α: ξ stands inside −α(tz − 1 + ξ).": lambda C, c, a, mu: (
            C * c + a - mu,
            C * c,
        ),
    },
    clue=r"Three terms of $\mathcal{L}$ contain $\xi$. What is $\xi$ multiplied by in each?",
    explanation=r"""
        Setting $Cc - \alpha - \mu = 0$ gives $\alpha = Cc - \mu$. Since $\mu \ge 0$, we get
        $\alpha \le Cc$. With $c = 1$ this is the lesson's rule, $\alpha \le C$. scikit-learn's
        `class_weight` uses such a factor to make one class count for more.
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
        "Slack cannot be negative: a point beyond its margin line has a slack of 0.": (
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
        "The penalty contains only w, not the intercept b.": (
            lambda w, b, X, t, C: (w @ w + b**2) / 2 + C * _hinge(w, b, X, t).sum()
        ),
        "The slacks are summed, not averaged.": (
            lambda w, b, X, t, C: w @ w / 2 + C * _hinge(w, b, X, t).mean()
        ),
        "The score needs its intercept: z = w·x + b.": (
            lambda w, b, X, t, C: w @ w / 2 + C * _hinge(w, 0, X, t).sum()
        ),
        "C is missing: it multiplies the total slack.": (
            lambda w, b, X, t, C: w @ w / 2 + _hinge(w, b, X, t).sum()
        ),
        "C multiplies the slack, not ‖w‖².": (
            lambda w, b, X, t, C: C * (w @ w) / 2 + _hinge(w, b, X, t).sum()
        ),
    },
    clue="`X @ w + b` gives all the scores at once, and `np.maximum` works entry by entry.",
    explanation="""
        The first term is small for a wide margin, and the second for little slack. No other `w`
        and `b` give a smaller value, apart from rounding: the SVM has found the minimum.
    """,
)

quiz = Quiz(
    {
        r"A training point has $\xi = 0.4$. Where must it be?": [
            wrong("On the wrong side of the boundary.", r"That needs $tz \le 0$, so $\xi \ge 1$."),
            right(
                "Inside the margin, on the correct side.",
                r"$tz = 1 - \xi = 0.6$. That is positive, so the point is classified correctly.",
            ),
            wrong(
                "At a distance of 0.4 from its margin line.",
                r"Slack is a difference of scores. The distance is $\xi/\lVert w\rVert$.",
            ),
        ],
        "One unusual flower moves your SVM's boundary a lot. What do you try first?": [
            wrong(
                "A larger $C$.",
                "That raises the limit on $\\alpha$, so one flower can count for even more.",
            ),
            wrong("The hard margin.", r"That is $C = \infty$: $\alpha$ then has no upper limit."),
            right(
                "A smaller $C$.",
                r"No $\alpha$ can be above $C$, so this limits what one flower adds to $w$.",
            ),
        ],
        r"A point has $0 < \alpha < C$. What do you know about it?": [
            right(
                "It lies exactly on its margin line.",
                r"With $tz > 1$ it would have $\alpha = 0$, and with $tz < 1$, $\alpha = C$.",
            ),
            wrong("It lies inside the margin.", r"Then it would have slack, and $\alpha = C$."),
            wrong("It lies beyond its margin line.", r"Then its $\alpha$ would be 0."),
        ],
        "You list every training row twice. Which $C$ gives the same boundary as before?": [
            wrong(
                "The same $C$.",
                "The total slack has doubled but the penalty has not, so slack counts for more.",
            ),
            right(
                "$C/2$.",
                "The total slack doubles, so $C$ must be halved. The effect of $C$ depends "
                "on the number of rows.",
            ),
            wrong("$2C$.", "That makes the slack term four times as large as it was."),
        ],
    }
)
