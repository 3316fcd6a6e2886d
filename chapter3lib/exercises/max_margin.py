"""Exercises for notebook 06."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np

from .. import datasets
from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["geometric_margin", "quiz", "two_points", "units", "walk"]

units = Exercise(
    answer=0.1,
    also=["tenth", "one tenth"],
    mistakes={
        "The margin is ten times as large. But is the margin ‖w‖, or 1/‖w‖?": 10,
        "With the old w, the nearest scores would differ by 20, not 2. So w can be smaller.": 1,
        "That is the factor for ½‖w‖². The question asks about ‖w‖.": 0.01,
    },
    otherwise="Give one number: the new ‖w‖ divided by the old.",
    clue="Every distance becomes 10 times as large. How does the margin depend on $w$?",
    explanation=r"""
        The margin, $1/\lVert w\rVert$, becomes 10 times as large. Scaling $w$ and $b$ does not
        change the margin, but scaling the *data* does. If you scale only one feature, the best line
        can even classify new flowers differently. So the features' units matter.
    """,
)


def _walk(length: float, low: float, high: float, s: float) -> tuple[float, float]:
    score = low + s * length
    width = (high - low) / length
    return score, width


walk = Exercise(
    answer=_walk,
    parts=[Part("the score"), Part("the width")],
    cases=lambda: [
        (2.0, -1.0, 1.0, 0.25),
        (5.0, 1.0, 4.0, 0.3),
        (0.5, -3.0, 2.0, 4.0),
        (3, -7, -2, 9),
    ],
    mistakes={
        "The step is s·w/‖w‖, so the score gains s·(w·w)/‖w‖. One ‖w‖ cancels.": (
            lambda n, low, high, s: (low + s * n**2, (high - low) / n**2)
        ),
        "The score does not grow by 1 per unit of distance. Work out w·(w/‖w‖).": (
            lambda n, low, high, s: (low + s, high - low)
        ),
        "The width is 2/‖w‖ only if high − low is 2.": (
            lambda n, low, high, s: (low + s * n, 2 / n)
        ),
        "Set the score equal to high, and solve for s. Check the sign of low.": (
            lambda n, low, high, s: (low + s * n, (high + low) / n)
        ),
    },
    clue=r"Expand $w \cdot (x + s\,w/\lVert w\rVert) + b$. You know $w \cdot x + b$ already.",
    explanation=r"""
        The score rises by $\lVert w\rVert$ per unit of distance. So the distance is the rise
        divided by $\lVert w\rVert$. From $-1$ to $+1$ that is $2/\lVert w\rVert$.
    """,
)


def _geometric_margin(w: Array, b: float, X: Array, t: Array) -> float:
    distances = t * (X @ w + b) / np.linalg.norm(w)
    return distances.min()


def _margin_cases() -> list[tuple]:
    data, w = datasets.easy_pair(), np.array([1.0, 2.0])
    X, t = np.array([[2.0, 1], [0, -1], [3, 3]]), np.array([1, -1, 1])
    lines = [(w, 1.5), (10 * w, 15.0), (w, -0.5)]  # one line twice, and one that makes errors
    random = np.random.RandomState(0)
    return [
        (np.array([3.0, 4.0]), -2.0, X, t),
        # The nearest point comes first, then last; and the margin is large.
        *(
            (np.array([3.0, 4.0]), -200.0, 100 * X[rows], t[rows])
            for rows in ([1, 0, 2], [2, 0, 1])
        ),
        *((v, b, data.X, data.t) for v, b in lines),
        (np.array([2, -1]), -3, X.astype(int), t),  # a point on the line
        (np.array([-1.0, 0.5]), 0.5, X, 1.0 * t),  # two errors, of different sizes
        (np.array([1.0, -2, 2]), 0.5, np.c_[X, [1, -3, 4]], t),
        (random.randn(6), 0.3, random.randn(9, 6), np.resize(t, 9)),
        (np.array([-4.0]), 2.0, np.array([[-2.0], [1], [0.2]]), t),
    ]


def _two_features_only(attempt: Callable[..., float]) -> tuple[Status, str] | None:
    """Such a function may stop, or be wrong in several ways, on another number of features."""

    def passes(case: tuple) -> bool:
        try:
            return bool(np.isclose(attempt(*deepcopy(case)), _geometric_margin(*case)))
        except Exception:
            return False

    failed = {len(case[0]) for case in _margin_cases() if not passes(case)}
    if failed and 2 not in failed:
        return "wrong", (
            f"That is right for two features, but not for {max(failed)}. Both the score and ‖w‖ "
            "must use every entry of w, however many there are."
        )
    return None


geometric_margin = Exercise(
    answer=_geometric_margin,
    cases=_margin_cases,
    judge=_two_features_only,
    mistakes={
        "That is a score, which grows when w and b are scaled. Turn it into a distance.": (
            lambda w, b, X, t: np.min(t * (X @ w + b))
        ),
        "An absolute value hides a point on the wrong side. Multiply by t instead.": (
            lambda w, b, X, t: np.abs(np.min(t * (X @ w + b))) / np.linalg.norm(w)
        ),
        "|z| ignores the labels, so a line that makes errors looks good. Use tz.": (
            lambda w, b, X, t: np.abs(X @ w + b).min() / np.linalg.norm(w)
        ),
        "1/‖w‖ is the margin only once the smallest tz has been scaled to 1.": (
            lambda w, b, X, t: 1 / np.linalg.norm(w)
        ),
        "Divide by the length ‖w‖, not by its square.": (
            lambda w, b, X, t: np.min(t * (X @ w + b)) / (w @ w)
        ),
        "b is not part of the length: divide by ‖w‖ alone.": (
            lambda w, b, X, t: np.min(t * (X @ w + b)) / np.linalg.norm(np.append(w, b))
        ),
        "The score needs its intercept: z = w·x + b.": (
            lambda w, b, X, t: _geometric_margin(w, 0, X, t)
        ),
        "The margin is the smallest of the distances, not their mean.": (
            lambda w, b, X, t: np.mean(t * (X @ w + b)) / np.linalg.norm(w)
        ),
        "That is the width. The margin is half of it.": (
            lambda w, b, X, t: 2 * _geometric_margin(w, b, X, t)
        ),
    },
    clue="Find each point's signed distance, and multiply it by the point's label.",
    explanation="Scaling $w$ and $b$ scales $z$ and ‖w‖ equally, so the margin does not change.",
)

two_points = Exercise(
    answer=(0.4, 0.2, -1.2),
    parts=[
        Part(label, advice="With your w and b, the two points must score +1 and −1.")
        for label in ("w₁", "w₂", "b")
    ],
    mistakes={
        "That is the right line, but the points score ±10. Scale them to ±1.": (4, 2, -12),
        "That is the right line, but the points score ±5. Scale them to ±1.": (2, 1, -6),
        "The signs are reversed: w points towards the positive point.": (-0.4, -0.2, 1.2),
        "That is the right line, but the scores must differ by 2, not 1.": (0.2, 0.1, -0.6),
        "Check the sign of b: the midpoint must score 0.": (0.4, 0.2, 1.2),
    },
    clue=r"$w$ points from the negative point to the positive one. Try a multiple of $(4, 2)$.",
    explanation=r"""
        The best boundary is perpendicular to the difference of the points, $(4, 2)$. So $w$ is a
        multiple of $(4, 2)$. The scores must differ by 2, so $w \cdot (4, 2) = 2$. Since
        $(4, 2) \cdot (4, 2) = 20$, the multiple is $2/20$, which gives $w = (0.4, 0.2)$. The
        midpoint $(2, 2)$ must score 0, so $b = -1.2$.
    """,
)

quiz = Quiz(
    {
        r"A hard-margin SVM has $w = (3, 4)$. What is the width between its margin lines?": [
            wrong("0.2", r"That is the margin, $1/\lVert w\rVert$: half of the width."),
            right("0.4", r"$\lVert w\rVert = 5$, and the width is $2/\lVert w\rVert$."),
            wrong("It depends on $b$.", "Changing $b$ moves both margin lines equally."),
        ],
        "You add a training point and fit again. What can happen to the margin?": [
            wrong("It can grow.", "One more constraint cannot allow a shorter $w$ than before."),
            wrong("It must shrink.", r"If the point has $tz \ge 1$, the old line is still best."),
            right(
                "It stays the same, or it shrinks, or there is no solution.",
                r"It stays if the point has $tz \ge 1$. If not, it shrinks, or no line separates.",
            ),
        ],
        r"What if the constraints were $t_i z_i \ge 5$?": [
            right(
                "The boundary would be the same.",
                "$w$ and $b$ would be five times as large. The 1 only chooses a scale.",
            ),
            wrong("The margin would be larger.", "The flowers have not moved, so it cannot be."),
            wrong("There might be no solution.", "Multiply the old $w$ and $b$ by 5."),
        ],
        r"After training, a new flower scores $z = 0.3$. What does the SVM predict?": [
            wrong("Nothing: it is inside the margin.", "Only training points have constraints."),
            wrong("Positive, with probability 0.3.", "The score is not a probability."),
            right("Positive.", "Only the sign of the score counts, even inside the margin."),
        ],
        "Which constraint does the SVM put on a negative point?": [
            wrong("$z < -1$", "The nearest one scores exactly $-1$, which that would forbid."),
            right(
                r"$z \le -1$", "The point may lie on its margin line, but not inside the margin."
            ),
            wrong("$z < 0$", "That would allow the point to be inside the margin."),
        ],
        "A point $x_+$ scores $+1$, and a point $x_-$ scores $-1$. Which of these is always 2?": [
            wrong(
                r"$w \cdot x_+ + b - w \cdot x_- + b$",
                "That is $2 + 2b$. The minus sign belongs to the whole score, $b$ included.",
            ),
            wrong(r"$\lVert x_+ - x_-\rVert$", "That is a distance, in the features' own units."),
            right(r"$w \cdot (x_+ - x_-)$", "Subtract one score from the other, and $b$ cancels."),
        ],
    }
)
