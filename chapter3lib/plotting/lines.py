"""Lines and markers, with less work than `ax.plot` where the view is already fixed."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .style import Array


def draw_path(ax: Axes, points: Array, **look: Any) -> None:
    """Like `ax.plot(*points.T, **look)`. A row of NaN lifts the pen."""
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.plot(*points.T, **look)
    else:
        ax.add_artist(Line2D(*points.T, **look))
