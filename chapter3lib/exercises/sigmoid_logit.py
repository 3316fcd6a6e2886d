"""Exercises for notebook 02."""

import math
import sys
from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.quiz import Quiz, right, wrong

__all__ = ["logit", "quiz", "scorecard", "sigmoid", "smoker"]

smoker = Exercise(
    answer=0.5,
    also=["half", "one half"],
    mistakes={
        "You multiplied the probability by 4. It is the odds that are multiplied.": 0.8,
        "Those are the new odds. Now turn them back into a probability.": 1.0,
        "Those are the old odds. Multiply them by 4, then go back to a probability.": 0.25,
        "You used 0.2 as the odds. It is a probability: its odds are 0.2/0.8.": 0.8 / 1.8,
    },
    otherwise="Give a probability, from 0 to 1.",
    clue="Turn the probability into odds. Multiply. Then turn the new odds into a probability.",
    explanation=r"""
        The odds go from $0.2/0.8 = \tfrac14$ to 1, which is a probability of 0.5. So the odds
        are 4 times as large, but the probability is only 2.5 times as large. The two factors are
        close when both probabilities are small, because then $1 - \hat p$ is nearly 1.
    """,
)


def _chance(points: float) -> float:
    odds = 2 ** ((points - 500) / 20)
    return odds / (1 + odds)


scorecard = Exercise(
    answer=_chance,
    cases=lambda: [(540.0,), (500.0,), (470.0,), (600.0,), (513,), (351.5,), (777,)],
    mistakes={
        "Those are the odds. Now solve for the probability.": (
            lambda points: 2 ** ((points - 500) / 20)
        ),
        "The logarithm is to base 2, so a power of 2 undoes it, not a power of e.": (
            lambda points: 1 / (1 + np.exp(-(points - 500) / 20))
        ),
        "That is the probability of not repaying. Check the sign of your exponent.": (
            lambda points: 1 - _chance(points)
        ),
        "Divide by 20 before you undo the logarithm.": (
            lambda points: 1 / (1 + 2 ** (500 - points))
        ),
    },
    clue=r"Get the logarithm alone on one side. Then $\log_2 u = v$ means $u = 2^v$.",
    explanation=r"""
        Subtract 500 from the points, and divide by 20. The odds are 2 to the power of the result.
        Then follow steps 3 to 6 of the lesson's derivation. Every 20 points double the odds. This
        is a sigmoid, with $z = (\text{points} - 500)\,(\log 2)/20$.
    """,
)


def _overflow(attempt: Any) -> str:
    """Right values are not enough: 1/(1 + ∞) is 0, but it overflows on the way."""
    overflows: list[Any] = []

    def listen(_: Any, event: str, called: Any) -> None:
        """Runs at every call and return, so it undoes the attempt's own `np.errstate`."""
        np.seterr(over="call")
        if event == "c_exception" and called is math.exp:
            overflows.append(called)

    profiler = sys.getprofile()
    with np.errstate(all="ignore", call=lambda *what: overflows.append(what)):
        sys.setprofile(listen)
        try:
            attempt(np.array([-1000.0, -750, 750, 1000]))
        finally:
            sys.setprofile(profiler)
    if not overflows:
        return ""
    return (
        "The values are right, but the exponential overflows on the way when z is far from 0. "
        "Hiding the warning does not prevent that. Never give `np.exp` a large positive number. "
        "Note that `np.where` computes both of its alternatives for every z."
    )


def _sigmoid(z: Array) -> Array:
    small = np.exp(-np.abs(z))  # e^(−z) where z ≥ 0, and e^z elsewhere: never above 1
    return np.where(z >= 0, 1, small) / (1 + small)


sigmoid = Exercise(
    fault=_overflow,
    answer=_sigmoid,
    cases=lambda: [
        (np.array([-2.0, 0, 1]),),
        (np.linspace(-10, 10, 41),),
        (np.array([-1000.0, 1000]),),
        (np.array([-3, 0, 2, 1000]),),
        (np.array([[-750.0, -25, -0.3], [0.3, 18, 750]]),),
    ],
    tolerance=1e-12,
    relative=1e-9,
    mistakes={
        "Your curve falls as z rises. The exponent is −z.": lambda z: _sigmoid(-z),
        "Your result does not depend on z. The exponent is −z, not −1.": (
            lambda z: np.full(z.shape, 1 / (1 + np.exp(-1)))
        ),
        "At z = 1000 this is ∞/∞, which is nan. Use that form only for negative z.": (
            lambda z: np.exp(z) / (1 + np.exp(z))
        ),
        "That is σ(|z|). A negative z needs a different numerator.": lambda z: _sigmoid(np.abs(z)),
        "Right for floats, but integer scores get whole-number results, because your result array "
        "has the same type as z. Start with `z = np.asarray(z, dtype=float)`.": (
            lambda z: _sigmoid(z).astype(z.dtype)
        ),
    },
    clue=r"""
        Steps 6 and 7 of the derivation are two forms of $\sigma$. Which is safe for a positive
        $z$, and which for a negative one? Write both with $e^{-|z|}$.
    """,
    explanation=r"""
        For $z \ge 0$ this is $1/(1 + e^{-z})$, and for $z < 0$ it is $e^z/(1 + e^z)$. In both
        cases the exponent is at most 0. `c3.sigmoid` works like this.
    """,
)


def _logit(p: Array) -> Array:
    return np.log(p) - np.log(1 - p)


logit = Exercise(
    answer=_logit,
    cases=lambda: [
        (np.array([0.1, 0.5, 0.75]),),
        (_sigmoid(np.linspace(-20, 20, 41)),),
        (np.array([[0.02, 0.4], [0.6, 0.999]]),),
    ],
    mistakes={
        "Those are the odds. The logit is their logarithm.": lambda p: p / (1 - p),
        "The odds are upside down: p goes on top.": lambda p: -_logit(p),
        "Use the natural logarithm, `np.log`: it is the one that undoes `np.exp`.": (
            lambda p: np.log10(p / (1 - p))
        ),
        "That is to base 2. The natural logarithm, `np.log`, is the one that undoes `np.exp`.": (
            lambda p: np.log2(p / (1 - p))
        ),
        "Brackets are missing: the odds are p / (1 - p).": lambda p: np.log(p / 1 - p),
        "The logarithm of a quotient is not the quotient of the logarithms.": (
            lambda p: np.log(p) / np.log(1 - p)
        ),
    },
    clue="First the odds, then their natural logarithm.",
    explanation="""
        Scores from −20 to 20 come back correctly. A score of 40 does not: the computer rounds σ(40)
        to exactly 1, and the logit of 1 is ∞. So good code calculates with the score, and turns it
        into a probability only at the end.
    """,
)

quiz = Quiz(
    {
        "A forecast gives rain a probability of 0.75. What is the number 3?": [
            wrong("The odds ratio.", "An odds ratio compares two odds, and there is only one."),
            right("The odds of rain.", "0.75/0.25 = 3: three wet days for each dry one."),
            wrong("The logit of rain.", r"The logit is the logarithm of the odds, $\log 3$."),
        ],
        r"You double both $w$ and $b$, and keep the threshold at 0.5. What changes?": [
            wrong("The boundary moves.", r"$2z = 0$ exactly where $z = 0$, so it does not move."),
            wrong(
                "Nothing at all.", r"The classes are the same, but $\sigma(2z)$ is not $\sigma(z)$."
            ),
            right(
                "The probabilities move towards 0 and 1.",
                "Each score doubles and keeps its sign. So the predicted classes are the same, but "
                "the probabilities move away from ½. Only on the boundary does ½ stay ½.",
            ),
        ],
        r"A miss costs 4 and a false alarm 1. So on average, predicting 0 costs $4\hat p$, and "
        r"predicting 1 costs $1 - \hat p$. Which threshold is best?": [
            right("0.2", r"The costs are equal when $4\hat p = 1 - \hat p$, so at $\hat p = 0.2$."),
            wrong("0.25", r"$\tfrac14$ is the threshold for the odds, not for the probability."),
            wrong("0.8", "A high threshold gives more misses, and here a miss costs more."),
        ],
        r"You swap the two labels and refit. A flower's score was $z = 2$. What is it now?": [
            wrong("$1/2$", "The new odds are 1 divided by the old. The score is their logarithm."),
            right("$-2$", r"The new probability is $1 - \sigma(2)$, which is $\sigma(-2)$."),
            wrong("$-1$", r"You subtract the probability from 1, not the score."),
        ],
    }
)
