"""Gradient descent on the learner's own gradient."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms.descent import descent_steps
from ...algorithms.linear import with_ones
from ...exercises.log_likelihood import nll_grad
from ...live.attempt import Attempt
from ...live.controls import Choice, Control, LogSlider
from ...live.panel import Panel, Readout
from ...plotting import Array, Limits, draw_path, style
from . import scripts
from .costs import LOSSES, costs_of
from .marks import NOW, PATH, draw_cost_map, history_axes

STEPS = [*range(21), 25, 30, 40, 50, 75, 100]
VIEW: Limits = (-12, 12, -12, 12)
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.35, solid_capstyle="round")
HIGHEST = 20_000  # the top of the plot of J


def your_gradient(function: Any = nll_grad.answer) -> Panel:
    """Descend from zero along the slopes that `function` gives, beside the reference's descent."""
    data, attempt = datasets.hard_pair(), Attempt(function, nll_grad.answer)
    y = np.where(data.t == 1, 1, 0)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        weights, history = figure.subplots(1, 2)
        style.set_up(weights, VIEW, "w₁", "w₂", "J at the reference's b", equal=True)
        history_axes(history, 130, HIGHEST, "the true J so far")
        key = [("yours", PATH), ("now", NOW), ("reference", GHOST), ("equal cost", style.CONTOUR)]
        style.legend(figure, key)
        return weights, history

    def descend(slopes: Callable[..., Any], eta: float, steps: int, record: list) -> None:
        """Each θ, and the J claimed for it, goes into `record`, which outlasts a failure."""

        def cost(theta: Array) -> tuple[float, Array]:
            J, slopes_w, slope_b = slopes(theta[:2], theta[2], data.X, y)
            return J, np.append(slopes_w, slope_b).astype(float)

        for theta, J, _ in islice(descent_steps(cost, np.zeros(3), eta), steps + 1):
            record.append([*theta, J])

    def draw(axes: tuple[Axes, Axes], step: int, eta: float, draft: bool) -> Readout:
        weights, history = axes
        right: Any = []
        yours: Any = []
        descend(nll_grad.answer, eta, step, right)
        _, alert = attempt.run(lambda slopes: descend(slopes, eta, step, yours))
        right, yours = np.array(right), np.array(yours)
        draw_cost_map(weights, LOSSES[0], data.X, y, right[-1, 2], draft)
        draw_path(weights, right[:, :2], **GHOST)
        history.plot(right[:, 3], **GHOST)
        numbers = dict.fromkeys(["J as you report it", "true J", "steps uphill"], "–")
        numbers["reference J"] = f"{right[-1, 3]:.2f}"
        code = f"w, b = w - {eta:g} * slopes_w, b - {eta:g} * slope_b  # up to step {step}"
        if not len(yours):
            return Readout(numbers, code, alert=alert)

        costs = costs_of(LOSSES[0], yours[:, :3] @ with_ones(data.X).T, y)
        draw_path(weights, yours[:, :2], **PATH)
        weights.plot(*yours[-1, :2], **NOW)
        history.plot(np.minimum(costs, HIGHEST), **style.CURSOR)
        history.plot(len(costs) - 1, min(costs[-1], HIGHEST), **NOW)
        numbers["J as you report it"] = _brief(yours[-1, 3])
        numbers["true J"] = _brief(costs[-1])
        numbers["steps uphill"] = f"{np.sum(np.diff(costs) > 1e-9)}"
        note = "Your weights have left the map." * bool(np.abs(yours[-1, :2]).max() > VIEW[1])
        return Readout(numbers, code, note, alert and f"At step {len(yours)}: {alert}")

    controls: dict[str, Control] = {
        "step": Choice("step", STEPS, 20, slider=True, play=True),
        "eta": LogSlider("η", 0.001, 0.1, 0.05),
    }
    alt = (
        "Gradient descent on your function, over a wide grey band that is the reference's. Left: "
        "the path of the two weights across the contours of the cost. Right: the cost at each step."
    )

    def script(eta: float, step: int) -> str:
        yours = "" if panel.readout.alert else attempt.code()
        return scripts.your_gradient(eta, step, yours)

    panel = Panel(scenery, draw, controls, alt=alt, size=(790, 350), script=script)
    return panel


def _brief(J: float) -> str:
    return f"{J:.2f}" if abs(J) < 1e6 else f"{J:.3g}"
