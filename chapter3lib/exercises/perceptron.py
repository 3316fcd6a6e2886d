"""Exercises for notebook 01."""

from collections.abc import Callable

import numpy as np

from .. import datasets
from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["epoch", "quiz", "rescaling", "swap"]

swap = Exercise(
    answer="same",
    also=[
        *("same number", "same number of updates", "exactly the same", "equal", "identical"),
        *("as many", "no change", "no difference", "unchanged"),
    ],
    mistakes={
        "Calculate the first update with the new labels. How do w and b differ?": "more",
        "The rule treats both classes alike. What is tz if t and z both change sign?": "fewer",
    },
    otherwise='Answer with "more", "fewer" or "same", in quotes.',
    clue="Compare $w$ and $b$ in the two runs after the first update. Then compare $tz$.",
    explanation=r"""
        Each update adds the opposite of what it added before, so $w$, $b$ and every $z$ change
        sign. Every $t$ has changed sign too, and $(-t)(-z) = tz$. So the same flowers are mistakes.
        You get the same boundary, with $w$ pointing the other way. It does not matter which class
        you call positive.
    """,
)


def _weights_and_twin(w0: Array, S: Array, eta: float) -> tuple[Array, Array]:
    w = w0 + eta * S
    twin_start = w0 / eta
    return w, twin_start


rescaling = Exercise(
    answer=_weights_and_twin,
    parts=[Part("w", "array"), Part("the twin's start", "array", share=2)],
    cases=lambda: [
        (np.array([1.0, -2.0]), np.array([0.5, 3.0]), 0.1),
        (np.array([0.3, 0.4]), np.array([-2.0, 1.0]), 4.0),
        (np.zeros(2), np.array([1.5, 2.0]), 0.5),
        (np.array([2.0, -0.7, 5.0]), np.array([1, 0, -3]), 3),
        (np.array([-1.5]), np.zeros(1), 0.01),
    ],
    mistakes={
        "η multiplies the updates only, not the start.": (
            lambda w0, S, eta: (eta * (w0 + S), w0 / eta)
        ),
        "Take η out of w as a factor: w = η(? + S).": (lambda w0, S, eta: (w0 + eta * S, eta * w0)),
        "From w0 the twin reaches w0 + S. That is usually not a multiple of w0 + ηS.": (
            lambda w0, S, eta: (w0 + eta * S, w0)
        ),
        "The run begins at w0, and the updates are added to that.": (
            lambda w0, S, eta: (eta * S, w0 / eta)
        ),
    },
    clue=r"""
        Suppose that, at some moment, the first run's $w$ and $b$ are $\eta$ times the twin's.
        Compare their values of $tz$ for the next flower. Then compare $w$ and $b$ after it.
    """,
    explanation=r"""
        Each update adds $\eta t x$, so $w = w_\text{start} + \eta S$.

        Suppose that the twin has the weights $u$ and the intercept $c$, and that the first run has
        $\eta u$ and $\eta c$. Then the first run's $tz$ is $\eta$ times the twin's. Since
        $\eta > 0$, both runs update, or neither does. After an update, the first run has
        $\eta u + \eta t x = \eta(u + t x)$. That is again $\eta$ times the twin's weights, and the
        same is true for the intercept.

        So we only need this to be true at the start. The twin must start at $w_\text{start}/\eta$
        and $b_\text{start}/\eta$. If the first run starts at zero, so does the twin, for every
        $\eta$.
    """,
)


def _perceptron_epoch(
    w: Array, b: float, X: Array, t: Array, eta: float
) -> tuple[Array, float, int]:
    updates = 0
    for x_i, t_i in zip(X, t):
        if t_i * (w @ x_i + b) <= 0:
            w = w + eta * t_i * x_i
            b = b + eta * t_i
            updates += 1
    return w, b, updates


def _epoch_cases() -> list[tuple]:
    easy, hard = datasets.easy_pair(), datasets.hard_pair()
    random = np.random.RandomState(0)
    return [
        # Short ones first, since the first case that fails is the one shown.
        (np.zeros(2), 0.0, np.array([[1.0, 2.0]]), np.array([1]), 1.0),
        (np.zeros(2), 0.0, np.array([[1.0, 2.0]]), np.array([-1]), 0.5),
        # A score of exactly 0 for each label, away from the start; then two that are barely right.
        (np.array([1.0, -1]), 1.0, np.array([[1, 2], [0, 0], [3, 1]]), np.array([-1, 1, 1]), 1),
        (np.ones(1), 0.0, np.array([[1e-12], [-1e-12]]), np.array([1.0, -1.0]), 2.0),
        (np.zeros(2), 0.0, easy.X, easy.t, 1.0),
        (np.array([0.9, 1.1]), 1.0, easy.X, easy.t, 1.0),
        (np.array([0.5, -1.0]), 0.3, hard.X, hard.t, 0.25),
        (random.randn(5), -0.4, random.randint(-4, 5, (12, 5)), random.choice([-1, 1], 12), 0.3),
    ]


def _faulty(
    is_mistake: Callable[[float, float], bool] = lambda t, z: t * z <= 0,
    b_step: Callable[[float], float] = lambda eta: eta,
) -> Callable[..., tuple]:
    """An epoch with another test for a mistake, or another step size for b."""

    def run(w: Array, b: float, X: Array, t: Array, eta: float) -> tuple:
        updates = 0
        for x_i, t_i in zip(X, t):
            if is_mistake(t_i, w @ x_i + b):
                w, b, updates = w + eta * t_i * x_i, b + b_step(eta) * t_i, updates + 1
        return w, b, updates

    return run


def _all_at_once(w: Array, b: float, X: Array, t: Array, eta: float) -> tuple:
    missed = t * (X @ w + b) <= 0
    return w + eta * t[missed] @ X[missed], b + eta * t[missed].sum(), missed.sum()


epoch = Exercise(
    answer=_perceptron_epoch,
    parts=[
        Part("the new w", "array", share=2),
        Part("the new b"),
        Part("the update count", "count"),
    ],
    cases=_epoch_cases,
    mistakes={
        "At the start every score is 0, so the test tz < 0 never finds a mistake. Use ≤.": (
            _faulty(is_mistake=lambda t, z: t * z < 0)
        ),
        "You skip a flower with z = 0 and t = −1. That is a mistake too: test tz ≤ 0.": (
            _faulty(is_mistake=lambda t, z: (z > 0) != (t > 0))
        ),
        "You skip a flower with z = 0 and t = +1. That is a mistake too: test tz ≤ 0.": (
            _faulty(is_mistake=lambda t, z: (z >= 0) != (t > 0))
        ),
        "Your updates have the wrong sign. Add ηtx to w, and ηt to b.": (
            lambda w, b, X, t, eta: _perceptron_epoch(w, b, X, t, -eta)
        ),
        "You return after the first flower. Move `return` out of the loop.": (
            lambda w, b, X, t, eta: _perceptron_epoch(w, b, X[:1], t[:1], eta)
        ),
        "You update on every flower. Leave w and b alone when tz > 0.": (
            _faulty(is_mistake=lambda t, z: True)
        ),
        "b never changes. It gets an update of its own, ηt.": _faulty(b_step=lambda eta: 0),
        "The update of b needs η too.": _faulty(b_step=lambda eta: 1),
        "η is missing from the updates.": lambda w, b, X, t, eta: _perceptron_epoch(w, b, X, t, 1),
        "You computed all the scores at the start. Compute each with the latest w and b.": (
            _all_at_once
        ),
    },
    clue="Loop over `zip(X, t)`. Compute each score inside the loop, just before you test it.",
    explanation="To train, call this until it reports no updates, or until an epoch limit.",
)

quiz = Quiz(
    {
        "A flower has $t = -1$ and $z = -0.01$. What does the perceptron do?": [
            wrong("It updates: the score is negative.", "The label is negative too, so $tz > 0$."),
            right("Nothing.", "$tz = 0.01 > 0$. The rule uses only the sign of $tz$."),
            wrong(
                "It makes a very small update.",
                r"An update always adds $\eta t x$. Its size does not depend on $z$.",
            ),
        ],
        "Which mean and standard deviation do you use to standardize the test rows?": [
            wrong(
                "Those of the test rows.",
                "The same petal size would then get different numbers in the two sets. But the "
                "weights were learned for the training set's numbers.",
            ),
            wrong(
                "Those of all the rows together.",
                "Then the test rows have helped to build the model. That is leakage.",
            ),
            right(
                "Those of the training rows.",
                "Standardizing is part of the model. Every new flower is scaled in the same way.",
            ),
        ],
        "After 1,000 epochs your perceptron is still updating. What do you know?": [
            wrong(
                "No line separates the classes.",
                "Perhaps. But a very narrow gap can also need more updates than you have allowed.",
            ),
            right(
                "Either no line separates the classes, or it needs longer.",
                "If a line separates the classes, the perceptron will converge. But with a narrow "
                "gap between them, that can take more than 1,000 epochs.",
            ),
            wrong(r"$\eta$ is too large.", r"From zero, every $\eta$ makes the same mistakes."),
        ],
        "You try 50 settings, and report the best of their 50 test accuracies. That number is…": [
            right(
                "likely to be too high.",
                "The best setting was partly just lucky on those test rows. Choose by "
                "cross-validation, and test once.",
            ),
            wrong(
                "fair, since no model was fitted on the test rows.",
                "You used the test rows to choose the model. That is leakage.",
            ),
            wrong(
                "likely to be too low.", "The largest of 50 rough estimates is usually too high."
            ),
        ],
    }
)
