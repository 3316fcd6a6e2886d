"""Pictures for a black-and-white printer: shapes and line styles tell things apart."""

import numpy as np
from matplotlib.axes import Axes

from ...algorithms.checks import Array
from ...plotting.style import BOUNDARY, INK, MARGIN, marker, set_up
from ..posing import point

STYLES = ("-", "--", "-.", ":")


def squared_paper(ax: Axes, low: int, high: int) -> None:
    """The plane, with a grid line at each whole number from `low` to `high`."""
    set_up(ax, (low - 0.7, high + 0.7) * 2, "x₁", "x₂", equal=True)
    rule(ax, np.arange(low, high + 1), np.arange(low, high + 1))


def rule(ax: Axes, x: Array, y: Array) -> None:
    ax.set(xticks=x, yticks=y)
    ax.grid(color="0.75", lw=0.5)
    ax.set_axisbelow(True)


def draw_classes(ax: Axes, X: Array, t: Array) -> None:
    for slot, (label, name, fill) in enumerate([(-1, "t = −1", "white"), (1, "t = +1", INK)]):
        look = marker(slot, size=10) | {"mfc": fill, "mec": INK, "mew": 1.2, "zorder": 4}
        ax.plot(*X[t == label].T, **look, label=name)


def number_points(ax: Axes, X: Array, offset: tuple[int, int] = (6, 5)) -> None:
    """Write 1, 2, 3, … beside the rows of X."""
    behind = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    for number, x in enumerate(X, 1):
        ax.annotate(f"{number}", x, offset, textcoords="offset points", weight="bold", bbox=behind)


def draw_level(ax: Axes, w: Array, b: float, z: int) -> None:
    """The line on which the score is z: the decision boundary, or a margin line."""
    nearest, along = (z - b) * w / (w @ w), np.array([-w[1], w[0]])
    look = {0: BOUNDARY, 1: MARGIN | {"lw": 1.3}, -1: MARGIN | {"ls": ":", "lw": 1.6}}[z]
    name = {0: "z = 0", 1: "z = +1", -1: "z = −1"}[z]
    ax.plot(*(nearest + np.outer([-99, 99], along)).T, **look, label=name)


def key(ax: Axes) -> None:
    ax.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=5, frameon=False, columnspacing=1.2
    )


def described(X: Array, t: Array) -> str:
    """The points, for a picture's alt text."""
    rows = enumerate(zip(X, t), 1)
    return " ".join(f"Point {i} is at {point(x)}, with t = {label:+}." for i, (x, label) in rows)
