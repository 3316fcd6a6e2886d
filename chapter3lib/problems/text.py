"""Problems for notebook 18."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.proximal import soft_threshold
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, point
from .problem import Task, problem

MESSAGES = [  # each with its counts of "cash", "home" and "now", and its label
    [("Cash, cash, CASH now!", (3, 0, 1), 1), ("Cash! Win cash", (2, 0, 0), 1)],
    [("Earn cash at home", (1, 1, 0), 1), ("Reply now", (0, 0, 1), 1)],
    [("Home now?", (0, 1, 1), 0), ("Home, sweet home", (0, 2, 0), 0)],
    [("Bring cash home", (1, 1, 0), 0), ("Not now", (0, 0, 1), 0)],
]


@problem(
    "Which word drops out?",
    "by hand",
    1,
    stub="new_weights = (..., ..., ...)  # cash, home, now",
)
def new_weights(random: RandomState) -> Task:
    while True:
        texts, rows, labels = zip(*(pair[random.randint(2)] for pair in MESSAGES))
        counts, y = np.array(rows), np.array(labels)
        X, w = 1 * (counts > 0), random.randint([1, -9, -4], [10, 0, 5]) / 10
        eta, lam = float(random.choice([0.2, 0.5])), float(random.choice([0.4, 0.6, 0.8]))
        p = sigmoid(X @ w).round(2)
        g = (p - y) @ X
        v = w - eta * g
        new = soft_threshold(v, eta * lam)
        mistakes = {
            "The threshold is ηλ, not λ.": soft_threshold(v, lam),
            "A weight that reaches 0 stops there. It does not cross.": v - eta * lam * np.sign(v),
            "That is the gradient step. Now soft-threshold it.": v,
            "With `binary=True`, a word counts once, however often it occurs.": (
                soft_threshold(w - eta * (p - y) @ counts, eta * lam)
            ),
            "The sign is wrong. The slope has p̂ − y, and is subtracted.": (
                soft_threshold(w + eta * g, eta * lam)
            ),
        }
        if w.all() and np.sum(new == 0) == 1 and apart([new, *mistakes.values()], 0.04):
            break
    table = "\n".join(f"| {text} | {t} | {q:.2f} |" for text, t, q in zip(texts, y, p))
    return Task(
        text=rf"""
A filter uses `CountVectorizer(binary=True)`. Its whole vocabulary is "cash", "home" and "now", with
the weights $w = {point(w)}$, and it has no intercept. This is its training set.

| message | $y$ | $\hat p$ |
|---|---|---|
{table}

Take one step of proximal gradient descent on $J + \lambda\lVert w\rVert_1$, with $\eta = {eta:g}$
and $\lambda = {lam:g}$. Use the table's rounded $\hat p$, and give the new weights to two decimals.
""",
        exercise=Exercise(
            answer=tuple((new.round(3) + 0).tolist()),
            parts=[
                Part(f"the weight of “{word}”", share=2 if weight else 1)  # 0 can be guessed
                for word, weight in zip(("cash", "home", "now"), new)
            ],
            tolerance=0.011,
            mistakes={remark: tuple(wrong) for remark, wrong in mistakes.items()},
            clue=r"A word's slope is the sum of $\hat p - y$ over the messages that contain it.",
            explanation=rf"""
                Add $\hat p - y$ over each word's messages, to get the slopes ${point(g.round(6))}$.
                The gradient step gives $w - \eta\,\nabla_w J = {point(v.round(6))}$. Now move each
                entry towards 0 by $\eta\lambda = {eta * lam:g}$, and stop if you get there:
                ${point(new.round(6))}$. The word "{("cash", "home", "now")[np.abs(new).argmin()]}"
                is no longer used. It can return in a later step, if $|g| > \lambda$ for its slope.
            """,
        ),
    )


def _both_penalties(v: Array, lam1: float, lam2: float) -> Array:
    return np.sign(v) * np.maximum(np.abs(v) - lam1, 0) / (1 + lam2)


@problem(
    "Both penalties at once",
    "code",
    2,
    stub='''def both_penalties(v, lam1, lam2):
    """v is an array. Return the best w for each of its entries."""
    return ...''',
)
def both_penalties(random: RandomState) -> Task:
    v = np.array([-4, -1.2, -0.5, 0, 0.3, 1, 2.5])
    return Task(
        text=dedent(r"""
            The *elastic net* uses the L1 and L2 penalties together. Its one-weight problem is to
            minimize

            $$\tfrac12(w - v)^2 + \lambda_1 |w| + \frac{\lambda_2}{2} w^2,$$

            where $\lambda_1 \ge 0$ and $\lambda_2 \ge 0$. Solve it on paper, looking at $w > 0$ and
            $w < 0$ separately. Then write your solution for a whole array `v`.
        """),
        exercise=Exercise(
            answer=_both_penalties,
            cases=lambda: [(v, 1.0, 3.0), (v, 0.4, 0.5), (v, 0.0, 1.0), (3 * v[::-1], 2.0, 0.0)],
            mistakes={
                "You divide first, and then subtract all of λ₁. Set the slope to zero again.": (
                    lambda v, lam1, lam2: soft_threshold(v / (1 + lam2), lam1)
                ),
                "That is the L1 penalty alone. The L2 term adds λ₂w to the slope.": (
                    lambda v, lam1, lam2: soft_threshold(v, lam1)
                ),
                "The slope of the L2 term is λ₂w: the 2 cancels the half.": (
                    lambda v, lam1, lam2: _both_penalties(v, lam1, lam2 / 2)
                ),
                "The case w > 0 must give a w > 0, and w < 0 a w < 0. Otherwise w = 0.": (
                    lambda v, lam1, lam2: (v - lam1 * np.sign(v)) / (1 + lam2)
                ),
            },
            clue="For w > 0, write the slope of all three terms. When is it zero at a w > 0?",
            explanation=r"""
                For $w > 0$ the slope is $w - v + \lambda_1 + \lambda_2 w$, which is zero at
                $(v - \lambda_1)/(1 + \lambda_2)$. The case $w < 0$ is similar. So
                $w = \mathrm{soft}(v, \lambda_1)/(1 + \lambda_2)$: L1 subtracts, and then L2
                divides. In this problem, $\lambda_2$ does not affect whether the weight is 0.
            """,
        ),
    )


def _batch_gradient(w: Array, X: Array, t: Array, rows: Array, C: float) -> Array:
    lam = 1 / (len(X) * C)
    slopes = -t[rows] / (1 + np.exp(t[rows] * (X[rows] @ w)))
    return slopes @ X[rows] / len(rows) + lam * w


def _dividing(case: tuple, losses_by: int, penalty_by: int) -> Array:
    w, X, t, rows, C = case
    return _batch_gradient(w, X, t, rows, np.inf) * len(rows) / losses_by + w / (penalty_by * C)


def _batches() -> list[tuple]:
    random, cases = RandomState(0), []
    for n, m, size, C in [(4, 2, 1, 0.5), (6, 3, 6, 1.0), (9, 4, 3, 0.1), (20, 5, 8, 3.0)]:
        X, t = 1.0 * (random.rand(n, m) < 0.6), random.choice([-1, 1], n)
        cases.append((random.randn(m).round(1), X, t, random.permutation(n)[:size], C))
    return cases


@problem(
    "Small batches, small weights",
    "diagnose",
    3,
    stub="""def batch_gradient(w, X, t, rows, C):
    lam = 1 / (len(rows) * C)
    slopes = -t[rows] / (1 + np.exp(t[rows] * (X[rows] @ w)))
    return slopes @ X[rows] / len(X) + lam * w""",
)
def batch_gradient(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            Stochastic gradient descent (Part 3 of the lesson) estimates each gradient from a
            *batch*: a few random rows, whose numbers are in `rows`. The cost here is the *mean*
            log-loss of all $n$ rows, plus the penalty $\lVert w\rVert^2/(2nC)$. There is no
            intercept. `X` is the whole training table, and `t` holds the labels, $\pm 1$.

            With all the rows in one batch, descent finds the same weights as scikit-learn does with
            this `C`. But with smaller batches, the weights end closer to 0. More steps or smaller
            steps do not help. Fix the function, so that its mean over all batches is the gradient.
        """),
        exercise=Exercise(
            answer=_batch_gradient,
            cases=_batches,
            mistakes={
                "Nothing is fixed yet. Which term should depend on the batch at all?": (
                    lambda w, X, t, rows, C: _dividing((w, X, t, rows, C), len(X), len(rows))
                ),
                "`lam` is right now. But divide the batch's sum by the batch's size, not by n.": (
                    lambda w, X, t, rows, C: _dividing((w, X, t, rows, C), len(X), len(X))
                ),
                "The mean is right now. But `lam` must not depend on the batch's size.": (
                    lambda w, X, t, rows, C: _dividing((w, X, t, rows, C), len(rows), len(rows))
                ),
                "1/C is right for the summed cost. This cost has been divided by n.": (
                    lambda w, X, t, rows, C: _dividing((w, X, t, rows, C), len(rows), 1)
                ),
            },
            clue="Average its result over all batches of one row. Is that the full gradient?",
            explanation=r"""
                The code swapped $n$ and the batch size $B$. That does no harm when they are equal.
                The batch's sum must be divided by $B$, to estimate the mean over all the rows. And
                `lam` is $1/(nC)$, which does not depend on the batch. Each of the two faults made
                the penalty $n/B$ times too strong, compared with the losses. So on average, the old
                code used $C\,(B/n)^2$ in place of $C$.
            """,
        ),
    )


URGENT, CALM = ["broken", "crash", "down", "failed"], ["idea", "someday", "thanks", "wish"]
PLAIN = ["account", "app", "button", "file", "login", "menu", "page", "printer", "report", "screen"]
STAMPS = ["archive", "copy", "export", "fwd", "import"]


def _tickets(random: RandomState, n: int, stamped: tuple[float, float]) -> tuple[Array, Array]:
    """A bag of the words above, with a stamp last. `stamped` is its chance in each class."""
    y = random.permutation(n) % 2
    chances = [np.repeat([0.05, 0.35, 0.3, stamped[0]], [4, 4, 10, 1])]
    chances.append(np.repeat([0.35, 0.05, 0.3, stamped[1]], [4, 4, 10, 1]))
    X = 1.0 * (random.rand(n, 19) < np.array(chances)[y])
    return X[X.any(axis=1)], y[X.any(axis=1)]


@problem(
    "The word that should not matter",
    "new data",
    4,
    stub='tickets = (..., ..., ...)  # "the word", the accuracy with it, and without it',
)
def tickets(random: RandomState) -> Task:
    from ..algorithms.l1_logistic import L1LogisticRegression

    while True:
        stamp, C = STAMPS[random.randint(5)], float(random.choice([0.2, 0.25, 0.3]))
        (X, y), (new, y_new) = _tickets(random, 300, (0.05, 0.8)), _tickets(random, 300, (0.6, 0.6))
        full, refitted = (L1LogisticRegression(C=C).fit(rows, y) for rows in (X, X[:, :-1]))
        w, z = full.coef_[0], full.decision_function(new)
        scores = np.array([z, refitted.decision_function(new[:, :-1]), z - w[-1] * new[:, -1]])
        clear = np.abs(scores).min(axis=0) > 0.02  # so that no solver's last digits move a row
        new, y_new = new[clear], y_new[clear]
        before, after, zeroed = np.mean((scores[:, clear] > 0) == y_new, axis=1).tolist()
        trained = float(full.score(X, y)), float(refitted.score(X[:, :-1], y))
        plain = w[8:-1].any() or len(y_new) < 200
        if not plain and after > max(before + 0.05, zeroed + 0.01) and trained[0] > after:
            break
    words = np.array([*URGENT, *CALM, *PLAIN, stamp])
    texts, texts_new = (
        [" ".join(random.permutation(words[row > 0])) for row in rows] for rows in (X, new)
    )
    return Task(
        text=dedent(f"""
            A help desk wants to spot urgent tickets ($y = 1$). `given.texts` and `given.y` hold
            last year's made-up tickets, reduced to their key words. The urgent and the calm ones
            were gathered from different systems. `given.texts_new` and `given.y_new` are this
            month's.

            Fit `c3.L1LogisticRegression(C={C:g})` to a binary bag of last year's words, and read
            the words that it keeps. One of them says nothing about urgency, and only shows where
            a ticket was stored. Give that word, and the model's accuracy on this month's tickets.
            Then remove the word from the vocabulary, fit again, and give the new accuracy. Use
            three decimals.
        """),
        given={"texts": texts, "y": y, "texts_new": texts_new, "y_new": y_new},
        exercise=Exercise(
            answer=(stamp, round(before, 4), round(after, 4)),
            parts=[
                Part("the word", "word"),
                Part(
                    "the accuracy with the word",
                    "proportion",
                    advice="Fit on last year's tickets alone, and score on this month's.",
                ),
                Part(
                    "the accuracy without the word",
                    "proportion",
                    share=2,
                    advice="Fit the model again after you remove the word.",
                ),
            ],
            tolerance=0.0011,
            mistakes={
                "You removed the word, but kept the other weights and b. Fit again.": (
                    (stamp, before, zeroed)
                ),
                "You scored on last year's tickets. Score on this month's.": (stamp, *trained),
                "The two accuracies are swapped. Give the one with the word first.": (
                    stamp,
                    after,
                    before,
                ),
            },
            clue="Print the words whose weight is not 0. `stop_words=[word]` leaves a word out.",
            explanation=f"""
                ```python
                from sklearn.feature_extraction.text import CountVectorizer

                def fit(stop_words):
                    bag = CountVectorizer(binary=True, stop_words=stop_words)
                    model = c3.L1LogisticRegression(C={C:g})
                    model.fit(bag.fit_transform(given.texts), given.y)
                    print(bag.get_feature_names_out()[model.coef_[0] != 0])
                    return model.score(bag.transform(given.texts_new), given.y_new)

                tickets = ("{stamp}", fit(None), fit(["{stamp}"]))
                ```

                Last year, "{stamp}" was in {X[y == 1, -1].mean():.0%} of the urgent tickets and
                {X[y == 0, -1].mean():.0%} of the calm ones, so it got a weight of {w[-1]:.2f}.
                This month it is about equally common in both. Removing it raises the accuracy
                from {before:.3f} to {after:.3f}. Cross-validation on last year's tickets would not
                have warned you, but reading L1's short list did.
            """,
        ),
    )
