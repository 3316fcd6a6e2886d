"""Problems for notebook 12."""

from itertools import product
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.kernels import rbf, squared_distances
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Axes, Task, problem

__all__ = ["best", "median_gamma", "settings", "two_bumps"]


def _pair_squares(X: Array) -> Array:
    """The squared distance between each two rows, once."""
    return squared_distances(X, X)[np.triu_indices(len(X), 1)]


@problem("Two training points", "by hand", 1, stub="two_bumps = (..., ...)")
def two_bumps(random: RandomState) -> Task:
    while True:
        points, gamma = random.randint(-2, 3, (3, 2)), float(random.choice([0.1, 0.2, 0.25, 0.5]))
        squares = _pair_squares(points)  # between the two, then from each to the query
        K, plain = np.exp(-gamma * squares), np.exp(-gamma * np.sqrt(squares))
        if squares.min() > 0 and 0.1 < K[0] < 0.7 and abs(K[1] - K[2]) > 0.1 and squares[0] > 1:
            break
    alpha, difference = float(1 / (1 - K[0])), float(K[1] - K[2])
    z, unsquared = alpha * difference, 1 / (1 - plain[0])
    plus, minus, query = (f"$({a}, {b})$" for a, b in points)
    return Task(
        text=dedent(rf"""
            An RBF SVM with $\gamma = {gamma:g}$ and a hard margin is trained on just two points:
            {plus} with $t = +1$, and {minus} with $t = -1$. By symmetry, $b = 0$ and both points
            have the same $\alpha$. Find $\alpha$, and the score at {query}, to two decimals.
        """),
        exercise=Exercise(
            answer=(round(alpha, 3), round(z, 3)),
            parts=[Part("α"), Part("the score")],
            tolerance=0.011,
            mistakes={
                "α = 1 ignores the other point's bump, which also changes the score.": (
                    (1, difference)
                ),
                "Add the positive point's bump, and subtract the negative point's.": (alpha, -z),
                "The kernel uses the squared distance, not the distance.": (
                    (unsquared, unsquared * (plain[1] - plain[2]))
                ),
            },
            clue="Both points lie on their margin lines. What is the score at the positive one?",
            explanation=rf"""
                The two points have a squared distance of {squares[0]:g}, so $K = {K[0]:.4f}$. The
                positive one lies on its margin line, so its score is
                $\alpha \cdot 1 - \alpha K = 1$. This gives $\alpha = 1/(1 - K) = {alpha:.3f}$.
                The more similar the two points are, the larger $\alpha$ must be.

                The new point's squared distances are {squares[1]:g} and {squares[2]:g}, so
                $z = {alpha:.3f}\,({K[1]:.4f} - {K[2]:.4f}) = {z:.3f}$.
            """,
        ),
    )


def _median_gamma(X: Array, similarity: float) -> float:
    squared = [((X[i] - X[j]) ** 2).sum() for i in range(len(X)) for j in range(i)]
    return -np.log(similarity) / np.median(squared)


def _clouds() -> list[tuple]:
    random, sizes = np.random.RandomState(0), [(2, 3, 1, 0.5), (8, 5, 0.1, 0.9), (20, 2, 3, 0.05)]
    cases = [(np.array([[0], [1], [3]]), 0.5), (np.array([[0, 1], [0, 1], [2, 0], [5, 5]]), 0.1)]
    return cases + [(size * random.randn(n, m), similarity) for n, m, size, similarity in sizes]


@problem(
    "A first guess at γ",
    "code",
    2,
    stub='''def median_gamma(X, similarity):
    """X has one row per point, at least two, and any number of features."""
    return ...''',
)
def median_gamma(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            A grid search needs a place to start. Take the squared distance of every pair of rows,
            leaving out a row paired with itself, and find the median. Return the $\gamma$ at which
            two points with that squared distance have the given `similarity`, a number between 0
            and 1. You may assume that the median is not 0.
        """),
        exercise=Exercise(
            answer=_median_gamma,
            cases=_clouds,
            mistakes={
                "Your median includes each row's distance to itself, which is 0.": (
                    lambda X, s: -np.log(s) / np.median(squared_distances(X, X))
                ),
                "The kernel uses the squared distance, not the distance.": (
                    lambda X, s: -np.log(s) / np.median(_pair_squares(X) ** 0.5)
                ),
                "Square the distances first, and then take their median.": (
                    lambda X, s: -np.log(s) / np.median(_pair_squares(X) ** 0.5) ** 2
                ),
                "That is the mean, which one far row can change a lot. Take the median.": (
                    lambda X, s: -np.log(s) / np.mean(_pair_squares(X))
                ),
                "γ must be positive, and the logarithm of a similarity is negative.": (
                    lambda X, s: -_median_gamma(X, s)
                ),
            },
            clue="Write the kernel's formula for that pair, and take logarithms.",
            explanation=r"""
                If the median squared distance is $u$, then $e^{-\gamma u} = K$ gives
                $\gamma = -(\log K)/u$. This is called the *median heuristic*. With it, a typical
                pair of points has the similarity that you chose, whatever the units are. It does
                not use the labels, so you should still try larger and smaller values of $\gamma$.
            """,
        ),
    )


@problem("Every point is classified as blue", "diagnose", 3, stub="settings = (..., ...)")
def settings(random: RandomState) -> Task:
    C, gamma = random.randint(4, 15) / 20, int(random.choice([2, 8, 32]))
    X, t = np.array([[1.5], [4.5], [7.5], [10.5]]), random.permutation([1, -1, -1, -1])
    # The bumps do not overlap. The one positive point has α = C, and the others C/3 each.
    alpha_t, b = np.where(t > 0, C, -C / 3), C / 3 - 1
    width = 2 * np.sqrt(np.log(2) / gamma)

    def picture(ax: Axes) -> None:
        from ..plotting.style import BOUNDARY, marker

        x = np.linspace(0, 12, 1201)
        ax.plot(x, rbf(x[:, None], X, gamma) @ alpha_t + b, **BOUNDARY)
        for slot, label in enumerate([-1, 1]):
            spots = X[t == label, 0]
            ax.plot(spots, 0 * spots, **marker(slot, size=8), label=f"t = {label:+}")
        ax.set(xlabel="x", ylabel="score z", xlim=(0, 12), ylim=(-1.05, 0.1))
        ax.set(xticks=range(13), yticks=np.arange(-10, 2) / 10)
        ax.set_xticks(np.arange(0, 12, 0.5), minor=True)
        ax.set_yticks(np.arange(-21, 2) / 20, minor=True)
        ax.grid(which="both", alpha=0.3)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)

    return Task(
        text=dedent(r"""
            An RBF SVM was trained on the four points shown, and the curve is its score. It
            misclassifies the orange point. Find its settings from the picture, and give
            $(C, \gamma)$.
            You know that $C$ is a multiple of 0.05, and that $\gamma$ is 0.5, 2, 8, 32 or 128.
            (To think about, and not checked: which of the two would you change?)
        """),
        picture=picture,
        alt=f"The score is level at {b:.2f}, but for a dip to −1 at each of three blue points and "
        f"a peak of {b + C:.2f} at the orange one. Halfway up, the peak is {width:.1f} wide.",
        exercise=Exercise(
            answer=(C, gamma),
            parts=[Part("C"), Part("γ")],
            tolerance=0.02,
            mistakes={
                "Measure the bump from b, where the curve is flat, not from −1.": (
                    4 * C / 3,
                    gamma,
                ),
                "The blue points have no slack, so their α can be less than C.": ((C / 3, gamma)),
                "Measure from the bump's centre, not across its whole width.": ((C, gamma / 4)),
            },
            clue=r"Which point has slack? What is its $\alpha$, and so how tall is its bump?",
            explanation=rf"""
                The orange point has slack, so its $\alpha$ equals $C$. Its bump rises from
                $b = {b:.2f}$ to ${b + C:.2f}$, so $C = {C:g}$. The bump has fallen to half of its
                size at a distance of about {width / 2:.2f}. Solving
                $e^{{-\gamma \cdot {width / 2:.2f}^2}} = \tfrac12$ gives about {gamma}.

                You should raise $C$. The $\alpha$'s of the two classes have equal totals, so each
                blue point has $\alpha = C/3$. Its score is $-1$, so $b = C/3 - 1$. The orange
                point's score is then $b + C = 4C/3 - 1$, which is positive when $C$ is above 0.75.
                A larger $\gamma$ would not change that score.
            """,
        ),
    )


GRID = list(product([0.1, 1, 10], [0.1, 1, 10]))  # of γ and C


def _hillside(random: RandomState, n: int, waves: float) -> tuple[Array, Array]:
    spots = random.uniform(-1.7, 1.7, (n, 2))
    y = np.sin(waves * spots[:, 0]) - spots[:, 1] + 0.4 * random.randn(n) > 0
    return (spots * [300, 0.6] + [900, 6]).round(2), y.astype(int)


def _best_with_sample_sd(X: Array, y: Array, held: Array, y_held: Array) -> list[tuple]:
    """The right answers after standardizing with `ddof=1`, as pandas does. Any pair in a tie is
    right, and a row that is almost on the boundary may fall on either side of it."""
    from sklearn.svm import SVC

    scaled, scaled_held = ((rows - X.mean(axis=0)) / X.std(axis=0, ddof=1) for rows in (X, held))
    models = [SVC(gamma=gamma, C=C, tol=1e-6).fit(scaled, y) for gamma, C in GRID]
    tz = (2 * y_held - 1) * np.array([model.decision_function(scaled_held) for model in models])
    fewest, most = np.sum(tz > 0.002, axis=1), np.sum(tz > -0.002, axis=1)
    return [
        (*pair, right / len(held))
        for pair, top in zip(GRID, most)
        for right in range(fewest.max(), top + 1)
    ]


@problem("Where the orchid grows", "new data", 4, stub="best = (..., ..., ...)")
def best(random: RandomState) -> Task:
    from sklearn.svm import SVC

    while True:
        waves = random.uniform(1, 6)
        (X, y), (held, y_held) = (_hillside(random, n, waves) for n in (100, 300))
        scaled, scaled_held = ((rows - X.mean(axis=0)) / X.std(axis=0) for rows in (X, held))
        models = [SVC(gamma=gamma, C=C, tol=1e-6).fit(scaled, y) for gamma, C in GRID]
        z = np.array([model.decision_function(scaled_held) for model in models])
        kept = np.abs(z).min(axis=0) > 0.01  # so that no solver's last digits move a row
        held, y_held = held[kept], y_held[kept]
        scores = np.mean((z[:, kept] > 0) == y_held, axis=1)
        second, first = scores.argsort()[-2:]
        fitted = int(np.argmax([model.score(scaled, y) for model in models]))
        if scores[first] > scores[second] and fitted != first and len(held) > 200:
            raw = [SVC(gamma=g, C=c).fit(X, y).score(held, y_held) for g, c in GRID]
            if max(raw) < scores[fitted] - 0.01:
                break
    (gamma, C), accuracy = GRID[first], float(scores[first])
    also = _best_with_sample_sd(X, y, held, y_held)
    mistakes = {
        "You used the raw features, so the distance almost ignores pH. Standardize them.": (
            (*GRID[np.argmax(raw)], max(raw))
        ),
        "That pair does best on the training rows. Choose on the held-out ones.": (
            (*GRID[fitted], scores[fitted])
        ),
        "Give γ first, and then C.": (C, gamma, accuracy),
        "That is the share of the sites that are wrong. Give the accuracy.": (
            gamma,
            C,
            1 - accuracy,
        ),
    }
    right = [(gamma, C, accuracy), *also]
    return Task(
        text=dedent(rf"""
            A survey records the altitude in metres and the soil's pH at 100 sites (`given.X`), and
            whether an orchid grows there (`given.y`). Another {len(held)} sites, `given.X_held`
            and `given.y_held`, are held out for choosing the settings, in place of CV.

            Prepare the features as an RBF SVM needs, by the lesson's method. Try $\gamma$ and $C$
            each at 0.1, 1 and 10. Give the best $\gamma$, the best $C$, and their held-out accuracy
            to three decimals.
        """),
        given={"X": X, "y": y, "X_held": held, "y_held": y_held},
        exercise=Exercise(
            answer=(gamma, C, round(accuracy, 3)),
            parts=[
                Part("the best γ"),
                Part("the best C"),
                Part(
                    "the held-out accuracy",
                    "proportion",
                    share=2,
                    advice="Use the means and standard deviations of `given.X` for both tables.",
                ),
            ],
            tolerance=0.0011,
            also=also,
            mistakes={remark: slip for remark, slip in mistakes.items() if slip not in right},
            clue="Compare the spreads of the two columns. Then use `StandardScaler` in a pipeline.",
            explanation=rf"""
                ```python
                from sklearn.pipeline import make_pipeline
                from sklearn.preprocessing import StandardScaler
                from sklearn.svm import SVC

                tried = []
                for gamma in (0.1, 1, 10):
                    for C in (0.1, 1, 10):
                        model = make_pipeline(StandardScaler(), SVC(gamma=gamma, C=C))
                        model.fit(given.X, given.y)
                        tried.append((gamma, C, model.score(given.X_held, given.y_held)))
                best = max(tried, key=lambda row: row[2])
                ```

                The best pair is $\gamma = {gamma:g}$ and $C = {C:g}$, with {accuracy:.3f}; the next
                scores {scores[second]:.3f}. Without standardizing, the best is {max(raw):.3f}. The
                held-out sites were used to choose, so they cannot also serve as a test set.
            """,
        ),
    )
