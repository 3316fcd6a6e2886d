"""Lesson 12 on paper. Its set's problems need exponentials, so both of these are new."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import BOUNDARY, INK, set_up
from ..problem import Task
from .drawing import rule
from .finding import on_paper

__all__ = ["wrong_choice", "read_kernel"]


@on_paper("A grid search, read wrongly")
def wrong_choice(random: RandomState) -> Task:
    gammas, Cs = int(random.choice([1, 2, 5])) * np.array([0.1, 1, 10, 100]), [0.1, 1, 10]
    row, column, k = int(random.randint(3)), int(random.randint(1, 3)), random.choice([2, 5, 10])
    rows, columns = np.indices((3, 4))
    training = 100 - 4 * (3 - columns) - 3 * (2 - rows) - random.randint(2, size=(3, 4))
    training[-1, -1] = 100
    validation = training[row, column] - 2 - 3 * abs(rows - row) - 7 * abs(columns - column)
    validation -= random.randint(3, size=(3, 4))
    gamma, C = float(gammas[column]), Cs[row]
    heads = " | ".join(rf"$\gamma = {each:g}$" for each in gammas)
    lines = [
        " | ".join(f"{a}% / {b}%" for a, b in zip(*pair)) for pair in zip(training, validation)
    ]
    return Task(
        text=rf"""
            Each cell of this grid search shows an RBF SVM's training accuracy, and then its
            accuracy in cross-validation.

            | | {heads} |
            |---|---|---|---|---|
            | $C = 0.1$ | {lines[0]} |
            | $C = 1$ | {lines[1]} |
            | $C = 10$ | {lines[2]} |

            A colleague chooses $C = 10$ and $\gamma = {gammas[-1]:g}$, "because that model makes no
            mistakes". Which $C$ and $\gamma$ should be chosen?

            Later the units change, and every feature is multiplied by {k}. Nothing is standardized.
            Which $\gamma$ now gives the same predictions as the model that you chose? Give it
            exactly.
            """,
        exercise=Exercise(
            answer=(C, gamma, round(float(gamma / k**2), 6)),
            parts=[Part("C"), Part("γ"), Part("γ in the new units", share=2)],
            mistakes={
                "The training accuracy rewards overfitting. Choose by cross-validation.": (
                    (10, gammas[-1], gammas[-1] / k**2)
                ),
                "The kernel uses the squared distance, so square the factor.": (
                    (C, gamma, gamma / k)
                ),
                "The distances grow, so γ must shrink.": (C, gamma, gamma * k**2),
            },
            clue="Which accuracy is measured on rows that the model has not seen?",
            explanation=rf"""
                The colleague's model overfits: it has only {validation[-1, -1]}% in
                cross-validation. The best there is {validation.max()}%, with $C = {C:g}$ and
                $\gamma = {gamma:g}$.

                The new units multiply every squared distance by {k**2}. The kernel depends on
                $\gamma \lVert x - x'\rVert^2$, so it stays the same if $\gamma$ becomes
                ${gamma:g}/{k**2} = {gamma / k**2:g}$.
                """,
        ),
    )


@on_paper("Read a score from the kernel's curve")
def read_kernel(random: RandomState) -> Task:
    while True:
        K, distance = int(random.randint(4, 10)) / 10, int(random.randint(2, 6))
        plus, minus = random.choice([1, 2, 3, 4], 2).tolist()
        b = float(random.choice([-1, -0.5, 0.5, 1]))
        if abs(2 * minus * K**4 + b) > 0.1:  # or two of the mistakes would give the same score
            break

    def answer(far: float, sign: int = -1) -> tuple:
        return round(far, 4), round(plus * K + sign * minus * far + b, 4)

    def picture(ax: Axes) -> None:
        set_up(ax, (0, distance + 0.5, 0, 1.02), "distance", "kernel value K")
        rule(ax, np.arange(distance + 1), np.arange(11) / 10)
        d = np.linspace(0, distance + 0.5, 60)
        ax.plot(d, K ** ((d / distance) ** 2), **BOUNDARY)
        ax.plot(distance, K, "o", color=INK)

    return Task(
        text=rf"""
            The picture shows how an SVM's RBF kernel falls with the distance between two points.
            At the dot, $K$ is a multiple of 0.1. What is $K$ at the distance {2 * distance}, which
            is outside the picture? You need neither $\gamma$ nor a logarithm.

            The SVM has $b = {b:g}$. Only two support vectors are near enough to a new point to
            matter. Find that point's score $z$. Give both answers to two decimals.

            | distance to the new point | $t$ | $\alpha$ |
            |---|---|---|
            | {distance} | $+1$ | {plus} |
            | {2 * distance} | $-1$ | {minus} |
            """,
        picture=picture,
        alt=f"A curve falls from K = 1 at distance 0, through a dot at distance {distance} and "
        f"K = {K:g}.",
        exercise=Exercise(
            answer=answer(K**4),
            parts=[Part("K at the larger distance", tolerance=0.006), Part("the score")],
            tolerance=0.021,
            mistakes={
                "The kernel uses the squared distance, which grows 4 times.": answer(K**2),
                "A support vector with t = −1 lowers the score.": answer(K**4, sign=1),
                "The score includes b.": (K**4, answer(K**4)[1] - b),
            },
            clue="What happens to the kernel's exponent when the distance is doubled?",
            explanation=rf"""
                The dot has $K = {K:g}$. The kernel is $\exp(-\gamma \lVert x - x'\rVert^2)$, so
                doubling the distance multiplies the exponent by 4. This gives
                $K = {K:g}^4 = {K**4:.4f}$. The score is
                $z = {plus} \times {K:g} - {minus} \times {K**4:.4f} {b:+g} = {answer(K**4)[1]:g}$.
                """,
        ),
    )
