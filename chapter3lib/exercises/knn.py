"""Exercises for notebook 14."""

import numpy as np
from scipy.spatial.distance import cdist

from ..algorithms.checks import Array
from .checking import Exercise
from .quiz import Quiz, right, wrong

__all__ = ["crossover", "everyone_votes", "knn_predict", "quiz"]

everyone_votes = Exercise(
    answer=0.6,
    mistakes={
        "That is k = 1, where each point is its own neighbour. Who votes when k = n?": 1.0,
        "The vote is not a coin toss. Count it: it is the same for every query.": 0.5,
        "That is the share it gets wrong. Which class wins the vote?": 0.4,
        "The right idea. Give it as a share from 0 to 1.": 60,
    },
    clue="With k = 100, does it matter where the query is?",
    explanation="""
        Every query hears all 100 votes, and class A wins 60 : 40 everywhere. This is the majority
        baseline, the score that any classifier must beat.
    """,
)

crossover = Exercise(
    answer=1.71,
    tolerance=0.006,
    mistakes={
        "That is 1/p. One step remains.": 0.585,
        "At p = 2 the distances are 1.41 and 1.5: (1, 1) is already the nearer.": 2,
        "At p = 1 the distances are 2 and 1.5: (1, 1) is still the farther.": 1,
        "At p = 1.5 the distances are 1.59 and 1.5. Solve for p with logarithms.": 1.5,
    },
    otherwise="Give p to two decimals.",
    clue=r"$(1.5, 0)$ is at distance 1.5 for every $p$, and $(1, 1)$ is at $2^{1/p}$.",
    explanation=r"""
        $2^{1/p} = 1.5$ gives $p = \log 2/\log 1.5 \approx 1.71$. Below it $(1.5, 0)$ is the nearer,
        and above it $(1, 1)$: changing $p$ changes who the neighbours are.
    """,
)


def _knn_predict(X: Array, y: Array, queries: Array, k: int, p: float) -> Array:
    predictions = []
    for query in queries:
        distances = (np.abs(X - query) ** p).sum(axis=1) ** (1 / p)
        nearest = np.argsort(distances)[:k]
        predictions.append(np.bincount(y[nearest]).argmax())
    return np.array(predictions)


def _cases() -> list[tuple]:
    """Tie-free: continuous features, two classes at a time, and odd k."""
    random = np.random.RandomState(0)
    return [
        (random.randn(40, m), random.choice(labels, 40), random.randn(30, m), k, p)
        for m, labels, k, p in [
            (2, [0, 1], 3, 2),
            (4, [0, 2], 5, 1),
            (3, [1, 2], 7, 3),
            (2, [0, 1], 1, 2),
        ]
    ]


def _vote(distances: Array, y: Array, k: int) -> Array:
    return np.array([np.bincount(y[row[:k]]).argmax() for row in distances.argsort(axis=1)])


knn_predict = Exercise(
    answer=_knn_predict,
    cases=_cases,
    mistakes={
        "This is right for p = 2, but p is not being used.": (
            lambda X, y, Q, k, p: _knn_predict(X, y, Q, k, 2)
        ),
        "Only the nearest point is voting: k is not being used.": (
            lambda X, y, Q, k, p: _knn_predict(X, y, Q, 1, p)
        ),
        "Those are the k farthest points. `argsort` puts the smallest first.": (
            lambda X, y, Q, k, p: _vote(-cdist(Q, X, "minkowski", p=p), y, k)
        ),
        "Take each gap's absolute value before the power, or gaps of opposite sign cancel.": (
            lambda X, y, Q, k, p: _vote(((X - Q[:, None]) ** p).sum(axis=2) ** (1 / p), y, k)
        ),
    },
    clue="""
        For each query: compute its distance to every row of `X`, take the first `k` of
        `np.argsort`, and count those rows' labels with `np.bincount`.
    """,
    explanation="""
        On data without ties this gives the same answers as scikit-learn's classifier. You could
        drop the final root: it changes the distances, but not their order.
    """,
)

quiz = Quiz(
    {
        "With $k = 1$ the training accuracy on the moons is 1.000. Why?": [
            wrong("The model has found the true boundary.", "Its test accuracy is only 0.851."),
            right(
                "Each training point is its own nearest neighbour.",
                "It is at distance 0 from itself. Only a twin with the other label spoils that.",
            ),
            wrong("The moons do not overlap.", "They do: each stray point gets an island."),
        ],
        "You classify people by height in metres and income in dollars, unscaled. What happens?": [
            right(
                "Height is as good as ignored.",
                "Heights differ by tenths and incomes by thousands, so income decides who is near.",
            ),
            wrong(
                "Income is as good as ignored.",
                "Large gaps dominate a sum of gaps, not small ones.",
            ),
            wrong(
                "KNN learns a weight for each feature.",
                "It learns no weights at all. The units that you choose are its weights.",
            ),
        ],
        "You collect ten times as many rows. What happens to brute-force KNN?": [
            wrong(
                "It has ten times the weights to fit.",
                "It has no weights. Fitting stores the rows.",
            ),
            wrong(
                "Nothing, since only $k$ points vote.",
                "To know which $k$ are nearest, it has to measure them all.",
            ),
            right(
                "Each prediction takes about ten times the work.",
                "One distance per stored row. The memory grows tenfold too.",
            ),
        ],
        "When does a KD-tree save the most work?": [
            wrong(
                "With few rows and many features.",
                "Then the ball round the query crosses nearly every wall, and no box is skipped.",
            ),
            right(
                "With many rows and few features.",
                "The neighbours are then close, and nearly all the boxes are out of their reach.",
            ),
            wrong(
                "When approximate neighbours will do.",
                "The search is exact: it skips only boxes that cannot hold a nearer point.",
            ),
        ],
    }
)
