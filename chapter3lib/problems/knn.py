"""Problems for notebook 14."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.minkowski import minkowski
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Task, problem

__all__ = ["columns", "left_out_accuracy", "must_look", "nearest"]


@problem("Which apple is nearest?", "by hand", 1, stub="nearest = (..., ..., ...)")
def nearest(random: RandomState) -> Task:
    while True:
        sd = np.array([random.choice([0.5, 2]), random.choice([20, 25, 50])])
        query = np.array([random.randint(7, 10), 5 * random.randint(28, 37)])
        gaps = random.randint(-6, 7, (4, 2)) * [0.5, 10]
        raw, scaled = np.abs(gaps).sum(axis=1), np.abs(gaps / sd).sum(axis=1)
        before, after = int(raw.argmin()), int(scaled.argmin())
        distance, straight = float(scaled[after]), np.hypot(*gaps[after] / sd)
        clear = len(set(raw)) == len(set(scaled.round(6))) == 4 and gaps[after].all()
        if clear and before != after and distance - straight > 0.05:
            break
    return Task(
        text=dedent(f"""
            A new apple is {query[0]} cm wide and weighs {query[1]} g. Here are four stored ones. In
            the whole training set, the standard deviations are {sd[0]:g} cm and {sd[1]:g} g.

            | apple | 0 | 1 | 2 | 3 |
            |---|---|---|---|---|
            | width (cm) | {" | ".join(f"{x:g}" for x in query[0] + gaps[:, 0])} |
            | weight (g) | {" | ".join(f"{x:g}" for x in query[1] + gaps[:, 1])} |

            Use the Manhattan distance. Give three answers: the nearest apple in the recorded units,
            the nearest apple after standardizing, and its standardized distance, to two decimals.
        """),
        exercise=Exercise(
            answer=(before, after, round(distance, 2)),
            parts=[
                Part("the nearest apple as recorded", "count", tolerance=0),
                Part("the nearest apple after standardizing", "count", tolerance=0),
                Part(
                    "the standardized distance",
                    share=2,
                    advice="Divide each gap by its feature's standard deviation, and then add.",
                ),
            ],
            tolerance=0.005,
            mistakes={
                "That is the Euclidean distance. Manhattan adds the gaps.": (
                    (before, after, straight)
                ),
                "That distance is in the recorded units.": ((before, after, raw[after])),
                "The two apples are swapped: as recorded comes first.": (after, before, distance),
            },
            clue="Does a gap change if you subtract the same mean from both apples?",
            explanation=f"""
                As recorded, the distances are {", ".join(f"{d:g}" for d in raw)}, so apple {before}
                is nearest. Standardizing subtracts the same mean from both apples, which leaves
                each gap as it was, and then divides it by the standard deviation. The distances
                become {", ".join(f"{d:.2f}" for d in scaled)}, and apple {after} is nearest. A gram
                no longer counts as much as a centimetre.
            """,
        ),
    )


def _left_out_accuracy(X: Array, y: Array) -> float:
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    np.fill_diagonal(distances, np.inf)
    return np.mean(y[distances.argmin(axis=1)] == y)


def _labelled() -> list[tuple]:
    random = np.random.RandomState(0)
    cases = [
        (np.array([[0], [1], [3], [7]]), np.array([0, 0, 1, 1])),
        (
            np.array([[0.0], [1], [3], [50], [50]]),
            np.array([0, 0, 0, 0, 1]),
        ),  # copies that disagree
        (np.array([[0.0], [1], [3], [50], [50]]), np.array([0, 0, 0, 1, 1])),  # and that agree
        (np.array([[0.0, 1], [2, 2]]), np.array([0, 1])),
    ]
    sizes: list[tuple] = [
        (60, 2, [0, 1], 1),
        (45, 6, [-1, 4, 9], 1e4),
        (50, 3, ["a", "b", "c"], 0.01),
    ]
    return cases + [(size * random.randn(n, m), random.choice(c, n)) for n, m, c, size in sizes]


def _copying(distances: Array, y: Array) -> float:
    return float(np.mean(y[distances.argmin(axis=1)] == y))


@problem(
    "Leave one row out",
    "code",
    2,
    stub='''def left_out_accuracy(X, y):
    """X has one row per example, and y holds their labels, of any kind."""
    return ...''',
)
def left_out_accuracy(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            With $k = 1$, the training accuracy tells you nothing, because each row is its own
            nearest neighbour. So classify each row by its nearest *other* row, in Euclidean
            distance. Return the share of rows that are classified correctly. Two rows may have the
            same measurements. You may assume that no row has a tie for its nearest other row.
        """),
        exercise=Exercise(
            answer=_left_out_accuracy,
            cases=_labelled,
            mistakes={
                "Each row is still its own nearest neighbour.": (
                    lambda X, y: _copying(minkowski(X, X, 2), y)
                ),
                "A copy at distance 0 can be the nearest row. Leave out only the row itself.": (
                    lambda X, y: _copying(
                        np.where(minkowski(X, X, 2) > 0, minkowski(X, X, 2), np.inf), y
                    )
                ),
                "If a row has a copy, the second in the sorted list can be the row itself.": (
                    lambda X, y: np.mean(y[minkowski(X, X, 2).argsort(kind="stable")[:, 1]] == y)
                ),
                "That is the number of rows that are right. Return their share.": (
                    lambda X, y: len(y) * _left_out_accuracy(X, y)
                ),
            },
            clue="Build the table of all distances. Which entries must never be chosen?",
            explanation="""
                An infinite distance on the diagonal takes each row out of its own search. This is
                *leave-one-out* cross-validation, with as many folds as rows. Most models would need
                $n$ fits for it, but KNN needs only one table of distances.
            """,
        ),
    )


def _must_look(query: Array, feature: int, split: float, found: list[float], k: int) -> bool:
    if len(found) < k:
        return True
    return abs(query[feature] - split) <= sorted(found)[k - 1]


def _splits() -> list[tuple]:
    states = [([3.0, 0.5, 2.0, 6.0], k) for k in (1, 2, 3, 4, 5)] + [([], 1), ([0.25], 3)]
    queries = [(np.array([1.0, 4.0]), 0), (np.array([9, -1, 2]), 2), (np.array([0.5]), 0)]
    return [
        (query, feature, float(query[feature]) + gap, found, k)
        for found, k in states
        for query, feature in queries
        for gap in (-7, -2.5, -1, 0.25, 0.5, 1, 2, 2.5, 4, 7)
    ]


@problem(
    "A search that misses neighbours",
    "diagnose",
    3,
    stub="""def must_look(query, feature, split, found, k):
    if len(found) == 0:
        return True
    return abs(query[feature] - split) <= min(found)""",
)
def must_look(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            A KD-tree is a faster search for neighbours. It has cut the points into two halves,
            at the value `split` of column `feature`. Every point on the other side of this split
            is at least as far from the query as the split is. So the search can often skip them.

            The list `found` holds the distances of all the points measured so far, in no order.
            This function should say whether a point on the other side could still be among the `k`
            nearest, or tie with the last of them. With $k = 1$ it works. With $k = 5$ the search
            often returns wrong neighbours, and sometimes too few. Correct the function, so that it
            returns `True` when the search must look on the other side, and only then.
        """),
        exercise=Exercise(
            answer=_must_look,
            cases=_splits,
            mistakes={
                "That is safe, but it looks too often. Only the k nearest points so far matter.": (
                    lambda q, j, s, found, k: len(found) < k or abs(q[j] - s) <= max(found)
                ),
                "One fault is left. What if fewer than k points have been measured?": (
                    lambda q, j, s, found, k: not found or abs(q[j] - s) <= max(sorted(found)[:k])
                ),
                "One fault is left. Compare with the k-th nearest point, not with the nearest.": (
                    lambda q, j, s, found, k: len(found) < k or abs(q[j] - s) <= min(found)
                ),
                "`found` is in no order. Sort it before you take the k-th.": (
                    lambda q, j, s, found, k: len(found) < k or abs(q[j] - s) <= found[k - 1]
                ),
            },
            clue="The function never uses `k`. How near must a point be, to be a neighbour?",
            explanation="""
                A new point becomes a neighbour if it is nearer than the $k$-th nearest so far. And
                until $k$ points have been measured, *any* point becomes a neighbour, however far
                it is. At $k = 1$ these two rules are the same as the old code. That is why a test
                with one neighbour found nothing wrong.
            """,
        ),
    )


def _accuracies(X: Array, y: Array, held: Array, y_held: Array, k: int) -> Array:
    """With the first column, the first two, and so on."""
    squared = ((held.T[:, :, None] - X.T[:, None]) ** 2).cumsum(axis=0)
    votes = y[squared.argpartition(k)[..., :k]].mean(axis=2)
    return np.mean((votes > 0.5) == y_held, axis=1)


@problem("More sensors, worse answers", "new data", 4, stub="columns = (..., ..., ...)")
def columns(random: RandomState) -> Task:
    while True:
        labels, k = random.permutation(280) % 2, int(random.choice([3, 5, 7]))
        useful = np.arange(25) < random.randint(2, 7)
        units = 10 ** random.uniform(-1, 2, 25)
        rows = (random.randn(280, 25) + np.outer(labels, useful)) * units
        X, y, held, y_held = rows[:80], labels[:80], rows[80:], labels[80:]
        scores = _accuracies(X / X.std(axis=0), y, held / X.std(axis=0), y_held, k)
        second, first = scores.argsort()[-2:].tolist()
        top, whole = float(scores[first]), float(scores[-1])
        if top > scores[second] and top - whole > 0.04:
            raw = _accuracies(X, y, held, y_held, k)
            if abs(raw[-1] - whole) > 0.002:
                break
    return Task(
        text=dedent(f"""
            A pump has 25 sensors, in all kinds of units. An engineer has ordered the columns with
            the most promising first. `given.X` and `given.y` hold 80 runs, labelled 1 if the pump
            failed. Another 200, `given.X_held` and `given.y_held`, are held out.

            Use KNN with $k = {k}$ and the Euclidean distance, and prepare the features as the
            lesson advises. Try the first $m$ columns, for each $m$ from 1 to 25. Give the best $m$,
            its held-out accuracy, and the accuracy with all 25, to three decimals.
        """),
        given={"X": X, "y": y, "X_held": held, "y_held": y_held},
        exercise=Exercise(
            answer=(first + 1, top, whole),
            parts=[
                Part("the best m", "count", tolerance=0),
                Part("the accuracy with the best m", "proportion"),
                Part("the accuracy with all 25 columns", "proportion"),
            ],
            tolerance=0.001,
            mistakes={
                "You used the raw features, so the columns with the largest spread count most.": (
                    (raw.argmax() + 1, raw.max(), raw[-1])
                ),
                "A position in a Python list counts from 0. Add 1, to get the number of columns.": (
                    (first, top, whole)
                ),
            },
            clue="Standardize both sets with the training rows' means and standard deviations.",
            explanation=f"""
                ```python
                from sklearn.neighbors import KNeighborsClassifier
                from sklearn.pipeline import make_pipeline
                from sklearn.preprocessing import StandardScaler

                model = make_pipeline(StandardScaler(), KNeighborsClassifier({k}))
                scores = []
                for m in range(1, 26):
                    model.fit(given.X[:, :m], given.y)
                    scores.append(model.score(given.X_held[:, :m], given.y_held))
                columns = (np.argmax(scores) + 1, max(scores), scores[-1])
                ```

                The best is $m = {first + 1}$, with {top:.3f}, and all 25 give {whole:.3f}. In truth
                only the first {useful.sum()} sensors are useful. KNN learns no weights, so after
                standardizing, a useless column counts in the distance as much as a useful one.
            """,
        ),
    )
