"""Exercises for notebook 19."""

from collections.abc import Callable

import numpy as np

from ..algorithms import splits
from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["best_split", "gini", "never_drawn", "quiz", "three_trees"]

three_trees = Exercise(
    answer=0.1,
    tolerance=0.004,
    mistakes={
        "That would hold for independent trees. Here one part does not shrink.": 0.2 / 3,
        "That is the variance with very many trees. Three trees have more.": 0.05,
        "The two parts add up to 0.20 for one tree. So the part to divide is 0.20 − 0.05.": (
            0.05 + 0.2 / 3
        ),
        "That is the share of the variance that stays. Find the variance itself.": 0.25,
    },
    clue="Which part is left with a million trees? What is the sum of both parts for one tree?",
    explanation=r"""
        The part that stays is $0.05$. The other $0.15$ is divided by the number of trees. So three
        trees have $0.05 + 0.15/3 = 0.10$. That is already two thirds of the largest possible fall.
    """,
)


def _never_drawn(n: int, draws: int) -> float:
    return (1 - 1 / n) ** draws


never_drawn = Exercise(
    answer=_never_drawn,
    cases=lambda: [(2, 2), (10, 3), (5, 12), (200, 200), (7, 1), (1, 4)],
    mistakes={
        "That is the chance of being drawn at least once.": lambda n, draws: (
            1 - (1 - 1 / n) ** draws
        ),
        "That is for draws without replacement. Here a row goes back after each draw.": (
            lambda n, draws: 1 - draws / n
        ),
        "That is the chance of being drawn every time.": lambda n, draws: (1 / n) ** draws,
        "That is the limit for large n. Give the exact chance.": lambda n, draws: np.exp(
            -draws / n
        ),
        "The number of draws need not be n.": lambda n, draws: (1 - 1 / n) ** n,
    },
    clue="What is the chance that one draw misses your row? The draws are independent.",
    explanation=r"""
        Each draw misses the row with chance $1 - 1/n$, and independent chances multiply. With $n$
        draws that is $(1 - 1/n)^n$, which is 0.367 for $n = 200$ and tends to $1/e \approx 0.368$.
    """,
)


def _gini(y: Array) -> float:
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return 1 - np.sum(shares**2)


def _shares(y: Array) -> Array:
    return np.unique(y, return_counts=True)[1] / len(y)


LABELS = [[0, 0, 0, 1], [1, 0], [1, 1, 1], [0, 1, 2, 2, 1, 2, 2], [4, 0, 4, 4, 0], [3], [*range(6)]]

gini = Exercise(
    answer=_gini,
    cases=lambda: [(np.array(labels),) for labels in LABELS],
    mistakes={
        "That is the sum of the squared shares. Gini is 1 minus that sum.": (
            lambda y: 1 - _gini(y)
        ),
        "Square the shares, not the counts: divide by the number of rows.": (
            lambda y: 1 - np.sum((_shares(y) * len(y)) ** 2)
        ),
        "That works only for the labels 0 and 1. Count each class.": (
            lambda y: 2 * y.mean() * (1 - y.mean())
        ),
        "That is 1 minus the largest share. Gini uses them all.": lambda y: splits.error(
            _shares(y)
        ),
        "Square each share first, and then add them up.": lambda y: 0.0,
    },
    clue="`np.bincount(y)` counts the rows of each class. Turn the counts into shares.",
    explanation="""
        It is 0 for a pure node, and greatest for equal shares: 1/2 with two classes, and 2/3
        with three.
    """,
)


def _best_split(X: Array, y: Array) -> tuple[int, float]:
    def gini(labels: np.ndarray) -> float:  # from exercise 3
        return 1 - np.sum((np.bincount(labels) / len(labels)) ** 2)

    options = []
    for j, x in enumerate(X.T):
        values = np.unique(x)
        for c in (values[:-1] + values[1:]) / 2:
            left, right = y[x <= c], y[x > c]
            options.append((len(left) * gini(left) + len(right) * gini(right), j, c))
    return min(options)[1:]


def _search(X: Array, y: Array, cost: Callable[[Array, Array], float]) -> tuple[int, float]:
    """The split whose two sides' labels cost least."""
    return min(
        (cost(y[x <= c], y[x > c]), j, c)
        for j, x in enumerate(X.T)
        for c in splits.gain_curve(x, y)[0]
    )[1:]


def unweighted_split(X: Array, y: Array) -> tuple[int, float]:
    """The commonest slip, which the lesson also draws."""
    return _search(X, y, lambda left, right: _gini(left) + _gini(right))


def _by(impurity: splits.Impurity) -> Callable[[Array, Array], tuple]:
    return lambda X, y: (splits.best_split(X, y, impurity) or ())[:2]


def _on_a_value(X: Array, y: Array) -> tuple[int, float]:
    j, c = _best_split(X, y)
    return j, X[X[:, j] <= c, j].max()


def _split_cases() -> list[tuple]:
    """In each, one split is best by a clear gap."""
    cases = [
        (np.array([[1.0], [2.0], [4.0], [7.0]]), np.array([0, 0, 1, 1])),
        (np.array([[5, 3], [5, 0], [5, 8], [5, 4]]), np.array([0, 1, 0, 0])),
        (np.array([[2], [1], [2], [1], [2], [9]]), np.array([0, 0, 0, 0, 0, 1])),
        (np.array([[1], [1], [1], [2], [2], [4]]), np.array([0, 0, 1, 1, 1, 1])),
    ]
    random = np.random.RandomState(0)
    while len(cases) < 16:
        n, m, M = random.randint(8, 25), random.randint(1, 5), random.randint(2, 5)
        X, y = random.randn(n, m).round(1), random.randint(M, size=n)
        gains = np.sort(np.concatenate([splits.gain_curve(x, y)[1] for x in X.T]))
        if gains[-1] > gains[-2] + 1e-4:
            cases.append((X, y))
    return cases


best_split = Exercise(
    answer=_best_split,
    parts=[Part("the column j", "count"), Part("the threshold c")],
    cases=_split_cases,
    mistakes={
        "Weight each side's impurity by its number of rows.": unweighted_split,
        "That is the worst split. You want the greatest gain, so the least impurity after it.": (
            lambda X, y: _search(X, y, lambda a, b: -len(a) * _gini(a) - len(b) * _gini(b))
        ),
        "Put the threshold halfway between two values, not on one of them.": _on_a_value,
        "Return the feature first, and then the threshold.": lambda X, y: _best_split(X, y)[::-1],
        "Count the features from 0.": lambda X, y: np.add(_best_split(X, y), (1, 0)).tolist(),
        "That is the best split by entropy, another impurity. Use Gini.": _by(splits.entropy),
        "That is the split with the fewest misclassified rows. Use Gini.": _by(splits.error),
    },
    clue="""
        Loop over the columns. `np.unique` sorts a column and drops its repeats; loop over the
        midpoints of what is left. Keep the pair with the greatest gain so far.
    """,
    explanation="""
        The impurity before the split is the same for every question, so the greatest gain is the
        least weighted impurity after it. This code counts the classes again for each threshold.
        Libraries sort a column once, and update the counts as the threshold passes each row.
    """,
)

quiz = Quiz(
    {
        "Which of these changes can alter how a tree divides its training rows?": [
            wrong("Standardizing the features.", "That keeps the order of each feature's values."),
            wrong(
                "Taking the logarithm of a positive feature.",
                "The order stays, so the same groups can be split off. Only the thresholds move.",
            ),
            right(
                "Replacing two features by their sum and their difference.",
                "That rotates the data by 45°, but the tree's cuts stay parallel to the axes.",
            ),
        ],
        "No single question has any gain at the root. What follows?": [
            wrong(
                "The features say nothing about the class.",
                "Each may say nothing alone, while two together determine the class.",
            ),
            right(
                "Nothing yet: two questions together may still separate the classes.",
                "The gain measures one question only. If the class depends on whether two features "
                "have the same sign (XOR), you need two.",
            ),
            wrong("The root is pure.", "It may be. But every gain can also be 0 in a mixed node."),
        ],
        "Why does a random forest offer only some of the features at each node?": [
            right(
                "To make the trees less alike.",
                "Averaging removes more of the variance when the trees make different mistakes.",
            ),
            wrong(
                "To make each tree more accurate.",
                "On the moons a typical tree gets worse. Only the average gets better.",
            ),
            wrong(
                "To remove useless features.",
                "The choice is random, so good features are left out as often as useless ones.",
            ),
        ],
        "A forest of 500 trees has a training accuracy of 1.00, and 0.87 out of bag. The rows are "
        "independent. What accuracy do you expect on new data?": [
            wrong("1.00.", "Most of the trees saw each training row, and simply remember it."),
            right("0.87.", "Out of bag, each row is predicted only by trees that never saw it."),
            wrong(
                "0.87, but a forest of only 50 trees would do better.",
                "Fewer trees leave more variance. Adding trees does not cause overfitting.",
            ),
        ],
    }
)
