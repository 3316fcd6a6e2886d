"""Panels for notebook 01: the perceptron."""

from functools import lru_cache
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import datasets
from ..algorithms.linear import with_ones
from ..algorithms.perceptron import perceptron_epochs, single_updates
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import on_grid
from ..plotting.points import draw_points, draw_rings
from ..plotting.regions import draw_level, draw_scores
from ..plotting.style import Array, Limits
from .common import IRIS_VIEW, data_axes

__all__ = ["by_hand", "epochs", "updates"]

SETS = {"easy pair": datasets.easy_pair, "hard pair": datasets.hard_pair}
VIEWS: dict[str, Limits] = {
    "easy pair": (-1.9, 1.1, -1.8, 1.2),
    "hard pair": (-0.7, 2.0, -0.7, 2.0),
}
MAX_EPOCHS = 100
BEFORE = style.Look(color=style.GREY, lw=1.6, ls=":")
CULPRIT = style.RING | {"ms": 15, "mec": style.ACCENT, "mew": 2.2, "zorder": 6}
ERRORS = style.Look(color=style.GREY, lw=1.6, ls="--")
KEY: list[style.Entry] = [("boundary", style.BOUNDARY), ("mistake", style.RING)]


def by_hand() -> Panel:
    """Set w and b yourself, and see each flower's t·z."""
    data = datasets.easy_pair()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.1, 1])
        data_axes(ax, data, IRIS_VIEW, [*KEY, ("tip of w", style.GRIP | {"ms": 12})])
        style.set_limits(side, (-4, 4, -1.8, 1.8))
        style.label_axes(side, "score z  (clipped to this range)", "label t")
        side.set_yticks([-1, 1])
        side.axvline(0, **style.BOUNDARY)
        for left, t in ((-4, 1), (0, -1)):
            side.fill_between([left, left + 4], 0, 1.8 * t, color=style.ACCENT, alpha=0.1, lw=0)
            side.text(left + 2, 1.5 * t, "t·z < 0: wrong", ha="center", va="center")
            side.text(left + 2, -1.5 * t, "t·z > 0: right", ha="center", va="center")
        return ax, side

    def draw(axes: tuple[Axes, Axes], w: tuple[float, float], b: float, points: Cloud) -> Readout:
        (ax, side), theta = axes, np.array([*w, b])
        numbers = _draw_classifier(ax, points, theta)
        _arrow(ax, np.zeros(2), theta[:2], style.ACCENT)
        ax.plot(*w, **style.GRIP)
        z = np.clip(with_ones(points.X) @ theta, -3.9, 3.9)
        draw_points(side, np.c_[z, points.t], points.y)
        return Readout(numbers, f"z = X @ [{w[0]:.2f}, {w[1]:.2f}] + {b:g}".replace("+ -", "- "))

    controls: dict[str, Control] = {
        "b": Slider("b", -3, 3, 0, 0.05),
        "w": Handle("w", (1.2, 1.2)),
        "points": Points(lambda: data),
    }
    alt = (
        "Left: setosa and versicolor, the weight vector as an arrow, and a boundary at right "
        "angles to it that cuts through the versicolor. Right: each flower's label and score."
    )
    return Panel(scenery, draw, controls, alt=alt)


def updates() -> Panel:
    """One update at a time, in the plane of the data and in the plane of the weights."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        extras = [("before", BEFORE), ("culprit", CULPRIT | {"ms": 11})]
        data_axes(ax, SETS[data](), VIEWS[data], [*KEY, *extras])
        style.set_limits(side, (-1.2, 2.8, -1.2, 2.8), equal=True)
        style.label_axes(side, "weight w₁", "weight w₂")
        side.axhline(0, color=style.FAINT, lw=1, zorder=0)
        side.axvline(0, color=style.FAINT, lw=1, zorder=0)
        names = (("old w", style.GREY), ("+ t·x", style.ACCENT), ("= new w", style.INK))
        for left, (name, colour) in zip((0.2, 1.0, 1.75), names):
            side.text(left, -1.0, name, color=colour, weight="bold")
        return ax, side

    def draw(axes: tuple[Axes, Axes], number: int, points: Cloud) -> Readout:
        ax, side = axes
        *earlier, last = islice(single_updates(points.X, points.t), number)
        numbers = _draw_classifier(ax, points, last.after)
        draw_level(ax, _scores(ax, last.before), 0, **BEFORE)
        ax.plot(*points.X[last.row], **CULPRIT)
        old, new = last.before[:2], last.after[:2]
        _arrow(side, np.zeros(2), old, style.GREY)
        _arrow(side, np.zeros(2), new, style.INK)
        _arrow(side, old, new, style.ACCENT)

        push, done = last.after - last.before, len(earlier) + 1
        story = {
            "flower": f"row {last.row}, epoch {last.epoch}",
            "its t·z": f"{push @ last.before:.2f} → {push @ last.after:.2f}",
        }
        note = ""
        if np.all(points.t * (with_ones(points.X) @ last.after) > 0):
            note = f"No mistake is left, so update {done} is the last."
        elif np.ptp(np.sign(_scores(ax, last.after))) == 0:
            note = "The boundary lies outside the picture: every spot here gets the same class."
        return Readout(story | numbers, note=note)

    controls: dict[str, Control] = {
        "number": Slider("update", 1, 14, 1),
        "data": Choice("data", list(SETS), "easy pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the perceptron's boundary after one update, with the flower that caused it ringed. "
        "Right: the old weight vector, the correction and the new weight vector, as arrows."
    )
    return Panel(scenery, draw, controls, alt=alt)


def epochs() -> Panel:
    """The boundary at the end of each epoch, beside the count of updates so far."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        extras = [("updates in the epoch", style.CURSOR), ("errors at its end", ERRORS)]
        data_axes(ax, SETS[data](), VIEWS[data], [*KEY, *extras])
        style.log_axis(side)
        style.set_limits(side, (0.9, 1.1 * MAX_EPOCHS, -0.5, 15.5))
        style.label_axes(side, "epoch", "count  (clipped at 15)")
        side.set_xticks([1, 2, 5, 10, 20, 50, 100])
        side.set_yticks([0, 5, 10, 15])
        return ax, side

    def draw(axes: tuple[Axes, Axes], epoch: int, eta: float, points: Cloud) -> Readout:
        ax, side = axes
        thetas, counts, errors = (record[:epoch] for record in _history(points))
        numbers = _draw_classifier(ax, points, thetas[-1], eta)
        for values, look in ((errors, ERRORS), (counts, style.CURSOR)):
            shown = np.minimum(values, 15)
            side.plot(np.arange(1, len(shown) + 1), shown, **look)
            side.plot(len(shown), shown[-1], **style.DOT | {"mfc": look["color"]})
        numbers["updates in this epoch"] = f"{counts[-1]}"
        numbers["converged"] = f"yes, in epoch {len(counts)}" if counts[-1] == 0 else "no"
        code = f"Perceptron(eta0={eta:g}, max_iter={epoch}, shuffle=False, tol=None).fit(X, y)"
        return Readout(numbers, code)

    controls: dict[str, Control] = {
        "epoch": Slider("epoch", 1, MAX_EPOCHS, 1),
        "eta": LogSlider("η", 0.01, 1, 1),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the perceptron's boundary between versicolor and virginica after one epoch, with "
        "its mistakes ringed. Right: the number of updates and of errors in each epoch so far."
    )
    return Panel(scenery, draw, controls, alt=alt)


@lru_cache(maxsize=4)
def _history(points: Cloud) -> tuple[Array, Array, Array]:
    """For each epoch with η = 1: θ at its end, its updates, and the errors that it leaves."""
    run = islice(perceptron_epochs(points.X, points.t), MAX_EPOCHS)
    thetas, counts = (np.array(column) for column in zip(*run))
    return thetas, counts, np.sum(points.t * (thetas @ with_ones(points.X).T) <= 0, axis=1)


def _scores(ax: Axes, theta: Array) -> Array:
    return on_grid(lambda spots: spots @ theta[:2] + theta[2], style.limits_of(ax), 160)


def _draw_classifier(ax: Axes, points: Cloud, theta: Array, eta: float = 1.0) -> dict[str, str]:
    """Draw the scores of η·θ and ring the mistakes. Returns the numbers for the readout."""
    wrong = points.t * (with_ones(points.X) @ theta) <= 0
    w1, w2, b = theta = eta * theta
    draw_scores(ax, _scores(ax, theta), points.y.min(), points.y.max())
    draw_points(ax, points.X, points.y)
    draw_rings(ax, points.X[wrong])
    return {
        "w": f"({w1:.3g}, {w2:.3g})",
        "b": f"{b:.3g}",
        "training errors": f"{wrong.sum()} of {len(wrong)}",
    }


def _arrow(ax: Axes, start: Array, end: Array, colour: str) -> None:
    if length := float(np.hypot(*(end - start))):
        head = min(0.16, length / 2)
        size = {"width": 0.025, "head_width": 0.75 * head, "head_length": head}
        ax.arrow(*start, *(end - start), **size, length_includes_head=True, color=colour, zorder=5)
