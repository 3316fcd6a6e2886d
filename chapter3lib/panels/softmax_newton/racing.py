"""Gradient descent races Newton's method."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...algorithms.newton import solve
from ...live.controls import Choice, Control, Handle, LogSlider, Switch
from ...live.panel import Panel, Readout
from ...plotting import Array, circle, draw_path, style
from . import runs, scripts

STEPS = [*range(21), 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, runs.MOST]
FLOOR, CEILING = 1e-7, 1e4  # of the plot of J
NEWTON = style.Look(color=style.ACCENT, lw=1.6, marker="D", ms=4.5, zorder=4)
DESCENT = style.Look(color=style.INK, lw=1.2, marker="o", ms=2.5, zorder=5)
NOW = style.Look(ms=8, mfc="white", mew=1.6, zorder=7)
BOWL = style.Look(color=style.ACCENT, lw=1.1, ls="--")
LOWEST = style.Look(ls="", marker="+", ms=13, mew=1.2, color=style.GREY)
FINISH = style.Look(color=style.GREY, lw=1.2, ls=":")


def race(start: tuple[float, float] = (0, 0), search: bool = True, step: int = 20) -> Panel:
    """Both methods on one cost, whose first feature can be stretched."""
    low, high = min(-0.7, min(start) - 0.5), max(1.9, max(start) + 0.5)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        weights, history = figure.subplots(1, 2, width_ratios=[1, 1.25])
        style.set_up(weights, (low, high, low, high), "w₁", "w₂", equal=True)
        history.set_xscale("symlog", linthresh=1, linscale=0.3)
        history.set_xticks([0, 1, 10, 100, 1000], ["0", "1", "10", "100", "1000"])
        style.log_axis(history, "y")
        style.set_up(history, (-0.3, 4000, FLOOR / 2, 2 * CEILING), "step", "J above its minimum")
        history.set_yticks([1e-6, 1e-4, 0.01, 1, 100, 1e4])
        history.axhline(runs.NEAR, **FINISH)
        keys = [("start", style.GRIP | {"ms": 12}), ("descent", DESCENT), ("Newton", NEWTON)]
        keys += [("Newton's bowl", BOWL), ("equal cost", style.CONTOUR), ("minimum", LOWEST)]
        style.legend(figure, [*keys, ("finish", FINISH)])
        return weights, history

    def draw(
        axes: tuple[Axes, Axes], stretch: float, step: int, search: bool, start: tuple[float, float]
    ) -> Readout:
        weights, history = axes
        descent, newton = runs.by_descent(stretch, start), runs.by_newton(stretch, start, search)
        draw_path(weights, runs.contours() / [stretch, 1], **style.CONTOUR)
        draw_path(weights, runs.bottom()[0][None] / [stretch, 1], **LOWEST)
        numbers = {}
        for name, run, look in [("descent", descent, DESCENT), ("Newton", newton, NEWTON)]:
            path, gaps = run.path[: step + 1], run.gaps[: step + 1]
            marked = look | {"markevery": slice(40)}  # later steps are too close to tell apart
            draw_path(weights, _within_reach(path), **marked)
            draw_path(history, np.c_[range(len(gaps)), gaps.clip(FLOOR, CEILING)], **marked)
            draw_path(weights, _within_reach(path[-1:]), **look | NOW)
            J = gaps[-1] + runs.bottom()[1]
            numbers[f"{name}: J now"] = f"{J:.2f}" if J < runs.LOST else f"over {runs.LOST}"
            numbers[f"{name}: steps needed"] = run.verdict if step else "?"
        if step < len(newton.path) - 1:
            draw_path(weights, _bowl(stretch, newton.path[step]).clip(-1e3, 1e3), **BOWL)
        draw_path(weights, np.array([start]), **style.GRIP | {"zorder": 8})
        eta, now = runs.safe_eta(stretch), newton.path[: step + 1][-1]
        numbers["descent's η"] = f"{eta:.2g}"
        code = f"w - {eta:.2g} * gradient, w - np.linalg.solve(H, gradient)  # descent, Newton"
        gone = now.min() < low or now.max() > high
        note = "Newton's weights have left the map." * bool(gone)
        if not search and np.array_equal(newton.path, runs.by_newton(stretch, start, True).path):
            note = note or "From this star no step overshoots, so the line search changes nothing."
        finished = step >= max(len(descent.path), len(newton.path)) - 1
        return Readout(numbers, code, note, finished=finished)

    controls: dict[str, Control] = {
        "stretch": LogSlider("stretch x₁", 1, 10, 1, 0.025),
        "step": Choice("step", STEPS, step, slider=True, play=True),
        "search": Switch("line search", search),
        "start": Handle("star", start),
    }
    alt = (
        "Left: the contours of a cost over two weights, and the paths of gradient descent and of "
        "Newton's method from the star. Right: how far each is above the minimum, step by step."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 340), script=scripts.race)


def _bowl(stretch: float, w: Array) -> Array:
    """The contour through w of J's quadratic approximation there. Newton aims for its centre."""
    H, (_, gradient) = runs.curvature(stretch, w), runs.cost_at(stretch)(w)
    step, (q, directions) = solve(H, gradient), np.linalg.eigh(H)
    radii = np.sqrt(abs(step @ gradient) / np.maximum(q, 1e-12))
    return w - step + (circle(600) * radii) @ directions.T


def _within_reach(path: Array) -> Array:
    """A point that is very far away is drawn nearer, in the same direction."""
    return path / np.maximum(1, np.abs(path).max(axis=1, keepdims=True) / 1e4)
