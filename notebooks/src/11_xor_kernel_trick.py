# %% [markdown] tags=["slide"]
r"""
# 11 · XOR and the kernel trick

**Can a plane solve XOR?**

A stair light has a switch at each end, and is on when exactly one of them is up. No straight line can learn that rule. You will keep the straight classifier, and move the points instead.
"""

# %% [markdown] tags=["slide"]
r"""
You will be able to choose features that separate the classes, and replace them with a kernel.

You need linear programs from [07 · Constrained optimization](07_constrained_optimization.ipynb), the dual from [08 · The dual and SMO](08_svm_dual_smo.ipynb), and the soft margin from [09 · Slack](09_slack.ipynb). About 65 minutes, and 20 more for the exercises and quiz. The optional parts add 5.
"""

# %% tags=["setup"]
import numpy as np
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.exercises import xor_kernel_trick as exercises
from chapter3lib.panels import xor_kernel_trick as panels
from chapter3lib.panels.xor_kernel_trick import separable

xor = c3.datasets.xor()

# %% [markdown] tags=["slide", "prediction"]
r"""
## Four points

A logic gate takes two inputs, each true ($+1$) or false ($-1$), so its whole world is the four corners of a square. **AND** is true when both inputs are, **OR** when at least one is, and XOR ("exclusive or") when exactly one is. You are the classifier: set a line so that the score $z = w \cdot x + b$ is positive at the true corners and negative at the false ones.

> **Predict.** For each of the three gates, how many corners can one line get right?
"""

# %% tags=["slide", "picture", "hide-input"] named={"angle": [45], "b": [-0.7, 0.7], "gate": ["AND", "OR", "XOR"]}
panels.gates()

# %% [markdown] tags=["slide", "explanation"] after=[{"angle": 45, "b": -0.7}, {"angle": 45, "b": 0.7, "gate": "XOR"}] shows=["AND: a slanted line cuts off the one true corner, and no corner is crossed out.", "XOR: a slanted line cuts off one false corner. The opposite false corner is crossed out."]
r"""
With $w$ at 45°, $b = -0.7$ solves AND and $b = 0.7$ solves OR: each has one odd corner, which a line can cut off. On XOR you are stuck at 3 of 4. Its true corners lie on one diagonal and its false corners on the other, and the diagonals cross. Exercise 2 turns that into a proof.
"""

# %% [markdown] tags=["slide"]
r"""
Here is a larger XOR problem, of 200 points: class 1 if the two coordinates differ in sign, class 0 if they agree.
"""

# %% tags=["picture", "code-apart"]
line = c3.LogisticRegression().fit(xor.X, xor.y)
print(f"test accuracy {line.score(xor.X_test, xor.y_test):.2f}")
c3.plot_decision_regions(line, xor.X, xor.y, **xor.names)
c3.show("Each XOR class fills two opposite quadrants. A straight boundary fails.")

# %% [markdown] tags=["slide"]
r"""
## Keep the classifier, move the points

From here on we call the $m$ measured features *inputs*. A **feature map** $\phi$ ("phi") turns the inputs $x$ into a new list of features $\phi(x)$, a point in **feature space**. The simplest kind keeps $x_1$ and $x_2$, and *lifts* each point off the page to a height $h$ computed from them:

$$\phi(x) = (x_1,\ x_2,\ h), \qquad z = w \cdot \phi(x) + b = w_1x_1 + w_2x_2 + w_3h + b.$$
"""

# %% [markdown] tags=["slide"]
r"""
The three axes are $x_1$, $x_2$ and $h$; $z$ is still the score. The points with $z = 0$ now form a plane, and a linear SVM finds it as it found a line. We try two heights: $x_1^2 + x_2^2$, which bends the page into a bowl, and $x_1x_2$, which twists it into a saddle.

The next panel calls this function each time that you change the model or move a point. `third` is the height that you choose from the menu. The panel draws what the function returns, and shows the numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.xor_kernel_trick import fit_lifted

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, **lift** multiplies the height, and the SVM is refitted as you go. **Turn** and **tilt** move only your eye. "Separable" says whether *any* plane parts the classes. With labels $t_i = \pm1$, that asks whether the constraints $t_iz_i \ge 1$ can all be met, which a linear program (LP) decides, as in [07 · Constrained optimization](07_constrained_optimization.ipynb). We start with new data, one ring inside another.

> **Predict.** Raise the lift to 1. Which ring climbs higher? A plane is flat: what shape will its boundary have on the right?
"""

# %% tags=["slide", "picture", "hide-input"] named={"lift": [0.02, 1], "turn": [0], "tilt": [0, 90]}
panels.lifting(fit=fit_lifted)

# %% [markdown] tags=["slide", "explanation"] after={"lift": 1} shows="The outer ring has climbed the bowl, and a nearly level plane lies between the rings. On the right the boundary is a circle."
r"""
The height is the squared distance from the origin, so the outer ring climbs higher, and a plane slides in between. The training accuracy goes from 0.565 to 1.000, and the boundary is a circle.

The readout **separable** says yes already at a lift of 0.02, since a large $w_3$ can make up for a small height. But the corridor is then only 0.02 wide, against 0.32 at a lift of 1.
"""

# %% [markdown] tags=["slide"]
r"""
With the lift at 1, set the tilt to 0 to look from the side. Then set it to 90 and the turn to 0: from above, the left picture becomes the right one.

Every lifted point lies on the bowl, so only the curve where the plane cuts the bowl matters. Its shadow on the floor is the boundary. The score is **linear in $\phi(x)$, but not in $x$**.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `fit_lifted`, change `x1**2 + x2**2` to `abs(x1) + abs(x2)`. Run that cell, and then the panel's cell, and raise the lift to 1. The surface now has four flat sides, so the boundary has four straight sides. The training accuracy is still 1.000. Then change it back.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### The boundary's equation (optional)

Put the height $x_1^2 + x_2^2$ into $z = 0$. If $w_3 = 0$, that is the old straight line. If not, divide by $w_3$ and complete both squares:

$$\left(x_1 + \frac{w_1}{2w_3}\right)^2 + \left(x_2 + \frac{w_2}{2w_3}\right)^2 = \frac{w_1^2 + w_2^2}{4w_3^2} - \frac{b}{w_3}.$$

When the right-hand side is positive, this is a circle. When it is negative, the plane misses the bowl, and every point gets the same class.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
### Bowl or saddle?

> **Predict.** Now for XOR. Will the bowl separate it? Will the saddle? Raise the lift and try each height. Then try the saddle on the rings.
"""

# %% tags=["slide", "picture", "hide-input"] named={"lift": [0, 1], "third": ["x₁² + x₂²", "x₁x₂"], "data": ["Rings", "XOR"]}
panels.lifting("XOR")

# %% [markdown] tags=["slide", "explanation"] after=[{"lift": 1}, {"lift": 1, "third": "x₁x₂"}] shows=["XOR on the bowl: both classes climb alike, and the boundary is one curve that parts them badly.", "XOR on the saddle: one class rises and the other sinks, the plane is nearly the floor, and the boundary follows the axes."]
r"""
Each height solves one problem and fails at the other. These are the training accuracies at $C = 100$.

| height | Rings | XOR |
|---|---|---|
| none | 0.565 | 0.670 |
| bowl, $x_1^2 + x_2^2$ | 1.000, separable | 0.625 |
| saddle, $x_1x_2$ | 0.695 | 0.995, separable |
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "any extra dimension helps"

A height has to suit the data. The rings differ in distance from the origin, which the bowl measures. The XOR classes differ in the sign of $x_1x_2$, so the saddle sends one down and the other up, and the floor itself parts them.

> **A common slip** is to show the bowl as the cure for XOR. The four corners $(\pm1, \pm1)$ all rise to the same height, 2: it is the same square, one floor up. The saddle is not the only cure, though. On the four corners, any height works whose two diagonals have different mean heights, so that they no longer cross. One is $\max(x_1, x_2)$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Two puzzles in the accuracies (optional)

Why does the saddle reach only 0.995 on XOR, if a perfect plane exists? Points near an axis hardly leave the floor, so the empty corridor is very thin. At $C = 100$ it costs less to accept one error and have a wider one.

And how can the bowl make XOR *worse*, when $w_3 = 0$ would give back the old line? The SVM is charged for slack, not for the number of errors, and less slack can come with more errors.
"""

# %% [markdown] tags=["slide"]
r"""
## The recipe

Map the training points. Fit a linear model. Map each new point **with the same $\phi$**. Predict.
"""

# %%
def lift(X):
    x1, x2 = X.T
    return np.column_stack([x1, x2, x1 * x2])  # try a height of your own


plane = c3.SVC(kernel="linear", C=100).fit(lift(xor.X), xor.y)
predicted = plane.predict(lift(xor.X_test))
print(f"test accuracy {np.mean(predicted == xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
In scikit-learn a pipeline chains the map to the model, so that you cannot forget the third step.
"""

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

pipeline = make_pipeline(FunctionTransformer(lift), SVC(kernel="linear", C=100))
print(f"test accuracy {pipeline.fit(xor.X, xor.y).score(xor.X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
## The price of not knowing

We chose $x_1x_2$ because we could see the data. With $m = 100$ inputs you cannot, so you might offer the model every **monomial**, or product of inputs, such as $x_3x_7^2$. Its degree is its number of factors, here 3.
"""

# %% [markdown] tags=["slide"]
r"""
How many have degree at most $d$? The count is "$m + d$ choose $d$", the number of ways to pick $d$ things out of $m + d$: in Python, `comb(m + d, d)`.
"""

# %%
from math import comb

for d in (1, 2, 3, 5):
    count = comb(100 + d, d)
    print(f"degree up to {d}: {count:>10,} features, {8 * count / 1e6:7.3f} MB a point")

# %% [markdown]
r"""
At 8 bytes a number, the features up to degree 5 of a thousand points would fill 772 GB.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why that count (optional)

Each monomial is a choice of $d$ factors, with repeats, from $m + 1$ things: the inputs, and the number 1 as padding. Write a choice as a row of $d$ stars, split into $m + 1$ groups by $m$ bars: with $m = 2$ and $d = 3$, the row `**||*` means $x_1$ twice, no $x_2$ and one 1, which is $x_1^2$. Any $d$ of the $m + d$ places can hold the stars.
"""

# %% [markdown] tags=["slide"]
r"""
## The trick

Look at what the SVM does with those features. Here is its dual, with one multiplier $\alpha_i$ for each of the $n$ training points, and $\phi(x)$ in place of $x$. Here $x_i$ and $x_j$ are whole points, while $x_1$ and $x_2$ are coordinates.

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_it_j\ \boxed{\phi(x_i) \cdot \phi(x_j)} \quad\text{subject to}\quad \sum_i \alpha_it_i = 0 \ \text{ and } \ 0 \le \alpha_i \le C.$$

Its weights are $w = \sum_i \alpha_it_i\,\phi(x_i)$. Put that into $z = w \cdot \phi(x) + b$, and take the dot product inside the sum:

$$z = \sum_i \alpha_it_i\ \boxed{\phi(x_i) \cdot \phi(x)} + b.$$
"""

# %% [markdown] tags=["slide"]
r"""
In training and in prediction, the features appear **only inside dot products**. So give that one number a name. The **kernel** of the map $\phi$ is the function of two points $x$ and $x'$

$$K(x, x') = \phi(x) \cdot \phi(x').$$

A name saves no work, unless there is a short way to compute it. Take two points in the plane, $x = (x_1, x_2)$ and $x' = (x'_1, x'_2)$, and square their ordinary dot product. First multiply out; then sort each term into a part from $x$ and a part from $x'$, sharing the 2 as $\sqrt2\sqrt2$:

$$\begin{aligned}
(x_1x'_1 + x_2x'_2)^2 &= x_1^2{x'_1}^2 + 2x_1x'_1x_2x'_2 + x_2^2{x'_2}^2 \\
&= (x_1^2)({x'_1}^2) + (\sqrt{2}\,x_1x_2)(\sqrt{2}\,x'_1x'_2) + (x_2^2)({x'_2}^2)
\end{aligned}$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The last line is a dot product of two lists of three. So

$$(x \cdot x')^2 = \phi(x) \cdot \phi(x') \qquad\text{for}\qquad \phi(x) = (x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2).$$

These features hold the saddle (the second) *and* the bowl (the first plus the third), and the left side never builds them. Computing $K$ in place of $\phi$ is the **kernel trick**.

The **polynomial kernel** $(x \cdot x' + r)^d$ goes further, with any degree $d = 1, 2, 3, \dots$ and a constant $r \ge 0$. The panel computes it by two routes. The long route adds up $\phi(x) \cdot \phi(x')$, one bar for each feature: the first starts at the dotted zero, and each of the others where the one above ended. The short route uses the kernel's formula, and its answer is the solid line.

> **Predict.** At $r = 0$ there are three features. Raise $r$: do the same three just change size, or do others appear? Then raise $d$, and drag the stars to try to make the two routes disagree.
"""

# %% tags=["slide", "picture", "hide-input"] named={"d": [2, 4], "r": [0, 1]}
panels.two_routes()

# %% [markdown] tags=["slide", "explanation"] after=[{"r": 1}, {"r": 1, "d": 4, "other": [2, -1.5]}] shows=["With r = 1 there are six bars, and the last ends on the kernel's line.", "With d = 4 and one star moved there are fifteen bars, some adding and some subtracting. The last still ends on the line."]
r"""
The last bar always ends on the line. With $d = 2$ and $r > 0$ there are 6 features, because the square now has terms of lower degree. Write $u$ for $x \cdot x'$:

$$(u + r)^2 = u^2 + 2ru + r^2.$$

Share each term between the two points, as before. The first gives the three features that we had, the second gives $\sqrt{2r}\,x_1$ and $\sqrt{2r}\,x_2$, and the third gives the constant feature $r$. With $d = 4$ the long route has 15 terms.
"""

# %% [markdown] tags=["slide"]
r"""
Each feature of the polynomial kernel is a monomial times a constant: those of degree exactly $d$ if $r = 0$, and all those up to $d$ otherwise. With 100 inputs, $d = 5$ and $r = 1$ it has 96,560,646 features. The short route is still one dot product of length 100, one addition and one power.
"""

# %% [markdown] tags=["slide"]
r"""
## An SVM that never sees its features

All that training needs is the kernel of every pair of training points. That $n \times n$ table is lesson 08's Gram matrix, with $K$ for the dot product: $G_{ij} = K(x_i, x_j)$. It is symmetric, as a dot product is. Build it both ways.
"""

# %%
def quadratic_features(X):
    x1, x2 = X.T
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])


def K(A, B):
    """The kernel of each row of A (down) with each row of B (across)."""
    return (A @ B.T) ** 2


features, G = quadratic_features(xor.X), K(xor.X, xor.X)
print("shape of G:", G.shape)
print("the same both ways:", np.allclose(G, features @ features.T))

# %% [markdown] tags=["slide"]
r"""
Now train twice: a linear SVM on the features, and a kernel SVM on the raw points. The second never builds $w$, so score the test points by hand with

$$z = \sum_i \alpha_it_i\,K(x_i, x) + b.$$
"""

# %% [markdown] tags=["slide"]
r"""
Only the support vectors have $\alpha_i > 0$, so only they enter the sum; `dual_coef_` holds their $\alpha_it_i$. In code, `kernel="poly"` is $(\gamma\,x \cdot x' + r)^d$, where $d$ is `degree`, $r$ is `coef0`, and $\gamma$ (`gamma`) scales the dot product. So the settings below ask for $(x \cdot x')^2$.
"""

# %%
explicit = c3.SVC(kernel="linear", C=1, tol=1e-10).fit(features, xor.y)
z_explicit = explicit.decision_function(quadratic_features(xor.X_test))

settings = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0, "C": 1}
model = c3.SVC(**settings, tol=1e-10).fit(xor.X, xor.y)
alpha_t, b = model.dual_coef_[0], model.intercept_[0]
z = K(xor.X_test, model.support_vectors_) @ alpha_t + b

print("all 2,000 scores agree within 1e-9:", np.abs(z - z_explicit).max() < 1e-9)
print(f"test accuracy {np.mean((z > 0) == xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
It is the same model, not an approximation to it. (It tests a little below the saddle, partly because $C$ is now 1: at $C = 100$ it reaches 0.98.) And you no longer have to choose between bowl and saddle. Here is scikit-learn, with the same settings on both data sets. (Both are centred on the origin. Rings that lie well away from it need the terms in $x_1$ and $x_2$, which $r > 0$ supplies.)
"""

# %%
for name, data in {"XOR": xor, "Rings": c3.datasets.rings()}.items():
    theirs = SVC(**settings).fit(data.X, data.y)
    print(f"{name}: test accuracy {theirs.score(data.X_test, data.y_test):.2f}")

# %% tags=["slide", "picture"]
c3.plot_decision_regions(model, xor.X, xor.y, **xor.names)
c3.show("The quadratic kernel's boundary on XOR: two curves that follow the axes.")

# %% [markdown] tags=["slide"]
r"""
> **A common slip** is to assume that `kernel="poly"` means $(x \cdot x' + 1)^d$. `SVC` defaults to $d = 3$, $r = 0$ and $\gamma = 1/(m\,\mathrm{Var}\,X)$, where $\mathrm{Var}\,X$ is the variance of all entries of $X$. It then tests at 0.48 on XOR, since every monomial of degree exactly 3 changes sign when $x$ becomes $-x$, and the class does not. The function `polynomial_kernel` defaults to $r = 1$ and $\gamma = 1/m$. Set all three yourself.

The trick is not free. It swaps a cost that grows with the number of features for one that grows with the number of points: $G$ has $n^2$ entries, and each prediction visits every support vector. With a million points and a few features, build the features.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** Turn four-point XOR by 45°, so that one class is at $(\pm1, 0)$ and the other at $(0, \pm1)$. Which height separates them: `"x1 * x2"`, `"x1**2 + x2**2"`, `"x1**2 - x2**2"` or `"x1 - x2"`?
"""

# %% tags=["exercise"]
answer = ...

exercises.turned.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Prove that no line solves four-point XOR. With $z = w_1x_1 + w_2x_2 + b$, add the scores of the true corners, $(1, -1)$ and $(-1, 1)$. Then add those of the false corners, $(1, 1)$ and $(-1, -1)$. Enter both sums. Before you check, finish the proof on paper: what sign would a separating line give each sum?
"""

# %% tags=["exercise"]
def diagonal_sums(w1, w2, b):
    true_sum = ...
    false_sum = ...
    return true_sum, false_sum


exercises.diagonals.check(diagonal_sums)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write the feature map of $(x \cdot x')^2$ for **three** inputs. Each point's features must come from that point alone. The columns may come in any order, as long as `phi(X) @ phi(X).T` equals `(X @ X.T) ** 2`.
"""

# %% tags=["exercise"]
def phi(X):
    """X has one row per point, and three columns. Return one row per point."""
    return ...


exercises.phi.check(phi)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- A plane in feature space can be a curve in the inputs. Map, fit a linear model, and map new points in the same way.
- The features must suit the problem: $x_1^2 + x_2^2$ suits the rings, and $x_1x_2$ suits XOR.
- An SVM needs only dot products. A kernel, $K(x, x') = \phi(x) \cdot \phi(x')$, supplies them without building $\phi$.
- Training needs the Gram matrix, $G_{ij} = K(x_i, x_j)$. Prediction is $z = \sum_i \alpha_it_i\,K(x_i, x) + b$.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.3, "Support Vector Machines": from added features to kernels, with little algebra.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 16.2, "The Kernel Trick": why it works for other models too, and the polynomial kernel of any degree.

For practice, try [this lesson's problems](problems/11_xor_kernel_trick_problems.ipynb).

Next: if the features are never built, there might as well be infinitely many. See [12 · The RBF kernel and γ](12_rbf_gamma.ipynb).
"""
