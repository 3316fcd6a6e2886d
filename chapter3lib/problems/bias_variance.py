"""Problems for notebook 04."""

from textwrap import dedent

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, cells
from .problem import Axes, Task, problem


@problem(
    "The mean of two fits", "by hand", 1, stub="errors = (..., ...)  # one fit, the mean of two"
)
def errors(random: RandomState) -> Task:
    while True:
        f, s = int(random.randint(10, 30)), int(random.randint(2, 5))
        g = np.sort(f + random.choice(np.arange(-6, 9), 4, replace=False))
        mean, variance = float(g.mean()), float(g.var())
        bias2, noise = (mean - f) ** 2, s**2
        one, two = bias2 + variance + noise, bias2 + variance / 2 + noise
        mistakes = {
            "The new measurement has noise of its own. Add it to both.": (one - noise, two - noise),
            "The noise adds s², not s.": (one - noise + s, two - noise + s),
            "Averaging does not halve all three parts.": (one, one / 2),
            "Both fits have the same bias, and so has their mean.": ((one, two - bias2 / 2)),
            "Averaging two fits divides the variance by 2, not by 4.": ((one, two - variance / 4)),
            "These four are all the cases, not a sample of them. Divide by 4, not by 3.": (
                (one + variance / 3, two + variance / 6)
            ),
        }
        if mean % 1 == 0 and apart([(one, two), *mistakes.values()], 0.1):
            break
    return Task(
        text=dedent(f"""
            At one value of $x$, the truth is $f = {f}$. A measurement's noise has the standard
            deviation $s = {s}$. A method makes one of four predictions there, depending on its
            training set.

            | prediction $g$ | {cells(g)} |
            |---|---|---|---|---|
            | probability | ¼ | ¼ | ¼ | ¼ |

            Find its expected squared error on a new measurement. Then do this for the *mean of two
            fits*, made from independent training sets. Give both exactly. You may use that
            the mean of two independent fits has half the variance of one.
        """),
        exercise=Exercise(
            answer=(one, two),
            parts=[Part("the error of one fit"), Part("the error of the mean of two fits")],
            mistakes=mistakes,
            clue="Split the error into its three parts. Which of them does averaging change?",
            explanation=rf"""
                The mean prediction is $\bar g = {mean:g}$, so bias² is {bias2:g}. The mean squared
                distance from $\bar g$ is the variance, {variance:g}, and the noise adds {noise}.
                The total is {one:g}.

                The mean of two fits has the same $\bar g$, and so the same bias. The noise does not
                change either. The variance is halved, to {variance / 2:g}, so the total is {two:g}.
            """,
        ),
    )


def _exact_parts(a: Array, f_train: Array, f_new: float, s: float) -> tuple[float, float]:
    bias2 = (a @ f_train - f_new) ** 2
    variance = s**2 * np.sum(a**2)
    return bias2, variance


@problem(
    "No need for 500 fits",
    "code",
    2,
    stub='''def exact_parts(a, f_train, f_new, s):
    """a and f_train are arrays of one length. f_new and s are numbers."""
    bias2 = ...
    variance = ...
    return bias2, variance''',
)
def exact_parts(random: RandomState) -> Task:
    def with_variance(case: tuple, variance: float) -> tuple[float, float]:
        return _exact_parts(*case)[0], variance

    return Task(
        text=dedent(r"""
            Many methods predict a weighted sum of the training measurements, $g = \sum_i a_i y_i$,
            where the $a_i$ depend only on the $x$ values. Least squares and ridge regression do so.
            Some $a_i$ may be negative, and they need not add up to 1.

            The truth is `f_train` at the training points, and `f_new` at the point where you
            predict. Each $y_i$ has independent noise, with mean 0 and standard deviation `s`.
            Return the exact bias² and variance of $g$, without drawing any random numbers. You may
            use that the variance of a sum of independent terms is the sum of their variances.
        """),
        exercise=Exercise(
            answer=_exact_parts,
            parts=[Part("bias²"), Part("the variance")],
            cases=lambda: [
                (np.array([0.5, 0.5]), np.array([1.0, 3.0]), 5.0, 3.0),
                (np.array([-1.0, 2.0]), np.array([0.0, 1.0]), 4.0, 0.5),
                (np.array([0.1, 0.4, -0.2, 0.3]), np.array([2.0, -1, 0.5, 3]), -0.7, 0.3),
                (np.array([0.8]), np.array([6.0]), 6.0, 2.0),
            ],
            mistakes={
                "A factor a multiplies a variance by a².": (
                    lambda a, f, new, s: with_variance((a, f, new, s), s**2 * a.sum())
                ),
                "Square each a before you add them. Each term has a variance of its own.": (
                    lambda a, f, new, s: with_variance((a, f, new, s), (s * a.sum()) ** 2)
                ),
                "The noise's variance is s², not s.": (
                    lambda a, f, new, s: with_variance((a, f, new, s), s * a @ a)
                ),
                "The new measurement's noise is the third part, and no part of the variance.": (
                    lambda a, f, new, s: with_variance((a, f, new, s), s**2 * (a @ a + 1))
                ),
                "That is the bias. Square it.": (lambda a, f, new, s: (a @ f - new, s**2 * a @ a)),
            },
            clue=r"""
                Write each $y_i$ as its truth $f_i$ plus its noise $\varepsilon_i$. Which part of
                $g$ is fixed, and which is random?
            """,
            explanation=r"""
                The mean prediction is $\bar g = \sum_i a_i f_i$, and the random part is
                $\sum_i a_i \varepsilon_i$. Each of its terms has the variance $a_i^2 s^2$, so the
                total is $s^2 \sum_i a_i^2$. This does not depend on the truth at all. It is large
                when the $a_i$ are large, as they are near the ends of a polynomial of high degree.
            """,
        ),
    )


@problem(
    "Read the three parts from a picture",
    "diagnose",
    3,
    stub="three_parts = (..., ..., ...)  # bias², variance, noise",
)
def three_parts(random: RandomState) -> Task:
    while True:
        noise, bias2 = int(random.choice([5, 6, 8, 10])), int(random.randint(1, 8))
        variance, wild = sorted(random.choice(np.arange(1, noise), 2, replace=False).tolist())
        if wild > variance + bias2 and len({noise, bias2, variance}) == 3 and wild != 2 * variance:
            break
    stiff, flexible = random.permutation(["A", "B"]).tolist()
    models = {stiff: (noise + bias2, variance), flexible: (noise, wild)}

    def picture(ax: Axes) -> None:
        from ..plotting.style import ACCENT, INK

        n, ticks = 120 * np.logspace(0, 8, 200, base=2), 120 * 4 ** np.arange(5)
        for name, colour, width in [("A", INK, 1.4), ("B", ACCENT, 2.8)]:
            level, at_first = models[name]
            for sign, style, rows in [(1, "-", "test"), (-1, "--", "training")]:
                # Least squares with p unknowns has the variance s²p/n.
                curve = level + sign * at_first * n[0] / n
                ax.plot(n, curve, style, color=colour, lw=width, label=f"{name}, {rows}")
        ax.set(xscale="log", xlim=(n[0], n[-1]), ylim=(0, noise + wild + 1))
        ax.set(xlabel="training points n", ylabel="expected squared error")
        ax.set_xticks(ticks, list(map(str, ticks)))
        ax.set_yticks(range(noise + wild + 2))
        ax.minorticks_off()
        ax.grid(alpha=0.4)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)

    described = [
        f"{name}'s test error falls from {level + v} and its training error rises from "
        f"{level - v}, until they meet at {level}."
        for name, (level, v) in sorted(models.items())
    ]
    return Task(
        text=dedent("""
            Two models are fitted by least squares to the same task. The picture shows their
            expected errors as the training set grows. One of the two has no bias. The other has a
            bias that does not change with $n$.

            Find the biased model. Split its test error at $n = 120$ into bias², variance and noise.
            All three are whole numbers.
        """),
        picture=picture,
        alt=f"Four curves, from n = 120 to n = 30720. {' '.join(described)}",
        exercise=Exercise(
            answer=(bias2, variance, noise),
            parts=[
                Part("bias²", "count"),
                Part(
                    "the variance",
                    "count",
                    advice="The three parts must add up to the biased model's test error at "
                    "n = 120.",
                ),
                Part("the noise", "count"),
            ],
            mistakes={
                "The gap between the two errors is not the variance. The training error lies "
                "below the level at which the curves meet.": (bias2, 2 * variance, noise),
                "That model's curves meet at bias² plus noise. The other's meet at the noise.": (
                    (bias2 + noise, variance, 0)
                ),
                "That is the model without bias. Split the other's error.": (0, wild, noise),
                "That variance is the other model's.": (bias2, wild, noise),
                "You have swapped the two. Give bias² first, and then the variance.": (
                    (variance, bias2, noise)
                ),
            },
            clue="Which of the three parts is almost 0 for a large $n$? Which parts are left?",
            explanation=f"""
                With many points the variance is gone, and bias² + noise is left. Both models have
                the same noise, so the one that ends lower, {flexible}, is the one without bias, and
                its level is the noise, {noise}. Model {stiff} ends at {noise + bias2}, so its bias²
                is {bias2}. At $n = 120$ its test error is {noise + bias2 + variance}, which leaves
                a variance of {variance}.

                At that size the biased model is the better one: {flexible} has a test error of
                {noise + wild}. Which model is best depends on how much data you have.
            """,
        ),
    )


@problem(
    "How much better could any model be?",
    "new data",
    4,
    stub="oven = (..., ..., ...)  # degree, held-out error, noise",
)
def oven(random: RandomState) -> Task:
    while True:
        x, held = np.linspace(-1, 1, 25).round(3), random.uniform(-1, 1, 150).round(3)
        peak, width, s = random.uniform([-0.5, 0.3, 0.8], [0.5, 0.7, 1.4])
        f, f_held = (10 + 6 * np.exp(-(((at - peak) / width) ** 2)) for at in (x, held))
        y = (f + s * random.randn(25)).round(2)
        twice = (f_held[:, None] + s * random.randn(150, 2)).round(2)
        fits = [polyfit(x, y, degree) for degree in range(1, 13)]
        scores = np.array([np.mean((polyval(held, fit)[:, None] - twice) ** 2) for fit in fits])
        best, second = scores.argsort()[:2].tolist()
        error, noise = float(scores[best]), float(np.mean(np.diff(twice) ** 2) / 2)
        to_means = error - noise / 2
        if best < 10 and scores[second] - error > 0.02 and error > noise + 0.1:
            break
    degree = best + 1
    return Task(
        text=dedent("""
            A bakery measures the height of a loaf in cm (`given.y`) at 25 settings of its oven
            (`given.x`). Nobody knows the true curve. At 150 more settings, `given.x_held`, it baked
            *two* loaves each: their heights are the two columns of `given.y_held`. Every loaf has
            independent noise, of the same size.

            Fit polynomials of degree 1 to 12 to the 25 loaves, by least squares. Give the degree
            with the lowest mean squared error on the 300 held-out loaves, and that error. Then
            estimate the noise $s^2$, with no model at all, from the mean squared difference between
            the two loaves of a pair. Give both numbers to two decimals.
        """),
        given={"x": x, "y": y, "x_held": held, "y_held": twice},
        exercise=Exercise(
            answer=(degree, round(error, 3), round(noise, 3)),
            parts=[
                Part("the degree", "count", tolerance=0),
                Part("the held-out error"),
                Part("the noise"),
            ],
            tolerance=0.011,
            mistakes={
                "A difference contains the noise of two loaves.": ((degree, error, 2 * noise)),
                "You measured each loaf from the mean of its pair, which gives only half of "
                "the noise. Use the difference between the two loaves.": (degree, error, noise / 2),
                "Find the error on each loaf. The mean of a pair has less noise.": (
                    (degree, to_means, noise)
                ),
                "Your list starts at degree 1, not at 0.": ((best, error, noise)),
            },
            clue=r"""
                A pair's difference is $\varepsilon_1 - \varepsilon_2$, whatever the truth is.
                The variances of two independent noises add, even when you subtract the noises.
            """,
            explanation=rf"""
                The truth cancels in a difference, and independence gives
                $\mathbb{{E}}[(\varepsilon_1 - \varepsilon_2)^2] = s^2 + s^2$.

                ```python
                from numpy.polynomial.polynomial import polyfit, polyval

                scores = {{}}
                for degree in range(1, 13):
                    g = polyval(given.x_held, polyfit(given.x, given.y, degree))
                    scores[degree] = np.mean((g[:, None] - given.y_held) ** 2)
                best = min(scores, key=scores.get)
                first, second = given.y_held.T
                oven = (best, scores[best], np.mean((first - second) ** 2) / 2)
                ```

                Degree {degree} has an error of {error:.2f}, and about {noise:.2f} of that is noise.
                So a better model, or more loaves, could remove only about {error - noise:.2f}.
            """,
        ),
    )
