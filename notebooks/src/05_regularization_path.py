# %% [markdown] tags=["slide"]
r"""
# 05 · The regularization path

**What does $C$ do to each weight?**

scikit-learn's `LogisticRegression()` has a setting `C`, which is 1 unless you change it. It controls a penalty on the weights. By the end you will be able to say why the penalty is needed, add it to gradient descent, and choose $C$.

You need the cost $J$ and its gradient from [03 · Log-likelihood](03_log_likelihood.ipynb), and overfitting from [04 · Bias and variance](04_bias_variance.ipynb). About 35 minutes, and 20 more for the exercises and quiz. The optional parts add 45.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import regularization_path as exercises
from chapter3lib.panels import regularization_path as panels

iris = c3.datasets.iris()
easy, hard = c3.datasets.easy_pair(), c3.datasets.hard_pair()

# %% [markdown] tags=["slide"]
r"""
## How large should the weights be?

Logistic regression gives a point the score $z = w \cdot x + b$, and the probability $\hat p = \sigma(z)$ of class 1. The point's loss is minus the logarithm of the probability given to its true class. The cost $J$ is the sum of the losses.

Take two points with a single feature: $x^{(1)} = 1$ in class 1, and $x^{(2)} = -1$ in class 0. The $(1)$ and $(2)$ say which point we mean. They are not powers. With $b = 0$, their scores are $w$ and $-w$. The first point's true class gets the probability $\sigma(w)$. The second's gets $1 - \sigma(-w)$, which is also $\sigma(w)$. So $J = -2\log\sigma(w)$.
"""

# %% [markdown] tags=["slide"]
r"""
| $w$ | $\sigma(w)$ | cost $J$ | penalty $\tfrac12 w^2$ | cost + penalty |
|---|---|---|---|---|
| 0 | 0.50 | 1.39 | 0 | 1.39 |
| 1 | 0.73 | 0.63 | 0.5 | 1.13 |
| 2 | 0.88 | 0.25 | 2 | 2.25 |
| 4 | 0.98 | 0.04 | 8 | 8.04 |

The cost keeps falling as $w$ grows, so no $w$ is the best. The last column adds a penalty for a large weight. That sum falls and then rises, so it has a minimum.
"""

# %% [markdown] tags=["slide"]
r"""
With several weights, we penalize $\lVert w\rVert^2 = w_1^2 + w_2^2 + \dots$, the squared length of $w$. We minimize

$$\boxed{J + \frac{\lambda}{2} \lVert w\rVert^2}.$$

The second term is the **L2 penalty**. ("L2" is a name for the ordinary length of a vector.) You choose its strength $\lambda$. The table used $\lambda = 1$. The intercept $b$ is not penalized.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
Now try this on flowers. A line separates setosa from versicolor, so we call them the *easy pair*. Versicolor and virginica overlap, and are the *hard pair*.

The slider multiplies $w$ and $b$ by the same number. This changes the length $\lVert w\rVert$, but does not move the boundary. The black curve is $J$. The purple curve adds the penalty, with $\lambda = 1$. Both are drawn only up to the slider's value, and at first the purple curve hides the black one.

> **Predict.** Does the black curve have a lowest point? Does the purple one?
"""

# %% tags=["slide", "picture", "hide-input"] named={"length": [3, 20]}
panels.stretch()

# %% [markdown] tags=["slide", "explanation"] after=[{"length": 20}, {"length": 20, "points": [["moved", 39, [0, 0]]]}] shows=["Up to a length of 20 the black cost keeps falling, while the purple curve turns upwards after 3.", "One setosa has been moved among the versicolor. Now the black cost turns upwards too."]
r"""
The purple curve is lowest at $\lVert w\rVert = 3.0$. The black one has no lowest point. All 66 flowers are classified correctly, so larger weights move every $\hat p$ closer to its label. **If a line separates the classes, $J$ alone has no minimum.**

For the second picture, we moved one setosa to the wrong side of the boundary. Its loss grows with the weights, so now $J$ turns upwards too.
"""

# %% [markdown] tags=["slide"]
r"""
## From the penalty to weight decay

Gradient descent repeats one step: subtract $\eta$ times the slope from each weight. Here $\eta$ ("eta") is the step size. How does the penalty change this step?

Return to the two points, at $w = 2$, with $\lambda = 1$ and $\eta = 0.1$.

- The slope of $J$ is $\sum_i (\hat p_i - y_i)\,x^{(i)}$, where $y_i$ is the label, 0 or 1. Here it is $(0.88 - 1)(1) + (0.12 - 0)(-1) = -0.24$.
- The slope of the penalty $\tfrac{\lambda}{2} w^2$ is $\lambda w = 2$.
- So the new weight is $2 - 0.1\,(-0.24 + 2) = 1.824$.

Without the penalty, the weight would have grown. With it, the weight shrinks.
"""

# %% [markdown] tags=["slide"]
r"""
Now do the same in symbols, for weight number $j$. Call the slope of $J$ along this weight $g_j$. In the penalty, only $w_j^2$ changes with $w_j$. So the whole slope is $g_j + \frac{\lambda}{2} \cdot 2 w_j = g_j + \lambda w_j$, and the new weight is

$$w_j - \eta\,(g_j + \lambda w_j) = w_j - \eta g_j - \eta\lambda w_j = (1 - \eta\lambda)\,w_j - \eta g_j.$$

Read the last form in two parts. First multiply the weight by $1 - \eta\lambda$, which is slightly below 1 if $\eta\lambda$ is small. Then take the usual step. This is called **weight decay**.

In our example, the usual step adds $0.1 \cdot 0.24 = 0.024$. The factor is $1 - \eta\lambda = 0.9$, and $0.9 \cdot 2 + 0.024 = 1.824$, as before.
"""

# %% [markdown] tags=["slide"]
r"""
The slopes $g_j$ together form the gradient, $\nabla_w J = \sum_i (\hat p_i - y_i)\,x^{(i)}$. So one step, for all the weights and the intercept, is

$$\boxed{w \leftarrow (1 - \eta\lambda)\,w - \eta\,\nabla_w J}, \qquad b \leftarrow b - \eta \sum_i (\hat p_i - y_i).$$

The intercept does not decay, because it is not in the penalty.

> **A common mistake** is to multiply by $1 - \eta\lambda$ and *also* add $\lambda w$ to the gradient. That counts the penalty twice.
"""

# %% [markdown] tags=["slide"]
r"""
## From $\lambda$ to $C$

scikit-learn does not ask for $\lambda$. It asks for $C = 1/\lambda$. Multiplying a function by a positive number does not change where its minimum is. So multiply ours by $C$, and use $C\lambda = 1$:

$$C\left(J + \frac{\lambda}{2} \lVert w\rVert^2\right) = C J + \frac{C\lambda}{2} \lVert w\rVert^2 = C J + \frac12 \lVert w\rVert^2.$$

The last form is what `LogisticRegression(C=C)` minimizes. $C$ says how much the training cost counts, compared with the penalty. For example, $\lambda = 2$ is $C = 0.5$.
"""

# %% [markdown] tags=["slide"]
r"""
### Misconception: "a larger $C$ regularizes more"

The opposite is true. **A small $C$ means a strong penalty**, and `C=np.inf` means no penalty.

Check this on the table for the two points. Multiply the table's cost by $C$ before you add the penalty. With $C = 1$, the lowest sum was at $w = 1$. With $C = 10$, the rows $w = 1$, 2 and 4 give $CJ + \tfrac12 w^2$ = 6.8, 4.5 and 8.4. Now the lowest is at $w = 2$. The larger $C$ has allowed a larger weight.
"""

# %% [markdown] tags=["slide"]
r"""
## The path

Fit the model for many values of $C$, and plot each weight against $C$. These curves are the **regularization path**.

We use all three species, and ask "versicolor or not?". So versicolor is class 1, and the other two species are class 0. The weight $w_1$ belongs to petal length, and $w_2$ to petal width.

The next panel calls this function to fit the model. `y == positive` is True for the species that we ask about, and False for the others. After the fit, `coef_[0]` holds $w$, and `intercept_[0]` holds $b$. The function returns the model, and the numbers that appear under the picture. `short` rounds each one to three significant digits.
"""

# %% tags=["function"]
from chapter3lib.panels.regularization_path import fit_logistic

# %% [markdown] tags=["slide", "prediction"]
r"""
The left picture is orange where versicolor is likely, and grey where it is not. At first it is all grey, because the weights are almost 0 and most flowers are not versicolor. The lower right plot magnifies the weights near zero.

> **Predict.** At $C = 100000$, the weights are 2.58 and −2.38. What are they when $C$ is almost 0? As $C$ rises, does each weight always move towards its final value?

Raise $C$ slowly, and watch the lower right plot. Then try the other two data sets.
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.017, 0.05, 1, 1000, 100000], "data": ["hard pair", "easy pair"]}
panels.path(fit_logistic)

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 100000}, {"C": 100000, "data": "easy pair"}] shows=["The whole path: the length's weight rises to 2.58. The width's weight first rises to 0.02, seen in the magnified plot, and then falls to −2.38.", "On the easy pair, both weights and the length of w are still rising at C = 100000."]
r"""
Both weights start almost at zero, and end at $(2.58, -2.38)$. But $w_2$ first moves the other way. It rises to $+0.020$ at $C \approx 0.017$, and changes sign near $C = 0.05$.

For large $C$ the weights hardly change, because they are very close to the minimum of $J$ alone. On the easy pair there is no such minimum, so they keep growing: $\lVert w\rVert$ is 3.0 at $C = 1$, 10.8 at $C = 1000$ and 17.5 at $C = 100000$.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `fit_logistic`, change": "**A different function.** Suppose that in `fit_logistic` we change", " Run that cell, and then the panel's cell.": "", " Then change it back.": "", "The slider now sets": "The slider would then set", "so the path runs backwards: the weights start": "so the path would run backwards: the weights would start", "as you move the slider to the right": "as the slider moves to the right"}
r"""
> **Edit the function.** In `fit_logistic`, change `C=C` to `C=1 / C`. Run that cell, and then the panel's cell. The slider now sets $\lambda$, so the path runs backwards: the weights start at $(2.58, -2.38)$, and shrink to zero as you move the slider to the right. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## Choosing $C$

When you lower $C$, two things hold on any data: **the length $\lVert w\rVert$ cannot grow, and the training cost $J$ cannot fall.** A stronger penalty makes a short $w$ more important, so the fit accepts a higher $J$ to get one. (An optional part proves both facts.)

A single weight can still grow. In the last panel, lower $C$ from 0.05 to 0.017, and $w_2$ grows from about 0 to 0.020.

The largest $C$ always has the lowest training cost, even if that model overfits. So you must compare values of $C$ on rows that were not used for fitting. Cross-validation does this. It splits the training set into five parts, and tests on each part after fitting to the other four. The part that is not used for fitting is called *held out*.
"""

# %% [markdown] tags=["slide"]
r"""
Here is the mean loss on the held-out rows of the hard pair. Lower is better. scikit-learn reports minus the loss, so we change the sign. (A *solver* is the method that searches for the minimum. Our settings of `solver` and `tol` only make the fit more precise.)
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

for C in [0.01, 0.1, 1, 10, 100, 1000]:
    model = LogisticRegression(C=C, solver="newton-cg", tol=1e-10)  # an exact fit
    scores = cross_val_score(model, hard.X, hard.y, cv=5, scoring="neg_log_loss")
    print(f"C = {C:<5}  held-out loss {-scores.mean():.2f}")

# %% [markdown] tags=["slide"]
r"""
Of these six, $C = 10$ is the best. A much smaller $C$ underfits, and a much larger one overfits. When you search for $C$, make each value 10 times the one before, as we did.

The best $C$ also depends on the units of the features. If you measure a length in metres instead of centimetres, it needs a larger weight, and that weight gets a larger penalty. So standardize the features first. Ours are already standardized.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## From a belief to a penalty (optional)

Why do we penalize the *square* of the length? Before seeing any data, you believe that huge weights are unlikely. This part turns that belief into the L2 penalty.

Suppose that only two weights are possible for our two points. You give $w = 1$ the probability 0.9, and $w = 4$ the probability 0.1. This belief is the **prior**.

The likelihood $L$ is the probability that the model gives to the training labels. It is $\sigma(w)^2$ here: 0.53 for $w = 1$, and 0.96 for $w = 4$. Multiply each by its prior, and you get 0.48 and 0.10. The data favour $w = 4$, but not enough to overturn your belief.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 1: state Bayes' rule.** It says why we multiplied. In this formula, the bar means "given":

$$P(\text{weights} \mid \text{labels}) = \frac{P(\text{labels} \mid \text{weights})\ P(\text{weights})}{P(\text{labels})} = \frac{L\,P(w)}{P(\text{labels})}.$$

The left side is the **posterior**: your belief after seeing the data. $P(w)$ is the prior. $P(\text{labels})$ is called the **evidence**. It is the same number for all weights: in our example, $0.48 + 0.10 = 0.58$.

We choose the weights with the highest posterior. They are the **maximum a posteriori** (MAP) estimate.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 2: choose the prior.** A real weight can take any value, so its prior is a *density*: a curve whose areas are probabilities. We use the **normal** or **Gaussian** density, with mean 0 and variance $v$. At the value $u$, it is

$$\frac{1}{\sqrt{2\pi v}} \exp\left(-\frac{u^2}{2v}\right).$$

Mean 0 says that a weight is as likely to be negative as positive. The standard deviation, $\sqrt v$, says how far from 0 you expect it to be.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Write $\lambda$ for $1/v$; step 5 shows why. A large $\lambda$ then means a strong belief that the weight is near 0. Put in $u = w_j$ and $v = 1/\lambda$, to get the prior of weight $j$:

$$\sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_j^2\right).$$

We have no belief about the intercept, because it depends on where each feature's zero is. So it gets a *flat* prior: a constant, which favours no value.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 3: combine the weights.** We assume that they are independent, so their densities multiply. To multiply exponentials, add their exponents:

$$\begin{aligned} P(w) &= \sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_1^2\right) \cdot \sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_2^2\right) \\ &= \frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} (w_1^2 + w_2^2)\right) \\ &= \frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} \lVert w\rVert^2\right). \end{aligned}$$

With more weights, only the constant in front changes.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 4: take minus the logarithm.** The posterior is highest where minus its logarithm is lowest. The first line splits the logarithm into three. The second uses $J = -\log L$, and $P(w)$ from step 3. The third uses $\log \exp(a) = a$.

$$\begin{aligned} -\log\frac{L\,P(w)}{P(\text{labels})} &= -\log L - \log P(w) + \log P(\text{labels}) \\ &= J - \log\left[\frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} \lVert w\rVert^2\right)\right] + \log P(\text{labels}) \\ &= J + \frac{\lambda}{2} \lVert w\rVert^2 - \log\frac{\lambda}{2\pi} + \log P(\text{labels}). \end{aligned}$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 5: drop the constants.** The last two terms contain neither $w$ nor $b$, so they do not change where the minimum is. What remains is $J + \frac{\lambda}{2} \lVert w\rVert^2$: the cost plus the L2 penalty. So the "cost + penalty" column of our first table was minus the logarithm of a posterior, apart from a constant.

This gives $C$ a second meaning. **$C = 1/\lambda$ is the variance of the prior.** Before the data, you expect each weight to be about $0 \pm \sqrt{C}$. The prior's effect, of moving the weights towards zero, is called **shrinkage**.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
### Bayes' rule at work (optional)

This model of the hard pair has one feature, the petal width. For each value of the weight, we use the best intercept. Each curve is scaled so that its peak is at 1. **copies** lists every flower several times, to imitate a larger sample.

> **Predict.** You raise $\lambda$ from 0.1 to 1. Which way does the posterior's peak move? How many copies of the flowers would bring it back?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"lam": [0.1, 1], "copies": [10]}
panels.prior()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"lam": 1}, {"lam": 1, "copies": 10}] shows=["At λ = 1 the prior is narrow, and the posterior's peak has moved towards zero, far from the likelihood's.", "With ten copies of each flower the likelihood is narrow too, and the posterior's peak is back at 6.88."]
r"""
The narrower prior moves the peak towards zero, from 6.88 to 3.54. Ten copies bring it back to exactly 6.88. That is because $J$ is a sum over the flowers, so now both $J$ and the penalty are ten times as large.

The more data you have, the less the prior matters. For the same reason, doubling $C$ gives the same fit as listing every flower twice.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## What a stronger penalty does (optional)

A stronger penalty never makes $\lVert w\rVert$ larger, and never makes $J$ smaller. There is no such rule for a single weight, or for the accuracy.

- A single weight can grow. Lower $C$ from 0.05 to 0.017, and $w_2$ grows from about 0 to 0.020.
- The training *accuracy* can rise. On the hard pair it is 0.93 at $C = 1$, and 0.97 at $C = 0.1$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
To prove the two certain facts, take fits at $\lambda_1 < \lambda_2$. Call their costs $J_1$ and $J_2$. Write $S_1$ and $S_2$ for their values of $\tfrac12\lVert w\rVert^2$.

Each fit is the best at its own $\lambda$, so the other fit cannot do better there. This makes both square brackets below at least 0. When you add them, the costs cancel:

$$[(J_2 + \lambda_1 S_2) - (J_1 + \lambda_1 S_1)] + [(J_1 + \lambda_2 S_1) - (J_2 + \lambda_2 S_2)] = (\lambda_2 - \lambda_1)(S_1 - S_2).$$

The factor $\lambda_2 - \lambda_1$ is positive, so $S_1 \ge S_2$. The first bracket then gives $J_2 \ge J_1$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why a weight changes sign (optional)

At the minimum, the whole slope is zero: $\nabla_w J + \lambda w = 0$. Multiply by $C$, write out the gradient, and solve for $w$:

$$w = C \sum_i (y_i - \hat p_i)\,x^{(i)}.$$

While $C$ is tiny, $w$ is tiny too, and every flower gets nearly the same $\hat p$. The sum is then $\sum_i y_i x^{(i)} - \hat p \sum_i x^{(i)}$. Its second part is zero, because standardized features sum to zero. So each weight is about $C$ times the sum of its own feature over the versicolor flowers. The other feature plays no part.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Versicolor petals are a little longer *and* a little wider than average, so both weights start positive.

But length and width carry nearly the same information. Their correlation is 0.97, where 1 would mean that one determines the other. What tells versicolor apart is their difference: its petals are narrow *for their length*.

That difference is small. To use it, the model needs large weights of opposite signs, and only a large $C$ allows those.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
### The cost and the penalty in one picture (optional)

In the next panel, the axes are the two weights. Each point uses its best intercept. All points on a circle round the origin have the same penalty. All points on a *contour* of $J$ have the same cost. $J$ falls as you follow the dotted path away from the origin.

> **Predict.** The circle and the black contour both pass through the fit. For every $C$, they touch there but do not cross. Why?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"C": [3]}
panels.touching()

# %% [markdown] tags=["slide", "explanation", "optional"] after={"C": 3} shows="At C = 3 the circle is larger, and again it only touches the contour of J. The two arrows are equal and opposite."
r"""
If they crossed, you could move along the circle to a lower $J$, with the same penalty. Then the fit would not be the best.

The arrows show the same thing. The panel calls $-\nabla_w J$ the "data's pull", and $-\lambda w$ the "penalty's pull". The first is perpendicular to the contour, and the second to the circle. At the fit, they add up to zero.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
So $C$ has a third meaning. **It sets a limit on $\lVert w\rVert$**, and the fit has the lowest $J$ within that limit. The limit is the circle's radius. It is not $C$ itself, and it depends on the data, but a larger $C$ never makes it smaller.

[07 · Constrained optimization](07_constrained_optimization.ipynb) shows why a penalty can replace such a limit.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## What the solvers do (optional)

With $J$ written out, `LogisticRegression(C=C)` minimizes

$$C \sum_i \Big[-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)\Big] + \frac12 \lVert w\rVert^2.$$

To check that this $C$ form and the $\lambda$ form agree, we give both to a general-purpose solver. It keeps the unknowns $w_1, w_2, b$ in one vector, `theta`.
"""

# %% tags=["slide", "optional"]
from scipy.optimize import minimize


def J(w, b, X=hard.X, y=1 * (hard.y == 2)):
    p = c3.sigmoid(X @ w + b)
    return np.sum(-y * np.log(p) - (1 - y) * np.log(1 - p))


def cost(theta, on_J, on_w):
    return on_J * J(theta[:2], theta[2]) + on_w / 2 * theta[:2] @ theta[:2]


lam = 2
C = 1 / lam
lam_form = minimize(cost, [0, 0, 0], args=(1, lam))
C_form = minimize(cost, [0, 0, 0], args=(C, 1))
print(f"λ form: w₁, w₂, b = {lam_form.x.round(2)}, lowest value {lam_form.fun:.2f}")
print(f"C form: w₁, w₂, b = {C_form.x.round(2)}, lowest value {C_form.fun:.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
The lowest values differ by the factor $C$, but the weights are the same. scikit-learn finds them too. Weight decay also finds them, unless you count the penalty twice. Then you would get $w = (1.22, 1.49)$ instead of $(1.65, 2.02)$.
"""

# %% tags=["optional"]
model = LogisticRegression(C=C, solver="newton-cg", tol=1e-12).fit(hard.X, hard.y)
print(f"w = {model.coef_[0].round(2)}, b = {model.intercept_[0]:.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
What happens with no penalty on the easy pair, where $J$ has no minimum? This course's library warns you.
"""

# %% tags=["optional"]
import warnings

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    c3.LogisticRegression(C=np.inf).fit(easy.X, easy.y)
print(caught[0].message)

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to say that logistic regression always converges, because $J$ is convex. Convexity says that any local minimum is the lowest of all. It does not say that a minimum exists.

Even with a very weak penalty, the cost is so flat there that a solver may stop early. At $C = 100000$, scikit-learn's default solver and `tol` stop at a length below 12, although the minimum is at 17.5.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
At the other extreme, a tiny $C$ makes the weights almost zero. The intercept is not penalized, so it need not be zero. Here is "versicolor or not?" with two of scikit-learn's solvers.
"""

# %% tags=["optional"]
for solver in ["lbfgs", "liblinear"]:  # lbfgs is the default
    model = LogisticRegression(C=1e-5, solver=solver, tol=1e-12)
    b = model.fit(iris.X, iris.y == 1).intercept_[0]
    print(f"{solver:<9}  b = {b:.4f}, so p̂ is about {c3.sigmoid(b):.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to think that the solver only changes the speed. `liblinear` penalizes the intercept as if it were a weight, so it solves a different problem. It finds $b = -0.0002$ instead of $-0.825$. So it gives every flower a probability near ½, although only 32 of the 105 are versicolor.

With `liblinear`, $\lVert w\rVert$ can even grow as you lower $C$, to make up for the shrinking $b$. This solver also refuses data with more than two classes.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** You have a model fitted with $C = 1$. A colleague divides every feature by 10, and refits. Which $C$ gives them exactly your probabilities?
"""

# %% tags=["exercise"]
answer = ...

exercises.units.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** With a tiny $C$, the weights are almost 0, but the intercept is not penalized. What is its value?

Suppose that $n_1$ flowers have $y = 1$, and $n_0$ have $y = 0$. The slope of $J$ along $b$ is $\sum_i (\hat p_i - y_i)$. On paper, write this slope at $w = 0$ without a sum. Enter that formula as `slope`. At the best $b$, the slope is zero. Solve this equation for $b$, and enter the result as `limit`. It is the value that $b$ approaches as $C$ falls to 0.
"""

# %% tags=["exercise"]
def slope_and_limit(b, n1, n0):
    slope = ...
    limit = ...
    return slope, limit


exercises.intercept.check(slope_and_limit)

# %% [markdown] tags=["slide"] site={"The second cell repeats your step": "The code after the exercise repeats the solution's step"}
r"""
**3. Code.** Write one step of gradient descent with weight decay. The second cell repeats your step many times on the hard pair. It compares the result with scikit-learn's fit at $C = 1/\lambda$.
"""

# %% tags=["exercise"]
def decay_step(w, b, X, y, eta, lam):
    """X has a row per flower and a column per feature. y holds labels, 0 or 1."""
    new_w = ...
    new_b = ...
    return new_w, new_b


exercises.decay_step.check(decay_step)

# %%
exercises.settle(decay_step, lam=2)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- If a line separates the classes, $J$ alone has no minimum. With the L2 penalty $\tfrac{\lambda}{2}\lVert w\rVert^2$, it has one.
- In gradient descent, the penalty multiplies $w$ by $1 - \eta\lambda$ at every step.
- `LogisticRegression(C=C)` minimizes $CJ + \tfrac12\lVert w\rVert^2$, where $C = 1/\lambda$. **A small $C$ means a strong penalty.**
- As $C$ rises, $\lVert w\rVert$ never shrinks, and the training cost never rises. A single weight may shrink, or change sign.
- Standardize the features, and choose $C$ by cross-validation.

From the optional parts: $C$ is the variance of a Gaussian prior on each weight. The solver `liblinear` also penalizes the intercept, so its $\lVert w\rVert$ can shrink as $C$ rises.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 10.2.7, "MAP estimation": logistic regression with several values of $C$.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 6.2, "Shrinkage Methods": paths for this penalty and for another.

For practice, try [this lesson's problems](problems/05_regularization_path_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
The same $C$ returns in [09 · Slack](09_slack.ipynb). Next: [06 · Maximum margin](06_max_margin.ipynb).
"""
