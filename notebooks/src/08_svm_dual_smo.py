# %% [markdown] tags=["slide"]
r"""
# 08 · The dual and SMO

**Why do so few points matter?**

The picture below has 66 flowers. Keep only the 2 with rings, fit the SVM again, and you get the same line. This lesson shows why. By the end you will be able to derive the SVM's dual problem, find the support vectors from it, and write one step of the method that solves it.

You need the hard margin from [06 · Maximum margin](06_max_margin.ipynb), and the Lagrangian and the KKT conditions from [07 · Constrained optimization](07_constrained_optimization.ipynb). About 45 minutes, and 20 more for the exercises and quiz. The optional parts add 15.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import svm_dual_smo as exercises
from chapter3lib.panels import svm_dual_smo as panels

easy = c3.datasets.easy_pair()
X, t, n = easy.X, easy.t, len(easy.X)

# %% tags=["picture", "slide"]
model = c3.SVC(kernel="linear", C=np.inf).fit(X, easy.y)  # C=np.inf: the hard margin
c3.plot_decision_regions(model, X, easy.y, **easy.names)
c3.show("The SVM's boundary between setosa and versicolor. One flower is on each margin line.")

# %% [markdown] tags=["slide"]
r"""
## First way: the primal

Point number $i$ is $x^{(i)}$; the $(i)$ is not a power. It has the label $t_i = \pm 1$ and the score $z_i = w \cdot x^{(i)} + b$. The hard-margin SVM solves

$$\min_{w,\,b}\ \tfrac12\lVert w\rVert^2 \quad\text{subject to}\quad t_i z_i \ge 1 \ \text{ for every } i.$$

This is the **primal** problem. A point with $t_i z_i = 1$ lies on *its margin line*: $z = +1$ for a positive point, and $z = -1$ for a negative one.
"""

# %% [markdown] tags=["slide"]
r"""
It is a quadratic program (QP). Lesson 07's `solve_qp(Q, c, A, h)` finds the vector $v$ that minimizes $\tfrac12 v^\top Qv + c^\top v$ subject to $Av \le h$.

Here $v = (w_1, w_2, b)$. The objective is $\tfrac12(w_1^2 + w_2^2)$, so the diagonal of $Q$ is 1, 1, 0, and $c$ is zero. Each flower gives one row of $A$ and one entry of $h$, which say $-t_i z_i \le -1$.
"""

# %%
A = -t[:, None] * np.c_[X, np.ones(n)]
primal = c3.solve_qp(np.diag([1, 1, 0]), np.zeros(3), A, -np.ones(n))
print(f"(w, b) = {primal.x.round(3)}, minimum {primal.objective:.5f}")

# %% [markdown] tags=["slide"]
r"""
## From the primal to the dual

That gives the line, but does not explain why only two flowers matter. To explain it, we need the Lagrange multipliers. For the SVM they are called $\alpha$ ("alpha") instead of $\mu$.

Start with two points from lesson 06: $x^{(1)} = (1, 1)$ is negative, and $x^{(2)} = (5, 1)$ is positive. There we found $w = (0.5, 0)$, $b = -1.5$ and the minimum 0.125.

Their scores are $z_1 = w_1 + w_2 + b$ and $z_2 = 5w_1 + w_2 + b$. Write each constraint as $1 - t_i z_i \le 0$. Multiply it by its $\alpha_i \ge 0$, and add it to the objective. This gives the Lagrangian:

$$\mathcal{L} = \tfrac12(w_1^2 + w_2^2) + \alpha_1(1 + w_1 + w_2 + b) + \alpha_2(1 - 5w_1 - w_2 - b).$$
"""

# %% [markdown] tags=["slide"]
r"""
The dual function $D$ is the lowest value of $\mathcal{L}$ over $w$ and $b$. To find it, set the three slopes to zero.

1. The slope along $b$ is $\alpha_1 - \alpha_2$. It is zero if the two multipliers are equal. Call both $\alpha$.
2. The slope along $w_1$ is $w_1 + \alpha_1 - 5\alpha_2$. So $w_1 = 4\alpha$.
3. The slope along $w_2$ is $w_2 + \alpha_1 - \alpha_2$. So $w_2 = 0$.

Put these into the three terms of $\mathcal{L}$. They become $8\alpha^2$, $\alpha(1 + 4\alpha + b)$ and $\alpha(1 - 20\alpha - b)$. When you add them, $b$ cancels: $D = 8\alpha^2 + 2\alpha - 16\alpha^2 = 2\alpha - 8\alpha^2$.

The **dual** problem is to maximize $D$. Its slope, $2 - 16\alpha$, is zero at $\alpha = 1/8$. There $w = (0.5, 0)$ and $D = 0.125$: the primal's answers.
"""

# %% [markdown] tags=["slide"]
r"""
### Finding $D$

Now take the same steps for any training set. Each point adds $\alpha_i(1 - t_i z_i)$, so the Lagrangian is $\tfrac12\lVert w\rVert^2 - \sum_i \alpha_i\,(t_i\,(w \cdot x^{(i)} + b) - 1)$. Multiply out the brackets, and take $w$ and $b$ outside the sums:

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 - w \cdot \sum_i \alpha_i t_i x^{(i)} - b \sum_i \alpha_i t_i + \sum_i \alpha_i.$$

Its gradient with respect to $w$ is $w - \sum_i \alpha_i t_i x^{(i)}$. Its slope along $b$ is $-\sum_i \alpha_i t_i$. If that slope is not zero, changing $b$ makes $\mathcal{L}$ fall without limit. Such an $\alpha$ cannot maximize $D$.
"""

# %% [markdown] tags=["slide"]
r"""
So we set both to zero:

$$\boxed{w = \sum_i \alpha_i t_i x^{(i)}} \qquad\text{and}\qquad \boxed{\sum_i \alpha_i t_i = 0}.$$

The first equation says that $w$ is a weighted sum of the training points. The second says that the multipliers of the two classes have equal totals. For our two points, $w = -\tfrac18(1, 1) + \tfrac18(5, 1) = (0.5, 0)$.

Put both equations into $\mathcal{L}$. Its second term becomes $-w \cdot w$, and its third becomes zero. That leaves $\tfrac12\lVert w\rVert^2 - w \cdot w + \sum_i \alpha_i$. Since $w \cdot w = \lVert w\rVert^2$, this is $D = \sum_i \alpha_i - \tfrac12\lVert w\rVert^2$.
"""

# %% [markdown] tags=["slide"]
r"""
Last, replace $\lVert w\rVert^2 = w \cdot w$ by the sum times itself. We count the points with $i$ in one copy of the sum, and with $j$ in the other. The dual problem is

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_i t_j\; x^{(i)} \cdot x^{(j)} \quad\text{subject to}\quad \sum_i \alpha_i t_i = 0 \ \text{ and } \ \alpha_i \ge 0.$$

An $\alpha$ that meets these constraints is *feasible*. Lesson 07 gave two facts. No feasible $\alpha$ has a $D$ above the primal's minimum (**weak duality**). And if the primal has a minimum, the largest $D$ equals it (**strong duality**). The primal has a minimum when a line separates the classes.
"""

# %% [markdown] tags=["slide"]
r"""
## Second way: the dual

The dual is a QP too, with one unknown for each flower. The table of all dot products, $G_{ij} = x^{(i)} \cdot x^{(j)}$, is called the **Gram matrix**.

The solver minimizes, so we give it $-D$. Then $Q_{ij} = t_i t_j G_{ij}$, and every entry of $c$ is $-1$. The arguments `A` and `h` say $-\alpha_i \le 0$. The arguments `E` and `e` say $\sum_i \alpha_i t_i = 0$.
"""

# %% tags=["slide"]
G = X @ X.T
Q, c = np.outer(t, t) * G, -np.ones(n)
dual = c3.solve_qp(Q, c, A=-np.eye(n), h=np.zeros(n), E=[t], e=[0])

alpha = dual.x
support = np.flatnonzero(alpha > 1e-8)
print(f"maximum {-dual.objective:.5f}")
print(f"rows {support} have α = {alpha[support].round(3)}; the rest have 0")

# %% [markdown] tags=["slide"]
r"""
The dual's maximum equals the primal's minimum, and 64 of the 66 multipliers are zero. The reason is complementary slackness, one of the KKT conditions. At the optimum, every point has

$$\alpha_i\,(t_i z_i - 1) = 0.$$

A flower outside the margin has $t_i z_i > 1$, so its $\alpha_i$ must be 0. It then adds nothing to $w = \sum_i \alpha_i t_i x^{(i)}$. **That is why so few points matter.** From now on, the *support vectors* are the points with $\alpha_i > 0$.
"""

# %% [markdown] tags=["slide"]
r"""
A support vector lies on its margin line, so its score equals its label: $w \cdot x^{(i)} + b = t_i$. This gives $b$. For our point $(5, 1)$, $b = 1 - 2.5 = -1.5$. The code takes the mean over all support vectors, to reduce rounding errors.
"""

# %%
w = (alpha * t) @ X
b = np.mean(t[support] - X[support] @ w)
print(f"w = {w.round(3)}, b = {b:.3f}")

# %% [markdown]
r"""
The dual uses the points only through their dot products. So does the score of a new point $x$, which is $z = \sum_i \alpha_i t_i\; x^{(i)} \cdot x + b$. [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb) builds on this.
"""

# %% [markdown] tags=["slide"]
r"""
## Third way: two multipliers at a time

`solve_qp` stores the whole matrix $Q$, which takes 80 GB for 100,000 rows. **Sequential minimal optimization** (SMO) needs far less memory. It starts with every $\alpha_i = 0$, and raises $D$ by changing two multipliers at a time.

Why not one at a time? Changing a single $\alpha_i$ would break the constraint $\sum_i \alpha_i t_i = 0$.

The signs are simpler if we work with $\beta_i = \alpha_i t_i$ ("beta"). The constraint then says that the $\beta$'s add up to 0. So one step raises some $\beta_i$ by an amount $\delta$ ("delta"), and lowers another, $\beta_j$, by the same amount.
"""

# %% [markdown] tags=["slide"]
r"""
### How far?

For our two points, the first step raises $\beta_2$ and lowers $\beta_1$. Both multipliers become $\delta$, so $D = 2\delta - 8\delta^2$. This is a parabola, with its maximum at $\delta = 1/8$.

For other points, we need the slope of $D$. Since $t_i^2 = 1$, $\alpha_i = t_i\beta_i$. So we have $D = \sum_i t_i\beta_i - \tfrac12\lVert w\rVert^2$, with $w = \sum_i \beta_i x^{(i)}$. Along $\beta_i$, the first term has the slope $t_i$. By the chain rule, $\tfrac12\lVert w\rVert^2$ has the slope $w \cdot x^{(i)}$.

So the slope of $D$ along $\beta_i$ is $g_i = t_i - w \cdot x^{(i)}$. (This $g$ is not the constraint of lesson 07.)
"""

# %% [markdown] tags=["slide"]
r"""
$D$ is a parabola in $\delta$ for any two points at different places. At $\delta = 0$ its slope is $g_i - g_j$, because $\beta_i$ rises and $\beta_j$ falls. An optional part shows that the maximum is at

$$\delta^* = \frac{g_i - g_j}{\lVert x^{(i)} - x^{(j)}\rVert^2}.$$

Check it. At the start $w = 0$, so $g_2 = 1$ and $g_1 = -1$. The points are 4 apart. So $\delta^* = 2/16 = 1/8$.
"""

# %% [markdown] tags=["slide"]
r"""
The step changes $\alpha_i$ by $t_i\delta$, and $\alpha_j$ by $-t_j\delta$. But a multiplier may not go below 0. This gives two possible limits.

- If $t_i = -1$, then $\alpha_i$ shrinks, so $\delta$ can be at most $\alpha_i$.
- If $t_j = +1$, then $\alpha_j$ shrinks, so $\delta$ can be at most $\alpha_j$.

SMO takes $\delta^*$ or the lowest limit, whichever is smaller. This is called **clipping** the step. For example, if $\delta^* = 0.5$ and a shrinking multiplier is 0.2, the step is 0.2. That multiplier becomes 0.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In the next panel, SMO has taken five steps on the 66 flowers. The area of a ring shows that flower's $\alpha$. A line joins the two flowers of step 6, and you choose $\delta$.

> **Predict.** At step 6, the best $\delta$ is at the top of the parabola. Step 7 lowers the multipliers of the other two ringed flowers. Can SMO go to the top there too?

Find the top at step 6. Then set **step number** to 7, and raise $\delta$.
"""

# %% tags=["slide", "picture", "hide-input"] named={"delta": [0.19, 0.36, 0.5], "step": [6, 7]}
panels.one_step()

# %% [markdown] tags=["slide", "explanation"] after=[{"delta": 0.5}, {"step": 7, "delta": 0.36}] shows=["At step 6 the dot is on the top of the parabola, and the pair's two rings have grown.", "At step 7 the top of the parabola lies in the shaded part, which is not allowed. The pair's two flowers are crossed out: their multipliers are negative."]
r"""
No. At step 6 the top is at $\delta = 0.50$, and both multipliers grow, so there is no limit. At step 7 it is at 0.36, but both multipliers reach zero at 0.19. So SMO clips the step to 0.19, and those two flowers are no longer support vectors.
"""

# %% [markdown] tags=["slide"]
r"""
### Which pair, and when to stop?

As $\delta$ grows from 0, $D$ rises with the slope $g_i - g_j$. So our SMO chooses the pair that makes this slope largest. It skips a point if the step would make its $\alpha$ negative at once.

| Choose | with the | among the points that have |
|---|---|---|
| $i$ | largest $g$ | $t = +1$ or $\alpha > 0$ |
| $j$ | smallest $g$ | $t = -1$ or $\alpha > 0$ |

For this pair, $g_i - g_j$ is called the **KKT violation**. When it is 0 or less, no pair can raise $D$, and $\alpha$ is optimal. In practice we stop when it is below $10^{-6}$.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel shows the steps that `c3.SVC.fit` takes. In its menu, a "pair" is two species. The *easy pair* is our 66 flowers. The *hard pair* is versicolor and virginica, which no line separates.

> **Predict.** On the easy pair, $D$ rises until it equals the primal's minimum. What will $D$ do on the hard pair?

Press play for the easy pair first. Then choose the hard pair.
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [7, 8, 49, 50], "data": ["easy pair", "one more flower", "hard pair"]}
panels.solver()

# %% [markdown] tags=["slide", "explanation"] after=[{"step": 8}, {"data": "hard pair", "step": 49}] shows=["On the easy pair, after 8 steps, the dual has met the primal's minimum and two flowers are ringed.", "On the hard pair, after 49 steps, the dual is still rising, and the largest rings are where the species overlap."]
r"""
On the easy pair, SMO finishes in 8 steps, and changes the multipliers of only 4 flowers.

On the hard pair, $D$ rises without limit, and the solver stops without an answer. One versicolor and one virginica have identical petals. Give both the same $\alpha$, and all other flowers 0. They cancel in $w$, so $D = 2\alpha$, which can be as large as you like. Whenever no line separates the classes, the dual has no maximum.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
## One more flower (optional)

In the panel above, the data set **one more flower** adds a single versicolor, near the margin line.

> **Predict.** Will SMO still finish in about 8 steps?
"""

# %% [markdown] tags=["slide", "optional", "explanation"] after={"data": "one more flower", "step": 49} shows="After 49 steps four flowers are ringed, and the dual has stayed just under the primal's minimum for many steps."
r"""
No. Near the maximum, SMO keeps switching between pairs, and each step gains very little. After 49 steps the violation is still 0.002.

Step 50 is different. On every 50th step, our solver changes all the multipliers with $\alpha > 0$ at once, by solving a small system of linear equations. This is not part of the original SMO. Here it reaches the maximum.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Deriving SMO's step (optional)

Because $t_i^2 = 1$, we have $\alpha_i = t_i\beta_i$. So $w = \sum_i \beta_i x^{(i)}$, and

$$D = \sum_i t_i \beta_i - \tfrac12\lVert w\rVert^2.$$

Raise $\beta_i$ by $\delta$, and lower $\beta_j$ by $\delta$. Write $u = x^{(i)} - x^{(j)}$. Then:

- The first sum grows by $\delta\,(t_i - t_j)$.
- $w$ becomes $w + \delta u$. So $\lVert w\rVert^2$ grows by $2\delta\, w \cdot u + \delta^2\lVert u\rVert^2$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Combine the two, and use $g_i = t_i - w \cdot x^{(i)}$. The gain in $D$ is

$$\delta\,(t_i - t_j) - \delta\, w \cdot u - \tfrac12\delta^2\lVert u\rVert^2 = \delta\,(g_i - g_j) - \tfrac12\delta^2\lVert u\rVert^2.$$

This is a parabola in $\delta$, unless $u = 0$. Its slope is $g_i - g_j - \delta\lVert u\rVert^2$, which is zero at $\delta^* = \frac{g_i - g_j}{\lVert u\rVert^2}$. For our two points, the gain is $2\delta - 8\delta^2$, as before.

The step changes each $g_k$ by $-\delta\,(G_{ik} - G_{jk})$. So it needs only two rows of $G$, which is why SMO needs little memory.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why "KKT violation"? (optional)

Ask which $b$ would meet the KKT conditions at every point. The constraint $t\,(w \cdot x + b) \ge 1$ says $b \ge g$ if $t = +1$, and $b \le g$ if $t = -1$. A point with $\alpha > 0$ must be on its margin line, so it needs both.

So $b$ must be at least $g_i$ and at most $g_j$, where $i$ and $j$ are the chosen pair. While $g_i > g_j$, no such $b$ exists. That is why they are called the **maximal violating pair**. John Platt's original SMO, and scikit-learn's, choose their pairs by other rules.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about the dual (optional)

Why does strong duality hold? A general theorem promises it for a convex problem, if some point meets every inequality *strictly* (**Slater's condition**). We do not prove that theorem, but we can check its condition. Take any feasible $w$ and $b$, and double them. Now every $t_i z_i \ge 2 > 1$.

The primal must leave $b$ out of the objective. With 1, 1, 1 on the diagonal of $Q$, you would penalize $b$, and get another line, $w = (1.159, 1.503)$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to think that every point on its margin line has $\alpha > 0$. In $\alpha_i\,(t_i z_i - 1) = 0$, both factors can be zero. Take positive points at $(1, 0)$ and $(1, 1)$, and a negative point at $(-1, 0)$. All three lie on their margin lines, yet $\alpha = (0.5, 0, 0.5)$.

Our flowers have only two support vectors. They need not be few. With 1,000 features of pure noise, all 66 would be support vectors.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Three ways, one answer (optional)

The code compares all three ways with scikit-learn, whose `SVC` runs a version of SMO from the library LIBSVM. Each row shows the optimal value, and then $(w_1, w_2, b)$.

`smo_steps` gives our solver's state after each step. scikit-learn's `dual_coef_` holds the support vectors' $\beta$.

In both, `C` is an upper limit on $\alpha$, which the next lesson explains. On separable data, a limit above every $\alpha$ gives the hard margin.
"""

# %% tags=["slide", "optional"]
from sklearn.svm import SVC

from chapter3lib.algorithms.smo import smo_steps

*_, smo = smo_steps(G, t, C=np.inf, tol=1e-6)  # keep the last state
theirs = SVC(kernel="linear", C=1e10, tol=1e-6).fit(X, easy.y)
their_D = np.abs(theirs.dual_coef_).sum() - np.sum(theirs.coef_**2) / 2

print(f"primal QP     {primal.objective:.5f}  {primal.x.round(3)}")
print(f"dual QP       {-dual.objective:.5f}  {np.r_[w, b].round(3)}")
print(f"SMO           {smo.objective:.5f}  {np.r_[smo.beta @ X, smo.b].round(3)}")
their_line = np.r_[theirs.coef_[0], theirs.intercept_]
print(f"scikit-learn  {their_D:.5f}  {their_line.round(3)}")

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** You double both features of every flower, and solve again. By what factor is each support vector's $\alpha$ multiplied?
"""

# %% tags=["exercise"]
factor = ...

exercises.doubled.check(factor)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Repeat the lesson's example for *any* two points: $x_+$ with $t = +1$, and $x_-$ with $t = -1$. On paper, use $\sum_i \alpha_i t_i = 0$ to write $D$ with one unknown, $\alpha$. Maximize it. Then find $w$ and $b$, and enter your formulas.
"""

# %% tags=["exercise"]
def two_points(plus, minus):
    """plus and minus are the two points, as arrays of any one length."""
    alpha = ...
    w = ...
    b = ...
    return alpha, w, b


exercises.two_points.check(two_points)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write one step of SMO. You are given the row numbers $i$ and $j$ of two points at different places, with $g_i > g_j$. Compute $\delta^*$, and clip it. Raise $\beta_i$ and lower $\beta_j$ by that amount. Return the array of all the new $\alpha$'s.
"""

# %% tags=["exercise"]
def smo_step(alpha, X, t, i, j):
    """X has one row per point, and t holds their labels, −1 or +1."""
    return ...


exercises.step.check(smo_step)

# %% [markdown] tags=["slide", "prediction", "optional"] site={"calls your function": "calls the function of the exercise's solution", "\n\nWhen your step works, delete its clipping, and run both cells again. **Copy code** gives you the whole loop.": ""}
r"""
### Train the SVM with your step (optional)

This panel chooses each pair, and calls your function. The right plot shows every $\alpha$ that has changed. The grey bands show the correct values.

> **Predict.** Suppose that you leave out the clipping. At which step will the run first go wrong? Will $D$ end below the primal's minimum, 1.784, or above it?

When your step works, delete its clipping, and run both cells again. **Copy code** gives you the whole loop.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [7]}
panels.your_step(smo_step)

# %% [markdown] tags=["slide", "explanation", "optional"] after=["panels.your_step()", "panels.your_step(exercises._unclipped)"] shows=["With clipping, two multipliers fall to 0 at step 7 and stay there, and the boundary lies on the grey band.", "Without clipping, two multipliers drop into the shaded part below 0 at step 7. Their flowers are crossed out, and the boundary has left the grey band."]
r"""
The first six steps need no clipping. At step 7, two multipliers go below 0, and they stay there. $D$ ends at 1.916, *above* the primal's minimum. This is not a better answer: weak duality holds only while every $\alpha \ge 0$, and the line is not the SVM's. So the step needs its clipping.
"""

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- The dual has one multiplier $\alpha_i \ge 0$ for each point, and uses the data only through dot products. For separable data, its maximum equals the primal's minimum.
- $w = \sum_i \alpha_i t_i x^{(i)}$. Only a point on its margin line can have $\alpha_i > 0$, so only those points matter.
- $\sum_i \alpha_i t_i = 0$, so SMO changes two multipliers at a time. It moves to the maximum of a parabola, or stops earlier if a multiplier reaches 0.

From the optional parts: a point on its margin line can still have $\alpha = 0$. With many features, there may be many support vectors.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Bishop, *Pattern Recognition and Machine Learning* (2006), section 7.1, "Maximum Margin Classifiers": the same dual, with $a_n$ for our $\alpha_i$.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 5.2, "The Lagrange dual problem": weak and strong duality for any convex problem.

For practice, try [this lesson's problems](problems/08_svm_dual_smo_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
On the hard pair, the multipliers grow without limit. The next lesson gives them an upper limit: [09 · Slack](09_slack.ipynb).
"""
