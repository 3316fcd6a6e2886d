"""Still diagrams for notebook 06."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ..plotting import style
from ..plotting.still import show
from ..plotting.style import Array

ACROSS, ALONG = np.array([0.6, 0.8]), np.array([0.8, -0.6])


def distances() -> None:
    """The two pictures behind the proof: one point's distance, and the corridor's width."""
    _, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.5), layout="constrained")
    for ax, title in ((left, "From a point to the boundary"), (right, "Across the corridor")):
        style.set_limits(ax, (-3, 3.4, -2.5, 2.5), equal=True)
        ax.set(title=title, xticks=[], yticks=[])
        _level(ax, 0, "z = 0", style.BOUNDARY)
        ax.annotate("", _at(-1.9, 0.75), _at(-1.9, 0), arrowprops={"arrowstyle": "-|>"})
        ax.text(*_at(-2.15, 0.45), "$w$", ha="center", va="center", fontsize=12)

    _drop(left, 0, 1.9, "$x$", "$d$", style.marker(1, size=9))
    left.plot(0, 0, "o", color=style.INK, ms=5)
    left.text(*_at(0, -0.35), "$f$", ha="center", va="center", fontsize=12)

    _level(right, 1, "z = +1", style.MARGIN)
    _level(right, -1, "z = −1", style.MARGIN)
    _drop(right, 0.7, 1, "$x_+$", "$d_+$", style.marker(1, size=9))
    _drop(right, -0.7, -1, "$x_-$", "$d_-$", style.marker(0, size=9))
    show(
        "Left: a point x, joined to its foot f on the boundary by a segment of length d, parallel "
        "to w. Right: a point on each edge of the corridor, each joined to the boundary likewise."
    )


def _at(along: float, across: float) -> tuple[float, float]:
    spot: Array = along * ALONG + across * ACROSS
    return spot[0], spot[1]


def _level(ax: Axes, z: float, name: str, look: style.Look) -> None:
    ax.plot(*zip(_at(-5, z), _at(2, z)), **look)
    ax.text(*_at(2.1, z), name, va="top")


def _drop(ax: Axes, along: float, across: float, name: str, length: str, look: style.Look) -> None:
    """A point, and the perpendicular from it to the boundary."""
    ax.plot(*zip(_at(along, 0), _at(along, across)), color=style.ACCENT, lw=2)
    ax.plot(*_at(along, across), **look)
    beyond, beside = _at(along, across + 0.4 * np.sign(across)), _at(along + 0.35, across / 2)
    ax.text(*beyond, name, ha="center", va="center", fontsize=12)
    ax.text(*beside, length, ha="center", va="center", fontsize=12, color=style.ACCENT)
