"""Problems for notebook 16."""

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Task, problem


@problem("From the study to the town", "by hand", 2, stub="in_town = (..., ...)  # precision, cost")
def in_town(random: RandomState) -> Task:
    while True:
        TP, FP = random.randint(140, 191), 2 * random.randint(8, 41)
        ill, miss = 100 * random.randint(1, 7), random.randint(5, 31)
        FN, TN, well = 200 - TP, 400 - FP, 10_000 - ill
        found, missed, false = ill * TP / 200, ill * FN / 200, well * FP / 400
        precision, cost = found / (found + false), false + miss * missed
        wrong_rate = well * FP / (TP + FP)
        if abs(false - missed) > 1:  # or swapping the costs would change nothing
            break
    text = rf"""
A screening test was tried in a study:

| | no alarm | alarm |
|---|---|---|
| **healthy** | {TN} | {FP} |
| **ill** | {FN} | {TP} |

It will now be used, at the same threshold, on a town of 10,000 people, of whom {ill} are ill.
Assume that the test works on ill and on healthy people just as it did in the study. A false alarm
costs 1, and a miss costs {miss}. Find the precision in the town (to three decimals), and the
expected total cost (to within 1).
"""
    exercise = Exercise(
        answer=(round(precision, 4), round(cost, 2)),
        parts=[
            Part("the precision", "proportion", tolerance=0.0011),
            Part("the total cost", tolerance=1),
        ],
        mistakes={
            "That is the study's precision. Illness is much rarer in the town.": (
                TP / (TP + FP),
                cost,
            ),
            "You have swapped the cost of a false alarm and the cost of a miss.": (
                precision,
                miss * false + missed,
            ),
            "That cost is the study's. Count the town's mistakes.": (
                precision,
                FP + miss * FN,
            ),
            "The false positive rate is a share of the healthy, not of the alarms.": (
                found / (found + wrong_rate),
                wrong_rate + miss * missed,
            ),
        },
        clue="Which two rates stay the same in the town? Use them to fill in the town's table.",
        explanation=rf"""
            The recall, {TP}/200, and the false positive rate, {FP}/400, stay the same. Of the
            {ill} ill, you expect to find {found:g} and miss {missed:g}. Of the {well} healthy,
            {false:g} get a false alarm. The precision is ${found:g}/({found:g} + {false:g}) =
            {precision:.3f}$, and the cost is ${false:g} + {miss} \times {missed:g} = {cost:g}$.
        """,
    )
    return Task(text=text, exercise=exercise)


def _calibration_gap(y: Array, p: Array, edges: Array) -> float:
    total = 0.0
    for low, high in zip(edges, edges[1:]):
        inside = (low < p) & (p <= high)
        total += abs(np.sum(p[inside] - y[inside]))  # the group's size times its gap
    return total / len(y)


def _gaps(y: Array, p: Array, edges: Array, closed_on_right: bool = True) -> tuple[Array, Array]:
    """The signed gap and the size of each group that is not empty."""
    group = np.digitize(p, edges, closed_on_right)
    used, sizes = np.unique(group, return_counts=True)
    return np.array([np.mean((p - y)[group == g]) for g in used]), sizes


def _mean_gap(gaps: Array, sizes: Array) -> float:
    return float(np.abs(gaps) @ sizes / sizes.sum())


@problem(
    "One number for a calibration curve",
    "code",
    2,
    stub="def calibration_gap(y, p, edges):\n    return ...",
)
def calibration_gap(random: RandomState) -> Task:
    cases = [
        (np.array([0, 1, 1, 0, 1]), np.array([0.25, 0.5, 0.75, 0.75, 1]), np.array([0, 0.5, 1])),
        (np.array([1, 0, 0, 0]), np.array([0.1, 0.2, 0.9, 0.2]), np.array([0, 0.2, 0.4, 0.6, 1])),
    ]
    for n, edges in [(12, [0, 1]), (30, [0, 0.1, 0.3, 1]), (80, [0, 0.25, 0.5, 0.75, 1])]:
        p = random.randint(1, 21, n) / 20
        cases.append((1 * (random.rand(n) < 0.2 + 0.5 * p), p, np.array(edges, float)))
    text = r"""
Describe a calibration curve with one number. The array `edges` holds increasing numbers from 0
to 1. Each two neighbouring numbers, `low` and `high`, define a group: the rows whose probability
has `low < p <= high`. (No `p` is 0.)

A group's *gap* is the absolute difference between its mean $\hat p$ and its share of positives.
Return the mean of the gaps, with each group weighted by its number of rows. A group may be empty.
The labels `y` are 0 and 1. This is often called the *expected calibration error*.
"""
    exercise = Exercise(
        answer=_calibration_gap,
        cases=lambda: cases,
        mistakes={
            "Weight each group's gap by its number of rows.": (
                lambda *case: np.abs(_gaps(*case)[0]).mean()
            ),
            "Gaps of opposite signs must not cancel: take each group's absolute value.": (
                lambda y, p, edges: abs(np.mean(p - y))
            ),
            "Average within each group first, and only then take the absolute value.": (
                lambda y, p, edges: np.mean(abs(p - y))
            ),
            "A probability that equals a number in `edges` belongs to the group below it.": (
                lambda y, p, edges: _mean_gap(*_gaps(y, p, edges, closed_on_right=False))
            ),
        },
        clue="Loop over `zip(edges, edges[1:])`, and select the rows of each group.",
        explanation=r"""
            A group's size times its gap is $\lvert\sum (\hat p - y)\rvert$ over its rows, which is
            0 for an empty group. Do not use this number alone: giving everyone the prevalence
            scores a perfect 0, but it does not say who is positive.
        """,
    )
    return Task(text=text, exercise=exercise)


def _lowest_cost(y: Array, p: Array, alarm_cost: float, miss_cost: float) -> float:
    costs = []
    for tau in np.append(p, np.inf):
        false_alarms, misses = np.sum(p[y == 0] >= tau), np.sum(p[y == 1] < tau)
        costs.append(alarm_cost * false_alarms + miss_cost * misses)
    return min(costs)


def _with_bugs(case: tuple, rates: bool, silent: bool) -> float:
    y, p, a, m = case
    count = np.mean if rates else np.sum
    taus = [*p, np.inf] if silent else p
    return min(a * count(p[y == 0] >= tau) + m * count(p[y == 1] < tau) for tau in taus)


@problem(
    "A total cost that is too low",
    "diagnose",
    3,
    stub="""def lowest_cost(y, p, alarm_cost, miss_cost):
    costs = []
    for tau in p:
        false_alarms = np.mean(p[y == 0] >= tau)
        misses = np.mean(p[y == 1] < tau)
        costs.append(alarm_cost * false_alarms + miss_cost * misses)
    return min(costs)""",
)
def lowest_cost(random: RandomState) -> Task:
    cases = [
        (np.array([0, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.4, 0.2, 0.1]), 2, 3),  # silence wins
        (np.array([0, 0, 1]), np.array([0.9, 0.6, 0.2]), 5, 2),  # it wins by rates too
        (np.array([1, 0, 1, 0]), np.array([0.1, 0.3, 0.8, 0.5]), 1, 9),  # alarms for all win
        (np.array([0, 1, 0, 1, 0]), np.array([0.5, 0.5, 0.2, 1.0, 0.5]), 1.5, 4),
    ]
    for n in (20, 60, 150):
        p = random.randint(1, 60, n) / 100
        y = np.r_[0, 1, 1 * (random.rand(n - 2) < p[2:] / 2)]
        cases.append((y, p, random.randint(1, 4), random.randint(4, 15)))
    cases.append((np.array([0, 1]), np.array([1, 0.5]), 5, 2))  # a threshold of 1 is not silence
    # A grid misses these gaps. They still have room for a threshold such as p + 1e-8.
    low = random.uniform(0.1, 0.9)
    for pair in [(0.001, 0.002), (low, low + 3e-8), (low / 3, low / 3 + 3e-8)]:
        cases.append((np.array([0, 1]), np.array(pair), 1, 1))
    text = """
This function should return the lowest total cost that *any* threshold gives on these rows: the
number of false alarms times `alarm_cost`, plus the number of misses times `miss_cost`. The labels
`y` are 0 and 1, and a row gets an alarm when its `p` is at least the threshold.

It has two bugs. One makes the cost far too low. The other matters only when the model is of no
use at all. Correct both.
"""
    exercise = Exercise(
        answer=_lowest_cost,
        cases=lambda: cases,
        mistakes={
            "Both bugs are still there. Does the cost grow if you list every row twice?": (
                lambda *case: _with_bugs(case, rates=True, silent=False)
            ),
            "The counts are right now. Which decision does no threshold in `p` make?": (
                lambda *case: _with_bugs(case, rates=False, silent=False)
            ),
            "All thresholds are tried now. But the cost needs numbers of mistakes, not shares.": (
                lambda *case: _with_bugs(case, rates=True, silent=True)
            ),
        },
        clue=r"""
            Work out by hand what it should return for `y = [1, 0, 0]` and `p = [0.1, 0.5, 0.9]`.
        """,
        explanation="""
            `np.mean` gave the share of mistakes in each class, but a total cost needs their number.
            Also, every threshold taken from `p` raises at least one alarm, so "always no" was never
            tried. Keep taking the thresholds from `p`: a fixed grid can miss the best one, when two
            values of `p` are close together. This cost is the lowest for these rows. On new rows,
            the same threshold will tend to cost more.
        """,
    )
    return Task(text=text, exercise=exercise)


@problem("The missing good parts", "new data", 3, stub="inspection = (..., ...)  # alarms, cost")
def inspection(random: RandomState) -> Task:
    from ..algorithms.logistic import LogisticRegression

    while True:
        kept, miss = int(random.choice([4, 5, 8, 10])), random.randint(12, 31)
        centre = random.uniform(0.7, 1.2, 3) * random.choice([-1, 1], 3)
        y, y_new = (1 * (random.rand(n) < 0.04) for n in (3000, 1500))
        y = y[(y == 1) | (np.arange(len(y)) % kept == 0)]
        X, X_new = ((random.randn(len(t), 3) + np.outer(t, centre)).round(2) for t in (y, y_new))
        z = LogisticRegression().fit(X, y).decision_function(X_new)
        cuts = np.array([np.log(kept / miss), -np.log(miss), np.log(kept), -np.log(kept * miss)])
        clear = np.abs(z[:, None] - cuts).min(axis=1) > 0.03  # so that every solver agrees
        X_new, y_new, z = X_new[clear], y_new[clear], z[clear]
        false, missed = (z[y_new == 0, None] >= cuts).sum(0), (z[y_new == 1, None] < cuts).sum(0)
        alarms = false + y_new.sum() - missed
        results = list(zip(alarms.tolist(), (false + miss * missed).tolist()))
        if len(set(results)) == len(results):
            break
    text = rf"""
A factory measures three things about each part; a faulty part has label 1. To save space, it stored
every faulty part but only **one good part in {kept}**. That archive is `given.X` and `given.y`.
Today's parts, good and faulty alike, are `given.X_new` and `given.y_new`.

Fit logistic regression to the archive, with $C = 1$, no class weights and no standardizing. Good
parts are {kept} times too rare in the archive, so the model's odds of a fault,
$\hat p/(1 - \hat p)$, are {kept} times too large. Correct its probabilities for this.

A false alarm costs 1 and a miss costs {miss}. Find the threshold from these costs, without tuning.
How many alarms do you raise on today's parts, and what is the total cost of your mistakes? Give two
whole numbers.
"""
    exercise = Exercise(
        answer=results[0],
        parts=[Part("the number of alarms", "count"), Part("the total cost", "count")],
        mistakes={
            "Correct the probabilities: the archive makes faults look too common.": results[1],
            "A threshold of 0.5 suits only equal costs.": results[2],
            "The correction goes the wrong way: the true odds are lower.": results[3],
        },
        clue="The score is the logarithm of the odds. How does it change if you divide the odds?",
        explanation=rf"""
            Keeping one good part in {kept} multiplies the odds by {kept}. The score is the
            logarithm of the odds. So subtract $\log {kept}$ from it, and use
            $\tau = 1/{1 + miss}$.

            ```python
            z = c3.LogisticRegression().fit(given.X, given.y).decision_function(given.X_new)
            alarm = c3.sigmoid(z - np.log({kept})) >= 1 / {1 + miss}
            false_alarms, misses = alarm[given.y_new == 0].sum(), (~alarm)[given.y_new == 1].sum()
            inspection = int(alarm.sum()), int(false_alarms + {miss} * misses)
            ```

            Of the {alarms[0]} alarms, {false[0]} are false. The misses cost {miss * missed[0]}.
        """,
    )
    return Task(
        text=text, exercise=exercise, given={"X": X, "y": y, "X_new": X_new, "y_new": y_new}
    )
