"""Problems for notebook 17."""

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.sigmoid import sigmoid
from ..algorithms.softmax_cost import softmax
from ..checking.exercise import Exercise
from .posing import apart
from .problem import Task, problem


@problem("One step of Newton's method", "by hand", 2, stub="new_weight = ...")
def new_weight(random: RandomState) -> Task:
    while True:
        w = float(random.choice([-1, 1]) * random.randint(2, 9) / 10)
        x, y = np.sort(random.choice([-3, -2, -1, 1, 2, 3, 4], 4, False)), random.randint(2, size=4)
        p = sigmoid(w * x).round(2)
        slope, S = float((p - y) @ x), p * (1 - p)
        H = float(S @ x**2)
        mistakes = {
            "The sign is wrong: subtract the slope divided by the curvature.": (w + slope / H),
            "That is gradient descent with η = 1. Divide the slope by the curvature.": w - slope,
            "In the curvature, multiply each x² by its p̂(1 − p̂).": w - slope / float(x @ x),
            "The curvature is the sum of p̂(1 − p̂)x².": w - slope / float(S.sum()),
            "That is the step. Add it to the old weight.": -slope / H,
        }
        if len({*np.sign((2 * y - 1) * x)}) == 2 and apart(
            [w - slope / H, *mistakes.values()], 0.05
        ):
            break
    rows = "\n".join(f"| ${a}$ | {b} | {c:.2f} |" for a, b, c in zip(x, y, p))
    return Task(
        text=rf"""A model has one weight and no intercept: $\hat p = \sigma(wx)$. At $w = {w:g}$ it
gives these probabilities.

| $x$ | $y$ | $\hat p$ |
|---|---|---|
{rows}

Take one step of Newton's method (Part 2 of the lesson): subtract from $w$ the slope of the cost,
divided by its curvature. The cost is the log-loss, with no penalty. Each row adds $(\hat p - y)\,x$
to the slope, and $\hat p (1 - \hat p)\,x^2$ to the curvature. Use the table's rounded $\hat p$, and
give the new $w$ to two decimals.""",
        exercise=Exercise(
            answer=round(w - slope / H, 4),
            tolerance=0.011,
            mistakes=mistakes,
            clue=r"""
                Find what each row adds to the slope, and to the curvature. Then add up the rows.
            """,
            explanation=rf"""
                The slope is $\sum_i (\hat p_i - y_i)\,x^{{(i)}} = {slope:.2f}$. The curvature is
                $\sum_i \hat p_i (1 - \hat p_i)\,(x^{{(i)}})^2 = {H:.4f}$. So the new weight
                is ${w:g} - ({slope:.2f})/{H:.4f} = {w - slope / H:.2f}$.
            """,
        ),
    )


def _cross_entropy(Z: Array, y: Array) -> float:
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_sum_exp = np.log(np.exp(shifted).sum(axis=1))
    return np.sum(log_sum_exp - shifted[np.arange(len(Z)), y])


def _own(table: Array, y: Array) -> Array:
    return table[np.arange(len(y)), y]


@problem("A cost that stays finite", "code", 2, stub="def cross_entropy(Z, y):\n    return ...")
def cross_entropy(random: RandomState) -> Task:
    shapes = [(2, 3), (4, 4), (1, 2), (7, 5)]
    cases = [(random.randn(n, M).round(1), random.randint(M, size=n)) for n, M in shapes]
    extreme = np.array([[1000, 0, -1000], [-1000, -999, -998], [1000, 1000, 999]])
    cases.append((extreme + random.rand(3, 3).round(1), np.array([2, 0, 1])))
    return Task(
        text=r"""Write softmax regression's cost $J$: the sum of the rows' log-losses. `Z` has a row
of scores for each example, and `y` holds each row's class as 0, 1, 2, … Scores may be as large as
$\pm 1000$. Your $J$ must be right even when the true class's probability is too small to store.""",
        exercise=Exercise(
            answer=_cross_entropy,
            cases=lambda: cases,
            mistakes={
                "A probability was rounded to 0 before you took its log. Use log-sum-exp.": (
                    lambda Z, y: -np.log(_own(softmax(Z), y)).sum()
                ),
                "exp(1000) overflows. Shift each row first.": (
                    lambda Z, y: np.sum(np.log(np.exp(Z).sum(axis=1)) - _own(Z, y))
                ),
                "That is the mean loss. J is the sum.": lambda Z, y: _cross_entropy(Z, y) / len(y),
                "That is the log-likelihood. J is its negative.": (
                    lambda Z, y: -_cross_entropy(Z, y)
                ),
            },
            clue="Write one row's loss in terms of its scores, with no probability in it.",
            explanation="""
                A row's loss is its log-sum-exp minus its true class's score. A shift changes both
                by the same amount, so shift each row until its largest score is 0. The sum of the
                powers is then at least 1, and its logarithm is safe.
            """,
        ),
    )


def _gradient(W: Array, X: Array, y: Array) -> Array:
    powers = np.exp(X @ W.T)
    errors = powers / powers.sum(axis=1, keepdims=True)
    errors[np.arange(len(X)), y] -= 1
    return errors.T @ X


def _whole_columns(W: Array, X: Array, y: Array) -> Array:
    errors = softmax(X @ W.T)
    errors[:, y] -= 1
    return errors.T @ X


@problem(
    "Right for one row",
    "diagnose",
    3,
    stub="""def gradient(W, X, y):
    powers = np.exp(X @ W.T)
    errors = powers / powers.sum(axis=1, keepdims=True)
    errors[:, y] -= 1
    return errors.T @ X""",
)
def gradient(random: RandomState) -> Task:
    cases = [
        (random.randn(M, m).round(1), random.randn(n, m).round(1), random.permutation(n) % M)
        for n, m, M in [(3, 2, 3), (5, 1, 2), (2, 3, 4), (9, 4, 3)]
    ]
    return Task(
        text="""This function should give the gradient of softmax regression's cost, with no
intercepts and no penalty. `W` has a row for each class, and `y` holds the classes as 0, 1, 2, …
The scores are small.

Its result is correct whenever `X` has a single row. But on a whole training set, gradient descent
with it learns nothing. Also, shuffling the labels does not change its result. Find the bug, and
fix it.""",
        exercise=Exercise(
            answer=_gradient,
            cases=lambda: cases,
            mistakes={
                "The bug is still there. Print `errors` for two rows of different classes.": (
                    _whole_columns
                ),
                "Now no label is used at all. Subtract 1 from one entry of each row.": (
                    lambda W, X, y: softmax(X @ W.T).T @ X
                ),
                "The sign is wrong: the cost's gradient has p̂ − y.": (
                    lambda W, X, y: -_gradient(W, X, y)
                ),
                "The cost is a sum over the rows, not a mean.": (
                    lambda W, X, y: _gradient(W, X, y) / len(y)
                ),
            },
            clue="What should each row of `errors` add up to? Does it?",
            explanation="""
                `errors[:, y]` picks whole columns. So in every row, it subtracts 1 for every class
                that occurs anywhere in `y`. It should subtract 1 only for the row's own class. Use
                `errors[np.arange(len(y)), y]`, or subtract a one-hot table. Always test a gradient
                on several rows.
            """,
        ),
    )


WAYS = ("walking", "cycling", "the bus")


@problem("How people travel to work", "new data", 3, stub="factor = ...")
def factor(random: RandomState) -> Task:
    from ..algorithms.logistic import LogisticRegression
    from ..algorithms.softmax import SoftmaxRegression

    while True:
        X = np.c_[random.uniform(0.2, 6, 300), random.exponential(1, 300)].round(1)
        per_km = np.cumsum([0, *random.uniform(0.4, 1.1, 2)])
        Z = (X[:, :1] - [0, 2, 3]) * per_km + X[:, 1:] * [0, -0.6, 0.5]
        y = (Z + random.gumbel(size=Z.shape)).argmax(axis=1)  # a draw from softmax(Z)
        k, j = [(1, 0), (2, 1), (2, 0)][random.randint(3)]
        w, by_rest = (
            Model().fit(X, y).coef_[:, 0] for Model in (SoftmaxRegression, LogisticRegression)
        )
        answer = float(np.exp(w[k] - w[j]))
        mistakes = {
            "One class's weight means little alone. Compare the two classes' scores.": np.exp(w[k]),
            "That is the change in the scores' difference. Turn it into a factor.": w[k] - w[j],
            "You divided the two probabilities in the wrong order.": 1 / answer,
            "That comes from one-vs-rest. Fit softmax.": np.exp(by_rest[k] - by_rest[j]),
        }
        if answer < 6 and apart([answer, *mistakes.values()], 0.06):
            break
    return Task(
        text=f"""A made-up survey records 300 journeys to work. The columns of `given.X` are the
distance in km and the rain in mm. `given.y` is 0 for walking, 1 for cycling and 2 for the bus.

Fit softmax regression with $C = 1$ to all the rows, without scaling them. Take the probability of
**{WAYS[k]}** divided by that of **{WAYS[j]}**. By what factor does one more kilometre multiply
this ratio, in the same weather? Give two decimals.""",
        given={"X": X, "y": y},
        exercise=Exercise(
            answer=round(answer, 4),
            tolerance=0.02,
            mistakes=mistakes,
            clue="Divide one softmax probability by another. What cancels?",
            explanation=rf"""
                The denominators cancel, so $\hat p_{k}/\hat p_{j} = e^{{z_{k} - z_{j}}}$. One
                more kilometre adds ${w[k]:.3f}$ to $z_{k}$ and ${w[j]:.3f}$ to $z_{j}$. So it
                multiplies the ratio by {answer:.2f}, at any distance and in any weather.

                ```python
                w = c3.SoftmaxRegression(C=1).fit(given.X, given.y).coef_[:, 0]
                factor = np.exp(w[{k}] - w[{j}])
                ```
            """,
        ),
    )
