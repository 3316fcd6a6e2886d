# %% [markdown]
r"""
# A worked project: the sex of a penguin

**Can body measurements replace a DNA test?**

This is an example of a finished [project](project.ipynb). It has the same ten steps, and it does everything that the [rubric](project_rubric.md) asks. Your table will need other choices, so look at the reason for each one.
"""

# %%
import pandas as pd

import chapter3lib as c3

# %% [markdown]
r"""
## 1. The question

Is this adult penguin female or male? The label is the column `Sex`, and its classes are `FEMALE` and `MALE`.

The answer is for a biologist who studies how the two sexes feed. They look alike, so she takes blood from each bird for a DNA test. With a good model, she could measure the bird at its nest and know the answer at once.

Both mistakes are equally bad for her: each puts one bird in the wrong half of her study. I assume that she needs at least 85% of the answers to be right.
"""

# %% [markdown]
r"""
## 2. The rows

One row is one adult penguin in one breeding season. Kristen Gorman and the Palmer Station research program measured them on three Antarctic islands, from 2007 to 2009. The labels come from DNA tests. The table is from the R package [palmerpenguins](https://allisonhorst.github.io/palmerpenguins/), and its licence, CC0, allows any use.
"""

# %%
table = c3.read_table(c3.datasets.penguins_file(raw=True), label="Sex")
print(*table.notes, sep="\n")
print("\nColumns:", ", ".join(table.X.columns))
print(f"\n{len(table.y)} rows:", table.y.value_counts().to_dict())

# %% [markdown]
r"""
The file has 344 rows. In 11 of them the sex is not known, so they are left out. That leaves 333 birds: 168 males and 165 females.

All of them had a nest with an egg, and they belong to three species: Adélie, Chinstrap and Gentoo. The table has no chicks, and no birds from other places.
"""

# %% [markdown]
r"""
## 3. Leaks, and rows that belong together

For each column I ask: does the biologist know it when she holds a new bird, and does it describe the bird?

| Columns | Use? | Reason |
|---|---|---|
| the bill's length and depth, flipper length, body mass | yes | She measures them at the nest. (The file calls the bill *culmen*.) |
| `Species` | yes | She can see it. A mass that is high for one species is low for another. |
| the two `Delta` columns | no | They are a laboratory's results from the blood, which she no longer wants to take. |
| `Comments`, `Clutch Completion` | no | They are written later. Some comments are about the DNA test itself. |
| `Individual ID`, `Sample Number` | no | They are names. They could show the order in which the team wrote down the two sexes. |
| `studyName`, `Date Egg`, `Island` | no | They say when and where, and I want a rule about the bird's body. |
| `Region`, `Stage` | no | They are the same in every row. |

Some rows belong together. The IDs `N1A1` and `N1A2` are the two adults of nest 1. They share a nest, and they were probably measured together. The biologist will use the model at new nests, so each nest is one group. Nest numbers are used more than once, so I add the season (`studyName`) and the island.
"""

# %%
numbers = ["Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)", "Body Mass (g)"]
words = ["Species"]
X, y = table.X[numbers + words], table.y

nest_number = table.X["Individual ID"].str[:-2]  # "N1A2" becomes "N1"
nest = table.X["studyName"] + " " + table.X["Island"] + " " + nest_number
print(f"{nest.nunique()} nests, and {X.duplicated().sum()} repeated rows")

# %% [markdown]
r"""
There are 170 nests, and no row is a copy of another. One risk remains: a bird could have been measured in two seasons. The IDs name nests, so I cannot check this.
"""

# %% [markdown]
r"""
## 4. The split

So far I have only counted rows. Now I cut the nests into four parts, and keep the first part for the test.
"""

# %%
from sklearn.model_selection import StratifiedGroupKFold

quarters = StratifiedGroupKFold(4, shuffle=True, random_state=0)
train, test = next(quarters.split(X, y, groups=nest))  # two arrays of row numbers
X_train, y_train, nest_train = X.iloc[train], y.iloc[train], nest.iloc[train]
X_test, y_test, nest_test = X.iloc[test], y.iloc[test], nest.iloc[test]

print(f"training: {len(train)} rows,", y_train.value_counts().sort_index().to_dict())
print(f"test: {len(test)} rows,", y_test.value_counts().sort_index().to_dict())
print("nests on both sides:", len(set(nest_train) & set(nest_test)))

# %% [markdown]
r"""
Now I may look, at the training rows only.
"""

# %%
import matplotlib.pyplot as plt

plt.figure(figsize=(7, 4))
for sex, marker in [("FEMALE", "o"), ("MALE", "^")]:
    birds = X_train[y_train == sex]
    plt.scatter(birds["Body Mass (g)"], birds["Culmen Depth (mm)"], marker=marker, label=sex)
plt.xlabel("body mass (g)")
plt.ylabel("bill depth (mm)")
plt.legend()
c3.show("Two clusters of birds. In each, the males tend to be heavier and to have deeper bills.")

ends_in_1 = table.X["Individual ID"].iloc[train].str.endswith("1")
agrees = ends_in_1 == (y_train == "FEMALE")
print("missing values:", X_train.isna().sum().sum())
print(f"accuracy of 'an ID that ends in 1 is a female': {agrees.mean():.2f}")

# %% [markdown]
r"""
There are two clusters, and the lower one is the Gentoos. In each cluster the males tend to be heavier and to have deeper bills, but the sexes overlap. So I do not expect a perfect score.

The last line shows that the ID is a real leak. Its last digit alone gives the right sex for 87% of the training birds. That is a habit in the team's records, and it would not help with a new bird.
"""

# %% [markdown]
r"""
## 5. The metric and the baseline

My metric is accuracy, because the classes have almost the same size and both mistakes are equally bad. For cross-validation (CV), I use the same five folds for every model. They also keep each nest together.
"""

# %%
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import cross_val_score

fifths = StratifiedGroupKFold(5, shuffle=True, random_state=0)
folds = list(fifths.split(X_train, y_train, groups=nest_train))

baseline = DummyClassifier(strategy="most_frequent")
scores = cross_val_score(baseline, X_train, y_train, cv=folds, scoring="accuracy")
print(f"baseline: CV accuracy {scores.mean():.3f}")

# %% [markdown]
r"""
Always answering with the most common class scores 0.490. This is no better than tossing a coin.
"""

# %% [markdown]
r"""
## 6. The pipeline

I standardize the numbers, or the grams would hide the millimetres. The species is a word, so it becomes three columns of 0 and 1. No training value is missing, but a new bird may escape before its last measurement. The imputer would then fill in the median.

All of these steps are inside the pipeline, so in each fold they learn only from the rows that the model is fitted on.
"""

# %%
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

prepare = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
    (OneHotEncoder(handle_unknown="ignore"), words),
)


def pipeline(classifier):
    return make_pipeline(prepare, classifier)

# %% [markdown]
r"""
## 7. Compare and tune

I try one model with a straight decision boundary, and two whose boundaries can curve. My rule, fixed before I run them: take logistic regression, unless another model is ahead by more than the standard deviation (SD) of its own five scores. Logistic regression gives probabilities, and it is the easiest to explain.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

Cs = [0.01, 0.1, 1, 10, 100, 1000]
candidates = {
    "logistic": (LogisticRegression(max_iter=1000), {"logisticregression__C": Cs}),
    "RBF SVM": (SVC(), {"svc__C": Cs, "svc__gamma": [0.001, 0.01, 0.1, 1]}),
    "KNN": (KNeighborsClassifier(), {"kneighborsclassifier__n_neighbors": [1, 3, 7, 15, 31]}),
}

# %%
from sklearn.model_selection import GridSearchCV

searches = {}
for name, (classifier, grid) in candidates.items():
    search = GridSearchCV(pipeline(classifier), grid, cv=folds, scoring="accuracy")
    searches[name] = search.fit(X_train, y_train)
    sd = search.cv_results_["std_test_score"][search.best_index_]  # "test" means a held-out fold
    print(f"{name:9} CV accuracy {search.best_score_:.3f}, SD {sd:.3f}, {search.best_params_}")

# %% [markdown]
r"""
Logistic regression and the RBF SVM both score 0.920, and KNN scores 0.916. The scores differ from fold to fold far more than from model to model: the SDs are 0.035 to 0.053. So I cannot say that one model is better. No best setting lies at the end of its list, so the lists were wide enough.

By my rule, **I choose logistic regression with $C = 1$**. I expect a test accuracy near 0.92, or a little lower, because I picked the best of several settings.
"""

# %% [markdown]
r"""
## 8. The test, once

The search has already fitted its best pipeline again, on all the training rows.
"""

# %%
from scipy.stats import binomtest

model = searches["logistic"].best_estimator_
predicted = model.predict(X_test)
right = predicted == y_test
print(f"test accuracy {right.mean():.3f}: {right.sum()} of {len(right)} birds")
print(f"baseline      {baseline.fit(X_train, y_train).score(X_test, y_test):.3f}")

for unit, n in [("birds", len(right)), ("nests", nest_test.nunique())]:
    low, high = binomtest(round(right.mean() * n), n).proportion_ci(method="wilson")
    print(f"95% interval, counting {n} {unit}: {low:.2f} to {high:.2f}")

# %% [markdown]
r"""
The model is right for 77 of the 84 test birds. That is an accuracy of **0.92**, against 0.51 for the baseline. It agrees with the CV score.

The first interval, 0.84 to 0.96, treats the birds as independent. But they come in pairs, so I report the more cautious one, which counts only the 43 nests: **0.78 to 0.96**. Both intervals are far above the baseline. Both also include values below the 0.85 that the biologist needs.

I ran the test for this one model, and I changed no choice afterwards.
"""

# %% [markdown]
r"""
## 9. The errors

I only describe these errors. The model stays as it is.
"""

# %%
pd.crosstab(y_test, predicted, rownames=["true"], colnames=["predicted"])

# %%
birds = X_test.assign(Species=X_test["Species"].str.split().str[0], true=y_test)
birds["P(male)"] = model.predict_proba(X_test)[:, 1].round(2)
print("test birds:", birds["Species"].value_counts().to_dict())
birds[~right].sort_values(["true", "Species"])

# %% [markdown]
r"""
To see what is unusual about these birds, I compare them with the training rows' medians.
"""

# %%
species = X_train["Species"].str.split().str[0]
X_train[numbers].groupby([y_train, species]).median().round(1)

# %% [markdown]
r"""
The model finds 42 of the 43 males, but only 35 of the 41 females. So six of the seven errors are females that it calls male. All six are heavier, and have deeper bills, than the median female of their species. The one misclassified male has a bill that is less deep than the median female's.

Two errors were close decisions, with probabilities of 0.51 and 0.52. But the model gave 0.90 to a female Chinstrap with a bill of 58 mm, far longer than the median male's. She may be an unusual bird, or the number may be a typing mistake. I cannot tell, so she stays in the test.

Four of the seven errors are Chinstraps, although only 20 of the 84 test birds are. Seven errors are too few to be sure of any such pattern. I would check it on new birds.
"""

# %% [markdown]
r"""
## 10. The defence

*To the biologist:*

From four measurements and the species, my model gave the right sex for 77 of 84 birds that it had not seen. That is 92%, where guessing gets about half. The true rate could be anywhere from about 78% to 96%. So the model probably reaches the 85% that you need, but **these birds are too few to prove it**.

I compared three methods, and they did about equally well. I chose logistic regression because it is the easiest to explain: it adds up the measurements, each with its own weight. It also gives a probability for each bird.

Most of its mistakes were large females that it called male. So your group of females may lack some of its largest birds. Do not use it for chicks, for other species or other places, or for a bird with a missing measurement: I tested none of these. If some birds were measured in two seasons, my score may also be a little too high.

My advice is to use both the model and the DNA test for one more season. Include as many Chinstrap females as you can, and count them separately. Then decide whether to stop taking blood.
"""
