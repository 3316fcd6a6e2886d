# %% [markdown] tags=["slide"]
r"""
# 02 · Sigmoid and logit

**How does a score become a probability?**

Two irises both have petals 1.7 cm wide. One is a versicolor, and the other is a virginica. For this width, a *probability* is a better answer than a class. After this lesson you can turn a score into a probability, say what a weight means, and choose a threshold.

You need logarithms, and the score $z = w \cdot x + b$ from [01 · The perceptron](01_perceptron.ipynb). About 45 minutes, and 20 more for the exercises and quiz. The optional parts add 25.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import sigmoid_logit as exercises
from chapter3lib.panels import sigmoid_logit as panels
from chapter3lib.panels.sigmoid_logit import diagrams

flowers = c3.datasets.widths()  # petal widths of 50 versicolor and 50 virginica
y = np.where(flowers.y == 2, 1, 0)  # 1 for virginica, 0 for versicolor

# %% [markdown] tags=["slide"]
r"""
## When "yes" or "no" is not enough

We have 100 irises of these two species. For each petal width, a dot shows the fraction that are virginica.
"""

# %% tags=["picture", "hide-input"]
diagrams.shares()

# %% [markdown] tags=["slide"]
r"""
Give virginica the label $y = 1$, and versicolor $y = 0$. We want a model that estimates the probability that $y = 1$, from the features $x$. We write its estimate as $\hat p$ ("p hat").

Can we use the score as the probability? The dashed line shows $\hat p = w \cdot x + b$. This fails, because the line goes below 0 and above 1. A score can be any number, but a probability cannot. So we first convert a probability into a number that can have any value, in two steps. Then we reverse those steps.
"""

# %% [markdown] tags=["slide"]
r"""
## From probability to odds to logit

**First, take the odds.** Suppose that 8 of 10 flowers are virginica, so $\hat p = 0.8$. Then there are 4 virginica for each versicolor. We say that the **odds** are 4. In general, divide the probability of class 1 by the probability of class 0:

$$\text{odds} = \frac{\hat{p}}{1 - \hat{p}}.$$

As $\hat p$ approaches 1, the odds grow without limit. But they are never negative, and a score can be.
"""

# %% [markdown] tags=["slide"]
r"""
**Second, take the logarithm.** The logarithm of a number below 1 is negative, so the result can now be any number. The logarithm of the odds is called the **logit**, or **log-odds**:

$$\mathrm{logit}(\hat p) = \log\frac{\hat{p}}{1 - \hat{p}}.$$

For $\hat p = 0.8$, the logit is $\log 4 \approx 1.39$. In this course, $\log$ is always the natural logarithm, with base $e$.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel shows $\hat p$ and $1 - \hat p$ on three scales: probability, odds and logit. In the right-hand picture, the dashed curve is the logit. The next section explains the solid curve.

> **Predict.** The logit of 0.8 is 1.39. What is the logit of 0.2? And which changes the logit more: going from 0.50 to 0.59, or from 0.90 to 0.99?
"""

# %% tags=["slide", "picture", "hide-input"] named={"p": [0.2, 0.5, 0.59, 0.8, 0.9, 0.99]}
panels.scales()

# %% [markdown] tags=["slide", "explanation"] after={"p": 0.8} shows="The marks for 0.8 and 0.2 are symmetric on the scales of probability and of logit, but not on the scale of odds."
r"""
For 0.8 and 0.2, the odds are 4 and 0.25, and the logits are 1.39 and −1.39. The logit of $1 - \hat p$ is always minus the logit of $\hat p$. A probability of 0.5 has a logit of 0.

The logit changes fastest near 0 and 1. From 0.50 to 0.59 it rises by 0.36, but from 0.90 to 0.99 it rises by 2.40.
"""

# %% [markdown] tags=["slide"]
r"""
## From the logit back to a probability

A logit can be any number, and so can a score. **Logistic regression** is the model that makes them equal:

$$\mathrm{logit}(\hat p) = z = w \cdot x + b.$$

This is an assumption, and it does not suit all data.

To predict, we must go backwards, from $z$ to $\hat p$. Try it with $z = 1.39$. The odds are $e^{1.39} \approx 4$. Odds of 4 mean 4 virginica for each versicolor, so $\hat p = 4/(1 + 4) = 0.8$.
"""

# %% [markdown] tags=["slide"]
r"""
Now do the same for any $z$.

| Step | Equation | What we did |
|---|---|---|
| 1 | $\log\dfrac{\hat{p}}{1 - \hat{p}} = z$ | write the model |
| 2 | $\dfrac{\hat{p}}{1 - \hat{p}} = e^{z}$ | undo the logarithm |
| 3 | $\hat p = e^{z}(1 - \hat p) = e^{z} - e^{z}\hat p$ | multiply both sides by $1 - \hat p$ |
| 4 | $\hat p + e^{z}\hat p = e^{z}$ | add $e^{z}\hat p$ to both sides |
| 5 | $\hat p\,(1 + e^{z}) = e^{z}$ | take out the common factor $\hat p$ |
| 6 | $\hat p = \dfrac{e^{z}}{1 + e^{z}}$ | divide both sides by $1 + e^{z}$ |
| 7 | $\hat p = \dfrac{e^{z}e^{-z}}{e^{-z} + e^{z}e^{-z}} = \dfrac{1}{e^{-z} + 1}$ | multiply top and bottom by $e^{-z}$, and use $e^{z}e^{-z} = 1$ |
"""

# %% [markdown] tags=["slide"]
r"""
The result is the **sigmoid** function, written $\sigma$ ("sigma"). It is also called the logistic function.

$$\boxed{\hat p = \sigma(z) = \frac{1}{1 + e^{-z}}}$$

Check it with our example: $e^{-1.39} \approx 0.25$, so $\hat p = 1/(1 + 0.25) = 0.8$ again.

The sigmoid is the *inverse* of the logit: each undoes the other. It is the solid, S-shaped curve in the panel. For $z$ far above 0, it is close to 1. For $z$ far below 0, it is close to 0. In the middle, $\sigma(0) = \tfrac12$.

The other class has probability $1 - \sigma(z)$. In our example that is 0.2, with the odds $1/4$ and the logit $-1.39$. In general its odds are $(1 - \hat p)/\hat p = 1/e^z = e^{-z}$, so its logit is $-z$. Therefore $1 - \sigma(z) = \sigma(-z)$.
"""

# %% [markdown] tags=["slide"]
r"""
## The model on real flowers

*Regression* usually means predicting a number, but we use logistic regression as a classifier. We fit it with one feature: $x$ is the petal width. `fit` stores $w$ in `coef_`, and $b$ in `intercept_`. The next lesson explains how it finds them. (`C=np.inf` allows weights of any size. Lesson 05 explains `C`.)
"""

# %%
model = c3.LogisticRegression(C=np.inf).fit(flowers.X, y)
w, b = model.coef_[0, 0], model.intercept_[0]

x = np.array([1.4, 1.7, 2.0])  # three petal widths, in cm
p = 1 / (1 + np.exp(-(w * x + b)))
print(f"w = {w:.2f}, b = {b:.2f}, probability of virginica: {p.round(2)}")

# %% [markdown] tags=["slide"]
r"""
scikit-learn gives the same probabilities. Its `predict_proba` returns one column for each class, and we print the column for $y = 1$. A small `tol` makes the fit precise.
"""

# %%
from sklearn.linear_model import LogisticRegression

theirs = LogisticRegression(C=np.inf, tol=1e-10).fit(flowers.X, y)  # tol: precision
print(theirs.predict_proba([[1.4], [1.7], [2.0]])[:, 1].round(2))

# %% [markdown] tags=["slide"]
r"""
To turn a probability into a class, choose a **threshold** $\tau$ ("tau"). Predict class 1 if $\hat p \ge \tau$, and class 0 otherwise. The usual threshold is 0.5.

There are two kinds of mistake. In a **miss**, the true class is 1 (virginica), but we predict 0. In a **false alarm**, the true class is 0, but we predict 1.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel shows the fitted model twice: $\hat p$ on the left, and the log-odds $z$ on the right. The versicolor are drawn below the curve, and the virginica above it. Their exact heights mean nothing.

> **Predict.** A petal that is 1 mm wider has a higher $\hat p$. The step from 1.6 to 1.7 cm adds 0.31 to $\hat p$. Does the step from 1.8 to 1.9 cm add more, less or the same? What does each step do to the odds? Move the slider **step from** to see.
"""

# %% tags=["slide", "picture", "hide-input"] named={"w": [25], "b": [-40], "x": [1.6, 1.8]}
panels.curve()

# %% [markdown] tags=["slide", "explanation"] after={"x": 1.8} shows="The step from 1.8 to 1.9 cm rises only a little on the sigmoid. On the straight line of the log-odds, it rises as much as any other step."
r"""
The step from 1.8 to 1.9 cm adds only 0.07 to $\hat p$, because the curve is flatter there. But every step of 1 mm multiplies the odds by 3.65.
"""

# %% [markdown] tags=["slide"]
r"""
### What a weight means

The fitted model gives odds for every width. At 1.6 cm the odds are 0.66. At 1.7 cm they are 2.4, and at 1.8 cm they are 8.8. Each is about 3.65 times the one before. Why?

The odds are $e^z = e^{wx + b}$. Increase $x$ by an amount $\delta$ ("delta"), and divide the new odds by the old odds. To divide powers, subtract their exponents:

$$\frac{e^{w(x + \delta) + b}}{e^{wx + b}} = e^{wx + w\delta + b - wx - b} = e^{w\delta}.$$

The result does not depend on $x$. With $w = 12.95$ and $\delta = 0.1$ cm, it is $e^{1.295} \approx 3.65$.
"""

# %% [markdown] tags=["slide"]
r"""
So **adding 1 to a feature multiplies the odds by $e^{w}$**, where $w$ is that feature's weight. Any other features must stay the same. The factor $e^{w}$ is called an **odds ratio**, because it is the new odds divided by the old odds.

In the panel, a larger $w$ makes the curve steeper. A larger $b$ moves it to the left.
"""

# %% [markdown] tags=["slide"]
r"""
### From a probability to a decision

A larger probability always has a larger logit. So $\hat p \ge \tau$ exactly when the score $z$ is at least $\mathrm{logit}(\tau)$.

For $\tau = 0.5$, the logit is $\log 1 = 0$. So we predict class 1 when $z \ge 0$: the sign of the score decides. For $\tau = 0.8$, we need $z \ge 1.39$. A different threshold therefore moves the decision boundary.

The boundary is where the score equals a constant. With two features, this is a straight line. So logistic regression is a linear classifier, like the perceptron.
"""

# %% [markdown] tags=["slide"]
r"""
This function counts the mistakes, and returns the numbers that the next panel shows. (`x` is the slider **step from**. `&` means "and", and `~` means "not".)
"""

# %% tags=["function"]
from chapter3lib.panels.sigmoid_logit import classify

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** You raise the threshold from 0.5 to 0.9. Will there be more misses or fewer? More false alarms or fewer? What happens at 0.1?
"""

# %% tags=["slide", "picture", "hide-input"] named={"threshold": [0.1, 0.5, 0.9]}
panels.curve(classify)

# %% [markdown] tags=["slide", "explanation"] after={"threshold": 0.9} shows="At a threshold of 0.9 the boundary has moved right, to 1.80 cm. No versicolor has a cross, but 16 virginica do."
r"""
At 0.9 the model predicts virginica less often. There are no false alarms, but there are 16 misses. At 0.1 there are fewer misses and more false alarms.

| threshold | boundary | misses | false alarms |
|---|---|---|---|
| 0.1 | 1.46 cm | 1 | 15 |
| 0.5 | 1.63 cm | 4 | 2 |
| 0.9 | 1.80 cm | 16 | 0 |
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.**": "**An example.**", " In `classify`, add the line `\"cost\": 9 * misses + false_alarms,` above the line that starts with `\"misses\"`. Run that cell, and then the panel's cell.": " The total cost is then `9 * misses + false_alarms`.", " Check that no other threshold on the slider costs less. Then remove the line.": " Check both with the panel's numbers."}
r"""
The best threshold depends on how much each kind of mistake costs. For a doctor, missing a disease is usually much worse than a false alarm. So the doctor uses a low threshold.

> **Edit the function.** Suppose that a miss costs 9, and a false alarm costs 1. In `classify`, add the line `"cost": 9 * misses + false_alarms,` above the line that starts with `"misses"`. Run that cell, and then the panel's cell. The cost is 38 at a threshold of 0.5, and 24 at 0.1. Check that no other threshold on the slider costs less. Then remove the line.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The best threshold for given costs (optional)

Suppose that a miss costs 9, a false alarm costs 1, and a flower has $\hat p = 0.2$. If we predict 0, we are wrong with probability 0.2. The average cost is $9 \times 0.2 = 1.8$. If we predict 1, we are wrong with probability 0.8, and the average cost is 0.8. So we should predict 1, although class 0 is more probable.

In general, let a miss cost $c$. Predicting 0 costs $c\,\hat p$ on average, and predicting 1 costs $1 - \hat p$. We predict 1 when the first cost is at least as large as the second.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Write that as an inequality. Add $\hat p$ to both sides, and then divide by $1 + c$. (The sign $\iff$ means "exactly when".)

$$c\,\hat p \ge 1 - \hat p \iff (1 + c)\,\hat p \ge 1 \iff \hat p \ge \frac{1}{1 + c}.$$

Equal costs give 0.5. For $c = 9$, the threshold is 0.1. Our flower with $\hat p = 0.2$ is above it, so we predict 1, as before.

This rule works only if $\hat p$ is accurate. Half of our training flowers are virginica. In a field with few virginica, our $\hat p$ would be too high.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"Drag a point to move it. The model is then fitted again.": "You can move the points in [the web edition's playground](playground.html#model=logistic&data=moons&C=1)."}
r"""
## Can the sigmoid bend the boundary? (optional)

The function that a model applies to its score is called its **activation**. Ours is the sigmoid, which is curved. Can the decision boundary be curved too?

The panel shows the moons, which have two features. Each grey line joins points with the same $\hat p$. The right-hand picture shows each example's score on the sigmoid.

> **Predict.** Does the boundary bend if you change the threshold? Does it bend if the training points move? Afterwards, tick **add powers**.

Drag a point to move it. The model is then fitted again.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"threshold": [0.5, 0.9], "powers": [false, true]}
panels.contours()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"threshold": 0.9, "points": [["moved", 0, [2.6, 1.7]], ["moved", 1, [2.3, 1.8]]]}, {"powers": true}] shows=["With the threshold at 0.9, and two points dragged to the top right, the boundary and the grey lines are still straight and parallel.", "With powers added, the boundary curves between the two moons, while the sigmoid on the right keeps its shape."]
r"""
No. A new threshold moves the boundary, and a moved point can turn it, but it stays straight. A curved activation does not give a curved boundary.

Only **add powers** bends it. The sigmoid is the same as before, but at $\tau = 0.5$ the training accuracy goes from 0.835 to 0.900.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### The boundary's equation

The boundary is where $\hat p = \tau$. There the score equals the logit of $\tau$:

$$w_1 x_1 + w_2 x_2 + b = \log\frac{\tau}{1 - \tau}.$$

The right-hand side is a constant, so this is a straight line. Another $\tau$ changes only that constant, so all the grey lines are parallel. The sigmoid decides only the distances between them. For equal steps in $\hat p$, they are closest together near 0.5.

To get a curve, you must change the *score*. **Add powers** gives the model extra features: the products of $x_1$ and $x_2$ up to degree 3, such as $x_1^2$ and $x_1 x_2^2$. [04 · Bias and variance](04_bias_variance.ipynb) asks how many such features you should add.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about the sigmoid (optional)

This code goes from a probability to the odds and the logit. Then the sigmoid gives the probability back.
"""

# %% tags=["optional"]
p = np.array([0.01, 0.2, 0.5, 0.8, 0.99])
odds = p / (1 - p)
z = np.log(odds)
back = 1 / (1 + np.exp(-z))

print("     p     odds    logit  sigmoid")
for row in zip(p, odds, z, back):
    print("{:6.2f} {:8.2f} {:8.2f} {:8.2f}".format(*row))

# %% [markdown] tags=["slide", "optional"]
r"""
### The other class

Replacing $\hat p$ by $1 - \hat p$ turns the odds into 1 divided by the odds. That changes the sign of their logarithm:

$$\log\frac{1 - \hat{p}}{\hat{p}} = -\log\frac{\hat{p}}{1 - \hat{p}}.$$

Here is the same fact for the sigmoid. The last fraction is step 6 of the derivation, with $-z$ in place of $z$.

$$1 - \sigma(z) = \frac{1 + e^{-z} - 1}{1 + e^{-z}} = \frac{e^{-z}}{1 + e^{-z}} = \sigma(-z).$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### The middle of the curve

With one feature, $\hat p = 0.5$ where $wx + b = 0$, that is, at $x = -b/w$. For the fitted model this is 1.63 cm. So a larger $w$ makes the curve steeper, and moves it too, unless $b = 0$. To keep the curve in about the same place, change both numbers. Try $w = 25$ and $b = -40$, whose middle is at 1.60 cm.

### Other books

Many books add a constant feature $x_0 = 1$, and write $w_0$ for $b$. It is the same model. Some books call the threshold step a *quantizer*, and some say "odds ratio" for what we call the odds.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Exactly on the boundary

At exactly $z = 0$, the rule $\hat p \ge 0.5$ predicts class 1. But scikit-learn tests $z > 0$, so it predicts class 0, and `c3` does the same. Both choices are reasonable, because the two classes are equally probable there.
"""

# %% tags=["optional"]
tie = LogisticRegression().fit([[-1], [1]], [0, 1])  # x = 0 lies exactly halfway
print("probabilities:", tie.predict_proba([[0]])[0], " class:", tie.predict([[0]])[0])

# %% [markdown] tags=["slide", "optional"]
r"""
## More than two classes (optional)

With $M$ classes, each class $k$ has its own weights, and so its own score $z_k$. There are two usual ways to turn the scores into probabilities.

- One-vs-rest fits $M$ separate models, each for one class against the others. Their sigmoids may not add up to 1, so each is divided by their sum. `c3.LogisticRegression` does this.
- **Softmax** fits all the scores together. It divides each $e^{z_k}$ by the sum of all $M$ such numbers. scikit-learn's `LogisticRegression` does this.

With two classes, softmax is the sigmoid. To see this, divide top and bottom by $e^{z_1}$:

$$\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0).$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
With three or more classes, the two ways give different probabilities. Here they are for one versicolor from the test set. (Both models use the default setting, $C = 1$.)
"""

# %% tags=["optional"]
iris = c3.datasets.iris()
flower = iris.X_test[[1]]
one_vs_rest = c3.LogisticRegression().fit(iris.X, iris.y)
softmax = LogisticRegression(tol=1e-10).fit(iris.X, iris.y)

sigmoids = c3.sigmoid(one_vs_rest.decision_function(flower))[0]
print("setosa, versicolor, virginica")
print("three sigmoids:", sigmoids.round(2), f"add up to {sigmoids.sum():.2f}")
print("one-vs-rest:   ", one_vs_rest.predict_proba(flower)[0].round(2))
print("softmax:       ", softmax.predict_proba(flower)[0].round(2))

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A model predicts a disease. Its feature "smokes" is 0 or 1, and has an odds ratio of 4. A non-smoker has $\hat p = 0.2$. What is $\hat p$ for a smoker whose other features are the same?
"""

# %% tags=["exercise"]
answer = ...

exercises.smoker.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** A bank estimates the probability $\hat p$ that a loan will be repaid. It reports this as a number of points: $500 + 20\log_2\dfrac{\hat{p}}{1 - \hat{p}}$. On paper, solve for $\hat p$, and give a reason for each step. Enter your formula, which turns points into $\hat p$.
"""

# %% tags=["exercise"]
def chance(points):
    return ...


exercises.scorecard.check(chance)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** The code `1 / (1 + np.exp(-z))` has a fault. At $z = -1000$ it calculates $e^{1000}$, which is too large for NumPy to store as a floating-point number. This is called an *overflow*.

Write a sigmoid that does not overflow at $z = \pm 1000$. It is not enough to hide the warning. Your function must work on any array of scores, including an array of integers.
"""

# %% tags=["exercise"]
def sigmoid(z):
    return ...


exercises.sigmoid.check(sigmoid)

# %% [markdown] tags=["slide"] site={"Then try `logit(sigmoid(np.array([40.0])))`. What goes wrong?": "What goes wrong in `logit(sigmoid(np.array([40.0])))`?"}
r"""
Now write the logit. The check applies the sigmoid to scores from −20 to 20, and your `logit` must give those scores back. Then try `logit(sigmoid(np.array([40.0])))`. What goes wrong?
"""

# %% tags=["exercise"]
def logit(p):
    return ...


exercises.logit.check(logit)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- The odds are $\hat p/(1 - \hat p)$, and the logit is their logarithm. Logistic regression assumes that the logit equals the score, $w \cdot x + b$.
- The sigmoid, $\sigma(z) = 1/(1 + e^{-z})$, turns the score into a probability.
- Adding 1 to a feature with weight $w$ multiplies the odds by $e^{w}$, if the other features stay the same.
- $\hat p \ge 0.5$ means $z \ge 0$. If misses cost more than false alarms, lower the threshold.
- With two features, the boundary is a straight line at every threshold.

From the optional parts:

- If a miss costs $c$ times as much as a false alarm, and $\hat p$ is accurate, the best threshold is $1/(1 + c)$.

The next lesson finds the best $w$ and $b$.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 4.3, "Logistic Regression": odds and log-odds on credit-card data, and how to read several weights at once.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.5, "Decision Theory": from probabilities to decisions, for any costs and any number of classes.

For practice, try [this lesson's problems](problems/02_sigmoid_logit_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [03 · Log-likelihood](03_log_likelihood.ipynb).
"""
