# %% [markdown] tags=["slide"]
r"""
# 06 · Maximum margin

**Many lines separate the classes. Which is the best?**

Lay a ruler between the setosa and the versicolor. You can tilt it and slide it a good way, and still get every flower right. The perceptron takes whichever position it reaches first. By the end you will be able to compute a line's margin, state the problem whose solution is the best line, and say which points decide it.

You need the score $z$, the labels $t = \pm 1$ and cross-validation from [01 · The perceptron](01_perceptron.ipynb). About 55 minutes, and 25 more for the exercises and quiz. The optional parts add 15.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import max_margin as exercises
from chapter3lib.panels import max_margin as panels
from chapter3lib.panels.max_margin import diagrams

easy = c3.datasets.easy_pair()
X, t = easy.X, easy.t  # t is −1 for setosa, +1 for versicolor

# %% [markdown] tags=["slide", "prediction"]
r"""
## Place the line yourself

The line below gets all 66 training flowers right. So do infinitely many others, and accuracy cannot choose between them. Yet you would not trust a line that grazes a flower: the next one of that species may land just across it.

So ask for room. A line's **margin** is its distance to the nearest training point, and the shaded **corridor** reaches that far on both sides. If some points are on the wrong side, the margin is negative: minus the distance to the worst of them.

**angle** is the direction in which the line faces, so that 0° gives an upright line. **offset** is how far it has slid from the origin (+) in that direction, or backwards if negative.

> **Predict.** When the margin is as large as it can be, how many flowers will touch the corridor, and of which species?

The dot on the right is your margin. Lift it as close as you can to the dotted line, the best possible. When you can do no better, tick **reveal the best**.
"""

# %% tags=["slide", "picture", "hide-input"] named={"angle": [47], "offset": [-0.96], "reveal": [true]}
panels.by_hand()

# %% [markdown] tags=["slide", "explanation"] after={"angle": 47, "offset": -0.96, "reveal": true} shows="Your line lies almost on the best one. The corridor touches one ringed setosa and one ringed versicolor, and the dot is at the top of the curve."
r"""
An angle of 47° and an offset of −0.96 give 0.525, and nothing beats 0.529. The best corridor touches two flowers, one of each species: the *support vectors*, ringed in the picture. It has to touch both species: if it touched only one, you could slide the line away from that one and gain room.
"""

# %% [markdown] tags=["slide"]
r"""
## How far is a point from the line?

You searched two sliders by eye. With a hundred features you cannot, so we need the margin as a formula.

The boundary is where the score $z = w \cdot x + b$ is zero. With three features it is a plane, and with more a *hyperplane*; the steps below stay the same. The length of $w$ is also called its **Euclidean norm**, $\lVert w\rVert = \sqrt{w_1^2 + w_2^2}$, with one square for each feature. So $w \cdot w = \lVert w\rVert^2$.
"""

# %% tags=["picture", "hide-input"]
diagrams.distances("point")

# %% [markdown] tags=["slide"]
r"""
You know that $w$ is perpendicular to the boundary, so the shortest way from $x$ to the boundary runs parallel to $w$. Call its end $f$, the *foot*, and its length $d$, counted as negative on the side that $w$ points away from.

**Step 1.** The vector $w/\lVert w\rVert$ has length 1. Go back $d$ of those from $x$:

$$f = x - d\,\frac{w}{\lVert w\rVert}.$$

**Step 2.** Score the foot. Multiply out the bracket, and then use $w \cdot w = \lVert w\rVert^2$:

$$w \cdot \left(x - d\,\frac{w}{\lVert w\rVert}\right) + b = w \cdot x + b - d\,\frac{w \cdot w}{\lVert w\rVert} = z - d\,\lVert w\rVert.$$
"""

# %% [markdown] tags=["slide"]
r"""
**Step 3.** The foot is on the boundary, so that score is zero. Solve for the **signed distance**:

$$d = \frac{z}{\lVert w\rVert}.$$

A score is a distance, multiplied by $\lVert w\rVert$. Try it on a point of your own.
"""

# %%
w, b = np.array([3.0, 4.0]), -5.0
x = np.array([1.0, 3.0])

z, length = w @ x + b, np.linalg.norm(w)
foot = x - z / length * w / length
print(f"score {z:.1f}, signed distance {z / length:.1f}")
print(f"foot {foot.round(2)}, on the boundary: {np.isclose(w @ foot + b, 0)}")

# %% [markdown] tags=["slide"]
r"""
## Four ways to say "separable"

Give each point $x_i$ the label $t_i = \pm 1$, and call its score $z_i$. The classes are linearly separable if some $w$ and $b$ meet any one of these conditions.

| | For every $i$ | Why it follows from the row above |
|---|---|---|
| (i) | $z_i > 0$ if $t_i = +1$, and $z_i < 0$ if $t_i = -1$ | This is the definition. |
| (ii) | $t_i z_i > 0$ | Two numbers of the same sign have a positive product. |
| (iii) | $t_i z_i \ge c$, for some $c > 0$ | Finitely many positive numbers have a smallest. Call it $c$. |
| (iv) | $t_i z_i \ge 1$ | Divide $w$ and $b$ by $c$. Every score is divided by $c$, and the line $z = 0$ stays put. |
"""

# %% [markdown] tags=["slide"]
r"""
And (iv) implies (i), so all four say the same. The last is the useful one. One line has many equations, and making the smallest $t_i z_i$ exactly 1 picks out one of them. Here is the perceptron's line, put in that form.
"""

# %%
perceptron = c3.Perceptron().fit(X, easy.y)
w, b = perceptron.coef_[0], perceptron.intercept_[0]

c = np.min(t * (X @ w + b))
w, b = w / c, b / c
print(f"smallest tz: {c:.3f} before, {np.min(t * (X @ w + b)):.3f} after")

# %% [markdown] tags=["slide"]
r"""
## The width of the corridor

Take a line that runs midway between the classes, as the best one must, and scale it as we just did. The nearest positive point $x_+$ then scores $+1$, and the nearest negative point $x_-$ scores $-1$. The lines $z = \pm 1$ are the corridor's **edges** (other books say *margin lines* or *margin hyperplanes*). From now on, *corridor* means the strip between those two lines.
"""

# %% tags=["picture", "hide-input"]
diagrams.distances("corridor")

# %% [markdown] tags=["slide"]
r"""
**Step 4.** Put $x_+$ into step 3's formula for the distance:

$$d_+ = \frac{w \cdot x_+ + b}{\lVert w\rVert} = \frac{1}{\lVert w\rVert}.$$

**Step 5.** The signed distance of $x_-$ is negative, so change its sign to get a length:

$$d_- = -\frac{w \cdot x_- + b}{\lVert w\rVert} = \frac{1}{\lVert w\rVert}.$$

**Step 6.** Add the two:

$$d_+ + d_- = \frac{(w \cdot x_+ + b) - (w \cdot x_- + b)}{\lVert w\rVert} = \frac{1 - (-1)}{\lVert w\rVert} = \frac{2}{\lVert w\rVert}.$$

*With this scaling*, the margin is $1/\lVert w\rVert$, and the **width** is $2/\lVert w\rVert$. (Some books say "margin" for both.) The intercept has cancelled: $b$ slides the strip, and only $\lVert w\rVert$ sets its width.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Does scaling $w$ change the margin?

If the margin is $1/\lVert w\rVert$, a shorter $w$ looks like free room. Below, **scale** multiplies both $w$ and $b$ of the best line. It starts at 2. On the right are $1/\lVert w\rVert$ and the margin.

> **Predict.** You lower the scale from 2 to 0.5. Which of these move: the boundary, the dashed edges $z = \pm 1$, the margin?
"""

# %% tags=["slide", "picture", "hide-input"] named={"scale": [0.5, 1, 2]}
panels.rescale()

# %% [markdown] tags=["slide", "explanation"] after={"scale": 0.5} shows="At scale 0.5 the boundary is where it was, but the edges are twice as far out as the nearest flowers, and many flowers lie between them."
r"""
Only the edges move, and the corridor with them. It is a common misconception that scaling changes the margin. The margin stays at 0.529, because the score and the norm in $z/\lVert w\rVert$ change by the same factor. Above scale 1 the edges leave room unused. Below it, flowers fall between them and break condition (iv).
"""

# %% [markdown] tags=["slide"]
r"""
## The support vector machine

Keep three things apart. The smallest $tz$ is a score. (Other books call $tz$ the *functional margin*, and our margin the *geometric margin*.) $1/\lVert w\rVert$ is the distance to the edges. The margin is the distance to the nearest flower. **Shrink $w$ and $b$ together until an edge reaches a flower**, and those two distances are equal.

That is an optimization problem. Let $w$ turn and $b$ slide as well, and maximize $2/\lVert w\rVert$ under **constraints**, conditions that the answer must meet. Each flower must stay on its own side, out of the corridor:

$$w \cdot x_i + b \ge 1 \ \text{ if } t_i = +1, \qquad w \cdot x_i + b \le -1 \ \text{ if } t_i = -1.$$
"""

# %% [markdown] tags=["slide"]
r"""
Three changes tidy the problem, and none moves its solution.

1. The fraction $2/\lVert w\rVert$ is largest when $\lVert w\rVert$ is smallest.
2. A length is never negative, so it is smallest when $\tfrac12\lVert w\rVert^2$ is. The square removes the root, and the half makes the gradient simply $w$.
3. Multiplying the second constraint by $t_i = -1$ reverses its inequality, and then both read $t_i z_i \ge 1$.

$$\boxed{\ \min_{w,\,b}\ \tfrac12\lVert w\rVert^2 \quad\text{subject to}\quad t_i\,(w \cdot x_i + b) \ge 1 \ \text{ for every } i\ }$$

This is the **hard-margin support vector machine** (SVM): "hard", because no training point may enter the corridor. Once trained, it classifies a new point by $\mathrm{sign}(z)$, even inside the corridor.

The quantity minimized, the *objective*, is also the L2 penalty of [05 · The regularization path](05_regularization_path.ipynb). There it keeps the weights small. Here you see what small weights mean: a score that changes slowly, and so needs a wide corridor to climb from $-1$ to $+1$.
"""

# %% [markdown] tags=["slide"]
r"""
Solving the problem is the work of the next two lessons. For now, call a solver. Its setting `C` is the price of fitting badly, which here means entering the corridor. An infinite price forbids that, and among the lines that pay nothing, the shortest $w$ wins. scikit-learn's `SVC` (support vector classifier) needs a finite price, and on these flowers a huge one gives the same answer. `kernel="linear"` asks for a straight boundary.
"""

# %%
from sklearn.svm import SVC

ours = c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, easy.y)
theirs = SVC(kernel="linear", C=1e10, tol=1e-8).fit(X, easy.y)

for name, model in [("ours:  ", ours), ("theirs:", theirs)]:
    w, b = model.coef_[0], model.intercept_[0]
    print(f"{name} w = {w.round(3)}, b = {b:.3f}, margin {1 / np.linalg.norm(w):.3f}")
print("the five smallest tz:", np.sort(t * (X @ w + b))[:5].round(3))

# %% [markdown]
r"""
That is the line you were hunting for. Its margin, 0.529, is twice the perceptron's 0.265: the perceptron stops at the first line that works.
"""

# %% [markdown] tags=["slide"]
r"""
## Which flowers matter?

Two flowers meet their constraint with equality, $t_i z_i = 1$. They hold the corridor in place, and are called its **support vectors**.

The next panel calls this function each time that you move the slider or a flower. It deletes some of the other flowers, farthest first, and fits the SVM again to those that remain.
"""

# %% tags=["function"]
from chapter3lib.panels.max_margin import delete_and_fit

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, the support vectors are ringed. The slider sets how many of the other flowers are deleted.

> **Predict.** How many flowers can you delete before the boundary moves? And if you delete a ringed one instead, does the margin grow or shrink?

For the second question, put the slider back to 0 and shift-click a ringed flower.
"""

# %% tags=["slide", "picture", "hide-input"] named={"deleted": [0, 64]}
panels.prune(delete_and_fit)

# %% [markdown] tags=["slide", "explanation"] after=[{"deleted": 64}, {"points": [["removed", 39]]}] shows=["Only the two ringed flowers remain, and the boundary and corridor are exactly as before.", "Without the ringed setosa, the corridor is wider, and rests on another setosa."]
r"""
You can delete all 64 other flowers, and no digit of $w$ or $b$ changes. Their constraints had room to spare, so they were not what kept $w$ from shrinking. Delete either support vector, and the corridor opens until other flowers stop it: the margin grows to 0.578 without the setosa, or to 0.550 without the versicolor. Removing a constraint can never make the best margin smaller. (In other data it may stay the same, if another point on the edge takes over.)
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** Reset the panel. What will the line do as you drag the ringed setosa into the corridor, and then in among the versicolor?
"""

# %% [markdown] tags=["slide", "explanation"] after=[{"points": [["moved", 39, [-0.6, -0.9]]]}, {"points": [["moved", 39, [0.15, 0.22]]]}] shows=["One setosa has been dragged into the old corridor. The boundary has turned, and the corridor is narrower.", "The same setosa lies among the versicolor, and there is no boundary and no corridor."]
r"""
Dragged into the corridor, one flower steers the whole line. Once it is among the other species, no line meets every constraint, and the problem has no solution.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `delete_and_fit`, change `model = svm.fit` to `model = c3.LogisticRegression().fit`. Run that cell, and then the panel's cell. The margin falls to 0.419. Now drag the slider: $w$ and $b$ change, even when you delete only the flowers that are farthest from the line. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
## Why a wide margin tends to generalize

In logistic regression, every point pulls on the line. The SVM depends only on the most difficult ones, so one stray point can spoil it; [09 · Slack](09_slack.ipynb) mends that. What does it gain in return?

Think of a new flower as a training flower, nudged a little. A nudge shorter than the margin cannot cross the boundary, whatever its direction. So a wider margin survives larger nudges. The perceptron and the SVM both get all 34 test flowers right, so to tell them apart we add noise to many copies of the training flowers.
"""

# %%
noise = 0.3  # standard deviation of the nudge, in each feature
copies, labels = np.tile(X, (1000, 1)), np.tile(easy.y, 1000)
nudged = copies + noise * np.random.RandomState(0).randn(*copies.shape)

for name, model in [("perceptron", perceptron), ("SVM", ours)]:
    print(f"{name:>10}: {np.mean(model.predict(nudged) != labels):.1%} wrong")

# %% [markdown] tags=["slide"]
r"""
The perceptron makes about three times as many errors. Now set `noise` to 1. A typical nudge now exceeds both margins, and the advantage is gone. A wide margin is a good bet when new points resemble old ones, but it is no guarantee.

The support vectors give a second argument. Leave one flower out, train on the rest, and test on that flower. Unless it was a support vector, the line is unchanged and gets it right. So this *leave-one-out* cross-validation can make at most 2 errors in 66 rounds.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## The perceptron's mistake bound (optional)

Lesson 01 promised that the perceptron stops on separable data. With the margin you can prove it, and say how soon.

First, hide the intercept. Append a 1 to each point, $\tilde x = (x_1, x_2, 1)$, and put all the unknowns in one vector, $\theta = (w_1, w_2, b)$. Then $z = \theta \cdot \tilde x$, and the perceptron's update is $\theta \leftarrow \theta + t\tilde x$. It starts at $\theta = 0$, so the step size changes nothing, and we take $\eta = 1$. Two numbers describe these *extended* points:

- $R$ is the length of the longest $\tilde x$.
- $\rho > 0$ ("rho") is their margin from some separating plane *through the origin*. That is, some vector $u$ of length 1 has $t\,u \cdot \tilde x \ge \rho$ for every point.

**The perceptron convergence theorem** says that, in any order of the rows, the number of updates is at most $(R/\rho)^2$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The proof shows that $\theta$ advances steadily along $u$, while its length grows only slowly.

**Step 1. Each update gains at least $\rho$ along $u$.** Multiply out, and use the margin:

$$u \cdot (\theta + t\tilde x) = u \cdot \theta + t\,u \cdot \tilde x \ge u \cdot \theta + \rho.$$

So after $k$ updates from zero, $u \cdot \theta \ge k\rho$.

**Step 2. Each update adds at most $R^2$ to the squared length.** Multiply out again. An update follows a mistake, so $t\,\theta \cdot \tilde x = tz \le 0$; and $t^2 = 1$:

$$\lVert \theta + t\tilde x\rVert^2 = \lVert \theta\rVert^2 + 2t\,\theta \cdot \tilde x + t^2\lVert \tilde x\rVert^2 \le \lVert \theta\rVert^2 + R^2.$$

So after $k$ updates, $\lVert \theta\rVert^2 \le kR^2$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 3. Compare the two.** $u \cdot \theta$ is the part of $\theta$ that lies along $u$, and cannot exceed its whole length (the *Cauchy–Schwarz inequality*). So

$$k\rho \le u \cdot \theta \le \lVert \theta\rVert \le \sqrt{k}\,R.$$

Divide the two ends by $\sqrt{k}\,\rho$, and square:

$$\boxed{k \le (R/\rho)^2}.$$

Neither the number of rows nor the number of features appears. Any separating line gives you a $u$: divide its $(w, b)$ by that vector's length. For the SVM's line the smallest $tz$ is 1, so

$$\rho = \frac{1}{\sqrt{\lVert w\rVert^2 + b^2}}.$$

This is the margin $1/\lVert w\rVert$ if $b = 0$, and smaller if not. (Another line may give a larger $\rho$, and so a better bound.)
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
> **Predict.** With one feature, a negative point at $-1$ and a positive point at $1$ take 2 updates. You slide them to 9 and 11. The margin is still 1. How many updates do they take now?
"""

# %% tags=["slide", "optional"]
def report(name, X, y):
    svm = c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)
    R = np.linalg.norm(np.c_[X, np.ones(len(X))], axis=1).max()
    rho = 1 / np.linalg.norm(np.append(svm.coef_, svm.intercept_))
    updates = sum(c3.Perceptron(max_iter=10_000).fit(X, y).updates_)
    print(f"{name:9}: R = {R:5.2f}, ρ = {rho:.3f},", end=" ")
    print(f"bound {(R / rho) ** 2:5.0f}, updates {updates}")


report("easy pair", X, easy.y)
report("−1 and 1", [[-1], [1]], [0, 1])
report("9 and 11", [[9], [11]], [0, 1])

# %% [markdown] tags=["slide", "explanation", "optional"]
r"""
They take 202. The boundary now needs $b$ to be about $-10w$, and each update moves $b$ by only 1. The bound knows this: $R$ has grown, and $\rho$ has shrunk. It is a worst case, often far above the true count, but the points $\pm 1$ reach it exactly.
"""

# %% [markdown] tags=["optional"]
r"""
> **A common slip** is to use the radius and the margin of the *original* points. That would promise at most $(11/1)^2 = 121$ updates for the last pair, which is false. If the perceptron learns an intercept, measure both after appending the 1.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** You multiply both features of every flower by 10, and fit the SVM again. By what factor is $\lVert w\rVert$ multiplied?
"""

# %% tags=["exercise"]
factor = ...

exercises.units.check(factor)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Prove the width formula another way, for any two levels. Start at a point whose score is `low`, and walk a distance $s$ in the direction of $w$. What is the score now? From that, how far apart are the lines $z =$ `low` and $z =$ `high`? Check on paper that the levels $\pm 1$ give $2/\lVert w\rVert$.
"""

# %% tags=["exercise"]
def walk(length, low, high, s):
    """length is ‖w‖."""
    score = ...
    width = ...
    return score, width


exercises.walk.check(walk)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write the margin of *any* line, or hyperplane: there may be any number of features. It must not change when $w$ and $b$ are multiplied by the same positive number, and it must be negative if a point is on the wrong side. Once it passes, use it on `perceptron.coef_[0]` and `perceptron.intercept_[0]` to confirm the perceptron's margin.
"""

# %% tags=["exercise"]
def geometric_margin(w, b, X, t):
    """X has a row per point and a column per feature. t holds labels, −1 or +1."""
    return ...


exercises.geometric_margin.check(geometric_margin)

# %% [markdown] tags=["slide"]
r"""
**4. Derive.** Be the solver. The training set is one positive point, $(4, 3)$, and one negative point, $(0, 1)$. Find the SVM's $w$ and $b$ on paper.
"""

# %% tags=["exercise"]
w1, w2, intercept = ..., ..., ...

exercises.two_points.check((w1, w2, intercept))

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- A point's signed distance from the boundary is $z/\lVert w\rVert$. Scaling $w$ and $b$ together by a positive number changes no distance.
- With the nearest points scoring $\pm 1$, the margin is $1/\lVert w\rVert$ and the width is $2/\lVert w\rVert$.
- The hard-margin SVM minimizes $\tfrac12\lVert w\rVert^2$ subject to $t_i z_i \ge 1$. It has a solution only if the classes are separable.
- The support vectors alone hold the corridor in place.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.1, "Maximal Margin Classifier": the same geometry, gently, with the scale fixed by $\lVert w\rVert = 1$.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 15.1, "Margin and Hard-SVM": how the margin, and not the number of features, can bound the data that you need.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 9.1.2, "Perceptron for Halfspaces": the mistake bound, in the notation of learning theory.

For practice, try [this lesson's problems](problems/06_max_margin_problems.ipynb).

Plain gradient descent on $\tfrac12\lVert w\rVert^2$ would shrink $w$ to zero, straight through the constraints. Next, how to minimize under constraints: [07 · Constrained optimization](07_constrained_optimization.ipynb).
"""
