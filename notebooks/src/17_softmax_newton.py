# %% [markdown] tags=["slide"]
r"""
# 17 · Softmax and Newton's method

**How does logistic regression handle ten classes? And how can we fit it in a few steps?**

**Part 1** extends logistic regression to many classes, with softmax. You will derive its gradient, and use it to read handwritten digits. **Part 2** is optional, and you can read it on another day. It explains Newton's method, which often needs far fewer steps than gradient descent.

You need [03 · Log-likelihood](03_log_likelihood.ipynb), the penalty of [05 · The regularization path](05_regularization_path.ipynb), and matrix products. About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 45.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import softmax_newton as exercises
from chapter3lib.panels import softmax_newton as panels
from chapter3lib.panels.softmax_newton import diagrams

# %% [markdown] tags=["slide"]
r"""
## Part 1: Softmax

**A model gives one score to each class. How can we turn the scores into probabilities?**

### From scores to probabilities

Suppose that a flower gets the scores $-1$, $1$ and $2$ for three species. Probabilities must be positive, so we first take $e$ to the power of each score. They must add up to 1, so we then divide each power by the sum of all three, which is 10.475.

| class | score | $e^{\text{score}}$ | divided by 10.475 |
|---|---|---|---|
| 0, setosa | −1 | 0.368 | 0.035 |
| 1, versicolor | 1 | 2.718 | 0.259 |
| 2, virginica | 2 | 7.389 | 0.705 |
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In general, class $k$ has its own weight vector $w_k$, intercept $b_k$ and score $z_k = w_k \cdot x + b_k$. Its probability $\hat p_k$ is given by the **softmax** function. The sum has one term for each class $j$:

$$\hat p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}.$$

The model predicts the most probable class, which is the class with the highest score.

The panel opens with the table's scores. Before it applies softmax, it can add the same number, the **shift**, to every score. It can also divide every score by a positive number $T$, called the **temperature**.

> **Predict.** A shift of 4 turns the scores $-1, 1, 2$ into $3, 5, 6$. Do the probabilities become more alike? And can the temperature change which class is the most probable?
"""

# %% tags=["slide", "picture", "hide-input"] named={"shift": [4], "T": [0.1, 10]}
panels.scores()

# %% [markdown] tags=["slide", "explanation"] after=[{"shift": 4}, {"T": 0.1}] shows=["With a shift of 4 all three scores are positive, and the probabilities are exactly as before.", "At a temperature of 0.1, virginica has almost all of the probability."]
r"""
The shift changes nothing. It multiplies the top and the bottom of softmax's fraction by the same number, $e^4$. So **only the differences between the scores matter**. At $T = 1$, a score that is higher by 1 makes a class $e \approx 2.72$ times as probable.

The temperature keeps the scores in the same order, so virginica stays the most probable class. Its probability goes from 0.705 to 1.000 at $T = 0.1$, and to 0.378 at $T = 10$. From here on, $T = 1$.
"""

# %% [markdown] tags=["slide"]
r"""
With two classes, softmax is the sigmoid $\sigma$ of the difference between the scores. To see this, divide the top and the bottom by $e^{z_1}$:

$$\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0).$$
"""

# %% [markdown] tags=["slide"]
r"""
A shift is useful on a computer. The number $e^{1000}$ is too large to store, so it becomes infinity. This is called **overflow**. Infinity divided by infinity then gives `nan`, "not a number". If we first subtract the largest score from every score, no $e^{z_k}$ is larger than 1.
"""

# %%
z = np.array([997.0, 999.0, 1000.0])
with np.errstate(all="ignore"):  # hides the warning
    print("as written:", np.exp(z) / np.exp(z).sum())
powers = np.exp(z - z.max())
print("shifted:   ", (powers / powers.sum()).round(3))

# %% [markdown] tags=["slide"]
r"""
### The cost and its gradient

As in lesson 03, an example's loss is minus the log of the probability that the model gives to its true class. With many classes, this log-loss is also called the **cross-entropy**.

Suppose that the flower in our table is a versicolor. Its loss is $-\log \hat p_1 = 1.3490$. Now raise versicolor's score from 1 to 1.01, and compute the table again. The loss falls to 1.3416. So the slope of the loss with respect to this score is about $-0.0074/0.01 = -0.74$.

Notice that $\hat p_1 - 1 = 0.259 - 1$ is also about $-0.74$. We now show why.
"""

# %% [markdown] tags=["slide"]
r"""
Write the label as a **one-hot** row: $y_k = 1$ for the true class, and $y_k = 0$ for the others. Here $k$ is the number of a class, not of an example. Our versicolor has the row $(0, 1, 0)$. Then we can simplify the loss:

| the loss | because |
|---|---|
| $-\sum_k y_k \log \hat p_k$ | every term is 0, except that of the true class |
| $= -\sum_k y_k \big(z_k - \log \sum_j e^{z_j}\big)$ | the log of a fraction is the log of its top minus the log of its bottom |
| $= \log \sum_j e^{z_j} - \sum_k y_k z_k$ | the $y_k$ add up to 1 |

The first term of the last line is called **log-sum-exp**.
"""

# %% [markdown] tags=["slide"]
r"""
Now differentiate the last line with respect to one score, $z_k$. The slope of $\log u$ is $1/u$. So for log-sum-exp, the chain rule gives 1 over the sum, times the slope of the sum. Only $e^{z_k}$ in the sum depends on $z_k$, so that slope is $e^{z_k}$. In the rest of the last line, only $-y_k z_k$ depends on $z_k$, and its slope is $-y_k$. So

$$\frac{\partial\,\mathrm{loss}}{\partial z_k} = \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k = \hat p_k - y_k.$$

We call $\hat p_k - y_k$ the error for class $k$. Our flower's three errors are $(0.035, -0.741, 0.705)$, and the middle one is the slope that we measured. Gradient descent moves against the slopes. So it raises the true class's score, and lowers the other two.
"""

# %% [markdown] tags=["slide"]
r"""
The cost $J$ is the sum of all the examples' losses. Write $x^{(i)}$ for example number $i$; the $(i)$ is not a power. For class $k$, this example has the probability $\hat p_{ik}$ and the one-hot label $y_{ik}$.

The example's score for class $k$ is $w_k \cdot x^{(i)} + b_k$. The slope of that score with respect to one weight is that weight's feature. So its slopes for all of $w_k$ form the vector $x^{(i)}$. Its slope for $b_k$ is 1.

By the chain rule, we multiply the error by these slopes. The gradient $\nabla_{w_k} J$ is the vector of $J$'s slopes for the weights of class $k$:

$$\boxed{\nabla_{w_k} J = \sum_i (\hat p_{ik} - y_{ik})\,x^{(i)}, \qquad \frac{\partial J}{\partial b_k} = \sum_i (\hat p_{ik} - y_{ik})}$$

This is lesson 03's gradient, error times feature, once for each class. The model is called **softmax regression**, or *multinomial* logistic regression.
"""

# %% [markdown] tags=["slide"]
r"""
Here is gradient descent on the Iris flowers, with two standardized features: petal length and petal width. We add lesson 05's L2 penalty, with $\lambda = 1/C = 1$, which adds `lam * W` to the gradient. `W` has a row for each class. The probabilities `P` and the labels `Y` have a row for each flower, and a column for each class.

Row $k$ of `(P - Y).T` holds every flower's error for class $k$. The product with `iris.X` multiplies each error by that flower's features, and adds them up. So row $k$ of the product is $\nabla_{w_k} J$.
"""

# %%
iris = c3.datasets.iris()
Y = np.eye(3)[iris.y]  # one-hot
W, b, eta, lam = np.zeros((3, 2)), np.zeros(3), 0.01, 1

for _ in range(3000):
    powers = np.exp(iris.X @ W.T + b)  # these scores are too small to overflow
    P = powers / powers.sum(axis=1, keepdims=True)
    W = W - eta * ((P - Y).T @ iris.X + lam * W)
    b = b - eta * (P - Y).sum(axis=0)
print(W.round(2).tolist())

# %% [markdown] tags=["slide"]
r"""
With three classes or more, scikit-learn's `LogisticRegression` fits this model. So does the course's `c3.SoftmaxRegression`. Both find the same weights as our loop.
"""

# %%
from sklearn.linear_model import LogisticRegression

for model in (LogisticRegression(C=1, tol=1e-8), c3.SoftmaxRegression(C=1)):
    print(model.fit(iris.X, iris.y).coef_.round(2).tolist())

# %% [markdown] tags=["slide"]
r"""
### Misconception: "softmax is one-vs-rest, normalized"

**One-vs-rest** (OvR) is another way to handle many classes, and `c3.LogisticRegression` uses it. For each class, it fits a separate two-class model: this class against all the others. Each model gives a sigmoid. It then *normalizes* the sigmoids: it divides them by their sum. Softmax also divides by a sum, but is it the same model?

In the panel, the coloured regions are softmax's predictions. The dashed lines are the decision boundaries of one-vs-rest. The small markers are the training flowers, standardized. The numbers are the accuracy and the mean log-loss on the 45 test flowers.
"""

# %% [markdown] tags=["slide", "prediction"] site={"Drag the star to try another flower.\n\n": ""}
r"""
The bars show the probabilities that each model gives to a flower at the star. The short lines mark one-vs-rest's sigmoids, before they are divided by their sum.

Drag the star to try another flower.

> **Predict.** At $C = 10$, softmax has a test accuracy of 0.978, and one-vs-rest has 0.956. Now make the penalty stronger, with $C = 0.1$. Will both models lose about the same accuracy?
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.1, 1, 10, 100]}
panels.rivals()

# %% [markdown] tags=["slide", "explanation"] after={"C": 0.1} shows="At C = 0.1 softmax's versicolor region still holds most of those flowers, while one-vs-rest's dashed lines enclose a narrow wedge that misses most of them."
r"""
No. Softmax still has 0.956, but one-vs-rest falls to 0.689. It finds only 4 of the 18 test flowers that are versicolor. (At $C = 0.01$, neither model finds any of them, and both have 0.600.)

Versicolor lies between the other two species, so no straight line separates it from both. The model "versicolor against the rest" therefore fits badly: its sigmoid gives a versicolor of average size a probability of only about one in three.

Softmax fits all three scores *together*. Versicolor's score only has to be the highest in the middle region, so it can be almost constant. Setosa's score is higher for small petals, and virginica's is higher for large petals.
"""

# %% [markdown] tags=["slide"]
r"""
Softmax is not always more accurate: at $C = 1$, one-vs-rest classifies one more test flower correctly. But softmax gives better probabilities there, with a log-loss of 0.198 against 0.384. On these data, its log-loss is lower at every $C$ on the slider.

The three sigmoids were fitted separately. At $C = 1$, their sum for a test flower ranges from 0.43 to 1.41. Dividing by the sum makes them add up to 1, but it does not change the fitted weights.
"""

# %% [markdown] tags=["slide"]
r"""
### Ten digits

Now we try ten classes: pictures of the handwritten digits 0 to 9. A picture has 8 × 8 pixels, and each pixel is a feature. So each class has 64 weights and an intercept. We measure the accuracy by cross-validation (CV).
"""

# %%
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score

pixels, digits = load_digits(return_X_y=True)
pixels = pixels / 16  # from 0 for paper to 1 for ink
model = c3.SoftmaxRegression(C=1).fit(pixels, digits)
scores = cross_val_score(model, pixels, digits, cv=c3.datasets.folds())
print(f"CV accuracy {scores.mean():.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
Each weight belongs to one pixel, so we can draw a class's 64 weights as a picture too. Positive weights are red, and negative weights are blue.

> **Predict.** For the digit 0, which pixel has the weight of largest absolute value? Is it on the ring of ink, in the hole, or in a corner?
"""

# %% tags=["slide", "picture", "hide-input"]
diagrams.weight_images(pixels, digits, model.coef_)

# %% [markdown] tags=["slide", "explanation"]
r"""
It is in the hole, and it is negative: ink there is strong evidence *against* a 0. The corners are blank in nearly every picture, so their weights stay small. The weights do not show what a digit looks like. They show how it differs from the other nine digits.
"""

# %% [markdown] tags=["slide"]
r"""
One fixed set of weights for each class works badly if a digit is moved or tilted. A **neural network** first computes better features from the pixels, and it learns how to compute them. Its last step is usually softmax regression on those features, with the same loss.

### Summary of Part 1

Softmax turns the scores into probabilities. The loss is minus the log of the true class's probability. Its gradient is error times feature, for each class.

You can now go to the [exercises](#Exercises), or read Part 2.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Part 2: Newton's method (optional)

**Gradient descent can need thousands of steps. Can we compute how long each step should be?**

### Newton's method: use the curvature

We return to two classes. Take three examples with a single feature, and the model $\hat p = \sigma(wx)$, which has one weight and no intercept. From lesson 03, the slope of the cost is $J' = \sum_i (\hat p_i - y_i)\,x^{(i)}$.

| $x^{(i)}$ | $y_i$ | $(\hat p_i - y_i)\,x^{(i)}$ at $w = 0$ | at $w = 0.1$ |
|---|---|---|---|
| 1 | 1 | −0.500 | −0.475 |
| 2 | 1 | −1.000 | −0.900 |
| 1 | 0 | 0.500 | 0.525 |
| | sum, $J'$ | −1.000 | −0.850 |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
At the minimum of the cost, the slope is 0. At $w = 0$ it is $-1$, so it must rise by 1.

When $w$ rose by 0.1, the slope rose by 0.15. So the slope rises at a rate of 1.5. This rate is the second derivative of the cost. We call it the **curvature**, $q$.

If the rate stayed the same, the slope would reach 0 at $w = 1/1.5 = 0.67$. The true minimum is at $w = 0.76$. One step has taken us most of the way, and we did not have to choose a step size.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In general, after a step $v$ the cost is about $J + J'v + \tfrac12 q v^2$. This is the parabola that has the same value, slope and curvature as the cost. Its slope $J' + qv$ is zero at $v = -J'/q$. In our example, that is $1/1.5$.

**Newton's method** takes this step, fits a new parabola there, and repeats. The picture shows two steps on another data set.
"""

# %% tags=["picture", "hide-input", "optional"]
diagrams.parabolas()

# %% [markdown] tags=["slide", "optional"]
r"""
With several unknowns, we put them all in one vector $\theta$. The second derivatives then form a matrix, the **Hessian** $H$. Its entry in row $j$ and column $l$ is $H_{jl} = \partial^2 J/\partial\theta_j\,\partial\theta_l$.

The parabola becomes the **quadratic approximation** $J + \nabla J \cdot v + \tfrac12 v^\top H v$. At its minimum, its gradient $\nabla J + Hv$ is zero. Solve that for the step $v$, using the inverse matrix $H^{-1}$:

$$\boxed{\theta \leftarrow \theta - H^{-1}\,\nabla J}$$

This is gradient descent with $H^{-1}$ in place of the step size $\eta$. For the same slope, the step is longer in a direction where the curvature is small.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Now we find $H$ for logistic regression. Add a column of ones to the table $X$, so that $b$ is the last entry of $\theta$. Write $x^{(i)}_j$ for feature $j$ of example $i$.

The slope of $J$ with respect to $\theta_j$ is $\sum_i (\hat p_i - y_i)\,x^{(i)}_j$. We differentiate this with respect to $\theta_l$. Only $\hat p_i$ depends on $\theta_l$. By the chain rule, its slope is $\hat p_i (1 - \hat p_i)\,x^{(i)}_l$. So

$$H_{jl} = \sum_i \hat p_i (1 - \hat p_i)\,x^{(i)}_j\,x^{(i)}_l, \qquad\text{that is,}\qquad H = X^\top S X.$$

The matrix $S$ has the numbers $S_i = \hat p_i (1 - \hat p_i)$ on its diagonal, and 0 elsewhere.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Check this on our three examples. At $w = 0$, every $\hat p_i$ is 0.5, so every $S_i$ is 0.25. The formula gives $0.25 \times (1^2 + 2^2 + 1^2) = 1.5$, which is the curvature that we measured.

In any direction $v$, the curvature is $v^\top H v = \sum_i S_i\,(x^{(i)} \cdot v)^2$. No term of this sum is negative, so the cost never curves downwards. Such a function is called **convex**. Any local minimum of a convex cost is also a global minimum: no other weights have a lower cost. Softmax's cost is convex too.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Here is Newton's method on lesson 03's problem: versicolor against virginica, with no penalty. `np.linalg.solve` finds $H^{-1}\nabla J$ without computing the inverse itself.
"""

# %% tags=["optional"]
hard = c3.datasets.hard_pair()
X = np.column_stack([hard.X, np.ones(len(hard.X))])
y = np.where(hard.t == 1, 1, 0)

theta = np.zeros(3)
for step in range(1, 10):
    p = c3.sigmoid(X @ theta)
    H = (X.T * (p * (1 - p))) @ X
    theta = theta - np.linalg.solve(H, X.T @ (p - y))
    print(f"step {step}: theta = {theta.round(4)}")

# %% [markdown] tags=["slide", "optional"]
r"""
Gradient descent needs thousands of steps to reach these weights. Newton's method needs eight, and the ninth step changes none of the printed decimals. Near the minimum, the number of correct decimals roughly doubles with each step. That is called **quadratic convergence**.

### Comparing the two methods

In the next panel, both methods fit 100 made-up points. There is no penalty, and $b$ is fixed at 0, so the only unknowns are $w_1$ and $w_2$. Gradient descent uses a safe step size: $\eta$ is 1 divided by the cost's largest curvature.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={" Leave **line search** ticked for now.": ""}
r"""
The left plot shows the contours of the cost: curves that join weights of equal cost. Both methods start at the star. Until Newton's method arrives, a dashed ellipse shows a contour of its quadratic approximation. Its next full step goes to the centre of that ellipse.

Set **step** to 0, and press **+1** a few times. Leave **line search** ticked for now.

> **Predict.** To come within 0.000001 of the lowest cost, gradient descent needs 17 steps, and Newton's method 4. Now set **stretch x₁** to 10. This multiplies $x_1$ by 10, like a change from centimetres to millimetres. How many steps will each method need?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"stretch": [1, 10], "step": [0, 20]}
panels.race()

# %% [markdown] tags=["slide", "explanation", "optional"] after={"stretch": 10, "step": 100} shows="At a stretch of 10 the contours are narrow upright ovals. Newton's method has reached the minimum, and after 100 steps descent is only part of the way there."
r"""
Gradient descent needs 1,400 steps, and Newton's method still 4.

The stretch multiplies the curvature in the direction of $w_1$ by 100. So $\eta$ must be much smaller, or the steps in $w_1$ would be too long. But the same small $\eta$ is used for $w_2$, which then changes very slowly.

Newton's method divides a slope that is 10 times as large by a curvature that is 100 times as large. So its step in $w_1$ is a tenth as long, and the product $w_1 x_1$ is the same as before. **Without a penalty, and starting from $w = 0$, the features' units do not matter to Newton's method.** (Other starting weights may be a different starting model after the stretch.)
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
The next panel starts from weights that have about the right direction, but are too large.

It also switches off the **line search**. A line search first tries the full step. If the cost would rise, it halves the step and tries again.

> **Predict.** The cost is convex. So must Newton's method reach the minimum, even without a line search? Press **+1** three times. Then tick **line search**.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"step": [0, 1, 2, 20], "search": [false, true]}
panels.race(start=(2.5, 2.5), search=False, step=0)

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"step": 20}, {"step": 20, "search": true}] shows=["Newton's first step goes far past the minimum and out of the plot, and its cost rises at every step. Descent goes steadily down.", "With the line search, Newton's first step is cut short, and it reaches the minimum in a few steps."]
r"""
No. At these weights, most probabilities are close to 0 or 1, so most $S_i$ are tiny. The curvature is therefore small, and dividing by it gives a step that is far too long. The cost goes from 67 to 326, then to 811, and keeps rising. Each long line in the plot is one step.

The *direction* of the step is good, though: a short enough step in that direction lowers the cost. With the line search, Newton's method arrives in 4 steps. The course's Newton solvers all use one.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### How much work is one step?

Newton's method needs few steps on real data too. These are the two solvers of `c3.LogisticRegression`:

| data | steps of Newton's method | steps of gradient descent |
|---|---|---|
| versicolor against virginica, $C = 100$ | 9 | 7,327 |
| scikit-learn's breast cancer data, unscaled, $C = 1$ | 10 | not finished after 10,000 |

For Part 1's digits, `c3.SoftmaxRegression` fits 650 numbers in eight steps. (At that size it solves for each step approximately, without building $H$.)
"""

# %% [markdown] tags=["slide", "optional"]
r"""
But each step takes more work. With $n$ rows and $m$ features, a gradient takes about $nm$ multiplications. Building $H$ takes about $nm^2$, and solving with it about $m^3$. For softmax with 10 classes and 10,000 features, $H$ would fill 80 GB of memory.

So scikit-learn's default solver is a method between the two, **L-BFGS**. It estimates the curvature from the changes in the gradient over the last few steps, and never builds $H$.

The units do matter to L-BFGS. On the breast cancer data it takes over 1,000 steps, but under 30 after standardizing. If it warns that it has not converged, standardize first. With few features, `solver="newton-cholesky"` gives you Newton's method.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Summary of Part 2

Newton's method steps to the minimum of a quadratic approximation of the cost. It usually needs few steps, but each step is a lot of work. Far from the minimum, it needs a line search.

You can now do exercise 4. The next two sections are further uses of the Hessian.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Newton's step is least squares (optional)

**Weighted least squares** fits a linear score to target numbers $u_i$. It minimizes $\sum_i S_i\,(x^{(i)} \cdot \theta - u_i)^2$, where $S_i$ says how much row $i$ counts. The gradient of this sum is zero where $X^\top S X\,\theta = X^\top S\,u$.

Newton's new $\theta$ solves an equation of the same form. To see this, multiply both sides of Newton's update by $H = X^\top S X$, and write $z = X\theta$ for the old scores:

$$X^\top S X\,\theta_{\mathrm{new}} = X^\top S\,z - X^\top (\hat p - y) = X^\top S\,u, \qquad u_i = z_i + \frac{y_i - \hat p_i}{S_i}.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The target $u_i$ is the score at which the sigmoid's tangent line reaches $y_i$. Rows near the decision boundary have the largest $S_i$, so they count most. We compute $u_i$ and $S_i$ again at every step. So the method is also called **iteratively reweighted least squares** (IRLS).
"""

# %% tags=["slide", "optional"]
from sklearn.linear_model import LinearRegression

z = np.zeros(len(y))
for _ in range(8):
    p = c3.sigmoid(z)
    S = c3.sigmoid(z) * c3.sigmoid(-z)  # p(1 − p), which this way never rounds to 0
    line = LinearRegression().fit(hard.X, z + (y - p) / S, sample_weight=S)
    z = line.predict(hard.X)
print(np.append(line.coef_, line.intercept_).round(4))  # Newton's step 8 again

# %% [markdown] tags=["slide", "optional"]
r"""
## How sure is a weight? (optional)

Another sample of flowers would give other weights. How different could they be? If the cost has a large curvature, a small change in a weight makes the fit much worse, so the data determine that weight well. If the curvature is small, many values fit almost equally well.

We state the result without proof. Take $H^{-1}$ at the minimum. Over many large samples, the variance of the fitted $\theta_j$ is about entry $(j, j)$ of that matrix. The square root of this variance is the **standard error** (SE).
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In about 95% of samples, the range $w \pm 1.96\,\mathrm{SE}$ contains the true weight. This range is a **confidence interval**.

When a feature rises by 1, the odds are multiplied by $e^w$, the odds ratio. To get an interval for it, take $\exp$ of both ends of the range. The code does this for one more millimetre of petal width.
"""

# %% tags=["slide", "optional"]
widths = c3.datasets.widths()
mm = 10 * widths.X
model = c3.LogisticRegression(C=np.inf).fit(mm, widths.y)

rows, p = np.column_stack([mm, np.ones(len(mm))]), model.predict_proba(mm)[:, 1]
H = (rows.T * (p * (1 - p))) @ rows
w, se = model.coef_[0, 0], np.sqrt(np.linalg.inv(H)[0, 0])
low, high = np.exp([w - 1.96 * se, w + 1.96 * se])
print(f"w = {w:.2f}, with standard error {se:.2f}")
print(f"odds ratio {np.exp(w):.2f}, with 95% interval {low:.2f} to {high:.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
One more millimetre multiplies the odds of virginica by a number between about 2 and 6. An odds ratio of 1 would mean that the width tells you nothing, and 1 is not in the interval.

The formula assumes that there are many rows, that they are independent, and that the true log-odds are linear in the features.

> **A common mistake** is to use this formula after a fit with the default $C = 1$. That fit has a penalty, which moves the weights towards 0. The interval may then be centred in the wrong place. Use `C=np.inf`.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** At the temperature $T = 1$, three classes have the probabilities ¼, ¼ and ½. What is the largest probability at $T = \tfrac12$?
"""

# %% tags=["exercise"]
answer = ...

exercises.colder.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** How does the probability $\hat p_k$ change when one score changes? Find its slope with respect to its own score $z_k$. Then find its slope with respect to another class's score $z_j$. Write both in terms of $\hat p_k$ and $\hat p_j$.
"""

# %% tags=["exercise"]
def slopes(p_k, p_j):
    own = ...
    other = ...
    return own, other


exercises.slopes.check(slopes)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write softmax for a whole table of scores. It must work for scores as large as $\pm 1000$, even when one row is very high and another row is very low.
"""

# %% tags=["exercise"]
def softmax(Z):
    """Z has one row per example and one column per class. So has the result."""
    return ...


exercises.softmax.check(softmax)

# %% [markdown] tags=["slide", "optional"]
r"""
### An exercise for Part 2 (optional)

**4. Code.** Take one full Newton step for two classes, on the *penalized* cost $J + \tfrac{\lambda}{2}\lVert w\rVert^2$. First work out what the penalty adds to the gradient and to $H$. The intercept $b$ has no penalty.

When your function passes, start from zeros and repeat the step on Part 2's `X` and `y`, with $\lambda = 1$. Compare the result with the `coef_` and `intercept_` of `LogisticRegression(C=1).fit(hard.X, y)`.
"""

# %% tags=["exercise", "optional"]
def newton_step(theta, X, y, lam):
    """X ends in a column of ones, and theta in b. Returns the new theta."""
    return ...


exercises.newton_step.check(newton_step)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- Softmax turns scores into probabilities. Only the differences between the scores matter, so subtract the largest score first to prevent overflow.
- For each class, the gradient is error times feature.
- Softmax fits all the classes together, and one-vs-rest fits them separately. Neither is always more accurate.

From the optional parts:

- For two classes, the Hessian is $H = X^\top S X$, and the cost is convex.
- Newton's method usually needs few steps, even on unscaled features. Far from the minimum, it needs a line search.
- With many features, each step is a lot of work. So libraries often use L-BFGS, for which you should standardize.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Bishop, *Pattern Recognition and Machine Learning* (2006), sections 4.3.3 and 4.3.4: reweighted least squares, and softmax's gradient and Hessian.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 4.4, "Logistic Regression": standard errors, used on medical data.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 9.5, "Newton's method": why it converges so fast.

For practice, try [this lesson's problems](problems/17_softmax_newton_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
What if there are thousands of features? Next: [18 · Text](18_text.ipynb).
"""
