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
        "The same scores now need longer weights, and the penalty notices.": 1,
        "The weights must be 10 times as long. What does that do to their squared length?": 10,
        "That strengthens the penalty. Must the weights now be shorter, or longer?": 0.1,
        "That is the new λ. C is its reciprocal.": 0.01,
    },
    otherwise="Answer with one number.",
    clue=r"Which weights give every flower its old score? What is their $\lVert w\rVert^2$?",
    explanation=r"""
        The same scores need $10w$, which leaves $J$ alone and multiplies $\lVert w\rVert^2$ by
        100. So $C$ must be 100 times as large to keep the balance. What a value of $C$ does
        depends on the features' units, which is why you usually standardize before you regularize.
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
        "Nothing pulls b to zero: it is not penalized.": (lambda b, n1, n0: (_slope(b, n1, n0), 0)),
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
        Forbidden to use the features, the model still knows how common the class is.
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
    """A step with its decay of w, its decay of b, or the data's pull on n rows scaled wrongly."""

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
        "You are climbing J. Its gradient is Σ(p̂ − y)x.": _slip(pull=lambda n: -1),
        "J is a sum over the rows, not a mean.": _slip(pull=lambda n: 1 / n),
        "Work out the gradient at the old w, before you shrink it.": _shrink_first,
        "The step for b must use the old w too: find p̂ once, for both.": _b_after_w,
        "The decay is part of the step, so it has an η too: 1 − ηλ.": (
            lambda w, b, X, y, eta, lam: _slip(1 / eta)(w, b, X, y, eta, lam)
        ),
    },
    clue=r"Work out `errors`, p̂ − y, from the old `w` and `b`. Then $\nabla_w J$ is `errors @ X`.",
    explanation="Decay and gradient both use the old `w`. The next cell shows where it settles.",
)


def settle(step: Callable[..., tuple[Array, float]], lam: float) -> Text:
    """Repeat a learner's step on the hard pair, and set the result beside scikit-learn's."""
    from sklearn.linear_model import LogisticRegression

    positive("lam", lam)
    if decay_step.check(step).status != "right":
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
            wrong("A larger $C$.", "That weakens the penalty, and leaves more room to fit noise."),
            right("A smaller $C$.", r"That is a larger $\lambda$, and a narrower prior."),
            wrong("More steps of descent.", "They only get closer to the same minimum."),
        ],
        "You lower $C$ and refit. Which of these cannot go up?": [
            wrong("The size of each weight.", "The petal width's weight left zero as $C$ fell."),
            wrong("The training cost $J$.", "It can: that is the price of a shorter $w$."),
            right(r"The length $\lVert w\rVert$.", "It is the thing that the penalty charges for."),
        ],
        r"You believe that each weight is about $0 \pm 2$ (one standard deviation). Which $C$?": [
            wrong("$C = 2$.", "$C$ is the prior's variance, not its standard deviation."),
            wrong("$C = 1/4$.", r"That is $\lambda$, the reciprocal of the variance."),
            right("$C = 4$.", r"The prior's variance is $2^2$, and that is $1/\lambda = C$."),
        ],
        "On separable data with no penalty, a solver stops and returns weights. What are they?": [
            right(
                "Wherever it happened to stop.",
                "Stretching them would lower $J$ further. They depend on the solver's tolerance.",
            ),
            wrong("The maximum-likelihood weights.", "There are none: $L$ never reaches 1."),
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
