"""For the playground's tests: its models, as a notebook would fit them."""

import json

import numpy as np

import chapter3lib as c3
from chapter3lib.app.export.playground.frame import frame

SETTINGS = {
    "logistic": {"C": 10},
    "linear": {"C": 3},
    "poly": {"C": 0.5, "degree": 3},
    "rbf": {"C": 5, "gamma": 2},
    "knn": {"k": 7, "p": 1.5},
    "tree": {"depth": 4},
}


def in_the_notebook(model):
    """The estimator for `SETTINGS[model]`."""
    return {
        "logistic": c3.LogisticRegression(C=10),
        "linear": c3.SVC(kernel="linear", C=3, tol=1e-6),
        "poly": c3.SVC(kernel="poly", C=0.5, degree=3, gamma=1, coef0=1, tol=1e-6),
        "rbf": c3.SVC(kernel="rbf", C=5, gamma=2, tol=1e-6),
        "knn": c3.KNeighborsClassifier(7, p=1.5),
        "tree": c3.DecisionTreeClassifier(max_depth=4),
    }[model]


def notebooks_numbers(fitted, X, y, data):
    numbers = {
        "training accuracy": f"{fitted.score(X, y):.3f}",
        "test accuracy": f"{fitted.score(data.X_test, data.y_test):.3f}",
    }
    if hasattr(fitted, "support_"):
        numbers["support vectors"] = f"{len(fitted.support_)} of {len(y)}"
    if hasattr(fitted, "nodes_"):
        numbers["leaves"] = str(fitted.get_n_leaves())
    if hasattr(fitted, "coef_") and len(fitted.classes_) == 2:
        length = np.linalg.norm(fitted.coef_)
        if hasattr(fitted, "support_"):
            numbers["margin, 1/‖w‖"] = f"{1 / length:.3f}" if length > 1e-4 else "∞"
        else:
            numbers["‖w‖"] = f"{length:.3f}"
    return numbers


def ask(model, data, X, y, draft=True, **settings):
    """The frame that the page would get."""
    request = {
        "model": model,
        "data": data,
        "settings": {name: str(value) for name, value in (SETTINGS[model] | settings).items()},
        "points": np.column_stack([X, y]).tolist(),
        "draft": draft,
    }
    return json.loads(json.dumps(frame(request), allow_nan=False))
