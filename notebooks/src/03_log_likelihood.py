# %% [markdown] tags=["slide"]
r"""
# 03 · Log-likelihood

**What makes one $w$ and $b$ better than another?**

Two sigmoids misname the same six irises. One was unsure about those six, and the other was certain. A count of mistakes cannot tell them apart. You will build a number that can, and follow it downhill to the best weights. Afterwards you can derive logistic regression from the likelihood to the update, and write it in NumPy.

You need [01 · The perceptron](01_perceptron.ipynb) and [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), the rules of logarithms, the chain rule and a pen. About 65 minutes, and 25 more for the exercises and quiz. The optional parts add 20.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import log_likelihood as exercises
from chapter3lib.panels import log_likelihood as panels
from chapter3lib.panels.log_likelihood import diagrams

# %% [markdown] tags=["slide"]
r"""
## Two machines, one part swapped

**Adaline** (the *adaptive linear neuron*) compares the score $z = w \cdot x + b$ itself with the label $y$, which is 0 or 1: its activation is the *identity*, which changes nothing. It learns by lowering a **cost** $J$, one number that says how bad the weights are. Summed over the training examples $i = 1, \dots, n$, its cost is the squared error

$$\tfrac12\sum_i (z_i - y_i)^2.$$
"""

# %% [markdown] tags=["slide"]
r"""
Logistic regression swaps one part: its activation is the sigmoid, $\hat p = \sigma(z) = 1/(1 + e^{-z})$. Unlike the perceptron, both machines measure the error *before* the threshold, so they can tell a small error from a large one. In the diagram, Σ adds up the score.
"""

# %% tags=["picture", "hide-input"]
diagrams.two_machines()

# %% [markdown]
r"""
What should logistic regression's cost be? We could square its error too. But a model that states probabilities can be held to a more natural test: *how probable did it find what really happened?*
"""

# %% [markdown] tags=["slide"]
r"""
## Step 1: the likelihood

The model says that $y = 1$ has probability $\hat p$, and so $y = 0$ has probability $1 - \hat p$. That is the **Bernoulli distribution**: one toss of a biased coin. One expression covers both cases:

$$P(y \mid x) = \hat p^{\,y}\,(1 - \hat p)^{1 - y}.$$

The exponents are switches. Anything to the power 0 is 1, so $y = 1$ leaves $\hat p$, and $y = 0$ leaves $1 - \hat p$.

Now assume that, given the features, the labels are **independent**: one flower's label tells you nothing about another's. Probabilities of independent events multiply, so the whole column of labels has probability

$$L(w, b) = \prod_i \hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}.$$
"""

# %% [markdown] tags=["slide"]
r"""
The sign $\prod$ multiplies over the examples, as $\sum$ adds. The data are fixed, and the weights are ours to choose. Read as a function of the weights, this product is the **likelihood**. Choosing the weights that make it largest is called **maximum likelihood**.

Try it by hand on six irises, with virginica as the class $y = 1$. You set the steepness $w$ and the boundary, which is the petal width at which $z = 0$. The next panel calls this function each time that you move a slider or a flower.
"""

# %% tags=["slide", "function"]
from chapter3lib.panels.log_likelihood import measure_likelihood

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel has one curve for each species: $\hat p$ for virginica, and $1 - \hat p$ for versicolor. A bar stands on each flower, and reaches up to the curve of that flower's true species. So its height, written under the flower, is the probability that the model gives to the true species. $L$ is the product of these heights.

> **Predict.** A larger $w$ makes the model more confident. As you raise it from 2 to 30, with the boundary left alone, what does $L$ do? Then find the largest $L$ that you can.
"""

# %% tags=["slide", "picture", "hide-input"] named={"w": [2, 6, 30], "boundary": [1.63]}
panels.likelihood(measure_likelihood)

# %% [markdown] tags=["slide", "explanation"] after={"w": 30} shows="At w = 30 each curve is almost a step. Four bars have nearly their full height, and those of the two flowers on the wrong side are tiny."
r"""
$L$ rises, then falls: it is 0.0459 at $w = 2$, 0.0777 at $w = 6$, and 0.00224 at $w = 30$. Confidence lengthens four bars, but shortens those of the two flowers on the wrong side, and one factor near zero ruins a product. The best possible is 0.0785, close to $w = 6$ with the boundary at 1.63 cm. Maximum likelihood chooses how *sure* to be, as well as where to put the boundary.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `measure_likelihood`, change `np.prod` to `np.mean`, so that $L$ shows the average of the bars. Run that cell, and then the panel's cell. From $w = 6$ to $w = 30$, the average falls only from 0.712 to 0.682. An average hardly changes when the model is sure and wrong about a few flowers, but the product does. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 2: take the logarithm

A long product is awkward to differentiate. It can also be too small to store. Here is the likelihood of 1,075 examples, each given probability ½.
"""

# %%
halves = np.full(1075, 0.5)
print("product:    ", np.prod(halves))
print("sum of logs:", np.log(halves).sum().round(1))

# %% [markdown] tags=["slide"]
r"""
The product has **underflowed**: it has dropped below the smallest positive floating-point number, and become exactly 0. The logarithm cures both troubles. And since $\log$ (always the natural one here) is increasing, the weights that maximize $L$ also maximize the **log-likelihood** $\ell = \log L$.

| $\ell$ equals | because |
|---|---|
| $\log \prod_i \hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}$ | that is its definition |
| $\sum_i \log\big[\hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}\big]$ | the log of a product is the sum of the logs |
| $\sum_i \big[\log(\hat p_i^{\,y_i}) + \log((1 - \hat p_i)^{1 - y_i})\big]$ | the same rule, inside each term |
| $\sum_i \big[y_i \log \hat p_i + (1 - y_i) \log(1 - \hat p_i)\big]$ | the log of a power brings the exponent down |
"""

# %% [markdown] tags=["slide"]
r"""
## Step 3: turn it into a cost

By custom we minimize, so flip the sign. The cost is $J = -\ell$:

$$\boxed{J = \sum_i \big[-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)\big]}$$
"""

# %% [markdown] tags=["slide"]
r"""
It goes by three names: **log-loss**, **cross-entropy** and **negative log-likelihood**. For each example only one of the two terms is switched on, so it pays $-\log \hat p$ if $y = 1$, and $-\log(1 - \hat p)$ if $y = 0$. What one example pays is its **loss**. The cost, also called the *objective*, is the sum of the losses.
"""

# %% tags=["picture", "hide-input"]
diagrams.cost_curves()

# %% [markdown]
r"""
Giving the true label a probability of 0.9 costs 0.11. Giving it 0.5 costs 0.69, and giving it 0.01 costs 4.61. There is no ceiling on the price of being sure and wrong.
"""

# %% [markdown] tags=["slide"]
r"""
Here is $J$ on the *hard pair*: 71 flowers, versicolor and virginica, with two standardized petal measurements each. The code keeps all the unknowns in one vector, $\theta = (w_1, w_2, b)$, and gives `X` a column of ones for $b$ to multiply. So `X @ theta` holds every flower's score, and `p` every flower's $\hat p$.
"""

# %%
hard = c3.datasets.hard_pair()
X = np.column_stack([hard.X, np.ones(len(hard.X))])
y = np.where(hard.t == 1, 1, 0)  # 1 for virginica


def cost(theta):
    p = c3.sigmoid(X @ theta)
    return np.sum(-y * np.log(p) - (1 - y) * np.log(1 - p))


print(f"J at zero weights: {cost(np.zeros(3)):.2f}")
print(f"71 coin tosses:    {71 * np.log(2):.2f}")

# %% [markdown] tags=["slide"]
r"""
## Step 4: the slope of the sigmoid

To lower $J$ we need its slope along each weight, and the way there leads through $\sigma$. Cover the table, and try each line before you read it.

| $\sigma'(z)$ equals | because |
|---|---|
| $\dfrac{d}{dz}\,(1 + e^{-z})^{-1}$ | a reciprocal is a power of $-1$ |
| $-(1 + e^{-z})^{-2} \cdot (-e^{-z})$ | chain rule: the slope of $u^{-1}$ is $-u^{-2}$, and that of $u = 1 + e^{-z}$ is $-e^{-z}$ |
| $\dfrac{e^{-z}}{(1 + e^{-z})^2}$ | the two minus signs cancel |
| $\dfrac{1}{1 + e^{-z}} \cdot \dfrac{e^{-z}}{1 + e^{-z}}$ | the square splits into two factors |
| $\dfrac{1}{1 + e^{-z}} \cdot \dfrac{(1 + e^{-z}) - 1}{1 + e^{-z}}$ | we may add and subtract 1 on top |
| $\dfrac{1}{1 + e^{-z}} \cdot \left(1 - \dfrac{1}{1 + e^{-z}}\right)$ | each part of the top is divided by the bottom |
| $\sigma(z)\,(1 - \sigma(z))$ | both fractions are the sigmoid |
"""

# %% [markdown] tags=["slide"]
r"""
So the slope is $\hat p\,(1 - \hat p)$: at most ¼, on the boundary, and nearly 0 wherever the model is sure.

> **A common slip** is to write $e^{-1}$ for $e^{-z}$ among all those $-1$s. But $1/(1 + e^{-1})$ is a constant, and its derivative is 0. The exponent is $-z$ on every line.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 5: the chain rule

The slope of a sum is the sum of the slopes, so take one example and drop the index $i$. For now, $\ell$ is that one example's term:

$$\ell = y \log \hat p + (1 - y) \log(1 - \hat p).$$

The symbol $\partial$ means a slope along one variable, with the others held still. The weight $w_j$ of feature $j$ moves $z$, which moves $\hat p$, which moves $\ell$. Along such a chain, slopes multiply:

$$\frac{\partial \ell}{\partial w_j} = \frac{\partial \ell}{\partial \hat p} \cdot \frac{\partial \hat p}{\partial z} \cdot \frac{\partial z}{\partial w_j}.$$

| The link | is | because |
|---|---|---|
| $\partial \ell / \partial \hat p$ | $\dfrac{y}{\hat{p}} - \dfrac{1 - y}{1 - \hat{p}}$ | the slope of $\log u$ is $1/u$, and the inner $1 - \hat p$ brings a minus sign |
| $\partial \hat p / \partial z$ | $\hat p\,(1 - \hat p)$ | step 4 |
| $\partial z / \partial w_j$ | $x_j$ | in $z = w_1 x_1 + w_2 x_2 + \dots + b$, only the term $w_j x_j$ contains $w_j$ |
"""

# %% [markdown] tags=["slide"]
r"""
Now multiply them.

| $\partial \ell / \partial w_j$ equals | because |
|---|---|
| $\left(\dfrac{y}{\hat{p}} - \dfrac{1 - y}{1 - \hat{p}}\right) \hat p\,(1 - \hat p)\,x_j$ | these are the three links |
| $\big(y\,(1 - \hat p) - (1 - y)\,\hat p\big)\,x_j$ | $\hat p\,(1 - \hat p)$ cancels each denominator |
| $(y - y\,\hat p - \hat p + y\,\hat p)\,x_j$ | the brackets multiply out |
| $(y - \hat p)\,x_j$ | the two terms $y\,\hat p$ cancel |

All that is left is **error times feature**, where the error is $y - \hat p$. For $b$, the last link is $\partial z/\partial b = 1$ instead of $x_j$. Now let $\ell$ be the whole sum again, and flip the sign for $J = -\ell$. From here on, $x_i$ is the whole of example $i$, and $x_{ij}$ is its feature $j$. (In the plane, $x_1$ and $x_2$ stay the names of the two features.)

$$\frac{\partial \ell}{\partial w_j} = \sum_i (y_i - \hat p_i)\,x_{ij}, \qquad \boxed{\frac{\partial J}{\partial w_j} = \sum_i (\hat p_i - y_i)\,x_{ij}, \qquad \frac{\partial J}{\partial b} = \sum_i (\hat p_i - y_i)}$$
"""

# %% [markdown] tags=["slide"]
r"""
The vector of all these slopes is the **gradient**, $\nabla J$. Each slope is the dot product of one column of `X` with the vector $\hat p - y$; the column of ones gives the slope along $b$. A matrix product does them all at once: $\nabla J = X^\top (\hat p - y)$, where the transpose $X^\top$ has those columns as its rows.

A small step $v$ changes $J$ by about $\nabla J \cdot v$: each slope times its own move. For a step of a given length, that is largest when $v$ points along $\nabla J$, and zero when it points across. So the gradient points straight uphill, at right angles to the **contours**, the lines of equal cost. Its length, $\|\nabla J\|$, is the steepness.

> **A common slip** is to call $(y - \hat p)\,x$ "the gradient of the cost". It is *one example's* share of the gradient of $\ell$, and it points uphill in likelihood. The cost's gradient has the other sign, and a sum over the examples, as in the box.
"""

# %% [markdown] tags=["slide"]
r"""
You need not trust the algebra. Nudge one unknown by a small $\delta$ each way, and divide the change in cost by $2\delta$. This **central difference** measures the slope without any calculus. Use it on every gradient that you ever derive.
"""

# %%
def gradient(theta):
    p = c3.sigmoid(X @ theta)
    return np.array([np.sum((p - y) * X[:, j]) for j in range(len(theta))])


theta, delta = np.array([1.0, -2.0, 0.5]), 1e-5
nudges = delta * np.eye(3)  # each row moves one unknown
measured = [(cost(theta + d) - cost(theta - d)) / (2 * delta) for d in nudges]
print("derived: ", gradient(theta).round(4))
print("measured:", np.round(measured, 4))

# %% [markdown] tags=["slide"]
r"""
## Step 6: walk downhill

Setting $\nabla J = 0$ gives equations that no general formula solves, so we search. Where a slope is positive, lowering that weight a little lowers $J$; where it is negative, raising it does. **Gradient descent** therefore steps against the gradient, again and again, scaled by the step size $\eta$:

$$w_j \leftarrow w_j - \eta \sum_i (\hat p_i - y_i)\,x_{ij}.$$

Take the minus sign into the bracket, and do the same for $b$:

$$\boxed{w_j \leftarrow w_j + \eta \sum_i (y_i - \hat p_i)\,x_{ij}, \qquad b \leftarrow b + \eta \sum_i (y_i - \hat p_i)}$$
"""

# %% [markdown] tags=["slide"]
r"""
Every example pulls its own $\hat p$ towards its label, in proportion to its error. All the weights move together, and then the $\hat p_i$ are worked out afresh.
"""

# %%
theta, eta = np.zeros(3), 0.05
for step in range(10_001):
    if step in (0, 10, 100, 1000, 10_000):
        print(f"step {step:>5}: J = {cost(theta):5.2f}, theta = {theta.round(2)}")
    theta = theta - eta * gradient(theta)

# %% [markdown]
r"""
You have just trained a logistic regression. To classify a flower, work out its score with these weights, and say virginica if it is positive.
"""

# %% [markdown] tags=["slide"]
r"""
The course's library runs the same loop, and scikit-learn reaches the same weights by a faster route. (The penalty that `C=np.inf` switches off comes in [04 · Bias and variance](04_bias_variance.ipynb).)
"""

# %%
from sklearn.linear_model import LogisticRegression

ours = c3.LogisticRegression(C=np.inf, solver="gd", eta=0.05).fit(hard.X, y)
theirs = LogisticRegression(C=np.inf, tol=1e-8).fit(hard.X, y)
for name, model in [("ours:  ", ours), ("theirs:", theirs)]:
    print(name, np.append(model.coef_, model.intercept_).round(2))

# %% [markdown] tags=["slide"]
r"""
Both reach the same cost because $J$ is **convex**: it curves upwards like a bowl, so any *local minimum* is also the lowest point of all (exercise 4). But a bottom need not exist. If a line separated the species, scaling up its $w$ and $b$ would always lower $J$: [05 · The regularization path](05_regularization_path.ipynb) takes that up.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Choosing the step size

The panel runs the same loop from a very bad start: $w = (-10, -10)$ and $b = 0$, a model that is sure of itself and has the species the wrong way round. The picture at the top right is a map of the cost: each point is a pair of weights, and the grey lines are contours. It is drawn at the current $b$, so the contours shift as $b$ learns. The panel opens after 500 steps; press **▶** to watch them from the start.

> **Predict.** At step 500, slide $\eta$ down to 0.001, then up to 1. Which comes closer to the minimum, 8.01, which is the dotted line in the lowest picture? Does either settle there?
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [0, 1, 500], "eta": [0.001, 1]}
panels.descent(step=500)

# %% [markdown] tags=["slide", "explanation"] after=[{"eta": 0.001}, {"eta": 1}] shows=["With η = 0.001 the path is a short, nearly straight line, and after 500 steps the cost is still well above the dotted minimum.", "With η = 1 the path jumps to and fro across the valley, and the cost drops near the minimum but keeps leaping up in spikes."]
r"""
$\eta = 1$ comes closer, but neither settles. At $\eta = 0.001$ every step goes down, but the cost is still 35.46. At $\eta = 1$ the very first step jumps across the valley and lands *higher*, from 820 to 1250. The cost does then fall below 10, but it is thrown up again, over and over: those are the spikes in the lowest picture. Even rounding errors change where they fall, so yours may differ from these, and your step 500 may land on one.
"""

# %% [markdown] tags=["slide"]
r"""
The gradient describes the cost only close to where you are. So **if the cost goes up, check the gradient; if that is right, lower $\eta$.**
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### How large a step is safe? (optional)

Take the simplest bowl, $J = \tfrac12 q\,w^2$, whose **curvature** (second derivative) is $q$. Its slope is $q\,w$, so one step turns $w$ into

$$w - \eta\,q\,w = (1 - \eta\,q)\,w.$$

That is closer to 0 only if $1 - \eta\,q > -1$, that is, if $\eta < 2/q$. Our bowl curves differently in different directions. At its minimum the sharpest curvature is 3.92, so descent can settle there only for $\eta$ below 0.51.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## Would squared error have done as well? (optional)

Let us race the log-loss against $\tfrac12\sum_i (\hat p_i - y_i)^2$, from the same bad start, with $\eta = 0.05$.

> **Predict.** Move **step** until the accuracy reaches 0.90. Then switch the **cost** to squared error. Will it need fewer steps, about as many, or more? And what if you drag the star, which is the start, to $(0, 0)$?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [12, 500], "loss": ["log-loss", "squared error of σ(z)"]}
panels.descent()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"step": 500, "loss": "squared error of σ(z)"}, {"step": 10, "loss": "squared error of σ(z)", "start": [0, 0]}] shows=["After 500 steps on the squared error, the weights have hardly left the star, and the cost has levelled off far above its minimum.", "From a start at zero, 10 steps on the squared error already put the boundary between the two species."]
r"""
Under the log-loss the accuracy passes 0.90 in 12 steps. Under squared error it is 0.45 after 500, and (beyond the slider's end) still short after 20,000. But from $(0, 0)$, where the model is sure of nothing, squared error passes 0.90 in 10 steps.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The chain rule shows how the two costs differ. For one example's squared error, the first link is $\hat p - y$, and the other two are as before:

$$\frac{\partial}{\partial w_j}\,\tfrac12 (\hat p - y)^2 = (\hat p - y)\,\hat p\,(1 - \hat p)\,x_j.$$

This time nothing cancels the sigmoid's slope. A virginica with $\hat p = 0.001$ pulls with strength 0.999 under the log-loss, and 0.001 under squared error, whose gradient is barely affected by the worst mistakes.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## Same update, same model? (optional)

Put Adaline through the chain rule. It has no sigmoid, and so only two links:

$$\frac{\partial}{\partial w_j}\,\tfrac12 (z - y)^2 = (z - y)\,x_j, \qquad\text{so}\qquad w_j \leftarrow w_j + \eta \sum_i (y_i - z_i)\,x_{ij}.$$

Error times feature again, which is why the two diagrams are wired alike. Is it then the same classifier? Below, both are fitted to the petal widths of 100 flowers, plus ten invented virginica, marked ×10. The flowers are spread a little around their labels, so that all show. Each model's boundary is where its output crosses ½.

> **Predict.** Slide the ten extra flowers out to 6 cm, making them ever more obviously virginica. Does either boundary move? Which way? Then drag one *versicolor* out to 10 cm.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"extra": [6]}
panels.far_flowers()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"extra": 6}, {"extra": 6, "points": [["moved", 0, [10, 0]]]}] shows=["With the ten extra virginica at 6 cm, Adaline's line has tilted, and crosses one half well to the right of the sigmoid.", "With one versicolor dragged to 10 cm as well, the sigmoid is much flatter, and crosses one half a little further right."]
r"""
Adaline's boundary opens at 1.70 cm (1.68 cm without the extra flowers). With them at 6 cm it is at 1.84, and its errors go from 6 to 16. Logistic regression stays at 1.63, with 6 errors. So "same update, same model" is a misconception. But the sigmoid ignores only flowers that are far out on their *own* side: one versicolor at 10 cm flattens it, and moves its boundary to 1.68.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Compare how wrong each model finds a virginica of 6 cm, *before* any extra flowers are added.
"""

# %% tags=["optional"]
widths = c3.datasets.widths()
adaline = c3.Adaline().fit(widths.X, widths.y)
logistic = c3.LogisticRegression(C=np.inf).fit(widths.X, widths.y)

z = adaline.coef_[0, 0] * 6 + adaline.intercept_[0]
p = logistic.predict_proba([[6]])[0, 1]
print(f"Adaline:  output {z:.2f}, error {1 - z:.2f}")
print(f"logistic: output {p:.2f}, error {1 - p:.2f}")

# %% [markdown] tags=["optional"]
r"""
Adaline wants a score of exactly 1, so a flower that is *too right* counts as an error, and tilts the line. The sigmoid levels off at 1, so a flower far on its own side almost stops pulling.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** The hard pair has 32 versicolor and 39 virginica. You add up the fitted model's $\hat p_i$ over all 71 flowers. What do you get? Reason it out before you run anything.
"""

# %% tags=["exercise"]
answer = ...

exercises.total.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Relabel the classes as $t = 2y - 1$, which is $-1$ or $+1$. On paper, rewrite one example's loss as a single logarithm, in $t$ and $z$ alone. Then differentiate it with respect to $z$. Enter both, using `np.log` and `np.exp`.
"""

# %% tags=["exercise"]
def cost_and_slope(t, z):
    cost = ...
    slope = ...
    return cost, slope


exercises.one_formula.check(cost_and_slope)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Our `cost` breaks when a score is so large that $\hat p$ rounds to 0 or 1. Write a version that survives scores of $\pm 1000$, and gives the gradient too, for any number of features. You need no loop. `np.logaddexp(0, u)` computes $\log(1 + e^u)$ safely. Your slopes must be within $10^{-5}$ of the true ones; test them with central differences. Once it passes, write your own descent loop around it without looking back, and train on `hard.X` and `y`. You should reach the weights of step 6.
"""

# %% tags=["exercise"]
def nll_grad(w, b, X, y):
    """X has one row per example and no column of ones; y holds 0s and 1s."""
    J = ...
    slopes_w = ...
    slope_b = ...
    return J, slopes_w, slope_b


exercises.nll_grad.check(nll_grad)

# %% [markdown] tags=["slide"]
r"""
This panel descends from zero along the slopes that *your* `nll_grad` gives. Run its cell again whenever you change the function. If yours is right, it stays on the grey bands, which show the reference solution.
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [20]}
panels.your_gradient(function=nll_grad)

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** Break your function on purpose: write $y - \hat p$ for $\hat p - y$ in both slopes. Where do the weights go? Would a smaller $\eta$ help? Run both cells to see, and then mend it.
"""

# %% [markdown] tags=["slide", "explanation"] after="panels.your_gradient(function=lambda w, b, X, y: [sign * part for sign, part in zip((1, -1, -1), exercises.nll_grad.answer(w, b, X, y))])" shows="With the sign flipped, the path leaves the origin in the opposite direction to the grey reference, across the contours and off the map, and the cost rises at every step."
r"""
They climb the hill. All 20 steps go up, and $J$ rises from 49.21 to 4393.75, while the reference falls to 13.02. With the sign flipped, each step goes *along* the gradient, so a smaller $\eta$ only climbs more slowly.
"""

# %% [markdown] tags=["slide"]
r"""
**4. Derive.** Find the second derivative of one example's loss with respect to $z$, in terms of $\hat p$ and, if you need it, $y$. Can it ever be negative?
"""

# %% tags=["exercise"]
def curvature(p, y):
    return ...


exercises.curvature.check(curvature)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

Copy the first line onto a blank sheet, close the notebook, and derive the gradient and the update.

- The model is $\hat p = \sigma(w \cdot x + b)$, and a label has the Bernoulli probability $\hat p^{\,y}\,(1 - \hat p)^{1 - y}$.
- Independent labels make the likelihood $L$ a product. The logarithm makes it a sum, $\ell$, and the cost is $J = -\ell$.
- $\sigma' = \sigma(1 - \sigma)$, which cancels against the slope of the logarithm. What is left is error times feature, with the sign flipped for $J$: $\partial J/\partial w_j = \sum_i (\hat p_i - y_i)\,x_{ij}$ and $\partial J/\partial b = \sum_i (\hat p_i - y_i)$.
- Descent subtracts $\eta\,\nabla J$. Too small a step is slow, and too large a step overshoots.

You can now fit the training data as well as this model allows. Is that what you want?
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 10.2, "Binary logistic regression": the same likelihood and gradient, and then the curvature.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 4.4.1, "Fitting Logistic Regression Models": Newton's method, which `c3.LogisticRegression` uses by default.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 9.3, "Gradient descent method": how fast descent converges, and why a long, narrow valley slows it.

For practice, try [this lesson's problems](problems/03_log_likelihood_problems.ipynb).

Next: [04 · Bias and variance](04_bias_variance.ipynb).
"""
