# %% [markdown] tags=["slide"]
r"""
# 19 · Trees and forests

**Can twenty questions draw a boundary?**

In the game of twenty questions, you find a hidden thing by asking for yes or no. A good player chooses each question in the light of the last answer. A classifier can play the same game, with no weights and no distances.

You will be able to grow a decision tree, say where it fails, and explain why an average of many overfitted trees predicts better than one.

You need cross-validation from [01 · The perceptron](01_perceptron.ipynb), and [04 · Bias and variance](04_bias_variance.ipynb). About 60 minutes, and 30 more for the exercises and quiz. The optional parts add 5.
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

A **decision tree** asks one kind of question: is feature $x_j$ at most the threshold $c$? That **splits** the rows into two groups, and each group gets its own next question. The groups are called **nodes**. The first is the **root**, and one that is not split is a **leaf**. Three questions already follow the two moons. The root asks whether $x_2 \le 0.335$. If so, the next question is $x_1 \le -0.39$, and if not, $x_1 \le 1.56$. That makes four leaves.
"""

# %% tags=["slide", "picture"]
tree = c3.DecisionTreeClassifier(max_depth=2).fit(X, y)
c3.plot_decision_regions(tree, X, y, **moons.names)
c3.show("On the two moons, a boundary of three straight pieces, each parallel to an axis.")

# %% [markdown] tags=["slide"]
r"""
## Which question is best?

A good question leaves each group nearly **pure**: all of one class. Let $\hat p_k$ be the share of a node's rows that have class $k$. An **impurity** $H$ is 0 for a pure node, and greatest for an even mix. There are three usual ones:

| Impurity | $H$ | Meaning |
|---|---|---|
| **error** | $1 - \max_k \hat p_k$ | the share that the commonest class gets wrong |
| **Gini** | $1 - \sum_k \hat p_k^2$ | the chance that two rows, drawn with replacement, differ in class |
| **entropy** | $-\sum_k \hat p_k \log_2 \hat p_k$ | your uncertainty about the class, in bits; a fair coin has 1 |

In the entropy, $0 \log_2 0$ counts as 0.
"""

# %% [markdown] tags=["slide"]
r"""
A question sends a share $a$ of the rows to the left (yes), where the impurity is $H_L$, and the rest to the right (no), where it is $H_R$. Its **gain** is the fall in impurity, with each side weighted by its size:

$$\text{gain} = H - a H_L - (1 - a) H_R.$$

With entropy it is called the **information gain**. Here it is with Gini, for one question:
"""

# %%
def impurity(labels):
    p = labels.mean()  # the share of class 1
    return 1 - p**2 - (1 - p) ** 2


yes = X[:, 0] <= 0.5
a = yes.mean()
print(f"gain {impurity(y) - a * impurity(y[yes]) - (1 - a) * impurity(y[~yes]):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
The gain changes only when the threshold passes a point. So a tree can try them all: for each feature, every threshold halfway between two neighbouring values.

> **Predict.** The panel opens at that question. Can a cut on $x_2$ beat the best cut on $x_1$? Then set **rows** to "one box", where 13 blue points lie among 87 orange ones. What will the gain curve look like with **error** as the impurity?
"""

# %% tags=["slide", "picture", "hide-input"] named={"c": [0.335, -0.23], "feature": [], "impurity": [], "rows": []}
panels.first_split()

# %% [markdown] tags=["slide", "explanation"] after=[{"feature": "x₂", "c": 0.335}, {"feature": "x₂", "c": -0.23, "rows": "one box", "impurity": "error"}] shows=["On x₂ the gain has one tall peak, and the level cut there leaves mostly blue points above it and mostly orange ones below.", "Inside the box, a level cut splits off a purely orange part. Yet with error as the impurity, the gain is zero at every threshold."]
r"""
Yes. The best Gini gain on $x_1$ is 0.137, while $x_2 \le 0.335$ gains 0.207. Entropy chooses the same question.

In the box, error's curve is flat: every question, on either feature, gains 0. Yet $x_2 \le -0.23$ splits off 42 points that are all orange, which is real progress. The curves of Gini and entropy both peak next to it.
"""

# %% [markdown] tags=["slide"]
r"""
## Why error is a poor guide

Write $\hat p$ for the share of class 1, and $\hat p_L$ and $\hat p_R$ for its shares on the two sides. Every row goes one way or the other, so $\hat p = a \hat p_L + (1 - a) \hat p_R$.

If class 1 is the majority on both sides, the error is $1 - \hat p$ throughout: a straight line. The weighted mean of the sides' errors is then exactly the node's error, and the gain is 0. Error notices a question only if it changes a prediction at once.
"""

# %% tags=["slide", "picture", "hide-input"]
p = np.linspace(0.0001, 0.9999, 301)
_, ax = plt.subplots(figsize=(5.5, 2.8))
ax.plot(p, -p * np.log2(p) - (1 - p) * np.log2(1 - p), "k:", label="entropy")
ax.plot(p, 2 * p * (1 - p), "k", label="Gini")
ax.plot(p, np.minimum(p, 1 - p), "k--", label="error")
ax.set(xlabel="share of class 1", ylabel="impurity H")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
c3.show("Error is two straight lines that meet at one half. Gini and entropy are arches.")

# %% [markdown] tags=["slide"]
r"""
Gini is curved. For two classes it is $1 - \hat p^2 - (1 - \hat p)^2 = 2\hat p - 2\hat p^2$. In the gain, the terms $2\hat p$ cancel, as the error's did, and the squares remain. Put in $\hat p = a \hat p_L + (1 - a) \hat p_R$, and collect them:

$$\text{gain} = 2\left[a \hat p_L^2 + (1 - a) \hat p_R^2 - \hat p^2\right] = 2a(1 - a)(\hat p_L - \hat p_R)^2.$$

So Gini rewards *any* difference between the sides, and rewards it more when they are of similar size. Entropy bends the same way, and has the same virtue. This formula gives the gain that scikit-learn finds at the root:
"""

# %% tags=["slide"]
from sklearn.tree import DecisionTreeClassifier

found = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
j, c, (H, H_L, H_R) = found.feature[0], found.threshold[0], found.impurity
yes = X[:, j] <= c
a, p_L, p_R = yes.mean(), y[yes].mean(), y[~yes].mean()

print(f"the question: X[:, {j}] <= {c:.3f}")
print(f"scikit-learn's gain: {H - a * H_L - (1 - a) * H_R:.4f}")
print(f"the formula:         {2 * a * (1 - a) * (p_L - p_R) ** 2:.4f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## Grow the tree

Ask the best question, and do the same on each side. Stop when a node is pure, or its rows cannot be told apart, or you reach the allowed **depth**: the number of questions on the way from the root. Each leaf is a box. It predicts its commonest class, and its shares $\hat p_k$ serve as probabilities.

In the panel, drag the star to see its path. While the tree is small, the numbers under a leaf count its blue and orange points. A larger tree shows only the questions on the star's path.

> **Predict.** What will the training and test accuracies do as the depth goes to 13? At that depth, can removing one point change the predictions far away from it? Shift-click a few to remove them. Then reset, return to that depth, and remove the blue point at (1.22, 0.54).
"""

# %% tags=["slide", "picture", "hide-input"] named={"depth": [1, 2, 3, 6, 13], "data": ["moons", "XOR"]}
panels.growing()

# %% [markdown] tags=["slide", "explanation"] after=[{"depth": 13}, {"depth": 13, "points": [["removed", 91]]}] shows=["At depth 13 the tree has 27 leaves, and some boxes are thin strips round a single point.", "Without one blue point, the upright cut at the top right has moved left, and the right half of the diagram is rebuilt."]
r"""
| depth | leaves | training | test |
|---|---|---|---|
| 1 | 2 | 0.820 | 0.799 |
| 2 | 4 | 0.895 | 0.884 |
| 6 | 13 | 0.950 | 0.891 |
| 13 | 27 | 1.000 | 0.875 |

**Depth is the tree's complexity.** The last levels build thin boxes round single noisy points, and the tree overfits.

It is also **unstable**. Removing one point usually changes nothing. But without that blue point (the second picture), another question wins just below the root, and all below it is grown anew: 111 of the 2,000 test points change class. In lesson 04's words, a deep tree has low bias and high variance.
"""

# %% [markdown] tags=["slide"]
r"""
Choose the depth by cross-validation (CV). scikit-learn can also demand several rows in each leaf (`min_samples_leaf`), or **prune** a full tree's weakest branches (`ccp_alpha`).

This growth is **greedy**: it takes the best question now, and never goes back. Switch the panel above to XOR, where two levels could be perfect. The ideal first cut, $x_1 \le 0$, leaves both sides evenly mixed, and gains only 0.0004. So the tree prefers an accident of the sample, a cut on $x_2$ that misses 0 by 0.23. Two levels then test at only 0.905, and it takes a third to reach 0.992. Trying all possible trees would avoid this, but there are far too many.
"""

# %% [markdown] tags=["slide"]
r"""
## Units do not matter, but directions do

A question uses only the *order* of one feature's values, so a tree needs no scaling. The Wine data have 13 measurements in very different units. Compare a tree with a vote among the five nearest rows (KNN), which relies on distances:
"""

# %%
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

wine, folds = load_wine(return_X_y=True), c3.datasets.folds()
for name, model in [("KNN", c3.KNeighborsClassifier()), ("tree", c3.DecisionTreeClassifier())]:
    raw = cross_val_score(model, *wine, cv=folds).mean()
    scaled = cross_val_score(make_pipeline(StandardScaler(), model), *wine, cv=folds).mean()
    print(f"{name:4}  as recorded {raw:.3f}, standardized {scaled:.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
Now take the easiest data there are: no noise, and a straight boundary. A tree finds it with one question.

> **Predict.** Turn the whole cloud by 45°. No distance between points changes. How many leaves will the tree need? Will logistic regression notice?
"""

# %% tags=["slide", "picture", "hide-input"] named={"angle": [45]}
panels.turned()

# %% [markdown] tags=["slide", "explanation"] after={"angle": 45} shows="At 45° the tree follows the diagonal boundary with a rough staircase. Its test accuracy has fallen, while logistic regression's is level."
r"""
The tree goes from 2 leaves to 12, and its test accuracy from 0.999 to 0.938. Each cut is parallel to an axis, so it must build a slanted line as a staircase, and every step needs its own data. Logistic regression turns its weights with the cloud, and scores 0.993 at every angle. **Trees suit features that mean something one at a time**, as a table's columns often do.
"""

# %% [markdown] tags=["slide"]
r"""
## Average many trees

In lesson 04, the mean of many wild fits lay close to the truth, but you had only one training set. The **bootstrap** imitates having more. From your $n$ rows, draw $n$ at random *with replacement*. Some come twice or more, and about 37% not at all (exercise 2 shows why).

Grow a deep tree on each such sample, and average the trees' probabilities. This is **bagging**, short for bootstrap aggregating.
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
A **random forest** adds a second kind of chance: each split may choose among only a few features, drawn afresh. The usual number is $\sqrt m$ of the $m$ features, rounded down. Here that is one of the two. (The panel's hollow points and out-of-bag accuracy are explained below.)

> **Predict.** Which will help more: going from 1 tree to 10, or from 10 to 100? Then offer each split only one feature. Will the single trees get better or worse? And their average?
"""

# %% tags=["slide", "picture", "hide-input"] named={"trees": [1, 10, 100], "features": []}
panels.many_trees()

# %% [markdown] tags=["slide", "explanation"] after=[{"trees": 100}, {"trees": 100, "features": "one, at random"}] shows=["With 100 bagged trees, the average has lost most of the single trees' thin strips, and is pale near its boundary.", "With one feature offered, the newest tree is more erratic, but the average has a cleaner boundary."]
r"""
The first ten trees do nearly all the work. These are the test accuracies:

| features offered | a typical tree | 10 trees | 100 trees |
|---|---|---|---|
| both (bagging) | 0.858 | 0.885 | 0.886 |
| one (a forest) | 0.845 | 0.887 | 0.892 |

Each tree has thin strips, but mostly in different places, so they are outvoted. That is about as good as the best single tree, of depth 6, and you had no depth to tune. With one feature offered, the trees are *worse*, and yet their average is slightly better. The next formula shows how that can be.
"""

# %% [markdown] tags=["slide"]
r"""
## How far can averaging go?

Fix a point $x$, and imagine repeating everything with a new training set. As in lesson 04, let $u_i$ be tree $i$'s wobble: its probability at $x$, minus the mean over all the repeats. Each tree has the same variance, $\mathbb{E}[u_i^2] = v$.

Two trees of one forest share a training set, so they tend to wobble together: $\mathbb{E}[u_i u_j] = \rho v$. The number $\rho$ is their **correlation**. It is 0 for independent trees, and 1 for identical ones.
"""

# %% [markdown] tags=["slide"]
r"""
The average of $T$ trees has the wobble $(u_1 + \dots + u_T)/T$. Square it. That gives $T$ terms $u_i^2$, and $T(T - 1)$ terms $u_i u_j$ with $i \ne j$, all over $T^2$. Take the expectation of each:

$$\text{variance of the average} = \frac{T v + T(T - 1)\rho v}{T^2} = \rho v + \frac{(1 - \rho) v}{T}.$$

More trees remove the second term, and never touch the first. **The correlation sets a floor, $\rho v$.** The bias stays that of one tree, since averaging does not change the mean. That is why a forest uses deep trees: it can cure much of their variance, but none of their bias.
"""

# %% [markdown] tags=["slide"]
r"""
Offering fewer features, and so hiding the rest, is a way to lower $\rho$. To measure it, grow two trees on each of 60 fresh training sets, and average over the test points:
"""

# %%
from sklearn.datasets import make_moons


def two_trees(seed, offered):
    pair = c3.RandomForestClassifier(2, max_features=offered, random_state=seed)
    pair.fit(*make_moons(200, noise=0.3, random_state=seed))
    return [one.predict_proba(X_test)[:, 1] for one in pair.estimators_]


for offered in (2, 1):
    p = np.array([two_trees(seed, offered) for seed in range(60)])  # [set, tree, point]
    u = p - p.mean(axis=0)
    v, floor = np.mean(u**2), np.mean(u[:, 0] * u[:, 1])
    print(f"{offered} offered: v = {v:.3f}, ρ = {floor / v:.2f}, floor = {floor:.3f}")

# %% [markdown]
r"""
With one feature offered, each tree varies more, but the floor is lower. Hiding features can also add bias, above all when most are useless, so `max_features` is worth tuning. Scaling is still not needed: on Wine, a forest of 30 trees scores 0.972 with or without it.
"""

# %% [markdown] tags=["slide"]
r"""
## A test that comes free

The rows that a tree never drew are **out of bag** for it: the panel's hollow points. Predict each training row with only the trees that never saw it, and you have the **out-of-bag accuracy**. It estimates the accuracy on new data, with no extra fitting. Here is scikit-learn's forest:
"""

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(500, oob_score=True, random_state=0).fit(X, y)
print(f"training   {forest.score(X, y):.3f}")
print(f"out of bag {forest.oob_score_:.3f}")
print(f"test       {forest.score(X_test, y_test):.3f}")

# %% [markdown]
r"""
The training accuracy tells you nothing here. The out-of-bag one rests on 200 rows, so expect it to miss by about 0.02. In a small forest it tends to be too low, since each row is judged by only about a third of the trees.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "more trees overfit"

A polynomial of too high a degree overfits, and so does too deep a tree. Surely 500 trees, with thousands of leaves, must be worse still? Score the first $T$ trees of that forest, for every $T$:
"""

# %% tags=["slide", "picture", "code-apart"]
T = np.arange(1, 501)
for name, rows, labels, line in [("training", X, y, "--"), ("test", X_test, y_test, "-")]:
    p = np.array([one.predict_proba(rows)[:, 1] for one in forest.estimators_])
    average = p.cumsum(axis=0) / T[:, None]
    plt.semilogx(T, np.mean((average > 0.5) == labels, axis=1), line, c="black", label=name)
plt.gca().set(xlabel="trees T", ylabel="accuracy")
plt.gcf().set_size_inches(6.5, 3)
plt.legend(loc="center right")
c3.show("The training accuracy reaches 1. The test accuracy rises to 0.89 and levels off.")

# %% [markdown] tags=["slide"]
r"""
The training accuracy reaches 1, but the test accuracy levels off, with only small wobbles. A new tree does not try to fit what the others missed. It is one more draw from the same process, so the average just settles towards its limit. Use as many trees as you have time for.

That limit *can* overfit, because of what the trees share. If it does, change the trees: demand more rows in a leaf, or limit the depth.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Which features matter? (optional)

You can read a small tree, but not a forest. So experiment on it. Shuffle one column of the held-out rows, which cuts its link to the class, and see how far the accuracy falls. That fall is the feature's **permutation importance**. To test the idea, add a column of pure noise:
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
Shuffling finds that the noise is worth nothing. The built-in `feature_importances_` gives it credit, because that adds up the gains on the *training* rows, where deep trees split on anything.

Importance tells you what this model uses, not what causes the class. And two columns that carry the same information can cover for each other, so that each looks less important than it would alone.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Boosting (optional)

A forest grows deep trees separately, and averages away their variance. **Boosting** grows small trees one after another, and fits each to what the sum so far still gets wrong. That lowers the bias, and here more trees *can* overfit, so their number must be tuned. Boosted trees are often among the best methods for tables. Start with scikit-learn's `HistGradientBoostingClassifier`.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** At some point $x$, one tree's probability has variance 0.20. The average of a million such trees has variance 0.05. What is the variance of the average of three?
"""

# %% tags=["exercise"]
answer = ...

exercises.three_trees.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** You draw from `n` rows at random, with replacement, `draws` times. What is the exact chance that one given row is never drawn? Once it passes, try `never_drawn(200, 200)`.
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
**4. Code.** Use your `gini` to find the question of greatest gain. Try every column of `X`, and every threshold halfway between two neighbouring, different values. Some columns repeat a value.
"""

# %% tags=["exercise"]
def best_split(X, y):
    """The pair (j, c) for the best question "is X[:, j] <= c?"."""
    return ...


exercises.best_split.check(best_split)

# %% [markdown] tags=["slide", "prediction"]
r"""
Now your function chooses every question of a tree. If it is right, your numbers match the library's.

> **Predict.** Break it on purpose: add the two sides' impurities without weighting them by size, and run both cells again. What kind of question will it favour?
"""

# %% tags=["slide", "picture"] named={}
panels.your_tree(function=best_split)

# %% [markdown] tags=["slide", "explanation"] after=["panels.your_tree()", "panels.your_tree(function=exercises.unweighted_split)"] shows=["With the right function, the first cut is level and parts the points into two large groups.", "Without the weights, the first cut is upright and splits off only the orange points at the far right."]
r"""
The first picture is from a right function. Without the weights, a small pure group counts as much as a large one, so the tree splits off the edges of the data. At depth 2 the test accuracy falls from 0.884 to 0.815. By depth 4, it spends three questions on splitting off one point each.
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

- A tree greedily asks the question of greatest gain. Gini and entropy see progress that error misses.
- Its regions are boxes. It needs no scaling, but a slanted boundary costs it many leaves.
- A deep tree has low bias and high variance. Averaging $T$ trees cuts the variance to $\rho v + (1 - \rho) v/T$.
- A random forest lowers $\rho$ with bootstrap samples and random features. More trees do not make it overfit, and its out-of-bag rows test it for free.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), chapter 8, "Tree-Based Methods": pruning, trees that predict numbers, and boosting, at a gentle pace.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 15.4, "Analysis of Random Forests": the correlation between trees, and what hiding features does to the bias.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), chapter 18, "Decision Trees": why small trees generalize, and why growth has to be greedy.

For practice, try [this lesson's problems](problems/19_trees_forests_problems.ipynb).

None of these forests gets the moons' test accuracy near 1. Could any classifier? Next: [20 · One family](20_one_family.ipynb).
"""
