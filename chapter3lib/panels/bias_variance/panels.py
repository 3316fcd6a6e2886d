"""Panels for notebook 04: one model, refitted to many training sets."""

from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyval, polyval2d, polyvander
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.datasets import make_moons

import chapter3lib as c3

from ...datasets import Data
from ...live.controls import Choice, Cloud, Control, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, Limits, centres, draw_level, draw_points, draw_scores, on_grid, style
from ..common import LARGE, Computed, data_axes

NOISE = 0.3  # s, the standard deviation of the noise on the wave and on the moons
TYPICAL = 6  # of the 20 samples of moons, the one whose scores are nearest their average
MOON_VIEW: Limits = (-2.0, 3.0, -1.7, 2.2)
PENALTIES = (1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
WAVE_VIEW: Limits = (-1.05, 1.05, -2.2, 2.2)

IDEAL = style.Look(color=style.INK, lw=1.6, ls=":")
FIT = style.Look(color=style.ACCENT, lw=2)
REFIT = style.Look(color=style.GREY, lw=0.6, alpha=0.6)
OTHER = style.Look(color=style.GREY, lw=0.9)
BEST = IDEAL | {"color": style.ACCENT, "lw": 2.2}
FLOOR = style.Look(color=style.GREY, lw=1, ls=":")
BIAS = style.Look(color=style.colour(5), lw=1.8, ls="-.")
VARIANCE = style.Look(color=style.colour(4), lw=1.8)


# Polynomials on a wave


def wave(count: int) -> tuple[Array, Array]:
    """Evenly spaced values of x, and the truth at each."""
    x = np.linspace(-1, 1, count)
    return x, np.sin(np.pi * x)


def wave_samples(seed: int) -> Array:
    """500 training sets. Each is a row of 20 noisy measurements of the wave."""
    _, truth = wave(20)
    return truth + NOISE * np.random.RandomState(seed).randn(500, 20)


def measurements(sample: int) -> Any:
    """One training set, as points (x, y) that are all of one class."""
    x, _ = wave(20)
    X = np.column_stack([x, wave_samples(0)[sample]])
    return SimpleNamespace(X=X, y=np.zeros(20, int), class_names=["measurements"])


def fit_polynomial(x: Array, y: Array, degree: int, lam: float = 0.0) -> Array:
    """The (b, w₁, …) that minimize ½Σ(g − y)² + (λ/2)‖w‖². Each column of y is one sample.

    Centring takes b out of the problem. The penalty is then one more squared error per weight,
    (√λ·wⱼ − 0)², so least squares can do it. Of equally good fits, this has the shortest w.
    """
    powers = polyvander(x, degree)[:, 1:]
    means = powers.mean(axis=0)
    rows = np.vstack([powers - means, np.sqrt(lam) * np.eye(degree)])
    w = np.linalg.pinv(rows, 1e-12)[:, : len(x)] @ (y - y.mean(axis=0))
    return np.concatenate([[y.mean(axis=0) - means @ w], w])


def readable(value: float, decimals: int) -> str:
    if value >= 1e6:
        return f"{value:.1e}"
    if value >= 100:
        return f"{value:,.0f}"
    return f"{value:.{decimals}f}"


def fit_one_sample(X: Array, degree: int) -> Computed:
    x, y = X.T
    weights = fit_polynomial(x, y, degree)
    grid, truth = wave(200)
    curve = polyval(grid, weights)
    training_error = np.mean((polyval(x, weights) - y) ** 2)
    test_error = np.mean((curve - truth) ** 2) + NOISE**2  # new noise adds s²
    return (grid, curve), {
        "training error": readable(training_error, 3),
        "test error": readable(test_error, 3),
        "largest |weight|": readable(np.abs(weights[1:]).max(), 1),
    }


def one_fit() -> Panel:
    """A polynomial through one sample of the wave."""

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        _wave_axes(ax)
        key = [("measurements", style.marker(0, size=7)), ("truth f", IDEAL), ("fit g", FIT)]
        style.legend(figure, key)
        return ax

    def draw(ax: Axes, result: Any, degree: int, points: Cloud) -> Readout:
        grid, curve = result
        ax.plot(grid, np.clip(curve, -50, 50), **FIT)
        draw_points(ax, points.X, points.y, size=7)
        note = ""
        if len(np.unique(points.X[:, 0])) <= degree:
            note = "Too few points: many curves fit equally well, and this is just one of them."
        return Readout(code=_pipeline(degree, 0), note=note)

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 15, 3),
        "sample": Slider("sample", 0, 19, 0),
        "points": Points(measurements),
    }
    alt = "Twenty noisy measurements of a sine wave, and a cubic that follows the wave closely."
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_one_sample)


def refit(degree: int, lam: float = 0.0, seed: int = 0) -> Computed:
    """One model, fitted to each of 500 training sets."""
    x, _ = wave(20)
    Y = wave_samples(seed)
    weights = fit_polynomial(x, Y.T, degree, lam)
    grid, truth = wave(200)
    curves = (polyvander(grid, degree) @ weights).T  # a row per fit, a column per x
    fitted = (polyvander(x, degree) @ weights).T
    bias2 = (curves.mean(axis=0) - truth) ** 2
    variance = curves.var(axis=0)
    return (curves, bias2, variance), {
        "bias²": bias2.mean(),
        "variance": variance.mean(),
        "noise": NOISE**2,
        "test error": bias2.mean() + variance.mean() + NOISE**2,
        "training error": np.mean((fitted - Y) ** 2),
    }


def refits(degree: int = 1) -> Panel:
    """Many fits, their mean and the truth, beside bias² and variance at each x.

    `degree` is where that slider starts.
    """
    grid, truth = wave(200)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.6, 1])
        _wave_axes(ax)
        style.set_up(side, (-1.05, 1.05, -0.015, 0.7), "x", "squared error (clipped)")
        side.axhline(NOISE**2, **FLOOR)
        key = [("truth f", IDEAL), ("25 of the 500 fits", REFIT), ("mean fit", FIT)]
        style.legend(figure, [*key, ("bias²", BIAS), ("variance", VARIANCE), ("noise", FLOOR)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, degree: int, lam: float) -> Readout:
        ax, side = axes
        curves, bias2, variance = result
        # One line with gaps is drawn much faster than 25 lines.
        gapped = np.c_[curves[:25], np.full(25, np.nan)]
        ax.plot(np.tile(np.append(grid, np.nan), 25), gapped.ravel(), **REFIT)
        ax.plot(grid, curves.mean(axis=0), **FIT, zorder=2.5)
        ax.plot(grid, truth, **IDEAL, zorder=3)
        side.plot(grid, bias2, **BIAS)
        side.plot(grid, variance, **VARIANCE)
        return Readout(code=_pipeline(degree, lam))

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 15, degree),
        "lam": Choice("penalty λ", (0.0, *PENALTIES), 0.0, slider=True),
        "seed": Slider("resample", 0, 19, 0),
    }
    alt = (
        "Left: polynomials fitted to 25 samples of a sine wave, with their mean and the wave. "
        "Right: their squared bias and their variance at each x, against the level of the noise."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=refit)


def _wave_axes(ax: Axes) -> None:
    style.set_up(ax, WAVE_VIEW, "x", "y")
    ax.set_xticks(np.linspace(-1, 1, 5))
    ax.plot(*wave(200), **IDEAL)


def _pipeline(degree: int, lam: float) -> str:
    """With its default `tol`, LinearRegression would drop part of a high degree's fit."""
    model = f"Ridge(alpha={lam:g})" if lam else "LinearRegression(tol=1e-12)"
    return f"make_pipeline(PolynomialFeatures({degree}), {model})"


# Polynomial boundaries on the moons


@cache
def moon_sample(sample: int) -> Data:
    """100 points on the two moons. Every sample has the same 2,000 test points."""
    X, y = make_moons(100, noise=NOISE, random_state=sample)
    X_test, y_test = make_moons(2000, noise=NOISE, random_state=1000)
    return c3.datasets.Data(X, y, X_test, y_test)


def fit_boundary(X: Array, y: Array, degree: int, lam: float) -> Array:
    """Logistic regression on standardized products x₁ⁱx₂ʲ. Entry (i, j) of the result is that
    product's coefficient in the score, with the standardizing folded in."""
    i, j = np.array([(i, k - i) for k in range(1, degree + 1) for i in range(k + 1)]).T
    features = polyvander(X[:, 0], degree)[:, i] * polyvander(X[:, 1], degree)[:, j]
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 1e-9)
    # Under a weak penalty, scikit-learn's default solver stops well short of this fit.
    model = c3.LogisticRegression(C=1 / lam, tol=1e-3).fit((features - mean) / spread, y)
    table = np.zeros((degree + 1, degree + 1))
    table[i, j] = model.coef_[0] / spread
    table[0, 0] = model.intercept_[0] - table[i, j] @ mean
    return table


def accuracy(table: Array, X: Array, y: Array) -> float:
    return float(np.mean((polyval2d(X[:, 0], X[:, 1], table) > 0) == y))


def fit_moons(
    X: Array, y: Array, X_test: Array, y_test: Array, degree: int, lam: float
) -> Computed:
    table = fit_boundary(X, y, degree, lam)
    products = (degree + 1) * (degree + 2) // 2 - 1
    return table, {
        "weights": f"{products} in all",
        "training accuracy": f"{accuracy(table, X, y):.2f}",
        "test accuracy": accuracy(table, X_test, y_test),
    }


def boundaries() -> Panel:
    """A polynomial boundary on the moons, among those that other samples give."""
    true_scores = on_grid(true_score, MOON_VIEW, 60)

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        key = [("this sample's boundary", style.BOUNDARY), ("five other samples", OTHER)]
        data_axes(ax, moon_sample(0), MOON_VIEW, [*key, ("best possible", BEST)])
        return ax

    def draw(
        ax: Axes, result: Array, degree: int, lam: float, points: Cloud, draft: bool
    ) -> Readout:
        draw_scores(ax, score_grid(result, 120 if draft else 300), 0, 1, full=4)
        for other in other_fits(degree, lam):
            draw_level(ax, score_grid(other, 100), 0, **OTHER)
        draw_level(ax, true_scores, 0, **BEST)
        draw_points(ax, points.X, points.y)
        steps = f"PolynomialFeatures({degree}), StandardScaler()"
        return Readout(code=f"c3.LogisticRegression(C={1 / lam:.5g})  # after {steps}")

    controls: dict[str, Control] = {
        "degree": Slider("degree", 1, 9, 1),
        "lam": Choice("penalty λ", PENALTIES, 1e-4, slider=True),
        "sample": Slider("sample", 0, 19, TYPICAL),
        "points": Points(moon_sample),
    }
    alt = (
        "A straight boundary between two noisy moons. The boundaries from five other samples are "
        "grey lines close to it. They all miss the bend of the best possible one, which is dotted."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_moons)


def score_grid(table: Array, cells: int) -> Array:
    xs, ys = centres(MOON_VIEW, cells)
    return np.asarray(polyvander(ys, len(table) - 1) @ table.T @ polyvander(xs, len(table) - 1).T)


def true_score(X: Array) -> Array:
    """The true log-odds of class 1: each moon is an arc, blurred by normal noise."""
    arcs, labels = make_moons(100, shuffle=False)
    closeness = -cdist(X, arcs, "sqeuclidean") / (2 * NOISE**2)
    first, second = (logsumexp(closeness[:, labels == label], axis=1) for label in (0, 1))
    return np.asarray(second - first)


@lru_cache(128)
def other_fits(degree: int, lam: float) -> list[Array]:
    samples = map(moon_sample, range(20, 25))
    return [fit_boundary(data.X, data.y, degree, lam) for data in samples]
