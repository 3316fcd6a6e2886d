"""Panels for notebook 12: the RBF kernel and γ."""

from collections.abc import Callable
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC as SklearnSVC

import chapter3lib as c3

from .. import datasets
from ..algorithms.fast.sums import rbf_sums_on_grid
from ..algorithms.kernels import rbf
from ..algorithms.svc import SVC
from ..live.attempt import Attempt, Trial
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Switch
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    centres,
    circle,
    class_entries,
    draw_image,
    draw_path,
    draw_points,
    style,
)
from ..plotting.marks import draw_classifier
from .common import IRIS_VIEW, LARGE, XOR_VIEW, Computed, data_beside, is_like, line_for

__all__ = ["reach", "similarity", "summed_bumps", "tuning", "your_score"]

SETS = {"XOR": datasets.xor, "Iris": datasets.iris}
VIEWS = {"XOR": XOR_VIEW, "Iris": IRIS_VIEW}
GAMMAS, CS = np.logspace(-3, 3, 7), np.logspace(-2, 4, 7)
LINE_VIEW, ALONG = (-5, 5, -2.2, 2.2), np.linspace(-5, 5, 700)[:, None]
SHADES = colormaps["Purples"](np.linspace(0, 1, 256), bytes=True)
HALF_SIMILAR = style.CURSOR | {"marker": "o", "ms": 3}
DOTTED = style.Look(color=style.INK, lw=1.1, ls=":")
SCORE = style.TEST | {"lw": 2.2}
GHOST = style.Look(color=style.GREY, lw=6, alpha=0.3)


# One bump


def measure_similarity(x: tuple[float, float], gamma: float) -> Computed:
    """The similarity of the star, x, to an example at the origin."""
    x = round(x[0], 2), round(x[1], 2)
    distance = np.linalg.norm(x)
    K = np.exp(-gamma * distance**2)
    return (x, distance, K), {
        "distance": f"{distance:.2f}",
        "similarity K": K,
        "bandwidth s": f"{(2 * gamma) ** -0.5:.3g}",
    }


def similarity() -> Panel:
    """The similarity of every point to an example at the origin."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[2, 1])
        style.set_up(ax, XOR_VIEW, "x₁", "x₂", equal=True)
        style.set_up(side, (0, 4.3, -0.04, 1.04), "distance ‖x − x′‖", "similarity K(x, x′)")
        side.plot([0, 4.3], [0.5, 0.5], **style.CURSOR)
        style.label_mark(side, (4.2, 0.5), "K = ½", ha="right", color=style.ACCENT)
        keys = [("example x′", HALF_SIMILAR | {"ls": ""}), ("the star, x", style.GRIP | {"ms": 12})]
        style.legend(figure, [*keys, ("K = ½", style.CURSOR), ("bandwidth s", DOTTED)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, gamma: float) -> Readout:
        (ax, side), (x, distance, K), origin = axes, result, np.zeros((1, 2))
        bump = rbf_sums_on_grid(*centres(XOR_VIEW, 200), origin, np.ones(1), gamma)
        draw_image(ax, SHADES, (190 * bump).astype(int))
        _draw_circle(ax, origin[0], gamma)
        ax.plot([0, x[0]], [0, x[1]], color=style.INK, linewidth=1)
        ax.plot(*x, **style.GRIP)
        along = np.linspace(0, 4.3, 400)
        side.axvline((2 * gamma) ** -0.5, **DOTTED)
        side.plot(along, np.exp(-gamma * along**2), **style.BOUNDARY)
        side.plot(distance, K, **style.DOT)
        code = f"rbf_kernel([[{x[0]:.2f}, {x[1]:.2f}]], [[0, 0]], gamma={gamma:g})"
        radius = _half_distance(gamma)
        beyond = ", and lies outside the picture" if radius > np.hypot(*XOR_VIEW[:2]) else ""
        return Readout(code=code, note=f"The circle has radius {radius:.3g}{beyond}.")

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.01, 100, 1),
        "x": Handle("star", (1.0, 0.0)),
    }
    alt = (
        "Left: a round patch that fades with distance from one example. Right: the same similarity "
        "against distance, as a curve that falls from 1 towards 0."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=measure_similarity)


def _half_distance(gamma: float) -> float:
    return float(np.sqrt(np.log(2) / gamma))


def _draw_circle(ax: Axes, centre: Array, gamma: float) -> None:
    """A dot, and round it the circle on which K = ½."""
    path = np.vstack([(0, 0), (np.nan, np.nan), _half_distance(gamma) * circle(64)])
    draw_path(ax, centre + path, **HALF_SIMILAR, markevery=[0], zorder=6)


# One feature, where the score is a curve


def nine_points() -> Any:
    X = np.array([[-3.2], [-2.6], [-2.0], [-0.9], [-0.3], [0.3], [0.9], [2.0], [2.8]])
    y = np.array([0, 0, 0, 1, 1, 1, 1, 0, 0])
    return SimpleNamespace(X=X, y=y, class_names=("t = −1", "t = +1"))


def fit_on_a_line(X: Array, y: Array, gamma: float, C: float) -> Computed:
    # If every α is 0 or C, a whole range of b is optimal, and scikit-learn may pick another.
    model = c3.SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6).fit(X, y)
    return model, {
        "bandwidth s": f"{(2 * gamma) ** -0.5:.3g}",
        "bumps": f"{len(model.support_)} of {len(y)} points",
        "intercept b": f"{model.intercept_[0]:z.2f}",
        "training accuracy": f"{model.score(X, y):.2f}",
    }


def summed_bumps() -> Panel:
    """The score as the sum of its bumps."""

    def scenery(figure: Figure) -> Axes:
        keys = [(name, style.Look(c=style.colour(i))) for i, name in enumerate(["−αK", "+αK"])]
        return _line_axes(figure, [*keys, ("b", DOTTED), ("z = bumps + b", SCORE)])

    def draw(ax: Axes, result: SVC, gamma: float, C: float, points: Cloud) -> Readout:
        model = result
        _draw_on_the_line(ax, model, points)
        bumps = rbf(ALONG, model.support_vectors_, gamma) * model.dual_coef_[0]
        ax.axhline(model.intercept_[0], **DOTTED)
        tall_parts = np.where(np.abs(bumps) > min(0.02, C / 5), bumps, np.nan)  # tails would hide 0
        for bump, label in zip(tall_parts.T, points.y[model.support_]):
            ax.plot(ALONG, bump, color=style.colour(label), linewidth=1.1)
        _draw_score(ax, bumps.sum(axis=1) + model.intercept_[0])
        alpha, note = np.abs(model.dual_coef_[0]), ""
        if off_scale := np.sum(alpha > LINE_VIEW[3]):
            note = f"Bumps off the scale: {off_scale}. The largest α is {alpha.max():.1f}. "
        if alpha.max() < 0.999 * C:
            note += "No α has reached C, so a larger C changes nothing."
        return Readout(code=f"c3.{_fit_line(gamma, C)}", note=note)

    alt = (
        "Nine points on a line, with the positive class in the middle. Each support vector carries "
        "a bump, upwards or downwards; their sum is above zero only around the middle points."
    )
    return Panel(scenery, draw, _line_controls(), alt=alt, size=LARGE, compute=fit_on_a_line)


def compare_scores(
    rbf_score: Callable[..., Array], X: Array, y: Array, gamma: float, C: float
) -> Computed:
    model = c3.SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6).fit(X, y)
    n, b = len(y), model.intercept_[0]
    spots = np.vstack([X, np.linspace(-5, 5, 700)[:, None]])  # the points, and then the curve
    theirs = model.decision_function(spots)
    yours = rbf_score(spots, model.support_vectors_, model.dual_coef_[0], b, gamma)
    return (model, yours[n:], theirs[n:]), {
        "largest difference": f"{np.abs(yours - theirs).max().round(6):.3g}",
        "your training accuracy": f"{np.mean((yours[:n] > 0) == y):.2f}",
        "the library's accuracy": f"{np.mean((theirs[:n] > 0) == y):.2f}",
        "intercept b": f"{b:z.2f}",
    }


def _score(X: Array, vectors: Array, alpha_t: Array, b: float, gamma: float) -> Array:
    return rbf(X, vectors, gamma) @ alpha_t + b


def your_score(function: Callable[..., Any] = _score) -> Panel:
    """The score by the learner's `rbf_score`, over the library's."""

    def scenery(figure: Figure) -> Axes:
        return _line_axes(figure, [("your score", SCORE), ("the library's", GHOST)])

    def draw(ax: Axes, result: Any, fault: str, gamma: float, C: float, points: Cloud) -> Readout:
        model, yours, theirs = result
        _draw_on_the_line(ax, model, points)
        ax.plot(ALONG, theirs, **GHOST)
        if not fault:
            _draw_score(ax, np.clip(yours, -100, 100))
        return Readout(code=f"c3.{_fit_line(gamma, C)}")

    yours = ["largest difference", "your training accuracy"]
    trial = Trial(compare_scores, Attempt(function, _score), yours)
    alt = (
        "Nine points on a line. A faint band shows the library's score, and the score from your "
        "own function is drawn over it as a black curve."
    )
    return Panel(scenery, draw, _line_controls(), alt=alt, size=LARGE, compute=trial)


def _line_controls() -> dict[str, Control]:
    return {
        "gamma": LogSlider("γ", 0.01, 100, 0.5),
        "C": LogSlider("C", 0.01, 100, 10),
        "points": Points(nine_points),
    }


def _line_axes(figure: Figure, keys: list[style.Entry]) -> Axes:
    ax, points = figure.subplots(), nine_points()
    style.set_up(ax, LINE_VIEW, "the one feature, x", "score z")
    classes = class_entries(points.class_names, points.y)
    style.legend(figure, [*classes, ("support vector", style.RING), *keys])
    return ax


def _draw_on_the_line(ax: Axes, model: SVC, points: Cloud) -> None:
    """The levels 0 and ±1, and the points, with the support vectors ringed."""
    ax.plot(LINE_VIEW[:2], [0, 0], color=style.GREY, linewidth=0.6)
    ax.plot([-5, 5, np.nan, -5, 5], [1, 1, np.nan, -1, -1], **style.MARGIN)
    for level, name in [(1, "z = +1"), (-1, "z = −1")]:
        style.label_mark(ax, (-4.9, level), name)
    spots = np.c_[points.X, np.zeros(len(points.y))]
    draw_points(ax, spots, points.y, size=7)
    ax.plot(*spots[model.support_].T, **style.RING | {"ms": 12}, zorder=5)


def _draw_score(ax: Axes, z: Array) -> None:
    tints = np.array([style.tint(0, 0.13), style.tint(1, 0.13)])
    draw_image(ax, tints, (z[None] > 0).astype(int))
    ax.plot(ALONG, z, **SCORE)


# Two features


def fit_rbf(X: Array, y: Array, X_test: Array, y_test: Array, gamma: float, C: float) -> Computed:
    svm = c3.SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6)
    model = svm.fit(X, y)
    return model, {
        "bandwidth s": f"{(2 * gamma) ** -0.5:.3g}",
        "training accuracy": model.score(X, y),
        "test accuracy": model.score(X_test, y_test),
        "support vectors": f"{len(svm.support_)} of {len(y)}",
    }


def reach(fit: Callable[..., Computed] = fit_rbf) -> Panel:
    """An RBF SVM's regions, beside its Gram matrix."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure, data, [("K = ½ for one of them", HALF_SIMILAR)])
        points = SETS[data]()
        shares = np.bincount(points.y) / len(points.y)
        style.set_up(side, (0, 1, 0, 1), "point j", "point i", "RBF Gram matrix, by class", True)
        middles = shares.cumsum() - shares / 2
        side.set_xticks(middles, points.class_names)
        side.set_yticks(1 - middles, points.class_names, rotation=90, va="center")
        side.tick_params(length=0)
        scale = side.inset_axes((0, -0.3, 1, 0.05))
        bar = figure.colorbar(ScalarMappable(cmap="Purples"), cax=scale, orientation="horizontal")
        bar.set_ticks([0, 0.5, 1])
        bar.set_label("similarity K", fontsize=10.5)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        gamma: float,
        C: float,
        data: str,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        (ax, side), model = axes, result
        note = draw_classifier(ax, model, points.X, points.y, draft=draft)
        _draw_gram(side, points, gamma)
        if is_like(model, SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6)):
            vectors, uncrowded = model.support_vectors_, (0, 1.5)
            _draw_circle(ax, vectors[np.hypot(*(vectors - uncrowded).T).argmin()], gamma)
        return Readout(code=_code(model, gamma, C, data), note=note)

    alt = (
        "Left: an RBF SVM's regions on XOR, with ringed support vectors and a circle round one "
        "of them, where K = ½. Right: the Gram matrix, whose dark blocks are the four quadrants."
    )
    return Panel(scenery, draw, _controls(1.0), alt=alt, size=LARGE, compute=fit)


def tuning() -> Panel:
    """An RBF SVM's regions, beside a map of cross-validated accuracy over γ and C."""

    def scenery(figure: Figure, data: str, whole: bool) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure, data, [])
        scores = np.where(whole | (CS[:, None] == 1), cv_scores(data), np.nan)
        extent = (-3.5, 3.5, -2.5, 4.5)
        side.imshow(scores, "Greys", origin="lower", extent=extent, vmin=0.3, vmax=1.8)
        for (row, column), score in np.ndenumerate(scores):
            text = "?" if np.isnan(score) else f"{score:.3f}".removeprefix("0")
            side.text(column - 3, row - 2, text, ha="center", va="center", fontsize=8.5)
        side.set_aspect("auto")
        side.set_xticks(np.log10(GAMMAS), [f"{gamma:g}" for gamma in GAMMAS], rotation=45)
        side.set_yticks(np.log10(CS), [f"{C:g}" for C in CS])
        style.label_axes(side, "γ", "C", "CV accuracy (no edits)")
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        result: SVC,
        gamma: float,
        C: float,
        data: str,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        ax, side = axes
        note = draw_classifier(ax, result, points.X, points.y, draft=draft)
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        draw_path(side, np.log10([gamma, C]) + 0.47 * corners, **style.CURSOR | {"lw": 2.2})
        return Readout(code=_code(result, gamma, C, data), note=note)

    alt = (
        "Left: an RBF SVM's regions on XOR. Right: a map of cross-validated accuracy over γ "
        "and C. Only the row C = 1 is filled in, and it is highest in the middle."
    )
    controls = _controls(0.01) | {"whole": Switch("whole map")}
    return Panel(scenery, draw, controls, alt=alt, size=(820, 540), compute=fit_rbf)


@cache
def cv_scores(data: str) -> Array:
    """Mean accuracy over the course's folds: one row per C, one column per γ."""
    points = SETS[data]()
    grid = {"C": CS, "gamma": GAMMAS}
    search = GridSearchCV(SklearnSVC(), grid, cv=datasets.folds(), refit=False)
    scores = search.fit(points.X, points.y).cv_results_["mean_test_score"]
    return np.reshape(scores, (len(CS), len(GAMMAS)))


def _controls(gamma: float) -> dict[str, Control]:
    return {
        "gamma": LogSlider("γ", 1e-3, 1e3, gamma),
        "C": LogSlider("C", 0.01, 1e4, 1),
        "data": Choice("data", list(SETS), "XOR"),
        "points": Points(SETS),
    }


def _two_axes(figure: Figure, data: str, keys: list[style.Entry]) -> tuple[Axes, Axes]:
    edges = [("z = ±1", style.MARGIN)] if data == "XOR" else []
    key = [*edges, ("support vector", style.RING), *keys]
    return data_beside(figure, SETS[data](), VIEWS[data], key)


def _fit_line(gamma: float, C: float) -> str:
    return f'SVC(kernel="rbf", gamma={gamma:g}, C={C:g}, tol=1e-6).fit(X, y)'


def _code(model: Any, gamma: float, C: float, data: str) -> str:
    # scikit-learn shares α among identical flowers in another way, so its count differs. And at a
    # large C, its rounding can move a test point or two.
    library = "c3." if data == "Iris" or C > 100 else ""
    usual = SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6)
    return line_for(model, usual, library + _fit_line(gamma, C))


@lru_cache(1)
def _sorted_distances(points: Cloud) -> Array:
    # Within a class, going round the origin keeps neighbours next to each other.
    X = points.X[np.lexsort((np.arctan2(*points.X.T[::-1]), points.y))]
    return cdist(X[::-1], X, "sqeuclidean").astype(np.float32)


def _draw_gram(ax: Axes, points: Cloud, gamma: float) -> None:
    K = np.exp(np.maximum(np.float32(-gamma) * _sorted_distances(points), -60))
    draw_image(ax, SHADES, (255 * K).astype(np.uint8))
    for edge in np.cumsum(np.bincount(points.y))[:-1] / len(K):
        cross = np.c_[[edge, edge, np.nan, 0, 1], [0, 1, np.nan, 1 - edge, 1 - edge]]
        draw_path(ax, cross, c="#999", lw=0.8)
