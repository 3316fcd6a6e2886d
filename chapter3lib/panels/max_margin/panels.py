"""Panels for notebook 06: the largest margin."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from ... import datasets
from ...algorithms.svc import SVC
from ...live.computation import remembered
from ...live.controls import Cloud, Control, LogSlider, Points, Slider, Switch
from ...live.panel import Panel, Readout
from ...plotting import Array, Look, draw_line, draw_path, draw_points, draw_rings, line_ends, style
from ...plotting.marks import draw_classifier
from ..common import LARGE, Computed, data_axes, data_beside, line_for, out_of_view
from ..corridor import EASY_VIEW, HARD_CODE, draw_edges

YOURS = Look(color=style.ACCENT, lw=1.8)
ORIGIN = Look(ls="", marker="+", ms=9, color=style.INK)
INSIDE = Look(ls="", marker="D", ms=8, mfc="none", mec=style.ACCENT, mew=0.8, zorder=3.5)
NEAREST = Look(ls="", marker="s", ms=9, color=style.GREY)
ORIGINAL = Look(color=style.colour(2), lw=6, alpha=0.3, solid_capstyle="butt")
BEST = Look(color=style.GREY, lw=1.6, ls=":")
DELETED = Look(ls="", marker=".", ms=4, color="#aaaaaa")
LINES = [("boundary", style.BOUNDARY), ("margin lines", style.MARGIN)]
INSEPARABLE = "No line separates these points. Drag the classes apart, or reset."
CORNERS = np.array([(x, y) for x in EASY_VIEW[:2] for y in EASY_VIEW[2:]])
ANGLES = np.arange(181)
FLOOR, CEILING = -0.4, 0.8  # of the margin's axis


@remembered
def widest(X: Array, y: Array) -> SVC | None:
    """The SVM, or None if no line separates the classes."""
    # In that case scikit-learn's SVC, with a huge C, would run on and on.
    try:
        return c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)
    except ValueError:
        return None


def direction(degrees: float | Array) -> Array:
    """The vector of length 1 at this angle."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


# A line placed by hand


def measure_your_line(
    X: Array, y: Array, t: Array, angle: int, offset: float, reveal: bool
) -> Computed:
    w, b = direction(angle), -offset
    distances = t * (X @ w + b)  # because w has length 1
    if np.sum(distances < 0) > np.sum(distances > 0):
        w, b, distances = -w, -b, -distances  # swap the sides, to make fewer errors
    best = widest(X, y)
    if best is None:
        best_margin, best_place = "none", "–"
    else:
        best_margin = f"{1 / np.linalg.norm(best.coef_):.3f}"
        best_place = angle_and_offset(best.coef_[0], best.intercept_[0]) if reveal else "hidden"
    return (w, b, distances, best), {
        "your margin": distances.min(),
        "best margin": best_margin,
        "on the wrong side": f"{np.sum(distances <= 0)} of {len(y)}",
        "best angle, offset": best_place,
    }


def angle_and_offset(w: Array, b: float) -> str:
    """Where the sliders must be, to give the line w·x + b = 0."""
    angle = np.degrees(np.arctan2(w[1], w[0])) % 180
    offset = -b / (w @ direction(angle))
    return f"{angle:.1f}°, {offset:.3f}"


def by_hand() -> Panel:
    """A line to turn and slide, against the best one."""

    def scenery(figure: Figure, reveal: bool) -> tuple[Axes, Axes]:
        key = [("origin", ORIGIN), ("your line", YOURS), ("misclassified", style.WRONG)]
        revealed = [("best line", style.BOUNDARY), ("support vector", style.RING)]
        ax, side = data_beside(
            figure, datasets.easy_pair(), EASY_VIEW, key + revealed if reveal else key
        )
        ax.plot(0, 0, **ORIGIN)
        style.set_limits(side, (-5, 185, FLOOR - 0.04, CEILING + 0.04))
        style.label_axes(side, "angle (degrees)", "margin (clipped)")
        side.set_xticks(ANGLES[::45])
        side.axhspan(FLOOR - 0.04, 0, color=style.GREY, alpha=0.12, lw=0)
        side.text(0, -0.1, "does not separate", fontsize=9, color=style.INK)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, angle: int, reveal: bool, points: Cloud
    ) -> Readout:
        ax, side = axes
        w, b, distances, best = result
        margin = distances.min()
        _tint_sides(ax, w, b)
        draw_points(ax, points.X, points.y)
        draw_line(ax, w, b, **YOURS)
        if margin > 0:
            _shade(ax, w / margin, b / margin, style.ACCENT)
        draw_path(ax, points.X[distances <= 0], **style.WRONG)
        side.plot(angle, np.clip(margin, FLOOR, CEILING), **style.DOT)
        if best is None:
            return Readout(note=INSEPARABLE)
        _draw_target(side, float(1 / np.linalg.norm(best.coef_)))
        note = out_of_view(CORNERS @ w + b)
        if reveal:
            _draw_margin(ax, best.coef_[0], best.intercept_[0])
            draw_rings(ax, best.support_vectors_)
            side.plot(ANGLES, np.minimum(_best_at_each_angle(points), CEILING), **style.BOUNDARY)
            note = note or "The curve is the best margin that each angle allows."
        return Readout(code=HARD_CODE, note=note)

    controls: dict[str, Control] = {
        "angle": Slider("angle (°)", 0, 180, 80),
        "offset": Slider("offset", -2, 2, -0.6, 0.01),
        "reveal": Switch("reveal the best"),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Left: a line placed by hand between setosa and versicolor, with shading as far as the "
        "nearest flower. Right: its margin, about half of the best possible."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=measure_your_line)


# The same line, with another equation


def scale_the_line(X: Array, y: Array, t: Array, scale: float) -> Computed:
    best = widest(X, y)
    if best is None:
        return None, {"margin": "–"}
    w, b = scale * best.coef_[0], scale * best.intercept_[0]
    tz, length = t * (X @ w + b), np.linalg.norm(w)
    to_line, margin = 1 / length, tz.min() / length
    inside = tz < 1 - 1e-6  # allowing for rounding errors
    return (w, b, to_line, margin, inside), {
        "smallest t·z": tz.min(),
        "½‖w‖²": length**2 / 2,
        "1/‖w‖": to_line,
        "margin": margin,
        "t·z < 1": f"{inside.sum()} of {len(y)}",
    }


def rescale() -> Panel:
    """The best line, with w and b multiplied by the same number."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        key = [*LINES, ("tz < 1", INSIDE), ("1/‖w‖", style.DOT), ("margin", NEAREST)]
        ax, side = data_beside(figure, datasets.easy_pair(), EASY_VIEW, key)
        style.set_limits(side, (0.22, 4.5, 0, 2.3))
        style.log_axis(side)
        side.set_xticks([0.25, 0.5, 1, 2, 4])
        style.label_axes(side, "scale", "distance from the boundary")
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, scale: float, points: Cloud) -> Readout:
        ax, side = axes
        draw_points(ax, points.X, points.y)
        if result is None:
            return Readout(note=INSEPARABLE)
        w, b, to_line, margin, inside = result
        _draw_margin(ax, w, b)
        _label_line(ax, w, b - 1, "z = +1")
        _label_line(ax, w, b + 1, "z = −1")
        draw_path(ax, points.X[inside], **INSIDE)
        # The curves run only from the opening scale to this one, so the rest stays to be found.
        scales = np.geomspace(2, scale, 40)
        side.plot(scales, margin / scales, color=style.ACCENT, lw=1.2)
        side.plot([2, scale], [margin, margin], color=style.GREY, lw=1.2)
        side.plot(scale, margin, **NEAREST)
        side.plot(scale, to_line, **style.DOT)
        return Readout()

    controls: dict[str, Control] = {
        "scale": LogSlider("scale", 0.25, 4, 2, step=np.log10(2) / 10),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Left: the best boundary, with the lines z = ±1 halfway to the nearest flowers. Right: "
        "those lines' distance from the boundary, and the nearest flower's, at this scale."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=scale_the_line)


# Fewer flowers


def delete_and_fit(X: Array, y: Array, t: Array, deleted: int) -> Computed:
    svm = c3.SVC(kernel="linear", C=np.inf, tol=1e-8)
    try:
        svm.fit(X, y)
    except ValueError:  # no line separates the classes
        return None, {"flowers left": len(y)}
    farthest_first = np.argsort(-t * svm.decision_function(X), kind="stable")
    others = [row for row in farthest_first if row not in svm.support_]
    kept = np.delete(np.arange(len(y)), others[:deleted])
    model = svm.fit(X[kept], y[kept])
    w, b = model.coef_[0], model.intercept_[0]
    return (model, kept), {
        "flowers left": len(kept),
        "margin": np.abs(X[kept] @ w + b).min() / np.linalg.norm(w),
        "w": f"({w[0]:.3f}, {w[1]:.3f})",
        "b": b,
    }


def prune(fit: Callable[..., Computed] = delete_and_fit) -> Panel:
    """Delete flowers, farthest from the boundary first, and fit again to those that remain."""
    data, usual = datasets.easy_pair(), SVC(kernel="linear", C=np.inf, tol=1e-8)

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        key = [*LINES, ("support vector", style.RING), ("deleted", DELETED)]
        data_axes(ax, data, (-2.8, 2.0, -1.8, 1.0), [*key, ("original boundary", ORIGINAL)])
        if original := widest(data.X, data.y):
            draw_line(ax, original.coef_[0], original.intercept_[0], **ORIGINAL)
        return ax

    def draw(ax: Axes, result: Any, points: Cloud, draft: bool) -> Readout:
        if result is None:
            draw_points(ax, points.X, points.y)
            return Readout(note=INSEPARABLE)
        model, kept = result
        X, y = points.X[kept], points.y[kept]
        draw_path(ax, np.delete(points.X, kept, axis=0), **DELETED)
        code = line_for(model, usual, HARD_CODE)
        if not hasattr(model, "coef_"):
            return Readout(code=code, note=draw_classifier(ax, model, X, y, draft=draft))
        draw_points(ax, X, y)
        if hasattr(model, "support_"):
            _draw_margin(ax, model.coef_[0], model.intercept_[0])
            draw_rings(ax, X[model.support_])
        else:  # only an SVM has margin lines
            draw_line(ax, model.coef_[0], model.intercept_[0], **style.BOUNDARY)
        return Readout(code=code)

    controls: dict[str, Control] = {
        "deleted": Slider("delete", 0, len(data.y) - 2, 0),
        "points": Points(datasets.easy_pair),
    }
    alt = "The SVM for setosa and versicolor, with one ringed flower on each margin line."
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit)


# The marks


def _best_at_each_angle(points: Cloud) -> Array:
    """Half of the gap between the two classes, measured along each direction."""
    along = points.X @ direction(ANGLES)
    plus, minus = along[points.t > 0], along[points.t < 0]
    return np.maximum(plus.min(0) - minus.max(0), minus.min(0) - plus.max(0)) / 2


def _draw_target(ax: Axes, margin: float) -> None:
    height = min(margin, CEILING)
    ax.axhline(height, **BEST)
    ax.text(180, height - 0.02, "best possible", ha="right", va="top", fontsize=9)


def _tint_sides(ax: Axes, w: Array, b: float) -> None:
    """Each side of the line in the colour of the class that it predicts. w has length 1."""
    ends = line_ends(ax, w, b)
    for slot, reach in enumerate((-9, 9)):
        corners = np.vstack([ends, ends[::-1] + reach * w])
        ax.fill(*corners.T, color=style.colour(slot), alpha=0.08, lw=0)


def _shade(ax: Axes, w: Array, b: float, colour: str) -> None:
    corners = np.vstack([line_ends(ax, w, b - 1), line_ends(ax, w, b + 1)[::-1]])
    ax.fill(*corners.T, color=colour, alpha=0.12, lw=0)


def _draw_margin(ax: Axes, w: Array, b: float) -> None:
    _shade(ax, w, b, style.GREY)
    draw_edges(ax, w, b)


def _label_line(ax: Axes, w: Array, b: float, name: str) -> None:
    """Write along the line w·x + b = 0, near the left end of the part that is in view."""
    left, right, bottom, top = style.limits_of(ax)
    start, end = line_ends(ax, w, b)
    spots = np.linspace(start, end, 400)
    x, y = spots.T
    room = 0.25  # from the frame
    spots = spots[(left + room < x) & (x < right - room) & (bottom + room < y) & (y < top - room)]
    if len(spots):
        slant = np.degrees(np.arctan2(w[1], w[0])) % 180 - 90
        at = spots[spots[:, 0].argmin()] + 0.04 * direction(slant + 90)  # clear of the line
        style.label_mark(ax, at, name, ha="center", rotation=slant, rotation_mode="anchor")
