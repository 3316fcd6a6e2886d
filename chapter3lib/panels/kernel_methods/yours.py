"""An SVM on a kernel that the learner wrote."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms import kernels
from ...algorithms.svc import SVC
from ...live.attempt import Attempt
from ...live.controls import Cloud, Control, Handle, LogSlider, Points, Switch
from ...live.panel import Panel, Readout
from ...plotting import Array, draw_image, draw_path, draw_points, draw_scores, on_grid, style
from ..common import XOR_VIEW, data_beside
from . import scripts
from .spectrum import spectrum_of

SHADES = colormaps["Purples"](np.linspace(0, 0.75, 256), bytes=True)
NUMBERS = ("test, upper half", "test, lower half", "smallest eigenvalue")
TRUTH = style.Look(color=style.GREY, lw=1, ls=":")


def your_kernel(function: Callable[..., Any] | None = None) -> Panel:
    """`SVC(kernel=function)` on XOR, and what that kernel finds like the star. None is the RBF."""
    data, plain = datasets.xor(), partial(kernels.rbf, gamma=1)
    attempt = Attempt(plain if function is None else function, plain)
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "my_kernel"

    def kernel(A: Array, B: Array) -> Array:
        K, fault = attempt.run(lambda f: f(A, B))
        if K is None:
            raise ValueError(fault)
        return K.astype(float)

    def source(half: bool) -> datasets.Data:
        rows = (data.X[:, 1] > 0) | (not half)
        return replace(data, X=data.X[rows], y=data.y[rows])

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        keys = [("true boundary", TRUTH), ("the star", style.GRIP | {"ms": 12})]
        ax, side = data_beside(figure, data, XOR_VIEW, keys)
        ax.set_title("The SVM's regions", fontsize=10.5)
        style.set_up(side, XOR_VIEW, "x₁", "x₂", "K(star, x): darker is larger", equal=True)
        return ax, side

    def fit_and_draw(
        ax: Axes, side: Axes, C: float, star: Any, points: Cloud, cells: int
    ) -> tuple[list[str], str]:
        K = on_grid(lambda spots: kernel(spots, np.array([star])), XOR_VIEW, cells)
        model = SVC(C=C, kernel=kernel, tol=1e-6).fit(points.X, points.y)
        z = on_grid(model.decision_function, XOR_VIEW, cells)
        right, above = model.predict(data.X_test) == data.y_test, data.X_test[:, 1] > 0
        spectrum = spectrum_of(kernel(points.X, points.X))
        draw_image(side, SHADES, (255 * (K - K.min()) / (np.ptp(K) or 1)).astype(int))
        draw_scores(ax, z, 0, 1)
        invalid = spectrum.min() < -1e-6 * abs(spectrum[0])  # beyond even single precision's error
        note = "G has a negative eigenvalue, so this is not a valid kernel." * bool(invalid)
        halves = [f"{right[rows].mean():.2f}" for rows in (above, ~above)]
        return [*halves, f"{spectrum.min():.3g}"], note

    def draw(axes: tuple[Axes, Axes], C: float, star: Any, points: Cloud, draft: bool) -> Readout:
        (ax, side), values, note, fault = axes, ["–"] * len(NUMBERS), "", ""
        try:
            values, note = fit_and_draw(ax, side, C, star, points, 40 if draft else 110)
        except ValueError as error:
            fault = str(error)
        draw_path(ax, np.c_[[-3, 3, np.nan, 0, 0], [0, 0, np.nan, -3, 3]], **TRUTH)
        draw_points(ax, points.X, points.y, size=5)
        side.plot(*star, **style.GRIP)
        code = f"c3.SVC(kernel={name}, C={C:g}, tol=1e-6).fit(X, y)"
        return Readout(dict(zip(NUMBERS, values)), code, note, fault)

    def script(C: float, half: bool, points: Cloud) -> str:
        return scripts.your_kernel(attempt.code(), C, half, points)

    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.1, 100, 10),
        "half": Switch("train on the upper half only", True),
        "star": Handle("star", (1.2, 1.2), axes=1),
        "points": Points(source),
    }
    alt = (
        "Left: the regions of an SVM with your kernel, trained on the upper half of XOR. Right: "
        "the spots that your kernel finds most like the star."
    )
    return Panel(scenery, draw, controls, alt=alt, script=script)
