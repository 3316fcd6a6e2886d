"""Lesson 01 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import INK
from ..perceptron import weights
from ..posing import apart, point
from ..problem import Task
from .drawing import described, draw_classes, draw_level, key, number_points, squared_paper
from .finding import on_paper

__all__ = ["weights", "next_update"]


@on_paper("Read the next update from a picture")
def next_update(random: RandomState) -> Task:
    while True:
        w, points = random.choice([-2, -1, 1, 2], 2), random.randint(-4, 5, (7, 2))
        X, cross = points[:6], points[6]
        b, wrong = int(-w @ cross), int(random.randint(6))
        z = X @ w + b
        if not (b and np.abs(z).min() > 1 and apart(points, 1) and np.sum(z > 0) == 3):
            continue
        t = np.sign(z)
        t[wrong] *= -1
        x, label = X[wrong], int(t[wrong])
        change = label * int(x @ x + 1)
        after = int(z[wrong]) + change
        mistakes = {
            "Solve w·x + b = 0 for b again, and watch the sign.": (-b, wrong + 1, after - 2 * b),
            "The update changes b too.": (b, wrong + 1, after - label),
            "The update adds ηtx to w, and ηt to b. You subtracted them.": (
                (b, wrong + 1, after - 2 * change)
            ),
        }
        if apart([(b, wrong + 1, after), *mistakes.values()], 0):
            break

    def picture(ax: Axes) -> None:
        squared_paper(ax, -4, 4)
        draw_classes(ax, X, t)
        number_points(ax, X)
        draw_level(ax, w, b, 0)
        ax.plot(*cross, "x", color=INK, ms=11, mew=2)
        key(ax)

    return Task(
        text=rf"""
            A perceptron has $w = {point(w)}$. The picture shows its decision boundary, which
            passes through the cross. The cross and the six points have whole coordinates.

            Find $b$. Then find the one point that is misclassified. The perceptron makes one
            update on that point, with $\eta = 1$. What is the point's score $z$ afterwards?
            """,
        picture=picture,
        alt=f"A line passes through a cross at {point(cross)}. {described(X, t)}",
        exercise=Exercise(
            answer=(b, wrong + 1, after),
            parts=[
                Part("b", "count"),
                Part("the number of the misclassified point", "count"),
                Part("its score after the update", "count", share=2),
            ],
            mistakes=mistakes,
            clue="What is the score of a point on the decision boundary?",
            explanation=rf"""
                The score at the cross, ${point(cross)}$, is 0. So $b = -w \cdot x = {b}$.
                Point {wrong + 1}, at ${point(x)}$, has $z = {z[wrong]}$ but $t = {label:+}$, so it
                is misclassified. The update adds $tx$ to $w$, and $t$ to $b$. This gives
                $w = {point(w + label * x)}$ and $b = {b + label}$. The new score is ${after}$.
                """,
        ),
    )
