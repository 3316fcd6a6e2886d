# %% [markdown] tags=["slide"]
r"""
# 08 · The dual and SMO

**Why do so few points matter?**

Delete 64 of the 66 flowers below, fit again, and you get the very same line. Here you find out why, by asking how hard each flower pulls on it.
"""

# %% [markdown] tags=["slide"]
r"""
You will be able to derive the SVM's dual problem, read the support vectors off it, and write the step that solves it.

You need the hard margin from [06 · Maximum margin](06_max_margin.ipynb), and the Lagrangian and the KKT conditions from [07 · Constrained optimization](07_constrained_optimization.ipynb). About 60 minutes, and 20 more for the exercises and quiz. The optional parts add 5.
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
c3.show("The widest corridor between setosa and versicolor touches one flower of each.")

# %% [markdown] tags=["slide"]
r"""
Two flowers hold the corridor in place, and nobody told `fit` which two. Each lies on *its edge*: the line $z = +1$ for a point with label $t = +1$, and $z = -1$ for one with $t = -1$. You will now solve this one problem in three ways, and the third is what `fit` did.
"""

# %% [markdown] tags=["slide"]
r"""
## First way: the primal

With scores $z_i = w \cdot x_i + b$ and labels $t_i = \pm 1$, the problem of lesson 06 is

$$\min_{w,\,b}\ \tfrac12\lVert w\rVert^2 \quad\text{subject to}\quad t_i z_i \ge 1 \ \text{ for every } i.$$
"""

# %% [markdown] tags=["slide"]
r"""
It is called the **primal** problem, as it will soon have a twin. It is a quadratic program (QP): `solve_qp` minimizes $\tfrac12 \theta^\top Q \theta + c^\top \theta$ subject to $A\theta \le h$. Our unknowns are $\theta = (w_1, w_2, b)$, so $Q$ has 1, 1, 0 on its diagonal and zeros elsewhere, and $c = 0$. Multiplying a constraint by $-1$ turns it into a row of $A\theta \le h$: $\ -t_i\,(x_{i1}, x_{i2}, 1) \cdot \theta \le -1$.
"""

# %%
A = -t[:, None] * np.c_[X, np.ones(n)]
primal = c3.solve_qp(np.diag([1, 1, 0]), np.zeros(3), A, -np.ones(n))
print(f"(w, b) = {primal.x.round(3)}, minimum {primal.objective:.5f}")

# %% [markdown]
r"""
The 0 in $Q$ keeps $b$ out of the objective. A 1 there would penalize $b$, and give another line, $w = (1.159, 1.503)$.

That is the answer, but it does not say why two flowers decide it. The multipliers do.
"""

# %% [markdown] tags=["slide"]
r"""
## From the primal to the dual

Write each constraint as $1 - t_i z_i \le 0$, and give it a multiplier $\alpha_i \ge 0$ ("alpha", the $\mu$ of lesson 07). The Lagrangian is

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 - \sum_i \alpha_i\,(t_i\,(w \cdot x_i + b) - 1).$$

Play that lesson's game again. You choose $w$ and $b$ to make $\mathcal{L}$ small, and an opponent chooses $\alpha$ to make it large.

- **You go first (min–max).** If you break a constraint, the opponent sends its $\alpha_i$, and $\mathcal{L}$, to infinity. If you break none, the opponent can do no better than $\tfrac12\lVert w\rVert^2$. So this is the primal.
- **The opponent goes first (max–min).** You answer $\alpha$ with the lowest $\mathcal{L}$ you can reach, which we call $D(\alpha)$. Maximizing $D$ is the **dual** problem.
"""

# %% [markdown] tags=["slide"]
r"""
Going second cannot hurt you. For any $\alpha \ge 0$, and any $w, b$ that obey the constraints,

$$D(\alpha) \ \le\ \mathcal{L}(w, b, \alpha) \ \le\ \tfrac12\lVert w\rVert^2:$$

first because $D$ is a minimum, then because $\mathcal{L}$ subtracts nothing negative. So no value of the dual is above the primal's minimum. This is **weak duality**.

If the dual's maximum *equals* the primal's minimum, we have **strong duality**. A theorem, which we shall not prove, promises this when the problem is convex and some point obeys every inequality *strictly* (**Slater's condition**). Take any feasible $w$ and $b$, and double them: now $t_i z_i \ge 2 > 1$. For separable data, then, the order of play does not matter.
"""

# %% [markdown] tags=["slide"]
r"""
### Finding $D$

Multiply out the brackets, and take $w$ and $b$ outside the sums:

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 - w \cdot \sum_i \alpha_i t_i x_i - b \sum_i \alpha_i t_i + \sum_i \alpha_i.$$

In $w$ this is a bowl. Its slope, $w - \sum_i \alpha_i t_i x_i$, is zero at the bottom. In $b$ it is a straight line with slope $-\sum_i \alpha_i t_i$. Unless that is zero you could send $\mathcal{L}$ to $-\infty$, so the opponent must make it zero. Hence

$$\boxed{w = \sum_i \alpha_i t_i x_i} \qquad\text{and}\qquad \boxed{\sum_i \alpha_i t_i = 0}.$$
"""

# %% [markdown] tags=["slide"]
r"""
Each point pulls on $w$ with strength $\alpha_i$, and the two classes pull equally hard. Put both facts into $\mathcal{L}$. The second term becomes $-w \cdot w$, and the third vanishes:

$$D = \tfrac12\lVert w\rVert^2 - w \cdot w + \sum_i \alpha_i = \sum_i \alpha_i - \tfrac12\lVert w\rVert^2.$$

Last, write out $\lVert w\rVert^2 = w \cdot w$, with the index $i$ in one copy of the sum and $j$ in the other: $x_j$ is now a second whole point. The dual is

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_i t_j\; x_i \cdot x_j \quad\text{subject to}\quad \sum_i \alpha_i t_i = 0 \ \text{ and } \ \alpha_i \ge 0.$$
"""

# %% [markdown] tags=["slide"]
r"""
## Second way: the dual

This is a QP too, with one unknown per flower. The table of dot products $G_{ij} = x_i \cdot x_j$ is the **Gram matrix**. To maximize $D$, minimize $-D$: $Q_{ij} = t_i t_j G_{ij}$, and every entry of $c$ is $-1$. The **bounds** $\alpha_i \ge 0$, written as $-\alpha_i \le 0$, are the rows of $A$. The solver's last two arguments take an equality, $E\alpha = e$.
"""

# %%
G = X @ X.T
Q, c = np.outer(t, t) * G, -np.ones(n)
dual = c3.solve_qp(Q, c, A=-np.eye(n), h=np.zeros(n), E=[t], e=[0])

alpha = dual.x
support = np.flatnonzero(alpha > 1e-8)
print(f"maximum {-dual.objective:.5f}")
print(f"rows {support} have α = {alpha[support].round(3)}; the rest have 0")

# %% [markdown] tags=["slide"]
r"""
The dual's maximum is the primal's minimum, and 64 of the 66 multipliers are zero. Why? At the two optima, both steps of $D \le \mathcal{L} \le \tfrac12\lVert w\rVert^2$ are equalities. The first says that the primal's $w$ minimizes $\mathcal{L}$, so it is $\sum_i \alpha_i t_i x_i$. The second says that every term subtracted is zero, which is complementary slackness:

$$\alpha_i\,(t_i z_i - 1) = 0.$$

A flower clear of its edge has $t_i z_i > 1$, so its $\alpha_i$ is 0, and it drops out of $w = \sum_i \alpha_i t_i x_i$. **That is why so few points matter.** From now on, the support vectors are the points with $\alpha_i > 0$. (They need not be few. With 1,000 features of pure noise, all 66 would pull.)
"""

# %% [markdown] tags=["slide"]
r"""
The same equation gives back $b$. A support vector $x_s$ has $t_s\,(w \cdot x_s + b) = 1$. Multiply by $t_s$ and use $t_s^2 = 1$, to get $b = t_s - w \cdot x_s$. Any one will do; averaging over all of them evens out rounding errors.
"""

# %%
w = (alpha * t) @ X
b = np.mean(t[support] - X[support] @ w)
print(f"w = {w.round(3)}, b = {b:.3f}")

# %% [markdown]
r"""
> **A common slip** is to turn this round: "on its edge, so $\alpha > 0$". Both factors can be zero. With positives at $(1, 0)$ and $(1, 1)$ and a negative at $(-1, 0)$, all three lie on an edge, yet $\alpha = (0.5, 0, 0.5)$. The second point touches the corridor, but does not pull.

Notice where the data appear. Training needs only $x_i \cdot x_j$, and the score of a new point is $z = \sum_i \alpha_i t_i\; x_i \cdot x + b$. **Only dot products remain.** Lesson [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb) is built on that.
"""

# %% [markdown] tags=["slide"]
r"""
## Third way: two multipliers at a time

`solve_qp` holds all of the dual's $n \times n$ matrix: 80 GB for 100,000 rows. **Sequential minimal optimization** (SMO, due to John Platt) starts at $\alpha = 0$, and climbs by moving as few multipliers at a time as it can.
"""

# %% [markdown] tags=["slide"]
r"""
### Misconception: "one multiplier can move alone"

Why not tune each $\alpha_i$ in turn? Because with the others fixed, $\sum_i \alpha_i t_i = 0$ leaves it exactly one value: the one it has. A move takes at least two.
"""

# %% [markdown] tags=["slide"]
r"""
### How far?

The signs are easier with $\beta_i = \alpha_i t_i$ ("beta"), which is what the library's code stores. Since $\alpha_i = t_i\beta_i$,

$$w = \sum_i \beta_i x_i, \qquad \sum_i \beta_i = 0, \qquad D = \sum_i t_i \beta_i - \tfrac12\lVert w\rVert^2.$$

Whatever one $\beta$ gains, another must lose. Raise $\beta_i$ by $\delta \ge 0$ ("delta"), and lower $\beta_j$ by $\delta$. With $u = x_i - x_j$, this turns $w$ into $w + \delta u$, and so adds $2\delta\, w \cdot u + \delta^2\lVert u\rVert^2$ to $\lVert w\rVert^2$. The dual gains

$$\delta\,(t_i - t_j) - \delta\, w \cdot u - \tfrac12\delta^2\lVert u\rVert^2 = \delta\,(g_i - g_j) - \tfrac12\delta^2\lVert u\rVert^2,$$

where $g_i = t_i - w \cdot x_i$ is the slope of $D$ along $\beta_i$ ($g$ for gradient, not lesson 07's constraint). The gain is a parabola in $\delta$. Its slope, $g_i - g_j - \delta\lVert u\rVert^2$, is zero at the top (unless the two points coincide, and $u = 0$):

$$\delta^* = \frac{g_i - g_j}{\lVert u\rVert^2}.$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, SMO has taken five steps and chosen its next pair, joined by a line. A ring's area shows its flower's $\alpha$. You choose $\delta$. Find the top, and watch the pair's rings grow.

> **Predict.** Step 7 moves the other two ringed flowers, whose rings shrink as $\delta$ grows. Is the top of the parabola still the step to take? Decide, then set **step number** to 7 and raise $\delta$.
"""

# %% tags=["slide", "picture", "hide-input"] named={"delta": [0.19, 0.36, 0.5], "step": [6, 7]}
panels.one_step()

# %% [markdown] tags=["slide", "explanation"] after=[{"delta": 0.5}, {"step": 7, "delta": 0.36}] shows=["At step 6 the dot sits on the top of the parabola, and the pair's two rings have grown.", "At step 7 the top of the parabola lies in the shaded part, past the bound. The pair's two flowers are crossed out: their multipliers are negative."]
r"""
No. At step 6 the top is at $\delta = 0.50$, and nothing is in the way. At step 7 it is at 0.36, but both multipliers run out at 0.19, and a negative $\alpha$ is not allowed. SMO stops there, and those two flowers are no longer support vectors.
"""

# %% [markdown] tags=["slide"]
r"""
### From $\beta$ back to $\alpha$

The step changes each $g_k$ by $-\delta\,(G_{ik} - G_{jk})$. So it needs only two rows of $G$, which can be computed when wanted.

It changes $\alpha_i$ by $t_i\delta$, and $\alpha_j$ by $-t_j\delta$. A multiplier that shrinks must stop at its bound, 0. That limits $\delta$ to $\alpha_i$ if $t_i = -1$, and to $\alpha_j$ if $t_j = +1$. So SMO **clips** the step: it goes to the top of the parabola or to a bound, whichever comes first.
"""

# %% [markdown] tags=["slide"]
r"""
### Which pair, and when to stop?

The gain starts with slope $g_i - g_j$, so our SMO makes that as large as it can. (Platt's, and scikit-learn's, choose their pairs by other rules.) It leaves out only the points whose bound blocks the move.

| Pick | with the | among the points whose $\beta$ | that is, those with |
|---|---|---|---|
| $i$ | largest $g$ | may rise | $t = +1$ or $\alpha > 0$ |
| $j$ | smallest $g$ | may fall | $t = -1$ or $\alpha > 0$ |

This is the **maximal violating pair**, and $g_i - g_j$ is the **KKT violation**. Once it is 0 or less, no pair can raise $D$: the KKT conditions hold, and $\alpha$ is optimal. In practice we stop within a tolerance, here $10^{-6}$.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The next panel steps through the very code that `c3.SVC.fit` runs. Until it finishes, it draws the line with $b$ set to the mean $g$ of the ringed points. Press play, or click the slider and use the arrow keys.

> **Predict.** On the easy pair, the dual climbs until it meets the primal's minimum. What will it do on the hard pair, which has no empty corridor? Step through the easy pair first.
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [7, 8, 49, 50], "data": ["easy pair", "one more flower", "hard pair"]}
panels.solver()

# %% [markdown] tags=["slide", "explanation"] after=[{"step": 8}, {"data": "hard pair", "step": 49}] shows=["On the easy pair, after 8 steps, the dual has met the primal's minimum and two flowers are ringed.", "On the hard pair, after 49 steps, the dual is still rising, and the largest rings are where the species overlap."]
r"""
On the easy pair, SMO finishes in 8 steps, and touches only 4 flowers. At the start $w = 0$, so all the points of a class tie, and it takes the first of each. It then finds a better pair, and by turns raises that pair's multipliers and lowers the first pair's, until the clip at step 7. The dual rises at every step, and $\sum_i \alpha_i t_i$ never leaves 0.

On the hard pair the dual has no top, and the solver gives up. Here the reason is easy to see: a versicolor and a virginica have identical petals. Give those two the same $\alpha$, and the rest 0. They cancel in $w$, so $D = 2\alpha$, as large as you like. Any two classes that no line separates leave the dual without a top.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
### One more flower (optional)

> **Predict.** In the **data** menu above, **one more flower** adds a single versicolor, near the corridor. Will SMO still finish in about 8 steps?
"""

# %% [markdown] tags=["slide", "optional", "explanation"] after={"data": "one more flower", "step": 49} shows="After 49 steps four flowers are ringed, and the dual has long been creeping along just under the primal's minimum."
r"""
No. The pairs zigzag near the top: each step gains very little, and after 49 steps the violation is still 0.002. Step 50 is different. On every 50th step, our solver moves all the multipliers with $\alpha > 0$ at once, by solving a small linear system. That shortcut is not part of classic SMO. Here it finishes the job.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why "KKT violation"? (optional)

Ask which $b$ would suit every point. The constraint $t\,(w \cdot x + b) \ge 1$ says $b \ge g$ if $t = +1$, and $b \le g$ if $t = -1$. A point with $\alpha > 0$ must be on its edge, so it demands both.

So the points whose $\beta$ may rise set a floor under $b$, which is $g_i$. Those whose $\beta$ may fall set a ceiling, $g_j$. While the floor is above the ceiling, every $b$ breaks a KKT condition. Once $g_i - g_j \le 0$, some $b$ meets them all.
"""

# %% [markdown] tags=["slide"]
r"""
## Three ways, one answer

`smo_steps` yields the solver's state after each step. scikit-learn's `SVC` runs a refined SMO, from the library LIBSVM. In both, `C` is a cap on $\alpha$, which the next lesson explains; on separable data, a cap above every $\alpha$ leaves the hard margin. scikit-learn's `dual_coef_` holds the support vectors' $\beta$.
"""

# %% tags=["slide"]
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

# %% [markdown]
r"""
Each row shows the optimum, and then $(w_1, w_2, b)$.
"""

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
**2. Derive.** There are just two points: $x_+$ with $t = +1$, and $x_-$ with $t = -1$. On paper, use the equality to write the dual with one unknown $\alpha$, and maximize it. Then find $w$ and $b$. Enter your formulas.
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
**3. Code.** Write SMO's step. You are given two points, at different places, with $g_i > g_j$. Raise $\beta_i$ and lower $\beta_j$, as far as the top of the parabola or the first bound, and return all the new $\alpha$'s.
"""

# %% tags=["exercise"]
def smo_step(alpha, X, t, i, j):
    """X has one row per point, and t holds their labels, −1 or +1."""
    return ...


exercises.step.check(smo_step)

# %% [markdown] tags=["slide", "prediction"]
r"""
Now your step trains the SVM. The panel chooses each pair, and calls your function. On the right is every $\alpha$ that has moved, over a grey band that shows the right answer. **Copy code** gives you the whole loop.

> **Predict.** Once your step works, break it on purpose: delete the clip, and run both cells again. At which step will it first go wrong? Will $D$ end below the primal's minimum, 1.784, or above it?
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [7]}
panels.your_step(smo_step)

# %% [markdown] tags=["slide", "explanation"] after=["panels.your_step()", "panels.your_step(exercises._unclipped)"] shows=["With the clip, two multipliers fall to 0 at step 7 and stay there, and the line lies on the grey band.", "Without the clip, two multipliers drop into the shaded part below 0 at step 7. Their flowers are crossed out, and the line has slid off the grey band."]
r"""
The first six steps need no clip. At step 7, two multipliers go below 0 and stay there. $D$ ends at 1.916, *above* the primal's minimum. That is no success: weak duality is promised only while every $\alpha \ge 0$, and the line is not the SVM's. Put the clip back.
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

- The dual has one multiplier per point, and sees the data only through dot products. For separable data, its maximum is the primal's minimum: strong duality.
- $w = \sum_i \alpha_i t_i x_i$, and only a point on its edge can have $\alpha > 0$. That is why so few points matter.
- $\sum_i \alpha_i t_i = 0$ stops a multiplier from moving alone. Our SMO takes the pair that violates the KKT conditions most, and goes to the top of a parabola or to a bound.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Bishop, *Pattern Recognition and Machine Learning* (2006), section 7.1, "Maximum Margin Classifiers": the same dual, with $a_n$ for our $\alpha_i$.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 5.2, "The Lagrange dual problem": weak and strong duality, and Slater's condition, for any convex problem.

For practice, try [this lesson's problems](problems/08_svm_dual_smo_problems.ipynb).

Next: on the hard pair the multipliers would grow without end. The cure is to cap them, in [09 · Slack](09_slack.ipynb).
"""
