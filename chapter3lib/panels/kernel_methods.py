"""Panels for notebook 13: other methods that need only a kernel."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel

import chapter3lib as c3

from .. import datasets
from ..algorithms.checks import Kernel
from ..algorithms.kernel_kmeans import kmeans_steps
from ..algorithms.kernels import by_name, rbf
from ..live.attempt import Attempt, Trial
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider, Switch
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    draw_image,
    draw_path,
    draw_points,
    draw_regions,
    draw_rings,
    draw_scores,
    on_grid,
    style,
)
from .common import LARGE, XOR_VIEW, Computed, data_axes, data_beside, out_of_view

__all__ = ["clusters", "look_alikes", "perceptron", "ridge", "your_kernel"]

NAMES = {"linear": "linear", "polynomial": "poly", "RBF": "rbf", "tanh": "sigmoid"}
STORED = 1000  # digits; the others are new
MATCHES = 8
DIGIT_GAMMA = 0.2
EPOCHS = 40
ROUNDING = 1e-12  # an eigenvalue below this share of the largest counts as zero
SHOWN = 30  # eigenvalues
RINGS_VIEW: Limits = (-1.4, 1.4, -1.4, 1.4)
GREYS = np.array([[shade] * 3 + [255] for shade in np.linspace(255, 26, 17)], dtype=np.uint8)
SHADES = colormaps["Purples"](np.linspace(0, 0.75, 256), bytes=True)
FIT = style.CURSOR | {"lw": 2}
RESTART = style.DOT | {"ms": 6}
LEVEL = style.Look(color=style.GREY, lw=1.4, ls="--")
TRUTH = style.Look(color=style.GREY, lw=1.4, ls=":")
POSITIVE = style.Look(ls="", marker="o", ms=3.5, color=style.INK)
ZERO = POSITIVE | {"mfc": "white", "mec": style.GREY, "mew": 0.7}
NEGATIVE = style.Look(ls="", marker="v", ms=6, color=style.ACCENT)
SIGNS: list[style.Entry] = [("eigenvalue > 0", POSITIVE), ("= 0", ZERO), ("< 0", NEGATIVE)]


# Digits


@cache
def digits() -> tuple[Array, Array]:
    """8 × 8 images with ink from 0 to 1, and their labels."""
    data = load_digits()
    return data.images / 16, data.target


def shifted(images: Array, shift: int) -> Array:
    """Moved to the right, with blank pixels added on the left."""
    return images @ np.eye(8, k=shift)


@cache
def similarities(kernel: str, shift: int) -> Array:
    """One row per new image, and one column per stored image."""
    images, _ = digits()
    stored = images[:STORED].reshape(-1, 64)
    new = shifted(images[STORED:], shift).reshape(-1, 64)
    K = linear_kernel(new, stored) if kernel == "linear" else rbf_kernel(new, stored, DIGIT_GAMMA)
    return K.astype(np.float32)


def match_digits(image: int, kernel: str, shift: int) -> Computed:
    _, labels = digits()
    y_stored, y_new = labels[:STORED], labels[STORED:]
    K = similarities(kernel, shift)
    best = np.argsort(-K[image], kind="stable")[:MATCHES]
    accuracy = np.mean(y_stored[K.argmax(axis=1)] == y_new)
    return (best, K[image, best]), {
        "label of the best match": y_stored[best[0]],
        "matches that are right": f"{np.sum(y_stored[best] == y_new[image])} of {MATCHES}",
        f"accuracy on all {len(y_new)}": f"{accuracy:.2f}",
    }


def look_alikes() -> Panel:
    """A new handwritten digit, and the stored ones that a kernel finds most similar to it."""
    images, labels = digits()

    def scenery(figure: Figure, narrow: bool) -> list[Axes]:
        if narrow:
            axes = figure.subplot_mosaic("nab;cde;fgh")
            figure.set_figheight(4.5)
        else:
            axes = figure.subplot_mosaic("nabc;ndef;ngh.", width_ratios=[3.7, 1, 1, 1])
        for ax in axes.values():
            style.set_limits(ax, (0, 8, 0, 8), equal=True)
            ax.set(xticks=[], yticks=[])
            ax.set_xlabel(" ", fontsize=14)  # keeps room for a caption
        axes["n"].spines[:].set(color=style.ACCENT, linewidth=2)
        axes["n"].set_title("the new image", fontsize=10.5)
        axes["a"].set_title("most similar", fontsize=10.5)
        return [axes[name] for name in "nabcdefgh"]

    def draw(axes: list[Axes], result: Any, image: int, kernel: str, shift: int) -> Readout:
        best, values = result
        label = labels[STORED + image]
        decimals = 1 if kernel == "linear" else 2
        _draw_digit(axes[0], shifted(images[STORED + image], shift), f"label {label}", True)
        for ax, i, K in zip(axes[1:], best, values):
            agrees = labels[i] == label
            caption = f"{'' if agrees else '✗ '}{labels[i]}: K = {K:.{decimals}f}"
            _draw_digit(ax, images[i], caption, agrees)
        if kernel == "linear":
            return Readout(code="linear_kernel(new, stored).argmax(axis=1)")
        return Readout(code=f"rbf_kernel(new, stored, gamma={DIGIT_GAMMA}).argmax(axis=1)")

    controls: dict[str, Control] = {
        "image": Slider("image no.", 0, 99, 9),
        "shift": Slider("shift", -2, 2, 0),
        "kernel": Choice("kernel", ["RBF", "linear"], "RBF"),
    }
    alt = (
        "A handwritten 7, beside the eight stored digits that the kernel finds most similar to it."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=match_digits)


def _draw_digit(ax: Axes, image: Array, caption: str, agrees: bool) -> None:
    draw_image(ax, GREYS, np.round(16 * image[::-1]).astype(int))
    colour = style.INK if agrees else style.ACCENT
    ax.text(4, -0.3, caption, ha="center", va="top", fontsize=9.5, color=colour, clip_on=False)


# A Gram matrix's eigenvalues, and their picture


def spectrum_of(G: Array) -> Array:
    """All the eigenvalues, largest size first, with rounding error set to zero."""
    values = np.linalg.eigvalsh(G)
    values = values[np.argsort(-np.abs(values))]
    return np.where(np.abs(values) < ROUNDING * abs(values[0]), 0.0, values)


def spectrum_axes(ax: Axes, count: int, top: int, y_name: str) -> None:
    """Room for `count` eigenvalues, with sizes up to 10 to the power `top`."""
    style.log_axis(ax, "y")
    style.set_limits(ax, (0, count + 1, ROUNDING / 8, 8 * 10.0**top))
    powers = range(-8, top + 1, 4)
    names = [f"1e{power}".replace("-", "−") if power else "1" for power in powers]
    ax.set_yticks([ROUNDING, *(10.0**power for power in powers)], ["zero", *names])
    style.label_axes(ax, "eigenvalues of G, by size", y_name)


def draw_spectrum(ax: Axes, values: Array) -> None:
    spots = np.c_[np.arange(1, len(values) + 1), np.maximum(np.abs(values), ROUNDING)]
    for sign, look in ((0, ZERO), (1, POSITIVE), (-1, NEGATIVE)):
        draw_path(ax, spots[np.sign(values) == sign], **look)


def _keywords(kernel: str, gamma: float, d: int, r: float) -> str:
    """Those that this kernel uses, for a line of code."""
    words = [f'kernel="{NAMES[kernel]}"']
    if kernel != "linear":
        words.append(f"gamma={gamma:g}")
    if kernel in ("tanh", "polynomial"):
        words.append(f"coef0={r:g}")
    if kernel == "polynomial":
        words.append(f"degree={d}")
    return ", ".join(words)


# The learner's kernel


def half_of_xor(half: bool) -> datasets.Data:
    data = c3.datasets.xor()
    if not half:
        return data
    upper = data.X[:, 1] > 0
    return replace(data, X=data.X[upper], y=data.y[upper])


def plain_kernel(A: Array, B: Array) -> Array:
    return rbf(A, B, gamma=1)


def fit_with_kernel(
    kernel: Kernel,
    X: Array,
    y: Array,
    X_test: Array,
    y_test: Array,
    C: float,
    star: tuple[float, float],
    draft: bool,
) -> Computed:
    cells = 40 if draft else 110  # across each picture; fewer while you drag
    like_the_star = on_grid(lambda spots: kernel(spots, np.array([star])), XOR_VIEW, cells)
    model = c3.SVC(kernel=kernel, C=C, tol=1e-6).fit(X, y)
    z = on_grid(model.decision_function, XOR_VIEW, cells)
    right = model.predict(X_test) == y_test
    upper = X_test[:, 1] > 0
    spectrum = spectrum_of(kernel(X, X))
    return (z, like_the_star, spectrum), {
        "test, upper half": f"{right[upper].mean():.2f}",
        "test, lower half": f"{right[~upper].mean():.2f}",
        "smallest eigenvalue": f"{spectrum.min():.3g}",
    }


def your_kernel(function: Callable[..., Any] | None = None) -> Panel:
    """`SVC(kernel=function)` on XOR, beside K(star, x). The default is the RBF kernel."""
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "my_kernel"
    truth = TRUTH | {"lw": 1}

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        keys = [("true boundary", truth), ("the star", style.GRIP | {"ms": 12})]
        ax, side = data_beside(figure, datasets.xor(), XOR_VIEW, keys, 1.6)
        style.set_up(side, XOR_VIEW, "x₁", "x₂", "K(star, x): darker is larger", equal=True)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, fault: str, C: float, star: Any, points: Cloud
    ) -> Readout:
        ax, side = axes
        z, K, spectrum = result
        note = ""
        if not fault:
            draw_image(side, SHADES, (255 * (K - K.min()) / (np.ptp(K) or 1)).astype(int))
            draw_scores(ax, z, 0, 1)
            if spectrum.min() < -1e-6 * abs(spectrum[0]):  # beyond even single precision's error
                note = "G has a negative eigenvalue, so this is not a valid kernel."
        draw_path(ax, np.c_[[-3, 3, np.nan, 0, 0], [0, 0, np.nan, -3, 3]], **truth)
        draw_points(ax, points.X, points.y, size=5)
        side.plot(*star, **style.GRIP)
        return Readout(code=f"c3.SVC(kernel={name}, C={C:g}, tol=1e-6).fit(X, y)", note=note)

    attempt = Attempt(plain_kernel if function is None else function, plain_kernel)
    yours = ["test, upper half", "test, lower half", "smallest eigenvalue"]
    trial = Trial(fit_with_kernel, attempt, yours)
    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.1, 100, 10),
        "half": Switch("train on the upper half only", True),
        "star": Handle("star", (1.2, 1.2), axes=1),
        "points": Points(half_of_xor),
    }
    alt = (
        "Left: the regions of an SVM with your kernel, trained on the upper half of XOR. Right: "
        "the points that your kernel finds most similar to the star."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=trial)


# The perceptron


def fit_perceptron(X: Array, y: Array, kernel: str, gamma: float, d: int, r: float) -> Computed:
    # scikit-learn has no kernel perceptron.
    model = c3.KernelPerceptron(NAMES[kernel], gamma=gamma, degree=d, coef0=r, max_iter=EPOCHS)
    model.fit(X, y)
    z = model.decision_function(X)
    K = by_name(NAMES[kernel], gamma=gamma, degree=d, coef0=r)
    spectrum = spectrum_of(K(X, X))
    return (model, z, spectrum), {
        "first clean epoch": len(model.updates_) if model.converged_ else f"none in {EPOCHS}",
        "training accuracy": f"{np.mean((z > 0) == y):.2f}",
        "non-zero eigenvalues": f"{np.count_nonzero(spectrum)} of {len(spectrum)}",
        "smallest eigenvalue": f"{spectrum.min():.3g}",
    }


def perceptron() -> Panel:
    """The kernel perceptron on XOR: its regions, its updates and its Gram spectrum."""

    def scenery(figure: Figure) -> tuple[Axes, Axes, Axes]:
        axes = figure.subplot_mosaic("ab;ac", width_ratios=[1.7, 1])
        data_axes(axes["a"], datasets.xor(), XOR_VIEW, [("caused an update", style.RING), *SIGNS])
        style.set_up(axes["b"], (0, EPOCHS + 1, -10, 210), "epoch", "updates")
        spectrum_axes(axes["c"], SHOWN, 0, "÷ largest")
        return axes["a"], axes["b"], axes["c"]

    def draw(
        axes: tuple[Axes, Axes, Axes],
        result: Any,
        kernel: str,
        d: int,
        r: float,
        gamma: float,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        ax, history, side = axes
        model, scores, spectrum = result
        z = on_grid(model.decision_function, XOR_VIEW, 40 if draft else 110)
        draw_scores(ax, z, 0, 1, full=float(np.median(np.abs(scores))) or 1.0)
        draw_points(ax, points.X, points.y, size=5.5)
        draw_rings(ax, points.X[model.support_])
        epochs = np.arange(1, len(model.updates_) + 1)
        draw_path(history, np.c_[epochs, model.updates_], **style.TEST)
        draw_spectrum(side, spectrum[:SHOWN] / (abs(spectrum[0]) or 1.0))
        keywords = _keywords(kernel, gamma, d, r).removeprefix("kernel=")
        code = f"c3.KernelPerceptron({keywords}, max_iter={EPOCHS}).fit(X, y)"
        unused = {"linear": "d, r or γ", "RBF": "d or r", "tanh": "d"}.get(kernel)
        note = f"This kernel does not use {unused}. " if unused else ""
        return Readout(code=code, note=note + out_of_view(z))

    controls: dict[str, Control] = {
        "d": Slider("degree d", 1, 6, 1),
        "r": Slider("offset r", 0, 2, 1, 0.1),
        "gamma": LogSlider("γ", 0.1, 30, 1),
        "kernel": Choice("kernel", list(NAMES), "polynomial"),
        "points": Points(datasets.xor),
    }
    alt = (
        "Left: a kernel perceptron's regions on XOR. Right: its updates in each epoch, and the "
        "eigenvalues of its Gram matrix. At degree 1 the updates never stop."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_perceptron)


# Ridge regression


def noisy_wave() -> datasets.Data:
    """Rows (x, y) of a single class, so that a point can be dragged in both directions."""
    random = np.random.RandomState(0)
    x = random.uniform(-3, 3, 60)
    X = np.c_[x, np.sin(2 * x) + 0.1 * random.randn(60)]
    labels = np.zeros(60, dtype=int)
    return c3.datasets.Data(X, labels, X[:0], labels[:0], ("x", "y"), ("example",))


def fit_ridge(X: Array, kernel: str, gamma: float, lam: float) -> Computed:
    x, y = X[:, :1], X[:, 1]  # a point's second coordinate is its target
    # Unlike ours, scikit-learn's solver expects G + λI to be safely positive definite.
    model = c3.KernelRidge(alpha=lam, kernel=NAMES[kernel], gamma=gamma, degree=5, coef0=1)
    model.fit(x, y)
    along = np.linspace(-3, 3, 300)
    curve = model.predict(along[:, None])
    K = by_name(NAMES[kernel], gamma=gamma, degree=5, coef0=1)
    spectrum = spectrum_of(K(x, x))
    return (along, curve, spectrum), {
        "RMSE on the examples": np.sqrt(np.mean((model.predict(x) - y) ** 2)),
        "RMSE against sin 2x": np.sqrt(np.mean((curve - np.sin(2 * along)) ** 2)),
        "eigenvalues above λ": f"{np.sum(spectrum > lam)} of {len(y)}",
        "smallest eigenvalue": f"{spectrum.min():.3g}",
    }


def ridge() -> Panel:
    """Kernel ridge regression on a noisy sine wave, beside the Gram spectrum and λ."""

    def scenery(figure: Figure, kernel: str) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.8, 1])
        style.set_up(ax, (-3.1, 3.1, -2, 2), "x", "y")
        along = np.linspace(-3, 3, 300)
        ax.plot(along, np.sin(2 * along), **TRUTH)
        spectrum_axes(side, 60, 13 if kernel == "polynomial" else 2, "size")
        key = [("example", style.marker(0)), ("sin 2x", TRUTH), ("fit", FIT)]
        style.legend(figure, [*key, *SIGNS])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, kernel: str, gamma: float, lam: float, points: Cloud
    ) -> Readout:
        ax, side = axes
        along, curve, spectrum = result
        ax.plot(along, curve, **FIT)
        draw_points(ax, points.X, points.y)
        draw_spectrum(side, spectrum)
        side.axhline(lam, **LEVEL)
        style.label_mark(side, (60, lam), "λ", ha="right")
        library = "c3." if kernel in ("polynomial", "tanh") else ""  # `fit_ridge` says why
        code = f"{library}KernelRidge(alpha={lam:g}, {_keywords(kernel, gamma, 5, 1)}).fit(X, y)"
        return Readout(code=code, note="This kernel does not use γ." if kernel == "linear" else "")

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.1, 30, 1),
        "lam": LogSlider("λ", 1e-3, 10, 0.1),
        "kernel": Choice("kernel", list(NAMES), "RBF"),
        "points": Points(noisy_wave),
    }
    alt = (
        "Left: a smooth curve fitted to 60 noisy points on a sine wave. Right: the eigenvalues of "
        "the Gram matrix fall steeply, and only the first few lie above λ."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_ridge)


# k-means


def find_clusters(X: Array, y: Array, kernel: str, gamma: float, restarts: int) -> Computed:
    # scikit-learn has no kernel k-means.
    model = c3.KernelKMeans(
        2, NAMES[kernel], gamma=gamma, degree=2, coef0=1, n_init=restarts, random_state=0
    )
    model.fit(X)
    K = by_name(NAMES[kernel], gamma=gamma, degree=2, coef0=1)
    G = K(X, X)
    _, cost_of_rings = next(kmeans_steps(G, y))  # if the rings were the clusters
    at_best = np.isclose(model.inertias_, model.inertia_, rtol=1e-9).sum()
    return (model, cost_of_rings), {
        "adjusted Rand": f"{adjusted_rand_score(y, model.labels_):z.2f}",
        "best cost found": f"{model.inertia_:.1f}",
        "restarts at best": f"{at_best} of {restarts}",
        "cost of the rings": f"{cost_of_rings:.1f}",
        "least eigenvalue": f"{spectrum_of(G).min():.3g}",
    }


def clusters() -> Panel:
    """Kernel k-means on the rings. It never sees their labels."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        patch = style.Look(ls="", marker="s", ms=11, mec=style.GREY)
        key = [
            ("cluster A", patch | {"mfc": style.tint(2) / 255}),
            ("cluster B", patch | {"mfc": style.tint(3) / 255}),
            ("a restart", RESTART),
            ("the rings", LEVEL),
        ]
        ax, side = data_beside(figure, datasets.rings(), RINGS_VIEW, key, 1.7)
        style.set_up(side, (0, 51, 0.6, 1.1), "restart", "its cost ÷ cost of the rings")
        side.axhline(1, **LEVEL)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        kernel: str,
        gamma: float,
        restarts: int,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        ax, side = axes
        model, cost_of_rings = result
        found = on_grid(model.predict, RINGS_VIEW, 48 if draft else 130)
        draw_regions(ax, np.where(found == found[0, 0], 2, 3))  # A has a corner, against flicker
        draw_points(ax, points.X, points.y)
        ratios = np.clip(model.inertias_ / (cost_of_rings or 1.0), *side.get_ylim())
        draw_path(side, np.c_[np.arange(1, restarts + 1), ratios], **RESTART)
        keywords = f"{_keywords(kernel, gamma, 2, 1)}, n_init={restarts}, random_state=0"
        if kernel == "polynomial":  # with all its names, the line would not fit under the panel
            keywords = keywords.replace("kernel=", "2, ").replace("gamma=", "")
        note = "This kernel does not use γ." if kernel == "linear" else ""
        return Readout(code=f"c3.KernelKMeans({keywords}).fit(X)", note=note)

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.1, 100, 1),
        "restarts": Slider("restarts", 1, 50, 50, play=True),
        "kernel": Choice("kernel", ["linear", "polynomial", "RBF"], "RBF"),
        "points": Points(datasets.rings),
    }
    alt = (
        "Left: two rings of points, and the two clusters that kernel k-means finds. At γ = 1 it "
        "cuts across both rings. Right: the cost of each restart, against that of the rings."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=find_clusters)
