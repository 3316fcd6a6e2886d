"""Panels for notebook 02: from a score to a probability."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from ... import datasets
from ...algorithms.sigmoid import logit, sigmoid
from ...live.computation import remembered
from ...live.controls import Cloud, Control, Points, Slider, Switch
from ...live.panel import Panel, Readout
from ...plotting import (
    Array,
    Limits,
    centres,
    class_entries,
    draw_level,
    draw_path,
    draw_points,
    draw_scores,
    on_grid,
    style,
)
from ..common import LARGE, Computed, data_beside, out_of_view

# Each ruler's name, height in the picture, and marks. It runs from its first mark to its last.
RULERS = (
    ("probability", 2, (0, 0.25, 0.5, 0.75, 1)),
    ("odds", 1, (0, 1, 2, 4, 6, 8, 10)),
    ("logit", 0, (-5, -2.5, 0, 2.5, 5)),
)
EVENT = style.DOT | {"ls": "-", "color": style.ACCENT, "lw": 1}
OPPOSITE = EVENT | {"mfc": "white", "mec": style.GREY, "color": style.GREY, "ls": ":"}
LOGIT = style.BOUNDARY | {"ls": "--"}
MODEL = style.Look(color=style.GREY, lw=2.4)
THRESHOLD = style.Look(color=style.GREY, lw=1.2, ls=":")
STEP = style.CURSOR | {"lw": 2.4, "marker": "o", "ms": 4, "zorder": 6}
CONTOURS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
WIDTH_RANGE = (0.9, 2.6)
MOONS_VIEW: Limits = (-1.9, 2.9, -2.0, 2.4)
SCORE_REACH = 7


def odds_and_logits(p: float) -> Computed:
    odds, opposite_odds = p / (1 - p), (1 - p) / p
    z, opposite_z = np.log(odds), np.log(opposite_odds)
    return ((p, odds, z), (1 - p, opposite_odds, opposite_z)), {
        "odds of p̂": f"{odds:.3g}",
        "odds of 1 − p̂": f"{opposite_odds:.3g}",
        "logit of p̂": f"{z:z.2f}",
        "logit of 1 − p̂": f"{opposite_z:z.2f}",
    }


def scales() -> Panel:
    """One probability on three scales, beside the logit and its inverse, the sigmoid."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        rulers, mirror = figure.subplots(1, 2, width_ratios=[1.35, 1])
        _ruler_axes(rulers)
        style.set_up(mirror, (-5, 5, -5, 5), "input", "output", equal=True)
        z = np.linspace(-5, 5, 200)
        mirror.set(xticks=[-4, -2, 0, 1, 2, 4], yticks=[-4, -2, 0, 1, 2, 4])
        mirror.plot(z, z, **style.CONTOUR)
        mirror.plot(z, sigmoid(z), **style.BOUNDARY)
        mirror.plot(sigmoid(z), z, **LOGIT)
        style.label_mark(mirror, (0.8, 3.6), "logit", ha="right")
        style.label_mark(mirror, (-4.8, 0.25), "its inverse")
        style.label_mark(mirror, (-3.9, -4.7), "diagonal", color=style.GREY)
        style.legend(figure, [("p̂", EVENT), ("1 − p̂", OPPOSITE)])
        return rulers, mirror

    def draw(axes: tuple[Axes, Axes], result: Any) -> Readout:
        rulers, mirror = axes
        event, opposite = result
        _mark_rulers(rulers, opposite, OPPOSITE)
        _mark_rulers(rulers, event, EVENT)
        p, _, z = event
        mirror.plot([p, z], [z, p], **EVENT)
        beyond = abs(z) > np.log(10)
        note = "Odds above 10 are beyond the end of their scale." if beyond else ""
        return Readout(code=f"c3.logit({p:g})", note=note)

    alt = (
        "Left: a probability and its opposite, marked on scales of probability, odds and logit. "
        "Right: the logit curve and the sigmoid, which are mirror images in the diagonal."
    )
    controls: dict[str, Control] = {"p": Slider("p̂", 0.01, 0.99, 0.5, 0.01)}
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=odds_and_logits)


def classify(X: Array, y: Array, w: float, b: float, threshold: float, x: float) -> Computed:
    cut = c3.logit(threshold)  # p̂ equals the threshold at this score
    called = w * X[:, 0] + b >= cut  # True where the model predicts virginica
    virginica = y == 2  # here y is the species: 1 or 2
    misses = np.sum(virginica & ~called)
    false_alarms = np.sum(~virginica & called)
    before, after = c3.sigmoid(w * np.array([x, x + 0.1]) + b)  # the 1 mm step
    return (cut, called, before, after), {
        "boundary": f"{(cut - b) / w:z.2f} cm" if w > 0 else "none",
        "step multiplies odds by": f"{np.exp(0.1 * w):.2f}",
        "step adds to p̂": f"{after - before:.2f}",
        "misses": f"{misses} of {np.sum(virginica)}",
        "false alarms": f"{false_alarms} of {np.sum(~virginica)}",
    }


def curve(compute: Callable[..., Computed] = classify) -> Panel:
    """The sigmoid over petal width, beside the straight line of its log-odds."""
    data = datasets.widths()
    xs = np.linspace(*WIDTH_RANGE, 200)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.8, 1])
        style.set_limits(ax, (*WIDTH_RANGE, -0.32, 1.32))
        style.label_axes(ax, data.feature_names[0], "p̂, the probability of virginica")
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
        ax.hlines([0, 1], *WIDTH_RANGE, color=style.FAINT, lw=1)
        style.set_up(side, (*WIDTH_RANGE, -13, 13), data.feature_names[0], "log-odds z = wx + b")
        marks: list[style.Entry] = [
            ("model", MODEL),
            ("1 mm step", STEP),
            ("threshold", THRESHOLD),
            ("boundary", style.BOUNDARY),
            ("mistake", style.WRONG),
        ]
        style.legend(figure, [*class_entries(data.class_names, data.y), *marks])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        w: float,
        b: float,
        threshold: float,
        x: float,
        points: Cloud,
    ) -> Readout:
        ax, side = axes
        cut, called, before, after = result
        step = np.array([x, x + 0.1])
        ax.plot(xs, sigmoid(w * xs + b), **MODEL)
        side.plot(xs, w * xs + b, **MODEL)
        _draw_step(ax, step, np.array([before, after]))
        _draw_step(side, step, w * step + b)
        for where, level in ((ax, sigmoid(cut)), (side, cut)):
            where.plot(WIDTH_RANGE, [level, level], **THRESHOLD)
            if w > 0:
                where.plot([(cut - b) / w] * 2, where.get_ylim(), **style.BOUNDARY)

        virginica = points.y == 2
        spots = np.c_[points.X, _spread(points.y)]
        draw_points(ax, spots, points.y, size=5)
        draw_path(ax, spots[called != virginica], **style.WRONG | {"ms": 8})
        note = out_of_view(w * xs + b - cut)
        if w == 0:
            note = "With w = 0 the width is ignored: every flower gets the same p̂."
        elif note:
            note += " Move w and b in opposite directions."
        # If the learner has changed the rule, this line of code would not be true.
        as_written = np.array_equal(called, w * points.X[:, 0] + b >= logit(threshold))
        code = f"c3.sigmoid({w:g} * x - {abs(b):g}) >= {threshold:g}" if as_written else ""
        return Readout(code=code, note=note)

    controls: dict[str, Control] = {
        "w": Slider("w", 0, 30, 12.95, 0.01),
        "b": Slider("b", -40, 0, -21.13, 0.01),
        "threshold": Slider("threshold τ", 0.05, 0.95, 0.5, 0.05),
        "x": Slider("step from", 1.2, 2.4, 1.6, 0.1),
        "points": Points(datasets.widths, height=_spread),
    }
    alt = (
        "Left: an S-shaped curve gives the probability of virginica at each width, with the "
        "versicolor below it and the virginica above. Right: its log-odds are a straight line."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=compute)


def with_powers(X: Array) -> Array:
    """Every product of the two features, up to degree 3."""
    x1, x2 = X.T
    return np.column_stack([x1 ** (d - k) * x2**k for d in (1, 2, 3) for k in range(d + 1)])


@remembered
def fit_logistic(X: Array, y: Array) -> Any:
    return c3.LogisticRegression().fit(X, y)


def fit_and_cut(X: Array, y: Array, threshold: float, powers: bool) -> Computed:
    features = with_powers(X) if powers else X
    model = fit_logistic(features, y)
    z = model.decision_function(features)
    cut = c3.logit(threshold)  # p̂ equals the threshold at this score
    called = z >= cut
    return (model, z, cut), {
        "boundary at z =": f"{cut:z.2f}",
        "features": features.shape[1],
        "called class 1": f"{called.sum()} of {len(called)}",
        "training accuracy": np.mean(called == y),
    }


def contours() -> Panel:
    """Lines of equal probability over two features, beside each point's place on the sigmoid."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        key: list[style.Entry] = [
            ("boundary, p̂ = τ", style.BOUNDARY),
            (f"p̂ = {', '.join(map(str, CONTOURS))}", style.CONTOUR),
        ]
        ax, side = data_beside(figure, datasets.moons(), MOONS_VIEW, key)
        style.set_limits(side, (-SCORE_REACH - 0.3, SCORE_REACH + 0.3, -0.07, 1.07))
        style.label_axes(side, "score z  (limited to ±7)", "p̂ = σ(z)")
        z = np.linspace(-SCORE_REACH, SCORE_REACH, 200)
        side.plot(z, sigmoid(z), **style.CONTOUR)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, threshold: float, powers: bool, points: Cloud
    ) -> Readout:
        ax, side = axes
        model, z, cut = result
        grid = _scores_in_view(model, powers)
        draw_level(ax, grid, *logit(CONTOURS), **style.CONTOUR)
        draw_scores(ax, grid - cut, 0, 1, full=4)
        draw_points(ax, points.X, points.y)
        _name_outer_contours(ax, grid)
        # The classes lie just above and below the curve, or the later would hide the earlier.
        on_curve = np.c_[np.clip(z, -SCORE_REACH, SCORE_REACH), sigmoid(z)]
        draw_points(side, on_curve + np.outer(points.t, [0, 0.03]), points.y, size=4.5)
        side.plot([side.get_xlim()[0], cut], [threshold, threshold], **THRESHOLD)
        side.plot([cut, cut], side.get_ylim(), **style.BOUNDARY)
        X = "X3" if powers else "X"
        code = f"LogisticRegression(tol=1e-10).fit({X}, y).predict_proba({X})[:, 1] >= {threshold}"
        note = out_of_view(grid - cut)
        if powers and not note:
            note = "X3 is PolynomialFeatures(3, include_bias=False).fit_transform(X)."
        return Readout(code=code, note=note)

    controls: dict[str, Control] = {
        "threshold": Slider("threshold τ", 0.05, 0.95, 0.5, 0.05),
        "powers": Switch("add powers"),
        "points": Points(datasets.moons),
    }
    alt = (
        "Left: the two moons of points, crossed by straight, parallel lines of equal "
        "probability. Right: the same points on the sigmoid, split at one value of the score."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_and_cut)


@lru_cache(maxsize=2)
def _scores_in_view(model: Any, powers: bool) -> Array:
    def score(spots: Array) -> Array:
        return model.decision_function(with_powers(spots) if powers else spots)

    return on_grid(score, MOONS_VIEW, 160)


def _name_outer_contours(ax: Axes, z: Array) -> None:
    """Write its p̂ on the first and the last contour, at the right but clear of the frame."""
    inner = slice(14, -14)
    xs, ys = (along[inner] for along in centres(MOONS_VIEW, len(z)))
    for p, ha, va in ((CONTOURS[0], "right", "bottom"), (CONTOURS[-1], "left", "top")):
        above = float(logit(p)) < z[inner, inner].T
        columns, rows = np.nonzero(np.diff(above))
        if len(rows):
            ax.text(xs[columns[-1]], ys[rows[-1]], f"{p:g}", ha=ha, va=va, zorder=5)


def _ruler_axes(ax: Axes) -> None:
    style.set_limits(ax, (-0.28, 1.06, -0.5, 2.4))
    ax.set_axis_off()
    for name, height, marks in RULERS:
        places = np.interp(marks, (marks[0], marks[-1]), (0, 1))
        ax.plot(places, [height] * len(marks), color=style.INK, lw=1, marker="|")
        ax.text(-0.05, height, name, ha="right", va="center", fontsize=10.5)
        for place, mark in zip(places, marks):
            label = f"{mark:g}".replace("-", "−")
            offset = 0.12 if name == "probability" else -0.13
            ax.text(place, height + offset, label, ha="center", va="center", fontsize=9.5)


def _mark_rulers(ax: Axes, readings: tuple[float, float, float], look: style.Look) -> None:
    """Join a probability, its odds and its logit."""
    places = [
        min((reading - marks[0]) / (marks[-1] - marks[0]), 1.04)
        for reading, (_, _, marks) in zip(readings, RULERS)
    ]
    heights = np.array([2, 1, 0.94, np.nan, 0.8, 0])  # with a gap for the middle ruler's numbers
    ax.plot(np.interp(heights, [0, 1, 2], places[::-1]), heights, **look, markevery=[0, 1, 5])


def _draw_step(ax: Axes, xs: Array, ys: Array) -> None:
    """Along, then up."""
    ax.plot(xs[[0, 1, 1]], ys[[0, 0, 1]], **STEP, markevery=[0, 2])


def _spread(y: Array) -> Array:
    """Heights below 0 for versicolor and above 1 for virginica, so that equal widths all show."""
    heights = np.empty(len(y))
    for label, start in ((1, -0.28), (2, 1.04)):
        heights[y == label] = start + np.linspace(0, 0.24, np.sum(y == label))
    return heights
