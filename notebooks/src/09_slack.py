# %% [markdown] tags=["slide"]
r"""
# 09 · Slack

**What can an SVM do when no line separates the classes?**

You will be able to state the soft-margin SVM, say what $C$ changes, and find its support vectors.

You need [05 · The regularization path](05_regularization_path.ipynb) and [06 · Maximum margin](06_max_margin.ipynb). About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 20.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import slack as exercises
from chapter3lib.panels import slack as panels
from chapter3lib.plotting.digits import draw_digits

hard = c3.datasets.hard_pair()

# %% [markdown] tags=["slide"]
r"""
## When the classes overlap

Each training point has a label $t = \pm 1$ and a score $z = w \cdot x + b$. The SVM of lesson 06 has a **hard margin**: it requires $tz \ge 1$ for every point. So each point must lie on or beyond its own margin line, which is $z = +1$ for one class and $z = -1$ for the other. *Beyond* means on the side away from the other class.

The next picture shows two species of iris, versicolor ($t = -1$) and virginica ($t = +1$). They are difficult to tell apart, so we call them the hard pair. (Here "hard" means difficult.) They overlap, so every line misclassifies some flowers. The hard-margin problem has no solution: it is *infeasible*.
"""

# %% tags=["slide", "picture"]
line = c3.LogisticRegression().fit(hard.X, hard.y)
c3.plot_decision_regions(line, hard.X, hard.y, **hard.names)
c3.show("Versicolor and virginica overlap: a few of each lie on the wrong side of a line.")

# %% [markdown] tags=["slide"]
r"""
## Slack and the hinge loss

So we allow $tz$ to be less than 1, and we measure how much is missing. That amount is the point's **slack**, $\xi$ ("xi"). The margin lines are still $z = \pm 1$, but training points may now lie between them. We say that such points are *inside the margin*. Here are four points.

| Where the point is | $tz$ | slack $\xi$ |
|---|---|---|
| beyond its margin line | 2 | 0 |
| on its margin line | 1 | 0 |
| inside the margin, on the correct side | 0.7 | 0.3 |
| on the wrong side of the decision boundary | −0.5 | 1.5 |

The slack is $1 - tz$, or 0 if that would be negative:

$$\xi = \max(0,\ 1 - tz).$$

This function of $tz$ is also called the **hinge loss**.
"""

# %% [markdown] tags=["slide"]
r"""
## The soft margin

We now want two things. We want little slack. We also want a large width, $2/\lVert w\rVert$, which means a small $\lVert w\rVert$. The **soft-margin** SVM chooses $w$ and $b$ to minimize this sum, called its *objective*:

$$\tfrac12\lVert w\rVert^2 + C\sum_i \xi_i.$$

The first term is the L2 penalty. The second is the total slack of the training points, multiplied by a positive number $C$ that you choose. A large $C$ makes the slack more important.

Logistic regression in lesson 05 had the same form, with its own loss, the log-loss, in place of the hinge loss. As there, **a small $C$ means strong regularization**: the penalty counts for more.
"""

# %% [markdown] tags=["slide"]
r"""
### Three points, by hand

Take three points with a single feature. Point number $i$ is written $x^{(i)}$; the $(i)$ is not a power. The points are $x^{(1)} = -1$, $x^{(2)} = 1$ and $x^{(3)} = 3$, with the labels $-1$, $+1$ and $+1$. Compare two models, both with $b = 0$.

| | $w = 1$ | $w = 0.5$ |
|---|---|---|
| the three $tz$ | 1, 1, 3 | 0.5, 0.5, 1.5 |
| total slack | 0 | 1 |
| penalty $\tfrac12 w^2$ | 0.5 | 0.125 |
| objective if $C = 1$ | **0.5** | 1.125 |
| objective if $C = 0.25$ | 0.5 | **0.375** |

With $C = 1$, the SVM chooses $w = 1$, which has no slack. With $C = 0.25$, it chooses $w = 0.5$: it accepts some slack, and gets twice the width. In both cases, no other $w$ and $b$ give a smaller objective.
"""

# %% [markdown] tags=["slide"]
r"""
## What $C$ changes

Back to the flowers. The next panel calls this function, which fits the SVM and computes the numbers that the panel shows. `decision_function` gives the scores $z$, `coef_` holds $w$, and a small `tol` asks for a precise solution. The argument `hard` switches the hard margin on; it is not the data set. `y.max()` is the label of the positive class.
"""

# %% tags=["function"]
from chapter3lib.panels.slack import fit_soft_margin

# %% [markdown] tags=["slide", "prediction"]
r"""
On the left, each flower that has slack is joined to its margin line. A longer segment means more slack. On the right, each flower's slack is plotted against its $tz$. Rings mark the support vectors, the points that decide the boundary. With a soft margin, these include every flower that has slack.

> **Predict.** You raise $C$ from 1 to 100. Does the width grow or shrink? How many of the 5 training errors go away?

Then lower $C$ to 0.01, and watch the test accuracy.
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.01, 0.0398, 0.1, 1, 100], "hard": [True], "data": ["hard pair", "easy pair"]}
panels.corridor(fit_soft_margin)

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 100}, {"C": 0.01}] shows=["At C = 100 the margin lines are close together and few flowers lie between them, but five are still on the wrong side.", "At C = 0.01 the margin is wider than the picture, and every flower lies in virginica's region."]
r"""
The width shrinks, but all 5 errors remain.

| $C$ | width | support vectors | training errors |
|---|---|---|---|
| 0.0398 | 1.94 | 56 | 3 |
| 0.1 | 1.36 | 42 | 5 |
| 1 | 0.75 | 20 | 5 |
| 100 | 0.33 | 11 | 5 |

For any data, raising $C$ never increases the width or the total slack. But the objective contains the *total slack*, not the *number* of errors. So a larger $C$ does not always give fewer errors: in the table, the smallest $C$ has the fewest.

At $C = 0.01$ the model underfits. It makes $w$ very small, and predicts the class with more training flowers, virginica, for every flower. The test accuracy drops to 0.38. On a real problem, choose $C$ by cross-validation.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** Add the line": "**A different function.** Suppose that we add the line", " Run that cell, and then the panel's cell.": ""}
r"""
> **Edit the function.** Add the line `"inside the margin": np.sum(np.abs(tz) < 1),` to `fit_soft_margin`, just above the line `"solver": "optimal",`. Run that cell, and then the panel's cell. The new number counts the flowers between the two margin lines: 17 at $C = 1$, and 7 at $C = 100$.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "slack means misclassified"

A point with a slack between 0 and 1 is still classified correctly. Count the flowers at $C = 1$, this time with scikit-learn's SVM.
"""

# %%
from sklearn.svm import SVC

model = SVC(kernel="linear", C=1, tol=1e-8).fit(hard.X, hard.y)
w, b = model.coef_[0], model.intercept_[0]
slack = np.maximum(0, 1 - hard.t * (hard.X @ w + b)).round(4)
print(np.sum(slack > 0), "have slack;", np.sum(slack > 1), "are misclassified")

# %% [markdown] tags=["slide"]
r"""
## Which points decide the boundary?

When the SVM is trained, it also finds one number $\alpha_i$ ("alpha") for each training point. This number says how much the point contributes to $w$. Multiply each point by its $\alpha$ and its label, and add up the results. You get the SVM's weights:

$$w = \sum_i \alpha_i t_i\, x^{(i)}.$$

The $\alpha$'s follow two rules. Each lies between 0 and $C$. And the sum of one class's $\alpha$'s equals the sum of the other's, so $\sum_i \alpha_i t_i = 0$.

You do not need the proof to use this result. It is in [08 · The dual and SMO](08_svm_dual_smo.ipynb), and an optional part below shows why $\alpha$ is at most $C$.
"""

# %% [markdown] tags=["slide"]
r"""
Check it on our three points, $-1$, $1$ and $3$. At $C = 1$, training gives them the $\alpha$'s 0.5, 0.5 and 0.

| point $x$ | label $t$ | $\alpha$ | $\alpha \cdot t \cdot x$ |
|---|---|---|---|
| −1 | −1 | 0.5 | 0.5 |
| 1 | +1 | 0.5 | 0.5 |
| 3 | +1 | 0 | 0 |

The last column adds up to $w = 1$, as we found before. At $C = 0.25$, no $\alpha$ may be above 0.25. The $\alpha$'s are then 0.25, 0.25 and 0, which gives $w = 0.5$.

The third point has $\alpha = 0$, so it adds nothing to $w$. The points with $\alpha > 0$ are the **support vectors**.
"""

# %% [markdown] tags=["slide", "prediction"] site={"Drag the top right flower towards the setosa, and follow its highlighted mark on the right.": "In [the web edition's playground](playground.html#model=linear&data=easy_pair&C=10&pick=59), you can drag the top right flower towards the setosa, and watch its $\\alpha$."}
r"""
The next panel shows the easy pair, setosa ($t = -1$) and versicolor (now $t = +1$). The support vectors have rings. The plot on the right shows each flower's $\alpha$ against its $tz$. One class's marks are drawn a little too high, and the other's a little too low, so that you can see both.

> **Predict.** A versicolor starts far from the boundary, and moves slowly towards the setosa. Does its $\alpha$ grow during the whole move?

Drag the top right flower towards the setosa, and follow its highlighted mark on the right.
"""

# %% tags=["slide", "picture", "hide-input"] named={"data": ["hard pair", "easy pair"]}
panels.multipliers()

# %% [markdown] tags=["slide", "explanation"] after=[{"points": [["moved", 59, [-0.6, -0.4]]]}, {"points": [["moved", 59, [-1.2, -1.0]]]}, {"data": "hard pair"}] shows=["The moved versicolor lies on its margin line, and its mark is a third of the way up to C, at tz = 1.", "The moved versicolor lies among the setosa, on the wrong side, and its mark is level with C.", "On the hard pair the marks form a step: at C where tz is below 1, at 0 where it is above 1, and in between only at 1."]
r"""
No. Its $\alpha$ stays at 0 until the flower reaches its margin line. Then the margin line moves with the flower, and $\alpha$ grows. When $\alpha$ reaches $C$, it stops growing, and the flower crosses its margin line. The last picture shows the same pattern on the hard pair.
"""

# %% [markdown] tags=["slide"]
r"""
The pattern holds for every soft-margin SVM.

| Where the point is | $tz$ | slack $\xi$ | $\alpha$ |
|---|---|---|---|
| beyond its margin line | above 1 | 0 | 0 |
| on its margin line | 1 | 0 | from 0 to $C$ |
| inside the margin, or on the wrong side | below 1 | above 0 | $C$ |

So every point with slack is a support vector. A point with $0 < \alpha < C$ must lie on its margin line. And since no $\alpha$ can be above $C$, a smaller $C$ limits how much any one point contributes to $w$.
"""

# %% [markdown] tags=["slide"]
r"""
## The support vectors of handwritten digits

scikit-learn comes with small pictures of handwritten digits. Each has 8 × 8 pixels, and each pixel is one feature. Pixel values run from 0 to 16, so we divide them by 16. We train an SVM to tell a 3 from an 8. Then, for each digit, we draw the four pictures with the smallest $tz$, and the four with the largest.
"""

# %%
from sklearn.datasets import load_digits

pixels, digit = load_digits(return_X_y=True)
keep = (digit == 3) | (digit == 8)
X, t = pixels[keep] / 16, np.where(digit[keep] == 8, 1, -1)
svm = SVC(kernel="linear", C=1, tol=1e-8).fit(X, t)
print(len(svm.support_), "support vectors among", len(X), "pictures")

# %% tags=["slide", "picture", "code-apart"]
order = np.argsort(t * svm.decision_function(X))  # from the smallest tz to the largest
threes, eights = X[order[t[order] == -1]], X[order[t[order] == 1]]
rows = [[*threes[:4], *eights[:4]], [*threes[-4:], *eights[-4:]]]
titles = ["Support vectors: the smallest tz", "Not support vectors: the largest tz"]
draw_digits(rows, titles, captions=["33338888", "33338888"])
c3.show("Two rows of 3s and 8s. The support vectors, above, are harder to tell apart.")

# %% [markdown] tags=["slide"]
r"""
The top row shows support vectors. These are the pictures that the SVM finds hardest: look how much some of the 3s resemble 8s. The bottom row shows the 3s and the 8s that are farthest from the boundary. They have $\alpha = 0$.

Only 33 of the 357 pictures are support vectors. If you trained on those 33 alone, you would get the same boundary.

The main path ends here. You can go straight to the [exercises](#Exercises).
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Hard and soft margins compared (optional)

In code, the hard margin is $C = \infty$. On the hard pair, our own SVM reports that there is no solution.
"""

# %% tags=["optional"]
from textwrap import fill

try:
    c3.SVC(kernel="linear", C=np.inf).fit(hard.X, hard.y)
except ValueError as error:
    print(fill(str(error), 80))

# %% [markdown] tags=["slide", "optional"]
r"""
With $C = 1$, our SVM finds the same line as scikit-learn's.
"""

# %% tags=["optional"]
ours = c3.SVC(kernel="linear", C=1, tol=1e-8).fit(hard.X, hard.y)
print(f"ours:   w = {ours.coef_[0].round(3)}, b = {ours.intercept_[0]:.3f}")
print(f"theirs: w = {w.round(3)}, b = {b:.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
You can also tick **hard margin** in the first panel. The easy pair (setosa and versicolor) has a hard-margin solution, and a large enough $C$ gives the same line.

On the hard pair, the line stops changing when $C$ is large. From $C = 100$ on, the line has the least total slack that is possible. It makes 5 errors. There is a line with only 2 errors, but it has more slack.

Every error has a slack of at least 1. So the total slack, 11.46 at $C = 1$, is an upper limit on the number of errors.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"At $C = 1$, drag the star around, and then far to the left.": "At $C = 1$, what if the outlier lay far to the left? You can drag it in [the web edition's playground](playground.html#model=linear&data=easy_pair&C=1&add=-1.1,-0.9,1&pick=66)."}
r"""
## One outlier (optional)

If a line *can* separate the classes, is there any reason to allow slack? The next panel shows the easy pair with one extra versicolor, the star, next to the setosa. Such an unusual point is called an *outlier*. Perhaps its label is wrong. The dotted line is the boundary without it.

> **Predict.** At $C = 1000$ the model classifies every flower correctly. Will it still do so at $C = 1$? Which boundary would you prefer for new flowers?

At $C = 1$, drag the star around, and then far to the left.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"C": [1, 1000]}
panels.outlier()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"C": 1}, {"C": 1, "stray": [-1.8, -0.1]}] shows=["At C = 1 the star is left on the wrong side, the margin is wide, and the boundary lies near the dotted line.", "With the star far out to the left, still at C = 1, the boundary has turned well away from the dotted line."]
r"""
At $C = 1000$, one flower in 67 cuts the width from 1.06 to 0.09, and the boundary is very close to the setosa. At $C = 1$ the model misclassifies the star. It accepts one training error, the width is 1.25, and the boundary is near the dotted line again.

Beyond its margin line, the star changes nothing. But far to the left it turns the boundary even at $C = 1$. Its term in $w$ is $\alpha t x$, and $C$ limits only $\alpha$, not $x$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Why $\alpha$ is at most $C$ (optional)

This part needs [07 · Constrained optimization](07_constrained_optimization.ipynb) and [08 · The dual and SMO](08_svm_dual_smo.ipynb). First write the soft margin as a problem with constraints, in which each $\xi_i$ is an unknown:

$$\min_{w,\,b,\,\xi}\ \tfrac12\lVert w\rVert^2 + C\sum_i \xi_i \quad\text{subject to}\quad t_i z_i \ge 1 - \xi_i \ \text{ and } \ \xi_i \ge 0.$$

The constraints say that $\xi_i$ is at least $1 - t_i z_i$, and at least 0. We are minimizing, so the best $\xi_i$ is the larger of these two numbers. That is the hinge loss, so this is the same problem as before.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to leave out $\xi_i \ge 0$. A point far on the correct side could then have *negative* slack, which would lower the objective. The hard pair has more virginica than versicolor, 39 flowers to 32. So raising $b$ would lower the objective without limit.

Another slip is to leave $b$ out of the score $z_i$. Without it, the 5 training errors at $C = 1$ become 22.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Each point has two constraints, so it gets two multipliers. The multiplier $\alpha_i \ge 0$ belongs to $1 - \xi_i - t_i z_i \le 0$. A new one, $\mu_i \ge 0$, belongs to $-\xi_i \le 0$. The Lagrangian is

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 + C\sum_i \xi_i - \sum_i \alpha_i\,(t_i z_i - 1 + \xi_i) - \sum_i \mu_i\,\xi_i.$$

Collect the terms that contain $\xi_i$ at the end:

$$\mathcal{L} = \tfrac12\lVert w\rVert^2 - \sum_i \alpha_i\,(t_i z_i - 1) + \sum_i (C - \alpha_i - \mu_i)\,\xi_i.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The first two terms are the Lagrangian of the hard margin. So minimizing over $w$ and $b$ gives $w = \sum_i \alpha_i t_i x^{(i)}$ and $\sum_i \alpha_i t_i = 0$, as in lesson 08.

In the last term, $\xi_i$ is multiplied by $C - \alpha_i - \mu_i$. This slope must be zero, or else $\mathcal{L}$ would have no minimum. So $\alpha_i = C - \mu_i$. Since $\mu_i \ge 0$, we get $\alpha_i \le C$. The last term is now zero, and we have lesson 08's dual with one new limit:

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_i t_j\; x^{(i)} \cdot x^{(j)} \quad\text{subject to}\quad \sum_i \alpha_i t_i = 0 \ \text{ and } \ \boxed{0 \le \alpha_i \le C}.$$

SMO needs only one change: it stops each step at $C$ as well as at 0.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The table of $\alpha$ against $tz$ follows from complementary slackness. This rule says that if the two sides of a constraint are not equal, its multiplier is zero.

- A point beyond its margin line has $t_i z_i > 1 - \xi_i$. So $\alpha_i = 0$.
- A point with slack has $\xi_i > 0$. So $\mu_i = 0$, and $\alpha_i = C$.

A support vector with $0 < \alpha < C$ is called **free**. It lies on its margin line, so it gives $b = t - w \cdot x$. A support vector with $\alpha = C$ need not lie on its margin line. If none is free, a whole range of $b$ can be optimal, and we take its middle.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A flower is already on the wrong side of the boundary. You move it twice as far from the boundary. The model is refitted, and still misclassifies it. Is its $\alpha$ now `"larger"`, `"smaller"` or the `"same"`?
"""

# %% tags=["exercise"]
answer = ...

exercises.runaway.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Suppose that one point's slack should count $c$ times as much as the others'. What is then the upper limit of its $\alpha$? You do not need the optional parts for this. Take the following function of the point's slack $\xi$ as given. In it, $\mu$ ("mu") is a number that cannot be negative.

$$\mathcal{L} = C c\,\xi - \alpha\,(tz - 1 + \xi) - \mu\,\xi.$$

First find the `slope`, the derivative of $\mathcal{L}$ with respect to $\xi$. Treat every other letter as a constant. You may assume that this slope is zero at the SVM's solution. Use that, and $\mu \ge 0$, to find the `cap`: the largest value that $\alpha$ can have.
"""

# %% tags=["exercise"]
def slope_and_cap(C, c, alpha, mu):
    slope = ...
    cap = ...
    return slope, cap


exercises.box.check(slope_and_cap)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write the soft-margin objective: the penalty, plus $C$ times the total slack. When the check accepts your function, call `soft_objective(w, b, hard.X, hard.t, 1)`. For the `w` and `b` that we fitted, it gives 15.029. Can you get a smaller value by changing `w` or `b` a little?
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

- A point's slack, or hinge loss, is $\xi = \max(0, 1 - tz)$. A point with a slack below 1 is still classified correctly.
- The soft-margin SVM minimizes $\tfrac12\lVert w\rVert^2$ plus $C$ times the total slack.
- Raising $C$ never increases the width or the total slack. It does not always lower the number of errors.
- Training gives each point a number $\alpha$ between 0 and $C$, and $w = \sum_i \alpha_i t_i x^{(i)}$. The points with $\alpha > 0$ are the support vectors. A point with slack has $\alpha = C$.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.2, "Support Vector Classifiers". Take care: their $C$ is a limit on the total slack, so it works the opposite way to ours.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 7.1.1, "Overlapping class distributions": the full proof.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3.2, "The SVM as a Penalization Method": other losses.

For practice, try [this lesson's problems](problems/09_slack_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [10 · More than two classes](10_multiclass.ipynb). The core course continues with [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb).
"""
