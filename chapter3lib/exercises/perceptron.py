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
        "Work out the first update with the new label. Is it any worse a start?": "more",
        "The rule has no favourite class. What happens to tz if t and z both flip?": "fewer",
    },
    otherwise='Answer with "more", "fewer" or "same", in quotes.',
    clue="Compare $w$ and $b$ in the two runs after the first update. Then compare $tz$.",
    explanation=r"""
        Each update adds the opposite of what it added before, so $w$, $b$ and every $z$ change
        sign. So has $t$, and $(-t)(-z) = tz$: the same flowers are mistakes. You get the same
        line, with $w$ pointing the other way. Which class is positive is only a convention.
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
        "w0 + S need not be a multiple of w0 + ηS, so the lines differ.": (
            lambda w0, S, eta: (w0 + eta * S, w0)
        ),
        "The run begins at w0, and the updates are added to that.": (
            lambda w0, S, eta: (eta * S, w0 / eta)
        ),
    },
    clue=r"""
        Use induction. Suppose that one run's $w$ and $b$ are $\eta$ times the other's. What
        follows for $tz$ at the next flower, and for $w$ and $b$ after it?
    """,
    explanation=r"""
        Suppose that the twin, with step 1, holds $(u, c)$ and your run holds $(\eta u, \eta c)$.
        Your $tz$ is $\eta$ times the twin's, and $\eta > 0$, so both update or neither does.
        If they do, you hold $\eta u + \eta t x = \eta(u + t x)$, and likewise for $b$: again
        $\eta$ times the twin. It remains to make this true at the start, which takes
        $u = w_\text{start}/\eta$ and $c = b_\text{start}/\eta$. From zero, that is zero for every
        $\eta$. From anywhere else, a smaller $\eta$ acts as a start that is farther out.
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
        "From zero every score is 0, so with < nothing ever happens. Use ≤.": (
            _faulty(is_mistake=lambda t, z: t * z < 0)
        ),
        "You skip a flower with z = 0 and t = −1. On the line is a mistake too: test tz ≤ 0.": (
            _faulty(is_mistake=lambda t, z: (z > 0) != (t > 0))
        ),
        "You skip a flower with z = 0 and t = +1. On the line is a mistake too: test tz ≤ 0.": (
            _faulty(is_mistake=lambda t, z: (z >= 0) != (t > 0))
        ),
        "Your updates push the wrong way. Add ηtx to w, and ηt to b.": (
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
        "You scored all the flowers at the start. Score each with the latest w and b.": (
            _all_at_once
        ),
    },
    clue="Loop over `zip(X, t)`. Compute each score inside the loop, just before you test it.",
    explanation="That is the whole algorithm: call it until it reports no updates, if ever.",
)

quiz = Quiz(
    {
        "A flower has $t = -1$ and $z = -0.01$. What does the perceptron do?": [
            wrong("It updates: the score is negative.", "So is the label. The test is on $tz$."),
            right("Nothing.", "$tz = 0.01 > 0$. Barely right is as good as very right."),
            wrong(
                "It makes a very small update.",
                r"An update is all or nothing: what it adds, $\eta t x$, does not depend on $z$.",
            ),
        ],
        "Which mean and standard deviation do you use to standardize the test rows?": [
            wrong(
                "Those of the test rows.",
                "The same petal could then get different numbers in the two sets, and the weights "
                "were learned for only one of them.",
            ),
            wrong(
                "Those of all the rows together.",
                "Then the test rows have helped to build the model. That is leakage.",
            ),
            right(
                "Those of the training rows.",
                "The scaler is part of the model: fitted once, then applied to every new flower.",
            ),
        ],
        "After 1,000 epochs your perceptron is still updating. What do you know?": [
            wrong(
                "No line separates the classes.",
                "Perhaps. But a very narrow gap can also need more updates than you have allowed.",
            ),
            right(
                "Either no line separates the classes, or it needs longer.",
                "If a line exists, the theorem promises an end. But how soon depends on a gap that "
                "you do not know.",
            ),
            wrong(
                r"$\eta$ is too large.", r"From zero, every $\eta$ makes the very same mistakes."
            ),
        ],
        "You try 50 settings, and report the best of their 50 test accuracies. That figure is…": [
            right(
                "likely to be too high.",
                "You picked the winner partly for its luck on those rows. Choose by "
                "cross-validation, and test once.",
            ),
            wrong(
                "fair, since no model was fitted on the test rows.",
                "Choosing among models is a kind of fitting, and you did it on the test rows.",
            ),
            wrong("likely to be too low.", "The largest of 50 noisy figures tends to be too high."),
        ],
    }
)
