# %% [markdown] tags=["slide"]
r"""
# 01 · The perceptron

**How can a classifier learn from its mistakes?**

You will build a classifier that predicts the species of an iris flower from the size of its petals (the coloured parts). After this lesson you can write a perceptron, say when it fails, and test a classifier fairly.

You need NumPy and dot products. About 45 minutes, and 20 more for the exercises and quiz. The optional parts add 20.
"""

# %% tags=["setup", "picture", "hide-input"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import perceptron as exercises
from chapter3lib.panels import perceptron as panels
from chapter3lib.panels.perceptron import diagrams

diagrams.workflow()

# %% [markdown]
r"""
We build every classifier in these five steps. This lesson explains each step, and its words, in turn.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 1: features

The Iris data describe 150 flowers, 50 from each of three species. The table `X` has one row for each flower, and one column for each feature: petal length and petal width. The array `y` holds each flower's class as a number, its **label**: 0 for setosa, 1 for versicolor, 2 for virginica.

A classifier must work on flowers that it has never seen. So first make a **train/test split**: shuffle the rows, and divide them into two parts. The classifier learns from the **training set**. We keep the **test set** for one final check. (`random_state` makes the shuffle the same every time.)
"""

# %%
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
X = X[:, 2:]  # petal length and petal width, in cm
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
print(len(X_train), "training rows and", len(X_test), "test rows")

# %% [markdown] tags=["slide"]
r"""
In many classifiers, a feature has more influence just because its numbers are larger. **Standardizing** prevents this. From each feature, subtract its mean. Then divide by its **standard deviation**, the square root of the average squared distance from the mean. If the mean is 4 cm and the standard deviation is 2 cm, then 7 cm becomes $(7 - 4)/2 = 1.5$.
"""

# %%
mean, sd = X_train.mean(axis=0), X_train.std(axis=0)
train, test = (X_train - mean) / sd, (X_test - mean) / sd

for name, rows in {"in cm": X_train, "training": train, "test": test}.items():
    centre = rows.mean(axis=0).round(2) + 0  # adding 0 turns -0 into 0
    spread = rows.std(axis=0).round(2)
    print(f"{name:9} mean {centre}, standard deviation {spread}")

# %% [markdown] tags=["slide"]
r"""
The training rows now have mean 0 and standard deviation 1. The test rows differ a little, because we scaled them with the *training* mean and standard deviation. That is correct. Test rows must not influence the classifier in any way. If they do, we call it **leakage**.

`c3.datasets.iris()` gives you these same rows, split and standardized. We also use two parts of its training set: the **easy pair** (66 flowers, setosa and versicolor) and the **hard pair** (71 flowers, versicolor and virginica).
"""

# %% [markdown] tags=["slide"]
r"""
## Step 2: a metric

A **metric** is the number by which you judge a classifier. Ours is accuracy: the fraction of flowers that it classifies correctly. Accuracy suits Iris, because the species are equally common. It would not suit a disease that only one patient in 100 has. A classifier that always says "healthy" would be right 99 times in 100.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 3: a model…

A **model** is a rule that contains numbers for us to choose. Start with two classes. Write a flower's two features as $x = (x_1, x_2)$. Multiply each feature by a **weight**, $w_1$ or $w_2$, and add a constant $b$, the **intercept**. The result is the flower's **score**:

$$z = w \cdot x + b = w_1 x_1 + w_2 x_2 + b.$$

We call the class with the larger label *positive*, and the other class *negative*. The model predicts the positive class when $z > 0$, and otherwise the negative class. The decision boundary, where $z = 0$, is a straight line. So this is a **linear classifier**.
"""

# %% [markdown] tags=["slide"]
r"""
Now rename the labels: $t = +1$ for the positive class, and $t = -1$ for the negative class. (If the labels are 0 and 1, then $t = 2y - 1$.) Here are two examples, with $w = (1, 1)$ and $b = 0$.

| Example | $x$ | $t$ | $z$ | $tz$ |
|---|---|---|---|---|
| A | $(2, 1)$ | $+1$ | $3$ | $3$ |
| B | $(-1, 2)$ | $-1$ | $1$ | $-1$ |

Both scores are positive. That is right for A, and wrong for B. The product $tz$ shows this: **an example is on the correct side of the boundary when $tz > 0$.** We count $tz \le 0$ as a mistake, or *error*.
"""

# %% [markdown] tags=["slide", "prediction"] site={"\n\nTo change $w$, drag the star.": ""}
r"""
The panel shows the easy pair, where versicolor is positive. The arrow is $w$. It is always at right angles to the boundary, and points towards the positive class. A cross marks each mistake. The background is pale where the score is near 0. The right-hand picture shows each flower's $z$ and $t$.

> **Predict.** When you raise $b$, does the boundary turn, or move without turning? In which direction? Then find a value of $b$ that gives no errors.

To change $w$, drag the star.
"""

# %% tags=["slide", "picture", "hide-input"] named={"b": [1.2]}
panels.by_hand()

# %% [markdown] tags=["slide", "explanation"] after={"b": 1.2} shows="At b = 1.2 the boundary has moved down and to the left, into the gap between the species. No flower has a cross."
r"""
Raising $b$ raises every score by the same amount, so the positive region grows. The boundary moves in the direction opposite to the arrow, without turning. At $b = 1.2$, with $w$ unchanged, no error remains.
"""

# %% [markdown] tags=["slide"]
r"""
## …and an optimizer

An **optimizer**, or *solver*, searches for good values of $w$ and $b$. This search is called *training* or *fitting*. The **perceptron** trains by correcting one mistake at a time.

Try it on example B, which has $x = (-1, 2)$ and $t = -1$. Its score is too high. So subtract its $x$ from $w$, and subtract 1 from $b$. This gives $w = (1, 1) - (-1, 2) = (2, -1)$ and $b = -1$.

B's score is now $-2 - 2 - 1 = -5$, and A's score is $4 - 1 - 1 = 2$. Both examples are on the correct side. If a score is too low, we add instead of subtracting.
"""

# %% [markdown] tags=["slide"]
r"""
Here is the general rule. Start at $w = 0$ and $b = 0$, and take the training examples one by one. If $tz > 0$, do nothing. If $tz \le 0$, make an **update**:

$$w \leftarrow w + \eta t x, \qquad b \leftarrow b + \eta t.$$

The arrow means "is replaced by". The positive number $\eta$ ("eta") is the **step size**, or *learning rate*. For B, we used $\eta = 1$ and $t = -1$, so we subtracted $x$.

One pass through all the training examples is an **epoch**. If a whole epoch has no update, the weights will never change again. We say that the perceptron has **converged**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The next panel shows one update at a time, with $\eta = 1$. A ring marks the flower that caused it. The right-hand picture shows the old $w$, the added $tx$, and the new $w$. The panel starts at update 2.

> **Predict.** An update always raises $tz$ for the flower that caused it. Can it also raise the total number of errors? Press **+1** to go through the updates, first for the easy pair, then for the hard pair.
"""

# %% tags=["slide", "picture", "hide-input"] named={"number": [1, 2, 3, 5, 6], "data": ["easy pair", "hard pair"]}
panels.updates()

# %% [markdown] tags=["slide", "explanation"] after={"data": "hard pair", "number": 6} shows="Update 6 on the hard pair. The old boundary is dotted, and the new one is outside the picture. All 39 virginica have a cross."
r"""
Yes. On the easy pair the error counts are 34, 9, 0, and after 3 updates training ends. But on the hard pair, update 6 corrects one flower and raises the errors from 5 to 39. The rule looks at only one flower, and ignores all the others.
"""

# %% [markdown] tags=["slide"]
r"""
Here are the easy pair's three updates in NumPy. `easy.X` holds its training rows, and `easy.t` holds their labels $t$.
"""

# %%
easy, hard = c3.datasets.easy_pair(), c3.datasets.hard_pair()
w, b, eta = np.zeros(2), 0.0, 1.0

for row in (0, 6, 8):  # the three flowers that caused an update in the panel
    x, t = easy.X[row], easy.t[row]
    w, b = w + eta * t * x, b + eta * t
    errors = np.sum(easy.t * (easy.X @ w + b) <= 0)
    print(f"row {row}: w = {w.round(3)}, b = {b:g}, {errors} errors")

# %% [markdown] tags=["slide"]
r"""
scikit-learn finds the same weights. All its classifiers have the same methods: `fit` trains, `predict` classifies new rows, and `score` gives the accuracy (not our score $z$). After training, `coef_` holds $w$, and `intercept_` holds $b$.
"""

# %%
from sklearn.linear_model import Perceptron

# eta0 is η, max_iter counts epochs, and tol=None means: never stop early.
model = Perceptron(eta0=1, shuffle=False, max_iter=2, tol=None).fit(easy.X, easy.y)
print(f"w = {model.coef_[0].round(3)}, b = {model.intercept_[0]:g}")
print("training accuracy:", model.score(easy.X, easy.y))

# %% [markdown] tags=["slide", "prediction"]
r"""
## Does it always stop?

Two classes are **linearly separable** if some straight line has every example on the correct side. For such classes, the perceptron always converges. (This is the *perceptron convergence theorem*.) If the gap between the classes is narrow, it may need very many updates.

> **Predict.** The two species of the hard pair overlap. Will the updates ever stop? Will epoch 100 have the fewest errors? Will a smaller step size help? Raise the epoch to 100, and then lower $\eta$ to 0.01.
"""

# %% tags=["slide", "picture", "hide-input"] named={"epoch": [4, 11, 100], "eta": [0.01]}
panels.epochs()

# %% [markdown] tags=["slide", "explanation"] after=[{"epoch": 100}, {"epoch": 100, "eta": 0.01}] shows=["After 100 epochs on the hard pair, 6 flowers have a cross, and there are still 4 updates in each epoch.", "With η = 0.01 the boundary, the mistakes and the counts are the same as with η = 1. Only the background colour is paler."]
r"""
The updates never stop: epoch 100 still has 4 updates. More training is not always better: epoch 4 ends with 4 errors, and epoch 100 with 6. Training starts from zero, so $w$ and $b$ are sums of updates, and each update is multiplied by $\eta$. A smaller $\eta$ makes $w$ and $b$ smaller by the same factor. No score changes sign, so the boundary stays exactly where it was.
"""

# %% [markdown] tags=["slide"]
r"""
If the classes are not linearly separable, the perceptron never converges. Every line makes at least one mistake, so every epoch has an update.

For example, the hard pair contains a versicolor and a virginica with the same petals, 4.8 cm by 1.8 cm. They have the same $z$ and opposite $t$, so one of them is always a mistake.
"""

# %% [markdown] tags=["slide"]
r"""
## Three species, and a pipeline

For three classes, scikit-learn trains three perceptrons. Each learns one species against the other two. The species with the highest score is the prediction. This method is called **one-vs-rest**.

A **pipeline** joins several steps into one model. Ours standardizes with `StandardScaler`, and then runs the perceptron. Both steps learn only from the rows that you give to `fit`, so the standardizing causes no leakage.
"""

# %% tags=["slide", "picture", "code-apart"]
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def pipeline(epochs):
    perceptron = Perceptron(max_iter=epochs, tol=None, random_state=0)
    return make_pipeline(StandardScaler(), perceptron)


model = pipeline(epochs=10).fit(X_train, y_train)
names = {"feature_names": ["petal length (cm)", "petal width (cm)"]}
c3.plot_decision_regions(model, X_train, y_train, class_names=easy.class_names, **names)
c3.show("The three Iris species, in three regions whose borders are straight lines.")

# %% [markdown]
r"""
Only setosa is linearly separable from the rest, so the other two perceptrons never converge. Their weights keep changing, so the picture depends on the number of epochs.
"""

# %% [markdown] tags=["slide"]
r"""
## Steps 4 and 5: evaluate, and tune

How many epochs should we use? A setting that you choose, and that `fit` does not learn, is a **hyperparameter**. Choosing it is called **tuning**. Do not choose by training accuracy: a model can remember its training rows and still fail on new ones. Do not choose by test accuracy either: that would be leakage.

Use **cross-validation** (CV). Divide the training rows into five equal parts, called **folds**. Train a new model on four folds, and measure its accuracy on the remaining fold. Do this five times, leaving out a different fold each time. The mean of the five results is the *CV accuracy*.
"""

# %% tags=["picture", "hide-input"]
diagrams.cross_validation()

# %% [markdown] tags=["slide"]
r"""
This code tries 1, 10 and 100 epochs, and `max(cv, key=cv.get)` chooses the number with the highest CV accuracy. Our folds are **stratified**: each has about the same proportions of the three species.
"""

# %%
from sklearn.model_selection import cross_val_score

folds, cv = c3.datasets.folds(), {}
for epochs in (1, 10, 100):
    accuracies = cross_val_score(pipeline(epochs), X_train, y_train, cv=folds)
    cv[epochs] = accuracies.mean()
    print(f"max_iter = {epochs:<3}  mean {cv[epochs]:.2f} of {accuracies.round(2)}")

best = max(cv, key=cv.get)
final = pipeline(best).fit(X_train, y_train)  # refit on all the training rows
print(f"chosen: {best} epochs; test accuracy {final.score(X_test, y_test):.2f}")

# %% [markdown] tags=["slide"]
r"""
We used the test set only once, after choosing. The CV accuracies are rough estimates. A fold holds 21 flowers, so one flower changes its accuracy by almost 0.05. Small differences between settings may therefore be due to chance.

Later panels show the test accuracy at every setting, to teach you what the setting does. On a real problem, choose by CV.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## More about the perceptron (optional)

Frank Rosenblatt described the perceptron in 1957. This part explains four facts about it.

### Why $w$ is at right angles to the boundary

Take $w = (1, 1)$ and $b = 0$. The points $(1, -1)$ and $(3, -3)$ both have a score of 0, so both are on the boundary. The step from the first to the second is $(2, -2)$. Its dot product with $w$ is $2 - 2 = 0$, which means a right angle.

In general, take two points $x$ and $x'$ on the boundary. Then $w \cdot x + b = 0$ and $w \cdot x' + b = 0$. Subtract one equation from the other, and you get $w \cdot (x - x') = 0$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Why an update helps

The update for example B raised its $tz$ from $-1$ to $5$. To see why, calculate $tz$ for the same example with the new weights. Multiply out the brackets, and then write $z$ for the old score:

$$t\,\big((w + \eta t x) \cdot x + b + \eta t\big) = t\,(w \cdot x + b) + \eta t^2 (x \cdot x + 1) = tz + \eta t^2 (x_1^2 + x_2^2 + 1).$$

Since $t^2 = 1$, the last term is at least $\eta$. For B it is $1 + 4 + 1 = 6$. So an update always raises this example's $tz$. But $tz$ may still be negative afterwards.
"""

# %% [markdown] tags=["slide", "prediction", "optional"] site={"To try it, go back to the panel in \"Does it always stop?\". Choose the easy pair, and drag one setosa.": "The answer has a picture of this."}
r"""
### Moving one flower

> **Predict.** The easy pair is linearly separable. Suppose that just one setosa lay in the middle of the versicolor. Would the perceptron still converge?

To try it, go back to the panel in "Does it always stop?". Choose the easy pair, and drag one setosa.
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after={"data": "easy pair", "epoch": 100, "eta": 1, "points": [["moved", 6, [-0.2, -0.1]]]} shows="The easy pair with one setosa moved among the versicolor. After 100 epochs the count of updates has never reached zero."
r"""
No. If all the versicolor are on one side of a line, then every point between them is on that side too. This includes the moved setosa. So one flower is enough to stop the perceptron from converging.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### A closer look at η

Many people expect that a smaller step size will help a perceptron to converge. To test this, we train for 1,000 epochs on the hard pair, with three step sizes. (`c3.Perceptron` is the course's own version, which counts its updates.)
"""

# %% tags=["optional"]
for eta in (1, 0.1, 0.01):
    model = c3.Perceptron(eta=eta, max_iter=1000).fit(hard.X, hard.y)
    counts, w, b = model.updates_, model.coef_[0], model.intercept_[0]
    print(f"η = {eta:<4}  {min(counts)} to {max(counts)} updates an epoch,", end=" ")
    print(f"{sum(counts)} in all; w = ({w[0]:.3g}, {w[1]:.3g}), b = {b:.3g}")

# %% [markdown] tags=["slide", "optional"]
r"""
The counts are the same. When training starts from zero, **$\eta$ only multiplies $w$ and $b$ by a constant**. That changes the size of every score, but not its sign, and the rule uses only the sign. You will prove this in exercise 2.

In all three runs the weights start to repeat. From epoch 11, the same weights come back every 4 epochs.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
## Is one classifier the best? (optional)

Why not find the best classifier, and use it for everything? Let us compare two. *Logistic regression* is a linear classifier that works even when the classes overlap. *Five nearest neighbours* (5-NN) predicts the most common class among the five closest training points.

We give them two problems. In **XOR** ("exclusive or"), 200 points have two features. A point is positive when its features have different signs. In the second problem, 100 points have 20 features. A point is positive when the sum of its features is above 0.

> **Predict.** With enough points, 5-NN can learn a curved boundary or a straight one. Which classifier will be more accurate on XOR, and which on the sum?
"""

# %% tags=["slide", "optional"]
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

xor, wide = c3.datasets.xor(), np.random.RandomState(0).randn(100, 20)
problems = {"XOR": (xor.X, xor.y), "sum of 20": (wide, wide.sum(axis=1) > 0)}
rivals = {"logistic": LogisticRegression(), "5-NN": KNeighborsClassifier(5)}

for problem, (rows, labels) in problems.items():
    for name, rival in rivals.items():  # the features already share one scale
        accuracy = cross_val_score(rival, rows, labels, cv=folds).mean()
        print(f"{problem:10} {name:9} CV accuracy {accuracy:.3f}")

# %% [markdown] tags=["slide", "explanation", "optional"]
r"""
Each classifier is better on one problem. Each XOR class fills two opposite quarters of the plane, so no line separates the classes. Logistic regression is then no better than guessing: its accuracy is 0.52, and 5-NN's is 0.935.

In the second problem the true boundary is flat. Logistic regression gets 0.86, and 5-NN only 0.70. With so few points in 20 dimensions, even the nearest neighbours are far away.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
To classify a new point, a classifier must *assume* something. Logistic regression assumes that the boundary is flat. 5-NN assumes that nearby points have the same class. An assumption helps on some problems and not on others. So you should know several classifiers, and compare them by cross-validation.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### No free lunch (optional)

David Wolpert's **no free lunch** theorem says that no assumption is right for every problem. Take every possible way to label the points, and average the accuracy on points outside the training set. This average is the same for all classifiers.

With two classes, the reason is short. Take a labelling for which your prediction at a new point is right. Change only that point's label. The training set is the same, so your prediction is the same, but now it is wrong.

> **A common mistake** is to conclude that all classifiers are equally good on *your* problem. Real labels follow patterns, so the choice of classifier can matter a lot.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** You make setosa the positive class of the easy pair, so every $t$ changes sign. Then you train again from zero. Does the perceptron need `"more"` updates, `"fewer"`, or the `"same"` number?
"""

# %% tags=["exercise"]
answer = ...

exercises.swap.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** On paper, prove this: if training starts from zero, every $\eta > 0$ gives the same mistakes in the same order.

Now let training start from any weights $w_\text{start}$ (`w0` in the code). Let $S$ be the sum of $tx$ over all the updates so far. What is $w$ now?

A second run, the *twin*, uses $\eta = 1$. From which weights must it start, to make the same mistakes as the first run? (Its $b$ is chosen in the same way.) Enter both formulas.
"""

# %% tags=["exercise"]
def weights_and_twin(w0, S, eta):
    w = ...
    twin_start = ...
    return w, twin_start


exercises.rescaling.check(weights_and_twin)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write one epoch of the perceptron, for any number of features. For each row, test whether it is a mistake, and update if it is.

When the check passes, call your function on `easy.X` and `easy.t`, starting from zero. Call it again with the $w$ and $b$ that it returned. The two update counts must be [3, 0].
"""

# %% tags=["exercise"]
def perceptron_epoch(w, b, X, t, eta):
    """Visit the rows of X in order. Return the new w and b, and the update count."""
    updates = ...
    return w, b, updates


exercises.epoch.check(perceptron_epoch)

# %% [markdown] tags=["slide", "optional"] site={"*your* `perceptron_epoch`": "the `perceptron_epoch` of the exercise's solution", " If your function is right, its lines lie": " The lines of a correct function lie", "\n\nRun the panel's cell again whenever you change your function.": ""}
r"""
### Train with your own function (optional)

This panel trains with *your* `perceptron_epoch`, starting from zero. The wide grey lines show a correct solution, the *reference*. If your function is right, its lines lie on top of them.

Run the panel's cell again whenever you change your function.
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"epoch": [4]}
panels.your_epoch(function=perceptron_epoch)

# %% [markdown] tags=["slide", "prediction", "optional"] site={"\n\nTo see, remove the update of $b$, and run both cells. Then put it back.": ""}
r"""
> **Predict.** Suppose that your function never updates $b$. Which boundaries can it still produce?

To see, remove the update of $b$, and run both cells. Then put it back.
"""

# %% [markdown] tags=["slide", "explanation", "optional"] after="panels.your_epoch(function=exercises.epoch.mistakes['b never changes. It gets an update of its own, ηt.'])" shows="Without the update of b, the black line passes through the origin, far from the grey reference line, and many flowers are crossed."
r"""
If $b$ stays 0, the point $(0, 0)$ always has a score of 0. So the boundary always passes through the origin. On the hard pair, epoch 4 ends with 20 errors, where the reference has 4. Even the best line through the origin makes 15.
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

- Split the data first. Standardize inside a pipeline. Tune by cross-validation, and use the test set once.
- A linear classifier computes a score $z = w \cdot x + b$. With labels $t = \pm 1$, an example is on the correct side when $tz > 0$.
- On a mistake, the perceptron adds $\eta t x$ to $w$, and $\eta t$ to $b$.
- It converges if the classes are linearly separable. Otherwise it never converges, for any $\eta$.

From the optional parts:

- No classifier is best on every problem.

The perceptron cannot say how sure it is. The next lesson turns the score into a probability.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), section 9.1.2, "Perceptron for Halfspaces": the convergence theorem, with its proof.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 5.1, "Cross-Validation": how many folds to use, and why.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 4.1.7, "The perceptron algorithm": the same rule as descent on a cost, and some of its history.

For practice, try [this lesson's problems](problems/01_perceptron_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [02 · Sigmoid and logit](02_sigmoid_logit.ipynb).
"""
