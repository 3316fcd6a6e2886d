"""Bad input gets a message that names the cause and the cure."""

import numpy as np
import pandas as pd
import pytest

import chapter3lib as c3

X, y = np.arange(12.0).reshape(6, 2), np.arange(6) % 2
holed = np.where(X == 5, np.nan, X)
KNN = c3.KNeighborsClassifier
USES = [c3.SVC().fit, KNN().fit, lambda X, y: c3.explore(c3.SVC(), X, y)]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "X, y, message",
    [
        (holed, y, "NaN.*row 2, column 1.*SimpleImputer"),
        (np.where(X == 5, np.inf, X), y, "infinity in row 2"),
        (X, ["a"] * 6, r"only one class \('a'\)"),
        (X, y[:5], "6 rows but y has 5 labels"),
        (X, [0, 1, np.nan, 1, 0, 1], "missing label.*row 2"),
        (X, ["a", "b", "a", None, "a", "b"], "missing label.*row 3"),
        (X, pd.Series(["a", "b", pd.NA, "a", "a", "b"], dtype="string"), "missing label.*row 2"),
        (X[:, 0], y, "Reshape your data"),
    ],
)
def test_bad_data(use, X, y, message):
    with pytest.raises(ValueError, match=message):
        use(X, y)


@pytest.mark.parametrize(
    "model, message",
    [
        (c3.SVC(C=0), "C must be a number above 0, not 0. Try C=1"),
        (c3.SVC(C=np.nan), "C must be"),
        (c3.SVC(C="1"), "C must be"),
        (c3.SVC(gamma=-1), "gamma must be"),
        (c3.SVC(kernel="gauss"), "one of 'linear'.*not 'gauss'"),
        (c3.SVC(kernel="poly", gamma=1e9, degree=40), "too large.*Scale"),
        (c3.SVC(kernel="precomputed"), r"Gram matrix.*square, not \(6, 2\)"),
        (c3.SVC(kernel=lambda A, B: A * B), r"shape \(6, 6\) here. It returned shape \(6, 2\)"),
        (c3.SVC(kernel=lambda A, B: None), "It returned None"),
        (c3.SVC(kernel=lambda A, B: A @ B.T * np.nan), "returned NaN"),
        (c3.SVC(kernel=lambda A, B: A @ (B + 1).T), "not a kernel"),
        (c3.SVC(class_weight="equal"), "'balanced', not 'equal'"),
        (c3.SVC(class_weight={"1": 2}), r"names '1', but the classes are \[0, 1\]"),
        (c3.LogisticRegression(class_weight={1: -2}), "weight of class 1 must be"),
        (KNN(weights="near"), "'uniform', 'distance'"),
        (KNN(7), "only 6 training points. Choose k from 1 to 6"),
        (KNN(2.5), "whole number"),
        (KNN(0), "whole number, 1 or more"),
        (KNN(p=0.5), "p must be at least 1"),
        (KNN(algorithm="ball"), "one of 'auto'"),
    ],
)
def test_bad_settings(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: c3.explore(c3.SVC(), X, y, gama=(1, 2)), "Did you mean 'gamma'"),
        (lambda: c3.explore(c3.SVC(), X, y, C=(0, 10)), "low end of C.*above 0"),
        (lambda: c3.explore(c3.SVC(), X, y, C=(10, 1)), "low < high"),
        (lambda: c3.explore(c3.SVC(), X, y, C=3), r"C=\(low, high\)"),
        (lambda: c3.explore(c3.SVC(), X, y, C=(1, 9)).set(c=2), "no control called 'c'.*'C'"),
        (lambda: c3.explore(c3.SVC(), X, y, C=(1, 9)).set(C=-2), "from 1 to 9, not -2"),
        (lambda: c3.KDTree(X).query(X, 7), "only 6"),
        (lambda: c3.KDTree(X).query([[1, 2, 3]]), "3 features, but the tree has 2"),
        (lambda: c3.plot_decision_regions(c3.SVC(), X, y), "not fitted"),
        (lambda: c3.plot_decision_regions(c3.SVC().fit(X, y), holed, y), "NaN"),
        (lambda: c3.plot_decision_regions(c3.SVC().fit(X, y), X, y[:3]), "6 rows"),
        (lambda: c3.plot_decision_regions(c3.SVC().fit(X, y), X, y, features=(0, 2)), "two diff"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_list_of_numpy_labels_has_no_missing_one():
    model = c3.SVC().fit([[0], [1], [2]], [0, 1, np.int64(1)])
    assert model.classes_.tolist() == [0, 1]


def test_bare_numbers_are_noticed_after_a_fit_on_named_columns():
    table = pd.DataFrame({"a": [0.0, 1, 2, 3], "b": [1.0, 0, 1, 0]})
    model = c3.SVC().fit(table, [0, 0, 1, 1])
    with pytest.warns(UserWarning, match="does not have valid feature names"):
        model.predict(table.to_numpy())
