"""Any fitted classifier of two features, drawn quickly enough to follow a hand."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..algorithms.fast.sums import rbf_sums_on_grid
from ..algorithms.svc import SVC
from ..algorithms.voting import combine, winners
from .grid import centres, label_grid, on_grid
from .models import has_margins, support_rows
from .points import draw_points, draw_rings
from .regions import draw_margins, draw_regions, draw_scores
from .style import Array, Limits, limits_of

OUT_OF_VIEW = "The boundary lies outside the picture."


def draw_classifier(ax: Axes, model: Any, X: Array, y: Array, *, draft: bool = False) -> str:
    """Its regions, the points, and an SVM's margins and support vectors. The labels are 0, 1, 2, …
    Returns a note if the picture has no boundary."""
    if not hasattr(model, "predict"):
        raise ValueError(f"The picture needs a fitted classifier, not {type(model).__name__}.")
    limits, classes = limits_of(ax), np.unique(y)
    if len(classes) == 2 and hasattr(model, "decision_function"):
        z = _scores(model, limits, draft)
        # Where nearly every score is tiny, the tint must still show the class.
        typical = float(np.abs(z[::8, ::8]).mean())
        draw_scores(ax, z, *classes, full=min(1.0, 2 * typical) or 1.0)
        if has_margins(model):
            draw_margins(ax, z)
        regions = z > 0
    else:
        regions = _regions(model, limits, X, draft)
        draw_regions(ax, regions)
    draw_points(ax, X, y, size=5.5)
    draw_rings(ax, model.support_vectors_ if _is_rbf(model) else X[support_rows(model, X, X)])
    return OUT_OF_VIEW if regions.min() == regions.max() else ""


def _is_rbf(model: Any) -> bool:
    """Our RBF SVM's scores on a grid are one matrix product."""
    return type(model) is SVC and model.kernel == "rbf"


def _rbf_scores(model: SVC, limits: Limits, draft: bool) -> Array:
    """A grid for each pair of classes."""
    grid, vectors = centres(limits, 140 if draft else 420), model.support_vectors_
    return np.array(
        [rbf_sums_on_grid(*grid, vectors, beta, model.gamma_) + b for beta, b in model.machines()]
    )


def _scores(model: Any, limits: Limits, draft: bool) -> Array:
    if _is_rbf(model):
        return _rbf_scores(model, limits, draft)[0]
    return on_grid(model.decision_function, limits, 70 if draft else 210)


def _regions(model: Any, limits: Limits, X: Array, draft: bool) -> Array:
    if not _is_rbf(model):
        return label_grid(model.predict, limits, X, draft=draft).astype(int)
    z = _rbf_scores(model, limits, draft)
    places = winners(combine(z.reshape(len(z), -1).T, len(model.classes_)))
    return np.asarray(model.classes_[places]).reshape(z.shape[1:])
