"""Panels for notebook 03: the likelihood, and descent on its negative logarithm."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from ... import datasets
from ...algorithms.descent import Cost, descent_steps
from ...algorithms.linear import with_ones
from ...algorithms.logistic import newton_path
from ...algorithms.logistic_cost import logistic_cost
from ...exercises.log_likelihood import nll_grad
from ...live.attempt import Attempt, Trial
from ...live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import (
    Array,
    Limits,
    class_entries,
    draw_level,
    draw_path,
    draw_points,
    draw_scores,
    on_grid,
    style,
)
from ..common import LARGE, Computed, out_of_view

VERSICOLOR, VIRGINICA = 1, 2
LOSSES = ("log-loss", "squared error of σ(z)")
YOUR_STEPS = [*range(21), 25, 30, 40, 50, 75, 100]
STEPS = [*YOUR_STEPS, 150, 200, 300, 400, 500]
FLOWER_VIEW: Limits = (-0.7, 2.0, -0.7, 2.0)
WEIGHT_VIEW: Limits = (-15, 35, -15, 35)
YOUR_VIEW: Limits = (-12, 12, -12, 12)
YOUR_HIGHEST = 20_000  # the top of the plot of J
RECENT = 30  # steps of the path that are drawn at full strength

DOTTED = style.Look(color=style.GREY, lw=1.2, ls=":")
BAR = style.Look(color=style.GREY, lw=9, alpha=0.5, solid_capstyle="butt")
CURVES = {
    VERSICOLOR: style.Look(color=style.colour(VERSICOLOR), lw=2.2, ls="--"),
    VIRGINICA: style.Look(color=style.colour(VIRGINICA), lw=2.2),
}
DROP = style.Look(lw=0.9, marker="o", ms=4, markevery=[1])  # from ½ down to the axis
ADALINE = style.Look(color=style.ACCENT, lw=1.6, ls="--")
PATH = style.CURSOR | {"marker": "o", "ms": 2.5, "lw": 1}
NOW = style.DOT | {"mfc": style.INK}
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.35, solid_capstyle="round")


# The likelihood of six flowers


def six_flowers() -> Any:
    """Three petal widths of each species, picked from `widths()` so that they overlap."""
    X = np.array([[1.1], [1.4], [1.7], [1.5], [1.9], [2.3]])
    y = np.array([1, 1, 1, 2, 2, 2])
    return SimpleNamespace(X=X, y=y, class_names=c3.datasets.SPECIES)


def measure_likelihood(X: Array, y: Array, w: float, boundary: float) -> Computed:
    b = -w * boundary

    def score(width: Array) -> Array:
        return w * width + b

    z = score(X[:, 0])
    virginica = y == 2  # here y holds the species: 1 is versicolor, 2 is virginica
    bars = np.where(virginica, c3.sigmoid(z), c3.sigmoid(-z))  # σ(−z) is 1 − σ(z)
    L = np.prod(bars)
    return (score, bars, L), {
        "intercept b": f"{b:z.2f}",
        "likelihood L": f"{L:.3g}",
        "its logarithm ℓ": f"{np.sum(np.log(bars)):.2f}",
    }


def likelihood(measure: Callable[..., Computed] = measure_likelihood) -> Panel:
    """Fit a sigmoid by hand, and watch the product of six probabilities."""
    widths = np.linspace(0.9, 2.5, 300)

    def scenery(figure: Figure, narrow: bool) -> tuple[Axes, int]:
        if narrow:
            figure.set_figheight(4.8)
        ax = figure.subplots()
        _width_axes(ax, (0.9, 2.5, -0.2 if narrow else -0.12, 1.1), "probability")
        ax.axhline(0, color=style.FAINT, lw=1)
        key = [("boundary", style.BOUNDARY), ("probability of the true species", BAR)]
        style.legend(figure, [*class_entries(datasets.SPECIES, CURVES), *key])
        return ax, 90 if narrow else 0  # on a phone, the bars' numbers fit only when turned

    def draw(
        scene: tuple[Axes, int], result: Any, w: float, boundary: float, points: Cloud
    ) -> Readout:
        ax, turn = scene
        score, bars, L = result
        x, z = points.X[:, 0], score(widths)
        _draw_curves(ax, widths, c3.sigmoid(z))
        for crossing in np.flatnonzero(np.diff(z > 0)):
            ax.plot([widths[crossing : crossing + 2].mean()] * 2, [0, 1], **style.BOUNDARY)
        for width, species, height in zip(x, points.y, bars):
            ax.plot([width, width], [0, height], **BAR | {"color": style.colour(species)})
            ax.text(
                width, -0.05, f"{height:.2f}", ha="center", va="top", rotation=turn, clip_on=True
            )
        draw_points(ax, np.c_[x, np.zeros(len(x))], points.y, size=11)
        usual = np.exp(c3.log_likelihood(labels(points.y), w * (x - boundary)))
        if not np.isclose(L, usual, atol=0):  # after an edit, the line of code would be false
            return Readout()
        return Readout(code=f"L = np.exp(c3.log_likelihood(y, {w:g} * (x - {boundary:g})))")

    controls: dict[str, Control] = {
        "w": Slider("w", 0, 30, 2, 0.5),
        "boundary": Slider("boundary (cm)", 1, 2.4, 1.6, 0.01),
        "points": Points(six_flowers),
    }
    alt = (
        "Six flowers along an axis of petal width, under two curves: the probability of virginica "
        "rises, and that of versicolor falls. Each flower has a bar that goes up to the curve "
        "of its true species. The likelihood is the product of the bars."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=measure)


def _draw_curves(ax: Axes, widths: Array, p: Array) -> None:
    """Each species' probability, named at the end where it is high."""
    ax.plot(widths, 1 - p, **CURVES[VERSICOLOR])
    ax.plot(widths, p, **CURVES[VIRGINICA])
    style.label_mark(ax, (widths[3], 1.01 - p[3]), "P(versicolor)")
    style.label_mark(ax, (widths[-4], 0.01 + p[-4]), "P(virginica)", ha="right")


# Gradient descent


def labels(species: Array) -> Array:
    """1 for a virginica, and 0 for any other flower."""
    return np.where(species == VIRGINICA, 1.0, 0.0)


def squared_error(X: Array, y: Array) -> Cost:
    """A function of θ that gives ½Σ(p̂ − y)², and its gradient Σ(p̂ − y)p̂(1 − p̂)x."""
    rows = np.column_stack([X, np.ones(len(X))])

    def cost(theta: Array) -> tuple[float, Array]:
        p = c3.sigmoid(rows @ theta)
        return np.sum((p - y) ** 2) / 2, ((p - y) * p * (1 - p)) @ rows

    return cost


def walk(cost: Cost, start: Array, eta: float, steps: int) -> tuple[Array, Array]:
    """θ and its cost: at the start, and after each step of θ ← θ − η∇J."""
    path, costs = [], []
    for theta, J, _ in islice(descent_steps(cost, start, eta), steps + 1):
        path.append(theta)
        costs.append(J)
    return np.array(path), np.array(costs)


def descend(
    X: Array, y: Array, loss: str, eta: float, step: int, start: tuple[float, float]
) -> Computed:
    # scikit-learn's solvers use other methods, so here is gradient descent itself.
    y = labels(y)
    cost = logistic_cost(X, y) if loss == "log-loss" else squared_error(X, y)
    path, costs = walk(cost, np.array([*start, 0.0]), eta, step)
    theta = path[-1]
    J, gradient = cost(theta)
    return (path, costs), {
        "cost J": f"{J:.2f}",
        "gradient ‖∇J‖": f"{np.linalg.norm(gradient):.3g}",
        "accuracy": f"{np.mean((X @ theta[:2] + theta[2] > 0) == y):.2f}",
        "steps uphill": np.sum(np.diff(costs) > 1e-9),
        "w₁, w₂, b": ", ".join(f"{value:z.1f}" for value in theta),
    }


def descent(step: int = 1) -> Panel:
    """Gradient descent, shown as the boundary, the path of the weights, and the cost so far."""
    data = datasets.hard_pair()

    @lru_cache(maxsize=1)
    def lowest(points: Cloud) -> float:
        return best_fit(points.X, labels(points.y))[1]

    def scenery(figure: Figure, narrow: bool) -> tuple[Axes, Axes, Axes]:
        if narrow:
            figure.set_figheight(8.6)
            flowers, weights, history = figure.subplots(3, 1, height_ratios=[1, 1, 0.6])
        else:
            grid = figure.add_gridspec(2, 2, width_ratios=[1.65, 1], height_ratios=[1.8, 1])
            flowers, weights, history = map(
                figure.add_subplot, [grid[:, 0], grid[0, 1], grid[1, 1]]
            )
        style.set_limits(flowers, FLOWER_VIEW, equal=True)
        style.label_axes(flowers, "petal length", "petal width", "the boundary")
        style.set_up(weights, WEIGHT_VIEW, "w₁", "w₂", "J at the current b", equal=True)
        _history_axes(history, 800, 3000, "J so far")
        key = [("start", style.GRIP | {"ms": 13}), ("path", PATH), ("now", NOW)]
        key += [("equal cost", style.CONTOUR), ("lowest log-loss", DOTTED)]
        style.legend(figure, [*class_entries(data.class_names, data.y), *key])
        return flowers, weights, history

    def draw(
        axes: tuple[Axes, Axes, Axes],
        result: Any,
        loss: str,
        eta: float,
        step: int,
        start: tuple[float, float],
        points: Cloud,
        draft: bool,
    ) -> Readout:
        flowers, weights, history = axes
        path, costs = result
        w, b = path[-1, :2], path[-1, 2]
        z = on_grid(lambda x: x @ w + b, FLOWER_VIEW, 80)
        draw_scores(flowers, z, 1, VIRGINICA, full=4)
        draw_points(flowers, points.X, points.y)
        _draw_cost_map(weights, loss, points.X, labels(points.y), b, draft)
        draw_path(weights, path[:-RECENT, :2], **style.CURSOR | {"lw": 1, "alpha": 0.55})
        draw_path(weights, path[-RECENT - 1 :, :2], **PATH)
        weights.plot(*w, **NOW)
        weights.plot(*start, **style.GRIP)
        history.plot(costs, **style.CURSOR)
        history.plot(step, costs[-1], **NOW)
        code = f"theta = theta - {eta:g} * gradient  # up to step {step}"
        if loss == LOSSES[0]:
            history.plot(history.get_xlim(), [lowest(points)] * 2, **DOTTED)
            return Readout(code=code, note=out_of_view(z))
        note = f"A different cost: compare accuracies, not values of J. {out_of_view(z)}"
        return Readout(code=code, note=note.strip())

    controls: dict[str, Control] = {
        "step": Choice("step", STEPS, step, slider=True, play=True),
        "eta": LogSlider("η", 0.001, 1, 0.05),
        "loss": Choice("cost", LOSSES, LOSSES[0]),
        "start": Handle("star", (-10, -10), axes=1),
        "points": Points(datasets.hard_pair),
    }
    alt = (
        "Three views of gradient descent: the boundary between versicolor and virginica, the path "
        "of the two weights across the contours of the cost, and the cost after each step."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 550), compute=descend)


def _history_axes(ax: Axes, last_step: int, highest: float, title: str) -> None:
    """Cost against step. Both scales are logarithmic, with a place for step 0."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.3)
    ax.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])
    style.log_axis(ax, "y")
    style.set_up(ax, (-0.5, last_step, 1, highest), "step", "", title)


def _draw_cost_map(ax: Axes, loss: str, X: Array, y: Array, b: float, draft: bool) -> None:
    """Contours of the cost over the two weights, with the intercept held at b."""

    def costs(W: Array) -> Array:
        Z = W @ X.T + b  # a row of scores for each pair of weights
        if loss == LOSSES[0]:
            return np.asarray(np.logaddexp(0, Z).sum(axis=1) - Z @ y)
        return np.asarray(((c3.sigmoid(Z) - y) ** 2).sum(axis=1) / 2)

    J = np.log1p(on_grid(costs, style.limits_of(ax), 24 if draft else 64))
    draw_level(ax, J, *np.linspace(J.min(), J.max(), 12)[1:-1], **style.CONTOUR)


# Descent on the learner's own gradient


@cache
def hard_flowers() -> tuple[Array, Array]:
    data = c3.datasets.hard_pair()
    return data.X, np.where(data.t == 1, 1, 0)


def cost_from(your_function: Callable[..., Any]) -> Cost:
    """Your function, with w and b in one vector θ."""
    X, y = hard_flowers()

    def cost(theta: Array) -> tuple[float, Array]:
        J, slopes_w, slope_b = your_function(theta[:2], theta[2], X, y)
        return J, np.append(slopes_w, slope_b).astype(float)

    return cost


def true_costs(path: Array) -> Array:
    X, y = hard_flowers()
    return np.array([-c3.log_likelihood(y, X @ theta[:2] + theta[2]) for theta in path])


def brief(J: float) -> str:
    return f"{J:.2f}" if abs(J) < 1e6 else f"{J:.3g}"


def compare_descents(your_function: Callable[..., Any], eta: float, step: int) -> Computed:
    X, y = hard_flowers()
    reference, reference_costs = walk(logistic_cost(X, y), np.zeros(3), eta, step)
    path, reported = walk(cost_from(your_function), np.zeros(3), eta, step)
    costs = true_costs(path)
    return (reference, reference_costs, path, costs), {
        "J as you report it": brief(reported[-1]),
        "true J": brief(costs[-1]),
        "steps uphill": np.sum(np.diff(costs) > 1e-9),
        "reference J": brief(reference_costs[-1]),
    }


def your_gradient(function: Any = nll_grad.answer) -> Panel:
    """Descend from zero along the slopes that `function` gives, beside the reference's descent."""
    attempt = Attempt(function, nll_grad.answer)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        weights, history = figure.subplots(1, 2, width_ratios=[1.65, 1])
        style.set_up(weights, YOUR_VIEW, "w₁", "w₂", "J at the reference's b", equal=True)
        _history_axes(history, 130, YOUR_HIGHEST, "the true J so far")
        key = [("yours", PATH), ("now", NOW), ("reference", GHOST), ("equal cost", style.CONTOUR)]
        style.legend(figure, key)
        return weights, history

    def draw(
        axes: tuple[Axes, Axes], result: Any, fault: str, step: int, eta: float, draft: bool
    ) -> Readout:
        weights, history = axes
        reference, reference_costs, path, costs = result
        _draw_cost_map(weights, LOSSES[0], *hard_flowers(), reference[-1, 2], draft)
        draw_path(weights, reference[:, :2], **GHOST)
        history.plot(reference_costs, **GHOST)
        code = f"w, b = w - {eta:g} * slopes_w, b - {eta:g} * slope_b  # up to step {step}"
        notes = []
        if fault:
            path = _path_before_the_fault(attempt, eta, step)
            if not len(path):
                return Readout(code=code)
            costs = true_costs(path)
            notes.append(f"Your path ends because your function failed at step {len(path)}.")
        draw_path(weights, path[:, :2], **PATH)
        weights.plot(*path[-1, :2], **NOW)
        history.plot(np.minimum(costs, YOUR_HIGHEST), **style.CURSOR)
        history.plot(len(costs) - 1, min(costs[-1], YOUR_HIGHEST), **NOW)
        if np.abs(path[-1, :2]).max() > YOUR_VIEW[1]:
            notes.append("Your weights are outside the picture.")
        return Readout(code=code, note=" ".join(notes))

    controls: dict[str, Control] = {
        "step": Choice("step", YOUR_STEPS, 20, slider=True, play=True),
        "eta": LogSlider("η", 0.001, 0.1, 0.05),
    }
    alt = (
        "Gradient descent on your function, over wide grey lines that show the reference. Left: "
        "the path of the two weights across the contours of the cost. Right: the cost at each step."
    )
    trial = Trial(compare_descents, attempt, ["J as you report it", "true J", "steps uphill"])
    return Panel(scenery, draw, controls, alt=alt, size=(820, 520), compute=trial)


def _path_before_the_fault(attempt: Attempt, eta: float, steps: int) -> Array:
    """With a wrong sign, J can rise for many steps before it overflows. Those steps are shown."""
    path = []

    def follow(function: Callable[..., Any]) -> None:
        for theta, _, _ in islice(descent_steps(cost_from(function), np.zeros(3), eta), steps + 1):
            path.append(theta)

    attempt.run(follow)
    return np.array(path)


# Adaline against logistic regression


def best_fit(X: Array, y: Array) -> tuple[Array, float]:
    """Logistic regression's θ and log-loss. Separable classes have no best, so stop at step 25."""
    path, costs, _ = newton_path(X, y, 0, np.zeros(X.shape[1] + 1), 24)
    return path[-1], costs[-1]


def fit_both(X: Array, y: Array, extra: float) -> Computed:
    X = np.vstack([X, np.full((10, 1), extra)])  # ten more virginica
    y = np.append(labels(y), np.ones(10))
    # Least squares gives at once the line that Adaline's descent ends on.
    adaline = np.linalg.lstsq(with_ones(X), y)[0]
    logistic, _ = best_fit(X, y)
    # A boundary is where the output is ½. For Adaline that is z = ½, and for the sigmoid z = 0.
    lines = {"Adaline": adaline - [0, 0.5], "logistic": logistic}
    boundaries, numbers = [], {}
    for name, (w, b) in lines.items():
        boundary = -b / w if abs(w) > 1e-9 else np.inf
        boundaries.append(boundary)
        numbers[f"{name} boundary"] = f"{boundary:.2f} cm" if abs(boundary) < 100 else "–"
        numbers[f"{name} errors"] = np.sum((w * X[:, 0] + b > 0) != y)
    overlap = X[y == 0].max() > X[y == 1].min() and X[y == 1].max() > X[y == 0].min()
    return (adaline, logistic, boundaries, overlap), numbers


def far_flowers() -> Panel:
    """Adaline and logistic regression, when ten easy examples move away from the boundary."""
    data = datasets.widths()
    views: list[Limits] = [(0.5, 11, -0.3, 1.5), (1.25, 2.25, -0.3, 1.5)]

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        whole, close = figure.subplots(1, 2, width_ratios=[1.7, 1])
        _width_axes(whole, views[0], "label y, and model output")
        _width_axes(close, views[1], "", "close-up")
        key = [
            ("Adaline, z", ADALINE),
            ("logistic regression, σ(z)", style.BOUNDARY),
        ]
        for ax in (whole, close):
            ax.axhline(0.5, **DOTTED)
        style.label_mark(whole, (10.9, 0.5), "output ½", ha="right")
        style.legend(figure, [*class_entries(data.class_names, data.y), *key])
        return whole, close

    def draw(axes: tuple[Axes, Axes], result: Any, extra: float, points: Cloud) -> Readout:
        adaline, logistic, boundaries, overlap = result
        for ax, view in zip(axes, views):
            grid = np.linspace(view[0], view[1], 400)
            ax.plot(grid, np.polyval(adaline, grid), **ADALINE)
            ax.plot(grid, c3.sigmoid(np.polyval(logistic, grid)), **style.BOUNDARY)
            draw_points(ax, np.c_[points.X, _spread(points.y)], points.y, size=4.5)
            ax.plot(extra, 1, **style.marker(VIRGINICA, size=11), zorder=5)
        axes[0].text(extra + 0.2, 0.78, "×10", clip_on=True)
        for boundary, look in zip(boundaries, [ADALINE, style.BOUNDARY]):
            axes[1].plot([boundary, boundary], [-0.3, 0.5], **look | DROP)
        code = "LinearRegression().fit(X, y)"
        if not overlap:
            note = "No overlap, so no best sigmoid: steeper is always better."
            return Readout(code=code, note=note)
        return Readout(code=f"{code}, LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)")

    controls: dict[str, Control] = {
        "extra": Slider("extra width (cm)", 2, 10, 2.5, 0.1),
        "points": Points(datasets.widths, height=_spread),
    }
    alt = (
        "Adaline's straight line and logistic regression's sigmoid, fitted to petal widths with "
        "ten extra virginica, and a close-up of where each crosses one half."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 520), compute=fit_both)


def _spread(species: Array) -> Array:
    """Heights a little to either side of each label, so that equal widths all show."""
    heights = labels(species)
    for kind in np.unique(species):
        heights[species == kind] += np.linspace(-0.13, 0.13, np.sum(species == kind))
    return heights


def _width_axes(ax: Axes, view: Limits, y_name: str, title: str = "") -> None:
    style.set_up(ax, view, "petal width (cm)", y_name, title)
    ax.set_yticks([0, 0.5, 1])
