# %% [markdown] tags=["slide"]
r"""
# 04 · Bias and variance

**Why can a better fit predict worse?**

You give a classifier more freedom, and it gets more of its training points right. Then you try it on new points, and it does worse than before. By the end you will be able to split an error into bias, variance and noise, tell underfitting from overfitting, and choose a cure for each.

You need cross-validation from [01 · The perceptron](01_perceptron.ipynb), logistic regression from [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), and its cost and Adaline's from [03 · Log-likelihood](03_log_likelihood.ipynb). About 55 minutes, and 20 more for the exercises and quiz. The optional parts add 10.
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

Logistic regression draws straight lines, but you can make it bend by handing it more features: $x_1^2$, $x_1 x_2$, $x_2^2$, and every other product of up to $d$ factors. The **degree** $d$ sets the model's **complexity**, the range of shapes that it can take. Here are three degrees on the same 100 points from two noisy moons, each with its accuracy on those points and on 2,000 new ones.
"""

# %% tags=["picture", "hide-input"]
diagrams.three_fits()

# %% [markdown] tags=["slide", "prediction"]
r"""
The line **underfits**: it cannot follow the moons, and makes many errors on old and new points alike. Degree 9 **overfits**: it twists to collect single points, whose exact places are accidents of this **sample**, this one draw of a training set. It has the best training accuracy, and not the best test accuracy. Both fall short in **generalization**, doing well on data that the model has not seen, and they do so for opposite reasons.

To measure those reasons we need a world in which we know the truth. So for a while we predict a number in place of a class, which is called **regression**. The truth is the wave $f(x) = \sin \pi x$. You measure it at 20 evenly spaced places, and each measurement $y$ is off by some random **noise** $\varepsilon$, drawn afresh each time, with mean 0 and standard deviation $s = 0.3$. The model is a polynomial,

$$g(x) = b + w_1 x + w_2 x^2 + \dots + w_d x^d,$$

fitted by **least squares**: it minimizes Adaline's cost, $J = \tfrac12\sum_i (g(x_i) - y_i)^2$. Its **training error** is the mean of $(g - y)^2$ over your 20 points. Its **test error** is the same mean over new measurements, taken all along the wave.

> **Predict.** As you raise the degree from 3 to 15, can the training error ever go up? Can the test error? And if you then drag one point near the middle, where will the curve move most?
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [1, 3, 15], "sample": [0]}
panels.one_fit()

# %% [markdown] tags=["slide", "explanation"] after=[{"degree": 15}, {"degree": 15, "points": [["moved", 10, [0.05, 0.8]]]}] shows=["At degree 15 the curve passes close to every point, and swings away from the wave near both ends.", "One middle point has been dragged up. The curve rises a little there, and leaves the picture near both ends."]
r"""
The training error never rises, and it cannot: a higher degree can copy any lower one by setting its extra weights to zero. The test error has no such protection. On sample 0 it goes from 0.131 at degree 3 to 0.566 at degree 15. At that degree, dragging a middle point moves the curve most near the *ends*, far from your hand: in the second picture, the point at $x = 0.05$ has been raised to 0.8.
"""

# %% [markdown] tags=["slide"]
r"""
## Judge the method, not the fit

Run through the samples above at degree 15, and again at degree 1. One fit is different each time. The other is nearly the same wrong line.

Your training set is one of many that you might have drawn, so your fit is one of many too. Picture each as a dart thrown at the truth. A player can miss by aiming at the wrong spot, which is **bias**, or by having an unsteady hand, which is **variance**.
"""

# %% tags=["picture", "hide-input"]
diagrams.dartboards()

# %% [markdown] tags=["slide"]
r"""
In real life you throw one dart. Here we can throw 500: draw 500 training sets, fit a straight line to each, and look at the predictions at one place, $x = 0.5$.
"""

# %%
from numpy.polynomial.polynomial import polyfit, polyval

x, s = np.linspace(-1, 1, 20), 0.3
random = np.random.RandomState(0)
Y = np.sin(np.pi * x) + s * random.randn(500, 20)  # one training set per row

spot, degree = 0.5, 1  # try 0.97, and degree 15
f = np.sin(np.pi * spot)
g = np.array([polyval(spot, polyfit(x, y, degree)) for y in Y])
print(f"truth {f:.2f}, mean prediction {g.mean():.2f}, spread {g.std():.2f}")

# %% [markdown]
r"""
The lines agree with one another and miss the truth: the third dartboard.
"""

# %% [markdown] tags=["slide"]
r"""
## Three parts of one error

Stay at one $x$. Three numbers live there: the truth $f$, which is fixed; the prediction $g$, which depends on the training set that you drew; and a *new* measurement $y = f + \varepsilon$. Write $\mathbb{E}[\dots]$ for the **expectation**, the average over all training sets and all new measurements. We need three of its rules.

- **Sums.** The expectation of a sum is the sum of the expectations.
- **Constants.** A constant is its own expectation, and a constant factor moves outside.
- **Independence.** If two quantities are *independent* (knowing one tells you nothing about the other), the expectation of their product is the product of their expectations.

The noise has $\mathbb{E}[\varepsilon] = 0$ and $\mathbb{E}[\varepsilon^2] = s^2$. Call the mean prediction $\bar g = \mathbb{E}[g]$. The bias is $B = \bar g - f$, a constant. One fit's wobble about the mean is $u = g - \bar g$, and the model's variance is its mean square, $\mathbb{E}[u^2]$. Any random quantity has a variance in this sense: its mean squared distance from its mean, which is the square of its standard deviation.

**Step 1. Split the miss.** Put in what $y$ is, then subtract and add $\bar g$:

$$g - y = g - f - \varepsilon = (g - \bar g) + (\bar g - f) - \varepsilon = u + B - \varepsilon.$$
"""

# %% [markdown] tags=["slide"]
r"""
**Step 2. Square it.** You get the square of each term, and twice the product of each pair:

$$(g - y)^2 = (u + B - \varepsilon)^2 = u^2 + B^2 + \varepsilon^2 + 2Bu - 2B\varepsilon - 2u\varepsilon.$$

**Step 3. Average,** by the rules for sums and constants:

$$\mathbb{E}[(g - y)^2] = \mathbb{E}[u^2] + B^2 + \mathbb{E}[\varepsilon^2] + 2B\,\mathbb{E}[u] - 2B\,\mathbb{E}[\varepsilon] - 2\,\mathbb{E}[u\varepsilon].$$

**Step 4. The last three terms vanish.** The wobble averages zero, because $\bar g$ is a constant:

$$\mathbb{E}[u] = \mathbb{E}[g - \bar g] = \mathbb{E}[g] - \bar g = \bar g - \bar g = 0.$$

The noise averages zero by assumption. And the new measurement played no part in the fit, and its noise was drawn afresh, so it is independent of $u$:

$$\mathbb{E}[u\varepsilon] = \mathbb{E}[u]\,\mathbb{E}[\varepsilon] = 0.$$

**Step 5. Collect what is left,** and write out $B$, $u$ and the noise:

$$\mathbb{E}[(g - y)^2] = (\bar g - f)^2 + \mathbb{E}[(g - \bar g)^2] + s^2.$$
"""

# %% [markdown] tags=["slide"]
r"""
In words, **expected squared error = bias² + variance + noise**. None of the three can be negative, so no model can expect a test error below the noise, here $s^2 = 0.09$.

> **A common slip** is to apply this to the training error. A training point's noise *did* shape the fit, and least squares leans towards it. Then $\mathbb{E}[u\varepsilon]$ is positive, the last term of step 3 survives, and it is subtracted. That term is how training error flatters a model.

Check the result on your 500 darts, by testing each against 2,000 new measurements.
"""

# %%
y_new = f + s * random.randn(2000, 500)
bias2, variance = (g.mean() - f) ** 2, np.mean((g - g.mean()) ** 2)

print(f"parts:    {bias2:.3f} + {variance:.3f} + {s**2:.3f}", end=" ")
print(f"= {bias2 + variance + s**2:.3f}")
print(f"measured: {np.mean((g - y_new) ** 2):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## The trade-off

The next panel does this at 200 places along the wave. The right half shows bias² and variance at each, and the readout averages them. Leave **penalty λ** at 0 until the next section explains it; **resample** draws 500 new training sets.

> **Predict.** At degree 15, single fits are wild. Will the *mean* of 500 wild fits be farther from the wave than the mean of 500 straight lines, or closer?
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [1, 2, 3, 15], "seed": [0]}
panels.refits()

# %% [markdown] tags=["slide", "explanation"] after={"degree": 15} shows="At degree 15 the single fits swing wildly near both ends, but their mean follows the wave. Bias² is almost zero, and the variance leaves the plot at the ends."
r"""
It is far closer. The wild fits miss in every direction, and their misses cancel. That does not help you, because you get only one of them. Their variance piles up near the ends, where the points hold the curve from one side only. Resample at degree 15: the trace of bias comes and goes, and the variance wanders about its exact value, 0.87.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** A parabola can do all that a line can, and more. In the same panel, how much bias will degree 2 remove? And degree 3?
"""

# %% [markdown] tags=["slide", "explanation"] after={"degree": 2} shows="At degree 2 the mean fit is still a straight line, and bias² is as large as at degree 1."
r"""
Degree 2 removes none, and degree 3 nearly all. Each figure here is estimated from 500 fits, and rounded separately.

| degree | bias² | variance | noise | test error | training error |
|---|---|---|---|---|---|
| 1 | 0.205 | 0.008 | 0.090 | 0.304 | 0.310 |
| 3 | 0.005 | 0.016 | 0.090 | 0.111 | 0.076 |
| 15 | 0.001 | 0.834 | 0.090 | 0.924 | 0.018 |

More complexity does not always buy less bias: degree 2 has the bias of degree 1, and more variance. The wave is odd, $f(-x) = -f(x)$, so $x^2$ has nothing to fit but noise. (Why is the line's training error *above* its test error? Two of the 20 points sit at the very ends, where a line misses most.)
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Regularization: tell the model something more

You could cure degree 15 by deleting weights, but there is a gentler way. Its swings come from weights in the thousands that almost cancel, as the first panel's readout shows, and you know something that the 20 points do not say: such weights are implausible. **Regularization** is adding information of this kind to a fitting problem. The commonest form is a **penalty** on the weights,

$$\text{minimize}\quad J + \frac{\lambda}{2}\lVert w\rVert^2, \qquad \lVert w\rVert^2 = w_1^2 + \dots + w_d^2,$$

where you choose the strength $\lambda \ge 0$ ("lambda"), and the intercept $b$ is not penalized. Now a wiggle has to lower $J$ by more than its weights cost. With least squares this is called **ridge regression**.

> **Predict.** Here is the panel again, at degree 15. As you raise $\lambda$ from 0 to 10, what will the bias do, and the variance? Can any $\lambda$ bring the test error near that of degree 3?
"""

# %% tags=["slide", "picture", "hide-input"] named={"degree": [3, 15], "lam": [0, 0.01, 10]}
panels.refits(degree=15)

# %% [markdown] tags=["slide", "explanation"] after=[{"lam": 0.01}, {"lam": 10}] shows=["At λ = 0.01 the fits of degree 15 stay close to the wave, and both bias² and variance are small.", "At λ = 10 the fits are all nearly flat. They agree with one another, and miss the wave: bias² is large."]
r"""
The variance falls, and the bias rises. (At first bias² seems to dip. The trace at $\lambda = 0$ is only the wobble left in a mean of 500 fits.) At $\lambda = 0.01$ the variance is down from 0.834 to 0.025, for a bias² of only 0.003. The same 15 weights now have a test error of 0.118, close to degree 3's 0.111. At $\lambda = 10$ the penalty outweighs the data, bias² is 0.306, and the model underfits.
"""

# %% [markdown] tags=["slide"]
r"""
scikit-learn calls the strength `alpha`. This pipeline makes the powers of $x$, and then fits. Given 500 columns of $y$, `Ridge` makes 500 separate fits.
"""

# %%
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

grid = np.linspace(-1, 1, 200)
ridge = make_pipeline(PolynomialFeatures(15), Ridge(alpha=0.01)).fit(x[:, None], Y.T)
predictions = ridge.predict(grid[:, None]).T  # a row per fit, a column per place
truth = np.sin(np.pi * grid)
print(f"test error {np.mean((predictions - truth) ** 2) + s**2:.3f}")

# %% [markdown] tags=["slide"]
r"""
Here are both ways of setting complexity, with every point computed from 500 fits. The $\lambda$ axis runs backwards, so that flexibility grows to the right in both.
"""

# %% tags=["picture", "hide-input"]
diagrams.trade_off()

# %% [markdown] tags=["slide"]
r"""
At the left of each plot, bias is the trouble, and both errors are high. At the right, variance is, and a gap opens between them. This is the **bias–variance trade-off**. The best degree is 3, although its bias is not zero. With real data you know neither $f$ nor the three parts, but cross-validation estimates their sum, which is all that you need to look for the minimum.

> **A common slip** is to put the minimum where the bias² and variance curves cross. It is where their *slopes* cancel: where more flexibility starts to add more variance than it removes bias².
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### When there is no single best fit (optional)

A problem is **ill-posed** if its solution does not exist, is not unique, or jumps about when the data barely change. A penalty can help with all three, and you have just seen it calm the jumps of degree 15.

**Not unique.** Fit a cubic to three points, $(-1, -1)$, $(0, 0)$ and $(1, 1)$. The curve $g(x) = (1 - a)x + a x^3$ passes through them all, *whatever $a$ is*, so the data cannot choose. The penalty can:

$$(1 - a)^2 + a^2 = 2\left(a - \tfrac12\right)^2 + \tfrac12$$

is the $\lVert w\rVert^2$ of that curve, and is least at $a = \tfrac12$ alone. Ridge regression approaches that curve as $\lambda$ shrinks to 0.

**Does not exist.** If a line separates two classes, logistic regression has no best weights until you add a penalty. [05 · The regularization path](05_regularization_path.ipynb) starts there.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## Back to the moons (optional)

The exact sum belongs to squared error. Accuracy does not split in this simple way, since a wobbling score $z$ costs nothing until it changes sign. But the two ways to fail are the same, and you can see them. In the next panel, the black line is the boundary fitted to the points shown. The thin grey lines are the boundaries from five other training sets. The dotted curve is the best possible boundary, worked out from the recipe that makes the moons. The two classes overlap, so even its accuracy is only 0.91.

> **Predict.** At degree 9, where will the five boundaries disagree most: between the moons, or out in the corners? Then raise $\lambda$ to 0.1. Which way will each of the two accuracies move?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"degree": [1, 9], "lam": [0.1], "sample": [6]}
panels.boundaries()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"degree": 9}, {"degree": 9, "lam": 0.1}] shows=["At degree 9 the boundary twists round single points. The five others run together between the moons, and scatter far from the data.", "With λ = 0.1 the boundary is a smooth S, and the five others lie closer to the best possible one."]
r"""
At degree 1 the boundaries agree, and all miss the bend: bias. At degree 9 they are roughly in step between the moons, and go anywhere in the corners, where no data hold them: variance. On sample 6, raising $\lambda$ to 0.1 takes the training accuracy *down* from 0.97 to 0.93, and the test accuracy *up* from 0.861 to 0.892.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
One sample is one dart. Before you believe a comparison, average it. `StandardScaler` puts the powers on one scale, and the classifier takes the strength as $C = 1/\lambda$. So `C=1e4` is a faint penalty, kept so that a best fit exists.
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
On average, degree 9 is hardly better than a straight line, until a firmer penalty brings it level with degree 3. A single sample could have misled you: across these 20, its test accuracy with only the faint penalty runs from 0.82 to 0.89.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "a model's variance is the spread of the data"

The data have a variance too, but the one in the error's split is that of *refitted models*. Degrees 1 and 15 were given the very same data, and their variances differ a hundredfold. It works the other way too. Keep the degree, and take more measurements: the data are as spread out as ever, but the fits settle down.
"""

# %%
for n in (20, 200, 2000):
    places = np.linspace(-1, 1, n)
    measured = np.sin(np.pi * places) + s * np.random.RandomState(0).randn(500, n)
    curves = polyval(grid, polyfit(places, measured.T, 9))
    of_data, of_fits = measured.var(), curves.var(axis=0).mean()
    print(f"n = {n:4}: variance of the data {of_data:.2f}, of the fits {of_fits:.4f}")

# %% [markdown] tags=["slide"]
r"""
Here, ten times the data leave about a tenth of the variance. Unlike a penalty, they do so without pulling the fit away from the truth.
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
**2. Derive.** Can bias be worth having? You measure one number $f$ a total of $n$ times, with independent noise of standard deviation $s$. The average of the measurements has expectation $f$ and variance $s^2/n$. You predict $c$ times that average. On paper, find this prediction's bias² and variance, and then the $c$ that makes their sum least.
"""

# %% tags=["exercise"]
def shrunk_mean(c, f, s, n):
    bias2 = ...
    variance = ...
    best_c = ...
    return bias2, variance, best_c


exercises.shrinking.check(shrunk_mean)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Return bias² and variance, each averaged over the places. Once it passes, call `bias_variance(predictions, truth)` on the ridge fits above, and check that the two parts add up to the mean squared error against the truth.
"""

# %% tags=["exercise"]
def bias_variance(predictions, truth):
    """predictions has a row per fit and a column per place; truth has f at each."""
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

- On new data, expected squared error = bias² + variance + noise. Bias is how far the mean fit is from the truth; variance is how far single fits are from their mean.
- Underfitting is too much bias: both errors are high. Overfitting is too much variance: the training error is usually far below the test error.
- The training cost $J$ is lowest with the highest degree and no penalty, so it cannot choose either. Use cross-validation.
- Regularization adds information. It accepts some bias to remove variance.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 2.2.2, "The Bias-Variance Trade-Off": the same story on other curves, with little algebra.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 3.2, "The Bias-Variance Decomposition": many penalized fits to a sine wave, as here.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 7.3, "The Bias–Variance Decomposition": formulas for particular models, and why accuracy behaves differently.

For practice, try [this lesson's problems](problems/04_bias_variance_problems.ipynb).

Next, what the penalty does to each weight: [05 · The regularization path](05_regularization_path.ipynb).
"""
