# %% [markdown] tags=["slide"]
r"""
# 20 · One family

**How good can any classifier be?**

Your model misclassifies one row in five. Should you collect more rows, try another model, or stop? This last lesson compares the course's classifiers, and finds the lowest error that any classifier can have.

You will be able to write a linear model as a loss plus a penalty, compute the lowest possible error, read a learning curve, and test a tuned model fairly.

You need [05 · The regularization path](05_regularization_path.ipynb), [09 · Slack](09_slack.ipynb) and [14 · Nearest neighbours](14_knn.ipynb). You need not know how the RBF SVM and the decision tree work. About 45 minutes, and 30 more for the exercises and quiz. The optional parts add 40.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LogisticRegression

import chapter3lib as c3
from chapter3lib.exercises import one_family as exercises
from chapter3lib.panels import one_family as panels

# %% [markdown] tags=["slide"]
r"""
## Five losses, one picture

A point has a label $t$, which is $-1$ or $+1$, and a score $z = w \cdot x + b$. It is classified correctly when $tz > 0$.

The **0–1 loss** is 1 for a misclassified point, and 0 otherwise. We would like to minimize it. But its slope is 0 everywhere except at its jump, so gradient descent cannot use it. Each linear model therefore minimizes another loss in its place, called a **surrogate loss**.
"""

# %% tags=["slide"]
losses = {
    "0–1": lambda tz: 1.0 * (tz <= 0),
    "perceptron": lambda tz: np.maximum(0, -tz),
    "hinge": lambda tz: np.maximum(0, 1 - tz),
    "log": lambda tz: np.log(1 + np.exp(-tz)),
    "squared": lambda tz: (1 - tz) ** 2 / 2,  # the same as (z − t)² / 2
}

# %% tags=["slide", "picture", "hide-input"]
tz = np.linspace(-2.5, 3.5, 601)
_, ax = plt.subplots(figsize=(6, 3))
for (name, loss), look in zip(losses.items(), ["k", "C4:", "C2--", "C3", "C5-."]):
    ax.plot(tz, loss(tz), look, lw=2, label=name)
ax.set(xlabel="tz", ylabel="loss", ylim=(-0.1, 3))
ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
c3.show("Five losses against tz. Only the squared loss rises again on the right.")

# %% [markdown] tags=["slide"]
r"""
Here are the four surrogate losses for three points. Only the last point is misclassified.

| model | loss | $tz = 2$ | $tz = 0.5$ | $tz = -1$ |
|---|---|---|---|---|
| perceptron | $\max(0, -tz)$ | 0 | 0 | 1 |
| SVM | hinge: $\max(0, 1 - tz)$ | 0 | 0.5 | 2 |
| logistic regression | log: $\log(1 + e^{-tz})$ | 0.13 | 0.47 | 1.31 |
| least squares | squared: $\tfrac12(1 - tz)^2$ | 0.5 | 0.125 | 2 |

Every loss is largest for the misclassified point. Logistic regression gives the true label the probability $\sigma(tz)$, and $-\log \sigma(tz)$ is the table's log-loss.

**Least squares** tries to make the score $z$ equal to the label $t$. Then $tz = t^2 = 1$. Its loss is unusual: it rises again when a correct point has $tz > 1$.
"""

# %% [markdown] tags=["slide"]
r"""
So these models are one family. Each adds up a loss over the training points $i$, and may add a penalty on the weights:

$$\text{minimize}\quad C \sum_i \mathrm{loss}(t_i z_i) + \text{penalty}(w).$$

The SVM and logistic regression use the L2 penalty, $\tfrac12\lVert w\rVert^2$. Least squares with this penalty is called ridge. The perceptron has no penalty.
"""

# %% [markdown] tags=["slide"]
r"""
## The best possible classifier

Examples with the same features can have different labels. Write $P$ for the *true* probability of class 1 at $x$. A model's $\hat p$ is only an estimate of it.

Suppose that there is a single feature, with two equally common values:

| $x$ | $P$ | error if we predict 0 | error if we predict 1 |
|---|---|---|---|
| 1 | 0.2 | **0.2** | 0.8 |
| 2 | 0.7 | 0.7 | **0.3** |

The best we can do is to predict class 0 at $x = 1$, and class 1 at $x = 2$. We still misclassify a share $(0.2 + 0.3)/2 = 0.25$ of the rows.
"""

# %% [markdown] tags=["slide"]
r"""
In general, predicting class 0 is wrong with probability $P$, and predicting class 1 is wrong with probability $1 - P$. The **Bayes classifier** predicts the more probable class at every $x$, so its error there is the smaller of the two. The **Bayes error** is the mean of this error over all possible rows. We write $\mathbb E$ for that mean:

$$R^* = \mathbb E\big[\min(P, 1 - P)\big].$$

In our table, $R^* = 0.25$.

A model's **true error** is the share of new rows that it would misclassify in an infinitely large test set. **No model that uses the same features has a true error below the Bayes error.**
"""

# %% [markdown] tags=["slide"]
r"""
### Two Gaussians

For real data we do not know $P$. So we make up data for which we do. Each class has two features with a normal (Gaussian) distribution, and a standard deviation (SD) of 1. Class 0 has its centre at $(-1, 0)$, and class 1 at $(1, 0)$. So the distance between the centres is $\Delta = 2$, and $x_2$ says nothing about the class. The line in the picture is logistic regression's boundary.
"""

# %% tags=["slide"]
def sample(n, seed):
    y = np.arange(n) % 2
    X = np.random.RandomState(seed).randn(n, 2)
    X[:, 0] += 2 * y - 1
    return X, y


X, y = sample(200, seed=0)

# %% tags=["slide", "picture", "hide-input"]
c3.plot_decision_regions(LogisticRegression().fit(X, y), X, y, feature_names=["x₁", "x₂"])
c3.show("Two round clouds overlap. A nearly vertical line misclassifies some of each.")

# %% [markdown] tags=["slide", "prediction"]
r"""
A class's **prior** is the share of all rows that belong to that class. We write $\pi_0$ and $\pi_1$ for the priors; so far both are 0.5. A class's **density** is a curve that shows how common each value of $x_1$ is within that class.

The panel draws prior × density for each class. An area under either curve is a share of all the rows. Where one curve is higher, its class is more probable, so the Bayes classifier predicts it. The rows of the other class are misclassified there. So the Bayes error is the shaded area under the lower curve. (The panel's "cut at 0" is a classifier whose boundary stays at $x_1 = 0$.)

> **Predict.** Make class 1 rare, with $\pi_1 = 0.1$. Does the boundary move towards class 1's centre, or away from it? Does the Bayes error rise or fall?
"""

# %% tags=["slide", "picture", "hide-input"] named={"distance": [2, 4], "prior": [0.1, 0.5]}
panels.two_gaussians()

# %% [markdown] tags=["slide", "explanation"] after={"prior": 0.1} shows="The orange curve is low, and the boundary has moved just past its centre. The sigmoid has the same shape, shifted right."
r"""
The boundary moves towards class 1's centre and even passes it, to $x_1 = 1.10$. We need stronger evidence before we predict a rare class. The curve of $P$, on the right, is a sigmoid. It moves too, and keeps its shape.

The Bayes error falls from 0.159 to 0.070, although 53.9% of class 1 is now misclassified. Those are few rows, because class 1 is rare. "Best" here means only the fewest mistakes. If one kind of mistake is worse than the other, move the threshold, as in [16 · Rare classes](16_rare_classes.ipynb).
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Learning curves

A **learning curve** shows a model's error against the number of training rows, $n$. The panel uses our two Gaussians, with equal priors. We know $P$, so it can compute true errors without a test set. For small $n$, it averages over up to 20 training sets.

The model 1-NN copies the label of the nearest training row. In √n-NN, about $\sqrt n$ neighbours vote. The RBF SVM is an SVM that can draw a curved boundary. It uses a *kernel*, which has the effect of computing new features from the old ones. The full tree is a decision tree that classifies every training row correctly.

> **Predict.** You raise $n$ from 20 to 20,000. Which curves go to zero, which go to the Bayes error, and which go to neither?
"""

# %% tags=["slide", "picture", "hide-input"] named={"n": [20, 200, 20000], "model": ["1-NN", "√n-NN"]}
panels.learning_curves()

# %% [markdown] tags=["slide", "explanation"] after={"n": 20000} shows="At 20,000 rows, 1-NN has many tiny regions. Its curve and the tree's stay level, far above the Bayes error, which the others reach."
r"""
None goes to zero. Logistic regression, √n-NN and the SVM (which we fit only up to 2,000 rows) approach the Bayes error, 0.159. **1-NN and the full tree stay far above it, even with many rows.**

| rows | 1-NN | √n-NN | logistic |
|---|---|---|---|
| 20 | 0.231 | 0.184 | 0.173 |
| 200 | 0.227 | 0.166 | 0.161 |
| 20,000 | 0.227 | 0.159 | 0.159 |

Logistic regression needs the fewest rows. The best boundary really is a straight line here, and the model has only three numbers to learn. (The small rises in the curves are due to chance.)
"""

# %% [markdown] tags=["slide"]
r"""
Why does 1-NN stay above the Bayes error? With very many rows, the nearest neighbour has almost the same $x$ as the new row. But both labels are still random.

Go back to the table in "The best possible classifier", and take $x = 1$, where $P = 0.2$. The new row has class 1 and its neighbour class 0 with probability $0.2 \times 0.8$. The opposite case is equally probable. So 1-NN's error there is 0.32, while the Bayes classifier's is 0.2.

In general, the two labels differ with probability $P(1 - P) + (1 - P)P = 2P(1 - P)$. A vote among many close neighbours does better, because it nearly always finds the more probable class.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "with enough data the error goes to zero"

From 200 rows to 20,000, logistic regression's error fell by only 0.002. The remaining 0.159 is there because the classes overlap. More rows cannot remove it.

But the Bayes error depends on the *features*. Suppose that we measure a better $x_2$, on which the centres are also 2 apart. By Pythagoras, the distance between the centres would be $\Delta = 2\sqrt2$. The classes would overlap less, and the Bayes error would fall to 0.079. So a new feature can lower the Bayes error, and new rows cannot.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## More data, or a more flexible model?

Now we double the SD of class 1 (orange). The Bayes classifier's boundary is then a circle, with class 0 inside.

> **Predict.** On 100 rows, logistic regression has an error of 0.24. Which helps more: 200 times as many rows, or an RBF SVM on the same 100 rows? Set **rows n** to 100, and then to 20,000.
"""

# %% tags=["slide", "picture", "hide-input"] named={"n": [100, 20000], "model": ["logistic", "RBF SVM"]}
panels.learning_curves(spreads="unequal", n=10, model="logistic")

# %% [markdown] tags=["slide", "explanation"] after={"n": 20000} shows="The straight boundary cannot follow the circle. Its curve levels off, while those of the SVM and √n-NN go on down to the Bayes error."
r"""
The more flexible model helps more. On 20,000 rows, logistic regression is still at 0.24. But the SVM has 0.20 on 100 rows, near the Bayes error of 0.185.

A straight line cannot follow a circle. That is bias, and more rows do not remove it.

With equal SDs, logistic regression was better than the SVM. A straight line was right there, so the SVM's flexibility only added variance.
"""

# %% [markdown] tags=["slide"]
r"""
On your own data, you do not know the Bayes error. But you can fit on more and more rows, and compare the training error with the cross-validation (CV) error. A *gap* means that the training error is much lower.

| You see | The likely cause | Try |
|---|---|---|
| a gap, and the CV error still falls | high variance | more rows, or a stronger penalty |
| a gap, and the CV error is level | the model copies single rows' labels, as 1-NN does | a less flexible model, such as a larger $k$ |
| no gap | high bias, or you have reached the Bayes error | a more flexible model; if none helps, new features |

A random forest (lesson 19) is an exception: it fits nearly every training row. So it shows a gap even when it is close to the Bayes error.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Can tuning beat the Bayes error?

Go back to the two Gaussians with equal SDs. There, no true accuracy can exceed 0.841, which is 1 minus the Bayes error. Suppose that you have 40 rows. A search (`GridSearchCV`) tries KNN with ten values of $k$, and reports the best CV accuracy.

> **Predict.** On average over many such data sets, is the reported accuracy below 0.841, or above?
"""

# %% tags=["slide"]
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = sample(40, seed=7)
folds = c3.datasets.folds()
search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": range(1, 20, 2)}, cv=folds)
search.fit(X, y)

print(f"the best CV accuracy: {search.best_score_:.3f}")
print(f"on 20,000 new rows:   {search.score(*sample(20_000, seed=1)):.3f}")

# %% [markdown] tags=["slide", "explanation"]
r"""
Above. Over 300 data sets (seeds 0 to 299), the best CV accuracy averages 0.86. But the chosen model's true accuracy averages only 0.81.

Each CV accuracy is an estimate. By chance, it may be too high or too low. When we take the largest of ten, we tend to take one that is too high. The amount by which it is too high is called **optimism**. It tends to be larger when we try more settings, and smaller when we have more rows.
"""

# %% [markdown] tags=["slide"]
r"""
Choosing $k$ is part of fitting, so we must test it on rows that it did not use. **Nested cross-validation** does this:

1. Hold out one fold, the *outer* fold.
2. Run the whole search on the other rows, with its own *inner* folds. Fit KNN with the best $k$ to those rows.
3. Measure the accuracy on the outer fold.
4. Repeat for each outer fold, and take the mean.
"""

# %% [markdown] tags=["slide"]
r"""
The next line does all four steps. For each outer fold, `cross_val_score` fits a new copy of `search` to the other rows only. `folds` is a rule for splitting rows, so that copy splits its own rows into inner folds.
"""

# %%
print(f"nested CV accuracy: {cross_val_score(search, X, y, cv=folds).mean():.3f}")

# %% [markdown] tags=["slide"]
r"""
Over the 300 data sets this averages 0.82, close to the true accuracy. But one such estimate is not precise: on 40 rows its SD is 0.07.

Nested CV does not choose a $k$, because each outer fold may have a different best $k$. It tests the whole *method* of searching and fitting. The model that you then use is still `search`, fitted to all the rows.
"""

# %% [markdown] tags=["slide"]
r"""
## Which classifier when

No model is best for all data. Start with logistic regression, and compare it with always predicting the most common class. Use a more flexible model only if it does better in CV.
"""

# %% [markdown] tags=["slide"]
r"""
| When | Try | Lessons |
|---|---|---|
| there are few rows, or you must explain the weights | logistic or softmax regression | [05](05_regularization_path.ipynb), [17](17_softmax_newton.ipynb) |
| there are many features, mostly 0, as in text | a linear model; the L1 penalty to choose features | [09](09_slack.ipynb), [18](18_text.ipynb) |
| the boundary is curved, and there are some thousands of rows | RBF SVM, on standardized features | [12](12_rbf_gamma.ipynb) |
| there are few features, and distance has a meaning | KNN, with $k$ tuned | [14](14_knn.ipynb) |
| the units differ, and one feature's effect depends on others | a forest; a small tree, to read its rules | [19](19_trees_forests.ipynb) |
| a class is rare, or some mistakes are worse than others | any of these, with a tuned threshold | [16](16_rare_classes.ipynb) |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## One optimizer for three models (optional)

Only the loss differs, so one general optimizer can fit ridge, logistic regression and the SVM. We try it on versicolor against virginica.

It would not work for the perceptron. For that loss, $w = 0$, $b = 0$ is already a minimum, although it separates nothing.

Adaline, in an optional part of lesson 03, also uses the squared loss. It fits the score to the labels 0 and 1, and predicts class 1 if the score is above ½. It finds the same boundary as least squares with no penalty, but its weights are half as large.
"""

# %% tags=["slide", "optional"]
from scipy.optimize import minimize
from sklearn.linear_model import RidgeClassifier
from sklearn.svm import SVC

hard = c3.datasets.hard_pair()


def objective(theta, loss, C=1):
    w, b = theta[:-1], theta[-1]
    return C * loss(hard.t * (hard.X @ w + b)).sum() + w @ w / 2


models = RidgeClassifier(), LogisticRegression(tol=1e-8), SVC(kernel="linear", tol=1e-8)
for name, model in zip(["squared", "log", "hinge"], models):
    ours = minimize(objective, np.ones(3), (losses[name],), "Nelder-Mead", tol=1e-8).x
    theirs = np.append(model.fit(hard.X, hard.y).coef_, model.intercept_)
    print(f"{name:8} w, b = {ours.round(1)}   scikit-learn: {theirs.round(1)}")

# %% [markdown] tags=["slide", "optional"]
r"""
## Which points move the boundary? (optional)

We call minus the slope of a point's loss its **pull**. It says how fast the loss would fall if the point's $tz$ rose. Here are the pulls of the three points from the first table:

| loss | pull | $tz = 2$ | $tz = 0.5$ | $tz = -1$ |
|---|---|---|---|---|
| hinge | 1 if $tz < 1$, and 0 if $tz > 1$ | 0 | 1 | 1 |
| log | $\sigma(-tz)$ | 0.12 | 0.38 | 0.73 |
| squared | $1 - tz$ | −1 | 0.5 | 2 |

At $tz = 1$ the hinge has a corner, and the pull can be anything from 0 to 1.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Write $x^{(i)}$ for point number $i$; the $(i)$ is not a power. Take the penalty $\tfrac12\lVert w\rVert^2$, whose gradient is $w$. By the chain rule, the gradient of the whole penalized cost is $w - C \sum_i \mathrm{pull}_i\, t_i x^{(i)}$. At the minimum this is zero, so

$$w = C \sum_i \mathrm{pull}_i\; t_i x^{(i)}.$$

A point with a pull of 0 adds nothing to $w$. In the table, that is the point with $tz = 2$ under the hinge loss.

This is the SVM's formula $w = \sum_i \alpha_i t_i x^{(i)}$, with $\alpha_i = C \cdot \mathrm{pull}_i$. It also holds for the log and squared losses. It does not hold for the perceptron, which has no penalty.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"Tick **zoom out**, and drag the star to each of these places.": "The answer has a picture for each of these places."}
r"""
In the panel, the area of the ring around a point shows its pull. The grey curves on the right belong to the other losses. The orange star is one more training point.

> **Predict.** Suppose that the star moves to (16, −6), far away on its *correct* side. With which losses will the boundary move? And what if it moves to (−7, 0), on the wrong side?

Tick **zoom out**, and drag the star to each of these places.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"loss": ["squared", "log", "hinge", "perceptron"]}
panels.outlier()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"wide": true, "star": [16, -6]}, {"loss": "hinge", "star": [-7, 0]}] shows=["With the squared loss, the far star has a dashed ring, and the boundary has turned and cuts through the clouds.", "With the hinge, the star behind the blue points has a ring no larger than several others, and the boundary still separates the clouds."]
r"""
On the correct side, only the squared loss moves the boundary much. Its pull is negative when $tz > 1$, so the fit tries to *lower* the star's score. The boundary turns until 3 of the other 20 points are misclassified. At $C = 1$, the other losses give the star a pull of 0, or nearly 0.

On the wrong side, the boundary moves with every loss. The squared loss gives a pull of 2.42, and has no upper limit. The other pulls are at most 1. But the pull is multiplied by $x^{(i)}$, so a distant point still matters: the SVM's $w_1$ falls from 1.64 to 0.71.

The perceptron never stops, because no line classifies every point correctly. Its last update can even swap the two sides.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## What does each loss estimate? (optional)

Suppose that ten rows have the same $x$. Nine have class 1, and one has class 0, so $P = 0.9$. They must all get the same score $z$. Then nine rows have $tz = z$, and one has $tz = -z$. Which score gives the lowest mean log-loss?

| $z$ | loss of a class 1 row | loss of the class 0 row | mean of the ten |
|---|---|---|---|
| 1 | 0.313 | 1.313 | 0.413 |
| 2.2 | 0.105 | 2.305 | 0.325 |
| 4 | 0.018 | 4.018 | 0.418 |

The best of these is $z = 2.2$. Notice that $\sigma(2.2) = 0.90$, which is $P$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In general, a share $P$ of the rows at $x$ have $tz = z$, and the rest have $tz = -z$. So the mean log-loss is

$$P \log(1 + e^{-z}) + (1 - P) \log(1 + e^{z}).$$

Its slope is $-P\,\sigma(-z) + (1 - P)\,\sigma(z) = \sigma(z) - P$, because $\sigma(-z) = 1 - \sigma(z)$. The slope is zero where $\sigma(z) = P$. So **the best score is the true log-odds**, as in our table.

This assumes very many rows, and a model that can choose its score at each $x$ freely. For the other losses, the code tries many scores, and prints the best.
"""

# %% tags=["slide", "optional"]
z = np.linspace(-4, 4, 801)
print("P =           0.30   0.60   0.90")
for name in ["log", "squared", "hinge", "perceptron"]:
    loss = losses[name]
    means = [P * loss(z) + (1 - P) * loss(-z) for P in (0.3, 0.6, 0.9)]
    print(f"{name:11}", *(f"{z[A.argmin()]:6.2f}" for A in means))

# %% [markdown] tags=["slide", "optional"]
r"""
- For the squared loss, the best score is $2P - 1$, the mean of $t$.
- For the hinge loss, it is $-1$ or $+1$. It says only which class is more probable. That is why an SVM's score does not give a probability.
- For the perceptron's loss, it is 0 wherever both classes occur. That says nothing about the class.

The log, squared and hinge losses agree on one thing: **the best score is positive if $P > \tfrac12$, and negative if $P < \tfrac12$.** So its sign gives the Bayes classifier's prediction.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Why two Gaussians give a sigmoid (optional)

Take our two Gaussians, with equal priors, at $x_1 = 1$. Class 1's density there is 0.399, and class 0's is 0.054. So class 1 is about 7.4 times as probable as class 0. The log-odds is $\log 7.4 = 2.0$.

In general, write $f_1$ and $f_0$ for the two densities at $x$. Bayes' rule gives $P$. In the odds, its denominator cancels:

$$P = \frac{\pi_1 f_1}{\pi_1 f_1 + \pi_0 f_0}, \qquad \frac{P}{1 - P} = \frac{\pi_1 f_1}{\pi_0 f_0}.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The density of a class with centre $c$ is $e^{-(x_1 - c)^2/2}$, times a factor that is the same for both classes. Our centres are $c = \Delta/2$ and $c = -\Delta/2$. Take the logarithm of the odds, and expand the squares. The terms in $x_1^2$ cancel, because both classes have the same SD:

$$\log\frac{\pi_1 f_1}{\pi_0 f_0} = \log\frac{\pi_1}{\pi_0} - \frac{(x_1 - \Delta/2)^2}{2} + \frac{(x_1 + \Delta/2)^2}{2} = \Delta \cdot x_1 + \log\frac{\pi_1}{\pi_0}.$$

With $\Delta = 2$, equal priors and $x_1 = 1$, this is 2, as we found.

The log-odds is linear, with $w = (\Delta, 0)$. The priors change only the intercept. So **$P$ is a sigmoid of a linear score**, exactly as logistic regression assumes.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
With equal priors, the boundary is at $x_1 = 0$. A row is misclassified if it lies more than $\Delta/2$ from its centre, in the direction of the other class. So $R^* = \Phi(-\Delta/2)$, where $\Phi(u)$ is the probability that a standard normal number is below $u$.

**Linear discriminant analysis (LDA)** makes a classifier from this derivation. From the training rows, it estimates the priors, the centres, and one spread for both classes. It puts them into the formula for the log-odds. The code compares its error with the Bayes error.
"""

# %% tags=["slide", "optional"]
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

X, y = sample(200, seed=0)
X_new, y_new = sample(200_000, seed=1)
lda = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)

print(f"Φ(−1):                 {norm.cdf(-1):.3f}")
print(f"error of x₁ > 0:       {np.mean((X_new[:, 0] > 0) != y_new):.3f}")
print(f"LDA, fit to 200 rows:  {1 - lda.score(X_new, y_new):.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
### LDA in five lines (optional)

Now let the centres be any vectors $c_0$ and $c_1$. Let both classes have the same **covariance matrix** $\Sigma$. (This $\Sigma$ is a matrix, not a sum.) To get its entry for two features, subtract the class's centre from each row, multiply the two features, and take the mean.

The exponent in a class's density becomes $-\tfrac12 (x - c)^\top \Sigma^{-1} (x - c)$. The squares cancel as before. What remains is the log-odds $w \cdot x + b$, with

$$w = \Sigma^{-1}(c_1 - c_0), \qquad b = \log\frac{\pi_1}{\pi_0} - w \cdot \frac{c_0 + c_1}{2}.$$
"""

# %% tags=["slide", "optional"]
centres = np.array([X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])
gaps = X - centres[y]
Sigma = gaps.T @ gaps / len(X)
w = np.linalg.solve(Sigma, centres[1] - centres[0])
b = c3.logit(y.mean()) - w @ centres.mean(axis=0)

print("the formula: ", np.append(w, b).round(3))  # the truth is (2, 0) and 0
print("scikit-learn:", np.append(lda.coef_, lda.intercept_).round(3))

# %% [markdown] tags=["slide", "optional"]
r"""
LDA describes how the rows of each class are distributed. Such a model is called **generative**; naive Bayes, in lesson 18, is another. Logistic regression fits $P$ directly, and does not assume that the classes are Gaussian.

LDA is still close to our family. With two classes, its $w$ has the same direction as that of least squares with no penalty.

If each class has its own $\Sigma$, the squares do not cancel, and the boundary is curved. That model is called quadratic discriminant analysis.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## How bad can 1-NN be? (optional)

With infinitely many rows, 1-NN's error at $x$ is $2P(1 - P)$. Write $R_1$ for the mean of this over all $x$. In our table with two values of $x$, it is $(0.32 + 0.42)/2 = 0.37$. For our two Gaussians, $R_1 = 0.225$.

With two classes, $R^* \le R_1 \le 2R^*(1 - R^*)$. This is the **Cover–Hart bound**. So with infinitely many rows, 1-NN's error is at most twice the Bayes error. For the table, the bound says $0.25 \le 0.37 \le 0.375$.

KNN does reach the Bayes error if $k$ grows without limit while $k/n$ falls to 0, as with $k = \sqrt n$. Then many neighbours vote, and all are close to $x$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Proof of the bound (optional)

Let $r = \min(P, 1 - P)$ be the Bayes classifier's error at $x$, so that $R^* = \mathbb E[r]$. Then 1-NN's error at $x$ is $2r(1 - r)$. We need two facts.

1. Since $r \le \tfrac12$, this error is at least $r$.
2. $\mathbb E[r^2] \ge (R^*)^2$, because their difference is the variance of $r$, which is never negative.

Take the mean over $x$. The first fact gives the left inequality, and the second gives the right one:

$$R^* \le R_1 = 2\,\mathbb E[r] - 2\,\mathbb E[r^2] \le 2R^*(1 - R^*).$$

So 1-NN reaches the Bayes error only if $r$ is 0 or $\tfrac12$ everywhere, as when the classes do not overlap.
"""

# %% tags=["slide", "optional"]
from scipy.special import ndtri  # the inverse of the standard normal's distribution function

x1 = 1 + ndtri((np.arange(10_000) + 0.5) / 10_000)  # a grid over class 1
P = c3.sigmoid(2 * x1)  # class 0 is its mirror image, and gives the same means
lowest = np.minimum(P, 1 - P).mean()

print(f"Bayes error:  {lowest:.3f}")
print(f"1-NN's limit: {np.mean(2 * P * (1 - P)):.3f}")
print(f"upper bound:  {2 * lowest * (1 - lowest):.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
## Learning curves in scikit-learn (optional)

`learning_curve` measures the training error and the CV error for any table. On the moons data, logistic regression has almost no gap, so more rows will hardly help it. The SVM has a gap, and its CV error is still falling.
"""

# %% tags=["optional"]
from sklearn.model_selection import learning_curve
from sklearn.svm import SVC

moons = c3.datasets.moons()
for name, model in [("logistic", LogisticRegression()), ("SVM, γ = 30", SVC(gamma=30))]:
    sizes, train, held_out = learning_curve(
        model, moons.X, moons.y, train_sizes=[40, 80, 160], cv=c3.datasets.folds()
    )
    for n, a, b in zip(sizes, train.mean(axis=1), held_out.mean(axis=1)):
        print(f"{name:12} {n:3} rows: training error {1 - a:.2f}, CV error {1 - b:.2f}")

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** Two classes lie far apart. But each label is changed to the other class by accident, with probability 0.1. This happens both in the training rows and in the new rows. What error does 1-NN approach as the number of training rows grows?
"""

# %% tags=["exercise"]
answer = ...

exercises.flipped_labels.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** AdaBoost, a method that adds up many small trees, uses the exponential loss $e^{-tz}$. Take many rows with the same $x$, and so the same score $z$. A share $P$ of them have $t = +1$, and the rest have $t = -1$. Write down their mean loss. Which score $z$ makes it smallest?
"""

# %% tags=["exercise"]
def best_score(P):
    return ...


exercises.best_score.check(best_score)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the Bayes error for any number of classes, when $x$ has only a few possible values. `likelihoods[k, j]` is the probability of value `j` within class `k`, so each row adds up to 1. `priors[k]` is the prior of class `k`. Both are arrays.
"""

# %% tags=["exercise"]
def bayes_error(likelihoods, priors):
    return ...


exercises.bayes_error.check(bayes_error)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Write nested cross-validation. The array `fold` gives each row's fold. The function `score(setting, train, test)` takes two arrays of True and False, which select rows. It fits on the `train` rows, and returns the accuracy on the `test` rows.

Hold out each fold in turn, and use the remaining folds as the inner folds. Choose the setting with the highest mean inner accuracy; in a tie, choose the first. Return the mean of the outer accuracies.
"""

# %% tags=["exercise"]
def nested_score(score, settings, fold):
    return ...


exercises.nested_score.check(nested_score)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- The perceptron, least squares, logistic regression and the SVM differ in their loss and their penalty.
- The Bayes classifier predicts the most probable class. No model has a lower true error with the same features.
- More rows reduce most models' variance. High bias needs a more flexible model, and a lower Bayes error needs new features.
- The best of many CV accuracies is too high on average. Test the search with a test set, or by nested CV.

From the optional parts:

- The loss decides which points move the boundary, and what the score estimates.
- For two Gaussians with the same covariance matrix, $P$ is a sigmoid of a linear score.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3.2, "The SVM as a Penalization Method": the losses side by side, and what each estimates.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 4.4, "Generative Models for Classification": LDA, its quadratic form, and naive Bayes.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 19.2.1, "A Generalization Bound for the 1-NN Rule": twice the Bayes error, and what a finite number of rows adds to it.

For practice, try [this lesson's problems](problems/20_one_family_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
This is the end of the course. Take a table that you care about to [15 · Your own data](15_your_own_data.ipynb), and ask what limits your model's accuracy: the rows, the model or the features.
"""
