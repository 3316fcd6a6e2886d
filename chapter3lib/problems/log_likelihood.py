"""Problems for notebook 03."""

from collections.abc import Callable
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, cells
from .problem import Task, problem


@problem(
    "One step of gradient descent",
    "by hand",
    1,
    stub="one_step = (..., ..., ...)  # J, new w, new b",
)
def one_step(random: RandomState) -> Task:
    while True:
        w, b = (random.randint(2, 9, 2) * random.choice([-1, 1], 2) / 10).tolist()
        x, y = np.sort(random.choice([-3, -2, -1, 1, 2, 3], 3, False)), random.randint(2, size=3)
        p, eta = sigmoid(w * x + b).round(2), float(random.choice([0.2, 0.4, 0.5]))
        own = np.where(y == 1, p, 1 - p)
        J, along_w, along_b = float(-np.log(own).sum()), float((p - y) @ x), float(np.sum(p - y))
        new = (w - eta * along_w, b - eta * along_b)
        mistakes = {
            "In J, the loss of a row with y = 0 is −log(1 − p̂).": (-np.log(p).sum(), *new),
            "J takes the natural logarithm.": (J / np.log(10), *new),
            "That is the log-likelihood, and J is its negative.": (-J, *new),
            "Your step raises the cost. The slopes use p̂ − y, and the step subtracts them.": (
                (J, w + eta * along_w, b + eta * along_b)
            ),
            "You averaged over the rows. The cost is a sum, and so are its slopes.": (
                (J / 3, w - eta * along_w / 3, b - eta * along_b / 3)
            ),
            "The step changes b too.": (J, new[0], b),
        }
        if len(set(y)) == 2 and apart([(J, *new), *mistakes.values()], 0.04):
            break
    logs = " ".join(rf"-\log {each:.2f}" for each in own)
    return Task(
        text=dedent(rf"""
            A logistic regression with one feature has $w = {w:g}$ and $b = {b:g}$. This is its
            whole training set, with the probability $\hat p$ that it gives to $y = 1$.

            | $x$ | {cells(x)} |
            |---|---|---|---|
            | $y$ | {cells(y)} |
            | $\hat p$ | {cells(p, ".2f")} |

            Find the cost $J$ as it is now. Then take one step of gradient descent with
            $\eta = {eta:g}$. Use the table's rounded $\hat p$, and give $J$, the new $w$ and the
            new $b$, to two decimals.
        """),
        exercise=Exercise(
            answer=(round(J, 3), round(new[0], 3), round(new[1], 3)),
            parts=[Part("the cost J"), Part("the new w"), Part("the new b")],
            tolerance=0.011,
            mistakes=mistakes,
            clue="For $J$, find the probability of each true label. For the step, find each error.",
            explanation=rf"""
                The true labels get {", ".join(f"{each:.2f}" for each in own)}, so
                $J = {logs} = {J:.3f}$.

                The values of $\hat p - y$ are ${", ".join(f"{each:.2f}" for each in p - y)}$. Their
                sum, ${along_b:.2f}$, is the slope for $b$. Multiply each by its $x$ first, and
                you get the slope for $w$, ${along_w:z.2f}$. Subtracting {eta:g} times each slope
                gives $w = {new[0]:z.3f}$ and $b = {new[1]:z.3f}$.
            """,
        ),
    )


def _grouped(theta: Array, X: Array, sown: Array, grew: Array) -> tuple[float, Array]:
    p = 1 / (1 + np.exp(-X @ theta))
    J = np.sum(-grew * np.log(p) - (sown - grew) * np.log(1 - p))
    return J, X.T @ (sown * p - grew)


def _with_errors(errors: Callable[[Array, Array, Array], Array]) -> Callable[..., tuple]:
    return lambda theta, X, sown, grew: (
        _grouped(theta, X, sown, grew)[0],
        X.T @ errors(sigmoid(X @ theta), sown, grew),
    )


def _trays() -> list[tuple]:
    random = RandomState(0)
    cases = [
        (np.array([0.5, -1]), np.array([[1.0, 1], [4, 1]]), np.array([4, 5]), np.array([0, 5]))
    ]
    for n, m in [(1, 1), (3, 2), (7, 3)]:
        X, sown = np.c_[random.randn(n, m).round(1), np.ones(n)], random.randint(3, 40, n)
        cases.append((random.randn(m + 1).round(1), X, sown, random.randint(1, sown)))
    return cases


@problem(
    "Trays of seeds",
    "code",
    2,
    stub='''def grouped(theta, X, sown, grew):
    """X has a row for each tray, and ends with a column of ones."""
    J = ...
    gradient = ...
    return J, gradient''',
)
def grouped(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            A gardener plants `sown[i]` seeds in tray `i`, and `grew[i]` of them grow. All the seeds
            in a tray have the same features, `X[i]`. You could make a long table with one row for
            each seed, and $y = 1$ if it grew. But there are millions of seeds.

            Return the cost $J$ and the gradient $\nabla J$ that this long table would give, without
            building it. As in the lesson, `X @ theta` holds the scores. You can ignore overflow.
        """),
        exercise=Exercise(
            answer=_grouped,
            parts=[Part("the cost J"), Part("the gradient", "array")],
            cases=_trays,
            mistakes={
                "That counts each tray once. A tray of 30 seeds is 30 rows of the long table.": (
                    lambda theta, X, sown, grew: _grouped(theta, X, sown / sown, grew / sown)
                ),
                "`sown` includes the seeds that grew. Only the others have y = 0.": (
                    lambda theta, X, sown, grew: _grouped(theta, X, sown + grew, grew)
                ),
                "That is the gradient of the log-likelihood: change its sign.": (
                    _with_errors(lambda p, sown, grew: grew - sown * p)
                ),
                "In the gradient, add p̂ once for every seed in the tray.": (
                    _with_errors(lambda p, sown, grew: p - grew)
                ),
            },
            clue=r"""
                In one tray, how many rows have $y = 1$, and how many $y = 0$? What is the
                loss of each row?
            """,
            explanation=r"""
                If $k$ of a tray's $n$ seeds grew, then $k$ rows have the loss $-\log \hat p$. The
                other $n - k$ rows have the loss $-\log(1 - \hat p)$. Their errors, $\hat p - y$,
                add up to $n\hat p - k$. This is the number that the model expects to grow, minus
                the number that grew. Multiply it by the tray's features, and add over the trays.
            """,
        ),
    )


def _train(X: Array, t: Array, eta: float, steps: int) -> Array:
    theta, y = np.zeros(X.shape[1]), (t + 1) / 2
    for _ in range(steps):
        p = 1 / (1 + np.exp(-X @ theta))
        theta = theta - eta * X.T @ (p - y)
    return theta


def _runs() -> list[tuple]:
    random, cases = RandomState(0), [(np.array([[2.0, 1], [-1, 1]]), np.array([1, -1]), 0.5, 2)]
    for n, m, eta, steps in [(5, 1, 0.1, 1), (9, 3, 0.2, 6), (12, 2, 0.05, 20)]:
        X = np.c_[random.randn(n, m).round(1), np.ones(n)]
        cases.append((X, 2 * (random.permutation(n) % 2) - 1, eta, steps))
    return cases


@problem(
    "A descent that never converges",
    "diagnose",
    3,
    stub="""def train(X, t, eta, steps):
    theta = np.zeros(X.shape[1])
    p = 1 / (1 + np.exp(-X @ theta))
    for _ in range(steps):
        theta = theta - eta * X.T @ (p - t)
    return theta""",
)
def train(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            A colleague has turned their perceptron into a logistic regression. The function should
            take `steps` steps of gradient descent on $J$, from $\theta = 0$. `X` ends with a column
            of ones, and `t` holds the labels, $-1$ or $+1$. (`X.T @ v` multiplies each column of
            `X` by `v`, and adds up the products. So it computes all the slopes at once.)

            Two things go wrong. Twice as many steps always give exactly twice the weights. And
            the very first step lowers $b$, even when the two classes are equally common. Correct
            both faults.
        """),
        exercise=Exercise(
            answer=_train,
            cases=_runs,
            mistakes={
                "Both faults are still there. What is p − t for each class, at each step?": (
                    lambda X, t, eta, steps: -steps * eta * X.T @ (0.5 - t)
                ),
                "The labels are now correct. But every step still uses the same gradient.": (
                    lambda X, t, eta, steps: steps * _train(X, t, eta, 1)
                ),
                "p̂ is now computed at each step. But can a probability be near a label of −1?": (
                    lambda X, t, eta, steps: _train(X, 2 * t - 1, eta, steps)
                ),
                "The cost is a sum over the rows, not a mean.": (
                    lambda X, t, eta, steps: _train(X, t, eta / len(t), steps)
                ),
            },
            clue="Which lines depend on `theta`? And which labels did the lesson's derivation use?",
            explanation=r"""
                $\hat p$ was computed only once, so every step was the same as the first. It must be
                computed again whenever $\theta$ changes. Also, the lesson derived the gradient for
                labels of 0 and 1. With $t = -1$, the difference $\hat p - t$ is always above 1,
                even for a very good prediction. Convert the labels with $y = (t + 1)/2$.
            """,
        ),
    )


def _fit_counts(X: Array, y: Array) -> Array:
    """By Newton's method, which is quicker than the descent that the learner writes."""
    theta = np.linalg.lstsq(X, np.log(y + 1), rcond=None)[0]
    for _ in range(20):
        r = np.exp(X @ theta)
        theta = theta - np.linalg.solve(X.T * r @ X, X.T @ (r - y))
    return theta


@problem("How many bicycles?", "new data", 4, stub="bicycles = (..., ..., ...)  # w1, w2, b")
def bicycles(random: RandomState) -> Task:
    while True:
        X = np.c_[random.randn(80, 2).clip(-2.5, 2.5).round(2), np.ones(80)]
        y = random.poisson(np.exp(X @ random.uniform([0.2, -0.7, 0.8], [0.7, -0.2, 1.5])))
        theta = _fit_counts(X, y)
        targets = np.c_[y, np.log(y + 1)]
        straight, of_logs = np.linalg.lstsq(X, targets, rcond=None)[0].T
        if apart([theta, straight, of_logs], 0.05):
            break
    w1, w2, b = theta.round(3).tolist()
    advice = "Check each slope with a small change of its weight. Is it near 0 where you stop?"
    return Task(
        text=dedent(r"""
            On each of 80 mornings, a shop counts the bicycles that it rents out (`given.y`). The
            two columns of `given.X` are the standardized temperature and wind speed. The Bernoulli
            distribution allows only 0 and 1, so for a count we use the *Poisson distribution*:

            $$P(y \mid x) = \frac{r^y\,e^{-r}}{y!}, \qquad r = e^z, \qquad z = w \cdot x + b.$$

            Here $r$ is the expected count, and $y! = 1 \cdot 2 \cdots y$. Repeat the lesson's steps
            on paper, from the likelihood to the gradient of $J$. Then run gradient descent until
            the weights stop changing. Give $w_1$, $w_2$ and $b$, to two decimals.
        """),
        given={"X": X[:, :2], "y": y},
        exercise=Exercise(
            answer=(w1, w2, b),
            parts=[Part(label, advice=advice) for label in ("w₁", "w₂", "b")],
            tolerance=0.011,
            mistakes={
                "That fits z itself to the counts. But the expected count is eᶻ.": (
                    tuple(straight)
                ),
                "That fits z to log(y + 1) by squared error. Maximize the likelihood.": (
                    tuple(of_logs)
                ),
                "Your numbers are in the wrong order: b comes last.": (b, w1, w2),
            },
            clue=r"""
                Write one morning's loss in terms of $z$. Which term does not depend on the weights?
                If the cost goes up, lower $\eta$.
            """,
            explanation=rf"""
                One morning's loss is $-\log P = e^z - yz + \log y!$. Its derivative with respect
                to $z$ is $r - y$. So each slope of $J$ is again a sum of errors times features,
                where the error is now $r - y$.

                ```python
                X, theta = np.column_stack([given.X, np.ones(80)]), np.zeros(3)
                for _ in range(2000):
                    theta = theta - 0.0005 * X.T @ (np.exp(X @ theta) - given.y)
                bicycles = tuple(theta)
                ```

                This gives $w = ({w1:.2f}, {w2:.2f})$ and $b = {b:.2f}$. The model is called
                *Poisson regression*. At the minimum the slope for $b$ is 0, so the expected
                counts add up to the {y.sum()} bicycles that were really rented.
            """,
        ),
    )
