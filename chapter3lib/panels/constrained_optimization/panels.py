"""Panels for notebook 07: linear and quadratic programs, and what a constraint costs."""

from functools import cache
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from ...algorithms.programs.conjugate_gradient import conjugate_gradient_steps
from ...algorithms.programs.ellipsoid import ellipsoid_steps
from ...algorithms.programs.problem import checked
from ...algorithms.programs.simplex import walk
from ...live.controls import Choice, Control, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, Limits, circle, draw_arrow, draw_level, draw_path, on_grid, style
from ..common import LARGE, Computed

FEASIBLE = style.Look(color="#d5e8e0", lw=8, solid_capstyle="butt")
PULL = style.Look(color=style.ACCENT, lw=2)
PUSH = style.Look(color=style.PALETTE[7], lw=2)
BOTTOM = style.Look(ls="", marker="+", ms=10, color=style.INK)
FALLING = style.Look(color=style.ACCENT, lw=0.9, ls="--")
GOAL = style.DOT | {"ms": 12}
TRAIL = style.Look(color=style.colour(0), lw=1.6, marker="o", ms=3.5)
CURRENT = style.DOT | {"marker": "D", "ms": 7, "mfc": style.colour(0)}
RIVAL = style.Look(color="#bbbbbb", lw=1.2)
TRIAL = style.Look(ls="", marker="s", ms=6, color=style.INK)
TRAP = PUSH | {"lw": 1.4}

# The linear program's constraints, Ax ≤ H, and the corners of its feasible set.
A = np.array([[1.0, 2], [3, 1], [-1, 0], [0, -1]])
H = np.array([4.0, 6, 0, 0])
CORNERS = np.array([[0, 0], [2, 0], [1.6, 1.2], [0, 2]])

TARGET = np.array([2.0, 1.0])
BOWL_VIEW: Limits = (-1.6, 3.6, -2.3, 2.9)

# The solvers' polygon, anticlockwise, and the bowl of their quadratic program.
FIELD = np.array([[4, 0], [3.8, 1], [3.2, 2], [2.2, 2.8], [1, 3.3], [0, 2.8], [0, 0]])
BOWL = np.diag([3.0, 1.0])
CENTRE = np.array([1.8, 4.1])
START = np.array([3.4, 0.4])
METHODS = (
    "LP: simplex",
    "LP: interior point",
    "LP: ellipsoid",
    "QP: interior point",
    "QP: ellipsoid",
    "QP: conjugate gradient",
)
STEPS = 30
CLOSE = 1e-4  # the least distance that is plotted


def pair(x: Array) -> str:
    """Two numbers as text, to three decimals."""
    first, second = x.round(3)
    return f"({first:zg}, {second:zg})"


# A linear program


def find_best_corner(angle: float) -> Computed:
    theta = np.radians(angle)
    c = -np.array([np.cos(theta), np.sin(theta)])  # the least cost is the most profit
    best = c3.solve_lp(c, A, H)
    return (c, best.x), {
        "c": pair(c),
        "optimum x*": pair(best.x),
        "profit −cᵀx*": -best.objective,
    }


def corners() -> Panel:
    """A linear objective turns, and its optimum jumps from corner to corner."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure)
        plane(ax, (-0.4, 2.8, -0.4, 2.8))
        _polygon(ax, CORNERS, (0.1, 0.1))
        style.set_up(side, (-0.5, 3.5, -0.1, 2.3), "corner", "profit at the corner")
        side.axhline(0, **style.CONTOUR)
        side.plot(range(4), np.zeros(4), "_", color=style.GREY, ms=12, mew=2)
        side.set_xticks(range(4), [pair(corner) for corner in CORNERS])
        key = [("equal profit", style.CONTOUR), ("more profit", PULL)]
        style.legend(figure, [*key, ("optimum", style.DOT)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any) -> Readout:
        ax, side = axes
        c, optimum = result
        uphill, level = -c, np.array([c[1], -c[0]])
        for drop in (0, 0.5, 1, 1.5):
            ends = optimum - drop * uphill + np.outer([-5, 5], level)
            ax.plot(*ends.T, **style.CONTOUR | {"lw": 0.7 if drop else 1.8})
        arrow(ax, optimum, 0.6 * uphill, PULL)
        ax.plot(*optimum, **style.DOT)
        profits = CORNERS @ uphill
        side.vlines(range(4), 0, profits, color=style.GREY, lw=5)
        side.plot(profits.argmax(), profits.max(), **style.DOT | {"ms": 11})
        costs = f"[{c[0]:z.6f}, {c[1]:z.6f}]"
        return Readout(code=f"linprog({costs}, A_ub=[[1, 2], [3, 1]], b_ub=[4, 6])")

    alt = (
        "Left: a four-cornered feasible set, with parallel lines of equal profit. The best line "
        "touches it at one corner. Right: the profit at each of the four corners."
    )
    controls = {"angle": Slider("angle θ (°)", 0, 90, 10, step=1.0)}
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=find_best_corner)


# A quadratic objective


def find_shape(q: float) -> Computed:
    Q = np.array([[1 + q, 1 - q], [1 - q, 1 + q]]) / 2
    eigenvalues, directions = np.linalg.eigh(Q)
    order = np.argsort(-np.abs([1, 1] @ directions))  # the one along (1, 1) comes first
    least = eigenvalues.min().round(9)  # so that a rounding error is not taken for a curve
    if least > 0:
        shape, kind, lowest = "bowl", "positive definite", "one"
    elif least == 0:
        shape, kind, lowest = "trough", "positive semidefinite", "a whole line"
    else:
        shape, kind, lowest = "saddle", "indefinite", "none"
    return (Q, shape), {
        "eigenvalues": pair(eigenvalues[order]),
        "shape": shape,
        "Q is": kind,
        "lowest points": lowest,
    }


def curvature() -> Panel:
    """½xᵀQx as the second eigenvalue of Q changes sign."""
    view, s = (-2.0, 2.0, -2.0, 2.0), np.linspace(-2, 2, 60)
    first, second = style.BOUNDARY | {"ls": ":"}, PUSH

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure)
        plane(ax, view)
        ax.plot(s, s, **first)
        ax.plot(s, -s, **second)
        style.set_up(side, (-2, 2, -2.1, 4.1), "distance along the cut", "objective ½xᵀQx")
        side.plot(s, s**2 / 2, **first)
        key = [("contours above 0", style.CONTOUR), ("contours below 0", FALLING)]
        cuts = [("cut along (1, 1)", first), ("cut along (1, −1)", second)]
        style.legend(figure, [*key, *cuts, ("lowest", style.DOT)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, q: float) -> Readout:
        ax, side = axes
        Q, shape = result
        z = on_grid(lambda X: np.sum(X @ Q * X, axis=1) / 2, view, 90)
        levels = np.arange(0.3, 4, 0.35) ** 2 / 2
        draw_level(ax, z, *levels, **style.CONTOUR)
        draw_level(ax, z, *-levels, **FALLING)
        side.plot(s, q * s**2 / 2, **second)
        if shape == "bowl":
            ax.plot(0, 0, **style.DOT)
        elif shape == "trough":
            ax.plot(s, -s, color=style.ACCENT, lw=4)
        return Readout(code=f"np.linalg.eigvalsh({Q.round(3).tolist()})")

    alt = (
        "Left: the contours of a quadratic, with two diagonal cuts through it. Right: its value "
        "along each cut, a parabola whose curvature is one of the eigenvalues of Q."
    )
    controls = {"q": Slider("eigenvalue q", -1, 2, 0.5, 0.05)}
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=find_shape)


# What a multiplier measures


def find_price(h: float, shift: float) -> Computed:
    """The point nearest to TARGET with x₁ + x₂ ≤ h, and the KKT conditions at a trial point."""
    Q, c = np.eye(2), -TARGET
    best = c3.solve_qp(Q, c, A=[[1, 1]], h=[h])  # scikit-learn has no general solver
    trial = best.x + shift
    problem = checked(Q, c, A=[[1, 1]], h=[h])  # the same problem, as one object
    return (best, trial), {
        "optimum x*": pair(best.x),
        "multiplier μ": f"{best.multipliers[0]:z.2f}",
        **problem.kkt_residuals(trial, best.multipliers),
    }


def price() -> Panel:
    """The point nearest to (2, 1) with x₁ + x₂ ≤ h, and the multiplier of that constraint."""
    tangent = PUSH | {"ls": "--", "lw": 1.4}

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure)
        bowl(ax)
        style.label_mark(ax, (-1.5, -0.5), "feasible set")
        style.set_up(side, (-0.2, 4.2, -0.3, 2.6), "bound h", "lowest feasible objective f(x*)")
        key = [("optimum x*", style.DOT), ("−∇f", PULL)]
        style.legend(figure, [*key, ("−μ∇g", PUSH), ("trial x", TRIAL), ("slope −μ", tangent)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, h: float) -> Readout:
        ax, side = axes
        best, trial = result
        x, mu = best.x, best.multipliers[0]
        cost = np.sum((x - TARGET) ** 2) / 2
        half_plane(ax, h)
        pull_and_push(ax, x, mu)
        ax.plot(*trial, **TRIAL)
        ax.plot(*x, **style.DOT)
        bounds = np.linspace(-0.2, h + 0.2, 100)
        side.plot(bounds, np.maximum(0, 3 - bounds) ** 2 / 4, **style.BOUNDARY)
        side.plot([h - 0.8, h + 0.8], [cost + 0.8 * mu, cost - 0.8 * mu], **tangent)
        side.plot(h, cost, **style.DOT)
        return Readout(
            code=f"c3.solve_qp(Q=np.eye(2), c=[-2, -1], A=[[1, 1]], h=[{h:g}])",
            note=f"Minimum: f(x*) = {cost:.3f}. "
            f"Gap to the bound: h − g(x*) = {abs(h - x.sum()):.2f}.",
        )

    alt = (
        "Left: circular contours round (2, 1), and a feasible half-plane. At the optimum, the "
        "arrows −∇f and −μ∇g cancel. Right: the lowest feasible objective against h."
    )
    controls: dict[str, Control] = {
        "h": Slider("bound h", 0, 4, 1, 0.05),
        "shift": Slider("trial shift", -0.5, 0.5, 0, 0.05),
    }
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=find_price)


# Four solvers


@cache
def run(method: str) -> SimpleNamespace:
    """One method's whole path across the polygon whose corners are FIELD."""
    kind, name = method.split(": ")
    edges = np.roll(FIELD, -1, axis=0) - FIELD
    outward = np.c_[edges[:, 1], -edges[:, 0]] / np.hypot(*edges.T)[:, None]
    bounds = np.sum(outward * FIELD, axis=1)
    if kind == "LP":
        p = checked(Q=None, c=[0, -1], A=outward, h=bounds)  # the largest x₂
    else:
        p = checked(Q=BOWL, c=-BOWL @ CENTRE, A=outward, h=bounds)
    best = c3.solve_qp(p.Q, p.c, p.A, p.h, start=START)  # SciPy's solvers keep no path
    ellipsoids = []
    if name == "interior point":
        path = best.path
    elif name == "simplex":
        path = walk(p.c, p.A, p.h, FIELD[0]).path
    elif name == "conjugate gradient":  # it is not given A or h
        path = np.array(list(conjugate_gradient_steps(p.Q, p.c, START)))
    else:
        steps = list(islice(ellipsoid_steps(p, np.array([2, 1.5]), radius=2.6), STEPS + 1))
        path = np.array([centre for centre, shape in steps])
        ellipsoids = [shape for centre, shape in steps]
    distances = np.linalg.norm(path - best.x, axis=1)
    return SimpleNamespace(
        problem=p, optimum=best.x, path=path, distances=distances, ellipsoids=ellipsoids
    )


def follow_solver(step: int, method: str) -> Computed:
    journey = run(method)
    taken = min(step, len(journey.path) - 1)
    x, p = journey.path[taken], journey.problem
    return (journey, taken), {
        "steps taken": taken,
        "point x": pair(x),
        "feasible": "yes" if np.all(p.A @ x <= p.h + 1e-9) else "no",
        "distance to optimum": f"{journey.distances[taken]:.4f}",
    }


def solvers() -> Panel:
    """Four methods on one polygon, step by step."""
    view = (-1.2, 5.0, -1.3, 4.9)

    def scenery(figure: Figure, method: str) -> tuple[Axes, Axes]:
        ax, side = _two_axes(figure)
        journey = run(method)
        plane(ax, view)
        _polygon(ax, FIELD, (0.15, 0.1))
        p = journey.problem
        z = on_grid(lambda X: np.sum(X @ p.Q * X, axis=1) / 2 + X @ p.c, view, 120)
        levels = z.min() + np.arange(0.5, 7, 0.8) ** 2 / 2 if p.Q.any() else np.arange(-4, 2)
        draw_level(ax, z, *levels, **style.CONTOUR | {"alpha": 0.45})
        if not p.Q.any():
            ax.text(4.8, 4.25, "better ↑", ha="right", color=style.GREY)
        ax.plot(*journey.optimum, **GOAL)
        style.log_axis(side, "y")
        style.set_up(side, (-1, STEPS + 1, CLOSE / 2, 10), "step", "distance to the optimum")
        side.set_yticks([CLOSE, 0.01, 1], [f"≤ {CLOSE:g}", "0.01", "1"])
        key = [("contours", style.CONTOUR), ("optimum", GOAL)]
        traps = [("ellipsoid", TRAP)] if journey.ellipsoids else []
        style.legend(figure, [*key, ("current point", CURRENT), *traps, ("other methods", RIVAL)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, step: int, method: str) -> Readout:
        ax, side = axes
        journey, taken = result
        path = journey.path[: taken + 1]
        for i, B in list(enumerate(journey.ellipsoids[: step + 1]))[-4:]:
            draw_path(ax, path[i] + circle() @ B.T, **TRAP, alpha=1 if i == taken else 0.2)
        draw_path(ax, path, **TRAIL | ({"lw": 0.6} if journey.ellipsoids else {}))
        draw_path(ax, path[-1:], **CURRENT)
        for other in METHODS:
            if other != method and other[:2] == method[:2]:  # on the same program
                side.plot(np.maximum(run(other).distances[: step + 1], CLOSE), **RIVAL)
        side.plot(np.maximum(journey.distances[: taken + 1], CLOSE), **TRAIL)
        finished = taken == len(journey.path) - 1
        note = f"The method stopped at step {taken}." if finished else ""
        return Readout(note=note, finished=finished)

    controls: dict[str, Control] = {
        "step": Slider("step", 0, STEPS, 1, play=True),
        "method": Choice("method", METHODS, METHODS[0]),
    }
    alt = (
        "Left: a seven-cornered feasible set, and the path of a solver towards the optimum. "
        "Right: the distance to the optimum after each step, on a logarithmic scale."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=follow_solver)


# The marks. Those with plain names are also in the diagrams.


def _two_axes(figure: Figure) -> tuple[Axes, Axes]:
    ax, side = figure.subplots(1, 2, width_ratios=[1.7, 1])
    return ax, side


def _polygon(ax: Axes, points: Array, label_at: tuple[float, float]) -> None:
    ax.fill(*points.T, fc=FEASIBLE["color"], ec=style.INK, lw=1)
    style.label_mark(ax, label_at, "feasible set")


def plane(ax: Axes, view: Limits, title: str = "") -> None:
    style.set_up(ax, view, "x₁", "x₂", title, equal=True)


def bowl(ax: Axes, title: str = "") -> None:
    """The contours of ½‖x − (2, 1)‖²."""
    plane(ax, BOWL_VIEW, title)
    distance = on_grid(lambda X: np.linalg.norm(X - TARGET, axis=1), BOWL_VIEW, 120)
    draw_level(ax, distance, *np.arange(1, 13) / np.sqrt(8), **style.CONTOUR | {"alpha": 0.5})
    ax.plot(*TARGET, **BOTTOM)


def half_plane(ax: Axes, h: float) -> None:
    """The feasible set x₁ + x₂ ≤ h, and its boundary."""
    ax.fill([-9, h + 9, -9], [h + 9, -9, -9], color=style.PALETTE[2], alpha=0.16, lw=0)
    ax.plot([-9, h + 9], [h + 9, -9], color=style.GREY, lw=1.6)


def arrow(ax: Axes, start: Array, vector: Array, look: style.Look) -> None:
    draw_arrow(ax, start, start + vector, look["color"], width=look["lw"])


def pull_and_push(ax: Axes, x: Array, mu: float) -> None:
    """The arrows −∇f and −μ∇g at x, each named at its tip."""
    forces = ("−∇f", TARGET - x, PULL, (0, 0.2)), ("−μ∇g", np.full(2, -mu), PUSH, (0.7, -0.1))
    for name, vector, look, aside in forces:
        arrow(ax, x, vector, look)
        if np.linalg.norm(vector) > 0.2:
            across, up = x + vector + aside
            ax.text(across, up, name, color=look["color"], ha="center")
