# %% [markdown] tags=["slide"]
r"""
# 19 · Trees and forests

**Can a few yes-or-no questions classify a point?**

A decision tree asks a question about one feature. The answer decides which question comes next. The tree needs no weights and no distances.

You will be able to grow a decision tree, say when it overfits, and explain why an average of many overfitted trees usually predicts better than one.

You need cross-validation from [01 · The perceptron](01_perceptron.ipynb), and [04 · Bias and variance](04_bias_variance.ipynb). About 45 minutes, and 30 more for the exercises and quiz. The optional parts add 35.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import trees_forests as exercises
from chapter3lib.panels import trees_forests as panels

moons = c3.datasets.moons()
X, y, X_test, y_test = moons.X, moons.y, moons.X_test, moons.y_test

# %% [markdown] tags=["slide"]
r"""
## A split is a question

A **decision tree** asks one kind of question: is feature $x_j$ at most the threshold $c$? The question **splits** the training rows into two groups, and each group can get its own next question.

The groups are called **nodes**. The first node, with all the rows, is the **root**. A node that is not split is a **leaf**. A leaf predicts the most common class of its rows.

Here is a tree for the "moons", two curved classes with 200 training rows in all. Class 0 is blue, and class 1 is orange. The root asks whether $x_2 \le 0.335$. If so, the next question is $x_1 \le -0.39$, and if not, $x_1 \le 1.56$. That makes four leaves.
"""

# %% tags=["slide", "picture"]
tree = c3.DecisionTreeClassifier(max_depth=2).fit(X, y)
c3.plot_decision_regions(tree, X, y, **moons.names)
c3.show("On the two moons, a boundary of three straight pieces, each parallel to an axis.")

# %% [markdown] tags=["slide"]
r"""
## Which question is best?

A node is **pure** if all its rows have the same class. An **impurity** is a number that says how mixed a node is. We use the **Gini** impurity, $1 - \sum_k \hat p_k^2$, where $\hat p_k$ is the share of the node's rows that have class $k$. It is 0 for a pure node.

Take four rows with a single feature:

| $x$ | 1 | 2 | 3 | 4 |
|---|---|---|---|---|
| class | 0 | 0 | 1 | 1 |

Each class has a share of ½. So the impurity is $1 - (1/2)^2 - (1/2)^2 = 1/2$.
"""

# %% [markdown] tags=["slide"]
r"""
Now ask "is $x \le 1.5$?".

- One row answers yes, and goes to the left. That side is pure, so its impurity is 0.
- Three rows answer no, and go to the right. Their impurity is $1 - (1/3)^2 - (2/3)^2 = 4/9$.

We weight each side by its share of the rows. The mean impurity is then $(1/4)(0) + (3/4)(4/9) = 1/3$. The impurity has fallen from 1/2 to 1/3. This fall, 1/6, is the question's **gain**.

The question "is $x \le 2.5$?" makes both sides pure. Its gain is 1/2, so it is the better question.
"""

# %% [markdown] tags=["slide"]
r"""
In general, a question sends a share $a$ of the rows to the left ($L$), and the rest to the right ($R$):

$$\mathrm{gain} = \mathrm{impurity} - a \cdot \mathrm{impurity}_L - (1 - a) \cdot \mathrm{impurity}_R.$$

Our first question had $a = 1/4$. Here is the gain of "is $x_1 \le 0.5$?" on the moons:
"""

# %%
def impurity(labels):
    p = labels.mean()  # the share of class 1
    return 1 - p**2 - (1 - p) ** 2


yes = X[:, 0] <= 0.5
a = yes.mean()
print(f"gain {impurity(y) - a * impurity(y[yes]) - (1 - a) * impurity(y[~yes]):.3f}")

# %% [markdown] tags=["slide", "prediction"] site={" (The menus **impurity** and **rows** are for an optional part.)": ""}
r"""
The gain changes only when the threshold passes a point. So for each feature, a tree only needs to try the thresholds that are halfway between two neighbouring values.

The panel opens at the question that we just computed. Its right plot shows the gain of every threshold. (The menus **impurity** and **rows** are for an optional part.)

> **Predict.** Look at the points. Can a question about $x_2$ gain more than the best question about $x_1$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"c": [0.335], "feature": []}
panels.first_split()

# %% [markdown] tags=["slide", "explanation"] after={"feature": "x₂", "c": 0.335} shows="On x₂ the gain has one tall peak. The horizontal cut there leaves mostly blue points above it and mostly orange ones below."
r"""
Yes. The best gain on $x_1$ is 0.137, while $x_2 \le 0.335$ gains 0.207. Most points above that line are blue, and most points below it are orange. So this is the root's question.
"""

# %% [markdown] tags=["slide"]
r"""
## Grow the tree

To grow a tree, ask the best question, and then do the same on each side. Stop when a node is pure, or when all its rows have the same features. You can also limit the **depth**: the largest number of questions between the root and a leaf.

Each leaf is a box in the plane. The leaf's class shares $\hat p_k$ are the tree's probabilities for any point in that box.

A question separates a feature's low values from its high values. Standardizing keeps the values in the same order, so a tree does not need it.
"""

# %% [markdown] tags=["slide", "prediction"] site={"Drag the star to follow another point. Shift-click a training point to remove it.\n\n": "", "far away from it?": "far away from it?\n\nYou can remove that point in [the web edition's playground](playground.html#model=tree&data=moons&depth=13&pick=91)."}
r"""
The panel marks the questions that the tree asks about a new point, drawn as a star. While the tree is small, the numbers under a leaf count its blue and orange points.

Drag the star to follow another point. Shift-click a training point to remove it.

> **Predict.** What will the training and test accuracies do as the depth rises to 13? At that depth, suppose that we remove the blue point at (1.22, 0.54). Can that change the predictions far away from it?
"""

# %% tags=["slide", "picture", "hide-input"] named={"depth": [1, 2, 3, 6, 13], "data": ["moons", "XOR"]}
panels.growing()

# %% [markdown] tags=["slide", "explanation"] after=[{"depth": 13}, {"depth": 13, "points": [["removed", 91]]}] shows=["At depth 13 the tree has 27 leaves, and some boxes are thin strips round a single point.", "Without one blue point, the vertical cut at the top right has moved left, and the right half of the diagram is rebuilt."]
r"""
| depth | leaves | training accuracy | test accuracy |
|---|---|---|---|
| 1 | 2 | 0.820 | 0.799 |
| 2 | 4 | 0.895 | 0.884 |
| 6 | 13 | 0.950 | 0.891 |
| 13 | 27 | 1.000 | 0.875 |

**A deep tree overfits.** Its last questions make thin boxes around single points that lie among the other class.

Removing one point usually changes nothing. But without that blue point (the second picture), another question has the greatest gain just below the root. That node's whole *branch* (all the nodes below it) is grown differently, and 111 of the 2,000 test points change class. So a deep tree has high variance: it depends strongly on the training set.
"""

# %% [markdown] tags=["slide"]
r"""
Choose the depth by cross-validation (CV). scikit-learn can also require several rows in each leaf (`min_samples_leaf`). Or it can **prune** a deep tree, which means removing the branches that help least (`ccp_alpha`).

Growing a tree in this way is called **greedy**. It takes the question with the greatest gain now, and does not look ahead. So it can miss two questions that are useful only together.
"""

# %% [markdown] tags=["slide"]
r"""
## Average many trees

In lesson 04, fits with high variance were very different from each other, but their mean was close to the truth. To average trees in that way, we would need many training sets. We have only one.

The **bootstrap** makes new training sets from it. From the $n$ rows, draw $n$ at random *with replacement*: a row can be drawn again. From the rows 1, 2, 3, 4, you might draw 2, 4, 2, 1. Row 2 is drawn twice, and row 3 is left out. In a large table, about 37% of the rows are left out (exercise 2 shows why).
"""

# %% [markdown] tags=["slide"]
r"""
Grow a deep tree on each bootstrap sample, and average the trees' probabilities. If three trees give a point the probabilities 1, 0 and 1, their average is 2/3, so we predict class 1. This method is **bagging**, short for "bootstrap aggregating". The code grows 25 trees. It prints the mean of their test accuracies ("a typical tree"), and then the test accuracy of their averaged probabilities.
"""

# %%
random = np.random.RandomState(0)
votes = []
for _ in range(25):
    rows = random.randint(len(y), size=len(y))  # a bootstrap sample
    one = c3.DecisionTreeClassifier().fit(X[rows], y[rows])
    votes.append(one.predict_proba(X_test)[:, 1])

print(f"a typical tree: {np.mean((np.array(votes) > 0.5) == y_test):.3f}")
print(f"their average:  {np.mean((np.mean(votes, axis=0) > 0.5) == y_test):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
A **random forest** is bagging with one more random choice. At each node, the tree is offered only a few features, chosen at random, and must ask about one of them. This makes the trees less alike. With $m$ features, the usual number offered is $\sqrt m$, rounded down. The moons have two features, so one is offered.

(The next section explains the panel's out-of-bag accuracy.)

> **Predict.** Which will help more: going from 1 tree to 10, or from 10 to 100? Then offer only one feature at each node. Will the single trees get better or worse? And their average?
"""

# %% tags=["slide", "picture", "hide-input"] named={"trees": [1, 10, 100], "features": []}
panels.many_trees()

# %% [markdown] tags=["slide", "explanation"] after=[{"trees": 100}, {"trees": 100, "features": "one, at random"}] shows=["With 100 bagged trees, the average has lost most of the single trees' thin strips, and is pale near its boundary.", "With one feature offered, the newest tree has more thin boxes, but the average has a smoother boundary."]
r"""
Nearly all of the improvement comes from the first ten trees. These are the test accuracies:

| features offered | a typical tree | 10 trees | 100 trees |
|---|---|---|---|
| both (bagging) | 0.858 | 0.885 | 0.886 |
| one (a forest) | 0.845 | 0.887 | 0.892 |

Each tree has thin boxes that predict the wrong class, but mostly in different places. So at any one place, most trees are usually right. The average is about as good as the tree of depth 6 in the earlier table, and we did not have to tune the depth.

With one feature offered, the single trees are *worse*, but their average is slightly better. Averaging helps more when the trees are less alike.
"""

# %% [markdown] tags=["slide"]
r"""
## Out-of-bag accuracy

The rows that a tree's sample left out are **out of bag** for that tree. They are the hollow points in the last panel's right plot.

Predict each training row with only the trees that did not train on it. The share of correct predictions is the **out-of-bag accuracy**. It estimates the accuracy on new data, with no extra fitting. Here is scikit-learn's forest:
"""

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(500, oob_score=True, random_state=0).fit(X, y)
print(f"training   {forest.score(X, y):.3f}")
print(f"out of bag {forest.oob_score_:.3f}")
print(f"test       {forest.score(X_test, y_test):.3f}")

# %% [markdown] tags=["slide"]
r"""
The training accuracy is far too high, but the out-of-bag accuracy is close to the test accuracy. With only 200 rows, expect this estimate to be wrong by about 0.02. With few trees, the estimate tends to be too low, because each row is predicted by only about a third of the trees.

**This estimate needs independent rows.** Suppose that we record each point three times, with tiny differences. A tree that left out one copy has usually trained on another. The out-of-bag accuracy is then 0.97, but the test accuracy is only 0.88. If rows belong together, such as several visits of one patient, hold out whole groups instead (`GroupKFold`).
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "more trees overfit"

A deeper tree overfits more. Does a forest with more trees also overfit more? We measure the accuracy of our forest's first tree, then of its first two trees, and so on up to 500.
"""

# %% tags=["slide", "picture", "code-apart"]
n_trees = np.arange(1, 501)
for name, rows, labels, line in [("training", X, y, "k--"), ("test", X_test, y_test, "k-")]:
    p = np.array([one.predict_proba(rows)[:, 1] for one in forest.estimators_])
    average = p.cumsum(axis=0) / n_trees[:, None]
    plt.semilogx(n_trees, np.mean((average > 0.5) == labels, axis=1), line, label=name)
plt.gca().set(xlabel="number of trees", ylabel="accuracy")
plt.gcf().set_size_inches(6.5, 3)
plt.legend(loc="center right")
c3.show("The training accuracy reaches 1. The test accuracy rises to 0.89 and levels off.")

# %% [markdown] tags=["slide"]
r"""
The test accuracy rises, and then stays level. Every new tree is made by the same random process. So more trees only make the average more stable.

A forest *can* still overfit, for example when many labels are wrong. Using fewer trees does not help then. Limit the depth, or require more rows in each leaf.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Other impurities (optional)

Gini is one of three common impurities. Each is 0 for a pure node, and greatest when the classes have equal shares.

| impurity | formula | meaning |
|---|---|---|
| **error** | $1 - \max_k \hat p_k$ | the share of rows that are misclassified if we predict the most common class |
| **Gini** | $1 - \sum_k \hat p_k^2$ | the chance that two rows, drawn with replacement, have different classes |
| **entropy** | $-\sum_k \hat p_k \log_2 \hat p_k$ | the uncertainty about the class, in bits; a fair coin has 1 bit |

In the entropy, $0 \log_2 0$ counts as 0. The gain in entropy is called the **information gain**. At the root of the moons, entropy chooses the same question as Gini.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
We want few errors, so error may seem the best impurity to use. Here is the first panel again.

> **Predict.** Set **rows** to "one box", where 13 blue points lie among 87 orange ones. What will the gain curve look like with **error** as the impurity?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"c": [-0.23], "feature": [], "impurity": [], "rows": []}
panels.first_split()

# %% [markdown] tags=["slide", "explanation", "optional"] after={"feature": "x₂", "c": -0.23, "rows": "one box", "impurity": "error"} shows="Inside the box, a horizontal cut splits off a purely orange part. Yet with error as the impurity, the gain is zero at every threshold."
r"""
The curve is flat: every question, on either feature, has a gain of 0. Yet $x_2 \le -0.23$ splits off 42 points that are all orange. That is useful, because the next question can then work on the remaining points. With Gini or entropy, the best threshold is very close to this one.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why error is a poor guide

Take four rows with the classes 0, 0, 1, 0, and split them in the middle. The left side is pure, and the right side has one row of each class.

| impurity | before | left | right | gain |
|---|---|---|---|---|
| error | 1/4 | 0 | 1/2 | 0 |
| Gini | 3/8 | 0 | 1/2 | 1/8 |

One row is misclassified before the split, and one after it. So error sees no gain, but Gini does.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In general, write $\hat p$ for the node's share of class 1. Write $\hat p_L$ and $\hat p_R$ for the shares on the two sides. Every row goes to one side, so $\hat p = a \hat p_L + (1 - a) \hat p_R$.

Suppose that class 1 is the majority on both sides. Then the three errors are $1 - \hat p$, $1 - \hat p_L$ and $1 - \hat p_R$. The weighted mean of the last two equals the first, so the gain is 0. The same holds for class 0. So error has a gain only if the two sides predict different classes.

The picture shows the cause: on each side of ½, error is a straight line.
"""

# %% tags=["slide", "picture", "hide-input", "optional"]
p = np.linspace(0.0001, 0.9999, 301)
_, ax = plt.subplots(figsize=(5.5, 2.8))
ax.plot(p, -p * np.log2(p) - (1 - p) * np.log2(1 - p), "k:", label="entropy")
ax.plot(p, 2 * p * (1 - p), "k", label="Gini")
ax.plot(p, np.minimum(p, 1 - p), "k--", label="error")
ax.set(xlabel="share of class 1", ylabel="impurity")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
c3.show("Error is two straight lines that meet at one half. Gini and entropy are arches.")

# %% [markdown] tags=["slide", "optional"]
r"""
Gini is curved. For two classes it is $1 - \hat p^2 - (1 - \hat p)^2 = 2\hat p - 2\hat p^2$. In the gain, the terms $2\hat p$ cancel, as they did for error. The squares remain. Substitute $\hat p = a \hat p_L + (1 - a) \hat p_R$, and simplify:

$$\text{gain} = 2\left[a \hat p_L^2 + (1 - a) \hat p_R^2 - \hat p^2\right] = 2a(1 - a)(\hat p_L - \hat p_R)^2.$$

For our four rows, this is $2(1/2)(1/2)(0 - 1/2)^2 = 1/8$, as in the table.

So Gini has a positive gain whenever the two sides have different shares. Entropy is curved in the same way, so this holds for entropy too.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The formula gives the same gain as scikit-learn finds at the root of the moons:
"""

# %% tags=["optional"]
from sklearn.tree import DecisionTreeClassifier

found = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
j, c, (before, left, right) = found.feature[0], found.threshold[0], found.impurity
yes = X[:, j] <= c
a, p_L, p_R = yes.mean(), y[yes].mean(), y[~yes].mean()

print(f"the question: X[:, {j}] <= {c:.3f}")
print(f"scikit-learn's gain: {before - a * left - (1 - a) * right:.4f}")
print(f"the formula:         {2 * a * (1 - a) * (p_L - p_R) ** 2:.4f}")

# %% [markdown] tags=["slide", "optional"]
r"""
## Where greedy growth fails (optional)

In the panel of [Grow the tree](#Grow-the-tree), set **data** to XOR. Here the class depends on whether $x_1$ and $x_2$ have the same sign. A tree of depth 2 could be perfect: it would ask $x_1 \le 0$, and then $x_2 \le 0$ on each side.

But after $x_1 \le 0$, both sides are still evenly mixed, so this question gains only 0.0004. By chance, another question gains more: a cut on $x_2$ that misses 0 by 0.23. The tree takes that one. Its test accuracy is only 0.905 at depth 2, and it needs depth 3 to reach 0.992.

Trying all possible trees would avoid this, but there are far too many.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Units and directions (optional)

The Wine data have 13 measurements, in very different units. We compare a tree with KNN, which takes a vote among the five nearest rows. Standardizing changes the distances, and so KNN's CV accuracy. It does not change the tree's.
"""

# %% tags=["optional"]
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

wine, folds = load_wine(return_X_y=True), c3.datasets.folds()
for name, model in [("KNN", c3.KNeighborsClassifier()), ("tree", c3.DecisionTreeClassifier())]:
    raw = cross_val_score(model, *wine, cv=folds).mean()
    scaled = cross_val_score(make_pipeline(StandardScaler(), model), *wine, cv=folds).mean()
    print(f"{name:4}  as recorded {raw:.3f}, standardized {scaled:.3f}")

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
Now take very easy data, with no noise and a vertical boundary. A tree finds that boundary with one question.

> **Predict.** Rotate all the points by 45°. No distance between points changes. How many leaves will the tree need? Will the accuracy of logistic regression change?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"angle": [45]}
panels.turned()

# %% [markdown] tags=["slide", "explanation", "optional"] after={"angle": 45} shows="At 45° the tree follows the diagonal boundary with short horizontal and vertical cuts. Its test accuracy has fallen, while logistic regression's is level."
r"""
The tree goes from 2 leaves to 12, and its test accuracy from 0.999 to 0.938. Each cut is parallel to an axis. So the tree needs many short cuts to follow a slanted line, and it needs training points near each cut to place it well.

Logistic regression's weight vector simply rotates with the points. Its test accuracy is 0.993 at every angle.

**Trees work best when each feature is useful by itself**, as the columns of a table often are.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## How far can averaging go? (optional)

Fix one point $x$, and imagine training again and again, each time on a new training set. A tree's **deviation** $u$ is its probability at $x$, minus the mean of that probability over all the repeats. Its variance $v$ is the mean of $u^2$, written $\mathbb{E}[u^2]$.

Take two trees. Each has a deviation of $+0.2$ or $-0.2$, equally often, so $v = 0.04$.

- If the trees always agree, their average also has the deviation $\pm 0.2$. Its variance is still 0.04.
- If they are independent, their deviations cancel half of the time. The variance of their average is 0.02.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Two trees of one forest are between these cases, because their samples come from the same training set. Their **correlation** $\rho$ is defined by $\mathbb{E}[u_1 u_2] = \rho v$. It is 0 for independent trees, and 1 for trees that always agree.

The deviation of a forest's average is the sum of the trees' deviations, divided by their number, $n_\mathrm{trees}$. When we square that sum, we get two kinds of terms:

- $n_\mathrm{trees}$ squares, such as $u_1^2$. Each has the mean $v$.
- $n_\mathrm{trees}(n_\mathrm{trees} - 1)$ products of two different trees, such as $u_1 u_2$. Each has the mean $\rho v$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Add these means, and divide by $n_\mathrm{trees}^2$. The variance of the average is

$$\frac{n_\mathrm{trees} v + n_\mathrm{trees}(n_\mathrm{trees} - 1)\rho v}{n_\mathrm{trees}^2} = \rho v + \frac{(1 - \rho) v}{n_\mathrm{trees}}.$$

For our two trees, this gives 0.04 if $\rho = 1$, and 0.02 if $\rho = 0$, as we found.

More trees make the second term smaller, but they do not change the first. **So the variance cannot fall below $\rho v$.**

Averaging does not change the mean prediction, so the forest has the same bias as one of its trees. That is why a forest uses deep trees, which have low bias.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Offering fewer features is a way to lower $\rho$. To measure this, we grow two trees on each of 60 new training sets, and average over the test points.
"""

# %% tags=["optional"]
from sklearn.datasets import make_moons


def two_trees(seed, offered):
    pair = c3.RandomForestClassifier(2, max_features=offered, random_state=seed)
    pair.fit(*make_moons(200, noise=0.3, random_state=seed))
    return [one.predict_proba(X_test)[:, 1] for one in pair.estimators_]


for offered in (2, 1):
    p = np.array([two_trees(seed, offered) for seed in range(60)])  # [set, tree, point]
    u = p - p.mean(axis=0)
    v, limit = np.mean(u**2), np.mean(u[:, 0] * u[:, 1])
    print(f"{offered} offered: v = {v:.3f}, ρ = {limit / v:.2f}, ρv = {limit:.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
With one feature offered, each tree has a larger variance $v$. But the limit $\rho v$ is lower, so a large forest has a smaller variance.

Offering fewer features can also add bias, especially when most features are useless. So it is worth tuning their number, `max_features`.

Like a single tree, a forest needs no standardizing. On scikit-learn's Wine data, a forest of 30 trees has a CV accuracy of 0.972 with or without it.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Which features matter? (optional)

A forest has too many questions to read, so we do an experiment. Shuffle one column of the test rows, so that it no longer says anything about the class. The fall in accuracy is that feature's **permutation importance**. To check the method, we add a column of random noise.
"""

# %% tags=["slide", "optional"]
random = np.random.RandomState(0)
wide, wide_test = np.c_[X, random.randn(200)], np.c_[X_test, random.randn(2000)]
model = RandomForestClassifier(50, random_state=0).fit(wide, y)

for j, name in enumerate(["x₁", "x₂", "noise"]):
    shuffled = wide_test.copy()
    shuffled[:, j] = random.permutation(shuffled[:, j])
    fall = model.score(wide_test, y_test) - model.score(shuffled, y_test)
    print(f"{name:5} {fall:z.2f}")

# %% tags=["slide", "optional"]
from sklearn.inspection import permutation_importance

falls = permutation_importance(model, wide_test, y_test, random_state=0).importances_mean
print("mean of five shuffles:", *(f"{fall:z.2f}" for fall in falls))
print("feature_importances_: ", *(f"{share:.2f}" for share in model.feature_importances_))

# %% [markdown] tags=["slide", "optional"]
r"""
Shuffling shows correctly that the noise column has no importance. The forest's own `feature_importances_` gives it some. That measure adds up the gains on the *training* rows, and there a deep tree also gains by splitting on noise.

Importance tells you what this model uses. It does not tell you what causes the class. Also, if two columns contain the same information, the model can still use one when the other is shuffled. So each looks less important than it would alone.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Boosting (optional)

A forest grows deep trees separately, and averages them to lower the variance. **Boosting** grows small trees one after another, and adds them up. Each new tree is fitted to correct the errors of the sum so far. This lowers the bias.

In boosting, more trees *can* overfit, so you must tune their number. Boosted trees are often among the best methods for tables. To try them, use scikit-learn's `HistGradientBoostingClassifier`.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** The variance of an average of trees is a sum of two parts. One part is the same for any number of trees. The other part is divided by the number of trees.

At some point $x$, one tree's probability has variance 0.20. The average of a million such trees has variance 0.05. What is the variance of the average of three?
"""

# %% tags=["exercise"]
answer = ...

exercises.three_trees.check(answer)

# %% [markdown] tags=["slide"] site={"When your function passes, try `never_drawn(200, 200)`.": "What is that probability for 200 rows and 200 draws?"}
r"""
**2. Derive.** You draw one of `n` rows at random, with replacement, and you do this `draws` times. What is the exact probability that one given row is never drawn?

When your function passes, try `never_drawn(200, 200)`.
"""

# %% tags=["exercise"]
def never_drawn(n, draws):
    return ...


exercises.never_drawn.check(never_drawn)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Return the Gini impurity of an array of labels 0, 1, 2, …, for any number of classes.
"""

# %% tags=["exercise"]
def gini(y):
    return ...


exercises.gini.check(gini)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Use your `gini` to find the question with the greatest gain. Try every column of `X`. In each, try every threshold that is halfway between two neighbouring, different values. A column may contain the same value several times.
"""

# %% tags=["exercise"]
def best_split(X, y):
    """The pair (j, c) for the best question "is X[:, j] <= c?"."""
    return ...


exercises.best_split.check(best_split)

# %% [markdown] tags=["slide", "prediction"] site={"Now your function chooses every question of a tree. If it is right, your numbers match": "Now the exercise's solution chooses every question of a tree. A correct function's numbers match", "\n\nMake that change to your function, and run both cells again.": ""}
r"""
Now your function chooses every question of a tree. If it is right, your numbers match the library's.

> **Predict.** Suppose that you add the two sides' impurities without weighting them by their sizes. What kind of question will the tree prefer?

Make that change to your function, and run both cells again.
"""

# %% tags=["slide", "picture"] named={}
panels.your_tree(function=best_split)

# %% [markdown] tags=["slide", "explanation"] after=["panels.your_tree()", "panels.your_tree(function=exercises.unweighted_split)"] shows=["With the right function, the first cut is horizontal and divides the points into two large groups.", "Without the weighting, the first cut is vertical and splits off only the orange points at the far right."]
r"""
The first picture comes from a correct function. Without the weighting, a small pure group counts as much as a large one. So the tree splits off a few outer points at a time. At depth 2 the test accuracy falls from 0.884 to 0.815. At depth 4, three questions split off only one point each.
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

- A tree asks the question with the greatest gain, without looking ahead. It needs no standardizing.
- A deep tree has high variance. A random forest lowers it by averaging trees that differ.
- A forest can overfit, but adding trees is not the cause.
- The out-of-bag accuracy estimates the test accuracy if the rows are independent. Near-copies can make it much too high.

From the optional parts:

- Gini and entropy find useful questions that error misses.
- A slanted boundary needs many leaves.
- Averaging cannot lower the variance below $\rho v$.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), chapter 8, "Tree-Based Methods": pruning, trees that predict numbers, and boosting, explained simply.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 15.4, "Analysis of Random Forests": the correlation between trees, and what offering fewer features does to the bias.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), chapter 18, "Decision Trees": why small trees generalize, and why growth has to be greedy.

For practice, try [this lesson's problems](problems/19_trees_forests_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
No forest here has a test accuracy near 1. Could any classifier? Next: [20 · One family](20_one_family.ipynb).
"""
