# %% [markdown] tags=["slide"]
r"""
# 16 · Rare classes

**When is 89% accuracy worthless?**

A clinic wants to know which of its patients with diabetes will be worst off in a year, so that it can see them more often. About one in ten will be. Here is a rule that is right 89% of the time: *say no to everyone*. Fraud, faults and disease are like this. The class that matters is the one that accuracy barely counts.

You will be able to judge a classifier on a rare class, choose its threshold from the costs of its mistakes, and check whether its probabilities can be believed.

You need the threshold from [02 · Sigmoid and logit](02_sigmoid_logit.ipynb) and the log-loss from [03 · Log-likelihood](03_log_likelihood.ipynb). About 50 minutes, and 30 more for the exercises and quiz. The optional parts add 10.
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
## A model that loses to "no"

We have ten measurements of 442 patients. The **positive** class, $y = 1$, is the 47 whose disease had advanced most a year later. Here is logistic regression on two of the ten.
"""

# %% tags=["picture", "hide-input"]
two = make_pipeline(StandardScaler(), c3.LogisticRegression()).fit(X[:, [2, 9]], y)
names = {"feature_names": ("body mass index", "blood sugar"), "class_names": patients.class_names}
c3.plot_decision_regions(two, X[:, [2, 9]], y, **names)
c3.show("The positives lie to the upper right, among many negatives. Most are in the blue region.")

# %% [markdown] tags=["slide"]
r"""
Now use all ten. A test set would hold too few positives, so we use cross-validation: each patient gets an **out-of-fold** probability $\hat p$, from the model that was fitted without that patient's fold.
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

The model loses to the **majority baseline**. Has it learned nothing? Call a prediction of 1 an *alarm*, and count the two kinds of mistake apart, in a **confusion matrix**:

| | predicted 0 | predicted 1 (alarm) |
|---|---|---|
| **truly 0** | true negatives, $TN$ | false positives or **false alarms**, $FP$ |
| **truly 1** | false negatives or **misses**, $FN$ | true positives, $TP$ |
"""

# %% [markdown] tags=["slide"]
r"""
Five ratios are built from these counts:

| Metric | Formula | It asks |
|---|---|---|
| **recall** $R$ (sensitivity, true positive rate) | $TP/(TP + FN)$ | What share of the positives do we find? |
| **false positive rate** $FPR$ | $FP/(FP + TN)$ | What share of the negatives get an alarm? |
| **precision** $P$ | $TP/(TP + FP)$ | What share of the alarms are true? |
| **F1** | $2 \cdot P \cdot R/(P + R)$ | Are precision and recall both high? |
| **balanced accuracy** | $(R + 1 - FPR)/2$ | How accurate are we, if both classes count equally? |

In medicine, $1 - FPR$ is called the *specificity*.
"""

# %% tags=["slide"]
alarm = p >= 0.5
TP, FP = np.sum(alarm & (y == 1)), np.sum(alarm & (y == 0))
FN, TN = np.sum(~alarm & (y == 1)), np.sum(~alarm & (y == 0))
R, FPR, P = TP / (TP + FN), FP / (FP + TN), TP / (TP + FP)
print(f"recall {R:.3f}, precision {P:.3f}")
print(f"F1 {2 * P * R / (P + R):.3f}, balanced accuracy {(R + 1 - FPR) / 2:.3f}")

# %% tags=["slide"]
print(metrics.confusion_matrix(y, alarm))  # the same, from scikit-learn
print(f"F1 {metrics.f1_score(y, alarm):.3f}")
print(f"balanced accuracy {metrics.balanced_accuracy_score(y, alarm):.3f}")

# %% [markdown]
r"""
"Always no" has recall 0 and balanced accuracy 0.5. The model does better, but it misses 35 of the 47.
"""

# %% [markdown] tags=["slide"]
r"""
## The threshold is a decision

The model gives $\hat p$. It was *we* who chose the threshold $\tau = 0.5$. To choose better, give each mistake a cost: $c_+$ for wrongly saying positive (a false alarm), and $c_-$ for wrongly saying negative (a miss). So the sign is that of what you *said*. The costs come from the clinic, not from the data, and they are not the cost $J$ that fitting minimizes.

If $\hat p$ is a patient's true chance, an alarm costs $c_+(1 - \hat p)$ on average, and silence costs $c_-\,\hat p$. Raise the alarm when it costs no more than silence. Then add $c_+\,\hat p$ to both sides, and divide:

$$c_-\,\hat p \ge c_+(1 - \hat p) \iff (c_+ + c_-)\,\hat p \ge c_+ \iff \boxed{\hat p \ge \frac{c_+}{c_+ + c_-}}$$

So 0.5, the threshold that aims at accuracy, says that both mistakes cost the same. Our clinic says $c_+ = 1$ and $c_- = 9$.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
In the panel, the threshold cuts the two classes' histograms into the four counts. (Each histogram is scaled to its own class, so a thin blue bar can hold many patients.) Each threshold is also a point on three curves, and the menu **curve** chooses which one you see: the total cost, $c_+ FP + c_- FN$; the **ROC curve** (recall against false positive rate); or the **precision–recall curve**. ROC stands for *receiver operating characteristic*, a name from radar. A perfect model reaches its top left corner, and guessing follows the diagonal.

> **Predict.** The formula gives $\tau = 0.1$. As you drag $\tau$ down from 0.5 to there, which way will recall, precision, accuracy and the cost go? Then watch the dot on the other two curves.
"""

# %% tags=["slide", "picture", "hide-input"] named={"tau": [0.09, 0.1, 0.5], "miss": [1, 9], "curve": []}
panels.threshold()

# %% [markdown] tags=["slide", "explanation"] after=[{"tau": 0.1, "curve": "ROC"}, {"tau": 0.1, "curve": "precision–recall"}] shows=["At a threshold of 0.1, most of the orange histogram is in the shaded part. The dot on the ROC curve is near the top left corner.", "At the same threshold, the dot on the jagged precision–recall curve is at a recall of 0.8 and a precision of one third."]
r"""
At 0.1 the cost is less than half of what it was, **while the accuracy is worse**. Nothing was refitted.

| $\tau$ | misses | false alarms | recall | precision | accuracy | cost |
|---|---|---|---|---|---|---|
| 1 (always no) | 47 | 0 | 0.000 | no alarms | 0.894 | 423 |
| 0.5 | 35 | 17 | 0.255 | 0.414 | 0.882 | 332 |
| 0.1 | 9 | 77 | 0.809 | 0.330 | 0.805 | 158 |

As $\tau$ goes down, recall can never fall. Precision has no such rule: its curve is jagged, and starts at 0, because the five patients with the highest $\hat p$ are all negative.
"""

# %% [markdown] tags=["slide"]
r"""
## Judge the ranking: AUC

To judge the model apart from any threshold, take the **area under the ROC curve (AUC)**. What does that area mean? Sort the $n_+$ positives and $n_-$ negatives by score, highest first, and lower the threshold past them one by one. Each positive moves the curve up by $1/n_+$, and each negative moves it right by $1/n_-$. Here are nine examples, numbered in that order.
"""

# %% tags=["picture", "hide-input"]
diagrams.staircase()

# %% [markdown] tags=["slide"]
r"""
Each row of this grid belongs to a positive, and each column to a negative. So each cell is a *pair*, with area $1/(n_+ n_-)$. It lies under the curve exactly when its step up came before its step right. Add up those cells:

$$\mathrm{AUC} = \frac{\text{pairs in which the positive has the higher score}}{n_+\, n_-}.$$

**AUC is the chance that a random positive outranks a random negative.** A tie counts half. Guessing gives 0.5, and a perfect ranking 1. The area is also the mean height of the columns:
"""

# %%
ranked = y[np.argsort(-p)]  # the labels, from the highest p down; no two p are tied
height = np.cumsum(ranked) / ranked.sum()  # the recall so far
print(f"mean height of the columns: {height[ranked == 0].mean():.3f}")
print(f"scikit-learn's AUC:         {metrics.roc_auc_score(y, p):.3f}")

# %% [markdown]
r"""
The model that lost to "no" puts 88% of the pairs in the right order.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## What the ROC curve cannot see

Recall looks only at positives, and the false positive rate only at negatives. So neither depends on the **prevalence** $\pi$, the share of positives, as long as each class looks the same as before. Precision does. Of all people, a share $\pi R$ get a true alarm, and $(1 - \pi)\,FPR$ a false one:

$$P = \frac{\pi R}{\pi R + (1 - \pi)\,FPR}.$$

> **Predict.** A test finds 90% of the ill, and wrongly flags 10% of the healthy. In a study where half are ill, its precision is 0.9. What is it in a town where one in 100 is ill?
"""

# %% tags=["slide", "picture", "hide-input"] named={"share": [0.01, 0.1, 0.5], "rate": [0.001, 0.1]}
panels.prevalence()

# %% [markdown] tags=["slide", "explanation"] after={"share": 0.01} shows="At a prevalence of 0.01 the ROC point is where it was, but a small orange patch of people found sits in a far larger blue patch of false alarms."
r"""
Precision is only 0.083 at $\pi = 0.01$ (and 0.500 at $\pi = 0.1$). Of 10,000 people, 90 are found and 990 get a false alarm: a small share of a large class outnumbers most of a small one. To get back to 0.9, the false positive rate must fall to 0.001.
"""

# %% [markdown] tags=["slide"]
r"""
So for a rare class, also report the **average precision**, which summarizes the precision–recall curve. Set the threshold at each positive's score in turn, and average the precisions. Guessing gives about $\pi$, here 0.106.
"""

# %%
precisions = [y[p >= tau].mean() for tau in p[y == 1]]
print(f"by hand:      {np.mean(precisions):.3f}")
print(f"scikit-learn: {metrics.average_precision_score(y, p):.3f}")

# %% [markdown]
r"""
That is between three and four times what guessing gives.
"""

# %% [markdown] tags=["slide"]
r"""
## Can you believe the probabilities?

Halve every $\hat p$, and the ranking stays, so AUC cannot notice. But our formula for $\tau$ needs $\hat p$ to be **calibrated**: of the patients given 0.3, about 30% should be positive. A **calibration curve** sorts the patients into groups by $\hat p$, and plots each group's share of positives against its mean $\hat p$. It should follow the diagonal.

The **Brier score** is the mean of $(\hat p - y)^2$. Lower is better, and a low score needs both calibration and a good ranking. Giving everyone $\hat p = \pi$ is calibrated but tells nobody apart, and scores $\pi(1 - \pi)$, here 0.095.
"""

# %% tags=["slide"]
from sklearn.calibration import calibration_curve

share, mean_p = calibration_curve(y, p, n_bins=5, strategy="quantile")  # equal groups
print("mean p:            ", mean_p.round(2))
print("share of positives:", share.round(2))
print(f"Brier score:    {np.mean((p - y) ** 2):.3f}")
print(f"scikit-learn's: {metrics.brier_score_loss(y, p):.3f}")

# %% [markdown]
r"""
Each column is a group, and the two rows agree well; the next panel draws such a curve. But five groups are coarse: they hide that, of the 6 patients above 0.8, only 1 is positive.
"""

# %% [markdown] tags=["slide"]
r"""
## Class weights

A popular remedy for a rare class's low recall is to *rebalance*. A **class weight** $r$ multiplies each positive's loss by $r$, as if that row had been copied $r$ times. What will the model learn? Take patients with the same features, of whom a share $q$ are positive. Their mean weighted log-loss is

$$-r q \log \hat p - (1 - q) \log(1 - \hat p).$$

It is convex in $\hat p$, so it is lowest where its slope is zero. Set the slope to zero, and collect $\hat p$ on one side:

$$-\frac{r q}{\hat p} + \frac{1 - q}{1 - \hat p} = 0 \iff \frac{\hat p}{1 - \hat p} = r\,\frac{q}{1 - q}.$$
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
The weight multiplies the odds by $r$. The score $z$ is the logarithm of the odds, so it gains $\log r$ everywhere: **a shift of the intercept**. And $\hat p \ge 0.5$ now means $rq \ge 1 - q$, or $q \ge 1/(1 + r)$. That is our threshold for a miss that costs $r$ false alarms.

This assumed that the model can give each group its best $\hat p$. Try it on a real fit, with the first picture's two features. The lines are fitted to all the patients; the calibration curve and the metrics are out-of-fold.

> **Predict.** You raise $r$ from 1 to 9. Does the boundary slide or turn? Does the AUC rise? Does the calibration curve go above the diagonal, or below? Then tick **subtract log r**, which takes $\log r$ off every score.
"""

# %% tags=["slide", "picture", "hide-input"] named={"r": [1, 9, 30], "undo": [false, true]}
panels.class_weight()

# %% [markdown] tags=["slide", "explanation"] after=[{"r": 9}, {"r": 9, "undo": true}] shows=["At r = 9 the boundary has slid into the crowd, next to the dashed line. The calibration curve lies far below the diagonal.", "With log 9 subtracted, the boundary is back near the plain model's, and the calibration curve is back near the diagonal."]
r"""
At $r = 9$ the boundary has slid, and has hardly turned. It lands near the dashed line, which is the *plain* model with $\tau = 0.1$. The intercept rises by 1.9, near $\log 9 = 2.2$; the match is not exact, because $w$ changes a little too.

Recall goes from 0.213 to 0.809, but AUC only from 0.876 to 0.875. The calibration curve drops below the diagonal: the top group is told 0.83, and 0.36 of it is positive. Tick **subtract log r**, and the Brier score falls from 0.153 to 0.079, near the plain model's 0.077.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "rebalancing makes a better model"

Back to all ten features. `class_weight="balanced"` gives both classes the same total weight, so here $r = 395/47 = 8.4$.
"""

# %%
balanced = out_of_fold(c3.LogisticRegression(class_weight="balanced"))[:, 1]
rivals = [("plain", p, 0.5), ("balanced", balanced, 0.5), ("plain", p, 0.1)]

print("model       τ  recall     FPR     AUC  mean p   Brier")
for name, chance, tau in rivals:
    row = [np.mean(chance[y == label] >= tau) for label in (1, 0)]
    row += [metrics.roc_auc_score(y, chance), chance.mean(), np.mean((chance - y) ** 2)]
    print(f"{name:9} {tau}", *(f"{value:7.3f}" for value in row))

# %% [markdown] tags=["slide"]
r"""
Compare the first two rows, and rebalancing seems to triple the recall. But the third row gets there too, to within one patient, with no new fit. (It has 12 more false alarms; with other folds, it is sometimes the cheaper of the two.) The ranking has barely changed. The probabilities have: they now claim that 28% of the patients are positive, and their Brier score is worse than that of giving everyone $\pi$.

**Here rebalancing does little but move the threshold, and it spoils the probabilities.** Copying positives, or dropping negatives at random, changes the odds in the same way. Weights can improve a ranking, as they do a little for the SVM below. To find out, compare with a plain model *whose threshold you have moved*.
"""

# %% [markdown] tags=["slide"]
r"""
## Tune the threshold without the test set

If you doubt the calibration, or want the best F1, you can search for $\tau$. In the first panel, $\tau = 0.09$ costs only 138. But we picked it by looking at the very labels that it is judged on. A threshold is a hyperparameter: tune it on the training rows, and judge it on others. `TunedThresholdClassifierCV` tunes it by a cross-validation of its own, inside `fit`.
"""

# %% tags=["slide"]
from sklearn.model_selection import TunedThresholdClassifierCV


def cost(y, alarm):
    return np.sum((alarm == 1) & (y == 0)) + 9 * np.sum((alarm == 0) & (y == 1))


model = make_pipeline(StandardScaler(), c3.LogisticRegression())
cheapest = metrics.make_scorer(cost, greater_is_better=False)
taus = np.arange(1, 50) / 100
tuned = TunedThresholdClassifierCV(model, scoring=cheapest, thresholds=taus, cv=folds)
print("cost on held-out rows:", cost(y, cross_val_predict(tuned, X, y, cv=folds)))

# %% [markdown]
r"""
That is within one miss of the formula's 158. The 138 was partly luck: with 47 positives, every figure in this lesson is rough.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Class weights in the SVM (optional)

This part and the next need [09 · Slack](09_slack.ipynb). With a class weight, a positive's slack costs $rC$ a unit, and a negative's still costs $C$. In the dual, a point's price is the cap on its multiplier, so each class gets its own cap:

$$0 \le \alpha_i \le rC \ \text{ for a positive}, \qquad 0 \le \alpha_i \le C \ \text{ for a negative}.$$

The dual also demands $\sum_i \alpha_i t_i = 0$: both classes push equally hard in total. With one cap, 47 positives can push with at most $47C$, which just 47 of the 395 negatives can match.
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
> **Predict.** You fit a linear SVM with $C = 1$ to all the patients. How many alarms does it raise? Will $r = 9$ just shift its scores, as it did for logistic regression?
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
The plain SVM raises no alarm at all: every score is near $-1$. The hinge loss does not aim at $q$. For a group of like patients it is lowest at $z = -1$ whenever $q < 0.5$, whether $q$ is 0.01 or 0.4, and most of our patients are in that range. The weight moves the dividing line to $q = 1/(1 + r)$, where there is something to learn. That is no mere shift: $w$ grows tenfold, and the folds' mean AUC rises by about 0.02.

> **A common slip** is to pool out-of-fold *scores* into one AUC, as we pooled probabilities. Each fold's SVM has its own scale. Pooled, the plain one seems to have an AUC of only 0.8. Use `cross_val_score(..., scoring="roc_auc")`, which judges each fold apart.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Probabilities from an SVM (optional)

An SVM's score is not a logit, so $\sigma(z)$ need not be calibrated. **Platt scaling** fits a logistic regression with $z$ as its only feature, which learns a slope $A$ and an intercept $B$:

$$\hat p = \sigma(Az + B).$$

It must learn from out-of-fold scores, since a model's scores on its own training rows look too good. `CalibratedClassifierCV` arranges that. The sigmoid is fitted without class weights, so it also undoes their shift.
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
The mean is back near the prevalence, and the Brier score is as good as logistic regression's.
"""

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** A detector has recall 0.8 and precision 0.5. You move it to a place with the same positives, and ten times as many negatives of the same kind. What are its recall and its precision there, to three decimals?
"""

# %% tags=["exercise"]
answer = (..., ...)  # recall, precision

exercises.more_negatives.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** A model was fitted with the class weight $r$, and reports $\hat p$. What is the true chance $q$? Start from the equation for the odds in *Class weights*.
"""

# %% tags=["exercise"]
def unweighted(p, r):
    return ...


exercises.unweighted.check(unweighted)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** Compute the points of the ROC curve. Start at $(0, 0)$. Then take each *distinct* score as the threshold, from the highest down; a score that reaches the threshold is an alarm. Scores may be any numbers, and may be tied.
"""

# %% tags=["exercise"]
def roc_points(y, scores):
    """The false positive rates and the recalls, as two arrays. y holds 0s and 1s."""
    return ..., ...


exercises.roc_points.check(roc_points)

# %% [markdown] tags=["slide"]
r"""
**4. Code.** Compute the AUC with no curve at all, by counting pairs of a positive and a negative. A tie counts half.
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

- With a rare class, accuracy says little. Compare with the majority baseline, and look at the confusion matrix.
- Ask three questions. Is the *ranking* good (AUC, average precision)? Are the *probabilities* right (calibration curve, Brier score)? Is the *decision* good (cost, recall, precision)?
- For calibrated probabilities, the best threshold is $c_+/(c_+ + c_-)$. If you tune it instead, judge it on other rows.
- At a fixed ROC point, precision falls as the class gets rarer.
- In logistic regression, a class weight $r$ adds about $\log r$ to the score. Move the threshold first, and keep your probabilities.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- Murphy, *Probabilistic Machine Learning: An Introduction* (2022), section 5.1, "Bayesian decision theory": costs, ROC curves and precision–recall curves in one framework.
- Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.5, "Decision Theory": why to keep the probability apart from the decision, and how to correct it after rebalancing.
- Manning, Raghavan and Schütze, *Introduction to Information Retrieval* (2008), section 8.4, "Evaluation of ranked retrieval results": the same curves for search, where almost every document is a negative.

For practice, try [this lesson's problems](problems/16_rare_classes_problems.ipynb).

So far, logistic regression has given a probability to one of two classes. Next: [17 · Softmax and Newton's method](17_softmax_newton.ipynb).
"""
