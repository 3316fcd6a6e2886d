# %% [markdown] tags=["slide"]
r"""
# 05 · The regularization path

**What does $C$ do to each weight?**

Type `LogisticRegression()`, and scikit-learn quietly sets `C=1`. That number shapes the weights that you get back. By the end you will be able to derive its penalty from a belief about the weights, add it to gradient descent, and say what a larger or a smaller $C$ does.

You need the cost $J$ and its gradient from [03 · Log-likelihood](03_log_likelihood.ipynb), and the penalty from [04 · Bias and variance](04_bias_variance.ipynb). About 60 minutes, and 20 more for the exercises and quiz. The optional parts add 20.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import regularization_path as exercises
from chapter3lib.panels import regularization_path as panels

iris = c3.datasets.iris()
easy, hard = c3.datasets.easy_pair(), c3.datasets.hard_pair()

# %% [markdown] tags=["slide", "prediction"]
r"""
## How long should the weights be?

Logistic regression gives a flower $x$ the score $z = w \cdot x + b$ and the probability $\hat p = \sigma(z)$. Its cost $J = -\log L$ is minus the logarithm of the likelihood $L$, the probability that it gives to the training labels.

The line below already separates setosa from versicolor, our *easy pair*. The slider multiplies $w$ and $b$ by the same number, so the line stays put while the length $\lVert w\rVert$ changes. The black curve is $J$. The purple one adds lesson 04's penalty, with $\lambda = 1$.

> **Predict.** At what length is the purple curve lowest? And the black one?
"""

# %% tags=["slide", "picture", "hide-input"] named={"length": [3, 20]}
panels.stretch()

# %% [markdown] tags=["slide", "explanation"] after=[{"length": 20}, {"length": 20, "points": [["moved", 39, [0, 0]]]}] shows=["Up to a length of 20 the black cost keeps falling, while the purple one turns upwards after 3.", "One setosa has been dragged among the versicolor. Now the black cost turns upwards too."]
r"""
The purple curve is lowest at $\lVert w\rVert = 3.0$. The black one has no lowest point. Every flower is on its own side, so stretching pushes every $\hat p$ towards its label, and $J$ falls for ever. Drag one flower well across the line, as in the second picture, and $J$ does turn upwards.
"""

# %% [markdown] tags=["slide"]
r"""
Ask this course's library to minimize $J$ alone on these flowers. The setting `C=np.inf` means $\lambda = 0$.
"""

# %%
import warnings

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    c3.LogisticRegression(C=np.inf).fit(easy.X, easy.y)
print(caught[0].message)

# %% [markdown]
r"""
> **A common slip** is to say that logistic regression always converges, because $J$ is convex. That makes any local minimum the lowest of all. It does not promise that there is one, and on separable data there is none.

The penalty gives the cost a minimum. But in lesson 04 we simply added it. Why that penalty, and how much of it?
"""

# %% [markdown] tags=["slide"]
r"""
## From a belief to a penalty

A sample of 66 flowers does not justify complete certainty. Before seeing any data you already believed that huge weights are unlikely. Five steps turn that belief into a cost.

**Step 1: state Bayes' rule.** The probability that two things $A$ and $B$ both happen can be written as $P(A \mid B)\,P(B)$ or as $P(B \mid A)\,P(A)$, where the bar reads "given". Set these equal, and divide by $P(B)$. With the weights for $A$ and the training labels for $B$:

$$\underbrace{P(\text{weights} \mid \text{labels})}_{\text{posterior}} = \frac{P(\text{labels} \mid \text{weights})\ P(\text{weights})}{P(\text{labels})} = \frac{L\,P(w)}{P(\text{labels})}.$$

$L$ is the likelihood. $P(w)$ is the **prior**, your belief before the data, and the **posterior** is your belief after them. $P(\text{labels})$, the **evidence**, is $L$ averaged over the prior, so it is one fixed number, whichever weights you try. Weights vary continuously, so prior and posterior are *densities*: curves whose areas are probabilities. We shall choose the weights at the posterior's peak, the **maximum a posteriori** (MAP) estimate.
"""

# %% [markdown] tags=["slide"]
r"""
**Step 2: choose the prior.** The **normal** or **Gaussian** density with mean 0 and variance $v$, at a value $u$, is the bell curve

$$\frac{1}{\sqrt{2\pi v}} \exp\left(-\frac{u^2}{2v}\right).$$

Mean 0 says that a weight is as likely to be negative as positive. The variance is the square of the standard deviation, which says how far from 0 you expect it to stray. Call $1/v$ by the name $\lambda$ (step 5 shows why), so that a large $\lambda$ is a firm belief. Putting $u = w_j$ and $v = 1/\lambda$ gives the prior of weight $j$:

$$\sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_j^2\right).$$

The intercept gets a flat prior, which favours no value and only contributes a constant. Where the boundary lies depends on where you put the origin, and you have no belief about that.
"""

# %% [markdown] tags=["slide"]
r"""
**Step 3: combine the weights.** Take them to be independent, so that their densities multiply. Multiplying exponentials adds their exponents, and $w_1^2 + w_2^2$ is the squared length of $w$:

$$\begin{aligned} P(w) &= \sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_1^2\right) \cdot \sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_2^2\right) \\ &= \frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} (w_1^2 + w_2^2)\right) \\ &= \frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} \lVert w\rVert^2\right). \end{aligned}$$

With more weights, only the constant in front changes.
"""

# %% [markdown] tags=["slide"]
r"""
**Step 4: take minus the logarithm.** The logarithm always rises, so the posterior is highest where minus its logarithm is lowest. First split the logarithm of the product and quotient. Then put in $J$ for $-\log L$, and $P(w)$ from step 3. Last, split once more, and let $\log$ undo $\exp$:

$$\begin{aligned} -\log\frac{L\,P(w)}{P(\text{labels})} &= -\log L - \log P(w) + \log P(\text{labels}) \\ &= J - \log\left[\frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} \lVert w\rVert^2\right)\right] + \log P(\text{labels}) \\ &= J + \frac{\lambda}{2} \lVert w\rVert^2 - \log\frac{\lambda}{2\pi} + \log P(\text{labels}). \end{aligned}$$
"""

# %% [markdown] tags=["slide"]
r"""
**Step 5: drop the constants.** The last two terms hold neither $w$ nor $b$. They lift the whole surface without moving its lowest point. What remains to be minimized is

$$\boxed{J + \frac{\lambda}{2} \lVert w\rVert^2}.$$

This is lesson 04's penalty, now derived, and $\lambda$ is its strength. It is called the **L2 penalty**, after the ordinary, or L2, length.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
### Bayes' rule at work (optional)

Here is a model with one feature, standardized petal width, for versicolor against virginica: the *hard pair*. Each value of the weight is paired with the intercept that suits it best, and each curve is scaled to peak at 1. **Copies** lists every flower several times, to imitate a larger sample.

> **Predict.** You raise $\lambda$ from 0.1 to 1. Which way does the posterior's peak move? Can more flowers bring it back, and how many would it take?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"lam": [0.1, 1], "copies": [10]}
panels.prior()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"lam": 1}, {"lam": 1, "copies": 10}] shows=["At λ = 1 the prior is narrow, and the posterior's peak has moved towards zero, far from the likelihood's.", "With ten copies of each flower the likelihood is narrow too, and the posterior's peak is back at 6.88."]
r"""
The narrower prior drags the peak towards zero, from 6.88 to 3.54. Ten copies bring it back to exactly 6.88: $J$ is a sum over the flowers, so it has grown tenfold too, and only the balance between the two terms matters. The more data you have, the less the prior counts.
"""

# %% [markdown] tags=["slide"]
r"""
## From the penalty to weight decay

The prior's pull towards zero is called **shrinkage**. You can see it in every step of training. To minimize the new cost by gradient descent, we need its slope along each weight. Write $g_j = \sum_i (\hat p_i - y_i)\,x_{ij}$ for the slope of $J$ alone, from lesson 03: $y_i$ is flower $i$'s label, 0 or 1, and $x_{ij}$ is its feature $j$. Of the squares in $\lVert w\rVert^2$, only $w_j^2$ changes with $w_j$, and its slope $2w_j$ cancels the half. So the whole slope is

$$g_j + \frac{\lambda}{2} \cdot 2 w_j = g_j + \lambda w_j.$$

A step of size $\eta$ goes against the slope. Multiply out, then collect the terms in $w_j$:

$$w_j - \eta\,(g_j + \lambda w_j) = w_j - \eta g_j - \eta\lambda w_j = (1 - \eta\lambda)\,w_j - \eta g_j.$$
"""

# %% [markdown] tags=["slide"]
r"""
Stack the $g_j$ into $\nabla_w J$: the gradient without its slope along $b$. The penalty does not contain $b$, so $b$ takes the same step as before:

$$\boxed{w \leftarrow (1 - \eta\lambda)\,w - \eta\,\nabla_w J}, \qquad b \leftarrow b - \eta \sum_i (\hat p_i - y_i).$$

This is **weight decay**. With $\eta = 0.01$ and $\lambda = 2$, every step takes 2% off each weight, and a weight that the data did not renew would halve in about 34 steps. With a small enough $\eta$, the descent comes to rest where the renewal equals the decay: $-\nabla_w J = \lambda w$.

> **A common slip** is to put the *penalized* cost's gradient into this rule. $J$ here has no penalty in it; otherwise $\lambda$ counts twice. On the hard pair with $\lambda = 2$, you would get $w = (1.22, 1.49)$ instead of $(1.65, 2.02)$.
"""

# %% [markdown] tags=["slide"]
r"""
## From $\lambda$ to $C$

scikit-learn's logistic regression has no setting called $\lambda$. It uses $C = 1/\lambda$. Multiplying a cost by a positive number does not move its lowest point, so multiply ours by $C$, and use $C\lambda = 1$:

$$C\left(J + \frac{\lambda}{2} \lVert w\rVert^2\right) = C J + \frac{C\lambda}{2} \lVert w\rVert^2 = C J + \frac12 \lVert w\rVert^2.$$

With $J$ written out, this is what `LogisticRegression(C=C)` minimizes:

$$\boxed{C \sum_i \Big[-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)\Big] + \frac12 \lVert w\rVert^2}.$$
"""

# %% [markdown] tags=["slide"]
r"""
You can read $C$ in two ways.

1. **$C$ is the price of fitting the data badly**, while the price of long weights stays fixed. Doubling $C$ gives the same fit as listing every flower twice. As $C \to \infty$, $\lambda$ falls to 0, which is why `C=np.inf` switches the penalty off.
2. **$C$ is the prior's variance**, $1/\lambda$. Before the data, you expect each weight to be about $0 \pm \sqrt{C}$, one standard deviation. The default is `C=1`, so scikit-learn regularizes unless you tell it not to.

Do the $\lambda$ form and the $C$ form really agree? Hand both to a general-purpose solver, which keeps the unknowns $w_1, w_2, b$ in one vector `theta`.
"""

# %% tags=["slide"]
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

# %% [markdown] tags=["slide"]
r"""
The heights differ by the factor $C$, and the place is the same. scikit-learn finds it too.
"""

# %%
from sklearn.linear_model import LogisticRegression

model = LogisticRegression(C=C, solver="newton-cg", tol=1e-12).fit(hard.X, hard.y)
print(f"w = {model.coef_[0].round(2)}, b = {model.intercept_[0]:.2f}")

# %% [markdown] tags=["slide"]
r"""
## The path

Fit once for every $C$, and each weight traces a curve: the **regularization path**. We ask "versicolor or not?" of all three species. Versicolor lies between the other two, so no line does this well, but the path is instructive. First, here is where it ends.
"""

# %%
W, b = c3.regularization_path(iris.X, iris.y == 1, [1e5])
print(f"C = 100000: petal length {W[0, 0]:.2f}, petal width {W[0, 1]:.2f}")

# %% [markdown] tags=["slide"]
r"""
The next panel calls this function each time that you move a slider or a flower. It draws the model that the function returns, and shows the numbers. `short` rounds each of them to three digits.
"""

# %% tags=["function"]
from chapter3lib.panels.regularization_path import fit_logistic

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** Sketch both weights as $C$ rises from almost 0 to 100000. Where do they start? Does each head straight for its final value, 2.58 or −2.38?

Then raise $C$ slowly, and watch both weights in the lowest plot, which magnifies the strip around zero. The map is orange where versicolor is likely, and grey where it is not. Afterwards try the other two data sets.
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.017, 0.05, 1, 1000, 100000], "data": ["hard pair", "easy pair"]}
panels.path(fit_logistic)

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 100000}, {"C": 100000, "data": "easy pair"}] shows=["The whole path: the length's weight rises to 2.58. The width's weight first rises to 0.02, seen in the magnified plot, and then falls to −2.38.", "On the easy pair, both weights and the length of w are still rising at C = 100000."]
r"""
Both weights start at zero, where the prior wants them, and end at $(2.58, -2.38)$, where the data want them. But the width's weight, $w_2$, sets off the *wrong way*. It climbs to $+0.020$ at $C \approx 0.017$, and changes sign near $C = 0.05$.

For large $C$ the path levels off at the unpenalized fit, both here and on the hard pair. On the easy pair it never does, because there is no unpenalized fit: $\lVert w\rVert$ is 3.0 at $C = 1$, 10.8 at $C = 1000$ and 17.5 at $C = 100000$. Out there the cost is so flat that you need the small `tol`. At that last $C$, scikit-learn's default solver and `tol` stop at a length below 12.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `fit_logistic`, change `C=C` to `C=1 / C`. Run that cell, and then the panel's cell. The slider now sets $\lambda$, so the path runs backwards: the weights start at $(2.58, -2.38)$, and shrink to zero as you move the slider to the right. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## What a stronger penalty promises

Lower $C$ in this cost, and two things are sure, on any data: **the length $\lVert w\rVert$ cannot grow, and the training cost $J$ cannot fall.**

> **A common slip** is to promise more. A single weight can grow: lower $C$ from 0.05 to 0.017, and $w_2$ grows from about 0 to 0.020. The training *accuracy* can rise too: on the hard pair it is 0.93 at $C = 1$, and 0.97 at $C = 0.1$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why those two are sure (optional)

Let the fits at $\lambda_1 < \lambda_2$ have costs $J_1, J_2$, and write $R_1, R_2$ for their values of $\tfrac12\lVert w\rVert^2$. Each fit is the best at its own $\lambda$, so swapping in the other cannot help. Both brackets below are therefore at least 0, and when you add them the costs cancel:

$$[(J_2 + \lambda_1 R_2) - (J_1 + \lambda_1 R_1)] + [(J_1 + \lambda_2 R_1) - (J_2 + \lambda_2 R_2)] = (\lambda_2 - \lambda_1)(R_1 - R_2).$$

The first factor on the right is positive, so $R_1 \ge R_2$: the stronger penalty never has the longer $w$. The first bracket then gives $J_2 \ge J_1$: it never has the lower training cost, either.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why a weight turns round (optional)

Why does $w_2$ start with the wrong sign? Multiply the resting condition $\lambda w = -\nabla_w J$ by $C$, and write out the gradient:

$$w = C \sum_i (y_i - \hat p_i)\,x_i.$$

While $C$ is tiny, so is $w$, and every flower gets nearly the same $\hat p$. The sum is then $\sum_i y_i x_i - \hat p \sum_i x_i$, and its last part vanishes, because standardized features sum to zero. So each weight is about $C$ times its own feature's sum over the versicolor flowers ($y_i = 1$), as if the other feature did not exist.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Versicolor petals are a little longer *and* a little wider than average, so both weights start positive. But length and width say nearly the same thing (their correlation is 0.97, where 1 means moving perfectly in step), and the better clue is their difference: versicolor petals are narrow *for their length*. That difference is small, so using it takes large weights of opposite signs, which only a large $C$ can afford.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## Two pulls in balance (optional)

Now let the weights themselves be the axes. All points on a circle about the origin pay the same penalty. All points on a contour of $J$ fit the data equally well, and $J$ falls as you move along the dotted path, away from the origin. The intercept is not penalized, so each point is drawn with the $b$ that suits it best.

> **Predict.** The circle and the black contour both pass through the fit. Whatever $C$ is, they only touch there. Why can they never cross?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"C": [3]}
panels.touching()

# %% [markdown] tags=["slide", "explanation", "optional"] after={"C": 3} shows="At C = 3 the circle is larger, and again it only touches the contour of J. The two pulls are equal and opposite."
r"""
If they crossed, you could slide along the circle to a lower $J$ at the same penalty, and the fit would not have been the best. The arrows and the readout say the same: the data's pull $-\nabla_w J$, straight downhill and so at right angles to the level contour, exactly cancels the penalty's pull $-\lambda w$, at right angles to the circle.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The picture gives a third reading of $C$. **It sets a budget for $\lVert w\rVert$**, and the fit has the lowest $J$ within that circle. The radius is not $C$ itself, and depends on the data, but a larger $C$ never makes it smaller. [07 · Constrained optimization](07_constrained_optimization.ipynb) shows why a penalty can stand in for such a limit.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "a larger $C$ regularizes more"

It is the other way round: $C$ multiplies the *data's* term. Here is the hard pair again.
"""

# %%
Cs = [0.001, 0.1, 10, 1000]
for C, w, b in zip(Cs, *c3.regularization_path(hard.X, hard.y, Cs)):
    print(f"C = {C:<5}  λ = {1 / C:<6g} ‖w‖ = {np.hypot(*w):5.2f}  J = {J(w, b):4.1f}")

# %% [markdown]
r"""
A larger $C$ buys a lower training cost with longer weights. In the words of lesson 04, that usually means less bias and more variance. Since the training cost never favours a smaller $C$, you must choose $C$ on rows that the model was not fitted to.
"""

# %% [markdown] tags=["slide"]
r"""
And what does a tiny $C$ leave of the model? The weights vanish, but the intercept need not. Back to "versicolor or not":
"""

# %%
for solver in ["lbfgs", "liblinear"]:  # lbfgs is the default
    model = LogisticRegression(C=1e-5, solver=solver, tol=1e-12)
    b = model.fit(iris.X, iris.y == 1).intercept_[0]
    print(f"{solver:<9}  b = {b:.4f}, so p̂ is about {c3.sigmoid(b):.2f}")

# %% [markdown]
r"""
> **A common slip** is to think that the solver only changes the speed. `liblinear` penalizes the intercept as if it were a weight, so it solves a different problem: $b = -0.0002$ instead of $-0.825$. At this $C$ it gives every flower an even chance, though only 32 of the 105 are versicolor. Its $w$ can even grow as you lower $C$, to do the work of a shrinking $b$. It also refuses more than two classes.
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
**2. Derive.** Where does that $-0.825$ come from? As $C \to 0$, the weights go to 0. Suppose that $n_1$ flowers have $y = 1$ and $n_0$ have $y = 0$. On paper, write the slope $\partial J/\partial b$ at $w = 0$ without a sum. Set it to zero, and solve for $b$. Enter both formulas, then try your limit with 32 and 73.
"""

# %% tags=["exercise"]
def slope_and_limit(b, n1, n0):
    slope = ...
    limit = ...
    return slope, limit


exercises.intercept.check(slope_and_limit)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write one step of gradient descent with weight decay. The cell after it repeats your step on the hard pair, to see whether its **fixed point**, where a step changes nothing, is scikit-learn's fit at $C = 1/\lambda$.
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

- `LogisticRegression(C=C)` minimizes $CJ + \tfrac12\lVert w\rVert^2$, and $C = 1/\lambda$. **A small $C$ means strong regularization.**
- $C$ is the variance of a Gaussian prior on each weight. In gradient descent on $J + \tfrac{\lambda}{2}\lVert w\rVert^2$, each step multiplies $w$ by $1 - \eta/C$, then subtracts $\eta\,\nabla_w J$.
- As $C$ rises, $\lVert w\rVert$ never shrinks, and the training cost never rises. A single weight may turn round, or change sign.
- $J$ is a sum, so doubling $C$ is the same as listing every row twice.
- The intercept is not penalized, except by `liblinear`.
- On separable data, $J$ alone has no minimum. With the penalty, it has one.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 10.2.7, "MAP estimation": the Gaussian prior in logistic regression, with boundaries for several values of $C$.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 6.2, "Shrinkage Methods": paths for ridge regression, and for the lasso, whose penalty can set weights to exactly zero.

For practice, try [this lesson's problems](problems/05_regularization_path_problems.ipynb).

The same $C$ and the same $\tfrac12\lVert w\rVert^2$ return, with another cost in place of $J$, in [09 · Slack](09_slack.ipynb). Next: [06 · Maximum margin](06_max_margin.ipynb).
"""
