"""Panels for notebook 08: SMO at work on the hard margin's dual."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from .. import datasets
from ..algorithms.smo import PATIENCE, InseparableError, smo_steps
from ..exercises import svm_dual_smo as exercises
from ..live.attempt import Attempt, Trial
from ..live.computation import remembered
from ..live.controls import Choice, Cloud, Control, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import Array, draw_line, draw_path, style
from .common import LARGE, Computed, data_beside
from .corridor import EASY_VIEW, EDGES, HARD_CODE, HARD_VIEW, draw_corridor

__all__ = ["one_step", "solver", "your_step"]

TOL = 1e-6  # SMO stops when the KKT violation is this small
DUST = 1e-9  # an α smaller than this is rounding error
MOST_STEPS = 2000  # of the library's SMO
LAST_SHOWN = 60  # of those
YOUR_STEPS = 10  # of the learner's

PAIR = style.CURSOR | {"lw": 2}
LEVEL = style.Look(color=style.GREY, lw=1.2, ls=":")
GHOST = style.Look(color=style.GREY, lw=7, alpha=0.25, solid_capstyle="butt")
NEGATIVE = style.WRONG | {"ms": 14, "mew": 2}
KEY: list[style.Entry] = [EDGES, ("ring area: α", style.RING)]
LOWEST, HIGHEST = -0.6, 2.3  # of the α's in view


def one_more_flower() -> datasets.Data:
    """The easy pair, with an extra versicolor that makes SMO zigzag."""
    data = c3.datasets.easy_pair()
    return replace(data, X=np.vstack([data.X, (-0.8, 0.1)]), y=np.append(data.y, 1))


SETS = {
    "easy pair": datasets.easy_pair,
    "one more flower": one_more_flower,
    "hard pair": datasets.hard_pair,
}


@remembered
def run_smo(X: Array, t: Array, most: int) -> SimpleNamespace:
    """Every state that SMO passes through, in at most `most` steps."""
    # scikit-learn does not show its steps. These are the steps of c3.SVC.
    steps = smo_steps(X @ X.T, t, C=np.inf, tol=TOL)
    states, inseparable = [], False
    try:
        for state in islice(steps, most + 1):
            states.append(replace(state, beta=state.beta.copy(), slope=state.slope.copy()))
    except InseparableError:
        states = states[: LAST_SHOWN + 1]  # the later values are huge
        inseparable = True
    solved = states[-1].violation <= TOL
    last = len(states) - 1
    return SimpleNamespace(states=states, last=last, solved=solved, inseparable=inseparable)


# One step, by hand


def take_one_step(X: Array, t: Array, delta: float, step: int) -> Computed:
    run = run_smo(X, t, MOST_STEPS)
    step = max(1, min(step, run.last))
    before = run.states[step - 1]
    i, j = before.pair
    beta = before.beta.copy()
    beta[i] += delta
    beta[j] -= delta
    alpha, g, u = beta * t, before.slope, X[i] - X[j]

    def gain(size: Any) -> Any:
        return size * (g[i] - g[j]) - size**2 * (u @ u) / 2

    room = min(before.high[i] - before.beta[i], before.beta[j] - before.low[j])  # until an α is 0
    return (run, step, alpha, gain, room), {
        "pair i, j": f"{i}, {j}",
        "αᵢ, αⱼ": f"{alpha[i]:z.2f}, {alpha[j]:z.2f}",
        "Σαt": alpha @ t,
        "gain in D": gain(delta),
        "allowed": "yes" if delta <= room else "no (an α < 0)",
    }


def one_step() -> Panel:
    """Take one of SMO's steps by hand."""
    data, reach = datasets.easy_pair(), 0.8

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = data_beside(figure, data, EASY_VIEW, [*KEY, ("the pair", PAIR)])
        style.set_up(
            side, (-0.02, reach + 0.02, -0.25, 0.25), "size of the step, δ", "gain in the dual D"
        )
        side.axhline(0, **LEVEL)
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, delta: float, points: Cloud) -> Readout:
        ax, side = axes
        run, step, alpha, gain, room = result
        pair = run.states[step - 1].pair
        w = (alpha * points.t) @ points.X
        pulling = np.union1d(np.flatnonzero(alpha), pair)
        b = np.mean((points.t - points.X @ w)[pulling])
        _draw_machine(ax, points, w, b, alpha / max(_largest_alpha(run), alpha.max()))
        _draw_pair(ax, points.X, pair)
        if room < reach:
            side.axvspan(room, reach + 0.02, color=style.ACCENT, alpha=0.1, lw=0)
            side.text(reach, 0.235, "not allowed: α < 0", ha="right", va="top", size=9)
        sizes = np.linspace(0, reach, 80)
        side.plot(sizes, gain(sizes), **style.BOUNDARY)
        side.plot(delta, gain(delta), **style.DOT)
        total = f" of {run.last}" if run.solved else ""
        return Readout(note=f"You are taking step {step}{total}.", finished=step >= run.last)

    controls: dict[str, Control] = {
        "delta": Slider("δ", 0, reach, 0.05, 0.01),
        "step": Slider("step number", 2, 8, 6, play=True),
        "points": Points(datasets.easy_pair),
    }
    alt = (
        "Left: setosa and versicolor, with rings on the four flowers with α > 0 and a line joining "
        "the pair being moved. Right: the dual's gain against the size of the step, a parabola."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=take_one_step)


# The whole run


def follow_smo(X: Array, t: Array, step: int) -> Computed:
    run = run_smo(X, t, MOST_STEPS)
    step = min(step, run.last)
    state = run.states[step]
    gap = run.states[-1].objective - state.objective
    return (run, step), {
        "dual D": f"{state.objective:.5f}",
        "below the optimum": f"{gap:z.5f}" if run.solved else "–",
        "KKT violation": max(state.violation, 0.0),
        "points with α > 0": f"{np.count_nonzero(state.alpha)} of {len(t)}",
        "Σαt": state.alpha @ t,
    }


def solver() -> Panel:
    """Step through the solver that `SVC.fit` runs."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        view = HARD_VIEW if data == "hard pair" else EASY_VIEW
        ax, side = data_beside(figure, SETS[data](), view, [*KEY, ("next pair", PAIR)])
        # Steps are placed by their square roots, to give the early ones room.
        ticks = [0, 1, 4, 8, 16, 30, 50]
        style.set_limits(side, (-0.2, np.sqrt(LAST_SHOWN) + 0.2, -0.04, 1.12))
        side.set_yticks([0])  # the scale depends on the points, so each frame marks its own
        side.set_xticks(np.sqrt(ticks), [str(tick) for tick in ticks])
        style.label_axes(side, "step (square-root scale)", "dual D")
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, points: Cloud) -> Readout:
        ax, side = axes
        run, step = result
        state, finished = run.states[step], step == run.last
        _draw_machine(ax, points, state.beta @ points.X, state.b, state.alpha / _largest_alpha(run))
        if not finished and not _moves_them_all(step + 1):
            _draw_pair(ax, points.X, state.pair)
        _draw_climb(side, run, step)
        code = f"{HARD_CODE}  # runs to the last step" if run.solved else ""
        return Readout(code=code, note=_commentary(run, step), finished=finished)

    controls: dict[str, Control] = {
        "step": Slider("step number", 0, LAST_SHOWN, 1, play=True),
        "data": Choice("data", list(SETS), "easy pair"),
        "points": Points(SETS),
    }
    alt = (
        "Left: the boundary after one step of SMO, with a ring on each flower whose multiplier "
        "is positive, and a line joining the next pair. Right: the dual's first rise."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=follow_smo)


def _moves_them_all(step: int) -> bool:
    """Is this one of the steps that move all the positive multipliers, and not a pair?"""
    return step % PATIENCE == 0


def _commentary(run: SimpleNamespace, step: int) -> str:
    if step == run.last and run.solved:
        return f"Finished at step {step}: the KKT conditions hold."
    if step == run.last and run.inseparable:
        return "SMO gives up: the dual has no maximum, because no line separates the classes."
    if step == LAST_SHOWN:
        if run.solved:
            return f"The slider ends here. SMO goes on, and finishes at step {run.last}."
        return f"The slider ends here. D is still rising after {MOST_STEPS:,} steps."
    if _moves_them_all(step + 1):
        return f"Step {step + 1} will move all the positive multipliers at once."
    i, j = run.states[step].pair
    return f"Step {step + 1} will raise β of row {i}, and lower β of row {j}."


# The learner's step


def train_with(smo_step: Callable[..., Array], step: int) -> Computed:
    data = c3.datasets.easy_pair()
    X, t = data.X, data.t
    yours = alphas_from(smo_step, X, t)
    reference = np.array([state.alpha for state in run_smo(X, t, YOUR_STEPS).states])
    alpha = yours[min(step, len(yours) - 1)]
    right_alpha = reference[min(step, len(reference) - 1)]
    return (yours, reference), {
        "your D": f"{dual(alpha, X, t):z.6g}",
        "reference D": f"{dual(right_alpha, X, t):z.6g}",
        "smallest α": f"{alpha.min().round(9):z.3g}",
        "Σαt": f"{(alpha @ t).round(9):z.3g}",
    }


def alphas_from(smo_step: Callable[..., Array], X: Array, t: Array) -> Array:
    """One row of α's for the start and for each step. The library's own loop will not do here:
    it could not hold the negative α that a wrong step makes."""
    path = [np.zeros(len(t))]
    for _ in range(YOUR_STEPS):
        alpha = path[-1]
        g = t - X @ ((alpha * t) @ X)
        i = np.where((t > 0) | (alpha > DUST), g, -np.inf).argmax()
        j = np.where((t < 0) | (alpha > DUST), g, np.inf).argmin()
        if g[i] - g[j] <= TOL:
            break
        path.append(np.array(smo_step(alpha.copy(), X, t, int(i), int(j)), dtype=float))
        if np.abs(path[-1]).max() > 1e50:  # squares would soon overflow
            raise ValueError("Your α's grow too large to draw. Check your formula for δ.")
    return np.array(path)


def dual(alpha: Array, X: Array, t: Array) -> float:
    w = (alpha * t) @ X
    return float(alpha.sum() - w @ w / 2)


def your_step(function: Any = exercises.step.answer) -> Panel:
    """Train the SVM with the learner's `smo_step`, over a ghost of the right one."""
    data, points = datasets.easy_pair(), Points(datasets.easy_pair).load()
    X, t = data.X, data.t

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        key: list[style.Entry] = [*KEY, ("α < 0", NEGATIVE | {"ms": 9}), ("reference", GHOST)]
        ax, side = data_beside(figure, data, EASY_VIEW, key)
        _alpha_axes(side, YOUR_STEPS)
        return ax, side

    def line(alpha: Array) -> tuple[Array, float]:
        w, pulling = (alpha * t) @ X, np.abs(alpha) > DUST
        return w, np.mean((t - X @ w)[pulling]) if pulling.any() else 0.0

    def draw(axes: tuple[Axes, Axes], result: Any, fault: str, step: int) -> Readout:
        ax, side = axes
        yours, reference = result
        ghost, path = reference[: step + 1], yours[: step + 1]
        finished = step >= max(len(yours), len(reference)) - 1
        draw_line(ax, *line(ghost[-1]), **GHOST, zorder=1.5)
        _draw_alphas(side, ghost, data.y, ghost=True)
        if fault:
            _draw_machine(ax, points, np.zeros(2), 0, np.zeros(len(t)))
            return Readout(finished=finished)
        alpha = path[-1]
        _draw_machine(ax, points, *line(alpha), alpha / max(reference.max(), alpha.max()))
        _draw_alphas(side, path, data.y)
        return Readout(note=_comparison(path, reference, t), finished=finished)

    attempt = Attempt(function, exercises.step.answer)
    trial = Trial(train_with, attempt, yours=["your D", "smallest α", "Σαt"])
    alt = (
        "Left: setosa and versicolor, with the right boundary as a grey band. Right: each α "
        "against the step, with the right path in grey. Your function's run is drawn over both."
    )
    controls = {"step": Slider("step number", 0, YOUR_STEPS, YOUR_STEPS, play=True)}
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=trial)


def _comparison(path: Array, right: Array, t: Array) -> str:
    """Where the learner's run first leaves the right one, and how."""
    for step, (alpha, expected) in enumerate(zip(path, right)):
        if alpha.min() < -DUST:
            return f"At step {step} an α goes below 0, which is not allowed."
        if abs(alpha @ t) > DUST:
            return f"At step {step}, Σαt is no longer 0."
        if not np.allclose(alpha, expected, atol=1e-6):
            return f"At step {step} your α's are allowed, but they are not the reference's."
    if len(path) >= len(right):
        return f"Your step trains the SVM in {len(right) - 1} steps, as the reference does."
    return "So far, your α's are the reference's."


# The marks: multipliers as rings, and how they and the dual change


def _largest_alpha(run: SimpleNamespace) -> float:
    return max(state.alpha.max() for state in run.states[: LAST_SHOWN + 1]) or 1.0


def _draw_machine(ax: Axes, points: Cloud, w: Array, b: float, shares: Array) -> None:
    """The lines, and rings with areas in proportion to `shares`. Unringed points are faint."""
    if w @ w > 1e-12:
        draw_corridor(ax, w, b, points.y)
    pulling, negative = shares > DUST, shares < -DUST
    for label in np.unique(points.y):
        mine, look = points.y == label, style.marker(label)
        draw_path(ax, points.X[mine & ~(pulling | negative)], **look, alpha=0.35, zorder=3)
        draw_path(ax, points.X[mine & (pulling | negative)], **look, zorder=4)
    for spot, share in zip(points.X[pulling], shares[pulling]):
        draw_path(ax, spot[None], **style.RING | {"ms": 30 * np.sqrt(share), "mew": 1.2}, zorder=5)
    draw_path(ax, points.X[negative], **NEGATIVE)


def _draw_pair(ax: Axes, X: Array, pair: tuple[int, int]) -> None:
    draw_path(ax, X[list(pair)], **PAIR, zorder=3)
    left, right, bottom, top = style.limits_of(ax)
    for name, spot, shift in zip("ij", X[list(pair)], (0.17, -0.17)):
        u, v = np.clip(spot + (-shift, shift), (left + 0.1, bottom + 0.1), (right - 0.1, top - 0.1))
        ax.text(u, v, name, color=style.ACCENT, size=12, ha="center", va="center")


def _draw_climb(ax: Axes, run: SimpleNamespace, step: int) -> None:
    """D up to this step, on a scale that the whole run just fills."""
    top = run.states[-1 if run.solved else min(LAST_SHOWN, run.last)].objective or 1.0
    heights = [state.objective / top for state in run.states[: step + 1]]
    climb = np.c_[np.sqrt(np.arange(step + 1)), heights]
    draw_path(ax, climb, **style.BOUNDARY, marker=".")
    draw_path(ax, climb[-1:], **style.DOT)
    if run.solved:
        ax.axhline(1, **LEVEL)
        ax.text(0, 1.02, f"primal's minimum, {top:.4g}", va="bottom", size=9)
    else:
        ax.text(0, 1.02, f"D = {top * heights[-1]:,.1f}", va="bottom", size=9)


def _alpha_axes(ax: Axes, steps: int) -> None:
    """Multipliers against the step, with the part below their bound shaded."""
    style.set_up(ax, (-0.4, steps + 0.4, LOWEST, HIGHEST), "step", "multiplier α")
    ax.set_xticks(range(0, steps + 1, 2))
    ax.axhspan(LOWEST, 0, color=style.ACCENT, alpha=0.1, lw=0)
    ax.axhline(0, color=style.ACCENT, lw=1)
    ax.text(0, LOWEST + 0.06, "not allowed: α < 0", va="bottom", size=9)


def _draw_alphas(ax: Axes, path: Array, y: Array, *, ghost: bool = False) -> None:
    """A line for each point whose α has moved. Two classes' α's often coincide, so the earlier
    class gets the larger marks, and lies underneath."""
    for row in sorted(np.flatnonzero(np.abs(path).max(axis=0) > DUST), key=lambda row: y[row]):
        line = np.c_[np.arange(len(path)), path[:, row].clip(LOWEST, HIGHEST)]
        marks = style.marker(y[row], size=9 if y[row] == y.min() else 5)
        look = marks | {"ls": "-", "lw": 1.2, "color": style.colour(y[row]), "zorder": 3}
        draw_path(ax, line, **(GHOST if ghost else look))
