"""Exercises for notebook 17."""

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["colder", "newton_step", "quiz", "slopes", "softmax"]

colder = Exercise(
    answer=2 / 3,
    tolerance=0.004,
    mistakes={
        "A shift changes nothing, but this doubles the scores, and so their differences.": 0.5,
        "It is the scores that double, not the probabilities.": 1,
        "Squaring is right. Now divide by the sum of the three squares.": 0.25,
        "That is T = 2. Dividing by ½ doubles the scores.": 2**0.5 - 1,
    },
    clue=r"What does doubling $z$ do to $e^z$?",
    explanation=r"""
        $e^{2z} = (e^z)^2$, so the proportions $1 : 1 : 2$ become $1 : 1 : 4$, and the largest
        probability is $4/6$. You did not need the scores themselves.
    """,
)


def _slopes(p_k: float, p_j: float) -> tuple[float, float]:
    own = p_k * (1 - p_k)
    other = -p_k * p_j
    return own, other


slopes = Exercise(
    answer=_slopes,
    parts=[Part("the slope for its own score"), Part("the slope for another class's score")],
    cases=lambda: [(0.2, 0.5), (0.7, 0.1), (0.05, 0.3), (0.4, 0.4)],
    mistakes={
        "Another class's score is in the denominator, so it does change this probability.": (
            lambda p_k, p_j: (p_k * (1 - p_k), 0)
        ),
        "If another class's score rises, this class's probability must fall.": (
            lambda p_k, p_j: (p_k * (1 - p_k), p_k * p_j)
        ),
        "The class's own score is in the denominator too.": lambda p_k, p_j: (p_k, -p_k * p_j),
        "Those are the slopes of the probability's logarithm. One more factor is needed.": (
            lambda p_k, p_j: (1 - p_k, -p_j)
        ),
    },
    clue=r"""
        Differentiate $\log \hat p_k = z_k - \log(e^{z_0} + e^{z_1} + \dots)$. The slope of
        $\hat p_k$ is $\hat p_k$ times the slope of its logarithm.
    """,
    explanation=r"""
        $\log \hat p_k$ has slopes $1 - \hat p_k$ and $-\hat p_j$; multiply each by $\hat p_k$.
        So raising one score raises its own probability, and lowers all the others.

        If you have read Part 2: these slopes are also the second derivatives of the loss. When the
        scores move in a direction $v$, the curvature is
        $\sum_k \hat p_k v_k^2 - (\sum_k \hat p_k v_k)^2$. That is a variance, so it is never
        negative. This proves that softmax's cost is convex.
    """,
)


def _softmax(Z: Array) -> Array:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _shares(powers: Array, axis: int | None = 1) -> Array:
    return powers / powers.sum(axis=axis, keepdims=True)


def _score_tables() -> list[tuple]:
    random = np.random.RandomState(0)
    tables = [random.randn(*shape).round(1) for shape in [(2, 3), (3, 3), (1, 2), (4, 10)]]
    extreme = [[1000, 999, 998], [-1000, -1001, -1000], [1000, 0, -1000], [0, 1, 2]]
    return [(Z,) for Z in [*tables, np.array(extreme, float), np.array([[1, 4], [2, 2]])]]


softmax = Exercise(
    answer=_softmax,
    cases=_score_tables,
    mistakes={
        "The formula is right, but exp(1000) overflows. Shift each row first.": (
            lambda Z: _shares(np.exp(Z))
        ),
        "Shift each row by its own largest score, or a row of low scores becomes 0/0.": (
            lambda Z: _shares(np.exp(Z - Z.max()))
        ),
        "A score can be 1000 above its row's mean, and still overflow. Subtract the largest.": (
            lambda Z: _shares(np.exp(Z - Z.mean(axis=1, keepdims=True)))
        ),
        "Your columns add up to 1. Each row should add up to 1: use `axis=1`.": lambda Z: (
            _softmax(Z.T).T
        ),
        "Your whole table adds up to 1. Each row should add up to 1: use `axis=1`.": (
            lambda Z: _shares(np.exp(Z - Z.max(axis=1, keepdims=True)), None)
        ),
        "Those are sigmoids divided by their sum, as in one-vs-rest. Softmax uses exp.": (
            lambda Z: _shares(sigmoid(Z))
        ),
    },
    clue="`Z.max(axis=1, keepdims=True)` is a column that holds each row's largest score.",
    explanation="""
        After the shift each row's largest power is exactly 1. So nothing overflows, and the sum is
        at least 1. A tiny power may be rounded to 0, but it was too small to change that sum.
    """,
)


def _newton_step(theta: Array, X: Array, y: Array, lam: float) -> Array:
    p = 1 / (1 + np.exp(-X @ theta))
    penalty = np.full(len(theta), lam)
    penalty[-1] = 0  # b has no penalty
    gradient = X.T @ (p - y) + penalty * theta
    H = (X.T * (p * (1 - p))) @ X + np.diag(penalty)
    return theta - np.linalg.solve(H, gradient)


def _slip(
    theta: Array, X: Array, y: Array, slope: float, bend: float, b: float = 0, flat: bool = False
) -> Array:
    """The step with λ = `slope` in the gradient and `bend` in H, and a share `b` of it on b."""
    p, mask = sigmoid(X @ theta), np.append(np.ones(len(theta) - 1), b)
    H = (X.T * (1 if flat else p * (1 - p))) @ X + np.diag(bend * mask)
    return theta - np.linalg.solve(H, X.T @ (p - y) + slope * mask * theta)


def _newton_cases() -> list[tuple]:
    random, cases = np.random.RandomState(0), []
    for n, m, lam in [(4, 1, 0), (6, 2, 1), (3, 2, 0.5), (20, 5, 2.5), (9, 3, 0.01)]:
        X = np.column_stack([random.randn(n, m).round(1), np.ones(n)])
        cases.append((random.uniform(-1, 1, m + 1).round(1), X, random.permutation(n) % 2, lam))
    return cases


newton_step = Exercise(
    answer=_newton_step,
    cases=_newton_cases,
    mistakes={
        "That is the step with no penalty. λ enters both the gradient and H.": (
            lambda theta, X, y, lam: _slip(theta, X, y, 0, 0)
        ),
        "The penalty has a curvature too: add λ to H's diagonal, for each weight.": (
            lambda theta, X, y, lam: _slip(theta, X, y, lam, 0)
        ),
        "The penalty has a slope too: add λw to the gradient.": (
            lambda theta, X, y, lam: _slip(theta, X, y, 0, lam)
        ),
        "You have penalized b. Leave the last entry out of the penalty.": (
            lambda theta, X, y, lam: _slip(theta, X, y, lam, lam, b=1)
        ),
        "H needs S: multiply each row's term by its p̂(1 − p̂).": (
            lambda theta, X, y, lam: _slip(theta, X, y, lam, lam, flat=True)
        ),
        "The sign is wrong: this direction raises the cost.": (
            lambda theta, *rest: 2 * theta - _newton_step(theta, *rest)
        ),
        "That is H⁻¹∇J. Subtract it from θ, and return the new θ.": (
            lambda theta, *rest: theta - _newton_step(theta, *rest)
        ),
    },
    clue=r"""
        For each weight, the penalty has the slope $\lambda w_j$ and the curvature $\lambda$. For
        $b$, both are 0. `np.diag` makes a diagonal matrix from a vector.
    """,
    explanation="""
        `c3.LogisticRegression` repeats this step, with a line search. The penalty has another
        benefit. If one feature is a copy of another, $H$ has no inverse without the penalty.
    """,
)

quiz = Quiz(
    {
        "You add the same vector to every class's weights. What happens to the probabilities?": [
            wrong(
                "They become more alike.",
                "That happens if you scale the weights down. Here the scores' differences stay.",
            ),
            right(
                "Nothing.",
                "All of an example's scores change by the same amount. So one weight alone means "
                "little. Compare it with another class's weight for that feature.",
            ),
            wrong(
                "They change, except at $x = 0$.",
                "Each example gets its own shift, but that shift is the same for all its scores.",
            ),
        ],
        "A photo may show a cat, a dog, both or neither. Which outputs suit it?": [
            wrong(
                "Softmax over cat and dog.",
                "Those two would add up to 1, so they could never both be high, or both low.",
            ),
            wrong(
                "Two sigmoids, divided by their sum.", "Dividing also forces them to add up to 1."
            ),
            right(
                "Two sigmoids, left as they are.",
                "These are two yes-or-no questions. Softmax assumes exactly one true class.",
            ),
        ],
        "An example of class 0 gets the probabilities $(0.2, 0.5, 0.3)$. What are the slopes of "
        "its loss with respect to its three scores?": [
            right(
                "$(-0.8, 0.5, 0.3)$.",
                "Each slope is the probability minus the one-hot label, which is $(1, 0, 0)$.",
            ),
            wrong(
                "$(-0.8, 0, 0)$.",
                "Raising another class's score lowers the true class's probability. So the "
                "other two slopes are not 0.",
            ),
            wrong(
                "$(0.8, -0.5, -0.3)$.",
                "Raising the true class's score lowers the loss. So its slope is negative.",
            ),
        ],
        "How does softmax regression differ from one-vs-rest with normalized sigmoids?": [
            wrong(
                "Only softmax's probabilities add up to 1.",
                "After we divide the sigmoids by their sum, they add up to 1 too.",
            ),
            wrong(
                "Softmax always has the higher test accuracy.",
                "On Iris at $C = 1$, one-vs-rest classifies one more test flower correctly.",
            ),
            right(
                "Softmax fits the weights of all the classes together.",
                "One-vs-rest fits each class separately. Normalizing does not change its weights.",
            ),
        ],
    }
)
