# %% [markdown] tags=["slide"]
r"""
# 18 · Text

**How do you draw a boundary in 6,721 dimensions?**

A phone must decide whether a message is **spam** or **ham**, the wanted kind. A message has no petals to measure, only words. Give every word a feature of its own, and you have thousands of features, nearly all of them 0.

You will be able to turn text into a sparse matrix, derive why the L1 penalty sets weights to exactly 0, and train by stochastic gradient descent.

You need the penalty from [05 · The regularization path](05_regularization_path.ipynb), and the hinge loss from [09 · Slack](09_slack.ipynb). About 60 minutes, and 30 more for the exercises and quiz. The optional parts add 15.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import text as exercises
from chapter3lib.panels import text as panels

sms = c3.datasets.sms()

# %% [markdown] tags=["slide", "prediction"]
r"""
## A filter to try

This logistic regression has learned from 3,601 real text messages, from the SMS Spam Collection of Almeida and Gómez Hidalgo. Every phone number in them was replaced by the word `PHONENUMBER`. Type any message, and watch each word pull on the score. Most messages are ham, so the sum starts at $b = -5.08$, and this first message does not climb to 0.

> **Predict.** Add "! Txt WIN to claim" to the message, and it becomes spam. What will happen if you then write "not" before "won"? And if you misspell the telling words, as in "fr3e pr1ze"?
"""

# %% tags=["slide", "picture", "hide-input"] named={"message": ["You have won a free prize! Txt WIN to claim", "You have not won a free prize! Txt WIN to claim", "You have w0n a fr3e pr1ze! Txxt W1N to cla1m"]}
panels.message()

# %% [markdown] tags=["slide", "explanation"] after=[{"message": "You have not won a free prize! Txt WIN to claim"}, {"message": "You have w0n a fr3e pr1ze! Txxt W1N to cla1m"}] shows=["With “not” added, the other words keep their weights, and the sum still ends well above zero.", "The misspelt words are grey and add nothing, so the sum stays far below zero."]
r"""
"Not" reverses the meaning, yet the probability of spam only goes from 0.910 to 0.902. Each word adds its own weight, whatever stands next to it. Misspelling "free prize" takes it down to 0.620, and misspelling all six telling words to 0.023, because a word that was in no training message has no weight at all.
"""

# %% [markdown] tags=["slide"]
r"""
## A bag of words

List every word in the training messages: that is the **vocabulary**. Feature $x_j$ is 1 if a message holds word $j$, and 0 if not. This is a **bag of words**, since the order is lost. The score $z = w \cdot x + b$ is then $b$ plus the weights of the words that are present.

`CountVectorizer` builds the table. It ignores case, punctuation and one-letter words. Without `binary=True` it would count how often each word occurs.
"""

# %%
from sklearn.feature_extraction.text import CountVectorizer

three = ["Call me, call me!", "A free call", "Am I free?"]
bag = CountVectorizer(binary=True).fit(three)
print(bag.get_feature_names_out())
print(bag.transform(three).toarray())

# %% [markdown] tags=["slide"]
r"""
`sms.X` was made in the same way. A typical message holds about a dozen of the 6,721 words, so the table is stored as a **sparse matrix**: only the entries that are not 0, with their positions. `X @ w` then needs one multiplication for each stored entry. A **dense** array stores every 0 too.
"""

# %%
X, y = sms.X, sms.y
n, m = X.shape
stored = X.data.nbytes + X.indices.nbytes + X.indptr.nbytes
print(f"{n} × {m}, of which {X.nnz / (n * m):.1%} is not 0")
print(f"dense: {8 * n * m / 1e6:.0f} MB, sparse: {stored / 1e6:.2f} MB")

# %% [markdown] tags=["slide"]
r"""
> **A common slip** is to standardize this table. Subtracting a column's mean turns all its zeros into other numbers, and the matrix is dense. These features share one scale already.

Here is the filter that you tried. Most messages are ham, so compare its accuracy with that of always saying "ham", and look at the share of the spam that it finds (the recall). The solver `newton-cg` is a form of Newton's method that suits many features.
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

People send the same text many times. Of the collection's 5,574 messages, 5,145 are different, and `sms()` drops the exact repeats *before* it splits. Leave them in, and 166 test messages have a copy in the training set. The filter finds 100% of the spam among those, and 85% of the other spam. Such a test partly measures memory. To learn how a filter does on new messages, keep all copies of a message on one side of the split.
"""

# %% [markdown] tags=["slide"]
r"""
## The L1 penalty

The filter keeps 6,721 weights, though more than half of the words occur in just one training message. Could it choose a short list of words by itself? Replace the squares in lesson 05's penalty by absolute values. Their sum $\lVert w\rVert_1$ is the **L1 norm**. With $J$ the summed log-loss, and $\lambda = 1/C$ as before, minimize

$$J + \lambda \lVert w\rVert_1, \qquad \lVert w\rVert_1 = |w_1| + \dots + |w_m|.$$

With squared error for $J$, this is known as the **lasso**.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
Try it with two weights, and a simple bowl for $J$ whose bottom is the star, $v$. The weights that pay the same L2 penalty form a circle. Those that pay the same L1 penalty form a diamond. The fit lies where a contour of $J$ just touches that shape: if they crossed, you could lower $J$ at the same penalty.

> **Predict.** You raise $\lambda$ from 0.5 to 1.5, and both shapes shrink. Does either fit land on an axis, where a weight is exactly 0? Afterwards drag the star, and use **tilt** to stretch the bowl at a slant.
"""

# %% tags=["slide", "picture", "hide-input"] named={"lam": [0.5, 1.2, 1.5], "tilt": [0.6]}
panels.diamond()

# %% [markdown] tags=["slide", "explanation"] after={"lam": 1.5} shows="At λ = 1.5 the contour touches the diamond at its corner on the w₁ axis, but touches the circle well away from both axes."
r"""
The L1 fit reaches a corner at $\lambda = 1.2$, and at 1.5 it is $(0.50, 0.00)$. The L2 fit is $(0.80, 0.48)$. **The diamond's corners lie on the axes**, and a contour can touch a corner from a whole range of directions. So a whole region of stars gives a weight of exactly 0. The circle has no corners: under L2, a weight is 0 only if the star lies exactly on one line.
"""

# %% [markdown] tags=["slide"]
r"""
## Soft thresholding

With no tilt the bowl is $\tfrac12\lVert w - v\rVert^2$, so each weight has a problem of its own: minimize $\tfrac12(w - v)^2 + \lambda |w|$. The absolute value has no slope at 0, so take the two sides in turn.

1. **Right of 0**, $|w| = w$, and the slope is $w - v + \lambda$. It is zero at $w = v - \lambda$, which is right of 0 only if $v > \lambda$.
2. **Left of 0**, $|w| = -w$, and the slope is $w - v - \lambda$. It is zero at $w = v + \lambda$, which is left of 0 only if $v < -\lambda$.
3. **Otherwise** $|v| \le \lambda$. The slope is then positive all along the right side, and negative all along the left. Both sides run down to the corner, $w = 0$.

$$\boxed{\mathrm{soft}(v, \lambda) = \begin{cases} v - \lambda & \text{if } v > \lambda \\ 0 & \text{if } |v| \le \lambda \\ v + \lambda & \text{if } v < -\lambda \end{cases}}$$

This is the **soft threshold**: move $v$ towards 0 by $\lambda$, and stop if you get there.
"""

# %% [markdown] tags=["slide"]
r"""
The real $J$ is no such bowl, but a gradient step treats it as one. Let $g$ be the slope of $J$ along a weight $w$, and $\eta$ the step size. Moving that weight to $u$ changes $J$ by about $g\,(u - w)$. To keep the move small, charge $(u - w)^2/(2\eta)$ for it; with no penalty, the best $u$ is then the usual $w - \eta g$. Add the penalty, multiply by $\eta$, and complete the square:

$$\eta\left[g\,(u - w) + \frac{(u - w)^2}{2\eta} + \lambda |u|\right] = \frac12\big(u - (w - \eta g)\big)^2 + \eta\lambda |u| - \frac12 \eta^2 g^2.$$

The last term does not depend on $u$. The rest is the problem that you just solved, with $w - \eta g$ for $v$ and $\eta\lambda$ for $\lambda$. So **take a gradient step, then soft-threshold**:

$$\boxed{w \leftarrow \mathrm{soft}(w - \eta\,\nabla_w J,\ \eta\lambda)}.$$

This is **proximal gradient descent**. A weight at 0 stays there as long as $|g| \le \lambda$: a word must earn its place. With a strong penalty, $\lambda = 100$, only two of the 6,721 do.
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
In scikit-learn, `l1_ratio=1` asks for this penalty. Its `liblinear` solver also penalizes $b$, which a large `intercept_scaling` all but undoes. This course's `c3.L1LogisticRegression(C)` leaves $b$ alone.
"""

# %%
model = LogisticRegression(
    C=1 / lam, l1_ratio=1, solver="liblinear", intercept_scaling=1000, tol=1e-6
)
w, b = model.fit(X, y).coef_[0], model.intercept_[0]
print(words[w != 0], w[w != 0].round(2), f"b = {b:.2f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## The L1 path

As $C$ rises, $\lambda$ falls, and more words earn their place. The panel shows the test accuracy so that you can see the effect. To choose $C$, use cross-validation.

> **Predict.** The panel opens at $C = 0.1$, where L1 uses 25 words and scores 0.972. The L2 filter scores 0.981 with 6,721 words. How many does L1 need to match it: about 100, 1,000 or 5,000? Drag $C$ to the right to see. Then switch the penalty to L2. How many words are left at the smallest $C$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.003, 0.01, 0.1, 1], "penalty": ["L1", "L2"]}
panels.path()

# %% [markdown] tags=["slide", "explanation"] after=[{"C": 1}, {"C": 1, "penalty": "L2"}] shows=["Under L1 the weights leave zero one after another as C rises, and the test accuracy levels off.", "Under L2 all the weights fan out from zero together, from the smallest C onwards."]
r"""
About 100. Under L2, all 6,721 words are in use at every $C$.

| $C$, under L1 | words | test accuracy | spam found |
|---|---|---|---|
| 0.003 | 0 | 0.878 | 0% |
| 0.01 | 2 | 0.951 | 60% |
| 0.1 | 25 | 0.972 | 78% |
| 1 | 115 | 0.984 | 89% |

Read the list, too. At $C = 1$ the strongest signs of ham, `lt` and `gt`, are not words: they come from `&lt;#&gt;`, the web's way of writing `<#>`, a placeholder found only in this collection's ham. A model learns how its data were gathered, as well as what you meant it to learn.
"""

# %% [markdown] tags=["slide"]
r"""
> **A common slip** is to read a weight of 0 as "this word says nothing". All 50 training messages with "prize" are spam, yet at $C = 0.1$ its weight is 0. Other words already give those messages away: 43 of them hold a phone number.

## Misconception: "enough L2 also sets weights to zero"

Give the one-weight problem the L2 penalty $\tfrac{\lambda}{2} w^2$. The slope is $w - v + \lambda w$, which is zero at $w = v/(1 + \lambda)$. **L2 divides, and L1 subtracts.** L2's pull $\lambda w$ fades as the weight nears 0, while L1 pulls with the full $\lambda$ all the way.
"""

# %%
for C in [1, 1e-3, 1e-6]:
    w = LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(X, y).coef_
    print(f"C = {C:<6g} largest |w| = {abs(w).max():<8.2g} zeros: {np.sum(w == 0)}")

# %% [markdown] tags=["slide"]
r"""
## Stochastic gradient descent

Each step so far has read every row. With millions of messages, that is a long wait for one step. Divide the L2-penalized cost by $n$, and it becomes a *mean*:

$$\frac1n \sum_i \mathrm{loss}(t_i z_i) + \frac{\lambda}{2} \lVert w\rVert^2, \qquad \text{where now } \lambda = \frac{1}{nC}.$$

Here $t_i = \pm 1$ is the label. A mean can be estimated from a sample, as in an opinion poll. **Stochastic gradient descent (SGD)** takes each step on a random **batch** of $B$ rows. Its gradient is noisy, but right on average. In practice you shuffle the rows and take $B$ at a time; one pass through them all is an epoch.
"""

# %% [markdown] tags=["slide"]
r"""
Call $s_i$ the slope of row $i$'s loss along its score $z_i$. By the chain rule, that loss has the gradient $s_i x_i$ along $w$. Logistic regression and the linear SVM differ only in $s$:

| model | loss | slope $s$ |
|---|---|---|
| logistic regression | $\log(1 + e^{-tz})$ | $-t\,\sigma(-tz)$, which is $\hat p - y$ |
| linear SVM | $\max(0, 1 - tz)$ | $-t$ if $tz < 1$, and otherwise 0 |

(The hinge has a corner at $tz = 1$; we take 0 there.) With sums over the batch, a step is lesson 05's weight decay:

$$\boxed{w \leftarrow (1 - \eta\lambda)\,w - \frac{\eta}{B} \sum_i s_i x_i}, \qquad b \leftarrow b - \frac{\eta}{B} \sum_i s_i.$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
Every run in the panel reads the same amount: three epochs, with $\eta = 2$ and $C = 1$. It opens with all the rows in one batch, which is plain gradient descent. With **decaying step**, step number $k$ has size $\eta/\sqrt{k}$. The cost's axis is logarithmic. The right plot follows two of the unknowns from their start at 0.

> **Predict.** Which batch size ends with the lowest cost: 1, 16 or 3,601? What does the decaying step change at a batch size of 1?
"""

# %% tags=["slide", "picture", "hide-input"] named={"size": [1, 16], "decay": [false, true], "loss": ["hinge"]}
panels.batches()

# %% [markdown] tags=["slide", "explanation"] after=[{"size": 16}, {"size": 1}, {"size": 1, "decay": true}] shows=["With batches of 16 the cost falls almost to its lowest value, and the path runs to the optimum.", "With single rows the cost jumps about far above its lowest value, and the path is a wide scribble.", "With single rows and a decaying step the cost falls smoothly, and the path heads for the optimum."]
r"""
Batches of 16 win, and end at 0.039 where the lowest cost is 0.037. All the rows at once give three exact steps, which only reach 0.33. Single rows give 10,803 steps, but so noisy that the cost keeps jumping about near 0.2.

Even at the optimum, single rows pull this way and that: only their mean pull is 0. So with a constant step the weights do not settle. The decaying step calms them, and single rows reach 0.055. Decay also slows the descent: batches of 16, which had little noise to lose, now reach only 0.094. **Choose the batch size and the step size together.** The hinge loss tells a similar story, though there batches of 64 do best.
"""

# %% [markdown] tags=["slide"]
r"""
Here is one epoch with $B = 1$ and the decaying step. It uses only the 25 words that L1 kept at $C = 0.1$, so that a dense table is small. The rows were shuffled by the split.
"""

# %%
kept = c3.L1LogisticRegression(C=0.1).fit(X, y).coef_[0] != 0
small, lam = X[:, kept].toarray(), 1 / n

w, b = np.zeros(25), 0.0
for k, (x, t) in enumerate(zip(small, sms.t), start=1):
    slope, eta = -t * c3.sigmoid(-t * (w @ x + b)), 2 / np.sqrt(k)
    w, b = (1 - eta * lam) * w - eta * slope * x, b - eta * slope
print(w[:4].round(4), f"b = {b:.4f}")

# %% [markdown] tags=["slide"]
r"""
scikit-learn's `SGDClassifier` takes one row at a time, and its name for $\lambda$ is `alpha`. Its `partial_fit` makes one pass over the rows that you give it, so a file too large for memory can be fed in pieces. `c3.SGDClassifier` has a `batch_size` too.
"""

# %%
from sklearn.linear_model import SGDClassifier

steps = {"learning_rate": "invscaling", "eta0": 2, "power_t": 0.5}
sgd = SGDClassifier(loss="log_loss", alpha=lam, shuffle=False, **steps)
sgd.partial_fit(small, y, classes=[0, 1])
print(sgd.coef_[0, :4].round(4), f"b = {sgd.intercept_[0]:.4f}")

# %% [markdown] tags=["slide"]
r"""
## Is a flat boundary enough?

A kernel bends the boundary by adding features. But this table already has more features than rows, and a message with a word of its own can be moved to either side by that word's weight alone.
"""

# %%
from sklearn.svm import SVC

linear, rbf = SVC(kernel="linear").fit(X, y), SVC(kernel="rbf").fit(X, y)
print(f"linear, training: {linear.score(X, y):.3f}")
print(f"linear, test:     {linear.score(sms.X_test, sms.y_test):.3f}")
print(f"RBF, test:        {rbf.score(sms.X_test, sms.y_test):.3f}")

# %% [markdown]
r"""
A flat boundary already separates the training set. With so many features that proves little, but the RBF kernel, at its default settings, also gains nothing on new messages. That is a finding about spam, where the clues add up. In a review, "not" must lower the score of "good" and raise that of "bad", and one weight cannot do both. There, add pairs of neighbouring words as features, with `CountVectorizer(ngram_range=(1, 2))`.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Weighting the words: TF-IDF (optional)

Sharing the word "ringtone" says more about two messages than sharing "you". **TF-IDF** multiplies a word's count in a message (its *term frequency*) by its *inverse document frequency*, which is large for a rare word. If $n_j$ of the $n$ training messages hold word $j$, scikit-learn uses

$$\mathrm{idf}_j = 1 + \log\frac{1 + n}{1 + n_j}.$$

It then scales each row to length 1, so that a long message counts no more than a short one. Zeros stay zeros.
"""

# %% tags=["slide", "optional"]
from sklearn.feature_extraction.text import TfidfVectorizer

counts = CountVectorizer().fit_transform(three).toarray()
rows = counts * (1 + np.log((1 + len(three)) / (1 + (counts > 0).sum(axis=0))))
rows /= np.linalg.norm(rows, axis=1, keepdims=True)
print("by hand:", rows.round(2), sep="\n")
print("scikit-learn:", TfidfVectorizer().fit_transform(three).toarray().round(2), sep="\n")

# %% [markdown] tags=["optional"]
r"""
On the SMS data, logistic regression on TF-IDF scores 0.969 at $C = 1$, and 0.986 at $C = 100$. The features have become smaller, so the weights must be larger: tune $C$ again. The vocabulary and the $n_j$ are learned from data, so put the vectorizer inside the pipeline that you cross-validate.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Which messages are near? (optional)

This part builds on [14 · Nearest neighbours](14_knn.ipynb). For bags of words, $x \cdot x'$ counts the shared words, and $\lVert x\rVert^2$ the words of $x$. So the squared Euclidean distance, $\lVert x\rVert^2 + \lVert x'\rVert^2 - 2\,x \cdot x'$, counts the words that are in just one of the two. A long spam is then nearer to "Ok" than to another long spam that shares a third of its words.

The **cosine distance** ignores length. It is 1 minus the cosine of the angle between the two vectors:

$$1 - \frac{x \cdot x'}{\lVert x\rVert\,\lVert x'\rVert}.$$

It is 0 for the same words, and 1 for none in common. Let the five nearest training messages vote on each test spam.
"""

# %% tags=["slide", "optional"]
from sklearn.metrics import pairwise_distances

for metric in ["euclidean", "cosine"]:
    distances = pairwise_distances(spam, X, metric=metric).round(9)
    nearest = distances.argsort(axis=1, kind="stable")[:, :5]  # ties: the earlier row
    found = np.mean(y[nearest].sum(axis=1) >= 3)
    length = np.median(X.getnnz(axis=1)[nearest])
    print(f"{metric:<9} finds {found:.0%}; a typical neighbour has {length:.0f} words")

# %% [markdown] tags=["optional"]
r"""
By Euclidean distance the neighbours are mostly very short messages, and those are nearly all ham. Use `KNeighborsClassifier(metric="cosine")` for text.

Scaling the rows to length 1 gives the same order of neighbours, with one trap. Four training messages, such as ":)", hold no word. Their rows stay at 0, only 1 away from every scaled row, and they win most of the votes.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Naive Bayes: weights by counting (optional)

**Naive Bayes** pretends that a message's words are drawn independently, from one urn for spam and another for ham. Let $P(j \mid \text{spam})$ be word $j$'s share of all the words in the training spam. Add 1 to every count first, so that no share is 0. By Bayes' rule, the odds of spam are the prior odds times one ratio for each word present. The logarithm turns that product into a sum:

$$\log\frac{P(\text{spam} \mid x)}{P(\text{ham} \mid x)} = \underbrace{\log\frac{P(\text{spam})}{P(\text{ham})}}_{b} + \sum_j x_j \underbrace{\log\frac{P(j \mid \text{spam})}{P(j \mid \text{ham})}}_{w_j}.$$

It is a linear classifier, fitted with no descent at all.
"""

# %% tags=["slide", "optional"]
from sklearn.naive_bayes import MultinomialNB

in_spam, in_ham = 1 + y @ X, 1 + (1 - y) @ X
w = np.log(in_spam / in_spam.sum()) - np.log(in_ham / in_ham.sum())
b = np.log(y.mean() / (1 - y.mean()))
print(f"by counting:  {np.mean((sms.X_test @ w + b > 0) == sms.y_test):.3f}")
print(f"scikit-learn: {MultinomialNB().fit(X, y).score(sms.X_test, sms.y_test):.3f}")

# %% [markdown] tags=["optional"]
r"""
That is as accurate as the linear SVM, so try it first as a baseline. But do not trust its probabilities. Words that go together, such as "claim" and "prize", are counted as separate evidence, which makes it too sure.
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
**2. Derive.** Where does the L1 path start? At a tiny $C$ every weight is 0, and every message gets $\hat p$ = `share`, the share of spam in the training set. The arguments `spam` and `ham` count the messages of each kind that hold some word. On paper, write that word's slope $g = \sum_i (\hat p_i - y_i)\,x_{ij}$ without a sum. Then, with $\lambda = 1/C$, return the $C$ above which its weight would leave 0, if no other had yet. For "phonenumber" the counts are 250 and 4, with a share of 0.122: compare with the path.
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

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Train a linear SVM: write one epoch of SGD with the **hinge** loss and a constant step. Take the rows in the order given, `size` at a time. The last batch may be smaller, and $B$ is then its own number of rows.
"""

# %% tags=["exercise"]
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

- A bag of words has one feature for each word, and forgets their order. Keep the matrix sparse, and keep repeats on one side of the split.
- The L1 penalty soft-thresholds: a weight stays at exactly 0 while its slope is within $\pm\lambda$. The L2 penalty only shrinks.
- SGD steps on a few rows at a time. Small batches give many cheap, noisy steps, and a decaying step calms the noise.
- With thousands of features, try a flat boundary first.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), chapter 13, "Text classification and Naive Bayes": the urn model in full, and other ways to choose words.
- James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning* (2nd edition), section 6.2, "Shrinkage Methods": the lasso, with the diamond and the soft threshold.
- Shalev-Shwartz and Ben-David, *Understanding Machine Learning* (2014), chapter 14, "Stochastic Gradient Descent": why it converges, even with the hinge's corner.

For practice, try [this lesson's problems](problems/18_text_problems.ipynb).

A linear model adds up its clues. The next one asks about them in turn. Next: [19 · Trees and forests](19_trees_forests.ipynb).
"""
