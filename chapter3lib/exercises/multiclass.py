"""Exercises for notebook 10."""

import re
from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.voting import duels, tally
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong
from ..checking.reading import numbers, values

__all__ = ["cost", "cycle", "fewest", "ovo_vote", "quiz"]

fewest = Exercise(
    answer=2,
    also=["two", "2 votes", "two votes"],
    mistakes={
        "There are six votes in all. Can each of the four classes have at most one?": 1,
        "Three votes are always enough, but a class can be predicted with fewer.": 3,
        "There are six pairs in all, but each class is in only three of them.": 6,
        "A class needs the most votes, not a majority. It is in only three pairs.": 4,
    },
    otherwise="Answer with a whole number.",
    clue="Count the pairs. Each gives one vote. Share the votes as evenly as you can.",
    explanation="""
        Four classes share six votes, so some class has at least 2. The votes can be 2, 2, 1, 1.
        So the predicted class may have lost against another class.
    """,
)


def _cost_ratio(M: int) -> float:
    return 4 * (M - 1) / M**3


cost = Exercise(
    answer=_cost_ratio,
    cases=lambda: [(3,), (4,), (10,), (26,)],
    mistakes={
        "That is the ratio for n² units of work. Cube the number of rows.": (
            lambda M: 2 * (M - 1) / M**2
        ),
        "That is upside down: divide one-vs-one's work by one-vs-rest's.": (
            lambda M: M**3 / (4 * (M - 1))
        ),
        "A pair has two classes, so it has 2n/M rows, not n/M.": lambda M: (M - 1) / (2 * M**3),
        "You counted each pair twice: there are M(M − 1)/2 pairs.": lambda M: 8 * (M - 1) / M**3,
        "One-vs-rest fits M models, so its work is M·n³, not n³.": lambda M: 4 * (M - 1) / M**2,
        "That compares the numbers of models. A pair also has fewer rows.": lambda M: (M - 1) / 2,
    },
    clue="Each total is the number of models times the cube of one model's rows. The $n$ cancels.",
    explanation=r"""
        One-vs-one needs $\frac{M(M-1)}{2}\cdot\frac{8n^3}{M^3}$ and one-vs-rest $Mn^3$. For ten
        classes the ratio is 0.036. The faster a solver's work grows with the number of rows, the
        more you gain from small problems.
    """,
)


def _ovo_vote(z: Array, M: int) -> Array:
    pairs = [(j, k) for j in range(M) for k in range(j + 1, M)]
    votes = np.zeros((len(z), M))
    for column, (j, k) in enumerate(pairs):
        votes[:, k] += z[:, column] > 0
        votes[:, j] += z[:, column] <= 0
    return votes.argmax(axis=1)  # of equal entries, argmax takes the first


def _tables() -> list[tuple]:
    three = [[1.0, 2, -1], [0.5, -0.25, 2], [0, 0, 1], [-0.1, -0.1, 5], [-1, 1, 1], [0, 1, 0]]
    four = [[1.0, 1, 1, -1, 3, -1], [-1, -1, 2, 1, 1, 1], [1, 1, -1, 1, -1, -1]]
    tables = [(np.array(three), 3), (np.array(four), 4), (np.array([[-1.0], [2], [0]]), 2)]
    tables.append((np.array([[1, -2, 3]]), 3))  # a single row, of whole numbers, in a cycle
    random, sizes = np.random.RandomState(0), [-40, -1, -1e-9, 0, 1e-9, 0.3, 1, 7]
    return tables + [(random.choice(sizes, (40, len(duels(M)))), M) for M in (3, 4, 5, 12)]


def _totals(later: Array, earlier: Array, M: int) -> Array:
    """Each class's total, given what each pair awards to its later and its earlier class."""
    first, second = np.array(duels(M)).T
    return later @ np.eye(M)[second] + earlier @ np.eye(M)[first]


ovo_vote = Exercise(
    answer=_ovo_vote,
    cases=_tables,
    mistakes={
        "The winners are swapped: z > 0 is a vote for the class with the higher number.": (
            lambda z, M: _totals(z <= 0, z > 0, M).argmax(axis=1)
        ),
        "A score of exactly 0 is a vote for the class with the lower number.": (
            lambda z, M: _totals(z >= 0, z < 0, M).argmax(axis=1)
        ),
        "When z ≤ 0, the class with the lower number must get a vote.": (
            lambda z, M: _totals(z > 0, 0 * z, M).argmax(axis=1)
        ),
        "You added up the scores. Each model gives one vote, whatever its score's size.": (
            lambda z, M: _totals(z, -z, M).argmax(axis=1)
        ),
        "Your ties go to the highest label. They should go to the lowest.": (
            lambda z, M: M - 1 - _totals(z > 0, z <= 0, M)[:, ::-1].argmax(axis=1)
        ),
        "You broke ties by summed scores, as the library does. Here the lowest label wins.": (
            lambda z, M: tally(z, M).argmax(axis=1)
        ),
        "Those are the votes. Return the class that has the most, for each row.": (
            lambda z, M: _totals(z > 0, z <= 0, M)
        ),
    },
    clue="Start from `np.zeros((len(z), M))`, and add one column's votes at a time.",
    explanation="""
        In a tie your function takes the lowest label, so renaming the classes can change its
        answer. `c3.OneVsOne` takes the highest summed score. Without a tie, the two agree.
    """,
)


def _cycle_fault(winners: list[Any]) -> str:
    """The first of the exercise's conditions that six winners break."""
    for (j, k), winner in zip(duels(4), winners):
        if winner not in (j, k):
            return (
                f"The pair ({j}, {k}) can be won only by class {j} or class {k}, not by {winner:g}."
            )
    votes = [winners.count(k) for k in range(4)]
    count = "Your votes for classes 0 to 3 are {}, {}, {} and {}.".format(*votes)
    if votes[0]:
        return f"{count} Class 0 must lose in all its pairs."
    if 3 in votes:
        return f"{count} Class {votes.index(3)} wins in all its pairs, so there is no tie."
    if winners[4] != 3:
        return "That is a cycle, but it runs the wrong way round: class 3 must beat class 1."
    return ""


def _judge_cycle(attempt: Any) -> tuple[Status, str]:
    winners = values(re.findall(r"[\d.-]+", attempt) if isinstance(attempt, str) else attempt, 6)
    if winners is None or not all(map(Part("a winner", "count").has_form, winners)):
        return "wrong", (
            "The form is wrong. List six class numbers: the winner of each pair, in the order "
            "given."
        )
    fault = _cycle_fault([numbers(winner).item() for winner in winners])
    return "wrong" if fault else "right", fault


cycle = Exercise(
    answer=[1, 2, 3, 1, 3, 2],
    judge=_judge_cycle,
    mistakes={
        _cycle_fault(winners): winners
        for winners in ([1, 2, 3, 1, 3, 3], [1, 2, 3, 2, 3, 2], [1, 2, 3, 2, 1, 3])
    },
    clue="Three classes share six votes, so each needs two. Which two does class 3 have?",
    explanation="3 beats 1, 1 beats 2, and 2 beats 3: a cycle, with two votes each.",
)

quiz = Quiz(
    {
        "One-vs-rest gives a flower the scores −2.1, −0.4 and −0.9. What does it predict?": [
            wrong("Nothing: all scores are negative.", "The highest score wins, even below 0."),
            right("The second class.", "−0.4 is the highest of the three scores."),
            wrong("The first class.", "−2.1 is the farthest from 0, but it is the lowest score."),
        ],
        "How many two-class models does scikit-learn's `SVC` train for 26 letters?": [
            wrong("26.", "That is one-vs-rest. `SVC` trains one model for each pair."),
            wrong("650.", "That counts A against B, and B against A. They are one pair."),
            right("325.", r"`SVC` always trains one-vs-one: $26 \cdot 25/2$ models."),
        ],
        "The setosa vs versicolor model is given a virginica. What does it do?": [
            right(
                "It votes for one of its own two species.",
                "The vote is wrong, but virginica still wins if the other two models vote for it.",
            ),
            wrong("It does not vote.", "It gives every flower a score, and so a vote."),
            wrong("It votes for virginica.", "A two-class model can predict only its own classes."),
        ],
        "With ten classes of equal size, what share of one OvR model's rows is positive?": [
            wrong("A half.", "That is true of a pairwise model. Here nine classes are negative."),
            right(
                "A tenth.",
                "A model that always predicts −1 is then 90% accurate. A small $C$ can give one.",
            ),
            wrong("A fifth.", "That is the share of all the rows that one pairwise model uses."),
        ],
    }
)
