# %% [markdown] tags=["slide"]
r"""
# 11 · XOR and the kernel trick

**How can a linear model draw a curved boundary?**

You will be able to add features that separate the classes, and then replace those features with a kernel.

You need the soft-margin SVM and its numbers $\alpha$, from [09 · Slack](09_slack.ipynb). About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 30.
"""

# %% tags=["setup"]
import numpy as np
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.exercises import xor_kernel_trick as exercises
from chapter3lib.panels import xor_kernel_trick as panels
from chapter3lib.panels.xor_kernel_trick import separable

xor = c3.datasets.xor()

# %% [markdown] tags=["slide"]
r"""
## A problem that no line solves

In the **XOR** ("exclusive or") problem, a point is in class 1 if exactly one of its two coordinates is positive. Otherwise it is in class 0. No straight line separates these classes. The picture shows the line that logistic regression finds.
"""

# %% tags=["picture", "code-apart"]
line = c3.LogisticRegression().fit(xor.X, xor.y)
c3.plot_decision_regions(line, xor.X, xor.y, **xor.names)
c3.show("Each XOR class fills two opposite quadrants. A straight boundary fails.")

# %% [markdown] tags=["slide"]
r"""
## Add a feature

Take four XOR points. As before, class 1 has the label $t = +1$, and class 0 has $t = -1$. Compute a third feature, $h = x_1x_2$, for each.

| $(x_1, x_2)$ | label $t$ | $h = x_1x_2$ |
|---|---|---|
| $(1, 1)$ | −1 | 1 |
| $(-1, -1)$ | −1 | 1 |
| $(1, -1)$ | +1 | −1 |
| $(-1, 1)$ | +1 | −1 |

Now the score $z = -h$ classifies all four correctly.

From here on, we call the measured features *inputs*. A **feature map** $\phi$ ("phi") turns the inputs into a new list of features. Ours is $\phi(x) = (x_1, x_2, h)$. The new points lie in **feature space**, which here has three dimensions.
"""

# %% [markdown] tags=["slide"]
r"""
We train an ordinary linear SVM on the new features. Its score is $z = w_1x_1 + w_2x_2 + w_3h + b$, and its decision boundary, where $z = 0$, is a flat plane in feature space. To classify a new point, we apply **the same $\phi$** to it first.

The next panel calls this function. `third` chooses the formula for $h$, and `lift` is a number from 0 to 1 that multiplies $h$. `X.T` gives the columns of `X`, and `column_stack` joins columns into a table. After the fit, `coef_[0]` is $w$, and `intercept_[0]` is $b$.
"""

# %% tags=["function"]
from chapter3lib.panels.xor_kernel_trick import fit_lifted

# %% [markdown] tags=["slide", "prediction"]
r"""
We start with other data: one ring inside another. The third feature is $h = x_1^2 + x_2^2$. The left picture shows feature space, with $h$ pointing up. The right picture shows the inputs. The word after **separable** says whether any plane can separate the classes. (LP, linear programming, is the method that checks this.)

> **Predict.** You raise **lift** from 0 to 1. Which ring moves up more? What shape will the boundary have on the right?

The sliders **turn** and **tilt** change only your view.
"""

# %% tags=["slide", "picture", "hide-input"] named={"lift": [0.02, 1], "turn": [0], "tilt": [0, 90]}
panels.lifting(fit=fit_lifted)

# %% [markdown] tags=["slide", "explanation"] after={"lift": 1} shows="The outer ring has moved up more than the inner one, and a nearly level plane lies between them. On the right the boundary is a circle."
r"""
This $h$ is the squared distance from the origin. So the outer ring moves up more, and a plane fits between the rings. The training accuracy goes from 0.565 to 1.000.

The points lie on a surface shaped like a bowl, and the plane cuts this surface. Seen from above, the cut is a circle. So **a flat boundary in feature space can be a curved boundary in the inputs**.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `fit_lifted`, change": "**A different function.** Suppose that in `fit_lifted` we change", " Then change it back.": "", " Run that cell, and then the panel's cell, and raise the lift to 1. The boundary now has": " At a lift of 1, the boundary then has"}
r"""
> **Edit the function.** In `fit_lifted`, change `x1**2 + x2**2` to `abs(x1) + abs(x2)`. Run that cell, and then the panel's cell, and raise the lift to 1. The boundary now has four straight sides. The training accuracy is still 1.000. Then change it back.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
### The same features on XOR

The next panel opens with the XOR data. Its menu **feature h** offers both formulas.

> **Predict.** You raise the lift to 1. With $h = x_1^2 + x_2^2$, does one class move up more than the other? What happens with $h = x_1x_2$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"lift": [0, 1], "third": ["x₁² + x₂²", "x₁x₂"], "data": ["Rings", "XOR"]}
panels.lifting("XOR")

# %% [markdown] tags=["slide", "explanation"] after=[{"lift": 1}, {"lift": 1, "third": "x₁x₂"}] shows=["XOR with x₁² + x₂²: both classes move up alike, and the boundary is one curve that separates them badly.", "XOR with x₁x₂: one class moves up and the other down, the plane is nearly level, and the boundary follows the axes."]
r"""
With $x_1^2 + x_2^2$, both classes move up in the same way, and no plane separates them. With $x_1x_2$, one class moves up and the other moves down, so the plane $h = 0$ separates them. The SVM's plane is slightly different. Its soft margin accepts one error in return for a larger width, so the training accuracy is 0.995.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "any extra feature helps"

The new feature must suit the data. All four XOR points in our table have $x_1^2 + x_2^2 = 2$, so that feature cannot tell them apart. Here are the panel's training accuracies. The first row has a lift of 0, and the others have a lift of 1.

| third feature | Rings | XOR |
|---|---|---|
| none | 0.565 | 0.670 |
| $x_1^2 + x_2^2$ | 1.000 | 0.625 |
| $x_1x_2$ | 0.695 | 0.995 |
"""

# %% [markdown] tags=["slide"]
r"""
## A feature map in code

There are three steps. Apply $\phi$ to the training points. Fit a linear model. Apply the same $\phi$ to each new point before you predict. In this code, $\phi$ is a function named `lift`. It is not the panel's slider.
"""

# %% site={"  # try a third feature of your own": ""}
def lift(X):
    x1, x2 = X.T
    return np.column_stack([x1, x2, x1 * x2])  # try a third feature of your own


plane = c3.SVC(kernel="linear", C=100).fit(lift(xor.X), xor.y)
predicted = plane.predict(lift(xor.X_test))
print(f"test accuracy {np.mean(predicted == xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
In scikit-learn, a *pipeline* joins the feature map to the model, so that you cannot forget the third step. `FunctionTransformer` makes our function a step of the pipeline.
"""

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

pipeline = make_pipeline(FunctionTransformer(lift), SVC(kernel="linear", C=100))
print(f"test accuracy {pipeline.fit(xor.X, xor.y).score(xor.X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
## Too many features

We chose $x_1x_2$ by looking at a picture. With many inputs, you cannot see which feature you need. You could give the model every product of inputs, such as $x_1x_2$ or $x_3x_7^2$. But 100 inputs give 96,560,646 products of up to five factors. That is too many to compute for every point.

The rest of this lesson shows how an SVM can use all these features without computing them. There are two steps:

1. The SVM needs only the *dot products* of the points' features.
2. There is a short way to compute those dot products.
"""

# %% [markdown] tags=["slide"]
r"""
## The score needs only dot products

Recall from lesson 09 that training gives each point $x^{(i)}$ a number $\alpha_i$ between 0 and $C$. (The $(i)$ is the point's number, not a power.) To get $w$, multiply each point by its $\alpha$ and its label, and add up the results. With a feature map, this is $w = \sum_i \alpha_it_i\,\phi(x^{(i)})$.

Here is a case with one input, and $\phi(x) = (x, x^2)$. The $\alpha$'s come from training an SVM.

| $x^{(i)}$ | $t_i$ | $\alpha_i$ | $\phi(x^{(i)})$ | $\alpha_it_i\,\phi(x^{(i)})$ |
|---|---|---|---|---|
| −1 | +1 | 1 | $(-1, 1)$ | $(-1, 1)$ |
| 0 | −1 | 2 | $(0, 0)$ | $(0, 0)$ |
| 1 | +1 | 1 | $(1, 1)$ | $(1, 1)$ |

The last column adds up to $w = (0, 2)$. Training also gives $b = -1$.
"""

# %% [markdown] tags=["slide"]
r"""
The new point $x = 2$ has the features $(2, 4)$. Its score is $z = 0 \cdot 2 + 2 \cdot 4 - 1 = 7$.

We can get the same score without $w$. Take the dot product of $(2, 4)$ with each training point's features. The first is $(-1, 1) \cdot (2, 4) = 2$. The results are 2, 0 and 6. Multiply each by its $\alpha_it_i$, add them up, and add $b$. This gives $1 \cdot 2 - 2 \cdot 0 + 1 \cdot 6 - 1 = 7$ again.

This always works. Put the sum for $w$ into $z = w \cdot \phi(x) + b$, and multiply out:

$$z = \sum_i \alpha_it_i\ \phi(x^{(i)}) \cdot \phi(x) + b.$$

Training, too, needs only dot products, between pairs of training points. [08 · The dual and SMO](08_svm_dual_smo.ipynb) proves this.
"""

# %% [markdown] tags=["slide"]
r"""
## The trick

So the SVM never needs the features themselves, only their dot products. Let $x$ and $x'$ be two points (the mark $'$ is not a derivative). The dot product of their features is called the **kernel**: $K(x, x') = \phi(x) \cdot \phi(x')$. Some kernels can be computed straight from the inputs, with much less work.

Try $\phi(x) = (x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2)$, with the points $x = (1, 2)$ and $x' = (3, 1)$.

- **The long way.** The features are $(1,\ 2\sqrt2,\ 4)$ and $(9,\ 3\sqrt2,\ 1)$. Their dot product is $9 + 12 + 4 = 25$.
- **The short way.** The dot product of the inputs is $1 \cdot 3 + 2 \cdot 1 = 5$. Its square is 25.
"""

# %% [markdown] tags=["slide"]
r"""
The two ways agree for any two points. To see why, multiply out the square, and then write the 2 as $\sqrt2 \cdot \sqrt2$:

$$\begin{aligned}
(x_1x'_1 + x_2x'_2)^2 &= x_1^2{x'_1}^2 + 2x_1x'_1x_2x'_2 + x_2^2{x'_2}^2 \\
&= (x_1^2)({x'_1}^2) + (\sqrt{2}\,x_1x_2)(\sqrt{2}\,x'_1x'_2) + (x_2^2)({x'_2}^2)
\end{aligned}$$

The last line is $\phi(x) \cdot \phi(x')$. In our example, its three terms were 9, 12 and 4.

So this feature map has the kernel $K(x, x') = (x \cdot x')^2$. Computing $K$ directly, without computing any features, is the **kernel trick**.
"""

# %% [markdown] tags=["slide"]
r"""
The **polynomial kernel** is the general form: $K(x, x') = (x \cdot x' + r)^d$. You choose a whole number $d$, the *degree*, and a constant $r \ge 0$.

- With $r = 0$, its features are all the products of exactly $d$ inputs, each multiplied by a constant. An input may appear more than once, as in $x_1^2$.
- With $r > 0$, they also include the products of fewer inputs.

So with 100 inputs, $d = 5$ and $r = 1$, the SVM uses all 96,560,646 features. But each value of $K$ takes only one dot product of the inputs, one addition and one power.
"""

# %% [markdown] tags=["slide"]
r"""
## A kernel SVM

Write $K$ for the dot product in the score:

$$z = \sum_i \alpha_it_i\,K(x^{(i)}, x) + b.$$

Only the support vectors have $\alpha_i > 0$, so the sum needs only them.

To find the $\alpha$'s, training uses the kernel of every pair of training points. This table is the **Gram matrix** $G$, with $G_{ij} = K(x^{(i)}, x^{(j)})$. For $n$ training points it has $n$ rows and $n$ columns. So a kernel SVM is slow when there are very many training points.
"""

# %% [markdown] tags=["slide"]
r"""
In scikit-learn, `degree` is $d$ and `coef0` is $r$. scikit-learn also multiplies the dot product by a number `gamma`. We set that to 1, to get our formula. We fit the kernel $(x \cdot x')^2$ to XOR, and compute the test scores ourselves. `dual_coef_[0]` holds each support vector's $\alpha t$. `decision_function` gives scikit-learn's own scores, and `allclose` checks that ours are the same, apart from rounding.
"""

# %%
model = SVC(kernel="poly", degree=2, gamma=1, coef0=0, C=1).fit(xor.X, xor.y)
alpha_t, b = model.dual_coef_[0], model.intercept_[0]  # α·t of each support vector
K = (xor.X_test @ model.support_vectors_.T) ** 2  # one row for each test point
z = K @ alpha_t + b
print("same scores as scikit-learn:", np.allclose(z, model.decision_function(xor.X_test)))
print(f"test accuracy {np.mean((z > 0) == xor.y_test):.2f}")

# %% tags=["slide", "picture"]
c3.plot_decision_regions(model, xor.X, xor.y, **xor.names)
c3.show("The quadratic kernel's boundary on XOR: two curves that follow the axes.")

# %% [markdown] tags=["slide"]
r"""
The boundary follows the axes closely, and we did not have to choose the feature $x_1x_2$. With the same $C$, a linear SVM on the features $(x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2)$ would find exactly this model. Our earlier model, with the test accuracy 0.99, had other features and a larger $C$.

The main path ends here. You can go straight to the [exercises](#Exercises).
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## AND, OR and XOR (optional)

The name XOR comes from logic. A *logic gate* has two inputs, each true ($+1$) or false ($-1$). So there are four possible points. **AND** is true when both inputs are true. **OR** is true when at least one is. XOR is true when exactly one is.

In the panel, you choose the line. The score $z = w \cdot x + b$ should be positive at the true points, and negative at the false ones.

> **Predict.** For each of the three gates, how many points can one line classify correctly?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"angle": [45], "b": [-0.7, 0.7], "gate": ["AND", "OR", "XOR"]}
panels.gates()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"angle": 45, "b": -0.7}, {"angle": 45, "b": 0.7, "gate": "XOR"}] shows=["AND: a slanted line cuts off the one true corner, and no corner is crossed out.", "XOR: a slanted line cuts off one false corner. The opposite false corner is crossed out."]
r"""
With $w$ at 45°, $b = -0.7$ solves AND and $b = 0.7$ solves OR. In both, one corner differs from the other three, and a line can separate it from them.

On XOR the best result is 3 of 4. Its true points lie on one diagonal, its false points lie on the other, and the two diagonals cross. Exercise 2 turns this into a proof.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about the third feature (optional)

The product $x_1x_2$ is not the only feature that solves XOR. On the four corners $(\pm1, \pm1)$, a feature works if its mean is different for the two classes. One example is $\max(x_1, x_2)$.

The readout **separable** asks whether some plane has $tz \ge 1$ for every point. A linear program (LP) decides this, as in [07 · Constrained optimization](07_constrained_optimization.ipynb).

On the rings, it says yes already at a lift of 0.02, because a large $w_3$ can make up for a small $h$. But the SVM's width is then only 0.02, against 0.32 at a lift of 1.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Here is more about two of the accuracies on XOR.

With $x_1x_2$, a perfect plane exists, but the training accuracy is 0.995. Points near an axis have $h$ close to 0, so the perfect plane has a very small margin. At $C = 100$, the objective is lower with one error and a larger margin.

With $x_1^2 + x_2^2$, the accuracy is lower than with no third feature. The SVM minimizes slack, not the number of errors. Here the third feature gives less slack, but more errors.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Why is the boundary on the rings a circle? Put $h = x_1^2 + x_2^2$ into $z = 0$. If $w_3 = 0$, this is a straight line. If not, divide by $w_3$ and complete both squares:

$$\left(x_1 + \frac{w_1}{2w_3}\right)^2 + \left(x_2 + \frac{w_2}{2w_3}\right)^2 = \frac{w_1^2 + w_2^2}{4w_3^2} - \frac{b}{w_3}.$$

When the right-hand side is positive, this is the equation of a circle. When it is negative, the plane does not cut the surface, and every point gets the same class.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"Then raise $d$, and drag the stars. Can you make the two ways disagree?": "Then raise $d$. Can the two ways disagree, here or with the stars in other places?"}
r"""
## The features of the polynomial kernel (optional)

A product of inputs, such as $x_1x_2^2$, is called a **monomial**. Its degree is its number of factors, here 3.

The next panel computes $(x \cdot x' + r)^d$ in both ways. The long way adds up $\phi(x) \cdot \phi(x')$, with one bar for each feature. Each bar starts where the bar above it ended. The short way uses the kernel's formula, and its answer is the solid line.

> **Predict.** At $r = 0$ there are three features. You raise $r$. Do the same three only change size, or do others appear?

Then raise $d$, and drag the stars. Can you make the two ways disagree?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"d": [2, 4], "r": [0, 1]}
panels.two_routes()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"r": 1}, {"r": 1, "d": 4, "other": [2, -1.5]}] shows=["With r = 1 there are six bars, and the last ends on the kernel's line.", "With d = 4 and one star moved there are fifteen bars, some adding and some subtracting. The last still ends on the line."]
r"""
Others appear. With $d = 2$ and $r > 0$ there are 6 features. To see why, write $u$ for $x \cdot x'$:

$$(u + r)^2 = u^2 + 2ru + r^2.$$

The term $u^2$ gives the three features that we had. The term $2ru$ gives $\sqrt{2r}\,x_1$ and $\sqrt{2r}\,x_2$. The term $r^2$ gives the constant feature $r$.

With $d = 4$ the long way has 15 terms. The last bar always ends on the line, so the two ways always agree.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
With $m$ inputs, how many monomials have a degree of at most $d$? The answer is "$m + d$ choose $d$", the number of ways to pick $d$ things out of $m + d$. At 8 bytes for each number, the features up to degree 5 of a thousand points with 100 inputs would fill 772 GB.
"""

# %% tags=["optional"]
from math import comb

for d in (1, 2, 3, 5):
    count = comb(100 + d, d)
    print(f"degree up to {d}: {count:>10,} features, {8 * count / 1e6:7.3f} MB a point")

# %% [markdown] tags=["slide", "optional"]
r"""
Here is the reason for that count. A monomial is a choice of $d$ factors from $m + 1$ things: the $m$ inputs, and the number 1. A thing may be chosen more than once.

Write the choice as $d$ stars, split into $m + 1$ groups by $m$ bars. With $m = 2$ and $d = 3$, the row `**||*` means $x_1$ twice, no $x_2$, and the number 1 once. That is $x_1^2$. The row has $m + d$ places, and any $d$ of them can hold the stars.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The same model, trained both ways (optional)

Lesson 08 finds the $\alpha$'s by solving the *dual* problem. Here it is, with $\phi(x)$ in place of $x$ and with lesson 09's limit $C$:

$$\max_\alpha\ \sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_it_j\ \boxed{\phi(x^{(i)}) \cdot \phi(x^{(j)})} \quad\text{subject to}\quad \sum_i \alpha_it_i = 0 \ \text{ and } \ 0 \le \alpha_i \le C.$$

The features appear only in the box, which is $G_{ij}$. So it does not matter whether we compute $G$ the long way or the short way.
"""

# %% tags=["slide", "optional"]
def quadratic_features(X):
    x1, x2 = X.T
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])


features, G = quadratic_features(xor.X), (xor.X @ xor.X.T) ** 2
print("shape of G:", G.shape)
print("the same both ways:", np.allclose(G, features @ features.T))

# %% [markdown] tags=["slide", "optional"]
r"""
Now train twice: a linear SVM on the features, and a kernel SVM on the inputs.
"""

# %% tags=["optional"]
explicit = c3.SVC(kernel="linear", C=1, tol=1e-10).fit(features, xor.y)
z_explicit = explicit.decision_function(quadratic_features(xor.X_test))

settings = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0, "C": 1}
z = c3.SVC(**settings, tol=1e-10).fit(xor.X, xor.y).decision_function(xor.X_test)
print("all 2,000 scores agree within 1e-9:", np.abs(z - z_explicit).max() < 1e-9)

# %% [markdown] tags=["slide", "optional"]
r"""
The same kernel also solves the rings, because its features include $x_1^2$ and $x_2^2$. Both data sets are centred on the origin. Rings that lie well away from it need the terms in $x_1$ and $x_2$, so they need $r > 0$.

A larger $C$ improves the test accuracy on XOR: at $C = 100$ it reaches 0.98.
"""

# %% tags=["optional"]
for name, data in {"XOR": xor, "Rings": c3.datasets.rings()}.items():
    theirs = SVC(**settings).fit(data.X, data.y)
    print(f"{name}: test accuracy {theirs.score(data.X_test, data.y_test):.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to assume that `kernel="poly"` means $(x \cdot x' + 1)^d$. It means $(\gamma\,x \cdot x' + r)^d$. `SVC` has the defaults $d = 3$, $r = 0$ and $\gamma = 1/(m\,\mathrm{Var}\,X)$, where $\mathrm{Var}\,X$ is the variance of all the entries of $X$.

With those defaults, the test accuracy is 0.48 on XOR. The points $x$ and $-x$ have the same class, but every monomial of degree 3 has opposite signs at them.

The function `polynomial_kernel` has other defaults: $r = 1$ and $\gamma = 1/m$. So always set `degree`, `gamma` and `coef0` yourself.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** One class has the two points $(1, 0)$ and $(-1, 0)$. The other has $(0, 1)$ and $(0, -1)$. Which third feature lets a plane separate them: `"x1 * x2"`, `"x1**2 + x2**2"`, `"x1**2 - x2**2"` or `"x1 - x2"`?
"""

# %% tags=["exercise"]
answer = ...

exercises.turned.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Prove that no line separates the four XOR points. Use the score $z = w_1x_1 + w_2x_2 + b$.

For `true_sum`, add the scores of the two points where XOR is true ($t = +1$): $(1, -1)$ and $(-1, 1)$. For `false_sum`, add the scores of $(1, 1)$ and $(-1, -1)$. Then finish the proof on paper: if a line separated the classes, what sign would each sum have?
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

- A feature map $\phi$ turns the inputs into new features. A linear model on suitable features can have a curved boundary in the inputs.
- An SVM needs only dot products of features. A kernel, $K(x, x') = \phi(x) \cdot \phi(x')$, can give them without computing $\phi$. One example is the polynomial kernel, $(x \cdot x' + r)^d$.
- A kernel SVM's score is $z = \sum_i \alpha_it_i\,K(x^{(i)}, x) + b$, summed over the support vectors.
- Training uses the Gram matrix: the kernel of every pair of training points.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.3, "Support Vector Machines": kernels with little algebra.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 16.2, "The Kernel Trick": kernels for other models.

For practice, try [this lesson's problems](problems/11_xor_kernel_trick_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: the most widely used kernel, in [12 · The RBF kernel and γ](12_rbf_gamma.ipynb).
"""
