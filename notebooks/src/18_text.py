# %% [markdown] tags=["slide"]
r"""
# 18 · Text

**How do you draw a boundary in 6,721 dimensions?**

A phone must decide whether a message is **spam** (unwanted) or **ham** (wanted). In **Part 1** you turn messages into a table with thousands of features. In **Part 2** you use the L1 penalty to keep only a few of them. **Part 3** is optional: it explains stochastic gradient descent, for very many rows. You can stop after any part.

You need the penalty from [05 · The regularization path](05_regularization_path.ipynb). Part 3 also uses the hinge loss from [09 · Slack](09_slack.ipynb). About 45 minutes, and 20 more for the exercises and quiz. The optional parts add 50.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import text as exercises
from chapter3lib.panels import text as panels

sms = c3.datasets.sms()

# %% [markdown] tags=["slide", "prediction"] site={"Type any message into the panel.": "The panel's menu has several messages to choose from.", "Add \"! Txt WIN to claim\" to the message, and it": "With \"! Txt WIN to claim\" added, the message"}
r"""
## Part 1: Text as features

**A classifier needs numbers. How can it use words?**

### A filter to try

This spam filter is a logistic regression. It has learned from 3,601 real messages, from the SMS Spam Collection of Almeida and Gómez Hidalgo. Every phone number was replaced by the word `PHONENUMBER`.

The score starts at $b = -5.08$, and each word adds its weight. (One-letter words are ignored.) A score above 0 means spam.

Type any message into the panel.

> **Predict.** Add "! Txt WIN to claim" to the message, and it becomes spam. What happens if you then write "not" before "won"? And if you misspell words, as in "fr3e pr1ze"?
"""

# %% tags=["slide", "picture", "hide-input"] named={"message": ["You have won a free prize! Txt WIN to claim", "You have not won a free prize! Txt WIN to claim", "You have w0n a fr3e pr1ze! Txxt W1N to cla1m"]}
panels.message()

# %% [markdown] tags=["slide", "explanation"] after=[{"message": "You have not won a free prize! Txt WIN to claim"}, {"message": "You have w0n a fr3e pr1ze! Txxt W1N to cla1m"}] shows=["With “not” added, the other words keep their weights, and the sum still ends well above zero.", "The misspelt words are grey and add nothing, so the sum stays far below zero."]
r"""
"Not" reverses the meaning, but the probability of spam only goes from 0.910 to 0.902. Each word adds its own weight, whatever the words next to it are.

Misspelling "free prize" lowers the probability to 0.620. Misspelling six words lowers it to 0.023. A word that was in no training message has no weight, so the filter ignores it.
"""

# %% [markdown] tags=["slide"]
r"""
### A bag of words

The list of all the words in the training messages is the **vocabulary**. Each word gets a feature: $x_j$ is 1 if the message contains word $j$, and 0 if not. This is called a **bag of words**, because the order of the words is lost.

`CountVectorizer` builds the table. It ignores capitals, punctuation and one-letter words. Without `binary=True`, it would count how often each word occurs.
"""

# %%
from sklearn.feature_extraction.text import CountVectorizer

three = ["Call me, call me!", "A free call", "Am I free?"]
bag = CountVectorizer(binary=True).fit(three)
print(bag.get_feature_names_out())
print(bag.transform(three).toarray())

# %% [markdown] tags=["slide"]
r"""
"A free call" has the row $(0, 1, 1, 0)$. With the weights $(-1, 1, 2, 0)$ and $b = -2$, its score is $1 + 2 - 2 = 1$. Only the words that are present count.

A typical real message contains about 12 of the 6,721 words. So `sms.X` is a **sparse matrix**: it stores only the entries that are not 0, with their positions. An ordinary, **dense** array stores every 0 too.
"""

# %%
X, y = sms.X, sms.y
n, m = X.shape
stored = X.data.nbytes + X.indices.nbytes + X.indptr.nbytes
print(f"{n} × {m}, of which {X.nnz / (n * m):.1%} is not 0")
print(f"dense: {8 * n * m / 1e6:.0f} MB, sparse: {stored / 1e6:.2f} MB")

# %% [markdown] tags=["slide"]
r"""
> **A common mistake** is to standardize this table. Subtracting a column's mean turns its zeros into other numbers, so the matrix becomes dense.

Now we fit the filter. (The *solver* minimizes the cost; `newton-cg` is quick with many features.) Most messages are ham, so we compare its test accuracy with that of always answering "ham". We also print the share of the spam that it finds.
"""

# %%
from sklearn.linear_model import LogisticRegression

l2 = LogisticRegression(C=1, solver="newton-cg", tol=1e-10).fit(X, y)
spam = sms.X_test[sms.y_test == 1]
print(f"always ham: {np.mean(sms.y_test == 0):.3f}")
print(f"the filter: {l2.score(sms.X_test, sms.y_test):.3f}")
print(f"spam found: {l2.predict(spam).mean():.0%}")

# %% [markdown] tags=["slide"]
r"""
### Repeats leak

People send the same text many times. If a test message has a copy in the training set, the test is too easy. This is called a **leak**.

Of the collection's 5,574 messages, 5,145 are different, and `sms()` drops the exact repeats before it splits the data. If we keep them, 166 test messages have a copy in the training set. The filter then finds 100% of the spam among those, but 85% of the other spam.
"""

# %% [markdown] tags=["slide"]
r"""
**Dropping exact repeats removes only part of the leak.** Spam is often sent again with small changes. In our data, 12 of the 188 test spams still have exactly the same row of words as a training message. In all, 49 of the 188 share all or nearly all their words with a training message. (Their cosine similarity, a measure of shared words from 0 to 1, is at least 0.9.)

The filter finds 100% of those 49, but only 80% of the rest. So on really new spam, the filter will probably do worse than this lesson's tests say. For a fairer test, put similar messages in groups, and put each whole group in either the training set or the test set.
"""

# %% [markdown] tags=["slide"]
r"""
### Summary of Part 1

A bag of words has one feature for each word, and is stored as a sparse matrix. Copies and near-copies make a test too easy.
"""

# %% [markdown] tags=["slide"]
r"""
## Part 2: Choosing words

**The filter has 6,721 weights. Can it choose a short list of words by itself?**

### The L1 penalty

A word with a weight of exactly 0 is not used. Lesson 05's L2 penalty adds up the squares of the weights. The **L1 penalty** adds up their absolute values. With $m$ weights, $J$ for the sum of the log-losses, and $\lambda = 1/C$, we minimize

$$J + \lambda \lVert w\rVert_1, \qquad \lVert w\rVert_1 = |w_1| + \dots + |w_m|.$$

If $J$ is the squared error instead, this method is called the **lasso**.
"""

# %% [markdown] tags=["slide"]
r"""
### Soft thresholding

To see what this penalty does, take one weight and a simple cost, $\tfrac12(w - v)^2$. Without a penalty, the best weight is $w = v$. With it, we minimize $\tfrac12(w - v)^2 + \lambda |w|$. Here is that sum for $\lambda = 1$, with the lowest value of each row in bold:

| | $w = 0$ | $w = 0.5$ | $w = 1$ | $w = 2$ |
|---|---|---|---|---|
| $v = 2$ | 2 | 1.625 | **1.5** | 2 |
| $v = 0.5$ | **0.125** | 0.5 | 1.125 | 3.125 |

The penalty moves the large weight from 2 to 1. It moves the small weight from 0.5 to exactly 0.
"""

# %% [markdown] tags=["slide"]
r"""
Now take any $v$ and $\lambda$. The absolute value has no slope at 0, so we look at each side of 0 separately.

1. **For $w > 0$**, $|w| = w$, and the slope is $w - v + \lambda$. It is zero at $w = v - \lambda$. This is above 0 only if $v > \lambda$.
2. **For $w < 0$**, $|w| = -w$, and the slope is $w - v - \lambda$. It is zero at $w = v + \lambda$. This is below 0 only if $v < -\lambda$.
3. **If neither holds**, then $|v| \le \lambda$. The slope is positive for every $w > 0$, and negative for every $w < 0$. So the minimum is at $w = 0$.
"""

# %% [markdown] tags=["slide"]
r"""
The best weight is called the **soft threshold** of $v$:

$$\boxed{\mathrm{soft}(v, \lambda) = \begin{cases} v - \lambda & \text{if } v > \lambda \\ 0 & \text{if } |v| \le \lambda \\ v + \lambda & \text{if } v < -\lambda \end{cases}}$$

In words: move $v$ towards 0 by $\lambda$, but stop if you reach 0. As in the table, $\mathrm{soft}(2, 1) = 1$ and $\mathrm{soft}(0.5, 1) = 0$.
"""

# %% [markdown] tags=["slide"]
r"""
### A picture with two weights

Now take two weights, and the cost $J = \tfrac12\lVert w - v\rVert^2$. Each point in the panel is a pair of weights, $(w_1, w_2)$. The cost is lowest at the star, $v = (2, 1.2)$. A **contour** of $J$ is a curve that joins points of equal cost.

The points that have the same L2 penalty form a circle. Those that have the same L1 penalty form a diamond, a square with its corners on the axes. The panel draws the shape that passes through the fitted weights, which minimize $J$ plus the penalty.

At the fitted weights, a contour of $J$ just touches this shape. If the contour crossed the shape, some other point of the shape would have a lower $J$ and the same penalty. That point would be a better fit.
"""

# %% [markdown] tags=["slide", "prediction"] site={"\n\nDrag the star to try another $v$.": ""}
r"""
> **Predict.** You raise $\lambda$ from 0.5 to 1.5. Both fits move towards $(0, 0)$, so both shapes get smaller. Does either fit reach an axis, where one weight is exactly 0?

Afterwards, try **tilt**, which turns the contours into slanted ellipses.

Drag the star to try another $v$.
"""

# %% tags=["slide", "picture", "hide-input"] named={"lam": [0.5, 1.2, 1.5], "tilt": [0.6]}
panels.diamond()

# %% [markdown] tags=["slide", "explanation"] after={"lam": 1.5} shows="At λ = 1.5 the contour touches the diamond at its corner on the w₁ axis, but touches the circle well away from both axes."
r"""
The L1 fit reaches a corner at $\lambda = 1.2$, and at 1.5 it is $(0.50, 0.00)$: the soft threshold of each entry of $v$. The L2 fit is $(0.80, 0.48)$.

**The diamond's corners lie on the axes**, and a contour can touch a corner from many directions. So many positions of the star give a weight of exactly 0. The circle has no corners, so with L2 this almost never happens.
"""

# %% [markdown] tags=["slide"]
r"""
### Fitting with the L1 penalty

For the spam filter's cost $J$, we repeat two steps. First we subtract $\eta$ times the gradient $\nabla_w J$, the vector of $J$'s slopes. Then we apply the soft threshold to each weight. The penalty's slope has size $\lambda$, and we multiply it by $\eta$ too, so each weight moves towards 0 by at most $\eta\lambda$. This is **proximal gradient descent**; an optional part derives it.

$$\boxed{w \leftarrow \mathrm{soft}(w - \eta\,\nabla_w J,\ \eta\lambda)}$$

Suppose that a weight is 0, and the slope of $J$ with respect to it is $g$. The gradient step moves it to $-\eta g$. If $|g| \le \lambda$, then $|\eta g| \le \eta\lambda$, and the soft threshold moves it back to 0. So **a weight stays at 0 as long as $|g| \le \lambda$**. With $\lambda = 100$, only two words end with a weight that is not 0:
"""

# %% tags=["slide"]
from chapter3lib.algorithms import l1_logistic  # exercise 3 is its soft_threshold

w, b, eta, lam = np.zeros(m), 0.0, 0.0005, 100
for _ in range(1500):
    errors = c3.sigmoid(X @ w + b) - y
    w = l1_logistic.soft_threshold(w - eta * (errors @ X), eta * lam)
    b -= eta * errors.sum()  # the intercept has no penalty

words = np.array(sms.feature_names)
print(words[w != 0], w[w != 0].round(2), f"b = {b:.2f}")

# %% [markdown] tags=["slide"]
r"""
In scikit-learn, `l1_ratio=1` chooses the L1 penalty. Its `liblinear` solver also penalizes $b$, and a large `intercept_scaling` makes that effect very small. The course's `c3.L1LogisticRegression(C)` does not penalize $b$.
"""

# %%
model = LogisticRegression(
    C=1 / lam, l1_ratio=1, solver="liblinear", intercept_scaling=1000, tol=1e-6
)
w, b = model.fit(X, y).coef_[0], model.intercept_[0]
print(words[w != 0], w[w != 0].round(2), f"b = {b:.2f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
### The L1 path

A larger $C$ means a weaker penalty, so the model usually uses more words. The panel shows the weights and the test accuracy as $C$ rises. The weights' curves are called the L1 *path*. (To *choose* $C$, use cross-validation.)

> **Predict.** The panel opens at $C = 0.1$, where L1 uses 25 words and has an accuracy of 0.972. Part 1's L2 filter has 0.981, with 6,721 words. How many words does L1 need to match it: about 100, 1,000 or 5,000? Raise $C$ to see. Then switch the penalty to L2. How many words are left at the smallest $C$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.003, 0.01, 0.1, 1], "penalty": ["L1", "L2"]}
panels.path()

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 1}, {"C": 1, "penalty": "L2"}] shows=["Under L1 the weights leave zero one after another as C rises, and the test accuracy levels off.", "Under L2 all the weights fan out from zero together, from the smallest C onwards."]
r"""
About 100. With L2, all 6,721 words are in use at every $C$.

| $C$, with L1 | words | test accuracy | spam found |
|---|---|---|---|
| 0.003 | 0 | 0.878 | 0% |
| 0.01 | 2 | 0.951 | 60% |
| 0.1 | 25 | 0.972 | 78% |
| 1 | 115 | 0.984 | 89% |

At $C = 1$, the most negative weights belong to `lt` and `gt`. These are not real words. They come from the marker `&lt;#&gt;`, which replaces a number in some of this collection's ham, and in none of its spam. The model has partly learned how the messages were collected.
"""

# %% [markdown] tags=["slide"]
r"""
> **A common mistake** is to think that a word with weight 0 tells you nothing. All 50 training messages with "prize" are spam, but at $C = 0.1$ its weight is 0. The model detects these messages by other words: 43 of them contain a phone number.

### Misconception: "enough L2 also sets weights to zero"

Give our simple cost the L2 penalty $\tfrac{\lambda}{2} w^2$. The slope is $w - v + \lambda w$, which is zero at $w = v/(1 + \lambda)$. With $\lambda = 1$, our small weight 0.5 becomes 0.25, not 0. **L2 divides the weight, and L1 subtracts from it.**
"""

# %%
for C in [1, 1e-3, 1e-6]:
    w = LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(X, y).coef_
    print(f"C = {C:<6g} largest |w| = {abs(w).max():<8.2g} zeros: {np.sum(w == 0)}")

# %% [markdown] tags=["slide"]
r"""
### Summary of Part 2

The L1 penalty sets many weights to exactly 0, so it chooses features. The L2 penalty only makes them small.

You can now go to the [exercises](#Exercises), or read on.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Part 3: Very many rows (optional)

**Each step of gradient descent reads every row. What if there are millions of rows?**

### Stochastic gradient descent

Take four rows with a single feature. Write $x^{(i)}$ for row number $i$; the $(i)$ is not a power. At $w = 0$ and $b = 0$, every $\hat p_i$ is 0.5. The slope of a row's log-loss with respect to $w$ is $(\hat p_i - y_i)\,x^{(i)}$.

| row $i$ | $x^{(i)}$ | $y_i$ | slope |
|---|---|---|---|
| 1 | 6 | 1 | −3 |
| 2 | 2 | 0 | 1 |
| 3 | 4 | 1 | −2 |
| 4 | 4 | 0 | 2 |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The mean slope of all four rows is $-0.5$. Rows 1 and 2 alone give a mean of $-1$, and rows 3 and 4 give 0. Each pair takes half the work, and gives a wrong estimate. But the average of the two estimates is $-0.5$, the right value.

**Stochastic gradient descent (SGD)** uses this idea. "Stochastic" means random. Each step uses a **batch** of $B$ rows, chosen at random. The batch's gradient has a random error, which we call noise, but it is right on average.

In practice, we shuffle the rows and take $B$ at a time. One pass through all the rows is an **epoch**.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
A batch estimates a *mean*, so we write the cost as a mean. Divide the cost with the L2 penalty by the number of rows, $n$. The best weights stay the same.

$$\frac1n \sum_i \mathrm{loss}(t_i z_i) + \frac{\lambda_\mathrm{mean}}{2} \lVert w\rVert^2, \qquad \text{where } \lambda_\mathrm{mean} = \frac{\lambda}{n} = \frac{1}{nC}.$$

Here $t_i$ is the label, written as $-1$ or $+1$, and $z_i$ is the score. Write $s_i$ for the slope of row $i$'s loss with respect to $z_i$. Logistic regression and the linear SVM have different losses, and so different slopes:

| model | loss | slope $s$ |
|---|---|---|
| logistic regression | $\log(1 + e^{-tz})$ | $-t\,\sigma(-tz)$, which is $\hat p - y$ |
| linear SVM (hinge loss) | $\max(0, 1 - tz)$ | $-t$ if $tz < 1$, and otherwise 0 |
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The hinge loss has a corner at $tz = 1$, and we use the slope 0 there.

By the chain rule, the gradient of row $i$'s loss with respect to $w$ is $s_i x^{(i)}$. The gradient of the penalty is $\lambda_\mathrm{mean} w$. So one step of size $\eta$, with sums over the batch, is

$$\boxed{w \leftarrow (1 - \eta\lambda_\mathrm{mean})\,w - \frac{\eta}{B} \sum_i s_i x^{(i)}}, \qquad b \leftarrow b - \frac{\eta}{B} \sum_i s_i.$$

In our example, take rows 1 and 2 as the batch, and $\eta = 0.1$. Then $w$ goes from 0 to $-\tfrac{0.1}{2}(-3 + 1) = 0.1$.
"""

# %% [markdown] tags=["slide", "prediction", "optional"]
r"""
The panel trains the spam filter for three epochs, with $\eta = 2$ and $C = 1$. So every run reads the same number of rows. It opens with all the rows in one batch, which is ordinary gradient descent.

The left plot shows the cost, on a logarithmic axis. The right plot shows how one weight and $b$ move from their start at 0. With **decaying step**, the steps get smaller: step number $k$ has size $\eta/\sqrt{k}$.

> **Predict.** Which batch size ends with the lowest cost: 1, 16 or 3,601? What does the decaying step change at a batch size of 1?
"""

# %% tags=["slide", "picture", "hide-input", "optional"] named={"size": [1, 16], "decay": [false, true], "loss": ["hinge"]}
panels.batches()

# %% [markdown] tags=["slide", "explanation", "optional"] after=[{"size": 16}, {"size": 1}, {"size": 1, "decay": true}] shows=["With batches of 16 the cost falls almost to its lowest value, and the path runs to the optimum.", "With single rows the cost jumps about far above its lowest value, and the path moves about over a wide area.", "With single rows and a decaying step the cost falls smoothly, and the path heads for the optimum."]
r"""
Batches of 16 do best. They end at 0.039, and the lowest possible cost is 0.037. With all the rows in one batch there are only three steps, which reach 0.33. Single rows give 10,803 steps, but with so much noise that the cost keeps jumping up and down near 0.2.

Even at the best weights, only the *mean* gradient is 0. A single row's gradient is not. So with a constant step size, the weights keep moving. With the decaying step, single rows reach 0.055. But smaller steps also make slower progress: batches of 16 now reach only 0.094.

**Choose the batch size and the step size together.** The hinge loss behaves similarly, though there batches of 64 do best.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Here is one epoch with $B = 1$ and the decaying step. To keep the table small, we use only the 25 words that L1 kept at $C = 0.1$. The split has already shuffled the rows.
"""

# %% tags=["optional"]
kept = c3.L1LogisticRegression(C=0.1).fit(X, y).coef_[0] != 0
small, lam_mean = X[:, kept].toarray(), 1 / n

w, b = np.zeros(25), 0.0
for k, (x, t) in enumerate(zip(small, sms.t), start=1):
    slope, eta = -t * c3.sigmoid(-t * (w @ x + b)), 2 / np.sqrt(k)
    w, b = (1 - eta * lam_mean) * w - eta * slope * x, b - eta * slope
print(w[:4].round(4), f"b = {b:.4f}")

# %% [markdown] tags=["slide", "optional"]
r"""
scikit-learn's `SGDClassifier` takes one row at a time. Its name for $\lambda_\mathrm{mean}$ is `alpha`. Its `partial_fit` makes one pass over the rows that you give it. So if a file is too large for memory, you can give it one piece at a time. The course's `c3.SGDClassifier` also has a `batch_size`.
"""

# %% tags=["optional"]
from sklearn.linear_model import SGDClassifier

steps = {"learning_rate": "invscaling", "eta0": 2, "power_t": 0.5}
sgd = SGDClassifier(loss="log_loss", alpha=lam_mean, shuffle=False, **steps)
sgd.partial_fit(small, y, classes=[0, 1])
print(sgd.coef_[0, :4].round(4), f"b = {sgd.intercept_[0]:.4f}")

# %% [markdown] tags=["slide", "optional"]
r"""
### Summary of Part 3

SGD estimates the gradient from a batch of rows. Small batches give many quick steps, with more noise. A decaying step size reduces the effect of the noise, but it also slows the progress.

You can now do exercise 4. Each of the optional sections below can be read by itself. The first is about L1, and the others are about text.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Why the proximal step works (optional)

We want to move one weight from $w$ to a better value, $u$. Let $g$ be the slope of $J$ with respect to this weight. Then the move changes $J$ by about $g\,(u - w)$.

This estimate is good only for a small move. So we add the term $(u - w)^2/(2\eta)$, which is large for a large move. The sum of these two terms is lowest at $u = w - \eta g$. That is the usual gradient step, of size $\eta$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Now add the penalty $\lambda |u|$. Multiply everything by $\eta$, which does not change the best $u$, and complete the square:

$$\eta\left[g\,(u - w) + \frac{(u - w)^2}{2\eta} + \lambda |u|\right] = \frac12\big(u - (w - \eta g)\big)^2 + \eta\lambda |u| - \frac12 \eta^2 g^2.$$

The last term does not depend on $u$, so we can ignore it. The rest is the one-weight problem of Part 2, with $w - \eta g$ in place of $v$, and $\eta\lambda$ in place of $\lambda$. So the best $u$ is $\mathrm{soft}(w - \eta g, \eta\lambda)$.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Is a linear boundary enough? (optional)

A kernel, such as the RBF kernel of [12 · RBF and γ](12_rbf_gamma.ipynb), lets an SVM draw a curved boundary. Does text need one? Our table already has more features than rows. If a word occurs in only one message, its weight can move that message to either side of the boundary, and affects no other.
"""

# %% tags=["optional"]
from sklearn.svm import SVC

linear, rbf = SVC(kernel="linear").fit(X, y), SVC(kernel="rbf").fit(X, y)
print(f"linear, training: {linear.score(X, y):.3f}")
print(f"linear, test:     {linear.score(sms.X_test, sms.y_test):.3f}")
print(f"RBF, test:        {rbf.score(sms.X_test, sms.y_test):.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
A linear boundary already separates the training set. With so many features, that is easy, and says little about new messages. But the RBF kernel, at its default settings, does no better on the test set. In spam, each word is evidence by itself, so adding up weights works well.

Other texts can be different. In a film review, "not" should lower the score of "good", but raise the score of "bad". One weight for "not" cannot do both. For such texts, add pairs of neighbouring words as features, with `CountVectorizer(ngram_range=(1, 2))`.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Weighting the words: TF-IDF (optional)

If two messages share the rare word "ringtone", they are probably alike. If they share "you", that tells us little. **TF-IDF** gives rare words larger values. It multiplies a word's count in a message (the *term frequency*, TF) by the word's *inverse document frequency* (IDF). If $n_j$ of the $n$ training messages contain word $j$, scikit-learn uses

$$\mathrm{idf}_j = 1 + \log\frac{1 + n}{1 + n_j}.$$

It then scales each row to length 1, so that a long message counts no more than a short one. Zeros stay zeros, so the matrix stays sparse.
"""

# %% tags=["slide", "optional"]
from sklearn.feature_extraction.text import TfidfVectorizer

counts = CountVectorizer().fit_transform(three).toarray()
rows = counts * (1 + np.log((1 + len(three)) / (1 + (counts > 0).sum(axis=0))))
rows /= np.linalg.norm(rows, axis=1, keepdims=True)
print("by hand:", rows.round(2), sep="\n")
print("scikit-learn:", TfidfVectorizer().fit_transform(three).toarray().round(2), sep="\n")

# %% [markdown] tags=["slide", "optional"]
r"""
On the SMS data, logistic regression on TF-IDF has a test accuracy of 0.969 at $C = 1$, and 0.986 at $C = 100$. The features have become smaller, so the model needs larger weights. That is why you must tune $C$ again.

The vocabulary and the $n_j$ are learned from data. So when you cross-validate, put the vectorizer and the model together in a pipeline. Then both learn from the training folds only.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Which messages are near? (optional)

This section builds on [14 · Nearest neighbours](14_knn.ipynb). For two bags of words, $x \cdot x'$ counts the words that they share, and $\lVert x\rVert^2$ counts the words of $x$. So the squared Euclidean distance, $\lVert x\rVert^2 + \lVert x'\rVert^2 - 2\,x \cdot x'$, counts the words that are in just one of the two messages.

Take two spams of 24 words each, which share 8 words. Their squared distance is $16 + 16 = 32$. From either spam to the message "Ok", it is only $24 + 1 = 25$. So the very short message counts as nearer, although it shares no word.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The **cosine similarity** is the cosine of the angle between the two vectors, so it ignores their lengths. The **cosine distance** is 1 minus that:

$$1 - \frac{x \cdot x'}{\lVert x\rVert\,\lVert x'\rVert}.$$

It is 0 if the messages have the same words, and 1 if they share none. Our two spams are $1 - 8/24 = 0.67$ apart, and each is 1 away from "Ok".

Now we classify each test spam by a vote of its five nearest training messages, with each of the two distances.
"""

# %% tags=["slide", "optional"]
from sklearn.metrics import pairwise_distances

for metric in ["euclidean", "cosine"]:
    distances = pairwise_distances(spam, X, metric=metric).round(9)
    nearest = distances.argsort(axis=1, kind="stable")[:, :5]  # ties: the earlier row
    found = np.mean(y[nearest].sum(axis=1) >= 3)
    length = np.median(X.getnnz(axis=1)[nearest])
    print(f"{metric:<9} finds {found:.0%}; a typical neighbour has {length:.0f} words")

# %% [markdown] tags=["slide", "optional"]
r"""
By Euclidean distance, the neighbours are mostly very short messages, and those are nearly all ham. So for text, use `KNeighborsClassifier(metric="cosine")`.

You could instead scale every row to length 1, and use the Euclidean distance. That gives the same order of neighbours, except for rows of zeros. Four training messages, such as ":)", contain no word. Their rows stay at 0, which is only 1 away from every scaled row. For most test spams, these empty messages then decide the vote.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Naive Bayes: weights by counting (optional)

Suppose that 1 message in 5 is spam, so the odds of spam are 1/4. These are the *prior* odds, before we read the message. Suppose that "free" is 6 times as frequent in spam as in ham, and "call" is 2 times as frequent. For the message "free call", **naive Bayes** multiplies these numbers: the odds of spam are $\tfrac14 \times 6 \times 2 = 3$.

This is Bayes' rule, with one "naive" assumption: within each class, the words are chosen independently of each other.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In general, let $P(j \mid \text{spam})$ be word $j$'s share of all the words in the training spam, and likewise for ham. We add 1 to every count first, so that no share is 0. The logarithm turns the product of ratios into a sum:

$$\log\frac{P(\text{spam} \mid x)}{P(\text{ham} \mid x)} = \underbrace{\log\frac{P(\text{spam})}{P(\text{ham})}}_{b} + \sum_j x_j \underbrace{\log\frac{P(j \mid \text{spam})}{P(j \mid \text{ham})}}_{w_j}.$$

In our example, $b = \log\tfrac14$, and the two weights are $\log 6$ and $\log 2$. So naive Bayes is a linear classifier. Its weights come from counting, with no gradient descent.
"""

# %% tags=["slide", "optional"]
from sklearn.naive_bayes import MultinomialNB

in_spam, in_ham = 1 + y @ X, 1 + (1 - y) @ X
w = np.log(in_spam / in_spam.sum()) - np.log(in_ham / in_ham.sum())
b = np.log(y.mean() / (1 - y.mean()))
print(f"by counting:  {np.mean((sms.X_test @ w + b > 0) == sms.y_test):.3f}")
print(f"scikit-learn: {MultinomialNB().fit(X, y).score(sms.X_test, sms.y_test):.3f}")

# %% [markdown] tags=["slide", "optional"]
r"""
Here naive Bayes is about as accurate as logistic regression, and it is very quick to fit. So it is a good first model for text.

But do not trust its probabilities, which are often too close to 0 or 1. Some words usually occur together, such as "claim" and "prize". Naive Bayes counts them as separate evidence, so it counts nearly the same evidence twice.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A filter uses `CountVectorizer(binary=True)`. Its whole vocabulary is "free" (weight 1.5), "prize" (1), "call" (2.25) and "lunch" (−2), and $b = -5$. What score does it give to "FREE prize!! Call for a free holiday"?
"""

# %% tags=["exercise"]
answer = ...

exercises.score.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** At which $C$ does the first word enter the L1 model? At a tiny $C$, every weight is 0. Every message then gets the same $\hat p$: the share of spam in the training set, `share`.

Word $j$ occurs in `spam` spam messages and `ham` ham messages. The slope for its weight is $g = \sum_i (\hat p_i - y_i)\,x^{(i)}_j$, where $x^{(i)}_j$ is feature $j$ of message number $i$. (The $(i)$ is not a power.) Write $g$ without a sum. Then use $\lambda = 1/C$, and return the $C$ above which this weight would no longer be 0. Assume that all the other weights are still 0.

For "phonenumber" the counts are 250 and 4, with a share of 0.122. Compare your result with the L1 path.
"""

# %% tags=["exercise"]
def first_C(spam, ham, share):
    return ...


exercises.first_C.check(first_C)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Write the soft threshold for a whole array `v`.
"""

# %% tags=["exercise"]
def soft_threshold(v, amount):
    """Each entry moves towards 0 by `amount`, and stops if it gets there."""
    return ...


exercises.soft_threshold.check(soft_threshold)

# %% [markdown] tags=["slide", "optional"]
r"""
### An exercise for Part 3 (optional)

**4. Code.** Train a linear SVM: write one epoch of SGD with the **hinge** loss and a constant step size. Take the rows in the order given, `size` at a time. The last batch may be smaller, and $B$ is then its own number of rows. The argument `lam` is $\lambda_\mathrm{mean}$.
"""

# %% tags=["exercise", "optional"]
def sgd_epoch(w, b, X, t, eta, lam, size):
    """X is a dense table, and t holds −1 or +1. Return the new w and b."""
    return ..., ...


exercises.sgd_epoch.check(sgd_epoch)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- A bag of words has one feature for each word, and loses their order. Keep the matrix sparse.
- Dropping exact repeats removes only part of a leak. Do not divide near-copies between the training set and the test set.
- With the L1 penalty, a weight stays at 0 while $|g| \le \lambda$, where $g$ is the slope of $J$ for that weight. Its word may still be a sign of spam or ham. The L2 penalty does not choose words.

From the optional parts:

- SGD takes each step on a batch of rows. Choose the batch size and the step size together.
- With thousands of features, try a linear boundary first.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), chapter 13, "Text classification and Naive Bayes": naive Bayes in full, and other ways to choose words.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 6.2, "Shrinkage Methods": the lasso, with the diamond and the soft threshold.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), chapter 14, "Stochastic Gradient Descent": why it converges, even with the hinge's corner.

For practice, try [this lesson's problems](problems/18_text_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
The next model asks about one feature at a time. Next: [19 · Trees and forests](19_trees_forests.ipynb).
"""
