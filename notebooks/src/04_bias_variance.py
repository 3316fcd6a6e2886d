# %% [markdown] tags=["slide"]
r"""
# 04 · Bias and variance

**Why can a better fit predict worse?**

A more flexible model fits its training points better, but it may do worse on new points. By the end you will be able to split a model's error into bias, variance and noise, tell underfitting from overfitting, and say what to do about each.

You need cross-validation from [01 · The perceptron](01_perceptron.ipynb), logistic regression from [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), and the idea of a cost $J$ from [03 · Log-likelihood](03_log_likelihood.ipynb). About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 30.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import bias_variance as exercises
from chapter3lib.panels import bias_variance as panels
from chapter3lib.panels.bias_variance import diagrams

# %% [markdown] tags=["slide"]
r"""
## Underfitting and overfitting

Logistic regression has a straight decision boundary. You can make it curve by adding products of the features, such as $x_1^2$ and $x_1 x_2$, as new features. The **degree** $d$ is the largest number of factors in a product: $x_1^2 x_2$ has three. A higher degree gives a more flexible model. Here are three degrees, fitted to the same 100 points, and tested on 2,000 new ones. The titles give the accuracies.
"""

# %% tags=["picture", "hide-input"]
diagrams.three_fits()

# %% [markdown] tags=["slide"]
r"""
Degree 1 **underfits**: it is too simple to follow the two moon shapes. It misclassifies many training points, and many test points.

Degree 9 **overfits**: it bends round single training points, whose exact positions are due to chance. It has the best training accuracy, but not the best test accuracy.

What we want is **generalization**: doing well on data that the model has not seen.
"""

# %% [markdown] tags=["slide"]
r"""
### An experiment in which we know the truth

The two failures are easier to measure if we predict a number instead of a class. This is called **regression**.

There is a single feature, $x$. The true curve is the wave $f(x) = \sin \pi x$. We measure it at 20 evenly spaced values of $x$, from −1 to 1. Each measurement is $y = f(x) + \varepsilon$, where $\varepsilon$ ("epsilon") is random **noise**, with mean 0 and standard deviation $s = 0.3$.

One set of 20 measurements is a training set, or **sample**. If we measure again, the noise is different, so we get a different sample.
"""

# %% [markdown] tags=["slide", "prediction"] site={"At degree 15, also drag a point near the middle, and watch where the curve moves most.": "Suppose also that a point near the middle moves, at degree 15. Where will the curve move most?"}
r"""
The model is a polynomial of degree $d$: $g(x) = b + w_1 x + \dots + w_d x^d$. If it predicts 0.8 and the measurement is 1, its **squared error** is $(0.8 - 1)^2 = 0.04$.

We choose the weights that minimize the cost $J$, which here is half the sum of the 20 squared errors. This method is called **least squares**.

The **training error** is the mean squared error on the 20 training points. The **test error** is the mean squared error on new measurements.

> **Predict.** You raise the degree from 3 to 15. Can the training error go up? Can the test error?

At degree 15, also drag a point near the middle, and watch where the curve moves most.
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [1, 3, 15], "sample": [0]}
panels.one_fit()

# %% [markdown] tags=["slide", "explanation"] after=[{"degree": 15}, {"degree": 15, "points": [["moved", 10, [0.05, 0.8]]]}] shows=["At degree 15 the curve passes close to every point, and swings away from the wave near both ends.", "One middle point has been moved up. The curve rises a little there, and leaves the picture near both ends."]
r"""
The training error cannot go up. A higher degree can always copy a lower one, by setting its extra weights to zero. The test error can go up: on sample 0 it goes from 0.131 at degree 3 to 0.566 at degree 15.

At degree 15, one point can change the whole curve. In the second picture, the point at $x = 0.05$ has been raised to 0.8. The curve has moved most near the *ends*.
"""

# %% [markdown] tags=["slide"]
r"""
## Bias and variance of a method

In the panel above, move the **sample** slider at degree 1, and then at degree 15.

At degree 1, every sample gives nearly the same line, and that line is wrong. The mean of the fits is far from the truth: this is **bias**. At degree 15, every sample gives a different curve. The fits are far from their own mean: this is **variance**.
"""

# %% [markdown] tags=["slide"]
r"""
As an analogy, think of each fit as a dart (a small arrow) thrown at a target. The target's centre is the truth. The bias is how far the darts' mean position is from the centre. The variance measures how widely the darts scatter.
"""

# %% tags=["picture", "hide-input"]
diagrams.dartboards()

# %% [markdown] tags=["slide"]
r"""
## Three parts of one error

Take small numbers first. At one value of $x$, suppose that the truth is $f = 10$. Half of all samples lead to the prediction $g = 11$, and the other half to $g = 15$.

- The mean prediction is $\bar g = 13$ ("g bar").
- The bias is $\bar g - f = 3$, so bias² is 9.
- The variance is the mean of $(g - \bar g)^2$. Both predictions are 2 away from 13, so it is 4.

A new measurement $y$ has noise too. Suppose that it is 9 or 11, equally often. Then $s^2$, the mean of $(y - f)^2$, is 1. We also call this number the noise.
"""

# %% [markdown] tags=["slide"]
r"""
There are four equally likely cases. Here is the squared error $(g - y)^2$ of each.

| | $y = 9$ | $y = 11$ |
|---|---|---|
| $g = 11$ | 4 | 0 |
| $g = 15$ | 36 | 16 |

Their mean is $(4 + 0 + 36 + 16)/4 = 14$. And bias², variance and noise add up to the same number: $9 + 4 + 1 = 14$.
"""

# %% [markdown] tags=["slide"]
r"""
This is so whenever the new noise has mean 0, and is unrelated to the sample. Write $\mathbb{E}[\dots]$ for the **expectation**: the mean over all samples and all new measurements. Then

$$\mathbb{E}[(g - y)^2] = (\bar g - f)^2 + \mathbb{E}[(g - \bar g)^2] + s^2.$$

In words, **expected squared error = bias² + variance + noise**. In our example, the left side is 14, and the three terms on the right are 9, 4 and 1. An optional part below proves the formula.

None of the three terms can be negative. So no model's expected test error is below the noise. For the wave, that is $s^2 = 0.09$.
"""

# %% [markdown] tags=["slide"]
r"""
Check the formula on the wave, at $x = 0.5$. The code draws 500 samples, and fits a straight line to each. So `g` holds 500 predictions. (`polyfit` fits a polynomial by least squares, and `polyval` computes its value. `randn` draws random numbers with mean 0 and standard deviation 1.)
"""

# %% site={"  # try 0.97, and degree 15": ""}
from numpy.polynomial.polynomial import polyfit, polyval

x, s = np.linspace(-1, 1, 20), 0.3
random = np.random.RandomState(0)
Y = np.sin(np.pi * x) + s * random.randn(500, 20)  # one sample per row

spot, degree = 0.5, 1  # try 0.97, and degree 15
f = np.sin(np.pi * spot)
g = np.array([polyval(spot, polyfit(x, y, degree)) for y in Y])

# %% [markdown] tags=["slide"]
r"""
Now compute the three parts. Compare their sum with the error that we measure when we test each prediction on 2,000 new measurements. `y_new` has one column for each of the 500 predictions.
"""

# %%
bias2, variance = (g.mean() - f) ** 2, np.mean((g - g.mean()) ** 2)
y_new = f + s * random.randn(2000, 500)

print(f"bias² {bias2:.3f}, variance {variance:.3f}, noise {s**2:.3f}")
print(f"sum {bias2 + variance + s**2:.3f}, measured {np.mean((g - y_new) ** 2):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## The trade-off

The next panel computes bias² and variance at 200 values of $x$, and draws them in the right plot. ("Clipped" means that very large values are not shown.) The numbers under the picture are means over these 200 values. **resample** draws 500 new samples. Leave **penalty λ** at 0 for now.

> **Predict.** At degree 15, single fits can be far from the wave. Is the *mean* of 500 such fits farther from the wave than the mean of 500 straight lines, or closer?
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [1, 2, 3, 15], "seed": [0]}
panels.refits()

# %% [markdown] tags=["slide", "explanation"] after={"degree": 15} shows="At degree 15 the single fits swing far from the wave near both ends, but their mean follows it. Bias² is almost zero, and the variance leaves the plot at the ends."
r"""
It is much closer. Some fits are too high and others are too low, so their errors cancel in the mean. Degree 15 has almost no bias, but a large variance. In practice you have only one sample and one fit, so that variance is part of your error.
"""

# %% [markdown] tags=["slide"]
r"""
Here are the panel's numbers for three degrees. Each is estimated from 500 fits, and rounded separately.

| degree | bias² | variance | noise | test error | training error |
|---|---|---|---|---|---|
| 1 | 0.205 | 0.008 | 0.090 | 0.304 | 0.310 |
| 3 | 0.005 | 0.016 | 0.090 | 0.111 | 0.076 |
| 15 | 0.001 | 0.834 | 0.090 | 0.924 | 0.018 |

Degree 1 underfits: its bias is large, and both errors are high. (Its training error is even a little higher. The line is worst at the two ends, which are 2 of the 20 training points, but only 2 of the 200 values of $x$ at which we test.) Degree 15 overfits: its variance is large, and its test error is far above its training error.

A more flexible model usually has less bias and more variance. This is the **bias–variance trade-off**. Here the best degree is 3, although its bias is not zero.
"""

# %% [markdown] tags=["slide"]
r"""
## Regularization: a penalty on large weights

At degree 15, the weights are often in the thousands, as the first panel shows. **Regularization** means adding extra information to a fitting problem, such as "large weights are unlikely". The usual way is to add a **penalty** to the cost, and minimize

$$J + \frac{\lambda}{2}\lVert w\rVert^2, \qquad\text{where}\quad \lVert w\rVert^2 = w_1^2 + \dots + w_d^2.$$

Here $\lVert w\rVert$ is the length of the vector $w$. You choose the penalty's strength, $\lambda \ge 0$ ("lambda"). The intercept $b$ is not penalized. Least squares with this penalty is called **ridge regression**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
For example, let $\lambda = 2$. A fit with $J = 1$ and $w = (3, 4)$ has the total $1 + 25 = 26$. A fit with $J = 5$ and $w = (1, 1)$ has the total $5 + 2 = 7$. So we prefer the second, although it fits the training points less well.

> **Predict.** Here is the panel again, at degree 15. You raise $\lambda$ from 0 to 10. What happens to the bias, and to the variance? Can some $\lambda$ bring the test error close to that of degree 3?
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [3, 15], "lam": [0, 0.01, 10]}
panels.refits(degree=15)

# %% [markdown] tags=["slide", "explanation"] after=[{"lam": 0.01}, {"lam": 10}] shows=["At λ = 0.01 the fits of degree 15 stay close to the wave, and both bias² and variance are small.", "At λ = 10 the fits are all nearly flat. They agree with one another, and miss the wave: bias² is large."]
r"""
The variance falls, and the bias rises. (At first bias² seems to dip, but only because 500 fits estimate it imperfectly.)

At $\lambda = 0.01$ the variance has fallen from 0.834 to 0.025, and bias² is only 0.003. That gives a test error of 0.118, close to degree 3's 0.111. At $\lambda = 10$ the penalty is too strong: bias² is 0.306, and the model underfits.
"""

# %% [markdown] tags=["slide"]
r"""
In scikit-learn, ridge regression is `Ridge`, and $\lambda$ is called `alpha`. This pipeline computes the powers of $x$, and then fits. `x[:, None]` turns `x` into a table with one column. `.T` swaps rows and columns, so `Y.T` has one column for each sample. `Ridge` makes a separate fit for each column. We compare the predictions with the truth, which has no noise, so we add $s^2$ to get the test error.
"""

# %%
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

grid = np.linspace(-1, 1, 200)
ridge = make_pipeline(PolynomialFeatures(15), Ridge(alpha=0.01)).fit(x[:, None], Y.T)
predictions = ridge.predict(grid[:, None]).T  # a row per fit, a column per x
truth = np.sin(np.pi * grid)
print(f"test error {np.mean((predictions - truth) ** 2) + s**2:.3f}")

# %% [markdown] tags=["slide"]
r"""
You can make a model more flexible in two ways: raise the degree, or lower $\lambda$. The $\lambda$ axis below runs backwards, so that in both plots the model is more flexible towards the right.
"""

# %% tags=["picture", "hide-input"]
diagrams.trade_off()

# %% [markdown] tags=["slide"]
r"""
In both plots, the test error first falls and then rises. The training error keeps falling, so you cannot use it to choose the degree or $\lambda$.

With real data you do not know $f$, so you cannot compute the bias. But you only need the sum of the three parts, and cross-validation estimates that sum. It leaves out each part of the training set in turn, fits to the rest, and measures the error on the *held-out* part.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "a model's variance is the spread of the data"

A model's variance measures how much its *fits* differ from sample to sample. Degrees 1 and 15 were given the same data, yet one variance is about 100 times the other.

To see the difference in another way, keep the degree at 9, and take more measurements. The variance of the *data* is the mean squared distance of the measurements from their own mean. `.var()` computes it. `curves` has one row for each of 500 fits, and one column for each $x$. So `curves.var(axis=0)` is the variance of the fits at each $x$.
"""

# %% tags=["slide"]
for n in (20, 200, 2000):
    places = np.linspace(-1, 1, n)
    measured = np.sin(np.pi * places) + s * np.random.RandomState(0).randn(500, n)
    curves = polyval(grid, polyfit(places, measured.T, 9))
    of_data, of_fits = measured.var(), curves.var(axis=0).mean()
    print(f"n = {n:4}: variance of the data {of_data:.2f}, of the fits {of_fits:.4f}")

# %% [markdown]
r"""
Here, with ten times as many measurements, the variance of the fits is about ten times smaller. The variance of the data hardly changes. So more data can help against overfitting. More data cannot help a model that is too simple: a straight line can never follow the wave.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Proof of the three parts (optional)

Stay at one value of $x$. The truth $f$ is a fixed number. The prediction $g$ depends on the sample. A new measurement is $y = f + \varepsilon$. We need three rules for expectations.

- **Sums.** The expectation of a sum is the sum of the expectations.
- **Constants.** A constant is its own expectation, and a constant factor can be moved outside $\mathbb{E}$.
- **Independence.** Two quantities are *independent* if knowing one tells you nothing about the other. Then the expectation of their product is the product of their expectations.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The noise has $\mathbb{E}[\varepsilon] = 0$ and $\mathbb{E}[\varepsilon^2] = s^2$. The mean prediction is $\bar g = \mathbb{E}[g]$.

Call the bias $B = \bar g - f$. It is a constant. Call one fit's *deviation* from the mean $u = g - \bar g$. The variance is then $\mathbb{E}[u^2]$. In our small example, $B = 3$, $u = \pm 2$ and $\varepsilon = \pm 1$.

**Step 1. Split the error.** Put in $y = f + \varepsilon$. Then subtract and add $\bar g$:

$$g - y = g - f - \varepsilon = (g - \bar g) + (\bar g - f) - \varepsilon = u + B - \varepsilon.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 2. Square it.** You get the square of each term, and twice the product of each pair:

$$(g - y)^2 = (u + B - \varepsilon)^2 = u^2 + B^2 + \varepsilon^2 + 2Bu - 2B\varepsilon - 2u\varepsilon.$$

**Step 3. Take the expectation,** by the rules for sums and constants:

$$\mathbb{E}[(g - y)^2] = \mathbb{E}[u^2] + B^2 + \mathbb{E}[\varepsilon^2] + 2B\,\mathbb{E}[u] - 2B\,\mathbb{E}[\varepsilon] - 2\,\mathbb{E}[u\varepsilon].$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 4. The last three terms are zero.** We know that $\mathbb{E}[\varepsilon] = 0$. The deviation also has mean zero, because $\bar g$ is a constant:

$$\mathbb{E}[u] = \mathbb{E}[g - \bar g] = \mathbb{E}[g] - \bar g = \bar g - \bar g = 0.$$

The new measurement was not used in the fit, so its noise is independent of $u$:

$$\mathbb{E}[u\varepsilon] = \mathbb{E}[u]\,\mathbb{E}[\varepsilon] = 0.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 5. Collect what is left,** and write out $B$, $u$ and the noise:

$$\mathbb{E}[(g - y)^2] = (\bar g - f)^2 + \mathbb{E}[(g - \bar g)^2] + s^2.$$

> **A common mistake** is to use this formula for the training error. A training point *was* used in the fit. When its noise is positive, least squares moves the curve up towards it. So $\mathbb{E}[u\varepsilon]$ is positive, and the last term of step 3 is subtracted. This is why the training error tends to be too low.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## A closer look at the trade-off (optional)

A polynomial of degree 2 can do all that a line can do, and more.

> **Predict.** With $\lambda = 0$, how much of the line's bias does degree 2 remove? And degree 3?

Try both in the last panel above.
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after={"degree": 2} shows="At degree 2 the mean fit is still a straight line, and bias² is as large as at degree 1."
r"""
Degree 2 removes none, and degree 3 removes nearly all. The wave has $f(-x) = -f(x)$, while $x^2$ is the same at $x$ and $-x$. So the term $x^2$ cannot help to follow the wave. It only fits noise, and adds variance. A more flexible model does not always have less bias.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The panel's numbers are estimates. At degree 15, the variance changes with each set of 500 samples, and stays near its exact value, 0.87. It is largest near the ends, where the curve has training points on one side only.

In the table, the line's training error is *above* its test error. That is because two of the 20 training points are at the very ends, where a line is farthest from the wave.

> **A common mistake** is to say that the test error is lowest where the bias² and variance curves cross. It is lowest where more flexibility starts to add more variance than it removes bias².
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### When there is no single best fit (optional)

A problem is **ill-posed** if its solution does not exist, is not unique, or changes a lot when the data change a little. A penalty can help in all three cases. Degree 15 was an example of the third.

**The solution does not exist.** If a line separates two classes, logistic regression has no best weights until you add a penalty. [05 · The regularization path](05_regularization_path.ipynb) starts with this case.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**The solution is not unique.** Fit a polynomial of degree 3 to the points $(-1, -1)$, $(0, 0)$ and $(1, 1)$. The curve $g(x) = (1 - a)x + a x^3$ passes through all three, *whatever $a$ is*. So the data cannot choose $a$, but the penalty can. For this curve, $\lVert w\rVert^2$ is

$$(1 - a)^2 + a^2 = 2\left(a - \tfrac12\right)^2 + \tfrac12.$$

This is smallest at $a = \tfrac12$, and nowhere else. Ridge regression approaches that curve as $\lambda$ falls towards 0.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Back to the moons (optional)

The formula with three parts holds for squared error. Accuracy does not split so simply, because a change in the score $z$ matters only if it changes the sign. But a classifier can still fail by bias or by variance.

In the next panel, the black line is the boundary fitted to the points shown. The thin grey lines are the boundaries fitted to five other samples. The dotted curve is the best possible boundary, which we know because we generated the data. The two classes overlap, so even its accuracy is only 0.91.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
> **Predict.** At degree 9, where will the five grey boundaries disagree most: between the moons, or in the corners of the picture?
>
> Then you raise $\lambda$ to 0.1. Does the training accuracy go up or down? And the test accuracy?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"degree": [1, 9], "lam": [0.1], "sample": [6]}
panels.boundaries()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"degree": 9}, {"degree": 9, "lam": 0.1}] shows=["At degree 9 the boundary bends round single points. The five others run together between the moons, and scatter far from the data.", "With λ = 0.1 the boundary is a smooth S, and the five others lie closer to the best possible one."]
r"""
At degree 1 the boundaries agree, and all of them miss the bend. That is bias. At degree 9 they roughly agree between the moons, but differ widely in the corners, where there are no data. That is variance.

On sample 6, raising $\lambda$ to 0.1 takes the training accuracy *down* from 0.97 to 0.93, and the test accuracy *up* from 0.861 to 0.892.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
One sample can mislead you, so this code takes the mean over 20 samples. `StandardScaler` puts the products on one scale. The classifier takes the strength as $C = 1/\lambda$, so `C=1e4` is a very weak penalty.
"""

# %% tags=["optional"]
from sklearn.datasets import make_moons

samples = [make_moons(100, noise=0.3, random_state=seed) for seed in range(20)]
unseen = make_moons(2000, noise=0.3, random_state=1000)

for d, C in [(1, 1e4), (3, 1e4), (9, 1e4), (9, 10)]:
    steps = PolynomialFeatures(d), StandardScaler(), c3.LogisticRegression(C=C)
    model = make_pipeline(*steps)
    results = [(model.fit(*xy).score(*xy), model.score(*unseen)) for xy in samples]
    train, test = np.mean(results, axis=0)
    print(f"degree {d}, λ = {1 / C:<6}: training {train:.2f}, test {test:.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
On average, degree 9 with the weak penalty is hardly better than a straight line. With the stronger penalty it is as good as degree 3.

A single sample could have told you something else. Across these 20 samples, the test accuracy of degree 9 with the weak penalty runs from 0.82 to 0.89.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** On some task the best possible accuracy is about 0.90. Call each model `"underfit"`, `"adequate"` or `"overfit"`.

| model | training accuracy | test accuracy |
|---|---|---|
| A | 0.99 | 0.74 |
| B | 0.90 | 0.89 |
| C | 0.75 | 0.74 |
"""

# %% tags=["exercise"]
answer = (..., ..., ...)  # A, B, C

exercises.diagnosis.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Can some bias be useful? You measure one number $f$ a total of $n$ times, with independent noise of standard deviation $s$. The average of the measurements has expectation $f$ and variance $s^2/n$. Your prediction is $c$ times that average. Multiplying by $c$ multiplies every distance from the mean by $c$, and a variance is a mean of *squared* distances.

On paper, find this prediction's bias² and variance. Then find the $c$ that makes their sum smallest.
"""

# %% tags=["exercise"]
def shrunk_mean(c, f, s, n):
    bias2 = ...
    variance = ...
    best_c = ...
    return bias2, variance, best_c


exercises.shrinking.check(shrunk_mean)

# %% [markdown] tags=["slide"] site={"\n\nOnce it passes, try `bias_variance(predictions, truth)` on the ridge fits above.": ""}
r"""
**3. Code.** You are given the predictions of many fits, at several values of $x$. Compute bias² and variance at each value of $x$. Return the mean of each over those values.

Once it passes, try `bias_variance(predictions, truth)` on the ridge fits above.
"""

# %% tags=["exercise"]
def bias_variance(predictions, truth):
    """predictions has a row per fit and a column per x. truth has f at each x."""
    return ..., ...


exercises.parts.check(bias_variance)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- On new data, expected squared error = bias² + variance + noise. Bias is how far the mean fit is from the truth. Variance measures how far single fits are from their mean.
- Underfitting is too much bias: both errors are high. Try a more flexible model.
- Overfitting is too much variance: the training error is usually far below the test error. Try a simpler model, a penalty, or more data.
- The penalty $\tfrac{\lambda}{2}\lVert w\rVert^2$ keeps the weights small. It usually lowers the variance, and adds some bias.
- Choose the degree and $\lambda$ by cross-validation, not by the training error.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 2.2.2, "The Bias-Variance Trade-Off": other examples, with little algebra.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 3.2, "The Bias-Variance Decomposition": many penalized fits to a sine wave, as here.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 7.3, "The Bias–Variance Decomposition": why accuracy behaves differently.

For practice, try [this lesson's problems](problems/04_bias_variance_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next, what the penalty does to each weight: [05 · The regularization path](05_regularization_path.ipynb).
"""
