"""Lesson 16 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import BOUNDARY, set_up
from ..posing import apart, point
from ..problem import Task
from ..rare_classes import in_town
from .drawing import number_points, rule
from .finding import on_paper

__all__ = ["in_town", "read_roc"]


@on_paper("Choose a threshold from the ROC curve")
def read_roc(random: RandomState) -> Task:
    best = int(random.randint(3))
    while True:
        alarms = np.sort(random.choice(np.arange(1, 7), 3, replace=False))  # in tenths
        found = np.sort(random.choice(np.arange(4, 10), 3, replace=False))
        ill, healthy = 10 * int(random.randint(3, 11)), 100 * int(random.randint(4, 11))
        miss = int(random.choice([5, 10, 15, 20, 30]))
        slopes = np.diff(np.r_[0, found, 10]) / np.diff(np.r_[0, alarms, 10])
        TP, FP = ill * found // 10, healthy * alarms // 10
        costs, swapped = FP + miss * (ill - TP), miss * FP + ill - TP
        clear = costs.argmin() == best and apart([*costs, swapped.min()], 0)
        if clear and np.all(np.diff(slopes) < 0):
            break
    precision = round(float(TP[1] / (TP[1] + FP[1])), 3)
    corners = np.column_stack([alarms, found]) / 10

    def picture(ax: Axes) -> None:
        set_up(ax, (0, 1, 0, 1), "false positive rate", "recall", equal=True)
        rule(ax, np.arange(11) / 10, np.arange(11) / 10)
        ax.plot(
            *np.vstack([(0, 0), corners, (1, 1)]).T, **BOUNDARY, marker="o", markevery=[1, 2, 3]
        )
        number_points(ax, corners, offset=(5, -13))

    return Task(
        text=f"""
            A test set has {ill} ill people and {healthy} healthy people. The picture shows a
            model's ROC curve on this set. Three thresholds are marked, and they lie on the grid.

            Find the precision at threshold 2, to two decimals. A false alarm costs 1, and a miss
            costs {miss}. Which of the three thresholds has the lowest total cost, and what is that
            cost?
            """,
        picture=picture,
        alt="An ROC curve. As (false positive rate, recall), thresholds 1, 2 and 3 are at "
        f"{', '.join(map(point, corners))}.",
        exercise=Exercise(
            answer=(precision, best + 1, int(costs[best])),
            parts=[
                Part("the precision at threshold 2", "proportion", tolerance=0.006),
                Part("the number of the cheapest threshold", "count"),
                Part("its total cost", "count"),
            ],
            mistakes={
                "The two rates are shares of different groups. Turn them into counts first.": (
                    (found[1] / (found[1] + alarms[1]), best + 1, costs[best])
                ),
                "You have swapped the cost of a false alarm and the cost of a miss.": (
                    (precision, swapped.argmin() + 1, swapped.min())
                ),
            },
            clue="Which of the two rates is a share of the ill, and which of the healthy?",
            explanation=f"""
                The recall is a share of the {ill} ill, and the false positive rate is a share of
                the {healthy} healthy.

                | threshold | ill and found | misses | false alarms | cost |
                |---|---|---|---|---|
                | 1 | {TP[0]} | {ill - TP[0]} | {FP[0]} | {costs[0]} |
                | 2 | {TP[1]} | {ill - TP[1]} | {FP[1]} | {costs[1]} |
                | 3 | {TP[2]} | {ill - TP[2]} | {FP[2]} | {costs[2]} |

                At threshold 2, the precision is ${TP[1]}/({TP[1]} + {FP[1]}) = {precision:.3f}$.
                Threshold {best + 1} is the cheapest.
                """,
        ),
    )
