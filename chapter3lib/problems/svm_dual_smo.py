"""Problems for notebook 08."""

from functools import cache
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.programs.solve import solve_qp
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, cells, point
from .problem import Task, problem


def _solved(G: Array, t: Array) -> Array:
    """The hard margin's multipliers, with exact zeros."""
    n = len(t)
    alpha = solve_qp(np.outer(t, t) * G, -np.ones(n), -np.eye(n), np.zeros(n), [t], [0]).x
    return np.where(alpha > 1e-8, alpha, 0)


@problem(
    "What a half-finished solver knows",
    "by hand",
    1,
    stub="bound = (..., ..., ...)  # the missing alpha, D, the limit on the margin",
)
def bound(random: RandomState) -> Task:
    while True:
        X, t = random.randint(-2, 4, (3, 2)), random.choice([-1, 1]) * np.array([1, -1, 1])
        first, last = (random.randint(1, 4, 2) / 10).tolist()
        alpha = np.array([first, round(first + last, 1), last])
        w, total = (alpha * t) @ X, float(alpha.sum())
        half, (u, v) = float(w @ w) / 2, X[1:] - X[0]
        D = total - half
        if D < 0.1 or half < 0.1 or u[0] * v[1] == u[1] * v[0]:  # any triangle is separable
            continue
        ceiling = (2 * D) ** -0.5
        mistakes = {
            "This w is not the SVM's, so 1/‖w‖ is not its margin. Use D.": (
                (last, D, (2 * half) ** -0.5)
            ),
            "D is a lower limit on ½‖w‖², not on ‖w‖². You left out the ½.": (last, D, D**-0.5),
            "That is a limit on the width, which is twice the margin.": ((last, D, 2 * ceiling)),
            "D is Σα − ½‖w‖², not ½‖w‖².": (last, half, (2 * half) ** -0.5),
        }
        if apart([(last, D, ceiling), *mistakes.values()], 0.05):
            break
    return Task(
        text=dedent(rf"""
            A solver was interrupted on these three points. Its multipliers are feasible, but they
            are not yet the best, and one is missing.

            | $x$ | {" | ".join(f"${point(x)}$" for x in X)} |
            |---|---|---|---|
            | $t$ | {cells(t, "+")} |
            | $\alpha$ | {cells(alpha[:2])} | ? |

            Find the missing $\alpha$, and the dual's value $D$. From $D$ alone, weak duality gives
            an upper limit on the margin of *any* separating line. Find that too, from $D$ before
            you round it. Give all three to two decimals.
        """),
        exercise=Exercise(
            answer=(last, round(D, 3), round(ceiling, 3)),
            parts=[
                Part("the missing α"),
                Part("the dual's value D", share=2),
                Part("the limit on the margin", share=2),
            ],
            tolerance=0.011,
            mistakes=mistakes,
            clue=r"Find $w$ before $D$. What does $D$ say about the best line's $\lVert w\rVert$?",
            explanation=rf"""
                The two classes have equal totals, so the missing $\alpha$ is {last:g}. Then
                $w = \sum_i \alpha_i t_i x^{{(i)}} = {point(w.round(6))}$, and
                $D = \sum_i \alpha_i - \tfrac12\lVert w\rVert^2 = {total:g} - {half:g} = {D:g}$.

                The best line has $\tfrac12\lVert w^*\rVert^2 \ge D$. So its margin,
                $1/\lVert w^*\rVert$, is at most $1/\sqrt{{2D}} = {ceiling:.3f}$. Each step that
                raises $D$ lowers this limit.
            """,
        ),
    )


def _from_gram(alpha: Array, t: Array, G: Array) -> tuple[float, float]:
    beta = alpha * t
    s = alpha.argmax()  # sure to be a support vector
    b = t[s] - G[s] @ beta
    return b, 1 / np.sqrt(beta @ G @ beta)


@cache
def _optima() -> list[tuple]:
    random, line = RandomState(0), np.array([[0.0], [1], [5]])
    cases = [(np.array([0, 0.125, 0.125]), np.array([-1, -1, 1]), line @ line.T)]
    for n, m in [(6, 2), (9, 5), (12, 3)]:
        t = 2 * (random.permutation(n) % 2) - 1
        X = random.randn(n, m) + 2 * t[:, None] + 1
        cases.append((_solved(X @ X.T, t), t, X @ X.T))
    return cases


@problem(
    "The margin, without the points",
    "code",
    2,
    stub='''def from_gram(alpha, t, G):
    """alpha and t have an entry for each point, and G is their Gram matrix."""
    b = ...
    margin = ...
    return b, margin''',
)
def from_gram(random: RandomState) -> Task:
    def with_b(case: tuple, b: float) -> tuple[float, float]:
        return b, _from_gram(*case)[1]

    return Task(
        text=dedent(r"""
            You have the optimal multipliers of a hard-margin SVM, the labels $t = \pm 1$, and the
            Gram matrix $G$. The points themselves are lost, so you cannot compute $w$. Return the
            intercept $b$ and the margin. A point that is not a support vector has an $\alpha$ of
            exactly 0.
        """),
        exercise=Exercise(
            answer=_from_gram,
            parts=[Part("the intercept b"), Part("the margin")],
            cases=_optima,
            tolerance=1e-5,
            mistakes={
                "Only a support vector is sure to lie on its margin line.": (
                    lambda a, t, G: with_b((a, t, G), np.mean(t - G @ (a * t)))
                ),
                "The first point need not be a support vector.": (
                    lambda a, t, G: with_b((a, t, G), t[0] - G[0] @ (a * t))
                ),
                "Solve w·x + b = t again, and watch the sign.": (
                    lambda a, t, G: with_b((a, t, G), -_from_gram(a, t, G)[0])
                ),
                "Your double sum is ‖w‖²: take its root.": (
                    lambda a, t, G: (_from_gram(a, t, G)[0], 1 / a.sum())
                ),
                "That is the width, which is twice the margin.": (
                    lambda a, t, G: (_from_gram(a, t, G)[0], 2 / np.sqrt(a.sum()))
                ),
            },
            clue=r"Put $w = \sum_i \alpha_i t_i x^{(i)}$ into $w \cdot w$, and into a score.",
            explanation=r"""
                With $\beta = \alpha t$, support vector $s$ has the score
                $\sum_i \beta_i G_{si} + b$. This equals $t_s$, which gives $b$.
                And $\lVert w\rVert^2 = \sum_i\sum_j \beta_i\beta_j G_{ij}$.

                There is a shorter way to the margin. At the optimum, strong duality says
                $\sum_i \alpha_i - \tfrac12\lVert w\rVert^2 = \tfrac12\lVert w\rVert^2$, so
                $\lVert w\rVert^2 = \sum_i \alpha_i$. The smaller the margin, the larger the
                total of the multipliers.
            """,
        ),
    )


def _violation(alpha: Array, t: Array, g: Array) -> float:
    may_rise = (t == 1) | (alpha > 0)
    may_fall = (t == -1) | (alpha > 0)
    return g[may_rise].max() - g[may_fall].min()


def _states() -> list[tuple]:
    """States that SMO could be in, with equal totals of α in the two classes."""
    random, cases = RandomState(0), []
    for n in [4] * 8 + [9] * 8:
        t, alpha = 2 * (random.permutation(n) % 2) - 1, np.zeros(n)
        for pull in random.randint(0, 8, n // 4) / 4:
            alpha[[random.choice(np.flatnonzero(t == label)) for label in (-1, 1)]] += pull
        X = random.randint(-3, 4, (n, 2))
        cases.append((alpha, t, t - X @ ((alpha * t) @ X)))
    return cases


@problem(
    "A solver whose multipliers never shrink",
    "diagnose",
    3,
    stub="""def violation(alpha, t, g):
    may_rise = t == 1
    may_fall = t == -1
    return g[may_rise].max() - g[may_fall].min()""",
)
def violation(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            A colleague's SMO, for the hard margin, picks its pair from the two masks below. It
            stops once this function returns less than $10^{-6}$. The arrays hold each point's
            $\alpha$, its label, and its slope $g = t - w \cdot x$.

            The solver does stop, and no point is inside the margin. Yet the margin is often smaller
            than scikit-learn's, and some points far from their margin line have $\alpha > 0$.
            Which KKT condition is never enforced? Correct the function, so that it returns the true
            KKT violation, $g_i - g_j$.
        """),
        exercise=Exercise(
            answer=_violation,
            cases=_states,
            mistakes={
                "The fault is still there. With your conditions, can any α ever shrink?": (
                    lambda alpha, t, g: _violation(0 * alpha, t, g)
                ),
                "Now it may never stop. An α that is 0 cannot shrink, so some moves are blocked.": (
                    lambda alpha, t, g: np.ptp(g)
                ),
                "Half is right. A positive point's β may fall too, while its α is above 0.": (
                    lambda alpha, t, g: _violation(alpha * (t < 0), t, g)
                ),
                "Half is right. A negative point's β may rise too, while its α is above 0.": (
                    lambda alpha, t, g: _violation(alpha * (t > 0), t, g)
                ),
            },
            clue=r"""
                For each label, what does a rise in $\beta = \alpha t$ do to $\alpha$? And a fall?
            """,
            explanation=r"""
                The old masks allowed only steps that raise both multipliers. So a point that was
                picked early kept its $\alpha$, even after the margin line had moved away from it.
                That breaks complementary slackness. Any point with $\alpha > 0$ may move either
                way. The old test asked only whether some $b$ gives every point $tz \ge 1$. That is
                feasibility, and many lines have it.
            """,
        ),
    )


@problem(
    "Playlists that you may not see",
    "new data",
    4,
    stub="playlist = (..., ...)  # the number of support vectors, the new playlist's score",
)
def playlist(random: RandomState) -> Task:
    while True:
        t = 2 * (random.permutation(25) % 2) - 1
        taste = 0.35 + 0.25 * np.outer(t, random.choice([-1, 1], 40, p=[0.25, 0.75]))
        songs = 1 * (random.rand(25, 40) < taste)
        G, shared, t = songs[:24] @ songs[:24].T, songs[:24] @ songs[24], t[:24]
        alpha = _solved(G, t)
        beta, pulls = alpha * t, alpha > 0
        g = t - G @ beta
        b, count = float(g[pulls].mean()), int(pulls.sum())
        z = float(shared @ beta + b)
        mistakes = {
            "The score needs the intercept b.": (count, z - b),
            "Take b from the support vectors alone.": (count, z - b + g.mean()),
            "Each term needs its label, t.": (count, shared @ alpha + b),
            "A solver leaves tiny numbers in place of zeros. Count only α > 0.0001.": (24, z),
        }
        clear = alpha[pulls].min() > 0.001 and np.all((t * (b - g))[~pulls] > 0.02)
        if clear and apart([(count, z), *mistakes.values()], 0.025):
            break
    advice = "Did you use the table as G, and not as X? Did you include Σαt = 0?"
    return Task(
        text=dedent(r"""
            A music service has 24 playlists, made for running ($t = +1$) or for sleeping
            ($t = -1$), with the labels in `given.t`. Think of a playlist as a vector with a 1 for
            each song that it holds, and a 0 for each other song. The songs are private. You are
            told only how many songs each two playlists share, `given.shared`, with each one's own
            length on the diagonal.

            Train a hard-margin SVM. How many support vectors has it (with $\alpha > 0.0001$)? A new
            playlist shares `given.shared_new[i]` songs with playlist `i`. Give its score, to two
            decimals.
        """),
        given={"shared": G, "t": t, "shared_new": shared},
        exercise=Exercise(
            answer=(count, round(z, 3)),
            parts=[
                Part("the number of support vectors", "count", tolerance=0, advice=advice),
                Part("the new playlist's score", share=2, advice=advice),
            ],
            tolerance=0.011,
            mistakes=mistakes,
            clue="What is the dot product of two vectors of 0s and 1s? What does the dual need?",
            explanation=rf"""
                A dot product counts the shared songs, so the table *is* the Gram matrix. You cannot
                write the primal without the points, but the dual needs only this table.

                ```python
                G, t, n = given.shared, given.t, 24
                Q, c = np.outer(t, t) * G, -np.ones(n)
                alpha = c3.solve_qp(Q, c, A=-np.eye(n), h=np.zeros(n), E=[t], e=[0]).x
                support, beta = alpha > 0.0001, alpha * t
                b = np.mean((t - G @ beta)[support])
                playlist = (support.sum(), given.shared_new @ beta + b)
                ```

                Of the 24, {count} are support vectors, and $b = {b:.3f}$. The new one scores
                ${z:.2f}$, so it is classified as {"running" if z > 0 else "sleeping"}. You have
                used a boundary without ever knowing its $w$.
            """,
        ),
    )
