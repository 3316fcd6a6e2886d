"""Problems for notebook 20."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart
from .problem import Task, problem


@problem("The Bayes error, and 1-NN's error", "by hand", 2, stub="two_errors = (..., ...)")
def two_errors(random: RandomState) -> Task:
    while True:
        shares = (1 + random.multinomial(7, [1 / 3] * 3)) / 10
        P = np.array([random.randint(1, 6), random.randint(6, 15), random.randint(15, 20)]) / 20
        r, tosses, prior = np.minimum(P, 1 - P), 2 * P * (1 - P), shares @ P
        floor, limit = round(float(shares @ r), 4), round(float(shares @ tosses), 4)
        floors = [floor, float(r.mean()), float(min(prior, 1 - prior))]
        limits = [limit, 2 * floor * (1 - floor), limit / 2]
        if apart(floors, 0.006) and apart(limits, 0.006):
            break
    rows = "\n".join(
        f"| {colour} | {share:g} | {p:g} |"
        for colour, share, p in zip(("green", "amber", "red"), shares, P)
    )

    def summed(values: Array) -> str:
        return " + ".join(rf"{share:g} \times {value:.4g}" for share, value in zip(shares, values))

    return Task(
        text=f"""
A machine's only feature is the colour of its lamp. Class 1 means that it fails within a week.

| lamp | share of the machines | probability of class 1 |
|---|---|---|
{rows}

Find the Bayes error, and the error that 1-NN approaches with very many training rows. (Its
neighbour is then a random machine with the same colour.) Give the pair, in that order, to three
decimal places.
""",
        exercise=Exercise(
            answer=(floor, limit),
            parts=[Part("the Bayes error", "proportion"), Part("the error of 1-NN", "proportion")],
            tolerance=6e-4,
            mistakes={
                "The colours are not equally common: weight each by its share.": (
                    floors[1],
                    float(tosses.mean()),
                ),
                "That is the error of always predicting one class. Decide for each colour.": (
                    floors[2],
                    limit,
                ),
                "That is only an upper bound for 1-NN. Find its error for each colour.": (
                    floor,
                    limits[1],
                ),
                "Two labels can differ in two ways: 1 and 0, or 0 and 1.": (floor, limits[2]),
            },
            clue="Take one colour at a time. How often is each of the two rules wrong there?",
            explanation=rf"""
                At each colour the Bayes classifier is wrong with probability $\min(P, 1 - P)$:
                ${summed(r)} = {floor:g}$.
                1-NN is wrong when two labels differ, with probability $2P(1 - P)$:
                ${summed(tosses)} \approx {limit:g}$.
                It can never be above $2R^*(1 - R^*) = {limits[1]:.3f}$, the Cover–Hart bound.
            """,
        ),
    )


def _lda_score(x: Array, y: Array, x_new: Array) -> Array:
    c0, c1 = x[y == 0].mean(), x[y == 1].mean()
    variance = np.mean((x - np.where(y == 1, c1, c0)) ** 2)
    w = (c1 - c0) / variance
    return w * (x_new - (c0 + c1) / 2) + np.log(y.mean() / (1 - y.mean()))


def _lda_with(
    *, prior: float = 1, pooled: bool = True, midpoint: bool = True, power: float = 1
) -> Callable[..., Array]:
    def score(x: Array, y: Array, x_new: Array) -> Array:
        centres = np.array([x[y == 0].mean(), x[y == 1].mean()])
        variance = np.var(x - pooled * centres[y]) ** power
        middle = centres.mean() if midpoint else x.mean()
        log_odds = np.log(y.mean() / (1 - y.mean()))
        return (centres[1] - centres[0]) / variance * (x_new - middle) + prior * log_odds

    return score


@problem("LDA with one feature", "code", 2, stub="def lda_score(x, y, x_new):\n    return ...")
def lda_score(random: RandomState) -> Task:
    cases = []
    for zeros, ones, gap, spread in [(3, 3, 2, 1), (9, 4, -3, 2), (5, 20, 1, 0.3), (12, 3, 9, 5)]:
        y = random.permutation(np.repeat([0, 1], [zeros, ones]))
        x = (random.randn(len(y)) * spread + gap * y + random.uniform(1, 4)).round(2)
        cases.append((x, y, (3 * random.randn(zeros)).round(1)))
    return Task(
        text=r"""
Two Gaussian classes have one feature, the centres $c_0$ and $c_1$, and the same variance $s^2$. The
density of a class with centre $c$ is proportional to $e^{-(x - c)^2/(2s^2)}$. The odds of class 1
are its prior × density, divided by class 0's prior × density. On paper, simplify the log-odds.

Then write it as a classifier, which is called linear discriminant analysis (LDA). `x` and `y` (0 or
1) are the training arrays. Estimate each centre by its class's mean, and each prior by its class's
share. For $s^2$, take each row's squared distance from its own class's centre, and average over all
the rows. Return the log-odds of class 1 at each entry of the array `x_new`.
""",
        exercise=Exercise(
            answer=_lda_score,
            cases=lambda: cases,
            mistakes={
                "The priors are missing from the intercept.": _lda_with(prior=0),
                "You swapped the priors. Divide class 1's by class 0's.": _lda_with(prior=-1),
                "Measure each row from its own class's centre, not from the overall mean.": (
                    _lda_with(pooled=False)
                ),
                "The densities are equal halfway between the centres, not at the mean of x.": (
                    _lda_with(midpoint=False)
                ),
                "Divide by the variance, not by the SD.": _lda_with(power=0.5),
            },
            clue="Take the logarithm of the ratio of prior × density, and expand both squares.",
            explanation=r"""
                The exponents differ by $[(x - c_0)^2 - (x - c_1)^2]/(2s^2)$. The terms in $x^2$
                cancel, which leaves $\frac{c_1 - c_0}{s^2}\left(x - \frac{c_0 + c_1}{2}\right)$.
                Add $\log(\pi_1/\pi_0)$. The weight is large when the centres are far apart, or the
                variance is small.
            """,
        ),
    )


def _descend(X: Array, t: Array, C: float, eta: float, steps: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        pull = 2 * np.maximum(0, 1 - t * (X @ w))
        w = w - eta * (w - C * (pull * t) @ X)
    return w


def _descent_with(pull: Callable[[Array], Array], penalty: float = 1) -> Callable[..., Array]:
    def descend(X: Array, t: Array, C: float, eta: float, steps: int) -> Array:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            w = w - eta * (penalty * w - C * (pull(t * (X @ w)) * t) @ X)
        return w

    return descend


@problem(
    "A new member of the family",
    "diagnose",
    3,
    stub="""def descend(X, t, C, eta, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        pull = 2 * (1 - t * (X @ w))
        w = w + eta * C * (pull * t) @ X
    return w""",
)
def descend(random: RandomState) -> Task:
    cases = []
    for n, m, C, steps in [(6, 2, 2.0, 5), (9, 3, 0.5, 12), (12, 1, 3.0, 8), (5, 4, 1.0, 1)]:
        t = 2 * (np.arange(n) % 2) - 1
        X = (random.randn(n, m) + t[:, None]).round(1)
        X[0], X[1] = -6, 0.1  # one point far out on its own side, and one close in
        cases.append((X, t, C, float(f"{0.5 / (1 + C * np.sum(X**2)):.1g}"), steps))
    return Task(
        text=r"""
The **squared hinge** loss is $\max(0, 1 - tz)^2$. This function should take `steps` steps of
gradient descent, of size `eta` and from $w = 0$, on

$$C \sum_i \max(0, 1 - t_i z_i)^2 + \tfrac12\lVert w\rVert^2, \qquad z = w \cdot x.$$

There is no intercept. In the code, `pull` should be minus the slope of the loss with respect to
$tz$.

The function has two faults. Adding a point far away on its correct side turns the boundary. And
after enough steps, $w$ is the same whatever $C$ is. Fix both faults.
""",
        exercise=Exercise(
            answer=_descend,
            cases=lambda: cases,
            mistakes={
                "Both faults are still there. Is `pull` right for tz > 1? Where is the penalty?": (
                    _descent_with(lambda tz: 2 * (1 - tz), 0)
                ),
                "The penalty is right. But `pull` must be 0 for tz > 1.": _descent_with(
                    lambda tz: 2 * (1 - tz)
                ),
                "The pull is right. But the step still lacks the penalty's gradient.": (
                    _descent_with(lambda tz: 2 * np.maximum(0, 1 - tz), 0)
                ),
                "That is the plain hinge's pull. This loss is its square.": _descent_with(
                    lambda tz: 1.0 * (tz < 1)
                ),
                "The slope of a square has a factor of 2.": _descent_with(
                    lambda tz: np.maximum(0, 1 - tz)
                ),
            },
            clue="Sketch the loss and its slope. Then differentiate each term of the sum.",
            explanation=r"""
                The pull $2(1 - tz)$ belongs to the squared loss, and is negative beyond $tz = 1$.
                The squared hinge is flat there, so its pull is $2\max(0, 1 - tz)$. And the step
                lacked the penalty's gradient, $w$. Without a penalty, $C$ only multiplies the
                cost, and does not change the best $w$.
            """,
        ),
    )


def _floor(cells: Array, y: Array) -> float:
    """The error of predicting the commoner class in each cell."""
    return float(sum(np.bincount(y[cells == c], minlength=2).min() for c in set(cells)) / len(y))


@problem("Rows, model or features?", "new data", 3, stub="three_errors = (..., ..., ...)")
def three_errors(random: RandomState) -> Task:
    while True:
        heat, shake = random.randint(1, 6, 4000), random.randint(0, 2, 4000)
        score = random.uniform(0.7, 1.1) * ((heat - 3) ** 2 - 2) + random.uniform(3, 5) * (
            shake - 0.5
        )
        y = (random.rand(4000) < sigmoid(score)).astype(int)
        cuts = [float(np.mean((heat > cut) != y)) for cut in range(6)]
        line, alone = min(*cuts, *(1 - e for e in cuts)), _floor(heat, y)
        both, other = _floor(2 * heat + shake, y), _floor(shake, y)
        baseline = float(min(y.mean(), 1 - y.mean()))
        if (
            apart([line, alone, both], 0.02)
            and apart([both, other], 0.01)
            and baseline > line + 0.01
        ):
            break
    answer: Any = tuple(round(error, 5) for error in (line, alone, both))
    return Task(
        text="""
A factory has recorded 4,000 metal parts. `given.heat` is the oven's setting, from 1 to 5, and
`given.y` is 1 if the part cracked. A linear classifier on `heat` does poorly, and the manager
offers to record ten times as many parts. An engineer prefers to use a second feature:
`given.shake` is 1 if the part was shaken while it cooled, and otherwise 0.

There are so many rows for each value that you may take their shares as the true probabilities.
Find the lowest error on these rows that is possible for

1. a linear classifier on `heat`: one cut, with either class on either side;
2. any classifier on `heat`;
3. any classifier on `heat` and `shake`.

Give the three errors, in that order, to three decimal places.
""",
        given={"heat": heat, "shake": shake, "y": y},
        exercise=Exercise(
            answer=answer,
            parts=[
                Part(
                    "the error of a linear classifier",
                    "proportion",
                    advice="Try every cut, with each class on each side.",
                ),
                Part("the error of any classifier on heat", "proportion"),
                Part("the error with both features", "proportion"),
            ],
            tolerance=6e-4,
            mistakes={
                "Those are accuracies. Give the errors.": tuple(1 - error for error in answer),
                "That is the error with no cut. Try every cut, with each class on each side.": (
                    baseline,
                    alone,
                    both,
                ),
                "That error is for `shake` alone. Decide for each pair of values.": (
                    line,
                    alone,
                    other,
                ),
            },
            clue="Group the rows that a classifier cannot tell apart. What is best in each group?",
            explanation=f"""
```python
heat, shake, y = given.heat, given.shake, given.y

def lowest(cells):  # in each group of equal values, the rarer class is misclassified
    counts = [np.bincount(y[cells == c], minlength=2) for c in np.unique(cells)]
    return sum(pair.min() for pair in counts) / len(y)

line = min(lowest(heat > cut) for cut in range(1, 5))
three_errors = (line, lowest(heat), lowest(2 * heat + shake))
```

The best cut has an error of {line:.3f}, and more rows would not lower it. Parts crack at both
low and high settings, and one cut cannot describe that. A more flexible model removes this bias.
It reaches the Bayes error for `heat`, {alone:.3f}. Only the new feature lowers the Bayes error
itself, to {both:.3f}.
""",
        ),
    )
