"""Panels for notebook 05: the L2 penalty, and what C does to the weights."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.interpolate import RectBivariateSpline
from sklearn.pipeline import Pipeline

import chapter3lib as c3

from .. import datasets
from ..algorithms.logistic_cost import logistic_cost
from ..live.code import code_of
from ..live.computation import Computation
from ..live.controls import Choice, Cloud, Control, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    centres,
    circle,
    draw_arrow,
    draw_image,
    draw_level,
    draw_path,
    draw_points,
    on_grid,
    style,
)
from .common import IRIS_VIEW, LARGE, Computed, data_axes, data_beside, is_like, out_of_view

__all__ = ["path", "prior", "stretch", "touching"]

REST = "versicolor or not"
SETS = {REST: datasets.iris, "hard pair": datasets.hard_pair, "easy pair": datasets.easy_pair}
POSITIVE = {REST: 1, "hard pair": 2, "easy pair": 1}  # the label of each one's positive class
WEIGHT_VIEWS: dict[str, Limits] = {
    REST: (-3.2, 4.8, -3.5, 3.2),
    "hard pair": (-7.0, 12.0, -7.0, 9.0),
    "easy pair": (-6.0, 9.0, -5.6, 7.0),
}
PATH_RANGES = {REST: (-4.0, 4.5), "hard pair": (-1.0, 13.0), "easy pair": (-1.0, 19.0)}
NEUTRAL = len(style.PALETTE) - 1  # grey, for a negative class made of two species

ODDS = style.Look(color=style.GREY, lw=1, ls=":")
LENGTH = style.Look(color=style.colour(7), lw=1.6, ls="--")
WIDTH = style.Look(color=style.ACCENT, lw=2)
NORM = style.Look(color=style.GREY, lw=3.5, alpha=0.35)
PENALTY = style.Look(color=style.ACCENT, lw=1.6)
LEVELS = style.Look(color="#aaaaaa", lw=0.9)
DATA_PULL = style.Look(color=style.colour(2), lw=2)
PENALTY_PULL = style.Look(color=style.colour(7), lw=2)
MAP_KEY = [("boundary", style.BOUNDARY), ("p̂ = ¼, ¾", ODDS)]
TRACK = style.Look(color=style.GREY, lw=1.4, ls=":")


@cache
def problem(data: str) -> tuple[Array, Array]:
    """The flowers, and their labels as 0 and 1."""
    flowers = SETS[data]()
    return flowers.X, np.where(flowers.y == POSITIVE[data], 1, 0)


def fit_weights(X: Array, y: Array, C: float) -> tuple[Array, float]:
    # Where the cost is flat, scikit-learn's default solver and tol stop short of this fit.
    model = c3.LogisticRegression(C=C).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def lowest_cost(X: Array, y: Array, W: Array) -> Array:
    """J for each row of weights in W, each with the intercept that suits it best.

    At that intercept the mean of p̂ is the mean of y. It rises with b, so bisection finds it.
    """
    z = W @ X.T
    low, high = c3.logit(y.mean()) - z.max(axis=1), c3.logit(y.mean()) - z.min(axis=1)
    for _ in range(20):
        b = (low + high) / 2
        above = c3.sigmoid(z + b[:, None]).mean(axis=1) > y.mean()
        low, high = np.where(above, low, b), np.where(above, b, high)
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * (z + b[:, None])).sum(axis=1))


# Stretching one line


@cache
def unit_line() -> tuple[Array, float]:
    """A line that separates the easy pair, scaled so that ‖w‖ = 1."""
    flowers = c3.datasets.easy_pair()
    w, b = fit_weights(flowers.X, flowers.y, 1)
    length = float(np.linalg.norm(w))
    return w / length, b / length


def stretch_line(X: Array, y: Array, length: float) -> Computed:
    w, b = unit_line()
    z = X @ w + b
    # The curves stop at this length, so that what lies ahead stays to be found.
    lengths = np.append(np.arange(0, length, 0.25), length)
    J = np.array([-c3.log_likelihood(y, factor * z) for factor in lengths])
    penalty = lengths**2 / 2
    return (length * w, length * b, lengths, J, penalty), {
        "training errors": f"{np.sum((z > 0) != y)} of {len(y)}",
        "cost J": f"{J[-1]:.3g}",
        "½‖w‖²": f"{penalty[-1]:.1f}",
        "J + ½‖w‖²": f"{J[-1] + penalty[-1]:.1f}",
    }


def stretch() -> Panel:
    """One separating line, with w and b multiplied by the same number."""
    flowers = datasets.easy_pair()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = data_beside(figure, flowers, (-1.9, 1.1, -1.9, 1.1), MAP_KEY)
        style.log_axis(side, "y")
        style.set_limits(side, (0, 35, 1e-4, 1e3))
        side.set_xticks(range(0, 21, 5))
        style.label_axes(side, "length ‖w‖", "cost (logarithmic scale)")
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, length: float, points: Cloud) -> None:
        ax, side = axes
        w, b, lengths, J, penalty = result
        _draw_probabilities(ax, _probabilities(ax, w, b), 0, 1)
        draw_points(ax, points.X, points.y)
        curves = [("J", J, style.TEST, -9), ("J + ½‖w‖²", J + penalty, PENALTY, 13)]
        for name, curve, look, rise in curves:
            side.plot(lengths, curve, **look, marker="o", markevery=[-1])
            height = np.clip(curve[-1], 1e-3, 100)
            # Moved right of the dot and off its level, since the two dots can be close together.
            side.annotate(
                name,
                (length, height),
                (7, rise),
                textcoords="offset points",
                color=look["color"],
                va="center",
            )

    controls: dict[str, Control] = {
        "length": Slider("‖w‖", 0.5, 20, 1.0, 0.5),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Left: setosa and versicolor on either side of a fixed line, shaded by probability. "
        "Right: the cost, with and without a penalty, against the length of the weight vector."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=stretch_line)


# Bayes' rule for one weight


@cache
def petal_widths() -> tuple[Array, Array]:
    flowers = c3.datasets.hard_pair()
    return flowers.X[:, 1:], np.where(flowers.y == 2, 1, 0)


@cache
def likelihood_peak() -> float:
    X, y = petal_widths()
    w, _ = fit_weights(X, y, C=1e9)  # almost no penalty
    return float(w[0])


def find_peaks(lam: float, copies: int) -> Computed:
    X, y = petal_widths()
    X, y = np.tile(X, (copies, 1)), np.tile(y, copies)
    w, _ = fit_weights(X, y, C=1 / lam)
    return (likelihood_peak(), w[0]), {
        "prior variance 1/λ": f"{1 / lam:.3g}",
        "flowers": len(y),
        "likelihood's peak": f"{likelihood_peak():.2f}",
        "posterior's peak": f"{w[0]:.2f}",
    }


def prior() -> Panel:
    """Prior, likelihood and posterior of one weight: the hard pair's petal width alone."""
    ws = np.linspace(-5, 18, 576)
    J = lowest_cost(*petal_widths(), ws[:, None])

    def scenery(figure: Figure, narrow: bool) -> Axes:
        if narrow:
            figure.set_figheight(3.8)  # room for two rows of names above the peaks
        ax = figure.subplots()
        limits = (ws[0], ws[-1], 0, 1.16)
        style.set_up(ax, limits, "weight of petal width", "density ÷ its peak")
        style.label_mark(ax, (0, 1.01), "prior", ha="center", color=style.GREY)
        style.label_mark(ax, (likelihood_peak(), 1.01), "likelihood", ha="center")
        return ax

    def draw(ax: Axes, result: Any, lam: float, copies: int) -> None:
        alone, peak = result
        penalty = lam * ws**2 / 2
        costs = [penalty, copies * J, copies * J + penalty]
        for cost, look in zip(costs, [style.TRAIN, style.TEST, PENALTY]):
            ax.plot(ws, np.exp(cost.min() - cost), **look)
        ax.plot([alone, alone], [0, 1], **style.TEST | {"lw": 0.6})
        ax.plot([peak, peak], [0, 1], **PENALTY | {"lw": 0.6})
        ax.plot(peak, 1, **style.DOT)
        style.label_mark(ax, (peak, 1.07), "posterior", ha="center", color=style.ACCENT)

    controls: dict[str, Control] = {
        "lam": LogSlider("λ", 0.01, 100, 0.1),
        "copies": Slider("copies", 1, 20, 1),
    }
    alt = (
        "Three curves over one weight: the prior, centred on zero, the likelihood far to its "
        "right, and the posterior, whose peak lies between the two."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=find_peaks)


# The path


def fit_logistic(X: Array, y: Array, C: float, data: str) -> Computed:
    positive = 2 if data == "hard pair" else 1  # 2 is virginica, and 1 is versicolor
    logistic = c3.LogisticRegression(C=C)
    model = logistic.fit(X, y == positive)
    w, b = logistic.coef_[0], logistic.intercept_[0]

    def short(value: Any) -> str:
        return np.format_float_positional(value, 3, fractional=False, trim="-")

    return model, {
        "λ = 1/C": short(1 / logistic.C),
        "w₁": short(w[0]),
        "w₂": short(w[1]),
        "‖w‖": short(np.linalg.norm(w)),
        "b": short(b),
    }


def path(fit: Callable[..., Computed] = fit_logistic) -> Panel:
    """The probability map, beside each weight as a function of C."""

    @lru_cache(maxsize=512)
    def edited_weights(C: float, data: str, points: Cloud) -> Array:
        return _weights_of(Computation(fit)({"C": C, "data": data, "points": points}).result)

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes, Axes]:
        axes = figure.subplot_mosaic([["map", "all"], ["map", "zoom"]], width_ratios=[1.65, 1])
        key = [*MAP_KEY, ("w₁ (length)", LENGTH), ("w₂ (width)", WIDTH), ("‖w‖", NORM)]
        data_axes(axes["map"], SETS[data](), IRIS_VIEW, key)
        for ax, heights in ((axes["all"], PATH_RANGES[data]), (axes["zoom"], (-0.05, 0.05))):
            style.log_axis(ax)
            style.set_limits(ax, (6e-6, 1.6e5, *heights))
            ax.set_xticks([1e-4, 1e-2, 1, 1e2, 1e4])
            ax.axhline(0, color=style.FAINT, lw=1)
        style.label_axes(axes["all"], "", "weight")
        style.label_axes(axes["zoom"], "C", "magnified")
        return axes["map"], axes["all"], axes["zoom"]

    def draw(
        axes: tuple[Axes, Axes, Axes], result: Any, C: float, data: str, points: Cloud, draft: bool
    ) -> Readout:
        ax, whole, zoom = axes
        model, positive = result, POSITIVE[data]
        usual = _is_usual(model, points.X, points.y == positive, C)
        if usual:
            p = _probabilities(ax, model.coef_[0], model.intercept_[0])
        else:
            p = _probabilities_from(ax, model)
        _draw_probabilities(ax, p, NEUTRAL if data == REST else positive - 1, positive)
        draw_points(ax, points.X, points.y)
        # While a flower is on the move the path cannot be reused, so it gets fewer values of C.
        moving = draft and not np.array_equal(points.X, points.original)
        Cs = np.geomspace(1e-5, 1e5, 16 if moving else 101)
        behind = Cs < C  # the path stops at C, so that what lies ahead stays to be found
        if usual:
            earlier = list(_usual_path(points, positive, len(Cs))[behind])
        else:
            earlier = [edited_weights(each, data, points) for each in Cs[behind]]
        Cs, W = np.append(Cs[behind], C), np.array([*earlier, _weights_of(model)])
        draw_path(whole, np.c_[Cs, np.hypot(*W.T)], **NORM)
        for side in (whole, zoom):
            for weight, look in zip(W.T, (LENGTH, WIDTH)):
                draw_path(side, np.c_[Cs, weight], **look, marker="o", markevery=[-1])
        if note := out_of_view(p - 0.5):
            note += f" Across the map, p̂ averages {p.mean():.2f}."
        if usual:
            return Readout(code=_fit_line(C, data), note=note)
        if is_like(model, c3.LogisticRegression(C=C)):  # fitted to other data, which no line gives
            return Readout(note=note)
        return Readout(code=f"{code_of(model)}.fit(X, y == {positive})", note=note)

    controls: dict[str, Control] = {
        "C": LogSlider("C", 1e-5, 1e5, 1e-3),
        "data": Choice("data", list(SETS), REST),
        "points": Points(SETS),
    }
    alt = (
        "Left: irises on a map of the model's probabilities. Right: the two weights and the "
        "length of w up to the current C, and below it the region near zero, magnified."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit)


def _is_usual(model: Any, X: Array, y: Array, C: float) -> bool:
    """Is it the lesson's model, fitted to these points? Then the penalized cost has no slope."""
    if not is_like(model, c3.LogisticRegression(C=C)) or model.coef_.shape != (1, 2):
        return False
    _, gradient = logistic_cost(X, y, 1 / C)(np.append(model.coef_, model.intercept_))
    return bool(np.abs(gradient).max() < 1e-6)


@lru_cache(maxsize=8)
def _usual_path(points: Cloud, positive: int, count: int) -> Array:
    """Quicker than separate fits, since each one starts from the one before it."""
    Cs = np.geomspace(1e-5, 1e5, count)
    return c3.regularization_path(points.X, points.y == positive, Cs)[0]


def _weights_of(model: Any) -> Array:
    """NaN, which draws nothing, if the model does not have two weights."""
    last = model[-1] if isinstance(model, Pipeline) else model
    w = np.ravel(getattr(last, "coef_", []))
    return w if len(w) == 2 else np.full(2, np.nan)


# The plane of the weights


def short(value: Any) -> str:
    """Three significant digits, never in scientific notation."""
    return np.format_float_positional(value, 3, fractional=False, trim="-")


def measure_pulls(C: float, data: str) -> Computed:
    X, y = problem(data)
    w, b = fit_weights(X, y, C)
    z = X @ w + b
    J = -c3.log_likelihood(y, z)
    data_pull = (y - c3.sigmoid(z)) @ X
    penalty_pull = -w / C
    return (w, J, data_pull, penalty_pull), {
        "radius ‖w‖": short(np.linalg.norm(w)),
        "cost J": short(J),
        "data's pull −∇J": f"({short(data_pull[0])}, {short(data_pull[1])})",
        "penalty's pull −λw": f"({short(penalty_pull[0])}, {short(penalty_pull[1])})",
    }


def touching() -> Panel:
    """The plane of the two weights, where a contour of J touches a circle of the penalty."""

    def scenery(figure: Figure, data: str) -> Axes:
        ax, J = figure.subplots(), _cost_grid(data)
        style.set_up(ax, WEIGHT_VIEWS[data], "w₁ (petal length)", "w₂ (petal width)", equal=True)
        levels = J.min() + np.geomspace(0.003, 0.7, 9) * np.ptp(J)
        draw_level(ax, J, *levels, **LEVELS)
        W, _ = c3.regularization_path(*problem(data), np.geomspace(1e-4, 1e5, 70))
        ax.plot(*W.T, **TRACK)
        if data != "easy pair":  # whose path has no end
            ax.plot(*W[-1], "s", color=style.GREY, ms=4)
            ax.annotate("no penalty", W[-1], (4, 7), textcoords="offset points", ha="right")
        ax.plot(0, 0, "+", color=style.INK)
        key = [
            ("contours of J", LEVELS),
            ("same J as the fit", style.BOUNDARY),
            ("same ‖w‖ as the fit", PENALTY),
            ("the fit", style.DOT),
            ("the path", TRACK),
            ("data's pull", DATA_PULL),
            ("penalty's pull", PENALTY_PULL),
        ]
        style.legend(ax, key)
        return ax

    def draw(ax: Axes, result: Any, C: float, data: str) -> Readout:
        w, J, data_pull, penalty_pull = result
        radius = np.hypot(*w)
        draw_level(ax, _cost_grid(data), J, **style.BOUNDARY)
        ax.plot(*radius * circle(360).T, **PENALTY)
        ax.plot(*w, **style.DOT | {"ms": 7})
        scale = 0.13 * np.ptp(ax.get_xlim()) * C / radius  # one for both, to fit the picture
        for pull, look in ((data_pull, DATA_PULL), (penalty_pull, PENALTY_PULL)):
            draw_arrow(ax, tuple(w), tuple(w + scale * pull), look["color"], width=look["lw"])
        return Readout(code=_fit_line(C, data))

    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.01, 10, 0.3),
        "data": Choice("data", list(SETS), "hard pair"),
    }
    alt = (
        "The plane of the two weights. A circle about the origin touches one contour of the "
        "cost at a single point, the fitted weights, which lies on the dotted path."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=measure_pulls)


@cache
def _cost_grid(data: str) -> Array:
    """`lowest_cost` over the view. It is smooth, so a spline fills in a coarse grid."""
    view = WEIGHT_VIEWS[data]
    X, y = problem(data)
    coarse = on_grid(lambda W: lowest_cost(X, y, W), view, 60)
    box = [*view[2:], *view[:2]]
    spline = RectBivariateSpline(*centres(view, 60)[::-1], coarse, bbox=box, kx=5, ky=5)
    return np.asarray(spline(*centres(view, 400)[::-1]))


# What the pictures share


def _fit_line(C: float, data: str) -> str:
    """The default solver and tol stop early where the cost is flat."""
    model = f'LogisticRegression(C={C:g}, solver="newton-cholesky", tol=1e-12)'
    return f"{model}.fit(X, y == {POSITIVE[data]})"


def _probabilities(ax: Axes, w: Array, b: float) -> Array:
    return np.asarray(c3.sigmoid(on_grid(lambda spots: spots @ w + b, style.limits_of(ax), 140)))


def _probabilities_from(ax: Axes, model: Any) -> Array:
    """For any classifier. One that gives no probabilities is drawn as sure of every answer."""
    if hasattr(model, "predict_proba"):
        return on_grid(lambda spots: model.predict_proba(spots)[:, 1], style.limits_of(ax), 140)
    return on_grid(model.predict, style.limits_of(ax), 140).astype(float)


def _draw_probabilities(ax: Axes, p: Array, negative: int, positive: int) -> None:
    """White where p̂ = ½, deepening to a class's colour as the model grows sure."""
    strengths = np.linspace(0, 0.4, 64)
    colours = np.vstack([style.tint(negative, strengths[::-1]), style.tint(positive, strengths)])
    draw_image(ax, colours, np.round(127 * p).astype(np.intp))
    draw_level(ax, p, 0.5, **style.BOUNDARY)
    draw_level(ax, p, 0.25, 0.75, **ODDS)
