"""Problems for notebook 06."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.kernels import squared_distances
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, cells, point
from .problem import Axes, Task, problem


@problem(
    "Slide the line",
    "by hand",
    1,
    stub="slide = (..., ..., ...)  # the margin now, the best b, the margin then",
)
def slide(random: RandomState) -> Task:
    while True:
        w = random.permutation([3, 4]) * random.choice([-1, 1], 2)
        X, b = random.randint(-3, 5, (4, 2)), int(random.randint(-9, 10))
        z = X @ w + b
        t = np.sign(z)
        if sorted(t) != [-1, -1, 1, 1] or len(set(z)) < 4:
            continue
        plus, minus = int(z[t > 0].min()), int(z[t < 0].max())
        least, half, shift = min(plus, -minus), (plus - minus) / 2, (plus + minus) / 2
        now, best, then = least / 5, b - shift, half / 5
        mistakes = {
            "Your margins are scores. Divide them by ‖w‖ to get distances.": (
                least,
                best,
                half,
            ),
            "You gave the width. The margin is half of it.": (now, best, 2 * then),
            "You changed b by the right amount, but in the wrong direction.": (
                now,
                b + shift,
                then,
            ),
            "The best b depends on the nearest points, not on the classes' means.": (
                (now, b - z.mean(), then)
            ),
            "The margin is 1/‖w‖ only when the smallest tz is 1.": (0.2, best, then),
        }
        if apart([(now, best, then), *mistakes.values()], 0.05):
            break
    return Task(
        text=dedent(f"""
            The line with $w = {point(w)}$ and $b = {b}$ separates these four points.

            | $x$ | {" | ".join(f"${point(x)}$" for x in X)} |
            |---|---|---|---|---|
            | $t$ | {cells(t, "+")} |

            Find its margin. Now keep $w$, and change only $b$. Which $b$ gives the largest margin,
            and what is that margin? Give all three exactly.
        """),
        exercise=Exercise(
            answer=(now, best, then),
            parts=[Part("the starting margin"), Part("the best b"), Part("the largest margin")],
            mistakes=mistakes,
            clue="Score all four points. Changing $b$ adds the same amount to every score.",
            explanation=rf"""
                The scores are ${", ".join(map(str, z))}$, and $\lVert w\rVert = 5$. The smallest
                $tz$ is {least}, so the margin is ${least}/5 = {now:g}$.

                The nearest points of the two classes score ${plus}$ and ${minus}$. Moving the line
                away from one moves it towards the other, so the best $b$ makes them $\pm{half:g}$.
                That adds ${-shift:g}$ to every score: $b = {best:g}$, and the margin is
                ${half:g}/5 = {then:g}$. The SVM may change $w$ too, so its margin is at least that.
            """,
        ),
    )


def _sure(w: Array, b: float, X: Array, t: Array, error: Array) -> Array:
    worst_loss = np.abs(w) @ error
    return t * (X @ w + b) > worst_loss


def _readings() -> list[tuple]:
    random, line = RandomState(0), np.array([[-3.0], [-1], [0.5], [1], [2], [4]])
    cases = [(np.array([2.0]), -1.0, line, np.array([-1, 1, 1, 1, 1, 1]), np.array([0.5]))]
    for w, b, error in [([3.0, -4], 1.5, [0.5, 0.2]), ([-0.2, 0.1, -0.4], -0.3, [1, 0, 0.7])]:
        X, t = 2 * random.randn(150, len(w)), random.choice([-1, 1], 150)
        cases.append((np.array(w), b, X, t, np.array(error)))
    return cases


@problem(
    "Correct in spite of measurement errors",
    "code",
    2,
    stub='''def sure(w, b, X, t, error):
    """error has an entry for each feature. Return True or False for each row of X."""
    return ...''',
)
def sure(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            Measurements have errors. Suppose that feature `j` may be too high or too low by up to
            `error[j]`. All the features may be wrong at the same time.

            For each row of `X`, with its label $t = \pm 1$, say whether it is *sure* to be
            classified correctly. That means $tz > 0$ for all errors within those limits.
        """),
        exercise=Exercise(
            answer=_sure,
            cases=_readings,
            mistakes={
                "Your errors can cancel. In the worst case, each one lowers tz.": (
                    lambda w, b, X, t, error: t * (X @ w + b) > abs(w @ error)
                ),
                "A negative weight does as much harm as a positive one.": (
                    lambda w, b, X, t, error: t * (X @ w + b) > w @ error
                ),
                "That allows a move in any direction. Here each feature has its own limit.": (
                    lambda w, b, X, t, error: (
                        t * (X @ w + b) > np.linalg.norm(w) * np.linalg.norm(error)
                    )
                ),
                "A point far on the wrong side is sure to be wrong. Use its label.": (
                    lambda w, b, X, t, error: np.abs(X @ w + b) > np.abs(w) @ error
                ),
                "A point that the errors can move exactly onto the line is not safe.": (
                    lambda w, b, X, t, error: t * (X @ w + b) >= np.abs(w) @ error
                ),
            },
            clue=r"""
                Let $v$ hold one error for each feature. The score then changes by $w \cdot v$.
                How much can each term $w_jv_j$ lower $tz$?
            """,
            explanation=r"""
                Feature $j$ can lower $tz$ by $|w_j|$ times its error, and in the worst case all the
                features do so together. That total is the same for every row. The margin answers a
                similar question for a move in any direction: a move of length $s$ can lower $tz$
                by $s\,\lVert w\rVert$.
            """,
        ),
    )


def _three_support_vectors(random: RandomState) -> tuple[Array, Array, Array, float]:
    """Points of a grid, their labels, and their SVM. The support vectors are rows 0, 1 and 2."""
    grid = np.indices((9, 9)).reshape(2, -1).T + 1
    while True:
        normal = np.array([(1, 1), (1, 2), (2, 1)][random.randint(3)]) * random.choice([-1, 1], 2)
        lone, gap = random.randint(3, 8, 2), random.choice([4, 5, 8])
        level, along = (grid - lone) @ normal, (grid - lone) @ [-normal[1], normal[0]]
        places = [(level == gap) & (along < 0), (level == gap) & (along > 0)]
        beyond = [level > gap + 2, level < -2]
        if all(p.any() for p in places) and all(p.sum() > 5 for p in beyond):
            pair = [random.choice(np.flatnonzero(p)) for p in places]
            rest = [random.choice(np.flatnonzero(p), k, False) for p, k in zip(beyond, (3, 4))]
            X, side = np.vstack([grid[pair], lone, grid[np.r_[*rest]]]), random.choice([-1, 1])
            w = side * 2 * normal / gap
            return X, side * np.repeat([1, -1, 1, -1], [2, 1, 3, 4]), w, float(-side - w @ lone)


@problem(
    "Midway between the nearest two",
    "diagnose",
    3,
    stub="true_line = (..., ..., ...)  # w1, w2, b",
)
def true_line(random: RandomState) -> Task:
    while True:
        X, t, w, b = _three_support_vectors(random)
        plus, minus = X[t > 0], X[t < 0]
        squares = squared_distances(plus, minus)
        i, j = np.unravel_index(squares.argmin(), squares.shape)
        w_drawn = 2 * (plus[i] - minus[j]) / squares[i, j]
        b_drawn = float(1 - w_drawn @ plus[i])
        tz = t * (X @ w_drawn + b_drawn)
        if np.sum(squares == squares.min()) == 1 and 0.15 < tz.min() < 0.6 and abs(b) > 0.1:
            break
    line = np.r_[w, b].round(6) + 0

    def picture(ax: Axes) -> None:
        from ..plotting.style import BOUNDARY, marker, set_up

        set_up(ax, (0, 10, 0, 10), "x₁", "x₂", equal=True)
        ax.set(xticks=range(11), yticks=range(11))
        ax.grid(color="0.88")
        middle, across = (plus[i] + minus[j]) / 2, np.array([-w_drawn[1], w_drawn[0]])
        ax.plot(*(middle + np.outer([-99, 99], across)).T, **BOUNDARY, label="their line")
        for slot, label in enumerate([-1, 1]):
            ax.plot(*X[t == label].T, **marker(slot, size=9), label=f"t = {label:+}")
        ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)

    listed = [", ".join(sorted(map(point, rows))) for rows in (plus, minus)]
    advice = "Does each support vector have tz = 1, and every other point tz > 1?"
    return Task(
        text=dedent("""
            A colleague has a short cut for the hard-margin SVM: find the nearest two points of
            opposite classes, and draw the line midway between them, at right angles. It separates
            the points below, which all have whole coordinates. But it is not the SVM's line.

            Find the true support vectors by eye. Then work out the SVM's $w_1$, $w_2$ and $b$, with
            the margin lines at $z = \\pm 1$. Give them to two decimals.
        """),
        picture=picture,
        alt=f"Points with t = +1 at {listed[0]}, and with t = −1 at {listed[1]}. A line runs "
        f"midway between {point(plus[i])} and {point(minus[j])}.",
        exercise=Exercise(
            answer=tuple(line.tolist()),
            parts=[Part(label, advice=advice) for label in ("w₁", "w₂", "b")],
            tolerance=0.011,
            mistakes={
                "That is the colleague's line. It has a point inside the margin.": (
                    *w_drawn,
                    b_drawn,
                ),
                "That is the SVM's line, but w must point towards the class with t = +1.": tuple(
                    -line
                ),
                "That is the SVM's line, but your support vectors score ±½, not ±1.": (
                    tuple(line / 2)
                ),
                "Put a support vector into w·x + b = t again, and check the sign of b.": ((*w, -b)),
            },
            clue="Which point is nearest to their line? Two points can share a margin line.",
            explanation=rf"""
                The short cut ignores every other point: {point(X[tz.argmin()])} has
                $tz = {tz.min():.2f}$, so it lies inside the margin. The SVM has {point(X[0])} and
                {point(X[1])} on one margin line, and {point(X[2])} on the other. That point lies
                opposite the gap between the two, so turning the line either way lowers the margin.

                Write $w \cdot x + b = t$ for those three points, and solve: $w = {point(w)}$ and
                $b = {line[2]:g}$. The margin is $1/\lVert w\rVert = {1 / np.linalg.norm(w):.2f}$,
                where the colleague's line has {tz.min() / np.linalg.norm(w_drawn):.2f}.
            """,
        ),
    )


def _fitted(X: Array, y: Array, C: float = 1e6) -> tuple[float, Array]:
    from sklearn.svm import SVC

    model = SVC(kernel="linear", C=C, tol=1e-6).fit(X, y)
    return float(1 / np.linalg.norm(model.coef_)), model.support_


@problem(
    "The coin that limits the margin",
    "new data",
    4,
    stub="coin = (..., ..., ...)  # the margin, the row, the margin without it",
)
def coin(random: RandomState) -> Task:
    while True:
        y, direction = random.permutation(200) % 2, random.uniform(0.4, 1, 4)
        direction *= random.choice([-1, 1], 4) / np.linalg.norm(direction)
        X = (0.6 * random.randn(200, 4) + np.outer(2 * y - 1, 1.6 * direction)).round(2)
        if np.min((2 * y - 1) * (X @ direction)) < 0.1:
            continue
        (margin, support), soft = _fitted(X, y), _fitted(X, y, 1)[0]
        without = np.array([_fitted(np.delete(X, i, 0), np.delete(y, i))[0] for i in support])
        second, first = without.argsort()[-2:]
        row, wider = int(support[first]), float(without[first])
        if wider > without[second] + 0.02 and soft > margin + 0.02:
            break
    return Task(
        text=dedent("""
            A vending machine takes four readings from each coin. `given.X` holds them for 200
            coins, on a common scale, and `given.y` is 1 for a real coin and 0 for a fake. A
            hyperplane separates the two.

            Find the margin of the hard-margin SVM. To get a larger margin, you may leave *one*
            coin out of the training set. Which row (counting from 0) should it be, and
            what is the margin then? Give the margins to three decimals. You should need far fewer
            than 200 fits.
        """),
        given={"X": X, "y": y},
        exercise=Exercise(
            answer=(round(margin, 4), row, round(wider, 4)),
            parts=[
                Part(
                    "the margin",
                    advice="Did you ask for a hard margin? `C=1` allows coins inside the margin.",
                ),
                Part("the row", "count", tolerance=0, share=2),
                Part("the margin without that row"),
            ],
            tolerance=0.002,
            mistakes={
                "Those are widths. The margin is half the width.": ((2 * margin, row, 2 * wider)),
                "Those are the lengths of w. The margin is 1/‖w‖.": ((1 / margin, row, 1 / wider)),
                "Count the rows from 0.": (margin, row + 1, wider),
            },
            clue="Most rows can be deleted without moving the line. Which are the others?",
            explanation=f"""
                Only a support vector can limit the margin, so try only those.

                ```python
                def fit(X, y):
                    model = c3.SVC(kernel="linear", C=np.inf, tol=1e-6).fit(X, y)
                    return 1 / np.linalg.norm(model.coef_), model.support_

                X, y = given.X, given.y
                margin, support = fit(X, y)
                without = {{i: fit(np.delete(X, i, axis=0), np.delete(y, i))[0] for i in support}}
                row = max(without, key=without.get)
                coin = (margin, row, without[row])
                ```

                There are {len(support)} support vectors. Without row {row}, the margin grows from
                {margin:.3f} to {wider:.3f}. That does not make the machine safer: the coin still
                exists, and coins like it will now fall inside the margin, or be misclassified.
            """,
        ),
    )
