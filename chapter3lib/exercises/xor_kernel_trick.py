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


def _another_feature(attempt: Any) -> tuple[Status, str] | None:
    """Say so if the feature works, but is not one of the four."""
    if not isinstance(attempt, str):
        return None
    text = attempt.replace("_", "").lower()
    if same_text(text, "x1**2 - x2**2") or same_text(text, "x2**2 - x1**2"):
        return "right", ""
    h = numbers(value_of(text, {"x1": np.array([1.0, -1, 0, 0]), "x2": np.array([0.0, 0, 1, -1])}))
    if h is not None and h.shape == (4,) and abs(h @ [1, 1, -1, -1]) > 1e-9:
        return "wrong", "That feature does separate them, but it is not one of the four. Which is?"
    return None


turned = Exercise(
    answer="x1**2 - x2**2",
    judge=_another_feature,
    mistakes={
        "Each of these points has a coordinate of 0. What is x₁x₂ for it?": ("x1 * x2"),
        "All four points are at distance 1 from the origin, so this feature is 1 for all.": (
            "x1**2 + x2**2"
        ),
        "With a linear feature the score is still linear, so the boundary is a line.": "x1 - x2",
    },
    otherwise="Copy one of the four features exactly, in quotes.",
    clue="Work out each feature at the four points. Does it tell the classes apart?",
    explanation=r"""
        $x_1^2 - x_2^2$ is $+1$ on one class and $-1$ on the other. These points are XOR, turned
        by 45°. The kernel $(x \cdot x')^2$ has features for $x_1^2$, $x_1x_2$ and $x_2^2$, so an
        SVM with that kernel can solve XOR turned by any angle.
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
        In a picture, the two diagonals cross at a point, which cannot be on both sides of a line.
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
        "Each mixed term appears twice in (x·x′)², so the products need a factor.": (
            lambda X: _weighted(X, 1, 1, 1)
        ),
        "The factor is in both φ(x) and φ(x′), so your 2 becomes a 4.": (
            lambda X: _weighted(X, 2, 2, 2)
        ),
        "The squares alone are not enough: (x·x′)² has mixed terms too.": lambda X: X**2,
        "One product is missing: x₁x₃.": lambda X: _weighted(X, 2**0.5, 0, 2**0.5),
        "Return one row per point: your rows and columns are swapped.": lambda X: _phi(X).T,
    },
    clue="Multiply out $(x_1x'_1 + x_2x'_2 + x_3x'_3)^2$, and collect its nine terms into six.",
    explanation=r"""
        There are three squares and three products, and each product has the factor $\sqrt2$.
        The nine products $x_jx_k$, with no factors, also work. One kernel has many feature maps.
    """,
)

quiz = Quiz(
    {
        "You give XOR the third feature $3x_1 - x_2$. What can a linear model do now?": [
            wrong(
                "Separate it, since there are three dimensions.",
                "The new points all lie in one plane.",
            ),
            right(
                "Just what a line could do before.",
                r"$w_1x_1 + w_2x_2 + w_3(3x_1 - x_2) + b$ is still linear in $x_1$ and $x_2$.",
            ),
            wrong("Less than a line could.", "With $w_3 = 0$, every old line is still possible."),
        ],
        "You have 500 training points with 20 inputs, and a kernel of degree 3. How big is $G$?": [
            wrong("20 × 20.", "$G$ compares points with points, not inputs with inputs."),
            wrong(
                "500 × 1,771.",
                "That is the table of features, which we never compute. It has a column for each "
                "product of up to three inputs, and one for a constant.",
            ),
            right("500 × 500.", "One entry for each pair of points, whatever the degree."),
        ],
        "What does a kernel SVM need in order to score a new point?": [
            right(
                r"The kernel, $b$, and the support vectors with their $\alpha_i t_i$.",
                r"The score is $\sum_i \alpha_i t_i K(x^{(i)}, x) + b$. Other $\alpha_i$ are 0.",
            ),
            wrong(
                "The weights $w$.",
                "$w$ has one entry per feature, and a kernel SVM never computes it.",
            ),
            wrong(
                "The Gram matrix.",
                "$G$ compares training points with each other. The new point is not in it.",
            ),
        ],
        "You replace features by their kernel, and keep $C$. What happens to the accuracy?": [
            wrong("It rises.", "The kernel adds no feature that the map did not have."),
            wrong("It falls a little.", "The kernel gives the dot products exactly."),
            right("Nothing.", "The dot products are the same, so the model is the same."),
        ],
    }
)
