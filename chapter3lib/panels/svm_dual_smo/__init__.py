"""Panels for notebook 08: SMO at work on the hard margin's dual."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms.smo import PATIENCE
from ...exercises import svm_dual_smo as exercises
from ...live.attempt import Attempt
from ...live.controls import Choice, Cloud, Control, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, draw_line, style
from ..common import data_beside
from ..corridor import EASY_VIEW, HARD_CODE, HARD_VIEW
from . import marks, scripts
from .marks import GHOST, KEY, LEVEL, NEGATIVE, PAIR
from .runs import DUST, LAST_SHOWN, MOST_STEPS, SETS, Run, run_on, trained_by
from .runs import one_more_flower as one_more_flower

__all__ = ["one_step", "solver", "your_step"]


def one_step() -> Panel:
    """Take one of SMO's steps by hand."""
    data, reach = datasets.easy_pair(), 0.8

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = data_beside(figure, data, EASY_VIEW, [*KEY, ("the pair", PAIR)], 1.25)
        style.set_up(
            side, (-0.02, reach + 0.02, -0.25, 0.25), "size of the step, δ", "gain in the dual D"
        )
        side.axhline(0, **LEVEL)
        return ax, side

    def draw(axes: tuple[Axes, Axes], delta: float, step: int, points: Cloud) -> Readout:
        (ax, side), run = axes, run_on(points)
        step = max(1, min(step, run.last))
        state = run.states[step - 1]
        (i, j), beta = state.pair, state.beta.copy()
        beta[i] += delta
        beta[j] -= delta
        w, alpha = beta @ points.X, beta * state.t
        pulling = np.union1d(np.flatnonzero(beta), state.pair)
        b = np.mean((state.t - points.X @ w)[pulling])
        marks.draw_machine(ax, points, w, b, alpha / max(run.largest_alpha, alpha.max()))
        marks.draw_pair(ax, points.X, state.pair)

        curvature = np.sum((points.X[i] - points.X[j]) ** 2)
        room = min(state.high[i] - state.beta[i], state.beta[j] - state.low[j])
        sizes = np.append(np.linspace(0, reach, 80), delta)
        gains = state.violation * sizes - curvature * sizes**2 / 2
        if room < reach:
            side.axvspan(room, reach + 0.02, color=style.ACCENT, alpha=0.1, lw=0)
            side.text(reach, 0.235, "past the bound: α < 0", ha="right", va="top", size=9)
        side.plot(sizes[:-1], gains[:-1], **style.BOUNDARY)
        side.plot(delta, gains[-1], **style.DOT)
        numbers = {
            "pair i, j": f"{i}, {j}",
            "αᵢ, αⱼ": f"{alpha[i]:z.2f}, {alpha[j]:z.2f}",
            "Σαt": f"{beta.sum():z.3f}",
            "gain in D": f"{gains[-1]:z.3f}",
            "allowed": "yes" if delta <= room else "no (an α < 0)",
        }
        total = f" of {run.last}" if run.solved else ""
        note = f"You are taking step {step}{total}."
        return Readout(numbers, note=note, finished=step >= run.last)

    controls: dict[str, Control] = {
        "delta": Slider("δ", 0, reach, 0.05, 0.01),
        "step": Slider("step number", 2, 8, 6, play=True),
        "points": Points(lambda: data),
    }
    alt = (
        "Left: setosa and versicolor, with rings on the four flowers that pull and a line joining "
        "the pair being moved. Right: the dual's gain against the size of the step, a parabola."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.one_step)


def solver() -> Panel:
    """Step through the solver that `SVC.fit` runs."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        view = HARD_VIEW if data == "hard pair" else EASY_VIEW
        ax, side = data_beside(figure, SETS[data](), view, [*KEY, ("next pair", PAIR)], 1.25)
        # Steps are placed by their square roots, to give the early ones room.
        ticks = [0, 1, 2, 4, 8, 16, 30, 50]
        style.set_limits(side, (-0.2, np.sqrt(LAST_SHOWN) + 0.2, -0.04, 1.12))
        side.set_yticks([0])  # the scale depends on the points, so each frame marks its own
        side.set_xticks(np.sqrt(ticks), [str(tick) for tick in ticks])
        style.label_axes(side, "step (square-root scale)", "dual D")
        return ax, side

    def draw(axes: tuple[Axes, Axes], step: int, points: Cloud) -> Readout:
        (ax, side), run = axes, run_on(points)
        step = min(step, run.last)
        state, last = run.states[step], run.states[-1]
        w, shares = state.beta @ points.X, state.alpha / run.largest_alpha
        marks.draw_machine(ax, points, w, state.b, shares)
        if state is not last and (step + 1) % PATIENCE:
            marks.draw_pair(ax, points.X, state.pair)
        marks.draw_climb(side, run, step)
        numbers = {
            "dual D": f"{state.objective:.5f}",
            "below the optimum": f"{last.objective - state.objective:z.5f}" if run.solved else "–",
            "KKT violation": f"{max(state.violation, 0):z.3f}",
            "points with α > 0": f"{np.count_nonzero(state.beta)} of {len(state.t)}",
            "Σαt": f"{state.beta.sum():z.3f}",
        }
        code = f"{HARD_CODE}  # runs to the last step" if run.solved else ""
        return Readout(numbers, code, _commentary(run, step), finished=step == run.last)

    controls: dict[str, Control] = {
        "step": Slider("step number", 0, LAST_SHOWN, 1, play=True),
        "data": Choice("data", list(SETS), "easy pair"),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the corridor after one step of SMO, with a ring on each flower whose multiplier "
        "is positive, and a line joining the next pair. Right: the dual's first rise."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.solver)


def your_step(function: Any = exercises.step.answer) -> Panel:
    """Train the SVM with the learner's `smo_step`, over a ghost of the right one."""
    data, most, reference = datasets.easy_pair(), 10, exercises.step.answer
    points, X, t = Points(lambda: data).load(), data.X, data.t
    right = trained_by(reference, X, t, most)
    attempt = Attempt(function, reference)
    yours, alert = attempt.run(lambda step: trained_by(step, X, t, most))
    if yours is not None and np.abs(yours).max() > 1e50:  # squares would soon overflow
        yours, alert = None, "Your α's grow too large to draw. Check your formula for δ."

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        key: list[style.Entry] = [*KEY, ("α < 0", NEGATIVE | {"ms": 9}), ("reference", GHOST)]
        ax, side = data_beside(figure, data, EASY_VIEW, key, 1.25)
        marks.alpha_axes(side, most)
        return ax, side

    def line(alpha: Array) -> tuple[Array, float]:
        w, pulling = (alpha * t) @ X, np.abs(alpha) > DUST
        return w, np.mean((t - X @ w)[pulling]) if pulling.any() else 0.0

    def dual(alpha: Array) -> str:
        return f"{alpha.sum() - np.sum(line(alpha)[0] ** 2) / 2:z.6g}"

    def draw(axes: tuple[Axes, Axes], step: int) -> Readout:
        (ax, side), ghost = axes, right[: step + 1]
        draw_line(ax, *line(ghost[-1]), **GHOST, zorder=1.5)
        marks.draw_alphas(side, ghost, data.y, ghost=True)
        numbers = {"your D": "–", "reference D": dual(ghost[-1]), "smallest α": "–", "Σαt": "–"}
        if yours is None:
            marks.draw_machine(ax, points, np.zeros(2), 0, np.zeros(len(t)))
            return Readout(numbers, alert=alert, finished=step >= len(right) - 1)
        path = yours[: step + 1]
        alpha = path[-1]
        marks.draw_machine(ax, points, *line(alpha), alpha / max(right.max(), alpha.max()))
        marks.draw_alphas(side, path, data.y)
        numbers |= {
            "your D": dual(alpha),
            "smallest α": f"{alpha.min().round(9):z.3g}",
            "Σαt": f"{(alpha @ t).round(9):z.3g}",
        }
        finished = step >= max(len(yours), len(right)) - 1
        return Readout(numbers, note=_comparison(path, right, t), finished=finished)

    def script(step: int) -> str:
        return f"print({alert!r})" if alert else scripts.your_step(attempt.code(), step)

    alt = (
        "Left: setosa and versicolor, with the right boundary as a grey band. Right: each α "
        "against the step, with the right path in grey. Your function's run is drawn over both."
    )
    controls = {"step": Slider("step number", 0, most, most, play=True)}
    return Panel(scenery, draw, controls, alt=alt, script=script)


def _commentary(run: Run, step: int) -> str:
    if step == run.last and run.solved:
        return f"Finished at step {step}: the KKT conditions hold."
    if step == run.last and run.inseparable:
        return "SMO gives up: the dual has no top, so no empty corridor exists, and no model."
    if step == LAST_SHOWN:
        if run.solved:
            return f"The slider ends here. SMO goes on, and finishes at step {run.last}."
        return f"The slider ends here. SMO is still climbing after {MOST_STEPS:,} steps."
    if (step + 1) % PATIENCE == 0:
        return f"Step {step + 1} will move all the positive multipliers at once."
    i, j = run.states[step].pair
    return f"Step {step + 1} will raise β of row {i}, and lower β of row {j}."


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
