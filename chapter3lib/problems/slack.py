"""Problems for notebook 09."""

from itertools import product
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import point
from .problem import Task, problem

__all__ = ["keeps_the_rules", "line", "longest_step", "suspect"]


@problem("From the α's to the line", "by hand", 1, stub="line = (..., ..., ...)")
def line(random: RandomState) -> Task:
    t, C = np.array([1, -1, 1, -1]), 2
    while True:  # Rows 0 and 1 are free, and rows 2 and 3 are at the cap.
        w, (plus, minus, inside) = random.randint(-2, 3, 2), random.randint(-3, 4, (3, 2))
        free = float(random.choice([0.5, 1, 1.5]))
        if not w.all() or w @ (plus - minus) != 2:
            continue
        X = np.array([plus, minus, inside + (w - free * (plus - minus)) / C, inside])
        b, bs = 1 - w @ plus, t - X @ w
        apart = len({b, -b, bs[2], bs[3], bs.mean()}) == 5 and len(np.unique(X, axis=0)) == 4
        if apart and np.all((t * (X @ w + b))[2:] < 1):
            break
    alpha, order, weights = np.array([free, free, C, C]), random.permutation(4), w.tolist()
    terms = " ".join(f"{alpha[i] * t[i]:+g}{point(X[i])}" for i in order).lstrip("+")
    capped = "but a point with α = C need not lie on its margin line. Use one with α < C."
    return Task(
        text=dedent(rf"""
            A linear SVM with $C = {C}$ has these four support vectors. Find its line, and give
            $(w_1, w_2, b)$.

            | $x$ | {" | ".join(f"${point(X[i])}$" for i in order)} |
            |---|---|---|---|---|
            | $t$ | {" | ".join(f"${t[i]:+}$" for i in order)} |
            | $\alpha$ | {" | ".join(f"{alpha[i]:g}" for i in order)} |
        """),
        exercise=Exercise(
            answer=(*weights, int(b)),
            parts=[Part("w₁"), Part("w₂"), Part("b", share=2)],
            mistakes={
                f"You used {point(X[2])}, {capped}": (*weights, bs[2]),
                f"You used {point(X[3])}, {capped}": (*weights, bs[3]),
                f"You averaged over all four, {capped}": (*weights, bs.mean()),
                "Solve t(w·x + b) = 1 again, and check the sign of b.": (*weights, -b),
            },
            clue="All four points add to $w$. For $b$, use a point that must have $tz = 1$.",
            explanation=rf"""
                $w = \sum_i \alpha_i t_i x^{{(i)}} = {terms} = {point(w)}$.

                Only a point with $0 < \alpha < C$ is sure to lie on its margin line. One is
                ${point(plus)}$, with $t = +1$ and $w \cdot x = {w @ plus}$, so
                $b = t - w \cdot x = {b}$. The other such point gives the same $b$.
            """,
        ),
    )


def _keeps_the_rules(alpha: Array, tz: Array, C: float) -> Array:
    beyond = (tz > 1) & (alpha == 0)
    on_line = (tz == 1) & (alpha >= 0) & (alpha <= C)
    has_slack = (tz < 1) & (alpha == C)
    return beyond | on_line | has_slack


def _audits() -> list[tuple]:
    """Every place, with every kind of multiplier."""
    places, shares = [-2, 0, 0.5, 0.99, 1, 1.01, 2, 3], [-0.1, 0, 0.01, 0.5, 1, 1.1]
    tz, share = np.array(list(product(places, shares))).T
    small = [(np.array([0, 2, 2, 1]), np.array([3, 0, 4, 1]), 2), (np.ones(1), np.ones(1), 5)]
    return small + [(share * C, tz, C) for C in (1.0, 0.25, 100.0)]


@problem(
    "Check a solver's answer",
    "code",
    2,
    stub='''def keeps_the_rules(alpha, tz, C):
    """alpha and tz are arrays. Return one True or False for each point."""
    return ...''',
)
def keeps_the_rules(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            A program has trained a soft-margin SVM, and gives you each point's $\alpha$ and $tz$.
            The program may be faulty, so an $\alpha$ can be any number. Return True for each
            point whose $\alpha$ is possible for its $tz$, and False for the others.
            Treat the numbers as exact: you need no tolerance.
        """),
        exercise=Exercise(
            answer=_keeps_the_rules,
            cases=_audits,
            mistakes={
                "That checks only 0 ≤ α ≤ C. A point's tz also limits its α.": (
                    lambda a, tz, C: (a >= 0) & (a <= C)
                ),
                "A point on its margin line may also have α = 0, or α = C.": (
                    lambda a, tz, C: _keeps_the_rules(a, tz, C) & ((tz != 1) | (a > 0) & (a < C))
                ),
                "A point on its margin line must still have its α between 0 and C.": (
                    lambda a, tz, C: _keeps_the_rules(a, tz, C) | (tz == 1)
                ),
                "Those are the points that break a rule. Return True for those that keep them.": (
                    lambda a, tz, C: ~_keeps_the_rules(a, tz, C)
                ),
            },
            clue="Take three cases of $tz$. On arrays, `&` means and, and `|` means or.",
            explanation=r"""
                A point with $tz > 1$ needs $\alpha = 0$. A point with $tz < 1$ needs $\alpha = C$.
                A point with $tz = 1$ may have any $\alpha$ from 0 to $C$. If every point passes,
                and also $w = \sum_i \alpha_i t_i x^{(i)}$ and $\sum_i \alpha_i t_i = 0$, then the
                program has found the SVM's solution.
            """,
        ),
    )


def _longest_step(alpha_i: float, alpha_j: float, t_i: int, t_j: int, C: float) -> float:
    room_i = C - alpha_i if t_i == 1 else alpha_i
    room_j = alpha_j if t_j == 1 else C - alpha_j
    return min(room_i, room_j)


def _pairs() -> list[tuple]:
    states = [(0.25, 0.5, 1.0), (1.5, 0.25, 2.0), (7, 9, 10), (0, 3, 5), (0.1, 0.0, 0.1)]
    return [(a, b, *t, C) for a, b, C in states for t in product((1, -1), repeat=2)]


@problem(
    "A step that goes too far",
    "diagnose",
    3,
    stub="""def longest_step(alpha_i, alpha_j, t_i, t_j, C):
    room_i = C if t_i == 1 else alpha_i
    room_j = C if t_j == 1 else alpha_j
    return min(room_i, room_j)""",
)
def longest_step(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            One way to train an SVM changes two $\alpha$'s at a time, by a step $\delta \ge 0$.
            It replaces $\alpha_i$ by $\alpha_i + t_i\delta$, and $\alpha_j$ by
            $\alpha_j - t_j\delta$. The labels $t_i$ and $t_j$ are $\pm1$, and both $\alpha$'s
            start between 0 and $C$.

            This function should return the largest $\delta$ that keeps both between 0 and $C$.
            But with it, some $\alpha$'s end above $C$, and some below 0. Correct it.
        """),
        exercise=Exercise(
            answer=_longest_step,
            cases=_pairs,
            mistakes={
                "One fault is corrected. But αⱼ changes by −tⱼδ: for which label does it grow?": (
                    lambda a, b, t_i, t_j, C: _longest_step(a, b, t_i, -t_j, C)
                ),
                "One fault is corrected. But an α that is above 0 cannot grow by all of C.": (
                    lambda a, b, t_i, t_j, C: min(C if t_i == 1 else a, b if t_j == 1 else C)
                ),
                "Both move the wrong way: αᵢ changes by +tᵢδ, and αⱼ by −tⱼδ.": (
                    lambda a, b, t_i, t_j, C: _longest_step(a, b, -t_i, -t_j, C)
                ),
            },
            clue=r"For each label, does $\alpha$ grow or shrink? How far is it from its limit?",
            explanation=r"""
                There were two faults. An $\alpha$ can grow by at most $C - \alpha$, not by $C$.
                That is why some ended above $C$. And $\alpha_j$ changes by $-t_j\delta$, so it
                *shrinks* when $t_j = +1$. The old code let it fall by up to $C$, and so below 0.
            """,
        ),
    )


@problem("The suspect tile", "new data", 4, stub="suspect = (..., ..., ...)")
def suspect(random: RandomState) -> Task:
    from sklearn.svm import SVC

    while True:
        y, C = random.permutation(80) % 2, float(random.choice([0.5, 2, 3]))
        X = (0.5 * random.randn(80, 3) + np.outer(y - 0.5, [1.2, -0.8, 0.5])).round(2)
        y[random.choice(80, 3, replace=False)] ^= 1
        model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
        slack = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X))
        (second, row), length = slack.argsort()[-2:].tolist(), np.linalg.norm(model.coef_)
        xi = float(slack[row])
        distances = [xi / length, (xi - 1) / length, xi * length, xi / length**2]
        free = np.abs(np.abs(model.dual_coef_) / C - 0.5) < 0.45  # so that there is just one b
        if free.any() and xi - slack[second] > 0.1 and np.diff(np.sort(distances)).min() > 0.1:
            break
    return Task(
        text=dedent(f"""
            A factory measures three things on each of 80 tiles (`given.X`), and an inspector marks
            the tile as sound (0) or cracked (1) in `given.y`. A few marks were copied wrongly.

            Fit a linear SVM, `SVC(kernel="linear", C={C:g})`, to the features as they are, and find
            the tile with the most slack. Give its row (counting from 0), its slack, and its
            distance from its own margin line. Round the last two to two decimals.
        """),
        given={"X": X, "y": y},
        exercise=Exercise(
            answer=(row, round(xi, 2), round(float(distances[0]), 2)),
            parts=[
                Part("the row", "count", tolerance=0),
                Part(
                    "the slack",
                    advice='Did you use `SVC(kernel="linear")`? `LinearSVC` minimizes a different '
                    "cost.",
                ),
                Part("the distance from the margin line"),
            ],
            tolerance=0.02,
            mistakes={
                "That is its distance from the boundary. Its margin line is farther.": (
                    (row, xi, distances[1])
                ),
                "A score is a distance times ‖w‖, so divide by ‖w‖.": (row, xi, distances[2]),
                "Divide by the length of w, not by its square.": (row, xi, distances[3]),
                "Count the rows from 0.": (row + 1, xi, distances[0]),
                "That is −tz. The slack is 1 − tz.": (
                    row,
                    xi - 1,
                    distances[1],
                ),
            },
            clue=r"Use labels of ±1. To get a distance, divide the slack by $\lVert w\rVert$.",
            explanation=rf"""
                ```python
                model = c3.SVC(kernel="linear", C={C:g}).fit(given.X, given.y)
                t = 2 * given.y - 1
                slack = np.maximum(0, 1 - t * model.decision_function(given.X))
                row = slack.argmax()
                suspect = (row, slack[row], slack[row] / np.linalg.norm(model.coef_))
                ```

                Row {row} has $\xi = {xi:.2f}$. With $\lVert w\rVert = {length:.2f}$, it lies
                {distances[0]:.2f} from its margin line. A large slack does not prove that a mark
                is wrong, but it tells you which tiles to inspect again first.
            """,
        ),
    )
