"""Lesson 05 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import INK, set_up
from ..posing import point
from ..problem import Task
from ..regularization_path import setting
from .drawing import STYLES, key, rule
from .finding import on_paper

__all__ = ["setting", "read_curves"]

STOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)


@on_paper("Choose the penalty from two curves")
def read_curves(random: RandomState) -> Task:
    chosen, place = int(random.randint(4, 9)), int(random.randint(2, 5))
    Cs, steps = STOPS[chosen - place :][:7], np.arange(7)
    training = 0.1 + 0.45 * 0.6**steps
    validation = training[place] + 0.12 + np.abs(steps - place) * 0.04
    validation[:place] = np.maximum(validation, training + 0.05)[:place]
    number = int(random.randint(1, 3))
    curves = [validation, training] if number == 1 else [training, validation]
    w, slope = int(random.randint(2, 7)), int(random.choice([-4, -3, -2, 2, 3, 4]))
    C, lam = Cs[place], 1 / Cs[place]

    def step(penalty: float) -> float:
        return round(w - 0.01 * (slope + penalty * w), 6)

    def picture(ax: Axes) -> None:
        set_up(ax, (-0.3, 6.3, 0, 0.7), "C", "mean log-loss")
        rule(ax, steps, np.arange(8) / 10)
        ax.set_xticklabels([f"{each:g}" for each in Cs])
        for i, curve in enumerate(curves):
            ax.plot(steps, curve, ls=STYLES[i], marker="os"[i], color=INK, label=f"curve {i + 1}")
        key(ax)

    return Task(
        text=rf"""
            A logistic regression was fitted with seven values of $C$. One curve is its loss on the
            training set, and the other is its loss in cross-validation. Which curve comes from
            cross-validation? Which $\lambda$ should you choose?

            With that $\lambda$, take one step of gradient descent on
            $J + \frac{{\lambda}}{{2}} \lVert w\rVert^2$, with $\eta = 0.01$. One weight is {w}
            before the step, and the slope of $J$ along it is ${slope}$. What is this weight
            afterwards? Give exact answers.
            """,
        picture=picture,
        alt=f"For C = {point(Cs)}, curve 1 has the losses {point(curves[0].round(2))}, and curve 2 "
        f"has {point(curves[1].round(2))}.",
        exercise=Exercise(
            answer=(number, lam, step(lam)),
            parts=[
                Part("the number of the cross-validation curve", "count"),
                Part("λ", share=2),
                Part("the weight after the step", share=3),
            ],
            mistakes={
                "That is C. The penalty's strength is λ = 1/C.": (number, C, step(C)),
                "That curve is the training loss, which always prefers the weakest penalty.": (
                    (3 - number, 1 / Cs[-1], step(1 / Cs[-1]))
                ),
                "The penalty has a slope too: λw.": (number, lam, step(0)),
            },
            clue="Can the training loss rise when the penalty gets weaker?",
            explanation=rf"""
                A larger $C$ is a weaker penalty, so the training loss cannot rise with $C$. Curve
                {number} rises again, so it comes from cross-validation. It is lowest at
                $C = {C:g}$, so $\lambda = 1/C = {lam:g}$.

                The penalty adds $\lambda w$ to the slope, which becomes
                ${slope} + {lam:g} \times {w} = {slope + lam * w:g}$. Subtract 0.01 times this from
                the weight, and you get {step(lam):g}.
                """,
        ),
    )
