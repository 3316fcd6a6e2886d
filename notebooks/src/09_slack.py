# %% [markdown] tags=["slide"]
r"""
# 09 · Slack

**What if no corridor between the classes is empty?**

Some versicolor have longer petals than some virginica. To draw a line at all, you must let a few flowers into the corridor, and decide what that should cost.
"""

# %% [markdown] tags=["slide"]
r"""
You will be able to state the soft-margin SVM, tell slack from error, and explain $C$ both as a price and as a cap.

You need the log-loss and the L2 penalty from [05 · The regularization path](05_regularization_path.ipynb), the corridor from [06 · Maximum margin](06_max_margin.ipynb), complementary slackness from [07 · Constrained optimization](07_constrained_optimization.ipynb), and the dual from [08 · The dual and SMO](08_svm_dual_smo.ipynb). About 50 minutes, and 20 more for the exercises and quiz.
"""

# %% tags=["setup"]
from textwrap import fill

import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import slack as exercises
from chapter3lib.panels import slack as panels

hard = c3.datasets.hard_pair()

# %% [markdown] tags=["slide"]
r"""
## A rule that real data break

So far the SVM has had a hard margin: every flower must have $t_i z_i \ge 1$, which keeps it out of the corridor. For setosa and versicolor, that was possible. Here is the hard pair, versicolor ($t = -1$) and virginica ($t = +1$), with the line that logistic regression draws.
"""

# %% tags=["slide", "picture"]
line = c3.LogisticRegression().fit(hard.X, hard.y)
c3.plot_decision_regions(line, hard.X, hard.y, **hard.names)
c3.show("Versicolor and virginica overlap: a few of each lie on the wrong side of a line.")

# %% [markdown] tags=["slide"]
r"""
This is the pair on which SMO gave up in lesson 08. Ask `fit` for an empty corridor.
"""

# %%
try:
    c3.SVC(kernel="linear", C=np.inf).fit(hard.X, hard.y)
except ValueError as error:
    print(fill(str(error), 80))

# %% [markdown]
r"""
The two species overlap, so every line leaves some flower on the wrong side. The constraints contradict each other, and the problem is *infeasible*: it does not have a poor solution, it has none.
"""

# %% [markdown] tags=["slide"]
r"""
## Let points break the rule, at a price

Give each point an allowance $\xi_i$ ("xi"), its **slack**, by which its $t_i z_i$ may fall short of 1. Then charge $C$ for each unit of slack:

$$\min_{w,\,b,\,\xi}\ \tfrac12\lVert w\rVert^2 + C\sum_i \xi_i \quad\text{subject to}\quad t_i z_i \ge 1 - \xi_i \ \text{ and } \ \xi_i \ge 0.$$

This is the **soft-margin** SVM. It is always feasible, because any line will do once the allowances are large enough. The first term wants a wide corridor, the second wants little slack, and you set the exchange rate $C$. (Slack is a shortfall. It is not the room to spare of "complementary slackness".)

> **A common slip** is to leave out $\xi_i \ge 0$. Points far on their own side could then claim *negative* slack, and be paid for it. The hard pair has more virginica than versicolor, so raising $b$ would lower the objective without limit. Keep $b$ in $z_i$, too: without it, the 5 training errors at $C = 1$ become 22.
"""

# %% [markdown] tags=["slide"]
r"""
How much slack does a point take? Fix $w$ and $b$. The two constraints say $\xi_i \ge 1 - t_i z_i$ and $\xi_i \ge 0$. Slack has a price, so the best $\xi_i$ is the smallest that meets both:

$$\xi_i = \max(0,\ 1 - t_i z_i).$$

This function of $tz$ is the **hinge loss**, named for its shape. Put it into the objective, and the constraints are gone:

$$\min_{w,\,b}\ \underbrace{C\sum_i \max(0,\ 1 - t_i z_i)}_{\text{fit the data}} \ +\ \underbrace{\tfrac12\lVert w\rVert^2}_{\text{keep } w \text{ small}}.$$

Compare this with $CJ + \tfrac12\lVert w\rVert^2$ from [05 · The regularization path](05_regularization_path.ipynb). It is the same L2 penalty and the same $C$, with the hinge in place of the log-loss, $\log(1 + e^{-tz})$. The hinge is exactly 0 beyond $tz = 1$ and the log-loss never is, which is why the SVM can ignore some points altogether, and logistic regression cannot. Here are the slacks at the optimum for $C = 1$.
"""

# %% tags=["slide"]
model = c3.SVC(kernel="linear", C=1, tol=1e-8).fit(hard.X, hard.y)
w, b = model.coef_[0], model.intercept_[0]

tz = hard.t * (hard.X @ w + b)
slack = np.maximum(0, 1 - tz)
print(f"width {2 / np.linalg.norm(w):.2f}, total slack {slack.sum():.2f}")

# %% [markdown]
r"""
scikit-learn solves the same problem, and finds the same corridor.
"""

# %%
from sklearn.svm import SVC

theirs = SVC(kernel="linear", C=1, tol=1e-8).fit(hard.X, hard.y)
print(f"ours:   w = {w.round(3)}, b = {b:.3f}")
print(f"theirs: w = {theirs.coef_[0].round(3)}, b = {theirs.intercept_[0]:.3f}")

# %% [markdown] tags=["slide"]
r"""
## Setting the price

The next panel calls this function each time that you move a slider or a flower. It draws the model that the function returns, and shows the numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.slack import fit_soft_margin

# %% [markdown] tags=["slide", "prediction"]
r"""
On the left below, a segment joins each flower that has slack to its edge, the line $z = t$. Slack is measured in score, and a score is a distance multiplied by $\lVert w\rVert$, so the segment's length is $\xi_i/\lVert w\rVert$. The ringed support vectors now include all of these. On the right, every flower sits on the hinge.

> **Predict.** You raise $C$ from 1 to 100, so that slack costs a hundred times as much. Does the corridor get wider or narrower? And how many of the 5 training errors go away?

Then go the other way, to 0.1 and on to 0.01, and watch the test accuracy. (Panels show it so that you can see what a setting does. On a real problem, choose by cross-validation.)
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.01, 0.0398, 0.1, 1, 100], "hard": [True], "data": ["hard pair", "easy pair"]}
panels.corridor(fit_soft_margin)

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 100}, {"C": 0.01}] shows=["At C = 100 the corridor is narrow and few flowers stand in it, but five are still on the wrong side.", "At C = 0.01 the corridor is wider than the picture, and every flower lies in virginica's region."]
r"""
Expensive slack makes the corridor narrow. But the count of errors does not fall.

| $C$ | width | support vectors | training errors |
|---|---|---|---|
| 0.0398 | 1.94 | 56 | 3 |
| 0.1 | 1.36 | 42 | 5 |
| 1 | 0.75 | 20 | 5 |
| 100 | 0.33 | 11 | 5 |

The SVM pays for the *total slack*, not for the *count* of errors: a line with only 2 errors exists, but it needs more slack. From $C = 100$ on, the line has the least total slack, and no longer moves.

At $C = 0.01$ slack is so cheap that the model shrinks $w$, and lets $b$, which is free of charge, name the larger class: virginica, 39 flowers to 32. Every flower is called virginica, and the test accuracy drops to 0.38 (only 11 of the 29 test flowers are virginica).
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** Add the line `"inside the corridor": np.sum(np.abs(tz) < 1),` to the numbers in `fit_soft_margin`. Run that cell, and then the panel's cell. The new number counts the flowers between the two edges: 17 at $C = 1$, and 7 at $C = 100$.
"""

# %% [markdown] tags=["slide"]
r"""
Tick **hard margin** to forbid slack, and the hard pair has no solution. The easy pair has one, and a large enough $C$ gives that same line.

At the other end, the penalty on $w$ outweighs the data. As for logistic regression, **a small $C$ means strong regularization**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## One stray flower

If the classes *can* be separated, is there any reason to allow slack? Here is the easy pair again, with one extra versicolor, the star, right beside the setosa. Perhaps it was mislabelled. The dotted line is the boundary without it.

> **Predict.** At $C = 1000$ the model gets every flower right. As you lower $C$, will it keep doing so? Which boundary would you rather use on new flowers? At $C = 1$, drag the star about, and then far out to the left.
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [1, 1000]}
panels.outlier()

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 1}, {"C": 1, "stray": [-1.8, -0.1]}] shows=["At C = 1 the star is left on the wrong side, the corridor is wide, and the boundary lies near the dotted line.", "With the star far out to the left, still at C = 1, the boundary has turned well away from the dotted line."]
r"""
At $C = 1000$, one flower in 67 cuts the width from 1.06 to 0.09, and puts the boundary up against the setosa. At $C = 1$ it is cheaper to give that flower up: the model accepts one training error, the width is 1.25, and the boundary is back near the dotted line.

Clear of its edge, the star changes nothing. But a small $C$ does not make it harmless everywhere. Far out to the left it turns the boundary even at $C = 1$, like a small weight on a long lever.
"""

# %% [markdown] tags=["slide"]
r"""
## How hard can one point pull?

What does $C$ do to a point's pull on the line? Derive the dual as in lesson 08, with one more family of constraints. The multiplier $\alpha_i \ge 0$ now belongs to $1 - \xi_i - t_i z_i \le 0$, and a new one, $\mu_i \ge 0$, to $-\xi_i \le 0$:

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 + C\sum_i \xi_i - \sum_i \alpha_i\,(t_i z_i - 1 + \xi_i) - \sum_i \mu_i\,\xi_i.$$

Collect the terms in $\xi_i$, and what remains is the hard margin's Lagrangian:

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 - \sum_i \alpha_i\,(t_i z_i - 1) + \sum_i (C - \alpha_i - \mu_i)\,\xi_i.$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
So $w$ and $b$ give what they gave before: $w = \sum_i \alpha_i t_i x_i$, in which each point pulls with strength $\alpha_i$, and $\sum_i \alpha_i t_i = 0$. In $\xi_i$, as in $b$, $\mathcal{L}$ is a straight line. Unless its slope, $C - \alpha_i - \mu_i$, is zero, you could send $\mathcal{L}$ to $-\infty$. Hence $\alpha_i = C - \mu_i$, and since $\mu_i \ge 0$, $\ \alpha_i \le C$.

With that slope at zero the last sum vanishes, and we get the same dual, with one change:

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_i t_j\; x_i \cdot x_j \quad\text{subject to}\quad \sum_i \alpha_i t_i = 0 \ \text{ and } \ \boxed{0 \le \alpha_i \le C}.$$

All of slack comes down to this box: **no point may pull harder than $C$.** For SMO it is a second bound: each step is clipped at $C$ as well as at 0, and a point at either bound cannot be picked to move past it. Forget the cap, and you have the dual that rose for ever on the hard pair.

> **Predict.** Back on the easy pair, you drag a far versicolor slowly across to the setosa. Does its $\alpha$ grow steadily along the way? Follow its highlighted mark on the right. Then look at the hard pair.
"""

# %% tags=["slide", "picture", "hide-input"] named={"data": ["hard pair", "easy pair"]}
panels.multipliers()

# %% [markdown] tags=["slide", "explanation"] after=[{"points": [["moved", 59, [-0.6, -0.4]]]}, {"points": [["moved", 59, [-1.2, -1.0]]]}, {"data": "hard pair"}] shows=["The moved versicolor lies on its edge, and its mark is a third of the way up to C, at tz = 1.", "The moved versicolor lies among the setosa, on the wrong side, and its mark is level at C.", "On the hard pair the marks form a step: at C where tz is below 1, at 0 where it is above 1, and in between only at 1."]
r"""
No. Its $\alpha$ stays at 0 until the flower reaches its edge. Then the flower pushes the edge ahead of it, and its $\alpha$ rises. Once $\alpha$ reaches $C$, the flower can push no harder. It crosses its edge, and $\alpha$ stays at $C$ for as long as it has slack. On the hard pair, every flower lies on the same step-shaped path.
"""

# %% [markdown] tags=["slide"]
r"""
### Four places for a point

Complementary slackness, from [07 · Constrained optimization](07_constrained_optimization.ipynb), says that a constraint with room to spare has a multiplier of zero. Apply it to each of a point's two constraints.

- A point outside the corridor, on its own side, has room to spare in $t_i z_i \ge 1 - \xi_i$. So $\alpha_i = 0$.
- A point with $\xi_i > 0$ has room to spare in $\xi_i \ge 0$. So $\mu_i = 0$, and $\alpha_i = C$.

Only on its edge can a point be in between. Every point with slack is a support vector. A point on its edge may or may not be.
"""

# %% [markdown] tags=["slide"]
r"""
| Where the point is | $tz$ | slack $\xi$ | pull $\alpha$ |
|---|---|---|---|
| clear of its edge | above 1 | 0 | 0 |
| on its edge | 1 | 0 | from 0 to $C$ |
| inside, on its own side | between 0 and 1 | between 0 and 1 | $C$ |
| on the wrong side | 0 or below | 1 or more | $C$ |

So lesson 08's $b = t_s - w \cdot x_s$ no longer holds for every support vector. Use the **free** ones, those with $0 < \alpha < C$: they are sure to be on their edge. (If none is free, a whole range of $b$ can be optimal, and we take its middle.)
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "slack means misclassified"

Count the four kinds in the model that we fitted at $C = 1$.
"""

# %%
tz = tz.round(6)  # so that "on its edge" survives rounding error
print("clear of its edge:      ", np.sum(tz > 1))
print("on its edge:            ", np.sum(tz == 1))
print("inside, on its own side:", np.sum((tz > 0) & (tz < 1)))
print("on the wrong side:      ", np.sum(tz <= 0))

# %% [markdown]
r"""
So 17 flowers have slack, and only 5 of them are wrong. The other 12 are classified correctly, and pay for being too close. (Our solver gives $\alpha = 0$ to one of the four on an edge, hence 20 support vectors.) Since every error has $\xi \ge 1$, the total slack, 11.46, is an upper bound on the number of errors, and no more than that.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A flower is already on the wrong side. You drag it twice as far into the other class. The model is refitted, and still gets it wrong. Is its $\alpha$ now `"larger"`, `"smaller"` or the `"same"`?
"""

# %% tags=["exercise"]
answer = ...

exercises.runaway.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Some mistakes matter more than others. Give point $i$ a weight $c_i$, so that the objective becomes $\tfrac12\lVert w\rVert^2 + C\sum_i c_i\,\xi_i$. On paper, write the Lagrangian, and find its slope $\partial\mathcal{L}/\partial\xi_i$. From that, find the cap on $\alpha_i$. Enter both formulas.
"""

# %% tags=["exercise"]
def slope_and_cap(C, c, alpha, mu):
    slope = ...
    cap = ...
    return slope, cap


exercises.box.check(slope_and_cap)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write the soft-margin objective in its hinge form. Once it passes, call `soft_objective(w, b, hard.X, hard.t, 1)`: at the optimum that we fitted it gives 15.029. Try to beat that by nudging `w` or `b`.
"""

# %% tags=["exercise"]
def soft_objective(w, b, X, t, C):
    """X has one row per point, and t holds their labels, −1 or +1."""
    return ...


exercises.soft_objective.check(soft_objective)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- Slack, $\xi = \max(0, 1 - tz)$, lets a point's $tz$ fall short of 1. With it, the SVM is the hinge loss plus an L2 penalty.
- $C$ is the price of slack. Raising it never widens the corridor, and never adds to the total slack. It need not lower the count of errors.
- In the dual, $C$ is a cap on each point's pull: $0 \le \alpha \le C$.
- A point is wrong only when its slack reaches 1.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.2, "Support Vector Classifiers": slack in pictures. Take care: their $C$ is a budget for slack, so it works the opposite way to ours.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 7.1.1, "Overlapping class distributions": the dual and its box, step by step.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3.2, "The SVM as a Penalization Method": the hinge beside other losses.

For practice, try [this lesson's problems](problems/09_slack_problems.ipynb).

Next: you can now split any two species, but Iris has three. See [10 · More than two classes](10_multiclass.ipynb).
"""
