"""Lesson 03 on paper. Its set's problems need logarithms, so both of these are new."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import BOUNDARY, INK, set_up
from ..posing import apart, cells, point
from ..problem import Task
from .drawing import key, rule
from .finding import on_paper

__all__ = ["wrong_line", "read_descent"]


@on_paper("Find the first wrong line")
def wrong_line(random: RandomState) -> Task:
    causes = {
        1: r"It has $y - \hat p$ in place of $\hat p - y$.",
        2: r"It does not multiply each $\hat p - y$ by its $x$.",
        3: r"It multiplies each $\hat p - y$ by its $x$, which is right only for $w$.",
        4: "It adds the step, where gradient descent subtracts it.",
    }
    line, eta = int(random.randint(1, 5)), float(random.choice([0.1, 0.2, 0.5]))
    while True:
        w, b = (random.randint(2, 9, 2) * random.choice([-1, 1], 2) / 10).tolist()
        x, y = np.sort(random.choice([-3, -2, -1, 1, 2, 3], 3, False)), random.randint(2, size=3)
        p = (1 / (1 + np.exp(-(w * x + b)))).round(1)
        slopes = np.array([(p - y) @ x, np.sum(p - y)])
        if len(set(y)) == 2 and apart([0, *slopes], 0.15) and 0 < p.min() <= p.max() < 1:
            break
    new = (np.array([w, b]) - eta * slopes).round(2).tolist()

    their_errors = y - p if line == 1 else p - y
    along_w = their_errors.sum() if line == 2 else their_errors @ x
    along_b = their_errors @ x if line == 3 else their_errors.sum()
    theirs = np.array([w, b]) + (eta if line == 4 else -eta) * np.array([along_w, along_b])
    return Task(
        text=rf"""
            A logistic regression with one feature has $w = {w:g}$ and $b = {b:g}$. This is its
            whole training set. Use the table's rounded $\hat p$.

            | $x$ | {cells(x)} |
            |---|---|---|---|
            | $y$ | {cells(y)} |
            | $\hat p$ | {cells(p)} |

            A student takes one step of gradient descent on the cost $J$, with $\eta = {eta:g}$:

            1. The values of $\hat p - y$ are ${point(their_errors.round(1))}$.
            2. The slope of $J$ along $w$ is ${along_w:z.1f}$.
            3. The slope of $J$ along $b$ is ${along_b:z.1f}$.
            4. The step gives $w = {theirs[0]:z.2f}$ and $b = {theirs[1]:z.2f}$.

            Which is the first wrong line? Give the right new $w$ and $b$, exactly.
            """,
        exercise=Exercise(
            answer=(line, *new),
            parts=[Part("the first wrong line", "count"), Part("the new w"), Part("the new b")],
            mistakes={
                "Those are the student's values. They follow from the wrong line.": (line, *theirs),
                "The cost is a sum, and so are its slopes. You took their means.": (
                    (line, *(np.array([w, b]) - eta * slopes / 3))
                ),
            },
            clue="Work out the step yourself, and compare after each line.",
            explanation=rf"""
                Line {line} is the first wrong one. {causes[line]}

                The values of $\hat p - y$ are ${point((p - y).round(1))}$. Their sum is the slope
                along $b$, ${slopes[1]:.1f}$. Multiply each by its $x$ before you add, and you get
                the slope along $w$, ${slopes[0]:.1f}$. Subtract {eta:g} times each slope:
                $w = {new[0]:z.2f}$ and $b = {new[1]:z.2f}$.
                """,
        ),
    )


@on_paper("Read the step size from a picture")
def read_descent(random: RandomState) -> Task:
    best, gap = int(random.randint(-3, 4)), int(random.choice([-4, 4]))
    ratio = float(random.choice([-1.25, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75]))
    curvature = float(random.choice([0.5, 1, 2, 2.5, 5]))
    start, first, second = (best + gap * ratio**steps for steps in range(3))
    slope, eta = curvature * gap, round((1 - ratio) / curvature, 4)

    def picture(ax: Axes) -> None:
        w, top = np.linspace(best - 6, best + 6, 61), 20 * curvature
        set_up(ax, (w[0], w[-1], 0, top), "weight w", "cost J")
        rule(ax, np.arange(best - 6, best + 7), np.linspace(0, top, 6))
        ax.plot(w, curvature * (2 + (w - best) ** 2 / 2), **BOUNDARY)
        for at, shape, name in [(start, "o", "the start"), (first, "s", "after one step")]:
            ax.plot(at, curvature * (2 + (at - best) ** 2 / 2), shape, color=INK, ms=9, label=name)
        key(ax)

    return Task(
        text=rf"""
            Gradient descent is run on a cost $J$ with one weight. In the picture, $J$ is a
            parabola, so its slope is proportional to $w - w^*$, where $w^*$ is the best weight.
            The best weight and both marked weights are whole numbers.

            At the start, the slope is ${slope:g}$. Find the step size $\eta$, and the weight after
            the second step. Which $\eta$ would reach $w^*$ in a single step? Give all three
            exactly.
            """,
        picture=picture,
        alt=f"A parabola with its lowest point at w = {best}. The start is at w = {start:g}, and "
        f"one step later w = {first:g}.",
        exercise=Exercise(
            answer=(eta, second, 1 / curvature),
            parts=[
                Part("the step size η"),
                Part("the weight after the second step"),
                Part("the η that needs a single step"),
            ],
            mistakes={
                "That is how far w moved. Divide it by the size of the slope.": (
                    (abs(first - start), second, abs(gap))
                ),
                "The second step uses the slope at the new weight, not the first slope.": (
                    (eta, 2 * first - start, 1 / curvature)
                ),
            },
            clue=r"A step changes $w$ by $-\eta$ times the slope.",
            explanation=rf"""
                The first step goes from $w = {start:g}$ to $w = {first:g}$. This change is $-\eta$
                times the slope, so $\eta = {abs(first - start):g}/{abs(slope):g} = {eta:g}$.

                The best weight is $w^* = {best}$. At the start, $w - w^* = {gap}$, so the slope is
                {curvature:g} times $w - w^*$. After one step the slope is ${slope * ratio:g}$, and
                the second step ends at $w = {second:g}$. To reach $w^*$ at once, the first step
                must have length {abs(gap)}: $\eta = {abs(gap)}/{abs(slope):g} = {1 / curvature:g}$.
                """,
        ),
    )
