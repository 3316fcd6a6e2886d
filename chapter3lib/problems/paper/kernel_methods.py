"""Lesson 13 on paper."""

import numpy as np
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..kernel_methods import one_epoch
from ..posing import cells
from ..problem import Task
from .finding import on_paper

__all__ = ["one_epoch", "not_a_kernel"]

PAIRS = ((0, 1), (0, 2), (1, 2))


@on_paper("A similarity that is not a kernel")
def not_a_kernel(random: RandomState) -> Task:
    while True:
        lengths, which = random.choice(np.arange(2, 8), 3, replace=False), int(random.randint(3))
        G = np.diag(lengths**2)
        for pair, (i, j) in enumerate(PAIRS):
            too_large = (G[i, i] + G[j, j]) // 2 + random.randint(1, 5)
            allowed = random.randint(1, lengths[i] * lengths[j])
            G[i, j] = G[j, i] = too_large if pair == which else allowed
        i, j = PAIRS[which]
        if G[i, j] < G.max():  # so that the largest entry does not give it away
            break
    squares = [int(G[a, a] + G[c, c] - 2 * G[a, c]) for a, c in PAIRS]
    square, most = squares[which], int(lengths[i] * lengths[j])
    return Task(
        text=rf"""
            A colleague scores how similar three songs are, and wants to use this table as a Gram
            matrix.

            | | A | B | C |
            |---|---|---|---|
            | A | {cells(G[0])} |
            | B | {cells(G[1])} |
            | C | {cells(G[2])} |

            If it is one, each entry is a dot product $\phi(x) \cdot \phi(x')$. Use that to find the
            squared distance $\lVert \phi(x) - \phi(x')\rVert^2$ for pair 1 (A and B), pair 2 (A and
            C) and pair 3 (B and C). Which pair shows that the table is not a Gram matrix, and what
            is its squared distance?

            A dot product is at most the product of the two vectors' lengths. What upper limit does
            this put on that pair's entry? All three answers are whole numbers.
            """,
        given={"G": G},
        exercise=Exercise(
            answer=(which + 1, square, most),
            parts=[
                Part("the number of the pair", "count"),
                Part("its squared distance", "count"),
                Part("the upper limit on its entry", "count"),
            ],
            mistakes={
                "When you multiply out the square, the mixed term comes twice.": (
                    (which + 1, square + G[i, j], most)
                ),
                "The diagonal holds squared lengths. Take their square roots.": (
                    (which + 1, square, most**2)
                ),
            },
            clue="Write the squared distance as a dot product, and multiply it out.",
            explanation=rf"""
                Multiplied out, the squared distance is $K(x, x) + K(x', x') - 2K(x, x')$. For the
                three pairs this gives ${", ".join(map(str, squares))}$. A squared distance cannot
                be negative, so pair {which + 1} shows that no feature map has these dot products.

                The two vectors would have the lengths $\sqrt{{{G[i, i]}}} = {lengths[i]}$ and
                $\sqrt{{{G[j, j]}}} = {lengths[j]}$. So their entry can be at most {most}.
                """,
        ),
    )
