"""Input checks, with messages that a beginner can act on. No mathematics lives here."""

import warnings
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array, csr_array, issparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

Array = NDArray[Any]
Kernel = Callable[[Array, Array], Array]  # two tables → a number for each pair of their rows
AS_FLOATS: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": False}
SCALE = "scale the features, for example with sklearn.preprocessing.StandardScaler"


def warn(message: str) -> None:
    warnings.warn(message, ConvergenceWarning, stacklevel=3)


def rounding(terms: float, result: float, remedy: str) -> None:
    """Warn if a sum is so much smaller than its terms that under three of its digits are right."""
    if not np.finfo(float).eps * terms <= 1e-3 * result:
        warn(
            "The kernel's values are so large, next to their differences, that rounding errors "
            f"spoil this fit. Do not trust it: {remedy}, or {SCALE}."
        )


def finite(X: Any) -> Array:
    """Return the table X, or point at its first missing or infinite value."""
    if not np.isfinite(X.data if issparse(X) else X).all():
        entries = coo_array(X)
        row, column = np.transpose(entries.coords)[~np.isfinite(entries.data)][0]
        what = "NaN (a missing value)" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"X contains {what} in row {row}, column {column}, counting from 0. Drop such rows, "
            "or fill them in, for example with sklearn.impute.SimpleImputer."
        )
    return X


def moderate(X: Array) -> Array:
    """Return X, unless its squares would all round to 0, or some to infinity."""
    size = abs(X).max()
    if size > 1e150 or 0 < size < 1e-150:
        raise ValueError(f"Numbers of size {size:.0e} are too extreme to compute with: {SCALE}.")
    return X


def table(X: ArrayLike) -> Array:
    """X as a two-dimensional array of finite floats."""
    return finite(check_array(X, dtype=np.float64, ensure_all_finite=False))


def one_label_per_row(X: Any, y: Any) -> None:
    """Refuse labels that are missing, or too many or too few for X."""
    if not (isinstance(y, list | tuple) or getattr(y, "ndim", False)):
        return  # not a column at all: scikit-learn's own check says so
    rows = X.shape[0] if getattr(X, "ndim", 0) else len(X) if isinstance(X, list) else len(y)
    if rows != len(y):
        raise ValueError(
            f"X has {rows} rows but y has {len(y)} labels. Their lengths must match: "
            "give one label for each row."
        )
    if getattr(getattr(y, "dtype", None), "kind", "O") in "fO":
        for row, label in enumerate(np.asarray(y, dtype=object).ravel()):
            # NaN differs from itself, and pandas' NA answers neither yes nor no.
            if label is None or str(label != label) != "False":
                raise ValueError(
                    f"y contains NaN or None (a missing label) in row {row}, counting from 0. "
                    "Drop the rows that have no label."
                )


def not_raw_text(X: Any) -> None:
    column = isinstance(X, list | tuple) or (getattr(X, "ndim", 0) == 1 and not issparse(X))
    if column and isinstance(next(iter(X), None), str):
        raise ValueError(
            "X is a list of texts, but a model needs a table of numbers. Make one with "
            "sklearn.feature_extraction.text.CountVectorizer."
        )


def several_classes(classes: Array) -> None:
    if len(classes) < 2:
        raise ValueError(
            f"y holds only one class ({classes.tolist()[0]!r}). A classifier needs examples of "
            "at least two classes to tell apart."
        )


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
    ready = _is_ready(X) and type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "iub"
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


def queries(model: BaseEstimator, X: ArrayLike, *, sparse: bool = False) -> Array:
    """Check the rows that a fitted model is asked about."""
    check_is_fitted(model)
    not_raw_text(X)
    if _is_ready(X):
        return validate_data(model, finite(np.asarray(X)), reset=False, skip_check_array=True)
    return finite(validate_data(model, X, reset=False, accept_sparse=sparse and "csr", **AS_FLOATS))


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


def positive(name: str, value: Any, advice: str = "", *, infinite: bool = False) -> None:
    if not (isinstance(value, Real) and float(value) > 0 and (infinite or value < np.inf)):
        kind = "number" if infinite else "finite number"
        raise ValueError(f"{name} must be a {kind} above 0, not {_shown(value)}. {advice}".strip())


def whole(name: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {_shown(value)}.")


def stopping_rule(model: Any) -> None:
    whole("max_iter", model.max_iter)
    positive("tol", model.tol)


def one_of(name: str, value: Any, options: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


def tree_settings(tree: Any, criteria: tuple[str, ...]) -> None:
    one_of("criterion", tree.criterion, criteria)
    if tree.max_depth is not None:
        whole("max_depth, if not None,", tree.max_depth)
    if tree.max_features not in (None, "sqrt"):
        whole('max_features, if not None or "sqrt",', tree.max_features)


def minkowski_order(p: Any) -> None:
    if not (isinstance(p, Real) and float(p) >= 1):
        raise ValueError(
            f"p must be at least 1, not {_shown(p)}: below 1 the formula is not a distance. "
            "Try p=1 (Manhattan), p=2 (Euclidean) or p=np.inf."
        )


def neighbour_count(k: Any, n: int) -> None:
    whole("k (n_neighbors)", k)
    if k > n:
        raise ValueError(
            f"k (n_neighbors) is {k}, but there are only {n} training points. "
            f"Choose k from 1 to {n}, or add points."
        )


def class_weights(class_weight: Any, classes: Array, y: Array) -> Array:
    """A weight for each class. "balanced" is n/(M·its rows), so each class weighs n/M in all."""
    if class_weight is None:
        return np.ones(len(classes))
    if not isinstance(class_weight, Mapping):
        one_of("class_weight, if not None or a dict,", class_weight, ("balanced",))
        return len(y) / (len(classes) * np.bincount(y))
    labels = classes.tolist()
    # A spare key is no slip if every class has its weight: a fold may lack a rare class.
    if (spare := set(class_weight) - set(labels)) and set(labels) - set(class_weight):
        raise ValueError(f"class_weight names {spare.pop()!r}, but the classes are {labels}.")
    for label, weight in class_weight.items():
        positive(f"The weight of class {label!r}", weight)
    return np.array([float(class_weight.get(label, 1)) for label in labels])


def gram_matrix(G: Array) -> Array:
    """Return G, if it could hold K(x, x′) for every pair of training rows."""
    if G.shape[0] != G.shape[1]:
        raise ValueError(
            f'With kernel="precomputed", X is the Gram matrix, so it must be square, not {G.shape}.'
        )
    if np.abs(G - G.T).max() > 1e-5 * np.abs(G).max():
        raise ValueError("This is not a kernel: K(x, x′) must equal K(x′, x), and it does not.")
    return G


def kernel_values(K: Kernel, A: Array, B: Array) -> Array:
    """K(A, B), for a kernel that the user wrote."""
    values = np.asarray(K(A, B))
    if values.shape != (len(A), len(B)) or values.dtype.kind not in "biuf":
        got = f"shape {values.shape}" if values.ndim else repr(values.item())
        raise ValueError(
            "kernel(A, B) must return a number for each row of A and each row of B: an array of "
            f"shape {(len(A), len(B))} here. It returned {got}."
        )
    if not np.isfinite(values).all():
        raise ValueError("kernel(A, B) returned NaN or infinity. Does it overflow, or divide by 0?")
    return values.astype(float, copy=False)


def _shown(value: Any) -> str:
    return str(value) if isinstance(value, Real) else repr(value)
