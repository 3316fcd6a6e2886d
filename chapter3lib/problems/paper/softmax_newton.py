"""Lesson 17 on paper."""

import numpy as np
from numpy.random import RandomState

from ...algorithms.checks import Array
from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..posing import apart, cells
from ..problem import Task
from ..softmax_newton import new_weight
from .finding import on_paper

__all__ = ["new_weight", "three_sigmoids"]


@on_paper("Probabilities that do not add up to 1")
def three_sigmoids(random: RandomState) -> Task:
    while True:
        total, x = int(random.choice([10, 20, 25])), int(random.choice([-4, -3, -2, 2, 3, 4]))
        powers = 1 + random.multinomial(total - 3, random.dirichlet([2, 2, 2]))
        true, other = random.choice(3, 2, replace=False).tolist()
        p, theirs = powers / total, powers / (1 + powers)
        rescaled = theirs / theirs.sum()
        if apart(powers, 0) and abs(rescaled[true] - p[true]) > 0.03:
            break

    def answer(q: Array) -> tuple:
        return tuple(np.round([q[true], (q[true] - 1) * x, q[other] * x], 4).tolist())

    own, own_slope, other_slope = answer(p)
    return Task(
        text=rf"""
            A softmax regression has three classes and one feature. One example has $x = {x}$, and
            its true class is {true}. A colleague's program prints this table for it. The row of
            $e^z$ is right, but the probabilities do not add up to 1.

            | class | 0 | 1 | 2 |
            |---|---|---|---|
            | $e^z$ | {cells(powers)} |
            | $\hat p$ | {cells(theirs, ".2f")} |

            Find the right probability of the true class. Then find the slope of this example's
            log-loss along the weight of class {true}, and along the weight of class {other}. Give
            exact answers.
            """,
        given={"z": np.log(powers), "x": x, "true": true, "other": other},
        exercise=Exercise(
            answer=answer(p),
            parts=[
                Part("the probability of the true class", "proportion"),
                Part("the slope for the true class"),
                Part("the slope for the other class"),
            ],
            mistakes={
                "Softmax rescales the values of $e^z$, not the three sigmoids.": answer(rescaled),
                "The slope has p̂ − y, not y − p̂.": (own, -own_slope, -other_slope),
                "Multiply each p̂ − y by the feature x.": (own, own - 1, p[other]),
            },
            clue=r"In softmax, all the classes share one denominator.",
            explanation=rf"""
                The program applied a sigmoid to each score: $e^z/(1 + e^z)$. Softmax divides each
                $e^z$ by the sum of all three, which is {total}. So the true class has
                $\hat p = {powers[true]}/{total} = {own:g}$.

                A class's slope is $(\hat p - y)\,x$, where $y$ is 1 for the true class and 0 for
                the others. Class {true} has $({own:g} - 1)({x}) = {own_slope:g}$, and class {other}
                has $({p[other]:g} - 0)({x}) = {other_slope:g}$.
                """,
        ),
    )
