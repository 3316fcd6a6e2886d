"""Exercises for notebook 12."""

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.minkowski import minkowski
from ..checking.exercise import Exercise
from ..checking.quiz import Quiz, right, wrong

__all__ = ["half_distance", "new_units", "quiz", "rbf_score"]

new_units = Exercise(
    answer=0.02,
    tolerance=1e-9,
    mistakes={
        "Each distance is 10 times as large, but the kernel uses the squared distance.": 0.2,
        "The distances have grown, so γ must shrink to keep γ‖x − x′‖² the same.": 200,
        "Two things: γ must shrink as distances grow, and the distance is squared.": 20,
        "Then every exponent would be 100 times as large, and every bump a tenth as wide.": 2,
    },
    clue=r"The model is the same if every $\gamma\lVert x - x'\rVert^2$ is the same.",
    explanation=r"""
        Each distance is 10 times as large, so each squared distance is 100 times as large, and
        $\gamma$ must be $2/100$. So a good $\gamma$ depends on the units of the features.
    """,
)


def _half_distance(gamma: float) -> float:
    return np.sqrt(np.log(2) / gamma)


half_distance = Exercise(
    answer=_half_distance,
    cases=lambda: [(1.0,), (0.01,), (25.0,), (3,), (1000,)],
    relative=1e-3,  # so that 0.693 may stand for log 2
    mistakes={
        "That is the squared distance. Take its root.": lambda gamma: np.log(2) / gamma,
        "That is the bandwidth s, where K is about 0.61.": lambda gamma: (2 * gamma) ** -0.5,
        "A larger γ must give a smaller distance: divide by γ.": lambda gamma: (
            (np.log(2) * gamma) ** 0.5
        ),
        "A distance is never negative: take the positive root.": lambda gamma: (
            -_half_distance(gamma)
        ),
        "Nearly. Give log 2 to three digits, or write `np.log(2)`.": lambda gamma: (
            (0.69 / gamma) ** 0.5
        ),
        "γ belongs under the square root too.": lambda gamma: np.log(2) ** 0.5 / gamma,
        "The inverse of exp is the natural logarithm, `np.log`.": (
            lambda gamma: (np.log10(2) / gamma) ** 0.5
        ),
        "log ½ is negative, and so is the exponent: the two minus signs cancel.": lambda gamma: (
            np.nan
        ),
    },
    clue=r"Write $\exp(-\gamma\,\mathrm{dist}^2) = \tfrac12$, and take logarithms.",
    explanation=r"""
        $-\gamma\,\mathrm{dist}^2 = -\log 2$, so $\mathrm{dist} = \sqrt{(\log 2)/\gamma}$. This is
        the radius of the circle in the panels. To halve it, you need four times the $\gamma$.
    """,
)


def _rbf_score(X: Array, vectors: Array, alpha_t: Array, b: float, gamma: float) -> Array:
    squared = ((X[:, None, :] - vectors[None, :, :]) ** 2).sum(axis=2)
    return np.exp(-gamma * squared) @ alpha_t + b


def _score_cases() -> list[tuple]:
    random = np.random.RandomState(0)
    sizes = [(2, 3, 2), (7, 4, 1), (5, 5, 3), (1, 6, 5), (4, 1, 2), (30, 12, 9)]
    settings = [(0.5, 0.5), (-1.0, 2.0), (0.2, 0.1), (0.0, 0.3), (3.0, 1.5), (-0.4, 0.02)]
    cases: list[tuple] = [
        (*(random.randn(*shape).round(1) for shape in [(n, m), (v, m), (v,)]), b, gamma)
        for (n, v, m), (b, gamma) in zip(sizes, settings)
    ]
    # Whole numbers, with one row on a support vector and one far from them all.
    X, vectors = np.array([[0, 1], [1, 1], [40, -30]]), np.array([[0, 1], [2, 0]])
    return [*cases, (X, vectors, np.array([25, -25]), -2, 1)]


rbf_score = Exercise(
    answer=_rbf_score,
    cases=_score_cases,
    mistakes={
        "The bumps are right, but the intercept b is missing.": (
            lambda X, V, h, b, gamma: _rbf_score(X, V, h, 0, gamma)
        ),
        "The exponent needs its minus sign: similarity falls with distance.": (
            lambda X, V, h, b, gamma: _rbf_score(X, V, h, b, -gamma)
        ),
        "The kernel uses the squared distance, not the distance.": (
            lambda X, V, h, b, gamma: np.exp(-gamma * minkowski(X, V, 2)) @ h + b
        ),
        "γ multiplies the squared distance. You have used it as the bandwidth s.": (
            lambda X, V, h, b, gamma: _rbf_score(X, V, h, b, 1 / (2 * gamma**2))
        ),
        "Only the first two features count in your distance. Use all of the features.": (
            lambda X, V, h, b, gamma: _rbf_score(X[:, :2], V[:, :2], h, b, gamma)
        ),
        "b is added once to the whole sum, not once to each bump.": (
            lambda X, V, h, b, gamma: _rbf_score(X, V, h, len(V) * b, gamma)
        ),
        "Each similarity must be multiplied by its α·t.": (
            lambda X, V, h, b, gamma: _rbf_score(X, V, np.ones(len(V)), b, gamma)
        ),
        "Square the difference in each feature first, and then add them up.": (
            lambda X, V, h, b, gamma: np.exp(-gamma * (X[:, None] - V).sum(axis=2) ** 2) @ h + b
        ),
        "Return the score itself, not its sign.": lambda *case: np.sign(_rbf_score(*case)),
    },
    clue="""
        Take one row `x` at a time. `((vectors - x) ** 2).sum(axis=1)` gives its squared distance
        to each support vector. Turn these into similarities, multiply by `alpha_t`, and add up.
    """,
    explanation="""
        This is how a trained RBF SVM predicts. It needs only its support vectors. scikit-learn
        keeps them in `support_vectors_`, `alpha_t` in `dual_coef_[0]`, and `b` in `intercept_[0]`.
    """,
)

quiz = Quiz(
    {
        "An RBF SVM has training accuracy 1.00 and test accuracy 0.61. What do you try first?": [
            wrong(
                r"A larger $\gamma$.",
                "The model overfits, and narrower bumps would make that worse.",
            ),
            right(
                r"A smaller $\gamma$.",
                "With wider bumps, each training point also affects the new points near it.",
            ),
            wrong(
                "A larger $C$.",
                "That allows taller bumps, but the problem is that they are too narrow.",
            ),
        ],
        "What does an RBF SVM predict very far from all of its training points?": [
            wrong(
                "The class of the nearest training point.",
                "That far away, even the nearest point's similarity is almost 0.",
            ),
            wrong("Nothing: the score is 0.", "The similarities are almost 0, but $b$ remains."),
            right(
                "The class given by the sign of $b$.",
                "Every bump is almost 0 there, which leaves $z = b$.",
            ),
        ],
        r"No two training points are equal. With a huge $\gamma$, the Gram matrix is close to…": [
            right(
                "ones on the diagonal, and zeros elsewhere.",
                "Each point is similar only to itself. This is the identity matrix.",
            ),
            wrong("all ones.", r"That is a tiny $\gamma$, where all points are similar."),
            wrong("all zeros.", r"The diagonal stays: $K(x, x) = e^0 = 1$ for every $\gamma$."),
        ],
        r"Why not pick $\gamma$ and $C$ by their accuracy on the test set?": [
            wrong(
                "It takes too long.",
                "It is quicker than cross-validation. Time is not the problem.",
            ),
            right(
                "The chosen pair's test accuracy would tend to be too high.",
                "The best of many pairs is partly the luckiest on those test points. So its test "
                "accuracy no longer tells you how it will do on new data.",
            ),
            wrong(
                "Training accuracy is the better guide.",
                r"It favours a huge $\gamma$, which overfits.",
            ),
        ],
    }
)
