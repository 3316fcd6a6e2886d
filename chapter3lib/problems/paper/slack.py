"""Lesson 09 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..posing import point
from ..problem import Task
from ..slack import line
from .drawing import described, draw_classes, draw_level, key, number_points, squared_paper
from .finding import on_paper

__all__ = ["line", "read_slack"]


@on_paper("Read the slack from a picture")
def read_slack(random: RandomState) -> Task:
    w = random.permutation([0.5, random.choice([0, 0.5])]) * random.choice([-1, 1], 2)
    b, C = float(random.choice([-0.5, 0, 0.5])), int(random.choice([2, 3, 4, 5, 10]))
    wrong = int(random.randint(1, 4))
    while True:
        X = np.column_stack(np.divmod(random.choice(81, 8, replace=False), 9)) - 4
        z = X @ w + b
        t = np.where(z > 0, 1, -1) * random.permutation([-1] * wrong + [1] * (8 - wrong))
        xi = np.maximum(0, 1 - t * z)
        if z.all() and abs(t.sum()) <= 2 and xi.max() <= 3 and np.sum(xi == 0.5) in (1, 2):
            break
    half = float(w @ w) / 2

    def answer(count: int, slack: float) -> tuple:
        return count, float(slack), float(half + C * slack)

    def picture(ax: Axes) -> None:
        squared_paper(ax, -4, 4)
        draw_classes(ax, X, t)
        number_points(ax, X)
        for level in (-1, 0, 1):
            draw_level(ax, w, b, level)
        key(ax)

    slacks = ", ".join(rf"$\xi_{i + 1} = {xi[i]:g}$" for i in np.flatnonzero(xi))
    return Task(
        text=rf"""
            A soft-margin SVM with $C = {C}$ is still being trained. At present it has
            $w = {point(w)}$ and $b = {b:g}$. The picture shows its decision boundary, its margin
            lines, and the whole training set. Every point has whole coordinates.

            How many points are misclassified? Find the total slack $\sum_i \xi_i$, and the value
            of the objective that this SVM minimizes. Give exact answers.
            """,
        given={"X": X, "t": t, "w": w, "b": b, "C": C},
        picture=picture,
        alt=f"A decision boundary and its two margin lines. {described(X, t)}",
        exercise=Exercise(
            answer=answer(wrong, xi.sum()),
            parts=[
                Part("the number of misclassified points", "count"),
                Part("the total slack", share=2),
                Part("the objective"),
            ],
            mistakes={
                "A point with slack is misclassified only if ξ > 1.": (
                    answer(int(np.sum(xi > 0)), xi.sum())
                ),
                "A point inside the margin has slack, even on the correct side.": (
                    answer(wrong, xi[xi > 1].sum())
                ),
                "The penalty is ½‖w‖². You left out the ½.": (
                    (wrong, xi.sum(), 2 * half + C * xi.sum())
                ),
            },
            clue="Slack is measured in units of the score, from the point's own margin line.",
            explanation=rf"""
                A point's slack is $\xi = \max(0, 1 - tz)$. Here {slacks}, and the others have
                none. The total is {xi.sum():g}. A point with $\xi > 1$ is misclassified, and the
                number of such points is {wrong}. The objective is
                $\frac12 \lVert w\rVert^2 + C \sum_i \xi_i = {half:g} + {C} \times {xi.sum():g}
                = {half + C * xi.sum():g}$.
                """,
        ),
    )
