"""Problems for notebook 05."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.logistic_cost import logistic_steps
from ..algorithms.newton import until_settled
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, cells
from .problem import Task, problem


@problem("Which C made this fit?", "by hand", 1, stub="setting = (..., ...)  # C, the prior's SD")
def setting(random: RandomState) -> Task:
    while True:
        x, y = np.sort(random.choice(np.arange(-3, 5), 4, False)), random.permutation(4) % 2
        C = float(random.choice([0.2, 0.3, 0.4, 0.6, 1.5, 2, 2.5, 3, 4]))
        X = x[:, None].astype(float)
        path, _, _ = until_settled(logistic_steps(X, y, 1 / C, np.zeros(2)), X, 200, 1e-6)
        weight, b = path[-1]
        w, p = round(float(weight), 3), sigmoid(weight * x + b).round(3)
        slope, sd = float((p - y) @ x), C**0.5
        if abs(w) > 0.3 and abs(-w / slope - C) < 0.015:
            break
    return Task(
        text=dedent(rf"""
            `LogisticRegression(C=C)` was fitted to these four rows, and its weight is
            $w = {w:g}$. Nobody wrote down $C$.

            | $x$ | {cells(x)} |
            |---|---|---|---|---|
            | $y$ | {cells(y)} |
            | $\hat p$ | {cells(p, ".3f")} |

            Find $C$. The penalty can also be read as a belief about $w$, called a *prior*, whose
            variance is $C$. Find that prior's standard deviation too. Give both to one decimal.
        """),
        exercise=Exercise(
            answer=(C, round(sd, 3)),
            parts=[Part("C", share=2), Part("the prior's standard deviation")],
            tolerance=0.055,
            mistakes={
                "You used λ in place of C for both. C is 1/λ.": (1 / C, 1 / sd),
                "You gave λ. C is 1/λ.": (1 / C, sd),
                "C is the prior's variance, so take its square root.": (C, C),
                "A larger C is a wider prior: the variance is C, not 1/C.": (C, 1 / sd),
                "J is a sum over the rows, and so is its slope. You took the mean.": (
                    4 * C,
                    2 * sd,
                ),
            },
            clue="The slope of $J$ alone is not 0 at this fit. Which function has slope 0 here?",
            explanation=rf"""
                The slope of $J$ is $g = \sum_i (\hat p_i - y_i)\,x^{{(i)}} = {slope:.3f}$. At the
                minimum, the penalty's slope cancels it: $g + \lambda w = 0$. So
                $C = 1/\lambda = -w/g = {abs(w):g}/{abs(slope):.3f} \approx {C:g}$. That is the
                prior's variance, and its standard deviation is $\sqrt{{{C:g}}} = {sd:.2f}$.
            """,
        ),
    )


def _penalty(w: Array, centre: Array, sd: Array) -> tuple[float, Array]:
    value = np.sum((w - centre) ** 2 / (2 * sd**2))
    slopes = (w - centre) / sd**2
    return value, slopes


@problem(
    "Another belief, another penalty",
    "code",
    2,
    stub='''def penalty(w, centre, sd):
    """All three are arrays, with an entry for each weight."""
    value = ...
    slopes = ...
    return value, slopes''',
)
def penalty(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            An expert expects weight $j$ to be about `centre[j]`, and is more certain about some
            weights than about others. So give each weight an independent Gaussian prior, with the
            mean `centre[j]` and the standard deviation `sd[j]`.

            A Gaussian density with mean $c$ and standard deviation $s$ is a constant times
            $\exp(-(w_j - c)^2/(2s^2))$. The penalty is minus the logarithm of the product of the
            weights' densities. Drop the constants, so that it is 0 when `w` equals `centre`.
            Return the penalty, and the array of its slopes along the weights.
        """),
        exercise=Exercise(
            answer=_penalty,
            parts=[Part("the penalty"), Part("the slopes", "array")],
            cases=lambda: [
                (np.array([1.0, 5.0]), np.array([0.0, 2.0]), np.array([1.0, 3.0])),
                (np.array([0.5, -2, 0]), np.array([1.5, -0.5, 0.3]), np.array([0.5, 2, 0.1])),
                (np.array([-3.0]), np.array([1.0]), np.array([4.0])),
            ],
            mistakes={
                "The exponent divides by the variance, which is sd².": (
                    lambda w, centre, sd: _penalty(w, centre, np.sqrt(sd))
                ),
                "A wide prior is a weak belief, so a large sd must give a small penalty.": (
                    lambda w, centre, sd: _penalty(w, centre, 1 / sd)
                ),
                "That moves the weights towards 0. This prior's peak is at `centre`.": (
                    lambda w, centre, sd: _penalty(w, 0 * centre, sd)
                ),
                "The 2 in the exponent is missing.": (
                    lambda w, centre, sd: _penalty(w, centre, sd / np.sqrt(2))
                ),
                "The slopes have the wrong sign. Above `centre`, the penalty rises with w.": (
                    lambda w, centre, sd: _penalty(centre, w, sd)
                ),
            },
            clue="The logarithm of a product is a sum of logarithms, and log undoes exp.",
            explanation=r"""
                With centre $c_j$ and standard deviation $s_j$, the density is a constant times
                $\exp(-(w_j - c_j)^2/(2s_j^2))$. The densities multiply, so minus their logarithms
                add. Each weight now has a strength of its own, $\lambda_j = 1/s_j^2$, and decays
                towards $c_j$. With every $c_j = 0$ and $s_j = \sqrt{C}$, this is the L2 penalty.
            """,
        ),
    )


def _objective(theta: Array, X: Array, y: Array, C: float) -> float:
    w, b = theta[:-1], theta[-1]
    p = 1 / (1 + np.exp(-(X @ w + b)))
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return C * losses.sum() + w @ w / 2


def _fits() -> list[tuple]:
    random = RandomState(0)
    return [
        (random.randn(m + 1).round(1), random.randn(n, m).round(1), random.permutation(n) % 2, C)
        for n, m, C in [(2, 1, 3.0), (5, 2, 0.1), (9, 4, 20.0)]
    ]


@problem(
    "Not quite scikit-learn's cost",
    "diagnose",
    3,
    stub="""def objective(theta, X, y, C):
    w, b = theta[:-1], theta[-1]
    p = 1 / (1 + np.exp(-(X @ w + b)))
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return C * losses.mean() + theta @ theta / 2""",
)
def objective(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            This function should return what `LogisticRegression(C=C)` minimizes, in the lesson's
            $C$ form. A colleague minimizes it with a solver, and notices two faults in the fits.

            However much data they collect, the weights stay far smaller than scikit-learn's. And
            when they give a temperature in kelvin, which only adds 273 to its value in °C, the
            fitted probabilities change. Correct both faults.
        """),
        exercise=Exercise(
            answer=_objective,
            cases=_fits,
            mistakes={
                "Both faults are still there. Should the cost grow with the number of rows?": (
                    lambda theta, X, y, C: _objective(theta, X, y, C / len(y)) + theta[-1] ** 2 / 2
                ),
                "The sum is now correct. Should the number that undoes the 273 be penalized?": (
                    lambda theta, X, y, C: _objective(theta, X, y, C) + theta[-1] ** 2 / 2
                ),
                "The penalty is now right. But listing every row twice still changes nothing.": (
                    lambda theta, X, y, C: _objective(theta, X, y, C / len(y))
                ),
                "That is the λ form. Its lowest point is the same, but give the C form.": (
                    lambda theta, X, y, C: _objective(theta, X, y, C) / C
                ),
            },
            clue=r"""
                What happens to each of the two terms if you list every row twice? And if you add
                273 to one feature?
            """,
            explanation=r"""
                With a mean, the data's term does not grow with $n$, so you get the fit for $C/n$.
                $J$ must be a sum. Also, `theta @ theta` put $b^2$ into the penalty. Adding 273 to
                feature $j$ changes no score if $b$ falls by $273\,w_j$. But if $b$ is penalized,
                that change alters the penalty, and so the fit.
            """,
        ),
    )


def _peak(X: Array, y: Array, centre: Array, lam: float, on_b: float = 0) -> Array:
    """The MAP estimate (w, b), for rows that end with a 1. No step raises the objective."""
    strength, middle = np.r_[np.full(len(centre), lam), on_b], np.r_[centre, 0]
    theta, step = middle, np.linalg.inv(X.T @ X / 4 + np.diag(strength))
    for _ in range(10_000):
        gradient = X.T @ (sigmoid(X @ theta) - y) + strength * (theta - middle)
        theta = theta - step @ gradient
        if np.abs(gradient).max() < 1e-6:
            break
    return theta


@problem(
    "Use the large hospital's weights",
    "new data",
    4,
    stub="clinic = (..., ...)  # with the prior at 0, and at w_old",
)
def clinic(random: RandomState) -> Task:
    while True:
        old, sd = (0.8 * random.randn(8)).round(2), float(random.choice([0.3, 0.4, 0.5]))
        rows = np.c_[random.randn(430, 8).round(2), np.ones(430)]
        labels = 1 * (random.rand(430) < sigmoid(rows @ np.r_[old + sd * random.randn(8), -1.5]))
        X, y, X_test, y_test = rows[:30], labels[:30], rows[30:], labels[30:]
        if not 5 <= y.sum() <= 25:
            continue
        losses = []
        for strengths in [(1 / sd**2, 0), (1 / sd, 0), (1 / sd**2, 1 / sd**2), (30 / sd**2, 0)]:
            z = np.array([X_test @ _peak(X, y, centre, *strengths) for centre in (0 * old, old)])
            losses.append(tuple(np.mean(np.logaddexp(0, z) - y_test * z, axis=1).tolist()))
        (alone, helped), unsquared, with_b, averaged = losses
        if alone > helped + 0.03 and apart(losses, 0.008):
            break
    return Task(
        text=dedent(f"""
            In a made-up study, a small clinic has only 30 patients: eight standardized measurements
            each (`given.X`), and whether they had to come back (`given.y`). A large hospital has
            published its own weights for the same measurements, `given.w_old`.

            Fit two models. In both, each weight has a Gaussian *prior* with a centre $c_j$ and the
            standard deviation $s = {sd:g}$. This means that you add $(w_j - c_j)^2/(2s^2)$ to $J$
            for each weight. The intercept is not penalized. The centres are 0 in the first model,
            and `given.w_old` in the second.

            For each model, give the *mean* log-loss on the 400 later patients in `given.X_test`
            and `given.y_test`, with no penalty, to three decimals.
        """),
        given={
            "X": X[:, :-1],
            "y": y,
            "w_old": old,
            "X_test": X_test[:, :-1],
            "y_test": y_test,
        },
        exercise=Exercise(
            answer=(round(alone, 4), round(helped, 4)),
            parts=[
                Part(
                    "the log-loss with the prior at 0",
                    advice="With the prior at 0, your fit should agree with `LogisticRegression`, "
                    "if you choose its C to match the prior.",
                ),
                Part("the log-loss with the hospital's prior", share=2),
            ],
            tolerance=0.002,
            mistakes={
                "You used the standard deviation where the variance belongs.": unsquared,
                "Leave the intercept out of the penalty.": with_b,
                "While you fit, J is a sum over the 30 patients. Only the test's loss is a mean.": (
                    averaged
                ),
                "The two are swapped: the prior at 0 comes first.": (helped, alone),
            },
            clue=r"""
                Minimize $J$ plus the penalty, by gradient descent or `scipy.optimize.minimize`.
            """,
            explanation=f"""
                ```python
                from scipy.optimize import minimize

                def losses(theta, X, y):
                    z = X @ theta[:-1] + theta[-1]
                    return np.logaddexp(0, z) - y * z

                def cost(theta, centre):
                    penalty = np.sum((theta[:-1] - centre) ** 2) / (2 * {sd:g}**2)
                    return losses(theta, given.X, given.y).sum() + penalty

                fits = [minimize(cost, np.zeros(9), args=(c,)).x for c in (0, given.w_old)]
                clinic = tuple(losses(fit, given.X_test, given.y_test).mean() for fit in fits)
                ```

                The prior at 0 gives {alone:.3f}, and is just `LogisticRegression(C={sd**2:g})`. The
                prior at the hospital's weights gives {helped:.3f}. The two penalties are equally
                strong, but the second is centred on a better guess, and so adds less bias.
            """,
        ),
    )
