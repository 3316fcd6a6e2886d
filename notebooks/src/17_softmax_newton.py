# %% [markdown] tags=["slide"]
r"""
# 17 · Softmax and Newton's method

**How does logistic regression handle ten classes, and converge in ten steps?**

Your logistic regression knows two classes, and took thousands of steps to fit three numbers. By the end of this lesson it will read handwritten digits, and fit 650 numbers in eight steps. You will be able to derive softmax's gradient and Newton's step, and say when that step is worth its price.

You need [03 · Log-likelihood](03_log_likelihood.ipynb), the penalty of [05 · The regularization path](05_regularization_path.ipynb), and matrix products. About 55 minutes, and 30 more for the exercises and quiz. The optional parts add 10.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import softmax_newton as exercises
from chapter3lib.panels import softmax_newton as panels
from chapter3lib.panels.softmax_newton import diagrams

# %% [markdown] tags=["slide", "prediction"]
r"""
## From scores to probabilities

Give each of the $M$ classes its own weights $w_k$, intercept $b_k$ and score $z_k = w_k \cdot x + b_k$. Probabilities must be positive, so take $e^{z_k}$. They must add up to 1, so divide by the sum over all classes $j$. That is **softmax**:

$$\hat p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}.$$

The panel can first add a **shift** to every score, and divide them all by a **temperature** $T$.

> **Predict.** A shift of 4 turns the scores $-1, 1, 2$ into $3, 5, 6$. Do the probabilities become more alike? And can the temperature change the winner?
"""

# %% tags=["slide", "picture", "hide-input"] named={"shift": [4], "T": [0.1, 10]}
panels.scores()

# %% [markdown] tags=["slide", "explanation"] after=[{"shift": 4}, {"T": 0.1}] shows=["With a shift of 4 all three scores are positive, and the probabilities are exactly as before.", "At a temperature of 0.1, virginica has almost all of the probability."]
r"""
The shift changes nothing: it multiplies the top and the bottom by the same $e^4$. **Only the gaps between scores matter**, and at $T = 1$ a lead of 1 makes a class $e \approx 2.72$ times as probable.

The temperature scales the gaps, but keeps their order, so the winner stays. Its probability goes from 0.705 to 1.000 at $T = 0.1$, and to 0.378 at $T = 10$. Softmax is a soft version of "pick the maximum". From here on, $T = 1$.
"""

# %% [markdown] tags=["slide"]
r"""
With two classes, shift both scores by $-z_1$, and the sigmoid appears:

$$\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0).$$

A shift also prevents **overflow**. A computer stores $e^{1000}$ as infinity, and infinity over infinity is `nan`. Subtract the largest score first, and no power exceeds 1.
"""

# %%
z = np.array([997.0, 999.0, 1000.0])
with np.errstate(all="ignore"):  # hides the warning
    print("as written:", np.exp(z) / np.exp(z).sum())
powers = np.exp(z - z.max())
print("shifted:   ", (powers / powers.sum()).round(3))

# %% [markdown] tags=["slide"]
r"""
## The cost and its gradient

Write a label as a **one-hot** row: $y_k = 1$ for the true class, and 0 for the others. As in lesson 03, an example pays minus the log of its true class's probability. This log-loss, or **cross-entropy**, is

| the loss | because |
|---|---|
| $-\sum_k y_k \log \hat p_k$ | only the true class's term is switched on |
| $= -\sum_k y_k \big(z_k - \log \sum_j e^{z_j}\big)$ | the log of a quotient is a difference |
| $= \log \sum_j e^{z_j} - \sum_k y_k z_k$ | the $y_k$ add up to 1 |

The last line's first term is called **log-sum-exp**. To compute it safely, subtract the largest score from each, and add it back after the logarithm.
"""

# %% [markdown] tags=["slide"]
r"""
Now differentiate along one score $z_k$. The slope of $\log u$ is $1/u$, and only one term of each sum contains $z_k$:

$$\frac{\partial\,\mathrm{loss}}{\partial z_k} = \frac{e^{z_k}}{\sum_j e^{z_j}} - y_k = \hat p_k - y_k.$$

The slope of $z_k$ along its weights is $x$. So, summed over the examples $i$, the cost $J$ has

$$\boxed{\nabla_{w_k} J = \sum_i (\hat p_{ik} - y_{ik})\,x_i, \qquad \frac{\partial J}{\partial b_k} = \sum_i (\hat p_{ik} - y_{ik})}$$

Error times feature again, once for each class. This model is **softmax regression**, or *multinomial* logistic regression.
"""

# %% [markdown] tags=["slide"]
r"""
Here is gradient descent on Iris, with lesson 05's penalty on every class's weights, at $\lambda = 1/C = 1$. `W` has a row for each class. `P` and `Y` have a row for each flower, and a column for each class.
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
This is the model that scikit-learn's `LogisticRegression` fits to three classes or more.
"""

# %%
from sklearn.linear_model import LogisticRegression

for model in (LogisticRegression(C=1, tol=1e-8), c3.SoftmaxRegression(C=1)):
    print(model.fit(iris.X, iris.y).coef_.round(2).tolist())

# %% [markdown] tags=["slide", "prediction"]
r"""
## Misconception: "softmax is one-vs-rest, normalized"

One-vs-rest (OvR), which `c3.LogisticRegression` uses, also has a score for each class. It fits each class against all the others, and divides the sigmoids by their sum. The panel gives both models' accuracy and mean log-loss on the 45 test flowers. The coloured regions are softmax's, and the dashed lines are one-vs-rest's boundaries. The dots are the training flowers, standardized. Drag the star to ask both models about any flower.

> **Predict.** At $C = 10$ they score 0.978 and 0.956. If you strengthen the penalty to $C = 0.1$, will the two models suffer alike?
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.1, 1, 10, 100]}
panels.rivals()

# %% [markdown] tags=["slide", "explanation"] after={"C": 0.1} shows="At C = 0.1 softmax's versicolor region still holds most of those flowers, while one-vs-rest's dashed lines enclose a narrow wedge that misses most of them."
r"""
No. Softmax still scores 0.956, but one-vs-rest falls to 0.689, and finds only 4 of the 18 test versicolor. (At $C = 0.01$ both lose the middle species, and score 0.600.)

No line cuts the middle species off from both of its neighbours. So versicolor's own sigmoid says "about one in three" to a typical versicolor, at the centre of its cloud, and wins only where both others say less. Softmax fits the scores *together*. It never asks versicolor's score to be high in the middle and low on both sides, only to beat the other two in the middle.
"""

# %% [markdown] tags=["slide"]
r"""
Softmax is not always more accurate: at $C = 1$, one-vs-rest gets one more flower right. But softmax's probabilities are better there, with a log-loss of 0.198 against 0.384, and they are better at every $C$ on the slider. The three sigmoids were fitted apart, and on the test flowers they add up to anything from 0.43 to 1.41. Dividing afterwards mends the sum, but not the fit.
"""

# %% [markdown] tags=["slide"]
r"""
## Newton's method: use the curvature

Now for speed. The gradient says which way is down, but not how far to go. For that you need the **curvature** $q$, the second derivative. With one weight, a step $v$ leads to a cost of about $J + J'v + \tfrac12 q v^2$: the parabola with the cost's own height, slope $J'$ and curvature. Its slope $J' + qv$ is zero at $v = -J'/q$. **Newton's method** jumps there, and fits a new parabola.
"""

# %% tags=["picture", "hide-input"]
diagrams.parabolas()

# %% [markdown] tags=["slide"]
r"""
With several unknowns $\theta$, the second derivatives form a matrix, the **Hessian** $H$: entry $H_{jl} = \partial^2 J/\partial\theta_j\,\partial\theta_l$ is the slope along $\theta_l$ of the slope along $\theta_j$. The parabola becomes a bowl, $J + \nabla J \cdot v + \tfrac12 v^\top H v$. Its gradient $\nabla J + Hv$ is zero at the bottom. Solve that for $v$, with the inverse matrix $H^{-1}$:

$$\boxed{\theta \leftarrow \theta - H^{-1}\,\nabla J}$$

This is gradient descent with $H^{-1}$ in place of $\eta$: long steps where the cost is nearly flat, and short ones where it bends sharply.
"""

# %% [markdown] tags=["slide"]
r"""
To find $H$, go back to two classes, with a column of ones in $X$ for $b$. The slope along $\theta_j$ is $\sum_i (\hat p_i - y_i)\,x_{ij}$. Only $\hat p_i$ depends on $\theta_l$, and by the chain rule its slope is $\hat p_i (1 - \hat p_i)\,x_{il}$. So

$$H_{jl} = \sum_i \hat p_i (1 - \hat p_i)\,x_{ij}\,x_{il}, \qquad\text{that is,}\qquad H = X^\top S X,$$

where $S$ has each $S_i = \hat p_i (1 - \hat p_i)$ on its diagonal, and 0 elsewhere.

Along any direction $v$, the curvature is $v^\top H v = \sum_i S_i\,(x_i \cdot v)^2$. No term is negative, which proves that $J$ is **convex**: it has no false valley to trap either method. The same holds for softmax (exercise 2).
"""

# %% [markdown] tags=["slide"]
r"""
Here is lesson 03's problem again: the hard pair, with no penalty. `np.linalg.solve` finds $H^{-1}\nabla J$ without forming the inverse.
"""

# %%
hard = c3.datasets.hard_pair()
X = np.column_stack([hard.X, np.ones(len(hard.X))])
y = np.where(hard.t == 1, 1, 0)

theta = np.zeros(3)
for step in range(1, 10):
    p = c3.sigmoid(X @ theta)
    H = (X.T * (p * (1 - p))) @ X
    theta = theta - np.linalg.solve(H, X.T @ (p - y))
    print(f"step {step}: theta = {theta.round(4)}")

# %% [markdown] tags=["slide"]
r"""
Eight steps reach the weights for which lesson 03 ran thousands, and the ninth changes none of these decimals. Near the end, the number of correct decimals roughly doubles with each step. That is called **quadratic convergence**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## A race

Both methods now fit 100 made-up points, with no penalty and $b$ held at 0, so that the map shows every unknown. Descent gets a safe step size: $\eta$ is 1 over the cost's sharpest curvature. Drag **step** to 0, and press **+1** a few times. (Leave **line search** ticked for now.) While Newton is on its way, a dashed ellipse shows a contour of Newton's bowl, and Newton aims for its centre.

> **Predict.** To come within a millionth of the lowest cost, descent needs 17 steps, and Newton 4. Now stretch $x_1$ tenfold, as from centimetres to millimetres. How many will each need?
"""

# %% tags=["slide", "picture", "hide-input"] named={"stretch": [1, 10], "step": [0, 20]}
panels.race()

# %% [markdown] tags=["slide", "explanation"] after={"stretch": 10, "step": 100} shows="At a stretch of 10 the contours form a narrow upright valley. Newton has reached its bottom, and after 100 steps descent is only part of the way there."
r"""
Descent needs 1,400 steps, and Newton still 4. The stretch multiplies the curvature along $w_1$ by 100. Descent's one $\eta$ must be small enough for those steep walls, so it creeps along the valley's floor.

For Newton, the slope along $w_1$ grows tenfold and the curvature a hundredfold. So its step along $w_1$ is a tenth as long, just as the new units require, and from $w = 0$ it visits the very same models. **Without a penalty, the features' units do not matter to Newton's method.** (A star anywhere else may be a different starting model after the stretch.)
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** The next race starts from weights that point the right way, but are too large. The cost is convex, so must Newton's method arrive? Press **+1** three times. Then tick **line search**, which tries the full step, and halves it until the cost does not rise.
"""

# %% tags=["slide", "picture", "hide-input"] named={"step": [0, 1, 2, 20], "search": [false, true]}
panels.race(start=(2.5, 2.5), search=False, step=0)

# %% [markdown] tags=["slide", "explanation"] after=[{"step": 20}, {"step": 20, "search": true}] shows=["Newton's first step jumps right across the valley and off the map, and its cost rises at every step. Descent goes steadily down.", "With the line search, Newton's first step is cut short, and it reaches the minimum in a few steps."]
r"""
No. This model is sure of most points, so most $S_i$ are tiny. The bowl is far too flat, and its bottom far too distant. The cost goes from 67 to 326, then to 811, and on up. Each long line is one jump, right across the map.

The direction is downhill, though, so a shorter step helps. With the **line search**, Newton arrives in 4 steps. The course's Newton solvers all use one.
"""

# %% [markdown] tags=["slide"]
r"""
## What a step costs

On real data the gap is as wide. These are `c3.LogisticRegression`'s two solvers:

| data | Newton's steps | descent's steps |
|---|---|---|
| hard pair, $C = 100$ | 9 | 7,327 |
| scikit-learn's breast cancer data, unscaled, $C = 1$ | 10 | far from done after 10,000 |

But with $n$ rows and $m$ features, a gradient takes about $nm$ multiplications. Building $H$ takes about $nm^2$, and solving with it about $m^3$. Softmax has $M$ times the unknowns, too. For 10 classes and 10,000 features, $H$ would fill 80 GB.
"""

# %% [markdown] tags=["slide"]
r"""
So scikit-learn's default solver is a compromise, **L-BFGS**. It estimates the curvature from how the gradient changed over the last few steps, and never builds $H$. It does depend on units: on the breast cancer data it takes over 1,000 steps, and under 30 once you standardize. If it warns that it has not converged, standardize first. With few features, `solver="newton-cholesky"` gives you Newton's method.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Newton's step is least squares (optional)

**Weighted least squares** fits numbers $u_i$ by minimizing $\sum_i S_i\,(x_i \cdot \theta - u_i)^2$. Its gradient is zero where $X^\top S X\,\theta = X^\top S\,u$. Newton's new $\theta$ solves an equation of just that form. Multiply its update by $H$, and write $z = X\theta$ for the old scores:

$$X^\top S X\,\theta_{\mathrm{new}} = X^\top S\,z - X^\top (\hat p - y) = X^\top S\,u, \qquad u_i = z_i + \frac{y_i - \hat p_i}{S_i}.$$

The target $u_i$ is the score at which $\hat p_i$ would reach $y_i$, if the sigmoid went straight on. Rows near the boundary have the largest $S_i$, and count most. Both change at every step, so statisticians call the method **iteratively reweighted least squares** (IRLS).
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

Other flowers would have given other weights. Where the cost curves sharply, the data fix a weight well; where it is flat, many values fit almost equally well. We state the result without proof: over repeated large samples, the variance of the fitted $\theta_j$ is about entry $(j, j)$ of $H^{-1}$, taken at the minimum. Its square root is the **standard error** (SE).

In about 95% of samples, $w \pm 1.96\,\mathrm{SE}$ contains the true weight. That range is a **confidence interval**. Take $\exp$ of both ends, and you have one for the odds ratio $e^w$. Here it is for one more millimetre of petal width.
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
A millimetre multiplies the odds of virginica by something between about 2 and 6. An odds ratio of 1 would mean that width tells you nothing, and the interval leaves 1 out. All this assumes independent rows, plenty of them, and log-odds that really are linear.

> **A common slip** is to use this formula on a default fit. $C = 1$ is a penalty, which pulls the weights towards 0, so the interval may be centred in the wrong place. Use `C=np.inf`.
"""

# %% [markdown] tags=["slide"]
r"""
## Ten digits

Put the two halves together. Each picture has 8 × 8 pixels, so each of ten classes has 64 weights and an intercept. `c3.SoftmaxRegression` fits them by Newton's method. (At this size it solves for each step approximately, which saves building $H$.)
"""

# %%
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score

pixels, digits = load_digits(return_X_y=True)
pixels = pixels / 16  # from 0 for paper to 1 for ink
model = c3.SoftmaxRegression(C=1).fit(pixels, digits)
scores = cross_val_score(model, pixels, digits, cv=c3.datasets.folds())
print(f"{model.n_iter_} steps, CV accuracy {scores.mean():.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** A class's 64 weights make a picture too. For the digit 0, where will the weight of largest size be: on the ring of ink, in the hole, or in a corner?
"""

# %% tags=["slide", "picture", "hide-input"]
diagrams.weight_images(pixels, digits, model.coef_)

# %% [markdown] tags=["slide", "explanation"]
r"""
In the hole, and it is negative: ink there is strong evidence *against* a 0. The corners are blank in nearly every picture, so their weights stay small. The weights are not a portrait of a digit. They show what tells it from the other nine.
"""

# %% [markdown] tags=["slide"]
r"""
One fixed pattern for each class cannot follow a digit that moves or tilts. A **neural network** first passes the pixels through layers that *learn* better features. Its last layer, in a classifier, is usually this lesson's model, with the same loss. Training sends the same error $\hat p_k - y_k$ back through the layers, by the chain rule. But that cost is not convex, and $H$ is far too large, so networks use forms of gradient descent.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** At $T = 1$, three classes have probabilities ¼, ¼ and ½. What is the largest probability at $T = \tfrac12$?
"""

# %% tags=["exercise"]
answer = ...

exercises.colder.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Softmax's Hessian needs the slopes of $\hat p_k$. Find its slope along its own score $z_k$, and along another class's score $z_j$, in terms of $\hat p_k$ and $\hat p_j$.
"""

# %% tags=["exercise"]
def slopes(p_k, p_j):
    own = ...
    other = ...
    return own, other


exercises.slopes.check(slopes)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write softmax for a whole table of scores. It must survive scores of $\pm 1000$, even when one row is very high and another very low.
"""

# %% tags=["exercise"]
def softmax(Z):
    """Z has one row per example and one column per class. So has the result."""
    return ...


exercises.softmax.check(softmax)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Take one full Newton step for two classes, on the *penalized* cost $J + \tfrac{\lambda}{2}\lVert w\rVert^2$. Work out what the penalty adds to the gradient and to $H$; it leaves $b$ alone. Once it passes, repeat it from zero on this lesson's `X` and `y`, with $\lambda = 1$, and compare with the `coef_` and `intercept_` of `LogisticRegression(C=1).fit(hard.X, y)`.
"""

# %% tags=["exercise"]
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

- Softmax turns scores into probabilities. Only their gaps matter, so subtract the largest first.
- Its gradient is error times feature. Unlike one-vs-rest, it fits all the classes together.
- For two classes, $H = X^\top S X$. No direction curves downwards, so the cost is convex.
- Newton's method jumps to the bottom of a fitted bowl. It takes few steps in any units, but far from the minimum it needs a line search.
- Each step is costly, so libraries often use L-BFGS. Standardize for it.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Bishop, *Pattern Recognition and Machine Learning* (2006), sections 4.3.3 and 4.3.4: reweighted least squares, and softmax's gradient and Hessian.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 4.4, "Logistic Regression": standard errors at work on medical data.
- Boyd and Vandenberghe, *Convex Optimization* (2004), section 9.5, "Newton's method": why it converges so fast.

For practice, try [this lesson's problems](problems/17_softmax_newton_problems.ipynb).

What if there are thousands of features? Next: [18 · Text](18_text.ipynb).
"""
