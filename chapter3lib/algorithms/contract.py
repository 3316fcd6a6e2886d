"""scikit-learn's contract: what every estimator's `fit` and `predict` do with their input.

The classes need this file. The functions that hold the mathematics do not.
"""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .checks import Array, finite, moderate, not_raw_text, one_label_per_row, several_classes
from .voting import winners

AS_FLOATS: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": False}


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """Predicts the class that its `decision_function` favours."""

    def predict(self, X: ArrayLike) -> Array:
        best = winners(self.decision_function(X))
        return self.classes_[best]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy: the share of the rows whose label is predicted rightly."""
        if sample_weight is None and _are_whole(y) and _are_whole(getattr(self, "classes_", None)):
            predicted = self.predict(X)
            if predicted.shape == np.shape(y):
                return float(np.mean(predicted == y))
        return float(super().score(X, y, sample_weight))


def training_set(
    model: BaseEstimator, X: ArrayLike, y: ArrayLike, *, sparse: bool = False
) -> tuple[Array, Array]:
    """Check a training set and set `model.classes_`. Returns X, and y as 0, 1, 2, …"""
    rows, labels = _labelled(model, X, y, sparse, reset=True)
    classes, codes = np.unique(labels, return_inverse=True)
    several_classes(classes)
    model.classes_ = classes
    return rows, codes


def more_rows(model: Any, X: Any, y: Any, classes: Any, first: bool) -> tuple[Array, Array]:
    """`training_set` for `partial_fit`, whose rows need not hold every class."""
    if first and classes is None:
        raise ValueError("The first call to partial_fit needs classes=, a list of every label.")
    known = model.classes_ if classes is None else np.unique(classes)
    if not (first or np.array_equal(known, model.classes_)):
        raise ValueError(f"classes must stay {model.classes_.tolist()}, as in the first call.")
    several_classes(known)
    rows, labels = _labelled(model, X, y, sparse=True, reset=first)
    if unknown := set(labels.tolist()) - set(known.tolist()):
        raise ValueError(f"y holds {unknown.pop()!r}, but the classes are {known.tolist()}.")
    model.classes_ = known
    return rows, np.searchsorted(known, labels)


def _labelled(model: Any, X: Any, y: Any, sparse: bool, reset: bool) -> tuple[Array, Array]:
    not_raw_text(X)
    one_label_per_row(X, y)
    ready = _is_ready(X) and _are_whole(y)
    how = AS_FLOATS | {"accept_sparse": sparse and "csr", "skip_check_array": ready}
    rows, labels = validate_data(model, X, y, reset=reset, **how)
    if not ready:
        check_classification_targets(labels)
    # In SciPy's older sparse "matrix", X**2 would be a matrix product.
    return moderate(finite(csr_array(rows) if issparse(rows) else rows)), labels


def regression_set(model: BaseEstimator, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    one_label_per_row(X, y)
    rows, targets = validate_data(model, X, y, multi_output=True, y_numeric=True, **AS_FLOATS)
    return moderate(finite(rows)), targets


def unlabelled_set(model: BaseEstimator, X: ArrayLike) -> Array:
    return moderate(finite(validate_data(model, X, **AS_FLOATS)))


def queries(model: Any, X: ArrayLike, *, sparse: bool = False) -> Array:
    """Check the rows that a fitted model is asked about."""
    check_is_fitted(model)
    not_raw_text(X)
    if not _is_ready(X):
        how = AS_FLOATS | {"accept_sparse": sparse and "csr"}
        return finite(validate_data(model, X, reset=False, **how))
    rows = finite(X)
    if hasattr(model, "feature_names_in_") or rows.shape[1] != model.n_features_in_:
        validate_data(model, rows, reset=False, skip_check_array=True)  # it says what differs
    return rows


def one_query(model: Any, x: Any) -> Array:
    """`queries` for a single row, which may be flat. Bare numbers are in the columns' order."""
    if hasattr(x, "to_frame"):
        x = x.to_frame().T
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        row = queries(model, x if np.ndim(x) == 2 else np.reshape(x, (1, -1)))
    if len(row) != 1:
        raise ValueError(f"Give one row, such as X[0], not {len(row)}.")
    return row


def _is_ready(X: Any) -> bool:
    """Such a table needs no converting, which takes longer than many a small fit."""
    return type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0


def _are_whole(y: Any) -> bool:
    """Such labels need no checking, which also takes that long."""
    return type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "iub"
