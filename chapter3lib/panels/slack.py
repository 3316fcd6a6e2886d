"""Panels for notebook 09: the soft margin."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import datasets
from ..algorithms.smo import InseparableError
from ..algorithms.svc import SVC
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Switch
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import on_grid
from ..plotting.points import draw_points, draw_rings
from ..plotting.regions import draw_level, draw_margins, draw_scores
from ..plotting.style import Array, Limits
from .common import data_axes

__all__ = ["corridor", "multipliers", "outlier"]

SETS = {"hard pair": datasets.hard_pair, "easy pair": datasets.easy_pair}
VIEWS: dict[str, Limits] = {
    "hard pair": (-0.7, 2.0, -0.55, 1.85),
    "easy pair": (-1.9, 1.1, -1.7, 0.9),
}
SLACK = {"color": style.ACCENT, "linewidth": 1.3}
GHOST = {"color": style.GREY, "linewidth": 1.6, "linestyle": ":"}
STRAY = style.GRIP | {"mfc": style.colour(1), "mec": style.INK}
KEY: list[style.Entry] = [
    ("margins", style.MARGIN),
    ("support vector", style.RING),
    ("slack", SLACK),
]
TZ_RANGE = (-2.0, 4.0)


@dataclass
class Fit:
    """A linear SVM, and where each training point stands with it."""

    model: SVC
    X: Array
    y: Array
    tz: Array

    @property
    def slack(self) -> Array:
        return np.maximum(0, 1 - self.tz)


def corridor() -> Panel:
    """The corridor and its slack, beside the hinge loss."""
    alt = (
        "Left: a linear SVM's corridor between two Iris species, with a segment from each point "
        "that has slack to its own margin. Right: the same points on the hinge loss curve."
    )
    return _two_views(_hinge_axes, _draw_hinge, 1.0, alt)


def multipliers() -> Panel:
    """The corridor, beside each point's multiplier α."""
    alt = (
        "Left: a linear SVM's corridor. Right: each point's multiplier against t·z. It is C for "
        "points with slack, 0 outside the corridor, and in between only on the margin."
    )
    return _two_views(_alpha_axes, _draw_alpha, 0.1, alt)


def outlier() -> Panel:
    """The easy pair with one stray versicolor to drag."""
    data = datasets.easy_pair()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.25, 1])
        extras = [("outlier", STRAY | {"ms": 12}), ("boundary without it", GHOST)]
        data_axes(ax, data, VIEWS["easy pair"], [*KEY[1:], *extras])
        _hinge_axes(side)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], C: float, hard: bool, stray: tuple[float, float], points: Cloud
    ) -> Readout:
        (ax, side), C = axes, np.inf if hard else C
        fit = _draw_fit(ax, np.vstack([points.X, stray]), np.append(points.y, 1), C)
        ax.plot(*stray, **STRAY)
        readout = _readout(fit, C)
        if fit:
            _draw_hinge(side, fit)
        clean = _fit(points.X, points.y, C)
        if clean:
            draw_level(
                ax, on_grid(clean.model.decision_function, VIEWS["easy pair"], 60), 0, **GHOST
            )
        readout.numbers["width without it"] = _width(clean) if clean else "–"
        return readout

    controls: dict[str, Control] = {
        "C": LogSlider("C", 1e-3, 1e3, 1e3),
        "hard": Switch("hard margin"),
        "stray": Handle("star", (-1.1, -0.9)),
        "points": Points(lambda: data),
    }
    alt = (
        "Setosa and versicolor, with one versicolor outlier next to the setosa. At C = 1000 the "
        "corridor is a sliver squeezed between them, far from the boundary without the outlier."
    )
    return Panel(scenery, draw, controls, alt=alt)


def _two_views(
    side_axes: Callable[[Axes], None], draw_side: Callable[[Axes, Fit], None], C: float, alt: str
) -> Panel:
    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes, datasets.Data]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.25, 1])
        flowers = SETS[data]()
        data_axes(ax, flowers, VIEWS[data], [("boundary", style.BOUNDARY), *KEY])
        side_axes(side)
        return ax, side, flowers

    def draw(
        scene: tuple[Axes, Axes, datasets.Data], C: float, hard: bool, points: Cloud
    ) -> Readout:
        (ax, side, flowers), C = scene, np.inf if hard else C
        fit = _draw_fit(ax, points.X, points.y, C)
        readout = _readout(fit, C)
        readout.numbers["test accuracy"] = "–"
        if fit:
            draw_side(side, fit)
            # Rounded, so that a flower exactly on the boundary does not flicker between classes.
            z = fit.model.decision_function(flowers.X_test).round(6)
            accuracy = np.mean(fit.model.classes_[(z > 0).astype(int)] == flowers.y_test)
            readout.numbers["test accuracy"] = f"{accuracy:.2f}"
        return readout

    controls: dict[str, Control] = {
        "C": LogSlider("C", 1e-3, 1e3, C),
        "hard": Switch("hard margin"),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    return Panel(scenery, draw, controls, alt=alt)


def _fit(X: Array, y: Array, C: float) -> Fit | None:
    """None if the problem is infeasible. Never warm-started: where flowers coincide, α is not
    unique, and the count of support vectors would depend on the way the slider had come."""
    try:
        model = SVC(C=C, kernel="linear", tol=1e-8).fit(X, y)
    except InseparableError:
        return None
    return Fit(model, X, y, (np.where(y == y.max(), 1, -1) * model.decision_function(X)).round(6))


def _draw_fit(ax: Axes, X: Array, y: Array, C: float) -> Fit | None:
    draw_points(ax, X, y)
    fit = _fit(X, y, C)
    if fit is None:
        return None
    w, b = fit.model.coef_[0], fit.model.intercept_[0]
    z = on_grid(lambda spots: spots @ w + b, style.limits_of(ax), 200)
    draw_scores(ax, z, y.min(), y.max())
    draw_margins(ax, z)
    draw_rings(ax, fit.model.support_vectors_)
    if w @ w > 1e-12:
        # A step of ξ/‖w‖ along t·w takes a point to its own margin.
        ends = X + np.outer(np.where(y == y.max(), 1, -1) * fit.slack, w / (w @ w))
        segments = np.stack([X, ends, np.full_like(X, np.nan)], axis=1)[fit.slack > 0]
        ax.plot(
            *segments.reshape(-1, 2).T, color=style.ACCENT, lw=1.3 if len(segments) < 45 else 0.5
        )
    return fit


def _width(fit: Fit) -> str:
    length = np.linalg.norm(fit.model.coef_)
    return f"{2 / length:.2f}" if length > 1e-6 else "∞"


def _readout(fit: Fit | None, C: float) -> Readout:
    names = ("solver", "width 2/‖w‖", "total slack Σξ", "support vectors", "training errors")
    if fit is None:
        note = "No empty corridor exists. Allow slack again, or drag the classes apart."
        return Readout(dict(zip(names, ["infeasible", *"––––"])), note=note)
    errors = f"{np.sum(fit.tz <= 0)} of {len(fit.tz)}"
    values = (
        "optimal",
        _width(fit),
        f"{fit.slack.sum():.2f}",
        f"{len(fit.model.support_)}",
        errors,
    )
    if np.inf == C:
        code = 'SVC(kernel="linear", C=1e10).fit(X, y)  # a huge C stands in for the hard margin'
        return Readout(
            dict(zip(names, values)), code, "The hard margin allows no slack: C is not used."
        )
    return Readout(dict(zip(names, values)), f'SVC(kernel="linear", C={C:g}).fit(X, y)')


def _zones(ax: Axes, y_name: str, top: float) -> None:
    """An axis of t·z, with the three places where a point can be."""
    style.set_limits(ax, (*TZ_RANGE, -0.06 * top, top))
    style.label_axes(ax, "t·z  (clipped to this range)", y_name)
    ax.axvspan(TZ_RANGE[0], 0, color=style.ACCENT, alpha=0.1, lw=0)
    ax.axvspan(0, 1, color=style.GREY, alpha=0.12, lw=0)
    for x, name in ((-1, "wrong side"), (0.5, "inside"), (2.5, "outside the corridor")):
        ax.text(x, 0.97 * top, name, ha="center", va="top", fontsize=9, color=style.INK)


def _on_scale(tz: Array) -> Array:
    return np.clip(tz, TZ_RANGE[0] + 0.1, TZ_RANGE[1] - 0.1)


def _hinge_axes(ax: Axes) -> None:
    _zones(ax, "slack ξ = max(0, 1 − t·z)", 3.4)
    ax.plot([-2, 1, 4], [3, 0, 0], color=style.ACCENT, linewidth=1.3)


def _draw_hinge(ax: Axes, fit: Fit) -> None:
    tz = _on_scale(fit.tz)
    draw_points(ax, np.c_[tz, np.maximum(0, 1 - tz)], fit.y)


def _alpha_axes(ax: Axes) -> None:
    _zones(ax, "multiplier α", 1.2)
    ax.plot([-2, 1, 1, 4], [1, 1, 0, 0], color=style.GREY, linewidth=1)
    ax.set_yticks([0, 0.5, 1], ["0", "C/2", "C"])


def _draw_alpha(ax: Axes, fit: Fit) -> None:
    share = np.zeros(len(fit.y))
    share[fit.model.support_] = np.abs(fit.model.dual_coef_[0]) / fit.model.C
    draw_points(ax, np.c_[_on_scale(fit.tz), share], fit.y)
