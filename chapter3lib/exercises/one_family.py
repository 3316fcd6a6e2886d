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
    clue="The new row and its neighbour started with the same class. When do their labels differ?",
    explanation=r"""
        They differ when exactly one was flipped: $2 \times 0.1 \times 0.9 = 0.18$. The Bayes error
        is 0.1. So here 1-NN makes almost twice as many mistakes as the best possible
        classifier, however many rows it has.
    """,
)


def _best_score(P: float) -> float:
    return np.log(P / (1 - P)) / 2


best_score = Exercise(
    answer=_best_score,
    cases=lambda: [(0.8,), (0.5,), (0.1,), (0.35,), (0.999,)],
    mistakes={
        "That is the answer for the log-loss. Here the equation has e²ᶻ, not eᶻ.": lambda P: (
            2 * _best_score(P)
        ),
        "The sign is wrong: where class 1 is more probable, z must be positive.": lambda P: (
            -_best_score(P)
        ),
        "That is eᶻ. Take its logarithm.": lambda P: np.sqrt(P / (1 - P)),
        "That is the smallest mean loss. Return the score that reaches it.": lambda P: (
            2 * np.sqrt(P * (1 - P))
        ),
        "That is the squared loss's answer.": lambda P: 2 * P - 1,
    },
    clue=r"A share $P$ have the loss $e^{-z}$, and the rest $e^{z}$. Set the mean's slope to zero.",
    explanation=r"""
        The mean is $Pe^{-z} + (1 - P)e^{z}$. Its slope is zero where $e^{2z} = P/(1 - P)$, so $z$
        is half the logit. Its sign gives the Bayes classifier's prediction. But this loss grows
        very fast for a misclassified point, so one wrong label can change the fit a lot.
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
        "The minimum works for two classes only. With more, add all but the largest.": (
            lambda f, priors: (priors[:, None] * f).min(axis=0).sum()
        ),
        "The priors are missing: the classes need not be equally common.": (
            lambda f, priors: 1 - f.max(axis=0).sum() / len(f)
        ),
        "Choose the best class for each value, not the best value for each class.": (
            lambda f, priors: 1 - (priors[:, None] * f).max(axis=1).sum()
        ),
        "Predict the class with the largest prior × likelihood, not likelihood alone.": (
            lambda f, priors: 1 - priors[f.argmax(axis=0)] @ f.max(axis=0)
        ),
    },
    clue="""
        Multiply each row by its prior. In each column, which entry does the Bayes classifier get
        right?
    """,
    explanation="""
        In each column, the Bayes classifier predicts the class with the largest entry. All the
        other entries are mistakes. With two classes, that is the smaller entry, like the shaded
        area in the panel of two Gaussians.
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
        "That is the best ordinary CV accuracy. Choose again for each outer fold.": partial(
            _slip, "not nested"
        ),
        "The inner fits have seen the outer fold. Leave it out of their training rows.": partial(
            _slip, "leak"
        ),
        "You chose the setting on the outer fold. Use it only to test.": partial(_slip, "peek"),
        "Those are inner accuracies. Test each chosen setting on its outer fold.": partial(
            _slip, "inner"
        ),
        "In a tie, take the first setting.": partial(_slip, "last"),
    },
    clue="""
        Loop over `np.unique(fold)`. An inner fit trains on `(fold != outer) & (fold != inner)`, and
        tests on `fold == inner`. Fit the best setting on `fold != outer`.
    """,
    explanation="""
        An outer fold is never used to choose or fit the model that it tests. This takes time,
        because there is a whole search for each outer fold.
    """,
)

quiz = Quiz(
    {
        "A point is far away on its correct side. Which loss lets it move the boundary most?": [
            wrong("The hinge.", "Beyond $tz = 1$ the hinge loss is 0, so the point has no effect."),
            wrong("The log-loss.", "It is almost 0 there, and almost flat, so the effect is tiny."),
            right(
                "The squared loss.", "It is lowest at $tz = 1$, and rises again for a larger $tz$."
            ),
        ],
        "What can lower the Bayes error?": [
            wrong(
                "More rows.",
                "They can bring a model closer to the Bayes error, which stays the same.",
            ),
            right("A new feature.", "It can tell apart rows that looked the same before."),
            wrong(
                "A kernel.",
                "Its features are computed from the old ones, so rows that looked the same still "
                "do. It can lower a model's bias, but not the Bayes error.",
            ),
        ],
        "A linear model's training and CV errors are both 0.24, and level. What do you know?": [
            wrong("The Bayes error is 0.24.", "It may be far lower: the model may have bias."),
            wrong(
                "The model overfits.", "Then its training error would be far below its CV error."
            ),
            right(
                "More rows will hardly help this model.",
                "More rows mainly reduce a gap. Try a more flexible model, or new features.",
            ),
        ],
        "The Bayes error is 0.16, yet a model gets only 5 of 50 test rows wrong. How?": [
            right(
                "It can be luck.",
                "The Bayes error limits the true error. The error on 50 rows varies by chance, "
                "with an SD of about 0.05.",
            ),
            wrong(
                "The test rows must have been used in training.",
                "They may have, but even the Bayes classifier does this well on about one test "
                "set in six.",
            ),
            wrong(
                "The model is better than the Bayes classifier.",
                "On these 50 rows, perhaps. But no model has a lower true error.",
            ),
        ],
    }
)
