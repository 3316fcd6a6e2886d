"""Paths, straight lines and circles."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .style import Array, limits_of


def draw_path(ax: Axes, points: Array, **look: Any) -> None:
    """Like `ax.plot(*points.T, **look)`, but quicker in a fixed view. A NaN lifts the pen."""
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.plot(*points.T, **look)
    else:
        ax.add_artist(Line2D(*points.T, **look))


def draw_line(ax: Axes, w: Array, b: float, **look: Any) -> None:
    """The line w·x + b = 0, right across the view. With w = 0 there is none."""
    if np.any(w):
        draw_path(ax, line_ends(ax, w, b), **look)


def line_ends(ax: Axes, w: Array, b: float) -> Array:
    """Two points of the line w·x + b = 0, out of view on either side."""
    corners = np.reshape(limits_of(ax), (2, 2)).T
    middle, length = corners.mean(axis=0), np.linalg.norm(w)
    foot = middle - w * (w @ middle + b) / length**2
    along = np.array([-w[1], w[0]]) / length * np.linalg.norm(corners[1] - corners[0])
    return np.array([foot - along, foot + along])


def circle(sides: int = 160) -> Array:
    """Points round the unit circle, the last the same as the first."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.c_[np.cos(angles), np.sin(angles)]
