"""Problems for notebook 01."""

from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.perceptron_rule import perceptron_epochs
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Task, problem

Row = tuple[int, int, int]  # x₁, x₂ and the label


def _visit(
    start: Row,
    rows: list[Row],
    eta: int,
    is_mistake: Callable[[int], bool] = lambda tz: tz <= 0,
    moves_b: bool = True,
) -> tuple[list[int], list[Row]]:
    """Each row's tz when its turn comes, and (w₁, w₂, b) after that turn."""
    (w1, w2, b), margins, states = start, [], []
    for x1, x2, t in rows:
        margins.append(t * (w1 * x1 + w2 * x2 + b))
        if is_mistake(margins[-1]):
            w1, w2, b = w1 + eta * t * x1, w2 + eta * t * x2, b + eta * t * moves_b
        states.append((w1, w2, b))
    return margins, states


@problem("Three points, one at a time", "by hand", 1, stub="weights = (..., ..., ...)  # w1, w2, b")
def weights(random: RandomState) -> Task:
    while True:
        w1, w2, b, *x = random.randint(-4, 5, 9).tolist()
        t, eta = (2 * random.randint(2, size=3) - 1).tolist(), int(random.randint(2, 4))
        start, rows = (w1, w2, b), list(zip(x[:3], x[3:], t))
        margins, states = _visit(start, rows, eta)
        if np.sign(sorted(margins)).tolist() != [-1, 0, 1] or len({*zip(x[:3], x[3:])}) < 3:
            continue
        mistakes = {
            "One point has tz = 0 when the perceptron reaches it. That is a mistake too.": (
                _visit(start, rows, eta, is_mistake=lambda tz: tz < 0)[1][-1]
            ),
            "You updated on every point. Leave w and b alone when tz > 0.": (
                _visit(start, rows, eta, is_mistake=lambda tz: True)[1][-1]
            ),
            "You kept the old b from point to point. Each update also adds ηt to b.": (
                _visit(start, rows, eta, moves_b=False)[1][-1]
            ),
            "η is missing from your updates.": _visit(start, rows, 1)[1][-1],
        }
        if len({states[-1], *mistakes.values()}) == 5 and len(set(t)) == 2:
            break
    table = "\n".join(
        f"| {name} | ${x1}$ | ${x2}$ | {(label + 1) // 2} |"
        for name, (x1, x2, label) in zip("ABC", rows)
    )
    steps = "\n".join(
        f"| {name} | ${label:+}$ | ${tz}$ | {'no' if tz > 0 else 'yes'} | ${state}$ |"
        for name, label, tz, state in zip("ABC", t, margins, states)
    )
    advice = "Did you turn y into t = ±1, and compute each score with the latest weights?"
    return Task(
        text=f"Part of the way through training, a perceptron has $w = ({w1}, {w2})$ and "
        rf"$b = {b}$. Its step size is $\eta = {eta}$. It now visits these points, once each and "
        f"in this order.\n\n| point | $x_1$ | $x_2$ | $y$ |\n|---|---|---|---|\n{table}\n\n"
        "What are $w_1$, $w_2$ and $b$ afterwards? All three are whole numbers.",
        exercise=Exercise(
            answer=states[-1],
            parts=[Part(label, "count", advice=advice) for label in ("w₁", "w₂", "b")],
            mistakes=mistakes,
            clue="First turn each $y$ into $t$. Compute each $tz$ with the latest $w$ and $b$.",
            explanation=r"With $t = 2y - 1$, update whenever $tz \le 0$."
            "\n\n| point | $t$ | $tz$ | update? | $(w_1, w_2, b)$ afterwards |\n"
            f"|---|---|---|---|---|\n{steps}",
        ),
    )


def _best_epoch(W: Array, b: Array, X: Array, t: Array) -> tuple[np.intp, int]:
    errors = [np.sum(t * (X @ w + b_e) <= 0) for w, b_e in zip(W, b)]
    best = np.argmin(errors)  # the first, if several tie
    return best, errors[best]


def _epoch_cases() -> list[tuple]:
    random, line, t = RandomState(0), np.array([[-1.0], [1], [2]]), np.array([-1, 1, 1])
    return [
        (np.array([[-1.0], [1], [2]]), np.zeros(3), line, t),
        (np.array([[0.0], [1], [1], [1]]), np.array([0.0, -1, 1, -3]), line, t),
        (np.array([[-1.0], [1e-9]]), np.zeros(2), line, t),
        *(
            (random.randn(e, m), random.randn(e), random.randn(n, m), random.choice([-1, 1], n))
            for e, m, n in [(1, 2, 5), (6, 2, 20), (9, 4, 31), (3, 3, 3)]
        ),
        # The best epoch comes after the mistakes have risen once.
        (np.array([[1.0], [-1], [1], [1]]), np.array([-1.5, 0, -3, 0]), line, t),
    ]


def _choosing(pick: Callable[[Array], int], wrong: Callable[[Array], Array]) -> Callable:
    def choose(W: Array, b: Array, X: Array, t: Array) -> tuple[int, int]:
        errors = wrong(t * (W @ X.T + b[:, None])).sum(axis=1)
        return pick(errors), errors[pick(errors)]

    return choose


@problem(
    "Keep the best epoch",
    "code",
    2,
    stub='''
    def best_epoch(W, b, X, t):
        """Return the index of the best epoch, and its number of mistakes."""
        return ..., ...
    ''',
)
def best_epoch(random: RandomState) -> Task:
    return Task(
        text=r"""
            When no line separates the classes, the last epoch may not be the best one. So we can
            save the weights after every epoch, and choose the best ones at the end.

            Row `e` of the array `W` holds the weights after epoch `e`, counting from 0, and `b[e]`
            is that epoch's intercept. The training rows are `X`, and their labels `t` are $\pm 1$.
            Return the index of the epoch that makes the fewest mistakes on them, and that number
            of mistakes. A point with $tz = 0$ is a mistake. If several epochs are equally good,
            take the earliest.
        """,
        exercise=Exercise(
            answer=_best_epoch,
            parts=[
                Part("the index of the best epoch", "count"),
                Part("the number of mistakes", "count"),
            ],
            cases=_epoch_cases,
            mistakes={
                "A point with tz = 0 is a mistake too. Otherwise w = 0, b = 0 would be perfect.": (
                    _choosing(lambda errors: int(errors.argmin()), lambda tz: tz < 0)
                ),
                "In a tie you keep the latest epoch. Keep the earliest.": _choosing(
                    lambda errors: len(errors) - 1 - int(errors[::-1].argmin()), lambda tz: tz <= 0
                ),
                "That is the epoch with the most mistakes.": (
                    _choosing(lambda errors: int(errors.argmax()), lambda tz: tz <= 0)
                ),
                "Your scores leave out the intercept.": (
                    lambda W, b, X, t: _best_epoch(W, 0 * b, X, t)
                ),
            },
            clue="For one epoch, `X @ W[e] + b[e]` gives every row's score at once.",
            explanation="""
                The perceptron never counts its total mistakes, so you must count them. This is a
                simple form of the *pocket algorithm*. You chose the lowest of many counts on the
                training rows. So expect a larger fraction of mistakes on new rows.
            """,
        ),
    )


def _one_round(X: Array, fold: Array, k: int) -> tuple[Array, Array]:
    train, held_out = X[fold != k], X[fold == k]
    mean, sd = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / sd, (held_out - mean) / sd


def _scaled(train: Array, held_out: Array, by: Array, spread_by: Array) -> tuple[Array, Array]:
    mean, sd = by.mean(axis=0), spread_by.std(axis=0)
    return (train - mean) / sd, (held_out - mean) / sd


def _round_cases() -> list[tuple]:
    random = RandomState(0)
    return [
        (np.array([[1.0], [3], [8], [10]]), np.array([0, 0, 1, 1]), 1),
        (random.randn(9, 2) * [1, 50], np.arange(9) % 3, 0),
        (random.randint(100, size=(15, 3)), random.permutation(15) % 5, 2),
        (random.randn(11, 4), np.array([3, 0, 0, 1, 3, 0, 2, 0, 1, 0, 3]), 3),  # unequal folds
    ]


@problem(
    "The fold that was not held out",
    "diagnose",
    3,
    stub='''
    def one_round(X, fold, k):
        """Return the standardized training rows and held-out rows of round k."""
        Z = (X - X.mean(axis=0)) / X.std(axis=0)
        return Z[fold != k], Z[fold == k]
    ''',
)
def one_round(random: RandomState) -> Task:
    return Task(
        text="""
            A colleague writes their own cross-validation. `fold[i]` is the fold of row `i`. In
            round `k`, fold `k` is *held out*: it is not used for training. The function below
            prepares the rows. A perceptron is then trained on the first array, and its accuracy is
            measured on the second.

            One day they correct a typing error in a row of fold 2, and run round 2 again. The
            fitted *weights* change. Why should that be impossible? Correct the function. No feature
            is constant. For the standard deviation, use `std` as the lesson does.
        """,
        exercise=Exercise(
            answer=_one_round,
            parts=[Part("the training rows", "array"), Part("the held-out rows", "array")],
            cases=_round_cases,
            mistakes={
                "The held-out rows can still change the training rows' numbers.": (
                    lambda X, fold, k: _scaled(X[fold != k], X[fold == k], X, X)
                ),
                "The mean is now correct, but the standard deviation still uses held-out rows.": (
                    lambda X, fold, k: _scaled(X[fold != k], X[fold == k], X[fold != k], X)
                ),
                "There is no leakage now, but the parts have different scales. The weights were "
                "learned for the training rows' scale, so use that for both.": (
                    lambda X, fold, k: (_one_round(X, fold, k)[0], _one_round(X, fold == k, 0)[0])
                ),
            },
            clue="Follow one held-out number through the function. Which results depend on it?",
            explanation="""
                The mean and standard deviation were computed from all the rows. So the held-out
                rows changed every standardized training row. That is leakage. Split first. Compute
                the mean and standard deviation from the training rows, and use them for both parts.
                A pipeline does this for you in every round.
            """,
        ),
    )


EPOCHS = (1, 2, 4, 8)
TUNING = """
from sklearn.linear_model import Perceptron
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

models, cv, folds = {}, {}, PredefinedSplit(given.fold)
for epochs in (1, 2, 4, 8):
    perceptron = Perceptron(max_iter=epochs, shuffle=False, tol=None)
    models[epochs] = make_pipeline(StandardScaler(), perceptron)
    cv[epochs] = cross_val_score(models[epochs], given.X, given.y, cv=folds).mean()
best = max(cv, key=cv.get)
model = models[best].fit(given.X, given.y)
report = (best, cv[best], model.score(given.X_test, given.y_test))
"""


def _accuracies(X: Array, y: Array, X_new: Array, y_new: Array, scale: bool = True) -> Array:
    """On the new rows, after each number of epochs."""
    if scale:
        X, X_new = _scaled(X, X_new, X, X)
    path = np.array([theta for theta, _ in islice(perceptron_epochs(X, 2 * y - 1), EPOCHS[-1])])
    thetas = path[np.minimum(EPOCHS, len(path)) - 1]
    return np.mean((thetas[:, :-1] @ X_new.T + thetas[:, -1:] > 0) == y_new, axis=1)


def _cross_validated(X: Array, y: Array, fold: Array, scale: bool = True) -> Array:
    rounds = [(X[fold != k], y[fold != k], X[fold == k], y[fold == k]) for k in range(5)]
    return np.mean([_accuracies(*rows, scale) for rows in rounds], axis=0).round(6)


@problem(
    "Will the seed grow?",
    "new data",
    4,
    stub="report = (..., ..., ...)  # epochs, CV accuracy, test accuracy",
)
def report(random: RandomState) -> Task:
    fold = np.arange(100) % 5
    while True:
        Z = random.randn(300, 3)
        labels = (Z @ [1.0, -0.8, -1.2] + random.uniform(0.7, 1.3) * random.randn(300) > 0) * 1
        rows = (Z * [6, 0.015, 60] + [40, 0.11, 300]).round(4)
        X, y, X_test, y_test = rows[:100], labels[:100], rows[100:], labels[100:]
        cv, test = _cross_validated(X, y, fold), _accuracies(X, y, X_test, y_test)
        best, luckiest = int(cv.argmax()), int(test.argmax())
        if np.sum(cv == cv[best]) == 1 and luckiest != best and abs(cv[best] - test[best]) > 0.004:
            break
    raw, raw_test = _cross_validated(X, y, fold, False), _accuracies(X, y, X_test, y_test, False)

    def reported(index: int, cv: Array, test: Array) -> tuple[int, float, float]:
        return EPOCHS[index], float(cv[index]), float(test[index])

    return Task(
        text="""
            A seed bank wants to predict which seeds will grow (`y` = 1). The three columns of
            `given.X` are a seed's mass in mg, its fraction of water, and its days in storage. There
            are 100 training rows, with labels `given.y`. The array `given.fold` divides them into
            five folds. The 200 test rows are in `given.X_test` and `given.y_test`.

            Use `Perceptron(max_iter=epochs, shuffle=False, tol=None)` from scikit-learn.
            Standardize the features with `StandardScaler`, and keep the rows in their order. Choose
            among 1, 2, 4 and 8 epochs by cross-validation, and then train on all 100 rows. Report
            the number of epochs, its CV accuracy, and the final model's test accuracy. Give each
            accuracy as a number from 0 to 1, to three decimals.
            (`cv=PredefinedSplit(given.fold)`, from `sklearn.model_selection`, uses these folds.)
        """,
        given={"X": X, "y": y, "fold": fold, "X_test": X_test, "y_test": y_test},
        exercise=Exercise(
            answer=reported(best, cv, test),
            parts=[
                Part("the number of epochs", "count", tolerance=0),
                Part(
                    "the CV accuracy",
                    "proportion",
                    share=2,
                    advice="Is `StandardScaler` inside the pipeline, so that each round of CV "
                    "fits its own scaler?",
                ),
                Part("the test accuracy", "proportion", share=2),
            ],
            tolerance=6e-4,
            mistakes={
                "That number of epochs is best on the test set. But you must choose by CV.": (
                    reported(luckiest, cv, test)
                ),
                "You did not standardize. The days are large numbers, so they decide the score.": (
                    reported(int(raw.argmax()), raw, raw_test)
                ),
                "The CV accuracy comes second, and the test accuracy last.": (
                    reported(best, test, cv)
                ),
            },
            clue="Make one pipeline for each number of epochs. Test only the one that CV chooses.",
            explanation=f"```python{TUNING}```\n\nThe CV accuracies are "
            f"{', '.join(f'{each:.2f}' for each in cv)}, so `max_iter={EPOCHS[best]}` is best. It "
            f"scores {test[best]:.3f} on the test set. `max_iter={EPOCHS[luckiest]}` would have "
            f"scored {test[luckiest]:.3f}, but choosing by the test set would be leakage. "
            "With only 100 rows, CV gives rough estimates, and can miss the best setting.",
        ),
    )
