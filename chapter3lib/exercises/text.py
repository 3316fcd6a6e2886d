"""Exercises for notebook 18."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..algorithms.checks import Array
from ..algorithms.sigmoid import sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from ..checking.quiz import Quiz, right, wrong

__all__ = ["first_C", "quiz", "score", "sgd_epoch", "soft_threshold"]

score = Exercise(
    answer=-0.25,
    mistakes={
        "With `binary=True`, a word counts once, however often it occurs.": 1.25,
        "That is the sum of the words' weights. The score also has the intercept.": 4.75,
        "Two things: “free” counts only once, and the score also has the intercept.": 6.25,
        "“Lunch” is not in the message, so its feature is 0.": -2.25,
        "The vectorizer ignores capitals, so “Call” is “call”.": -2.5,
        "The vectorizer ignores punctuation, so “prize!!” is “prize”.": -1.25,
    },
    clue="Write down the message's row first: a 0 or a 1 for each of the four words.",
    explanation="""
        The row is (1, 1, 1, 0), so $z = 1.5 + 1 + 2.25 - 5 = -0.25$. That is below 0, so it is ham.
        The second "free" adds nothing. Words that are not in the vocabulary add nothing either.
    """,
)


def _first_C(spam: int, ham: int, share: float) -> float:
    g = share * (spam + ham) - spam
    return 1 / abs(g)


first_C = Exercise(
    answer=_first_C,
    cases=lambda: [(250, 4, 0.122), (2, 400, 0.122), (30, 0, 0.5), (0, 8, 0.25), (7, 5, 0.9)],
    mistakes={
        "That is the λ at which the weight leaves 0. Now use C = 1/λ.": lambda *case: (
            1 / _first_C(*case)
        ),
        "A slope of either sign can move the weight: compare its size, |g|, with λ.": (
            lambda spam, ham, share: 1 / (share * (spam + ham) - spam)
        ),
        "That works for a spam word. For a ham word the slope is positive, so use |g|.": (
            lambda spam, ham, share: 1 / (spam - share * (spam + ham))
        ),
        "The ham messages that contain the word add to the slope too: p̂ − 0 each.": (
            lambda spam, ham, share: 1 / np.abs(spam * (1 - share))
        ),
        "Here p̂ is `share`, not ½: the intercept has no penalty, and is already fitted.": (
            lambda spam, ham, share: _first_C(spam, ham, 0.5)
        ),
    },
    clue=r"""
        Only the messages that contain the word count in the sum. Each spam adds $\hat p - 1$,
        and each ham adds $\hat p$. The weight stays at 0 while $|g| \le \lambda$.
    """,
    explanation=r"""
        Among the messages with the word, $g$ is the expected number of spams minus the real
        number. The weight leaves 0 when $|g| > 1/C$. For "phonenumber",
        $g = -219$ and $C = 0.0046$. So a word enters the model early if it is common, and much
        more common in one class than in the other.
    """,
)


def _soft_threshold(v: Array, amount: float) -> Array:
    return np.sign(v) * np.maximum(np.abs(v) - amount, 0)


soft_threshold = Exercise(
    answer=_soft_threshold,
    cases=lambda: [
        (np.array([3.0, 0.4, -0.4, -2.0]), 1.0),
        (np.array([0.5, -0.5, 0.0, 0.51, -70.0]), 0.5),
        (np.array([4, -1, 0, -7]), 1.5),
        (np.array([0.2, -0.3]), 0),
        (np.array([0.004, -0.0005, -0.002]), 0.001),
        (np.array([25.0]), 100),
    ],
    mistakes={
        "That is a hard threshold. The large entries must also move towards 0.": (
            lambda v, amount: np.where(np.abs(v) > amount, v, 0)
        ),
        "A small entry moves past 0. It must stop at 0.": lambda v, a: v - a * np.sign(v),
        "Negative entries move towards 0 too, from below.": lambda v, a: np.maximum(v - a, 0),
        "The sizes are right. Give each entry its sign back.": (
            lambda v, amount: np.maximum(np.abs(v) - amount, 0)
        ),
        "That is what the L2 penalty does. L1 subtracts.": lambda v, amount: v / (1 + amount),
        "That is the part to take away from v.": lambda v, amount: np.clip(v, -amount, amount),
    },
    clue="Find the size and the sign separately. `np.maximum` works on a whole array; `if` cannot.",
    explanation="""
        Every value between −`amount` and `amount` becomes exactly 0. That is how L1 removes words.
        The other weights also move towards 0.
    """,
)


def _sgd_epoch(
    w: Array, b: float, X: Array, t: Array, eta: float, lam: float, size: int
) -> tuple[Array, float]:
    for start in range(0, len(t), size):
        rows, labels = X[start : start + size], t[start : start + size]
        slopes = -labels * (labels * (rows @ w + b) < 1)
        w = (1 - eta * lam) * w - eta * (slopes @ rows) / len(labels)
        b = b - eta * slopes.mean()
    return w, b


def _slip(
    *case: Array,
    slope: Callable[[Array], Array] = lambda tz: -1.0 * (tz < 1),
    count: Callable[[int, int], int] = lambda rows, size: rows,
    shrink_b: bool = False,
) -> tuple[Array, Array]:
    """An epoch with one part changed."""
    w, b, X, t, eta, lam, size = case
    for start in range(0, len(t), size):
        rows, labels = X[start : start + size], t[start : start + size]
        slopes = labels * slope(labels * (rows @ w + b)) / count(len(labels), int(size))
        w = (1 - eta * lam) * w - eta * slopes @ rows
        b = (1 - eta * lam * shrink_b) * b - eta * slopes.sum()
    return w, b


def _epoch_cases() -> list[tuple]:
    random, cases = np.random.RandomState(0), []
    for n, m, size, lam in [(4, 2, 2, 0.1), (7, 3, 3, 0.5), (9, 5, 1, 0.02), (5, 1, 8, 0.0)]:
        X, t = random.randn(n, m).round(2), random.permutation(np.resize([1, -1], n))
        cases.append((random.randn(m).round(2), round(random.randn(), 2), X, t, 0.3, lam, size))
    # A bag of words, in whole numbers, whose first row lies exactly on the hinge's corner.
    X, t = np.array([[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1]]), np.array([1, -1, 1, 1])
    return [*cases, (np.array([1.0, 0.5, 0.5]), -0.5, X, t, 0.5, 0.25, 3)]


sgd_epoch = Exercise(
    answer=_sgd_epoch,
    parts=[Part("the new w", "array", share=2), Part("the new b")],
    cases=_epoch_cases,
    mistakes={
        "Use the batch's mean, not its sum.": partial(_slip, count=lambda rows, size: 1),
        "The last batch may be smaller: divide by its own number of rows.": (
            partial(_slip, count=lambda rows, size: size)
        ),
        "That is the perceptron's test. The hinge has a slope wherever tz < 1.": (
            partial(_slip, slope=lambda tz: -1.0 * (tz <= 0))
        ),
        "Nearly. At the corner, where tz is exactly 1, take the slope to be 0.": (
            partial(_slip, slope=lambda tz: -1.0 * (tz <= 1))
        ),
        "That is the log-loss. Use the hinge's slope.": partial(
            _slip, slope=lambda u: -sigmoid(-u)
        ),
        "The sign is wrong. The slope is −t, and a step subtracts it.": (
            partial(_slip, slope=lambda tz: 1.0 * (tz < 1))
        ),
        "The intercept has no penalty, so do not shrink it.": partial(_slip, shrink_b=True),
        "The penalty is missing: each step multiplies w by `1 - eta * lam`.": (
            lambda w, b, X, t, eta, lam, size: _sgd_epoch(w, b, X, t, eta, 0, size)
        ),
        "That is one step on all the rows. Update w and b after every batch.": (
            lambda w, b, X, t, eta, lam, size: _sgd_epoch(w, b, X, t, eta, lam, len(t))
        ),
    },
    clue="""
        Loop over `range(0, len(t), size)`, and slice out a batch. Compute all its slopes from the
        present `w` and `b`, and only then update both.
    """,
    explanation="""
        With `size=1` this is the perceptron's rule with two changes. It also updates on a row that
        is classified correctly but lies inside the margin. And it shrinks $w$ at every step.
    """,
)

quiz = Quiz(
    {
        "Which rows does a bag of single words give to “dog bites man” and “man bites dog”?": [
            wrong(
                "Two rows with no 1 in the same column.",
                "That needs messages with no word in common.",
            ),
            right("The same row.", "The order is lost, so no model can then tell them apart."),
            wrong(
                "Different rows, if we count how often each word occurs.",
                "Each of the three words occurs once in each message, so the counts are equal.",
            ),
        ],
        "A filter must use only about 50 words. What do you do?": [
            wrong(
                "Use L2, and lower $C$ until 50 are left.",
                "The weights all get small, but they do not reach 0.",
            ),
            wrong(
                "Use L1 with a huge $C$.",
                "A large $C$ is a weak penalty, so the model uses many words.",
            ),
            right(
                "Use L1, and lower $C$ until about 50 are left.",
                "A weight stays at 0 unless its slope is larger in size than $1/C$.",
            ),
        ],
        "You drop the exact repeats, and then split the messages at random. Can the test still "
        "be too easy?": [
            right(
                "Yes: a test message may be almost the same as a training message.",
                "Spam is often sent again with small changes. Keep similar messages on one side "
                "of the split.",
            ),
            wrong(
                "No: every test message now differs from every training message.",
                "It may differ by only one word. The filter has then seen nearly all of it.",
            ),
            wrong(
                "No: a random split is always fair.",
                "A random split can put a message in the training set, and its near-copy in the "
                "test set.",
            ),
        ],
        "L1 gives a word a weight of 0. What does that tell you?": [
            wrong(
                "The word is as common in spam as in ham.",
                "“Prize” is found only in the training spam, and still gets 0 at $C = 0.1$.",
            ),
            wrong("The word is a sign of ham.", "A sign of ham gets a negative weight."),
            right(
                "Giving it a weight would add more to the penalty than it removes from $J$.",
                "It may be useless, or rare, or repeat the information in other words.",
            ),
        ],
    }
)
