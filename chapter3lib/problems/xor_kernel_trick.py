"""Problems for notebook 11."""

import math
from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart
from .problem import Task, problem

__all__ = ["features", "interaction", "lift_both", "score"]


@problem("Score a point with no weights", "by hand", 1, stub="score = ...")
def score(random: RandomState) -> Task:
    while True:
        points, r, b = random.randint(-2, 4, (4, 2)), random.randint(1, 4), random.randint(-3, 4)
        (X, x), t = (points[:3], points[3]), random.choice([-1, 1]) * np.array([1, 1, -1])
        first_two = random.randint(1, 5, 2) / 10
        alpha, dots = np.r_[first_two, first_two.sum()], X @ x
        K = (dots + r) ** 2
        tables = [t * K, K, t * dots**2, t * (dots + r)]
        z, *slips = (round(float(alpha @ table + b), 1) for table in tables)
        if apart([z, z - b, *slips], 0.05) and len(np.unique(points, axis=0)) == 4:
            break
    terms = " ".join(rf"{factor:+g} \cdot {k}" for factor, k in zip(alpha * t, K)).lstrip("+")
    return Task(
        text=dedent(rf"""
            A classifier in the form of a kernel SVM has $K(x, x') = (x \cdot x' + {r})^2$,
            $b = {b}$, and the three stored points below. Find the score $z$ of the point
            $({x[0]}, {x[1]})$, exactly.

            | $x^{{(i)}}$ | {" | ".join(f"$({a}, {c})$" for a, c in X)} |
            |---|---|---|---|
            | $t_i$ | {" | ".join(f"${label:+}$" for label in t)} |
            | $\alpha_i$ | {" | ".join(f"{a:g}" for a in alpha)} |
        """),
        exercise=Exercise(
            answer=z,
            mistakes={
                "The sum is right, but b is missing.": z - b,
                "Each term needs its label: a negative point lowers the score.": slips[0],
                f"Add {r} to each dot product before you square it.": slips[1],
                f"You left out the square. Square the whole of x·x′ + {r}.": slips[2],
            },
            clue="You need no feature map: three values of the kernel are enough.",
            explanation=rf"""
                The three dot products are ${", ".join(map(str, dots))}$, so the kernel's values are
                {", ".join(map(str, K))}. Then

                $$z = \sum_i \alpha_i t_i K(x^{{(i)}}, x) + b = {terms} {b:+} = {z:zg}.$$
            """,
        ),
    )


def _features(x: Array, d: int, r: float) -> Array:
    from math import comb

    return np.column_stack([np.sqrt(comb(d, k) * r ** (d - k)) * x**k for k in range(d + 1)])


def _scaled_powers(x: Array, d: int, r: float, on_count: float, on_r: float) -> Array:
    k = np.arange(d + 1)
    counts = np.array([math.comb(d, each) for each in k], dtype=float)
    return counts**on_count * float(r) ** ((d - k) * on_r) * x[:, None] ** k


@problem(
    "The features of any degree",
    "code",
    2,
    stub='''def features(x, d, r):
    """x is an array of n numbers. Return a table of n rows and d + 1 columns."""
    return ...''',
)
def features(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            With a single input, the polynomial kernel is $(xx' + r)^d$, for a whole number
            $d \ge 1$ and $r \ge 0$. Write its feature map. Column $k$, from 0 to $d$, must be $x^k$
            times a constant that is not negative.

            The binomial theorem will help: $(u + r)^d = \sum_k \binom{d}{k}\, u^k\, r^{d-k}$, where
            $\binom{d}{k}$ is `math.comb(d, k)`.
        """),
        exercise=Exercise(
            answer=_features,
            cases=lambda: [
                (np.array([1.0, 2.0]), 2, 1.0),
                (np.array([-1.5, 0, 0.5, 2]), 3, 4.0),
                (np.array([-2, 3, 1]), 5, 2),
                (np.array([0.7]), 1, 0.25),
                (np.array([-1.0, 2.0, 0.0]), 4, 0),
            ],
            mistakes={
                "Each constant is in both φ(x) and φ(x′), so take its square root.": (
                    lambda x, d, r: _scaled_powers(x, d, r, 1, 1)
                ),
                "Take the square root of the power of r as well.": (
                    lambda x, d, r: _scaled_powers(x, d, r, 0.5, 1)
                ),
                "The binomial coefficients are missing.": (
                    lambda x, d, r: _scaled_powers(x, d, r, 0, 0.5)
                ),
                "That is right for r = 1, but r is not being used.": (
                    lambda x, d, r: _features(x, d, 1)
                ),
            },
            clue="Put $u = xx'$, and write each term as a factor for $x$ times one for $x'$.",
            explanation=r"""
                Term $k$ is $\binom{d}{k} r^{d-k}\, x^k\, {x'}^k$, and each point takes the root of
                the constant. So $r$ sets the balance between the degrees: a large $r$ favours the
                low ones, and $r = 0$ leaves only $x^d$.
            """,
        ),
    )


def _lift_both(X: Array, X_new: Array) -> tuple[Array, Array]:
    centre = X.mean(axis=0)
    h = ((X - centre) ** 2).sum(axis=1)
    new_h = ((X_new - centre) ** 2).sum(axis=1)
    return np.column_stack([X, h]), np.column_stack([X_new, new_h])


def _on_a_bowl(centre: Array | float, *tables: Array) -> tuple[Array, ...]:
    return tuple(np.c_[rows, ((rows - centre) ** 2).sum(axis=1)] for rows in tables)


def _tables() -> list[tuple]:
    random, sizes = np.random.RandomState(0), [(9, 4, 2), (5, 5, 1), (6, 1, 5)]
    whole = (np.array([[0, 0], [2, 4], [1, 5]]), np.array([[1, 3], [4, 7]]))
    return [whole, *((3 + random.randn(n, m), random.randn(new, m)) for n, new, m in sizes)]


@problem(
    "Right for many points, wrong for one",
    "diagnose",
    3,
    stub="""def lift_both(X, X_new):
    lifted = []
    for rows in (X, X_new):
        centred = rows - rows.mean(axis=0)
        h = (centred**2).sum(axis=1)
        lifted.append(np.column_stack([rows, h]))
    return lifted""",
)
def lift_both(random: RandomState) -> Task:
    return Task(
        text=dedent("""
            Your rings are not centred on the origin. So a colleague adds the feature $h$, the
            squared distance from the mean of the data. This function adds $h$ to the training
            rows `X` and to the new rows `X_new`, for any number of inputs.

            A linear SVM on these features does well on a large test set. But when new points come
            one at a time, it nearly always predicts "inner ring". Correct the function. Its
            result for the training rows must stay the same.
        """),
        exercise=Exercise(
            answer=_lift_both,
            parts=[
                Part(
                    "the training rows' features",
                    "array",
                    share=0,
                    advice="The code that you were given was right for `X`.",
                ),
                Part("the new rows' features", "array"),
            ],
            cases=_tables,
            mistakes={
                "Now the training rows move whenever new rows arrive. Use `X` alone.": (
                    lambda X, new: _on_a_bowl(np.vstack([X, new]).mean(axis=0), X, new)
                ),
                "Both tables now have the same φ. But measure from the mean of `X`.": (
                    lambda X, new: _on_a_bowl(0, X, new)
                ),
                "The centre is a point, with one mean for each input: `axis=0`.": (
                    lambda X, new: _on_a_bowl(X.mean(), X, new)
                ),
            },
            clue="Work out the $h$ that it gives when `X_new` has a single row.",
            explanation=r"""
                Each table was centred on its own mean, so the two had different maps. A single row
                *is* its own mean, so it got $h = 0$, like a point at the centre. A large test set
                hid the fault, because its mean is close to the training mean. Any number that
                $\phi$ takes from the data must come from the training rows.
            """,
        ),
    )


@problem("Which two drugs interact?", "new data", 4, stub="interaction = (..., ..., ...)")
def interaction(random: RandomState) -> Task:
    from sklearn.svm import SVC

    while True:
        X, C = random.randn(120, 6).round(2), float(random.choice([0.1, 0.2, 0.5]))
        j, k = sorted(random.choice(6, 2, replace=False).tolist())
        y = (random.choice([-1, 1]) * X[:, j] * X[:, k] + 0.2 * random.randn(120) > 0).astype(int)
        model = SVC(kernel="poly", degree=2, gamma=1, coef0=0, C=C, tol=1e-8).fit(X, y)
        table = 2 * model.support_vectors_.T * model.dual_coef_ @ model.support_vectors_
        weight, runner_up = float(table[j, k]), np.sort(np.abs(np.triu(table, 1)), axis=None)[-2]
        if abs(weight) > max(0.5, 2 * runner_up):
            break
    return Task(
        text=dedent(rf"""
            In a made-up trial, 120 cell cultures each get six drugs. `given.X` holds the
            standardized doses, and `given.y` is 1 if the culture grew. No single dose predicts the
            result well, but the product of two doses does.

            Fit an SVM with $C = {C:g}$ and the kernel $(x \cdot x')^2$. It never computes its
            features, but its score is a polynomial in the doses. Find the product of two
            *different* doses whose coefficient is largest in size. Give the two columns (counting
            from 0, the lower first), and that coefficient to two decimals.
        """),
        given={"X": X, "y": y},
        exercise=Exercise(
            answer=(j, k, round(weight, 2)),
            parts=[
                Part("the lower column", "count", tolerance=0),
                Part("the higher column", "count", tolerance=0),
                Part(
                    "the coefficient",
                    share=2,
                    advice="Is your kernel exactly (x·x′)²? That needs `gamma=1` and `coef0=0`.",
                ),
            ],
            tolerance=0.02,
            mistakes={
                "The product of two different doses appears twice in (x·x′)².": (j, k, weight / 2),
                "That is the weight of the feature √2 xⱼxₖ. Give the coefficient of xⱼxₖ itself.": (
                    (j, k, weight / 2**0.5)
                ),
                "Check the sign: the positive class is `y = 1`.": (j, k, -weight),
                "Count the columns from 0.": (j + 1, k + 1, weight),
            },
            clue=r"""
                Multiply out $(v \cdot x)^2$ for one support vector $v$, and look at one product.
                The score adds these up, with the factors in `dual_coef_[0]`.
            """,
            explanation=rf"""
                For a support vector $v$, the square $(v \cdot x)^2$ holds the product $x_jx_k$ with
                the coefficient $2v_jv_k$. Multiply by $\alpha t$, and add over the support vectors.

                ```python
                model = c3.SVC(kernel="poly", degree=2, gamma=1, coef0=0, C={C:g})
                model.fit(given.X, given.y)
                terms = zip(model.dual_coef_[0], model.support_vectors_)
                table = sum(2 * alpha_t * np.outer(v, v) for alpha_t, v in terms)
                pairs = [(j, k) for k in range(6) for j in range(k)]
                j, k = max(pairs, key=lambda pair: abs(table[pair]))
                interaction = (j, k, table[j, k])
                ```

                Columns {j} and {k} have ${weight:.2f}$, and the next largest size is
                {runner_up:.2f}. The SVM found the right product among its 21 features.
            """,
        ),
    )
