# %% [markdown] tags=["slide"]
r"""
# 15 · Your own data

**Which model would you defend on your data?**

Someone hands you a spreadsheet and asks whether one column can be predicted from the others. Some cells are empty, some hold words, and nobody has said which classifier to use. You must come back with one model, and a figure for it that will hold on next month's rows.

By the end you will be able to prepare such a table, choose a metric, compare and tune the course's models without a leak, and test your choice once.

You need the five steps and cross-validation ([01](01_perceptron.ipynb)), and the models with their settings: logistic regression and $C$ ([05](05_regularization_path.ipynb)), the soft-margin SVM ([09](09_slack.ipynb)), $\gamma$ ([12](12_rbf_gamma.ipynb)), and $k$ and $p$ ([14](14_knn.ipynb)). About 50 minutes, and 25 more for the exercises and quiz. The optional parts add 10. The [glossary](glossary.md) and the [formula sheet](formulas.md) recall the rest.

Choose **Run ▸ Run All Cells**, once. From then on, every form and panel follows the table that you choose in the workbench, with no cell to run again. The text quotes figures for the *breast cancer* table, so you may like to read to the end with that one first. The code cells bring their own data, mostly penguins.
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import your_own_data as exercises
from chapter3lib.panels import your_own_data as panels
from chapter3lib.panels.your_own_data import forms

# %% [markdown] tags=["slide"]
r"""
## The workbench

Bring a CSV file or a workbook with one row per example, and a column that names each row's class: the label. The button takes up to 10 MB; for more, type the file's path. The workbench first opens on 569 breast tumours, each with 30 measurements of its cell nuclei.

Your table, your tuning and your test scores are kept in a folder `my_workbench`, beside this notebook. Another day, **Run All Cells** brings them back. The **Table** menu moves between your tables and the samples. If you upload a corrected file under the same name, the earlier version stays in that menu.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.workbench()  # or, to start on your file: forms.workbench("mine.csv", label="kind")

# %% [markdown] tags=["slide"]
r"""
The workbench has already put about 30% of the rows away for the test. The split is stratified: each class gives up about the same share, so that a rare one cannot land all on one side. The workbench refuses a class with fewer than 8 rows, which is about the least that five folds and a test set need: merge it with another, or collect more.

With your own file, read the notes, and check the first rows. The workbench leaves out running numbers, dates, and a column that is only the label under another name. Each note says how to undo that. If letters look wrong, or the wrong sheet was read, type the right one under **Encoding** (such as `cp1250`) or **Sheet**, and press Enter. Some things are not in the table, and only you know them. So ask of each feature: *would I know this at the moment of predicting?* A column such as "treatment given" is filled in after the diagnosis. It may predict very well, and be of no use: this is one kind of **leakage**, in which a model gets information that it will not have in real use. Ctrl-click (⌘-click on a Mac) drops a feature from the list.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 1: features

Our classifiers need a full table of numbers, and real files are seldom that. Here is what the workbench does about it, in plain scikit-learn, on the Palmer penguins: 344 birds of three species, measured by Kristen Gorman and the Palmer Station in Antarctica. `penguins.X` is a pandas DataFrame: a table with named columns, which may hold text. `head` shows its first rows.
"""

# %%
from sklearn.model_selection import train_test_split

penguins = c3.read_table(c3.datasets.penguins_file(), label="species")
X_train, X_test, y_train, y_test = train_test_split(
    penguins.X, penguins.y, test_size=0.3, stratify=penguins.y, random_state=0
)
X_train.head(4)

# %% [markdown] tags=["slide"]
r"""
Three things stand in the way, and each has its cure.

- **Missing values**, shown as NaN. To **impute** is to fill one in, here with the column's median. You could drop such rows from training, but a new row with a gap still needs an answer.
- **Text**, or categorical features. Numbering the islands 0, 1, 2 would claim that one lies between the other two. **One-hot encoding** gives each value a column of its own, holding 1 or 0. "Missing" counts as one more value.
- **Units.** Grams run to thousands, and would outweigh millimetres in a distance. So standardize. (Features that all share one unit, such as pixels, may do better as they are.)

Each cure *learns* something: medians, a list of values, means and standard deviations. So each belongs inside the pipeline, where it learns from the rows given to `fit` and from no others. A `ColumnTransformer` sends each column to its own treatment. `select_dtypes` picks columns by their type, and `fit_transform` learns, then applies.
"""

# %% tags=["slide"]
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

numeric = list(X_train.select_dtypes("number"))
text = list(X_train.select_dtypes(exclude="number"))
prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numeric),
    (OneHotEncoder(handle_unknown="ignore", sparse_output=False), text),
)
prepared = prepare.fit_transform(X_train)
print(f"{X_train.shape[1]} columns become {prepared.shape[1]}. The first bird:")
print("numbers", prepared[0, :5].round(1))
print("island ", prepared[0, 5:8], " sex", prepared[0, 8:])

# %% [markdown] tags=["slide"]
r"""
## Step 2: a metric, and a score to beat

In this lesson a *metric* is a measure of success, not a distance, and a *score* is its value, not $z$. A **confusion matrix** counts the rows by true class (down) and predicted class (across). For one class, the true positives $TP$ are its rows that were found, the false negatives $FN$ those that were missed, and the false positives $FP$ the false alarms: other rows that were given its name. Its **recall** $R = TP/(TP + FN)$ is the share of it that you find. Its **precision** $P = TP/(TP + FP)$ is the share of your alarms that are true. Its **F1** is their harmonic mean, which is high only if both are. Put in $R$ and $P$, and multiply the top and the bottom by $TP$:

$$\frac{2}{1/R + 1/P} = \frac{2}{(TP + FN)/TP + (TP + FP)/TP} = \frac{2\,TP}{2\,TP + FN + FP}.$$

| Metric | What it is | Choose it when |
|---|---|---|
| accuracy | the share of all rows that are right | every row matters equally |
| balanced accuracy | the mean of the classes' recalls | a rare class matters as much as a common one |
| macro F1 | the mean of the classes' F1 | false alarms for a rare class matter too |
"""

# %% [markdown] tags=["slide"]
r"""
Here is a screening test for an illness that 50 people in 1,000 have.
"""

# %%
confusion = np.array([[940, 10],   # truly well: called well, called ill
                      [ 40, 10]])  # truly ill
found = confusion.diagonal()
missed, alarms = confusion.sum(axis=1) - found, confusion.sum(axis=0) - found

print(f"accuracy          {found.sum() / confusion.sum():.3f}")
print(f"balanced accuracy {np.mean(found / (found + missed)):.3f}")
print(f"macro F1          {np.mean(2 * found / (2 * found + missed + alarms)):.3f}")

# %% [markdown]
r"""
An accuracy of 0.950 sounds good, yet the test misses four patients in five. Calling everyone well scores 0.950 too. That rule, always to name the commonest class, is the **majority baseline**, and a score means little until you set it beside the baseline's. With your own table, choose the metric now, before you scroll on and a result can tempt you. (The last two in the menu are for the optional part.)
"""

# %% tags=["slide", "picture", "hide-input"]
forms.metric()  # the same menu as in the workbench

# %% [markdown] tags=["slide"]
r"""
## Steps 3 and 4: models, and their evaluation

Put a classifier after `prepare`, and cross-validate the whole. The ± is the standard deviation (SD) of the five fold scores.
"""

# %%
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

folds = c3.datasets.folds()
for name, classifier in [("baseline", DummyClassifier()), ("RBF SVM ", SVC())]:
    model = make_pipeline(prepare, classifier)
    scores = cross_val_score(model, X_train, y_train, cv=folds, scoring="f1_macro")
    print(f"penguins, macro F1: {name} {scores.mean():.3f} ± {scores.std():.3f}")

# %% [markdown] tags=["slide", "prediction"]
r"""
The panel does this on the workbench's table, for every model at once. $C$ acts on logistic regression and both SVMs, $\gamma$ on the RBF SVM, and $k$ and $p$ on KNN. (The $\gamma$ slider multiplies scikit-learn's default, which depends on the table.) Each training row is held out exactly once, so each gets one **out-of-fold** prediction. The confusion matrix counts those, for the model in the menu.

> **Predict.** Which is larger: the gap between the best and the worst of the five real models, or what the RBF SVM loses when you untick **Standardize the numbers**? And as you drag $C$ to the far left, which cells of its matrix will fill?
"""

# %% tags=["slide", "picture", "hide-input"]
forms.scaling()  # the same tick box as in the workbench

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.001], "model": []}
panels.fold_scores()

# %% [markdown] tags=["slide", "explanation"] after=["panels.fold_scores(panels.Bench(scale=False))", {"C": 0.001}] shows=["Without standardizing, the RBF SVM's five fold scores lie around 0.92, well to the left of where they were.", "At the smallest C the RBF SVM scores as the baseline does, and only the column “not malignant” of its matrix is filled."]
r"""
With default settings the five models score from 0.965 to 0.990, against a baseline of 0.628. Their SDs are 0.009 to 0.018. The linear SVM leads logistic regression by one tumour in 398, which is too little to go on. The RBF SVM, at 0.982, is three tumours behind the leader; without standardizing it falls to 0.917. On this table, preparing the data mattered more than choosing the model.

At the smallest $C$, the RBF SVM calls every tumour "not malignant", and so *is* the baseline: only that column of its matrix fills.
"""

# %% [markdown] tags=["slide"]
r"""
Tick the box again before you go on. Look at the matrix even when the score is good: a missed cancer and a false alarm cost the same in accuracy, but not to the patient.

> **A common slip** is to read mean ± SD as a confidence interval for the true score. The SD only says how much the five folds differ. And the five fits share most of their training rows, so their scores are not independent. Take the SD as a rough guide to which gaps are too small to trust.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
### Look at the boundary

A model of 30 features has a boundary in 30 dimensions, and this panel can show only a flat slice of it. It opens on the plane of the first two **principal components**: the direction in which the standardized rows spread most, and, of those at right angles to it, the one in which they spread most. Or pick any two features, and each of the others is held at its median (if it is text, at its commonest value).

> **Predict.** In both pictures, nearly all the points lie on their own colour. Will that still be so with *mean radius* across and *mean texture* up? The models stay the same. Then press **Reset**: what will the RBF SVM's slice look like at the largest $\gamma$?
"""

# %% tags=["slide", "picture", "hide-input"] named={"gamma": [100], "across": ["mean radius"], "up": ["mean texture"]}
panels.regions()

# %% [markdown] tags=["slide", "explanation"] after=[{"across": "mean radius", "up": "mean texture"}, {"gamma": 100}] shows=["On mean radius and mean texture, nearly the whole slice is “not malignant” for both models, so most malignant tumours lie on the wrong colour.", "At the largest γ the RBF SVM's slice is all one colour, while KNN's is as it was."]
r"""
On those two features, more than a third do not, for either model. The tint is now the answer for a tumour that is *middling in the other 28 features*, and real ones are not: a large radius comes with a large perimeter and area. The principal components move related features together, so their plane passes closer to the points.

At the largest $\gamma$, every bump is too narrow to change the answer on the plane, or at a held-out row. So the slice turns one colour, and the score falls to the baseline.
"""

# %% [markdown] tags=["slide"]
r"""
A point is drawn where it falls on the plane, but it is classified by all of its features. So the tint under it need not be its prediction. To judge a model, use the CV score under the picture.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Rare classes, trees and text (optional)

Most classifiers give each row a number, $z$ or $\hat p$, and compare it with a **threshold**. Two metrics judge those numbers by how they rank the rows, whatever the threshold. Call the rarer of two classes positive.

- **ROC AUC** is the chance that a random positive row ranks above a random negative one. A tie counts half, so the baseline scores 0.5.
- **Average precision** lowers the threshold until it reaches each positive row in turn, and averages the precisions there. The baseline scores the positives' share of the rows.

And two remedies help a model to find a rare class. **Class weights** count each row's loss more, the rarer its class is, so that every class has the same total weight. Or keep the model, and **tune the threshold** for your metric. That is learning from labels, so it too belongs inside the pipeline, with folds of its own.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Of 442 patients with diabetes, we want to find the 47 whose illness had advanced most a year later. Here is plain logistic regression, and then the same with each remedy. `TunedThresholdClassifierCV` aims at balanced accuracy, unless you name another metric.
"""

# %% tags=["optional"]
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV

patients, progress = load_diabetes(return_X_y=True, scaled=False)
worst = progress >= np.quantile(progress, 0.9)
X_fit, _, y_fit, _ = train_test_split(
    patients, worst, test_size=0.3, stratify=worst, random_state=0
)
rivals = {
    "baseline": DummyClassifier(),
    "plain": LogisticRegression(),
    "class weights": LogisticRegression(class_weight="balanced"),
    "tuned threshold": TunedThresholdClassifierCV(LogisticRegression(), cv=3),
}

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
> **Predict.** Which of these metrics will the remedies raise, which will they lower, and which will they leave about the same?
"""

# %% tags=["slide", "optional"]
from sklearn.model_selection import cross_validate

metrics = ["accuracy", "balanced_accuracy", "roc_auc", "average_precision"]
print("                accuracy  balanced   ROC AUC  av. prec.")
for name, classifier in rivals.items():
    model = make_pipeline(StandardScaler(), classifier)
    result = cross_validate(model, X_fit, y_fit, cv=folds, scoring=metrics)
    means = [f"{result['test_' + metric].mean():9.2f}" for metric in metrics]
    print(f"{name:15}" + " ".join(means))

# %% [markdown] tags=["slide", "optional", "explanation"]
r"""
The plain model's accuracy is 0.90 against the baseline's 0.89, and it finds only 12 of the 33 positive training rows. Yet it ranks them well: its ROC AUC is 0.92. Both remedies call more rows positive. They raise balanced accuracy from 0.66 to above 0.8, and the extra false alarms *lower* accuracy.

A new threshold leaves the ranking exactly as it was, so ROC AUC and average precision do not move. Class weights change the fit, but here they change the ranking only a little.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
The form below brings both remedies to the workbench's table, and so to the panels, the tuning and the script. (The patients are in the **Table** menu, as *diabetes*.) It offers two more things:

- A **decision tree** asks a series of questions, each on one feature, such as "is the radius above 15?". A **random forest** averages many trees, each grown on a random resample of the rows, with each question chosen from a random few of the features. Neither needs standardized numbers. They join the form's table and the tuning.
- A column of free text becomes a **bag of words**: one column for each word in the training rows, which holds 1 if the text has that word. The order of the words is lost. KNN then compares rows by their angle (the cosine distance), so that the length of a text matters less.
"""

# %% tags=["slide", "optional", "picture", "hide-input"]
forms.extras()

# %% [markdown] tags=["slide"]
r"""
## Step 5: tuning

Dragging is tuning by hand. A **grid search** does it for you: it cross-validates every combination of a few values, and keeps the best. In `GridSearchCV`, `svc__C` means the `C` of the step called `svc`. Space $C$ and $\gamma$ by factors of ten.
"""

# %%
from sklearn.model_selection import GridSearchCV

grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.01, 0.1]}
search = GridSearchCV(make_pipeline(prepare, SVC()), grid, cv=folds, scoring="f1_macro")
search.fit(X_train, y_train)
print(f"penguins: {search.best_params_} scores {search.best_score_:.3f}")

# %% [markdown]
r"""
Now press **Tune**, to do the same on the workbench's table.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.tuning()

# %% [markdown] tags=["slide"]
r"""
The winner is the best of many noisy scores, so part of its lead is luck, and its CV score tends to flatter it. When several settings lie within one SD of the best, you may as well take the one that is simplest to explain. For a fair score you need rows that had no part in the choice, and you have kept some: the test rows.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## The test, once

> **Predict.** Choose a model, write down the test score that you expect, and then lock. Will it be above or below the model's CV score?
"""

# %% tags=["slide", "picture", "hide-input"]
forms.verdict()

# %% [markdown] tags=["slide", "explanation"]
r"""
On the tumours, with default settings, all five models test below their CV scores: from 0.947 to 0.959. Nothing was tuned, so this is no flattery. It is the luck of the split: over 20 other splits, the same models test above their CV scores about as often as below. Logistic regression tests best, though the linear SVM led in cross-validation.
"""

# %% [markdown] tags=["slide"]
r"""
A test score is noisy too. If a model is right with probability $q$ on each of $n$ independent rows, its accuracy has a standard deviation of $\sqrt{q(1 - q)/n}$. For $q = 0.95$ and the 171 test tumours that is 0.017, about three tumours. So a gap of a tumour or two between models says little. On a sample table, click the last line under your score to compare them.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## What can be learnt from noise?

Here are 100 rows of 2,000 features, all pure noise, with labels that have nothing to do with them. No model can expect more than 0.5 on new rows. To thin out the features, we keep the 20 whose means differ most clearly between the classes, with `SelectKBest`.

> **Predict.** We select either before cross-validating, or inside the pipeline. What does each score?
"""

# %% tags=["slide"]
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression

noise, labels = np.random.RandomState(0).randn(100, 2000), np.arange(100) % 2

selected = SelectKBest(k=20).fit_transform(noise, labels)
before = cross_val_score(LogisticRegression(), selected, labels, cv=folds)

joined = make_pipeline(SelectKBest(k=20), LogisticRegression())
inside = cross_val_score(joined, noise, labels, cv=folds)
print(f"selected beforehand {before.mean():.2f}, inside the pipeline {inside.mean():.2f}")

# %% [markdown] tags=["slide", "explanation"]
r"""
Selecting beforehand seems to learn from nothing. Among 2,000 columns of noise, some match these 100 labels by chance. Selecting beforehand finds them with the help of *every* label, those of the held-out rows included, so no fold is unseen. Inside the pipeline, the selection sees four folds, and its lucky columns mean nothing on the fifth.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "cross-validation cannot leak"

**Cross-validation tests only the steps that are inside it.** Selecting beforehand is a step outside it, and has seen every label. Picking the best of a grid is another, which is why the winner's CV score tends to flatter.
"""

# %% [markdown] tags=["slide"]
r"""
## Rows that belong together

Here is a small table. It has 40 patients, and each patient was measured 5 times. The 5 rows of one patient are almost the same, and they have the same label. Rows that belong together like this are called a **group**.

The measurements are random numbers. They say nothing about who is ill. So on a new patient, every model can only guess.
"""

# %%
import pandas as pd

random = np.random.RandomState(0)
patient = np.repeat(np.arange(40), 5)  # 0, 0, 0, 0, 0, 1, 1, ...
measured = random.randn(40, 3)[patient] + 0.05 * random.randn(200, 3)
visits = pd.DataFrame(measured.round(2), columns=["a", "b", "c"])
ill = patient % 2
visits.assign(patient=patient, ill=ill).iloc[3:7]

# %% [markdown] tags=["slide", "prediction"]
r"""
We cross-validate KNN twice. The usual folds split the table row by row. `StratifiedGroupKFold` puts all the rows of one patient into the same fold.

> **Predict.** Half of the patients are ill, so guessing scores about 0.5. What will each kind of fold give?
"""

# %% tags=["slide"]
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.neighbors import KNeighborsClassifier

knn = KNeighborsClassifier(n_neighbors=3)
by_patient = StratifiedGroupKFold(5, shuffle=True, random_state=0)
without = cross_val_score(knn, visits, ill, cv=folds)
with_groups = cross_val_score(knn, visits, ill, cv=by_patient, groups=patient)
print(f"without groups {without.mean():.2f}, with groups {with_groups.mean():.2f}")

# %% [markdown] tags=["slide", "explanation"]
r"""
Without groups, the score is 0.98. Each held-out row has other rows of the same patient in the training folds. KNN finds those rows, and copies their label. It has learnt to recognize the patients, and it has learnt nothing about the illness.

With groups, the score is 0.42, which is about as good as guessing. Now every held-out patient is new to the model, just as your next patient will be. This is the honest score.
"""

# %% [markdown] tags=["slide"]
r"""
The workbench looks for groups by itself: rows of one patient, copies of a row, and rows that are close in time. It keeps each group together in the folds. It also puts each group wholly into the training rows, or wholly into the test rows. A note tells you what it found.

You know your data better than the workbench does. If another column says which rows belong together, choose that column under **Group**. To split row by row, choose *(none)*.
"""

# %% [markdown] tags=["slide"]
r"""
## Take it with you

This program needs only pandas and scikit-learn. It makes the same split, rebuilds your chosen pipeline, and prints the same CV and test scores. The button saves it beside this notebook with a tidy copy of your table, under names that are not yet taken.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.script()

# %% [markdown] tags=["slide"]
r"""
## Exercises

**1. Predict.** In a factory, 2% of the parts are faulty. What is the majority baseline's *balanced* accuracy?
"""

# %% tags=["exercise"]
answer = ...

exercises.rare_class.check(answer)

# %% [markdown] tags=["slide"]
r"""
**2. Derive.** Of two classes, the commoner has a share $q$ of the rows. Find the majority baseline's macro F1 as a formula in $q$, and give its value at $q = 0.9$ to three decimals.
"""

# %% tags=["exercise"]
answer = ...

exercises.baseline_f1.check(answer)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** `X` is a whole table of numbers with missing values, as an array, and `train` holds the numbers of its training rows. Return a *fitted* pipeline that fills the missing values with medians, standardizes, and ends in an `SVC`. The check watches what your pipeline does, also when the test rows change.
"""

# %% tags=["exercise"]
def build_pipeline(X, y, train):
    """A fitted pipeline that has learnt nothing from the other rows."""
    return ...


exercises.build_pipeline.check(build_pipeline)

# %% [markdown] tags=["slide"]
r"""
**4. Defend.** In 150 words, justify your model and your metric to someone who will rely on them. Double-click this cell, and write here.

<details><summary>Then check your answer</summary>

- Does it say which mistake costs more, and how the metric reflects that?
- Does it give the baseline, the CV mean ± SD, and one test score with its number of rows?
- Does it name the runner-up, and say whether the gap is more than noise?
- Does it give a reason beyond the score: probabilities, speed, weights that can be read?
- Does it say on which rows the model should *not* be trusted?

</details>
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

- Split first, and choose the metric before you see a result. Quote every score beside the majority baseline.
- Keep rows that belong together, such as those of one patient, on the same side of every split.
- Whatever learns from data goes inside the pipeline: imputing, encoding, scaling, selecting.
- Compare and tune by cross-validation. Good models are often close, and preparation can matter more.
- A picture of many features is a slice. Ask how the others are held.
- Open the test rows once, and report what you find.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie, Tibshirani and Taylor, *An Introduction to Statistical Learning, with Applications in Python*, section 5.1, "Cross-Validation": how many folds to take, and why.
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 7.10.2, "The Wrong and Right Way to Do Cross-validation": the same experiment with noise, and the rule that follows from it.
- Raschka, Liu and Mirjalili, *Machine Learning with PyTorch and Scikit-Learn*, chapter 6, "Learning Best Practices for Model Evaluation and Hyperparameter Tuning": pipelines, grid search and metrics, in more code.

For practice, try [this lesson's problems](problems/15_your_own_data_problems.ipynb).

That ends part one. Part two, "Into practice", takes these models to harder problems. Its first is the one that the screening test showed you: a high accuracy can hide a class that is rare, and that matters most. Next: [16 · Rare classes](16_rare_classes.ipynb).
"""
