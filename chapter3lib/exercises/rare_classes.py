"""Exercises for notebook 16."""

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["auc", "more_negatives", "quiz", "roc_points", "unweighted"]

more_negatives = Exercise(
    answer=(0.8, 1 / 11),
    parts=[Part("the recall", "proportion"), Part("the precision", "proportion", share=2)],
    tolerance=1.5e-3,
    mistakes={
        "Ten times the negatives give ten times the false alarms. Which metric counts those?": (
            0.8,
            0.5,
        ),
        "Only the false alarms are multiplied by ten. The true alarms stay the same.": (
            0.8,
            0.05,
        ),
        "Nearly. The true alarms belong in the denominator too.": (0.8, 0.1),
        "Recall is worked out from the positives alone, and they have not changed.": (0.08, 1 / 11),
        "Give the recall first, and then the precision.": (1 / 11, 0.8),
    },
    clue="Suppose that there are 100 positives. Find $TP$, $FN$ and $FP$, before and after.",
    explanation="""
        Of 100 positives, 80 are found, before and after. A precision of 0.5 means 80 false alarms,
        which become 800. So the precision is $80/880 = 0.091$. The recall is still 0.8.
    """,
)


def _unweighted(p: float, r: float) -> float:
    return p / (p + r * (1 - p))


unweighted = Exercise(
    answer=_unweighted,
    cases=lambda: [(0.5, 9), (0.9, 9), (0.2, 30), (0.7, 1), (0.35, 2.5), (0.6, 0.25)],
    mistakes={
        "The weight multiplies the odds, not the probability.": lambda p, r: p / r,
        "That applies the weight once more. Divide the odds by r.": lambda p, r: _unweighted(
            p, 1 / r
        ),
        "Those are the true odds. Turn them into a probability.": lambda p, r: p / (1 - p) / r,
        "log r is subtracted from the score, not from the probability.": lambda p, r: p - np.log(r),
    },
    clue=r"Find the odds $q/(1 - q)$ first. Odds of $o$ mean a probability of $o/(1 + o)$.",
    explanation=r"""
        The true odds are $\hat p/(r(1 - \hat p))$, so $q = \hat p/(\hat p + r(1 - \hat p))$.
        With $r = 9$, $\hat p = 0.9$ means a true chance of only one half.
    """,
)


def _ranking_cases() -> list[tuple]:
    """With and without ties, in any order, and with scores that are not probabilities."""
    cases = [
        ([1, 0, 1, 0, 0], [0.9, 0.7, 0.6, 0.3, 0.1]),
        ([0, 1, 0, 1, 0], [0.2, 0.8, 0.5, 0.5, 0.1]),
        ([1, 0, 0, 1], [0.4, 0.4, 0.4, 0.4]),
        ([1, 1, 0, 1, 0, 1], [-3, 0, 2, -3, 0, 5]),
        ([0, 1, 0], [0.30001, 0.3, 0.29999]),
        ([0, 1], [1.5, -1.5]),
        ([0, 1, 0, 1], [1e-12, 2e-12, -3e9, 3e9]),
    ]
    random = np.random.RandomState(0)
    y = 1 * (random.rand(60) < 0.2)
    return [*(tuple(map(np.array, case)) for case in cases), (y, (y + random.randn(60)).round(1))]


def _roc_points(y: Array, scores: Array) -> tuple[Array, Array]:
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    alarms = scores >= thresholds[:, None]  # one row per threshold
    return alarms[:, y == 0].mean(axis=1), alarms[:, y == 1].mean(axis=1)


def _row_by_row(y: Array, scores: Array) -> tuple[Array, Array]:
    ranked = y[np.argsort(-scores)]
    FP, TP = np.append(0, np.cumsum(1 - ranked)), np.append(0, np.cumsum(ranked))
    return FP / FP[-1], TP / TP[-1]


def _each(change: slice, y: Array, scores: Array) -> tuple[Array, ...]:
    return tuple(rates[change] for rates in _roc_points(y, scores))


roc_points = Exercise(
    answer=_roc_points,
    parts=[Part("the false positive rates", "array"), Part("the recalls", "array")],
    cases=_ranking_cases,
    mistakes={
        "No threshold can separate tied scores. Give one point per distinct score.": _row_by_row,
        "The first point, (0, 0), is missing.": lambda y, s: _each(slice(1, None), y, s),
        "The last point, (1, 1), is missing. A score equal to the threshold is an alarm.": (
            lambda y, s: _each(slice(-1), y, s)
        ),
        "Start from the highest threshold, at (0, 0).": lambda y, s: _each(
            slice(None, None, -1), y, s
        ),
        "Return the false positive rates first.": lambda y, s: _roc_points(y, s)[::-1],
        "Divide each count by the size of its own class, not by the number of rows.": lambda y, s: (
            _roc_points(y, s)[0] * (1 - y.mean()),
            _roc_points(y, s)[1] * y.mean(),
        ),
    },
    clue="""
        `np.unique` gives the distinct scores, from low to high. For each, find the share of the
        negatives, and of the positives, whose score is at least that high.
    """,
    explanation="""
        Tied examples cross the threshold together, so a tie between the classes gives a sloping
        step. `roc_curve(y, scores, drop_intermediate=False)` gives the same points.
    """,
)


def _auc(y: Array, scores: Array) -> float:
    gaps = scores[y == 1][:, None] - scores[y == 0]  # one entry per pair
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2


def _pairs(y: Array, scores: Array) -> Array:
    return np.subtract.outer(scores[y == 1], scores[y == 0])


auc = Exercise(
    answer=_auc,
    cases=_ranking_cases,
    mistakes={
        "A tie counts as half a pair, not as none.": lambda y, s: np.mean(_pairs(y, s) > 0),
        "A tie counts as half a pair, not as a whole one.": lambda y, s: np.mean(_pairs(y, s) >= 0),
        "A pair is right when the positive has the higher score.": lambda y, s: 1 - _auc(y, s),
        "That is the count. Divide it by the number of pairs.": lambda y, s: (
            _auc(y, s) * _pairs(y, s).size
        ),
        "The number of pairs is the positives times the negatives, not n².": lambda y, s: (
            _auc(y, s) * y.mean() * (1 - y.mean())
        ),
    },
    clue="""
        Split the scores into `scores[y == 1]` and `scores[y == 0]`. Compare each of the first with
        each of the second, for example in two loops.
    """,
    explanation="""
        Tied pairs give the ROC curve a sloping step, which cuts their cells in half. So this is
        exactly the area under your `roc_points`. Try it on the patients: `auc(y, p)` is 0.883.
    """,
)

quiz = Quiz(
    {
        "One payment in 1,000 is a fraud. A detector is 99.8% accurate. Is it useful?": [
            wrong(
                "It is useful: it is almost always right.",
                "Never raising an alarm is 99.9% accurate.",
            ),
            wrong(
                "It is useless: it is below the majority baseline.",
                "It may find every fraud, with two false alarms for each. That could be excellent.",
            ),
            right(
                "You cannot tell.",
                "It may find every fraud, or none. Ask for the confusion matrix, and the costs.",
            ),
        ],
        "You lower the threshold. Which of these can never fall?": [
            right("Recall.", "Every alarm stays an alarm, so each positive found is still found."),
            wrong("Precision.", "It falls whenever the new alarms are all false, unless it is 0."),
            wrong("Accuracy.", "It falls whenever most of the new alarms are false."),
        ],
        r"You halve every $\hat p$ of a calibrated model. What happens?": [
            wrong("The AUC falls.", "Halving keeps the order, and AUC depends only on the order."),
            right(
                "The AUC stays, and the Brier score gets worse.",
                "The ranking is the same, but the probabilities are now too low.",
            ),
            wrong(
                "Both stay as they were.",
                "The Brier score compares each probability itself with the label.",
            ),
        ],
        "A false alarm costs 1, and a miss costs 9. Your model was trained with 9 copies of each "
        r"positive, so its odds $\hat p/(1 - \hat p)$ are 9 times too large. "
        "Which threshold is best?": [
            wrong(
                "0.1.",
                "That suits a calibrated model. Here it acts as if a miss cost 81.",
            ),
            wrong("0.9.", "That is a true chance of 0.5, which suits equal costs."),
            right("0.5.", "A true chance of 0.1 has the odds 1/9. This model's odds are then 1."),
        ],
    }
)
