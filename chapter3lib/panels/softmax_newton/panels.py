"""Panels for notebook 17: softmax, and Newton's method."""

from functools import cache, lru_cache
from itertools import combinations, islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import expit

import chapter3lib as c3

from ... import datasets
from ...algorithms.descent import Cost, descent_steps
from ...algorithms.linear_base import LinearClassifier
from ...algorithms.logistic_cost import hessian, log_loss
from ...algorithms.newton import Steps, newton_steps, solve
from ...live.computation import remembered
from ...live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider, Switch
from ...live.panel import Panel, Readout
from ...plotting import (
    Array,
    circle,
    class_entries,
    draw_path,
    draw_points,
    draw_regions,
    on_grid,
    style,
)
from ...plotting.lines import line_ends
from ...plotting.regions import curves_in
from ..common import IRIS_VIEW, LARGE, Computed

# From scores to probabilities

SUBSCRIPTS = "₀₁₂"
BAR = style.Look(lw=40, solid_capstyle="butt")


def apply_softmax(z0: float, z1: float, z2: float, shift: float, T: float) -> Computed:
    z = np.array([z0, z1, z2]) + shift
    powers = np.exp(z / T)  # these scores are too small to overflow
    p = powers / powers.sum()
    return (z, p), {
        "p̂₀": p[0],
        "p̂₁": p[1],
        "p̂₂": p[2],
        "(z₂ − z₁) / T": f"{(z2 - z1) / T:z.2f}",
        "p̂₂ / p̂₁": f"{p[2] / p[1]:.3g}",
    }


def scores() -> Panel:
    """Three scores, and the probabilities that softmax makes of them."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        before, after = figure.subplots(1, 2, width_ratios=[1, 1.6])
        style.set_up(before, (-0.6, 2.6, -10.5, 10.5), "", "score z + shift")
        style.set_up(after, (-0.6, 2.6, 0, 1.14), "", "probability p̂")
        before.axhline(0, **style.CONTOUR)
        before.set_yticks([-8, -4, 0, 4, 8])
        for ax in (before, after):
            ax.set_xticks(range(3), [f"{k}\n{name}" for k, name in enumerate(datasets.SPECIES)])
        return before, after

    def draw(axes: tuple[Axes, Axes], result: tuple[Array, Array], T: float) -> Readout:
        before, after = axes
        z, p = result
        _draw_bars(before, z, digits=1)
        _draw_bars(after, p, digits=3)
        return Readout(code=f"scipy.special.softmax(np.array({z.round(1).tolist()}) / {T:g})")

    controls: dict[str, Control] = {
        **{f"z{k}": Slider(f"z{SUBSCRIPTS[k]}", -4, 4, z, 0.1) for k, z in enumerate([-1, 1, 2])},
        "shift": Slider("shift", -4, 4, 0, 0.1),
        "T": LogSlider("temperature T", 0.1, 10, 1),
    }
    alt = (
        "Left: bars for the scores of three species, one of them negative. Right: bars for their "
        "softmax probabilities, which are positive and add up to 1."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 480), compute=apply_softmax)


def _draw_bars(ax: Axes, heights: Array, digits: int) -> None:
    """A bar for each class, with its height written just beyond its end."""
    for k, height in enumerate(heights):
        draw_path(ax, np.array([[k, 0], [k, height]]), **BAR, color=style.colour(k))
        text = f"{height:z.{digits}f}".replace("-", "−")
        beyond = (0, -9 if height < 0 else 8)  # points, so that it also suits a phone
        ax.annotate(text, (k, height), beyond, textcoords="offset points", ha="center", va="center")


# Softmax against one-vs-rest

SOFTMAX = style.Look(color=style.INK, lw=11, solid_capstyle="butt")
REST = SOFTMAX | {"color": "#aaaaaa"}
RAW = style.Look(ls="", marker="_", ms=16, mew=2, color=style.ACCENT, zorder=4)
REST_BOUNDARY = style.Look(color=style.ACCENT, lw=1.8, ls="--", zorder=3)
APART = 0.14  # each of a class's two bars is this far from its tick


@remembered
def fit_both(X: Array, y: Array, C: float) -> tuple[Any, Any]:
    softmax = c3.SoftmaxRegression(C=C).fit(X, y)
    one_vs_rest = c3.LogisticRegression(C=C).fit(X, y)
    return softmax, one_vs_rest


def compare_models(
    X: Array, y: Array, X_test: Array, y_test: Array, C: float, probe: tuple[float, float]
) -> Computed:
    """Both models' scores on the test flowers, and one-vs-rest's sigmoids at the star."""
    softmax, one_vs_rest = fit_both(X, y, C)
    numbers = {}
    for name, model in [("softmax", softmax), ("OvR", one_vs_rest)]:
        P = model.predict_proba(X_test)
        of_true_class = P[np.arange(len(P)), y_test]
        numbers[f"{name} accuracy"] = np.mean(P.argmax(axis=1) == y_test)
        numbers[f"{name} log-loss"] = -np.log(of_true_class).mean()
    star = np.round([probe], 2)
    sigmoids = c3.sigmoid(one_vs_rest.decision_function(star))[0]
    numbers["star's sigmoid sum"] = f"{sigmoids.sum():.2f}"
    return (softmax, one_vs_rest, star, sigmoids), numbers


def rivals() -> Panel:
    """Softmax's regions on Iris under one-vs-rest's boundaries, and what each says of a flower."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        data = datasets.iris()
        ax, bars = figure.subplots(1, 2, width_ratios=[1.7, 1])
        title = "Colours: softmax. Dashes: one-vs-rest"
        style.set_up(ax, IRIS_VIEW, "petal length", "petal width", title, equal=True)
        style.set_up(bars, (-0.5, 2.5, 0, 1.02), "", "probability", "At the star")
        bars.set_xticks(range(3), data.class_names)
        keys = [("softmax", SOFTMAX), ("one-vs-rest", REST), ("its sigmoid, before dividing", RAW)]
        style.legend(figure, [*class_entries(data.class_names, data.y), *keys])
        return ax, bars

    def draw(axes: tuple[Axes, Axes], result: Any, C: float, points: Cloud, draft: bool) -> Readout:
        ax, bars = axes
        softmax, one_vs_rest, star, sigmoids = result
        draw_regions(ax, _regions(softmax, 120 if draft else 360))
        _draw_boundaries(ax, one_vs_rest)
        draw_points(ax, points.X, points.y)
        draw_path(ax, star, **style.GRIP)
        for model, look, offset in [(softmax, SOFTMAX, -APART), (one_vs_rest, REST, APART)]:
            for k, p in enumerate(model.predict_proba(star)[0]):
                draw_path(bars, np.array([[k + offset, 0], [k + offset, p]]), **look)
        draw_path(bars, np.c_[np.arange(3) + APART, sigmoids], **RAW)
        code = f"LogisticRegression(C={C:g}), OneVsRestClassifier(LogisticRegression(C={C:g}))"
        return Readout(code=code)

    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.01, 100, 10),
        "probe": Handle("star", (0.3, -0.4)),
        "points": Points(datasets.iris),
    }
    alt = (
        "Left: softmax's regions on Iris in colour, and one-vs-rest's boundaries as dashed lines. "
        "Each has a region for versicolor in the middle. Right: bars for the probabilities that "
        "the two give to the flower at the star."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 540), compute=compare_models)


def _regions(model: LinearClassifier, cells: int) -> Array:
    return on_grid(lambda X: model.decision_function(X).argmax(axis=1), IRIS_VIEW, cells)


def _draw_boundaries(ax: Axes, model: LinearClassifier) -> None:
    """Two classes meet on the line where their scores are equal, unless the third is higher."""
    W, b = model.coef_, model.intercept_
    for j, k in combinations(range(len(W)), 2):
        if np.any(W[j] != W[k]):
            start, end = line_ends(ax, W[j] - W[k], b[j] - b[k])
            line = np.linspace(start, end, 1000)
            winners = (line @ W.T + b).argmax(axis=1)
            draw_path(ax, line[np.isin(winners, [j, k])], **REST_BOUNDARY)


# Gradient descent against Newton's method. With b held at 0, a plot can show every unknown.

Run = tuple[Array, Array]  # the weights at each step, and how far J is above its lowest value
NEAR = 1e-6  # a run has finished when J is this near its lowest value
LOST = 2000  # a run whose J is this high has diverged
MOST = 3000  # steps


@lru_cache(64)
def made_up_points(stretch: float) -> tuple[Array, Array]:
    y = np.arange(100) % 2
    X = np.random.RandomState(0).randn(100, 2) + (y[:, None] - 0.5)
    return X * [stretch, 1], y


def cost_at(stretch: float) -> Cost:
    """A function from w to the log-loss J and its gradient, with b = 0."""
    X, y = made_up_points(stretch)
    t = 2 * y - 1
    minus_tx = -t[:, None] * X  # made once, since a run may take thousands of steps

    def cost(w: Array) -> tuple[float, Array]:
        minus_tz = minus_tx @ w
        return np.logaddexp(0, minus_tz).sum(), expit(minus_tz) @ minus_tx  # expit is the sigmoid

    return cost


def curvature(stretch: float, w: Array) -> Array:
    """The Hessian, without b's row and column."""
    X, _ = made_up_points(stretch)
    return hessian(X, np.append(w, 0), lam=0)[:2, :2]


def safe_eta(stretch: float) -> float:
    """1 over the largest curvature anywhere, which is at w = 0."""
    return float(1 / np.linalg.eigvalsh(curvature(stretch, np.zeros(2))).max())


def full_steps(stretch: float, w: Array) -> Steps:
    """Newton's method with no line search."""
    cost = cost_at(stretch)
    while True:
        J, gradient = cost(w)
        yield w, J, gradient
        w = w - solve(curvature(stretch, w), gradient)


def searched_steps(stretch: float, w: Array) -> Steps:
    """Newton's method, with each step halved until the cost does not rise."""

    def full_step(w: Array, gradient: Array) -> Array:
        return solve(curvature(stretch, w), gradient)

    return newton_steps(cost_at(stretch), full_step, w)


@cache
def bottom() -> tuple[Array, float]:
    """The best weights before any stretch, and the lowest J, which no stretch changes."""
    steps = searched_steps(1, np.zeros(2))
    for _ in range(9):
        w, J, _ = next(steps)
    return w, J


def follow(steps: Steps) -> Run:
    """The weights at each step, and how far J is above its lowest value, until the run ends."""
    _, lowest = bottom()
    path, gaps = [], []
    for w, J, _ in islice(steps, MOST + 1):
        path.append(w)
        gaps.append(J - lowest)
        if not lowest + NEAR <= J < LOST:
            break
    return np.array(path), np.array(gaps)


@lru_cache(32)
def by_descent(stretch: float, start: tuple[float, float]) -> Run:
    return follow(descent_steps(cost_at(stretch), np.array(start), safe_eta(stretch)))


def by_newton(stretch: float, start: tuple[float, float], search: bool) -> Run:
    method = searched_steps if search else full_steps
    return follow(method(stretch, np.array(start)))


def steps_needed(gaps: Array) -> str:
    if gaps[-1] < NEAR:
        return str(len(gaps) - 1)
    return f"over {MOST}" if len(gaps) > MOST else "diverges"


def run_both(stretch: float, step: int, search: bool, start: tuple[float, float]) -> Computed:
    descent = by_descent(stretch, start)
    newton = by_newton(stretch, start, search)
    _, lowest = bottom()
    numbers = {}
    for name, (_, gaps) in [("descent", descent), ("Newton", newton)]:
        J = lowest + gaps[min(step, len(gaps) - 1)]
        numbers[f"{name}: J now"] = f"{J:.2f}" if J < LOST else f"over {LOST}"
        numbers[f"{name}: steps needed"] = steps_needed(gaps) if step > 0 else "?"
    eta = safe_eta(stretch)
    numbers["descent's η"] = f"{eta:.2g}"
    return (descent, newton, eta), numbers


STEPS = [*range(21), 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, MOST]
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
        weights, history = figure.subplots(1, 2, width_ratios=[1.65, 1])
        style.set_up(weights, (low, high, low, high), "w₁", "w₂", equal=True)
        history.set_xscale("symlog", linthresh=1, linscale=0.3)
        history.set_xticks([0, 1, 10, 100, 1000], ["0", "1", "10", "100", "1000"])
        style.log_axis(history, "y")
        style.set_up(history, (-0.3, 4000, FLOOR / 2, 2 * CEILING), "step", "J above its minimum")
        history.set_yticks([1e-6, 1e-4, 0.01, 1, 100, 1e4])
        history.axhline(NEAR, **FINISH)
        style.label_mark(history, (-0.1, NEAR), "finish", color=style.GREY)
        keys = [("start", style.GRIP | {"ms": 12}), ("descent", DESCENT), ("Newton", NEWTON)]
        keys += [("Newton's quadratic", BOWL), ("equal cost", style.CONTOUR), ("minimum", LOWEST)]
        style.legend(figure, keys)
        return weights, history

    def draw(
        axes: tuple[Axes, Axes],
        result: tuple[Run, Run, float],
        stretch: float,
        step: int,
        search: bool,
        start: tuple[float, float],
    ) -> Readout:
        weights, history = axes
        descent, newton, eta = result
        descent_path, newton_path = descent[0], newton[0]
        draw_path(weights, _contours() / [stretch, 1], **style.CONTOUR)
        draw_path(weights, bottom()[0][None] / [stretch, 1], **LOWEST)
        _draw_run(weights, history, descent, step, DESCENT)
        _draw_run(weights, history, newton, step, NEWTON)
        if step < len(newton_path) - 1:
            draw_path(weights, _bowl(stretch, newton_path[step]).clip(-1e3, 1e3), **BOWL)
        draw_path(weights, np.array([start]), **style.GRIP | {"zorder": 8})

        now, note = newton_path[: step + 1][-1], ""
        if now.min() < low or now.max() > high:
            note = "Newton's weights are outside the plot."
        elif not search and np.array_equal(newton_path, by_newton(stretch, start, True)[0]):
            note = (
                "From this start no full step raises the cost, so the line search changes nothing."
            )
        code = f"w - {eta:.2g} * gradient, w - np.linalg.solve(H, gradient)  # descent, Newton"
        finished = step >= max(len(descent_path), len(newton_path)) - 1
        return Readout(code=code, note=note, finished=finished)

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
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=run_both)


def _draw_run(weights: Axes, history: Axes, run: Run, step: int, look: style.Look) -> None:
    """One method's run as far as this step, on both plots."""
    path, gaps = (part[: step + 1] for part in run)
    marked = look | {"markevery": slice(40)}  # later steps are too close to tell apart
    draw_path(weights, _within_reach(path), **marked)
    draw_path(weights, _within_reach(path[-1:]), **look | NOW)
    draw_path(history, np.c_[range(len(gaps)), gaps.clip(FLOOR, CEILING)], **marked)


@cache
def _contours() -> Array:
    """Before any stretch. The grid is finest near the bottom, where the curves are small."""
    X, y = made_up_points(1)
    best, lowest = bottom()
    limits = (-3.5, 3.5, -3.5, 3.5)
    J = on_grid(lambda U: log_loss((best + np.sinh(U)) @ X.T, y).sum(axis=1), limits, 110)
    return best + np.sinh(curves_in(limits, J - lowest, 1, 4, 10, 20, 40, 80, 160, 320))


def _bowl(stretch: float, w: Array) -> Array:
    """The contour through w of J's quadratic approximation there. Newton aims for its centre."""
    H = curvature(stretch, w)
    _, gradient = cost_at(stretch)(w)
    step = solve(H, gradient)
    q, directions = np.linalg.eigh(H)
    radii = np.sqrt(abs(step @ gradient) / np.maximum(q, 1e-12))
    return w - step + (circle(600) * radii) @ directions.T


def _within_reach(path: Array) -> Array:
    """A point that is very far away is drawn nearer, in the same direction."""
    return path / np.maximum(1, np.abs(path).max(axis=1, keepdims=True) / 1e4)
