"""With one feature, an RBF SVM's score can be drawn as a curve."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...algorithms.kernels import rbf
from ...algorithms.svc import SVC
from ...live.attempt import Attempt
from ...live.controls import Cloud, Control, LogSlider, Points
from ...live.panel import Panel, Readout
from ...plotting import Array, class_entries, draw_image, draw_points, style
from . import scripts

LINE = SimpleNamespace(
    X=np.array([[-3.2], [-2.6], [-2.0], [-0.9], [-0.3], [0.3], [0.9], [2.0], [2.8]]),
    y=np.array([0, 0, 0, 1, 1, 1, 1, 0, 0]),
    class_names=("t = −1", "t = +1"),
)
VIEW, ALONG = (-5, 5, -2.2, 2.2), np.linspace(-5, 5, 700)[:, None]
DOTTED = style.Look(color=style.INK, lw=1.1, ls=":")
SCORE = style.TEST | {"lw": 2.2}
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.3)


def summed_bumps() -> Panel:
    """The score as the sum of its bumps."""

    def scenery(figure: Figure) -> Axes:
        keys = [(name, style.Look(c=style.colour(i))) for i, name in enumerate(["hollow", "hill"])]
        return _axes(figure, [*keys, ("b", DOTTED), ("z = bumps + b", SCORE)])

    def draw(ax: Axes, gamma: float, C: float, points: Cloud) -> Readout:
        model = _fit_and_mark(ax, gamma, C, points)
        bumps = rbf(ALONG, model.support_vectors_, gamma) * model.dual_coef_[0]
        ax.axhline(model.intercept_[0], **DOTTED)
        tall_parts = np.where(np.abs(bumps) > min(0.02, C / 5), bumps, np.nan)  # tails would hide 0
        for bump, label in zip(tall_parts.T, points.y[model.support_]):
            ax.plot(ALONG, bump, color=style.colour(label), linewidth=1.1)
        _draw_score(ax, bumps.sum(axis=1) + model.intercept_[0])
        numbers = {
            **bandwidth(gamma),
            "bumps": f"{len(model.support_)} of {len(points.y)} points",
            "intercept b": f"{model.intercept_[0]:z.2f}",
            "training accuracy": f"{model.score(points.X, points.y):.2f}",
        }
        heights, note = np.abs(model.dual_coef_[0]), ""
        if off_scale := np.sum(heights > VIEW[3]):
            note = f"Bumps off the scale: {off_scale}. The tallest has height {heights.max():.1f}. "
        if heights.max() < 0.999 * C:
            note += "No bump is as tall as C, so a larger C changes nothing."
        return Readout(numbers, scripts.fit_line(gamma, C), note)

    alt = (
        "Nine points on a line, with the positive class in the middle. Each support vector carries "
        "a bump, upwards or downwards; their sum is above zero only around the middle points."
    )
    return Panel(scenery, draw, _controls(), alt=alt, size=(790, 320), script=scripts.summed_bumps)


def _score(X: Array, vectors: Array, heights: Array, b: float, gamma: float) -> Array:
    return rbf(X, vectors, gamma) @ heights + b


def your_score(function: Callable[..., Any] = _score) -> Panel:
    """The score by the learner's `rbf_score`, over the library's."""
    attempt = Attempt(function, _score)

    def scenery(figure: Figure) -> Axes:
        return _axes(figure, [("your score", SCORE), ("the library's", GHOST)])

    def draw(ax: Axes, gamma: float, C: float, points: Cloud) -> Readout:
        model, n = _fit_and_mark(ax, gamma, C, points), len(points.y)
        X, b = np.vstack([points.X, ALONG]), model.intercept_[0]
        parts = model.support_vectors_, model.dual_coef_[0], b, gamma
        z, (yours, fault) = model.decision_function(X), attempt.run(lambda f: f(X, *parts))
        ax.plot(ALONG, z[n:], **GHOST)
        numbers = {
            "largest difference": "–",
            "your training accuracy": "–",
            "the library's accuracy": f"{np.mean((z[:n] > 0) == points.y):.2f}",
            "intercept b": f"{b:z.2f}",
        }
        if yours is not None:
            _draw_score(ax, np.clip(yours[n:], -100, 100))
            numbers["largest difference"] = f"{np.abs(yours - z).max().round(6):.3g}"
            numbers["your training accuracy"] = f"{np.mean((yours[:n] > 0) == points.y):.2f}"
        return Readout(numbers, scripts.fit_line(gamma, C), alert=fault)

    alt = (
        "Nine points on a line. A faint band shows the library's score, and the score from your "
        "own function is drawn over it as a black curve."
    )

    def script(gamma: float, C: float, points: Cloud) -> str:
        yours = "" if panel.readout.alert else attempt.code()
        return scripts.your_score(gamma, C, points, yours)

    panel = Panel(scenery, draw, _controls(), alt=alt, size=(790, 320), script=script)
    return panel


def bandwidth(gamma: float) -> dict[str, str]:
    return {"bandwidth s": f"{(2 * gamma) ** -0.5:.3g}"}


def _controls() -> dict[str, Control]:
    return {
        "gamma": LogSlider("γ", 0.01, 100, 0.5),
        "C": LogSlider("C", 0.01, 100, 10),
        "points": Points(lambda: LINE),
    }


def _axes(figure: Figure, keys: list[style.Entry]) -> Axes:
    ax = figure.subplots()
    style.set_up(ax, VIEW, "the one feature, x", "score z")
    classes = class_entries(LINE.class_names, LINE.y)
    style.legend(
        figure, [*classes, ("support vector", style.RING), *keys, ("z = ±1", style.MARGIN)]
    )
    return ax


def _fit_and_mark(ax: Axes, gamma: float, C: float, points: Cloud) -> SVC:
    """Draws the levels 0 and ±1, and the points, with the support vectors ringed."""
    model = SVC(C=C, gamma=gamma, tol=1e-6).fit(points.X, points.y)
    ax.plot(VIEW[:2], [0, 0], color=style.GREY, linewidth=0.6)
    ax.plot([-5, 5, np.nan, -5, 5], [1, 1, np.nan, -1, -1], **style.MARGIN)
    spots = np.c_[points.X, np.zeros(len(points.y))]
    draw_points(ax, spots, points.y, size=7)
    ax.plot(*spots[model.support_].T, **style.RING | {"ms": 12}, zorder=5)
    return model


def _draw_score(ax: Axes, z: Array) -> None:
    draw_image(ax, np.array([style.tint(0, 0.13), style.tint(1, 0.13)]), 1 * (z[None] > 0))
    ax.plot(ALONG, z, **SCORE)
