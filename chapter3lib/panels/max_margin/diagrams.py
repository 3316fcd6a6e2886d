"""Still diagrams for notebook 06."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ...plotting import Array, draw_arrow, show, style

ACROSS, ALONG = np.array([0.6, 0.8]), np.array([0.8, -0.6])


def three_points(*, margin_lines: bool = False) -> None:
    """The lesson's worked example: each point's distance from x₁ = 3, or the margin lines."""
    ax = plt.subplots(figsize=(6.4, 3.2), layout="constrained")[1]
    style.set_up(ax, (-1, 8.6, -0.6, 3.4), "x₁", "x₂", equal=True)
    ax.set(xticks=range(9), yticks=range(4))
    ax.plot([3, 3], [-1, 2.8], **style.BOUNDARY)
    ax.text(3, 2.95, "z = 0" if margin_lines else "decision boundary", ha="center")
    for i, (x1, x2, t) in enumerate([(1, 1, -1), (5, 1, 1), (7, 2, 1)], 1):
        ax.plot(x1, x2, **style.marker(int(t > 0), size=10), zorder=4)
        name = f"$x^{{({i})}}$\n$t = {t:+}$"
        ax.text(x1 + 0.25 * t, x2, name, ha="left" if t > 0 else "right", va="center", size=11)
        if not margin_lines:
            _measure(ax, 3, x1, x2, f"distance {abs(x1 - 3)}")
    if not margin_lines:
        show("A negative point 2 left of the line x₁ = 3, and positive points 2 and 4 right of it.")
        return
    for x1, name in ((1, "z = −1"), (5, "z = +1")):
        ax.plot([x1, x1], [-1, 2.8], **style.MARGIN)
        ax.text(x1, 2.95, name, ha="center")
    ax.fill_between([1, 5], -1, 2.8, color=style.GREY, alpha=0.12, lw=0)
    _measure(ax, 3, 5, 2, "margin 2")
    _measure(ax, 1, 5, -0.2, "width 4", label_at=2)
    show("The same three points. The two nearest lie on the margin lines, which are 4 apart.")


def _measure(
    ax: Axes, start: float, end: float, x2: float, name: str, label_at: float | None = None
) -> None:
    """A horizontal arrow with two heads, named above its middle or above `label_at`."""
    ax.annotate("", (start, x2), (end, x2), arrowprops={"arrowstyle": "<->", "color": style.ACCENT})
    x1 = (start + end) / 2 if label_at is None else label_at
    ax.text(x1, x2 + 0.15, name, ha="center", color=style.ACCENT)


def distances(*names: str) -> None:
    """The pictures behind the proof: "point", "corridor", or, with no name, both."""
    pictures = {"point": _point, "corridor": _width}
    if unknown := set(names) - set(pictures):
        raise ValueError(f"There is no picture {unknown.pop()!r}. Choose 'point' or 'corridor'.")
    chosen = [pictures[name] for name in names or pictures]
    figure = plt.figure(figsize=(4.2 * len(chosen), 3.5), layout="constrained")
    alts = []
    for ax, picture in zip(figure.subplots(1, len(chosen), squeeze=False)[0], chosen):
        style.set_limits(ax, (-3, 3.4, -2.5, 2.5), equal=True)
        ax.set(xticks=[], yticks=[])
        _level(ax, 0, "z = 0", style.BOUNDARY)
        draw_arrow(ax, _at(-1.9, 0), _at(-1.9, 0.75))
        ax.text(*_at(-2.15, 0.45), "$w$", ha="center", va="center", fontsize=12)
        alts.append(picture(ax))
    show(" ".join(alts))


def _point(ax: Axes) -> str:
    ax.set_title("From a point to the boundary")
    _drop(ax, 0, 1.9, "$x$", "dist", style.marker(1, size=9))
    ax.plot(0, 0, "o", color=style.INK, ms=5)
    ax.text(*_at(0, -0.35), "$x'$", ha="center", va="center", fontsize=12)
    return "A point x, joined to the nearest point x′ of the boundary by a segment parallel to w."


def _width(ax: Axes) -> str:
    ax.set_title("From one margin line to the other")
    _level(ax, 1, "z = +1", style.MARGIN)
    _level(ax, -1, "z = −1", style.MARGIN)
    _drop(ax, 0.7, 1, "$x_+$", "dist₊", style.marker(1, size=9))
    _drop(ax, -0.7, -1, "$x_-$", "dist₋", style.marker(0, size=9))
    return "A point on each margin line, each joined to the boundary at right angles."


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
    beyond, beside = _at(along, across + 0.4 * np.sign(across)), _at(along + 0.55, across / 2)
    ax.text(*beyond, name, ha="center", va="center", fontsize=12)
    ax.text(*beside, length, ha="center", va="center", fontsize=12, color=style.ACCENT)
