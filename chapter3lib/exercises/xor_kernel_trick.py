"""Exercises for notebook 11."""

from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong
from ..checking.reading import numbers, same_text, value_of

__all__ = ["diagonals", "phi", "quiz", "turned"]


def _another_height(attempt: Any) -> tuple[Status, str] | None:
    """A height that works, but is not on offer, deserves to be told so."""
    if not isinstance(attempt, str):
        return None
    text = attempt.replace("_", "").lower()
    if same_text(text, "x1**2 - x2**2") or same_text(text, "x2**2 - x1**2"):
        return "right", ""
    h = numbers(value_of(text, {"x1": np.array([1.0, -1, 0, 0]), "x2": np.array([0.0, 0, 1, -1])}))
    if h is not None and h.shape == (4,) and abs(h @ [1, 1, -1, -1]) > 1e-9:
        return "wrong", "That height does separate them, but it is not one of the four. Which is?"
    return None


turned = Exercise(
    answer="x1**2 - x2**2",
    judge=_another_height,
    mistakes={
        "That was right before the turn. Now each point has a coordinate of 0: how high is it?": (
            "x1 * x2"
        ),
        "All four points are at distance 1 from the origin, so they rise together.": (
            "x1**2 + x2**2"
        ),
        "A linear height only tilts the floor, and a plane cuts that in a line.": "x1 - x2",
    },
    otherwise="Copy one of the four heights exactly, in quotes.",
    clue="Work out each height at the four points. Does it tell the classes apart?",
    explanation=r"""
        $x_1^2 - x_2^2$ is $+1$ on one class and $-1$ on the other. It is the same saddle, turned
        with the data. The quadratic kernel holds $x_1^2$, $x_1x_2$ and $x_2^2$, so it can build
        the saddle at any angle without being told.
    """,
)


def _diagonal_sums(w1: float, w2: float, b: float) -> tuple[float, float]:
    true_sum = (w1 - w2 + b) + (-w1 + w2 + b)  # = 2b
    false_sum = (w1 + w2 + b) + (-w1 - w2 + b)  # = 2b
    return true_sum, false_sum


diagonals = Exercise(
    answer=_diagonal_sums,
    parts=[Part("the sum for the true corners"), Part("the sum for the false corners")],
    cases=lambda: [(1.0, 2.0, 0.5), (-3.0, 0.25, -2.0), (0.7, 1.1, 4.0), (5, -3, 0)],
    mistakes={
        "The weights do cancel, but each of the two scores has its own b.": lambda w1, w2, b: (
            b,
            b,
        ),
        "The weights do cancel, but the intercept does not.": lambda w1, w2, b: (0, 0),
        "Add the scores z themselves, not t·z.": lambda w1, w2, b: (2 * b, -2 * b),
    },
    clue="The score at $(1, -1)$ is $w_1 - w_2 + b$. Write out the other three.",
    explanation=r"""
        Both sums are $2b$. A separating line would make both true scores positive, so $2b > 0$,
        and both false scores negative, so $2b < 0$. No $b$ does both, so there is no such line.
        In the picture, the two diagonals cross, and their crossing cannot lie on both sides.
    """,
)


def _same_gram(got: Any, expected: Array) -> bool:
    """Two feature maps count as the same if their Gram matrices are. √2 may be typed as 1.414."""
    P = numbers(got)
    fits = P is not None and P.ndim == 2 and len(P) == len(expected)
    lengths = np.linalg.norm(expected, axis=1)
    allowed = 3e-4 * np.outer(lengths, lengths) + 1e-9
    return fits and bool(np.all(np.abs(P @ P.T - expected @ expected.T) <= allowed))


def _row_by_row(phi: Any) -> str:
    """Any square root of the Gram matrix meets the equation, but would not map a new point."""
    X = np.random.RandomState(1).randn(8, 3)
    together, apart = (np.asarray(phi(rows.copy()), dtype=float) for rows in (X, X[1:]))
    same = together[1:].shape == apart.shape and np.allclose(together[1:], apart)
    return "" if same else "A point's features must depend on that point alone, not on the others."


def _phi(X: Array) -> Array:
    x1, x2, x3 = X.T
    squares = np.column_stack([x1**2, x2**2, x3**2])
    products = np.column_stack([x1 * x2, x1 * x3, x2 * x3])
    return np.column_stack([squares, np.sqrt(2) * products])


def _weighted(X: Array, *weights: float) -> Array:
    return np.c_[X**2, X[:, [0, 0, 1]] * X[:, [1, 2, 2]] * weights]


phi = Exercise(
    same=_same_gram,
    answer=_phi,
    fault=_row_by_row,
    cases=lambda: [
        (np.array([[1.0, 2, 3], [2, -1, 1]]),),
        (np.array([[1, 0, -2], [0, 0, 0], [3, 1, 1]]),),
        (np.array([[0.5, -1, 2]]),),
        (np.random.RandomState(0).randn(9, 3),),
    ],
    mistakes={
        "Each mixed term appears twice in (x·x′)², so the products need a weight.": (
            lambda X: _weighted(X, 1, 1, 1)
        ),
        "The weight is met twice, in φ(x) and in φ(x′): your 2 becomes a 4.": (
            lambda X: _weighted(X, 2, 2, 2)
        ),
        "The squares alone are not enough: (x·x′)² has mixed terms too.": lambda X: X**2,
        "One pair is missing: x₁ meets x₃ as well.": lambda X: _weighted(X, 2**0.5, 0, 2**0.5),
        "Return one row per point: your table is on its side.": lambda X: _phi(X).T,
    },
    clue="Multiply out $(x_1x'_1 + x_2x'_2 + x_3x'_3)^2$, and collect its nine terms into six.",
    explanation=r"""
        Three squares and three products, each product with $\sqrt2$. Any order of the columns
        passes, and so do all nine $x_jx_k$ with no weights: one kernel has many feature maps.
    """,
)

quiz = Quiz(
    {
        "You lift XOR by the height $3x_1 - x_2$. What can a plane do now?": [
            wrong("Separate it, since there are three dimensions.", "The points still lie flat."),
            right(
                "Just what a line could do before.",
                r"$w_1x_1 + w_2x_2 + w_3(3x_1 - x_2) + b$ is still linear in $x_1$ and $x_2$.",
            ),
            wrong("Less than a line could.", "With $w_3 = 0$, every old line is still on offer."),
        ],
        "You have 500 training points with 20 inputs, and a kernel of degree 3. How big is $G$?": [
            wrong("20 × 20.", "$G$ compares points with points, not inputs with inputs."),
            wrong("500 × 1,771.", "That is the table of features up to degree 3, never built."),
            right("500 × 500.", "One entry for each pair of points, whatever the degree."),
        ],
        "What does a kernel SVM need in order to score a new point?": [
            right(
                r"The kernel, $b$, and the support vectors with their $\alpha_i t_i$.",
                r"The score is $\sum_i \alpha_i t_i K(x_i, x) + b$, and other $\alpha_i$ are 0.",
            ),
            wrong(
                "The weights $w$.",
                "$w$ has one entry per feature, and a kernel SVM never builds it.",
            ),
            wrong(
                "The Gram matrix.",
                "$G$ compares training points with each other. The new point is not in it.",
            ),
        ],
        "You swap explicit features for their kernel, and keep $C$. What happens to accuracy?": [
            wrong("It rises.", "The kernel adds no feature that the map did not have."),
            wrong("It falls a little.", "The kernel is an identity, not an approximation."),
            right(
                "Nothing.", "The dual is the same problem, number for number. Only cost changes."
            ),
        ],
    }
)
