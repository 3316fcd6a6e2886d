"""Input checks, with messages that a beginner can act on. There is no mathematics here."""

import warnings
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from sklearn.exceptions import ConvergenceWarning
except ImportError:  # the web edition has NumPy alone
    ConvergenceWarning = UserWarning

Array = NDArray[Any]
Kernel = Callable[[Array, Array], Array]  # two tables → a number for each pair of their rows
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


def is_sparse(X: Any) -> bool:
    """Whether X is one of SciPy's sparse matrices."""
    return hasattr(X, "tocsr")


def finite(X: Any) -> Array:
    """Return the table X, or point at its first missing or infinite value."""
    if not np.isfinite(X.data if is_sparse(X) else X).all():
        if is_sparse(X):
            entries = X.tocoo()
            row, column = np.transpose(entries.coords)[~np.isfinite(entries.data)][0]
        else:
            row, column = np.argwhere(~np.isfinite(X))[0]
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
    if is_sparse(X):
        raise TypeError("X is a sparse matrix, but a dense one is needed here. Try X.toarray().")
    if np.iscomplexobj(X):
        raise ValueError("X holds complex numbers, but real ones are needed.")
    rows = np.asarray(X, dtype=float)
    if rows.ndim != 2 or rows.size == 0:
        raise ValueError(
            f"X must be a 2D array with a row for each example, but its shape is {rows.shape}. "
            "For a single example x, write [x]."
        )
    return finite(rows)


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
    column = isinstance(X, list | tuple) or (getattr(X, "ndim", 0) == 1 and not is_sparse(X))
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
    # A spare key is no mistake if every class has its weight: a fold may lack a rare class.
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
