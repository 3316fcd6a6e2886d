"""Panels for notebook 11: lifting the data, and the kernel trick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from sklearn.svm import SVC

import chapter3lib as c3

from .. import datasets
from ..algorithms.feature_maps import monomials, polynomial_map, product_lift, radial_lift
from ..live.code import code_of
from ..live.computation import remembered
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    circle,
    draw_arrow,
    draw_path,
    draw_points,
    draw_scores,
    joined,
    level_curves,
    on_grid,
    style,
)
from .common import LARGE, XOR_VIEW, Computed, data_axes, line_for, out_of_view

__all__ = ["gates", "lifting", "two_routes"]

SQUARE = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
GATES = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "XOR": [0, 1, 1, 0]}
SETS = {"Rings": datasets.rings, "XOR": datasets.xor}
REACH = {"Rings": 1.3, "XOR": 3.0}  # from the centre of the picture to its edge
BOWL, SADDLE = "x₁² + x₂²", "x₁x₂"
LIFTS = {BOWL: radial_lift, SADDLE: product_lift}
PLANE = "#44AA99"
CUT = style.BOUNDARY | {"color": style.ACCENT, "lw": 2}
OTHER = style.GRIP | {"mfc": style.INK}
FeatureMap = Callable[[Array], Array]


# Four points


def truth_table(gate: str) -> datasets.Data:
    y = np.array(GATES[gate])
    return c3.datasets.Data(SQUARE, y, SQUARE[:0], y[:0], class_names=("false", "true"))


def try_line(X: Array, t: Array, angle: int, b: float) -> Computed:
    radians = np.radians(angle)
    w = np.round([np.cos(radians), np.sin(radians)], 12)  # so that cos 90° is exactly 0
    right = t * (X @ w + b) > 0
    return (w, right), {
        "weights w": f"({w[0]:z.2f}, {w[1]:z.2f})",
        "intercept b": f"{b:g}",
        "right": f"{right.sum()} of {len(right)}",
    }


def gates() -> Panel:
    """The four corners of a logic gate, and a line to set by hand."""

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        key = [("boundary", style.BOUNDARY), ("mistake", style.WRONG)]
        data_axes(ax, truth_table("AND"), (-2.2, 2.2, -2.2, 2.2), key)
        return ax

    def draw(ax: Axes, result: Any, b: float, points: Cloud) -> Readout:
        w, right = result
        z = on_grid(lambda X: X @ w + b, style.limits_of(ax), 160)
        draw_scores(ax, z, 0, 1)
        draw_points(ax, points.X, points.y, size=12)
        draw_arrow(ax, (0, 0), (w[0], w[1]))
        ax.text(w[0] / 2 + w[1] / 6, w[1] / 2 - w[0] / 6, "w", ha="center", va="center")
        ax.plot(*points.X[~right].T, **style.WRONG | {"ms": 20, "mew": 2})
        if abs(b) < 1.5:  # otherwise one side has no room for its name
            style.label_mark(ax, tuple(1.85 * w), "z > 0", ha="center", va="center")
            style.label_mark(ax, tuple(-1.85 * w), "z < 0", ha="center", va="center")
        return Readout(note=out_of_view(z))

    controls: dict[str, Control] = {
        "angle": Slider("angle of w (°)", 0, 355, 90, 5),
        "b": Slider("b", -2, 2, 0, 0.05),
        "gate": Choice("gate", list(GATES), "AND"),
        "points": Points(truth_table),
    }
    alt = "The four corners of the AND gate. A level line gets three right; the fourth is crossed."
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=try_line)


# The lift


@remembered
def separable(P: Array, y: Array) -> str:
    """Can tz ≥ 1 hold for every row of P? That is an LP with nothing to minimize."""
    t = np.where(y == y.max(), 1.0, -1.0)
    A = -t[:, None] * np.c_[P, np.ones(len(P))]
    try:
        status = c3.solve_lp(np.zeros(A.shape[1]), A, -np.ones(len(P))).status
    except ArithmeticError:
        return "too close to call"
    return "yes" if status == "optimal" else "no"


def fit_lifted(
    X: Array, y: Array, X_test: Array, y_test: Array, lift: float, third: str, C: float
) -> Computed:
    def phi(X: Array, lift: float = lift) -> Array:
        x1, x2 = X.T
        h = x1 * x2 if third == "x₁x₂" else x1**2 + x2**2
        return np.column_stack([x1, x2, lift * h])

    model = SVC(kernel="linear", C=C).fit(phi(X), y)
    w, b = model.coef_[0], model.intercept_[0]
    length = np.linalg.norm(w)
    return (phi, model), {
        # Every lift above 0 gives the same answer as a lift of 1.
        "separable (LP)": separable(phi(X, lift=1) if lift > 0 else X, y),
        "training accuracy": np.mean((phi(X) @ w + b > 0) == y),
        "test accuracy": np.mean((phi(X_test) @ w + b > 0) == y_test),
        "width 2/‖w‖": f"{2 / length:.2f}" if length > 1e-4 else "∞",
    }


def lifting(data: str = "Rings", fit: Callable[..., Computed] = fit_lifted) -> Panel:
    """The points lie on a surface, and a plane cuts it. From above, the cut is the boundary."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        space, flat = figure.subplots(1, 2, width_ratios=[1.6, 1])
        style.set_limits(space, SPACE_VIEW, equal=True)
        space.set_axis_off()
        space.set_position((0, 0, 0.58, 0.93))  # it has no labels to leave room for
        reach = REACH[data]
        key: list[style.Entry] = [
            ("plane", {"color": PLANE, "lw": 7, "solid_capstyle": "butt", "alpha": 0.5}),
            ("its cut through the surface", CUT),
            ("the cut from above: the boundary", style.BOUNDARY),
        ]
        data_axes(flat, SETS[data](), (-reach, reach, -reach, reach), key)
        flat.set_title("Seen from above", fontsize=10.5)
        return space, flat

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        lift: float,
        third: str,
        C: float,
        turn: int,
        tilt: int,
        data: str,
        points: Cloud,
    ) -> Readout:
        space, flat = axes
        phi, model = result
        features = phi(points.X)
        if features.shape[1] < 3:
            raise ValueError("The picture needs phi to return x₁, x₂ and a third feature.")
        z = on_grid(partial(_scores, phi, model), style.limits_of(flat), 120)
        draw_scores(flat, z, 0, 1)
        draw_points(flat, points.X, points.y, size=5)

        usual = LIFTS[third](points.X) * [1, 1, lift]
        if features.shape == usual.shape and np.allclose(features, usual):
            name = f"lift × ({third})" if third == BOWL else f"lift × {third}"
            code = _lifted_line(model, third, lift, C)
        else:
            name = "your feature"
            code = f"{code_of(model)}.fit(phi(X), y)"
        box = _box_for(phi, third, lift, points.X, REACH[data])
        camera = Camera(space, turn, tilt)
        camera.floor(box.level, name)
        _draw_space(camera, box, model, points, level_curves(flat, z, 0))
        note = "" if z.min() <= 0 < z.max() else "The plane misses the surface in this view."
        # The view is no input of the function, so turning it costs no fit.
        return Readout({"turn, tilt": f"{turn}°, {tilt}°"}, code, note)

    controls: dict[str, Control] = {
        "lift": Slider("lift", 0, 1, 0, 0.02),
        "turn": Slider("turn", -135, 135, 25, 5),
        "tilt": Slider("tilt", 0, 90, 20, 2),
        "C": LogSlider("C", 0.1, 100, 100, 0.1),
        "third": Choice("feature h", list(LIFTS), BOWL),
        "data": Choice("data", list(SETS), data),
        "points": Points(SETS, axes=1),
    }
    alt = (
        f"Left: the {data} points, all at h = 0, seen at an angle. An upright plane does not "
        "separate the classes. Right: the same points from above, with a straight boundary."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit)


def _scores(phi: FeatureMap, model: Any, X: Array) -> Array:
    if hasattr(model, "coef_"):  # quicker than a sum over the support vectors
        return phi(X) @ model.coef_[0] + model.intercept_[0]
    if hasattr(model, "decision_function"):
        return model.decision_function(phi(X))
    return np.where(model.predict(phi(X)) == 1, 1.0, -1.0)


def _lifted_line(model: Any, third: str, lift: float, C: float) -> str:
    h = "(X**2).sum(axis=1)" if third == BOWL else "X.prod(axis=1)"
    line = line_for(model, SVC(kernel="linear", C=C), f'SVC(kernel="linear", C={C:g}).fit(X, y)')
    return line.replace(".fit(X,", f".fit(np.c_[X, {lift:g} * {h}],")


# The 3-D view, projected by hand onto an ordinary axes. It shows a box that runs from −1 to 1
# along the floor and from −HALF to HALF upwards. A plane in it is `normal·p + offset = 0`.

HALF = 0.85
SPACE_VIEW: Limits = (-1.7, 1.7, -1.55, 1.55)
CORNERS = np.array(list(product((-1, 1), (-1, 1), (-HALF, HALF))))
EDGES = np.array([(p, q) for p, q in combinations(CORNERS, 2) if np.sum(p != q) == 1])


@dataclass
class Camera:
    """Turned about the vertical, and tilted from level (0°) to straight down (90°)."""

    ax: Axes
    turn: float
    tilt: float

    def __post_init__(self) -> None:
        a, e = np.radians([self.turn, self.tilt])
        right = np.array([np.cos(a), np.sin(a), 0])
        up = np.array([-np.sin(a) * np.sin(e), np.cos(a) * np.sin(e), np.cos(e)])
        self.screen = np.column_stack([right, up])
        self.towards = np.cross(right, up)  # from the box to the eye

    def line(self, points: Array, **look: object) -> None:
        draw_path(self.ax, points @ self.screen, **look)

    def floor(self, level: float, height_name: str) -> None:
        """The original picture as a tiled floor, with a pole at its farthest corner."""
        square = np.array([[-1, -1, level], [1, -1, level], [1, 1, level], [-1, 1, level]])
        self.ax.add_artist(Polygon(square @ self.screen, fc="#f1f1f1", ec="#aaaaaa", zorder=0))
        self.line(
            joined([[(-1, 0, level), (1, 0, level)], [(0, -1, level), (0, 1, level)]]),
            color="#aaaaaa",
            lw=0.8,
            zorder=1,
        )
        x, y, _ = square[np.argmin(square @ self.towards)]
        self.line(np.array([[x, y, -HALF], [x, y, HALF]]), color="#aaaaaa", lw=0.8, zorder=1)
        # Each input is named beside the near edge that runs along it.
        names = {"x₁": (0, -1.2 * y, level - 0.17), "x₂": (-1.2 * x, 0, level - 0.17)}
        if self.tilt < 75:
            names[height_name] = (x, y, HALF + 0.1)
        for name, spot in names.items():
            u, v = np.clip(np.array(spot) @ self.screen, -1.48, 1.48)
            self.ax.text(u, v, name, ha="center", va="center", fontsize=10, zorder=8)

    def plane(self, normal: Array, offset: float) -> None:
        """A pane of tinted glass, as large as the box allows."""
        outline = section(normal, offset)
        if len(outline) >= 3:
            glass = Polygon(outline @ self.screen, fc=(PLANE, 0.3), ec=PLANE, lw=1.2, zorder=3)
            self.ax.add_artist(glass)

    def points(self, P: Array, y: Array, normal: Array, offset: float) -> None:
        """Nearer points are larger, and those behind the glass are seen through it."""
        in_front = (P @ normal + offset) * (self.towards @ normal) >= 0
        nearness = np.digitize(P @ self.towards, [-0.25, 0.25])
        for front, near, label in sorted(set(zip(in_front, nearness, y))):
            chosen = (in_front == front) & (nearness == near) & (y == label)
            look = style.marker(label, size=4.2 + 1.1 * near)
            self.line(P[chosen], **look, zorder=(4 if front else 2) + near / 10)


def section(normal: Array, offset: float) -> Array:
    """The corners, in order, of the polygon in which a plane meets the box."""
    z = EDGES @ normal + offset
    crossed = (z[:, 0] > 0) != (z[:, 1] > 0)
    (start, end), (z0, z1) = EDGES[crossed].transpose(1, 0, 2), z[crossed].T
    corners = start + (z0 / (z0 - z1))[:, None] * (end - start)
    if not len(corners):
        return corners
    # Seen along the axis nearest to the normal, the polygon is convex and never edge-on.
    u, v = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1).T
    return corners[np.argsort(np.arctan2(v, u))]


def _mesh() -> Array:
    """Circles and spokes on the unit disc."""
    rim = circle(48)
    spokes = [np.outer(np.linspace(0, 1, 12), direction) for direction in rim[:-1:4]]
    return joined([*(radius * rim for radius in (0.25, 0.5, 0.75, 1)), *spokes])


MESH = _mesh()


@dataclass
class Box:
    """Where the lifted points lie in the box."""

    phi: FeatureMap
    units: Array  # of each of the three features, to one unit of the box
    level: float  # of the floor

    def raised(self, X: Array) -> Array:
        return self.phi(X)[:, :3] / self.units + [0, 0, self.level]

    def grounded(self, X: Array) -> Array:
        return np.c_[X / self.units[:2], np.full(len(X), self.level)]


def _box_for(phi: FeatureMap, third: str, lift: float, X: Array, reach: float) -> Box:
    """At full lift the surface, or the highest point if it is higher, just fills the box."""
    heights = phi(np.vstack([reach * MESH, X]))[:, 2]
    level = -HALF if third == BOWL and np.nanmin(heights) >= 0 else 0.0
    highest = np.nanmax(np.abs(heights))
    top = highest / lift if highest > 0 and lift > 0 else max(highest, 1.0)
    return Box(phi, np.array([reach, reach, top / (HALF - level)]), level)


def _draw_space(camera: Camera, box: Box, model: Any, points: Cloud, boundary: Array) -> None:
    cut = box.raised(boundary)
    cut[np.abs(cut[:, 2]) > HALF] = np.nan
    camera.line(box.grounded(points.X), ls="", marker="o", ms=2.5, mew=0, c="#bbbbbb", zorder=1)
    camera.line(box.grounded(boundary), **style.BOUNDARY | {"lw": 1.2}, zorder=1.2)
    camera.line(box.raised(box.units[0] * MESH), color="#999999", lw=0.6, zorder=1.5)
    camera.line(cut, **CUT, zorder=3.5)
    normal, offset = np.zeros(3), 0.0  # a learner's model may have no plane in these three axes
    if np.shape(getattr(model, "coef_", [])) == (1, 3):
        normal = model.coef_[0] * box.units
        offset = model.intercept_[0] - normal[2] * box.level
    camera.plane(normal, offset)
    camera.points(box.raised(points.X), points.y, normal, offset)


# The kernel


def both_routes(d: int, r: float, x: tuple[float, float], other: tuple[float, float]) -> Computed:
    pair = np.round([x, other], 2)
    phi = polynomial_map(pair, d, r)  # scikit-learn's PolynomialFeatures lacks the weights
    terms = phi[0] * phi[1]  # the long way adds these up
    dot = pair[0] @ pair[1]
    K = (dot + r) ** d  # the short way
    # Rounding to eight decimals first removes the rounding error of the arithmetic.
    return (pair, terms, K), {
        "features in φ": len(terms),
        "x·x′": round(dot, 8),
        "φ(x)·φ(x′)": round(terms.sum(), 8),
        "(x·x′ + r)ᵈ": round(K, 8),
    }


def two_routes() -> Panel:
    """φ(x)·φ(x′) added up feature by feature, against the kernel's one step."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.4])
        style.set_up(ax, XOR_VIEW, "x₁", "x₂", equal=True)
        ax.axhline(0, color=style.FAINT, zorder=0)
        ax.axvline(0, color=style.FAINT, zorder=0)
        style.set_limits(side, (-0.5, 1.1, 1, -0.09))
        if figure.get_label() == "narrow":  # fifteen labels need more room than a phone's usual
            side.set(box_aspect=1, xlim=(-0.7, 1.1))
        style.label_axes(
            side, "running total of φ(x)·φ(x′), scaled to fit", "monomial, and its term"
        )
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

    def draw(axes: tuple[Axes, Axes], result: Any, d: int, r: float, draft: bool) -> Readout:
        ax, side = axes
        pair, terms, K = result
        draw_path(ax, np.array([pair[0], (0, 0), pair[1]]), color=style.GREY, lw=1)
        ax.plot(*pair[0], **style.GRIP)
        ax.plot(*pair[1], **OTHER)
        _draw_terms(side, terms, monomials(2, d, r), K, draft=draft)
        rows = ", ".join(f"[[{u:zg}, {v:zg}]]" for u, v in pair)
        return Readout(code=f"polynomial_kernel({rows}, degree={d}, gamma=1, coef0={r:g})")

    controls: dict[str, Control] = {
        "d": Slider("degree d", 1, 4, 2),
        "r": Slider("r", 0, 2, 0, 0.1),
        "x": Handle("star x", (2, 1)),
        "other": Handle("star x′", (1.5, -1)),
    }
    alt = (
        "Left: two points to drag. Right: the three terms of the dot product of their quadratic "
        "features, as bars laid end to end. The last bar ends exactly at the kernel's value."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=both_routes)


def _draw_terms(ax: Axes, terms: Array, powers: Array, K: float, *, draft: bool) -> None:
    """One bar per term, each starting where the last one ended, in a view from 0 to 1."""
    totals = np.r_[0, terms.cumsum()]
    low, span = totals.min(), np.ptp(totals) or 1.0
    ends, rows = (totals - low) / span, (np.arange(len(terms)) + 0.5) / len(terms)
    stairs = np.c_[ends.repeat(2)[1:-1], rows.repeat(2)]
    draw_path(ax, stairs, color=style.INK, lw=0.7)
    for colour, chosen in ((PLANE, terms > 0), (style.GREY, terms < 0)):
        if chosen.any():
            bars = joined(stairs.reshape(-1, 2, 2)[chosen])
            draw_path(ax, bars, color=colour, lw=min(24, 140 / len(terms)), solid_capstyle="butt")
    zero, kernel = -low / span, (K - low) / span
    draw_path(ax, np.array([[zero, 0], [zero, 1]]), color=style.GREY, lw=0.8, ls=":")
    draw_path(ax, np.array([[kernel, 0], [kernel, 1]]), **style.CURSOR)
    ax.text(kernel, -0.015, _number(K), ha="center", size=10, color=style.ACCENT)
    if abs(kernel - zero) > 0.15:
        ax.text(zero, -0.015, "0", ha="center", size=10, color=style.GREY)
    for row, term, each in zip(rows, terms, powers):
        # Text is slow to draw, so a long list waits for its values until the hand stops.
        value = "" if draft and len(terms) > 6 else f":  {_number(term, '+')}"
        ax.text(ax.get_xlim()[0] + 0.02, row, _name(each) + value, va="center", size=9.5)


def _name(powers: Array) -> str:
    factors = [x + ("", "", "²", "³", "⁴")[k] for x, k in zip(("x₁", "x₂"), powers) if k]
    return "".join(factors) or "1"


def _number(value: float, sign: str = "") -> str:
    digits = 2 if abs(value) < 100 else 0
    return f"{round(value, digits):{sign}zg}".replace("-", "−")
