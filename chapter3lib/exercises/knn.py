"""Exercises for notebook 14."""

from copy import deepcopy
from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.minkowski import minkowski
from ..checking import reading
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.quiz import Quiz, right, wrong

__all__ = ["crossover", "everyone_votes", "knn_predict", "quiz"]

everyone_votes = Exercise(
    answer=0.6,
    mistakes={
        "That is k = 1, where each point is its own neighbour. Who votes when k = n?": 1.0,
        "The result is not random. Count the votes: they are the same for every query.": 0.5,
        "That is the share it gets wrong. Which class wins the vote?": 0.4,
        "The right idea. Give it as a share from 0 to 1.": 60,
    },
    clue="With k = 100, does it matter where the query is?",
    explanation="""
        All 100 points vote for every query, so class A always wins, by 60 votes to 40. Always
        predicting the most common class is called the *majority baseline*.
    """,
)

crossover = Exercise(
    answer=1.71,
    tolerance=0.005,
    mistakes={
        "That is 1/p. One step remains.": 0.585,
        "Close. Give two decimals, and round to the nearest value.": 1.7,
        "At p = 2 the distances are 1.41 and 1.5: (1, 1) is already the nearer.": 2,
        "At p = 1 the distances are 2 and 1.5: (1, 1) is still the farther.": 1,
        "At p = 1.5 the distances are 1.59 and 1.5. Solve for p with logarithms.": 1.5,
    },
    otherwise="Give p to two decimals.",
    clue=r"$(1.5, 0)$ is at distance 1.5 for every $p$, and $(1, 1)$ is at $2^{1/p}$.",
    explanation=r"""
        $2^{1/p} = 1.5$ gives $p = \log 2/\log 1.5 \approx 1.71$. For a smaller $p$, $(1.5, 0)$
        is nearer. For a larger $p$, $(1, 1)$ is nearer. So $p$ can change the neighbours.
    """,
)


def _knn_predict(X: Array, y: Array, queries: Array, k: int, p: float) -> Array:
    predictions = []
    for query in queries:
        distances = (np.abs(X - query) ** p).sum(axis=1) ** (1 / p)
        nearest = np.argsort(distances)[:k]
        predictions.append(np.bincount(y[nearest]).argmax())
    return np.array(predictions)


def _nearest(X: Array, y: Array, queries: Array, p: float) -> Array:
    """For each query, all the labels, nearest first."""
    return y[minkowski(queries, X, p).argsort(axis=1)]


def _counts(labels: Array) -> Array:
    return np.array([np.bincount(row, minlength=labels.max() + 1) for row in labels])


def _tie_free(X: Array, y: Array, queries: Array, k: int, p: float) -> tuple:
    """The case, without any query that has a tie for the last place or in the vote."""
    counts = _counts(_nearest(X, y, queries, p)[:, :k])
    one_winner = (counts == counts.max(axis=1, keepdims=True)).sum(axis=1) == 1
    steps = np.diff(np.sort(minkowski(queries, X, p)), append=np.inf)
    return X, y, queries[one_winner & (steps[:, k - 1] > 1e-6)], k, p


def _cases() -> list[tuple]:
    random = np.random.RandomState(0)
    cases = [
        _tie_free(
            size * random.randn(40, m), random.choice(labels, 40), size * random.randn(40, m), k, p
        )
        for m, size, labels, k, p in [
            (2, 1, [0, 1], 3, 2),
            (4, 1, [0, 1, 2], 5, 1),
            (3, 100, [1, 2, 7, 12], 8, 3),
            (1, 1, [0, 1, 2], 1, 2),
            (9, 0.01, [0, 2, 3], 4, 1.5),
            (3, 1, [0, 1, 2, 3, 4], 21, 12),
        ]
    ]
    # Whole numbers, where some queries are examples; then one query, and every example votes.
    X, y = random.randint(-30, 30, (40, 3)), random.choice(3, 40)
    cases += [_tie_free(X, y, np.vstack([X[:15], X[:15] + 7]), k, 2.5) for k in (1, 3)]
    return [*cases, (X[:5], np.array([4, 0, 4, 1, 300]), X[3:4], 5, 1)]


def _who_votes(attempt: Any) -> tuple[Status, str] | None:
    """Names the neighbours that really vote, if they are not the k nearest."""
    random = np.random.RandomState(1)
    for k in (7, 4):
        case = _tie_free(random.randn(30, 2), random.choice(3, 30), random.randn(100, 2), k, 2)
        labels = _nearest(case[0], case[1], case[2], 2)
        got = reading.numbers(attempt(*deepcopy(case)))
        if got is None or got.shape != (len(labels),):
            return None
        for first, count in [(0, k), (1, k), (1, k - 1), *((0, j) for j in range(1, 31))]:
            counts = _counts(labels[:, first : first + count])
            # Whichever way the learner breaks a tie, the answer has as many votes as any.
            votes = (labels[:, first : first + count] == got[:, None]).sum(axis=1)
            if np.all(votes == counts.max(axis=1)):
                if first:
                    return "wrong", "The nearest example has no vote. Python counts from 0: `[:k]`."
                if count != k:
                    voters = (
                        "only the nearest example votes"
                        if count == 1
                        else f"{count} neighbours vote"
                    )
                    return "wrong", (
                        f"With `k = {k}`, {voters} in your function. Use the `k` that is passed "
                        "in: the slice `[:k]` holds exactly `k`."
                    )
                break
    return None


def _vote(distances: Array, y: Array, k: int) -> Array:
    return np.array([np.bincount(y[row[:k]]).argmax() for row in distances.argsort(axis=1)])


def _which_distance(attempt: Any) -> tuple[Status, str] | None:
    """A slip in the distance. With one neighbour, the learner's tie rule cannot disguise it."""
    random = np.random.RandomState(2)
    case = random.randn(20, 4), np.arange(20), random.randn(40, 4), 1, 1
    got = reading.numbers(attempt(*deepcopy(case)))
    if not np.array_equal(got, _knn_predict(*case)):
        for remark, mistake in knn_predict.mistakes.items():
            if np.array_equal(got, mistake(*case)):
                return "wrong", remark
    return None


knn_predict: Exercise = Exercise(
    answer=_knn_predict,
    cases=_cases,
    judge=lambda attempt: _who_votes(attempt) or _which_distance(attempt),
    mistakes={
        "This is right for p = 2, but p is not being used.": (
            lambda X, y, Q, k, p: _knn_predict(X, y, Q, k, 2)
        ),
        "Labels are names, not amounts: the mean of classes 0 and 2 is not class 1. Count them.": (
            lambda X, y, Q, k, p: _nearest(X, y, Q, p)[:, :k].mean(axis=1).round()
        ),
        "The median label need not be the most common one. Count each label's votes.": (
            lambda X, y, Q, k, p: np.median(_nearest(X, y, Q, p)[:, :k], axis=1).astype(int)
        ),
        "Only the first two features count in your distance. Add up the gaps in all of them.": (
            lambda X, y, Q, k, p: _knn_predict(X[:, :2], y, Q[:, :2], k, p)
        ),
        "That is the winner's number of votes. Return its label: `argmax`, not `max`.": (
            lambda X, y, Q, k, p: _counts(_nearest(X, y, Q, p)[:, :k]).max(axis=1)
        ),
        "Those are the k farthest points. `argsort` puts the smallest first.": (
            lambda X, y, Q, k, p: _vote(-minkowski(Q, X, p), y, k)
        ),
        "Take the absolute value of each difference first, or opposite signs can cancel.": (
            lambda X, y, Q, k, p: _vote(((X - Q[:, None]) ** p).sum(axis=2) ** (1 / p), y, k)
        ),
    },
    clue="""
        For each query: compute its distance to every row of `X`, take the first `k` of
        `np.argsort`, and count those rows' labels with `np.bincount`.
    """,
    explanation="""
        On data without ties this gives the same answers as scikit-learn's classifier. You could
        leave out the final root: it changes the distances, but not their order.
    """,
)

quiz = Quiz(
    {
        "With $k = 1$ the training accuracy on the moons is 1.000. Why?": [
            wrong("The model has found the true boundary.", "Its test accuracy is only 0.851."),
            right(
                "Each training point is its own nearest neighbour.",
                "It is at distance 0 from itself, so it is given its own label.",
            ),
            wrong(
                "The moons do not overlap.",
                "They do overlap: some points lie among the other class.",
            ),
        ],
        "You classify people by height in metres and income in dollars, as given. What happens?": [
            right(
                "Height is almost ignored.",
                "Heights differ by tenths and incomes by thousands, so income decides who is near.",
            ),
            wrong(
                "Income is almost ignored.",
                "Income has the large gaps, and large gaps count most in a distance.",
            ),
            wrong(
                "KNN learns a weight for each feature.",
                "It learns no weights. Your choice of units decides how much a feature counts.",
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
                "It computes one distance for each stored row. It also needs ten times the memory.",
            ),
        ],
        "A KD-tree sorts the rows into boxes, and skips any box that is too far from the query "
        "to hold a neighbour. So it skips most boxes when the neighbours are very close to the "
        "query. When does it save the most work?": [
            wrong(
                "With few rows and many features.",
                "Then even the nearest rows are far away, so few boxes can be skipped.",
            ),
            right(
                "With many rows and few features.",
                "The neighbours are then close, and nearly all the boxes are farther away.",
            ),
            wrong(
                "When approximate neighbours are good enough.",
                "The search is exact: it skips only boxes that cannot hold a nearer point.",
            ),
        ],
    }
)
