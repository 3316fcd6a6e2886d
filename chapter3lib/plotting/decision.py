"""The picture of a fitted classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..algorithms import checks
from . import style
from .grid import label_grid, on_grid, padded_limits
from .plane import Classes, Plane
from .points import class_entries, draw_points, draw_rings
from .regions import draw_margins, draw_regions
from .style import Array


def plot_decision_regions(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    features: Sequence[int | str] | None = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    legend: bool = True,
) -> Axes:
    """Draw what a fitted classifier or pipeline predicts, under the points X, y.

    A two-class SVM also gets its margins, and support vectors are ringed. `test=(X, y)` adds
    hollow test points. `features` picks two columns, by number or name; the others are held at
    their medians, and the title says so. `class_names[label]` names the labels 0, 1, 2, …
    """
    if not hasattr(model, "predict"):
        raise TypeError(f"The first argument must be a fitted classifier, not {type(model)}.")
    plane = Plane(X, features, feature_names)
    sets = [(X, y)] if test is None else [(X, y), test]
    for rows, labels in sets:
        checks.one_label_per_row(rows, labels)
    points = [plane.flatten(rows) for rows, _ in sets]
    known = [model.classes_] if hasattr(model, "classes_") else []
    classes = Classes([*known, *(labels for _, labels in sets)], class_names)
    model.predict(plane.lift(points[0][:1]))  # an unfitted model fails before a figure is opened

    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(6.2, 4.2), layout="constrained")
    frame_plane(ax, plane, np.vstack(points))
    draw_model(ax, model, plane, classes, X, y)
    entries = class_entries(classes.names, classes.slots(np.concatenate([*known, np.ravel(y)])))
    if test is not None:
        draw_points(ax, points[1], classes.slots(test[1]), hollow=True)
        entries.append(("test point", style.marker(0, hollow=True) | {"mec": style.GREY}))
    if legend:
        style.legend(ax, entries + model_entries(model))
    return ax


def frame_plane(ax: Axes, plane: Plane, points: Array) -> None:
    style.set_limits(ax, padded_limits(points))
    style.label_axes(ax, *plane.axis_names, plane.note)
    ax.set_box_aspect(1 if len(plane.shown) == 2 else 0.3)
    if len(plane.shown) == 1:
        ax.set_yticks([])


def draw_model(
    ax: Axes, model: Any, plane: Plane, classes: Classes, X: Any, y: Any, *, draft: bool = False
) -> None:
    """Regions and boundary come from `predict` alone, so the picture cannot disagree with it."""
    limits, points = style.limits_of(ax), plane.flatten(X)

    def predict(spots: Array) -> Array:
        return classes.slots(model.predict(plane.lift(spots)))

    draw_regions(ax, label_grid(predict, limits, points, draft=draft))
    if _has_margins(model):
        cells = 48 if draft else 96
        draw_margins(ax, on_grid(lambda at: model.decision_function(plane.lift(at)), limits, cells))
    draw_points(ax, points, classes.slots(y))
    if hasattr(final_step(model), "support_vectors_"):
        draw_rings(ax, points[_support_rows(model, X)])


def model_entries(model: Any) -> list[style.Entry]:
    entries: list[style.Entry] = [("boundary", style.BOUNDARY)]
    if _has_margins(model):
        entries.append(("margins", style.MARGIN))
    if hasattr(final_step(model), "support_vectors_"):
        entries.append(("support vector", style.RING))
    return entries


def final_step(model: Any) -> Any:
    """The classifier itself, inside any search or pipeline."""
    model = getattr(model, "best_estimator_", model)
    return final_step(model.steps[-1][1]) if hasattr(model, "steps") else model


def _has_margins(model: Any) -> bool:
    last = final_step(model)
    hinged = hasattr(last, "support_vectors_") or "hinge" in str(getattr(last, "loss", ""))
    return hinged and hasattr(model, "decision_function") and len(last.classes_) == 2


def _support_rows(model: Any, X: Any) -> Array:
    """The rows of X that are support vectors. X need not be the training set."""
    model = getattr(model, "best_estimator_", model)
    if hasattr(model, "steps"):
        return _support_rows(model[-1], model[:-1].transform(X) if len(model) > 1 else X)
    X, vectors = (
        part.toarray() if hasattr(part, "toarray") else np.asarray(part, dtype=float)
        for part in (X, model.support_vectors_)
    )
    rows = model.support_
    if rows.max(initial=0) < len(X) and np.allclose(X[rows], vectors, atol=0):
        return np.asarray(rows)
    known = {tuple(vector) for vector in vectors}
    return np.flatnonzero([tuple(row) in known for row in X])
