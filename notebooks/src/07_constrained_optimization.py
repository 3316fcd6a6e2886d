# %% [markdown] tags=["slide"]
r"""
# 07 · Constrained optimization

**What does a constraint cost?**

So far, you have minimized a function by finding where its slope is zero. That can fail if some points are not allowed. By the end you will be able to write such a problem for a *solver* (software that finds the minimum), prove that a point is the best allowed one, and say how much each constraint raises the minimum.

You need the gradient from [03 · Log-likelihood](03_log_likelihood.ipynb), and you need to multiply a matrix by a vector. The problem that we want to solve in the end comes from [06 · Maximum margin](06_max_margin.ipynb). About 35 minutes, and 20 more for the exercises and quiz. The optional parts add 35.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import constrained_optimization as exercises
from chapter3lib.panels import constrained_optimization as panels
from chapter3lib.panels.constrained_optimization import diagrams

# %% [markdown] tags=["slide"]
r"""
## A first constraint

The function $f(x) = x^2$ is smallest at $x = 0$, where its slope is zero. Now allow only $x \le -1$.
"""

# %% tags=["picture", "hide-input"]
diagrams.valley()

# %% [markdown] tags=["slide"]
r"""
The best allowed point is $x = -1$. The slope there is $-2$, so setting the slope to zero would not find it. We need a new rule, and some words.

- The function $f$ that we minimize is the **objective**.
- A **constraint** is a condition $g(x) \le h$. Here $g(x) = x$ and $h = -1$. To write a "$\ge$" in this form, multiply it by $-1$.
- The points that meet every constraint form the **feasible set**. The best of them is the **optimum**, $x^*$.
- A constraint is **active** at a point if $g(x) = h$ there, and **inactive** if $g(x) < h$. The points with $g(x) = h$ are the constraint's *boundary*.
"""

# %% [markdown] tags=["slide"]
r"""
## Linear programs

You make $x_1$ litres of one paint and $x_2$ litres of another. Each litre earns a profit of 1. You have limited amounts of two pigments, so $x_1 + 2x_2 \le 4$ and $3x_1 + x_2 \le 6$. Neither $x_1$ nor $x_2$ can be negative.

The plan $(2, 0)$ is feasible, and earns 2. The plan $(2, 1)$ would earn 3, but it breaks the second constraint. Which feasible plan earns most?

Here the objective and all the constraints are linear. Such a problem is a **linear program** (LP). "Program" is an old word for a plan.
"""

# %% [markdown] tags=["slide"]
r"""
Solvers expect an LP in this form:

$$\min_x\ c^\top x \quad\text{subject to}\quad Ax \le h.$$

"Subject to" introduces the constraints. In this lesson, $x$ holds the unknowns, not a flower's features. $c^\top x$ is another way to write the dot product $c \cdot x$. To maximize the profit we minimize its negative, so $c = (-1, -1)$. Each row of the matrix $A$, with its entry of $h$, is one constraint.
"""

# %% tags=["slide"]
A = np.array([[1, 2], [3, 1], [-1, 0], [0, -1]])  # the last two rows say x ≥ 0
h = np.array([4, 6, 0, 0])
c = np.array([-1, -1])

best = c3.solve_lp(c, A, h)
print(f"x* = {best.x.round(3)}, profit {-best.objective:.1f}")

# %% [markdown]
r"""
Not every LP has an optimum. It is **infeasible** if no point meets all the constraints. It is **unbounded** if the objective can fall without limit.
"""

# %% [markdown] tags=["slide"]
r"""
## Quadratic programs

We will use the next problem for most of the lesson. Find the point nearest to $(2, 1)$ that has $x_1 + x_2 \le 1$. The objective is half the squared distance from $(2, 1)$:

$$\tfrac12(x_1 - 2)^2 + \tfrac12(x_2 - 1)^2 = \tfrac12(x_1^2 + x_2^2) - 2x_1 - x_2 + \tfrac52.$$

Try three points on the constraint's boundary. At $(0, 1)$ the objective is 2, at $(1, 0)$ it is 1, and at $(2, -1)$ it is 2 again. So $(1, 0)$ is the best of these three.

A problem with a quadratic objective and linear constraints is a **quadratic program** (QP).
"""

# %% [markdown] tags=["slide"]
r"""
Solvers expect a QP in this form:

$$\min_x\ \tfrac12 x^\top Qx + c^\top x \quad\text{subject to}\quad Ax \le h.$$

The matrix $Q$ holds the quadratic terms. It is *symmetric*: $Q_{12} = Q_{21}$. With two unknowns, $x^\top Qx$ means $Q_{11}x_1^2 + 2Q_{12}x_1x_2 + Q_{22}x_2^2$. The objective's gradient is $Qx + c$.

In our problem, $Q_{11} = Q_{22} = 1$ and $Q_{12} = 0$, which is `np.eye(2)`. The linear terms give $c = (-2, -1)$. We leave out the constant $\tfrac52$, because it does not move the optimum. Notice the $\tfrac12$ in the form: an objective with the term $x_1^2$ needs $Q_{11} = 2$.
"""

# %% tags=["slide"]
Q, c = np.eye(2), np.array([-2, -1])
A, h = np.array([[1, 1]]), np.array([1])

best = c3.solve_qp(Q, c, A, h)
print("x* =", best.x.round(3) + 0)  # adding 0 turns −0 into 0

# %% [markdown]
r"""
Our objective is **convex**: it does not curve downwards in any direction. In a convex QP, a feasible point that is better than all feasible points near it is the best of all. The SVM's problem is convex too.
"""

# %% [markdown] tags=["slide"]
r"""
## The Lagrange multiplier

Why is $(1, 0)$ the optimum? We compare two gradients. A function's gradient is the vector of its slopes, one for each unknown. We write it with the sign $\nabla$: read $\nabla f$ as "the gradient of $f$".

The objective's gradient is $\nabla f = (x_1 - 2,\ x_2 - 1)$. The objective falls fastest in the opposite direction, $-\nabla f$.

The constraint's function is $g = x_1 + x_2$, with the gradient $\nabla g = (1, 1)$. This vector is perpendicular to the boundary, and points out of the feasible set.
"""

# %% [markdown] tags=["slide"]
r"""
Now look at two points on the boundary.

- At $(0, 1)$, $-\nabla f = (2, 0)$. This is $(1, 1) + (1, -1)$. The first part points out of the feasible set, but the second lies along the boundary. By moving that way, you can lower $f$.
- At $(1, 0)$, $-\nabla f = (1, 1)$. No part of it lies along the boundary.
"""

# %% tags=["slide", "picture", "hide-input"]
diagrams.forces()

# %% [markdown]
r"""
Each circle joins points that have the same $f$. The cross is $(2, 1)$. The arrow $-\mu\nabla g$ is $-\nabla g$ times a number $\mu$ ("mu"). Here $\mu = 1$, so that this arrow cancels the part of $-\nabla f$ that points out of the feasible set. The black arrow is the part that remains.
"""

# %% [markdown] tags=["slide"]
r"""
So at the optimum, $-\nabla f$ points straight out of the feasible set. In other words, it is a multiple of $\nabla g$. The factor is $\mu$, so $-\nabla f = \mu\nabla g$, or

$$\nabla f + \mu\nabla g = 0, \qquad \mu \ge 0.$$

The number $\mu$ is the **Lagrange multiplier**. At $(1, 0)$, the equation reads $(-1, -1) + \mu\,(1, 1) = 0$, so $\mu = 1$.

Why must $\mu \ge 0$? If $\mu$ were negative, $-\nabla f$ would point *into* the feasible set. You could then move that way and lower $f$, so the point would not be the optimum.
"""

# %% [markdown] tags=["slide"]
r"""
## The Lagrangian

The expression $\nabla f + \mu\nabla g$ is the gradient of a single function, called the **Lagrangian**:

$$\mathcal{L}(x, \mu) = f(x) + \mu\,\big(g(x) - h\big).$$

So we have our new rule. At the optimum, the objective's gradient need not be zero, but **the Lagrangian's gradient with respect to $x$ is zero**.

The added term works like a penalty. It is positive where $x$ breaks the constraint, and $\mu$ sets its strength. But it can also be negative: with $\mu > 0$, that happens where the constraint is inactive.
"""

# %% [markdown] tags=["slide"]
r"""
Return to the first problem: minimize $x^2$ with $x \le -1$. Its Lagrangian is $x^2 + \mu(x + 1)$. The slope, $2x + \mu$, is zero at $x = -\mu/2$.

| $\mu$ | $\mathcal{L}$ is lowest at | that point is | lowest value of $\mathcal{L}$ |
|---|---|---|---|
| 0 | 0 | not feasible | 0 |
| 2 | −1 | the optimum | 1 |
| 4 | −2 | feasible, but not the best | 0 |

At $\mu = 2$ the Lagrangian is lowest exactly at the optimum. So with the correct multiplier, minimizing $\mathcal{L}$ with no constraint solves this problem.
"""

# %% tags=["slide", "picture", "hide-input"]
diagrams.fines()

# %% [markdown]
r"""
The left picture shows the three rows of the table. The right picture adds more values of $\mu$. Where $x$ is feasible, $x + 1 \le 0$, so no curve is above $f(x)$, the thick curve. Where $x$ is not feasible, $\mathcal{L}$ grows without limit as $\mu$ grows. The thick vertical line at $x = -1$ shows where this begins.
"""

# %% [markdown] tags=["slide"]
r"""
## Duality

How can we find the correct $\mu$? Look at the table's last column. Its *highest* value is in the row of the correct multiplier.

Call that column $D(\mu)$: the lowest value of $\mathcal{L}$ for a given $\mu$. Putting $x = -\mu/2$ into $\mathcal{L}$ gives $D(\mu) = \mu - \mu^2/4$. Its maximum is $D(2) = 1 = f(-1)$.

Maximizing $D$ over $\mu \ge 0$ is called the **dual** problem. The original problem is called the **primal**. The connection between the two is **duality**.
"""

# %% [markdown] tags=["slide"]
r"""
No entry of that column is above the primal's minimum, 1. This is true in every problem, and is called **weak duality**. For any feasible $x$ and any $\mu \ge 0$,

$$D(\mu) \ \le\ \mathcal{L}(x, \mu) \ \le\ f(x).$$

The first inequality holds because $D$ is the lowest value of $\mathcal{L}$. The second holds because $\mu\,(g(x) - h)$ is zero or negative at a feasible point.

In our example, the highest $D$ *equals* the primal's minimum. This is **strong duality**. It holds for every LP and every convex QP that has an optimum. For other problems it can fail.
"""

# %% [markdown] tags=["slide"]
r"""
## The four KKT conditions

With several constraints $g_i(x) \le h_i$, each one gets its own multiplier $\mu_i$. In an LP or a QP, the optimum must meet the four **Karush–Kuhn–Tucker (KKT) conditions**.

| Condition | In words | Formula |
|---|---|---|
| **stationarity** | the Lagrangian's gradient is zero | $\nabla f + \sum_i \mu_i\nabla g_i = 0$ |
| **feasibility** | every constraint is met | $g_i(x) \le h_i$ |
| **sign** | no multiplier is negative | $\mu_i \ge 0$ |
| **complementary slackness** | an inactive constraint has multiplier 0 | $\mu_i\,(g_i(x) - h_i) = 0$ |

Only the last is new. If a constraint is inactive, you can move a little in any direction without breaking it. So it should have no term in the first condition.
"""

# %% [markdown] tags=["slide"]
r"""
For an LP or a convex QP, a point is the optimum exactly when it meets all four conditions, with some multipliers. So we can use them to solve our QP by hand.

Stationarity says $x_1 - 2 + \mu = 0$ and $x_2 - 1 + \mu = 0$. So $x = (2 - \mu,\ 1 - \mu)$. Complementary slackness leaves two cases.

1. **The multiplier is 0.** Then $x = (2, 1)$. This is not feasible, so we reject it.
2. **The constraint is active.** Then $(2 - \mu) + (1 - \mu) = 1$. So $\mu = 1$, and $x = (1, 0)$. This $\mu$ is not negative, so all four conditions hold.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## What the multiplier measures

Now let the constraint be $x_1 + x_2 \le h$, and change $h$. The right plot shows the lowest feasible value of $f$. More of its curve appears as you raise $h$.

The panel also tests a *trial point*, which starts at the optimum. The panel's last four numbers are this point's **residuals**: they say by how much each KKT condition fails. **trial shift** moves that point; try it last, at $h = 1$.

> **Predict.** At $h = 1$ the multiplier is 1. Is it larger or smaller at $h = 0$? And as you raise $h$ to 4, does the optimum stay on the boundary all the way?
"""

# %% tags=["slide", "picture", "hide-input"] named={"h": [0, 1, 2, 3, 4], "shift": [0, 0.3]}
panels.price()

# %% [markdown] tags=["slide", "explanation"] after=[{"h": 4}, {"shift": 0.3}] shows=["At h = 4 the point (2, 1) is feasible, and is the optimum. There are no arrows, and the curve of the lowest objective is flat.", "At h = 1, the trial point has been shifted from the optimum to the side of the boundary that is not feasible."]
r"""
At $h$ = 0, 1, 2 and 4, the multiplier is 1.5, 1, 0.5 and 0. Above $h = 3$, the point $(2, 1)$ is inside the feasible set, and the optimum stays there. At $h = 3$ exactly, the constraint is active and yet its multiplier is 0.

If you shift the trial point at $h = 1$, stationarity and complementary slackness fail. On one side, feasibility fails too.
"""

# %% [markdown] tags=["slide"]
r"""
In the right plot, the slope of the curve is $-\mu$. So **the multiplier tells you how fast the minimum rises when you make the constraint stricter.** If you lower $h$ by a small amount, the minimum rises by about $\mu$ times that amount.

Our QP has $\mu = 1$. So lowering $h$ by 0.001 should raise the minimum by about 0.001.
"""

# %%
stricter = c3.solve_qp(Q, c, A, h - 0.001)
print(f"the solver's μ: {best.multipliers[0]:g}")
print(f"rise of the minimum: {stricter.objective - best.objective:.4f}")

# %% [markdown] tags=["slide", "optional"]
r"""
## More about multipliers (optional)

Why is the slope $-\mu$? Raise $h$ by a small amount $\delta$. If $\mu > 0$, the optimum stays on the boundary, and moves by some small step $v$.

A small step changes a function by about its gradient times the step. So $\nabla g \cdot v = \delta$. By stationarity, the objective changes by about

$$\nabla f \cdot v = -\mu\,\nabla g \cdot v = -\mu\,\delta.$$

Economists call $\mu$ the constraint's *shadow price*. This argument needs the multipliers to be unique. If a constraint is listed twice, the minimum can rise faster than its multiplier says.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Three more cautions.

- When a single constraint is active and $\mu > 0$, $\nabla f$ and $\nabla g$ point in opposite directions. With several, $-\nabla f$ is a *sum* of multiples of their gradients.
- Minimizing $\mathcal{L}$ with the correct multipliers may give other points as well as the optimum. In an LP, these multipliers make $\mathcal{L}$ the same at every $x$.
- You cannot leave out complementary slackness. In our QP, the point $(0, -1)$ with $\mu = 2$ meets the other three conditions, but it is not the optimum.

Other books call feasibility and the sign condition *primal* and *dual feasibility*.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common slip** is to write the Lagrangian as $f - \mu(g - h)$. That *lowers* $\mathcal{L}$ where the constraint is broken. In our first problem its slope is $2x - \mu$, and making this zero at $x = -1$ demands $\mu = -2$. The minus sign belongs to a constraint that is written as $g \ge h$.

With the correct sign, you can also find $D$ by completing the square:

$$x^2 + \mu(x + 1) = (x + \tfrac{\mu}{2})^2 + \mu - \tfrac{\mu^2}{4}.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### The primal as a min–max problem (optional)

Fix $x$, and choose $\mu \ge 0$ to make $\mathcal{L}$ as large as possible.

| The constraint is | $g(x) - h$ is | Choose | Then $\mathcal{L}$ is |
|---|---|---|---|
| broken | positive | a larger and larger $\mu$ | $+\infty$ |
| active | zero | any $\mu$ | $f(x)$ |
| inactive | negative | $\mu = 0$ | $f(x)$ |

Minimizing the last column over $x$ is the primal problem:

$$\min_{x:\ g(x) \le h} f(x) \ =\ \min_x\ \max_{\mu \ge 0}\ \mathcal{L}(x, \mu).$$

The dual does the same two steps in the other order.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why the four conditions are a proof (optional)

Let $f$ be convex and the constraints linear. Suppose that $x^*$ and $\mu^*$ meet all four conditions. For any feasible $x$,

$$f(x) \ \ge\ \mathcal{L}(x, \mu^*) \ \ge\ \mathcal{L}(x^*, \mu^*) \ =\ f(x^*).$$

1. The first step holds because each $\mu_i^* \ge 0$ multiplies a $g_i(x) - h_i \le 0$.
2. $\mathcal{L}$ is convex in $x$, and by stationarity its gradient is zero at $x^*$. So it is lowest there.
3. The last step is complementary slackness.

So no feasible point is better than $x^*$. Also $D(\mu^*) = f(x^*)$, which is strong duality. We do not prove the reverse, that every optimum has such multipliers.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Convex or not? (optional)

Follow the objective $\tfrac12 x^\top Qx$ along any straight line. Its graph is a parabola or a straight line, and its second derivative is the *curvature* in that direction.

With two unknowns, the largest and the smallest curvature are called the **eigenvalues** of $Q$. Their directions are perpendicular. With $m$ unknowns there are $m$ eigenvalues.

$Q$ is *diagonal* if only $Q_{11}, Q_{22}, \dots$ differ from 0. Then those entries are its eigenvalues. So the $Q$ of our QP has the eigenvalues 1 and 1.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
The panel shows $\tfrac12 x^\top Qx$, with no constraints. The curvature is 1 in the direction $(1, 1)$. You set the curvature $q$ in the direction $(1, -1)$.

> **Predict.** At $q = 0.5$ there is one lowest point. How many are there at $q = 0$? At $q = -0.5$?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"q": [-0.5, 0, 0.5]}
panels.curvature()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"q": 0}, {"q": -0.5}] shows=["At q = 0 the contours are parallel lines, and the whole diagonal along (1, −1) is lowest.", "At q = −0.5 the cut along (1, −1) curves downwards. The surface is a saddle, with no lowest point."]
r"""
At $q = 0$ there is a whole line of lowest points. This shape is called a *trough*. At $q = -0.5$ the surface curves downwards in one direction, so there is no lowest point. This shape is called a *saddle*.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
| Eigenvalues | $Q$ is called | which means | Shape | Convex? |
|---|---|---|---|---|
| all above 0 | **positive definite** | $x^\top Qx > 0$ for every $x \ne 0$ | bowl | yes |
| none below 0 | **positive semidefinite** | $x^\top Qx \ge 0$ for every $x$ | trough, or bowl | yes |
| both signs | **indefinite** | $x^\top Qx$ takes both signs | saddle | no |

> **A common slip** is to think that a convex QP needs a positive *definite* $Q$. Semidefinite is enough. The SVM is an example. With the unknowns $(w_1, w_2, b)$, its objective $\tfrac12\lVert w\rVert^2$ has a diagonal $Q$ with entries 1, 1, 0.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Where an LP has its optimum (optional)

scikit-learn has no solver for LPs, but SciPy has. Here is the paint problem again. SciPy's `linprog` assumes $x \ge 0$, unless you tell it otherwise.
"""

# %% tags=["optional"]
from scipy.optimize import linprog

print("x* =", linprog([-1, -1], A_ub=[[1, 2], [3, 1]], b_ub=[4, 6]).x.round(3))

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
Now let the profits change. In the panel, the two paints earn $\cos\theta$ and $\sin\theta$ per litre. So the profit grows fastest along the arrow, which points at the angle $\theta$.

> **Predict.** You turn $\theta$ steadily from 10° to 90°. Does the optimum move smoothly, or does it jump?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"angle": [10, 18, 18.4, 19, 63, 63.4, 64, 90]}
panels.corners()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"angle": 19}, {"angle": 64}] shows=["At 19° the line of equal profit is almost parallel to the steep side, and the optimum has jumped to the corner (1.6, 1.2).", "At 64° the line is almost parallel to the top side, and the optimum has jumped to the corner (0, 2)."]
r"""
It jumps: from (2, 0) to (1.6, 1.2) between 18° and 19°, and on to (0, 2) between 63° and 64°.

To find the optimum, slide the line of equal profit along the arrow until it is about to leave the feasible set. The last point that it touches is a corner. At 18.4° and 63.4° the line is parallel to one side, and all the points of that side are equally good. Even then, a corner is one of the best points.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## How solvers get there (optional)

By hand, we tried two cases. With $n$ constraints there are up to $2^n$ cases, so solvers need better methods. Here are four.

- **Simplex** (for LPs) starts at a corner of the feasible set. It moves to a better neighbouring corner, until there is none.
- **Interior point** (for LPs and QPs) changes complementary slackness. It asks that each $\mu_i\,(h_i - g_i)$ be a small positive number instead of 0, which keeps the point off the boundaries. Then it lowers that number step by step.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
- **Ellipsoid** (for LPs and QPs) starts with an ellipse that contains the optimum, and cuts it in half through its centre. If the centre breaks a constraint, it discards the half that breaks it even more. Otherwise, it discards the half towards which the objective rises. Then it draws the smallest ellipse round the remaining half, and repeats.
- **Conjugate gradient** (for a positive definite $Q$) minimizes along one straight line after another. It chooses each line so that the earlier progress is not undone.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
In the panel, all four methods have the same feasible set. The LP asks for the point with the largest $x_2$. The QP's objective is lowest at a point outside the feasible set.

> **Predict.** One of the four methods never uses the constraints. Where will it end?

Choose each method in turn, and press play.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [2, 4, 8], "method": ["LP: simplex", "LP: interior point", "LP: ellipsoid", "QP: interior point", "QP: ellipsoid", "QP: conjugate gradient"]}
panels.solvers()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"method": "QP: conjugate gradient", "step": 2}, {"method": "QP: interior point", "step": 8}] shows=["Conjugate gradient has left the feasible set, and stopped at the objective's lowest point, far from the optimum.", "Interior point has crossed the middle of the feasible set, and almost reached the optimum, part-way along one side."]
r"""
Conjugate gradient stops after 2 steps, outside the feasible set, because it never uses $A$ or $h$. On our first QP it likewise returns the infeasible (2, 1). With such constraints it is useful only inside another method, to solve linear equations.

Interior point stays in the feasible set, and approaches the optimum quickly. `c3.solve_qp` uses it. This QP's optimum is not at a corner, so a search of the corners would miss it.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
> **Predict.** On the LP, which is nearer to the optimum after 4 steps: simplex, or the centre of the ellipse? Can the optimum end up outside the ellipse?
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"step": 4}, {"method": "LP: ellipsoid", "step": 8}] shows=["Simplex has moved along four sides of the feasible set, to its highest corner.", "After 8 steps the ellipse has shrunk, and still contains the optimum. Its centre has zigzagged."]
r"""
Simplex follows the sides, and stops exactly on the optimum in 4 steps.

The centre of the ellipse moves in and out of the feasible set, but the optimum always stays inside the ellipse. Each new ellipse has 77% of the area of the one before. This steady rate is useful in proofs, but the method is slow in practice.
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
**3. Code.** Compute the four KKT residuals for any QP. In a QP, the Lagrangian's gradient is $Qx + c + A^\top\mu$, or `Q @ x + c + A.T @ mu`. The values $g_i(x) - h_i$ are the entries of `A @ x - h`.

Each condition has several entries. Its residual is the largest amount by which one of them fails, or 0 if none fails.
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

- With linear constraints, a linear objective gives an LP, and a quadratic objective gives a QP.
- The Lagrangian is $f + \mu(g - h)$, with a multiplier $\mu \ge 0$ for each constraint.
- The dual function $D(\mu)$ is the lowest value of the Lagrangian. It is never above the primal's minimum. For a convex QP with an optimum, its maximum equals that minimum.
- The four KKT conditions identify the optimum of a convex QP. By complementary slackness, an inactive constraint has $\mu = 0$.
- A multiplier says how fast the minimum rises when its constraint becomes a little stricter.

From the optional parts: that rate can be higher if the multipliers are not unique. A QP is convex when $Q$ is positive semidefinite.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Deisenroth, Faisal and Ong, *Mathematics for Machine Learning* (2020), section 7.2, "Constrained Optimization and Lagrange Multipliers": the Lagrangian and weak duality, in a few pages.
- Boyd and Vandenberghe, *Convex Optimization* (2004), chapter 5, "Duality": the proofs.

For practice, try [this lesson's problems](problems/07_constrained_optimization_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
The SVM has one constraint for each flower, and most of them are inactive. Next, you give each one a multiplier: [08 · The dual and SMO](08_svm_dual_smo.ipynb).
"""
