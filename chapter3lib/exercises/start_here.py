"""Exercises for notebook 00."""

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.quiz import Quiz, right, wrong

__all__ = ["accuracy", "quiz"]


def _accuracy(y: Array, predictions: Array) -> float:
    return np.mean(predictions == y)


accuracy = Exercise(
    answer=_accuracy,
    cases=lambda: [
        (np.array([0, 1, 1, 0]), np.array([0, 1, 0, 0])),
        (np.array([2, 0, 1, 1, 2]), np.array([2, 1, 0, 1, 0])),
        (np.array([1, 1]), np.array([1, 1])),
        (np.array([-1, 1, 1, 1, 1, -1, 1]), np.array([1, 1, 1, 1, -1, 1, 1])),
        (np.array([7]), np.array([40])),
        (np.array(["cat", "dog", "dog"]), np.array(["cat", "cat", "dog"])),
    ],
    mistakes={
        "That is the number of correct ones. Divide by the total.": lambda y, p: np.sum(p == y),
        "That is the fraction that is wrong: the error rate.": lambda y, p: np.mean(p != y),
        "That is a percentage. Give a number from 0 to 1.": lambda y, p: 100 * np.mean(p == y),
        "You have one True or False per example. Now average them.": lambda y, p: p == y,
    },
    clue="`predictions == y` is an array of True and False, and NumPy counts True as 1.",
    explanation="The mean of an array of True and False is the fraction that is True.",
)

quiz = Quiz(
    {
        "A classifier gets every training point right. What does that say about new points?": [
            wrong(
                "It will get those right too.",
                "With one neighbour, the classifier above gets every training point right, just by "
                "remembering it. But it classifies about one new point in seven wrongly.",
            ),
            right(
                "Very little, by itself.",
                "A classifier can do that just by remembering the points. To measure how good it "
                "is, try it on points that it has not seen. The lessons call these test points.",
            ),
            wrong(
                "It will do badly on them.",
                "Not necessarily. If the classes are far apart, a model can be perfect on both.",
            ),
        ]
    }
)
