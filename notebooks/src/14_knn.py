# %% [markdown] tags=["slide"]
r"""
# 14 · Nearest neighbours

**Can remembering replace training?**

You find a flower that you cannot name. So you lay it beside the most similar ones in your collection, and read their labels.

You will be able to write this classifier, choose its number of neighbours and its distance, and say when a tree speeds up its search.

You need [01 · The perceptron](01_perceptron.ipynb) and [04 · Bias and variance](04_bias_variance.ipynb). About 55 minutes, and 20 more for the exercises and quiz. The optional parts add 15.
"""

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import knn as exercises
from chapter3lib.panels import knn as panels

moons = c3.datasets.moons()

# %% [markdown] tags=["slide"]
r"""
## Ask the neighbours

Here is a whole classifier, called **$k$ nearest neighbours (KNN)**. Choose a number $k$ and a way to measure distance, and keep all $n$ training examples. When a new point comes, the **query**:

1. measure its distance to every example;
2. find the $k$ nearest;
3. let them vote.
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

You met this classifier in [00 · Start here](00_start_here.ipynb); now you can say which $k$ to trust. The next panel calls this function each time that you move a slider or a point. It draws the model and the votes that the function returns, and shows the numbers.
"""

# %% tags=["function"]
from chapter3lib.panels.knn import fit_knn

# %% [markdown] tags=["slide", "prediction"]
r"""
Hold a vote at every spot in the plane, and you get the regions below. The star is a query. Drag it about: the circle round it, its **ball**, grows and shrinks to hold $k$ neighbours. Leave $p$ at 2 for now.

> **Predict.** With $k = 1$ the training accuracy is a perfect 1.000. As you raise $k$, does the *test* accuracy go up or down? And what is left of the boundary at $k = 199$, when all but one of the 200 points vote?
"""

# %% tags=["slide", "picture", "hide-input"] named={"k": [1, 2, 15, 199], "p": [2], "data": ["Moons", "Iris"]}
panels.neighbours(fit=fit_knn)

# %% [markdown] tags=["slide", "explanation"] after=[{"k": 15}, {"k": 199}] shows=["At k = 15 the islands have gone, and one boundary winds between the two moons.", "At k = 199 the boundary is nearly straight, and cuts across both moons."]
r"""
It goes up, and then down.

| $k$ | training | test | boundary |
|---|---|---|---|
| 1 | 1.000 | 0.851 | islands round the stray points |
| 15 | 0.925 | 0.906 | follows the two moons |
| 199 | 0.710 | 0.729 | has lost the moons' shape |

At $k = 1$ the perfect accuracy means nothing, because each training point is its own nearest neighbour. The model copies the noise: it overfits (variance, in the words of lesson 04). More voters outvote the noise, until the ball is so large that it holds both moons, and the model underfits (bias). The classes have 100 points each, so at $k = 199$ the one point that is left out, the *farthest*, decides the vote.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** Set $k = 2$, and drag the star until its ball holds one blue point and one orange one, with the orange one nearer. Who wins?
"""

# %% [markdown] tags=["slide", "explanation"] after={"k": 2, "query": [1.3, 1.21]} shows="The ball holds one point of each class. The orange one is nearer, yet the star lies in the blue region."
r"""
Blue. Both votes count the same, so some rule has to break the 1 : 1 tie. Ours, like scikit-learn's, picks the class that sorts first, here class 0. With only two classes, an odd $k$ prevents such ties. With three, five votes can still split 2 : 2 : 1.
"""

# %% [markdown] tags=["slide"]
r"""
> **Edit the function.** In `fit_knn`, change `p=p` to `p=p, weights="distance"`, so that a nearer neighbour's vote counts for more. Run that cell, and then the panel's cell, and set $k = 2$. Now the nearer of the two neighbours always wins. So the regions are the same as at $k = 1$, and so is the test accuracy, 0.851. Then change it back.
"""

# %% [markdown] tags=["slide"]
r"""
Distances can tie too, for the last of the $k$ places. We give it to the earlier row of the data; scikit-learn's choice depends on how it searches. That is why the code under the panel uses our classifier on Iris. There one test flower has the same measurements as two training flowers of different species, and at $k = 1$ we score 0.978 where scikit-learn scores 0.956.
"""

# %% [markdown] tags=["slide"]
r"""
Cross-validation finds a good $k$ without a look at the test set:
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
Anything from 5 to 41 reaches about 0.9. The held-out curve barely shows the overfitting at $k = 1$; its gap to the training curve does. A *large* $k$ smooths the boundary, as a strong penalty does.
"""

# %% [markdown] tags=["slide"]
r"""
The perceptron is **parametric**: it reduces the data to a fixed number of weights, and can then throw the data away. KNN is **non-parametric**: what it stores grows with $n$. More exactly it is **instance-based**, or *lazy* (lesson 13's *memory-based*): the examples are the model, and all the work waits for the query. Lesson 12's RBF SVM is non-parametric too, since it keeps its support vectors.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## The cells of one neighbour

With $k = 1$, each example owns all the spots that are nearer to it than to any other example: its **Voronoi cell**. In straight-line distance, the spots equally far from two examples form a straight line, at right angles to the segment between them. (Slide down to two examples to see it.) So the cells have straight sides, and the boundary is made of the sides between cells of different classes.

> **Predict.** Click to add an orange point deep in a blue cell: which cells change? Then go to 200 examples. Could you drop any of them without moving the boundary at all? Tick the box to see.
"""

# %% tags=["slide", "picture", "hide-input"] named={"n": [2, 10, 200], "thinned": [false, true]}
panels.cells()

# %% [markdown] tags=["slide", "explanation"] after=[{"points": [["added", [0.6, 1.3], 1]]}, {"n": 200, "thinned": true}] shows=["A new orange point at the top has its own cell, cut from the cells around it. The cells further away are as before.", "Of 200 examples, only those along the boundary are kept. Grey crosses mark the dropped ones."]
r"""
The new point takes its cell from the cells around it, and nothing else moves. **A new example counts at once**, with nothing to solve again.

You can drop 112 of the 200. A cell that touches only its own class adds no side to the boundary, and when its example goes, that class shares out the space. The other 88 give the same regions, and so the same test accuracy, 0.851. They play the part that support vectors play in an SVM.
"""

# %% [markdown] tags=["optional", "slide"]
r"""
## Should every vote count the same? (optional)

With **distance weights**, a neighbour at distance $\rho_i$ has the weight $1/\rho_i$, and the class with the most weight wins. If some examples lie on the query itself, only they vote. Here is the first query again, from the formula and from our classifier; scikit-learn's takes the same argument.
"""

# %% tags=["optional"]
totals = np.bincount(moons.y[nearest], weights=1 / distances[nearest], minlength=2)
print("by hand:", (totals / totals.sum()).round(3))

model = c3.KNeighborsClassifier(k, weights="distance").fit(moons.X, moons.y)
print("library:", model.predict_proba([query])[0].round(3))

# %% [markdown] tags=["optional", "prediction"]
r"""
> **Predict.** At $k = 199$, equal (*uniform*) votes lose the moons. Will distance weights bring them back? And what will the training accuracy be, as you then lower $k$?
"""

# %% tags=["optional", "slide", "picture", "hide-input"] named={"k": [15, 199], "weights": ["uniform", "distance"]}
panels.weighted()

# %% [markdown] tags=["optional", "slide", "explanation"] after={"weights": "distance"} shows="With distance weights at k = 199 the boundary bends between the two moons again, and the star goes to the orange class."
r"""
They come back: the test accuracy goes from 0.729 to 0.894, because the many far votes are now weak. So too large a $k$ does less harm. It is not a sure gain, though: at $k = 15$ equal votes score 0.906, and weighted ones 0.898.

The training accuracy is 1.000 at every $k$. Each training point is at distance 0 from itself, and takes the whole vote; a stray point's island may be too small to see. As with $k = 1$, that perfect score tells you nothing.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## What does "near" mean?

The straight-line distance is one of a family. The **Minkowski distance** of order $p$ takes the gap in each feature $j$, raises it to the power $p$, adds up, and undoes the power:

$$\mathrm{dist}_p(x, x') = \Big(\sum_j \lvert x_j - x'_j\rvert^{\,p}\Big)^{1/p}.$$

Here $x_j$ is feature $j$ of the point $x$, not a whole point. With $p = 2$ this is Pythagoras, the **Euclidean** distance. With $p = 1$ it is the sum of the gaps, the **Manhattan** distance: a walk along a grid of streets.

> **Predict.** At $p = 2$, the points at distance 1 from the origin form a circle. What shape do they form at $p = 1$? And as $p \to \infty$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"p": [1, 2]}
panels.unit_ball()

# %% [markdown] tags=["slide", "explanation"] after=[{"p": 1}, "(panel := panels.unit_ball()).set(p=np.inf) or panel"] shows=["At p = 1 the points at distance 1 form a diamond, with its corners on the axes.", "At p = ∞ the points at distance 1 form a square, with its sides along the axes."]
r"""
A diamond swells through the circle into a square. The higher the power, the more the largest gap outweighs the others, until at $p = \infty$ the distance *is* the largest gap. So $p$ chooses between "many small differences add up" and "only the worst difference counts".
"""

# %% [markdown] tags=["slide"]
r"""
A true distance, or **metric**, obeys the **triangle inequality**: a detour through a third point is never shorter than the direct way. Minkowski's does, for every $p \ge 1$.

> **A common slip** is to call the formula a distance for $p < 1$ too. It still gives a number, but the triangle inequality fails:
"""

# %%
def minkowski(a, b, p):
    return (np.abs(np.subtract(a, b)) ** p).sum() ** (1 / p)


start, corner, end = (0, 0), (1, 0), (1, 1)
for p in (2, 1, 0.5):
    detour = minkowski(start, corner, p) + minkowski(corner, end, p)
    print(f"p = {p:<3}  direct {minkowski(start, end, p):.2f}, by the corner {detour:.2f}")

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
## Does $p$ matter? (optional)

> **Predict.** Here is Iris, with $k = 5$. As you drag $p$ from 1 to ∞, how much does the test accuracy change?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"k": [5], "p": [1, 2], "data": ["Iris"]}
panels.neighbours(data="Iris", k=5)

# %% [markdown] tags=["slide", "optional", "explanation"] after={"p": 1} shows="At p = 1 the ball round the star is a diamond, and the three regions have hardly moved."
r"""
Not at all: it is 1.000 at every $p$ on the slider. The ball changes shape, and 30 of the 45 test flowers have a different set of neighbours at the two ends. But the same species still wins each vote.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
Now for harder data: 600 rows of 20 features. Each feature is normal with standard deviation 1, and its mean is the class, 0 or 1, so each carries a little evidence. But the sensor is faulty: one entry in ten gets a **spike**, extra noise with standard deviation 10. We train on 70% of the rows, test on the rest, and average over 20 such data sets.

> **Predict.** The curve is the test accuracy at each $p$. The bars show which features make up the distance between two rows of the same class. What happens to the bars as $p$ grows? Would the curve look the same without the spikes?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"k": [5], "p": [1, 2], "spiky": [false, true]}
panels.spikes()

# %% [markdown] tags=["slide", "optional", "explanation"] after=["(panel := panels.spikes()).set(p=np.inf) or panel", {"spiky": false}] shows=["At p = ∞ one spiked feature makes up the whole distance, and the accuracy is at its lowest.", "Without the spikes the curve is flat, close to 1."]
r"""
With $k = 5$, the accuracy is 0.91 at $p = 1$, 0.76 at $p = 2$ and 0.62 at $p = \infty$. A high power hands the whole distance to the largest gap, and the largest gap between two rows is nearly always a spike, which says nothing about the class. At $p = 1$ the features without a spike still count. Untick **spikes**, and every $p$ reaches 0.97 or 0.98. Here $p = 1$ loses next to nothing and resists spikes. On other data another $p$ can win, so let cross-validation choose.
"""

# %% [markdown] tags=["slide"]
r"""
## Mind the units

A feature whose values spread widely has large gaps, and can drown the others. The Wine data hold 13 chemical measurements on wines of three grape varieties. One, proline, runs into the hundreds and beyond; most of the others stay below 10. The digits are small images of handwriting, whose 64 features all measure ink, from 0 to 16.
"""

# %%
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
KNN learns no weights for the features, so your units *are* its weights. On Wine, standardizing takes 1-NN from 0.719 to 0.955. On the digits it takes it from 0.988 down to 0.973: a pixel at the rim is nearly always blank, and dividing by its tiny standard deviation turns a speck of ink into a huge gap.

**Standardize when the units differ,** and do it before you tune $k$ or $p$. When the features share a unit, let cross-validation decide.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## The price of remembering

Training only stores the data, and you pay later. With $m$ features, KNN stores $n \times m$ numbers, and the *brute-force* search that we wrote reads them all for every query. Ten times the data means ten times the memory, and about ten times the wait.

A **KD-tree** ("K-dimensional") tries to do less. Once, in advance, it cuts the points in half at the median (middle value) of the feature with the largest range. That cut is a **split**. Then it splits each half, and so on, until every box holds only a few points. To answer a query:

1. start in the smallest box that holds the query, and measure the points in it;
2. move out to ever larger boxes, and look beyond each split only if the split is no farther than the $k$-th nearest point found so far.

Whatever lies beyond a split is at least as far away as the split itself, so skipping it loses nothing. The answer is exact.

> **Predict.** Move only the star. Of the 200 points, how few can you make the tree measure, and how many?
"""

# %% tags=["slide", "picture", "hide-input"] named={}
panels.tree_search()

# %% [markdown] tags=["slide", "explanation"] after=[{"query": [1.69, -0.76]}, {"query": [-0.44, 0.66]}] shows=["At the lower right, the ball fits inside one box, and only that box's 12 points are measured.", "Where several splits meet, seven boxes are opened and 88 points are measured."]
r"""
As few as 12: when the ball fits inside one box, that box is all the tree needs. Where splits meet, the count can pass 80. The search may even open a box that the final ball does not touch: the ball starts larger, and the rule measures only to the split, not to the box.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "KD-trees always help"

Scatter 10,000 points evenly in a square, a cube, and on into more dimensions. How many distances does the tree compute to find 5 neighbours?
"""

# %%
random = np.random.RandomState(0)
for m in (2, 5, 10, 20):
    tree = c3.KDTree(random.rand(10_000, m))
    counts = [len(rows) for rows in tree.measured(random.rand(20, m), k=5)]
    print(f"{m:2} features: {np.mean(counts):6,.0f} distances per query")

# %% [markdown] tags=["slide"]
r"""
In two dimensions, 29 instead of 10,000. In twenty, all of them, and the walk through the tree is extra. The trouble is that, with points spread over many dimensions, even the nearest are far away. A small cube that holds 5 of the 10,000 points needs a side of $(5/10{,}000)^{1/m}$. That is 0.02 of the full range for $m = 2$, but 0.68 for $m = 20$, so the neighbourhood crosses nearly every split. This is the **curse of dimensionality**, and it harms the vote as well as the search: a neighbour that far away need not be much like the query.

What counts is how many directions the data really spread in. Real features often move together, and so 1-NN can still read digits from 64 of them.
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
**2. Derive.** For which $p$ are $(1, 1)$ and $(1.5, 0)$ equally far from the origin? Solve it on paper, and give $p$ to two decimals.
"""

# %% tags=["exercise"]
answer = ...

exercises.crossover.check(answer)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write KNN with equal votes, for any $k$, any finite $p \ge 1$, and any number of features and classes. The labels are whole numbers from 0 up, and you may assume that there are no ties.
"""

# %% tags=["exercise"]
def knn_predict(X, y, queries, k, p):
    """One predicted label per row of `queries`."""
    return ...


exercises.knn_predict.check(knn_predict)

# %% [markdown] tags=["slide", "prediction"]
r"""
Now your function colours the plane, tile by tile. The library's boundary is grey, and a cross marks each tile where your answer is not a winner of the vote.

> **Predict.** Break it on purpose: return the *mean* of the neighbours' labels, rounded. With two classes, 0 and 1, that is the majority. Which of these three boundaries will suffer most?
"""

# %% tags=["slide", "picture"] named={}
panels.your_vote(function=knn_predict)

# %% [markdown] tags=["slide", "explanation"] after=["panels.your_vote()", "panels.your_vote(function=lambda X, y, queries, k, p: y[c3.KNeighborsClassifier(k, p).fit(X, y).kneighbors(queries)[1]].mean(axis=1).round())"] shows=["With the right function the three colours meet on the grey boundary, and there are no crosses.", "With the mean label, a stripe of class 1, full of crosses, runs between classes 0 and 2."]
r"""
The first picture is from a right function. With the mean, a stripe of class 1 opens between classes 0 and 2, even where no neighbour is of class 1: the mean of 0 and 2 is 1. **Labels are names, not amounts.** Averaging the neighbours is right when the target is a quantity, such as a price. That is KNN *regression*.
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

- KNN keeps every example, and lets the $k$ nearest vote. New examples count at once, and by brute force every query pays for the whole data set.
- A small $k$ copies the noise, and a large $k$ blurs the shape. Choose it by cross-validation. The regions of 1-NN are made of Voronoi cells.
- The distance is part of the model. Standardize features whose units differ.
- A KD-tree finds the same neighbours. It usually skips most of the points if they are many, and spread in few dimensions.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), section 14.3, "k nearest neighbor": Voronoi cells, and KNN on documents.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 2.5, "Local Methods in High Dimensions": the curse of dimensionality, with numbers.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 13.3, "k-Nearest-Neighbor Classifiers": KNN at work, and a distance made for handwritten digits.

For practice, try [this lesson's problems](problems/14_knn_problems.ipynb).

Next: [15 · Your own data](15_your_own_data.ipynb).
"""
