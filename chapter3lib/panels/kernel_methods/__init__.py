"""Panels for notebook 13: other methods that need only a kernel."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel

from ... import datasets
from ...algorithms import kernels
from ...algorithms.kernel_kmeans import KernelKMeans, kmeans_steps
from ...algorithms.kernel_perceptron import KernelPerceptron
from ...algorithms.kernel_ridge import KernelRidge
from ...live.controls import Choice, Cloud, Control, LogSlider, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import (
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
from ..common import XOR_VIEW, data_axes, out_of_view
from . import scripts
from .scripts import DIGIT_GAMMA, EPOCHS, MATCHES, NAMES, STORED
from .spectrum import SIGNS, draw_spectrum, spectrum_axes, spectrum_of
from .yours import your_kernel

__all__ = ["clusters", "look_alikes", "perceptron", "ridge", "your_kernel"]

GREYS = np.array([[shade] * 3 + [255] for shade in np.linspace(255, 26, 17)], dtype=np.uint8)
SHOWN = 30  # eigenvalues
RINGS_VIEW: Limits = (-1.4, 1.4, -1.4, 1.4)
FIT = style.CURSOR | {"lw": 2}
RESTART = style.DOT | {"ms": 6}
LEVEL = style.Look(color=style.GREY, lw=1.4, ls="--")
TRUTH = style.Look(color=style.GREY, lw=1.4, ls=":")


def look_alikes() -> Panel:
    """A new handwritten digit, and the stored ones that a kernel finds most like it."""
    images, labels = _digits()

    def scenery(figure: Figure, narrow: bool) -> list[Axes]:
        axes = figure.subplot_mosaic("nab;cde;fgh" if narrow else "nnabcd;nnefgh")
        if narrow:
            figure.set_figheight(4.5)
        for ax in axes.values():
            style.set_limits(ax, (0, 8, 0, 8), equal=True)
            ax.set(xticks=[], yticks=[])
            ax.set_xlabel(" ", fontsize=14)  # keeps room for a caption
        axes["n"].spines[:].set(color=style.ACCENT, linewidth=2)
        axes["n"].set_title("the new image", fontsize=10.5)
        axes["a"].set_title("most alike", fontsize=10.5)
        return [axes[name] for name in "nabcdefgh"]

    def draw(axes: list[Axes], image: int, kernel: str, shift: int) -> Readout:
        K, label = _similarities(kernel, shift), labels[STORED + image]
        best = np.argsort(-K[image], kind="stable")[:MATCHES]
        decimals = 1 if kernel == "linear" else 2
        _draw_digit(axes[0], _shifted(images[STORED + image], shift), f"label {label}", True)
        for ax, i in zip(axes[1:], best):
            agrees = labels[i] == label
            caption = f"{'' if agrees else '✗ '}{labels[i]}: K = {K[image, i]:.{decimals}f}"
            _draw_digit(ax, images[i], caption, agrees)
        accuracy = np.mean(labels[K.argmax(axis=1)] == labels[STORED:])
        numbers = {
            "label of the best match": f"{labels[best[0]]}",
            "matches that are right": f"{np.sum(labels[best] == label)} of {MATCHES}",
            f"accuracy on all {len(K)}": f"{accuracy:.2f}",
        }
        return Readout(numbers, f"{scripts.digits_line(kernel)}.argmax(axis=1)")

    controls: dict[str, Control] = {
        "image": Slider("image no.", 0, 99, 9),
        "shift": Slider("shift", -2, 2, 0),
        "kernel": Choice("kernel", ["RBF", "linear"], "RBF"),
    }
    alt = "A handwritten 7, beside the eight stored digits that the kernel finds most like it."
    return Panel(scenery, draw, controls, alt=alt, size=(790, 340), script=scripts.look_alikes)


def perceptron() -> Panel:
    """The kernel perceptron on XOR: its regions, its updates and its Gram spectrum."""
    data = datasets.xor()

    def scenery(figure: Figure) -> tuple[Axes, Axes, Axes]:
        axes = figure.subplot_mosaic("ab;ac")
        data_axes(axes["a"], data, XOR_VIEW, [("caused an update", style.RING), *SIGNS])
        style.set_limits(axes["b"], (0, EPOCHS + 1, -10, 210))
        style.label_axes(axes["b"], "epoch", "updates")
        spectrum_axes(axes["c"], SHOWN, 0, "÷ largest")
        return axes["a"], axes["b"], axes["c"]

    def draw(
        axes: tuple[Axes, Axes, Axes],
        kernel: str,
        d: int,
        r: float,
        gamma: float,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        (ax, history, side), name = axes, NAMES[kernel]
        model = KernelPerceptron(name, gamma, d, r, EPOCHS).fit(points.X, points.y)
        z = on_grid(model.decision_function, XOR_VIEW, 40 if draft else 110)
        scores = model.decision_function(points.X)
        draw_scores(ax, z, 0, 1, full=float(np.median(np.abs(scores))) or 1.0)
        draw_points(ax, points.X, points.y, size=4.5)
        draw_rings(ax, points.X[model.support_])
        updates: Any = model.updates_
        draw_path(history, np.c_[np.arange(1, len(updates) + 1), updates], **style.TEST)
        spectrum = spectrum_of(kernels.by_name(name, gamma, d, r)(points.X, points.X))
        draw_spectrum(side, spectrum[:SHOWN] / (abs(spectrum[0]) or 1.0))
        numbers = {
            "first clean epoch": f"none in {EPOCHS}" if updates[-1] else f"{len(updates)}",
            "training accuracy": f"{np.mean((scores > 0) == points.y):.2f}",
            "non-zero eigenvalues": f"{np.count_nonzero(spectrum)} of {len(spectrum)}",
            "smallest eigenvalue": f"{spectrum.min():.3g}",
        }
        code = scripts.perceptron_line(kernel, gamma, d, r)
        unused = {"linear": "d, r or γ", "RBF": "d or r", "tanh": "d"}.get(kernel)
        note = f"This kernel does not use {unused}. " if unused else ""
        return Readout(numbers, code, note + out_of_view(z))

    controls: dict[str, Control] = {
        "d": Slider("degree d", 1, 6, 1),
        "r": Slider("offset r", 0, 2, 1, 0.1),
        "gamma": LogSlider("γ", 0.1, 30, 1),
        "kernel": Choice("kernel", list(NAMES), "polynomial"),
        "points": Points(lambda: data),
    }
    alt = (
        "Left: a kernel perceptron's regions on XOR. Right: its updates in each epoch, and the "
        "eigenvalues of its Gram matrix. At degree 1 the updates never stop."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.perceptron)


def ridge() -> Panel:
    """Kernel ridge regression on a noisy sine wave, beside the Gram spectrum and λ."""
    xs = np.linspace(-3, 3, 300)[:, None]
    truth = np.sin(2 * xs[:, 0])

    def scenery(figure: Figure, kernel: str) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.3, 1])
        style.set_up(ax, (-3.1, 3.1, -2, 2), "x", "y")
        ax.plot(xs, truth, **TRUTH)
        spectrum_axes(side, 60, 13 if kernel == "polynomial" else 2, "size")
        key = [("example", style.marker(0)), ("sin 2x", TRUTH), ("fit", FIT)]
        style.legend(figure, [*key, *SIGNS, ("λ", LEVEL)])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], kernel: str, gamma: float, lam: float, points: Cloud
    ) -> Readout:
        (ax, side), name, X, y = axes, NAMES[kernel], points.X[:, :1], points.X[:, 1]
        model = KernelRidge(lam, name, gamma, degree=5, coef0=1).fit(X, y)
        curve = model.predict(xs)
        ax.plot(xs, curve, **FIT)
        draw_points(ax, points.X, points.y)
        spectrum = spectrum_of(kernels.by_name(name, gamma, 5, 1)(X, X))
        draw_spectrum(side, spectrum)
        side.axhline(lam, **LEVEL)
        numbers = {
            "RMSE on the examples": f"{np.sqrt(np.mean((model.predict(X) - y) ** 2)):.3f}",
            "RMSE against sin 2x": f"{np.sqrt(np.mean((curve - truth) ** 2)):.3f}",
            "eigenvalues above λ": f"{np.sum(spectrum > lam)} of {len(y)}",
            "smallest eigenvalue": f"{spectrum.min():.3g}",
        }
        code = scripts.ridge_line(kernel, gamma, lam)
        return Readout(numbers, code, "This kernel does not use γ." if name == "linear" else "")

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.1, 30, 1),
        "lam": LogSlider("λ", 1e-3, 10, 0.1),
        "kernel": Choice("kernel", list(NAMES), "RBF"),
        "points": Points(_wave),
    }
    alt = (
        "Left: a smooth curve fitted to 60 noisy points on a sine wave. Right: the eigenvalues of "
        "the Gram matrix fall steeply, and only the first few lie above λ."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.ridge)


def clusters() -> Panel:
    """Kernel k-means on the rings. It never sees their labels."""
    data = datasets.rings()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        patch = style.Look(ls="", marker="s", ms=11, mec=style.GREY)
        key = [
            (f"cluster {n}", patch | {"mfc": style.tint(2 + i) / 255}) for i, n in enumerate("AB")
        ]
        data_axes(ax, data, RINGS_VIEW, [*key, ("a restart", RESTART), ("the rings", LEVEL)])
        style.set_up(side, (0, 51, 0.6, 1.1), "restart", "its cost ÷ cost of the rings")
        side.axhline(1, **LEVEL)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        kernel: str,
        gamma: float,
        restarts: int,
        points: Cloud,
        draft: bool,
    ) -> Readout:
        (ax, side), name = axes, NAMES[kernel]
        model = KernelKMeans(2, name, gamma, 2, 1, restarts, random_state=0).fit(points.X)
        found = on_grid(model.predict, RINGS_VIEW, 48 if draft else 130)
        draw_regions(ax, 2 + (found != found[0, 0]))  # numbered from a corner, against flicker
        draw_points(ax, points.X, points.y)
        G = kernels.by_name(name, gamma, 2, 1)(points.X, points.X)
        _, of_rings = next(kmeans_steps(G, points.y))
        ratios = np.clip(model.inertias_ / (of_rings or 1.0), *side.get_ylim())
        draw_path(side, np.c_[np.arange(1, restarts + 1), ratios], **RESTART)
        reached = np.isclose(model.inertias_, model.inertia_, rtol=1e-9).sum()
        numbers = {
            "adjusted Rand": f"{adjusted_rand_score(points.y, model.labels_):z.2f}",
            "best cost found": f"{model.inertia_:.1f}",
            "restarts at best": f"{reached} of {restarts}",
            "cost of the rings": f"{of_rings:.1f}",
            "least eigenvalue": f"{spectrum_of(G).min():.3g}",
        }
        note = "This kernel does not use γ." if name == "linear" else ""
        return Readout(numbers, scripts.clusters_line(kernel, gamma, restarts), note)

    controls: dict[str, Control] = {
        "gamma": LogSlider("γ", 0.1, 100, 1),
        "restarts": Slider("restarts", 1, 50, 50, play=True),
        "kernel": Choice("kernel", ["linear", "polynomial", "RBF"], "RBF"),
        "points": Points(lambda: data),
    }
    alt = (
        "Left: two rings of points, and the two clusters that kernel k-means finds. At γ = 1 it "
        "cuts across both rings. Right: the cost of each restart, against that of the rings."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.clusters)


@cache
def _digits() -> tuple[Array, Array]:
    """8 × 8 images with ink from 0 to 1, and their labels."""
    digits = load_digits()
    return digits.images / 16, digits.target


def _shifted(images: Array, shift: int) -> Array:
    """Moved to the right, with blank paper coming in at the edge."""
    return images @ np.eye(8, k=shift)


@cache
def _similarities(kernel: str, shift: int) -> Array:
    """One row per new image, and one column per stored image."""
    images, _ = _digits()
    new, stored = _shifted(images[STORED:], shift).reshape(-1, 64), images[:STORED].reshape(-1, 64)
    K = linear_kernel(new, stored) if kernel == "linear" else rbf_kernel(new, stored, DIGIT_GAMMA)
    return K.astype(np.float32)


def _draw_digit(ax: Axes, image: Array, caption: str, agrees: bool) -> None:
    draw_image(ax, GREYS, np.round(16 * image[::-1]).astype(int))
    colour = style.INK if agrees else style.ACCENT
    ax.text(4, -0.3, caption, ha="center", va="top", fontsize=9.5, color=colour, clip_on=False)


def _wave() -> datasets.Data:
    """Rows (x, y) of a single class, so that a point can be dragged in both directions."""
    random = np.random.RandomState(0)
    x = random.uniform(-3, 3, 60)
    X, y = np.c_[x, np.sin(2 * x) + 0.1 * random.randn(60)], np.zeros(60, dtype=int)
    return datasets.Data(X, y, X[:0], y[:0], ("x", "y"), ("example",))
