# %% [markdown] tags=["slide"]
r"""
# 14 · Nearest neighbours

**Can remembering replace training?**

You find a flower, and you do not know its species. So you look for the most similar flowers in your collection, and read their labels.

You will be able to write this method as a classifier, and to choose its number of neighbours and its distance.

You need [01 · The perceptron](01_perceptron.ipynb) and [04 · Bias and variance](04_bias_variance.ipynb). About 40 minutes, and 20 more for the exercises and quiz. The optional parts add 40.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import knn as exercises
from chapter3lib.panels import knn as panels
from chapter3lib.plotting.digits import draw_digits

moons = c3.datasets.moons()

# %% [markdown] tags=["slide"]
r"""
## Ask the neighbours

We want the class of a new point, which is called the **query**. Let the query be $(0, 0)$. Here are four training examples, and their straight-line distances from it.

| example | (1, 0) | (0, 2) | (−3, 0) | (3, 4) |
|---|---|---|---|---|
| class | 0 | 1 | 1 | 0 |
| distance | 1 | 2 | 3 | 5 |

The nearest example has class 0. But if the three nearest examples vote, class 1 wins by two votes to one.

This classifier is **$k$ nearest neighbours (KNN)**. You choose $k$. For each query, KNN measures the distance to every training example, finds the $k$ nearest, and predicts their most common class.
"""

# %% [markdown] tags=["slide"]
r"""
Here are these three steps on the *moons*: 200 points in two curved classes. `argsort` lists the row numbers from the nearest to the farthest, and `bincount` counts the votes for class 0 and for class 1. `argmax` picks the class with the most votes. Then scikit-learn does the same, and `predict_proba` gives each class's share of the votes.
"""

# %%
query, k = np.array([1.5, 0.7]), 5

distances = np.sqrt(((moons.X - query) ** 2).sum(axis=1))
nearest = np.argsort(distances)[:k]
votes = np.bincount(moons.y[nearest], minlength=2)
print(f"votes {votes}: class {votes.argmax()}")

# %% tags=["slide"]
from sklearn.neighbors import KNeighborsClassifier

model = KNeighborsClassifier(n_neighbors=k).fit(moons.X, moons.y)
print(f"shares {model.predict_proba([query])[0]}: class {model.predict([query])[0]}")

# %% [markdown] tags=["slide"]
r"""
## How many voters?

The next panel calls the function below whenever you change something. It fits this course's own KNN, and counts the votes for one query. `p` chooses how distance is measured: 2 means the straight-line distance.
"""

# %% tags=["function"]
from chapter3lib.panels.knn import fit_knn

# %% [markdown] tags=["slide", "prediction"] site={"when nearly all the examples vote?": "when nearly all the examples vote?\n\nIn [the web edition's playground](playground.html#model=knn&data=moons&k=1&p=2), you can also move the points."}
r"""
The colour at each point of the panel shows which class wins the vote there. The star is a query. The circle round it, called its **ball**, is just large enough to hold its $k$ neighbours. Leave $p$ at 2 for now.

> **Predict.** With $k = 1$, the training accuracy is 1.000. As you raise $k$, does the *test* accuracy go up or down? What does the boundary look like at $k = 199$, when nearly all the examples vote?
"""

# %% tags=["slide", "picture", "hide-input"] named={"k": [1, 2, 15, 199], "p": [2], "data": ["Moons", "Iris"]}
panels.neighbours(fit=fit_knn)

# %% [markdown] tags=["slide", "explanation"] after=[{"k": 15}, {"k": 199}] shows=["At k = 15 the small separate regions have gone, and one boundary curves between the two moons.", "At k = 199 the boundary is nearly straight, and cuts across both moons."]
r"""
It goes up, and then down.

| $k$ | training | test | boundary |
|---|---|---|---|
| 1 | 1.000 | 0.851 | has small regions round single points |
| 15 | 0.925 | 0.906 | follows the two moons |
| 199 | 0.710 | 0.729 | is nearly straight |

At $k = 1$, each training point is its own nearest neighbour, so the perfect training accuracy means nothing. Even a point that lies among the other class by chance gets its own region: the model overfits. At $k = 199$, far examples count as much as near ones, and the model underfits.
"""

# %% [markdown] tags=["slide", "prediction"] site={"Set $k = 2$. Drag the star until its ball holds one point of each colour, and the orange one is nearer.": "Let $k = 2$. Suppose that the star lies where its ball holds one point of each colour."}
r"""
Set $k = 2$. Drag the star until its ball holds one point of each colour, and the orange one is nearer.

> **Predict.** The two neighbours are one orange point and one blue point. The orange one is nearer. Which class wins?
"""

# %% [markdown] tags=["slide", "explanation"] after={"k": 2, "query": [1.3, 1.21]} shows="The ball holds one point of each class. The orange one is nearer, but the star lies in the blue region."
r"""
Blue wins. Both votes count the same, so the vote is a tie. Our classifier, like scikit-learn's, then picks the class with the lower number, here class 0. With two classes, an odd $k$ prevents such ties.
"""

# %% [markdown] tags=["slide"] site={"**Edit the function.** In `fit_knn`, change": "**A different function.** Suppose that in `fit_knn` we change", " Then change it back.": "", " Run that cell, and then the panel's cell, and set $k = 2$. Now the": " At $k = 2$, the"}
r"""
> **Edit the function.** In `fit_knn`, change `p=p` to `p=p, weights="distance"`, so that a nearer neighbour's vote counts for more. Run that cell, and then the panel's cell, and set $k = 2$. Now the nearer of the two neighbours always wins. So the regions are the same as at $k = 1$, and so is the test accuracy, 0.851. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
We must not use the test set to choose $k$. So we use cross-validation: we split the training rows into five parts, called *folds*. We leave out each fold in turn, and fit on the other four. Then we measure the accuracy on the fold that we left out, the *held-out* fold. `validation_curve` does this for each $k$. It returns two tables of accuracies: one for the training folds, and one for the held-out fold. Each has a row for each $k$ and a column for each fold. We plot each row's mean.
"""

# %% tags=["picture", "code-apart"]
from sklearn.model_selection import validation_curve

ks = [1, 3, 5, 9, 15, 25, 41, 65, 101, 159]
train, held_out = validation_curve(
    KNeighborsClassifier(), moons.X, moons.y,
    param_name="n_neighbors", param_range=ks, cv=c3.datasets.folds(),
)
_, ax = plt.subplots(figsize=(6, 2.8))
ax.semilogx(ks, train.mean(axis=1), "o--", color="grey", label="training folds")
ax.semilogx(ks, held_out.mean(axis=1), "o-", color="black", label="held-out fold")
ax.set(xlabel="k", ylabel="accuracy", xticks=ks, xticklabels=ks)
ax.minorticks_off()
ax.legend(loc="lower left")
c3.show("Held-out accuracy is about 0.9 from k = 5 to k = 41, and falls for large k.")

# %% [markdown]
r"""
Every $k$ that we tried from 5 to 41 has a held-out accuracy of about 0.9, so any of them is a good choice.
"""

# %% [markdown] tags=["slide"]
r"""
## What does "near" mean?

There is more than one way to measure distance. Take the points $(0, 0)$ and $(3, 4)$. They differ by 3 in the first feature, and by 4 in the second. We call these differences, without any minus sign, the **gaps**.

- The straight-line distance is $\sqrt{3^2 + 4^2} = 5$. This is the **Euclidean** distance.
- If you may move only along the axes, the distance is $3 + 4 = 7$. This is the **Manhattan** distance.

Both follow one rule. Raise each gap to a power $p$, add the results, and take the $p$-th root. This is the **Minkowski distance** between two points $x$ and $x'$, where $j$ counts the features:

$$\mathrm{dist}_p(x, x') = \Big(\sum_j \lvert x_j - x'_j\rvert^{\,p}\Big)^{1/p}.$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
For our two points, $p = 1$ gives 7, and $p = 2$ gives 5. With $p = 3$, we get $(27 + 64)^{1/3} = 4.50$. We always use $p \ge 1$.

In the next panel, the star is one point. The left plot shows its differences from the origin, with their signs. The right plot shows its distance from the origin for each $p$.

> **Predict.** At $p = 2$, the points at distance 1 from the origin form a circle. What shape do they form at $p = 1$? And when $p$ is very large?
"""

# %% tags=["slide", "picture", "hide-input"] named={"p": [1, 2]}
panels.unit_ball()

# %% [markdown] tags=["slide", "explanation"] after=[{"p": 1}, "(panel := panels.unit_ball()).set(p=np.inf) or panel"] shows=["At p = 1 the points at distance 1 form a diamond, with its corners on the axes.", "At p = ∞ the points at distance 1 form a square, with its sides along the axes."]
r"""
They form a diamond at $p = 1$, and a square at $p = \infty$. The higher the power, the more the largest gap counts. We write $p = \infty$ for the limit as $p$ grows. There, the distance is just the largest gap: 4 for $(0, 0)$ and $(3, 4)$. So a different $p$ can give a query different neighbours.
"""

# %% [markdown] tags=["slide"]
r"""
## Features with different units

Two people differ by 0.3 metres in height, and by 500 grams in weight. Their Euclidean distance is 500.0001, so height is almost ignored. A feature whose values spread widely has large gaps, and it decides who the neighbours are.

Standardizing subtracts each feature's mean and divides by its standard deviation, so the features get the same spread. We try it with $k = 1$ on two real data sets. *Wine* has 13 chemical measurements on very different scales. *Digits* has small images of handwritten digits, whose 64 features each measure the ink in one pixel: how dark it is. `cross_val_score` gives the accuracy on each held-out fold.
"""

# %% tags=["slide"]
from sklearn.datasets import load_digits, load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

raw = KNeighborsClassifier(n_neighbors=1)
scaled = make_pipeline(StandardScaler(), raw)

for name, data in [("wine", load_wine()), ("digits", load_digits())]:
    X, y, cv = data.data, data.target, c3.datasets.folds()
    before, after = (cross_val_score(m, X, y, cv=cv).mean() for m in (raw, scaled))
    print(f"{name:<6}  as recorded {before:.3f}, standardized {after:.3f}")

# %% [markdown] tags=["slide"]
r"""
On Wine, standardizing raises the accuracy from 0.719 to 0.955. On the digits, it goes from 0.988 down to 0.973. Some pixels at the side of the image are nearly always blank, so their standard deviation is tiny. Dividing by it turns a little ink into a huge gap.

**Standardize when the features have different units.** When they share one unit, let cross-validation decide.
"""

# %% [markdown] tags=["slide"]
r"""
## What KNN stores

The perceptron is **parametric**: it learns a fixed number of weights, and then it no longer needs the training data. KNN is **non-parametric**: the more examples there are, the more it stores.

Training KNN only stores the examples. The work comes when you predict. Our search measures the distance to every example, and is called a **brute-force** search. With ten times as many examples, each prediction takes about ten times as long.
"""

# %% [markdown] tags=["slide"]
r"""
## The neighbours of a handwritten digit

Each digit is an image of 8 × 8 pixels. Two images are near each other if they have similar amounts of ink in the same pixels. We store 70% of the images, and test on the others with $k = 5$. `stratify=y` gives each digit about the same share in both sets. `wrong` lists the row numbers of the misclassified test images.
"""

# %%
from sklearn.model_selection import train_test_split

X, y = load_digits(return_X_y=True)
X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
model = c3.KNeighborsClassifier(n_neighbors=5).fit(X, y)
wrong = np.flatnonzero(model.predict(X_test) != y_test)
print(f"{len(wrong)} of the {len(y_test)} test images are misclassified")

# %% [markdown] tags=["slide"]
r"""
Each row below starts with a query. Then come its five neighbours, nearest first, with their labels. `kneighbors` returns distances and row numbers, so `[1][0]` takes the row numbers for our one query.
"""

# %% tags=["picture", "code-apart"]
rows, captions = [], []
for i in (0, wrong[0]):
    nearest = model.kneighbors(X_test[[i]])[1][0]
    rows.append([X_test[i], *X[nearest]])
    captions.append([f"query: {y_test[i]}", *y[nearest]])
draw_digits(rows, ["Classified correctly", "Misclassified"], captions)
c3.show("A handwritten 1, whose neighbours are 1, 1, 1, 4 and 1. A 2, with 2, 2, 1, 1 and 1.")

# %% [markdown]
r"""
The first query is a 1, and four of its five neighbours agree. The second is a 2. Its two nearest neighbours are also 2s, but the next three are 1s with ink in similar places, and they win the vote. KNN knows nothing about the shapes of digits. It only compares pixels, and that is enough for 98% of the test images.
"""

# %% [markdown] tags=["slide", "optional", "prediction"] site={"Click in the middle of a blue cell to add an orange point.": "Suppose that we add an orange point in the middle of a blue cell."}
r"""
## The cells of one neighbour (optional)

Let $k = 1$, and use the Euclidean distance. The **Voronoi cell** of an example is the region that is nearer to it than to any other example.

The points that are equally far from two examples form a straight line. (Set the panel to two examples to see it.) So the cells have straight sides. The decision boundary consists of the sides between cells of different classes.

Click in the middle of a blue cell to add an orange point.

> **Predict.** Which cells change when an example is added? Then go to 200 examples. Can any of them be removed without moving the boundary? Tick the box to see.
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"n": [2, 10, 200], "thinned": [false, true]}
panels.cells()

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"points": [["added", [0.6, 1.3], 1]]}, {"n": 200, "thinned": true}] shows=["A new orange point at the top has its own cell, cut from the cells around it. The cells further away are as before.", "Of 200 examples, only those along the boundary are kept. Grey crosses mark the dropped ones."]
r"""
Only the cells next to the new example get smaller. KNN can use a new example at once, without any new training.

You can drop 112 of the 200. These are the examples whose cells touch only cells of their own class. When we remove them, their space goes to other examples of the same class. The other 88 give the same regions, and so the same test accuracy, 0.851. Like an SVM's support vectors, these examples are enough to fix the boundary.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Should every vote count the same? (optional)

With **distance weights**, each neighbour's vote has the weight $1/\mathrm{dist}$. The class with the largest total weight wins. If some examples are at distance 0, only they vote.

In our first table, with $k = 3$, class 0 has the weight $1/1 = 1$. Class 1 has $1/2 + 1/3 = 0.83$. So class 0 now wins.

Here is the query on the moons again, by hand and from our classifier. scikit-learn's classifier takes the same argument.
"""

# %% tags=["slide", "optional"]
nearest = np.argsort(distances)[:k]
totals = np.bincount(moons.y[nearest], weights=1 / distances[nearest], minlength=2)
print("by hand:", (totals / totals.sum()).round(3))

model = c3.KNeighborsClassifier(k, weights="distance").fit(moons.X, moons.y)
print("library:", model.predict_proba([query])[0].round(3))

# %% [markdown] tags=["optional", "prediction"]
r"""
> **Predict.** At $k = 199$, equal (*uniform*) votes give a nearly straight boundary. Will it follow the moons with distance weights? And what will the training accuracy be, as you then lower $k$?
"""

# %% tags=["optional", "slide", "picture", "hide-input"] named={"k": [15, 199], "weights": ["uniform", "distance"]}
panels.weighted()

# %% [markdown] tags=["slide", "optional", "explanation"] after={"weights": "distance"} shows="With distance weights at k = 199 the boundary curves between the two moons again, and the star goes to the orange class."
r"""
The boundary follows the moons again. The test accuracy goes from 0.729 to 0.894, because the far neighbours now have small weights. But weights do not always help: at $k = 15$ equal votes score 0.906, and weighted ones 0.898.

The training accuracy is 1.000 at every $k$. Each training point is at distance 0 from itself, so only its own vote counts. (The region that it wins may be too small to see.) As with $k = 1$, this perfect accuracy tells you nothing.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### More about ties

With three classes, an odd $k$ does not prevent a tie: five votes can still split 2 : 2 : 1.

Two examples can also be equally far from the query, when only one of them fits among the $k$ nearest. Our classifier takes the earlier row of the data. scikit-learn's choice depends on how it searches.

This happens on Iris. One test flower has the same measurements as two training flowers of different species. At $k = 1$, we score 0.978 where scikit-learn scores 0.956. That is why the line of code under the first panel uses our classifier for Iris.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Does p matter? (optional)

A true distance obeys the **triangle inequality**: going through a third point is never shorter than going directly. The Minkowski distance obeys it for every $p \ge 1$.

> **A common mistake** is to call the formula a distance for $p < 1$ too. It still gives a number, but the triangle inequality fails. Here we go from $(0, 0)$ to $(1, 1)$, directly or by the corner $(1, 0)$.
"""

# %% tags=["slide", "optional"]
def minkowski(a, b, p):
    return (np.abs(np.subtract(a, b)) ** p).sum() ** (1 / p)


start, corner, end = (0, 0), (1, 0), (1, 1)
for p in (2, 1, 0.5):
    detour = minkowski(start, corner, p) + minkowski(corner, end, p)
    print(f"p = {p:<3}  direct {minkowski(start, end, p):.2f}, by the corner {detour:.2f}")

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
> **Predict.** Here is Iris, with $k = 5$. As you raise $p$ from 1 to ∞, how much does the test accuracy change?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"k": [5], "p": [1, 2], "data": ["Iris"]}
panels.neighbours(data="Iris", k=5)

# %% [markdown] tags=["slide", "optional", "explanation"] after={"p": 1} shows="At p = 1 the ball round the star is a diamond, and the three regions have hardly moved."
r"""
It does not change: it is 1.000 at every $p$ on the slider. The ball changes its shape, and 30 of the 45 test flowers have different neighbours at $p = 1$ and at $p = \infty$. But the same species still wins each vote.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
Now we make harder data: 600 rows with 20 features. Each feature is the class, 0 or 1, plus normal noise with standard deviation 1. But one value in ten also gets a **spike**: extra noise with standard deviation 10, as from a faulty sensor. We train on 70% of the rows, test on the rest, and average over 20 such data sets.

The curve shows the test accuracy at each $p$. The bars show how much each feature adds to the distance between two rows of the same class.

> **Predict.** What happens to the bars as $p$ grows? Would the curve look the same without the spikes?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"k": [5], "p": [1, 2], "spiky": [false, true]}
panels.spikes()

# %% [markdown] tags=["slide", "optional", "explanation"] after=["(panel := panels.spikes()).set(p=np.inf) or panel", {"spiky": false}] shows=["At p = ∞ one feature with a spike makes up the whole distance, and the accuracy is at its lowest.", "Without the spikes the curve is flat, close to 1."]
r"""
With $k = 5$, the accuracy is 0.91 at $p = 1$, 0.76 at $p = 2$ and 0.62 at $p = \infty$. With a high power, the largest gap decides the distance. That gap nearly always comes from a spike, which says nothing about the class. At $p = 1$, the features without a spike still count.

Without the spikes, every $p$ reaches 0.97 or 0.98. On other data another $p$ can be best, so choose it by cross-validation.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## A faster search: the KD-tree (optional)

Can we find the nearest neighbour without measuring every distance? Take four points on a line: 1, 2, 7 and 9. We cut them into two halves at the value 4.5, their median. Such a cut is called a **split**.

The query 3 lies in the left half. There, its nearest point is 2, at distance 1. The split is at distance 1.5, and every point in the right half is at least that far away. So we can skip the right half.

A **KD-tree** ("K-dimensional tree") repeats this idea. It splits the points at the median of the feature with the largest range. Then it splits each half in the same way, until every box holds only a few points.
"""

# %% [markdown] tags=["slide", "optional", "prediction"] site={"Drag the star to different places.\n\n": ""}
r"""
The tree is built once. For each query, it does this:

1. Find the smallest box that holds the query, and measure the distances to its points.
2. Go back through the splits that made this box, from the last to the first. Skip the other side of a split if the split is farther away than the $k$-th nearest point found so far. Otherwise, search that side too.

A skipped point cannot be among the $k$ nearest, so the answer is exact.

Drag the star to different places.

> **Predict.** There are 200 points. What is the smallest number of distances that the tree measures for one query? Where does it measure the most?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={}
panels.tree_search()

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"query": [1.69, -0.76]}, {"query": [-0.44, 0.66]}] shows=["At the lower right, the ball fits inside one box, and only that box's 12 points are measured.", "Where several splits meet, seven boxes are opened and 88 points are measured."]
r"""
As few as 12. When the ball fits inside one box, the tree measures only the points in that box. Where several splits meet, the number can pass 80.

The search may open a box that the final ball does not touch. The ball is larger early in the search. Also, the rule uses the distance to the split, and the box itself may be farther away.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Misconception: "KD-trees always help"

We put 10,000 random points in a square, and then in cubes with more and more dimensions. $m$ is the number of features. How many distances does the tree compute to find 5 neighbours?
"""

# %% tags=["optional"]
random = np.random.RandomState(0)
for m in (2, 5, 10, 20):
    tree = c3.KDTree(random.rand(10_000, m))
    counts = [len(rows) for rows in tree.measured(random.rand(20, m), k=5)]
    print(f"{m:2} features: {np.mean(counts):6,.0f} distances per query")

# %% [markdown] tags=["slide", "optional"]
r"""
With two features, it computes 29 instead of 10,000. With twenty, it computes all of them, so the tree saves nothing.

In many dimensions, even the nearest points are far away. A small cube that holds 5 of the 10,000 points needs sides of length $(5/10{,}000)^{1/m}$. That is 0.02 of the full range for $m = 2$, but 0.68 for $m = 20$. So the ball crosses nearly every split.

This is called the **curse of dimensionality**. It also harms the vote, because a far neighbour may not be similar to the query.

What matters is the number of directions in which the data really spread. Real features often change together. That is why KNN works on the digits, with 64 features.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A training set has 60 points of class A and 40 of class B. What is KNN's training accuracy with $k = 100$? Give a share from 0 to 1.
"""

# %% tags=["exercise"]
answer = ...

exercises.everyone_votes.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** For which $p$ are $(1, 1)$ and $(1.5, 0)$ at the same Minkowski distance from the origin? Solve it on paper, and give $p$ to two decimals.
"""

# %% tags=["exercise"]
answer = ...

exercises.crossover.check(answer)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write KNN with equal votes. It should work for any $k$, any finite $p \ge 1$, and any number of features and classes. The labels are whole numbers from 0 up. You may assume that there are no ties.
"""

# %% tags=["exercise"]
def knn_predict(X, y, queries, k, p):
    """One predicted label per row of `queries`."""
    return ...


exercises.knn_predict.check(knn_predict)

# %% [markdown] tags=["slide", "optional", "prediction"] site={"with your function's prediction": "with the prediction of the exercise's solution", "where your answer is": "where that prediction is", "\n\nTo try it, change your function, and run its cell and the panel's cell again.": ""}
r"""
### See your function's regions (optional)

The panel divides the plane into small tiles, and colours each one with your function's prediction. The grey lines are the library's boundaries. A cross marks each tile where your answer is not a winner of the vote.

> **Predict.** Suppose that a function returns the *mean* of the neighbours' labels, rounded. With only the classes 0 and 1, that is the winner of the vote. With three classes, which boundary will be most wrong?

To try it, change your function, and run its cell and the panel's cell again.
"""

# %% tags=["slide", "optional", "picture"] named={}
panels.your_vote(function=knn_predict)

# %% [markdown] tags=["slide", "optional", "explanation"] after=["panels.your_vote()", "panels.your_vote(function=lambda X, y, queries, k, p: y[c3.KNeighborsClassifier(k, p).fit(X, y).kneighbors(queries)[1]].mean(axis=1).round())"] shows=["With the right function the three colours meet on the grey boundary, and there are no crosses.", "With the mean label, a stripe of class 1, full of crosses, runs between classes 0 and 2."]
r"""
The first picture comes from a correct function. With the mean, a stripe of class 1 appears between classes 0 and 2, because the mean of 0 and 2 is 1. This happens even where no neighbour has class 1.

**Labels are names, not amounts.** Taking the mean is right when you predict an amount, such as a temperature. That method is called KNN *regression*.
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

- KNN stores every example, and lets the $k$ nearest vote. A brute-force search measures the distance to all of them.
- Too small a $k$ overfits, and too large a $k$ underfits. Choose $k$ by cross-validation.
- The distance is part of the model. Standardize features whose units differ.

From the optional parts:

- With $k = 1$, the regions are made of Voronoi cells. An example's cell is the region that is nearer to it than to any other example.
- A KD-tree finds the same neighbours. It usually skips most of the points, if there are many points and few dimensions.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), section 14.3, "k nearest neighbor": KNN on documents.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 2.5, "Local Methods in High Dimensions": KNN with many features.
- The same book, *The Elements of Statistical Learning*, section 13.3, "k-Nearest-Neighbor Classifiers": a distance made for handwritten digits.

For practice, try [this lesson's problems](problems/14_knn_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
This is the last lesson of the core course. Next: [15 · Your own data](15_your_own_data.ipynb).
"""
