"""Panels for notebook 07: linear and quadratic programs, and what a constraint costs."""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..algorithms.programs.conjugate_gradient import conjugate_gradient_steps
from ..algorithms.programs.ellipsoid import ellipsoid_steps
from ..algorithms.programs.problem import Problem, checked
from ..algorithms.programs.simplex import walk
from ..algorithms.programs.solve import solve_lp, solve_qp
from ..live.controls import Choice, Control, Slider
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import on_grid
from ..plotting.lines import circle
from ..plotting.regions import draw_level
from ..plotting.style import Array, Limits

__all__ = ["corners", "curvature", "price", "solvers"]

FEASIBLE = style.Look(color="#d5e8e0", lw=8, solid_capstyle="butt")
FALLING = style.Look(color=style.ACCENT, lw=0.9, ls="--")
PULL = style.Look(color=style.ACCENT, lw=2)
PUSH = style.Look(color=style.PALETTE[7], lw=2)
BOTTOM = style.Look(ls="", marker="+", ms=10, color=style.INK)
GOAL = style.RING | {"ms": 13, "mew": 1.3}
TRAIL = style.Look(color=style.ACCENT, lw=1.6, marker="o", ms=3.5)
TRAP = PUSH | {"lw": 1.4}

A, H = np.array([[1.0, 2], [3, 1], [-1, 0], [0, -1]]), np.array([4.0, 6, 0, 0])
CORNERS = np.array([[0, 0], [2, 0], [1.6, 1.2], [0, 2]])
TARGET = np.array([2.0, 1.0])
WALL_VIEW: Limits = (-1.6, 3.6, -2.3, 2.9)

# The solvers' polygon, anticlockwise, and the bowl of their quadratic program.
FIELD = np.array([[4, 0], [3.8, 1], [3.2, 2], [2.2, 2.8], [1, 3.3], [0, 2.8], [0, 0]])
BOWL, CENTRE, START = np.diag([3.0, 1.0]), np.array([1.8, 4.1]), np.array([3.4, 0.4])
METHODS = (
    *("LP: simplex", "LP: interior point", "LP: ellipsoid"),
    *("QP: interior point", "QP: ellipsoid", "QP: conjugate gradient"),
)
STEPS, CLOSE = 30, 1e-4


def corners() -> Panel:
    """A linear objective turns, and its optimum jumps from corner to corner."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        plane(ax, (-0.4, 2.8, -0.4, 2.8))
        _polygon(ax, CORNERS)
        style.set_limits(side, (-0.5, 3.5, -0.1, 2.3))
        style.label_axes(side, "corner", "profit at the corner")
        side.set_xticks(range(4), [_pair(corner) for corner in CORNERS])
        key = [("feasible set", FEASIBLE), ("equal profit", style.CONTOUR), ("more profit", PUSH)]
        style.legend(figure, [*key, ("optimum", style.DOT)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], angle: int) -> Readout:
        (ax, side), theta = axes, np.radians(angle)
        uphill, level = np.array([[np.cos(theta), np.sin(theta)], [-np.sin(theta), np.cos(theta)]])
        best = solve_lp(-uphill, A, H)
        for drop in (0, 0.5, 1, 1.5):
            ends = best.x - drop * uphill + np.outer([-5, 5], level)
            ax.plot(*ends.T, **style.CONTOUR | {"lw": 0.7 if drop else 1.8})
        arrow(ax, best.x, 0.6 * uphill, PUSH)
        ax.plot(*best.x, **style.DOT)
        profits = CORNERS @ uphill
        side.vlines(range(4), 0, profits, color=style.GREY, lw=5)
        side.plot(profits.argmax(), profits.max(), **style.DOT | {"ms": 11})
        numbers = {"c": _pair(-uphill), "optimum x*": _pair(best.x)}
        code = f"linprog(c={(0 - uphill.round(3)).tolist()}, A_ub=[[1, 2], [3, 1]], b_ub=[4, 6])"
        return Readout(numbers | {"profit −cᵀx*": f"{-best.objective:.3f}"}, code)

    alt = (
        "Left: a four-cornered feasible set, with parallel lines of equal profit. The best line "
        "touches it at one corner. Right: the profit at each of the four corners."
    )
    return Panel(scenery, draw, {"angle": Slider("angle θ (°)", 0, 90, 10)}, alt=alt)


def curvature() -> Panel:
    """½xᵀQx as the second eigenvalue of Q changes sign."""
    view, s = (-2.0, 2.0, -2.0, 2.0), np.linspace(-2, 2, 60)
    first, second = style.BOUNDARY | {"ls": ":"}, PUSH

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        plane(ax, view)
        ax.plot(s, s, **first)
        ax.plot(s, -s, **second)
        style.set_limits(side, (-2, 2, -2.1, 4.1))
        style.label_axes(side, "distance along the cut", "height ½xᵀQx")
        side.plot(s, s**2 / 2, **first)
        key = [("contours above 0", style.CONTOUR), ("contours below 0", FALLING)]
        style.legend(figure, [*key, ("cut along (1, 1)", first), ("cut along (1, −1)", second)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], q: float) -> Readout:
        (ax, side), q = axes, round(q, 6) + 0.0
        Q = np.array([[1 + q, 1 - q], [1 - q, 1 + q]]) / 2
        z = on_grid(lambda X: np.sum(X @ Q * X, axis=1) / 2, view, 90)
        levels = np.arange(0.3, 4, 0.35) ** 2 / 2
        draw_level(ax, z, *levels, **style.CONTOUR)
        draw_level(ax, z, *-levels, **FALLING)
        side.plot(s, q * s**2 / 2, **second)
        verdict = {
            1: ("bowl", "positive definite", "one"),
            0: ("trough", "positive semidefinite", "a whole line"),
            -1: ("saddle", "indefinite", "none"),
        }[int(np.sign(q))]
        numbers = dict(zip(("shape", "Q is", "lowest points"), verdict))
        code = f"np.linalg.eigvalsh({Q.round(3).tolist()})"
        return Readout({"eigenvalues": _pair(np.array([1, q]))} | numbers, code)

    alt = (
        "Left: the contours of a quadratic, with two diagonal cuts through it. Right: the height "
        "along each cut, a parabola whose curvature is one of the eigenvalues of Q."
    )
    return Panel(scenery, draw, {"q": Slider("eigenvalue q", -1, 2, 0.5, 0.05)}, alt=alt)


def price() -> Panel:
    """The point nearest to (2, 1) with x₁ + x₂ ≤ h, and the multiplier of that wall."""
    tangent = PUSH | {"ls": "--", "lw": 1.4}

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        bowl(ax)
        style.set_limits(side, (-0.2, 4.2, -0.3, 2.6))
        style.label_axes(side, "bound h", "lowest feasible cost f(x*)")
        key = [("feasible set", FEASIBLE), ("optimum x*", style.DOT), ("pull −∇f", PULL)]
        style.legend(figure, [*key, ("push −μ∇g", PUSH), ("slope −μ", tangent)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], h: float) -> Readout:
        (ax, side), p = axes, checked(np.eye(2), -TARGET, [[1, 1]], [h])
        best = solve_qp(p.Q, p.c, p.A, p.h)
        x, mu = best.x, best.multipliers[0]
        cost = np.sum((x - TARGET) ** 2) / 2
        wall(ax, h)
        arrow(ax, x, TARGET - x, PULL)
        arrow(ax, x, -mu * p.A[0], PUSH)
        ax.plot(*x, **style.DOT)
        bounds = np.linspace(-0.2, h + 0.2, 100)
        side.plot(bounds, np.maximum(0, 3 - bounds) ** 2 / 4, **style.BOUNDARY)
        side.plot([h - 0.8, h + 0.8], [cost + 0.8 * mu, cost - 0.8 * mu], **tangent)
        side.plot(h, cost, **style.DOT)
        residuals = {name: f"{r:.3f}" for name, r in p.kkt_residuals(x, best.multipliers).items()}
        return Readout(
            {"optimum x*": _pair(x), "multiplier μ": f"{abs(mu):.2f}"} | residuals,
            f"c3.solve_qp(Q=np.eye(2), c=[-2, -1], A=[[1, 1]], h=[{h:g}])",
            f"Room to spare: h − g(x*) = {abs(h - x.sum()):.2f}.",
        )

    alt = (
        "Left: circular contours round (2, 1), cut off by a wall. At the optimum the pull of the "
        "objective and the push of the wall cancel. Right: the lowest cost against the bound h."
    )
    return Panel(scenery, draw, {"h": Slider("bound h", 0, 4, 1, 0.05)}, alt=alt)


@dataclass(frozen=True)
class Run:
    """One method's journey across the polygon."""

    problem: Problem
    optimum: Array
    path: Array
    ellipsoids: tuple[Array, ...] = ()


@cache
def run(method: str) -> Run:
    kind, name = method.split(": ")
    edges = np.roll(FIELD, -1, axis=0) - FIELD
    outward = np.c_[edges[:, 1], -edges[:, 0]] / np.hypot(*edges.T)[:, None]
    Q, c = (None, np.array([0, -1])) if kind == "LP" else (BOWL, -BOWL @ CENTRE)
    p = checked(Q, c, outward, np.sum(outward * FIELD, axis=1))
    best = solve_qp(p.Q, p.c, p.A, p.h, start=START)
    if name == "simplex":
        return Run(p, best.x, walk(p.c, p.A, p.h, FIELD[0]).path)
    if name == "conjugate gradient":
        return Run(p, best.x, np.array(list(conjugate_gradient_steps(p.Q, p.c, START))))
    if name == "ellipsoid":
        centres, shapes = zip(*islice(ellipsoid_steps(p, np.array([2, 1.5]), 2.6), STEPS + 1))
        return Run(p, best.x, np.array(centres), shapes)
    return Run(p, best.x, best.path)


def solvers() -> Panel:
    """Four methods on one polygon, step by step."""
    view = (-1.2, 5.0, -1.3, 4.9)

    def scenery(figure: Figure, method: str) -> tuple[Axes, Axes, Run]:
        (ax, side), journey = figure.subplots(1, 2), run(method)
        plane(ax, view)
        _polygon(ax, FIELD)
        p = journey.problem
        z = on_grid(lambda X: np.sum(X @ p.Q * X, axis=1) / 2 + X @ p.c, view, 120)
        rises = np.arange(0.5, 7, 0.8) ** 2 / 2 if p.Q.any() else np.arange(0.5, 7)
        draw_level(ax, z, *(z.min() + rises), **style.CONTOUR | {"alpha": 0.45})
        ax.plot(*journey.optimum, **GOAL)
        style.log_axis(side, "y")
        style.set_limits(side, (-1, STEPS + 1, CLOSE / 2, 10))
        style.label_axes(side, "step", "distance to the optimum")
        side.set_yticks([CLOSE, 0.01, 1], [f"≤ {CLOSE:g}", "0.01", "1"])
        key = [("feasible set", FEASIBLE), ("contours", style.CONTOUR), ("optimum", GOAL)]
        traps = [("ellipsoid", TRAP)] if journey.ellipsoids else []
        style.legend(figure, [*key, ("path", TRAIL), *traps])
        return ax, side, journey

    def draw(scene: tuple[Axes, Axes, Run], step: int) -> Readout:
        ax, side, journey = scene
        path, p = journey.path[: step + 1], journey.problem
        x, last = path[-1], len(path) - 1
        for i, B in list(enumerate(journey.ellipsoids[: step + 1]))[-4:]:
            ax.plot(
                *(path[i][:, None] + B @ circle().T), **TRAP | {"alpha": 1 if i == last else 0.2}
            )
        ax.plot(*path.T, **TRAIL | ({"lw": 0.6} if journey.ellipsoids else {}))
        ax.plot(*x, **style.DOT)
        distances = np.linalg.norm(path - journey.optimum, axis=1)
        side.plot(np.maximum(distances, CLOSE), **TRAIL)
        numbers = {
            "steps taken": f"{last}",
            "point x": _pair(x),
            "feasible": "yes" if np.all(p.A @ x <= p.h + 1e-9) else "no",
            "distance to optimum": f"{distances[-1]:.4f}",
        }
        return Readout(numbers, note=f"The method stopped at step {last}." if step > last else "")

    controls: dict[str, Control] = {
        "step": Slider("step", 0, STEPS, 1),
        "method": Choice("method", METHODS, METHODS[0]),
    }
    alt = (
        "Left: a seven-cornered feasible set, and the path of a solver towards the ringed optimum. "
        "Right: the distance to the optimum after each step, on a logarithmic scale."
    )
    return Panel(scenery, draw, controls, alt=alt)


def plane(ax: Axes, view: Limits, title: str = "") -> None:
    style.set_limits(ax, view, equal=True)
    style.label_axes(ax, "x₁", "x₂", title)


def bowl(ax: Axes, title: str = "") -> None:
    """The contours of ½‖x − (2, 1)‖²."""
    plane(ax, WALL_VIEW, title)
    distance = on_grid(lambda X: np.linalg.norm(X - TARGET, axis=1), WALL_VIEW, 120)
    draw_level(ax, distance, *np.arange(1, 13) / np.sqrt(8), **style.CONTOUR | {"alpha": 0.5})
    ax.plot(*TARGET, **BOTTOM)


def wall(ax: Axes, h: float) -> None:
    """The half-plane x₁ + x₂ ≤ h."""
    ax.fill([-9, h + 9, -9], [h + 9, -9, -9], color=style.PALETTE[2], alpha=0.16, lw=0)
    ax.plot([-9, h + 9], [h + 9, -9], **style.BOUNDARY)


def arrow(ax: Axes, start: Array, vector: Array, look: dict[str, Any]) -> None:
    """An arrow as one line. Its head shrinks with it, so a zero vector leaves no mark."""
    tip, back = start + vector, -vector * 0.16 / max(float(np.linalg.norm(vector)), 0.4)
    across = np.array([-back[1], back[0]]) / 2
    ax.plot(*np.array([start, tip, tip + back + across, tip, tip + back - across]).T, **look)


def _polygon(ax: Axes, points: Array) -> None:
    ax.fill(*points.T, fc=FEASIBLE["color"], ec=style.INK, lw=1)


def _pair(x: Array) -> str:
    return "({:g}, {:g})".format(*x.round(3) + 0.0).replace("-", "−")
