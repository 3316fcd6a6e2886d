"""The picture of a fitted classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator
from numpy.typing import ArrayLike

from . import models, style
from .advice import ONE_COLOUR, better_features
from .classes import Classes, labels_for
from .domain import domain_of
from .grid import padded_limits
from .plane import Features, Plane, plane_of
from .points import class_entries, draw_points, draw_rings
from .style import Array
from .view import Regions, make_room


def plot_decision_regions(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    features: Features = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    legend: bool = True,
) -> Axes:
    """Draw what a fitted classifier or pipeline predicts, under the points X, y.

    A two-class SVM also gets its margins, and support vectors are ringed. `test=(X, y)` adds
    hollow test points. `features` picks two columns, by number or name, or is "pca"; the title
    says how the rest is held. `class_names[label]` names the labels 0, 1, 2, …
    The regions follow any later change to the axes' limits or scale.
    """
    if not hasattr(model, "predict"):
        raise TypeError(f"The first argument must be a fitted classifier, not {type(model)}.")
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise ValueError("Give the test points with their labels: test=(X_test, y_test).")
    models.takes_features(model)
    plane = plane_of(X, features, feature_names)
    tables = [plane.coding.rows] + ([] if test is None else [plane.coding.encode(test[0])])
    labels = list(map(labels_for, tables, [y] if test is None else [y, test[1]]))
    points = [plane.project(rows) for rows in tables]

    def predict(rows: Array) -> Array:
        return models.predicted_slots(model, plane.coding.decode(rows), classes)

    # A model that is unfitted, or cannot take the table's gaps, fails before a figure is opened.
    known = _known_labels(model, labels[0], class_names)
    classes = Classes([*known, *labels], class_names)
    predict(tables[0][[np.isnan(tables[0]).sum(axis=1).argmax()]])
    plane = plane.within(domain_of(model, plane.coding, classes, tables[0], plane.shown))
    pair = better_features(predict, plane, tables[0])
    rings = models.support_rows(model, X, points[0])

    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(figsize=(6.2, 4.2), layout="constrained")
    entries = class_entries(classes.names, classes.slots(np.concatenate([*known, *labels])))
    if test is not None:
        entries.append(("test point", style.marker(0, hollow=True) | {"mec": style.GREY}))
    entries += model_entries(model, classes, rings=len(rings) > 0)
    _offer(ax, entries)
    frame_plane(ax, plane, np.vstack(points), f"{ONE_COLOUR}: try features={pair}" if pair else "")
    draw_model(ax, model, plane, classes, points[0], classes.slots(labels[0]), rings).follow()
    if test is not None:
        draw_points(ax, points[1], classes.slots(labels[1]), hollow=True)
    if legend:
        style.legend(ax, entries)
    return ax


def frame_plane(ax: Axes, plane: Plane, points: Array, advice: str = "") -> None:
    """Set the view around the points, and say what it leaves out."""
    drawn = points[~np.isnan(points).any(axis=1)]
    if not len(drawn):
        both = " and ".join(filter(None, plane.axis_names))
        raise ValueError(f"No row has a value for {both}. Pick other features.")
    lost = len(points) - len(drawn)
    rows = "row" if lost == 1 else "rows"
    gaps = f"{lost} {rows} with a missing value not drawn" if lost else ""
    style.label_axes(ax, *plane.axis_names, "\n".join(filter(None, [plane.note, gaps, advice])))
    text = any(levels is not None for levels in plane.axis_levels)
    limits = list(padded_limits(drawn, common=not text))
    for i, (axis, levels) in enumerate(zip((ax.xaxis, ax.yaxis), plane.axis_levels)):
        if levels is not None:
            limits[2 * i : 2 * i + 2] = -0.5, len(levels) - 0.5
            ticks = range(0, len(levels), 1 + (len(levels) - 1) // 10)
            names = [style.brief(levels[tick], 12) for tick in ticks]
            crowded = i == 0 and len(names) * max(map(len, names)) > 30
            axis.set_ticks(ticks, names, parse_math=False, rotation=90 if crowded else 0)
    for axis, codes in zip((ax.xaxis, ax.yaxis), plane.axis_codes):
        if codes is not None and len(codes) <= 10:
            axis.set_major_locator(FixedLocator(codes.tolist()))
    make_room(ax, drawn, (limits[0], limits[1], limits[2], limits[3]))
    ax.set_box_aspect(1 if len(plane.shown) > 1 else 0.3)
    if len(plane.shown) == 1:
        ax.set_yticks([])


def draw_model(
    ax: Axes,
    model: Any,
    plane: Plane,
    classes: Classes,
    points: Array,
    slots: Array,
    rings: Array,
    draft: bool = False,
) -> Regions:
    """The regions, under the points. `rings` numbers those that are support vectors."""
    regions = Regions(ax, model, plane, classes, points, draft)
    draw_points(ax, points, slots)
    if len(rings):
        draw_rings(ax, points[rings])
    return regions


def model_entries(model: Any, classes: Classes, *, rings: bool) -> list[style.Entry]:
    entries: list[style.Entry] = []
    if models.has_own_slots(model, classes):
        for slot, name in enumerate(["outliers' region", "inliers' region"], len(classes.labels)):
            entries.append(
                (name, style.Look(color=tuple(style.tint(slot) / 255), lw=8, solid_capstyle="butt"))
            )
    entries.append(("boundary", style.BOUNDARY))
    if models.has_margins(model):
        entries.append(("z = ±1", style.MARGIN))
    if rings:
        entries.append(("support vector", style.RING))
    return entries


def _known_labels(model: Any, y: Array, names: Sequence[str] | None) -> list[Any]:
    """The model's own classes, so that one that is absent from y shifts no colour."""
    if models.finds_outliers(model):
        return [[-1, 1]] if names is None and {*y.tolist()} <= {-1, 1} else []
    known = getattr(model, "classes_", [])
    return [known] if len(known) and not np.ndim(known[0]) else []


def _offer(ax: Axes, entries: list[style.Entry]) -> None:
    """Give `ax.legend()` the entries, as lines with no points. It takes them in this order."""
    taken = ax.get_legend_handles_labels()[1]
    for name, look in entries:
        # matplotlib would read dollars as LaTeX, and hide a name that starts with an underscore.
        label = style.brief(name, 44).replace("$", r"\$")
        if name.startswith("_"):
            label = " " + label
        if label not in taken:
            ax.add_artist(Line2D([], [], label=label, **look))
