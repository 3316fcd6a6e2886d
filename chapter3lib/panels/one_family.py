"""Panels for notebook 20: losses, the Bayes error and learning curves."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from scipy import special
from sklearn import config_context
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import chapter3lib as c3

from ..algorithms import sgd
from ..algorithms.sigmoid import sigmoid
from ..datasets import Data
from ..live.code import code_of
from ..live.computation import remembered
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider, Switch
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    circle,
    draw_image,
    draw_line,
    draw_path,
    draw_points,
    joined,
    label_grid,
    on_grid,
    style,
)
from ..plotting.marks import OUT_OF_VIEW
from ..plotting.regions import curves_in, tints
from .common import LARGE, Computed, data_axes, out_of_view

__all__ = ["learning_curves", "outlier", "two_gaussians"]


# One linear model under four losses, and how hard each point pulls on it

LOSSES: dict[str, Callable[[Array], Array]] = {
    "squared": lambda tz: (1 - tz) ** 2 / 2,
    "log": sgd.LOSSES["log_loss"],
    "hinge": sgd.LOSSES["hinge"],
    "perceptron": lambda tz: np.maximum(0, -tz),
}
NEAR_VIEW: Limits = (-7.5, 7.5, -6.6, 6.6)
WIDE_VIEW: Limits = (-8, 17, -11, 11)  # of the same shape
LARGEST_TZ = 4  # that the small plots show
TZ = np.linspace(-LARGEST_TZ, LARGEST_TZ, 801)
BEFORE = style.Look(color=style.GREY, lw=5, alpha=0.3, solid_capstyle="butt")
PULL = style.Look(color=style.ACCENT, lw=0.9)
BACK = PULL | {"ls": (0, (2, 1.5))}
ORANGE_STAR = style.GRIP | {"mfc": style.colour(1), "mec": style.INK, "mew": 0.8}


def clouds() -> Data:
    """Twenty points that a line separates."""
    y = np.arange(20) % 2
    X = np.random.RandomState(13).randn(20, 2) * [0.7, 1.6] + np.outer(2 * y - 1, [1.4, 0])
    return c3.datasets.Data(X.round(1), y, X[:0], y[:0], class_names=("t = −1", "t = +1"))


def linear_model(loss: str, C: float) -> Any:
    if loss == "squared":
        return RidgeClassifier(alpha=1 / C)
    if loss == "log":
        return c3.LogisticRegression(C=C)
    if loss == "hinge":
        return c3.SVC(kernel="linear", C=C, tol=1e-8)
    return c3.Perceptron()


def pull(loss: str, tz: Array) -> Array:
    """The slope of the loss, with its sign reversed."""
    if loss == "squared":
        return 1 - tz
    if loss == "log":
        return c3.sigmoid(-tz)
    if loss == "hinge":
        return np.where(tz < 1, 1.0, 0.0)
    return np.where(tz <= 0, 1.0, 0.0)


def fit_with_star(X: Array, y: Array, loss: str, C: float, star: tuple[float, float]) -> Computed:
    X, y = np.vstack([X, np.round(star, 2)]), np.append(y, 1)  # the star is the last row
    model = linear_model(loss, C).fit(X, y)
    w, b = np.ravel(model.coef_), model.intercept_[0]
    tz = (2 * y - 1) * (X @ w + b)
    if loss == "hinge":  # at its corner there is no one slope, and α / C says which it takes
        pulls = np.zeros(len(y))
        pulls[model.support_] = np.abs(model.dual_coef_[0]) / C
    else:
        pulls = pull(loss, tz)
    return (X, y, w, b, tz, pulls), {
        "star's tz": f"{tz[-1]:z.2f}",
        "star's pull": f"{pulls[-1]:z.2f}",
        "other points wrong": f"{np.sum(tz[:-1] <= 0)} of {len(y) - 1}",
        "w": f"({w[0]:z.2f}, {w[1]:z.2f})",
        "b": f"{b:z.2f}",
    }


def outlier() -> Panel:
    """The boundary, the loss and each point's pull, as one point is dragged away."""

    def scenery(figure: Figure, wide: bool) -> tuple[Axes, Axes, Axes]:
        axes = figure.subplot_mosaic([["data", "loss"], ["data", "pull"]], width_ratios=[2.2, 1])
        ax, top, bottom = axes["data"], axes["loss"], axes["pull"]
        keys = [
            ("the star, t = +1", ORANGE_STAR | {"ms": 12}),
            ("boundary", style.BOUNDARY),
            ("without the star", BEFORE),
            ("pull", style.RING | {"mec": style.ACCENT}),
            ("misclassified", style.WRONG),
        ]
        data_axes(ax, clouds(), WIDE_VIEW if wide else NEAR_VIEW, keys)
        across = LARGEST_TZ + 0.3
        style.set_up(top, (-across, across, -0.5, 5.6), "tz", "loss")
        style.set_up(bottom, (-across, across, -1.6, 2.9), "tz", "pull")
        for loss in LOSSES:
            top.plot(TZ, LOSSES[loss](TZ), color=style.FAINT, lw=1)
            bottom.plot(TZ, pull(loss, TZ), color=style.FAINT, lw=1)
        return ax, top, bottom

    def draw(
        axes: tuple[Axes, Axes, Axes], result: Any, loss: str, C: float, points: Cloud, wide: bool
    ) -> Readout:
        ax, top, bottom = axes
        X, y, w, b, tz, pulls = result
        draw_line(ax, *_without_the_star(loss, C, points.X, points.y), **BEFORE)
        draw_line(ax, w, b, **style.BOUNDARY)
        _draw_pulls(ax, X, pulls, radius=0.8 if wide else 0.55)
        draw_path(ax, X[tz <= 0], **style.WRONG)
        draw_points(ax, X[:-1], y[:-1], size=6.5)
        left, right, low, high = style.limits_of(ax)
        star_in_view = left <= X[-1, 0] <= right and low <= X[-1, 1] <= high
        if star_in_view:
            draw_path(ax, X[-1:], **ORANGE_STAR, clip_on=False)

        along = np.clip(tz, -LARGEST_TZ, LARGEST_TZ)
        _draw_on_curve(top, LOSSES[loss](TZ), np.c_[along, LOSSES[loss](along)], y)
        _draw_on_curve(bottom, pull(loss, TZ), np.c_[along, pulls], y)

        corners = np.array([(left, low), (left, high), (right, low), (right, high)])
        note = out_of_view(corners @ w + b) or _note_on_the_loss(loss, tz)
        if not star_in_view:
            note = "The star is outside the picture. Tick “zoom out”, or reset the panel."
        return Readout(code=_fit_line(loss, C), note=note)

    controls: dict[str, Control] = {
        "loss": Choice("loss", list(LOSSES), "squared"),
        "C": LogSlider("C", 0.01, 100, 1),
        "star": Handle("star", (3.0, 0.0)),
        "points": Points(clouds),
        "wide": Switch("zoom out"),
    }
    alt = (
        "Left: two clouds of points, a star among the orange ones, and the line between them. A "
        "ring round each point shows its pull. Right: the loss and the pull against tz."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_with_star)


@remembered
def _without_the_star(loss: str, C: float, X: Array, y: Array) -> tuple[Array, float]:
    model = linear_model(loss, C).fit(X, y)
    return np.ravel(model.coef_), model.intercept_[0]


def _draw_pulls(ax: Axes, X: Array, pulls: Array, radius: float) -> None:
    """A ring's area is the size of the pull, and a pull of 1 has this radius. A negative
    pull is dashed."""
    radii = radius * np.sqrt(np.abs(pulls))
    rings = X[:, None] + radii[:, None, None] * circle(32)
    for look, chosen in (PULL, pulls > 0), (BACK, pulls < 0):
        if chosen.any():
            draw_path(ax, joined(rings[chosen]), **look)


def _draw_on_curve(ax: Axes, curve: Array, spots: Array, y: Array) -> None:
    """A function of tz, and the points on it. The last is the star."""
    draw_path(ax, np.c_[TZ, curve], **style.BOUNDARY)
    draw_points(ax, spots[:-1], y[:-1], size=6)
    draw_path(ax, spots[-1:], **ORANGE_STAR | {"ms": 12})


def _fit_line(loss: str, C: float) -> str:
    models = {
        "squared": f"RidgeClassifier(alpha={1 / C:.12g})",
        "log": f"c3.LogisticRegression(C={C:g})",
        "hinge": f'c3.SVC(kernel="linear", C={C:g}, tol=1e-8)',
        "perceptron": "c3.Perceptron()",
    }
    return f"{models[loss]}.fit(X, y)"


def _note_on_the_loss(loss: str, tz: Array) -> str:
    if loss == "perceptron":
        if tz.min() > 0:
            return (
                "The perceptron has no penalty, and so no C. Every point is correct, so it stopped."
            )
        note = "The perceptron has not converged: this is its boundary after epoch 100."
        if np.mean(tz <= 0) > 0.75:
            note += " Its last updates swapped the two sides."
        return note
    if loss == "squared" and tz.max() > 1:
        return "A dashed ring is a negative pull: a smaller tz would lower that point's loss."
    if np.abs(tz).max() > LARGEST_TZ:
        return f"In the small plots, a point with tz beyond ±{LARGEST_TZ} is drawn at the end."
    return ""


# Two Gaussian classes: the Bayes classifier and its error, exactly

X1 = np.linspace(-6, 6, 601)
OVERLAP = style.Look(color=style.ACCENT, alpha=0.35, lw=0)


def bayes_classifier(distance: float, prior: float) -> Computed:
    Phi = special.ndtr  # the area under the standard normal density, to the left of a value
    b = c3.logit(prior)
    cut = -b / distance  # where the log-odds, distance * x₁ + b, is 0
    missed = Phi(cut - distance / 2)  # the share of class 1 that is left of the cut
    false_alarms = Phi(-cut - distance / 2)  # the share of class 0 that is right of it
    return (b, cut), {
        "boundary at x₁": f"{cut:z.2f}",
        "Bayes error": prior * missed + (1 - prior) * false_alarms,
        "class 1 missed": f"{missed:.1%}",
        "error of a cut at 0": Phi(-distance / 2),
    }


def two_gaussians() -> Panel:
    """Each class's prior × density, and the probability that they give."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.8, 1])
        style.set_up(ax, (-6, 6, 0, 0.41), "x₁", "prior × density")
        style.set_up(side, (-6, 6, -0.03, 1.03), "x₁", "true probability P of class 1")
        side.axhline(0.5, color=style.FAINT, lw=0.8)
        style.label_mark(side, (-5.7, 0.5), "P = ½", color=style.GREY)
        area = OVERLAP | {"lw": 8, "solid_capstyle": "butt"}
        keys = [(f"class {label}", style.Look(c=style.colour(label), lw=2)) for label in (0, 1)]
        keys += [("Bayes error (area)", area), ("Bayes boundary", style.MARGIN)]
        style.legend(figure, keys)
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, distance: float, prior: float) -> Readout:
        ax, side = axes
        b, cut = result
        blue = _draw_bell(ax, 0, 1 - prior, -distance / 2)
        orange = _draw_bell(ax, 1, prior, distance / 2)
        lower = np.vstack([(-6, 0), np.c_[X1, np.minimum(blue, orange)], (6, 0)])
        ax.add_artist(Polygon(lower, **OVERLAP))
        draw_path(side, np.c_[X1, sigmoid(distance * X1 + b)], **style.TEST)
        for each in axes:
            draw_path(each, np.array([[cut, -1], [cut, 2]]), **style.MARGIN)
        code = f"P = c3.sigmoid({distance:g} * x1 + c3.logit({prior:g}))"
        return Readout(code=code, note=OUT_OF_VIEW if abs(cut) > 6 else "")

    controls: dict[str, Control] = {
        "distance": Slider("distance Δ", 0.2, 6, 2, 0.1),
        "prior": Slider("prior π₁", 0.01, 0.99, 0.5, 0.01),
    }
    alt = (
        "Left: two overlapping curves, with the area under the lower one shaded and a boundary "
        "where they cross. Right: the probability of class 1, a sigmoid that is ½ at the boundary."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=bayes_classifier)


def _draw_bell(ax: Axes, label: int, prior: float, centre: float) -> Array:
    """Draw one class's prior × density, and return it."""
    heights: Array = prior * np.exp(-((X1 - centre) ** 2) / 2) / np.sqrt(2 * np.pi)
    draw_path(ax, np.c_[X1, heights], color=style.colour(label), lw=2)
    return heights


# Learning curves above the Bayes error
#
# The classes' distributions are known, so a fitted model's true error can be integrated.

SPREADS = {"equal": 1, "unequal": 2}
SIZES = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000]
MODELS = ["1-NN", "√n-NN", "logistic", "RBF SVM", "full tree"]
SPECKLED = ("1-NN", "full tree")  # their regions get finer with every row
MOST_FOR_SVM = 2000  # its time grows as n² or faster
MOST_SHOWN = 500
CLOUDS_VIEW: Limits = (-4.5, 4.5, -4.5, 4.5)
LOOKS = {  # the palette's first two colours are left to the classes
    name: style.Look(color=style.colour(slot), marker=marker, ms=4, lw=1.2)
    for name, slot, marker in zip(MODELS, (5, 2, 7, 3, 11), "^DvPX")
}
BAYES = style.MARGIN | {"lw": 1.4}


def place(noise: Array, spread: float) -> tuple[Array, Array]:
    """Standard normal rows become examples, of class 0 and class 1 in turn. Class 0 has the
    centre (−1, 0) and an SD of 1. Class 1 has the centre (1, 0) and an SD of `spread`."""
    y = np.arange(len(noise)) % 2
    sd = np.where(y == 1, spread, 1)
    return noise * sd[:, None] + np.outer(2 * y - 1, [1, 0]), y


def sample(n: int, seed: int, spread: float) -> tuple[Array, Array]:
    """A larger sample starts with the rows of a smaller one."""
    return place(np.random.RandomState(seed).randn(n, 2), spread)


def log_odds(X: Array, spread: float) -> Array:
    to_0 = np.sum((X - [-1, 0]) ** 2, axis=1)  # squared distances to the centres
    to_1 = np.sum((X - [1, 0]) ** 2, axis=1)
    return to_0 / 2 - to_1 / (2 * spread**2) - 2 * np.log(spread)


@cache
def grid(count: int, spread: float) -> tuple[Array, Array]:
    """Spots that each stand for an equal share of the rows, and P(y = 1) at each.

    The grid is slanted by the golden ratio, so that no boundary can run along one of its lines.
    """
    i = np.arange(count // 2) + 0.5
    even = np.c_[i / len(i), i * (5**0.5 - 1) / 2 % 1]
    X, _ = place(special.ndtri(even).repeat(2, axis=0), spread)
    return X, c3.sigmoid(log_odds(X, spread))


@cache
def bayes_error(spread: float) -> float:
    _, P = grid(40_000, spread)
    return float(np.minimum(P, 1 - P).mean())


def extra_error(model: Any, spread: float, count: int) -> float:
    """Beyond the Bayes error, the error rises by |2P − 1| wherever a model predicts the less
    probable class."""
    X, P = grid(count, spread)
    differs = model.predict(X) != (P > 0.5)
    return float(np.mean(np.where(differs, np.abs(2 * P - 1), 0)))


def make_model(name: str, n: int) -> Any:
    k = int(n**0.5)
    if k % 2 == 0:
        k += 1  # so that no vote is tied
    models = {
        "1-NN": KNeighborsClassifier(1),
        "√n-NN": KNeighborsClassifier(k),
        "logistic": LogisticRegression(solver="newton-cholesky"),
        "RBF SVM": SVC(),
        "full tree": DecisionTreeClassifier(random_state=0),
    }
    return models[name]


def rows_for(name: str, n: int) -> int:
    """The SVM is slow, so it stops early."""
    return min(n, MOST_FOR_SVM) if name == "RBF SVM" else n


def effort(name: str, n: int) -> tuple[int, int]:
    """The number of training sets, and the number of spots in the grid."""
    if name in SPECKLED:
        return int(np.clip(10_000 // n, 1, 20)), int(np.clip(n, 600, 20_000))
    return int(np.clip(2000 // n, 1, 20)), 600 if n < 500 else 2000


@cache
def true_error(name: str, n: int, spread: float) -> tuple[float, Any]:
    """Its mean over the training sets, and the model that was fitted to the first of them."""
    sets, count = effort(name, n)
    models = [make_model(name, n).fit(*sample(n, seed, spread)) for seed in range(sets)]
    extra = np.mean([extra_error(model, spread, count) for model in models])
    return bayes_error(spread) + float(extra), models[0]


def compare_models(n: int, model: str, spreads: str) -> Computed:
    spread = SPREADS[spreads]
    numbers: dict[str, Any] = {"Bayes error": bayes_error(spread)}
    fitted = {}
    for name in MODELS:
        rows = rows_for(name, n)
        error, fitted[name] = true_error(name, rows, spread)
        numbers[name] = error if rows == n else "–"
    return fitted[model], numbers


@cache
def error_curve(name: str, spread: float) -> Array:
    """A row (n, mean true error) for each size that this model is fitted at."""
    sizes = [n for n in SIZES if rows_for(name, n) == n]
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return np.array([(n, true_error(name, n, spread)[0]) for n in sizes])


def learning_curves(spreads: str = "equal", n: int = 20, model: str = "1-NN") -> Panel:
    """One model's regions, beside every model's learning curve as far as n."""

    def scenery(figure: Figure, spreads: str) -> tuple[Axes, Axes, Array, dict[str, Array]]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.5, 1])
        spread = SPREADS[spreads]
        floor = bayes_error(spread)
        style.set_up(ax, CLOUDS_VIEW, "x₁", "x₂", equal=True)
        style.log_axis(side)
        style.set_up(
            side, (8, 25_000, floor - 0.025, floor + 0.15), "training rows n", "true error"
        )
        side.axhspan(0, floor, color=style.FAINT, alpha=0.5, lw=0)
        side.axhline(floor, **BAYES)
        style.label_mark(side, (10, floor - 0.022), "no classifier gets here", color=style.GREY)
        style.legend(figure, [*LOOKS.items(), ("Bayes classifier", BAYES)])
        scores = on_grid(lambda X: log_odds(X, spread), CLOUDS_VIEW, 100)
        curves = {name: error_curve(name, spread) for name in MODELS}
        return ax, side, curves_in(CLOUDS_VIEW, scores, 0), curves

    def draw(scene: tuple, result: Any, n: int, model: str, spreads: str) -> Readout:
        ax, side, boundary, curves = scene
        rows = rows_for(model, n)
        draw_image(ax, tints(np.arange(2)), _regions(result, model in SPECKLED))
        if rows <= MOST_SHOWN:
            draw_points(ax, *sample(rows, 0, SPREADS[spreads]))
        draw_path(ax, boundary, **BAYES, zorder=5)
        for name, curve in curves.items():
            bold = {"lw": 2.8, "ms": 6, "zorder": 3} if name == model else {}
            draw_path(side, curve[curve[:, 0] <= n], **LOOKS[name] | bold)
        note = f"The regions are those of {model}, fitted to {rows:,} rows"
        note += " (too many to draw)." if rows > MOST_SHOWN else "."
        if n > MOST_FOR_SVM:
            note += f" The SVM is slow, and stops at {MOST_FOR_SVM:,}."
        return Readout(code=f"{code_of(result)}.fit(X, y)", note=note)

    controls: dict[str, Control] = {
        "n": Choice("rows n", SIZES, n, slider=True, play=True),
        "model": Choice("model", MODELS, model),
        "spreads": Choice("spreads", list(SPREADS), spreads),
    }
    alt = (
        "Left: one model's regions on two overlapping Gaussian clouds, with the Bayes boundary. "
        "Right: five models' true errors against the number of rows, all above the Bayes error."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=compare_models)


@cache
def _regions(fitted: Any, speckled: bool) -> Array:
    if speckled:
        return on_grid(fitted.predict, CLOUDS_VIEW, 140).astype(np.uint8)
    return label_grid(fitted.predict, CLOUDS_VIEW, np.empty((0, 2)), draft=True).astype(np.uint8)
