"""A linear SVM's corridor between two Iris species, as notebooks 08 and 09 draw it."""

import numpy as np
from matplotlib.axes import Axes

from ..plotting import style
from ..plotting.grid import centres
from ..plotting.lines import draw_line
from ..plotting.regions import draw_image
from ..plotting.style import Array, Limits
from .common import out_of_view

EASY_VIEW: Limits = (-1.9, 1.1, -1.7, 0.9)
HARD_VIEW: Limits = (-0.7, 2.0, -0.55, 1.85)
EDGES: style.Entry = ("z = ±1", style.MARGIN)
HARD_CODE = 'SVC(kernel="linear", C=1e10).fit(X, y)  # a huge C stands in for the hard margin'
STRENGTHS = np.linspace(0.09, 0.32, 32)  # of the tint, from the boundary to the corridor's edge


def draw_corridor(ax: Axes, w: Array, b: float, y: Array) -> str:
    """The regions of y's two classes, and z = −1, 0 and 1. Returns a note if z = 0 is unseen."""
    xs, ys = centres(style.limits_of(ax), 200)
    z = np.add.outer(w[1] * ys + b, w[0] * xs)
    colours = np.vstack([style.tint(y.min(), STRENGTHS), style.tint(y.max(), STRENGTHS)])
    draw_image(ax, colours, (np.minimum(np.abs(z), 1) * 31).astype(np.intp) + 32 * (z > 0))
    if w @ w > 1e-12:
        draw_line(ax, w, b, **style.BOUNDARY)
        draw_line(ax, w, b - 1, **style.MARGIN)
        draw_line(ax, w, b + 1, **style.MARGIN)
    return out_of_view(z)
