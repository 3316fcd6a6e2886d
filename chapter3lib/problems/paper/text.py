"""Lesson 18 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import INK, set_up
from ..posing import point
from ..problem import Task
from ..text import new_weights
from .drawing import STYLES, key, rule
from .finding import on_paper

__all__ = ["new_weights", "read_path"]

WORDS, SIGNS = ("win", "free", "home", "later"), np.array([1, 1, -1, -1])


@on_paper("Read a spam filter from its L1 path")
def read_path(random: RandomState) -> Task:
    while True:
        ends, lam = random.choice(np.arange(1, 9), 4, replace=False), int(random.randint(2, 7))
        w = SIGNS * np.maximum(0, ends - lam) / 2
        twice, *once = random.choice(4, 3, replace=False).tolist()
        b = float(random.choice([-2, -1.5, -1, -0.5]))
        if w[twice] not in (0, -b) and np.count_nonzero(w) < 4 and w[once].any():
            break
    used = int(np.count_nonzero(w))
    z = float(w[[twice, *once]].sum() + b)
    message = " ".join(WORDS[i] for i in (twice, *once, twice))

    def picture(ax: Axes) -> None:
        set_up(ax, (0, 9, -4.2, 4.2), "strength of the L1 penalty, λ", "weight")
        rule(ax, np.arange(10), np.arange(-4, 5))
        for word, sign, end, style in zip(WORDS, SIGNS, ends, STYLES):
            ax.plot([0, end, 9], [sign * end / 2, 0, 0], style, color=INK, label=word)
        key(ax)

    lines = (
        f"“{word}” from {s * end / 2:g} to 0 at λ = {end}"
        for word, s, end in zip(WORDS, SIGNS, ends)
    )
    return Task(
        text=rf"""
            A spam filter knows four words. Each feature is 1 if its word occurs in the message,
            and 0 if it does not. The picture is a simplified L1 path of the four weights.

            Take $\lambda = {lam}$, where every weight is a multiple of 0.5, and $b = {b:g}$. How
            many words does the filter still use? What is the score $z$ of the message
            “{message}”? Give it exactly.
            """,
        picture=picture,
        alt=f"From λ = 0, four weights go straight to 0, and stay there: {'; '.join(lines)}.",
        exercise=Exercise(
            answer=(used, z),
            parts=[Part("the number of words in use", "count"), Part("the score", share=2)],
            mistakes={
                "A word counts once, however often it occurs.": (used, z + w[twice]),
                "The score includes b.": (used, z - b),
                "A word whose weight is exactly 0 is no longer used.": (4, z),
            },
            clue=r"Draw a vertical line at this $\lambda$, and read off the four weights.",
            explanation=rf"""
                At $\lambda = {lam}$, the weights of “win”, “free”, “home” and “later” are
                ${point(w)}$. So {used} of them are not 0. The message has three different words,
                and each counts once. Their weights add up to ${z - b:zg}$, and with $b$ the score
                is ${z:zg}$.
                """,
        ),
    )
