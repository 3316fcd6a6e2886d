"""Exercises for notebook 13."""

from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.kernels import rbf
from ..algorithms.minkowski import minkowski
from ..checking import reading
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.quiz import Quiz, right, wrong

__all__ = ["counterexample", "kernel_ridge", "quiz", "rank", "unit_length"]

rank = Exercise(
    answer=5,
    also=["five", "5 of 200", "5 features"],
    mistakes={
        "That counts every degree up to 4. Without the +1, only degree 4 appears.": 15,
        "That is the number of points. The features do not depend on it.": 200,
        "Nearly. The power of x₁ runs from 0 to 4, with both ends included.": 4,
        "Products such as x₁x₂x₁x₁ and x₁x₁x₁x₂ are the same feature. Count each once.": 16,
    },
    otherwise="List the features of this kernel, and count them.",
    clue=r"Which products $x_1^a x_2^b$ have degree exactly 4?",
    explanation=r"""
        Apart from constant factors, the features are $x_1^4$, $x_1^3 x_2$, $x_1^2 x_2^2$,
        $x_1 x_2^3$ and $x_2^4$. More points make $G$ larger, but they add no features.
    """,
)


def _unit_kernel(K_pair: float, K_first: float, K_second: float) -> float:
    return K_pair / np.sqrt(K_first * K_second)


unit_length = Exercise(
    answer=_unit_kernel,
    cases=lambda: [
        (3.0, 4.0, 9.0),
        (-1.0, 2.0, 5.0),
        (0.3, 1.0, 1.0),
        (0.0, 7.0, 2.0),
        (5, 50, 1),
        (0.02, 0.01, 0.25),
    ],
    mistakes={
        "K(x, x) is the squared length of φ(x). You need the length.": (
            lambda pair, first, second: pair / (first * second)
        ),
        "Both vectors are rescaled, so both lengths divide the dot product.": (
            lambda pair, first, second: pair / np.sqrt(first)
        ),
        "Divide by the product of the two lengths, not by the mean of their squares.": (
            lambda pair, first, second: 2 * pair / (first + second)
        ),
        "The dot product is divided by each length, so multiply the two lengths.": (
            lambda pair, first, second: pair / np.sqrt(first + second)
        ),
    },
    clue=r"Write $\lVert\phi(x)\rVert^2$ as a dot product first.",
    explanation=r"""
        The length of $\phi(x)$ is $\sqrt{K(x, x)}$. Dividing both vectors by their lengths divides
        their dot product by both lengths. The result is the cosine of the angle between the two
        vectors. It is a valid kernel, because you built it from a feature map. The RBF kernel does
        not change, because its $K(x, x)$ is already 1.
    """,
)


def _kernel_ridge(X: Array, y: Array, X_new: Array, gamma: float, lam: float) -> Array:
    G = np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    a = np.linalg.solve(G + lam * np.eye(len(X)), y)
    K_new = np.exp(-gamma * ((X_new[:, None] - X) ** 2).sum(axis=2))
    return K_new @ a


def _ridge_cases() -> list[tuple]:
    random = np.random.RandomState(0)
    sizes = [(4, 1, 3), (6, 2, 6), (8, 3, 1), (1, 2, 2), (5, 9, 12), (30, 4, 4)]
    settings = [(2.0, 0.1), (0.5, 2.0), (0.3, 0.01), (1.0, 0.5), (0.05, 10.0), (0.8, 1e-4)]
    cases: list[tuple] = [
        (random.randn(n, m), 2 + random.randn(n), random.randn(new, m), gamma, lam)
        for (n, m, new), (gamma, lam) in zip(sizes, settings)
    ]
    # Whole numbers, with a new row that is far from every example.
    X, X_new = np.array([[0, 1], [2, 0], [1, 2]]), np.array([[0, 1], [1, 1], [30, -40]])
    return [*cases, (X, np.array([3, -1, 4]), X_new, 1, 2)]


def _with_ridge(X: Array, y: Array, X_new: Array, gamma: float, added: Any) -> Array:
    return rbf(X_new, X, gamma) @ np.linalg.solve(rbf(X, X, gamma) + added, y)


kernel_ridge = Exercise(
    answer=_kernel_ridge,
    cases=_ridge_cases,
    mistakes={
        "`G + lam` adds λ to every entry. It belongs on the diagonal only.": _with_ridge,
        "λ is missing, so your curve passes through every noisy example.": (
            lambda X, y, new, gamma, lam: _with_ridge(X, y, new, gamma, 0)
        ),
        "Those are the coefficients a. Now use them to predict at `X_new`.": (
            lambda X, y, new, gamma, lam: np.linalg.solve(
                rbf(X, X, gamma) + lam * np.eye(len(X)), y
            )
        ),
        "Those are predictions for the training rows. Compare `X_new` with `X`.": (
            lambda X, y, new, gamma, lam: _kernel_ridge(X, y, X, gamma, lam)
        ),
        "Your kernel uses only the first two features. It should use all of them.": (
            lambda X, y, new, gamma, lam: _kernel_ridge(X[:, :2], y, new[:, :2], gamma, lam)
        ),
        "The kernel uses the squared distance, not the distance.": (
            lambda X, y, new, gamma, lam: (
                np.exp(-gamma * minkowski(new, X, 2))
                @ np.linalg.solve(np.exp(-gamma * minkowski(X, X, 2)) + lam * np.eye(len(X)), y)
            )
        ),
        "The penalty is λ, not n times λ: the errors are summed, not averaged.": (
            lambda X, y, new, gamma, lam: _kernel_ridge(X, y, new, gamma, len(X) * lam)
        ),
        "γ is missing from the kernel's exponent.": (
            lambda X, y, new, gamma, lam: _kernel_ridge(X, y, new, 1, lam)
        ),
    },
    clue="""You need the kernel twice: `X` against `X` to find $a$, then `X_new` against `X`.
    Two loops can fill each table. For rows `u` and `v`, the squared distance is
    `((u - v) ** 2).sum()`.""",
    explanation="Training is one linear system, with an equation for each example.",
)


def _judge_two_points(attempt: Any) -> tuple[Status, str]:
    """Any two points are right if their Gram matrix has a negative eigenvalue."""
    if isinstance(attempt, str):
        attempt = attempt.replace(" and ", ", ").strip("{} ")
    x = reading.numbers(reading.values(list(attempt) if isinstance(attempt, set) else attempt, 2))
    if x is None or not np.all(np.isfinite(x)):
        return "wrong", "The form is wrong: the answer should be a list of two finite numbers."
    if np.abs(x).max() >= 1e100:
        return "wrong", "The check cannot work with a number as large as that. Try smaller ones."
    for remark, mistake in counterexample.mistakes.items():
        if sorted(x) == mistake:
            return "wrong", remark
    u = np.outer(x, x) / 10 + 1
    low, high = np.linalg.eigvalsh(np.tanh(u))
    if low < -1e-12:
        return "right", f"The eigenvalues are {low:.3g} and {high:.3g}."
    # Rounding can hide it. G₁₂² > G₁₁G₂₂ says 2f₁₂ < f₁₁ + f₂₂, where f = −½ log |tanh u|, which
    # is artanh exp(−2|u|). Compare the logarithms of the two sides.
    u = np.abs(u)
    (first, pair), (_, second) = np.where(u > 15, -2 * u, np.log(np.arctanh(np.exp(-2 * u))))
    if np.log(2) + pair < np.logaddexp(first, second) - 1e-14 * (10 + u.min()):
        return "right", "One eigenvalue is negative, though very near 0."
    return "wrong", f"The eigenvalues are {low:z.3f} and {high:.3f}: neither is negative."


counterexample = Exercise(
    answer=[3, 10],
    judge=_judge_two_points,
    mistakes={
        "Those work for tanh(xx′). Here both eigenvalues are positive. Try larger numbers.": [1, 2],
        "Two equal points give two equal rows, and so an eigenvalue of 0, not below 0.": [1, 1],
    },
    clue=r"""
        A $2 \times 2$ matrix has a negative eigenvalue if $G_{12}^2 > G_{11} G_{22}$. Use the fact
        that the tanh of every large number is almost 1.
    """,
    explanation=r"""
        With 3 and 10, $G_{12}$ and $G_{22}$ are both almost 1, but $G_{11}$ is clearly smaller. So
        $G_{12} > \sqrt{G_{11} G_{22}}$. A dot product would be larger than the product of the two
        vectors' lengths, and that is impossible.
    """,
)

quiz = Quiz(
    {
        "You invent a similarity. On your 200 points, no eigenvalue is negative. Is it valid?": [
            wrong("Yes.", "A valid kernel must pass on every set of points. You have tried one."),
            right(
                "You cannot tell yet.",
                "Other points may give a negative eigenvalue. To be sure, find a feature map.",
            ),
            wrong(
                "Only if no entry of $G$ is negative.",
                r"The linear kernel $x \cdot x'$ is valid, and it is often negative.",
            ),
        ],
        "Which model normally needs every training row in order to predict?": [
            wrong(
                "The kernel SVM.", r"It keeps only its support vectors, which have $\alpha > 0$."
            ),
            wrong("The kernel perceptron.", "It keeps only the rows on which it made a mistake."),
            right(
                "Kernel ridge.",
                r"$a_i$ is row $i$'s residual divided by $\lambda$, which is almost never 0.",
            ),
        ],
        "You want all products up to degree 2, for a million rows of 10 inputs. What is best?": [
            right(
                "List the features, and fit a linear model.",
                "There are only 66. A kernel saves work when there are more features than rows.",
            ),
            wrong(
                r"Kernel ridge with $(x \cdot x' + 1)^2$.",
                "The features are right, but $G$ would have $10^{12}$ entries: 8 terabytes.",
            ),
            wrong(
                r"Kernel ridge with $(x \cdot x')^2$.",
                "$G$ is just as large, and this kernel also leaves out degrees 0 and 1.",
            ),
        ],
        "$K_1$ and $K_2$ are valid kernels. Which of these may be invalid?": [
            wrong(
                "$K_1 + K_2$", "It is valid. Its features are the two lists, one after the other."
            ),
            right(
                "$K_1 - K_2$",
                r"With $K_2 = 2K_1$, $K(x, x)$ is negative. A squared length cannot be negative.",
            ),
            wrong("$3K_1$", r"It is valid. Multiply each feature by $\sqrt3$."),
        ],
    }
)
