"""Panels for notebook 01: the perceptron."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from ... import datasets
from ...algorithms.perceptron import perceptron_epochs
from ...exercises import perceptron as exercises
from ...live.attempt import Attempt, Trial
from ...live.computation import remembered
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
from ..common import IRIS_VIEW, LARGE, Computed, data_beside, out_of_view

SETS = {"easy pair": datasets.easy_pair, "hard pair": datasets.hard_pair}
VIEWS: dict[str, Limits] = {
    "easy pair": (-1.9, 1.1, -1.8, 1.2),
    "hard pair": (-0.7, 2.0, -0.7, 2.0),
}
MAX_EPOCHS = 100
SCORE_REACH = 7
RATIO = 1.65  # of the two plots' widths
STAR_RADIUS = 0.1  # in the data's units
LOW, HIGH = -1.2, 2.8  # the weights in view
BEFORE = style.Look(color=style.GREY, lw=1.6, ls=":")
CAUSE = style.RING | {"ms": 16, "mew": 1.6, "zorder": 6}
ERRORS = style.Look(color=style.GREY, lw=1.6, ls="--")
ERRORS_NOW = style.DOT | {"ms": 12, "mfc": "white", "mec": style.GREY, "mew": 1.6}
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.35, solid_capstyle="round")
KEY: list[style.Entry] = [("boundary", style.BOUNDARY), ("mistake", style.WRONG)]


# What the four panels share. θ is (w₁, w₂, b).


def tz(X: Array, t: Array, theta: Array) -> Array:
    """Above 0 for a flower that is on the correct side."""
    w, b = theta[:2], theta[2]
    return t * (X @ w + b)


def weights_text(w: Array, eta: float) -> str:
    """The weights are in proportion to η, so a smaller η gets more decimal places."""
    places = 2 + round(-np.log10(eta))
    form = f"z.{places}f" if np.abs(w).max() < 1000 else ".2g"
    return ", ".join(format(weight, form) for weight in w)


def report(theta: Array, wrong: Array, eta: float = 1.0) -> dict[str, str]:
    return {
        "w": weights_text(theta[:2], eta),
        "b": f"{round(theta[2], 9):zg}",
        "training errors": f"{wrong.sum()} of {len(wrong)}",
    }


def _draw_classifier(ax: Axes, points: Cloud, theta: Array, wrong: Array) -> str:
    """Draw the scores, and cross the mistakes. Returns a note if the line is out of view."""
    z = on_grid(lambda spots: spots @ theta[:2] + theta[2], style.limits_of(ax), 160)
    draw_scores(ax, z, points.y.min(), points.y.max())
    draw_points(ax, points.X, points.y)
    draw_path(ax, points.X[wrong], **style.WRONG)
    return out_of_view(z)


# A line by hand


def score_by_hand(X: Array, t: Array, w: tuple[float, float], b: float) -> Computed:
    """You set w and b, so there is nothing to fit."""
    theta = np.array([round(w[0], 2), round(w[1], 2), b])  # w as the panel writes it
    z = X @ theta[:2] + b
    wrong = t * z <= 0
    return (theta, z, wrong), report(theta, wrong)


def by_hand() -> Panel:
    """Set w and b yourself, and see each flower's tz."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        key = [*KEY, ("tip of w", style.GRIP | {"ms": 12})]
        ax, side = data_beside(figure, datasets.easy_pair(), IRIS_VIEW, key, RATIO)
        style.set_limits(side, (-SCORE_REACH, SCORE_REACH, -1.8, 1.8))
        style.label_axes(side, "score z  (limited to this range)", "label t")
        side.set_yticks([-1, 1])
        side.axvline(0, **style.BOUNDARY)
        for t in (-1, 1):
            edge = -t * SCORE_REACH
            side.fill_between([0, edge], 0, 1.8 * t, color=style.ACCENT, alpha=0.1, lw=0)
            side.text(edge / 2, 0.45 * t, "tz ≤ 0:\nmistake", ha="center", va="center")
            side.text(edge / 2, -0.45 * t, "tz > 0:\ncorrect", ha="center", va="center")
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, b: float, points: Cloud) -> Readout:
        ax, side = axes
        theta, z, wrong = result
        w = theta[:2]
        note = _draw_classifier(ax, points, theta, wrong)
        if (length := np.linalg.norm(w)) > STAR_RADIUS:  # stop short, or it hides the arrow's head
            draw_arrow(ax, (0, 0), (1 - STAR_RADIUS / length) * w, width=2)
        ax.plot(*w, **style.GRIP)
        style.label_mark(ax, (w[0], w[1] + STAR_RADIUS), "w", ha="center", weight="bold")
        clipped = np.clip(z, 0.2 - SCORE_REACH, SCORE_REACH - 0.2)
        draw_points(side, np.c_[clipped, points.t], points.y)
        code = f"z = X @ [{w[0]:.2f}, {w[1]:.2f}] + {b:g}".replace("+ -", "- ")
        return Readout(code=code, note=note)

    controls: dict[str, Control] = {
        "b": Slider("b", -3, 3, 0, 0.05),
        "w": Handle("star", (1.2, 1.2)),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Left: setosa and versicolor, the weight vector as an arrow, and a boundary at right "
        "angles to it that passes through the versicolor. Right: each flower's label and score."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=score_by_hand)


# One update at a time


def make_updates(X: Array, t: Array, number: int) -> Computed:
    """The first `number` updates with η = 1, or fewer if the perceptron converges sooner."""
    # scikit-learn cannot stop in the middle of an epoch. The course's version lists each update.
    thetas, causes = [np.zeros(3)], []
    for epoch, (_, its_updates) in enumerate(perceptron_epochs(X, t), start=1):
        for row, theta in its_updates:
            thetas.append(theta)
            causes.append((epoch, row))
        if len(causes) >= number:
            break
    done = min(number, len(causes))
    epoch, row = causes[done - 1]
    before, after = thetas[done - 1], thetas[done]
    wrong = tz(X, t, after) <= 0
    return (done, row, before, after, wrong), {
        "flower": f"row {row}, epoch {epoch}",
        "its t·z": f"{tz(X, t, before)[row]:z.2f} → {tz(X, t, after)[row]:z.2f}",
        **report(after, wrong),
    }


def updates() -> Panel:
    """One update at a time, in the plane of the data and in the plane of the weights."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        extras = [("before", BEFORE), ("cause of the update", CAUSE | {"ms": 11})]
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], [*KEY, *extras], RATIO)
        style.set_up(side, (LOW, HIGH, LOW, HIGH), "weight w₁", "weight w₂", equal=True)
        side.axhline(0, color=style.FAINT, lw=1, zorder=0)
        side.axvline(0, color=style.FAINT, lw=1, zorder=0)
        names = (("old w", style.GREY), ("+ tx", style.ACCENT), ("= new w", style.INK))
        for left, (name, colour) in zip((0.07, 0.9, 1.55), names):
            side.text(left, -1.0, name, color=colour, weight="bold")
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, points: Cloud) -> Readout:
        ax, side = axes
        done, row, before, after, wrong = result
        note = _draw_classifier(ax, points, after, wrong)
        draw_line(ax, before[:2], before[2], **BEFORE)
        ax.plot(*points.X[row], **CAUSE)
        old, new = before[:2], after[:2]
        draw_arrow(side, (0, 0), old, style.GREY, width=2)
        draw_arrow(side, (0, 0), new, width=2)
        draw_arrow(side, old, new, style.ACCENT, width=2)

        finished = not wrong.any()
        if finished:
            note = f"No mistake is left, so update {done} is the last."
        elif not note and not all(LOW <= weight <= HIGH for weight in new):
            note = "The new w lies outside the picture."
        code = f"w, b = w + t[{row}] * X[{row}], b + t[{row}]"
        return Readout(code=code, note=note, finished=finished)

    controls: dict[str, Control] = {
        "number": Slider("update", 1, 14, 2, play=True),
        "data": Choice("data", list(SETS), "easy pair"),
        "points": Points(SETS),
    }
    alt = (
        "Left: the perceptron's boundary after one update, with the flower that caused it ringed. "
        "Right: the old weight vector, the correction and the new weight vector, as arrows."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=make_updates)


# One epoch at a time


@remembered
def history(X: Array, t: Array) -> tuple[Array, list[int], list[int]]:
    """For each epoch with η = 1: θ at its end, its updates, and the errors that it leaves."""
    # scikit-learn does not count its updates. The course's own version does.
    model = c3.Perceptron(eta=1, max_iter=MAX_EPOCHS).fit(X, t)
    thetas = model.path_[1:]
    errors = [int(np.sum(tz(X, t, theta) <= 0)) for theta in thetas]
    return thetas, model.updates_, errors


def train_for(X: Array, t: Array, epoch: int, eta: float) -> Computed:
    thetas, counts, errors = history(X, t)
    thetas, counts, errors = thetas[:epoch], counts[:epoch], errors[:epoch]
    wrong = tz(X, t, thetas[-1]) <= 0
    theta = eta * thetas[-1]  # from a start at zero, η only rescales w and b
    return (theta, wrong, counts, errors), {
        **report(theta, wrong, eta),
        "updates in this epoch": counts[-1],
        "converged": f"yes, in epoch {len(counts)}" if counts[-1] == 0 else "no",
    }


def epochs() -> Panel:
    """The boundary at the end of each epoch, beside the count of updates so far."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        extras = [("updates in the epoch", style.CURSOR), ("errors at its end", ERRORS)]
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], [*KEY, *extras], RATIO)
        style.log_axis(side)
        style.set_up(side, (0.85, 1.2 * MAX_EPOCHS, -0.5, 15.5), "epoch", "count  (shown up to 15)")
        side.set_xticks([1, 2, 5, 10, 20, 50, 100])
        side.set_yticks([0, 5, 10, 15])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, epoch: int, eta: float, points: Cloud
    ) -> Readout:
        ax, side = axes
        theta, wrong, counts, errors = result
        note = _draw_classifier(ax, points, theta, wrong)
        for values, look, now in ((errors, ERRORS, ERRORS_NOW), (counts, style.CURSOR, style.DOT)):
            shown = np.minimum(values, 15)
            side.plot(np.arange(1, len(shown) + 1), shown, **look)
            side.plot(len(shown), shown[-1], **now)
        code = f"Perceptron(eta0={eta:g}, max_iter={epoch}, shuffle=False, tol=None).fit(X, y)"
        return Readout(code=code, note=note, finished=counts[-1] == 0)

    controls: dict[str, Control] = {
        "epoch": Slider("epoch", 1, MAX_EPOCHS, 1, play=True),
        "eta": LogSlider("η", 0.01, 1, 1),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(SETS),
    }
    alt = (
        "Left: the perceptron's boundary between versicolor and virginica after one epoch, with "
        "a cross on each mistake. Right: the number of updates and of errors in each epoch so far."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=train_for)


# The learner's own epoch


def run_epochs(
    one_epoch: Callable[..., Any], X: Array, t: Array, epoch: int, eta: float
) -> tuple[Array, Array, Array]:
    """Start from zero. Returns θ, its mistakes, and each epoch's count of updates."""
    w, b, counts = np.zeros(2), 0.0, []
    for _ in range(epoch):
        w, b, count = one_epoch(np.array(w), b, X, t, eta)
        counts.append(count)
    theta = np.append(w, b)
    return theta, tz(X, t, theta) <= 0, np.array(counts, float)


def compare_epochs(
    perceptron_epoch: Callable[..., Any], X: Array, t: Array, epoch: int, eta: float
) -> Computed:
    runs, numbers = [], {}
    for whose, one_epoch in {"your": perceptron_epoch, "reference": exercises.epoch.answer}.items():
        theta, wrong, counts = run_epochs(one_epoch, X, t, epoch, eta)
        runs.append((theta, wrong, counts))
        numbers[f"{whose} w"] = weights_text(theta[:2], eta)
        numbers[f"{whose} errors"] = f"{wrong.sum()} of {len(wrong)}"
    return runs, numbers


def your_epoch(function: Any = exercises.epoch.answer) -> Panel:
    """Train from zero by calling `function` once for each epoch, beside the reference."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        key = [("your boundary", style.BOUNDARY), KEY[1], ("your updates", style.CURSOR)]
        key.append(("reference", GHOST))
        ax, side = data_beside(figure, SETS[data](), VIEWS[data], key, RATIO)
        style.set_up(side, (0.4, 20.6, -1, 31), "epoch", "updates  (shown up to 30)")
        side.set_xticks([1, 5, 10, 15, 20])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, fault: str, epoch: int, eta: float, points: Cloud
    ) -> Readout:
        ax, side = axes
        (theta, wrong, counts), (right_theta, _, right_counts) = result
        so_far = np.arange(1, epoch + 1)
        draw_line(ax, right_theta[:2], right_theta[2], **GHOST)
        side.plot(so_far, np.minimum(right_counts, 30), **GHOST, marker="o", mew=0, ms=9)
        if fault:
            draw_points(ax, points.X, points.y)
            note = ""
        else:
            note = _draw_classifier(ax, points, theta, wrong)
            side.plot(so_far, np.clip(counts, 0, 30), **style.CURSOR, marker="o", ms=4)
            note = note if theta.any() else "Your w and b are both zero, so there is no boundary."
        code = f"w, b, updates = perceptron_epoch(w, b, X, t, {eta:g})  # up to epoch {epoch}"
        return Readout(code=code, note=note, finished=counts[-1] == right_counts[-1] == 0)

    controls: dict[str, Control] = {
        "epoch": Slider("epoch", 1, 20, 4, play=True),
        "eta": LogSlider("η", 0.01, 1, 0.5),
        "data": Choice("data", list(SETS), "hard pair"),
        "points": Points(SETS),
    }
    alt = (
        "Your perceptron, over wide grey lines that show the reference. Left: the boundary "
        "between two species after a few epochs. Right: the number of updates in each epoch."
    )
    attempt = Attempt(function, exercises.epoch.answer)
    trial = Trial(compare_epochs, attempt, ["your w", "your errors"])
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=trial)
