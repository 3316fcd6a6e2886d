# %% [markdown] tags=["slide"]
r"""
# 07 · Constrained optimization

**What does a constraint cost?**

So far, to find a lowest point you have walked downhill until the ground was level. But suppose that some places are forbidden. By the end you will be able to write such a problem for a solver, prove that a point is the best one allowed, and say what each constraint costs you.

You need the gradient from [03 · Log-likelihood](03_log_likelihood.ipynb), and to multiply a matrix by a vector. [06 · Maximum margin](06_max_margin.ipynb) gives the reason for it all. About 50 minutes, and 20 more for the exercises and quiz. The optional parts add 15.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import constrained_optimization as exercises
from chapter3lib.panels import constrained_optimization as panels
from chapter3lib.panels.constrained_optimization import diagrams

# %% [markdown] tags=["slide"]
r"""
## A constraint in the valley

A marble rolls down the valley $f(x) = x^2$ and settles at $x = 0$, where the slope is zero. That is **unconstrained** minimization. Now allow only $x \le -1$.
"""

# %% tags=["picture", "hide-input"]
diagrams.valley()

# %% [markdown] tags=["slide"]
r"""
The marble stops at $x = -1$, where the slope is $-2$. Setting the derivative to zero would never find that spot. We need a new rule, because the widest corridor of [06 · Maximum margin](06_max_margin.ipynb) is a problem of this kind, with one constraint for every flower.

The function $f$ is the objective, or cost. Each **constraint** is written $g(x) \le h$ with a function $g$ and a number $h$. (Multiply a "$\ge$" by $-1$ to turn it round. An *equality* is a $\le$ and a $\ge$ together; solvers take those separately.) The points that obey every constraint form the **feasible set**, and the best of them is the **optimum** $x^*$. The points with $g(x) = h$ are the constraint's **boundary**, and at those it is **active**.
"""

# %% [markdown] tags=["slide"]
r"""
## Linear programs: a tilted floor

You mix $x_1$ litres of one paint and $x_2$ litres of another. Your stocks of two pigments allow $x_1 + 2x_2 \le 4$ and $3x_1 + x_2 \le 6$, and neither amount can be negative. Which mix earns most? When the objective and all constraints are linear, you have a **linear program** (LP; "program" is an old word for a plan):

$$\min_x\ c^\top x \quad\text{subject to}\quad Ax \le h.$$
"""

# %% [markdown] tags=["slide"]
r"""
Here $x$ holds the unknowns, not a flower's measurements. With $m$ variables and $n$ constraints, $x$ and $c$ have $m$ entries each, and $c^\top x$ is their dot product. The matrix $A$ is $n \times m$, and $h$ has $n$ entries. Row $i$ of $A$, call it $a_i$, makes constraint $i$: $a_i \cdot x \le h_i$. To maximize a profit, minimize its negative. If each paint earns 1 a litre, then $c = (-1, -1)$.
"""

# %%
A = np.array([[1, 2], [3, 1], [-1, 0], [0, -1]])  # the last two rows say x ≥ 0
h = np.array([4, 6, 0, 0])
c = np.array([-1, -1])

best = c3.solve_lp(c, A, h)
print(f"x* = {best.x.round(3)}, profit {-best.objective:.1f}")

# %% [markdown] tags=["slide"]
r"""
scikit-learn has no general solver, but SciPy has. Its `linprog` assumes $x \ge 0$ unless you say otherwise. An LP may also have no optimum. It is **infeasible** if the constraints contradict each other, and **unbounded** if the cost can fall for ever.
"""

# %%
from scipy.optimize import linprog

print("x* =", linprog(c, A_ub=A, b_ub=h).x.round(3))

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
### Where an LP has its optimum (optional)

Now let the prices change. Below, the two paints earn $\cos\theta$ and $\sin\theta$ a litre, so profit grows along an arrow at the angle $\theta$.

> **Predict.** You turn $\theta$ steadily from 10° to 90°. Does the optimum glide or jump, and at about which angles does it move?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"angle": [10, 18, 18.4, 19, 63, 63.4, 64, 90]}
panels.corners()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"angle": 19}, {"angle": 64}] shows=["At 19° the line of equal profit is almost parallel to the steep edge, and the optimum has jumped to the corner (1.6, 1.2).", "At 64° the line is almost parallel to the top edge, and the optimum has jumped to the corner (0, 2)."]
r"""
It waits, then jumps: from (2, 0) to (1.6, 1.2) between 18° and 19°, and on to (0, 2) between 63° and 64°. A tilted floor has no bottom of its own. You push the line of equal profit outwards until it is about to leave the polygon, and the last thing it touches is a corner. At 18.4° and 63.4° the line is parallel to an edge, and the whole edge ties. Even then, a corner is among the winners.
"""

# %% [markdown] tags=["slide"]
r"""
## Quadratic programs: a curved floor

Keep the linear constraints, but bend the floor, and you have a **quadratic program** (QP):

$$\min_x\ \tfrac12 x^\top Qx + c^\top x \quad\text{subject to}\quad Ax \le h.$$

$Q$ is an $m \times m$ matrix, and $x^\top Qx$ means $\sum_j\sum_k Q_{jk}\,x_j x_k$, where $x_j$ is one unknown. We take $Q$ to be *symmetric*, $Q_{jk} = Q_{kj}$, so in two variables that sum is $Q_{11}x_1^2 + 2Q_{12}x_1x_2 + Q_{22}x_2^2$. The objective is the parabola $\tfrac12 qx^2 + cx$ in several variables. Just as that has the slope $qx + c$, this has the gradient $Qx + c$.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
Cut through the surface in any direction, and you see a parabola or a straight line. Its second derivative is the curvature in that direction. In two variables, the greatest and least curvatures are called the **eigenvalues** of $Q$, and their directions are at right angles. With $m$ variables there are $m$ eigenvalues; if $Q$ is *diagonal* (only $Q_{11}, Q_{22}, \dots$ differ from 0), they are those entries.

Below, the surface is $\tfrac12 x^\top Qx$ alone, with no constraints. The curvature is 1 along $(1, 1)$, and you set the curvature $q$ along $(1, -1)$.

> **Predict.** At $q = 0.5$ there is one lowest point. How many are there at $q = 0$? At $q = -0.5$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"q": [-0.5, 0, 0.5]}
panels.curvature()

# %% [markdown] tags=["slide", "explanation"] after=[{"q": 0}, {"q": -0.5}] shows=["At q = 0 the contours are parallel lines, and the whole diagonal along (1, −1) is lowest.", "At q = −0.5 the cut along (1, −1) curves downwards. The surface is a saddle, with no lowest point."]
r"""
The bowl opens into a trough, with a whole line of lowest points, and then into a saddle, with none.
"""

# %% [markdown] tags=["slide"]
r"""
### Convex or not?

The signs of the eigenvalues give $Q$ its name.

| Eigenvalues | $Q$ is | which means | Shape | Convex? |
|---|---|---|---|---|
| all above 0 | **positive definite** | $x^\top Qx > 0$ for every $x \ne 0$ | bowl | yes |
| none below 0 | **positive semidefinite** | $x^\top Qx \ge 0$ for every $x$ | trough, or bowl | yes |
| both signs | **indefinite** | $x^\top Qx$ takes both signs | saddle | no |

On a **convex** surface no cut curves downwards, so one negative eigenvalue is enough to spoil it. With a convex objective and linear constraints, a local minimum is a global one: if no neighbour beats a feasible point, no feasible point does. From here on, our QPs are convex.

> **A common slip** is to demand a positive *definite* $Q$. Semidefinite is enough, and the widest corridor needs that: in the variables $(w_1, w_2, b)$, its objective $\tfrac12\lVert w\rVert^2$ has a diagonal $Q$ with entries 1, 1, 0. Another is to forget the $\tfrac12$. Most solvers expect it, so if your objective is $x^\top Bx + c^\top x$ with a symmetric $B$, pass $Q = 2B$.
"""

# %% [markdown] tags=["slide"]
r"""
Here is the QP that we shall take apart: find the point nearest to $(2, 1)$ with $g(x) = x_1 + x_2 \le 1$. The cost is half the squared distance. Multiply out the brackets:

$$\tfrac12(x_1 - 2)^2 + \tfrac12(x_2 - 1)^2 = \tfrac12(x_1^2 + x_2^2) - 2x_1 - x_2 + \tfrac52.$$

So $Q$ is the *identity matrix*, diagonal with entries 1, and $c = (-2, -1)$. The constant does not move the optimum, so the solver need not know it.
"""

# %%
Q, c = np.eye(2), np.array([-2, -1])
A, h = np.array([[1, 1]]), np.array([1])

best = c3.solve_qp(Q, c, A, h)
print("x* =", best.x.round(3) + 0)  # adding 0 turns −0 into 0

# %% [markdown] tags=["slide"]
r"""
## Two forces in balance

Why $(1, 0)$? Think of the marble again. The gradient $\nabla f$ points uphill, so the floor **pulls** the marble along $-\nabla f$.
"""

# %% [markdown] tags=["slide"]
r"""
A small step $v$ changes $g$ by $\nabla g \cdot v$: each slope times the move along its own axis, added up. Here that is $v_1 + v_2$. Along the boundary $g$ does not change, so $\nabla g = (1, 1)$ is at right angles to it. It points to the forbidden side, where $g$ is larger. The boundary has no friction, so it can only **push** straight back, along $-\nabla g$. Call its push $-\mu\nabla g$. The strength $\mu$ ("mu") is the **Lagrange multiplier**, and since a constraint cannot pull, $\mu \ge 0$.
"""

# %% tags=["picture", "hide-input"]
diagrams.forces()

# %% [markdown] tags=["slide"]
r"""
The circles are contours of the cost, and the cross is the bottom of the bowl. On the left, part of the pull lies along the boundary. No push can cancel that part, so the marble slides, and the cost falls. It comes to rest on the right, where a contour just touches the boundary, and the two forces cancel:

$$-\nabla f - \mu\nabla g = 0, \quad\text{that is,}\quad \nabla f = -\mu\nabla g.$$

When a single constraint holds the optimum back, **the two gradients point in opposite directions**. At $(1, 0)$ we have $\nabla f = Qx + c = (-1, -1)$, so $\mu = 1$.
"""

# %% [markdown] tags=["slide"]
r"""
## The Lagrangian: a fine in place of a constraint

The balance says that $\nabla f + \mu\nabla g$ is zero. That is the gradient, with respect to $x$, of a single function, the **Lagrangian**:

$$\mathcal{L}(x, \mu) = f(x) + \mu\,\big(g(x) - h\big), \qquad \mu \ge 0.$$

It is a misconception that the objective's gradient must be zero at an optimum: the marble rests on a slope. It is the *Lagrangian's* gradient that vanishes.

Read $\mathcal{L}$ like this. The constraint is gone, and you may go anywhere. But you pay a fine of $\mu$ for each unit by which $g$ exceeds $h$, and earn as much for each unit that you stay below. For the first valley, $g(x) = x$ and $h = -1$. Complete the square:

$$x^2 + \mu(x + 1) = (x + \tfrac{\mu}{2})^2 + \mu - \tfrac{\mu^2}{4}.$$
"""

# %% [markdown] tags=["slide"]
r"""
So the lowest point of $\mathcal{L}$ is at $x = -\mu/2$.
"""

# %% tags=["picture", "hide-input"]
diagrams.fines()

# %% [markdown]
r"""
On the left, $\mu = 0$ lets you break the constraint, and $\mu = 4$ drives you farther back than necessary. At $\mu = 2$ you stop at the boundary by your own choice. **With the right fine, the optimum is once more a place where the slope is zero.** It need not be the only one: in an LP, that fine makes $\mathcal{L}$ level everywhere.
"""

# %% [markdown] tags=["slide"]
r"""
## Duality

Who sets the fine? Make it a game. You choose $x$. Then an opponent chooses $\mu \ge 0$, to make $\mathcal{L}$ as large as possible.

| You stand | $g(x) - h$ is | The opponent picks | You pay |
|---|---|---|---|
| beyond the boundary | positive | an ever larger $\mu$ | $+\infty$ |
| on the boundary | zero | any $\mu$ | $f(x)$ |
| inside | negative | $\mu = 0$, so as not to reward you | $f(x)$ |

In the right-hand picture above, each thin curve is one choice of $\mu$, and what you pay is the highest of them, drawn thick. The opponent has put the constraint back. So your best move is the optimum of the original, or **primal**, problem. This is its **min–max** form:

$$\min_{x:\ g(x) \le h} f(x) \ =\ \min_x\ \max_{\mu \ge 0}\ \mathcal{L}(x, \mu).$$
"""

# %% [markdown] tags=["slide"]
r"""
Now let the opponent go first. You answer $\mu$ with the lowest $\mathcal{L}$ that you can reach; call it $D(\mu)$. Maximizing $D$ over $\mu \ge 0$ is the **dual** problem, and the link between the two problems is **duality**. In the valley, $D(\mu) = \mu - \mu^2/4$, the height of the dots in the left-hand picture.

- **Weak duality** always holds: no feasible point costs less than $D(\mu)$. For a feasible $x$ the fine is not positive, so $f(x) \ge \mathcal{L}(x, \mu) \ge D(\mu)$.
- **Strong duality** means that the highest $D$ *equals* the lowest cost. In the valley, $D(2) = 1 = f(-1)$. It holds for every LP and convex QP that has an optimum, but it can fail for other problems.

> **A common slip** is to write $f - \mu(g - h)$ for minimizing under $g \le h$. That *pays* you to break the constraint. In our valley its slope is $2x - \mu$, and making that zero at the boundary demands $\mu = -2$. With $\mu \ge 0$, a minus sign belongs to a constraint written as $g \ge h$.
"""

# %% [markdown] tags=["slide"]
r"""
## The four KKT conditions

With several constraints $g_i(x) \le h_i$, each gets its own multiplier, and $\mathcal{L} = f + \sum_i \mu_i\,(g_i - h_i)$. Collect what the pictures showed, and you have the **Karush–Kuhn–Tucker (KKT) conditions**. In a QP, $\nabla g_i$ is the row $a_i$, and $A^\top\mu$ is short for $\sum_i \mu_i a_i$.

| Condition | For the marble | In general | For a QP |
|---|---|---|---|
| **stationarity** | the forces cancel | $\nabla f + \sum_i \mu_i\nabla g_i = 0$ | $Qx + c + A^\top\mu = 0$ |
| **feasibility** | it breaks no constraint | $g_i(x) \le h_i$ | $Ax \le h$ |
| **sign** | constraints push, and never pull | $\mu_i \ge 0$ | $\mu \ge 0$ |
| **complementary slackness** | only an active constraint can push | $\mu_i\,(g_i(x) - h_i) = 0$ | $\mu_i\,(a_i \cdot x - h_i) = 0$ |
"""

# %% [markdown] tags=["slide"]
r"""
The last says that the multiplier or the **room to spare**, $h_i - g_i(x)$, must be zero. Without it, the point $(0, -1)$ with $\mu = 2$ would pass in our QP, held in place by a boundary that it does not touch. Other books call the second and third conditions *primal* and *dual feasibility*.

With a smooth $f$ and linear constraints, every optimum has multipliers that meet all four (we quote this without proof). When $f$ is convex too, the four *prove* that a point is optimal.
"""

# %% [markdown] tags=["slide"]
r"""
To *find* the optimum by hand, try the two cases that complementary slackness allows. In our QP, stationarity says $x_1 - 2 + \mu = 0$ and $x_2 - 1 + \mu = 0$. With $\mu = 0$ that gives $(2, 1)$, which is not feasible. So the constraint is active, and $x_1 + x_2 = 1$: three linear equations in three unknowns.
"""

# %%
equations = [[1, 0, 1],  # x₁      + μ = 2
             [0, 1, 1],  #      x₂ + μ = 1
             [1, 1, 0]]  # x₁ + x₂     = 1
x1, x2, mu = np.linalg.solve(equations, [2, 1, 1])
print(f"by hand: x* = ({x1:g}, {x2:g}), μ = {mu:g}")
print(f"solver:  μ = {best.multipliers[0]:g}")

# %% [markdown] tags=["slide", "optional"]
r"""
### Why the four conditions are a proof (optional)

Let $f$ be convex, and let $x^*$ with multipliers $\mu^*$ meet all four. Take any feasible rival $x$:

$$f(x) \ \ge\ \mathcal{L}(x, \mu^*) \ \ge\ \mathcal{L}(x^*, \mu^*) \ =\ f(x^*).$$

The first step holds because each $\mu_i^* \ge 0$ multiplies a $g_i(x) - h_i \le 0$. The second holds because $\mathcal{L}$ is convex in $x$ (linear constraints only tilt $f$) and, by stationarity, level at $x^*$, which is therefore its bottom. The third is complementary slackness. So no rival costs less. The chain also shows that $D(\mu^*) = f(x^*)$, which is strong duality.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## The price of a constraint

Now move the boundary: $x_1 + x_2 \le h$. The last four numbers in the readout are the **residuals**, which say by how much each KKT condition fails at a trial point. Four zeros certify the optimum. **trial shift** adds the same amount to both coordinates of that point; try it last, at $h = 1$.

> **Predict.** At $h = 1$ the multiplier is 1. What happens to it as you tighten the constraint to $h = 0$? And as you loosen it to $h = 4$: does the optimum follow the boundary all the way?
"""

# %% tags=["slide", "picture", "hide-input"] named={"h": [0, 1, 2, 3, 4], "shift": [0, 0.3]}
panels.price()

# %% [markdown] tags=["slide", "explanation"] after=[{"h": 4}, {"shift": 0.3}] shows=["At h = 4 the boundary has passed (2, 1). The optimum stays there, with no pull and no push, and the curve of lowest cost is flat.", "At h = 1, the trial point has been shifted from the optimum to the forbidden side of the boundary."]
r"""
At $h$ = 0, 1, 2 and 4, the multiplier is 1.5, 1, 0.5 and 0. At $h = 3$ the boundary reaches the bottom of the bowl, and from there on it leaves the optimum behind. At $h = 3$ itself, the multiplier and the room to spare are both zero: an active constraint need not push.

At $h = 1$, shift the trial point either way, and stationarity and complementary slackness fail. Beyond the boundary, so does feasibility.
"""

# %% [markdown] tags=["slide"]
r"""
In the right-hand plot, the slope of the lowest cost is $-\mu$. Here is why. Raise $h$ by a small amount $\delta$. If the constraint pushes, the optimum follows it by some small step $v$, so $g$ rises by $\nabla g \cdot v = \delta$. The cost changes by about

$$\nabla f \cdot v = -\mu\,\nabla g \cdot v = -\mu\,\delta,$$

where the first equality is the balance of forces. So **the multiplier is the price of the constraint**: what you lose per unit of a small tightening. (If the multipliers are not unique, as when a constraint is listed twice, the price can be higher.) Try it.
"""

# %%
tighter = c3.solve_qp(Q, c, A, h - 0.001)
print(f"extra cost per unit: {(tighter.objective - best.objective) / 0.001:.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
## How solvers get there (optional)

By hand we tried two cases. With $n$ constraints there are up to $2^n$, so solvers need better ideas. Here are four.

- **Simplex** (for LPs) starts at a corner, and moves to a better neighbouring corner until there is none.
- **Interior point** (LPs and QPs) softens complementary slackness: each $\mu_i$ times its room to spare must equal a small positive number, so the constraints push from a distance. It shrinks that number step by step.
- **Ellipsoid** (LPs and QPs) traps the optimum in an ellipse, and cuts that through its centre. If the centre breaks a constraint, it drops the half that breaks it by even more; if not, the uphill half. Then it draws the smallest ellipse round what is left.
- **Conjugate gradient** (for bowls) goes to the lowest point along one line after another, each chosen so as not to undo the earlier gains.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
Below they share one polygon. The LP asks for its point with the largest $x_2$. The QP minimizes a bowl whose bottom lies outside the polygon.

> **Predict.** One of the four never looks at the constraints. Where will it end? Play each.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [2, 4, 8], "method": ["LP: simplex", "LP: interior point", "LP: ellipsoid", "QP: interior point", "QP: ellipsoid", "QP: conjugate gradient"]}
panels.solvers()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"method": "QP: conjugate gradient", "step": 2}, {"method": "QP: interior point", "step": 8}] shows=["Conjugate gradient has left the polygon, and stopped at the bottom of the bowl, far from the optimum.", "Interior point has crossed the middle of the polygon, and almost reached the optimum, part-way along an edge."]
r"""
Conjugate gradient stops after 2 steps, at the bottom of the bowl and outside the polygon. It never looks at $A$ or $h$. On our first QP it likewise returns the infeasible (2, 1). With inequality constraints, its place is inside another method, solving the linear equations of each step.

Interior point goes through the middle, and closes in fast without leaving the polygon. In practice its count of steps grows only slowly with the size of a problem; `c3.solve_qp` uses it. The QP's optimum is part-way along an edge, so searching the corners would miss it.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
> **Predict.** On the LP, which will be nearer to the optimum after 4 steps: simplex, or the ellipsoid's centre? Can the ellipse lose the optimum as it shrinks?
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"step": 4}, {"method": "LP: ellipsoid", "step": 8}] shows=["Simplex has walked along four edges of the polygon, to its highest corner.", "After 8 steps the ellipse has shrunk, and still holds the optimum. Its centre has zigzagged."]
r"""
Simplex walks along the edges, and lands exactly on the optimum in 4 steps.

The ellipsoid's centre wanders in and out, but the optimum never escapes, and each new ellipse has 77% of the area of the last. That steady shrinking makes it valuable for proofs, though it is slow in practice.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** In our QP, the constraint $x_1 + x_2 \le 1$ has $\mu = 1$. You write the same constraint as $2x_1 + 2x_2 \le 2$. What is $\mu$ now?
"""

# %% tags=["exercise"]
answer = ...

exercises.rescaled.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** On paper, solve the KKT conditions for the point nearest to $(2, 1)$ with $x_1 + x_2 \le h$. Enter one formula for $\mu$ that is right for every $h$.
"""

# %% tags=["exercise"]
def multiplier(h):
    return ...


exercises.multiplier.check(multiplier)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the four KKT residuals for any QP. Each residual is the size of the *worst* violation of its condition, over all entries, and 0 if there is none. The check tries a true optimum, points that only look like one, and other QPs.
"""

# %% tags=["exercise"]
def kkt_residuals(Q, c, A, h, x, mu):
    """A has one row per constraint. h and mu have one entry per constraint."""
    stationarity = ...
    feasibility = ...
    sign = ...
    slackness = ...
    return stationarity, feasibility, sign, slackness


exercises.kkt_residuals.check(kkt_residuals)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- With linear constraints, a linear objective makes an LP, and a quadratic one a QP. It is convex when $Q$ is positive semidefinite.
- The Lagrangian $f + \mu(g - h)$, with $\mu \ge 0$, swaps a constraint for a fine. Maximizing over $\mu$ puts the constraint back.
- Minimizing over $x$ first gives the dual. Each of its values is a lower bound on the cost, and if a convex QP has an optimum, the highest of them is its cost.
- Stationarity, feasibility, sign and complementary slackness together certify the optimum of a convex QP.
- A multiplier is the price of tightening its constraint a little. A constraint with room to spare costs nothing.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Deisenroth, Faisal and Ong, *Mathematics for Machine Learning* (2020), section 7.2, "Constrained Optimization and Lagrange Multipliers": the Lagrangian and weak duality, in a few pages.
- Boyd and Vandenberghe, *Convex Optimization* (2004), chapter 5, "Duality": the proofs, the KKT conditions as a balance of forces, and multipliers as prices.

For practice, try [this lesson's problems](problems/07_constrained_optimization_problems.ipynb).

In the widest corridor every flower is a constraint, and most have room to spare. Next you give each a multiplier, and solve the dual: [08 · The dual and SMO](08_svm_dual_smo.ipynb).
"""
