# %% [markdown] tags=["slide"]
r"""
# 12 · The RBF kernel and γ

**How can an SVM classify a new point by the training points near it?**

You will be able to compute the score of an SVM with the RBF kernel, say what $\gamma$ ("gamma") and $C$ each change, and choose them together.

You need [04 · Bias and variance](04_bias_variance.ipynb), [09 · Slack](09_slack.ipynb) and [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb). About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 25.
"""

# %% tags=["setup"]
import numpy as np
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.exercises import rbf_gamma as exercises
from chapter3lib.panels import rbf_gamma as panels
from chapter3lib.plotting.digits import draw_digits

xor = c3.datasets.xor()

# %% [markdown] tags=["slide"]
r"""
## From distance to similarity

Points that are close together often have the same class. So we want a **similarity**: a number that is 1 for two equal points, and close to 0 for two points that are far apart. One way is to square the distance, and compute $e^{-\text{square}}$.

| distance | 0 | 0.5 | 1 | 1.5 | 2 |
|---|---|---|---|---|---|
| its square | 0 | 0.25 | 1 | 2.25 | 4 |
| similarity | 1.00 | 0.78 | 0.37 | 0.11 | 0.02 |

To control how fast the similarity falls, we multiply the square by a positive number $\gamma$. The table has $\gamma = 1$. For two points $x$ and $x'$, at the distance $\lVert x - x'\rVert$, the similarity is

$$K(x, x') = \exp\!\left(-\gamma\,\lVert x - x'\rVert^2\right).$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
Here $\exp(u)$ means $e^u$. This $K$ is a kernel (an optional part shows why), so an SVM can use it. It is called the **RBF kernel** (radial basis function), or the Gaussian kernel.

The panel shows how similar each point is to one example at the centre. Darker means more similar. On the circle, the similarity is one half. The star is a second point.

The panel also shows the **bandwidth**, $s = 1/\sqrt{2\gamma}$. It says how far apart two points can be and still be similar: at the distance $s$, the similarity is $e^{-1/2}$, about 0.6. So $s$ is a little smaller than the circle's radius.

> **Predict.** At $\gamma = 1$, the star's similarity to the example is 0.368. You raise $\gamma$ to 100. Does the circle grow or shrink?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [1, 100]}
panels.similarity()

# %% [markdown] tags=["slide", "explanation"] after={"gamma": 100} shows="At γ = 100 the dark patch has shrunk to a dot, and the similarity is almost 0 at a distance of 0.3."
r"""
It shrinks. Its radius goes from 0.833 to 0.0833. **With a large $\gamma$, only very close points are similar.** With a small $\gamma$, distant points are similar too.
"""

# %% [markdown] tags=["slide"]
r"""
Here is the kernel in NumPy. We use it on three points, and get their Gram matrix: the similarity of every pair. The first two points are 0.5 apart, so their similarity is 0.78, as in our table.

In the code, each `None` adds an axis to an array, so that NumPy subtracts every row of `B` from every row of `A`. Then `sum(axis=2)` adds over the features, which gives each pair's squared distance.
"""

# %%
def rbf(A, B, gamma):
    """K between each row of A (down) and each row of B (across)."""
    gaps = A[:, None, :] - B[None, :, :]  # gaps[i, j] is A[i] − B[j]
    return np.exp(-gamma * (gaps**2).sum(axis=2))


three = np.array([[0, 0], [0.5, 0], [2, 0]])
print(rbf(three, three, gamma=1).round(3))

# %% [markdown] tags=["slide"]
r"""
scikit-learn gives the same matrix. (Some books write this kernel with the bandwidth $s$ in place of $\gamma$. The two are linked by $\gamma = 1/(2s^2)$.)
"""

# %%
from sklearn.metrics.pairwise import rbf_kernel

print(rbf_kernel(three, gamma=1).round(3))

# %% [markdown] tags=["slide"]
r"""
## The score adds up similarities

Take two training points with a single feature, and $\gamma = 1$. One is at 0 and has the label $t = +1$. The other is at 2 and has $t = -1$. Which class should a new point at 0.5 get?

| training point | label $t$ | distance to 0.5 | similarity $K$ | $t \cdot K$ |
|---|---|---|---|---|
| 0 | +1 | 0.5 | 0.78 | 0.78 |
| 2 | −1 | 1.5 | 0.11 | −0.11 |

Add the last column to get the score, $z = 0.67$. It is positive, so we predict the class $+1$. The nearer training point has counted for more.
"""

# %% [markdown] tags=["slide"]
r"""
An RBF SVM does the same, with two changes. It multiplies each training point's term by a number $\alpha$, and it adds an intercept $b$. This is the score from lesson 11:

$$z = \sum_i \alpha_i t_i\, K(x^{(i)}, x) + b.$$

Here $x$ is the new point, and $x^{(i)}$ is training point number $i$; the $(i)$ is not a power.

Training chooses $b$ and the $\alpha$'s. Each $\alpha$ lies between 0 and $C$, and the points with $\alpha > 0$ are the support vectors. For our two points, with $C = 1$, training gives both $\alpha = 1$, and $b = 0$. So the SVM's score is the 0.67 that we computed.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The next panel draws this sum for nine points with a single feature. Each thin curve is one support vector's term, $\alpha t K$. We call such a curve a **bump**, because of its shape. It points up for an orange point ($t = +1$), and down for a blue point ($t = -1$).

The thick curve is the score: all the bumps added together, plus $b$. The SVM predicts orange where the score is above 0. The dashed lines mark the scores $+1$ and $-1$, where the margin ends.

> **Predict.** You raise $\gamma$ to 100. What will the score be halfway between two orange points? Then you reset the panel, and lower $C$ to 0.1. Do the bumps get narrower, or lower?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [100], "C": [0.1]}
panels.summed_bumps()

# %% [markdown] tags=["slide", "explanation"] after=[{"gamma": 100}, {"C": 0.1}] shows=["At γ = 100 each point has its own narrow bump, and between them the score equals b, which is below zero.", "At C = 0.1 the bumps are wide but very low, and the score stays below zero everywhere."]
r"""
At $\gamma = 100$ the bumps are very narrow. Between the training points, every similarity is almost 0, so **the score there is just $b$**. Here $b$ is negative. So a new point between two orange points is classified as blue, although every training point is classified correctly. This is overfitting.

At $C = 0.1$ the bumps are as wide as before, but lower, because no $\alpha$ can be above $C$. Here they are too low to bring the score above 0. This is underfitting.

So **$\gamma$ sets how wide the bumps are, and $C$ limits how tall they can be.**
"""

# %% [markdown] tags=["slide"]
r"""
## What $\gamma$ changes

Now we use the XOR data of lesson 11, which have two features. The next panel calls this function. `c3.SVC` is this course's own SVM, and a small `tol` asks it for a precise solution. `model.score` gives the accuracy (not $z$), and `support_` lists the support vectors' row numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.rbf_gamma import fit_rbf

# %% [markdown] tags=["slide", "prediction"] site={"What happens to the test accuracy?": "What happens to the test accuracy?\n\nIn [the web edition's playground](playground.html#model=rbf&data=xor&C=1&gamma=0.01), you can also move the points."}
r"""
On the left are the SVM's predictions. The purple circle shows where the similarity to one support vector is one half. On the right is the Gram matrix: row $i$, column $j$ shows the similarity of training points $i$ and $j$. Dark means similar. The two axes cut the plane into four *quadrants*. The points are sorted by class and then by direction from the origin, so each quadrant's points form one darker block.

> **Predict.** You raise $\gamma$ from 0.01 to 1000. What happens to the training accuracy? What happens to the test accuracy?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [0.01, 0.1, 1, 100, 1000], "C": [1, 10000], "data": ["XOR", "Iris"]}
panels.reach(fit_rbf)

# %% [markdown] tags=["slide", "explanation"] after=[{"gamma": 0.01}, {"gamma": 100}] shows=["At γ = 0.01 the boundary hardly bends, and the Gram matrix is dark all over.", "At γ = 100 the blue class is predicted only in small patches round the blue points, and little is left of the Gram matrix but its diagonal."]
r"""
The training accuracy rises to 1. The test accuracy rises and then falls.

| $\gamma$ | training accuracy | test accuracy |
|---|---|---|
| 0.01 | 0.630 | 0.549 |
| 1 | 0.965 | 0.939 |
| 100 | 1.000 | 0.856 |
| 1000 | 1.000 | 0.607 |

At $\gamma = 0.01$, all points are similar to each other. The boundary is almost straight, and the model underfits.

At $\gamma = 1000$, almost every point is similar only to itself, so only the diagonal of the Gram matrix is dark. The model overfits. It learns almost nothing about the regions between the training points.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `fit_rbf`, change": "**A different function.** Suppose that in `fit_rbf` we change", " Run that cell, and then the panel's cell.": "", " Then change it back.": ""}
r"""
> **Edit the function.** In `fit_rbf`, change `kernel="rbf"` to `kernel="linear"`. Run that cell, and then the panel's cell. The boundary becomes straight, the test accuracy falls to 0.602, and $\gamma$ no longer changes the model. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "a small γ always underfits"

The table used $C = 1$. Keep $\gamma = 0.01$, but raise $C$ to 10,000. The test accuracy goes from 0.549 to 0.970. A wide bump is almost flat: its value differs only a little from place to place. But a large $C$ allows large $\alpha$'s, which multiply these small differences.

A larger $C$ does not help when $\gamma$ is far too large. At $\gamma = 1000$ the bumps are too narrow, and a larger $C$ does not make them wider.
"""

# %% [markdown] tags=["slide"]
r"""
## Search for both at once

So the best $C$ depends on $\gamma$, and you must choose them together. A **grid search** tries every pair from two lists. It judges each pair by cross-validation (CV) on the training set, and keeps the best. The test set is used only once, at the end.
"""

# %%
from sklearn.model_selection import GridSearchCV

grid = {"gamma": [0.001, 0.01, 0.1, 1, 10, 100], "C": [0.1, 1, 10, 100, 1000]}
search = GridSearchCV(SVC(kernel="rbf"), grid, cv=c3.datasets.folds()).fit(xor.X, xor.y)
print("chosen:", search.best_params_)
print(f"test accuracy {search.score(xor.X_test, xor.y_test):.3f}")

# %% [markdown] tags=["slide"]
r"""
Before you search, look at the units of your features. Suppose that two people differ by 0.3 in height, measured in metres, and by 10 in weight, measured in kilograms. Their squared distance is $0.09 + 100$, so the kernel almost ignores height.

So when the features have different units, **standardize** them first: subtract each feature's mean, and divide by its standard deviation. Take both numbers from the training set.
"""

# %% [markdown] tags=["slide"]
r"""
## The mistakes on handwritten digits

As in lesson 09, we tell a 3 from an 8 by its 64 pixels. Pixel values run from 0 to 16, so we divide them by 16. We train on rows 0, 2, 4, … (`[::2]`), and test on the others (`[1::2]`). `SVC` uses the RBF kernel unless you name another.
"""

# %%
from sklearn.datasets import load_digits

pixels, digit = load_digits(return_X_y=True)
keep = (digit == 3) | (digit == 8)
X, y = pixels[keep] / 16, digit[keep]
X_train, y_train, X_test, y_test = X[::2], y[::2], X[1::2], y[1::2]

# %% tags=["slide", "picture", "code-apart"]
rows, titles, true_digits = [], [], []
for gamma in (0.1, 2):
    wrong = SVC(gamma=gamma).fit(X_train, y_train).predict(X_test) != y_test
    rows.append(X_test[wrong][:8])
    true_digits.append(y_test[wrong][:8])
    titles.append(f"γ = {gamma}: {wrong.sum()} of {len(wrong)} test pictures misclassified")
draw_digits(rows, titles, captions=true_digits)
c3.show("Above, the one mistake at γ = 0.1. Below, eight of the 8s misclassified at γ = 2.")

# %% [markdown] tags=["slide"]
r"""
Both models have a training accuracy of 1. But $\gamma = 0.1$ makes 1 mistake on the test pictures, and $\gamma = 2$ makes 47. The second row shows eight of these mistakes. Under each picture is its true digit.

All 47 are 8s that the model classifies as 3. The model with $\gamma = 0.1$ classifies these 47 correctly. But at $\gamma = 2$, no training picture is similar enough to them. So their score is close to $b$. Here $b$ is negative, and a negative score means 3, because `SVC` gives $t = -1$ to the smaller label.

The main path ends here. You can go straight to the [exercises](#Exercises).
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## A map of $\gamma$ and $C$ (optional)

The next panel shows the CV accuracy for 49 pairs of $\gamma$ and $C$. At first it shows only the row $C = 1$. Tick **whole map** to see the rest.

> **Predict.** At $C = 1$, the best $\gamma$ is in the middle of the row. As $C$ grows, do the good values of $\gamma$ extend to the left, to the right, or to both sides?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"gamma": [0.01, 0.1, 1, 1000], "C": [0.1, 1, 10, 1000, 10000], "whole": [false, true]}
panels.tuning()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"C": 10000, "whole": true}, {"gamma": 0.1, "C": 1000, "whole": true}] shows=["At γ = 0.01 and C = 10,000 all four quadrants are back. On the whole map, the high scores extend further left as C grows.", "At γ = 0.1 and C = 1000, the best cell of the map, the boundary follows the two axes closely."]
r"""
To the left. At $\gamma = 0.01$, raising $C$ from 1 to 10,000 takes the CV accuracy from 0.505 to 0.960. At $\gamma = 1000$, it takes it only from 0.595 to 0.610.

The best pair is $\gamma = 0.1$, $C = 1000$, with 0.975. But several other pairs are almost as good. There are 200 training points, so one point is worth 0.005 of accuracy.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Why does a larger $C$ not help at $\gamma = 1000$? At $C = 1$ there are 199 support vectors. For 78 of them, $\alpha$ has reached its upper limit, $C$.

Raising $C$ to 10 allows larger $\alpha$'s, but the SVM hardly needs them. The bumps almost never overlap, so an $\alpha$ of about 1 already gives a point $tz = 1$. The largest $\alpha$ grows only to 1.01. Now no $\alpha$ is at the limit, so raising $C$ further changes nothing.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Why does a larger $C$ help at a small $\gamma$? Write $u$ for the squared distance. When $\gamma u$ is small, the series of the exponential gives $K = 1 - \gamma u + \tfrac12\gamma^2 u^2 - \dots$ Put this into the score.

- The 1s cancel, because $\sum_i \alpha_i t_i = 0$.
- For the same reason, the terms in $\gamma$ add up to a linear function of $x$.
- The terms in $\gamma^2$ are the first that can bend the boundary. They are tiny, so they need large $\alpha$'s.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
So on XOR, a tenth of the $\gamma$ needs about a hundred times the $C$. On the map, the CV accuracy first passes 0.9 at $C = 0.1$ for $\gamma = 1$, at $C = 10$ for $\gamma = 0.1$, and at $C = 1000$ for $\gamma = 0.01$.

If a straight boundary suits the data, the terms in $\gamma$ are all that you need. Then ten times the $C$ is enough.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about a large $\gamma$ (optional)

> **A common mistake** is to say that with a huge $\gamma$, the SVM predicts the class of the nearest training point. That point's bump is usually the largest. But at most new points it is much smaller than $b$, so $b$ decides.

Compare the SVM with the model of [14 · Nearest neighbours](14_knn.ipynb), which does predict the class of the nearest point.
"""

# %% tags=["slide", "optional"]
narrow = c3.SVC(kernel="rbf", gamma=1000, C=1).fit(xor.X, xor.y)
nearest = c3.KNeighborsClassifier(n_neighbors=1).fit(xor.X, xor.y)

class_of_b = int(narrow.intercept_[0] > 0)  # the class that b alone would give
print(f"given the class of b: {np.mean(narrow.predict(xor.X_test) == class_of_b):.0%}")
print(f"test accuracy, γ = 1000:      {narrow.score(xor.X_test, xor.y_test):.2f}")
print(f"test accuracy, nearest point: {nearest.score(xor.X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
Even at $\gamma = 1$, the intercept decides the class far from all training points. In the next picture, two of the far corners should be blue. But $b$ is positive, so all four are orange.
"""

# %% tags=["picture", "code-apart", "optional"]
model = c3.SVC(kernel="rbf", gamma=1, C=1, tol=1e-8).fit(xor.X, xor.y)
c3.plot_decision_regions(model, xor.X, xor.y, **xor.names)
c3.show("On XOR, each class gets two opposite quadrants, but all four far corners are orange.")

# %% [markdown] tags=["slide", "optional"]
r"""
Can the number of support vectors warn you of a poor $\gamma$? On XOR at $C = 1$, there are 198 at $\gamma = 0.01$, 82 at $\gamma = 1$, and 199 at $\gamma = 1000$. So here both poor settings use nearly all 200 points.

But a small number does not prove that a model is good. On the moons data, $\gamma = 10$ and $C = 10{,}000$ overfit (test accuracy 0.824) with only 64 support vectors. The setting $\gamma = C = 1$ scores 0.901 with 72.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
You can also choose Iris in the last two panels. Its three species are handled one-vs-one, as in [10 · More than two classes](10_multiclass.ipynb). At $C = 1$, the test accuracy is 0.978 at $\gamma = 0.1$ and 0.800 at $\gamma = 100$.

Even at $\gamma = 1000$, the training accuracy stops at 0.990. One versicolor and one virginica have exactly the same measurements, and no kernel can separate those.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Standardizing in code (optional)

A feature whose values spread widely counts for more in the distance. Multiply XOR's $x_2$ by 1000, as if its unit had changed, and the SVM almost ignores $x_1$. A pipeline that standardizes the features repairs this.
"""

# %% tags=["optional"]
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

stretched, stretched_test = xor.X * [1, 1000], xor.X_test * [1, 1000]
raw = SVC().fit(stretched, xor.y)
scaled = make_pipeline(StandardScaler(), SVC()).fit(stretched, xor.y)

print(f"as recorded:  {raw.score(stretched_test, xor.y_test):.2f}")
print(f"standardized: {scaled.score(stretched_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
Both models used the defaults of `SVC`: the RBF kernel, and `gamma="scale"`. That sets $\gamma = 1/(m \,\mathrm{Var}\,X)$, where $m$ is the number of features and $\mathrm{Var}\,X$ is the variance of all the entries of $X$. It adapts $\gamma$ to the overall spread of the data. But it is one number for all features, so it cannot balance one feature against another.

When all features have the same unit, as pixels do, standardizing can make the model worse. Let CV decide.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The features of the RBF kernel (optional)

A kernel must equal $\phi(x) \cdot \phi(x')$ for some feature map $\phi$. To find this one, take a single input. Since $(x - x')^2 = x^2 + x'^2 - 2xx'$, the exponential splits into three factors. Use the series $e^u = \sum_d u^d/d!$ on the last factor:

$$e^{-\gamma(x - x')^2} = e^{-\gamma x^2}\, e^{-\gamma x'^2}\, e^{2\gamma x x'} = e^{-\gamma x^2}\, e^{-\gamma x'^2} \sum_{d=0}^{\infty} \frac{(2\gamma)^d}{d!}\, x^d\, x'^d.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Each term is a function of $x$, multiplied by the same function of $x'$. Call that function $\phi_d$. Then

$$K(x, x') = \sum_{d=0}^{\infty} \phi_d(x)\,\phi_d(x'), \qquad \phi_d(x) = \sqrt{\frac{(2\gamma)^d}{d!}}\; x^d\, e^{-\gamma x^2}.$$

So the RBF SVM is a *linear* SVM on **infinitely many features**, one for every degree $d$. With more inputs, there is one for every product of inputs. We could never compute them all, but one exponential gives their dot product exactly. The next cell adds more and more terms, and the sum approaches the kernel.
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
## Exercises

**1. Predict.** An RBF SVM works well with $\gamma = 2$ on lengths in centimetres. You convert every feature to millimetres. Which $\gamma$ gives exactly the same predictions?
"""

# %% tags=["exercise"]
answer = ...

exercises.new_units.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** At what distance is the similarity one half? Find the formula on paper, then enter it. You can compare it with the circle's radius in the first panel.
"""

# %% tags=["exercise"]
def half_distance(gamma):
    return ...


exercises.half_distance.check(half_distance)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the score $z$ of each row of `X`, for any number of features. `vectors` holds the support vectors, one in each row. `alpha_t` holds the product $\alpha_i t_i$ for each support vector. You may use loops.
"""

# %% tags=["exercise"]
def rbf_score(X, vectors, alpha_t, b, gamma):
    """One score per row of X. `vectors` has one row per support vector."""
    return ...


exercises.rbf_score.check(rbf_score)

# %% [markdown] tags=["slide", "prediction", "optional"] site={"and your function computes": "and the exercise's solution computes", "If your function is right, your curve stays": "The curve of a correct function stays", "Make a mistake on purpose: use the distance": "Suppose that a function uses the distance"}
r"""
### See your function's score (optional)

In this panel, the library trains the SVM, and your function computes the black curve. The faint band is the library's own score. If your function is right, your curve stays on the band at every $\gamma$ and $C$.

> **Predict.** Make a mistake on purpose: use the distance in place of its square. How does the curve change? Does the training accuracy show the mistake?
"""

# %% tags=["slide", "picture", "optional"] named={}
panels.your_score(function=rbf_score)

# %% [markdown] tags=["slide", "explanation", "optional"] after=["panels.your_score()", "panels.your_score(function=lambda X, vectors, alpha_t, b, gamma: np.exp(-gamma * abs(X - vectors.T)) @ alpha_t + b)"] shows=["With the right function, the black curve runs along the middle of the faint band.", "Without the square, the black curve has sharp corners at the support vectors, and leaves the band."]
r"""
The first picture is from a correct function. Without the square, each bump has a sharp tip, so the curve has corners at the support vectors. The scores there are no longer $\pm1$, because the $\alpha$'s were trained for another kernel.

But the training accuracy is still 1.00. **To test your code, compare the scores, not only the classes.**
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

- The RBF kernel turns a distance into a similarity. With a large $\gamma$, only very close points are similar.
- The score is $b$ plus one term, $\alpha t K$, for each support vector. Far from all of them, the score is close to $b$.
- If $\gamma$ is too large, the model overfits. If it is too small, the model underfits, unless $C$ is large enough.
- Standardize features that have different units. Then choose $\gamma$ and $C$ together, by a grid search with cross-validation.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.3.2, "The Support Vector Machine". It calls this kernel "radial".
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 16.2, "The Kernel Trick": this kernel's features.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 12.3, "Support Vector Machines and Kernels".

For practice, try [this lesson's problems](problems/12_rbf_gamma_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [13 · Kernel methods](13_kernel_methods.ipynb). The core course continues with [14 · Nearest neighbours](14_knn.ipynb).
"""
