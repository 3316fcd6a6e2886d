"""Lesson 14 on paper."""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ...plotting.style import INK
from ..knn import nearest
from ..posing import point
from ..problem import Task
from .drawing import described, draw_classes, key, number_points, squared_paper
from .finding import on_paper

__all__ = ["nearest", "read_votes"]


@on_paper("Read the votes from a picture")
def read_votes(random: RandomState) -> Task:
    while True:
        query, X = random.randint(3, 6, 2), random.randint(0, 9, (7, 2))
        squares = np.sum((X - query) ** 2, axis=1)
        if squares.min() == 0 or len(set(squares)) < 7:
            continue
        t, order = random.choice([-1, 1], 7), np.argsort(squares)
        predictions = np.sign(np.cumsum(t[order]))[::2]  # for k = 1, 3, 5 and 7
        if len(set(predictions)) == 2:
            break
    k = 2 * int(np.argmax(predictions != predictions[0])) + 1
    third, votes = int(order[2]) + 1, int(np.sum(t[order[:5]] > 0))

    def picture(ax: Axes) -> None:
        squared_paper(ax, 0, 8)
        draw_classes(ax, X, t)
        number_points(ax, X)
        ax.plot(*query, "x", color=INK, ms=11, mew=2, label="the new point")
        key(ax)

    return Task(
        text="""
            KNN classifies the new point in the picture, with the Euclidean distance and equal
            votes. Every point has whole coordinates.

            Which point is the third nearest? With $k = 5$, how many votes does the class $t = +1$
            get? What is the smallest odd $k$ whose prediction differs from that of $k = 1$?
            """,
        given={"X": X, "t": t, "query": query},
        picture=picture,
        alt=f"The new point is at {point(query)}. {described(X, t)}",
        exercise=Exercise(
            answer=(third, votes, k),
            parts=[
                Part("the number of the third nearest point", "count"),
                Part("the votes for t = +1", "count"),
                Part("the smallest such k", "count"),
            ],
            mistakes={
                "Those are the votes for t = −1.": (third, 5 - votes, k),
                "With that k the votes are tied. An odd k was asked for.": (third, votes, k - 1),
            },
            clue="Squared distances put the points in the same order, and need no square root.",
            explanation=f"""
                From the nearest to the farthest, the points are {", ".join(map(str, order + 1))}.
                Their squared distances are {", ".join(map(str, squares[order]))}, and their labels
                are ${", ".join(f"{{{label:+}}}" for label in t[order])}$. So $t = +1$ gets {votes}
                of the first five votes. For $k = 1, 3, 5, 7$, the predictions are
                ${", ".join(f"{{{label:+}}}" for label in predictions)}$. They first change at
                $k = {k}$.
                """,
        ),
    )
