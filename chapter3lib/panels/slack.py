"""Panels for notebook 09: the soft margin."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from .. import datasets
from ..algorithms.svc import SVC
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Switch
from ..live.panel import Panel, Readout
from ..plotting import Array, draw_line, draw_path, draw_points, style
from ..plotting.marks import draw_classifier
from .common import LARGE, Computed, data_beside, is_like, line_for
from .corridor import EASY_VIEW, EDGES, HARD_CODE, HARD_VIEW, draw_corridor

__all__ = ["corridor", "multipliers", "outlier"]

SETS = {"hard pair": datasets.hard_pair, "easy pair": datasets.easy_pair}
VIEWS = {"hard pair": HARD_VIEW, "easy pair": EASY_VIEW}
GHOST = style.Look(color=style.GREY, lw=1.6, ls=":")
STRAY = style.GRIP | {"mfc": style.colour(1), "mec": style.INK, "ms": 12, "mew": 0.7}
SUPPORT = style.RING | {"mec": style.GREY, "mew": 0.6, "ms": 9}  # faint, to let the slack show
SLACK = style.Look(color=style.ACCENT, lw=1.3)
MOVED = style.DOT | {"ms": 15, "alpha": 0.55, "zorder": 3.5}
LINES: list[style.Entry] = [("boundary", style.BOUNDARY), EDGES]
KEY: list[style.Entry] = [("support vector", SUPPORT), ("slack", SLACK)]
LEFT, RIGHT = -2.0, 4.0  # of the plots against tz
HINGE_TOP, ALPHA_TOP = 3.4, 1.2


def fit_soft_margin(
    X: Array, y: Array, t: Array, X_test: Array, y_test: Array, C: float, hard: bool
) -> Computed:
    model = c3.SVC(kernel="linear", C=np.inf if hard else C, tol=1e-8)
    try:
        model.fit(X, y)
    except ValueError:  # no hard margin exists
        return None, {"solver": "infeasible"}
    # Rounded, so that a flower on a margin line gets exactly tz = 1.
    tz = (t * model.decision_function(X)).round(6)
    z_test = model.decision_function(X_test).round(6)
    length = np.linalg.norm(model.coef_)
    return model, {
        "width 2/‖w‖": f"{2 / length:.2f}" if length > 1e-6 else "∞",
        "total slack Σξ": f"{np.maximum(0, 1 - tz).sum():.2f}",
        "support vectors": len(model.support_),
        "training errors": f"{np.sum(tz <= 0)} of {len(y)}",
        "test accuracy": f"{np.mean((z_test > 0) == (y_test == y.max())):.2f}",
        "solver": "optimal",
    }


def corridor(fit: Callable[..., Computed] = fit_soft_margin) -> Panel:
    """The margin lines and each point's slack, beside the hinge loss."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure, data, [*LINES, *KEY])
        _hinge_axes(side)
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, C: float, hard: bool, points: Cloud) -> Readout:
        (ax, side), model = axes, result
        readout = _draw_fit(ax, model, points, np.inf if hard else C)
        if hasattr(model, "decision_function"):
            _draw_slack(ax, model, points)
            _draw_hinge(side, _tz(model, points), points.y)
            readout.note = readout.note or _on_the_boundary(model, points)
        return readout

    alt = (
        "Left: a linear SVM for two Iris species. A segment joins each point that has slack to "
        "its margin line. Right: the same points on the curve of the hinge loss."
    )
    return Panel(scenery, draw, _controls(1.0, "hard pair"), alt=alt, size=LARGE, compute=fit)


def multipliers() -> Panel:
    """The margin lines, beside each point's multiplier α."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure, data, [*LINES, KEY[0], ("moved by you", MOVED)])
        _zones(side, "α", ALPHA_TOP)
        side.set_yticks([0, 0.5, 1], ["0", "C/2", "C"])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, C: float, hard: bool, points: Cloud) -> Readout:
        (ax, side), model = axes, result
        readout = _draw_fit(ax, model, points, np.inf if hard else C)
        moved = (points.rows < 0) | np.any(points.original[points.rows] != points.X, axis=1)
        draw_path(ax, points.X[moved], **MOVED)
        if model:
            _draw_alpha(side, model, points, moved)
            readout.note = readout.note or _on_the_boundary(model, points)
        if model and hard:
            readout.note = "The hard margin is C = ∞, and on that scale every α is drawn at 0."
        return readout

    alt = (
        "Left: a linear SVM for setosa and versicolor. Right: each flower's α against its tz. "
        "It is 0 for all but the two flowers that lie on the margin lines."
    )
    controls = _controls(10.0, "easy pair")
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_soft_margin)


def fit_with_a_stray(
    X: Array, y: Array, t: Array, stray: tuple[float, float], C: float, hard: bool
) -> Computed:
    """The SVM with one more versicolor, the star; and the SVM without it."""
    without, its_numbers = fit_soft_margin(X, y, t, X, y, C, hard)
    X, y, t = np.vstack([X, stray]), np.append(y, 1), np.append(t, 1)
    model, numbers = fit_soft_margin(X, y, t, X, y, C, hard)
    names = ["width 2/‖w‖", "total slack Σξ", "support vectors", "training errors"]
    return (model, without), {
        **{name: numbers.get(name, "–") for name in names},
        "width without it": its_numbers.get("width 2/‖w‖", "–"),
        "solver": numbers["solver"],
    }


def outlier() -> Panel:
    """The easy pair with one outlier, a versicolor, to drag."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        extras = [("outlier", STRAY), ("line without it", GHOST)]
        ax, side = _two_axes(figure, "easy pair", [EDGES, *KEY, *extras])
        _hinge_axes(side)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        C: float,
        hard: bool,
        stray: tuple[float, float],
        points: Cloud,
    ) -> Readout:
        (ax, side), (model, without), everyone = axes, result, points.added(stray, 1)
        readout = _draw_fit(ax, model, everyone, np.inf if hard else C)
        ax.plot(*stray, **STRAY)
        if model:
            tz = _tz(model, everyone)
            _draw_slack(ax, model, everyone)
            _draw_hinge(side, tz[:-1], points.y)
            draw_path(side, _on_hinge(tz[-1:]), **STRAY)
        if without:
            draw_line(ax, without.coef_[0], without.intercept_[0], **GHOST)
        return readout

    controls: dict[str, Control] = {
        "C": LogSlider("C", 1e-3, 1e3, 1e3),
        "hard": Switch("hard margin"),
        "stray": Handle("star", (-1.1, -0.9)),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Setosa and versicolor, with one versicolor, the outlier, next to the setosa. At C = 1000 "
        "the margin is very narrow, and the boundary is far from the one without the outlier."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_with_a_stray)


def _controls(C: float, data: str) -> dict[str, Control]:
    return {
        "C": LogSlider("C", 1e-3, 1e3, C),
        "hard": Switch("hard margin"),
        "data": Choice("data", list(SETS), data),
        "points": Points(SETS),
    }


def _two_axes(figure: Figure, data: str, key: list[style.Entry]) -> tuple[Axes, Axes]:
    return data_beside(figure, SETS[data](), VIEWS[data], key)


def _tz(model: Any, points: Cloud) -> Array:
    return np.round(points.t * model.decision_function(points.X), 6)


def _is_linear(model: Any) -> bool:
    return hasattr(model, "coef_") and hasattr(model, "support_")


# The picture of the data


def _draw_fit(ax: Axes, model: Any, points: Cloud, C: float) -> Readout:
    """The points, with the boundary and margin lines if there is a solution."""
    usual = SVC(kernel="linear", C=C, tol=1e-8)
    if model is None:
        draw_points(ax, points.X, points.y)
        return Readout(
            note="No line separates the classes. Allow slack again, or drag the classes apart."
        )
    if not _is_linear(model):
        note = draw_classifier(ax, model, points.X, points.y)
        return Readout(code=line_for(model, usual, ""), note=note)
    draw_points(ax, points.X, points.y)
    note = draw_corridor(ax, model.coef_[0], model.intercept_[0], points.y)
    draw_path(ax, points.X[model.support_], **SUPPORT)
    if np.inf == C and is_like(model, usual):
        return Readout(code=HARD_CODE, note="The hard margin allows no slack: C is not used.")
    code = f'SVC(kernel="linear", C={C:g}, tol=1e-6).fit(X, y)'
    # w = Σαtx and Σαt = 0 fix the α's on the margin lines only if those points are independent.
    on_line = np.c_[points.X, np.ones(len(points.y))][_tz(model, points) == 1]
    if len(on_line) and np.linalg.matrix_rank(on_line) < len(on_line):
        code += "  # same line; rings may differ"
    return Readout(code=line_for(model, usual, code), note=note)


def _draw_slack(ax: Axes, model: Any, points: Cloud) -> None:
    """A step of ξ/‖w‖ along tw takes a point to its margin line."""
    if not _is_linear(model) or (w := model.coef_[0]) @ w <= 1e-12:
        return
    slack = np.maximum(0, 1 - _tz(model, points))
    ends = points.X + np.outer(points.t * slack, w / (w @ w))
    segments = np.stack([points.X, ends, np.full_like(ends, np.nan)], axis=1)[slack > 0]
    look = SLACK if len(segments) < 45 else SLACK | {"lw": 0.5}
    draw_path(ax, segments.reshape(-1, 2), **look, zorder=3)


def _on_the_boundary(model: Any, points: Cloud) -> str:
    if np.all(model.decision_function(points.X_test).round(6) != 0):
        return ""
    return (
        "A test flower lies exactly on the boundary, where scikit-learn's rounding errors may "
        "pick otherwise."
    )


# The plots beside it: each point's slack, or its multiplier, against tz


def _zones(ax: Axes, y_name: str, top: float) -> None:
    """An axis of tz, with the three places where a point can be."""
    style.set_up(ax, (LEFT, RIGHT, -0.06 * top, top), "tz  (clipped to this range)", y_name)
    ax.axvspan(LEFT, 0, color=style.ACCENT, alpha=0.1, lw=0)
    ax.axvspan(0, 1, color=style.GREY, alpha=0.12, lw=0)
    for x, name in ((-1, "wrong\nside"), (0.5, "inside"), (2.5, "beyond its\nmargin line")):
        ax.text(x, 0.98 * top, name, ha="center", va="top", fontsize=9, color=style.INK)


def _hinge_axes(ax: Axes) -> None:
    _zones(ax, "slack ξ = max(0, 1 − tz)", HINGE_TOP)
    ax.plot([LEFT, 1, RIGHT], [1 - LEFT, 0, 0], **SLACK)


def _on_hinge(tz: Array) -> Array:
    tz = _clipped(tz)
    return np.c_[tz, np.maximum(0, 1 - tz)]


def _draw_hinge(ax: Axes, tz: Array, y: Array) -> None:
    draw_points(ax, _parted(_on_hinge(tz), y, HINGE_TOP), y)


def _draw_alpha(ax: Axes, model: SVC, points: Cloud, moved: Array) -> None:
    """The step-shaped line appears once some α has reached C."""
    tz, share_of_C = _tz(model, points), np.zeros(len(points.y))
    share_of_C[model.support_] = np.abs(model.dual_coef_[0]) / model.C
    if np.any(tz < 1):
        draw_path(ax, np.array([[LEFT, 1], [1, 1], [1, 0], [RIGHT, 0]]), color=style.GREY, lw=1)
    spots = _parted(np.c_[_clipped(tz), share_of_C], points.y, ALPHA_TOP)
    draw_points(ax, spots, points.y)
    draw_path(ax, spots[moved], **MOVED)


def _clipped(tz: Array) -> Array:
    return np.clip(tz, LEFT + 0.1, RIGHT - 0.1)


def _parted(spots: Array, y: Array, top: float) -> Array:
    """One class a few pixels up and the other down, so that neither hides the other."""
    return spots + np.outer(np.where(y == y.max(), 1, -1), [0, 0.008 * top])
