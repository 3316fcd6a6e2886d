"""Problems for notebook 07."""

from textwrap import dedent

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.programs.solve import solve_lp
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .posing import apart, point
from .problem import Axes, Task, problem


@problem("Two cables", "by hand", 1, stub="cables = (..., ..., ...)  # x1, x2, mu")
def cables(random: RandomState) -> Task:
    p, q = random.choice([2, 3, 4, 5, 6, 7], 2, replace=False).tolist()
    k = int(random.randint(1, 5))
    need, x1, x2, mu = k * (p + q), k * q, k * p, 2 * k * p * q
    return Task(
        text=dedent(rf"""
            Two cables carry the currents $x_1$ and $x_2$, and together they waste the power
            $f = {p}x_1^2 + {q}x_2^2$. A workshop needs $x_1 + x_2 \ge {need}$.

            Use the KKT conditions to find the currents that waste least, and the constraint's
            multiplier $\mu$. All three are whole numbers.
        """),
        exercise=Exercise(
            answer=(x1, x2, mu),
            parts=[Part("x₁", "count"), Part("x₂", "count"), Part("the multiplier μ", "count")],
            mistakes={
                "μ is never negative. Turn the ≥ into a ≤ first.": ((x1, x2, -mu)),
                "The slope of x² is 2x.": (x1, x2, mu / 2),
                "The cable that wastes more should carry less.": (x2, x1, mu),
                "That is where f is lowest, but it breaks the constraint.": (0, 0, 0),
            },
            clue=r"Write the constraint as $g \le h$. Can $\mu$ be 0? If not, what follows?",
            explanation=rf"""
                The constraint is $-x_1 - x_2 \le -{need}$, so stationarity says
                ${2 * p}x_1 - \mu = 0$ and ${2 * q}x_2 - \mu = 0$. With $\mu = 0$ no current flows,
                which is not feasible. So the constraint is active:
                $\mu/{2 * p} + \mu/{2 * q} = {need}$. Hence $\mu = {mu}$, and $x = ({x1}, {x2})$.

                A little more current wastes {mu} per unit, through either cable. If the two rates
                differed, you could gain by moving current from one cable to the other.
            """,
        ),
    )


def _dual(Q: Array, c: Array, A: Array, h: Array, mu: Array) -> float:
    x = np.linalg.solve(Q, -c - A.T @ mu)
    return x @ Q @ x / 2 + c @ x + mu @ (A @ x - h)


def _lagrangian(Q: Array, c: Array, A: Array, h: Array, mu: Array, at: Array) -> float:
    """At the x that answers the multipliers `at`."""
    x = np.linalg.solve(Q, -c - A.T @ at)
    return x @ Q @ x / 2 + c @ x + mu @ (A @ x - h)


def _programs() -> list[tuple]:
    random = RandomState(0)
    cases: list[tuple] = [(2 * np.eye(1), np.zeros(1), np.eye(1), -np.ones(1), 3 * np.ones(1))]
    for n, m in [(1, 2), (3, 3), (5, 2)]:
        root, A = random.randint(-2, 3, (m, m)), random.randint(-3, 4, (n, m))
        c, h, mu = random.randn(m).round(1), random.randn(n).round(1), random.rand(n).round(1)
        cases.append((root @ root.T + np.eye(m), c, A, h, mu))
    return cases


@problem(
    "A lower bound on the minimum",
    "code",
    2,
    stub='''def dual(Q, c, A, h, mu):
    """A has one row per constraint. h and mu have one entry per constraint."""
    return ...''',
)
def dual(random: RandomState) -> Task:
    return Task(
        text=dedent(r"""
            The lesson found the dual function $D(\mu)$ for one example. Write it for any QP that
            minimizes $\tfrac12 x^\top Qx + c^\top x$ subject to $Ax \le h$, where $Q$ is symmetric
            and positive definite. The multipliers `mu` are at least 0, but need not be the best
            ones.

            Use no QP solver. `np.linalg.solve(M, v)` gives the $x$ with $Mx = v$.
        """),
        exercise=Exercise(
            answer=_dual,
            cases=_programs,
            mistakes={
                "Your x is right. But D is the whole Lagrangian there, with the terms in μ.": (
                    lambda Q, c, A, h, mu: _lagrangian(Q, c, A, h, 0 * mu, at=mu)
                ),
                "That x minimizes f alone. It must minimize the Lagrangian.": (
                    lambda Q, c, A, h, mu: _lagrangian(Q, c, A, h, mu, at=0 * mu)
                ),
                "Check the sign. The Lagrangian adds μ·(Ax − h) to the objective.": (
                    lambda Q, c, A, h, mu: _dual(Q, c, A, h, -mu)
                ),
                "The added term is μ·(Ax − h). Your h is missing.": (
                    lambda Q, c, A, h, mu: _dual(Q, c, A, 0 * h, mu)
                ),
            },
            clue=r"""
                Fix $\mu$, and ignore the constraints. Where is the Lagrangian's gradient zero?
            """,
            explanation=r"""
                The Lagrangian's gradient, $Qx + c + A^\top\mu$, is zero at its minimum, and
                $D(\mu)$ is its value there. That $x$ may break the constraints. Even so, by weak
                duality no feasible point has an objective below $D(\mu)$. So if a feasible point's
                objective is 0.01 above some $D(\mu)$, it is within 0.01 of the minimum.
            """,
        ),
    )


def _written(a: Array, h: float) -> str:
    terms = "".join(f"{k:+}x_{j}".replace("1x", "x") for j, k in enumerate(a, 1) if k)
    return rf"{terms.lstrip('+')} \le {h}"


@problem(
    "Stuck in a corner",
    "diagnose",
    3,
    stub="corner = (..., ..., ..., ...)  # mu1 and mu2 at the corner; the optimum's x1 and x2",
)
def corner(random: RandomState) -> Task:
    while True:
        A, stop = random.randint(-2, 3, (2, 2)), random.randint(-2, 3, 2)
        mu = random.permutation([random.randint(1, 4), -random.randint(1, 3)])
        keep, pull, sizes = int(mu.argmax()), mu @ A, np.sum(A**2, axis=1)
        if A[0, 0] * A[1, 1] == A[0, 1] * A[1, 0] or A[0] @ A[1] == 0:
            continue
        alone = A @ pull / sizes  # each multiplier, if its constraint were the only one
        bottom, push = stop + pull, float(alone[keep])
        best = bottom - push * A[keep]
        seen = np.abs([bottom, best]).max() <= 5 and np.linalg.norm(best - stop) > 1
        distinct = apart([mu, -mu, alone, push * (mu > 0)], 0.1) and mu.sum() != 0
        if seen and distinct and push >= 0.5 and np.all(2 * best % 1 == 0):
            break
    h = A @ stop

    def picture(ax: Axes) -> None:
        from ..plotting.style import BOUNDARY, DOT, INK, set_up

        set_up(ax, (-6, 6, -6, 6), "x₁", "x₂", equal=True)
        ax.set(xticks=range(-6, 7), yticks=range(-6, 7))
        ax.grid(color="0.7", lw=0.5)
        for i, style in enumerate(["-", "--"]):
            ends = stop + np.outer([-30, 30], [-A[i, 1], A[i, 0]])
            ax.fill(*np.vstack([ends, ends[::-1] + 30 * A[i]]).T, color="0.4", alpha=0.15, lw=0)
            ax.plot(*ends.T, **BOUNDARY | {"ls": style}, label=f"boundary {i + 1}")
        ax.plot(*stop, **DOT, label="the solver's point")
        ax.plot(*bottom, "x", color=INK, ms=10, mew=2, label="the cross")
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)

    optimum = (best + 0.0).tolist()
    return Task(
        text=dedent(rf"""
            The objective is half the squared distance from the cross. Constraint 1 is
            ${_written(A[0], h[0])}$, and constraint 2 is ${_written(A[1], h[1])}$. The points that
            break them are shaded. A faulty solver stops in the corner, and reports: "The point is
            feasible, and I found multipliers that meet stationarity. So it is optimal."

            Find those multipliers, $\mu_1$ and $\mu_2$, and see what the solver forgot. Then find
            the true optimum. Both marked points have whole coordinates. Give all four numbers
            exactly.
        """),
        picture=picture,
        alt=f"Two boundaries meet at the solver's point, {point(stop)}. The cross is at "
        f"{point(bottom)}, in the shaded part.",
        exercise=Exercise(
            answer=(*mu.tolist(), *optimum),
            parts=[Part("μ₁"), Part("μ₂"), Part("the optimum's x₁"), Part("the optimum's x₂")],
            mistakes={
                "In stationarity, ∇f points away from the cross.": ((*-mu, *best)),
                "The two boundaries are not at right angles, so solve for "
                "both multipliers together.": (*alone, *best),
                "You gave the cross, but the cross breaks a constraint.": (*mu, *bottom),
                "You gave the corner. Do the KKT conditions allow its negative multiplier?": (
                    (*mu, *stop)
                ),
                "Give the multipliers at the corner, not at the optimum.": (
                    (*(push * (mu > 0)), *best)
                ),
            },
            clue=r"$\nabla f$ is the point minus the cross. Can a multiplier be negative?",
            explanation=rf"""
                At the corner, $\nabla f = {point(stop)} - {point(bottom)} = {point(-pull)}$.
                Stationarity, $\mu_1 a_1 + \mu_2 a_2 = -\nabla f$, gives $\mu = {point(mu)}$. The
                solver forgot the sign condition: constraint {2 - keep} has a negative multiplier.

                Set it to 0, and move along boundary {keep + 1}. Stationarity is now
                $x = {point(bottom)} - \mu_{keep + 1}\,{point(A[keep])}$, which lies on that
                boundary for $\mu_{keep + 1} = {push:g}$. At ${point(best)}$ the other constraint
                is inactive, so all four conditions hold.
            """,
        ),
    )


@problem(
    "The cheapest feed",
    "new data",
    4,
    stub="feed = (..., ..., ...)  # the lowest cost, the nutrient, the saving",
)
def feed(random: RandomState) -> Task:
    while True:
        units = random.permutation([1, 3, 10, 30, 100])
        content = (random.uniform(0.1, 2, (5, 7)) * units[:, None]).round(1)
        need, price = random.randint(400, 700, 5) * units, random.uniform(1, 3, 7).round(2)
        A, zeros = np.vstack([-content, -np.eye(7)]), np.zeros(7)
        plan = solve_lp(price, A, np.r_[-need, zeros])
        mu = plan.multipliers[:5]
        savings = mu * need / 100
        (second, row), dearest = savings.argsort()[-2:].tolist(), int(mu.argmax())
        cost, saving = float(plan.objective), float(savings[row])
        if row == dearest or saving < savings[second] + 0.3 or savings[dearest] < 0.1:
            continue
        eased = need * np.where(np.arange(5) == row, 0.99, 1)
        if abs(cost - solve_lp(price, A, np.r_[-eased, zeros]).objective - saving) < 1e-6:
            break  # the multiplier holds for the whole 1%
    return Task(
        text=dedent("""
            A farm mixes its feed from seven ingredients. A kilogram of ingredient `j` costs
            `given.price[j]` euros, and holds `given.content[i, j]` units of nutrient `i`. The mix
            must hold *at least* `given.need[i]` units of each of five nutrients. Any amounts can be
            bought, but none can be negative.

            Find the lowest cost. The vet will agree to lower *one* of the five needs by 1%. Which
            one (counting from 0) saves most, and how much? Give euros to two decimals. The
            multipliers can tell you, from a single solve.
        """),
        given={"price": price, "content": content, "need": need},
        exercise=Exercise(
            answer=(round(cost, 3), row, round(saving, 3)),
            parts=[
                Part(
                    "the lowest cost",
                    share=2,
                    advice="The solver takes Ax ≤ h. Did you multiply each ≥ constraint by −1, "
                    "and add the rows that say x ≥ 0?",
                ),
                Part("the nutrient", "count", tolerance=0),
                Part("the saving", share=2),
            ],
            tolerance=0.011,
            mistakes={
                "That nutrient has the largest multiplier. But 1% is a different number of "
                "units for each.": (cost, dearest, savings[dearest]),
                "That is the largest multiplier, a saving per unit. How many units is 1%?": (
                    (cost, dearest, mu[dearest])
                ),
                "That is its saving per unit: how many units is 1%?": ((cost, row, mu[row])),
                "That is the new cost. Give the saving.": (cost, row, cost - saving),
                "Count the nutrients from 0.": (cost, row + 1, saving),
            },
            clue=r"Write all twelve constraints as $Ax \le h$. What does a multiplier measure?",
            explanation=f"""
                ```python
                A = np.vstack([-given.content, -np.eye(7)])
                h = np.concatenate([-given.need, np.zeros(7)])
                best = c3.solve_lp(given.price, A, h)
                savings = best.multipliers[:5] * given.need / 100
                feed = (best.objective, savings.argmax(), savings.max())
                ```

                The cheapest mix costs €{cost:.2f}. Nutrient {row} saves €{mu[row]:.4g} per
                unit, and 1% of its need is {need[row] / 100:g} units, which saves €{saving:.2f}.
                Nutrient {dearest} has a larger multiplier, but a multiplier depends on the unit in
                which its constraint is written. It holds only for a small change, so solve
                again to confirm it. Here it holds.
            """,
        ),
    )
