"""Problems for notebook 10."""

from itertools import combinations
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.voting import duels
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Axes, Task, problem

__all__ = ["hidden", "neglected", "winner", "work"]


@problem("Count the votes", "by hand", 1, stub="winner = (..., ...)")
def winner(random: RandomState) -> Task:
    earlier, later = np.array(duels(4)).T
    while True:  # The votes tie, and neither short cut finds the winner.
        tenths = random.randint(1, 30, 6) * random.choice([-1, 1], 6)
        votes = np.bincount(np.where(tenths > 0, later, earlier), minlength=4)
        s = (np.bincount(later, tenths, 4) - np.bincount(earlier, tenths, 4)) / 10
        tied = np.flatnonzero(votes == votes.max())
        best = int(tied[s[tied].argmax()])
        unsigned = tenths[(earlier == best) | (later == best)].sum() / 10
        if best not in (tied[0], s.argmax()) and len({*s, unsigned}) == 5:
            break
    signs = (later == best) * 1 - (earlier == best)
    terms = " ".join(f"{term / 10:+g}" for term in signs * tenths if term).lstrip("+")
    return Task(
        text=dedent(f"""
            One-vs-one chooses among four classes. These are the pairwise models' scores for one
            point. A positive score is a vote for the class with the higher number. Ties are
            broken by summed scores. Give the predicted class, and its summed score.

            | pair | {" | ".join(f"{j} vs {k}" for j, k in duels(4))} |
            |---|---|---|---|---|---|---|
            | $z$ | {" | ".join(f"${z / 10:+.1f}$" for z in tenths)} |
        """),
        exercise=Exercise(
            answer=(best, float(s[best])),
            parts=[Part("the predicted class", "count"), Part("the summed score", share=2)],
            mistakes={
                "That class is tied on votes, but the lowest label is not the rule here.": (
                    (tied[0], s[tied[0]])
                ),
                "That is the highest summed score of all. But the votes come first.": (
                    (s.argmax(), s.max())
                ),
                "In a pair where your class has the lower number, subtract z.": (best, unsigned),
            },
            clue="Count the votes first. Then compare the summed scores of the tied classes.",
            explanation=f"""
                Classes 0 to 3 get {", ".join(map(str, votes))} votes, so classes
                {" and ".join(map(str, tied))} tie. Their summed scores are
                {" and ".join(f"${s[k]:g}$" for k in tied)}. Class {best} wins, with
                ${terms} = {s[best]:g}$. Class {s.argmax()} has a higher sum, but fewer votes.
            """,
        ),
    )


def _work(sizes: Array, power: float) -> tuple[float, float]:
    M = len(sizes)
    by_rest = M * sizes.sum() ** power
    by_pairs = sum((sizes[j] + sizes[k]) ** power for k in range(M) for j in range(k))
    return by_rest, by_pairs


def _pairs_work(sizes: Array, power: float) -> float:
    return sum((a + b) ** power for a, b in combinations(sizes, 2))


@problem(
    "Classes of unequal size",
    "code",
    2,
    stub='''def work(sizes, power):
    """sizes is an array that holds each class's number of rows."""
    by_rest = ...
    by_pairs = ...
    return by_rest, by_pairs''',
)
def work(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            The lesson counted the work for classes of equal size. Now they may differ. Fitting one
            model to $n$ rows takes `n ** power` units of work. For three classes or more, return
            the total work of one-vs-rest, and that of one-vs-one.
        """),
        exercise=Exercise(
            answer=_work,
            parts=[Part("the work of one-vs-rest"), Part("the work of one-vs-one", share=2)],
            cases=lambda: [
                (np.array([1, 2, 3]), 2),
                (np.array([10, 10, 10, 10]), 2),
                (np.array([900, 20, 5, 40, 35]), 3),
                (np.array([7, 50, 3, 12]), 1),
                (np.arange(1, 13), 1.5),
            ],
            mistakes={
                "That gives every pair the average size. Each has its own two classes' rows.": (
                    lambda n, p: (_work(n, p)[0], _pairs_work(np.full(len(n), n.mean()), p))
                ),
                "Each pair of classes has one model. You counted it twice.": (
                    lambda n, p: (_work(n, p)[0], 2 * _pairs_work(n, p))
                ),
                "A one-vs-rest model trains on all the rows, not only on its own class.": (
                    lambda n, p: (np.sum(n**p), _pairs_work(n, p))
                ),
                "One-vs-rest fits one model for each class.": (
                    lambda n, p: (n.sum() ** p, _pairs_work(n, p))
                ),
            },
            clue="List the models of each strategy, and ask how many rows each one sees.",
            explanation="""
                Try `work(np.array([991] + [1] * 9), 2)`. One-vs-one now takes 0.89 of one-vs-rest's
                work, where ten equal classes gave 0.18. A class that holds nearly all the rows
                is in $M - 1$ pairs, and each of those pairs has nearly all the rows.
            """,
        ),
    )


@problem("The class that never wins", "diagnose", 3, stub="hidden = (..., ..., ...)")
def hidden(random: RandomState) -> Task:
    left, right = random.randint(-3, 0), random.randint(1, 4)
    level, gap = random.choice([-1, -0.5, 0.5, 1]), random.choice([0.5, 1, 1.5, 2])
    slope = random.choice([-0.5, 0.5])
    near, far = (left, right) if slope < 0 else (right, left)
    lines = np.array(
        [(-1, level + left), (0, level), (1, level - right), (slope, level - gap - slope * near)]
    )
    labels = random.permutation(4).tolist()
    loser = labels[3]

    def picture(ax: Axes) -> None:
        from ..plotting.style import colour

        x = np.array([-5, 5])
        for k, style in enumerate(["-", "--", "-.", ":"]):
            z = np.polyval(lines[labels.index(k)], x)
            ax.plot(x, z, style, color=colour(k), lw=2, label=f"class {k}")
        ax.set(xlabel="x", ylabel="score z", xlim=(-5, 5), ylim=(level - 3, level + 2))
        ax.set(xticks=range(-5, 6), yticks=np.arange(level - 3, level + 2.1, 0.5))
        ax.grid(alpha=0.4)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)

    formulas = [f"class {k}: slope {w:g}, intercept {b:g}" for k, (w, b) in zip(labels, lines)]
    return Task(
        text=dedent("""
            These are the four scores of a one-vs-rest model with a single feature. One class has a
            recall of 0 on any test set. You raise that class's intercept, and leave the rest
            alone, until its score first equals the highest score at some $x$. Give the class,
            that $x$, and how much you added. You can read both numbers from the grid.
        """),
        picture=picture,
        alt=f"Four straight scores against x, from −5 to 5; {'; '.join(sorted(formulas))}.",
        exercise=Exercise(
            answer=(loser, near, float(gap)),
            parts=[
                Part("the class", "count"),
                Part("the value of x", share=2),
                Part("the amount that you added", share=2),
            ],
            mistakes={
                "That raises its score to 0. But the highest score wins, whatever its sign.": (
                    (loser, near, gap - level)
                ),
                "It reaches the highest score at another x first.": (
                    (loser, far, gap + (right - left) / 2)
                ),
            },
            clue="Follow the highest score from left to right. Which line is never the highest?",
            explanation=f"""
                From left to right, the highest score belongs to classes {labels[0]}, {labels[1]}
                and {labels[2]}. Class {loser} is never on top, so it is never predicted. Raising an
                intercept moves a line up without turning it. This one is nearest to the top at the
                corner $x = {near}$, where it scores ${level - gap:g}$ against ${level:g}$. So it
                needs {gap:g} more.
            """,
        ),
    )


def _eggs(random: RandomState, shares: Array, names: Array, n: int) -> tuple[Array, Array]:
    rank = np.repeat(np.arange(4), (n * shares).astype(int))[random.permutation(n)]
    X = (0.9 * (rank[:, None] - 1.5) + 0.35 * random.randn(n, 2)).round(2)
    return X, names[rank]


@problem("Grading eggs", "new data", 4, stub="neglected = (..., ..., ...)")
def neglected(random: RandomState) -> Task:
    from ..algorithms.logistic import LogisticRegression
    from ..algorithms.multiclass import OneVsOne, OneVsRest

    while True:
        shares, names = random.permutation([0.2, 0.25, 0.25, 0.3]), random.permutation(4)
        (X, y), (X_test, y_test) = (_eggs(random, shares, names, n) for n in (120, 300))
        C = float(random.choice([0.3, 0.5, 1]))
        rest, pairs = (wrap(LogisticRegression(C=C)).fit(X, y) for wrap in (OneVsRest, OneVsOne))
        # No test row is so near a boundary that a solver's last digits could move it.
        z = np.sort(rest.decision_function(X_test))
        nearest = np.min([np.abs(m.decision_function(X_test)) for m in pairs.estimators_], axis=0)
        unbeaten = pairs.decision_function(X_test).max(axis=1) > 2.5
        kept = (z[:, -1] - z[:, -2] > 0.03) & (nearest > 0.03) & unbeaten
        X_test, y_test = X_test[kept], y_test[kept]
        hits = [model.predict(X_test) == y_test for model in (rest, pairs)]
        recalls = np.array([[hit[y_test == k].mean() for k in range(4)] for hit in hits])
        worst, next_worst = recalls[0].argsort()[:2].tolist()
        by_rest, by_pairs = recalls[:, worst].tolist()
        lead = min(recalls[0, next_worst], by_pairs, hits[0].mean()) - by_rest
        if worst in names[1:3] and lead > 0.03:
            break
    return Task(
        text=dedent(f"""
            A packing station sorts eggs into four grades, coded 0 to 3 in no special order, by
            their standardized length and width. You have `given.X` and `given.y` for training, and
            `given.X_test` and `given.y_test`.

            Take logistic regression with $C = {C:g}$ as the two-class model, and build one-vs-rest
            and one-vs-one. Which grade has the lowest test recall under one-vs-rest? Give its code,
            that recall, and its recall under one-vs-one. Give each recall as a number from 0 to 1,
            to two decimals. Then plot the eggs, and see why.
        """),
        given={"X": X, "y": y, "X_test": X_test, "y_test": y_test},
        exercise=Exercise(
            answer=(worst, round(by_rest, 3), round(by_pairs, 3)),
            parts=[
                Part("the grade", "count", tolerance=0),
                Part("the recall under one-vs-rest", "proportion", share=2),
                Part("the recall under one-vs-one", "proportion", share=2),
            ],
            tolerance=0.006,
            mistakes={
                "The two recalls are swapped: one-vs-rest comes first.": (worst, by_pairs, by_rest),
                "Those are accuracies. A recall counts only the rows that truly have that grade.": (
                    (worst, hits[0].mean(), hits[1].mean())
                ),
            },
            clue="Wrap the model. Given four classes directly, scikit-learn's would use softmax.",
            explanation=f"""
                ```python
                recalls = []
                for strategy in (c3.OneVsRest, c3.OneVsOne):
                    model = strategy(c3.LogisticRegression(C={C:g})).fit(given.X, given.y)
                    right = model.predict(given.X_test) == given.y_test
                    recalls.append([right[given.y_test == k].mean() for k in range(4)])
                worst = np.argmin(recalls[0])
                neglected = (worst, recalls[0][worst], recalls[1][worst])
                ```

                From small to large, the grades run {", ".join(map(str, names))}. Grade {worst} has
                others on both sides, so no line separates it from the rest. Its recall under
                one-vs-rest is only {by_rest:.2f}. A pairwise model separates it from one other
                grade at a time, and its recall under one-vs-one is {by_pairs:.2f}.
            """,
        ),
    )
