"""Lesson 08 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...algorithms.checks import Array
from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..posing import point
from ..problem import Task
from ..svm_dual_smo import bound
from .drawing import described, draw_classes, draw_level, key, number_points, squared_paper
from .finding import on_paper

__all__ = ["bound", "read_multipliers"]


@on_paper("Read the multipliers from a picture")
def read_multipliers(random: RandomState) -> Task:
    margin, side = int(random.randint(1, 3)), int(random.choice([-1, 1]))
    near, far = [(1, 2), (1, 3), (1, 4), (2, 3)][random.randint(4)]
    # Across the boundary, and along it. Row 0 is alone on its margin line, opposite rows 1 and 2.
    across = np.array([margin, -margin, -margin, margin + 1, -margin - 2])
    along = np.array([0, near, -far, random.choice([-3, -2, 2]), random.randint(-2, 3)])
    along = along * random.choice([-1, 1])
    axis, t = int(random.randint(2)), side * np.sign(across)
    X, w = np.column_stack([across, along]), np.array([side / margin, 0])
    if axis:
        X, w = X[:, ::-1], w[::-1]
    lone = 1 / (2 * margin**2)
    alpha = lone * np.array([1, far / (near + far), near / (near + far), 0, 0])
    order = np.r_[random.permutation([0, random.randint(1, 3), 3]), 4]
    order = np.r_[order, np.setdiff1d([1, 2], order)]
    name = (np.argsort(order) + 1).tolist()

    def asked(values: Array) -> tuple:
        return tuple(values[order[:3]].round(4).tolist())

    def picture(ax: Axes) -> None:
        squared_paper(ax, -4, 4)
        draw_classes(ax, X, t)
        number_points(ax, X[order])
        for z in (-1, 0, 1):
            draw_level(ax, w, 0, z)
        key(ax)

    return Task(
        text=rf"""
            The picture shows a hard-margin SVM and its whole training set. It has
            $w = {point(w)}$ and $b = 0$. All five points have whole coordinates. Find the
            multipliers $\alpha_1$, $\alpha_2$ and $\alpha_3$ of points 1, 2 and 3, to three
            decimals.
            """,
        given={"X": X[order], "t": t[order]},
        picture=picture,
        alt=f"A decision boundary and its two margin lines. {described(X[order], t[order])}",
        exercise=Exercise(
            answer=asked(alpha),
            parts=[Part("α₁"), Part("α₂"), Part("α₃")],
            tolerance=0.0011,
            mistakes={
                "The two points on one margin line do not have equal multipliers.": (
                    asked(lone * np.array([1, 0.5, 0.5, 0, 0]))
                ),
                "Of the two points on one margin line, the one nearer to the third support vector "
                "has the larger α.": asked(alpha[[0, 2, 1, 3, 4]]),
                "Both classes add to w, so each supplies only half of it.": asked(2 * alpha),
            },
            clue=r"Which points have $\alpha = 0$? For the others, write out $w$ as a sum.",
            explanation=rf"""
                Points {name[3]} and {name[4]} are not on a margin line, so their $\alpha$ is 0.
                From $\sum_i \alpha_i t_i = 0$ you get
                $\alpha_{name[0]} = \alpha_{name[1]} + \alpha_{name[2]}$.

                Now use $w = \sum_i \alpha_i t_i x^{{(i)}}$. For $w_{axis + 1}$ it gives
                $\alpha_{name[0]} + \alpha_{name[1]} + \alpha_{name[2]} = {2 * lone:g}$, so
                $\alpha_{name[0]} = {lone:g}$. For $w_{2 - axis}$ it gives
                $\alpha_{name[1]}/\alpha_{name[2]} = {far}/{near}$. So
                $\alpha_{name[1]} = {alpha[1]:.4f}$ and $\alpha_{name[2]} = {alpha[2]:.4f}$.
                """,
        ),
    )
