"""Panels for notebook 05: the L2 penalty, and what C does to the weights."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.interpolate import RectBivariateSpline

from .. import datasets
from ..algorithms.logistic import regularization_path
from ..algorithms.logistic_cost import logistic_cost
from ..algorithms.sigmoid import logit, sigmoid
from ..live.controls import Choice, Cloud, Control, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import centres, on_grid
from ..plotting.lines import circle
from ..plotting.points import draw_points
from ..plotting.regions import draw_image, draw_level
from ..plotting.style import Array, Limits
from .common import IRIS_VIEW, data_axes

__all__ = ["path", "prior", "stretch", "touching"]

REST = "versicolor or not"
# Each problem's flowers, and the label of its positive class.
SETS: dict[str, tuple[Callable[[], datasets.Data], int]] = {
    REST: (datasets.iris, 1),
    "hard pair": (datasets.hard_pair, 2),
    "easy pair": (datasets.easy_pair, 1),
}
PATH_RANGES = {REST: (-4.0, 4.5), "hard pair": (-1.0, 13.0), "easy pair": (-1.0, 19.0)}
WEIGHT_VIEWS: dict[str, Limits] = {
    REST: (-3.2, 4.8, -3.5, 3.2),
    "hard pair": (-7.0, 12.0, -7.0, 9.0),
    "easy pair": (-6.0, 9.0, -5.6, 7.0),
}
NEUTRAL = len(style.PALETTE) - 1  # grey, for a negative class made of two species

ODDS = style.Look(color=style.GREY, lw=1, ls=":")
LENGTH = style.Look(color=style.INK, lw=1.6, ls="--")
WIDTH = style.Look(color=style.INK, lw=2)
NORM = style.Look(color=style.GREY, lw=3.5, alpha=0.35)
PENALTY = style.Look(color=style.ACCENT, lw=1.6)
TRACK = style.Look(color=style.GREY, lw=1.4, ls=":")


def stretch() -> Panel:
    """One separating line, with w and b multiplied by the same number."""
    flowers = datasets.easy_pair()
    w, b = _fit(flowers.X, flowers.y == 1, 1)
    unit, lengths = np.append(w, b) / np.linalg.norm(w), np.linspace(0, 20, 81)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        key = [("p̂ = ¼, ¾", ODDS), ("J", style.TEST), ("J + ½‖w‖²", PENALTY)]
        data_axes(ax, flowers, (-1.9, 1.1, -1.9, 1.1), key)
        style.log_axis(side, "y")
        style.set_limits(side, (0, 20.5, 1e-4, 1e3))
        style.label_axes(side, "length ‖w‖", "cost (logarithmic scale)")
        return ax, side

    def draw(axes: tuple[Axes, Axes], length: float, points: Cloud) -> Readout:
        (ax, side), cost = axes, logistic_cost(points.X, 1.0 * (points.y == 1))
        _draw_probabilities(ax, length * unit[:2], length * unit[2], 0, 1)
        draw_points(ax, points.X, points.y)
        # The curves stop where the cursor is, so that what lies ahead stays to be found.
        so_far = np.append(lengths[lengths < length], length)
        J = np.array([cost(r * unit)[0] for r in so_far])
        for curve, look in ((J, style.TEST), (J + so_far**2 / 2, PENALTY)):
            side.plot(so_far, curve, **look, marker="o", markevery=[-1])
        errors = np.sum((points.X @ unit[:2] + unit[2] > 0) != (points.y == 1))
        return Readout(
            {
                "training errors": f"{errors} of {len(points.y)}",
                "cost J": f"{J[-1]:.3g}",
                "½‖w‖²": f"{length**2 / 2:.1f}",
                "J + ½‖w‖²": f"{J[-1] + length**2 / 2:.1f}",
            }
        )

    controls: dict[str, Control] = {
        "length": Slider("‖w‖", 0.5, 20, 1.0, 0.5),
        "points": Points(lambda: flowers),
    }
    alt = (
        "Left: setosa and versicolor on either side of a fixed line, shaded by probability. "
        "Right: the cost, with and without a penalty, against the length of the weight vector."
    )
    return Panel(scenery, draw, controls, alt=alt)


def prior() -> Panel:
    """Prior, likelihood and posterior of one weight: the hard pair's petal width alone."""
    X, y = _problem("hard pair")
    X, ws = X[:, 1:], np.linspace(-5, 18, 576)
    J = lowest_cost(X, y, ws[:, None])
    alone = _fit(X, y, 1e9)[0][0]
    looks = {"prior": style.TRAIN, "likelihood": style.TEST, "posterior": PENALTY}

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        style.set_limits(ax, (ws[0], ws[-1], 0, 1.08))
        style.label_axes(ax, "weight of petal width", "height ÷ the curve's peak")
        style.legend(figure, list(looks.items()))
        return ax

    def draw(ax: Axes, lam: float, copies: int) -> Readout:
        penalty = lam * ws**2 / 2
        for cost, look in zip((penalty, copies * J, copies * J + penalty), looks.values()):
            ax.plot(ws, np.exp(cost.min() - cost), **look)
        peak = _fit(np.tile(X, (copies, 1)), np.tile(y, copies), 1 / lam)[0][0]
        ax.plot(peak, 1, **style.DOT)
        return Readout(
            {
                "prior variance 1/λ": f"{1 / lam:.3g}",
                "flowers": f"{copies * len(y)}",
                "likelihood's peak": f"{alone:.2f}",
                "posterior's peak": f"{peak:.2f}",
            }
        )

    controls: dict[str, Control] = {
        "lam": LogSlider("λ", 0.01, 100, 0.1),
        "copies": Slider("copies", 1, 20, 1),
    }
    alt = (
        "Three humps over one weight: the prior, centred on zero, the likelihood far to its "
        "right, and the posterior, whose peak lies between the two."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 330))


def path() -> Panel:
    """The probability map, beside each weight as a function of C."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes, Axes]:
        axes = figure.subplot_mosaic([["map", "all"], ["map", "all"], ["map", "zoom"]])
        key = [("p̂ = ¼, ¾", ODDS), ("w₁ (length)", LENGTH), ("w₂ (width)", WIDTH), ("‖w‖", NORM)]
        data_axes(axes["map"], SETS[data][0](), IRIS_VIEW, key)
        for ax, heights in ((axes["all"], PATH_RANGES[data]), (axes["zoom"], (-0.05, 0.05))):
            style.log_axis(ax)
            style.set_limits(ax, (6e-6, 1.6e5, *heights))
            ax.set_xticks([1e-4, 1e-2, 1, 1e2, 1e4])
            ax.axhline(0, color=style.FAINT, lw=1)
        style.label_axes(axes["all"], "", "weight")
        style.label_axes(axes["zoom"], "C", "magnified")
        return axes["map"], axes["all"], axes["zoom"]

    def draw(
        axes: tuple[Axes, Axes, Axes], C: float, data: str, points: Cloud, draft: bool
    ) -> Readout:
        (ax, *sides), positive = axes, SETS[data][1]
        y = points.y == positive
        w, b = _fit(points.X, y, C)
        _draw_probabilities(ax, w, b, NEUTRAL if data == REST else positive - 1, positive)
        draw_points(ax, points.X, points.y)
        # While a flower is on the move the path cannot be reused, so it gets fewer values of C.
        edited = not np.array_equal(points.X, _problem(data)[0])
        Cs, W = _path_of(points, positive, 16 if draft and edited else 101)
        for side in sides:
            for curve, look in ((np.hypot(*W.T), NORM), (W[:, 0], LENGTH), (W[:, 1], WIDTH)):
                side.plot(Cs, curve, **look)
            side.plot([C, C], side.get_ylim(), **style.CURSOR)
            side.plot([C, C], w, **style.DOT | {"ms": 7})
        numbers = {"λ = 1/C": 1 / C, "w₁": w[0], "w₂": w[1], "‖w‖": np.hypot(*w), "b": b}
        shown = {name: _number(value) for name, value in numbers.items()}
        return Readout(shown, _code(C, positive))

    controls: dict[str, Control] = {
        "C": LogSlider("C", 1e-5, 1e5, 1e-3),
        "data": Choice("data", list(SETS), REST),
        "points": Points(_flowers),
    }
    alt = (
        "Left: irises on a map of the model's probabilities. Right: the two weights and the "
        "length of w against C, with a cursor, and below it the region near zero, magnified."
    )
    return Panel(scenery, draw, controls, alt=alt)


def touching() -> Panel:
    """The plane of the two weights, where a contour of J touches a circle of the penalty."""

    def scenery(figure: Figure, data: str) -> Axes:
        ax, J = figure.subplots(), _cost_grid(data)
        style.set_limits(ax, WEIGHT_VIEWS[data], equal=True)
        style.label_axes(ax, "w₁ (petal length)", "w₂ (petal width)")
        levels = J.min() + np.geomspace(0.003, 0.7, 9) * np.ptp(J)
        draw_level(ax, J, *levels, color=style.FAINT, lw=1)
        W, _ = regularization_path(*_problem(data), np.geomspace(1e-4, 1e5, 70))
        ax.plot(*W.T, **TRACK)
        ax.plot(0, 0, "+", color=style.INK)
        key = [
            ("contours of J", style.Look(color=style.FAINT, lw=1.5)),
            ("same J as the fit", style.BOUNDARY),
            ("same ‖w‖ as the fit", PENALTY),
            ("the fit", style.DOT),
            ("the path", TRACK),
        ]
        style.legend(ax, key)
        return ax

    def draw(ax: Axes, C: float, data: str) -> Readout:
        X, y = _problem(data)
        w, b = _fit(X, y, C)
        J, gradient = logistic_cost(X, y)(np.append(w, b))
        radius = np.hypot(*w)
        draw_level(ax, _cost_grid(data), J, **style.BOUNDARY)
        ax.plot(*radius * circle(360).T, **PENALTY)
        ax.plot(*w, **style.DOT | {"ms": 7})
        numbers = {
            "radius ‖w‖": _number(radius),
            "cost J": _number(J),
            "data's pull −∇J": f"({', '.join(map(_number, -gradient[:2]))})",
            "penalty's pull −λw": f"({', '.join(map(_number, -w / C))})",
        }
        return Readout(numbers, _code(C, SETS[data][1]))

    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.01, 10, 0.3),
        "data": Choice("data", list(SETS), "hard pair"),
    }
    alt = (
        "The plane of the two weights. A circle about the origin touches one contour of the "
        "cost at a single point, the fitted weights, which lies on the dotted path."
    )
    return Panel(scenery, draw, controls, alt=alt)


def lowest_cost(X: Array, y: Array, W: Array) -> Array:
    """J for each row of weights in W, each with the intercept that suits it best.

    At that intercept the mean of p̂ is the mean of y. It rises with b, so bisection finds it.
    """
    z = W @ X.T
    low, high = logit(y.mean()) - z.max(axis=1), logit(y.mean()) - z.min(axis=1)
    for _ in range(20):
        b = (low + high) / 2
        above = sigmoid(z + b[:, None]).mean(axis=1) > y.mean()
        low, high = np.where(above, low, b), np.where(above, b, high)
    return np.asarray(np.logaddexp(0, (1 - 2 * y) * (z + b[:, None])).sum(axis=1))


@cache
def _cost_grid(data: str) -> Array:
    """`lowest_cost` over the view. It is smooth, so a spline fills in a coarse grid."""
    view, (X, y) = WEIGHT_VIEWS[data], _problem(data)
    coarse = on_grid(lambda W: lowest_cost(X, y, W), view, 60)
    box = [*view[2:], *view[:2]]
    spline = RectBivariateSpline(*centres(view, 60)[::-1], coarse, bbox=box, kx=5, ky=5)
    return np.asarray(spline(*centres(view, 400)[::-1]))


@cache
def _flowers(data: str) -> datasets.Data:
    return SETS[data][0]()


def _problem(data: str) -> tuple[Array, Array]:
    return _flowers(data).X, 1 * (_flowers(data).y == SETS[data][1])


def _fit(X: Array, y: Array, C: float) -> tuple[Array, float]:
    W, b = regularization_path(X, y, [C])
    return W[0], b[0]


@lru_cache(maxsize=8)
def _path_of(points: Cloud, positive: int, count: int) -> tuple[Array, Array]:
    Cs = np.geomspace(1e-5, 1e5, count)
    return Cs, regularization_path(points.X, points.y == positive, Cs)[0]


def _draw_probabilities(ax: Axes, w: Array, b: float, negative: int, positive: int) -> None:
    """White where p̂ = ½, deepening to a class's colour as the model grows sure of it."""
    p = sigmoid(on_grid(lambda spots: spots @ w + b, style.limits_of(ax), 140))
    strengths = np.linspace(0, 0.4, 64)
    colours = np.vstack([style.tint(negative, strengths[::-1]), style.tint(positive, strengths)])
    draw_image(ax, colours, np.round(127 * p).astype(np.intp))
    draw_level(ax, p, 0.5, **style.BOUNDARY)
    draw_level(ax, p, 0.25, 0.75, **ODDS)


def _number(value: float) -> str:
    """Three significant digits, never in scientific notation."""
    return np.format_float_positional(value, 3, fractional=False, trim="-").replace("-", "−")


def _code(C: float, positive: int) -> str:
    return f'LogisticRegression(C={C:g}, solver="newton-cg", tol=1e-12).fit(X, y == {positive})'
