# %% [markdown] tags=["slide"]
r"""
# 10 · More than two classes

**How can two-class models choose among many classes?**

There are three species of iris and ten digits, but an SVM separates only two classes. So we train several SVMs, and combine their answers. You will be able to do this in two ways, say how each can fail, and compare their training times.

You need logistic regression from [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), and the soft-margin SVM from [09 · Slack](09_slack.ipynb). About 35 minutes, and 25 more for the exercises and quiz. The optional parts add 10.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import multiclass as exercises
from chapter3lib.panels import multiclass as panels

iris = c3.datasets.iris()

# %% [markdown] tags=["slide"]
r"""
## One against the rest

Train one model for each class. The model for setosa gives the label $t = +1$ to setosa, and $t = -1$ to all other flowers. The models for versicolor and virginica are built in the same way. This is **one-vs-rest** (OvR).

A new flower gets one score from each model. We predict the class with the highest score, even if that score is negative.

| | setosa's score | versicolor's score | virginica's score | prediction |
|---|---|---|---|---|
| first flower | 1.5 | −1.0 | −2.0 | setosa |
| second flower | −1.8 | −1.0 | −1.3 | versicolor |
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In symbols, number the $M$ classes from 0: setosa is 0, versicolor is 1, and virginica is 2. Class $k$ has its own weights $w_k$, its own intercept $b_k$, and the score $z_k = w_k \cdot x + b_k$. The prediction is $\arg\max_k z_k$, which means "the $k$ whose score is largest".

The panel uses three linear SVMs. On the left, the colour shows the prediction. A thin coloured line shows where one model's score is 0, if it is 0 anywhere in the picture. On the right are the three scores along the purple diagonal line. The highest is drawn thick.

> **Predict.** At $C = 0.1$, versicolor's region is very thin. You raise $C$ to 10. Does that region grow? Which of the three scores will change?
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.1, 10]}
panels.walk()

# %% [markdown] tags=["slide", "explanation"] after={"C": 10} shows="At C = 10 versicolor has a wide band. Its score is still flat at −1, and the other two are much steeper."
r"""
The region grows. The number of test versicolor that are classified correctly rises from 2 of 18 to 17 of 18.

But versicolor's own model does not change. It has $w = 0$ and $b = -1$, so it gives every flower the score $-1$. Versicolor is predicted only where both other scores are below $-1$, as for the second flower in our table. At $C = 10$ those two are steeper, so this happens in a wider region.
"""

# %% [markdown] tags=["slide"]
r"""
Why does versicolor's model have $w = 0$? Versicolor lies between the other two species, so no line separates it from the rest. Both of those species have $t = -1$, so they need low scores. If the score rises towards one of them, the flowers of that species get more slack. Here the SVM does best with the score $-1$ everywhere. Then only the versicolor flowers have slack.

So one-vs-rest can fail on a class in the middle. It also has a second weakness. The models are trained separately, so their scores may not be on the same scale. One model may then win only because its scores are larger in size.

Here is one-vs-rest in NumPy, at $C = 0.1$. `decision_function` gives a model's scores. We keep six decimals, so that tiny numerical errors do not choose between two scores that should be equal.
"""

# %% tags=["slide"]
def svm(C=0.1):
    return c3.SVC(kernel="linear", C=C, tol=1e-8)


models = [svm().fit(iris.X, np.where(iris.y == k, 1, -1)) for k in range(3)]
z = np.column_stack([model.decision_function(iris.X_test) for model in models])
by_rest = z.round(6).argmax(axis=1)
print(f"test accuracy {np.mean(by_rest == iris.y_test):.3f}")

# %% [markdown] tags=["slide"]
r"""
## One against one

The second method trains one model for each *pair* of classes, on **the rows of those two classes only**. We call it a pairwise model. In the model 0 vs 2, class 2 has $t = +1$, and class 0 has $t = -1$. So a positive score is a vote for the class with the higher number. Any other score is a vote for the class with the lower number.

| pairwise model | its score for one flower | vote |
|---|---|---|
| 0 vs 1 | +1.4 | class 1 |
| 0 vs 2 | +0.4 | class 2 |
| 1 vs 2 | −0.6 | class 1 |

Class 1 has the most votes, so it is the prediction. This is **one-vs-one** (OvO).
"""

# %% [markdown] tags=["slide", "prediction"] site={" that you can move": "", "Choose that model under **highlight**, and drag the star across its line.": "Choose that model under **highlight** to see its line. The answer shows the star on each side of it."}
r"""
The next panel compares the two methods. It reports each class's **recall**: the share of that class's test flowers that are classified correctly. The star is a new flower that you can move. The panel calls it the *probe*, and shows its scores and votes. Each list of three numbers is in the order setosa, versicolor, virginica.

> **Predict.** The setosa vs virginica model was not trained on any versicolor, but it votes on every flower. The star crosses that model's line. Which votes change? Does the prediction change?

Choose that model under **highlight**, and drag the star across its line.
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.01, 0.1, 1, 10], "model": ["linear SVM", "logistic regression"], "highlight": ["setosa vs virginica"]}
panels.strategies()

# %% [markdown] tags=["slide", "explanation"] after=[{"highlight": "setosa vs virginica"}, {"highlight": "setosa vs virginica", "probe": [-0.4, -0.4]}] shows=["The highlighted model's line runs along versicolor's one-vs-one band. The star is in the band, on virginica's side of that line.", "The star has crossed to setosa's side of the highlighted line, and is still in versicolor's one-vs-one band."]
r"""
One vote moves from virginica to setosa. Versicolor keeps its two votes, so the prediction does not change.

That model's vote is always wrong for a versicolor, but here it does no harm. If a class gets the vote of every model that was trained on it, no other class can have as many votes.
"""

# %% [markdown] tags=["slide"]
r"""
In the panel, you can also change $C$, or use logistic regression in place of each SVM. Here are some test accuracies.

| two-class model | $C$ | OvR accuracy | OvO accuracy |
|---|---|---|---|
| linear SVM | 0.01 | 0.600 | 0.600 |
| linear SVM | 0.1 | 0.644 | 0.956 |
| linear SVM | 10 | 0.978 | 0.978 |
| logistic regression | 0.1 | 0.689 | 0.978 |

One-vs-one is not always better. At $C = 10$ the two are equal. At $C = 0.01$, both have a recall of 0 for versicolor, which the accuracy alone does not tell you. Choose the method and $C$ together, by cross-validation.
"""

# %% [markdown] tags=["slide"]
r"""
Here are the three pairwise models in NumPy. They vote on a flower at the place where the star began.
"""

# %%
flower = [[0.55, -0.1]]
for j, k in [(0, 1), (0, 2), (1, 2)]:
    rows = (iris.y == j) | (iris.y == k)
    pair = svm().fit(iris.X[rows], np.where(iris.y[rows] == k, 1, -1))
    score = pair.decision_function(flower)[0]
    print(f"{j} vs {k}: z = {score:+.2f}, a vote for {k if score > 0 else j}")

# %% [markdown] tags=["slide"]
r"""
`c3.OneVsRest` and `c3.OneVsOne` do these loops for you. scikit-learn's `SVC` needs no such help: given more than two classes, it always trains one-vs-one, whatever its settings are.
"""

# %%
from sklearn.svm import SVC

ours = c3.OneVsOne(svm()).fit(iris.X, iris.y)
theirs = SVC(kernel="linear", C=0.1).fit(iris.X, iris.y)
print(f"ours:   {ours.score(iris.X_test, iris.y_test):.3f}")
print(f"theirs: {theirs.score(iris.X_test, iris.y_test):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## Is there always one winner?

The next panel has three pairwise models whose weights we chose by hand. The slider changes the intercept $b$ of the model 0 vs 2. We say that class 1 *beats* class 0 if their model votes for class 1. Look at the left plot; the right one is explained afterwards.

> **Predict.** At the star, 1 beats 0, and 2 beats 1. Must 2 beat 0? Slide $b$ to $-1$, and watch the votes.
"""

# %% tags=["slide", "picture", "hide-input"] named={"b": [-1, 0]}
panels.cycle()

# %% [markdown] tags=["slide", "explanation"] after={"b": -1} shows="The line of 0 vs 2 has moved off the meeting point, and left a grey triangle of tied votes round the star. On the right, summed scores share it among the three classes."
r"""
No. In the grey triangle, 1 beats 0, 2 beats 1, and 0 beats 2. This is called a **cycle**. Each class has one vote, so the votes are tied. It can happen because the three models are trained separately, on different rows.
"""

# %% [markdown] tags=["slide"]
r"""
A tie needs a second rule. The simplest is to take the class with the lowest number. A fairer rule uses each class's **summed score**. The score of 0 vs 1 says how strongly that model prefers 1 to 0. So add it to class 1's sum, and subtract it from class 0's. Do the same for every model.

Suppose that 0 vs 1 scores $1$, 0 vs 2 scores $-0.5$, and 1 vs 2 scores $3$. Each class has one vote.

| class | summed score |
|---|---|
| 0 | $-1 + 0.5 = -0.5$ |
| 1 | $1 - 3 = -2$ |
| 2 | $-0.5 + 3 = 2.5$ |

Among the tied classes, the highest summed score wins: class 2. `c3.OneVsOne` uses this rule, and so does the panel's right plot.
"""

# %% [markdown] tags=["slide"]
r"""
## How long does training take?

Training an SVM gets slow as the number of rows grows. Suppose that $n$ rows take $n^2$ units of work. Take 4 classes with 10 rows each.

| | models | rows for each | work for each | total work |
|---|---|---|---|---|
| one-vs-rest | 4 | 40 | 1600 | 6400 |
| one-vs-one | 6 | 20 | 400 | 2400 |

One-vs-one has more models, but it needs less work, because each model has fewer rows.
"""

# %% [markdown] tags=["slide"]
r"""
Now take $M$ classes of equal size, with $n$ rows in all. One-vs-rest needs $Mn^2$ units of work.

Each class is paired with $M - 1$ others. The product $M(M-1)$ counts every pair twice, so there are $M(M-1)/2$ pairwise models. Each has two classes, and so $2n/M$ rows. Multiply the number of models by the work for each:

$$\frac{M(M-1)}{2}\left(\frac{2n}{M}\right)^2 = \frac{2(M-1)}{M}\,n^2.$$

With $M = 4$ and $n = 40$, this gives 2400, as in the table. For ten classes it gives $1.8n^2$, against $10n^2$ for one-vs-rest. But you then have 45 models to store, and each prediction uses all of them.

The main path ends here. You can go straight to the [exercises](#Exercises).
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Why the middle class gets $w = 0$ (optional)

Take three flowers with a single feature. The middle class is at $x = 0$, with $t = +1$. The rest are at $x = -1$ and $x = 1$, with $t = -1$. The SVM minimizes $\tfrac12 w^2$ plus $C$ times the total slack. Each slack is at least 0, and at least $1 - tz$, where $z = wx + b$.

| $x$ | $t$ | slack is at least |
|---|---|---|
| $-1$ | $-1$ | $1 + b - w$ |
| $0$ | $+1$ | $1 - b$ |
| $1$ | $-1$ | $1 + b + w$ |

Add the first and last rows, and $w$ cancels: $(1 + b - w) + (1 + b + w) = 2 + 2b$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
So no $w$ can give the two outer flowers less slack than $w = 0$ gives them. Any other $w$ also adds to the penalty. So the best $w$ is 0, for every $C$.

For $b$ between $-1$ and $1$, the total slack is then $(2 + 2b) + (1 - b) = 3 + b$. This is smallest at $b = -1$. A lower $b$ only adds to the middle flower's slack. A $b$ above 1 only adds to the slack of the other two.

So the model gives every flower the score $-1$, as on Iris. This does not always happen. A middle class that lies far to one side can get a slope.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about ties and training time (optional)

A cycle would be impossible if each class had one score $z_k$, and the model $j$ vs $k$ used the difference $z_{jk} = z_k - z_j$. Then $z_{01} + z_{12}$ would be $(z_1 - z_0) + (z_2 - z_1) = z_2 - z_0$, which is $z_{02}$. If the first two scores were positive, the third would be positive too. The last panel shows this case at $b = 0$.

The softmax model of [17 · Softmax and Newton's method](17_softmax_newton.ipynb) has one score for each class, and trains all the scores together.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The votes and the summed scores can be combined in one number. Let class $k$ have $v_k$ votes and the summed score $s_k$. Predict the class with the largest

$$v_k + \frac{s_k}{3(\lvert s_k\rvert + 1)}.$$

The fraction grows with $s_k$, but it stays between $-\tfrac13$ and $\tfrac13$. So it can break a tie, but it cannot make up for one missing vote. With three classes or more, `decision_function` returns this number, both in `c3.OneVsOne` and in scikit-learn's `OneVsOneClassifier`.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
One-vs-rest can have ties too. At $C = 0.1$, one test versicolor gets exactly the same score from its own model and from virginica's. After rounding, `argmax` takes the first of the two. Without rounding, the solver's last digits decide, and you may get 0.622 as the test accuracy.

Our comparison of training times assumed $n^2$ units of work. If $n$ rows take only $n$ units, one-vs-one saves little: it needs $(M-1)n$ units, against $Mn$. And from four classes up you have more models to store.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Misconception: "`decision_function_shape='ovr'` trains one-vs-rest" (optional)

scikit-learn's `SVC` has a setting whose default is `"ovr"`. Try it on pictures of the ten digits. Each two-class model has one intercept, so we count the intercepts.
"""

# %% tags=["optional"]
from sklearn.datasets import load_digits

X, y = load_digits(return_X_y=True)
for shape in ("ovr", "ovo"):
    model = SVC(kernel="linear", decision_function_shape=shape).fit(X, y)
    columns = model.decision_function(X[:1]).shape[1]
    print(f"{shape}: {len(model.intercept_)} models, {columns} columns of scores")

# %% [markdown] tags=["slide", "optional"]
r"""
Both settings train one-vs-one. The setting changes only what `decision_function` returns.

With three classes or more, `"ovo"` gives each pairwise model's score. Its sign is the opposite of ours: positive is a vote for the class with the *lower* number. `"ovr"` gives each class's votes, plus the small fraction that breaks ties. For real one-vs-rest, use `OneVsRestClassifier`.

> **A common mistake** is to assume that `SVC.predict` takes the largest of the `"ovr"` columns. In a tied vote it takes the lowest label, unless you pass `break_ties=True`.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
scikit-learn also has `LinearSVC`, which does train one-vs-rest by default. Compare all three on Iris.
"""

# %% tags=["optional"]
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

for name, model in {
    "SVC": SVC(kernel="linear", C=1),
    "SVC, one-vs-rest": OneVsRestClassifier(SVC(kernel="linear", C=1)),
    "LinearSVC": LinearSVC(C=1),
}.items():
    model.fit(iris.X, iris.y)
    print(f"{name:17} {model.score(iris.X_test, iris.y_test):.2f}")

# %% [markdown] tags=["slide", "optional"]
r"""
The second panel gives 0.756 for one-vs-rest at $C = 1$. The difference is one flower with tied scores, which scikit-learn happens to classify correctly.

> **A common mistake** is to treat `LinearSVC` as a faster `SVC(kernel="linear")`. By default it minimizes the *squared* hinge loss, $\max(0, 1 - tz)^2$. It also includes $b$ in the penalty.

The last two models are both one-vs-rest. Their accuracies are so different because of the squaring. With the squared loss, versicolor's model no longer has $w = 0$.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** One-vs-one chooses among four classes. What is the smallest number of votes that the predicted class can have?
"""

# %% tags=["exercise"]
answer = ...

exercises.fewest.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Suppose that training on $n$ rows takes $n^3$ units of work. There are $M$ classes of equal size. Find the total work of one-vs-one, divided by the total work of one-vs-rest.
"""

# %% tags=["exercise"]
def cost_ratio(M):
    return ...


exercises.cost.check(cost_ratio)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Count the votes. The table `z` has one row per flower and one column per pairwise model, in the order (0, 1), (0, 2), …, (1, 2), …. A score above 0 is a vote for the class with the higher number. Any other score is a vote for the class with the lower number. Return the predicted class of each row. **In a tie, take the class with the lowest number.** You do not need the summed scores.
"""

# %% tags=["exercise"]
def ovo_vote(z, M):
    """z has M(M−1)/2 columns. Returns one label, from 0 to M − 1, for each row."""
    return ...


exercises.ovo_vote.check(ovo_vote)

# %% [markdown] tags=["slide"]
r"""
**4. Construct.** Build a cycle among four classes. The pairs, in order, are (0, 1), (0, 2), (0, 3), (1, 2), (1, 3) and (2, 3). List the winner of each pair, so that all of these are true:

- Class 0 gets no votes.
- Classes 1, 2 and 3 get equal numbers of votes.
- Class 3 beats class 1.
"""

# %% tags=["exercise"]
winners = [..., ..., ..., ..., ..., ...]

exercises.cycle.check(winners)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- One-vs-rest trains $M$ models on all the rows, and takes the highest score. It can fail on a class that lies between other classes.
- One-vs-one trains $M(M-1)/2$ models on two classes each, and counts votes. Summed scores can break a tie. scikit-learn's `SVC` always trains one-vs-one.
- With classes of similar size, one-vs-one can need less work, because each model has few rows.
- Look at each class's recall as well as at the accuracy.

From the optional parts:

- By default, `LinearSVC` trains one-vs-rest, with the squared hinge loss.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 9.4, "SVMs with More than Two Classes". It calls one-vs-rest "one-versus-all".
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 7.1.3, "Multiclass SVMs": the weaknesses of each method.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 17.2, "Linear Multiclass Predictors": how to train all the scores together.

For practice, try [this lesson's problems](problems/10_multiclass_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: to separate versicolor from the rest, you need a curved boundary. See [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb).
"""
