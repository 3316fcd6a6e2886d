"""Problems for notebook 15."""

from collections.abc import Iterable
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.minkowski import minkowski
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..datasets import folds
from .problem import Task, problem

__all__ = ["estimates", "metrics", "one_hot", "town_rate"]


@problem("Three classes, two metrics", "by hand", 1, stub="metrics = (..., ...)")
def metrics(random: RandomState) -> Task:
    while True:
        counts = random.randint(0, 9, (3, 3)) + np.diag(random.randint([50, 10, 1], [90, 25, 5]))
        found, true, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
        recall, precision = float(np.mean(found / true)), float(np.mean(found / called))
        F1, accuracy = float(np.mean(2 * found / (true + called))), found.sum() / counts.sum()
        harmonic = 2 * recall * precision / (recall + precision)
        if min(abs(recall - precision), abs(recall - accuracy), abs(F1 - harmonic)) > 0.004:
            break
    rows = [" | ".join(map(str, row)) for row in counts]
    return Task(
        text=dedent(f"""
            A model sorts parcels into three classes. From its confusion matrix, find the balanced
            accuracy and the macro F1, to three decimals.

            | | predicted intact | predicted dented | predicted broken |
            |---|---|---|---|
            | truly intact | {rows[0]} |
            | truly dented | {rows[1]} |
            | truly broken | {rows[2]} |
        """),
        exercise=Exercise(
            answer=(round(recall, 3), round(F1, 3)),
            parts=[Part("the balanced accuracy", "proportion"), Part("the macro F1", "proportion")],
            tolerance=0.0011,
            mistakes={
                "That is the mean precision. A recall divides by its row's total.": (precision, F1),
                "That is the plain accuracy. Find each class's recall, and average them.": (
                    accuracy,
                    F1,
                ),
                "Find each class's F1, and only then average.": (recall, harmonic),
            },
            clue="For one class, where in the matrix are its misses, and where its false alarms?",
            explanation=f"""
                A recall is a diagonal entry divided by its row's total:
                {", ".join(f"{a}/{b}" for a, b in zip(found, true))}. Their mean is {recall:.3f}.

                $2TP + FN + FP$ is the row's total plus the column's, so the three F1 scores are
                {", ".join(f"{2 * a}/{b}" for a, b in zip(found, true + called))}. Their mean is
                {F1:.3f}. The plain accuracy, {accuracy:.3f}, depends mostly on the intact parcels.
            """,
        ),
    )


def _one_hot(train: Array, new: Array) -> Array:
    values = np.unique(train)
    return (new[:, None] == values).astype(int)


def _columns() -> list[tuple]:
    pairs = [
        (["red", "blue", "red", "green"], ["green", "red", "blue", "red"]),
        (["pear", "fig", "plum"], ["plum", "apple", "quince", "plum", "figs"]),
        (["b", "a", "c", "a", "e", "d"], ["c"]),
        (["yes", "yes"], ["no", "yes"]),
    ]
    return [(np.array(train), np.array(new)) for train, new in pairs]


@problem(
    "One-hot, by hand",
    "code",
    2,
    stub='''def one_hot(train, new):
    """Both are arrays of words. Return a table of 0s and 1s, a row for each of new."""
    return ...''',
)
def one_hot(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            Write one-hot encoding for a single column of text, without scikit-learn. `train` is the
            column in the training rows, and `new` holds the values to encode. A model was fitted
            on the encoded training rows, so your result must have the same columns as those rows.
            The columns are in alphabetical order. A value that has no column gets a row of zeros.
        """),
        exercise=Exercise(
            answer=_one_hot,
            cases=_columns,
            mistakes={
                "Your columns come from the new rows. The model knows only those of `train`.": (
                    lambda train, new: _one_hot(new, new)
                ),
                "A value that is only in `new` gets no column: the model has no weight for it.": (
                    lambda train, new: _one_hot(np.r_[train, new], new)
                ),
                "Put the columns in alphabetical order, not in order of appearance.": (
                    lambda train, new: new[:, None] == np.array(list(dict.fromkeys(train)))
                ),
                "Return one row for each new value: your rows and columns are swapped.": (
                    lambda train, new: _one_hot(train, new).T
                ),
            },
            clue="What does the encoder learn, and from which rows? `np.unique` sorts.",
            explanation="""
                The list of values is what the encoder learns, so it comes from the training rows
                alone. Each column then keeps its meaning, even for a single new row.
                `OneHotEncoder(handle_unknown="ignore")` does the same.
            """,
        ),
    )


def _town_rate(town: Array, y: Array, train: Array) -> Array:
    rates = []
    for name in town:
        same = train[town[train] == name]
        rates.append(y[same].mean() if len(same) else y[train].mean())
    return np.array(rates)


def _customers() -> list[tuple]:
    random = np.random.RandomState(0)
    cases = [(np.array([*"aabbc"]), np.array([1, 0, 0, 1, 1]), np.array([0, 2]))]
    for n, names, rows in [(30, [*"abcdefghijkl"], 15), (40, [3, 17, 20], 25), (9, [*"xy"], 9)]:
        cases.append(
            (random.choice(names, n), random.randint(2, size=n), random.permutation(n)[:rows])
        )
    return cases


def _rates(town: Array, y: Array, train: Array, rows: Array, unknown: float) -> list[float]:
    """Each known town's rate among `rows`, and `unknown` for a town with no training row."""
    return [y[rows][town[rows] == name].mean() if name in town[train] else unknown for name in town]


@problem(
    "A test score that is too high",
    "diagnose",
    3,
    stub="""def town_rate(town, y, train):
    rates = []
    for name in town:
        known = name in town[train]
        rates.append(y[town == name].mean() if known else y.mean())
    return np.array(rates)""",
)
def town_rate(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            Your customers live in hundreds of towns, which is too many for one-hot encoding. So a
            colleague replaces each row's town by a number: the share of that town's customers who
            bought something (`y` is 0 or 1). A town with no training row gets the overall share.
            `train` holds the row numbers of the training rows.

            The test score is excellent, but the model fails on next month's customers. Correct the
            function, so that the test score can be trusted. It should still give all the rows of
            a town the same number.
        """),
        exercise=Exercise(
            answer=_town_rate,
            cases=_customers,
            mistakes={
                "One leak is left. Whose labels go into the share for an unknown town?": (
                    lambda town, y, train: _rates(town, y, train, train, y.mean())
                ),
                "The larger leak is left. Whose labels go into a known town's share?": (
                    lambda town, y, train: _rates(
                        town, y, train, np.arange(len(y)), y[train].mean()
                    )
                ),
                "The test rows need the feature too. Return one share for every row.": (
                    lambda town, y, train: _town_rate(town, y, train)[train]
                ),
            },
            clue="Change one test row's label. Should any feature change?",
            explanation="""
                Both means included the test rows' labels. So a test row's feature was computed
                partly from its own label. Now only the training labels are used.

                A *training* row's feature still includes its own label. This can make the model
                rely on the column too much, but the test score will show that. scikit-learn's
                `TargetEncoder` uses folds to avoid it.
            """,
        ),
    )


def _scores(X: Array, y: Array, splits: Iterable[tuple[Array, Array]]) -> list[float]:
    """The mean balanced accuracy and accuracy of: fill with medians, standardize, ask five."""
    scores = []
    for train, test in splits:
        filled = np.where(np.isnan(X), np.nanmedian(X[train], axis=0), X)
        scaled = filled / filled[train].std(axis=0)
        neighbours = minkowski(scaled[test], scaled[train], 2).argsort(axis=1)[:, :5]
        right = (y[train][neighbours].mean(axis=1) > 0.5) == y[test]
        scores.append([np.mean([right[y[test] == c].mean() for c in (0, 1)]), right.mean()])
    return np.mean(scores, axis=0).tolist()


@problem("Will it work on the next farm?", "new data", 4, stub="estimates = (..., ...)")
def estimates(random: RandomState) -> Task:
    while True:
        order, ill = random.permutation(150), random.permutation([3, 5, 8, 24, 26])
        farm = order // 30
        y = (order % 30 < ill[farm]).astype(int)
        X = 2 * random.randn(5, 4)[farm] + random.randn(150, 4) + 0.5 * y[:, None]
        X = X * [0.2, 3, 40, 1] + [6.5, 30, 400, 15]
        X[random.choice(150, 20, replace=False), random.randint(4, size=20)] = np.nan
        by_farm = [(np.flatnonzero(farm != f), np.flatnonzero(farm == f)) for f in range(5)]
        (mixed, plain), (apart, plain_apart) = (
            _scores(X, y, s) for s in (folds().split(X, y), by_farm)
        )
        if mixed - apart > 0.1 and abs(apart - plain_apart) > 0.01:
            break
    return Task(
        text=dedent("""
            You have 150 plants. For each one, `given.X` holds four soil measurements, some of
            which are missing. `given.y` says whether the plant is diseased, and `given.farm` says
            on which of five farms it grew. The model fills missing values with medians,
            standardizes, and uses KNN with 5 neighbours. The farm is not one of its features.

            Give two mean balanced accuracies, to three decimals. The first is from
            `c3.datasets.folds()`. The second is from the five folds that tell you what to expect on
            a farm that the model has never seen.
        """),
        given={"X": X, "y": y, "farm": farm},
        exercise=Exercise(
            answer=(round(mixed, 3), round(apart, 3)),
            parts=[
                Part("the score from the shuffled folds", "proportion"),
                Part(
                    "the score for a new farm",
                    "proportion",
                    advice="In each fold, the held-out rows should be all the plants of one farm.",
                ),
            ],
            tolerance=0.0011,
            mistakes={
                'You used the plain accuracy. Ask for `scoring="balanced_accuracy"`.': (
                    (plain, plain_apart)
                ),
                "The two are swapped: the shuffled folds come first.": (apart, mixed),
            },
            clue="The future rows come from a new farm. Which rows should a fold hold out?",
            explanation=f"""
                ```python
                from sklearn.impute import SimpleImputer
                from sklearn.model_selection import GroupKFold, cross_val_score
                from sklearn.neighbors import KNeighborsClassifier
                from sklearn.pipeline import make_pipeline
                from sklearn.preprocessing import StandardScaler

                fill = SimpleImputer(strategy="median")
                model = make_pipeline(fill, StandardScaler(), KNeighborsClassifier(5))
                X, y, metric = given.X, given.y, "balanced_accuracy"
                mixed = cross_val_score(model, X, y, scoring=metric, cv=c3.datasets.folds())
                apart = cross_val_score(
                    model, X, y, scoring=metric, cv=GroupKFold(5), groups=given.farm
                )
                estimates = (mixed.mean(), apart.mean())
                ```

                Shuffled folds give {mixed:.3f}, but holding out one farm at a time gives
                {apart:.3f}, where the baseline has 0.5. Each farm has its own soil, and its own
                share of diseased plants. So the model can score well by recognizing the farm, which
                is of no use on a new one.
            """,
        ),
    )
