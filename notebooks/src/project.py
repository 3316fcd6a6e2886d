# %% [markdown]
r"""
# Your project

**How well can a model answer a question of your own?**

You will take a table from a question to a test score that you can defend. There are ten steps. You write all the code yourself, with scikit-learn. Do not use the workbench of lesson 15.

You need only the core course, above all the pipelines and cross-validation of [01 · The perceptron](01_perceptron.ipynb), and the grid search of [12 · The RBF kernel and γ](12_rbf_gamma.ipynb). Each new idea is explained in the step that needs it.

Read the [rubric](project_rubric.md) first: it says what earns each point. **Your mark does not depend on how high the score is.** A weak model that is tested honestly can get full marks. The [worked example](project_penguins.ipynb) shows every step, and most of the tools, on a table of penguins.

Write your code in the cells that say `# Your code`, and add cells when you need them. Double-click each cell marked ✏️, and replace its questions with your answer. To read about a tool, import it and run its name with a question mark, as in `pd.crosstab?`.
"""

# %%
import pandas as pd

import chapter3lib as c3

# %% [markdown]
r"""
## 1. The question

Choose a table with one row for each example. One column, the **label**, must name each row's class. A number such as a temperature is not a class, but "below freezing or not" is. A good size is 200 to 5,000 rows, with at least 40 rows in each class.

Then think of someone who would use the predictions. Their needs decide your later choices.
"""

# %% [markdown]
r"""
✏️ **Your answer.** *What do you predict, and what are the classes? Who would use the prediction, and for which decision? Which mistake is worse for them, and how good must the model be?*
"""

# %% [markdown]
r"""
## 2. The rows

Use only a table that you are allowed to share with your lecturer. Remove people's names and other private details first. Then drag the file into JupyterLab's file list, beside this notebook.

`table = c3.read_table("mine.csv", label="kind")` reads a CSV file or a workbook. Put in your own file's name and label column. Print `table.notes`, which say what was guessed and what was left out. `table.y` holds the labels. `table.X` holds the other columns as a pandas **DataFrame**, which is a table with named columns.

| To get | Write |
|---|---|
| the columns' names and types | `table.X.dtypes` |
| the number of rows in each class | `table.y.value_counts()` |
| only some columns | `table.X[["age", "town"]]` |
| the rows with certain row numbers | `table.X.iloc[row_numbers]` |

For now, only count. Do not yet look at how the features relate to the label.
"""

# %%
# Your code: read the table, print its notes, and count the rows in each class.

# %% [markdown]
r"""
✏️ **Your answer.** *What is one row? Who collected the rows, when and how, and may you use them? How many are in each class? Which rows were left out, and who or what is not in the table?*
"""

# %% [markdown]
r"""
## 3. Leaks, and rows that belong together

**Leakage** means that a model gets information that it will not have in real use. Its score is then too high. Look for two causes.

**A column that gives the answer away.** For each column, ask: *will my user know this value at the moment of the prediction?* "Treatment given" predicts a diagnosis very well, but it is filled in after the diagnosis. Leave out such columns. Also leave out names and ID numbers, and any column from which you computed the label.

**Rows that belong together.** Suppose that one patient has five rows, and four of them are training rows. A model can get the fifth right just by recognizing the patient. That says nothing about a new patient. Such rows are called a **group**. Other examples are the members of a family, and copies of one row. If you have groups, you need a column that names each row's group. Do not use it as a feature.

`X.duplicated().sum()` counts the rows that repeat an earlier row. Remove the ID column first, because it makes every row different. Then decide whether these are copies, or different examples that have the same values by chance. Keep only one row of each set of copies.
"""

# %%
# Your code: make X from the columns that you keep, and y. Find the groups, if there are any.

# %% [markdown]
r"""
✏️ **Your answer.** *Which columns do you keep, which do you leave out, and why? Which rows belong together? If none do, how do you know?*
"""

# %% [markdown]
r"""
## 4. The split

Set aside about a quarter of the rows for the test. Do this **before** you draw a plot or fit a model, because whatever you see can change your choices. Give a fixed `random_state`, and never change it to get a better score.

Both tools below are in `sklearn.model_selection`. Both are **stratified**: each side gets about the same proportions of the classes.

- **Without groups,** use `train_test_split`, with `stratify=y`.
- **With groups,** use `StratifiedGroupKFold`, with `shuffle=True`. It cuts the rows into parts, and keeps each group inside one part. Ask for four parts, and take the first as the test set. Step 4 of the worked example shows how.

If your model must predict the future, test on the latest rows instead.
"""

# %%
# Your code: split the rows, and count the classes on each side.

# %% [markdown]
r"""
Now look at the **training rows only**. Draw at least one plot, for example with `.hist(by=y_train)` on a column of numbers. Count the missing values with `.isna().sum()`. Do not use the test rows again until step 8.
"""

# %%
# Your code: plot the training rows, and count their missing values.

# %% [markdown]
r"""
✏️ **Your answer.** *How did you split, and why? What do you see in the training rows?*
"""

# %% [markdown]
r"""
## 5. The metric and the baseline

A **metric** measures a model's success, and here a *score* is the value of a metric. Choose one metric now, before you see any result.

Suppose that 90 people are well and 10 are ill. A model that always says "well" has an accuracy of 0.9, but it finds nobody who is ill. A class's **recall** is the share of its rows that the model classifies correctly. Here the recalls are 1 for "well" and 0 for "ill". Their mean, 0.5, is the **balanced accuracy**.

| Choose | When |
|---|---|
| `scoring="accuracy"` | every row matters equally |
| `scoring="balanced_accuracy"` | a rare class matters as much as a common one |

A model that always predicts the most common class is called the **baseline**. A useful model must beat it. It is `DummyClassifier`, in `sklearn.dummy`.

Make five folds of the training rows for cross-validation (CV), and use the same folds for every model. Give `cross_val_score` your folds as `cv`, and your metric as `scoring`.

- **Without groups,** use `StratifiedKFold`, with `shuffle=True` and a fixed `random_state`.
- **With groups,** use `StratifiedGroupKFold` again. It must be told the groups. So call its `split` with the training rows, their labels and their groups, and keep the result as a `list`. That list is your folds.
"""

# %%
# Your code: make the folds, and print the baseline's CV score.

# %% [markdown]
r"""
✏️ **Your answer.** *Which metric suits your user, and why? What does the baseline score?*
"""

# %% [markdown]
r"""
## 6. The pipeline

The course's classifiers need a number in every cell. Your table may need three kinds of preparation.

| Problem | What to do | Tool |
|---|---|---|
| Some numbers are missing. | Fill in the column's median. This is called **imputing**. | `sklearn.impute.SimpleImputer`, with `strategy="median"` |
| The numbers have different units. | Standardize them. | `sklearn.preprocessing.StandardScaler` |
| A column holds words, such as towns. | Give each town a column of 0 and 1. This is **one-hot encoding**. | `sklearn.preprocessing.OneHotEncoder`, with `handle_unknown="ignore"` |

Each of these steps learns something from the rows, such as a median. So it belongs **inside the pipeline**. Then, in cross-validation, it cannot learn from the held-out fold.

`sklearn.pipeline.make_pipeline` joins steps one after another. `sklearn.compose.make_column_transformer` sends different columns to different steps. Give it pairs, each with a step and a list of column names. It drops any column that you do not name.
"""

# %%
# Your code: build a pipeline that prepares the columns and ends in a classifier.

# %% [markdown]
r"""
✏️ **Your answer.** *What does each step do, and why does your table need it?*
"""

# %% [markdown]
r"""
## 7. Compare and tune

Compare at least three kinds of model, such as logistic regression, the RBF SVM and KNN. Tune each whole pipeline with `GridSearchCV`, on the training rows, with your folds and your metric.

- In a pipeline, a setting's name starts with its step's name and two underscores. The `C` of an `SVC` is `"svc__C"`. A pipeline's `get_params()` lists all the names.
- For $C$ and $\gamma$, try values that differ by factors of ten. If the best value is at the end of your list, make the list longer.
- After `fit`, the search has `best_params_` and `best_score_`. The standard deviation (SD) of the winner's five scores is `search.cv_results_["std_test_score"][search.best_index_]`. In that name, "test" means a held-out fold, and not your test set.

The SD says how much the folds differ. As a rough guide, if two models differ by less than that, the difference may be luck. Then choose for another reason, such as which model is easier to explain.
"""

# %%
# Your code: tune each model, and print its best settings, its CV score and the SD.

# %% [markdown]
r"""
✏️ **Your answer.** *Which one model do you choose, and why? Could its lead be luck? Write this before you go on to step 8.*
"""

# %% [markdown]
r"""
## 8. The test, once

Your chosen search's `best_estimator_` is already fitted on all the training rows. Use it to predict the test rows, and compute your metric with `accuracy_score` or `balanced_accuracy_score` from `sklearn.metrics`. Also compute the baseline's test score. Test no other model.

Other test rows would give another score. A **95% confidence interval** shows which true scores fit your result. It is computed by a method that includes the true score in about 95 of 100 tests.

Suppose that 45 of 50 test rows are right, so the accuracy is 0.90. With `binomtest` from `scipy.stats`, `binomtest(45, 50).proportion_ci(method="wilson")` gives 0.79 to 0.96. With 450 of 500, the interval is only 0.87 to 0.92.

- **For balanced accuracy,** compute this interval for each class's recall. Take the mean of the lower ends, and the mean of the upper ends. This gives a cautious interval: it is usually wider than necessary.
- **With groups,** the rows are not independent, so the interval can be too narrow. To be cautious, count groups instead of rows. For an accuracy of 0.90 on 20 groups, use `binomtest(18, 20)`. Round the first number if it is not whole. For a recall, count the groups that have rows of that class.

You may run the same code again. But if you change a choice after seeing the test score, that score is no longer a fair one. If you must repair a mistake, say so, and report both scores.
"""

# %%
# Your code: print the test score, the number of test rows, the interval and the baseline's score.

# %% [markdown]
r"""
✏️ **Your answer.** *What is the score, and how uncertain is it? How does it compare with the baseline, with the CV score, and with what your user needs? Did you change anything after seeing it?*
"""

# %% [markdown]
r"""
## 9. The errors

A **confusion matrix** counts the rows by their true class and their predicted class. `pd.crosstab` makes one from the true labels and the predictions. Make it for the test rows.

Then read some of the misclassified rows. Do they have something in common? Could some labels be wrong? A few errors can show a pattern by chance, so say how many rows your pattern rests on. Describe what you find, but do not change the model.
"""

# %%
# Your code: show the confusion matrix, and some misclassified rows.

# %% [markdown]
r"""
✏️ **Your answer.** *Which mistake is the most common, and is it the worse one for your user? What do the misclassified rows have in common?*
"""

# %% [markdown]
r"""
## 10. The defence

Write about 200 words to the person from step 1. They have not taken this course. "Do not use this model" is a good conclusion if your results support it.
"""

# %% [markdown]
r"""
✏️ **Your answer.** *How good is the model, and how sure are you? Why this model and not the second best? On which rows should it not be trusted? What should your user do now?*
"""

# %% [markdown]
r"""
## Before you hand in

1. Choose **Kernel ▸ Restart Kernel and Run All Cells**. Check that no cell fails, and that your answers quote the numbers that are now printed.
2. Mark your own work with the [rubric](project_rubric.md).
3. Save this notebook, and hand it in together with your table's file.
"""
