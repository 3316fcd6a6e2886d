"""Ranking metrics, class weights, tuned thresholds, bags of words, and the warnings."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from chapter3lib.datasets import folds
from chapter3lib.tables.dataset import TableError
from chapter3lib.workbench import rare
from chapter3lib.workbench.metrics import RANKING
from chapter3lib.workbench.recipes import Recipe
from chapter3lib.workbench.validation import Study
from tests.workbench.test_study import blobs


def by_definition(metric, positive, z):
    above, below = z[positive, None], z[~positive]
    if metric == "ROC AUC":
        return np.mean((above > below) + (above == below) / 2)
    return np.mean([positive[z >= each].mean() for each in z[positive]])


@pytest.mark.parametrize("metric", RANKING)
@pytest.mark.parametrize("sizes", [[20, 60], [60, 20], [20, 30, 40]], ids=str)
@pytest.mark.parametrize("model", ["baseline", "logistic regression", "KNN"])
def test_a_ranking_metric_is_as_the_lesson_defines_it(metric, sizes, model):
    study, expected = Study(blobs(sizes), metric=metric), []
    X, y = study.X_train, study.codes(study.y_train)
    for fit, held in folds().split(X, y):
        fitted = make_pipeline(StandardScaler(), Recipe(model).classifier())
        p = fitted.fit(X.iloc[fit], y[fit]).predict_proba(X.iloc[held])
        classes = [np.argmin(sizes)] if len(sizes) == 2 else range(3)
        expected.append(np.mean([by_definition(metric, y[held] == c, p[:, c]) for c in classes]))
    assert study.validate(Recipe(model)).folds == pytest.approx(expected)


@pytest.mark.parametrize("remedy", ["weighted", "threshold"])
def test_a_remedy_is_scikit_learns_and_no_test_row_shapes_it(remedy):
    data, recipe = blobs([90, 15]), Recipe(**{remedy: True})
    study = Study(data, metric="balanced accuracy")
    model = {
        "weighted": LogisticRegression(class_weight="balanced"),
        "threshold": TunedThresholdClassifierCV(LogisticRegression(), cv=3),
    }[remedy]
    arguments = make_pipeline(StandardScaler(), model), study.X_train, study.y_train
    expected = cross_val_score(*arguments, cv=folds(), scoring="balanced_accuracy")
    data.X.loc[data.X.index.difference(study.X_train.index)] *= -1000
    assert Study(data, metric=study.metric).validate(recipe).folds == pytest.approx(expected)
    assert study.validate(Recipe()).folds != pytest.approx(expected)


def test_thresholds_on_the_smallest_table():
    study = Study(blobs([8, 8]), metric="macro F1")
    results = study.compare(threshold=True)
    assert all(0 <= s.mean <= 1 for s in results)
    assert not results[-1].recipe.threshold and "not tuned" in results[-1].note  # k is every row
    assert 0 <= study.test(Recipe("KNN", threshold=True)) <= 1
    with pytest.raises(TableError, match="this table has 3"):
        Study(blobs([8, 8, 8])).compare(threshold=True)


def test_a_bag_of_words_is_sparse_and_knows_only_its_training_rows():
    data = blobs([20, 20])
    data.X["note"] = [f"{kind}{kind} row{i}" for i, kind in enumerate(data.y)]
    study = Study(data, ["u"], words=["note"])
    prepare = study.pipeline(Recipe())["prepare"]
    assert issparse(prepare.fit_transform(study.X_train))
    words = {"aa", "bb", *(f"row{i}" for i in study.X_train.index)}
    assert set(prepare["words0"].vocabulary_) == words
    assert [(s.p, s.k) for s in study.grid(Recipe("KNN"))] == [
        ("cosine", k) for k in (15, 9, 5, 3, 1)
    ]
    data.X["note"] = ["one two", None] * 20
    assert Study(data, [], words=["note"]).groups is None  # a stock answer is no copy
    data.X["note"] = pd.Series({study.X_train.index[0]: "alone"})
    with pytest.raises(TableError, match="Too few rows of 'note' hold a word"):
        Study(data, words=["note"])


def test_warnings_come_only_for_a_rare_class_that_is_missed():
    even, uneven = Study(blobs([50, 30])), Study(blobs([200, 200, 20]))
    assert rare.caution(even) == rare.hidden(even, even.validate(Recipe("baseline"))) == ""
    assert "'c', which has 4.8%" in rare.caution(uneven)
    assert "'c' is rare" in rare.hidden(uneven, uneven.validate(Recipe()))
    assert rare.hidden(uneven, uneven.validate(Recipe(weighted=True))) == ""
    assert rare.caution(Study(blobs([200, 20]), metric="macro F1")) == ""
