"""Lesson 20 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import INK, set_up
from ..one_family import two_errors
from ..posing import cells
from ..problem import Task
from .drawing import STYLES, key, rule
from .finding import on_paper

__all__ = ["two_errors", "read_losses"]

SHAPES = (
    "falls in a straight line to 0 at tz = 1, and stays there",
    "falls smoothly, and never reaches 0",
    "falls in a straight line to 0 at tz = 0, and stays there",
    "falls to 0 at tz = 1, and rises again",
)


@on_paper("Name the losses in a picture")
def read_losses(random: RandomState) -> Task:
    order = random.permutation(4)
    hinge, logistic, perceptron, _ = (np.argsort(order) + 1).tolist()
    while True:
        tz = np.sort(random.choice(np.arange(-8, 13), 6, replace=False)) / 4
        if tz[0] < 0 and tz[-1] > 1 and np.any((tz > 0) & (tz < 1)) and not {0, 1} & {*tz}:
            break
    losses = np.maximum(0, 1 - tz)
    count, total = int(np.count_nonzero(losses)), float(losses.sum())

    def picture(ax: Axes) -> None:
        set_up(ax, (-2, 3, -0.2, 3), "tz", "loss")
        rule(ax, np.arange(-2, 4), np.arange(4))
        m = np.linspace(-2, 3, 101)
        curves = [np.maximum(0, 1 - m), np.logaddexp(0, -m), np.maximum(0, -m), (1 - m) ** 2 / 2]
        for i, style in enumerate(STYLES):
            ax.plot(m, curves[order[i]], style, color=INK, label=f"curve {i + 1}")
        key(ax)

    return Task(
        text=f"""
            The picture shows four losses. Which curve does the SVM use, and which does logistic
            regression use?

            A model gives six training points these values of $tz$.

            | point | 1 | 2 | 3 | 4 | 5 | 6 |
            |---|---|---|---|---|---|---|
            | $tz$ | {cells(tz)} |

            With the SVM's loss, how many of the points add something to the gradient? What is the
            sum of the six losses? Give it exactly.
            """,
        picture=picture,
        alt=" ".join(f"Curve {i} {SHAPES[shape]}." for i, shape in enumerate(order, 1)),
        exercise=Exercise(
            answer=(hinge, logistic, count, total),
            parts=[
                Part("the number of the SVM's curve", "count"),
                Part("the number of logistic regression's curve", "count"),
                Part("the number of points that add to the gradient", "count"),
                Part("the sum of the losses"),
            ],
            mistakes={
                "That is the perceptron's loss. The hinge loss reaches 0 only at tz = 1.": (
                    (perceptron, logistic, np.sum(tz < 0), np.maximum(0, -tz).sum())
                ),
                "A point with tz > 1 has the loss 0, not a negative loss.": (
                    (hinge, logistic, 6, np.sum(1 - tz))
                ),
            },
            clue="Where does each loss reach 0? Where a loss is flat, what is its slope?",
            explanation=rf"""
                The SVM uses the hinge loss, $\max(0, 1 - tz)$, which is curve {hinge}. Logistic
                regression uses the log-loss, which is smooth and never reaches 0: curve {logistic}.

                The hinge loss is flat for $tz > 1$, so only the {count} points with $tz < 1$ add to
                the gradient. The sum is
                ${" + ".join(f"{loss:g}" for loss in losses[:count])} = {total:g}$.
                """,
        ),
    )
