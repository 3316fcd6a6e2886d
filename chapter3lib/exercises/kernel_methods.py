"""Exercises for notebook 13."""

from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.kernels import rbf
from .checking import Exercise, Status
from .quiz import Quiz, right, wrong

__all__ = ["counterexample", "kernel_ridge", "quiz", "rank", "unit_length"]

rank = Exercise(
    answer=5,
    mistakes={
        "That counts every degree up to 4. With no offset, only degree 4 itself appears.": 15,
        "G has 200 eigenvalues, but no more can be non-zero than there are features.": 200,
        "Nearly. The power of x₁ runs from 0 to 4, with both ends included.": 4,
        "Products such as x₁x₂x₁x₁ and x₁x₁x₁x₂ are the same feature. Count each once.": 16,
    },
    otherwise="List the features of this kernel, and count them.",
    clue=r"Which products $x_1^a x_2^b$ have degree exactly 4?",
    explanation=r"""
        Up to constant factors, the features are $x_1^4$, $x_1^3 x_2$, $x_1^2 x_2^2$, $x_1 x_2^3$
        and $x_2^4$. More points make $G$ larger, but add no features. You can confirm it in the
        perceptron's panel.
    """,
)


def _unit_kernel(K_pair: float, K_first: float, K_second: float) -> float:
    return K_pair / np.sqrt(K_first * K_second)


unit_length = Exercise(
    answer=_unit_kernel,
    cases=lambda: [(3.0, 4.0, 9.0), (-1.0, 2.0, 5.0), (0.3, 1.0, 1.0)],
    mistakes={
        "K(x, x) is the squared length of φ(x). You need the length.": (
            lambda pair, first, second: pair / (first * second)
        ),
        "Both vectors are rescaled, so both lengths divide the dot product.": (
            lambda pair, first, second: pair / np.sqrt(first)
        ),
        "Each length comes out of the dot product as a factor: multiply them.": (
            lambda pair, first, second: pair / np.sqrt(first + second)
        ),
    },
    clue=r"Write $\lVert\phi(x)\rVert^2$ as a dot product first.",
    explanation=r"""
        $\lVert\phi(x)\rVert = \sqrt{K(x, x)}$, and numbers come out of a dot product. The result
        is the cosine of the angle between the two feature vectors. It is a valid kernel, since you
        built it from a feature map. The RBF kernel is left as it was: its $K(x, x)$ is already 1.
    """,
)


def _kernel_ridge(X: Array, y: Array, X_new: Array, gamma: float, lam: float) -> Array:
    G = np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))
    a = np.linalg.solve(G + lam * np.eye(len(X)), y)
    K_new = np.exp(-gamma * ((X_new[:, None] - X) ** 2).sum(axis=2))
    return K_new @ a


def _ridge_cases() -> list[tuple]:
    random = np.random.RandomState(0)
    return [
        (random.randn(n, m), random.randn(n), random.randn(3, m), gamma, lam)
        for n, m, gamma, lam in [(4, 1, 2.0, 0.1), (6, 2, 0.5, 2.0), (8, 3, 0.3, 0.01)]
    ]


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
        "γ is missing from the kernel's exponent.": (
            lambda X, y, new, gamma, lam: _kernel_ridge(X, y, new, 1, lam)
        ),
    },
    clue="You need the kernel twice: `X` against `X` to find $a$, then `X_new` against `X`.",
    explanation="Training is one linear system, with an equation for each example.",
)


class _Counterexample(Exercise):
    """Any two points are right if their Gram matrix has a negative eigenvalue."""

    def _judge(self, attempt: Any) -> tuple[Status, str]:
        status, remark = super()._judge(attempt)
        if status == "not tried" or remark in self.mistakes:
            return status, remark
        try:
            x = np.asarray(attempt, dtype=float)
        except (TypeError, ValueError):
            return status, remark
        if x.shape != (2,) or not np.isfinite(x).all():
            return status, remark
        with np.errstate(over="ignore"):
            low, high = np.linalg.eigvalsh(np.tanh(np.outer(x, x) / 10 + 1))
        if low < -1e-12:
            return "right", f"The eigenvalues are {low:.3g} and {high:.3g}."
        return "wrong", f"The eigenvalues are {low:z.3f} and {high:.3f}: neither is negative."


counterexample = _Counterexample(
    answer=[3, 10],
    mistakes={
        "Those broke tanh(xx′). Here both eigenvalues are positive. Go further out.": [1, 2],
        "Two equal points give two equal rows, and so an eigenvalue of 0, not below 0.": [1, 1],
    },
    otherwise="Give a list of two finite numbers.",
    clue=r"""
        A $2 \times 2$ matrix has a negative eigenvalue if $G_{12}^2 > G_{11} G_{22}$. Use the fact
        that tanh levels off at 1.
    """,
    explanation=r"""
        With 3 and 10, $G_{12}$ and $G_{22}$ have both levelled off near 1, and $G_{11}$ has not. So
        $G_{12} > \sqrt{G_{11} G_{22}}$: a dot product larger than the product of the two lengths.
        No pair of vectors can do that.
    """,
)

quiz = Quiz(
    {
        "You invent a similarity. On your 200 points, no eigenvalue is negative. Is it valid?": [
            wrong("Yes.", "Validity is a claim about every set of points. You have tried one."),
            right(
                "You cannot tell yet.",
                "One negative eigenvalue would refute it. To prove it, find a feature map.",
            ),
            wrong("Only if no entry of $G$ is negative.", r"$x \cdot x'$ is valid, and often < 0."),
        ],
        "Which model normally needs every training row in order to predict?": [
            wrong(
                "The kernel SVM.", r"It keeps only its support vectors, which have $\alpha > 0$."
            ),
            wrong("The kernel perceptron.", "It keeps only the rows on which it made a mistake."),
            right(
                "Kernel ridge.",
                r"$a_i$ is row $i$'s residual over $\lambda$, and a residual is hardly ever 0.",
            ),
        ],
        "You have a million rows and 10 features, and want all products up to degree 2. How?": [
            right(
                "List the features, and fit a linear model.",
                "There are only 66 of them. A kernel pays when features outnumber rows.",
            ),
            wrong(
                r"Kernel ridge with $(x \cdot x' + 1)^2$.",
                "The features are right, but $G$ would have $10^{12}$ entries: 8 terabytes.",
            ),
            wrong(
                r"Kernel ridge with $(x \cdot x')^2$.",
                "$G$ is just as huge, and this kernel also leaves out degrees 0 and 1.",
            ),
        ],
        "Kernel k-means returns clusters that cost less than the grouping you hoped for. Next?": [
            wrong(
                "More restarts.", "They can only lower the cost further, never bring yours back."
            ),
            right(
                r"Another kernel, or another $\gamma$.",
                "The cost itself prefers the wrong grouping, and the kernel defines the cost.",
            ),
            wrong(
                "More steps in each restart.", "No step raises the cost, so none leads to yours."
            ),
        ],
    }
)
