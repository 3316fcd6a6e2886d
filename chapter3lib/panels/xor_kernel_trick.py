"""Panels for notebook 11: lifting the data, and the kernel trick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.svm import SVC

from .. import datasets
from ..algorithms import feature_maps, kernels
from ..algorithms.programs.solve import solve_lp
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import centres, on_grid
from ..plotting.lines import circle
from ..plotting.points import draw_points
from ..plotting.regions import draw_scores
from ..plotting.style import Array
from .common import XOR_VIEW, data_axes
from .xor_kernel_trick_space import HALF, PLANE, VIEW, Camera, joined

__all__ = ["gates", "lifting", "two_routes"]

SQUARE = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
GATES = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "XOR": [0, 1, 1, 0]}
SETS = {"Rings": datasets.rings, "XOR": datasets.xor}
REACH = {"Rings": 1.3, "XOR": 3.0}  # from the centre of the picture to its edge
BOWL, SADDLE = "x₁² + x₂²", "x₁x₂"
LIFTS = {BOWL: feature_maps.radial_lift, SADDLE: feature_maps.product_lift}
CUT = style.BOUNDARY | {"color": style.ACCENT, "lw": 2}
WRONG = style.RING | {"ms": 22, "mec": style.ACCENT, "mew": 2}
OTHER = style.GRIP | {"mfc": style.INK}


def gates() -> Panel:
    """The four corners of a logic gate, and a line to set by hand."""

    def table(gate: str) -> datasets.Data:
        y = np.array(GATES[gate])
        return datasets.Data(SQUARE, y, SQUARE[:0], y[:0], class_names=("false", "true"))

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        key = [("boundary", style.BOUNDARY), ("wrong", WRONG | {"ms": 11})]
        data_axes(ax, table("AND"), (-3.2, 3.2, -1.8, 1.8), key)
        return ax

    def draw(ax: Axes, angle: int, b: float, points: Cloud) -> Readout:
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]).round(12) + 0.0
        draw_scores(ax, on_grid(lambda X: X @ w + b, style.limits_of(ax), 160), 0, 1)
        draw_points(ax, points.X, points.y, size=12)
        right = points.t * (points.X @ w + b) > 0
        ax.plot(*points.X[~right].T, **WRONG)
        return Readout(
            {
                "weights w": f"({w[0]:.2f}, {w[1]:.2f})",
                "intercept b": f"{b:g}",
                "right": f"{right.sum()} of {len(right)}",
            }
        )

    controls: dict[str, Control] = {
        "angle": Slider("angle of w", 0, 355, 90, 5),
        "b": Slider("b", -2, 2, 0, 0.05),
        "gate": Choice("gate", list(GATES), "AND"),
        "points": Points(table),
    }
    alt = "The four corners of the AND gate. A level line gets three right; the fourth is ringed."
    return Panel(scenery, draw, controls, alt=alt)


def lifting(data: str = "Rings") -> Panel:
    """The points rise onto a surface, a plane cuts it, and the cut falls back to the floor."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes, datasets.Data, float]:
        space, flat = figure.subplots(1, 2, width_ratios=[1.3, 1])
        style.set_limits(space, VIEW, equal=True)
        space.set_axis_off()
        space.set_position((0, 0, 0.54, 0.93))  # it has no labels to leave room for
        sample, reach = SETS[data](), REACH[data]
        key: list[style.Entry] = [
            ("plane", {"color": PLANE, "lw": 7, "solid_capstyle": "butt", "alpha": 0.5}),
            ("its cut through the surface", CUT),
            ("the cut's shadow: the boundary", style.BOUNDARY),
        ]
        data_axes(flat, sample, (-reach, reach, -reach, reach), key)
        return space, flat, sample, reach

    def draw(
        scene: tuple[Axes, Axes, datasets.Data, float],
        lift: float,
        third: str,
        C: float,
        turn: int,
        tilt: int,
        points: Cloud,
    ) -> Readout:
        space, flat, sample, reach = scene
        fit = _fit(points, third, lift, C)
        z = on_grid(fit.score, style.limits_of(flat), 120)
        draw_scores(flat, z, 0, 1)
        draw_points(flat, points.X, points.y, size=5)
        _draw_space(Camera(space, turn, tilt), fit, third, points, reach, _boundary(flat, z))

        def accuracy(X: Array, y: Array) -> str:
            return f"{np.mean((fit.score(X) > 0) == y):.3f}"

        length = np.linalg.norm(fit.w)
        numbers = {
            "separable (LP)": _separable(points, third if lift else None),
            "training accuracy": accuracy(points.X, points.y),
            "test accuracy": accuracy(sample.X_test, sample.y_test),
            "width 2/‖w‖": f"{2 / length:.2f}" if length > 1e-4 else "∞",
            "turn, tilt": f"{turn}°, {tilt}°",
        }
        height = "(X**2).sum(axis=1)" if third == BOWL else "X.prod(axis=1)"
        code = f'SVC(kernel="linear", C={C:g}).fit(np.c_[X, {lift:g} * {height}], y)'
        note = "" if z.min() <= 0 < z.max() else "The plane misses the surface in this view."
        return Readout(numbers, code, note)

    controls: dict[str, Control] = {
        "lift": Slider("lift", 0, 1, 0, 0.02),
        "turn": Slider("turn", -135, 135, 25, 5),
        "tilt": Slider("tilt", 0, 90, 20, 2),
        "C": LogSlider("C", 0.1, 100, 100, 0.1),
        "third": Choice("height", list(LIFTS), BOWL),
        "data": Choice("data", list(SETS), data),
        "points": Points(lambda data: SETS[data](), axes=1),
    }
    alt = (
        f"Left: the {data} points lie flat on a floor, seen at an angle, and an upright plane "
        "fails to part the classes. Right: the same points from above, with a straight boundary."
    )
    return Panel(scenery, draw, controls, alt=alt)


def two_routes() -> Panel:
    """φ(x)·φ(x′) added up feature by feature, against the kernel's one step."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.3])
        style.set_limits(ax, XOR_VIEW, equal=True)
        style.label_axes(ax, "x₁", "x₂")
        ax.axhline(0, color=style.FAINT, zorder=0)
        ax.axvline(0, color=style.FAINT, zorder=0)
        style.set_limits(side, (-0.3, 1.08, 1, 0))
        style.label_axes(side, "running total of φ(x)·φ(x′), scaled to fit", "monomial")
        side.set(xticks=[], yticks=[])
        key: list[style.Entry] = [
            ("x", style.GRIP | {"ms": 12}),
            ("x′", OTHER | {"ms": 12}),
            ("a term that adds", {"color": PLANE, "lw": 7, "solid_capstyle": "butt"}),
            ("one that subtracts", {"color": style.GREY, "lw": 7, "solid_capstyle": "butt"}),
            ("(x·x′ + r)ᵈ", style.CURSOR),
        ]
        style.legend(figure, key)
        return ax, side

    def draw(
        axes: tuple[Axes, Axes],
        d: int,
        r: float,
        x: tuple[float, float],
        other: tuple[float, float],
    ) -> Readout:
        (ax, side), pair = axes, np.array([x, other])
        ax.plot(*np.array([x, (0, 0), other]).T, color=style.GREY, lw=1)
        ax.plot(*x, **style.GRIP)
        ax.plot(*other, **OTHER)
        terms = feature_maps.polynomial_map(pair, d, r).prod(axis=0)
        K = kernels.polynomial(pair[:1], pair[1:], 1, r, d).item()
        _draw_terms(side, terms, [_name(k) for k in feature_maps.monomials(2, d, r)], K)
        numbers = {
            "features in φ": f"{len(terms)}",
            "φ(x)·φ(x′)": f"{round(terms.sum(), 8) + 0.0:.3f}",
            "x·x′": f"{pair[0] @ pair[1]:.3f}",
            "(x·x′ + r)ᵈ": f"{round(K, 8) + 0.0:.3f}",
        }
        rows = ", ".join(f"[[{u:.3g}, {v:.3g}]]" for u, v in pair)
        return Readout(numbers, f"polynomial_kernel({rows}, degree={d}, gamma=1, coef0={r:g})")

    controls: dict[str, Control] = {
        "d": Slider("degree d", 1, 4, 2),
        "r": Slider("r", 0, 2, 0, 0.1),
        "x": Handle("point x", (2, 1)),
        "other": Handle("point x′", (1.5, -1)),
    }
    alt = (
        "Left: two points to drag. Right: the three terms of the dot product of their quadratic "
        "features, as bars laid end to end. The last bar ends exactly at the kernel's value."
    )
    return Panel(scenery, draw, controls, alt=alt)


@dataclass
class Fit:
    """A feature map, and the plane w·φ(x) + b = 0 that a linear SVM found behind it."""

    phi: Callable[[Array], Array]
    w: Array
    b: float

    def score(self, X: Array) -> Array:
        return self.phi(X) @ self.w + self.b


@lru_cache(maxsize=256)
def _fit(points: Cloud, third: str, lift: float, C: float) -> Fit:
    def phi(X: Array) -> Array:
        return LIFTS[third](X) * [1, 1, lift]

    model = SVC(kernel="linear", C=C).fit(phi(points.X), points.y)
    return Fit(phi, model.coef_[0], model.intercept_[0])


@lru_cache(maxsize=16)
def _separable(points: Cloud, third: str | None) -> str:
    """Can t·z ≥ 1 hold for every point? Any lift above 0 gives one answer, as w₃ can rescale."""
    P = LIFTS[third](points.X) if third else points.X
    A = -points.t[:, None] * np.c_[P, np.ones(len(P))]
    try:
        status = solve_lp(np.zeros(A.shape[1]), A, -np.ones(len(P))).status
    except ValueError:
        return "too close to call"
    return "yes" if status == "optimal" else "no"


def _boundary(flat: Axes, z: Array) -> Array:
    """The points along z = 0, with a row of NaN between two pieces."""
    xs, ys = centres(style.limits_of(flat), len(z))
    pieces = contour_generator(xs, ys, z, line_type="Separate").lines(0)
    return joined(pieces) if len(pieces) else np.empty((0, 2))


def _mesh() -> Array:
    """Circles and spokes on the unit disc."""
    rim = circle(48)
    spokes = [np.outer(np.linspace(0, 1, 12), direction) for direction in rim[:-1:4]]
    return joined([*(radius * rim for radius in (0.25, 0.5, 0.75, 1)), *spokes])


MESH = _mesh()


def _draw_space(
    camera: Camera, fit: Fit, third: str, points: Cloud, reach: float, boundary: Array
) -> None:
    # At full lift the surface, or the highest point if it is higher, just fills the box.
    level = -HALF if third == BOWL else 0.0
    top = np.nanmax(np.abs(LIFTS[third](np.vstack([reach * MESH, points.X]))[:, 2]))
    units, origin = np.array([reach, reach, top / (HALF - level)]), np.array([0, 0, level])

    def raised(X: Array) -> Array:
        return fit.phi(X) / units + origin

    def grounded(X: Array) -> Array:
        return np.c_[X / reach, np.full(len(X), level)]

    normal = fit.w * units
    offset = fit.b - normal @ origin
    P, shadows, cut = raised(points.X), grounded(points.X), raised(boundary)
    cut[np.abs(cut[:, 2]) > HALF] = np.nan
    camera.floor(level, f"lift × ({third})" if third == BOWL else f"lift × {third}")
    camera.line(shadows, ls="", marker="o", ms=2.5, mew=0, color="#bbbbbb", zorder=1)
    camera.line(grounded(boundary), **style.BOUNDARY | {"lw": 1.2}, zorder=1.2)
    camera.line(raised(reach * MESH), color="#999999", lw=0.6, zorder=1.5)
    camera.plane(normal, offset)
    camera.line(cut, **CUT, zorder=3.5)
    camera.points(P, points.y, normal, offset)


def _name(powers: Array) -> str:
    factors = [x + ("", "", "²", "³", "⁴")[k] for x, k in zip(("x₁", "x₂"), powers) if k]
    return "".join(factors) or "1"


def _draw_terms(ax: Axes, terms: Array, names: list[str], K: float) -> None:
    """One bar per term, each starting where the last one ended."""
    totals = np.r_[0, terms.cumsum()]
    low, span = totals.min(), np.ptp(totals) or 1.0
    ends, rows = (totals - low) / span, (np.arange(len(terms)) + 0.5) / len(terms)
    for colour, chosen in ((PLANE, terms > 0), (style.GREY, terms < 0)):
        if chosen.any():
            bars = joined([(ends[j], rows[j]), (ends[j + 1], rows[j])] for j in chosen.nonzero()[0])
            ax.plot(*bars.T, color=colour, lw=min(24, 140 / len(terms)), solid_capstyle="butt")
    ax.plot([ends[0]] * 2, [0, 1], color=style.GREY, lw=0.8, ls=":")
    ax.plot([(K - low) / span] * 2, [0, 1], **style.CURSOR)
    for row, name in zip(rows, names):
        ax.text(-0.27, row, name, va="center", fontsize=10.5)
