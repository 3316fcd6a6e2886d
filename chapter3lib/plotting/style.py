"""One look for every picture: colours, markers, axes and legends."""

from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullLocator

from ..algorithms.checks import Array

Limits = tuple[float, float, float, float]  # left, right, bottom, top
Entry = tuple[str, Mapping[str, Any]]  # in a legend: a name, and how the thing is drawn

INK, GREY, FAINT = "#1a1a1a", "#666666", "#dddddd"
ACCENT = "#882255"  # for whatever the lesson points at; no class has this colour
# Okabe and Ito's colour-blind-safe set, then colours from Paul Tol's muted one.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"),
    *("#332288", "#999933", "#AA4499", "#117733", "#777777"),
)
MARKERS = "os^DvP<X>p*"


class Look(dict[str, Any]):
    """Keywords for `ax.plot`. Vary one with `|`, as in `ax.plot(x, y, **RING | {"ms": 12})`."""

    def __or__(self, changes: Any) -> "Look":  # type: ignore[override]
        return Look({**self, **changes})


# Marks that mean the same in every lesson.
BOUNDARY = Look(color=INK, lw=1.6)
MARGIN = Look(color=INK, lw=0.9, ls=(0, (5, 3)))
CONTOUR = Look(color=GREY, lw=0.7)
CURSOR = Look(color=ACCENT, lw=1.4)
TRAIN = Look(color=GREY, lw=1.6, ls="--")
TEST = Look(color=INK, lw=1.8)
RING = Look(ls="", marker="o", ms=10, mfc="none", mec=INK, mew=0.8)  # the answer rests on it
WRONG = Look(ls="", marker="x", ms=10, mec=ACCENT, mew=1.5, zorder=3.5)  # under a mistaken point
DOT = Look(ls="", marker="o", ms=8, mfc=ACCENT, mec="white", zorder=6)
GRIP = DOT | {"marker": "*", "ms": 16}  # a thing to drag that is not a data point


def colour(slot: int) -> str:
    """The colour of the class in this slot. The palette never repeats."""
    if slot < len(PALETTE):
        return PALETTE[slot]
    return to_hex(hls_to_rgb(slot * 0.618034 % 1, 0.3 + 0.1 * (slot % 3), 0.7))


def tint(slot: int, strength: Any = 0.24) -> Array:
    """The class's colour thinned with white, as RGBA bytes; one row per strength."""
    ink = 1 - np.array([*to_rgb(colour(slot)), 1])
    return np.round(255 * (1 - np.multiply.outer(strength, ink))).astype(np.uint8)


def marker(slot: int, *, hollow: bool = False, size: float = 5.5) -> Look:
    """How to plot this class's points. Test points are hollow."""
    darker = tuple(0.6 * part for part in to_rgb(colour(slot)))  # stands out from the class's tint
    face, edge, width = ("white", colour(slot), 1.2) if hollow else (colour(slot), darker, 0.5)
    shape = MARKERS[slot % len(MARKERS)]
    size *= (1 if hollow else 0.88) * {"s": 0.9, "D": 0.85, "^": 1.15, "v": 1.15, "*": 1.5}.get(
        shape, 1
    )  # equal weight
    return Look(ls="", marker=shape, ms=size, mfc=face, mec=edge, mew=width)


def brief(text: Any, most: int = 24) -> str:
    """A user's name or label on one line, cut short if it would crowd the picture."""
    line = " ".join(str(text).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def label_axes(ax: Axes, x: str, y: str, title: str = "") -> None:
    """Name the axes. The text is shown as it is, never read as LaTeX."""
    ax.set_xlabel(x, fontsize=10.5, parse_math=False)
    ax.set_ylabel(y, fontsize=10.5, parse_math=False)
    if title:
        ax.set_title(title, fontsize=10.5, parse_math=False)
    ax.tick_params(labelsize=9.5)
    for spine in ax.spines.values():
        spine.set_color(GREY)


def set_limits(ax: Axes, limits: Limits, *, equal: bool = False) -> None:
    """Fix the view. Geometry (margins, distances, balls) needs `equal`."""
    ax.set_xlim(limits[0], limits[1])
    ax.set_ylim(limits[2], limits[3])
    if equal:
        ax.set_aspect("equal")


def set_up(ax: Axes, limits: Limits, x: str, y: str, title: str = "", equal: bool = False) -> None:
    """Fix the view, and name the axes."""
    set_limits(ax, limits, equal=equal)
    label_axes(ax, x, y, title)


def label_mark(ax: Axes, at: tuple[float, float], name: str, **more: Any) -> None:
    """Write a line's or a region's name on the picture itself, just above this spot. In a
    panel, a frame's regions cover the scenery, so a label on them belongs to the frame."""
    look = Look(fontsize=9.5, color=INK, va="bottom", parse_math=False) | more
    ax.annotate(name, at, xytext=(0, 2), textcoords="offset points", zorder=7, **look)


def limits_of(ax: Axes) -> Limits:
    return (*ax.get_xlim(), *ax.get_ylim())


def log_axis(ax: Axes, which: str = "x") -> None:
    """A logarithmic axis with plain numbers on it."""
    (ax.set_xscale if which == "x" else ax.set_yscale)("log")
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}".replace("e-0", "e−")))
    axis.set_minor_locator(NullLocator())


def legend(where: Figure | Axes, entries: Sequence[Entry]) -> None:
    """A legend of (name, style) pairs, off the data: above a figure, or beside an axes."""
    handles = [Line2D([], [], **style) for _, style in entries]
    figure: Any = where.get_figure(root=True)
    columns = len(entries)
    if figure.get_label() == "narrow":  # a panel on a phone
        where, columns = figure, 1 if max(len(name) for name, _ in entries) > 22 else 2
    place: dict[str, Any] = (
        {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "ncols": 1 + len(entries) // 15}
        if isinstance(where, Axes)
        else {"loc": "outside upper center", "ncols": columns, "borderaxespad": 0}
    )
    spacing: dict[str, Any] = {"columnspacing": 1.1, "handletextpad": 0.4, "handlelength": 1.6}
    names = [brief(name, 44) for name, _ in entries]
    box = where.legend(handles, names, frameon=False, fontsize=9.5, **spacing, **place)
    for text in box.get_texts():
        text.set_parse_math(False)
