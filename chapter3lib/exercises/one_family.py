"""Exercises for notebook 20."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.quiz import Quiz, right, wrong

__all__ = ["bayes_error", "best_score", "flipped_labels", "nested_score", "quiz"]

Score = Callable[[Any, Array, Array], float]

flipped_labels = Exercise(
    answer=0.18,
    tolerance=1e-9,
    mistakes={
        "That is the Bayes error. The neighbour's label may have been flipped too.": 0.1,
        "If both labels are flipped, they agree again. Leave that case out.": 0.19,
        "Twice the Bayes error is only a bound. If both labels are flipped, they agree.": 0.2,
        "That is one way to disagree. Either of the two labels can be the flipped one.": 0.09,
        "That is the training error. A new row's label can differ from its neighbour's.": 0,
        "That is the accuracy. The question asks for the error.": 0.82,
    },
    clue="The new row and its neighbour come from the same cloud. When do their labels differ?",
    explanation=r"""
        They differ when exactly one was flipped: $2 \times 0.1 \times 0.9 = 0.18$. The Bayes error
        is 0.1. The chance of a flip is the same everywhere, so 1-NN sits exactly on the Cover–Hart
        upper bound.
    """,
)


def _best_score(P: float) -> float:
    return np.log(P / (1 - P)) / 2


best_score = Exercise(
    answer=_best_score,
    cases=lambda: [(0.8,), (0.5,), (0.1,), (0.35,), (0.999,)],
    mistakes={
        "That is the log-loss's answer. Here you reach e²ᶻ, not eᶻ.": lambda P: 2 * _best_score(P),
        "The sign is flipped: where class 1 is more probable, z must be positive.": lambda P: (
            -_best_score(P)
        ),
        "That is eᶻ. Take its logarithm.": lambda P: np.sqrt(P / (1 - P)),
        "That is the least mean loss. Return the score that reaches it.": lambda P: (
            2 * np.sqrt(P * (1 - P))
        ),
        "That is the squared loss's answer.": lambda P: 2 * P - 1,
    },
    clue=r"A share $P$ of the rows lose $e^{-z}$, and the rest $e^{z}$. Set the slope to zero.",
    explanation=r"""
        The mean is $Pe^{-z} + (1 - P)e^{z}$. Its slope is zero where $e^{2z} = P/(1 - P)$, so $z$
        is half the log-odds. Its sign is the Bayes classifier's again. But its pull, $e^{-tz}$, has
        no upper limit, so one wrong label can weigh heavily.
    """,
)


def _bayes_error(likelihoods: Array, priors: Array) -> float:
    joint = priors[:, None] * likelihoods  # the probability of class k and value j together
    return 1 - joint.max(axis=0).sum()


def _tables() -> list[tuple]:
    random = np.random.RandomState(0)
    cases = [
        (np.array([[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]), np.array([0.5, 0.5])),
        (np.array([[0.9, 0.1], [0.2, 0.8]]), np.array([0.95, 0.05])),
        (np.array([[1, 0], [0, 1]]), np.array([0.3, 0.7])),
    ]
    return cases + [
        (random.dirichlet(np.ones(values), classes), random.dirichlet(np.full(classes, 4)))
        for classes, values in [(3, 3), (4, 7), (5, 2), (3, 1), (2, 40)]
    ]


bayes_error = Exercise(
    answer=_bayes_error,
    cases=_tables,
    mistakes={
        "That is the accuracy. Return the error.": lambda *case: 1 - _bayes_error(*case),
        "The minimum works for two classes only. With more, all but the winner are wrong.": (
            lambda f, priors: (priors[:, None] * f).min(axis=0).sum()
        ),
        "The priors are missing: the classes need not be equally common.": (
            lambda f, priors: 1 - f.max(axis=0).sum() / len(f)
        ),
        "Choose the best class for each value, not the best value for each class.": (
            lambda f, priors: 1 - (priors[:, None] * f).max(axis=1).sum()
        ),
        "The winner is the class with the largest prior × likelihood, not likelihood alone.": (
            lambda f, priors: 1 - priors[f.argmax(axis=0)] @ f.max(axis=0)
        ),
    },
    clue="""
        Multiply each row by its prior. In each column, which entry does the Bayes classifier get
        right?
    """,
    explanation="""
        In each column the largest entry is named correctly, and all the others are mistakes. With
        two classes that leaves the smaller one: the shaded area in the panel of two Gaussians.
    """,
)


def _nested_score(score: Score, settings: Any, fold: Array) -> Any:
    results = []
    for outer in np.unique(fold):
        rest = fold != outer
        means = [
            np.mean([score(s, rest & (fold != i), fold == i) for i in np.unique(fold[rest])])
            for s in settings
        ]
        results.append(score(settings[np.argmax(means)], rest, fold == outer))
    return np.mean(results)


@dataclass(frozen=True, repr=False)
class _Neighbours:
    """KNN's accuracy on one feature, with k as the setting."""

    x: Array
    y: Array

    def __call__(self, k: int, train: Array, test: Array) -> float:
        nearest = np.abs(self.x[test, None] - self.x[train]).argsort(axis=1)[:, :k]
        return float(np.mean((self.y[train][nearest].mean(axis=1) > 0.5) == self.y[test]))

    def __repr__(self) -> str:
        return f"KNN's accuracy on {len(self.y)} rows"


def _searches() -> list[tuple]:
    """Each fold's size is a power of 2, so that a tie is a tie however it is added up."""
    cases = []
    for seed, (sizes, names, ks) in enumerate(
        [
            ([4, 4, 4], [0, 1, 2], [1, 3]),
            ([8, 8, 8, 8, 8], [0, 1, 2, 3, 4], [1, 3, 5, 9, 15]),
            ([4, 8, 16, 8], [1, 2, 3, 4], [7, 1, 3]),
            ([8, 4, 8, 16, 4], [0, 2, 5, 6, 9], [9, 5, 3, 1]),
            ([8, 8, 8], [0, 1, 2], [3]),
            ([4, 4, 4, 4, 4, 4], [0, 1, 2, 3, 4, 5], [1, 3, 5, 7]),
            ([2, 32, 4, 16, 2, 8], [0, 1, 2, 3, 4, 5], [1, 3, 5, 7, 11]),
        ]
    ):
        random, y = np.random.RandomState(seed), np.arange(sum(sizes)) % 2
        score = _Neighbours(random.randn(len(y)) + 1.5 * y, y)
        cases.append((score, ks, random.permutation(np.repeat(names, sizes))))
    return cases


def _slip(slip: str, score: Score, settings: Sequence[Any], fold: Array) -> float:
    """Nested cross-validation, with one thing wrong."""
    names, results = np.unique(fold), []
    if slip == "not nested":
        means = np.array([[score(s, fold != i, fold == i) for i in names] for s in settings])
        return float(means.mean(axis=1).max())
    for outer in names:
        rest, inner = (fold != outer) | (slip == "leak"), names[names != outer]
        means = np.array(
            [np.mean([score(s, rest & (fold != i), fold == i) for i in inner]) for s in settings]
        )
        if slip == "peek":
            means = np.array([score(s, rest, fold == outer) for s in settings])
        best = np.flatnonzero(means == means.max())[-1 if slip == "last" else 0]
        tested = score(settings[best], fold != outer, fold == outer)
        results.append(means.max() if slip == "inner" else tested)
    return float(np.mean(results))


nested_score = Exercise(
    answer=_nested_score,
    cases=_searches,
    mistakes={
        "That is the winner's plain CV score. Choose afresh for each outer fold.": partial(
            _slip, "not nested"
        ),
        "The inner fits have seen the outer fold. Leave it out of their training rows.": partial(
            _slip, "leak"
        ),
        "The outer fold has chosen the setting. It may only judge it.": partial(_slip, "peek"),
        "Those are the winners' inner scores. Score each winner on its outer fold.": partial(
            _slip, "inner"
        ),
        "In a tie, take the first setting.": partial(_slip, "last"),
    },
    clue="""
        Loop over `np.unique(fold)`. An inner fit trains on `(fold != outer) & (fold != inner)`, and
        tests on `fold == inner`. Refit the winner on `fold != outer`.
    """,
    explanation="""
        No outer fold has any part in choosing or fitting the model that it judges. The price is
        time: a whole search for each outer fold.
    """,
)

quiz = Quiz(
    {
        "A point lies far out on its own side. Which loss lets it move the boundary most?": [
            wrong("The hinge.", "Beyond $tz = 1$ the hinge is flat, so the point has no pull."),
            wrong("The log-loss.", r"Its pull, $\sigma(-tz)$, is above 0 there, but tiny."),
            right("The squared loss.", "It wants $tz = 1$ exactly, and charges for more as well."),
        ],
        "What can lower the Bayes error?": [
            wrong("More rows.", "They bring a model closer to the floor, which does not move."),
            right("A new feature.", "It can tell apart rows that looked the same before."),
            wrong(
                "A kernel.",
                "Its features are computed from the old ones, so rows that looked the same still "
                "do. It can lower a model's bias, but not the floor.",
            ),
        ],
        "A linear model's training and CV errors are both 0.24, and level. What do you know?": [
            wrong("The Bayes error is 0.24.", "It may be far lower: the model may have bias."),
            wrong("The model overfits.", "Then its training error would be well below the other."),
            right(
                "More rows will hardly help this model.",
                "There is no gap left for them to close. Try a richer model, or new features.",
            ),
        ],
        "The Bayes error is 0.16, yet a model gets only 5 of 50 test rows wrong. How?": [
            right(
                "It can be luck.",
                "The floor is under the true error. A count on 50 rows scatters round the truth, "
                "with an SD of about 0.05.",
            ),
            wrong(
                "The test rows must have leaked.",
                "They may have, but even the Bayes classifier does this well on about one test "
                "set in six.",
            ),
            wrong(
                "The model is better than the Bayes classifier.",
                "On these 50 rows, perhaps. On endless new rows, no model is.",
            ),
        ],
    }
)
