"""Exercises for notebook 05."""

from collections.abc import Callable

import numpy as np

from .. import datasets
from ..algorithms.checks import Array, positive
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.feedback import Text
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["decay_step", "intercept", "quiz", "settle", "units"]

units = Exercise(
    answer=100,
    also=["hundred", "one hundred"],
    mistakes={
        "The same scores now need larger weights, and those get a larger penalty.": 1,
        "The weights must be 10 times as large. What does that do to ‖w‖²?": 10,
        "That strengthens the penalty. Must the weights now be smaller, or larger?": 0.1,
        "That is the new λ. C is 1/λ.": 0.01,
    },
    otherwise="Answer with one number.",
    clue=r"Which weights give every flower its old score? What is their $\lVert w\rVert^2$?",
    explanation=r"""
        The same scores need $10w$, which does not change $J$ but multiplies $\lVert w\rVert^2$ by
        100. If $C$ is multiplied by 100 too, then all of $CJ + \tfrac12\lVert w\rVert^2$ is
        multiplied by 100, so the same scores are still the best. The effect of $C$ depends on the
        features' units, which is why you usually standardize first.
    """,
)


def _slope_and_limit(b: float, n1: int, n0: int) -> tuple[float, float]:
    slope = (n1 + n0) / (1 + np.exp(-b)) - n1
    limit = np.log(n1 / n0)
    return slope, limit


def _slope(b: float, n1: int, n0: int) -> float:
    return _slope_and_limit(b, n1, n0)[0]


intercept = Exercise(
    answer=_slope_and_limit,
    parts=[Part("the slope"), Part("the limit")],
    cases=lambda: [(0.5, 32, 73), (-1.0, 39, 32), (2.0, 1, 9), (0, 5, 5), (-6.5, 400, 1)],
    mistakes={
        "That is the slope of ℓ. The slope of J = −ℓ is Σ(p̂ − y).": lambda b, n1, n0: (
            -_slope(b, n1, n0),
            np.log(n1 / n0),
        ),
        "J is a sum over the flowers, not a mean.": lambda b, n1, n0: (
            _slope(b, n1, n0) / (n1 + n0),
            np.log(n1 / n0),
        ),
        "b is not penalized, so it need not go to zero.": (
            lambda b, n1, n0: (_slope(b, n1, n0), 0)
        ),
        "That is σ(b). Undo the sigmoid to get b.": (
            lambda b, n1, n0: (_slope(b, n1, n0), n1 / (n1 + n0))
        ),
        "To undo σ, take the log of the odds, not the log of the probability.": (
            lambda b, n1, n0: (_slope(b, n1, n0), np.log(n1 / (n1 + n0)))
        ),
        "The odds are upside down: positives go on top.": (
            lambda b, n1, n0: (_slope(b, n1, n0), np.log(n0 / n1))
        ),
    },
    clue=r"With $w = 0$, every flower has the same $\hat p = \sigma(b)$. What is $\sum_i y_i$?",
    explanation=r"""
        The slope $(n_1 + n_0)\,\sigma(b) - n_1$ is zero when $\sigma(b) = n_1/(n_1 + n_0)$. The
        odds are then $n_1/n_0$, and $b$ is their logarithm: $\log(32/73) = -0.825$ for versicolor.
        (32 of the flowers are versicolor, and 73 are not.) Even with no weights, the model learns
        how common each class is.
    """,
)


def _decay_step(
    w: Array, b: float, X: Array, y: Array, eta: float, lam: float
) -> tuple[Array, float]:
    errors = 1 / (1 + np.exp(-(X @ w + b))) - y
    return (1 - eta * lam) * w - eta * errors @ X, b - eta * errors.sum()


def _step_cases() -> list[tuple]:
    data, X = datasets.hard_pair(), np.array([[1.0, 0], [0, 1], [-2, -1]])
    random = np.random.RandomState(0)
    return [
        (np.array([2.0, 1.0]), -0.5, X, np.array([1, 0, 0]), 0.1, 3.0),
        (np.array([-1.0, 0.5]), 0.3, data.X, 1 * (data.y == 2), 0.02, 2.0),
        (random.randn(4), 0.0, random.randn(4, 4), np.array([0.0, 1, 1, 1]), 0.3, 0.5),
        (np.array([0.7]), 1.0, np.array([[2], [-1], [3]]), np.array([0, 0, 1]), 0.5, 0.0),
        (random.randn(5), -2.0, random.randn(2, 5), np.array([1, 0]), 0.4, 4.0),  # 1 − ηλ < 0
    ]


def _shrink_first(w: Array, b: float, X: Array, y: Array, eta: float, lam: float) -> tuple:
    return _decay_step((1 - eta * lam) * w, b, X, y, eta, 0)


def _b_after_w(w: Array, b: float, X: Array, y: Array, eta: float, lam: float) -> tuple:
    new_w = _decay_step(w, b, X, y, eta, lam)[0]
    return new_w, _decay_step(new_w, b, X, y, eta, lam)[1]


def _slip(decay: float = 1, decay_b: float = 0, pull: Callable = lambda n: 1) -> Callable:
    """A step with its decay of w, its decay of b, or its gradient on n rows scaled wrongly."""

    def step(w: Array, b: float, X: Array, y: Array, eta: float, lam: float) -> tuple:
        errors = pull(len(y)) * (sigmoid(X @ w + b) - y)
        return (
            (1 - decay * eta * lam) * w - eta * errors @ X,
            (1 - decay_b * eta * lam) * b - eta * errors.sum(),
        )

    return step


decay_step = Exercise(
    answer=_decay_step,
    parts=[Part("the new w", "array", share=2), Part("the new b")],
    cases=_step_cases,
    mistakes={
        "The penalty is counted twice: shrink w, or add λw to the gradient, not both.": _slip(2),
        "The weights do not decay: this is plain gradient descent on J.": _slip(0),
        "The ½ cancels when you differentiate: the penalty's slope is λw.": _slip(0.5),
        "Your weights grow. The factor is 1 − ηλ.": _slip(-1),
        "The intercept is not penalized, so it does not decay.": _slip(decay_b=1),
        "Your step raises J. Its gradient is Σ(p̂ − y)x.": _slip(pull=lambda n: -1),
        "J is a sum over the rows, not a mean.": _slip(pull=lambda n: 1 / n),
        "Work out the gradient at the old w, before you shrink it.": _shrink_first,
        "The step for b must use the old w too: find p̂ once, for both.": _b_after_w,
        "The decay is part of the step, so it has an η too: 1 − ηλ.": (
            lambda w, b, X, y, eta, lam: _slip(1 / eta)(w, b, X, y, eta, lam)
        ),
    },
    clue=r"""
        Work out `errors`, p̂ − y, from the old `w` and `b`. Then $\nabla_w J$ is `errors @ X`,
        which multiplies each row of `X` by its error, and adds the rows.
    """,
    explanation="Decay and gradient both use the old `w`.",
)


def settle(step: Callable[..., tuple[Array, float]], lam: float) -> Text:
    """Repeat a learner's step on the hard pair, and set the result beside scikit-learn's."""
    from sklearn.linear_model import LogisticRegression

    positive("lam", lam)
    if decay_step.verdict(step).status != "right":
        return Text("This runs once your `decay_step` passes its check.")
    data = datasets.hard_pair()
    y, w, b = 1 * (data.y == 2), np.zeros(2), 0.0
    for _ in range(5000):
        w, b = step(w, b, data.X, y, 1 / (40 + lam), lam)  # small enough never to overshoot
    model = LogisticRegression(C=1 / lam, solver="newton-cg", tol=1e-12).fit(data.X, y)
    fits = {
        "your step, 5000 times": (*w, b),
        f"scikit-learn, C = {1 / lam:g}": (*model.coef_[0], *model.intercept_),
    }
    rows = [f"| {name} | {' | '.join(f'{v:.4f}' for v in fit)} |" for name, fit in fits.items()]
    return Text("\n".join(["| | w₁ | w₂ | b |", "|---|---|---|---|", *rows]))


quiz = Quiz(
    {
        "Your accuracy is 0.99 on the training rows and 0.80 on new ones. What do you try?": [
            wrong("A larger $C$.", "That weakens the penalty, so the model can fit more noise."),
            right("A smaller $C$.", r"That is a larger $\lambda$, and so a stronger penalty."),
            wrong("More steps of descent.", "They only get closer to the same minimum."),
        ],
        "You lower $C$ and refit. Which of these cannot go up?": [
            wrong("The size of each weight.", "In the lesson, $w_2$ grew for a while as $C$ fell."),
            wrong("The training cost $J$.", "It can: a shorter $w$ fits the rows less well."),
            right(r"The length $\lVert w\rVert$.", "A stronger penalty never gives a longer $w$."),
        ],
        r"You want the penalty $\tfrac18\lVert w\rVert^2$ added to $J$. Which $C$ do you set?": [
            wrong("$C = 8$.", r"The penalty is $\tfrac{\lambda}{2}\lVert w\rVert^2$, with a half."),
            wrong("$C = 1/4$.", r"That is $\lambda$. scikit-learn asks for $1/\lambda$."),
            right("$C = 4$.", r"$\lambda/2 = 1/8$, so $\lambda = 1/4$ and $C = 1/\lambda = 4$."),
        ],
        "On separable data with no penalty, a solver stops and returns weights. What are they?": [
            right(
                "Wherever it happened to stop.",
                "Larger weights would lower $J$ further. The result depends on when it stops.",
            ),
            wrong("The weights with the lowest $J$.", "There are none: $J$ can always fall more."),
            wrong(
                "One of several equally good minima.",
                "$J$ has no minimum at all. It falls towards 0 without getting there.",
            ),
        ],
        r"A flower has $y = 1$ and $\hat p = 0.8$. What does it add to $J$?": [
            wrong(
                "−0.359",
                r"That is $[-y \log \hat p - (1 - y)] \log(1 - \hat p)$, with the bracket closed "
                "too early. A loss cannot be negative.",
            ),
            right("0.223", r"With $y = 1$, only $-\log \hat p$ is left."),
            wrong("1.609", r"That is $-\log(1 - \hat p)$, the loss of a flower with $y = 0$."),
        ],
    }
)
