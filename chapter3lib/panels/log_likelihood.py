"""Panels for notebook 03: the likelihood, and descent on its negative logarithm."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import expit

from .. import datasets
from ..algorithms.descent import Cost, descent_steps
from ..algorithms.linear import with_ones
from ..algorithms.logistic_cost import logistic_cost, newton_steps
from ..algorithms.sigmoid import log_likelihood, sigmoid
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import on_grid
from ..plotting.points import class_entries, draw_points
from ..plotting.regions import draw_level, draw_scores
from ..plotting.style import Array, Limits

__all__ = ["descent", "far_flowers", "likelihood"]

VIRGINICA = 2
LOSSES = ("log-loss", "squared error of σ(z)")
STEPS = [*range(21), 25, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500]
FLOWER_VIEW: Limits = (-0.7, 2.0, -0.7, 2.0)
WEIGHT_VIEW: Limits = (-15, 35, -15, 35)
LEVELS = {
    LOSSES[0]: (10, 15, 25, 50, 100, 200, 400, 800, 1200),
    LOSSES[1]: (1.5, 2, 3, 5, 8, 12, 16, 19, 22, 25, 30),
}
PATH = style.CURSOR | {"marker": "o", "ms": 2.5, "lw": 1}
BAR = style.CURSOR | {"lw": 4, "alpha": 0.6, "solid_capstyle": "butt"}
ADALINE = style.Look(color=style.ACCENT, lw=1.6, ls="--")


def six_flowers() -> datasets.Data:
    """Three petal widths of each species, picked from `widths()` so that they overlap."""
    X = np.array([[1.1], [1.4], [1.7], [1.5], [1.9], [2.3]])
    return replace(datasets.widths(), X=X, y=np.repeat([1, VIRGINICA], 3))


def likelihood() -> Panel:
    """Fit a sigmoid by hand, and watch the product of six probabilities."""

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        _width_axes(ax, (0.9, 2.5, -0.1, 1.1), "probability of virginica")
        key = [("σ(z)", style.BOUNDARY), ("probability given to the true label", BAR)]
        style.legend(figure, [*class_entries(datasets.SPECIES, [1, VIRGINICA]), *key])
        return ax

    def draw(ax: Axes, w: float, boundary: float, points: Cloud) -> Readout:
        x, y, b = points.X[:, 0], _labels(points.y), -w * boundary
        grid, p = np.linspace(0.9, 2.5, 300), sigmoid(w * x + b)
        ax.plot(grid, sigmoid(w * grid + b), **style.BOUNDARY)
        for width, label, height in zip(x, y, p):
            # A bar starts at the other label's level, so that its length is P(y | x).
            ax.plot([width, width], [1 - label, height], **BAR)
            middle, length = (1 - label + height) / 2, abs(1 - label - height)
            ax.text(width + 0.012, middle, f"{length:.2f}", color=style.ACCENT, clip_on=True)
        draw_points(ax, np.c_[x, y], points.y, size=9)
        ell = log_likelihood(y, w * x + b)
        numbers = {
            "intercept b": f"{b:z.2f}",
            "likelihood L": f"{np.exp(ell):.3g}",
            "its logarithm ℓ": f"{ell:.2f}",
        }
        return Readout(numbers, "L = np.exp(-sklearn.metrics.log_loss(y, p, normalize=False))")

    controls: dict[str, Control] = {
        "w": Slider("w", 0, 30, 2, 0.5),
        "boundary": Slider("boundary (cm)", 1, 2.4, 1.6, 0.01),
        "points": Points(six_flowers, height=_labels),
    }
    alt = (
        "A sigmoid over the petal widths of six flowers. A bar for each flower shows the "
        "probability that the model gives to its true species; the likelihood is their product."
    )
    return Panel(scenery, draw, controls, alt=alt)


def descent(step: int = 1) -> Panel:
    """Gradient descent, seen among the flowers, among the weights, and over time."""
    data = datasets.hard_pair()

    def scenery(figure: Figure) -> tuple[Axes, Axes, Axes]:
        flowers, weights, history = figure.subplots(1, 3)
        style.set_limits(flowers, FLOWER_VIEW, equal=True)
        style.label_axes(flowers, data.feature_names[0], data.feature_names[1], "the boundary")
        style.set_limits(weights, WEIGHT_VIEW, equal=True)
        style.label_axes(weights, "w₁", "w₂", "J at the current b")
        history.set_xscale("symlog", linthresh=1, linscale=0.3)
        history.set_xticks([0, 1, 10, 100, 500], ["0", "1", "10", "100", "500"])
        style.log_axis(history, "y")
        style.set_limits(history, (-0.2, 650, 1, 3000))
        style.label_axes(history, "step", "cost J", "J so far")
        history.set_box_aspect(1)
        key = [("start", style.GRIP | {"ms": 13}), ("path", PATH), ("equal cost", style.CONTOUR)]
        style.legend(figure, [*class_entries(data.class_names, data.y), *key])
        return flowers, weights, history

    def draw(
        axes: tuple[Axes, Axes, Axes],
        loss: str,
        eta: float,
        step: int,
        start: tuple[float, float],
        points: Cloud,
    ) -> Readout:
        flowers, weights, history = axes
        path, costs, gradient = _walk(points, loss, start, eta, step)
        w, b, y = path[-1, :2], path[-1, 2], _labels(points.y)
        draw_scores(flowers, on_grid(lambda x: x @ w + b, FLOWER_VIEW, 80), 1, VIRGINICA, full=4)
        draw_points(flowers, points.X, points.y, size=4.5)
        surface = on_grid(lambda W: _costs(loss, W @ points.X.T + b, y), WEIGHT_VIEW, 44)
        draw_level(weights, np.log(surface + 1e-9), *np.log(LEVELS[loss]), **style.CONTOUR)
        weights.plot(*path[:, :2].T, **PATH)
        weights.plot(*w, **style.DOT | {"mfc": style.INK})
        weights.plot(*start, **style.GRIP)
        history.plot(costs, **style.CURSOR)
        history.plot(step, costs[-1], **style.DOT | {"mfc": style.INK})
        numbers = {
            "cost J": f"{costs[-1]:.2f}",
            "gradient ‖∇J‖": f"{np.linalg.norm(gradient):.3g}",
            "accuracy": f"{np.mean((points.X @ w + b > 0) == y):.2f}",
            "steps uphill": f"{np.sum(np.diff(costs) > 1e-9)}",
            "w₁, w₂, b": ", ".join(f"{value:z.1f}" for value in path[-1]),
        }
        code = "LogisticRegression(C=np.inf).fit(X, y)  # the same cost, a faster solver"
        if loss == LOSSES[0]:
            return Readout(numbers, code)
        return Readout(numbers, note="A different cost: compare accuracies, not values of J.")

    controls: dict[str, Control] = {
        "step": Choice("step", STEPS, step, slider=True),
        "eta": LogSlider("η", 0.001, 1, 0.05),
        "loss": Choice("cost", LOSSES, LOSSES[0]),
        "start": Handle("start", (-10, -10), axes=1),
        "points": Points(lambda: data),
    }
    alt = (
        "Three views of gradient descent: the boundary between versicolor and virginica, the path "
        "of the two weights across the contours of the cost, and the cost after each step."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 310))


def far_flowers() -> Panel:
    """Adaline and logistic regression, when ten easy examples move away from the boundary."""
    data = datasets.widths()
    views: list[Limits] = [(0.5, 10.4, -0.3, 1.5), (1.25, 2.25, -0.3, 1.5)]

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        whole, close = figure.subplots(1, 2, width_ratios=[1.6, 1])
        _width_axes(whole, views[0], "label y, and each model's output")
        _width_axes(close, views[1], "", "close-up")
        key = [
            ("ten extra", style.marker(VIRGINICA, hollow=True, size=8)),
            ("Adaline, z", ADALINE),
            ("logistic regression, σ(z)", style.BOUNDARY),
        ]
        for ax in (whole, close):
            ax.axhline(0.5, color=style.GREY, lw=0.7, ls=":")
        style.legend(figure, [*class_entries(data.class_names, data.y), *key])
        return whole, close

    def draw(axes: tuple[Axes, Axes], extra: float, points: Cloud) -> Readout:
        X = np.vstack([points.X, np.full((10, 1), extra)])
        y = np.append(_labels(points.y), np.ones(10))
        # Least squares gives at once the line that Adaline's descent ends on.
        line = np.linalg.lstsq(with_ones(X), y)[0]
        *_, (logistic, _) = islice(newton_steps(X, y, 0, np.zeros(2), 1e-6), 25)
        for ax, view in zip(axes, views):
            grid = np.linspace(view[0], view[1], 400)
            ax.plot(grid, np.polyval(line, grid), **ADALINE)
            ax.plot(grid, sigmoid(np.polyval(logistic, grid)), **style.BOUNDARY)
            draw_points(ax, np.c_[points.X, _labels(points.y)], points.y, size=7)
            ax.plot(extra, 1, **style.marker(VIRGINICA, hollow=True, size=10), zorder=5)
        numbers = {}
        models = [("Adaline", line - [0, 0.5], ADALINE), ("logistic", logistic, style.BOUNDARY)]
        for name, (w, b), look in models:
            boundary = -b / w if abs(w) > 1e-9 else np.inf
            axes[1].plot([boundary] * 2, [-0.3, 0.5], **look | {"lw": 0.9, "marker": "o", "ms": 4})
            numbers[f"{name} boundary"] = f"{boundary:.2f} cm" if abs(boundary) < 100 else "–"
            numbers[f"{name} errors"] = f"{np.sum((w * X[:, 0] + b > 0) != y)}"
        code = "LinearRegression().fit(X, y), LogisticRegression(C=np.inf).fit(X, y)"
        return Readout(numbers, code)

    controls: dict[str, Control] = {
        "extra": Slider("extra width (cm)", 2, 10, 2.5, 0.1),
        "points": Points(lambda: data, height=_labels),
    }
    alt = (
        "Adaline's straight line and logistic regression's sigmoid, fitted to petal widths with "
        "ten extra virginica, and a close-up of where each crosses one half."
    )
    return Panel(scenery, draw, controls, alt=alt)


def squashed_cost(X: Array, y: Array) -> Cost:
    """Squared error through the sigmoid: ½Σ(p̂ − y)², with gradient Σ(p̂ − y)p̂(1 − p̂)x."""
    X = with_ones(X)

    def cost(theta: Array) -> tuple[float, Array]:
        p = expit(X @ theta)
        return (p - y) @ (p - y) / 2, ((p - y) * p * (1 - p)) @ X

    return cost


@lru_cache(maxsize=64)
def _walk(
    points: Cloud, loss: str, start: tuple[float, float], eta: float, steps: int
) -> tuple[Array, Array, Array]:
    """The path, its costs, and the gradient at its end."""
    cost = (logistic_cost if loss == LOSSES[0] else squashed_cost)(points.X, _labels(points.y))
    walk = descent_steps(cost, np.array([*start, 0.0]), eta)
    path, costs, gradients = zip(*islice(walk, steps + 1))
    return np.array(path), np.array(costs), gradients[-1]


def _costs(loss: str, Z: Array, y: Array) -> Array:
    """The cost of each row of scores."""
    if loss == LOSSES[0]:
        return (np.maximum(Z, 0) + np.log1p(np.exp(-np.abs(Z))) - y * Z).sum(axis=1)
    return ((expit(Z) - y) ** 2).sum(axis=1) / 2


def _labels(species: Array) -> Array:
    return 1.0 * (species == VIRGINICA)


def _width_axes(ax: Axes, view: Limits, y_name: str, title: str = "") -> None:
    style.set_limits(ax, view)
    style.label_axes(ax, "petal width (cm)", y_name, title)
    ax.set_yticks([0, 0.5, 1])
