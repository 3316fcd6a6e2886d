"""Problems for notebook 13."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Task, problem

__all__ = ["centred", "could_be_gram", "one_epoch", "strength"]


def _epoch(table: Array, t: Array) -> tuple[Array, list[int]]:
    """The counts after one epoch, and the score of each point when its turn came."""
    alpha, met = np.zeros(len(t), dtype=int), []
    for i in range(len(t)):
        met.append(int((alpha * t) @ table[i, : len(t)]))
        alpha[i] += t[i] * met[i] <= 0
    return alpha, met


@problem("One epoch, by counting", "by hand", 1, stub="one_epoch = (..., ...)")
def one_epoch(random: RandomState) -> Task:
    while True:
        points, t = random.randint(-2, 3, (5, 2)), random.choice([-1, 1], 4)
        dots = points @ points.T  # the last point is the new one
        tables, results = [dots**2 + 1, dots**2, dots + 1], []
        for table in tables:
            counts = _epoch(table, t)[0]
            results.append((int(counts.sum()), int((counts * t) @ table[4, :4])))
        results.append((4, int(t @ tables[0][4, :4])))
        if len(set(results)) == 4 and results[0][0] == 3 and len(np.unique(points, axis=0)) == 5:
            break
    alpha, met = _epoch(tables[0], t)
    names = [f"$({a}, {b})$" for a, b in points]
    terms = " ".join(f"{term:+}" for term in alpha * t * tables[0][4, :4] if term).lstrip("+")
    return Task(
        text=dedent(rf"""
            Run the lesson's kernel perceptron, with its intercept and $K(x, x') = (x \cdot x')^2$.
            Every count starts at 0. Go through the table once, from left to right. Give the number
            of updates, and then the score of the new point {names[4]}.

            | $x$ | {" | ".join(names[:4])} |
            |---|---|---|---|---|
            | $t$ | {" | ".join(f"${label:+}$" for label in t)} |
        """),
        exercise=Exercise(
            answer=results[0],
            parts=[
                Part("the number of updates", "count"),
                Part(
                    "the score of the new point",
                    share=3,
                    advice="Each point that caused an update adds t·(K + 1) to the score.",
                ),
            ],
            mistakes={
                "The intercept is missing: each mistake adds t·(K + 1) to the score.": results[1],
                "That is the plain perceptron. Square each dot product.": results[2],
                "Only a mistake raises a count. One point is classified correctly.": results[3],
                "A score of exactly 0 counts as a mistake. Otherwise learning never starts.": (
                    0,
                    0,
                ),
            },
            clue="When you come to a point, only the earlier mistakes add to its score.",
            explanation=rf"""
                Use $z = \sum_i \alpha_i t_i\,(K(x^{{(i)}}, x) + 1)$. In order, the four points
                score ${", ".join(map(str, met))}$. Those with $tz \le 0$ are mistakes, so the
                counts are {", ".join(map(str, alpha))}. The new point then scores
                ${terms} = {results[0][1]}$.
            """,
        ),
    )


def _centred(G: Array) -> Array:
    with_mean = G.mean(axis=1)  # each point's dot product with c
    return G - with_mean[:, None] - with_mean + G.mean()


def _grams() -> list[tuple]:
    random = np.random.RandomState(0)
    tables = [np.array([[1], [2], [6]]), np.array([[2.0, 1]]), 1 + random.randn(7, 3)]
    return [(rows @ rows.T,) for rows in tables] + [((tables[2] @ tables[2].T + 1) ** 2,)]


@problem(
    "Centre the features, using only the Gram matrix",
    "code",
    2,
    stub='''def centred(G):
    """G is the n × n Gram matrix of a valid kernel. Return another n × n matrix."""
    return ...''',
)
def centred(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            Many methods begin by subtracting the mean from every point. In feature space the mean
            is $c = \frac1n\sum_l \phi(x^{(l)})$, which you may not be able to compute. Use only
            $G$ to find the Gram matrix of the centred features. Its entries are
            $(\phi(x^{(i)}) - c) \cdot (\phi(x^{(j)}) - c)$.
        """),
        exercise=Exercise(
            answer=_centred,
            cases=_grams,
            mistakes={
                "That centres the entries of G, not the features. Multiply out the brackets.": (
                    lambda G: G - G.mean()
                ),
                "That subtracts c from only one of the two points.": lambda G: G - G.mean(axis=0),
                "The fourth term, c·c, is missing.": lambda G: _centred(G) - G.mean(),
                "The fourth term is (−c)·(−c), so it is added.": lambda G: (
                    _centred(G) - 2 * G.mean()
                ),
                "One middle term belongs to the row's point, and the other to the column's.": (
                    lambda G: G - 2 * G.mean(axis=0) + G.mean()
                ),
            },
            clue="Multiplying out gives four terms. Put the sum for $c$ into each.",
            explanation=r"""
                The entry is $G_{ij} - \phi(x^{(i)}) \cdot c - c \cdot \phi(x^{(j)}) + c \cdot c$.
                The two middle terms are the means of row $i$ and of row $j$. The last term is the
                mean of all of $G$. As a check, every row of the result adds up to 0.
            """,
        ),
    )


def _could_be_gram(G: Array) -> bool:
    symmetric = np.allclose(G, G.T)
    return symmetric and np.linalg.eigvalsh(G).min() > -1e-9


def _candidates() -> list[tuple]:
    X, x = np.random.RandomState(0).randn(12, 2), np.array([1.0, 2.0])
    tables = [[[2, -1], [-1, 2]], [[1, 2], [2, 1]], [[2, 1], [0, 2]], [[-1]], [[0, 0], [0, 0]]]
    tables += [[[1, 2, 2], [2, 1, 2], [2, 2, 1]], [[3]]]
    every_pair_fits = 1.51 * np.eye(3) - 0.51
    built = [X @ X.T, (X @ X.T + 1) ** 2, np.tanh(np.outer(x, x)), every_pair_fits]
    built.append(np.kron(np.eye(2), every_pair_fits))
    # No top-left block has a negative determinant; an eigenvalue is only a little below 0.
    subtle = [[[0, 0, 0], [0, 1, 2], [0, 2, 1]], [[1, 1.00001], [1.00001, 1]]]
    return [(np.array(G),) for G in (*tables, *built, *subtle)]


@problem(
    "A faulty test for Gram matrices",
    "diagnose",
    3,
    stub="""def could_be_gram(G):
    symmetric = np.allclose(G, G.T)
    similar = (G >= 0).all()
    return symmetric and similar and np.linalg.det(G) > -1e-9""",
)
def could_be_gram(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            This function should say whether a square matrix could be the Gram matrix of a valid
            kernel. It should allow $10^{-9}$ for rounding errors. But it rejects some matrices
            that come from the linear kernel, and it accepts some that no valid kernel can give.
            Correct it. (The determinant, `det`, is the product of the eigenvalues.)
        """),
        exercise=Exercise(
            answer=_could_be_gram,
            cases=_candidates,
            mistakes={
                "One fault is left. Can a product be positive when some factors are negative?": (
                    lambda G: np.allclose(G, G.T) and np.linalg.det(G) > -1e-9
                ),
                "One fault is left. Can a dot product be negative?": (
                    lambda G: _could_be_gram(G) and (G >= 0).all()
                ),
                "Allow for rounding: it can make an eigenvalue of 0 slightly negative.": (
                    lambda G: np.allclose(G, G.T) and np.linalg.eigvalsh(G).min() > 0
                ),
                "Keep the test of symmetry: `eigvalsh` reads only half of the matrix.": (
                    lambda G: np.linalg.eigvalsh(G).min() > -1e-9
                ),
            },
            clue="What exactly did the lesson prove about $G$? Compare it with each of the tests.",
            explanation="""
                A Gram matrix may have negative entries, because a dot product can be negative. And
                the determinant is positive if two eigenvalues are negative. For example, the 3 × 3
                matrix with 1 on the diagonal and 2 elsewhere has the eigenvalues 5, −1 and −1. The
                right test is that the matrix is symmetric and *no* eigenvalue is negative. If one
                matrix passes, the kernel may still fail on other points.
            """,
        ),
    )


@problem("A kernel for DNA", "new data", 4, stub="strength = ...")
def strength(random: RandomState) -> Task:
    while True:
        letters, lam = random.randint(4, size=(41, 8)), float(random.choice([0.2, 0.5, 2]))
        effects = random.uniform(0, 2, (8, 4))
        y = (effects[np.arange(8), letters[:40]].sum(axis=1) + 0.2 * random.randn(40)).round(2)
        share = (letters[:, None] == letters[:40]).mean(axis=2)  # the last row is the new one
        ridge = lam * np.eye(40)
        ways = [(share**2, ridge), (share**2, lam), (share, ridge), ((8 * share) ** 2, ridge)]
        if len(np.unique(letters, axis=0)) == 41:
            z, *slips = (float(K[40] @ np.linalg.solve(K[:40] + add, y)) for K, add in ways)
            if np.diff(np.sort([z, *slips])).min() > 0.01:
                break
    *sequences, new = ("".join("ACGT"[i] for i in row) for row in letters)
    return Task(
        text=dedent(rf"""
            In a made-up experiment, a protein binds to 40 pieces of DNA. Each piece is a word of
            eight letters (`given.sequences`), and `given.y` holds how strongly the protein binds
            to it. Words are not vectors, but you can say how similar two words are. Find the share
            of the eight places at which they have the same letter. Let $K$ be the *square* of
            this share.

            Use kernel ridge regression with $\lambda = {lam:g}$, and no intercept, to predict the
            strength of `{new}` (`given.new`), to three decimals. (To think about, and not checked:
            why is this kernel valid?)
        """),
        given={"sequences": sequences, "y": y, "new": new},
        exercise=Exercise(
            answer=round(z, 3),
            tolerance=0.002,
            mistakes={
                "λ belongs on the diagonal of G only.": slips[0],
                "The kernel is the square of the share.": slips[1],
                "Square the share of the places that agree, not their number.": slips[2],
            },
            clue="First write $K$ for two words. The method needs only the values of $K$.",
            explanation=rf"""
                ```python
                def K(first, second):
                    return np.mean([a == b for a, b in zip(first, second)]) ** 2

                words = given.sequences
                G = np.array([[K(first, second) for second in words] for first in words])
                a = np.linalg.solve(G + {lam:g} * np.eye(len(G)), given.y)
                strength = a @ [K(word, given.new) for word in words]
                ```

                The prediction is {z:.3f}. To see that $K$ is valid, give a word 32 features, one
                for each letter at each place, which is 1 if the word has it and 0 if not. Their dot
                product counts the places that agree. Dividing by 8 keeps a kernel valid, and so
                does multiplying it by itself.
            """,
        ),
    )
