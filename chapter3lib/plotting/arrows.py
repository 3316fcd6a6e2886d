"""The arrow that diagrams share."""

from matplotlib.axes import Axes

from .style import INK

Spot = tuple[float, float]


def draw_arrow(ax: Axes, start: Spot, end: Spot, colour: str = INK, *, width: float = 1.2) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", end, start, arrowprops=look)
