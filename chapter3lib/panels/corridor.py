"""A linear SVM's boundary and margin lines between two Iris species, for lessons 06 to 09."""

import numpy as np
from matplotlib.axes import Axes

from ..plotting import Array, Limits, centres, draw_line, style, tint_scores
from .common import out_of_view

EASY_VIEW: Limits = (-1.9, 1.1, -1.8, 0.95)
HARD_VIEW: Limits = (-0.7, 2.0, -0.6, 1.9)
EDGES: style.Entry = ("margin lines z = ±1", style.MARGIN)
# scikit-learn can only imitate the hard margin with a huge C, which fails if the margin is thin.
HARD_CODE = 'c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)'


def draw_corridor(ax: Axes, w: Array, b: float, y: Array) -> str:
    """The regions of y's two classes, and z = −1, 0 and 1. Returns a note if z = 0 is unseen."""
    xs, ys = centres(style.limits_of(ax), 200)
    z = np.add.outer(w[1] * ys + b, w[0] * xs)
    tint_scores(ax, z, y.min(), y.max())
    draw_edges(ax, w, b)
    return out_of_view(z)


def draw_edges(ax: Axes, w: Array, b: float) -> None:
    """The lines z = 0, −1 and 1."""
    if w @ w > 1e-12:
        for level, look in ((0, style.BOUNDARY), (-1, style.MARGIN), (1, style.MARGIN)):
            draw_line(ax, w, b - level, **look)
