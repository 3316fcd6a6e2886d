# %% [markdown] tags=["slide"]
r"""
# 12 · The RBF kernel and γ

**How far should one example's influence reach?**

To guess the price of a house, you look at others nearby. Listen only to next door, and you copy its quirks; listen to the whole country, and every house gets the same price. An SVM can weigh its examples by nearness too, and one number sets how far it listens.

You will be able to read an RBF SVM as a sum of bumps, say what $\gamma$ and $C$ each change, and choose them together.

You need [04 · Bias and variance](04_bias_variance.ipynb), [09 · Slack](09_slack.ipynb) and [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb). About 50 minutes, and 20 more for the exercises and quiz. The optional parts add 5.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import rbf_gamma as exercises
from chapter3lib.panels import rbf_gamma as panels

xor = c3.datasets.xor()

# %% [markdown] tags=["slide"]
r"""
## From distance to similarity

In lesson 11 you solved XOR with the product $x_1 x_2$. Yet you could label a new point with no algebra at all, because *it looks like the points near it*. This SVM, told nothing about products, does just that:
"""

# %% tags=["slide", "picture"]
model = c3.SVC(kernel="rbf", gamma=1, C=1, tol=1e-8).fit(xor.X, xor.y)
c3.plot_decision_regions(model, xor.X, xor.y, **xor.names)
c3.show("On XOR, a curved boundary gives each class two opposite quadrants.")

# %% [markdown]
r"""
(Two of the far corners should be blue. Why are all four orange? You will see below.)
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
To make "looks like" a number, take the squared distance between two points $x$ and $x'$, and put it in a *negative* exponent:

$$K(x, x') = \exp\!\left(-\frac{\lVert x - x'\rVert^2}{2s^2}\right) = \exp\!\left(-\gamma\,\lVert x - x'\rVert^2\right), \qquad \gamma = \frac{1}{2s^2}.$$

At distance 0 the exponent is 0, and $K = 1$. As the distance grows, $K$ falls towards 0 and never reaches it. So $K$ is a similarity in $(0, 1]$. It is called the **Gaussian** or **radial basis function (RBF) kernel**: *radial*, because only the distance matters. Its **bandwidth** $s$ is a length, the width of the bell; libraries ask for $\gamma$ instead. In the polynomial kernel, `gamma` scaled the dot product; here it scales the squared distance.

> **Predict.** At $\gamma = 1$, the star's similarity to the example is 0.368. On the circle it is one half. If $\gamma$ grows a hundredfold, by what factor does the circle's radius change?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [1, 100]}
panels.similarity()

# %% [markdown] tags=["slide", "explanation"] after={"gamma": 100} shows="At γ = 100 the patch has shrunk to a dot, and the similarity is almost 0 at a distance of 0.3."
r"""
It shrinks only tenfold, because $\gamma$ multiplies the *square* of the distance. The radius goes from 0.833 to 0.0833. **A large $\gamma$ means a short reach.**
"""

# %% [markdown] tags=["slide"]
r"""
The Gram matrix $G_{ij} = K(x_i, x_j)$ is now a table of similarities. Here it is for three points, two of them close together.
"""

# %%
def rbf(A, B, gamma):
    """K between each row of A (down) and each row of B (across)."""
    gaps = A[:, None, :] - B[None, :, :]  # gaps[i, j] is A[i] − B[j]
    return np.exp(-gamma * (gaps**2).sum(axis=2))


three = np.array([[0, 0], [0.5, 0], [2, 0]])
print(rbf(three, three, gamma=1).round(3))

# %% tags=["slide"]
from sklearn.metrics.pairwise import rbf_kernel

print(rbf_kernel(three, gamma=1).round(3))  # the same, from scikit-learn

# %% [markdown] tags=["slide", "prediction"]
r"""
## The score is a sum of bumps

Put this $K$ into the kernel SVM's score:

$$z(x) = \sum_i \alpha_i t_i\, K(x_i, x) + b.$$

Each support vector puts a **bump** on the landscape, centred on itself: a hill if $t_i = +1$, a hollow if $t_i = -1$. The bump's height is $\alpha_i$, which is at most $C$, and its width is set by $\gamma$. Add the bumps to the ground level $b$, and predict the positive class wherever the total is above zero. With a single feature you can see all of it.

> **Predict.** As $\gamma$ goes to 100, the bumps become spikes. What will the score be halfway between two orange points? Then reset, and lower $C$ to 0.1: do the bumps get narrower, lower, or both?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [100], "C": [0.1]}
panels.summed_bumps()

# %% [markdown] tags=["slide", "explanation"] after=[{"gamma": 100}, {"C": 0.1}] shows=["At γ = 100 each point has its own spike, and between the spikes the score lies on b, below zero.", "At C = 0.1 the bumps are wide but very low, and the score stays below zero everywhere."]
r"""
Between the spikes, the score falls back to $b$, which is negative here. Every training point is right, and yet a spot between two orange points is called blue. This is what overfitting looks like for this kernel. The two wrong corners of the first picture are out of reach too, and there $b$ is positive.

At $C = 0.1$ the bumps keep their width but lose their height, and here cannot lift the score above zero. **$\gamma$ sets how wide a bump is, and $C$ how tall it may be.**
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Which features is this the dot product of? (optional)

To deserve the name of kernel, $K$ must be $\phi(x) \cdot \phi(x')$ for some feature map $\phi$. To find it, take a single input, and expand $(x - x')^2 = x^2 + x'^2 - 2xx'$. The exponential splits into three factors. Use the series $e^u = \sum_d u^d/d!$ on the last:

$$e^{-\gamma(x - x')^2} = e^{-\gamma x^2}\, e^{-\gamma x'^2}\, e^{2\gamma x x'} = e^{-\gamma x^2}\, e^{-\gamma x'^2} \sum_{d=0}^{\infty} \frac{(2\gamma)^d}{d!}\, x^d\, x'^d.$$

Each term is something in $x$ times the same thing in $x'$. So

$$K(x, x') = \sum_{d=0}^{\infty} \phi_d(x)\,\phi_d(x'), \qquad \phi_d(x) = \sqrt{\frac{(2\gamma)^d}{d!}}\; x^d\, e^{-\gamma x^2}.$$

The RBF SVM is an ordinary *linear* SVM on the **infinitely many features** $\phi_0, \phi_1, \phi_2, \dots$, one for every degree $d$, where the polynomial kernel stopped at a degree that you chose. (With more inputs, there is one for every monomial.) We could never list them, and we never need to: one exponential gives their dot product exactly. Watch the sum approach it.
"""

# %% tags=["slide", "optional"]
from math import factorial


def phi(x, gamma, count):
    scales = np.sqrt([(2 * gamma) ** d / factorial(d) for d in range(count)])
    return scales * x ** np.arange(count) * np.exp(-gamma * x**2)


for count in (1, 2, 4, 8, 16):
    print(f"up to d = {count - 1:<2} {phi(0.5, 1, count) @ phi(1.2, 1, count):.6f}")
print(f"the kernel:  {np.exp(-((0.5 - 1.2) ** 2)):.6f}")

# %% [markdown] tags=["slide"]
r"""
## How wide should a bump be?

Back to XOR. The next panel calls this function each time that you move a slider or a point. It draws the model that the function returns, and shows the numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.rbf_gamma import fit_rbf

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel shows the regions, the reach of one bump, and the Gram matrix, with the points sorted so that each quadrant makes a block on the diagonal. The test accuracy comes from 2,000 fresh points. It shows what $\gamma$ does; to choose a setting, use cross-validation (CV).

> **Predict.** You drag $\gamma$ from 0.01 up to 1000. Sketch the training accuracy and the test accuracy along the way. What does the Gram matrix look like at each end?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [0.01, 0.1, 1, 100, 1000], "C": [1], "data": ["XOR", "Iris"]}
panels.reach(fit_rbf)

# %% [markdown] tags=["slide", "explanation"] after=[{"gamma": 0.01}, {"gamma": 100}] shows=["At γ = 0.01 the boundary hardly bends, and the Gram matrix is dark all over.", "At γ = 100 the blue points sit on small islands, and little is left of the Gram matrix but its diagonal."]
r"""
The training accuracy climbs to 1, while the test accuracy rises and then falls. At $C = 1$:

| $\gamma$ | training | test | support vectors | Gram matrix |
|---|---|---|---|---|
| 0.01 | 0.630 | 0.549 | 198 | dark all over: all points look alike |
| 1 | 0.965 | 0.939 | 82 | blocks: neighbours look alike |
| 100 | 1.000 | 0.856 | 187 | little but the diagonal |
| 1000 | 1.000 | 0.607 | 199 | the diagonal: each point is alone |

With bumps far wider than the data, the boundary can barely bend, and the model underfits: it is poor even on its training points. With tiny bumps it overfits: each point gets a private island, soon smaller than its marker, and nothing is learned about the sea between them. The training accuracy gives no warning of that.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `fit_rbf`, change `kernel="rbf"` to `kernel="linear"`. Run that cell, and then the panel's cell. The boundary becomes straight, the test accuracy falls to 0.602, and $\gamma$ no longer changes the model. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
Can you spot a poor setting from its count of support vectors? At $C = 1$ both ends of the slider need nearly all 200 points. But a low count proves nothing. On the moons data, $\gamma = 10$ and $C = 10{,}000$ overfit (test accuracy 0.824) with only 64, while $\gamma = C = 1$ scores 0.901 with 72.

Switch to Iris to see real flowers. The test accuracy is 0.978 at $\gamma = 0.1$ and 0.800 at $\gamma = 100$. (The three species are handled one-vs-one, as in [10 · More than two classes](10_multiclass.ipynb).) Even at $\gamma = 1000$ the training accuracy stops at 0.990, because one versicolor and one virginica have the very same measurements. No kernel can separate those.
"""

# %% [markdown] tags=["slide"]
r"""
> **A common slip** is to say that a huge $\gamma$ turns the SVM into "copy the nearest training point". The nearest bump is usually the largest, but at most new points it is far smaller than $b$. Compare the SVM with a model that really does copy, the subject of [14 · Nearest neighbours](14_knn.ipynb):
"""

# %%
spiky = c3.SVC(kernel="rbf", gamma=1000, C=1).fit(xor.X, xor.y)
nearest = c3.KNeighborsClassifier(n_neighbors=1).fit(xor.X, xor.y)

ground = int(spiky.intercept_[0] > 0)  # the class that b alone would give
print(f"given the class of b: {np.mean(spiky.predict(xor.X_test) == ground):.0%}")
print(f"test accuracy, γ = 1000:      {spiky.score(xor.X_test, xor.y_test):.2f}")
print(f"test accuracy, nearest point: {nearest.score(xor.X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## What can $C$ change?

To compare settings fairly we leave the test points alone, and judge by five-fold CV on the training set. The panel's map has that accuracy for 49 pairs of $\gamma$ and $C$, but shows only the row $C = 1$ until you tick **whole map**.

> **Predict.** The panel opens at $\gamma = 0.01$, where the model underfits. Without touching $\gamma$, can you get all four quadrants back? And can $C$ rescue $\gamma = 1000$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [0.01, 0.1, 1, 1000], "C": [0.1, 1, 10, 1000, 10000], "whole": [false, true]}
panels.tuning()

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 10000, "whole": true}, {"gamma": 0.1, "C": 1000, "whole": true}] shows=["At γ = 0.01 and C = 10,000 all four quadrants are back. On the whole map, the high scores form a wedge.", "At γ = 0.1 and C = 1000, the best cell of the map, the boundary follows the two axes closely."]
r"""
At $\gamma = 0.01$, raising $C$ to 10,000 takes the CV accuracy from 0.505 to 0.960 (and the test accuracy agrees: 0.970). The best cell of the map is $\gamma = 0.1$, $C = 1000$, with 0.975.

At $\gamma = 1000$ there is no such rescue. With $C = 1$, 78 of the 199 heights sit at their bound. Raising $C$ to 10 frees them, but a spike of height about 1 already puts its point on the corridor's edge. So the tallest grows only to 1.01, and the CV accuracy only from 0.595 to 0.610. From there on no height is at its bound, and a larger $C$ changes nothing.
"""

# %% [markdown] tags=["slide"]
r"""
## Search for both at once

The best $C$ depends on $\gamma$, so you search over the two *together*, in powers of ten. A **grid search** cross-validates every pair, and refits the best on the whole training set:
"""

# %%
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

grid = {"gamma": np.logspace(-3, 3, 7), "C": np.logspace(-2, 4, 7)}
search = GridSearchCV(SVC(kernel="rbf"), grid, cv=c3.datasets.folds())
search.fit(xor.X, xor.y)

print("chosen: γ = {gamma:g}, C = {C:g}".format(**search.best_params_))
print(f"CV accuracy {search.best_score_:.3f}")
print(f"test accuracy {search.score(xor.X_test, xor.y_test):.3f}")

# %% [markdown]
r"""
Do not make much of which cell won. With 200 points, one point is worth 0.005, and several cells of the map are tied or within a point or two of each other.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "a small γ always underfits"

A wide bump is almost flat, but not quite: at distance $\rho$, $K = 1 - \gamma\rho^2 + \tfrac12\gamma^2\rho^4 - \dots$ In the score the 1s cancel, because $\sum_i \alpha_i t_i = 0$. The $\gamma$ terms add up to a linear function of $x$, for the same reason. The bend that XOR needs comes from the $\gamma^2$ terms. It is tiny, but a large $C$ allows heights that magnify it.

So on XOR, a tenth of the $\gamma$ needs about a hundred times the $C$. (Where a straight line will do, ten times is enough.) On the map, the CV accuracy first passes 0.9 at $C = 0.1$ for $\gamma = 1$, at $C = 10$ for $\gamma = 0.1$, and at $C = 1000$ for $\gamma = 0.01$.
"""

# %% [markdown] tags=["slide"]
r"""
## Mind the units

One $\gamma$ serves every feature, so a feature whose values spread widely counts for more. Suppose that $x_2$ had been recorded in units a thousand times smaller. It would then swamp $x_1$ in every distance. Standardizing, inside a pipeline, repairs that.
"""

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, X_test = xor.X * [1, 1000], xor.X_test * [1, 1000]
raw = SVC().fit(X, xor.y)
scaled = make_pipeline(StandardScaler(), SVC()).fit(X, xor.y)

print(f"as recorded:  {raw.score(X_test, xor.y_test):.2f}")
print(f"standardized: {scaled.score(X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
Both used `SVC`'s defaults: the RBF kernel, and `gamma="scale"`. That is lesson 11's $\gamma = 1/(m \,\mathrm{Var}\,X)$, with one variance taken over all $m$ features together. It adapts to the overall size of the data, but it cannot even out one feature against another. So standardize when the features have different units. When they share one, as pixels do, it can do harm: let CV decide.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** An RBF SVM works well with $\gamma = 2$ on lengths in centimetres. You convert every feature to millimetres. Which $\gamma$ gives exactly the same predictions?
"""

# %% tags=["exercise"]
answer = ...

exercises.new_units.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** At what distance has the similarity fallen to one half? Find the formula on paper, then enter it. Check it in the first panel.
"""

# %% tags=["exercise"]
def half_distance(gamma):
    return ...


exercises.half_distance.check(half_distance)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the score $z$ of each row of `X`, for any number of features. A fitted model keeps the `vectors` in `support_vectors_`, their signed `heights` $\alpha_i t_i$ in `dual_coef_[0]`, and $b$ in `intercept_[0]`.
"""

# %% tags=["exercise"]
def rbf_score(X, vectors, heights, b, gamma):
    """One score per row of X. `vectors` has one row per support vector."""
    return ...


exercises.rbf_score.check(rbf_score)

# %% [markdown] tags=["slide", "prediction"]
r"""
Now your function draws the score. The library fits the heights, and its own curve is the faint band. If yours is right, it stays on the band at every $\gamma$ and $C$.

> **Predict.** Break it on purpose: use the distance in place of its square. What happens to the shape of the curve? Would the training accuracy tell you?
"""

# %% tags=["slide", "picture"] named={}
panels.your_score(function=rbf_score)

# %% [markdown] tags=["slide", "explanation"] after=["panels.your_score()", "panels.your_score(function=lambda X, vectors, heights, b, gamma: np.exp(-gamma * abs(X - vectors.T)) @ heights + b)"] shows=["With the right function, the black curve runs along the middle of the faint band.", "Without the square, the black curve has sharp corners at the support vectors, and leaves the band."]
r"""
The first picture is from a right function. Without the square, each bump has a sharp tip, so the curve gets corners at the support vectors. It also misses the edges $z = \pm1$ there, since the heights were fitted for another kernel. Yet the training accuracy is still 1.00. **To test your code, compare the scores, not just the classes.**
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

- The RBF kernel turns distance into similarity. A large $\gamma$ means a short reach.
- The score is $b$ plus one bump per support vector. $\gamma$ sets the bumps' width, and $C$ caps their height.
- Too large a $\gamma$ memorizes the training points, and says little about the space between them. A large $C$ can make up for a small $\gamma$.
- Standardize features whose units differ. Then choose $\gamma$ and $C$ together by cross-validation.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.3.2, "The Support Vector Machine": the same kernel, which it calls radial, at a gentle pace.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 16.2, "The Kernel Trick": the Gaussian kernel's infinitely many features, and the theorem behind the sum of bumps.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3, "Support Vector Machines and Kernels": the kernel SVM as a loss plus a penalty.

For practice, try [this lesson's problems](problems/12_rbf_gamma_problems.ipynb).

The SVM is not the only method that can use a kernel. Next: [13 · Kernel methods](13_kernel_methods.ipynb).
"""
