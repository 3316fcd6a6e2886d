"""Exercises for notebook 03."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import datasets
from ..algorithms.checks import Array
from ..algorithms.sigmoid import log_likelihood, sigmoid
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["curvature", "nll_grad", "one_formula", "quiz", "total"]

total = Exercise(
    answer=39,
    tolerance=0.05,
    mistakes={
        "That is the sum at the start, when every p̂ is ½. Is the slope for b zero there?": 35.5,
        "That is the sum of 1 − p̂. Here p̂ is the probability of virginica.": 32,
        "A flower's two probabilities add up to 1, but you are adding only one of them.": 71,
        "The errors p̂ − y add up to zero. What does that say about the sum of the p̂?": 0,
        "Each p̂ belongs to a different flower, so they need not add up to 1.": 1,
    },
    clue=r"At the minimum every slope is zero. Write out $\partial J/\partial b = 0$.",
    explanation=r"""
        $\partial J/\partial b = \sum_i (\hat p_i - y_i) = 0$, so $\sum_i \hat p_i = \sum_i y_i$.
        The sum of the labels is the number of virginica, which is 39.
    """,
)


def _cost_and_slope(t: float, z: float) -> tuple[float, float]:
    loss = np.log(1 + np.exp(-t * z))
    slope = -t / (1 + np.exp(t * z))
    return loss, slope


one_formula = Exercise(
    answer=_cost_and_slope,
    parts=[Part("the loss"), Part("the slope")],
    cases=lambda: [
        (1, 2.0),
        (-1, 2.0),
        (1, -0.7),
        (-1, -3.0),
        (1, 0.0),
        (-1, 0),
        (1, -12),
        (-1.0, 0.4),
    ],
    mistakes={
        "Both signs are wrong. The loss is minus the log of the probability.": lambda t, z: (
            np.log(sigmoid(t * z)),
            t * sigmoid(-t * z),
        ),
        "Check the exponent's sign: when tz is large, the loss should be small.": lambda t, z: (
            -np.log(sigmoid(-t * z)),
            t * sigmoid(t * z),
        ),
        "By the chain rule, you must also multiply by the exponent's slope, −t.": (
            lambda t, z: (-np.log(sigmoid(t * z)), sigmoid(-t * z))
        ),
        "The slope has the wrong sign: for t = 1 the loss falls as z rises.": (
            lambda t, z: (-np.log(sigmoid(t * z)), t * sigmoid(-t * z))
        ),
        "That is the case t = 1 only. For t = −1, the true label has probability σ(−z).": (
            lambda t, z: (-np.log(sigmoid(z)), -sigmoid(-z))
        ),
    },
    clue=r"Write the true label's probability as a sigmoid, for $t = 1$ and then for $t = -1$.",
    explanation=r"""
        The true label has probability $\sigma(z)$ if $t = 1$, and $1 - \sigma(z) = \sigma(-z)$ if
        $t = -1$: in both cases $\sigma(tz)$. So the loss is
        $-\log \sigma(tz) = \log(1 + e^{-tz})$. Its slope is $-t/(1 + e^{tz})$, which is
        $\hat p - y$ written another way.
    """,
)


def _nll_grad(w: Array, b: float, X: Array, y: Array) -> tuple[float, Array, float]:
    z = X @ w + b
    J = np.logaddexp(0, -(2 * y - 1) * z).sum()
    p = np.exp(-np.logaddexp(0, -z))  # the sigmoid, without overflow
    return J, X.T @ (p - y), np.sum(p - y)


def _gradient_cases() -> list[tuple]:
    hard, X = datasets.hard_pair(), np.array([[1.0, 0, 2], [0, 1, -1], [-2, -1, 0], [1, 1, 1]])
    y = np.array([1, 0, 1, 1])
    return [
        (np.array([0.5, -1.0, 0.2]), 0.3, X, y),
        (np.array([1.0, 2.0]), -0.5, hard.X, 1 * (hard.y == 2)),
        (np.array([500.0, 40.0, -10.0]), 1.0, X, y),
        (np.array([-500.0, 40.0, -10.0]), 1.0, X, 1.0 - y),
        (np.array([500.0, 40.0, -10.0]), 1.0, -X, 1.0 - y),
        (np.array([0.5]), 0.0, np.array([[3]]), np.array([0])),
        # Large scores whose losses are small, but not yet negligible.
        (np.array([2.0]), 0.5, np.array([[3], [-4], [5], [-5.5]]), np.array([1, 0, 1, 0])),
        (np.zeros(2), 0.0, np.array([[1, 2], [-3, 1]]), np.array([1, 1])),
    ]


def _huge_scores(attempt: Any) -> tuple[Status, str] | None:
    """Names the fault of a J that is right for a modest score, and wrong for a huge one."""

    def loss(z: float, y: int) -> float:
        return float(attempt(np.ones(1), 0.0, np.array([[z]]), np.array([y]))[0])

    for z, y in ((-1000.0, 1), (1000.0, 0)):
        try:
            modest, huge = loss(z / 1000, y), loss(z, y)
        except Exception:  # the usual cases will say what went wrong
            return None
        if not np.isclose(modest, np.logaddexp(0, 1), atol=1e-3):
            return None
        case = f"With z = {z:g} and y = {y}, the loss is 1000, and yours is {huge:.4g}."
        if not np.isfinite(huge):
            return "wrong", (
                f"{case} A huge score rounds p̂ to 0 or 1, and overflows `np.exp`. Compute J from "
                "z, as in exercise 2, with `np.logaddexp`."
            )
        if huge < 999:
            return "wrong", (
                f"{case} Clipping p̂ or z, or adding a tiny number inside the logarithm, puts an "
                "upper limit on the loss. Beyond that limit J is too small, and does not match its "
                "slopes. Compute J from z, as in exercise 2, with `np.logaddexp`."
            )
    return None


def _altered(change: Callable[..., tuple]) -> Callable[..., tuple]:
    """The right answer, with one slip made in it."""
    return lambda w, b, X, y: change(*_nll_grad(w, b, X, y), len(y))


def _without_sigmoid(w: Array, b: float, X: Array, y: Array) -> tuple:
    z = X @ w + b
    return -log_likelihood(y, z), X.T @ (z - y), np.sum(z - y)


nll_grad = Exercise(
    answer=_nll_grad,
    parts=[
        Part("J", share=2),
        Part("the slopes for w", "array", share=2),
        Part("the slope for b"),
    ],
    cases=_gradient_cases,
    tolerance=1e-5,
    judge=_huge_scores,
    mistakes={
        "Σ(y − p̂)x is the gradient of ℓ. The gradient of J = −ℓ has the opposite sign.": _altered(
            lambda J, dw, db, n: (J, -dw, -db)
        ),
        "You return ℓ. The cost is J = −ℓ, which is positive.": _altered(
            lambda J, dw, db, n: (-J, dw, db)
        ),
        "Sum over the rows; do not average.": _altered(
            lambda J, dw, db, n: (J / n, dw / n, db / n)
        ),
        "You averaged the slopes. They are sums, like J.": _altered(
            lambda J, dw, db, n: (J, dw / n, db / n)
        ),
        "You averaged J. It is a sum, like the slopes.": _altered(
            lambda J, dw, db, n: (J / n, dw, db)
        ),
        "The slope for b has the wrong sign. It is Σ(p̂ − y).": _altered(
            lambda J, dw, db, n: (J, dw, -db)
        ),
        "The error is p̂ − y, not z − y. Apply the sigmoid to the score first.": _without_sigmoid,
    },
    clue="Use exercise 2 for the cost. `X.T @ v` multiplies each column by `v`, and sums it.",
    explanation="""
        With this function and gradient descent, you can train logistic regression on any number of
        features. Libraries also compute the cost from the scores, to avoid rounding p̂ to 0 or 1.
    """,
)


def _curvature(p: float, y: int) -> float:
    return p * (1 - p)


curvature = Exercise(
    answer=_curvature,
    cases=lambda: [(0.8, 1), (0.8, 0), (0.1, 1), (0.35, 0), (0.5, 1), (0.999, 0)],
    mistakes={
        "That is the first derivative. Differentiate once more.": lambda p, y: p - y,
        "The sign is wrong. The loss is minus the log of the probability.": lambda p, y: (
            -p * (1 - p)
        ),
        "You differentiated by p̂. Now multiply by the slope of the sigmoid.": lambda p, y: 1,
    },
    clue=r"The first derivative is $\hat p - y$. Only one of its two terms depends on $z$.",
    explanation=r"""
        The label is a constant, so only the sigmoid's slope remains: $\hat p(1 - \hat p)$. This is
        always positive, so each example's loss curves upwards. The score $z$ is linear in $w$ and
        $b$, so the sum $J$ never curves downwards. Such a function is called *convex*.
    """,
)

quiz = Quiz(
    {
        "A model's likelihood on 1,000 rows is $10^{-30}$. What can you conclude?": [
            wrong(
                "The model is very poor.",
                "A product of 1,000 probabilities can be tiny even when each of them is high.",
            ),
            wrong(
                "The weights are almost certainly wrong.",
                "$L$ is the probability of the labels. It is not the probability of the weights.",
            ),
            right(
                "It typically gives the true label a high probability.",
                "You get this likelihood if the probability is about 0.93 for each row.",
            ),
        ],
        "Which adds more to $J$: one true label with probability 0.001, or five with 0.4 each?": [
            right("The one.", r"$-\log 0.001$ is 6.9, and $-5 \log 0.4$ is only 4.6."),
            wrong("The five.", "$J$ does not count the mistakes. It adds up the losses."),
            wrong("They add the same.", r"Compare the likelihoods: 0.001 against $0.4^5$."),
        ],
        "Your cost rises at every step, however small you make $\\eta$. What do you suspect?": [
            wrong(
                "You are at the minimum.", "There every slope is 0, so the cost would not change."
            ),
            right(
                "The sign of the gradient.",
                "With the correct gradient, a small enough step always lowers the cost.",
            ),
            wrong(
                "Overlapping classes.",
                "A small enough step lowers the cost even when the classes overlap.",
            ),
        ],
        "You list every training row twice, and keep $\\eta$. What happens?": [
            wrong("Nothing changes.", "That would be true if $J$ were a mean, but ours is a sum."),
            wrong("The best weights double.", "$2J$ is lowest exactly where $J$ is."),
            right(
                "The best weights are the same, and the first step doubles.",
                r"The gradient is a sum over the rows, so it doubles. Now $\eta$ may be too large.",
            ),
        ],
    }
)
