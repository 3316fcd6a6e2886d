"""Panels for notebook 01: the perceptron."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms.linear import with_ones
from ...algorithms.perceptron import perceptron_epochs
from ...exercises import perceptron as exercises
from ...live.attempt import Attempt
from ...live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import (
    Array,
    Limits,
    draw_arrow,
    draw_line,
    draw_path,
    draw_points,
    draw_scores,
    on_grid,
    style,
)
from ..common import IRIS_VIEW, data_axes, data_beside, out_of_view
from . import scripts

__all__ = ["by_hand", "epochs", "updates", "your_epoch"]

SETS = {"easy pair": datasets.easy_pair, "hard pair": datasets.hard_pair}
VIEWS: dict[str, Limits] = {
    "easy pair": (-1.9, 1.1, -1.8, 1.2),
    "hard pair": (-0.7, 2.0, -0.7, 2.0),
}
MAX_EPOCHS = 100
SCORE_REACH = 7
LOW, HIGH = -1.2, 2.8  # the weights in view
BEFORE = style.Look(color=style.GREY, lw=1.6, ls=":")
CULPRIT = style.RING | {"ms": 16, "mew": 1.6, "zorder": 6}
ERRORS = style.Look(color=style.GREY, lw=1.6, ls="--")
ERRORS_NOW = style.DOT | {"ms": 12, "mfc": "white", "mec": style.GREY, "mew": 1.6}
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.35, solid_capstyle="round")
KEY: list[style.Entry] = [("boundary", style.BOUNDARY), ("mistake", style.WRONG)]


def by_hand() -> Panel:
    """Set w and b yourself, and see each flower's tz."""
    data = datasets.easy_pair()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.1, 1])
        data_axes(ax, data, IRIS_VIEW, [*KEY, ("tip of w", style.GRIP | {"ms": 12})])
        style.set_limits(side, (-SCORE_REACH, SCORE_REACH, -1.8, 1.8))
        style.label_axes(side, "score z  (clipped to this range)", "label t")
        side.set_yticks([-1, 1])
        side.axvline(0, **style.BOUNDARY)
        for t in (-1, 1):
            edge = -t * SCORE_REACH
            side.fill_between([0, edge], 0, 1.8 * t, color=style.ACCENT, alpha=0.1, lw=0)
            side.text(edge / 2, 1.5 * t, "tz ≤ 0: mistake", ha="center", va="center")
            side.text(edge / 2, -1.5 * t, "tz > 0: own side", ha="center", va="center")
        return ax, side

    def draw(axes: tuple[Axes, Axes], w: tuple[float, float], b: float, points: Cloud) -> Readout:
        w = float(f"{w[0]:.2f}"), float(f"{w[1]:.2f}")  # so that what is written is what is drawn
        (ax, side), theta = axes, np.array([*w, b])
        numbers, note = _draw_classifier(ax, points, theta)
        short = max(0, 1 - 0.13 / (np.hypot(*w) or 1))  # or the star would hide the arrow's head
        draw_arrow(ax, (0, 0), short * theta[:2], width=2)
        ax.plot(*w, **style.GRIP)
        z = np.clip(with_ones(points.X) @ theta, 0.2 - SCORE_REACH, SCORE_REACH - 0.2)
        draw_points(side, np.c_[z, points.t], points.y)
        code = f"z = X @ [{w[0]:.2f}, {w[1]:.2f}] + {b:g}".replace("+ -", "- ")
        return Readout(numbers, code, note)

    controls: dict[str, Control] = {
        "b": Slider("b", -3, 3, 0, 0.05),
        "w": Handle("star", (1.2, 1.2)),
        "points": Points(lambda: data),
    }
    alt = (
        "Left: setosa and versicolor, the weight vector as an arrow, and a boundary at right "
        "angles to it that cuts through the versicolor. Right: each flower's label and score."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.by_hand)


def updates() -> Panel:
    """One update at a time, in the plane of the data and in the plane of the weights."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        extras = [("before", BEFORE), ("culprit", CULPRIT | {"ms": 11})]
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], [*KEY, *extras])
        style.set_up(side, (LOW, HIGH, LOW, HIGH), "weight w₁", "weight w₂", equal=True)
        side.axhline(0, color=style.FAINT, lw=1, zorder=0)
        side.axvline(0, color=style.FAINT, lw=1, zorder=0)
        names = (("old w", style.GREY), ("+ tx", style.ACCENT), ("= new w", style.INK))
        for left, (name, colour) in zip((0.2, 1.0, 1.75), names):
            side.text(left, -1.0, name, color=colour, weight="bold")
        return ax, side

    def draw(axes: tuple[Axes, Axes], number: int, points: Cloud) -> Readout:
        ax, side = axes
        passes = enumerate(perceptron_epochs(points.X, points.t), 1)
        every = ((epoch, *update) for epoch, (_, updates) in passes for update in updates)
        *earlier, (epoch, row, after) = islice(every, number)
        before = earlier[-1][2] if earlier else np.zeros(3)
        numbers, note = _draw_classifier(ax, points, after)
        draw_line(ax, before[:2], before[2], **BEFORE)
        ax.plot(*points.X[row], **CULPRIT)
        old, new = before[:2], after[:2]
        draw_arrow(side, (0, 0), old, style.GREY, width=2)
        draw_arrow(side, (0, 0), new, width=2)
        draw_arrow(side, old, new, style.ACCENT, width=2)

        push, done = after - before, len(earlier) + 1
        story = {
            "flower": f"row {row}, epoch {epoch}",
            "its t·z": f"{push @ before:z.2f} → {push @ after:z.2f}",
        }
        finished = not _mistakes(points, after).any()
        if finished:
            note = f"No mistake is left, so update {done} is the last."
        elif not note and not all(LOW <= weight <= HIGH for weight in new):
            note = "The new w lies outside the picture."
        code = f"w, b = w + t[{row}] * X[{row}], b + t[{row}]"
        return Readout(story | numbers, code, note, finished=finished)

    controls: dict[str, Control] = {
        "number": Slider("update", 1, 14, 2, play=True),
        "data": Choice("data", list(SETS), "easy pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the perceptron's boundary after one update, with the flower that caused it ringed. "
        "Right: the old weight vector, the correction and the new weight vector, as arrows."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.updates)


def epochs() -> Panel:
    """The boundary at the end of each epoch, beside the count of updates so far."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        extras = [("updates in the epoch", style.CURSOR), ("errors at its end", ERRORS)]
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], [*KEY, *extras])
        style.log_axis(side)
        style.set_up(side, (0.85, 1.2 * MAX_EPOCHS, -0.5, 15.5), "epoch", "count  (clipped at 15)")
        side.set_xticks([1, 2, 5, 10, 20, 50, 100])
        side.set_yticks([0, 5, 10, 15])
        return ax, side

    def draw(axes: tuple[Axes, Axes], epoch: int, eta: float, points: Cloud) -> Readout:
        ax, side = axes
        thetas, counts, errors = (record[:epoch] for record in _history(points))
        numbers, note = _draw_classifier(ax, points, thetas[-1], eta)
        for values, look, now in ((errors, ERRORS, ERRORS_NOW), (counts, style.CURSOR, style.DOT)):
            shown = np.minimum(values, 15)
            side.plot(np.arange(1, len(shown) + 1), shown, **look)
            side.plot(len(shown), shown[-1], **now)
        numbers["updates in this epoch"] = f"{counts[-1]}"
        numbers["converged"] = f"yes, in epoch {len(counts)}" if counts[-1] == 0 else "no"
        code = f"Perceptron(eta0={eta:g}, max_iter={epoch}, shuffle=False, tol=None).fit(X, y)"
        return Readout(numbers, code, note, finished=counts[-1] == 0)

    controls: dict[str, Control] = {
        "epoch": Slider("epoch", 1, MAX_EPOCHS, 1, play=True),
        "eta": LogSlider("η", 0.01, 1, 1),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the perceptron's boundary between versicolor and virginica after one epoch, with "
        "its mistakes crossed. Right: the number of updates and of errors in each epoch so far."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.epochs)


def your_epoch(function: Any = exercises.epoch.answer) -> Panel:
    """Train from zero by calling `function` once for each epoch, beside the reference."""
    attempt = Attempt(function, exercises.epoch.answer)

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        key = [("your boundary", style.BOUNDARY), KEY[1], ("your updates", style.CURSOR)]
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], [*key, ("reference", GHOST)])
        style.set_up(side, (0.4, 20.6, -1, 31), "epoch", "updates  (clipped at 30)")
        side.set_xticks([1, 5, 10, 15, 20])
        return ax, side

    def draw(axes: tuple[Axes, Axes], epoch: int, eta: float, points: Cloud) -> Readout:
        (ax, side), so_far = axes, np.arange(1, epoch + 1)

        def train(one_epoch: Callable[..., Any]) -> tuple[Array, Array]:
            w, b, counts = np.zeros(2), 0.0, []
            for _ in so_far:
                w, b, count = one_epoch(w, b, points.X, points.t, eta)
                counts.append(count)
            return np.append(w, b), np.array(counts, float)

        right, counts = train(exercises.epoch.answer)
        finished = counts[-1] == 0
        draw_line(ax, right[:2], right[2], **GHOST)
        side.plot(so_far, np.minimum(counts, 30), **GHOST, marker="o", mew=0, ms=9)
        numbers = dict.fromkeys(["your w", "your errors"], "–")
        yours, alert = attempt.run(train)
        if yours:
            theta, counts = yours
            finished = finished and counts[-1] == 0
            shown, note = _draw_classifier(ax, points, theta / eta, eta)
            side.plot(so_far, np.clip(counts, 0, 30), **style.CURSOR, marker="o", ms=4)
            numbers = {"your w": shown["w"], "your errors": shown["training errors"]}
            note = note if theta.any() else "Your w and b are both zero, so there is no boundary."
        else:
            draw_points(ax, points.X, points.y)
            note = ""
        numbers["reference w"] = _pair(right[:2], eta)
        numbers["reference errors"] = f"{_mistakes(points, right).sum()} of {len(points.X)}"
        code = f"w, b, updates = perceptron_epoch(w, b, X, t, {eta:g})  # up to epoch {epoch}"
        return Readout(numbers, code, note, alert, finished)

    controls: dict[str, Control] = {
        "epoch": Slider("epoch", 1, 20, 4, play=True),
        "eta": LogSlider("η", 0.01, 1, 0.5),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Your perceptron, over a wide grey band that is the reference's. Left: the boundary "
        "between two species after a few epochs. Right: the number of updates in each epoch."
    )

    def script(epoch: int, eta: float, data: str, points: Cloud) -> str:
        yours = "" if panel.readout.alert else attempt.code()
        return scripts.your_epoch(epoch, eta, data, points, yours)

    panel = Panel(scenery, draw, controls, alt=alt, script=script)
    return panel


@lru_cache(maxsize=4)
def _history(points: Cloud) -> tuple[Array, Array, Array]:
    """For each epoch with η = 1: θ at its end, its updates, and the errors that it leaves."""
    run = islice(perceptron_epochs(points.X, points.t), MAX_EPOCHS)
    thetas, counts = map(np.array, zip(*((theta, len(updates)) for theta, updates in run)))
    return thetas, counts, np.sum(points.t * (thetas @ with_ones(points.X).T) <= 0, axis=1)


def _draw_classifier(
    ax: Axes, points: Cloud, theta: Array, eta: float = 1.0
) -> tuple[dict[str, str], str]:
    """Draw the scores of η·θ and cross the mistakes. Returns the readout's numbers and note."""
    wrong = _mistakes(points, theta)
    w1, w2, b = eta * theta
    z = on_grid(lambda spots: spots @ [w1, w2] + b, style.limits_of(ax), 160)
    draw_scores(ax, z, points.y.min(), points.y.max())
    draw_points(ax, points.X, points.y)
    draw_path(ax, points.X[wrong], **style.WRONG)
    numbers = {
        "w": _pair(eta * theta[:2], eta),
        "b": f"{round(b, 9):zg}",
        "training errors": f"{wrong.sum()} of {len(wrong)}",
    }
    return numbers, out_of_view(z)


def _mistakes(points: Cloud, theta: Array) -> Array:
    return points.t * (with_ones(points.X) @ theta) <= 0


def _pair(w: Array, eta: float) -> str:
    """Short enough for a readout, however small η is, or however large a learner's w."""
    form = f"z.{scripts.decimals(eta)}f" if np.abs(w).max() < 1000 else ".2g"
    return ", ".join(format(weight, form) for weight in w)
