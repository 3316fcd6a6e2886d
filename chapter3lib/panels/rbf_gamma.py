"""Panels for notebook 12: the RBF kernel and γ."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from types import SimpleNamespace

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from sklearn import svm
from sklearn.model_selection import GridSearchCV

from .. import datasets
from ..algorithms.kernels import rbf
from ..algorithms.svc import SVC
from ..algorithms.voting import tally, winners
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import centres
from ..plotting.lines import circle, draw_path
from ..plotting.points import class_entries, draw_points, draw_rings
from ..plotting.regions import draw_image, draw_margins, draw_regions, draw_scores
from ..plotting.style import Array, Limits
from .common import IRIS_VIEW, XOR_VIEW, data_axes

__all__ = ["reach", "similarity", "summed_bumps", "tuning"]

SETS = {"XOR": datasets.xor, "Iris": datasets.iris}
VIEWS = {"XOR": XOR_VIEW, "Iris": IRIS_VIEW}
GAMMAS, CS = np.logspace(-3, 3, 7), np.logspace(-2, 4, 7)
SHADES = colormaps["Purples"](np.linspace(0, 1, 256), bytes=True)


def similarity() -> Panel:
    """One bump: how alike the kernel finds every spot and the origin."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.2])
        style.set_limits(ax, XOR_VIEW, equal=True)
        style.label_axes(ax, "x₁", "x₂")
        style.set_limits(side, (0, 4.3, -0.04, 1.04))
        style.label_axes(side, "distance ‖x − x′‖", "similarity K(x, x′)")
        example = style.DOT | {"mfc": style.INK}
        keys = [("example x′", example), ("point x", style.GRIP | {"ms": 12})]
        style.legend(figure, [*keys, ("K = ½", style.CURSOR)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], gamma: float, x: tuple[float, float]) -> Readout:
        (ax, side), origin = axes, np.zeros((1, 2))
        draw_image(ax, SHADES, (190 * _bumps(XOR_VIEW, 200, origin, np.ones(1), gamma)).astype(int))
        _draw_reach(ax, origin[0], gamma)
        ax.plot([0, x[0]], [0, x[1]], color=style.INK, linewidth=1)
        ax.plot(0, 0, **style.DOT | {"mfc": style.INK})
        ax.plot(*x, **style.GRIP)
        distance, along = np.hypot(*x), np.linspace(0, 4.3, 400)
        K = np.exp(-gamma * distance**2)
        side.plot([0, 4.3], [0.5, 0.5], **style.CURSOR)
        side.plot(along, np.exp(-gamma * along**2), **style.BOUNDARY)
        side.plot(distance, K, **style.GRIP)
        numbers = {"distance": f"{distance:.2f}", "similarity K": f"{K:.3f}", **_bandwidth(gamma)}
        return Readout(
            numbers, f"rbf_kernel([[{x[0]:.2f}, {x[1]:.2f}]], [[0, 0]], gamma={gamma:g})"
        )

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.01, 100, 1),
        "x": Handle("star", (1.0, 0.0)),
    }
    alt = (
        "Left: a round patch that fades with distance from one example. Right: the same similarity "
        "against distance, falling from 1 towards 0 like half of a bell."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 320))


def summed_bumps() -> Panel:
    """With one feature, the score can be drawn as a curve: the sum of its bumps."""
    X = np.array([[-3.2], [-2.6], [-2.0], [-0.9], [-0.3], [0.3], [0.9], [2.0], [2.8]])
    y = np.array([0, 0, 0, 1, 1, 1, 1, 0, 0])
    line = SimpleNamespace(X=X, y=y, class_names=("t = −1", "t = +1"))
    view, along = (-5, 5, -2.2, 2.2), np.linspace(-5, 5, 700)[:, None]

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        style.set_limits(ax, view)
        style.label_axes(ax, "the one feature, x", "score z")
        bump = {"color": style.GREY, "linewidth": 1}
        keys = [("support vector", style.RING), ("one bump", bump), ("z = bumps + b", style.TEST)]
        style.legend(figure, [*class_entries(line.class_names, y), *keys, ("z = ±1", style.MARGIN)])
        return ax

    def draw(ax: Axes, gamma: float, C: float, points: Cloud) -> Readout:
        model = SVC(C=C, gamma=gamma, tol=1e-6).fit(points.X, points.y)
        bumps = rbf(along, model.support_vectors_, gamma) * model.dual_coef_[0]
        z = bumps.sum(axis=1) + model.intercept_[0]
        draw_image(ax, np.array([style.tint(0, 0.13), style.tint(1, 0.13)]), 1 * (z[None] > 0))
        ax.plot(view[:2], [0, 0], color=style.GREY, linewidth=0.6)
        ax.plot([-5, 5, np.nan, -5, 5], [1, 1, np.nan, -1, -1], **style.MARGIN)
        for bump, label in zip(bumps.T, points.y[model.support_]):
            ax.plot(along, bump, color=style.colour(label), linewidth=1.1)
        ax.plot(along, z, **style.TEST | {"lw": 2.2})
        spots = np.c_[points.X, np.zeros(len(points.y))]
        draw_points(ax, spots, points.y, size=7)
        ax.plot(*spots[model.support_].T, **style.RING | {"ms": 12})
        numbers = {
            **_bandwidth(gamma),
            "bumps": f"{len(model.support_)} of {len(points.y)} points",
            "intercept b": f"{model.intercept_[0]:.2f}".replace("-", "−"),
            "training accuracy": f"{model.score(points.X, points.y):.2f}",
        }
        tallest = np.abs(model.dual_coef_).max()
        note = f"The tallest bump, of height {tallest:.1f}, is off the scale." * int(
            tallest > view[3]
        )
        return Readout(numbers, _code(C, gamma), note)

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.01, 100, 0.5),
        "C": LogSlider("C", 0.01, 100, 10),
        "points": Points(lambda: line),
    }
    alt = (
        "Nine points on a line, with the positive class in the middle. Each support vector carries "
        "a bump, upwards or downwards; their sum is above zero only around the middle points."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 320))


def reach() -> Panel:
    """An RBF SVM's regions, beside its Gram matrix."""

    def side_axes(ax: Axes, _: str) -> None:
        style.set_limits(ax, (0, 1, 0, 1), equal=True)
        style.label_axes(ax, "point j", "point i", "Gram matrix, sorted by class")
        ax.set(xticks=[], yticks=[])
        shades = ScalarMappable(cmap="Purples")
        bar = ax.figure.colorbar(shades, cax=ax.inset_axes((1.04, 0, 0.05, 1)), ticks=[0, 0.5, 1])
        bar.set_label("similarity K", fontsize=10.5)

    def draw_side(ax: Axes, points: Cloud, gamma: float, _: float) -> None:
        # Within a class, going round the origin keeps neighbours next to each other.
        X = points.X[np.lexsort((np.arctan2(*points.X.T[::-1]), points.y))]
        draw_image(ax, SHADES, (255 * rbf(X[::-1], X, gamma)).astype(np.uint8))
        for edge in np.cumsum(np.bincount(points.y))[:-1] / len(X):
            cross = np.c_[[edge, edge, np.nan, 0, 1], [0, 1, np.nan, 1 - edge, 1 - edge]]
            draw_path(ax, cross, c="#999", lw=0.8)

    alt = (
        "Left: an RBF SVM's regions on XOR, with ringed support vectors and a circle that shows "
        "one bump's reach. Right: the Gram matrix, whose dark blocks are the four quadrants."
    )
    return _two_views(side_axes, draw_side, 1.0, alt)


def tuning() -> Panel:
    """An RBF SVM's regions, beside a map of cross-validated accuracy over γ and C."""

    def side_axes(ax: Axes, data: str) -> None:
        scores = cv_scores(data)
        ax.imshow(scores, "Purples", origin="lower", extent=(-3.5, 3.5, -2.5, 4.5), vmax=1.25)
        for (row, column), score in np.ndenumerate(scores):
            ax.text(
                column - 3, row - 2, f"{100 * score:.1f}", ha="center", va="center", fontsize=8.5
            )
        ax.set_aspect("auto")
        ax.set_xticks(np.log10(GAMMAS), [f"{gamma:g}" for gamma in GAMMAS])
        ax.set_yticks(np.log10(CS), [f"{C:g}" for C in CS])
        style.label_axes(ax, "γ", "C", "CV accuracy (%) on the original points")

    def draw_side(ax: Axes, _: Cloud, gamma: float, C: float) -> None:
        square = np.log10([gamma, C]) + 0.47 * np.array(
            [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]
        )
        ax.plot(*square.T, color=style.INK, linewidth=2.2)

    alt = (
        "Left: an RBF SVM's regions on XOR. Right: cross-validated accuracy for 49 pairs of γ and "
        "C. The good pairs form a wedge that spreads towards small γ as C grows."
    )
    return _two_views(side_axes, draw_side, 0.01, alt)


@cache
def cv_scores(data: str) -> Array:
    """Mean accuracy over the course's folds: one row per C, one column per γ."""
    points = SETS[data]()
    search = GridSearchCV(svm.SVC(), {"C": CS, "gamma": GAMMAS}, cv=datasets.folds(), refit=False)
    scores = search.fit(points.X, points.y).cv_results_["mean_test_score"]
    return np.reshape(scores, (len(CS), len(GAMMAS)))


@dataclass
class _Scene:
    ax: Axes
    side: Axes
    data: datasets.Data
    model: SVC  # kept, so that each fit starts from the last
    distances: Callable[[Cloud], Array]  # squared, to the training and test rows; kept as well


def _two_views(
    side_axes: Callable[[Axes, str], None],
    draw_side: Callable[[Axes, Cloud, float, float], None],
    gamma: float,
    alt: str,
) -> Panel:
    def scenery(figure: Figure, data: str) -> _Scene:
        (ax, side), points = figure.subplots(1, 2, width_ratios=[1.15, 1]), SETS[data]()
        keys = [("support vector", style.RING), ("K = ½ around one", style.CURSOR)]
        data_axes(ax, points, VIEWS[data], [("margins", style.MARGIN)] * (data == "XOR") + keys)
        side_axes(side, data)

        @lru_cache(1)
        def distances(cloud: Cloud) -> Array:
            rows = np.vstack([cloud.X, points.X_test])
            return cdist(cloud.X, rows, "sqeuclidean").astype(np.float32)

        return _Scene(ax, side, points, SVC(), distances)

    def draw(scene: _Scene, gamma: float, C: float, points: Cloud, draft: bool) -> Readout:
        # At rest the fit starts afresh, so that the numbers do not depend on the way there.
        model = scene.model
        model.C, model.gamma, model.warm_start = C, gamma, draft
        model.tol = 1e-3 if draft else 1e-6
        model.fit(points.X, points.y)
        _draw_svm(scene.ax, model, points, 120 if draft else 360)
        draw_side(scene.side, points, gamma, C)
        test, n = scene.data, len(points.y)
        if draft:
            predicted = _rough_predictions(model, scene.distances(points))
        else:
            predicted = model.predict(np.vstack([points.X, test.X_test]))
        right = predicted == np.r_[points.y, test.y_test]
        numbers = {
            **_bandwidth(gamma),
            "training accuracy": f"{right[:n].mean():.3f}",
            "test accuracy": f"{right[n:].mean():.3f}",
            "support vectors": f"{len(model.support_)} of {len(points.y)}",
        }
        return Readout(numbers, _code(C, gamma))

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 1e-3, 1e3, gamma),
        "C": LogSlider("C", 0.01, 1e4, 1),
        "data": Choice("data", list(SETS), "XOR"),
        "points": Points(lambda data: SETS[data]()),
    }
    return Panel(scenery, draw, controls, alt=alt)


def _draw_svm(ax: Axes, model: SVC, points: Cloud, cells: int) -> None:
    limits, vectors = style.limits_of(ax), model.support_vectors_
    z = [_bumps(limits, cells, vectors, beta, model.gamma_) + b for beta, b in model.machines()]
    if len(z) == 1:
        draw_scores(ax, z[0], *model.classes_)
        draw_margins(ax, z[0])
    else:
        draw_regions(ax, _classes(model, z).reshape(cells, cells))
    draw_points(ax, points.X, points.y, size=5)
    draw_rings(ax, vectors)
    _draw_reach(ax, vectors[np.hypot(*vectors.T).argmin()], model.gamma_)


def _rough_predictions(model: SVC, distances: Array) -> Array:
    """`model.predict` in single precision, from squared distances that are already known."""
    K = distances[model.support_] * np.float32(-model.gamma_)
    np.exp(K.clip(-60, 0, out=K), out=K)
    return _classes(model, [beta.astype(np.float32) @ K + b for beta, b in model.machines()])


def _classes(model: SVC, z: list[Array]) -> Array:
    """The predicted classes, from the scores of each of the model's machines."""
    M, scores = len(model.classes_), np.reshape(z, (len(z), -1)).T
    return model.classes_[winners(scores[:, 0] if M == 2 else tally(scores, M))]


def _bumps(limits: Limits, cells: int, peaks: Array, heights: Array, gamma: float) -> Array:
    """Σ heightᵢ·K(peakᵢ, x) on a grid. K is a factor in x₁ times one in x₂: one matrix product."""
    across, up = (
        rbf(axis[:, None], peaks[:, [j]], gamma) for j, axis in enumerate(centres(limits, cells))
    )
    return (up * heights) @ across.T


def _draw_reach(ax: Axes, centre: Array, gamma: float) -> None:
    draw_path(ax, centre + np.sqrt(np.log(2) / gamma) * circle(), **style.CURSOR, zorder=6)


def _bandwidth(gamma: float) -> dict[str, str]:
    return {"bandwidth s": f"{(2 * gamma) ** -0.5:.3g}"}


def _code(C: float, gamma: float) -> str:
    return f'SVC(kernel="rbf", gamma={gamma:g}, C={C:g}).fit(X, y)'
