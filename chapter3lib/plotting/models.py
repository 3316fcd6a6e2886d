"""What a picture asks of a model. It needs only `predict`; the rest is used where it is there."""

from contextlib import suppress
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator
from sklearn.utils import get_tags

from .classes import Classes
from .coding import columns_of
from .style import Array


def final_step(model: Any) -> Any:
    """The classifier itself, inside any search or pipeline."""
    model = getattr(model, "best_estimator_", model)
    return final_step(model.steps[-1][1]) if hasattr(model, "steps") else model


def parts_of(model: Any) -> dict[str, Any]:
    """The model and every estimator inside it, by the prefix of their parameters' names."""
    inside = model.get_params() if isinstance(model, BaseEstimator) else {}
    parts = {f"{name}__": part for name, part in inside.items() if isinstance(part, BaseEstimator)}
    return {"": model} | parts


def needs_non_negative(model: Any) -> bool:
    """Models of counts, like MultinomialNB and chi2, refuse a negative value only in `fit`."""
    for part in parts_of(model).values():
        with suppress(AttributeError):  # a model of your own need not have scikit-learn's tags
            if get_tags(part).input_tags.positive_only or part.score_func.__name__ == "chi2":
                return True
    return False


def takes_features(model: Any) -> None:
    if any(str(getattr(model, name, "")) == "precomputed" for name in ("kernel", "metric")):
        raise ValueError(
            'A "precomputed" model takes no features, so it has no regions to draw. '
            "Give it the function instead, as in SVC(kernel=f)."
        )


def finds_outliers(model: Any) -> bool:
    """Such a model, like OneClassSVM, has no classes: it says −1 of an outlier, and otherwise 1."""
    last = final_step(model)
    return not hasattr(last, "classes_") and all(
        hasattr(last, name) for name in ("offset_", "score_samples")
    )


def predicted_slots(model: Any, table: Any, classes: Classes) -> Array:
    """Outliers and inliers get the two slots after the classes', unless the labels are ±1."""
    answers = np.asarray(model.predict(in_its_order(model, table)))
    if answers.size != len(table):
        raise ValueError(
            "The model gives several values for a row, not one label. If it was fitted on one-hot "
            "labels, fit it on np.argmax(y, axis=1) instead."
        )
    if has_own_slots(model, classes):
        return len(classes.labels) + (answers == 1)
    return classes.slots(answers)


def response(model: Any, table: Any, classes: Classes) -> Array:
    """All that a model shows of each row: its scores, and the features that a pipeline makes."""
    table = in_its_order(model, table)
    if hasattr(model, "decision_function"):
        scores = model.decision_function(table)
    elif hasattr(model, "predict_proba"):
        scores = model.predict_proba(table)
    else:
        scores = predicted_slots(model, table, classes)
    shown = [_dense(scores)]
    if _measures_distances(final_step(model)):  # its scores jump at a tie, which says nothing
        shown = [np.zeros(len(table))]
    if hasattr(getattr(model, "best_estimator_", model), "steps"):
        with suppress(ValueError, TypeError):  # the last step may take text
            shown.append(_dense(_as_it_arrives(model, table)))
    return np.column_stack(shown)


def has_own_slots(model: Any, classes: Classes) -> bool:
    return finds_outliers(model) and classes.labels.tolist() != [-1, 1]


def in_its_order(model: Any, table: Any) -> Any:
    """A data frame with its columns as they stood when the model was fitted."""
    theirs, fitted = columns_of(table), list(getattr(model, "feature_names_in_", []))
    return table[fitted] if theirs and theirs != fitted and {*theirs} == {*fitted} else table


def has_margins(model: Any) -> bool:
    last = final_step(model)
    hinged = hasattr(last, "support_vectors_") or "hinge" in str(getattr(last, "loss", ""))
    two = len(getattr(last, "classes_", [])) == 2
    return hinged and two and hasattr(model, "decision_function")


def support_rows(model: Any, X: Any, points: Array) -> Array:
    """The rows of X that are support vectors. X need not be the training set."""
    last, none = final_step(model), np.empty(0, int)
    if not (hasattr(last, "support_vectors_") and hasattr(last, "support_")):
        return none
    vectors, rows = _dense(last.support_vectors_), np.asarray(last.support_)
    if hasattr(last, "_BaseLibSVM__Xfit"):  # with a function as its kernel, scikit-learn's are here
        vectors = _dense(last._BaseLibSVM__Xfit)[rows]
    seen = _dense(_as_it_arrives(model, in_its_order(model, X)))
    if not vectors.size or seen.shape[1:] != vectors.shape[1:]:
        return none
    spread = np.ptp(seen, axis=0)
    rounding = 1e-6 * spread + 1e-12 * (spread.max() or 1)
    if rows.max() < len(seen) and np.all(np.abs(seen[rows] - vectors) <= rounding):
        return rows
    # These are other rows, or the pipeline resampled them: go by value.
    alike = KDTree(seen / rounding).query_ball_point(vectors / rounding, 1, p=np.inf)
    # A step that drops features can make different points alike, and then nobody can tell which.
    sure = [row for found in alike if len(np.unique(points[found], axis=0)) == 1 for row in found]
    return np.unique(sure).astype(int)


def _measures_distances(model: Any) -> bool:
    return hasattr(model, "n_neighbors") and getattr(model, "metric", "") != "hamming"


def _as_it_arrives(model: Any, X: Any) -> Any:
    """X as the last step gets it in `predict`, where a step that resamples is passed over."""
    model = getattr(model, "best_estimator_", model)
    if not hasattr(model, "steps"):
        return X
    for _, step in model.steps[:-1]:
        if hasattr(step, "transform") and not hasattr(step, "fit_resample"):
            X = step.transform(X)
    return _as_it_arrives(model.steps[-1][1], X)


def _dense(table: Any) -> Array:
    return np.asarray(table.toarray() if hasattr(table, "toarray") else table, dtype=float)
