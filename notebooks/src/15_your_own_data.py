# %% [markdown] tags=["slide"] site={"Choose **Run ▸ Run All Cells**, once. After that, every form and panel uses the table that you choose in the workbench.": "Here the forms are still copies, and show one sample table. To use a table of your own, you need the notebook."}
r"""
# 15 · Your own data

**Which model would you defend on your data?**

Someone gives you a spreadsheet, and asks you to predict one column from the others. Some cells are empty, and some hold words. You must choose one model, and say how well it will work on new rows.

You will be able to prepare such a table, compare and tune models fairly, and test your choice once. We follow five steps: prepare the features, choose a metric, train models, evaluate them, and tune them.

You need the five steps and cross-validation ([01](01_perceptron.ipynb)), logistic regression and $C$ ([05](05_regularization_path.ipynb)), the soft-margin SVM ([09](09_slack.ipynb)), $\gamma$ ([12](12_rbf_gamma.ipynb)), and KNN ([14](14_knn.ipynb)). About 40 minutes, and 25 more for the exercises and quiz. The optional parts add 20.

Choose **Run ▸ Run All Cells**, once. After that, every form and panel uses the table that you choose in the workbench.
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

The form below is the **workbench**. It opens on a table of 569 breast tumours, each with 30 measurements. A tumour is *malignant* if it is a cancer. The text gives numbers for this table, so use it the first time that you read the lesson.

For your own data, you need a CSV file or an Excel workbook with one row per example. One column, the label, names each row's class. The last optional part has help with files.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.workbench()  # or, to start on your file: forms.workbench("mine.csv", label="kind")

# %% [markdown] tags=["slide"]
r"""
The workbench has already set aside about 30% of the rows for the test. The split is **stratified**: it takes about the same share of each class.

With your own table, ask this about each feature: *will I know its value when I have to predict?* For example, "treatment given" is filled in only after the diagnosis. It predicts the diagnosis very well, but you cannot use it for a new patient. Remove such features.

This is an example of **leakage**: a model gets information that it will not have in real use, and so its score is too high.
"""

# %% [markdown] tags=["slide"]
r"""
## Step 1: features

Our classifiers need a table that has a number in every cell. The code cells show how the workbench makes one. They use the Palmer penguins: 344 birds of three species, measured by Kristen Gorman and the Palmer Station in Antarctica. `penguins.X` is a pandas DataFrame, which is a table with named columns.
"""

# %% tags=["slide"]
from sklearn.model_selection import train_test_split

penguins = c3.read_table(c3.datasets.penguins_file(), label="species")
X_train, X_test, y_train, y_test = train_test_split(
    penguins.X, penguins.y, test_size=0.3, stratify=penguins.y, random_state=0
)
X_train.head(4)

# %% [markdown] tags=["slide"]
r"""
This table has three problems.

- **Missing values**, shown as NaN (there are none in these four rows). To **impute** a value is to fill it in. We use the column's median.
- **Text.** If we numbered the islands 0, 1 and 2, the model would use these numbers as amounts: island 2 would count twice as much as island 1. **One-hot encoding** gives each island its own column, so they become (1, 0, 0), (0, 1, 0) and (0, 0, 1). Missing text gets a column too, so *sex* becomes three columns: female, male and missing.
- **Different units.** Differences of hundreds of grams would hide differences of a few millimetres. So we standardize. (Features that share one unit, such as pixels, may do better as they are.)
"""

# %% [markdown] tags=["slide"]
r"""
Each of these steps *learns* something from the data, such as a median or a mean. It must learn from the training rows only, or the model gets information about the test rows. That is leakage too.

So we put the steps in a **pipeline**. This is a chain of steps that are all fitted on the same rows. Below, `make_column_transformer` sends the number columns to one chain, and the text columns to another. `fit_transform` learns from the rows, and then prepares them.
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

A **metric** is a way to measure a model's success. In this lesson, a *score* is the value of a metric; it is not $z$.

A medical test is tried on 1,000 people, of whom 50 are ill. Its **confusion matrix** counts them by true class and predicted class:

| | predicted well | predicted ill |
|---|---|---|
| **truly well** | 940 | 10 |
| **truly ill** | 40 | 10 |

The accuracy is 950/1,000 = 0.95, but the test misses 40 of the 50 ill people. Predicting "well" for everyone also scores 0.95. Always predicting the most common class is the **majority baseline**. Compare every score with this baseline's score.
"""

# %% [markdown] tags=["slide"]
r"""
Other metrics look at one class at a time. For the class "ill", there are $TP = 10$ true positives (ill, and found), $FN = 40$ false negatives (ill, but missed) and $FP = 10$ false positives (false alarms).

- Its **recall** is the share of the class that is found: $TP/(TP + FN) = 0.2$.
- Its **precision** is the share of the predictions "ill" that are right: $TP/(TP + FP) = 0.5$.
- Its **F1** is the *harmonic mean* of these two, which is high only if both are high. Here it is $20/70 = 0.286$:

$$\mathrm{F1} = \frac{2}{1/\mathrm{recall} + 1/\mathrm{precision}} = \frac{2\,TP}{2\,TP + FN + FP}.$$
"""

# %% [markdown] tags=["slide"] site={"Choose your metric now, before you see any results. (The menu has": "Choose the metric before you see any results. (The workbench has"}
r"""
For the class "well", the recall is 0.989 and F1 is 0.974. To get one score, take the mean over the classes.

| Metric | What it is | Our test | Choose it when |
|---|---|---|---|
| accuracy | the share of rows that are right | 0.950 | every row matters equally |
| **balanced accuracy** | the mean of the classes' recalls | 0.595 | a rare class matters as much as a common one |
| **macro F1** | the mean of the classes' F1 | 0.630 | false alarms for a rare class matter too |

Choose your metric now, before you see any results. (The menu has two more metrics, which an optional part explains.)
"""

# %% tags=["slide", "picture", "hide-input"]
forms.metric()  # the same menu as in the workbench

# %% [markdown] tags=["slide"]
r"""
## Steps 3 and 4: models, and their evaluation

Put a classifier after `prepare`, and cross-validate the whole pipeline. The training rows are cut into five folds. Each fold in turn is held out, and the pipeline is fitted on the other four. We print the mean of the five scores, ± their standard deviation (SD). `DummyClassifier` is the majority baseline.
"""

# %% tags=["slide"]
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

folds = c3.datasets.folds()
for name, classifier in [("baseline", DummyClassifier()), ("RBF SVM ", SVC())]:
    model = make_pipeline(prepare, classifier)
    scores = cross_val_score(model, X_train, y_train, cv=folds, scoring="f1_macro")
    print(f"penguins, macro F1: {name} {scores.mean():.3f} ± {scores.std():.3f}")

# %% [markdown] tags=["slide", "prediction"] site={"unticking **Standardize the numbers**": "not standardizing the numbers", " The $\\gamma$ slider multiplies": " The panel's $\\gamma$ multiplies"}
r"""
The panel gives these cross-validation (CV) scores for every model, on the workbench's table. Logistic regression and both SVMs use $C$; a smaller $C$ means a stronger penalty. KNN uses $k$ neighbours, and $p$ chooses its distance: $p = 2$ is the usual straight-line distance. The $\gamma$ slider multiplies the RBF SVM's default $\gamma$.

Each training row is held out once, and the prediction that it then gets is called **out-of-fold**. The confusion matrix counts these predictions. The score axis gives more space to scores near 1.

> **Predict.** Which changes the score more: choosing another of the five models, or unticking **Standardize the numbers** for the RBF SVM? And what will the RBF SVM predict at the smallest $C$?
"""

# %% tags=["slide", "picture", "hide-input"]
forms.scaling()  # the same tick box as in the workbench

# %% tags=["slide", "picture", "hide-input"] named={"C": [0.001], "model": []}
panels.fold_scores()

# %% [markdown] tags=["slide", "explanation"] after=["panels.fold_scores(panels.Bench(scale=False))", {"C": 0.001}] shows=["Without standardizing, the RBF SVM's five fold scores lie around 0.92, well to the left of where they were.", "At the smallest C the RBF SVM scores as the baseline does, and only the column “not malignant” of its matrix is filled."]
r"""
The five models score from 0.965 to 0.990, against a baseline of 0.628. The RBF SVM scores 0.982, and without standardizing it falls to 0.917. On this table, preparing the data matters more than choosing the model.

At the smallest $C$, the RBF SVM predicts "not malignant" for every tumour, just as the baseline does.
"""

# %% [markdown] tags=["slide"] site={"Tick **Standardize the numbers** again, and press the panel's **Reset** button.\n\n": ""}
r"""
Tick **Standardize the numbers** again, and press the panel's **Reset** button.

The linear SVM is ahead of logistic regression by only one tumour in 398. The models' SDs are 0.009 to 0.018, and one tumour changes the accuracy by only 1/398 = 0.0025. So the difference between these two models is too small to trust.

> **A common mistake** is to read mean ± SD as a *confidence interval*: a range that contains the true score with a known probability. The SD only says how much the five folds differ. Use it as a rough guide.
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
## What can be learnt from noise?

Here are 100 rows with 2,000 features, all random numbers. The labels have nothing to do with the features. So no model can expect an accuracy above 0.5 on new rows.

We use `SelectKBest` to keep only 20 features: those whose means differ most clearly between the two classes.

> **Predict.** First we select the features before cross-validating. Then we select them inside the pipeline. What does each way score?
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
When we select first, the model seems to learn from noise. Among 2,000 random columns, some match these 100 labels by chance. `SelectKBest` found those columns by using *every* label, including the labels of the held-out rows. That is leakage.

Inside the pipeline, the selection sees only four folds. The columns that match those folds by chance are of no use on the fifth.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "cross-validation cannot leak"

**Cross-validation tests only the steps that are inside it.** Selecting the features first is a step outside it, and that step has seen every label. So put every step that learns from data inside the pipeline.
"""

# %% [markdown] tags=["slide"]
r"""
## Rows that belong together

Here is a small table. It has 40 patients, and each patient was measured 5 times. The 5 rows of one patient are almost the same, and they have the same label. Rows that belong together like this are called a **group**.

The measurements are random numbers. They say nothing about who is ill. So on a new patient, every model can only guess.
"""

# %% tags=["slide"]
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

With groups, the score is 0.42, which is no better than guessing. (With only 40 patients, luck can put it below 0.5.) Now every held-out patient is new to the model, just as your next patient will be. This is the honest score.
"""

# %% [markdown] tags=["slide"]
r"""
The workbench looks for groups by itself, such as the rows of one patient, or copies of a row. It keeps each group together, in the folds and in the test split. A note tells you what it found.

It can miss a group. If a column says which rows belong together, choose that column under **Group**.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Look at the boundary (optional)

This part and the next can help you to choose a model, so they come before the test. The main path continues at *Step 5: tuning*.

A model with 30 features has a boundary in 30 dimensions. The panel can show only a flat, two-dimensional **slice** through this space.

It opens on the first two **principal components**. The first is the direction in which the standardized rows spread most. The second is the direction of most spread among those at right angles to the first.

You can also choose any two features. Each of the other features is then fixed at its median (or, for text, at its most common value).
"""

# %% [markdown] tags=["slide", "optional", "prediction"]
r"""
> **Predict.** In both pictures, nearly all the points lie on their own colour. Will this still be true with *mean radius* across and *mean texture* up? The models stay the same. Then press **Reset**: what will the RBF SVM's slice look like at the largest $\gamma$?
"""

# %% tags=["slide", "optional", "picture", "hide-input"] named={"gamma": [100], "across": ["mean radius"], "up": ["mean texture"]}
panels.regions()

# %% [markdown] tags=["slide", "optional", "explanation"] after=[{"across": "mean radius", "up": "mean texture"}, {"gamma": 100}] shows=["On mean radius and mean texture, nearly the whole slice is “not malignant” for both models, so most malignant tumours lie on the wrong colour.", "At the largest γ the RBF SVM's slice is all one colour, while KNN's is as it was."]
r"""
With those two features, more than a third of the points lie on the wrong colour, for both models. The colour now shows the prediction for a tumour whose *other 28 features are at their medians*. Real tumours are not like that: one with a large radius also has a large area. Along a principal component, related features change together. So that slice passes closer to the real points.

At the largest $\gamma$, each training row affects only the points very near it. Everywhere else the model predicts one class. So the slice has one colour, and the score falls to the baseline.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Each point is drawn at its position on the slice, but the model classifies it by all of its features. So the colour under a point need not be the prediction for that point. To judge a model, use the CV score under the picture.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
## Rare classes, trees and text (optional)

Most classifiers give each row a number, $z$ or $\hat p$, and compare it with a **threshold**. Two metrics need no threshold. They ask whether the rows of the rarer class, the *positives*, get the higher numbers.

- **ROC AUC** is the chance that a random positive row has a higher number than a random negative row. A tie counts half, so the baseline scores 0.5.
- **Average precision** sets the threshold at each positive row's number in turn, and takes the mean of the precisions. The baseline's score is the share of rows that are positive.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
There are two common ways to help a model find a rare class.

- **Class weights** multiply each row's loss by a number that is larger for a rarer class. Every class then has the same total weight.
- You can keep the model, and **tune the threshold** for your metric. This learns from the labels, so it belongs inside the pipeline. `TunedThresholdClassifierCV` does it with folds of its own. By default it aims at the best balanced accuracy.

Of 442 patients with diabetes, we want to find the 47 whose illness was most advanced a year later. We try plain logistic regression, and then each of the two methods.
"""

# %% tags=["slide", "optional"]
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
> **Predict.** Which of the four metrics will the two methods raise? Which will they lower, and which will stay about the same?
"""

# %% tags=["optional"]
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
The plain model's accuracy is 0.90 against the baseline's 0.89. It finds only 12 of the 33 positive training rows. But it gives the positives high numbers: its ROC AUC is 0.92.

Both methods predict "positive" more often. They raise balanced accuracy from 0.66 to above 0.8, and the extra false alarms *lower* the accuracy.

A new threshold does not change the order of the rows, so ROC AUC and average precision stay the same. Class weights do change the fit, but here they change the order only a little.
"""

# %% [markdown] tags=["slide", "optional"] site={"The form below applies": "In the notebook, a form applies", " (The patients are in the **Table** menu, as *diabetes*.) Your choices also affect the panels, the tuning and the script.": ""}
r"""
The form below applies both methods to the workbench's table. (The patients are in the **Table** menu, as *diabetes*.) Your choices also affect the panels, the tuning and the script.

The form can also add two models. A **decision tree** asks a series of questions, each about one feature, such as "is the radius above 15?". A **random forest** averages many trees. Each tree is trained on a random sample of the rows, with each question chosen from a random few of the features. Neither needs standardized numbers.
"""

# %% [markdown] tags=["slide", "optional"]
r"""
Finally, the form can turn a column of sentences into a **bag of words**. This has one column for each word in the training rows. The column holds 1 if the text has that word, and 0 if it does not. The order of the words is lost.

KNN then compares two rows by the angle between them (the *cosine distance*), so that the length of a text matters less.
"""

# %% tags=["slide", "optional", "picture", "hide-input"]
forms.extras()

# %% [markdown] tags=["slide"]
r"""
## Step 5: tuning

A **grid search** cross-validates every combination of a few settings, and keeps the best. In the code, `svc__C` means the `C` of the pipeline's step `svc`. For $C$ and $\gamma$, try values that differ by factors of ten.
"""

# %%
from sklearn.model_selection import GridSearchCV

grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.01, 0.1]}
search = GridSearchCV(make_pipeline(prepare, SVC()), grid, cv=folds, scoring="f1_macro")
search.fit(X_train, y_train)
print(f"penguins: {search.best_params_} scores {search.best_score_:.3f}")

# %% [markdown] tags=["slide"] site={"Press **Tune** to do the same on the workbench's table.": "In the notebook, a form does the same on the workbench's table."}
r"""
Press **Tune** to do the same on the workbench's table. If several settings score within one SD of the best, you can take the one that is easiest to explain.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.tuning()

# %% [markdown] tags=["slide", "prediction"] site={"Choose a model, write down the test score that you expect, and then lock your choice. Will": "Suppose that you choose the model with the best CV score, and lock your choice. Will"}
r"""
## The test, once

Every CV score is partly luck, and the search picks the highest one. So the winner's CV score tends to be too high. For a fair score, you need rows that were not used to make any choice: the test rows. If you change your model after seeing the test score, that is no longer true of them. So the form shows that score only after you *lock* your choice, which means that you declare it final.

> **Predict.** Choose a model, write down the test score that you expect, and then lock your choice. Will the test score be above or below the CV score?
"""

# %% tags=["slide", "picture", "hide-input"]
forms.verdict()

# %% [markdown] tags=["slide", "explanation"]
r"""
On the tumours, with default settings, all five models have test scores below their CV scores: from 0.947 to 0.959. We tuned nothing, so the cause is only this random split. Over 20 other splits, the test scores are above the CV scores about as often as below.

A test score is partly luck too. If a model is right with probability $q$ on each of $n$ independent rows, its accuracy has an SD of $\sqrt{q(1 - q)/n}$. For $q = 0.95$ and the 171 test tumours that is 0.017, about three tumours.
"""

# %% [markdown] tags=["slide"] site={"The form below writes": "In the notebook, a form writes", "The button saves it beside this notebook": "It is saved beside the notebook"}
r"""
## Take it with you

The form below writes a Python program that needs only pandas and scikit-learn. The program makes the same split, builds your chosen pipeline, and prints the same CV and test scores. The button saves it beside this notebook, with a tidy copy of your table.
"""

# %% tags=["slide", "picture", "hide-input"]
forms.script()

# %% [markdown] tags=["slide", "optional"] site={"Type the right **Encoding** (such as `cp1250`) or **Sheet**, and press Enter.": "The notebook's workbench has fields for the **Encoding** (such as `cp1250`) and the **Sheet**.", " For a larger file, type its path.": " A larger file is given by its path.", " To remove a feature yourself, Ctrl-click it in the list (⌘-click on a Mac).": ""}
r"""
## Help with your own file (optional)

- **Size.** The upload button takes up to 10 MB. For a larger file, type its path.
- **Wrong letters, or the wrong sheet.** Type the right **Encoding** (such as `cp1250`) or **Sheet**, and press Enter.
- **Columns that are left out.** The workbench leaves out row numbers, dates, and any column that only repeats the label. Each note says how to undo this. To remove a feature yourself, Ctrl-click it in the list (⌘-click on a Mac).
- **Small classes.** The workbench refuses a class with fewer than 8 rows, because five folds and a test set each need some. Merge it with another class, or collect more rows.
"""

# %% [markdown] tags=["slide", "optional"] site={" To split row by row, choose *(none)* under **Group**.": "", "beside this notebook. On another day, **Run All Cells** brings them back.": "beside the notebook.", "On a sample table, click the last line under your test score to see them.": "For a sample table, the notebook can show them."}
r"""
- **Groups.** Rows that are close in time can also count as a group. To split row by row, choose *(none)* under **Group**.
- **Saved work.** Your table, your tuning and your test scores are kept in a folder `my_workbench`, beside this notebook. On another day, **Run All Cells** brings them back.
- **Several tables.** The **Table** menu lists your tables and the samples. If you upload a corrected file with the same name, the earlier version stays in the menu.
- **Other models' test scores.** On a sample table, click the last line under your test score to see them. On the tumours, logistic regression has the best test score, although the linear SVM had the best CV score.
"""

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
**2. Derive.** There are two classes, and the more common one has a share $q$ of the rows. Find the majority baseline's macro F1 as a formula in $q$. Give its value at $q = 0.9$, to three decimals.
"""

# %% tags=["exercise"]
answer = ...

exercises.baseline_f1.check(answer)

# %% [markdown] tags=["slide"]
r"""
**3. Code.** The array `X` is a whole table of numbers, with some missing values. `train` holds the row numbers of its training rows. Return a *fitted* pipeline with three steps: fill the missing values with medians, standardize, and classify with an `SVC`. The check also tests that your pipeline stays the same when the test rows change.
"""

# %% tags=["exercise"]
def build_pipeline(X, y, train):
    """A fitted pipeline that has learnt nothing from the other rows."""
    return ...


exercises.build_pipeline.check(build_pipeline)

# %% [markdown] tags=["slide"] site={"Double-click this cell, and write here.": "Write your answer on paper, or in a file of your own."}
r"""
**4. Defend.** Someone will rely on your model. In 150 words, explain to them why you chose this model and this metric.

Double-click this cell, and write here.

<details><summary>Then check your answer</summary>

- Does it say which mistake is worse, and why your metric suits that?
- Does it give the baseline's score, the CV mean ± SD, and one test score with its number of rows?
- Does it name the second-best model, and say whether the difference could be luck?
- Does it give a reason other than the score, such as speed, probabilities, or weights that are easy to read?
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

- Split first, and choose the metric before you see a result. Compare every score with the majority baseline.
- Every step that learns from data goes inside the pipeline: imputing, encoding, standardizing and selecting features.
- Keep rows that belong together on the same side of every split.
- Compare and tune by cross-validation. A small difference may be luck.
- Use the test rows once, and report what you find.

From the optional parts:

- A picture of a model with many features shows only a slice.
- Class weights or a tuned threshold can help a model to find a rare class.
"""

# %% [markdown] tags=["slide"]
r"""
## Read on

- James, Witten, Hastie, Tibshirani and Taylor, *An Introduction to Statistical Learning, with Applications in Python*, section 5.1, "Cross-Validation".
- Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning* (2nd edition), section 7.10.2, "The Wrong and Right Way to Do Cross-validation".
- Raschka, Liu and Mirjalili, *Machine Learning with PyTorch and Scikit-Learn*, chapter 6, "Learning Best Practices for Model Evaluation and Hyperparameter Tuning".

For practice, try [this lesson's problems](problems/15_your_own_data_problems.ipynb).
"""

# %% [markdown] tags=["next"]
r"""
This is the end of part one. Part two uses these models on harder problems. Next: [16 · Rare classes](16_rare_classes.ipynb).
"""
