# %% [markdown] tags=["slide"]
r"""
# 13 · Kernel methods

**What else needs only dot products?**

The SVM can use a kernel because it needs only the dot products of its examples. Other methods can be written in the same way.

You will be able to give a kernel to the perceptron and to ridge regression, and to show that a function is not a valid kernel.

You need [01 · The perceptron](01_perceptron.ipynb), [04 · Bias and variance](04_bias_variance.ipynb), [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb) and [12 · The RBF kernel and γ](12_rbf_gamma.ipynb). About 45 minutes, and 25 more for the exercises and quiz. The optional parts add 40.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import kernel_methods as exercises
from chapter3lib.panels import kernel_methods as panels

xor, rings = c3.datasets.xor(), c3.datasets.rings()

# %% [markdown] tags=["slide", "prediction"]
r"""
## A perceptron with a kernel

A **kernel** $K(x, x')$ gives the dot product $\phi(x) \cdot \phi(x')$ of two points' new features, without computing those features. For the polynomial kernel $(x \cdot x' + 1)^d$, the new features are all the products of up to $d$ inputs, times constants. At $d = 2$ the products are $1$, $x_1$, $x_2$, $x_1^2$, $x_1x_2$ and $x_2^2$.

The panel trains a perceptron with this kernel on XOR. In these data, a point's class depends on whether $x_1$ and $x_2$ have the same sign. The upper right plot counts the updates in each epoch (one pass through the data). An epoch with no update is called **clean**. A ring marks a point that caused an update. You need the eigenvalues only later.

> **Predict.** At $d = 1$ the boundary is a straight line, and the updates never stop. Will they stop at $d = 2$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"d": [1, 2]}
panels.perceptron()

# %% [markdown] tags=["slide", "explanation"] after={"d": 2} shows="At d = 2 the boundary nearly follows the two axes, every point lies on its own colour, and the updates stop in epoch 27."
r"""
Yes: epoch 27 is clean. At $d = 2$, one of the new features is $x_1 x_2$, and its sign separates the two classes of XOR.

To give an algorithm a kernel, we take two steps. First, **rewrite** it so that the examples appear only in dot products. Then **substitute** $K(x, x')$ for each dot product.
"""

# %% [markdown] tags=["slide"]
r"""
## The perceptron: count the mistakes

We write $x^{(i)}$ for example number $i$; the $(i)$ is not a power. Its label is $t_i = \pm1$. The perceptron starts at $w = (0, 0)$ and $b = 0$. It makes a mistake when the score $z = w \cdot x^{(i)} + b$ is zero or has the wrong sign. Then, with step size 1, it adds $t_i x^{(i)}$ to $w$, and $t_i$ to $b$.

Take $x^{(1)} = (2, 1)$ with $t_1 = +1$, and $x^{(2)} = (0, 1)$ with $t_2 = -1$.

| example | $z$ | mistake? | new $w$ | new $b$ |
|---|---|---|---|---|
| 1 | 0 | yes | (2, 1) | 1 |
| 2 | 2 | yes | (2, 0) | 0 |
| 1 | 4 | no | (2, 0) | 0 |
| 2 | 0 | yes | (2, −1) | −1 |
"""

# %% [markdown] tags=["slide"]
r"""
Now both examples are classified correctly. We added example 1 once, and subtracted example 2 twice: $w = 1 \cdot (2, 1) - 2 \cdot (0, 1) = (2, -1)$. So the numbers of mistakes are enough to give us $w$.

In general, let $\alpha_i$ be the number of mistakes on example $i$. Then $w = \sum_i \alpha_i t_i x^{(i)}$ and $b = \sum_i \alpha_i t_i$. This is called the **dual form**. Put both sums into $z = w \cdot x + b$:

$$z(x) = \sum_i \alpha_i t_i\,\big(x^{(i)} \cdot x + 1\big).$$

Check it on the new point $x = (3, 1)$. Its dot products with our two examples are 7 and 1. The formula gives $1 \cdot (7 + 1) - 2 \cdot (1 + 1) = 4$, and $w \cdot x + b$ is also 4.
"""

# %% [markdown] tags=["slide"]
r"""
The examples now appear only in dot products, so we can substitute $K(x^{(i)}, x)$ for $x^{(i)} \cdot x$. The result is the **kernel perceptron**. It stores no $w$. After a mistake on example $i$, it adds 1 to $\alpha_i$.

The code first computes the **Gram matrix** $G$, which holds the kernel's value for every pair of examples: $G_{ij} = K(x^{(i)}, x^{(j)})$. For $n$ examples it has $n^2$ entries, however many features there are. The 1 in `G[i] + 1` is the formula's $+1$, which came from $b$.
"""

# %% tags=["slide"]
G = (xor.X @ xor.X.T + 1) ** 2
t, alpha = xor.t, np.zeros(len(G), dtype=int)

for epoch in range(1, 101):
    before = alpha.sum()
    for i in range(len(G)):
        z = (alpha * t) @ (G[i] + 1)
        if t[i] * z <= 0:
            alpha[i] += 1
    if alpha.sum() == before:
        print(f"epoch {epoch} is clean; {np.sum(alpha > 0)} examples have α > 0")
        break

# %% [markdown] tags=["slide"]
r"""
## Ridge regression: one linear system

**Ridge regression** predicts a real number, the **target** $y$, by $z = w \cdot x$. (We leave out $b$ here.) It minimizes the squared errors plus a penalty of strength $\lambda > 0$:

$$\tfrac12\sum_i \big(y_i - w \cdot x^{(i)}\big)^2 + \tfrac{\lambda}{2}\lVert w\rVert^2.$$

Take a single feature, and $\lambda = 1$. Let $x^{(1)} = 1$ have the target 0, and $x^{(2)} = 2$ the target 3. We minimize $\tfrac12 w^2 + \tfrac12(3 - 2w)^2 + \tfrac12 w^2$. Its slope is $w - 2(3 - 2w) + w$, or $6w - 6$, which is zero at $w = 1$.

The errors $y_i - z_i$, or **residuals**, are then $-1$ and $1$. Multiply each example by its residual, and add: $-1 \cdot 1 + 1 \cdot 2 = 1$. That is $w$ again. So we can build $w$ from the examples.
"""

# %% [markdown] tags=["slide"]
r"""
This is true in general. At the minimum, the gradient (the slope along each weight) is zero: $-\sum_i (y_i - w \cdot x^{(i)})\,x^{(i)} + \lambda w = 0$. Move the sum to the other side, and divide by $\lambda$:

$$w = \sum_i a_i x^{(i)}, \qquad\text{where}\quad a_i = \frac{y_i - w \cdot x^{(i)}}{\lambda}.$$

So $w$ is a weighted sum of the examples, as it was for the perceptron.

Now put this sum for $w$ into the formula for $a_i$, and multiply by $\lambda$. You get $\lambda a_i = y_i - \sum_j a_j\, x^{(j)} \cdot x^{(i)}$. Only dot products are left, so we substitute $G_{ij}$ for them.
"""

# %% [markdown] tags=["slide"]
r"""
There is one such equation for each example. Collect the $a_i$ in a vector $a$, and the targets in a vector $y$. Then the equations say $\lambda a = y - Ga$. Add $Ga$ to both sides, and write $I$ for the identity matrix (ones on the diagonal, zeros elsewhere). This is **kernel ridge regression**: solve for $a$, and then predict.

$$(G + \lambda I)\,a = y, \qquad z(x) = \sum_i a_i\, K(x^{(i)}, x).$$

For our two examples, $G$ has the rows $(1, 2)$ and $(2, 4)$. So the equations are $2a_1 + 2a_2 = 0$ and $2a_1 + 5a_2 = 3$. Their solution is $a = (-1, 1)$: the two residuals, divided by $\lambda = 1$.
"""

# %% [markdown] tags=["slide"]
r"""
Here are the same two examples in NumPy, and in scikit-learn, where `alpha` means $\lambda$. We found $w = 1$, so the prediction at $x = 5$ should be 5.
"""

# %%
from sklearn.kernel_ridge import KernelRidge

X, y, new = np.array([[1], [2]]), np.array([0, 3]), np.array([[5]])
a = np.linalg.solve(X @ X.T + np.eye(2), y)
theirs = KernelRidge(alpha=1, kernel="linear").fit(X, y)
print(f"ours {(new @ X.T @ a)[0]:.2f}, scikit-learn's {theirs.predict(new)[0]:.2f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
With the RBF kernel, the same equations fit a curve. The panel fits 60 noisy points from a sine wave. It gives the **RMSE**, the root of the mean squared error, twice: on the examples, and against the true wave. You need the right plot only in an optional part.

> **Predict.** Raise $\gamma$ to 30, so that each example affects only the points very near it. Then lower $\lambda$ to 0.001. What happens to each RMSE?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [30], "lam": [0.001]}
panels.ridge()

# %% [markdown] tags=["slide", "explanation"] after={"gamma": 30, "lam": 0.001} shows="At γ = 30 and λ = 0.001 the curve passes close to each example, and moves far from the wave between them."
r"""
The RMSE on the examples falls from 0.093 to 0.046. The RMSE against the true wave rises from 0.035 to 0.338. The curve now follows the noise: it overfits.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Compare, instead of describing

A kernel is also a measure of how similar two examples are. For handwriting, it is often easier to measure similarity than to list good features. A **memory-based** method stores its examples, and classifies a new one by comparing it with them.

The panel stores 1,000 of scikit-learn's handwritten digits, and uses the other 797 as new images. An image $x$ is 64 numbers: the ink in each pixel, from 0 to 1. The RBF kernel ($\gamma = 0.2$) finds the eight most similar stored images. We predict the label of the most similar one.

> **Predict.** Will the linear kernel, $x \cdot x'$, find the same images? And how much does the accuracy fall if every new image is shifted by one pixel?
"""

# %% tags=["slide", "picture", "hide-input"] named={"image": [9], "shift": [0, 1], "kernel": ["RBF", "linear"]}
panels.look_alikes()

# %% [markdown] tags=["slide", "explanation"] after=[{"kernel": "linear"}, {"shift": 1}] shows=["With the linear kernel, the best match for the 7 is a 1 with a lot of ink.", "Shifted by one pixel, the same 7 has weaker matches under the RBF kernel."]
r"""
With no training, the RBF kernel labels 0.96 of the new images correctly. The linear kernel has an accuracy of 0.74, and misclassifies our 7 as a 1. A dot product grows with the ink that two images share, and other ink does not lower it. So images with a lot of ink are often chosen.

A shift of one pixel lowers the RBF kernel's accuracy to 0.59. You see the same digit, but the kernel compares each pixel only with the pixel in the same place. **When you choose a kernel, you choose what "similar" means.**
"""

# %% [markdown] tags=["slide"]
r"""
## Which similarities are kernels?

Not every measure of similarity is a kernel. $K$ is called **valid** if some $\phi$ gives $K(x, x') = \phi(x) \cdot \phi(x')$.

Suppose that two points have $G_{11} = G_{22} = 1$ and $G_{12} = 2$. Could some $\phi$ give these numbers?

For any two vectors, $\lVert u - u'\rVert^2 = u \cdot u - 2\,u \cdot u' + u' \cdot u'$. Take $u = \phi(x^{(1)})$ and $u' = \phi(x^{(2)})$. Then the three dot products are entries of $G$, and the squared distance would be $G_{11} - 2G_{12} + G_{22} = -2$. A squared distance cannot be negative, so no $\phi$ exists.
"""

# %% [markdown] tags=["slide"]
r"""
We multiplied the two feature vectors by the factors $v = (1, -1)$, and added them. With any other factors $v_i$, the sum's squared length must also be at least zero. Multiply it out, as above:

$$\Big\lVert \sum_i v_i\, \phi(x^{(i)}) \Big\rVert^2 = \sum_i\sum_j v_i v_j\, G_{ij} \ge 0.$$
"""

# %% [markdown] tags=["slide"]
r"""
A Gram matrix is *symmetric*: $G_{ij} = G_{ji}$. A symmetric matrix that passes this test for every $v$ is called **positive semidefinite**. You need not try every $v$. An $n \times n$ symmetric matrix has $n$ numbers called its **eigenvalues**, which NumPy can compute. The matrix passes exactly when none of them is negative. Our matrix has the eigenvalues $-1$ and 3, so it fails.

**Mercer's condition**, which we do not prove, says that this test is enough. If $K$ is symmetric, and *no* set of points gives a negative eigenvalue, then $K$ is valid.

The linear kernel, our polynomial kernel and the RBF kernel are valid. So are sums, products and positive multiples of valid kernels.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "every kernel in a library is valid"

scikit-learn offers $\tanh(\gamma\, x \cdot x' + r)$ under the name `kernel="sigmoid"`. (The function tanh is an S-shaped curve from −1 to 1.) Try it on the two points 1 and 2, with $\gamma = 1$ and $r = 0$.
"""

# %%
G = np.tanh(np.outer([1, 2], [1, 2]))
print("eigenvalues:", np.linalg.eigvalsh(G).round(3))

# %% [markdown]
r"""
One eigenvalue is negative, so this kernel is not valid.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Write your own kernel (optional)

You cannot test a new kernel on every set of points. So build it from valid kernels, $K_1$ and $K_2$, in a way that tells you its features:

| New kernel | Its features |
|---|---|
| $4K_1$ (any positive factor works) | those of $K_1$, times $\sqrt4$ |
| $K_1 + K_2$ | those of $K_1$, followed by those of $K_2$ |
| $K_1 K_2$ | each feature of $K_1$ times each feature of $K_2$ |
| $K_1(f(x), f(x'))$, for any function $f$ | those of $K_1$, computed from $f(x)$ |

Our `SVC`, like scikit-learn's, accepts a function as its kernel. We give it a hard task: to learn XOR from the examples in the upper half of the plane only.
"""

# %% tags=["slide", "optional"] site={"  # yours to change": ""}
from sklearn.metrics.pairwise import rbf_kernel


def my_kernel(A, B):
    """K between each row of A (down) and each row of B (across)."""
    return rbf_kernel(A, B, gamma=1)  # yours to change


upper = xor.X[:, 1] > 0
model = c3.SVC(kernel=my_kernel, C=10).fit(xor.X[upper], xor.y[upper])
print(f"test accuracy {model.score(xor.X_test, xor.y_test):.2f}")

# %% [markdown] tags=["slide", "optional", "prediction"] site={"Change `my_kernel` to do this. Then run that cell again, and the panel's cell.": "How would you write such a kernel? The panel uses the plain RBF kernel, and the answer shows the new one."}
r"""
You know something that these examples do not show: in XOR, $x$ and $-x$ are in the same class. So a good kernel calls $x$ similar to $x'$ when $x$ is near $x'$, and also when $x$ is near $-x'$.

Change `my_kernel` to do this. Then run that cell again, and the panel's cell.

> **Predict.** With such a kernel, what will the SVM predict in the lower half, where it has no examples? And is "near $-x'$" alone a valid kernel?
"""

# %% tags=["slide", "optional", "picture"] named={"half": [true]}
panels.your_kernel(function=my_kernel)

# %% [markdown] tags=["slide", "optional", "explanation"] after=["panels.your_kernel(lambda A, B: rbf_kernel(A, B, gamma=1) + rbf_kernel(A, -B, gamma=1))"] shows=["The new kernel is large near the star and near the opposite point. The SVM finds all four quadrants from examples in the upper two."]
r"""
The kernel is `rbf_kernel(A, B, gamma=1) + rbf_kernel(A, -B, gamma=1)`. Each example now also counts at the opposite point. The accuracy in the lower half goes from 0.27 to 0.96. **A kernel can hold what you know about the problem.**

The second term alone is not valid: its smallest eigenvalue is −9.72. So we cannot use the rule for sums. But the whole kernel is valid, because we can name its features. They are $(\phi(x) + \phi(-x))/\sqrt2$, where $\phi$ is the RBF kernel's feature map. Their dot product has each of our two terms twice, divided by 2.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The degree and the offset (optional)

scikit-learn has no kernel perceptron, but the course's library has one. It finds the same counts as our loop did. With the linear kernel it is the plain perceptron, which never has a clean epoch on XOR.
"""

# %% tags=["optional"]
square = c3.KernelPerceptron(kernel="poly", degree=2, gamma=1, coef0=1)
print("the same counts:", np.array_equal(square.fit(xor.X, xor.y).mistakes_, alpha))

plain = c3.KernelPerceptron(kernel="linear", max_iter=500).fit(xor.X, xor.y)
print("linear kernel, updates in epoch 500:", plain.updates_[-1])

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
The general polynomial kernel is $(\gamma\, x \cdot x' + r)^d$, and $r$ is its **offset**. With $r > 0$, its features are a constant and all the products of up to $d$ inputs. With $r = 0$, they are only the products of exactly $d$ inputs. An input may be used more than once, as in $x_1^2$.

> **Predict.** With $d = 2$ and $r = 1$, epoch 27 was clean. With $r = 0$, does a clean epoch come sooner, later or never? And what happens at $d = 3$, with each $r$?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"d": [1, 2, 3, 4], "r": [0, 1], "kernel": ["polynomial", "tanh"]}
panels.perceptron()

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"d": 2, "r": 0}, {"d": 3, "r": 0}] shows=["At d = 2 and r = 0 the boundary follows the axes, and the updates stop in the third epoch.", "At d = 3 and r = 0 the regions do not match the quadrants, and the updates never stop."]
r"""
| $d$ | $r$ | features | first clean epoch |
|---|---|---|---|
| 1 | 1 | 3 | none in 40 |
| 2 | 1 | 6 | 27 |
| 2 | 0 | 3 | 3 |
| 3 | 0 | 4 | none in 40 |
| 3 | 1 | 10 | 11 |

More features are not always better. The three kernels that succeed all have the feature $x_1 x_2$. The quickest has only two other features.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Misconception: "a higher degree includes the lower ones"

This is true only with an offset. At $d = 3$ and $r = 0$, every feature changes its sign when $x$ becomes $-x$. In the sum of the two scores, the features cancel: $z(x) + z(-x) = 2b$.

In XOR, $x$ and $-x$ are in the same class. Two such points of the positive class need $b > 0$. Two of the negative class need $b < 0$. No model with this kernel can classify all four correctly.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
### What the eigenvalues count

The list of the eigenvalues of $G$ is called its **spectrum**. The panel's lower right plot shows the 30 of largest size, each divided by the largest, on a logarithmic scale. An eigenvalue that is as small as a rounding error counts as zero.

The menu also offers tanh. It is popular because a weighted sum of tanh terms has the same form as a small neural network.

> **Predict.** $G$ has 200 eigenvalues. How many are not zero at $d = 2$ and $r = 1$? Then press **Reset**, and choose tanh. Can the training accuracy be worse than guessing?
"""

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"d": 2}, {"kernel": "tanh"}] shows=["At d = 2 and r = 1, six eigenvalues are above zero, and all the others are zero.", "With tanh, many eigenvalues are negative, and nearly every point is on the wrong colour."]
r"""
Six, one for each of the features $1, x_1, x_2, x_1^2, x_1 x_2, x_2^2$. The number of non-zero eigenvalues is the **rank** of $G$. For a valid kernel, it counts the features. (A feature is not counted if, on these points, it is a weighted sum of those already counted.)

With tanh, some eigenvalues are negative, and the training accuracy is 0.08.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Why does an invalid kernel do so much harm? In one epoch, the perceptron adds some number $v_i$ to each $\alpha_i t_i$. This $v_i$ is positive if the score of example $i$ was too low, and negative if it was too high.

Apart from $b$, the scores then change by $Gv$. We want each change to have the same sign as $v_i$, so we want $v \cdot Gv$ to be positive. But $v \cdot Gv$ is the double sum in our test of validity. With tanh, it is negative in every epoch here. On the whole, the updates move the scores the wrong way.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## What the spectrum says about the fit (optional)

Each eigenvalue $q$ of $G$ has an **eigenvector**: a vector that $G$ only multiplies by $q$. Suppose that the vector of targets is an eigenvector, so that $Gy = qy$. Then $a = y/(q + \lambda)$ solves $(G + \lambda I)\,a = y$. The fitted values $Ga$ are $y$ times

$$\frac{q}{q + \lambda}.$$

With $\lambda = 1$, this share is 0.9 for $q = 9$, and 0.2 for $q = 0.25$.

Any $y$ is a weighted sum of eigenvectors, and the fit keeps this share of each one. So **the number of eigenvalues above $\lambda$ is roughly the number of patterns that the fit can use**.
"""

# %% [markdown] tags=["slide", "optional", "prediction"] site={"drag one point far from the wave. The curve follows it.": "the curve would follow even a point that lay far from the wave."}
r"""
The right plot shows the eigenvalues, and the dashed line is $\lambda$. The number above the line is 10 as the panel opens, and 47 at $\gamma = 30$ and $\lambda = 0.001$, for only 60 examples. (In this panel, *polynomial* has $d = 5$. It and tanh have $r = 1$.)

At those two values, drag one point far from the wave. The curve follows it.

> **Predict.** Press **Reset**. How well can the linear kernel fit the wave? Then choose tanh, and raise $\lambda$ to 10. Does such a strong penalty make the curve flat?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"gamma": [30], "lam": [0.001, 10], "kernel": ["linear", "polynomial", "RBF", "tanh"]}
panels.ridge()

# %% [markdown] tags=["slide", "optional", "explanation"] after={"kernel": "tanh", "lam": 10} shows="With tanh and λ = 10 the curve is far from the wave, and one negative eigenvalue lies almost on the dashed line."
r"""
The linear kernel has one feature, so it underfits, with an RMSE of 0.66 against the wave.

With tanh the curve is not flat, and that RMSE rises to 2.06. There is an eigenvalue of −9.11, so $q + \lambda$ is small, and we divide by it. This cannot happen with a valid kernel, because $q + \lambda$ is then at least $\lambda$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## k-means with a kernel (optional)

**Clustering** looks for groups, or *clusters*, in data that have no labels. The method **k-means** first puts each point into one of $k$ clusters at random. Here $k = 2$. Then it repeats two steps until nothing changes:

1. Find the mean of each cluster, which is called its **centroid**.
2. Move each point to the cluster with the nearest centroid.

The cost is the sum of the squared distances from the points to their own centroids. Neither step can raise it.

Take a cluster of two points on a line, 1 and 3. Its centroid is 2, so the point 5 has the squared distance 9. We can also get this from products of the points: $25 - 2 \cdot (5 + 15)/2 + (1 + 3 + 3 + 9)/4 = 9$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Here is why. A cluster $S$ with $\lvert S\rvert$ points has the centroid $c = \frac{1}{\lvert S\rvert}\sum_{j \in S}\phi(x^{(j)})$. We may be unable to compute $c$, but we need only the distances to it. Multiply out the square, and then put in the sum for $c$. Every dot product is now an entry of $G$:

$$\begin{aligned}\lVert\phi(x^{(i)}) - c\rVert^2 &= \phi(x^{(i)}) \cdot \phi(x^{(i)}) - 2\,\phi(x^{(i)}) \cdot c + c \cdot c \\ &= G_{ii} - \frac{2}{\lvert S\rvert}\sum_{j \in S} G_{ij} + \frac{1}{\lvert S\rvert^2}\sum_{j \in S}\sum_{l \in S} G_{jl}.\end{aligned}$$

In our example, the three terms were 25, 20 and 4.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
With the linear kernel we can compute the centroid, and so we can check the formula.
"""

# %% tags=["optional"]
def to_centroid(G, S):
    """Each point's squared distance to the centroid of the rows where S is True."""
    return G.diagonal() - 2 * G[:, S].mean(axis=1) + G[S][:, S].mean()


S = rings.X[:, 0] > 0
print("from G:  ", to_centroid(rings.X @ rings.X.T, S)[:4].round(3))
print("directly:", ((rings.X - rings.X[S].mean(axis=0)) ** 2).sum(axis=1)[:4].round(3))

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
k-means can stop at a poor answer. So we **restart** it 50 times, from different random clusters, and keep the lowest cost. The right plot shows the cost of each restart. Its dashed line is the cost if the two rings were the clusters.

k-means never sees the labels. We use them afterwards, for the **adjusted Rand index**. This is 1 if the clusters are the two rings, and about 0 for random clusters. (Here, *polynomial* has $d = 2$ and $r = 1$.)

> **Predict.** At $\gamma = 1$, each cluster holds a part of both rings. Was the search unlucky, or do these clusters have a lower cost than the rings? Then look for a $\gamma$ that works.
"""

# %% tags=["optional", "slide", "picture", "hide-input"] named={"gamma": [1, 3.16, 3.98, 5.62, 10], "restarts": [1], "kernel": ["linear", "polynomial", "RBF"]}
panels.clusters()

# %% [markdown] tags=["slide", "optional", "explanation"] after={"gamma": 3.98} shows="At γ = 3.98 the two clusters are the two rings. Eight restarts lie on the dashed line, and the rest above it."
r"""
The search was not unlucky: these clusters cost 85.8, and the rings would cost 95.8. More restarts cannot help.

| kernel | adjusted Rand | best cost found | cost of the rings |
|---|---|---|---|
| linear | 0.00 | 76.1 | 116.5 |
| RBF, $\gamma = 1$ | 0.00 | 85.8 | 95.8 |
| RBF, $\gamma = 3.98$ | 1.00 | 146.9 | 146.9 |
| RBF, $\gamma = 10$ | 0.17 | 168.7 | 170.3 |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Compare costs only for the same kernel and $\gamma$, because each kernel measures distances in its own features.

With the linear kernel, the boundary between two clusters is always a straight line. The RBF kernel finds the rings for $\gamma$ from 3.16 to 5.62. With a smaller $\gamma$, points on different rings are too similar. At $\gamma = 10$, even points on the inner ring are not similar enough, and that ring is split.

The search can also fail. At $\gamma = 3.98$, only 8 of 50 restarts find the rings. With **restarts** at 1, they are not found.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** You use the kernel $(x \cdot x')^4$ on the 200 XOR points, which have two inputs. There is no $+1$ in it, so it equals $(x_1 x'_1 + x_2 x'_2)^4$. How many different features does this kernel have?
"""

# %% tags=["exercise"]
answer = ...

exercises.rank.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** The linear kernel often chose images with a lot of ink, because their vectors are long. To prevent this, give every feature vector the length 1: use $\phi(x)/\lVert\phi(x)\rVert$ in place of $\phi(x)$. Find the new kernel of two points $x$ and $x'$. Use only $K(x, x')$, $K(x, x)$ and $K(x', x')$, and assume that the last two are above 0.
"""

# %% tags=["exercise"]
def unit_kernel(K_pair, K_first, K_second):
    """The arguments are K(x, x′), K(x, x) and K(x′, x′)."""
    return ...


exercises.unit_length.check(unit_kernel)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write kernel ridge regression with the RBF kernel, $K(x, x') = \exp(-\gamma\lVert x - x'\rVert^2)$, for any number of features. It should give the same predictions as `KernelRidge(alpha=lam, kernel="rbf", gamma=gamma)`.
"""

# %% tags=["exercise"]
def kernel_ridge(X, y, X_new, gamma, lam):
    """Train on the rows of X, and return one prediction per row of X_new."""
    return ...


exercises.kernel_ridge.check(kernel_ridge)

# %% [markdown] tags=["slide"]
r"""
**4. Find.** Is tanh valid with a smaller $\gamma$, and with $r = 1$? Show that $\tanh(x x'/10 + 1)$ is not valid. Give a list of two numbers whose Gram matrix has a negative eigenvalue.
"""

# %% tags=["exercise"]
two_points = ...

exercises.counterexample.check(two_points)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- To give an algorithm a kernel, rewrite it with dot products, and then substitute the kernel.
- The kernel perceptron stores a count of mistakes for each example. Kernel ridge regression solves $(G + \lambda I)a = y$.
- For $n$ examples, $G$ has $n^2$ entries, however many features there are.
- A kernel says which examples are similar. It is valid if all its Gram matrices are symmetric and have no negative eigenvalue. In general, tanh is not valid.

From the optional parts:

- You can build a kernel that holds what you know about the problem.
- A polynomial kernel includes the lower degrees only if it has an offset.
- k-means can use a kernel too.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Bishop, *Pattern Recognition and Machine Learning* (2006), section 6.1, "Dual Representations": kernel ridge regression, derived with matrices.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 6.2, "Constructing Kernels": more ways to build valid kernels.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 16.2, "The Kernel Trick": a proof that the test of validity is enough.

For practice, try [this lesson's problems](problems/13_kernel_methods_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [14 · Nearest neighbours](14_knn.ipynb).
"""
