"""Panels for notebook 04: one model, refitted to many training sets."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyval2d, polyvander
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.datasets import make_moons

from ..algorithms.logistic import LogisticRegression
from ..datasets import Data
from ..live.controls import Choice, Cloud, Control, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import centres, on_grid
from ..plotting.points import draw_points
from ..plotting.regions import draw_level, draw_scores
from ..plotting.style import Array, Limits
from .common import data_axes

__all__ = ["boundaries", "one_fit", "refits"]

NOISE = 0.3  # τ, the standard deviation of the noise on the wave and on the moons
INPUTS, GRID = np.linspace(-1, 1, 20), np.linspace(-1, 1, 200)
TRUTH = np.sin(np.pi * GRID)
PENALTIES = (1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
TYPICAL = 6  # of the 20 samples of moons, the one whose scores are nearest their average
WAVE_VIEW: Limits = (-1.05, 1.05, -2.2, 2.2)
MOON_VIEW: Limits = (-2.0, 3.0, -1.7, 2.2)

IDEAL = style.Look(color=style.INK, lw=1.6, ls=":")
FIT = style.Look(color=style.ACCENT, lw=2)
REFIT = style.Look(color=style.GREY, lw=0.6, alpha=0.6)
BIAS = style.Look(color=style.colour(5), lw=1.8, ls="-.")
VARIANCE = style.Look(color=style.colour(7), lw=1.8)


@dataclass(frozen=True)
class Refits:
    """One polynomial model fitted to 500 samples of the wave."""

    curves: Array  # a row per sample, a column per point of GRID
    bias2: Array  # at each point of GRID
    variance: Array
    training_error: float

    @property
    def test_error(self) -> float:
        return float(np.mean(self.bias2 + self.variance)) + NOISE**2


def wave_samples(seed: int) -> Array:
    """500 rows of noisy measurements of sin(πx) at INPUTS."""
    return np.sin(np.pi * INPUTS) + NOISE * np.random.RandomState(seed).randn(500, len(INPUTS))


def fit_polynomial(x: Array, y: Array, degree: int, lam: float = 0.0) -> Array:
    """The (b, w₁, …) that minimize ½Σ(g − y)² + (λ/2)‖w‖². Each column of y is one sample.

    The penalty is one more squared error per weight, (√λ·wⱼ − 0)², so least squares can do it.
    """
    rows = np.vstack([polyvander(x, degree), np.sqrt(lam) * np.eye(degree + 1)[1:]])
    return np.asarray(np.linalg.pinv(rows)[:, : len(x)] @ y)


def refit(degree: int, lam: float = 0.0, seed: int = 0) -> Refits:
    Y = wave_samples(seed).T
    weights = fit_polynomial(INPUTS, Y, degree, lam)
    curves = (polyvander(GRID, degree) @ weights).T
    training_error = float(np.mean((polyvander(INPUTS, degree) @ weights - Y) ** 2))
    return Refits(curves, (curves.mean(axis=0) - TRUTH) ** 2, curves.var(axis=0), training_error)


@cache
def moon_sample(seed: int) -> Data:
    """100 points on the two moons. Every sample has the same 2,000 test points."""
    X, y = make_moons(100, noise=NOISE, random_state=seed)
    X_test, y_test = make_moons(2000, noise=NOISE, random_state=1000)
    return Data(X, y, X_test, y_test)


def fit_boundary(X: Array, y: Array, degree: int, lam: float) -> Array:
    """Logistic regression on standardized products x₁ⁱx₂ʲ. Entry (i, j) of the result is that
    product's coefficient in the score, with the standardizing folded in."""
    i, j = np.array([(i, k - i) for k in range(1, degree + 1) for i in range(k + 1)]).T
    features = polyvander(X[:, 0], degree)[:, i] * polyvander(X[:, 1], degree)[:, j]
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 1e-9)
    model = LogisticRegression(C=1 / lam, tol=1e-3).fit((features - mean) / spread, y)
    table = np.zeros((degree + 1, degree + 1))
    table[i, j] = model.coef_[0] / spread
    table[0, 0] = model.intercept_[0] - table[i, j] @ mean
    return table


def accuracy(table: Array, X: Array, y: Array) -> float:
    return float(np.mean((polyval2d(X[:, 0], X[:, 1], table) > 0) == y))


def score_grid(table: Array, cells: int = 200) -> Array:
    xs, ys = centres(MOON_VIEW, cells)
    return np.asarray(polyvander(ys, len(table) - 1) @ table.T @ polyvander(xs, len(table) - 1).T)


def true_score(X: Array) -> Array:
    """The true log-odds of class 1: each moon is an arc, blurred by normal noise."""
    arcs, labels = make_moons(100, shuffle=False)
    closeness = -cdist(X, arcs, "sqeuclidean") / (2 * NOISE**2)
    first, second = (logsumexp(closeness[:, labels == label], axis=1) for label in (0, 1))
    return np.asarray(second - first)


def one_fit() -> Panel:
    """A polynomial through one sample of the wave."""

    def source(sample: int) -> Data:
        X, y = np.c_[INPUTS, wave_samples(0)[sample]], np.zeros(len(INPUTS), int)
        return Data(X, y, X[:0], y[:0], ("x", "y"), ("measurements",))

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        _wave_axes(ax)
        key = [("measurements", style.marker(0, size=7)), ("truth f", IDEAL), ("fit g", FIT)]
        style.legend(figure, key)
        return ax

    def draw(ax: Axes, degree: int, points: Cloud) -> Readout:
        x, y = points.X.T
        weights = fit_polynomial(x, y, degree)
        curve = polyvander(GRID, degree) @ weights
        ax.plot(GRID, np.clip(curve, -50, 50), **FIT)
        draw_points(ax, points.X, points.y, size=7)
        numbers = {
            "training error": _brief(np.mean((polyvander(x, degree) @ weights - y) ** 2)),
            "test error": _brief(np.mean((curve - TRUTH) ** 2) + NOISE**2),
            "largest |weight|": _brief(np.abs(weights[1:]).max()),
        }
        ambiguous = len(np.unique(x)) <= degree
        note = "Too few points: many curves fit equally well, and this is just one of them."
        return Readout(numbers, _regression_line(degree, 0), note if ambiguous else "")

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 15, 3),
        "sample": Slider("sample", 0, 19, 0),
        "points": Points(source),
    }
    alt = "Twenty noisy measurements of a sine wave, and a cubic that follows the wave closely."
    return Panel(scenery, draw, controls, alt=alt)


def refits() -> Panel:
    """Many fits, their mean and the truth, beside bias² and variance at each x."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.4, 1])
        _wave_axes(ax)
        style.set_limits(side, (-1.05, 1.05, -0.015, 0.7))
        style.label_axes(side, "x", "squared error at x (cut off at 0.7)")
        key = [("truth f", IDEAL), ("25 of the 500 fits", REFIT), ("mean fit", FIT)]
        style.legend(figure, [*key, ("bias²", BIAS), ("variance", VARIANCE)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], degree: int, lam: float, seed: int) -> Readout:
        (ax, side), fits = axes, refit(degree, lam, seed)
        # One line with gaps is drawn much faster than 25 lines.
        gapped = np.c_[fits.curves[:25], np.full(25, np.nan)]
        ax.plot(np.tile(np.append(GRID, np.nan), 25), gapped.ravel(), **REFIT)
        ax.plot(GRID, fits.curves.mean(axis=0), **FIT, zorder=2.5)
        ax.plot(GRID, TRUTH, **IDEAL, zorder=3)
        side.plot(GRID, fits.bias2, **BIAS)
        side.plot(GRID, fits.variance, **VARIANCE)
        numbers = {
            "bias²": fits.bias2.mean(),
            "variance": fits.variance.mean(),
            "noise": NOISE**2,
            "test error": fits.test_error,
            "training error": fits.training_error,
        }
        shown = {name: f"{value:.3f}" for name, value in numbers.items()}
        return Readout(shown, _regression_line(degree, lam))

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 15, 1),
        "lam": Choice("penalty λ", (0.0, *PENALTIES), 0.0, slider=True),
        "seed": Slider("resample", 0, 19, 0),
    }
    alt = (
        "Left: straight lines fitted to 25 samples of a sine wave agree with one another and miss "
        "the wave. Right: their squared bias is large at most x, and their variance is small."
    )
    return Panel(scenery, draw, controls, alt=alt)


def boundaries() -> Panel:
    """A polynomial boundary on the moons, beside those that other samples give."""
    drawn: set[tuple[int, float]] = set()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        key = [("this sample's boundary", style.BOUNDARY), ("other samples'", FIT | {"lw": 0.8})]
        data_axes(ax, moon_sample(0), MOON_VIEW, [*key, ("best possible", IDEAL)])
        style.label_axes(ax, "x₁", "x₂", "one training set")
        style.set_limits(side, MOON_VIEW, equal=True)
        style.label_axes(side, "x₁", "x₂", "the same model on five more")
        draw_level(side, on_grid(true_score, MOON_VIEW, 60), 0, **IDEAL | {"lw": 2.2})
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], degree: int, lam: float, points: Cloud, draft: bool
    ) -> Readout:
        (ax, side), test = axes, moon_sample(0)
        table = fit_boundary(points.X, points.y, degree, lam)
        draw_scores(ax, score_grid(table, 120 if draft else 240), 0, 1, full=4)
        draw_points(ax, points.X, points.y)
        if not draft:  # five new fits can wait until the hand rests
            drawn.add((degree, lam))
        if (degree, lam) in drawn:
            for other in _other_fits(degree, lam):
                draw_level(side, score_grid(other, 100), 0, **FIT | {"lw": 0.8})
        numbers = {
            "weights": f"{(degree + 1) * (degree + 2) // 2 - 1}",
            "training accuracy": f"{accuracy(table, points.X, points.y):.2f}",
            "test accuracy": f"{accuracy(table, test.X_test, test.y_test):.3f}",
        }
        steps = f"PolynomialFeatures({degree}), StandardScaler()"
        model = f"LogisticRegression(C={1 / lam:.5g}, max_iter=9999)"
        return Readout(numbers, f"make_pipeline({steps}, {model})")

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 9, 3),
        "lam": Choice("penalty λ", PENALTIES, 1e-4, slider=True),
        "sample": Slider("sample", 0, 19, TYPICAL),
        "points": Points(lambda sample: moon_sample(sample)),
    }
    alt = (
        "Left: a cubic boundary between two noisy moons. Right: the boundaries from five other "
        "samples, which stay near the best possible one where there are data."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 360))


@lru_cache(128)
def _other_fits(degree: int, lam: float) -> list[Array]:
    samples = map(moon_sample, range(20, 25))
    return [fit_boundary(data.X, data.y, degree, lam) for data in samples]


def _wave_axes(ax: Axes) -> None:
    style.set_limits(ax, WAVE_VIEW)
    style.label_axes(ax, "x", "y")
    ax.plot(GRID, TRUTH, **IDEAL)


def _regression_line(degree: int, lam: float) -> str:
    model = f"Ridge(alpha={lam:g})" if lam else "LinearRegression(tol=0)"
    return f"make_pipeline(PolynomialFeatures({degree}), {model}).fit(x[:, None], y)"


def _brief(value: float) -> str:
    if value >= 1e6:
        return f"{value:.1e}"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3f}"
