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
        "That is the sum at the start, when every p̂ is ½. Is the slope along b zero there?": 35.5,
        "That is the sum of 1 − p̂. Here p̂ is the probability of virginica.": 32,
        "A flower's two probabilities add up to 1, but you are adding only one of them.": 71,
        "It is the errors y − p̂ that add up to zero. What does that say about the p̂?": 0,
        "Each p̂ belongs to a different flower, so they need not add up to 1.": 1,
    },
    clue=r"At the minimum every slope is zero. Write out $\partial J/\partial b = 0$.",
    explanation=r"""
        $\partial J/\partial b = \sum_i (\hat p_i - y_i) = 0$, so $\sum_i \hat p_i = \sum_i y_i$.
        On its training data, the fitted model expects exactly as many virginica as there are.
    """,
)


def _cost_and_slope(t: float, z: float) -> tuple[float, float]:
    cost = np.log(1 + np.exp(-t * z))
    slope = -t / (1 + np.exp(t * z))
    return cost, slope


one_formula = Exercise(
    answer=_cost_and_slope,
    parts=[Part("the cost"), Part("the slope")],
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
        "That is the log-likelihood and its slope. The cost is their negative.": lambda t, z: (
            np.log(sigmoid(t * z)),
            t * sigmoid(-t * z),
        ),
        "Check the exponent's sign: when t and z agree, the cost should be small.": lambda t, z: (
            -np.log(sigmoid(-t * z)),
            t * sigmoid(t * z),
        ),
        "The chain rule also brings down the exponent's slope, −t.": (
            lambda t, z: (-np.log(sigmoid(t * z)), sigmoid(-t * z))
        ),
        "The slope has the wrong sign: for t = 1 the cost falls as z rises.": (
            lambda t, z: (-np.log(sigmoid(t * z)), t * sigmoid(-t * z))
        ),
        "That is the case t = 1 only. For t = −1, the true label has probability σ(−z).": (
            lambda t, z: (-np.log(sigmoid(z)), -sigmoid(-z))
        ),
    },
    clue=r"Show that $1 - \sigma(z) = \sigma(-z)$. Then write the two cases one above the other.",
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
                f"{case} A huge score rounds p̂ to 0 or 1, and overflows `np.exp`. Work out J from "
                "z, as in exercise 2, with `np.logaddexp`."
            )
        if huge < 999:
            return "wrong", (
                f"{case} Clipping p̂ or z, or adding a tiny number inside the logarithm, puts a "
                "ceiling on the loss: past it, a worse score costs no more, and J no longer "
                "matches its slopes. Work out J from z, as in exercise 2, with `np.logaddexp`."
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
        Part("the slopes along w", "array", share=2),
        Part("the slope along b"),
    ],
    cases=_gradient_cases,
    tolerance=1e-5,
    judge=_huge_scores,
    mistakes={
        "Σ(y − p̂)x is the gradient of ℓ. The gradient of J = −ℓ points the other way.": _altered(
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
        "The slope along b has the wrong sign. It is Σ(p̂ − y).": _altered(
            lambda J, dw, db, n: (J, dw, -db)
        ),
        "z − y is Adaline's error. Pass the score through the sigmoid first.": _without_sigmoid,
    },
    clue="Use exercise 2 for the cost. `X.T @ v` multiplies each column by `v`, and sums it.",
    explanation="""
        Hand this to the update rule and you have logistic regression, for any number of features.
        Libraries, too, train on the scores, since probabilities round to 0 or 1.
    """,
)


def _curvature(p: float, y: int) -> float:
    return p * (1 - p)


curvature = Exercise(
    answer=_curvature,
    cases=lambda: [(0.8, 1), (0.8, 0), (0.1, 1), (0.35, 0), (0.5, 1), (0.999, 0)],
    mistakes={
        "That is the first derivative. Differentiate once more.": lambda p, y: p - y,
        "That is the curvature of ℓ. The cost is J = −ℓ.": lambda p, y: -p * (1 - p),
        "You differentiated along p̂. Go on to z by the chain rule.": lambda p, y: 1,
    },
    clue=r"The slope along $z$ is $\hat p - y$. Only one of its two terms depends on $z$.",
    explanation=r"""
        The label is a constant, so what remains is $\sigma'(z) = \hat p(1 - \hat p)$, which is
        positive. Each example's loss curves upwards in $z$, and $z$ is linear in $w$ and $b$, so
        the sum $J$ is convex.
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
                "$L$ is the probability of the labels given the weights, not the other way round.",
            ),
            right(
                "It typically gives the true label a high probability.",
                "The geometric mean is $10^{-30/1000}$, about 0.93 a row.",
            ),
        ],
        "Which costs more: one example whose true label gets 0.001, or five that get 0.4?": [
            right("The one.", r"$-\log 0.001$ is 6.9, and $-5 \log 0.4$ is only 4.6."),
            wrong("The five.", "They are five errors against one, but $J$ does not count errors."),
            wrong("They cost the same.", r"Compare the likelihoods: 0.001 against $0.4^5$."),
        ],
        "Your cost rises at every step, however small you make $\\eta$. What do you suspect?": [
            wrong("A local minimum.", "$J$ is convex, and at a minimum the steps would vanish."),
            right(
                "The sign of the gradient.",
                "A small enough step against the true gradient goes down. Try central differences.",
            ),
            wrong(
                "Overlapping classes.",
                "Overlap or not, a small enough step against the gradient goes down.",
            ),
        ],
        "You list every training row twice, and keep $\\eta$. What happens?": [
            wrong("Nothing changes.", "True if $J$ were a mean, but ours is a sum."),
            wrong("The best weights double.", "$2J$ is lowest exactly where $J$ is."),
            right(
                "The best weights stay put, and the first step doubles.",
                r"The gradient is a sum over rows, so a step that was safe may now overshoot.",
            ),
        ],
    }
)
