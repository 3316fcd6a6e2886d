"""Lesson 11 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..posing import apart
from ..problem import Task
from ..xor_kernel_trick import score
from .drawing import described, draw_classes, key, squared_paper
from .finding import on_paper

__all__ = ["score", "choose_feature"]

FEATURES = ("x_1^2", "x_2^2", "x_1 x_2", "x_1^2 + x_2^2")


@on_paper("Choose the feature from a picture")
def choose_feature(random: RandomState) -> Task:
    which = int(random.randint(4))
    while True:
        X = np.column_stack(np.divmod(random.choice(49, 8, replace=False), 7)) - 3
        x1, x2 = X.T
        values = np.array([x1**2, x2**2, x1 * x2, x1**2 + x2**2])
        upper = values[which] > np.median(values[which])
        if upper.sum() != 4:
            continue
        below, above = values[:, ~upper], values[:, upper]
        separates = (below.max(1) < above.min(1)) | (above.max(1) < below.min(1))
        low, high = np.sort(below[which]), np.sort(above[which])
        threshold, means = float(low[-1] + high[0]) / 2, (low.mean() + high.mean()) / 2
        if separates.sum() == 1 and apart([threshold, means, low[-1], high[0]], 0.2):
            break
    t = np.where(upper, 1, -1) * random.choice([-1, 1])

    def picture(ax: Axes) -> None:
        squared_paper(ax, -3, 3)
        draw_classes(ax, X, t)
        key(ax)

    return Task(
        text=f"""
            The eight points in the picture have whole coordinates. You may compute one of these
            new features, and then classify each point by comparing that feature with a threshold.

            | number | 1 | 2 | 3 | 4 |
            |---|---|---|---|---|
            | feature | {" | ".join(f"${feature}$" for feature in FEATURES)} |

            Only one of the four separates the classes. Which? A hard-margin SVM is trained on that
            feature alone. At which value of the feature is its threshold? Give it exactly.
            """,
        given={"X": X, "t": t},
        picture=picture,
        alt=f"Eight points of two classes. {described(X, t)}",
        exercise=Exercise(
            answer=(which + 1, threshold),
            parts=[Part("the number of the feature", "count"), Part("the threshold")],
            mistakes={
                "The nearest points set the threshold, not the classes' means.": (which + 1, means),
                "A support vector lies there. The threshold is midway between the two classes.": (
                    (which + 1, high[0])
                ),
            },
            clue="For each feature, picture the curve on which it has one fixed value.",
            explanation=f"""
                Feature {which + 1}, ${FEATURES[which]}$, has the values
                ${", ".join(map(str, low))}$ in one class, and ${", ".join(map(str, high))}$ in the
                other. For each of the other features, the two classes' values overlap. The margin
                is largest when the threshold is midway between ${low[-1]}$ and ${high[0]}$, at
                ${threshold:g}$.
                """,
        ),
    )
