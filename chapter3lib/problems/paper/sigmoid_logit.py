"""Lesson 02 on paper. Its set's problems need logarithms, so both of these are new."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import BOUNDARY, set_up
from ..posing import apart
from ..problem import Task
from .drawing import rule
from .finding import on_paper

__all__ = ["two_customers", "read_curve"]


@on_paper("A report that multiplies the wrong thing")
def two_customers(random: RandomState) -> Task:
    while True:
        p = float(random.choice([0.2, 0.36, 0.375, 0.5, 0.6, 0.68, 0.75, 0.8]))
        up, down = float(random.choice([1.5, 2, 3, 4])), float(random.choice([0.2, 0.25, 0.5, 0.8]))
        visits, complaints = int(random.randint(2, 4)), int(random.randint(1, 3))
        factor, added = up**visits * down**complaints, up * visits * down * complaints
        before = p / (1 - p)
        after = before * factor
        answer = (round(before, 3), round(after, 3), round(after / (1 + after), 3))
        mistakes = {
            "The odds are p̂/(1 − p̂), not p̂.": (p, p * factor, p * factor / (1 + p * factor)),
            "Each further unit multiplies the odds once more. Use a power.": (
                (before, before * added, before * added / (1 + before * added))
            ),
            "That is the probability of not buying.": (before, after, 1 / (1 + after)),
        }
        if p * factor > 1.1 and after < 20 and apart([answer, *mistakes.values()], 0.05):
            break
    return Task(
        text=rf"""
            A logistic regression predicts whether a customer buys. Its features are the number of
            visits, $x_1$, and the number of complaints, $x_2$. Its weights have
            $e^{{w_1}} = {up:g}$ and $e^{{w_2}} = {down:g}$.

            Customer A has $\hat p = {p:g}$. For customer B, $x_1$ is larger by {visits}, and $x_2$
            is larger by {complaints}. A report says that B has $\hat p = {p * factor:.2f}$, which
            is impossible. Find the odds for A, the odds for B, and the right $\hat p$ for B. Give
            two decimals, and round only at the end.
            """,
        exercise=Exercise(
            answer=answer,
            parts=[
                Part("the odds for A"),
                Part("the odds for B"),
                Part("the probability for B", "proportion"),
            ],
            tolerance=0.011,
            mistakes=mistakes,
            clue="When a feature grows by 1, which quantity is multiplied by $e^w$?",
            explanation=rf"""
                The report multiplied the probability. But $e^w$ multiplies the odds. The odds for
                A are ${p:g}/{1 - p:g} = {before:g}$. The odds for B are
                ${before:g} \times {up:g}^{visits} \times {down:g}^{complaints} = {after:g}$. So
                B has $\hat p = {after:g}/(1 + {after:g}) = {answer[2]:.3f}$.
                """,
        ),
    )


@on_paper("Read a model from its curve")
def read_curve(random: RandomState) -> Task:
    middle, gap = int(random.randint(4, 9)), int(random.choice([-3, -2, -1, 1, 2, 3]))
    p = float(random.choice([0.1, 0.2, 0.3, 0.7, 0.8, 0.9]))
    odds, x = p / (1 - p), middle + gap
    exact = np.log(odds) / gap
    w = round(float(exact), 2)
    b, doubled = round(-w * middle, 2), round(odds**2 / (1 + odds**2), 3)

    def picture(ax: Axes) -> None:
        set_up(ax, (0, 12, 0, 1), "x", "probability of class 1")
        rule(ax, np.arange(13), np.arange(11) / 10)
        xs = np.linspace(0, 12, 121)
        ax.plot(xs, 1 / (1 + np.exp(-exact * (xs - middle))), **BOUNDARY)

    return Task(
        text=rf"""
            The picture shows a logistic regression with one feature, and $w = {w:g}$. Its decision
            boundary is at a whole number. At $x = {x}$, its $\hat p$ is a multiple of 0.1.

            Find $b$, and the odds at $x = {x}$. Now both $w$ and $b$ are doubled. What is the new
            $\hat p$ at $x = {x}$? Give two decimals. You need no logarithm.
            """,
        picture=picture,
        alt=f"An S-shaped curve. It is at 0.5 for x = {middle}, and at {p:g} for x = {x}.",
        exercise=Exercise(
            answer=(b, round(odds, 3), doubled),
            parts=[
                Part("b", tolerance=0.05),
                Part("the odds"),
                Part("the new probability", "proportion"),
            ],
            tolerance=0.011,
            mistakes={
                "Solve wx + b = 0 for b again, and watch the sign.": (-b, odds, doubled),
                "Doubling the score squares the odds. It does not double them.": (
                    (b, odds, 2 * odds / (1 + 2 * odds))
                ),
                "The decision boundary stays where it is, but the probabilities change.": (
                    (b, odds, p)
                ),
            },
            clue=r"Which score gives $\hat p = 0.5$? And the odds are $e^z$: what is $e^{2z}$?",
            explanation=rf"""
                The curve has $\hat p = 0.5$ at $x = {middle}$. The score is 0 there, so
                $b = -{middle}w = {b:g}$. At $x = {x}$ the curve has $\hat p = {p:g}$, so the odds
                are ${p:g}/{1 - p:g} = {odds:.3f}$.

                The odds are $e^z$. Doubling $w$ and $b$ doubles $z$, so the odds are squared, and
                become {odds**2:.3f}. The new probability is
                ${odds**2:.3f}/{1 + odds**2:.3f} = {doubled:.3f}$.
                """,
        ),
    )
