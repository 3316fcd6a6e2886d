"""Exercises for notebook 04."""

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["diagnosis", "parts", "quiz", "shrinking"]

diagnosis = Exercise(
    answer=("overfit", "adequate", "underfit"),
    parts=[Part(f"model {name}", "word") for name in "ABC"],
    mistakes={
        "A small gap is not enough. C is far below 0.90 even on the rows that it has seen.": (
            "overfit",
            "adequate",
            "adequate",
        ),
        "B makes errors, but so does the best possible model. Compare it with 0.90, not with 1.": (
            "overfit",
            "underfit",
            "underfit",
        ),
        "A has a high training accuracy. But how well does it do on new rows?": (
            "adequate",
            "adequate",
            "underfit",
        ),
        "You have swapped the words: an overfitted model follows its training rows too well.": (
            "underfit",
            "adequate",
            "overfit",
        ),
    },
    clue="Compare each training accuracy first with 0.90, and then with its test accuracy.",
    explanation="""
        A is far above the best possible accuracy on its own rows, and far below it on new ones, so
        it has fitted noise: try a penalty, or more rows. C cannot even fit what it has seen: try
        more features, or a weaker penalty. B is close to the best possible. A and C have the same
        test accuracy, but they need opposite changes.
    """,
)


def _shrunk_mean(c: float, f: float, s: float, n: int) -> tuple[float, float, float]:
    bias2 = (c - 1) ** 2 * f**2
    variance = c**2 * s**2 / n
    best_c = f**2 / (f**2 + s**2 / n)
    return bias2, variance, best_c


def _slip(place: int, value: float, *case: float) -> tuple[float, ...]:
    """The right answer, with one of its three parts replaced."""
    c, f, s, n = case
    answer = _shrunk_mean(c, f, s, int(n))
    return (*answer[:place], value, *answer[place + 1 :])


shrinking = Exercise(
    answer=_shrunk_mean,
    parts=[Part("bias²"), Part("the variance"), Part("the best c", share=2)],
    cases=lambda: [
        *((0.5, 2.0, 3.0, 4), (0.8, -1.5, 0.3, 20), (1.0, 0.5, 2.0, 2)),
        *((0, 3, 2, 5), (1.5, 0.1, 4.0, 1), (-0.4, 7.0, 0.5, 3)),
    ],
    mistakes={
        "That is the bias. The error contains its square.": (
            lambda c, f, s, n: _slip(0, (c - 1) * f, c, f, s, n)
        ),
        "Variance is a mean of squares, so multiplying by c multiplies it by c².": (
            lambda c, f, s, n: _slip(1, c * s**2 / n, c, f, s, n)
        ),
        "s² is the variance of one measurement. The average of n has a smaller one.": (
            lambda c, f, s, n: _slip(1, c**2 * s**2, c, f, s, n)
        ),
        "c = 1 makes the bias zero, but you want the smallest sum. Set its slope to zero.": (
            lambda c, f, s, n: _slip(2, 1, c, f, s, n)
        ),
        "Your formula for the best c leaves out n.": (
            lambda c, f, s, n: _slip(2, f**2 / (f**2 + s**2), c, f, s, n)
        ),
    },
    clue=r"The mean prediction is $cf$. Differentiate bias² + variance with respect to $c$.",
    explanation=r"""
        The sum $(c - 1)^2 f^2 + c^2 s^2/n$ has slope $2(c - 1)f^2 + 2cs^2/n$, which is zero at
        $c = f^2/(f^2 + s^2/n)$. If there is any noise, this is below 1. So **a little bias can
        lower the error**. The best $c$ depends on the unknown $f$, so in practice you choose it by
        cross-validation.
    """,
)


def _bias_variance(predictions: Array, truth: Array) -> tuple[float, float]:
    mean_fit = predictions.mean(axis=0)
    bias2 = np.mean((mean_fit - truth) ** 2)
    variance = np.mean((predictions - mean_fit) ** 2)
    return bias2, variance


def _prediction_cases() -> list[tuple]:
    random = np.random.RandomState(0)
    return [
        (np.array([[1.0, 4, 0], [3, 8, 1]]), np.array([1.0, 7, 2])),
        (random.randn(30, 5) + np.arange(5), random.randn(5)),
        (random.randn(4, 4), np.ones(4)),
        (np.array([[1, 4], [2, 9], [2, -3]]), np.array([0, 5])),
        (random.randn(6, 1), np.array([-2.0])),
    ]


parts = Exercise(
    answer=_bias_variance,
    parts=[Part("bias²"), Part("the variance")],
    cases=_prediction_cases,
    mistakes={
        "Square the bias at each x before averaging, or positive and negative ones cancel.": (
            lambda P, f: (np.mean(P - f) ** 2, P.var(axis=0).mean())
        ),
        "Your first number is the whole error. Bias compares the mean fit with the truth.": (
            lambda P, f: (np.mean((P - f) ** 2), P.var(axis=0).mean())
        ),
        "Your second number is the whole error. Variance compares each fit with the mean fit.": (
            lambda P, f: (_bias_variance(P, f)[0], np.mean((P - f) ** 2))
        ),
        "You have swapped the two. Return bias² first.": lambda P, f: _bias_variance(P, f)[::-1],
        "That variance is how much each curve varies along x. Compare the fits at one x: axis=0.": (
            lambda P, f: (_bias_variance(P, f)[0], P.var(axis=1).mean())
        ),
        "That variance mixes every x. Compare each prediction with the mean fit at its own x.": (
            lambda P, f: (_bias_variance(P, f)[0], P.var())
        ),
        "Divide by the number of fits, not by one fewer: only then do the parts add up exactly.": (
            lambda P, f: (_bias_variance(P, f)[0], P.var(axis=0, ddof=1).mean())
        ),
        "That is a standard deviation. The variance is its square, taken before averaging.": (
            lambda P, f: (_bias_variance(P, f)[0], P.std(axis=0).mean())
        ),
    },
    clue="Start with the mean fit: one number per column. Both parts are measured from it.",
    explanation="""
        The two add up to `np.mean((predictions - truth) ** 2)`. There is no noise term, because you
        compared with the truth and not with new measurements.
    """,
)

quiz = Quiz(
    {
        "You fit a straight line to the wave, with 2,000 points in place of 20. What changes?": [
            wrong("The bias almost vanishes.", "The model is still a straight line."),
            right(
                "The variance almost vanishes.",
                "The noise averages out, so the samples give nearly the same wrong line.",
            ),
            wrong("The noise almost vanishes.", "A new measurement is as noisy as before."),
        ],
        "On the wave, a model's training error is 0.02. The noise is 0.09. What can you say?": [
            wrong(
                "Its test error will be near 0.02.",
                "No model's expected test error is below the noise.",
            ),
            wrong("It underfits.", "A model that underfits does badly on its training set too."),
            right(
                "It has fitted some of the noise.",
                "The truth itself has an error of about 0.09, so a lower one follows the noise.",
            ),
        ],
        "A model ignores its training set, and always predicts 0. On the wave, it has…": [
            right(
                "no variance, and a large bias.",
                "Every fit is the same, and every one is wrong. Low variance is not enough.",
            ),
            wrong(
                "no bias, because the wave averages 0.",
                "Bias is taken at each $x$ and squared, so the errors do not cancel.",
            ),
            wrong(
                "a large variance, because the data vary.",
                "Variance compares fits with one another, and these are all the same.",
            ),
        ],
        r"How should you choose $\lambda$ for real data?": [
            wrong(
                "By the lowest training cost $J$.",
                r"That picks $\lambda = 0$: a penalty can never lower $J$.",
            ),
            wrong(
                "By the lowest error on the test set.",
                "The test set then helps to choose the model, so its error tends to be too low.",
            ),
            right(
                "By cross-validation on the training set.",
                "The held-out rows estimate the test error. You do not need to know $f$.",
            ),
        ],
    }
)
