# %% [markdown] tags=["slide"]
r"""
# 16 · Rare classes

**When is 89% accuracy worthless?**

A clinic wants to know which of its patients with diabetes will be most ill in a year, so that it can see them more often. About one patient in ten will be. The rule *say no to everyone* is right 89% of the time, and it finds none of them. When the important class is rare, accuracy tells you very little.

You will be able to judge a classifier on a rare class, choose its threshold from the costs of its mistakes, and check its probabilities.

You need the threshold from [02 · Sigmoid and logit](02_sigmoid_logit.ipynb), and logistic regression from [03 · Log-likelihood](03_log_likelihood.ipynb). About 40 minutes, and 30 more for the exercises and quiz. The optional parts add 30.
"""

# %% tags=["setup"]
import numpy as np
from sklearn import metrics
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.exercises import rare_classes as exercises
from chapter3lib.panels import rare_classes as panels
from chapter3lib.panels.rare_classes import diagrams

patients, folds = c3.datasets.diabetes(), c3.datasets.folds()
X, y = patients.X, patients.y

# %% [markdown] tags=["slide"]
r"""
## A model that is less accurate than "no"

We have ten measurements of 442 patients. The **positive** class, $y = 1$, is the 47 who were most ill a year later. The others are **negative**.

Here is logistic regression on two of the ten measurements. The positives are the orange squares (*worst tenth*). Most of them lie in the blue region, where the model predicts negative.
"""

# %% tags=["picture", "hide-input"]
two = make_pipeline(StandardScaler(), c3.LogisticRegression()).fit(X[:, [2, 9]], y)
names = {"feature_names": ("body mass index", "blood sugar"), "class_names": patients.class_names}
c3.plot_decision_regions(two, X[:, [2, 9]], y, **names)
c3.show("The positives lie to the upper right, among many negatives. Most are in the blue region.")

# %% [markdown] tags=["slide"]
r"""
Now we use all ten. A test set would hold too few positives, so we use cross-validation. Each patient gets an **out-of-fold** probability $\hat p$ of being positive. The patients are split into parts, called *folds*. A patient's $\hat p$ comes from a model that was fitted on the other folds.
"""

# %%
def out_of_fold(classifier, method="predict_proba"):
    model = make_pipeline(StandardScaler(), classifier)
    return cross_val_predict(model, X, y, cv=folds, method=method)


p = out_of_fold(c3.LogisticRegression())[:, 1]
print(f"accuracy of the model:   {np.mean((p >= 0.5) == y):.3f}")
print(f"accuracy of always 'no': {np.mean(y == 0):.3f}")

# %% [markdown] tags=["slide"]
r"""
## Four counts in place of one

Always predicting the most common class is called the **majority baseline**. Our model is less accurate than this baseline. Has it learned nothing?

To find out, we count the two kinds of mistake separately. We call a prediction of 1 an **alarm**. This table is the model's **confusion matrix**:

| | predicted 0 | predicted 1 (alarm) |
|---|---|---|
| **truly 0** | true negatives: $TN = 378$ | false positives, or **false alarms**: $FP = 17$ |
| **truly 1** | false negatives, or **misses**: $FN = 35$ | true positives: $TP = 12$ |

The model finds 12 of the 47 positives. It raises 29 alarms, and 12 of them are true.
"""

# %% [markdown] tags=["slide"]
r"""
Such shares have names. A number that measures a model's success is called a **metric**.

| Metric | Meaning | Formula | Here |
|---|---|---|---|
| **recall** | the share of positives that are found | $TP/(TP + FN)$ | 12/47 |
| **precision** | the share of alarms that are true | $TP/(TP + FP)$ | 12/29 |
| **false positive rate**, $FPR$ | the share of negatives that get an alarm | $FP/(FP + TN)$ | 17/395 |
| **F1** | high only if recall and precision are both high | $2TP/(2TP + FN + FP)$ | 24/76 |
| **balanced accuracy** | the mean of the shares of each class that are classified correctly | $(\mathrm{recall} + 1 - FPR)/2$ | 0.606 |

Other books call recall the *sensitivity* or the *true positive rate*, and call $1 - FPR$ the *specificity*.
"""

# %% [markdown] tags=["slide"]
r"""
scikit-learn has functions for these. "Always no" has a recall of 0, and a balanced accuracy of 0.5. So the model has learned something, although it misses 35 of the 47.
"""

# %%
alarm = p >= 0.5
print(metrics.confusion_matrix(y, alarm))
print(f"recall            {metrics.recall_score(y, alarm):.3f}")
print(f"precision         {metrics.precision_score(y, alarm):.3f}")
print(f"balanced accuracy {metrics.balanced_accuracy_score(y, alarm):.3f}")

# %% [markdown] tags=["slide"]
r"""
## The threshold is a decision

We raise an alarm when $\hat p$ is at least the **threshold** $\tau$. So far $\tau = 0.5$, but that was our choice. A better choice depends on how much harm each mistake does. Our clinic says that a false alarm costs 1, and a miss costs 9. (These are not the cost $J$ that training minimizes.)

Take a patient whose chance of being positive is 0.2.

- If we raise an alarm, it is false with probability 0.8. The average cost is $1 \times 0.8 = 0.8$.
- If we do not, we have a miss with probability 0.2. The average cost is $9 \times 0.2 = 1.8$.

So the alarm is the better decision, although this patient is probably negative.
"""

# %% [markdown] tags=["slide"]
r"""
In general, let $c_+$ be the cost of wrongly predicting positive (a false alarm). Let $c_-$ be the cost of wrongly predicting negative (a miss). Suppose that $\hat p$ is the patient's true chance.

On average, an alarm costs $c_+(1 - \hat p)$, and no alarm costs $c_-\,\hat p$. We raise the alarm if the second cost is at least as large as the first. Add $c_+\,\hat p$ to both sides, and then divide by $c_+ + c_-$:

$$c_-\,\hat p \ge c_+(1 - \hat p) \iff (c_+ + c_-)\,\hat p \ge c_+ \iff \boxed{\hat p \ge \frac{c_+}{c_+ + c_-}}$$

For the clinic, $\tau = 1/(1 + 9) = 0.1$. Our patient's 0.2 is above this, so we raise the alarm. The usual $\tau = 0.5$ is best when both mistakes cost the same.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel shows a histogram of $\hat p$ for each class: the negatives above the horizontal line, and the positives below it. Each bar is a share of its own class. The threshold cuts the histograms into the four counts. The lower right plot shows the total cost, $c_+ FP + c_- FN$, at every threshold. Its dashed line marks the threshold from our formula.

> **Predict.** Lower $\tau$ from 0.5 to 0.1. Which of recall, precision, accuracy and the total cost will rise, and which will fall?
"""

# %% tags=["slide", "picture", "hide-input"] named={"tau": [0.09, 0.1, 0.5], "miss": [1, 9], "curve": []}
panels.threshold()

# %% [markdown] tags=["slide", "explanation"] after={"tau": 0.1} shows="At a threshold of 0.1, most of the orange histogram is in the shaded part, and the total cost is near its lowest point."
r"""
Recall rises, and the other three fall. The cost is less than half of what it was, **although the accuracy is worse**. We did not fit the model again.

The curve's lowest point is close to 0.1, but not exactly there. The formula is about the average cost, and assumes true chances. The curve counts the mistakes on these 442 patients only.

| $\tau$ | misses | false alarms | recall | precision | accuracy | cost |
|---|---|---|---|---|---|---|
| 1 (always no) | 47 | 0 | 0.000 | no alarms | 0.894 | 423 |
| 0.5 | 35 | 17 | 0.255 | 0.414 | 0.882 | 332 |
| 0.1 | 9 | 77 | 0.809 | 0.330 | 0.805 | 158 |
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel's **curve** menu offers two more plots. In both, each threshold gives one point.

The **ROC curve** plots recall against the false positive rate. (The name, *receiver operating characteristic*, comes from radar.) A perfect model reaches the top left corner. A model that gives random values of $\hat p$ raises alarms for about the same share of each class. So its recall is about equal to its false positive rate, and its curve follows the diagonal.

The **precision–recall curve** plots precision against recall.

> **Predict.** Choose each curve in turn, and lower $\tau$ from 1 to 0. Can recall ever fall as you do this? Can precision ever rise?
"""

# %% [markdown] tags=["slide", "explanation"] after=[{"tau": 0.1, "curve": "ROC"}, {"tau": 0.1, "curve": "precision–recall"}] shows=["At a threshold of 0.1, the dot on the ROC curve is near the top left corner.", "At the same threshold, the dot on the precision–recall curve is at a recall of 0.8 and a precision of one third. The curve goes up and down."]
r"""
Recall can never fall, because a lower threshold only adds alarms. Precision can go up or down, because each new alarm may be true or false. Here the first alarms have a precision of 0, because the five patients with the highest $\hat p$ are all negative.
"""

# %% [markdown] tags=["slide"]
r"""
## Judge the ranking: AUC

A good model ranks the positives above the negatives: it gives them higher scores. (The score can be $z$ or $\hat p$; both give the same order.) We can measure this without choosing a threshold.

Take two positives with the scores 0.9 and 0.4, and two negatives with 0.6 and 0.1. There are four pairs of one positive and one negative. The positive has the higher score in three of them; only 0.4 and 0.6 are in the wrong order. This share, 3/4, is called the **AUC**.

With $n_+$ positives and $n_-$ negatives,

$$\mathrm{AUC} = \frac{\text{pairs in which the positive has the higher score}}{n_+\, n_-}.$$

A tie counts as half a pair. Guessing gives about 0.5, and a perfect ranking gives 1.
"""

# %% [markdown] tags=["slide"]
r"""
AUC stands for **area under the ROC curve**. To see why, here are nine examples, numbered from the highest score down. Four are positive, and five are negative. Lower the threshold past them, one at a time. Each positive raises the recall by 1/4, so the curve goes up. Each negative raises the false positive rate by 1/5, so the curve goes to the right.
"""

# %% tags=["picture", "hide-input"]
diagrams.staircase()

# %% [markdown] tags=["slide"]
r"""
Each row of the grid belongs to a positive, and each column to a negative. So each cell is one pair. A cell is under the curve if its positive came before its negative. So the area under the curve is the share of pairs in the right order.

The code compares every positive's $\hat p$ with every negative's. For our patients, the model puts 88% of the pairs in the right order:
"""

# %%
right_order = p[y == 1][:, None] > p[y == 0]  # one entry for each pair; there are no ties
print(f"share of the pairs: {right_order.mean():.3f}")
print(f"scikit-learn's AUC: {metrics.roc_auc_score(y, p):.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
## The same test on a rarer class

The share of positives among all people is the **prevalence**, $\pi$. (Here $\pi$ is not 3.14.)

A medical test has a recall of 0.9, and a false positive rate of 0.1. We try it on 100 ill people and 100 healthy people, so $\pi = 0.5$. It gives 90 true alarms and 10 false alarms. Its precision is $90/(90 + 10) = 0.9$.

The square on the panel's left stands for 10,000 people. The true alarms (*found*) are bright orange, and the false alarms are dark blue.

> **Predict.** We use the same test in a town where one person in 100 is ill. What is its precision there? Set $\pi$ to 0.01 to see.
"""

# %% tags=["slide", "picture", "hide-input"] named={"share": [0.01, 0.1, 0.5], "rate": [0.001, 0.1]}
panels.prevalence()

# %% [markdown] tags=["slide", "explanation"] after={"share": 0.01} shows="At a prevalence of 0.01 the ROC point has not moved. The orange area of people found is much smaller than the blue area of false alarms."
r"""
Precision is only 0.083 at $\pi = 0.01$. Of 10,000 people, 100 are ill and 9,900 are healthy. So 90 are found and 990 get a false alarm. To get a precision of 0.9 again, the false positive rate must fall to 0.001.
"""

# %% [markdown] tags=["slide"]
r"""
In general, a share $\pi \cdot \mathrm{recall}$ of all people get a true alarm. A share $(1 - \pi) \cdot FPR$ get a false alarm. Precision is the true alarms divided by all the alarms:

$$\mathrm{precision} = \frac{\pi \cdot \mathrm{recall}}{\pi \cdot \mathrm{recall} + (1 - \pi) \cdot FPR}.$$

For the town, this is $0.009/(0.009 + 0.099) = 0.083$.

Recall uses only the positives, and the false positive rate uses only the negatives. So if only the prevalence changes, the ROC curve and the AUC stay the same. They do not warn you that most alarms are false.
"""

# %% [markdown] tags=["slide"]
r"""
For a rare class, also report the **average precision**. Set the threshold at each positive's score in turn, and take the mean of the precisions. (In the code, `y[p >= tau]` holds the labels of the alarms, so its mean is the precision.) Guessing gives about $\pi$, which is 0.106 for our patients. Our model gives between three and four times that.
"""

# %%
precisions = [y[p >= tau].mean() for tau in p[y == 1]]
print(f"by hand:      {np.mean(precisions):.3f}")
print(f"scikit-learn: {metrics.average_precision_score(y, p):.3f}")

# %% [markdown] tags=["slide"]
r"""
## Can you believe the probabilities?

Our formula for $\tau$ assumed that $\hat p$ is the true chance. For example, of the patients with $\hat p = 0.3$, about 30% should be positive. Such probabilities are called **calibrated**. AUC does not check this: if you halve every $\hat p$, the ranking stays the same.

To check it, sort the patients into groups by $\hat p$. Compare each group's mean $\hat p$ with its share of positives. A plot of these two numbers is a **calibration curve**.

The **Brier score** is the mean of $(\hat p - y)^2$, and lower is better. It depends on both the calibration and the ranking. Giving everyone $\hat p = \pi$ scores $\pi(1 - \pi)$, here 0.095.
"""

# %% tags=["slide"]
from sklearn.calibration import calibration_curve

share, mean_p = calibration_curve(y, p, n_bins=5, strategy="quantile")  # equal groups
print("mean p:            ", mean_p.round(2))
print("share of positives:", share.round(2))
print(f"Brier score: {np.mean((p - y) ** 2):.3f}")

# %% [markdown]
r"""
The Brier score is lower than 0.095, so our model does better than giving everyone $\pi$. In the first two rows, each column is one group, and the rows agree well. But large groups can hide errors: of the 6 patients with $\hat p$ above 0.8, only 1 is positive.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Class weights (optional)

A popular way to raise the recall of a rare class is to **rebalance** the classes. A **class weight** $r$ multiplies each positive's loss by $r$. This is the same as having $r$ copies of each positive row. What will the model learn?

Take four patients with the same features. One is positive, and three are negative. Without weights, the best $\hat p$ is 1/4. Its odds, $\hat p/(1 - \hat p)$, are 1/3.

With $r = 9$, the model sees nine positives and three negatives. The best $\hat p$ is now 9/12, and its odds are 3. The weight has multiplied the odds by 9.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
In general, take patients with the same features, of whom a share $q$ are positive. A positive has the log-loss $-\log \hat p$, and a negative has $-\log(1 - \hat p)$. So their mean weighted loss is $-r q \log \hat p - (1 - q) \log(1 - \hat p)$.

This function of $\hat p$ is convex, so it is lowest where its slope is zero. Set the slope to zero, and move the terms with $\hat p$ to one side:

$$-\frac{r q}{\hat p} + \frac{1 - q}{1 - \hat p} = 0 \iff \frac{\hat p}{1 - \hat p} = r\,\frac{q}{1 - q}.$$

For our four patients, $q = 1/4$ and $r = 9$, and the right side is 3.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
So the weight multiplies the best odds by $r$. The score $z$ is the logarithm of the odds, so the best score rises by $\log r$ for every patient. To do this, a model needs to change only its intercept $b$.

The weighted model raises an alarm when its odds are at least 1. That means $rq \ge 1 - q$, or $q \ge 1/(1 + r)$. This is the threshold that we found for $c_+ = 1$ and $c_- = r$.

**This argument has a condition.** It assumes that the model's $\hat p$ is close to the best one everywhere. A real model has a straight boundary, a penalty and limited data. We will see one case in which the argument works, and one in which it fails.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
The panel uses the two features of the first picture. Its boundaries are fitted to all the patients. Its calibration curve and its metrics use out-of-fold probabilities. A calibrated model's curve follows the diagonal.

> **Predict.** Raise $r$ from 1 to 9. Does the boundary move sideways, or does it turn? Does the AUC rise? Does the calibration curve go above the diagonal, or below it? Then tick **subtract log r**, which subtracts $\log r$ from every score.
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"r": [1, 9, 30], "undo": [false, true]}
panels.class_weight()

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"r": 9}, {"r": 9, "undo": true}] shows=["At r = 9 the boundary has moved towards the negatives, next to the dashed line. The calibration curve lies far below the diagonal.", "With log 9 subtracted, the boundary is near the plain model's again, and the calibration curve is near the diagonal."]
r"""
The boundary moves sideways, and hardly turns. It ends near the dashed line, which is the *plain* (unweighted) model with $\tau = 0.1$. The intercept rises by 1.9, near $\log 9 = 2.2$.

Recall goes from 0.213 to 0.809, but AUC only goes from 0.876 to 0.875. The calibration curve falls below the diagonal: the top group has a mean $\hat p$ of 0.83, and only 0.36 of it is positive. Subtracting $\log r$ lowers the Brier score from 0.153 to 0.079, near the plain model's 0.077.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### When a weight does not add log r

Now take scikit-learn's handwritten digits. The positives are the zeros, and all the other digits are negative. We fit with $r = 1$ and with $r = 9$, and see how each score changes.
"""

# %% tags=["optional"]
from sklearn.datasets import load_digits

pixels, digit = load_digits(return_X_y=True)
pixels, is_zero = pixels / 16, (digit == 0).astype(int)
plain = c3.LogisticRegression().fit(pixels, is_zero)
weighted = c3.LogisticRegression(class_weight={0: 1, 1: 9}).fit(pixels, is_zero)

change = weighted.decision_function(pixels) - plain.decision_function(pixels)
print(f"median change {np.median(change):.2f}; {np.mean(change < 0):.0%} of the scores fall")

# %% [markdown] tags=["slide", "optional"]
r"""
The argument predicts a change of $+2.2$. But the median change is −0.56, and 69% of the scores fall.

Here a linear boundary can separate the two classes perfectly. So a larger $w$ can always lower the loss, and only the penalty stops $w$ from growing. With the class weight, the losses count for more against the penalty, and $\lVert w\rVert$ grows from 6.8 to 9.0. A larger $w$ makes negative scores more negative, and most of these images are negative.

So a weight adds about $\log r$ only in some cases. It does when the classes overlap, the penalty has little effect, and the model fits the true probabilities well. After you subtract $\log r$, check the calibration.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
### Misconception: "rebalancing makes a better model"

We return to the patients, with all ten features. `class_weight="balanced"` gives both classes the same total weight, so here $r = 395/47 = 8.4$.
"""

# %% tags=["optional"]
balanced = out_of_fold(c3.LogisticRegression(class_weight="balanced"))[:, 1]
rivals = [("plain", p, 0.5), ("balanced", balanced, 0.5), ("plain", p, 0.1)]

print("model       τ  recall     FPR     AUC  mean p   Brier")
for name, chance, tau in rivals:
    row = [np.mean(chance[y == label] >= tau) for label in (1, 0)]
    row += [metrics.roc_auc_score(y, chance), chance.mean(), np.mean((chance - y) ** 2)]
    print(f"{name:9} {tau}", *(f"{value:7.3f}" for value in row))

# %% [markdown] tags=["slide", "optional"]
r"""
In the first two rows, rebalancing seems to give three times the recall. But the third row only lowers the threshold, and finds just one positive fewer. (It has 12 more false alarms. With other folds, it sometimes has the lower cost of the two.)

Rebalancing has hardly changed the AUC. But its probabilities now claim that 28% of the patients are positive. Their Brier score is worse than that of giving everyone $\pi$.

**Here, rebalancing acts like a lower threshold, and it makes the probabilities wrong.** Copying positives, or dropping negatives at random, changes the odds in the same way. Weights sometimes do improve a ranking. To find out, compare with a plain model *whose threshold you have lowered*.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Tune the threshold without the test set (optional)

If you do not trust the calibration, or you want the best F1, you can search for $\tau$. In the first panel, $\tau = 0.09$ costs only 138. But we chose this value with the same labels that we used to measure its cost. So 138 is probably too low for new patients.

A threshold is a hyperparameter, like $C$. Choose it on the training rows, and measure its cost on other rows. `TunedThresholdClassifierCV` chooses it by a cross-validation of its own, inside `fit`.
"""

# %% tags=["slide", "optional"]
from sklearn.model_selection import TunedThresholdClassifierCV


def cost(y, alarm):
    return np.sum((alarm == 1) & (y == 0)) + 9 * np.sum((alarm == 0) & (y == 1))


model = make_pipeline(StandardScaler(), c3.LogisticRegression())
cheapest = metrics.make_scorer(cost, greater_is_better=False)
taus = np.arange(1, 50) / 100
tuned = TunedThresholdClassifierCV(model, scoring=cheapest, thresholds=taus, cv=folds)
print("cost on held-out rows:", cost(y, cross_val_predict(tuned, X, y, cv=folds)))

# %% [markdown] tags=["optional"]
r"""
This differs from the formula's 158 by less than the cost of one miss. The 138 was partly luck. With only 47 positives, every number in this lesson is a rough estimate.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Class weights in the SVM (optional)

This part and the next need the part on class weights, and [09 · Slack](09_slack.ipynb). There, each example's hinge loss is multiplied by $C$, and each $\alpha_i$ lies between 0 and $C$. With a class weight, a positive's loss is multiplied by $rC$. So each class has its own upper limit:

$$0 \le \alpha_i \le rC \ \text{ for a positive}, \qquad 0 \le \alpha_i \le C \ \text{ for a negative}.$$

The solution also has $\sum_i \alpha_i t_i = 0$. This says that the $\alpha_i$ of the two classes have the same sum. Without a weight, the positives' sum is at most $47C$. Just 47 of the 395 negatives can match this sum.
"""

# %% [markdown] tags=["optional", "prediction"]
r"""
> **Predict.** We fit a linear SVM with $C = 1$ to all the patients. How many alarms does it raise? Will $r = 9$ only add a constant to its scores?
"""

# %% tags=["slide", "optional"]
scaled = StandardScaler().fit_transform(X)
for r in (1, 9):
    svm = c3.SVC(kernel="linear", C=1, class_weight={0: 1, 1: r})
    z, signed = svm.fit(scaled, y).decision_function(scaled), svm.dual_coef_  # α·t
    print(
        f"r = {r}: largest α {signed.max():.0f} (positives), {-signed.min():.0f} (negatives);",
        f"{np.sum(z > 0)} alarms; scores from {z.min():.1f} to {z.max():.1f}",
    )

# %% [markdown] tags=["slide", "optional", "explanation"]
r"""
The plain SVM raises no alarm at all, and every score is near $-1$. To see why, take similar patients, of whom a share $q$ are positive. Their mean hinge loss is lowest at $z = -1$ for every $q < 0.5$. So 0.01 and 0.4 have the same best score, and most of our patients have $q < 0.5$.

With the weight, the best score changes from $-1$ to $+1$ at $q = 1/(1 + r)$. Many patients lie on each side of this value, so the SVM has something to learn. The weight does more than add a constant: $\lVert w\rVert$ becomes ten times as large, and the folds' mean AUC rises by about 0.02.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
> **A common mistake** is to put the out-of-fold *scores* of all the folds together, and compute one AUC. We did this with probabilities, which have the same meaning in every fold. But each fold's SVM gives scores on its own scale. Put together, the plain SVM's scores have an AUC of only 0.8. Use `cross_val_score(..., scoring="roc_auc")`, which computes an AUC for each fold separately.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Probabilities from an SVM (optional)

An SVM's score is not the logarithm of the odds, so $\sigma(z)$ need not be calibrated. **Platt scaling** fits a logistic regression with $z$ as its only feature. This learns a slope $A$ and an intercept $B$:

$$\hat p = \sigma(Az + B).$$

It must learn from out-of-fold scores, because a model's scores on its own training rows are too good. `CalibratedClassifierCV` does this for you. It fits $A$ and $B$ without class weights, so the probabilities match the true share of positives.
"""

# %% tags=["slide", "optional"]
from sklearn.calibration import CalibratedClassifierCV

svm = c3.SVC(kernel="linear", C=1, class_weight={0: 1, 1: 9})
raw = c3.sigmoid(out_of_fold(svm, "decision_function"))
platt = out_of_fold(CalibratedClassifierCV(svm, ensemble=False))[:, 1]

for name, chance in [("σ(z)", raw), ("Platt", platt)]:
    brier = metrics.brier_score_loss(y, chance)
    print(f"{name:5}  mean p {chance.mean():.2f}, Brier score {brier:.3f}")

# %% [markdown] tags=["optional"]
r"""
After Platt scaling, the mean $\hat p$ is near the prevalence. The Brier score is as good as that of logistic regression.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A detector has recall 0.8 and precision 0.5. You use it in a new place, which has the same positives, and ten times as many negatives of the same kind. What are its recall and its precision there, to three decimals?
"""

# %% tags=["exercise"]
answer = (..., ...)  # recall, precision

exercises.more_negatives.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** A model was fitted on data in which every positive row was counted $r$ times. Suppose that this has made its odds $r$ times too large: $\hat p/(1 - \hat p) = r\,q/(1 - q)$, where $q$ is the true chance. Find $q$ from $\hat p$ and $r$.
"""

# %% tags=["exercise"]
def unweighted(p, r):
    return ...


exercises.unweighted.check(unweighted)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the points of the ROC curve. Start at $(0, 0)$. Then use each *different* score as the threshold, from the highest down. A score that is at least the threshold gives an alarm. Scores may be any numbers, and some may be equal.
"""

# %% tags=["exercise"]
def roc_points(y, scores):
    """The false positive rates and the recalls, as two arrays. y holds 0s and 1s."""
    return ..., ...


exercises.roc_points.check(roc_points)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Compute the AUC by counting the pairs of a positive and a negative. Unlike the lesson's code, yours must allow for ties. A tie counts as half a pair.
"""

# %% tags=["exercise"]
def auc(y, scores):
    return ...


exercises.auc.check(auc)

# %% [markdown] tags=["slide"]
r"""
## Quiz
"""

# %% tags=["quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## What to remember

- With a rare class, accuracy says little. Compare it with the majority baseline, and look at the confusion matrix.
- For calibrated probabilities, the threshold with the lowest average cost is $c_+/(c_+ + c_-)$.
- AUC and average precision judge the ranking. A calibration curve and the Brier score judge the probabilities.
- If recall and the false positive rate stay the same, precision falls as the class gets rarer.

From the optional parts:

- If you tune the threshold, measure its cost on other rows.
- Try a lower threshold before you try class weights, which can make the probabilities wrong.
- Giving the positives a weight $r$ adds about $\log r$ to the score if logistic regression fits overlapping classes well. If the classes can be separated, most scores may even fall.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 5.1, "Bayesian decision theory": costs, ROC curves and precision–recall curves.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.5, "Decision Theory": probabilities and decisions, and how to correct for rebalancing.
- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), section 8.4, "Evaluation of ranked retrieval results": the same curves for search engines.

For practice, try [this lesson's problems](problems/16_rare_classes_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
Next: [17 · Softmax and Newton's method](17_softmax_newton.ipynb), which gives probabilities for more than two classes.
"""
