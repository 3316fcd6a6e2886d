# %% [markdown] tags=["slide"]
r"""
# 06 · Maximum margin

**Many lines separate the classes. Which is the best?**

The perceptron stops at the first line that separates the classes. The **support vector machine** (SVM) chooses the line that is farthest from the nearest training points. By the end you will be able to compute that distance, state the SVM's problem, and say which points decide its answer.

You need the score $z$ and the labels $t = \pm 1$ from [01 · The perceptron](01_perceptron.ipynb). About 40 minutes, and 25 more for the exercises and quiz. The optional parts add 35.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import max_margin as exercises
from chapter3lib.panels import max_margin as panels
from chapter3lib.panels.max_margin import diagrams

easy = c3.datasets.easy_pair()
X, t = easy.X, easy.t  # t is −1 for setosa, +1 for versicolor

# %% [markdown] tags=["slide"]
r"""
## Place the line yourself

We classify two species of iris, setosa and versicolor. A line that passes very close to a training flower is risky. A new flower of the same species may fall just on the other side, and be misclassified.

So we measure the distance from the line to the nearest training point. This distance is the **margin**. We want the line with the largest margin.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, **angle** turns the line and **offset** slides it. At 0° the line is vertical, and at 90° it is horizontal. The shading covers everything that is nearer to the line than the nearest flower. The dot on the right shows your margin. If the line misclassifies a flower, the panel shows a negative number instead.

> **Predict.** When the margin is as large as possible, will the nearest flowers belong to one species, or to both?

Make the margin as large as you can. Then tick **reveal the best**.
"""

# %% tags=["slide", "picture", "hide-input"] named={"angle": [47], "offset": [-0.96], "reveal": [true]}
panels.by_hand()

# %% [markdown] tags=["slide", "explanation"] after={"angle": 47, "offset": -0.96, "reveal": true} shows="Your line lies almost on the best one. One ringed setosa and one ringed versicolor are equally near to it, and the dot is at the top of the curve."
r"""
To both. If one species were nearer, you could slide the line away from it, and the margin would grow. So the best line lies midway between the two species.

An angle of 47° and an offset of −0.96 give 0.525. The largest possible margin is 0.529.
"""

# %% [markdown] tags=["slide"]
r"""
## How far is a point from the line?

A computer needs a formula for the margin. We start with three points, and return to them several times. Point number $i$ is written $x^{(i)}$; the $(i)$ is not a power. Its label is $t_i$.
"""

# %% tags=["picture", "hide-input"]
diagrams.three_points()

# %% [markdown] tags=["slide"]
r"""
The **decision boundary** is the line where the score $z = w \cdot x + b$ is zero. Take $w = (3, 0)$ and $b = -9$. Then $z = 3x_1 - 9$, which is zero on the line $x_1 = 3$ in the picture.

| point | label $t$ | distance, from the picture | score $z$ |
|---|---|---|---|
| $x^{(1)} = (1, 1)$ | −1 | 2 | −6 |
| $x^{(2)} = (5, 1)$ | +1 | 2 | 6 |
| $x^{(3)} = (7, 2)$ | +1 | 4 | 12 |

The smallest distance is 2, so the margin is 2. Now compare the last two columns. Apart from its sign, each score is 3 times the distance. And 3 is the length of $w$.
"""

# %% [markdown] tags=["slide"]
r"""
The length of $w$ is also called its **Euclidean norm**, $\lVert w\rVert = \sqrt{w_1^2 + w_2^2}$. What we saw in the table holds for every line. To get a point's distance from the boundary, divide its score by $\lVert w\rVert$:

$$\mathrm{dist} = \frac{z}{\lVert w\rVert}.$$

This is a **signed distance**: its sign says on which side the point lies. For $x^{(1)}$ it is $-6/3 = -2$.

Try a slanted line too: $w = (3, 4)$ and $b = -5$. Then $\lVert w\rVert = \sqrt{9 + 16} = 5$. The point $(1, 3)$ has the score $3 + 12 - 5 = 10$, so its distance is $10/5 = 2$.

The formula also holds with more features, where the flat boundary is called a **hyperplane**. An optional part below proves it.
"""

# %% [markdown] tags=["slide"]
r"""
## One line has many equations

Divide our $w$ and $b$ by 6. The score becomes $z = 0.5x_1 - 1.5$. This is still zero at $x_1 = 3$, so the boundary has not moved. Only the scores have changed.

| point | label $t$ | old score | new score $z$ | $tz$ |
|---|---|---|---|---|
| $x^{(1)}$ | −1 | −6 | −1 | 1 |
| $x^{(2)}$ | +1 | 6 | 1 | 1 |
| $x^{(3)}$ | +1 | 12 | 2 | 2 |

The last column is the label times the score. It is positive when the point is classified correctly.

We chose 6 because it was the smallest $tz$. Any separating line can be scaled in this way. So we agree on a rule: **scale $w$ and $b$ so that the smallest $tz$ is 1.**
"""

# %% [markdown] tags=["slide"]
r"""
## The margin is 1/‖w‖

The two lines $z = +1$ and $z = -1$ are called the **margin lines**. With our rule, the nearest point lies on one of them. If the boundary is midway between the classes, as here, each margin line has a point on it. A point between the margin lines is said to be **inside the margin**.
"""

# %% tags=["picture", "hide-input"]
diagrams.three_points(margin_lines=True)

# %% [markdown] tags=["slide"]
r"""
Put $z = 1$ into the distance formula. It says that a margin line is at the distance $1/\lVert w\rVert$ from the boundary. The distance between the two margin lines is twice that, and is called the **width**. So, with our rule,

$$\mathrm{margin} = \frac{1}{\lVert w\rVert}, \qquad \mathrm{width} = \frac{2}{\lVert w\rVert}.$$

Check this on the three points. There $w = (0.5, 0)$, so the margin is $1/0.5 = 2$ and the width is 4, as in the picture.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## Does scaling $w$ change the margin?

It seems that we could increase the margin just by making $w$ smaller. Test this on the flowers. The slider **scale** multiplies both $w$ and $b$ of the best line. At scale 1, the smallest $tz$ is 1.

> **Predict.** You lower the scale from 2 to 0.5. Does the boundary move? Do the dashed margin lines move? Does the margin change?
"""

# %% tags=["slide", "picture", "hide-input"] named={"scale": [0.5, 1, 2]}
panels.rescale()

# %% [markdown] tags=["slide", "explanation"] after={"scale": 0.5} shows="At scale 0.5 the boundary is where it was, but the margin lines are twice as far from it as the nearest flowers, and many flowers lie between them."
r"""
Only the margin lines move. The margin stays at 0.529, because neither the boundary nor the flowers have moved.

So $1/\lVert w\rVert$ equals the margin only at scale 1, where our rule holds. Above scale 1, the margin lines do not touch any flower. Below scale 1, some flowers lie between them, and have $tz < 1$.
"""

# %% [markdown] tags=["slide"]
r"""
## The support vector machine

Now we can say what to search for. We want a large $1/\lVert w\rVert$, and so a small $\lVert w\rVert$. But no training point may be misclassified, or lie inside the margin:

- A positive point ($t = +1$) needs $z \ge 1$.
- A negative point ($t = -1$) needs $z \le -1$.

Multiplying by $t = -1$ reverses an inequality, so both cases say $tz \ge 1$. A condition like this, which the answer must meet, is called a **constraint**. There is one constraint for each training point.
"""

# %% [markdown] tags=["slide"]
r"""
Solve this by hand for the three points. We no longer assume any line: $w_1$, $w_2$ and $b$ are unknown.

1. The point $(5, 1)$ is positive, so it needs $5w_1 + w_2 + b \ge 1$.
2. The point $(1, 1)$ is negative, so it needs $w_1 + w_2 + b \le -1$.
3. So the first score must exceed the second by at least 2. Their difference is $(5w_1 + w_2 + b) - (w_1 + w_2 + b) = 4w_1$. So $4w_1 \ge 2$, which gives $w_1 \ge 0.5$.
4. Step 3 puts no limit on $w_2$, so the shortest such $w$ is $(0.5, 0)$. With it, step 1 says $b \ge -1.5$, and step 2 says $b \le -1.5$. So $b = -1.5$.
5. The point $(7, 2)$ then has $tz = 2$, so its constraint holds too.

This is the line $x_1 = 3$ again. No other line has a margin as large as 2.
"""

# %% [markdown] tags=["slide"]
r"""
Here is the same problem for any training set. "min" means "find the $w$ and $b$ that make this smallest", and the constraints follow "subject to".

$$\boxed{\ \min_{w,\,b}\ \tfrac12\lVert w\rVert^2 \quad\text{subject to}\quad t_i\,(w \cdot x^{(i)} + b) \ge 1 \ \text{ for every } i\ }$$

We minimize $\tfrac12\lVert w\rVert^2$ instead of $\lVert w\rVert$. Both are smallest for the same $w$, and the square is easier to differentiate. For the three points, the minimum is $\tfrac12 \cdot 0.5^2 = 0.125$.

This is the **hard-margin SVM**. "Hard" means that no training point may break its constraint. A *new* point may fall anywhere, even inside the margin. It is classified by the sign of its score.
"""

# %% [markdown] tags=["slide"]
r"""
For the 66 flowers, we use two programs: this course's `c3.SVC`, and scikit-learn's `SVC`. The name stands for support vector classifier, and `kernel="linear"` asks for a straight boundary. A finite `C` allows points to break their constraints, and `C=np.inf` forbids this. scikit-learn needs a finite `C`, so we give it a huge one, which has the same effect here. A small `tol` asks for a precise solution. After the fit, `coef_[0]` is $w$, and `intercept_[0]` is $b$.
"""

# %%
from sklearn.svm import SVC

ours = c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, easy.y)
theirs = SVC(kernel="linear", C=1e10, tol=1e-8).fit(X, easy.y)

for name, model in [("ours:  ", ours), ("theirs:", theirs)]:
    w, b = model.coef_[0], model.intercept_[0]
    print(f"{name} w = {w.round(3)}, b = {b:.3f}, margin {1 / np.linalg.norm(w):.3f}")

# %% [markdown]
r"""
Both programs find the best line of the first panel. Its margin, 0.529, is twice the perceptron's 0.265 on the same flowers. (We trained the perceptron separately.)
"""

# %% [markdown] tags=["slide"]
r"""
## Which flowers matter?

Of our three points, only $x^{(1)}$ and $x^{(2)}$ decided the answer. They lie on the margin lines, where $tz = 1$. Such points are called **support vectors**. Two of the 66 flowers are support vectors.
"""

# %% [markdown] tags=["slide"]
r"""
The function below deletes some of the *other* flowers, starting with the farthest from the boundary. Then it fits the SVM again. The next panel shows the result. `decision_function` gives the scores, and `argsort` of $-tz$ lists the rows from the largest $tz$ to the smallest. `support_` holds the support vectors' row numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.max_margin import delete_and_fit

# %% [markdown] tags=["slide", "prediction"] site={"For the second question, put the slider back to 0 and shift-click a ringed flower: hold the Shift key down while you click.": "For the second question, remove the marked flower in [the web edition's playground](playground.html#model=linear&data=easy_pair&C=10000&pick=39), where a huge $C$ imitates the hard margin. The answer has a picture of each case."}
r"""
The support vectors have rings round them. The slider sets how many other flowers are deleted.

> **Predict.** How many flowers can you delete before the boundary moves? If you delete a support vector instead, does the margin grow or shrink?

For the second question, put the slider back to 0 and shift-click a ringed flower: hold the Shift key down while you click.
"""

# %% tags=["slide", "picture", "hide-input"] named={"deleted": [0, 64]}
panels.prune(delete_and_fit)

# %% [markdown] tags=["slide", "explanation"] after=[{"deleted": 64}, {"points": [["removed", 39]]}] shows=["Only the two ringed flowers remain, and the boundary and the margin lines are exactly as before.", "Without the ringed setosa, the margin is larger, and another setosa lies on the margin line."]
r"""
You can delete all 64 other flowers, and $w$ and $b$ do not change. Those flowers have $tz > 1$, so their constraints were not what limited the margin.

If you delete a support vector, the margin grows: to 0.578 without the setosa, or to 0.550 without the versicolor. Deleting a point removes a constraint, so it can never make the best margin smaller.
"""

# %% [markdown] tags=["slide", "prediction"] site={"Reset the panel, and drag that flower.": "Try the first move in [the web edition's playground](playground.html#model=linear&data=easy_pair&C=10000&pick=39), where a huge $C$ imitates the hard margin. The answer has a picture of each case."}
r"""
> **Predict.** What happens to the boundary if the ringed setosa moves towards the versicolor? And if it moves in among them?

Reset the panel, and drag that flower.
"""

# %% [markdown] tags=["slide", "explanation"] after=[{"points": [["moved", 39, [-0.6, -0.9]]]}, {"points": [["moved", 39, [0.15, 0.22]]]}] shows=["One setosa has moved towards the versicolor. The boundary has turned, and the margin is smaller.", "The same setosa lies among the versicolor, and there is no boundary."]
r"""
First the boundary moves, and the margin shrinks. So one unusual point can change the whole line. When the setosa is among the versicolor, no line separates the classes, and the problem has no solution. [09 · Slack](09_slack.ipynb) deals with unusual points, and with classes that overlap.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `delete_and_fit`, change": "**A different function.** Suppose that in `delete_and_fit` we change", " Run that cell, and then the panel's cell.": "", " Then change it back.": "", "Now drag the slider: $w$ and $b$ change": "And $w$ and $b$ then change"}
r"""
> **Edit the function.** In `delete_and_fit`, change `model = svm.fit` to `model = c3.LogisticRegression().fit`. Run that cell, and then the panel's cell. The margin falls to 0.419. Now drag the slider: $w$ and $b$ change from the first deleted flower on. Logistic regression is another linear classifier, and its line depends on every flower. Then change it back.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Why a large margin helps on new data (optional)

Think of a new flower as a training flower that has moved a little. If it moves by less than the margin, it cannot cross the boundary. So a larger margin allows larger moves.

The perceptron and the SVM both classify all 34 test flowers correctly, so the test set cannot tell them apart. Instead we make 1,000 copies of each training flower, and add random noise to each copy.
"""

# %% tags=["slide", "optional"]
noise = 0.3  # standard deviation of the move, in each feature
copies, labels = np.tile(X, (1000, 1)), np.tile(easy.y, 1000)
moved = copies + noise * np.random.RandomState(0).randn(*copies.shape)

perceptron = c3.Perceptron().fit(X, easy.y)
for name, model in [("perceptron", perceptron), ("SVM", ours)]:
    print(f"{name:>10}: {np.mean(model.predict(moved) != labels):.1%} misclassified")

# %% [markdown] tags=["slide", "optional"]
r"""
The perceptron misclassifies about three times as many copies. With `noise = 1`, a typical move is larger than both margins, and the two models do equally well. So a large margin helps when new points are close to old ones, but it is no guarantee.

There is a second argument. Leave one flower out, train on the rest, and test on that flower. Repeat this for every flower: this is *leave-one-out* cross-validation. If the flower was not a support vector, the line does not change, and classifies it correctly. So there can be at most 2 errors in 66 rounds.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Proofs of the distance and the width (optional)

The vector $w$ is perpendicular to the boundary. So the shortest path from a point $x$ to the boundary is parallel to $w$. The left picture calls the end of that path $x'$. Its length is $\mathrm{dist}$, which we count as negative if $w$ points away from $x$'s side.
"""

# %% tags=["picture", "hide-input", "optional"]
diagrams.distances()

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 1.** The vector $w/\lVert w\rVert$ has length 1. To get from $x$ to $x'$, subtract that vector $\mathrm{dist}$ times:

$$x' = x - \mathrm{dist}\,\frac{w}{\lVert w\rVert}.$$

**Step 2.** Compute the score of $x'$. Multiply out the bracket, and then use $w \cdot w = \lVert w\rVert^2$:

$$w \cdot \left(x - \mathrm{dist}\,\frac{w}{\lVert w\rVert}\right) + b = w \cdot x + b - \mathrm{dist}\,\frac{w \cdot w}{\lVert w\rVert} = z - \mathrm{dist}\,\lVert w\rVert.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 3.** The point $x'$ is on the boundary, so its score is zero. Solve $z - \mathrm{dist}\,\lVert w\rVert = 0$:

$$\mathrm{dist} = \frac{z}{\lVert w\rVert}.$$

The code checks this on a slanted line.
"""

# %% tags=["optional"]
w, b = np.array([3.0, 4.0]), -5.0
x = np.array([1.0, 3.0])

z, length = w @ x + b, np.linalg.norm(w)
end = x - z / length * w / length
print(f"score {z:.1f}, signed distance {z / length:.1f}")
print(f"x′ = {end.round(2)}, on the boundary: {np.isclose(w @ end + b, 0)}")

# %% [markdown] tags=["slide", "optional"]
r"""
In the right picture, $x_+$ has the score $+1$, and $x_-$ has the score $-1$.

**Step 4.** Put $x_+$ into the distance formula:

$$\mathrm{dist}_+ = \frac{w \cdot x_+ + b}{\lVert w\rVert} = \frac{1}{\lVert w\rVert}.$$

**Step 5.** The signed distance of $x_-$ is negative, so change its sign to get a length:

$$\mathrm{dist}_- = -\frac{w \cdot x_- + b}{\lVert w\rVert} = \frac{1}{\lVert w\rVert}.$$
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 6.** Add the two lengths to get the width:

$$\mathrm{dist}_+ + \mathrm{dist}_- = \frac{(w \cdot x_+ + b) - (w \cdot x_- + b)}{\lVert w\rVert} = \frac{1 - (-1)}{\lVert w\rVert} = \frac{2}{\lVert w\rVert}.$$

The intercept $b$ has cancelled. Changing $b$ slides both margin lines, but does not change the distance between them.

Other books use other words. Some say "margin" for the width. Some call $tz$ the *functional margin*, and our margin the *geometric margin*.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Four ways to say "separable" (optional)

Why can every separating line be scaled by our rule? Write $z_i$ for the score of point $i$. Each row of this table follows from the row above it.

| | For every $i$ | Reason |
|---|---|---|
| 1 | $z_i > 0$ if $t_i = +1$, and $z_i < 0$ if $t_i = -1$ | This is what "the line separates the classes" means. |
| 2 | $t_i z_i > 0$ | Two numbers of the same sign have a positive product. |
| 3 | $t_i z_i \ge c$, for some $c > 0$ | Let $c$ be the smallest of those products. |
| 4 | $t_i z_i \ge 1$ | Divide $w$ and $b$ by $c$. This divides every score by $c$. |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Row 1 also follows from row 4. So if some $w$ and $b$ meet one of the four conditions, the classes are linearly separable. Here is the perceptron's line, scaled by our rule.
"""

# %% tags=["optional"]
w, b = perceptron.coef_[0], perceptron.intercept_[0]

c = np.min(t * (X @ w + b))
w, b = w / c, b / c
print(f"smallest tz: {c:.3f} before, {np.min(t * (X @ w + b)):.3f} after")

# %% [markdown] tags=["slide", "optional"]
r"""
## The perceptron's mistake bound (optional)

Lesson 01 said that the perceptron stops on separable data. With the margin you can prove this, and put a limit on the number of updates.

First we treat the intercept as one more weight. Append a 1 to each point, to get the *extended point* $\tilde x = (x_1, x_2, 1)$. Put all the unknowns in one vector, $\theta = (w_1, w_2, b)$.

Then $z = \theta \cdot \tilde x$, and the perceptron's update is $\theta \leftarrow \theta + \eta\,t\tilde x$. It starts at $\theta = 0$, so the step size $\eta$ only scales $\theta$, and changes no prediction. We take $\eta = 1$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Two numbers describe the extended points.

- $R$ is the length of the longest $\tilde x$.
- $\mathrm{margin}_\mathrm{ext}$ ("ext" for extended) is their margin from a separating plane *through the origin*. In symbols, some vector $u$ of length 1 has $t\,u \cdot \tilde x \ge \mathrm{margin}_\mathrm{ext} > 0$ for every point.

**The perceptron convergence theorem** says that the number of updates is at most $(R/\mathrm{margin}_\mathrm{ext})^2$, in any order of the rows.

For example, take one feature, a negative point at $-1$ and a positive point at $1$. The extended points are $(-1, 1)$ and $(1, 1)$, so $R = \sqrt2$. With $u = (1, 0)$, their margin is 1. The theorem allows at most 2 updates.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The proof shows that $u \cdot \theta$ grows quickly, while the length of $\theta$ grows slowly.

**Step 1. Each update adds at least $\mathrm{margin}_\mathrm{ext}$ to $u \cdot \theta$.** Multiply out the bracket:

$$u \cdot (\theta + t\tilde x) = u \cdot \theta + t\,u \cdot \tilde x \ge u \cdot \theta + \mathrm{margin}_\mathrm{ext}.$$

So after $k$ updates, $u \cdot \theta \ge k\,\mathrm{margin}_\mathrm{ext}$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 2. Each update adds at most $R^2$ to $\lVert \theta\rVert^2$.** The perceptron updates only after a mistake, so $t\,\theta \cdot \tilde x = tz \le 0$. Also, $t^2 = 1$. Multiply out again:

$$\lVert \theta + t\tilde x\rVert^2 = \lVert \theta\rVert^2 + 2t\,\theta \cdot \tilde x + t^2\lVert \tilde x\rVert^2 \le \lVert \theta\rVert^2 + R^2.$$

So after $k$ updates, $\lVert \theta\rVert^2 \le kR^2$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
**Step 3. Compare the two.** $u \cdot \theta$ is the part of $\theta$ that lies along $u$. It cannot exceed the whole length of $\theta$ (the *Cauchy–Schwarz inequality*). So

$$k\,\mathrm{margin}_\mathrm{ext} \le u \cdot \theta \le \lVert \theta\rVert \le \sqrt{k}\,R.$$

Divide the two ends by $\sqrt{k}\,\mathrm{margin}_\mathrm{ext}$, and square them:

$$\boxed{k \le (R/\mathrm{margin}_\mathrm{ext})^2}.$$
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
The bound contains neither the number of rows nor the number of features.

Any separating line gives you a $u$: divide its vector $(w, b)$ by that vector's length. For the SVM's line the smallest $tz$ is 1, so $\mathrm{margin}_\mathrm{ext} = 1/\sqrt{\lVert w\rVert^2 + b^2}$. This equals the ordinary margin if $b = 0$, and is smaller otherwise. Another line may give a better bound.

> **Predict.** The points at $-1$ and $1$ take 2 updates. You move them to 9 and 11, so the ordinary margin is still 1. How many updates do they take now?
"""

# %% tags=["slide", "optional"]
def report(name, X, y):
    svm = c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)
    R = np.linalg.norm(np.c_[X, np.ones(len(X))], axis=1).max()
    margin = 1 / np.linalg.norm(np.append(svm.coef_, svm.intercept_))
    updates = sum(c3.Perceptron(max_iter=10_000).fit(X, y).updates_)
    print(f"{name:9}: R = {R:5.2f}, extended margin {margin:.3f},", end=" ")
    print(f"bound {(R / margin) ** 2:5.0f}, updates {updates}")


report("flowers", X, easy.y)
report("−1 and 1", [[-1], [1]], [0, 1])
report("9 and 11", [[9], [11]], [0, 1])

# %% [markdown] tags=["slide", "explanation", "optional"]
r"""
They take 202. The boundary now needs $b$ to be about $-10w$, and each update changes $b$ by only 1. The bound has grown too, because $R$ is larger and the extended points' margin is smaller. The bound is often far above the true count, but for the points $\pm 1$ it is exact.
"""

# %% [markdown] tags=["optional"]
r"""
> **A common mistake** is to use the length and the margin of the *original* points. For the last pair that would give at most $(11/1)^2 = 121$ updates, which is false. If the perceptron learns an intercept, measure both after appending the 1.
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
**2. Derive.** Start at a point $x$ whose score is `low`. Move a distance $s$ in the direction of $w$, to the point $x + s\,w/\lVert w\rVert$. What is the score there? Use $w \cdot w = \lVert w\rVert^2$.

Use your answer to find the distance between the lines $z =$ `low` and $z =$ `high`. Check on paper that $-1$ and $+1$ give the width $2/\lVert w\rVert$.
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
**3. Code.** Compute the margin of *any* boundary, with any number of features. Do not assume that the smallest $tz$ is 1. If some points are misclassified, return minus the distance to the farthest of them.

For the three points, with $w = (3, 0)$ and $b = -9$, your function should return 2.
"""

# %% tags=["exercise"]
def geometric_margin(w, b, X, t):
    """X has a row per point and a column per feature. t holds labels, −1 or +1."""
    return ...


exercises.geometric_margin.check(geometric_margin)

# %% [markdown] tags=["slide"]
r"""
**4. Derive.** The training set is one positive point, $(4, 3)$, and one negative point, $(0, 1)$. Find the SVM's $w$ and $b$ on paper. Start with a drawing: which line is farthest from both points?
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

- The margin is the distance from the decision boundary to the nearest training point. A point's signed distance is $z/\lVert w\rVert$.
- Multiplying $w$ and $b$ by the same positive number does not move the boundary. We scale them so that the smallest $tz$ is 1.
- Then the margin is $1/\lVert w\rVert$. The margin lines are $z = \pm 1$, and the width between them is $2/\lVert w\rVert$.
- The hard-margin SVM minimizes $\tfrac12\lVert w\rVert^2$ subject to $t_i z_i \ge 1$. It has a solution only if a line separates the classes.
- The support vectors lie on the margin lines. Deleting the other points does not change the answer.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.1, "Maximal Margin Classifier": the same geometry, with the rule $\lVert w\rVert = 1$.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 15.1, "Margin and Hard-SVM", and section 9.1.2 for the perceptron's mistake bound.

For practice, try [this lesson's problems](problems/06_max_margin_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
The core course continues with [09 · Slack](09_slack.ipynb). To learn how the SVM's problem is solved, first read [07 · Constrained optimization](07_constrained_optimization.ipynb).
"""
