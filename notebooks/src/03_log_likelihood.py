# %% [markdown] tags=["slide"]
r"""
# 03 · Log-likelihood

**What makes one $w$ and $b$ better than another?**

A good model gives a high probability to the true labels. In this lesson you turn that idea into one number, the *cost*. Then you train logistic regression by making the cost smaller, step by step.

You need [01 · The perceptron](01_perceptron.ipynb), [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), logarithms and derivatives. About 45 minutes, and 25 more for the exercises and quiz. The optional parts add 35.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import log_likelihood as exercises
from chapter3lib.panels import log_likelihood as panels
from chapter3lib.panels.log_likelihood import diagrams

# %% [markdown] tags=["slide"]
r"""
## Step 1: the likelihood

Logistic regression computes a score $z = w \cdot x + b$. Then $\hat p = \sigma(z) = 1/(1 + e^{-z})$ is its probability for the label $y = 1$, and $1 - \hat p$ is its probability for $y = 0$.

Here are three examples with one feature, and a model with $w = 1$ and $b = 0$.

| Example | $x$ | $y$ | $\hat p$ | Probability of the true label |
|---|---|---|---|---|
| 1 | $-1$ | 0 | 0.27 | 0.73 |
| 2 | $1$ | 0 | 0.73 | 0.27 |
| 3 | $2$ | 1 | 0.88 | 0.88 |

Multiply the last column: $0.73 \times 0.27 \times 0.88 \approx 0.17$. This is the model's probability for all three true labels together. It is called the **likelihood**, $L$.
"""

# %% [markdown] tags=["slide"]
r"""
We may multiply because we assume that the examples are **independent**: one example's label does not affect another's.

To write $L$ as a formula, we need one expression for the last column:

$$P(y \mid x) = \hat p^{\,y}\,(1 - \hat p)^{1 - y}.$$

Read $P(y \mid x)$ as "the probability of label $y$, given $x$". Any number to the power 0 is 1. So the formula gives $\hat p$ when $y = 1$, and $1 - \hat p$ when $y = 0$. For example 1, it gives $0.27^0 \times 0.73^1 = 0.73$. This formula is called the **Bernoulli distribution**.
"""

# %% [markdown] tags=["slide"]
r"""
Write $y_i$ and $\hat p_i$ for the label and the probability of example number $i$. The sign $\prod_i$ means "multiply over all the examples", just as $\sum_i$ means "add over all the examples". Then

$$L(w, b) = \prod_i \hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}.$$

$L$ depends on $w$ and $b$, because each $\hat p_i$ does. With $w = 0$ and $b = 0$, every $\hat p_i$ is 0.5, and our three examples give $L = 0.125$. That is less than 0.17, so this model is worse. Choosing the $w$ and $b$ with the largest $L$ is called **maximum likelihood**.
"""

# %% [markdown] tags=["slide"]
r"""
This function computes $L$ for six irises, and returns the numbers that the next panel shows. The array `bars` holds each flower's probability of its true species, and `np.prod` multiplies them. The only feature is the petal width. The `boundary` is the width at which $z = 0$. There $wx + b = 0$, so $b$ is $-w$ times the boundary.
"""

# %% tags=["function"]
from chapter3lib.panels.log_likelihood import measure_likelihood

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, one curve shows $\hat p$, the probability of virginica. The other shows $1 - \hat p$, the probability of versicolor. Each flower has a bar, which goes up to the curve of its true species. The bar's value is written under it, and $L$ is the product of the six values. Step 2 explains $\ell$.

You set $w$ and the boundary.

> **Predict.** A larger $w$ moves the probabilities towards 0 and 1. What happens to $L$ as you raise $w$ from 2 to 30?
"""

# %% tags=["slide", "picture", "hide-input"] named={"w": [2, 6, 30], "boundary": [1.63]}
panels.likelihood(measure_likelihood)

# %% [markdown] tags=["slide", "explanation"] after={"w": 30} shows="At w = 30 each curve is almost a step. Four bars are close to 1, and the bars of the two misclassified flowers are close to 0."
r"""
$L$ rises, and then falls. It is 0.0459 at $w = 2$, 0.0777 at $w = 6$, and 0.00224 at $w = 30$. Two flowers are on the wrong side of the boundary. A large $w$ gives their true species a probability near 0, so the product is near 0 too.

The best possible is 0.0785, close to $w = 6$ with the boundary at 1.63 cm.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `measure_likelihood`, change": "**A different function.** Suppose that in `measure_likelihood` we change", " Run that cell, and then the panel's cell.": "", " Then change it back.": ""}
r"""
> **Edit the function.** In `measure_likelihood`, change `np.prod` to `np.mean`. Run that cell, and then the panel's cell. From $w = 6$ to $w = 30$, the average falls only from 0.712 to 0.682. Unlike the product, it hardly reacts to two very bad predictions. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 2: take the logarithm

A long product is hard to differentiate. A logarithm turns it into a sum. For our three examples, $\log L = \log 0.73 + \log 0.27 + \log 0.88$, which is $-0.31 - 1.31 - 0.13 = -1.75$.

We call $\ell = \log L$ the **log-likelihood**. A larger $L$ always has a larger $\ell$, so the best weights are the same for both.

| $\ell$ equals | because |
|---|---|
| $\log \prod_i \hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}$ | $\ell = \log L$ |
| $\sum_i \big[\log(\hat p_i^{\,y_i}) + \log((1 - \hat p_i)^{1 - y_i})\big]$ | the log of a product is the sum of the logs |
| $\sum_i \big[y_i \log \hat p_i + (1 - y_i) \log(1 - \hat p_i)\big]$ | $\log(u^y) = y \log u$ |
"""

# %% [markdown] tags=["slide"]
r"""
## Step 3: turn it into a cost

Training methods usually search for a minimum, so we change the sign. The **cost** is $J = -\ell$, and a smaller cost is better:

$$\boxed{J = \sum_i \big[-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)\big]}$$

The part in square brackets is the **loss** of example $i$. It is $-\log \hat p_i$ if $y_i = 1$, and $-\log(1 - \hat p_i)$ if $y_i = 0$. This loss is called the **log-loss**, or *cross-entropy*.

The cost is the sum of the losses. For our three examples, $J = 0.31 + 1.31 + 0.13 = 1.75$.
"""

# %% [markdown] tags=["slide"]
r"""
If the model gives the true label a probability of 0.9, the loss is 0.11. For 0.5 it is 0.69, and for 0.01 it is 4.61. As this probability approaches 0, the loss grows without limit.
"""

# %% tags=["picture", "hide-input"]
diagrams.cost_curves()

# %% [markdown] tags=["slide"]
r"""
## Step 4: the slope of the sigmoid

Should we raise $w$ or lower it? Try a small change on our three examples. Raising $w$ from 1 to 1.001 raises $J$ by 0.00022. So the *slope*, or derivative, of $J$ is $0.00022/0.001 = 0.22$. The slope is positive, so we should lower $w$.

We want a formula for this slope. It will use the slope of the sigmoid, which is $\hat p\,(1 - \hat p)$. For example, at $z = 0$ we have $\hat p = 0.5$, and the sigmoid's slope is 0.25. An optional part below proves this formula.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 5: the chain rule

Take just one example, with label $y$. The example may have several features, such as $x_1$ and $x_2$. Feature number $j$ is $x_j$, and its weight is $w_j$.

A change in $w_j$ changes $z$. That changes $\hat p$, and that changes the loss. The **chain rule** says that we multiply these three slopes:

$$\frac{\partial\,\mathrm{loss}}{\partial w_j} = \frac{\partial\,\mathrm{loss}}{\partial \hat p} \cdot \frac{\partial \hat p}{\partial z} \cdot \frac{\partial z}{\partial w_j}.$$

Read $\partial z/\partial w_j$ as "the slope of $z$ when only $w_j$ changes".
"""

# %% [markdown] tags=["slide"]
r"""
The loss is $-y \log \hat p - (1 - y) \log(1 - \hat p)$. Here are the three slopes.

| The slope | is | because |
|---|---|---|
| $\partial\,\mathrm{loss} / \partial \hat p$ | $-\dfrac{y}{\hat{p}} + \dfrac{1 - y}{1 - \hat{p}}$ | $\log \hat p$ has slope $1/\hat p$, and $\log(1 - \hat p)$ has slope $-1/(1 - \hat p)$ |
| $\partial \hat p / \partial z$ | $\hat p\,(1 - \hat p)$ | step 4 |
| $\partial z / \partial w_j$ | $x_j$ | in $z = w_1 x_1 + w_2 x_2 + \dots + b$, only the term $w_j x_j$ contains $w_j$ |

Example 3 has $y = 1$, $\hat p = 0.88$ and a feature equal to 2. Its three slopes are $-1/0.88$, then $0.88 \times 0.12$, and then $2$. When we multiply them, 0.88 cancels. This leaves $-0.12 \times 2 = -0.24$.
"""

# %% [markdown] tags=["slide"]
r"""
The same thing happens for every example. Multiply the three slopes as formulas:

| $\partial\,\mathrm{loss} / \partial w_j$ equals | because |
|---|---|
| $\left(-\dfrac{y}{\hat{p}} + \dfrac{1 - y}{1 - \hat{p}}\right) \hat p\,(1 - \hat p)\,x_j$ | this is the chain rule |
| $\big(-y\,(1 - \hat p) + (1 - y)\,\hat p\big)\,x_j$ | we multiply both fractions by $\hat p\,(1 - \hat p)$ |
| $(-y + y\,\hat p + \hat p - y\,\hat p)\,x_j$ | we multiply out the inner brackets |
| $(\hat p - y)\,x_j$ | the two terms $y\,\hat p$ cancel |

We call $\hat p - y$ the example's *error*. So the slope is **the error times the feature**. For example 3, that is $(0.88 - 1) \times 2 = -0.24$ again. For $b$, the third slope is $\partial z/\partial b = 1$, so the result is just the error.
"""

# %% [markdown] tags=["slide"]
r"""
The cost is the sum of the losses, so we add the slopes of all the examples. Write $x^{(i)}$ for example $i$, and $x^{(i)}_j$ for its feature $j$. The $(i)$ is not a power.

$$\boxed{\frac{\partial J}{\partial w_j} = \sum_i (\hat p_i - y_i)\,x^{(i)}_j, \qquad \frac{\partial J}{\partial b} = \sum_i (\hat p_i - y_i)}$$

Our three examples have the errors $0.27$, $0.73$ and $-0.12$. Their features are $-1$, $1$ and $2$. So the slope for $w$ is $-0.27 + 0.73 - 0.24 = 0.22$, as we measured in step 4. The slope for $b$ is $0.27 + 0.73 - 0.12 = 0.88$.

The vector of all these slopes is the **gradient**, written $\nabla J$.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 6: gradient descent

If a slope is positive, we should lower that weight, or $b$. If it is negative, we should raise it. So we subtract each slope, multiplied by a step size $\eta$.

For our three examples, take $\eta = 0.5$. The new $w$ is $1 - 0.5 \times 0.22 = 0.89$, and the new $b$ is $0 - 0.5 \times 0.88 = -0.44$. The cost falls from 1.75 to 1.41. In general:

$$\boxed{w_j \leftarrow w_j - \eta \sum_i (\hat p_i - y_i)\,x^{(i)}_j, \qquad b \leftarrow b - \eta \sum_i (\hat p_i - y_i)}$$

Then compute every $\hat p_i$ again with the new weights, and repeat. This method is **gradient descent**.
"""

# %% [markdown] tags=["slide"]
r"""
Now use the *hard pair*: 71 flowers, each a versicolor or a virginica. Their two features are standardized. The code keeps $w_1$, $w_2$ and $b$ in one vector, $\theta$ ("theta"). It adds a column of ones to `X`, so each row is $(x_1, x_2, 1)$. A row's dot product with $\theta$ is its score, $w_1 x_1 + w_2 x_2 + b$. So `X @ theta` gives all the scores.
"""

# %%
hard = c3.datasets.hard_pair()
X = np.column_stack([hard.X, np.ones(len(hard.X))])
y = np.where(hard.t == 1, 1, 0)  # 1 for virginica


def cost(theta):
    p = c3.sigmoid(X @ theta)
    return np.sum(-y * np.log(p) - (1 - y) * np.log(1 - p))


def gradient(theta):
    p = c3.sigmoid(X @ theta)
    return np.array([np.sum((p - y) * X[:, j]) for j in range(len(theta))])

# %% [markdown] tags=["slide"]
r"""
This loop trains the model. It starts with all the weights at 0, and takes 10,000 steps of gradient descent. The cost falls quickly at first, and then more and more slowly.
"""

# %%
theta, eta = np.zeros(3), 0.05
for step in range(10_001):
    if step in (0, 10, 100, 1000, 10_000):
        print(f"step {step:>5}: J = {cost(theta):5.2f}, theta = {theta.round(2)}")
    theta = theta - eta * gradient(theta)

# %% [markdown] tags=["slide"]
r"""
You have now trained a logistic regression. To classify a new flower, standardize its features in the same way, and compute its score. Predict virginica if the score is positive.

scikit-learn finds the same weights, by a faster method. (`C=np.inf` tells it to minimize our $J$, with nothing added. A small `tol` makes the fit precise.)
"""

# %%
from sklearn.linear_model import LogisticRegression

theirs = LogisticRegression(C=np.inf, tol=1e-8).fit(hard.X, y)
print(np.append(theirs.coef_, theirs.intercept_).round(2))

# %% [markdown] tags=["slide", "prediction"]
r"""
## Choosing the step size

The panel runs 500 steps of gradient descent from a bad start, $w = (-10, -10)$. The large picture shows the flowers and the decision boundary. The top right picture shows the path of the weights. Its grey lines are **contours**: lines of equal cost, at the current $b$. The picture below it shows the cost after each step, on a logarithmic scale. The dotted line is the minimum, 8.01.

Under the pictures, ‖∇J‖ is the length of the gradient. "Steps uphill" counts the steps that raised the cost. Leave the control **cost** at log-loss.

> **Predict.** Set $\eta$ to 0.001, and then to 1. Which comes closer to the minimum? Does either reach it and stay there?
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [0, 1, 500], "eta": [0.001, 1]}
panels.descent(step=500)

# %% [markdown] tags=["slide", "explanation"] after=[{"eta": 0.001}, {"eta": 1}] shows=["With η = 0.001 the path is a short, nearly straight line, and after 500 steps the cost is still well above the dotted minimum.", "With η = 1 the path jumps from side to side. The cost falls close to the minimum, but then rises sharply, again and again."]
r"""
$\eta = 1$ comes closer, but neither stays at the minimum. With $\eta = 0.001$ the steps are too small: after 500 steps the cost is still 35.46.

With $\eta = 1$ the steps are too large. The first step *raises* the cost, from 820 to 1250. Later the cost does fall below 10, but it keeps jumping up again. (Rounding errors change where these jumps happen, so your picture may differ.)
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The details of the derivation (optional)

### Why computers need the logarithm

A product of many probabilities can be too small for a computer to store. Here is the likelihood of 1,075 examples that each have probability ½.
"""

# %% tags=["optional"]
halves = np.full(1075, 0.5)
print("product:    ", np.prod(halves))
print("sum of logs:", np.log(halves).sum().round(1))

# %% [markdown] tags=["optional"]
r"""
The product is smaller than the smallest positive floating-point number, so it becomes exactly 0. This is called **underflow**. The sum of the logarithms has no such problem.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Proof of the sigmoid's slope

Write $\sigma'(z)$ for the slope of the sigmoid.

| $\sigma'(z)$ equals | because |
|---|---|
| $\dfrac{d}{dz}\,(1 + e^{-z})^{-1}$ | $1/u$ is $u^{-1}$ |
| $-(1 + e^{-z})^{-2} \cdot (-e^{-z})$ | chain rule: $u^{-1}$ has slope $-u^{-2}$, and $u = 1 + e^{-z}$ has slope $-e^{-z}$ |
| $\dfrac{e^{-z}}{(1 + e^{-z})^2}$ | the two minus signs cancel |
| $\dfrac{1}{1 + e^{-z}} \cdot \dfrac{e^{-z}}{1 + e^{-z}}$ | a square is two equal factors |
| $\dfrac{1}{1 + e^{-z}} \cdot \dfrac{(1 + e^{-z}) - 1}{1 + e^{-z}}$ | we add and subtract 1 on top |
| $\dfrac{1}{1 + e^{-z}} \cdot \left(1 - \dfrac{1}{1 + e^{-z}}\right)$ | we split the second fraction in two |
| $\sigma(z)\,(1 - \sigma(z))$ | both fractions are the sigmoid |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
So the slope is $\hat p\,(1 - \hat p)$. Its largest value is 0.25, at $z = 0$. It is nearly 0 wherever $\hat p$ is close to 0 or 1.

> **A common mistake** is to write $e^{-1}$ instead of $e^{-z}$. But $1/(1 + e^{-1})$ is a constant, and its derivative is 0. The exponent of $e$ is $-z$ on every line.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Checking a gradient

You can measure a slope without calculus. Compute the cost with one weight raised by a small amount $\delta$, and again with it lowered by $\delta$. Divide the difference by $2\delta$. This is called a **central difference**. Use it to check every gradient that you derive.
"""

# %% tags=["optional"]
theta, delta = np.array([1.0, -2.0, 0.5]), 1e-5
changes = delta * np.eye(3)  # each row changes one of w₁, w₂ and b
measured = [(cost(theta + d) - cost(theta - d)) / (2 * delta) for d in changes]
print("derived: ", gradient(theta).round(4))
print("measured:", np.round(measured, 4))

# %% [markdown] tags=["slide", "optional"]
r"""
### The gradient as a vector

Each slope is the dot product of one column of `X` with the vector of errors. One matrix product computes them all: $\nabla J = X^\top (\hat p - y)$. The transpose $X^\top$ has the columns of `X` as its rows.

A small step $v$ changes $J$ by about $\nabla J \cdot v$. Among steps of the same length, this is largest when $v$ points in the direction of $\nabla J$. So the gradient is the direction in which $J$ rises fastest. It is at right angles to the contours.

> **A common mistake** is to use $y - \hat p$ instead of $\hat p - y$. That gives the gradient of the log-likelihood $\ell$, which has the opposite sign. You would have to *add* it to the weights.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about gradient descent (optional)

Why do we search step by step? At the minimum every slope is 0, but there is no general formula that solves those equations.

The search works because $J$ is **convex**: its graph never curves downwards (see exercise 4). So a *local minimum*, a point with no lower point nearby, is also the lowest point of all.

But a minimum does not always exist. If a line separates the classes, then doubling its $w$ and $b$ would always lower $J$. [05 · The regularization path](05_regularization_path.ipynb) solves this problem.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The course's library runs the same loop as ours if you choose `solver="gd"`.
"""

# %% tags=["optional"]
ours = c3.LogisticRegression(C=np.inf, solver="gd", eta=0.05).fit(hard.X, y)
print(np.append(ours.coef_, ours.intercept_).round(2))

# %% [markdown] tags=["slide", "optional"]
r"""
### How large a step is safe?

Take the simple cost $J = w^2$, whose slope is $2w$. Start at $w = 1$. With $\eta = 0.25$, one step gives $w = 0.5$, which is closer to the minimum at 0. With $\eta = 1.5$, it gives $w = -2$, which is further away.

In general, take $J = \tfrac12 q\,w^2$. Its second derivative, or **curvature**, is $q$. Its slope is $q\,w$, so one step turns $w$ into

$$w - \eta\,q\,w = (1 - \eta\,q)\,w.$$

This is closer to 0 only if $1 - \eta\,q > -1$, that is, if $\eta < 2/q$. For $J = w^2$ we have $q = 2$, so we need $\eta < 1$.
"""

# %% [markdown] tags=["optional"]
r"""
The hard pair's cost has a different curvature in each direction. At the minimum, the largest curvature is 3.92. So gradient descent can stay there only for $\eta$ below 0.51.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"To change the start, drag the star.": "The answer has a picture for each start."}
r"""
## Would squared error have done as well? (optional)

Another possible cost is the *squared error*, $\tfrac12\sum_i (\hat p_i - y_i)^2$. We compare it with the log-loss. Both runs start from $w = (-10, -10)$, and use $\eta = 0.05$.

> **Predict.** Move **step** until the accuracy reaches 0.90. Then switch the **cost** to squared error. Will it need fewer steps, about as many, or more? What if it starts from $w = (0, 0)$?

To change the start, drag the star.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [12, 500], "loss": ["log-loss", "squared error of σ(z)"]}
panels.descent()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"step": 500, "loss": "squared error of σ(z)"}, {"step": 10, "loss": "squared error of σ(z)", "start": [0, 0]}] shows=["After 500 steps on the squared error, the weights are still close to the start, and the cost has almost stopped falling.", "From a start at zero, 10 steps on the squared error already put the boundary between the two species."]
r"""
With the log-loss, the accuracy passes 0.90 in 12 steps. With squared error it is 0.45 after 500 steps, and it is still below 0.90 after 20,000. But from $(0, 0)$, where every $\hat p$ is 0.5, squared error passes 0.90 in 10 steps.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The chain rule explains this. For one example's squared error, the first of the three slopes is $\hat p - y$. The other two are as in step 5:

$$\frac{\partial}{\partial w_j}\,\tfrac12 (\hat p - y)^2 = (\hat p - y)\,\hat p\,(1 - \hat p)\,x_j.$$

This time the factor $\hat p\,(1 - \hat p)$ does not cancel. Take a very bad prediction: $y = 1$ and $\hat p = 0.001$, with $x_j = 1$. The size of the slope is 0.999 with the log-loss, but only 0.001 with squared error. So with squared error, the worst predictions hardly change the weights.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Adaline and logistic regression (optional)

**Adaline** (the *adaptive linear neuron*) is a linear classifier without a sigmoid. It tries to make the score $z$ itself equal to the label $y$, which is 0 or 1. Its cost is the squared error of the scores:

$$J = \tfrac12\sum_i (z_i - y_i)^2.$$

It predicts class 1 when $z$ is above ½.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The diagram compares the two models. Σ computes the score. Logistic regression then applies the sigmoid. Adaline applies the *identity*, which changes nothing. Unlike the perceptron, both measure the error *before* the threshold, so they can tell a small error from a large one.
"""

# %% tags=["picture", "hide-input", "optional"]
diagrams.two_machines()

# %% [markdown] tags=["slide", "optional"]
r"""
### Same update, same model?

Apply the chain rule to one example's loss in Adaline. There is no sigmoid, so there are only two slopes to multiply:

$$\frac{\partial}{\partial w_j}\,\tfrac12 (z - y)^2 = (z - y)\,x_j, \qquad\text{so}\qquad w_j \leftarrow w_j - \eta \sum_i (z_i - y_i)\,x^{(i)}_j.$$

Again the slope is the error times the feature. The update looks like that of logistic regression, with $z_i$ in place of $\hat p_i$. Do the two models then find the same boundary?
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"To try that, drag one versicolor.": "The answer has a picture of each case."}
r"""
The panel fits both models to the petal widths of 100 flowers, and of ten invented virginica, marked ×10. Each model's boundary is where its output is ½.

> **Predict.** Move the ten extra flowers to 6 cm, so that they are very clearly virginica. Does either boundary move? In which direction? And what if one *versicolor* had a width of 10 cm?

To try that, drag one versicolor.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"extra": [6]}
panels.far_flowers()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"extra": 6}, {"extra": 6, "points": [["moved", 0, [10, 0]]]}] shows=["With the ten extra virginica at 6 cm, Adaline's line has tilted, and crosses one half well to the right of the sigmoid.", "With one versicolor dragged to 10 cm as well, the sigmoid is much flatter, and crosses one half a little further right."]
r"""
Adaline's boundary starts at 1.70 cm (1.68 cm without the extra flowers). With them at 6 cm it is at 1.84, and its mistakes rise from 6 to 16. Logistic regression stays at 1.63, with 6 mistakes. So the two models are different.

But logistic regression ignores a distant flower only if that flower is on the *correct* side. One versicolor at 10 cm makes the sigmoid flatter, and moves its boundary to 1.68.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
To see why, fit both models without the extra flowers. Then compute each model's error for a virginica of 6 cm.
"""

# %% tags=["optional"]
widths = c3.datasets.widths()
adaline = c3.Adaline().fit(widths.X, widths.y)
logistic = c3.LogisticRegression(C=np.inf).fit(widths.X, widths.y)

z = adaline.coef_[0, 0] * 6 + adaline.intercept_[0]
p = logistic.predict_proba([[6]])[0, 1]
print(f"Adaline:  output {z:.2f}, error {z - 1:.2f}")
print(f"logistic: output {p:.2f}, error {p - 1:z.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
Adaline's target is a score of exactly 1. This flower's score is far above 1, so its error is large, although it is classified correctly. Such flowers change Adaline's weights a lot. The sigmoid never goes above 1. So in logistic regression this flower's error is almost 0, and it hardly changes the weights.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** The hard pair has 32 versicolor and 39 virginica. You train the model until every slope is 0. Then you add up $\hat p_i$ over all 71 flowers. What do you get? Find the answer without running any code.
"""

# %% tags=["exercise"]
answer = ...

exercises.total.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Use the labels $t = 2y - 1$, which are $-1$ or $+1$. On paper, write one example's loss as a single logarithm that contains only $t$ and $z$. (Remember that $1 - \sigma(z) = \sigma(-z)$.) Then differentiate it with respect to $z$. Enter both formulas, using `np.log` and `np.exp`.
"""

# %% tags=["exercise"]
def cost_and_slope(t, z):
    """There is only one example here, so the cost is its loss."""
    loss = ...
    slope = ...
    return loss, slope


exercises.one_formula.check(cost_and_slope)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Our function `cost` fails when a score is so far from 0 that $\hat p$ is rounded to 0 or 1. Write a version that works for scores of $\pm 1000$, and for any number of features. It must also return the slopes, correct to within $10^{-5}$. Use your formula from exercise 2: `np.logaddexp(0, u)` computes $\log(1 + e^u)$ safely.

When the check passes, write your own gradient descent with this function. Train on `hard.X` and `y`. You should reach the same weights as scikit-learn did above.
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
**4. Derive.** Find the second derivative of one example's loss with respect to $z$. Write it with $\hat p$, and with $y$ if you need it. Can it ever be negative?
"""

# %% tags=["exercise"]
def curvature(p, y):
    return ...


exercises.curvature.check(curvature)

# %% [markdown] tags=["slide", "optional"] site={"*your* `nll_grad` from exercise 3": "the `nll_grad` of exercise 3's solution", " If your function is right, its lines lie": " The lines of a correct function lie", "\n\nRun the panel's cell again whenever you change your function.": ""}
r"""
### Train with your own gradient (optional)

This panel runs gradient descent from zero, with *your* `nll_grad` from exercise 3. The wide grey lines show a correct solution, the *reference*. If your function is right, its lines lie on top of them.

Run the panel's cell again whenever you change your function.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [20]}
panels.your_gradient(function=nll_grad)

# %% [markdown] tags=["slide", "prediction", "optional"] site={"To see, make this change, and run both cells. Then change it back.": "The answer has a picture of this."}
r"""
> **Predict.** Suppose that your function uses $y - \hat p$ instead of $\hat p - y$ in both slopes. What happens to the cost? Would a smaller $\eta$ help?

To see, make this change, and run both cells. Then change it back.
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after="panels.your_gradient(function=lambda w, b, X, y: [sign * part for sign, part in zip((1, -1, -1), exercises.nll_grad.answer(w, b, X, y))])" shows="With the wrong sign, the path goes in the opposite direction to the grey reference and leaves the picture. The cost rises at every step."
r"""
All 20 steps raise the cost. $J$ rises from 49.21 to 4393.75, while the reference falls to 13.02. With the wrong sign, each step goes in the direction in which the cost rises. A smaller $\eta$ only makes it rise more slowly.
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

- The likelihood $L$ is the product of the probabilities that the model gives to the true labels.
- One example's loss is minus the logarithm of the probability of its true label. The cost, $J = -\log L$, is the sum of the losses.
- Each example adds its error times its feature to the slope: $\partial J/\partial w_j = \sum_i (\hat p_i - y_i)\,x^{(i)}_j$ and $\partial J/\partial b = \sum_i (\hat p_i - y_i)$.
- Gradient descent repeatedly subtracts $\eta$ times each slope. If $\eta$ is too small, it is slow. If $\eta$ is too large, the cost can rise.
- If your cost rises, check the gradient: compare it with a slope measured as in step 4. If the gradient is right, lower $\eta$.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 10.2, "Binary logistic regression": the same likelihood and gradient.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 4.4.1, "Fitting Logistic Regression Models": Newton's method, a faster optimizer.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 9.3, "Gradient descent method": how fast it converges.

For practice, try [this lesson's problems](problems/03_log_likelihood_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [04 · Bias and variance](04_bias_variance.ipynb).
"""
