# %% [markdown] tags=["slide"]
r"""
# 02 · Sigmoid and logit

**How does a score become a probability?**

Two irises have petals 1.7 cm wide. One is a versicolor and the other a virginica. From the width alone, a perceptron must give both the same name, as firmly as it names an obvious case. An honest answer would be a *probability*. After this lesson you can derive the sigmoid from the odds, say what a weight means, and choose a threshold.

You need logarithms, and the score $z = w \cdot x + b$ from [01 · The perceptron](01_perceptron.ipynb). About 65 minutes, and 20 more for the exercises and quiz. The optional parts add 5.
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

Here are 100 irises of those two species, and the share of virginica at each petal width.
"""

# %% tags=["picture", "hide-input"]
diagrams.shares()

# %% [markdown] tags=["slide"]
r"""
Call virginica $y = 1$, the positive class, and versicolor $y = 0$. We want $\hat p$ ("p hat"), a model's estimate of $P(y = 1 \mid x)$: the probability of the positive class, given the features $x$.

The dashed line tries $\hat p = w \cdot x + b$, and promises less than 0 at one end and more than 1 at the other. A score can be any number, and a probability cannot. So we shall stretch the probability until it, too, covers the whole number line. That takes two moves.
"""

# %% [markdown] tags=["slide"]
r"""
## From probability to odds to logit

**First move: remove the ceiling.** Divide the chance that the event happens by the chance that it does not. The result is the **odds**:

$$\text{odds} = \frac{\hat{p}}{1 - \hat{p}}.$$

A probability of 0.8 is odds of 4: the event happens four times for each time that it does not. As $\hat p$ nears 1 the denominator nears 0, so the odds grow without limit. But they are never negative.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
**Second move: remove the floor.** The logarithm sends numbers between 0 and 1 to the negative numbers, and numbers above 1 to the positive ones. The logarithm of the odds is the **log-odds**, or **logit**. (In this course, $\log$ is always to base $e$.)

$$\mathrm{logit}(\hat p) = \log\frac{\hat{p}}{1 - \hat{p}}.$$

The panel marks one chance on all three scales. On its right, the dashed curve is the logit; we come to the solid one next.

> **Predict.** The probabilities 0.8 and 0.2 lie equally far from 0.5. Do their odds lie equally far from even odds, 1? Do their logits? And which moves the logit more: going from 0.50 to 0.59, or from 0.90 to 0.99?
"""

# %% tags=["slide", "picture", "hide-input"] named={"p": [0.2, 0.5, 0.59, 0.8, 0.9, 0.99]}
panels.scales()

# %% [markdown] tags=["slide", "explanation"] after={"p": 0.8} shows="The marks for 0.8 and 0.2 mirror each other on the rulers of probability and of logit, but not on the ruler of odds."
r"""
The odds are uneven: 4 and 0.25, on either side of 1. The logits are balanced: 1.39 and −1.39, on either side of 0. Swapping an event for its opposite turns the odds upside down, and the logarithm of a reciprocal is minus the logarithm:

$$\log\frac{1 - \hat{p}}{\hat{p}} = -\log\frac{\hat{p}}{1 - \hat{p}}.$$

So the logit favours neither class. It also stretches the ends far more than the middle: from 0.50 to 0.59 it gains 0.36, and from 0.90 to 0.99 it gains 2.40.
"""

# %% [markdown] tags=["slide"]
r"""
## From the logit back to a probability

The logit can be any number, just like a score. **Logistic regression** is the assumption that the two are equal:

$$\mathrm{logit}(\hat p) = z = w \cdot x + b = w_1 x_1 + \dots + w_m x_m + b,$$

for $m$ features. This is a choice of model, not a theorem, and it may not suit your data. (Many books add a constant feature $x_0 = 1$ and rename $b$ as $w_0$, so that $z = \sum_{j=0}^m w_j x_j$. It is the same model.)
"""

# %% [markdown] tags=["slide"]
r"""
To make a prediction we need the other direction: given $z$, find $\hat p$. That is the logit's **inverse**, the function that undoes it. There is one, because the logit always rises, and so takes no value twice. Solve for $\hat p$:

| Step | Equation | Why |
|---|---|---|
| 1 | $\log\dfrac{\hat{p}}{1 - \hat{p}} = z$ | the model |
| 2 | $\dfrac{\hat{p}}{1 - \hat{p}} = e^{z}$ | raise $e$ to each side, which undoes the logarithm |
| 3 | $\hat p = e^{z}(1 - \hat p) = e^{z} - e^{z}\hat p$ | multiply by $1 - \hat p$ to clear the fraction, and expand |
| 4 | $\hat p + e^{z}\hat p = e^{z}$ | add $e^{z}\hat p$, to bring every $\hat p$ to one side |
| 5 | $\hat p\,(1 + e^{z}) = e^{z}$ | take out the common factor |
| 6 | $\hat p = \dfrac{e^{z}}{1 + e^{z}}$ | divide by $1 + e^{z}$, which is never zero |
| 7 | $\hat p = \dfrac{e^{z}e^{-z}}{e^{-z} + e^{z}e^{-z}} = \dfrac{1}{e^{-z} + 1}$ | multiply top and bottom by $e^{-z}$, and use $e^{z}e^{-z} = 1$ |
"""

# %% [markdown] tags=["slide"]
r"""
This is the **sigmoid** ("S-shaped"), or logistic function:

$$\boxed{\hat p = \sigma(z) = \frac{1}{1 + e^{-z}}}$$

It is the solid curve in the panel above. An inverse swaps input and output, so its graph is the logit's, mirrored in the diagonal. You can read its shape from the formula. For a large $z$, $e^{-z}$ vanishes and $\sigma$ nears 1. For a very negative $z$, $e^{-z}$ is huge and $\sigma$ nears 0. In the middle, $\sigma(0) = \tfrac12$. And the other class gets what is left, which is a sigmoid too (the last fraction is step 6 with $-z$ in place of $z$):

$$1 - \sigma(z) = \frac{1 + e^{-z} - 1}{1 + e^{-z}} = \frac{e^{-z}}{1 + e^{-z}} = \sigma(-z).$$
"""

# %% [markdown] tags=["slide"]
r"""
Here is the journey there and back. Try probabilities of your own.
"""

# %%
p = np.array([0.01, 0.2, 0.5, 0.8, 0.99])
odds = p / (1 - p)
z = np.log(odds)
back = 1 / (1 + np.exp(-z))

print("     p     odds    logit  sigmoid")
for row in zip(p, odds, z, back):
    print("{:6.2f} {:8.2f} {:8.2f} {:8.2f}".format(*row))

# %% [markdown] tags=["slide"]
r"""
## The model on real flowers

Despite its name, logistic regression is a classifier, and a good first one to try on two classes: it is quick to fit, its weights can be read, and it gives probabilities. How `fit` finds $w$ and $b$ is the next lesson's subject. `C=np.inf` asks for the plain fit, with no penalty on large weights ([05 · The regularization path](05_regularization_path.ipynb) explains $C$).
"""

# %%
model = c3.LogisticRegression(C=np.inf).fit(flowers.X, y)
w, b = model.coef_[0, 0], model.intercept_[0]

x = np.array([1.4, 1.7, 2.0])  # petal widths in cm
print(f"w = {w:.2f}, b = {b:.2f}")
print("chance of virginica:", c3.sigmoid(w * x + b).round(2))

# %% [markdown] tags=["slide"]
r"""
scikit-learn agrees. Its `predict_proba` has one column for each class, and the positive class is the second. (`tol` is how precisely its optimizer works.)
"""

# %%
from sklearn.linear_model import LogisticRegression

theirs = LogisticRegression(C=np.inf, tol=1e-10).fit(flowers.X, y)
print(f"w = {theirs.coef_[0, 0]:.2f}, b = {theirs.intercept_[0]:.2f}")
print("chance of virginica:", theirs.predict_proba(x[:, None])[:, 1].round(2))

# %% [markdown]
r"""
When you must name a class, a last step, sometimes called the **quantizer**, turns the probability into one: say 1 if $\hat p$ reaches a **threshold** $\tau$ ("tau"), and 0 otherwise. The usual threshold is 0.5. A virginica that is called versicolor is a **miss**, and a versicolor that is called virginica is a **false alarm**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel opens at the fitted $w$ and $b$, and shows the model twice: as a probability on the left, and as log-odds on the right. The flowers are spread out above and below the curve only so that you can see them all. Dragging one changes the counts; the curve is yours to set.

> **Predict.** Widening a petal by one millimetre, from 1.6 to 1.7 cm, adds 0.31 to $\hat p$. Does the millimetre from 1.8 to 1.9 cm add more, less or the same? What does each do to the odds? Move **step from** to see.
"""

# %% tags=["slide", "picture", "hide-input"] named={"w": [25], "b": [-40], "x": [1.6, 1.8]}
panels.curve()

# %% [markdown] tags=["slide", "explanation"] after={"x": 1.8} shows="The step from 1.8 to 1.9 cm climbs only a little on the flattening sigmoid, and as much as ever on the straight line of the log-odds."
r"""
The millimetre from 1.8 to 1.9 cm adds only 0.07 to $\hat p$, because the curve has begun to level off. Yet every millimetre, wherever you take it, multiplies the odds by 3.65.
"""

# %% [markdown] tags=["slide"]
r"""
### What a weight means

Recall from step 2 that the odds are $e^z$. Increase $x$ by an amount $\delta$, and divide the new odds by the old. Dividing powers subtracts their exponents, and both $wx$ and $b$ cancel:

$$\frac{e^{w(x + \delta) + b}}{e^{wx + b}} = e^{wx + w\delta + b - wx - b} = e^{w\delta}.$$

With $\delta = 0.1$ cm that is $e^{1.295} \approx 3.65$. The same step *adds* a fixed amount to the log-odds, *multiplies* the odds by a fixed factor, and moves the probability by an amount that depends on where you start.
"""

# %% [markdown] tags=["slide"]
r"""
One odds divided by another is an **odds ratio**. So $e^{w_j}$ is the odds ratio for one more unit of feature $j$, with the other features held fixed. (Some books give that name to $\hat p/(1 - \hat p)$, but that is the *odds*.)

Now try the sliders for $w$ and $b$. At $w = 0$ the curve is flat, and $b$ only sets its height. Otherwise its middle lies where $wx + b$ is zero: at $x = -b/w$, which for the fitted model is 1.63 cm. Changing $b$ slides the curve sideways without changing its shape. A larger $w$ makes it steeper, and moves it too, unless $b = 0$. To steepen it on the spot, move both: try $w = 25$ and $b = -40$, whose middle is at 1.60 cm.
"""

# %% [markdown] tags=["slide"]
r"""
### From a probability to a decision

The logit always rises, so applying it to both sides of an inequality keeps the order:

$$\hat p \ge \tau \iff \mathrm{logit}(\hat p) \ge \mathrm{logit}(\tau) \iff z \ge \log\frac{\tau}{1 - \tau}.$$

For $\tau = 0.5$ the right-hand side is $\log 1 = 0$. So $\hat p \ge 0.5$ exactly when $z \ge 0$: the sign of the score decides, as it did for the perceptron. Another threshold moves the boundary.
"""

# %% [markdown] tags=["slide"]
r"""
The next panel calls this function each time that you move a slider or a flower. The function returns two things: what the panel needs for the picture, and the numbers to show under it. (`&` means "and", and `~` means "not".)
"""

# %% tags=["function"]
from chapter3lib.panels.sigmoid_logit import classify

# %% [markdown] tags=["slide", "prediction"]
r"""
Here is the fitted model again.

> **Predict.** If you raise the threshold to 0.9, which kind of mistake becomes rarer, and at what price? What about 0.1?
"""

# %% tags=["slide", "picture", "hide-input"] named={"threshold": [0.1, 0.5, 0.9]}
panels.curve(classify)

# %% [markdown] tags=["slide", "explanation"] after={"threshold": 0.9} shows="At a threshold of 0.9 the boundary has moved right, to 1.80 cm. No versicolor is crossed, but 16 virginica are."
r"""
At 0.9 the false alarms are gone, at the price of 16 misses. (That boundary is just above 1.8 cm, so the 11 virginica of exactly 1.8 cm are among them.) At 0.1 the trade goes the other way.

| threshold | boundary | misses | false alarms |
|---|---|---|---|
| 0.1 | 1.46 cm | 1 | 15 |
| 0.5 | 1.63 cm | 4 | 2 |
| 0.9 | 1.80 cm | 16 | 0 |
"""

# %% [markdown] tags=["slide"]
r"""
Which threshold is best depends on what each mistake costs, and that is why a probability is worth more than a label. A doctor may order a scan when a tumour is far less likely than not. Suppose that a false alarm costs 1 and a miss costs $c$. Saying 0 is wrong with probability $\hat p$, so on average it costs $c\,\hat p$. Saying 1 is wrong with probability $1 - \hat p$, so on average it costs $1 - \hat p$. Say 1 when that costs no more; then add $\hat p$ to both sides, and divide by $1 + c$:

$$c\,\hat p \ge 1 - \hat p \iff (1 + c)\,\hat p \ge 1 \iff \hat p \ge \frac{1}{1 + c}.$$
"""

# %% [markdown]
r"""
Equal costs give 0.5. If a miss is nine times as bad, the threshold is 0.1. This is only as good as $\hat p$ is. Half of our flowers are virginica; in a field with few virginica, our $\hat p$ would be too high.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `classify`, add the line `"cost": 9 * misses + false_alarms,` above the line that starts with `"misses"`. Run that cell, and then the panel's cell. The panel now shows the total cost, when a miss is nine times as bad as a false alarm. The cost is 38 at a threshold of 0.5, and 24 at 0.1. Check that no other threshold on the slider costs less.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Exactly on the boundary (optional)

> **A common slip** is to assume that software follows the rule $\hat p \ge 0.5$ to the letter. At exactly $z = 0$ that rule says 1, but scikit-learn tests $z > 0$ and says 0. So does `c3`. Either is fair, as the model has no preference there.
"""

# %% tags=["optional"]
tie = LogisticRegression().fit([[-1], [1]], [0, 1])  # x = 0 lies exactly halfway
print("probabilities:", tie.predict_proba([[0]])[0], " class:", tie.predict([[0]])[0])

# %% [markdown] tags=["slide", "prediction"]
r"""
## Can the sigmoid bend the boundary?

The function that a model applies to its score is called its **activation**. Ours is a curve. With one feature the boundary is a single point, so to see its shape we need two. Here are the moons, which no straight line can separate. The model is refitted whenever you move a point, and the grey lines join places of equal $\hat p$. On the right, the two classes sit just above and below the sigmoid, so that both show.

> **Predict.** Can you make the boundary bend, by moving the threshold to a more curved part of the sigmoid, or by dragging points? Try both. Then tick **add powers**.
"""

# %% tags=["slide", "picture", "hide-input"] named={"threshold": [0.5, 0.9], "powers": [false, true]}
panels.contours()

# %% [markdown] tags=["slide", "explanation"] after=[{"threshold": 0.9, "points": [["moved", 0, [2.6, 1.7]], ["moved", 1, [2.3, 1.8]]]}, {"powers": true}] shows=["With the threshold at 0.9, and two points dragged to the top right, the boundary and the grey lines are still straight and parallel.", "With powers added, the boundary curves between the two moons, while the sigmoid on the right keeps its shape."]
r"""
The threshold slides the boundary, and a dragged point can turn it, but it never bends: "a curved activation means a curved boundary" is a misconception. Only **add powers** bends it. The sigmoid on the right is the same as before, and at $\tau = 0.5$ the training accuracy goes from 0.835 to 0.900.
"""

# %% [markdown] tags=["slide"]
r"""
### The boundary's equation

The boundary is the set of points where $\hat p = \tau$, and by the rule above that is

$$w_1 x_1 + w_2 x_2 + b = \log\frac{\tau}{1 - \tau}.$$

The right-hand side is just a number, so this is a straight line. Another $\tau$ changes only that number, so all these lines are parallel. The sigmoid decides only how they are *spaced*: for equal steps in $\hat p$, they lie closest together near 0.5.

For another shape you must change the *score*. **Add powers** gives the model every product of $x_1$ and $x_2$ up to degree 3, such as $x_1^2$ and $x_1 x_2^2$, as further features. [04 · Bias and variance](04_bias_variance.ipynb) asks how far you should take that.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More than two classes (optional)

With $M$ classes, give each class $k$ its own weights and so its own score $z_k$. There are two usual ways to turn the $M$ scores into probabilities.

- One-vs-rest fits $M$ separate models, as in [01 · The perceptron](01_perceptron.ipynb). Their sigmoids need not add up to 1, so each is divided by their sum. `c3.LogisticRegression` does this.
- **Softmax** fits all the scores together, with $\hat p_k = e^{z_k} / \sum_j e^{z_j}$. scikit-learn's `LogisticRegression` does this.

Softmax extends the sigmoid. With two classes, divide top and bottom by $e^{z_1}$:

$$\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0).$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
With three or more they are different models, so expect different numbers. Here is what each says of one versicolor from the test set, both with the default $C = 1$, a mild penalty.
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

**1. Predict.** In a model of a disease, the feature "smokes" (0 or 1) has an odds ratio of 4. A non-smoker has $\hat p = 0.2$. What is $\hat p$ for a smoker who is alike in every other way?
"""

# %% tags=["exercise"]
answer = ...

exercises.smoker.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** A bank reports the chance $\hat p$ that a loan will be repaid as a number of points, $500 + 20\log_2\dfrac{\hat{p}}{1 - \hat{p}}$. On paper, invert this, giving a reason for each step. Enter your formula for $\hat p$.
"""

# %% tags=["exercise"]
def chance(points):
    return ...


exercises.scorecard.check(chance)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** The one-line sigmoid above has a flaw: at $z = -1000$ it asks for $e^{1000}$, which is too large for a floating-point number. That is an *overflow*. Write a sigmoid that does not overflow at $z = \pm 1000$; hiding the warning does not count. It must work on any array of scores, whole numbers included.
"""

# %% tags=["exercise"]
def sigmoid(z):
    return ...


exercises.sigmoid.check(sigmoid)

# %% [markdown] tags=["slide"]
r"""
Now write its inverse. The check sends scores from −20 to 20 through the sigmoid, and expects your `logit` to bring them back. Once both pass, try the round trip yourself at $z = 40$. What goes wrong?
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

- The odds are $\hat p/(1 - \hat p)$, and the logit is their logarithm. Logistic regression assumes that the logit is the score, $w \cdot x + b$.
- The sigmoid, $\sigma(z) = 1/(1 + e^{-z})$, is the logit's inverse. It turns the score into a probability.
- One more unit of feature $j$ multiplies the odds by $e^{w_j}$. What it adds to the probability depends on where you start.
- $\hat p \ge 0.5$ means $z \ge 0$. Choose another threshold when the two mistakes differ in cost.
- At every threshold, the boundary is flat in the features that the model is given: with two features, a straight line.

We took $w$ and $b$ on trust. What makes them the best ones?
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 4.3, "Logistic Regression": odds and log-odds on credit-card data, and how to read several weights at once.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.5, "Decision Theory": from probabilities to decisions, for any costs and any number of classes.

For practice, try [this lesson's problems](problems/02_sigmoid_logit_problems.ipynb).

Next: [03 · Log-likelihood](03_log_likelihood.ipynb).
"""
