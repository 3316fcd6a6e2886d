"""Panels for notebook 07: linear and quadratic programs, and what a constraint costs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...algorithms.programs.problem import checked
from ...algorithms.programs.solve import solve_lp, solve_qp
from ...live.controls import Choice, Control, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, circle, draw_level, draw_path, on_grid, style
from . import scripts
from .marks import FEASIBLE, PULL, PUSH, TARGET, arrow, bowl, half_plane, plane, pull_and_push
from .runs import FIELD, METHODS, STEPS, Run, run

__all__ = ["corners", "curvature", "price", "solvers"]

FALLING = style.Look(color=style.ACCENT, lw=0.9, ls="--")
GOAL = style.DOT | {"ms": 12}
TRAIL = style.Look(color=style.colour(0), lw=1.6, marker="o", ms=3.5)
CURRENT = style.DOT | {"marker": "D", "ms": 7, "mfc": style.colour(0)}
RIVAL = style.Look(color="#bbbbbb", lw=1.2)
TRIAL = style.Look(ls="", marker="s", ms=6, color=style.INK)
TRAP = PUSH | {"lw": 1.4}

A, H = np.array([[1.0, 2], [3, 1], [-1, 0], [0, -1]]), np.array([4.0, 6, 0, 0])
CORNERS = np.array([[0, 0], [2, 0], [1.6, 1.2], [0, 2]])

CLOSE = 1e-4


def corners() -> Panel:
    """A linear objective turns, and its optimum jumps from corner to corner."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        plane(ax, (-0.4, 2.8, -0.4, 2.8))
        _polygon(ax, CORNERS)
        style.set_up(side, (-0.5, 3.5, -0.1, 2.3), "corner", "profit at the corner")
        side.axhline(0, **style.CONTOUR)
        side.plot(range(4), np.zeros(4), "_", color=style.GREY, ms=12, mew=2)
        side.set_xticks(range(4), [_pair(corner) for corner in CORNERS])
        key = [("feasible set", FEASIBLE), ("equal profit", style.CONTOUR), ("more profit", PULL)]
        style.legend(figure, [*key, ("optimum", style.DOT)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], angle: float) -> Readout:
        (ax, side), theta = axes, np.radians(angle)
        uphill, level = np.array([[np.cos(theta), np.sin(theta)], [-np.sin(theta), np.cos(theta)]])
        best = solve_lp(-uphill, A, H)
        for drop in (0, 0.5, 1, 1.5):
            ends = best.x - drop * uphill + np.outer([-5, 5], level)
            ax.plot(*ends.T, **style.CONTOUR | {"lw": 0.7 if drop else 1.8})
        arrow(ax, best.x, 0.6 * uphill, PULL)
        ax.plot(*best.x, **style.DOT)
        profits = CORNERS @ uphill
        side.vlines(range(4), 0, profits, color=style.GREY, lw=5)
        side.plot(profits.argmax(), profits.max(), **style.DOT | {"ms": 11})
        numbers = {"c": _pair(-uphill), "optimum x*": _pair(best.x)}
        code = f"linprog({(0 - uphill.round(6)).tolist()}, A_ub=[[1, 2], [3, 1]], b_ub=[4, 6])"
        return Readout(numbers | {"profit −cᵀx*": f"{-best.objective:.3f}"}, code)

    alt = (
        "Left: a four-cornered feasible set, with parallel lines of equal profit. The best line "
        "touches it at one corner. Right: the profit at each of the four corners."
    )
    controls = {"angle": Slider("angle θ (°)", 0, 90, 10, step=1.0)}
    return Panel(scenery, draw, controls, alt=alt, script=scripts.corners)


def curvature() -> Panel:
    """½xᵀQx as the second eigenvalue of Q changes sign."""
    view, s = (-2.0, 2.0, -2.0, 2.0), np.linspace(-2, 2, 60)
    first, second = style.BOUNDARY | {"ls": ":"}, PUSH

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        plane(ax, view)
        ax.plot(s, s, **first)
        ax.plot(s, -s, **second)
        style.set_up(side, (-2, 2, -2.1, 4.1), "distance along the cut", "height ½xᵀQx")
        side.plot(s, s**2 / 2, **first)
        key = [("contours above 0", style.CONTOUR), ("contours below 0", FALLING)]
        cuts = [("cut along (1, 1)", first), ("cut along (1, −1)", second)]
        style.legend(figure, [*key, *cuts, ("lowest", style.DOT)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], q: float) -> Readout:
        (ax, side), q = axes, round(q, 6) + 0.0
        Q = np.array([[1 + q, 1 - q], [1 - q, 1 + q]]) / 2
        z = on_grid(lambda X: np.sum(X @ Q * X, axis=1) / 2, view, 90)
        levels = np.arange(0.3, 4, 0.35) ** 2 / 2
        draw_level(ax, z, *levels, **style.CONTOUR)
        draw_level(ax, z, *-levels, **FALLING)
        side.plot(s, q * s**2 / 2, **second)
        if q > 0:
            ax.plot(0, 0, **style.DOT)
        elif q == 0:
            ax.plot(s, -s, color=style.ACCENT, lw=4)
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
    controls = {"q": Slider("eigenvalue q", -1, 2, 0.5, 0.05)}
    return Panel(scenery, draw, controls, alt=alt, script=scripts.curvature)


def price() -> Panel:
    """The point nearest to (2, 1) with x₁ + x₂ ≤ h, and the multiplier of that constraint."""
    tangent = PUSH | {"ls": "--", "lw": 1.4}

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        bowl(ax)
        style.set_up(side, (-0.2, 4.2, -0.3, 2.6), "bound h", "lowest feasible cost f(x*)")
        key = [("feasible set", FEASIBLE), ("optimum x*", style.DOT), ("pull −∇f", PULL)]
        style.legend(figure, [*key, ("push −μ∇g", PUSH), ("trial x", TRIAL), ("slope −μ", tangent)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], h: float, shift: float) -> Readout:
        (ax, side), p = axes, checked(np.eye(2), -TARGET, [[1, 1]], [h])
        best = solve_qp(p.Q, p.c, p.A, p.h)
        x, mu = best.x, best.multipliers[0]
        cost = np.sum((x - TARGET) ** 2) / 2
        half_plane(ax, h)
        pull_and_push(ax, x, mu)
        ax.plot(*x + shift, **TRIAL)
        ax.plot(*x, **style.DOT)
        bounds = np.linspace(-0.2, h + 0.2, 100)
        side.plot(bounds, np.maximum(0, 3 - bounds) ** 2 / 4, **style.BOUNDARY)
        side.plot([h - 0.8, h + 0.8], [cost + 0.8 * mu, cost - 0.8 * mu], **tangent)
        side.plot(h, cost, **style.DOT)
        failures = p.kkt_residuals(x + shift, best.multipliers)
        residuals = {name: f"{size:.3f}" for name, size in failures.items()}
        return Readout(
            {"optimum x*": _pair(x), "multiplier μ": f"{abs(mu):.2f}"} | residuals,
            f"c3.solve_qp(Q=np.eye(2), c=[-2, -1], A=[[1, 1]], h=[{h:g}])",
            f"Lowest cost: f(x*) = {cost:.3f}. Room to spare: h − g(x*) = {abs(h - x.sum()):.2f}.",
        )

    alt = (
        "Left: circular contours round (2, 1), and a feasible half-plane. At the optimum, the "
        "objective's pull and the constraint's push cancel. Right: the lowest cost against h."
    )
    controls: dict[str, Control] = {
        "h": Slider("bound h", 0, 4, 1, 0.05),
        "shift": Slider("trial shift", -0.5, 0.5, 0, 0.05),
    }
    return Panel(scenery, draw, controls, alt=alt, script=scripts.price)


def solvers() -> Panel:
    """Four methods on one polygon, step by step."""
    view = (-1.2, 5.0, -1.3, 4.9)

    def scenery(figure: Figure, method: str) -> tuple[Axes, Axes, Run]:
        (ax, side), journey = figure.subplots(1, 2), run(method)
        plane(ax, view)
        _polygon(ax, FIELD)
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
        key = [("feasible set", FEASIBLE), ("contours", style.CONTOUR), ("optimum", GOAL)]
        traps = [("ellipsoid", TRAP)] if journey.ellipsoids else []
        style.legend(figure, [*key, ("current point", CURRENT), *traps, ("other methods", RIVAL)])
        return ax, side, journey

    def draw(scene: tuple[Axes, Axes, Run], step: int, method: str) -> Readout:
        ax, side, journey = scene
        path, p = journey.path[: step + 1], journey.problem
        x, last = path[-1], len(path) - 1
        for i, B in list(enumerate(journey.ellipsoids[: step + 1]))[-4:]:
            draw_path(ax, path[i] + circle() @ B.T, **TRAP, alpha=1 if i == last else 0.2)
        draw_path(ax, path, **TRAIL | ({"lw": 0.6} if journey.ellipsoids else {}))
        draw_path(ax, path[-1:], **CURRENT)
        for other in METHODS:
            if other != method and other[:2] == method[:2]:  # on the same program
                side.plot(np.maximum(run(other).distances[: step + 1], CLOSE), **RIVAL)
        distances = journey.distances[: step + 1]
        side.plot(np.maximum(distances, CLOSE), **TRAIL)
        numbers = {
            "steps taken": f"{last}",
            "point x": _pair(x),
            "feasible": "yes" if np.all(p.A @ x <= p.h + 1e-9) else "no",
            "distance to optimum": f"{distances[-1]:.4f}",
        }
        finished = step >= len(journey.path) - 1
        note = f"The method stopped at step {last}." if finished else ""
        return Readout(numbers, note=note, finished=finished)

    controls: dict[str, Control] = {
        "step": Slider("step", 0, STEPS, 1, play=True),
        "method": Choice("method", METHODS, METHODS[0]),
    }
    alt = (
        "Left: a seven-cornered feasible set, and the path of a solver towards the optimum. "
        "Right: the distance to the optimum after each step, on a logarithmic scale."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.solvers)


def _polygon(ax: Axes, points: Array) -> None:
    ax.fill(*points.T, fc=FEASIBLE["color"], ec=style.INK, lw=1)


def _pair(x: Array) -> str:
    return "({:g}, {:g})".format(*x.round(3) + 0.0)
