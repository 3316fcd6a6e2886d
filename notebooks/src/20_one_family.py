# %% [markdown] tags=["slide"]
r"""
# 20 · One family

**How good can any classifier be?**

Your model gets one row in five wrong. Should you collect more rows, try another model, or stop? This last lesson compares the course's classifiers, and finds the limit that none can pass.

You will be able to write a linear model as a loss plus a penalty, derive the lowest possible error, read a learning curve, and score a tuned model honestly.

You need [05 · The regularization path](05_regularization_path.ipynb), [09 · Slack](09_slack.ipynb) and [14 · Nearest neighbours](14_knn.ipynb). You need not know how the RBF SVM and the decision tree work. About 65 minutes, and 30 more for the exercises and quiz. The optional parts add 10.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import one_family as exercises
from chapter3lib.panels import one_family as panels

hard = c3.datasets.hard_pair()

# %% [markdown] tags=["slide"]
r"""
## Five losses, one picture

A point with label $t = \pm1$ and score $z = w \cdot x + b$ is on its own side when $tz > 0$. What you care about is the **0–1 loss**: 1 for a mistake, and 0 otherwise. But it is flat on both sides of its jump, and gives an optimizer no slope to follow. So each linear model below uses a convex stand-in, a **surrogate loss**.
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
Choose a loss and a penalty, and you have chosen a model:

$$\text{minimize}\quad C \sum_i \mathrm{loss}(t_i z_i) + \text{penalty}(w).$$

| model | loss | penalty |
|---|---|---|
| perceptron (lesson 01) | $\max(0, -tz)$ | none |
| Adaline (03) | $\tfrac12(1 - tz)^2$ | none, or ridge's $\tfrac12\lVert w\rVert^2$ (04) |
| logistic regression (05) | $\log(1 + e^{-tz})$ | $\tfrac12\lVert w\rVert^2$, or L1's $\sum_j \lvert w_j\rvert$ (18) |
| SVM (09) | $\max(0, 1 - tz)$ | $\tfrac12\lVert w\rVert^2$ |
"""

# %% [markdown] tags=["slide"]
r"""
Softmax is the log-loss for more classes, and a kernel only changes the features. The perceptron is the odd one: the useless $w = 0$, $b = 0$ is already a minimum. One general-purpose optimizer can fit the other three.
"""

# %% tags=["slide"]
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.svm import SVC


def objective(theta, loss, C=1):
    w, b = theta[:-1], theta[-1]
    return C * loss(hard.t * (hard.X @ w + b)).sum() + w @ w / 2


models = RidgeClassifier(), LogisticRegression(tol=1e-8), SVC(kernel="linear", tol=1e-8)
for name, model in zip(["squared", "log", "hinge"], models):
    ours = minimize(objective, np.ones(3), (losses[name],), "Nelder-Mead", tol=1e-8).x
    theirs = np.append(model.fit(hard.X, hard.y).coef_, model.intercept_)
    print(f"{name:8} w, b = {ours.round(1)}   scikit-learn: {theirs.round(1)}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## Who pulls on the boundary?

A point's **pull** is the slope of its loss, with the sign reversed: how strongly it asks for a larger $tz$. With the penalty $\tfrac12\lVert w\rVert^2$, the chain rule gives the objective's gradient as $w - C \sum_i \mathrm{pull}_i\, t_i x_i$. At the minimum that is zero, so

$$w = C \sum_i \mathrm{pull}_i\; t_i x_i.$$

This is the SVM's $w = \sum_i \alpha_i t_i x_i$, with $\alpha_i = C \cdot \mathrm{pull}_i$, and it holds for the log and squared losses too, but not for the unpenalized perceptron. (At the hinge's corner, the pull can be anything from 0 to 1.) In the panel, a ring's area shows the pull; the grey curves are the other losses.

> **Predict.** Tick **zoom out**, and drag the orange star to about (16, −6), far out on its *own* side. Under which losses will the boundary move? Then drag it to about (−7, 0), behind the blue points, and zoom in again.
"""

# %% tags=["slide", "picture", "hide-input"] named={"loss": ["squared", "log", "hinge", "perceptron"]}
panels.outlier()

# %% [markdown] tags=["slide", "explanation"] after=[{"wide": true, "star": [16, -6]}, {"loss": "hinge", "star": [-7, 0]}] shows=["With the squared loss, the far star has a dashed ring, and the boundary has turned and cuts through the clouds.", "With the hinge, the star behind the blue points has a ring no larger than several others, and the boundary still parts the clouds."]
r"""
On its own side, only the squared loss reacts much. Its pull, $1 - tz$, turns negative beyond $tz = 1$: it charges the star for being *too right*. With the star at (16, −6), the boundary turns until 3 of the other 20 points are wrong. At $C = 1$, the other losses give the star a pull of 0, or nearly.

On the wrong side, every loss reacts. At (−7, 0) the squared loss gives a pull of 2.42, and it has no fixed cap. The others never exceed 1. That limits the harm but does not remove it, since the pull is multiplied by $x_i$: the SVM's $w_1$ falls from 1.64 to 0.71. And the perceptron never settles, since no line gets every point right. Its last update can even swap the two sides.
"""

# %% [markdown] tags=["slide"]
r"""
## What does each loss estimate?

When classes overlap, examples with the same $x$ can have different labels. Write $P$ for the *true* probability $P(y = 1 \mid x)$, which a model's $\hat p$ only estimates. Suppose that you have endless rows, and may choose the score at this $x$ freely. A share $P$ of the rows there have $tz = z$, and the rest have $tz = -z$. So the mean log-loss is

$$A = P \log(1 + e^{-z}) + (1 - P) \log(1 + e^{z}).$$

Its slope is $-P\,\sigma(-z) + (1 - P)\,\sigma(z) = \sigma(z) - P$, because $\sigma(-z) = 1 - \sigma(z)$. That is zero where $\sigma(z) = P$: **the best score is the true log-odds.** For the other losses, try every score.
"""

# %% tags=["slide"]
z = np.linspace(-4, 4, 801)
print("P =           0.30   0.60   0.90")
for name in ["log", "squared", "hinge", "perceptron"]:
    loss = losses[name]
    means = [P * loss(z) + (1 - P) * loss(-z) for P in (0.3, 0.6, 0.9)]
    print(f"{name:11}", *(f"{z[A.argmin()]:6.2f}" for A in means))

# %% [markdown]
r"""
The squared loss aims at $2P - 1$, the mean of $t$. The hinge aims at $\pm1$, and keeps only which class is more probable: that is why an SVM's score is not a probability. The perceptron's loss is lowest at $z = 0$, and says nothing when classes overlap. The first three agree on one thing: **the score is positive exactly where $P > \tfrac12$.**
"""

# %% [markdown] tags=["slide"]
r"""
## The best possible classifier

At a given $x$, naming class 1 is wrong with probability $1 - P$, and naming class 0 with probability $P$. You can do no better than take the smaller. The **Bayes classifier** does so at every $x$: it names the more probable class. Its error, averaged over $x$, is the **Bayes error**:

$$R^* = \mathbb E\big[\min(P, 1 - P)\big].$$

Any other classifier pays the difference, $\lvert 2P - 1\rvert$, wherever it names the other class. So $R^*$ is a floor under every model's **true error**, its error on endless new rows.
"""

# %% [markdown] tags=["slide"]
r"""
### Two Gaussians

Real data hide $P$, so we build a world where you know it. A row has class 1 with probability $\pi_1$ and class 0 with probability $\pi_0 = 1 - \pi_1$: the **class priors**. Its two features are normal (Gaussian) with SD 1, and $x_1$ is centred on $\pm\Delta/2$, by class. So the centres are $\Delta$ apart, and $x_2$ is useless. Here $\Delta = 2$, and the classes are equally common. The picture's line is logistic regression's.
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
c3.show("Two round clouds overlap. A nearly upright line leaves points on both wrong sides.")

# %% [markdown] tags=["slide"]
r"""
Let $f_1$ and $f_0$ be the classes' densities: the heights of their bells at $x$. Bayes' rule gives $P$, and in the odds its denominator cancels:

$$P = \frac{\pi_1 f_1}{\pi_1 f_1 + \pi_0 f_0}, \qquad \frac{P}{1 - P} = \frac{\pi_1 f_1}{\pi_0 f_0}.$$

A bell with centre $c$ is $e^{-(x_1 - c)^2/2}$ times a factor that both classes share. Take logarithms, and expand the squares. The terms in $x_1^2$ cancel, because the bells are equally wide:

$$\log\frac{\pi_1 f_1}{\pi_0 f_0} = \log\frac{\pi_1}{\pi_0} - \frac{(x_1 - \Delta/2)^2}{2} + \frac{(x_1 + \Delta/2)^2}{2} = \Delta \cdot x_1 + \log\frac{\pi_1}{\pi_0}.$$

The log-odds is linear, with $w = (\Delta, 0)$. So **$P$ is a sigmoid of a linear score**. Logistic regression assumes just that.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The Bayes classifier names the class whose curve, prior × density, is higher. It is wrong on the area under the lower one.

> **Predict.** Make class 1 rare, with $\pi_1 = 0.1$. Does the boundary move towards class 1's centre, or away from it? Does the Bayes error rise or fall?
"""

# %% tags=["slide", "picture", "hide-input"] named={"distance": [2, 4], "prior": [0.1, 0.5]}
panels.two_gaussians()

# %% [markdown] tags=["slide", "explanation"] after={"prior": 0.1} shows="The orange bell is low, and the boundary has moved just past its centre. The sigmoid has the same shape, shifted right."
r"""
It moves towards class 1's centre and even passes it, to $x_1 = 1.10$: a rare class needs stronger evidence. The prior changes only the intercept, so the sigmoid slides and keeps its shape. The Bayes error falls from 0.159 to 0.070, although 53.9% of class 1 is now missed. "Best" here means the fewest mistakes. If a miss costs more than a false alarm, move the threshold, as in [16 · Rare classes](16_rare_classes.ipynb).
"""

# %% [markdown] tags=["slide"]
r"""
With equal priors the boundary is at 0, and a row is wrong when its noise carries it more than $\Delta/2$ towards the other class. So $R^* = \Phi(-\Delta/2)$, where $\Phi(u)$ is the area under the standard normal bell to the left of $u$.

**Linear discriminant analysis (LDA)** turns this derivation into a classifier. It estimates the priors, the centres and one shared spread from the training rows, and puts them into the log-odds.
"""

# %%
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

X_new, y_new = sample(200_000, seed=1)
lda = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)

print(f"Φ(−1):                 {norm.cdf(-1):.3f}")
print(f"error of x₁ > 0:       {np.mean((X_new[:, 0] > 0) != y_new):.3f}")
print(f"LDA, fit to 200 rows:  {1 - lda.score(X_new, y_new):.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
### LDA in five lines (optional)

Let the centres be any vectors $c_0$ and $c_1$. Let both clouds have the **covariance matrix** $\Sigma$, whose entry $jk$ is the mean product of features $j$ and $k$, each measured from its centre. A bell's exponent becomes $-\tfrac12 (x - c)^\top \Sigma^{-1} (x - c)$. The squares cancel as before, and leave the log-odds $w \cdot x + b$, with

$$w = \Sigma^{-1}(c_1 - c_0), \qquad b = \log\frac{\pi_1}{\pi_0} - w \cdot \frac{c_0 + c_1}{2}.$$

LDA models how each class produces its rows, so it is called **generative**, like lesson 18's naive Bayes. Yet it is close to the family: with two classes, its $w$ points the same way as the unpenalized squared loss's. Logistic regression fits $P$ directly, and needs no bells. If each class has its own $\Sigma$, the squares stay and the boundary curves: that is quadratic discriminant analysis.
"""

# %% tags=["slide", "optional"]
centres = np.array([X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])
gaps = X - centres[y]
Sigma = gaps.T @ gaps / len(X)
w = np.linalg.solve(Sigma, centres[1] - centres[0])
b = c3.logit(y.mean()) - w @ centres.mean(axis=0)

print("the formula: ", np.append(w, b).round(3))  # the truth is (2, 0) and 0
print("scikit-learn:", np.append(lda.coef_, lda.intercept_).round(3))

# %% [markdown] tags=["slide", "prediction"]
r"""
## Who reaches the floor?

A **learning curve** shows the error against the number of training rows, $n$. We know $P$, so the panel needs no test set: it adds up each fitted model's true error over a grid. Small sizes are averaged over up to 20 training sets. In √n-NN, $k$ is an odd number next to $\sqrt n$. The full tree splits until every training row is right.

> **Predict.** You raise $n$ from 20 to 20,000. Which curves go to zero, which to the Bayes error, and which to neither?
"""

# %% tags=["slide", "picture", "hide-input"] named={"n": [20, 200, 20000], "model": ["1-NN", "√n-NN"]}
panels.learning_curves()

# %% [markdown] tags=["slide", "explanation"] after={"n": 20000} shows="At 20,000 rows, 1-NN's regions are speckled. Its curve and the tree's stay level, far above the floor that the others reach."
r"""
None goes to zero. Logistic regression, √n-NN and the SVM (which stops at 2,000 rows) settle on the floor, 0.159. **No amount of data cures 1-NN**, and the full tree stays beside it. More rows only make their speckles finer.

| rows | 1-NN | √n-NN | logistic |
|---|---|---|---|
| 20 | 0.231 | 0.184 | 0.173 |
| 200 | 0.227 | 0.166 | 0.161 |
| 20,000 | 0.227 | 0.159 | 0.159 |

Logistic regression gets there first, because its assumption is true here and it has only three numbers to learn. (Wiggles are chance.)
"""

# %% [markdown] tags=["slide"]
r"""
Why does 1-NN stop short? With endless rows, the nearest neighbour is practically at $x$ itself. But its label and the new row's are still two tosses of one biased coin. They differ with probability $P(1 - P) + (1 - P)P = 2P(1 - P)$, and the mean of that is 1-NN's limit: here $R_1 = 0.225$.

With two classes, $R^* \le R_1 \le 2R^*(1 - R^*)$. That is the **Cover–Hart bound**: at most twice the fewest possible mistakes.

To reach the floor you must average many tosses, all made near $x$. So let $k$ grow without end while $k/n$ shrinks to 0, as it does for $k = \sqrt n$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Proof of the bound (optional)

Let $r = \min(P, 1 - P)$ be the Bayes classifier's error at $x$, so that $R^* = \mathbb E[r]$. Then 1-NN's error there is $2r(1 - r)$. Since $r \le \tfrac12$, that is at least $r$. And $\mathbb E[r^2] \ge (R^*)^2$, because the difference is the variance of $r$. Average over $x$:

$$R^* \le R_1 = 2\,\mathbb E[r] - 2\,\mathbb E[r^2] \le 2R^*(1 - R^*).$$

So 1-NN does reach the floor in one case: if $r$ is 0 or $\tfrac12$ everywhere, as when the classes do not overlap.
"""

# %% tags=["slide", "optional"]
x1 = 1 + norm.ppf((np.arange(10_000) + 0.5) / 10_000)  # a grid over class 1
P = c3.sigmoid(2 * x1)  # class 0 is its mirror image, and gives the same means
floor = np.minimum(P, 1 - P).mean()

print(f"Bayes error:  {floor:.3f}")
print(f"1-NN's limit: {np.mean(2 * P * (1 - P)):.3f}")
print(f"upper bound:  {2 * floor * (1 - floor):.3f}")

# %% [markdown] tags=["slide"]
r"""
## Misconception: "with enough data the error goes to zero"

From 200 rows to 20,000, logistic regression gained only 0.002. The remaining 0.159 is the overlap of the classes, like the noise in lesson 04.

But the floor belongs to the *features*. Suppose that $x_2$ were as useful as $x_1$, with centres 2 apart and its own noise. By Pythagoras, $\Delta$ would be $2\sqrt2$, and the Bayes error would fall to 0.079. One new column would do what no number of rows can.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## More data, or a richer model?

Now the orange cloud is twice as wide as the blue one. The squares no longer cancel, and the Bayes boundary is a circle.

> **Predict.** On 100 rows, logistic regression has an error of 0.24. Which helps more: 200 times the rows, or an RBF SVM on the same 100? Set **rows n** to 100, then 20,000.
"""

# %% tags=["slide", "picture", "hide-input"] named={"n": [100, 20000], "model": ["logistic", "RBF SVM"]}
panels.learning_curves(spreads="unequal", n=10, model="logistic")

# %% [markdown] tags=["slide", "explanation"] after={"n": 20000} shows="The straight boundary cannot follow the circle. Its curve levels off, while those of the SVM and √n-NN go on down to the floor."
r"""
The richer model. On 20,000 rows logistic regression is still at 0.24, while the SVM has 0.20 on 100, near the floor of 0.185. A line cannot become a circle: that is bias, and rows do not cure it. With equal spreads logistic regression beat the SVM, whose freedom added only variance.
"""

# %% [markdown] tags=["slide"]
r"""
On your own data you cannot see the floor. But you can fit on more and more of the rows, and compare the training error with the cross-validation (CV) error. A *gap* means a much lower training error.

| You see | It suggests | Try |
|---|---|---|
| a gap, and the CV error still falls | variance | more rows, or more regularization |
| a gap, and the CV error is level | the model copies noise, as 1-NN does | more regularization |
| the two errors have met | bias, or the floor | a richer model; if none helps, new features |

A random forest fits nearly every training row, so it shows a gap even when it is close to the floor.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Learning curves in scikit-learn (optional)

`learning_curve` measures both errors for any table. On the moons, logistic regression's two errors have met, so more rows will hardly help it. The SVM has a gap, and its CV error still falls.
"""

# %% tags=["optional"]
from sklearn.model_selection import learning_curve

moons = c3.datasets.moons()
for name, model in [("logistic", LogisticRegression()), ("SVM, γ = 30", SVC(gamma=30))]:
    sizes, train, held_out = learning_curve(
        model, moons.X, moons.y, train_sizes=[40, 80, 160], cv=c3.datasets.folds()
    )
    for n, a, b in zip(sizes, train.mean(axis=1), held_out.mean(axis=1)):
        print(f"{name:12} {n:3} rows: training error {1 - a:.2f}, CV error {1 - b:.2f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## Can tuning beat the floor?

Back to the equal spreads, where no true accuracy can exceed 0.841. You have 40 rows. A grid search tries ten values of $k$, and reports the best CV accuracy.

> **Predict.** Averaged over many such data sets, is that report below 0.841, or above?
"""

# %% tags=["slide"]
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = sample(40, seed=7)
folds = c3.datasets.folds()
search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": range(1, 20, 2)}, cv=folds)
search.fit(X, y)

print(f"the winner's CV accuracy: {search.best_score_:.3f}")
print(f"on 20,000 new rows:       {search.score(*sample(20_000, seed=1)):.3f}")

# %% [markdown] tags=["slide", "explanation"]
r"""
Above. Over 300 data sets (seeds 0 to 299), the winner's CV accuracy averages 0.86, and its true accuracy 0.81. Each CV score is the truth plus some luck, and taking the largest picks good luck too. The gap is the **optimism** of a tuned score. It tends to grow with more candidates, and to shrink with more rows.
"""

# %% [markdown] tags=["slide"]
r"""
Choosing $k$ is part of fitting, so it must happen inside the folds. **Nested cross-validation** holds out each *outer* fold in turn. It runs the whole search, with its own *inner* folds, on the other rows, refits the winner on them, and scores it on the outer fold. A search is itself a model, so this takes one line:
"""

# %%
print(f"nested CV accuracy: {cross_val_score(search, X, y, cv=folds).mean():.3f}")

# %% [markdown]
r"""
Over the 300 data sets this averages 0.82, close to the truth. It is honest, but not precise: on 40 rows its SD is 0.07. And it chooses no $k$, since each outer fold may have another winner. It scores the *procedure*. The model that you use is still `search`, fitted to all the rows.
"""

# %% [markdown] tags=["slide"]
r"""
## Which classifier when

No model wins everywhere: widening one cloud changed the winner. Start with the majority baseline and logistic regression, and make each richer model earn its place in CV.

| When | Try | Lessons |
|---|---|---|
| rows are few, or you need odds to explain | logistic or softmax regression | [05](05_regularization_path.ipynb), [17](17_softmax_newton.ipynb) |
| features are many and sparse, as in text | a linear model; L1 to select; SGD for very many rows | [09](09_slack.ipynb), [18](18_text.ipynb) |
| the boundary curves, and rows are in the thousands | RBF SVM, on scaled features | [12](12_rbf_gamma.ipynb) |
| features are few, and distance has a meaning | KNN, with $k$ tuned | [14](14_knn.ipynb) |
| a table has mixed units, and features interact | a forest; a small tree, to read its rules | [19](19_trees_forests.ipynb) |
| a class is rare, or mistakes differ in cost | any of these, with a tuned threshold | [16](16_rare_classes.ipynb) |
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** Two classes lie far apart. But each label, in the training rows and the new rows alike, is flipped by accident with probability 0.1. What error does 1-NN approach with endless rows?
"""

# %% tags=["exercise"]
answer = ...

exercises.flipped_labels.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** AdaBoost, a method that adds up many small trees, uses the exponential loss $e^{-tz}$. Write down its mean at a spot where class 1 has probability $P$. Which score $z$ makes that least?
"""

# %% tags=["exercise"]
def best_score(P):
    return ...


exercises.best_score.check(best_score)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the Bayes error for any number of classes, when $x$ takes one of a few values. `likelihoods[k, j]` is the probability of value `j` in class `k`, so each row adds up to 1. `priors[k]` is the prior of class `k`. Both are arrays.
"""

# %% tags=["exercise"]
def bayes_error(likelihoods, priors):
    return ...


exercises.bayes_error.check(bayes_error)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Write nested cross-validation. The array `fold` gives each row's fold. `score(setting, train, test)` takes two Boolean masks of the rows: it fits on the first, and returns the accuracy on the second. Hold out each fold in turn, and let the remaining folds serve as the inner ones. Choose the setting with the highest mean inner score (the first, in a tie). Return the mean of the outer scores.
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

- The perceptron, least squares, logistic regression and the SVM differ in their loss of $tz$ and their penalty. The loss decides which points pull, and what the score estimates.
- The Bayes classifier names the most probable class. No model has a lower true error on the same features.
- For two Gaussians of one shape, the true probability is a sigmoid of a linear score.
- More rows reduce most models' variance, but 1-NN copies noisy labels for ever. Bias needs a richer model, and the floor needs new features.
- The best of many CV scores is optimistic. Judge the search with a test set, or by nested CV.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3.2, "The SVM as a Penalization Method": the losses side by side, and what each estimates.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 4.4, "Generative Models for Classification": LDA, its quadratic form, and naive Bayes.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 19.2.1, "A Generalization Bound for the 1-NN Rule": twice the Bayes error, and what a finite number of rows adds to it.

For practice, try [this lesson's problems](problems/20_one_family_problems.ipynb).

This is the end of the course. Take a table that you care about to [15 · Your own data](15_your_own_data.ipynb), and ask what holds your model back: the rows, the model or the features.
"""
