"""Still pictures for notebook 04."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ...plotting import class_entries, draw_points, draw_scores, show, style
from .panels import (
    BIAS,
    FLOOR,
    MOON_VIEW,
    NOISE,
    TYPICAL,
    VARIANCE,
    accuracy,
    fit_boundary,
    moon_sample,
    refit,
    score_grid,
)


def three_fits() -> None:
    """An underfitted, an adequate and an overfitted boundary on the same points."""
    figure, axes = plt.subplots(1, 3, figsize=(8.4, 3.1), layout="constrained", sharey=True)
    data = moon_sample(TYPICAL)
    for ax, (degree, verdict) in zip(axes, {1: "underfit", 3: "adequate", 9: "overfit"}.items()):
        table = fit_boundary(data.X, data.y, degree, 1e-4)
        train = accuracy(table, data.X, data.y)
        test = accuracy(table, data.X_test, data.y_test)
        title = f"degree {degree}: {verdict}\ntraining {train:.2f}, test {test:.2f}"
        style.set_up(ax, MOON_VIEW, "x₁", "x₂" if degree == 1 else "", title, equal=True)
        draw_scores(ax, score_grid(table, 400), 0, 1, full=4)
        draw_points(ax, data.X, data.y, size=4.5)
    style.legend(figure, class_entries(data.class_names, data.y))
    show(
        "Three boundaries between the same two noisy moons: a straight line that cuts through "
        "both, a curve that follows them, and one that bends round single points."
    )


def dartboards() -> None:
    """Low and high bias, against low and high variance."""
    figure, axes = plt.subplots(1, 4, figsize=(8.4, 2.7), layout="constrained")
    throws = np.random.RandomState(3).randn(20, 2)
    throws -= throws.mean(axis=0)
    dart = style.Look(ls="", marker="o", ms=3.5, color=style.GREY)
    truth, miss = style.Look(ls="", marker="+", ms=11, color=style.INK), BIAS | {"ls": "-"}
    for row, (bias, aim) in zip(axes.reshape(2, 2), {"low": (0, 0), "high": (0.4, 0.36)}.items()):
        for ax, (variance, spread) in zip(row, {"low": 0.07, "high": 0.26}.items()):
            for radius, shade in ((1, "#f3f3f3"), (0.7, "white"), (0.4, "#f3f3f3"), (0.1, "#bbb")):
                ax.add_patch(Circle((0, 0), radius, fc=shade, ec=style.GREY, lw=0.7))
            ax.plot(*(spread * throws + aim).T, **dart)
            ax.plot([0, aim[0]], [0, aim[1]], **miss)
            ax.plot(0, 0, **truth, zorder=7)
            ax.plot(*aim, **style.DOT)
            style.set_limits(ax, (-1.1, 1.1, -1.1, 1.1), equal=True)
            ax.set_title(f"{bias} bias, {variance} variance", fontsize=10.5)
            ax.set_axis_off()
    style.legend(
        figure, [("truth", truth), ("one fit", dart), ("mean fit", style.DOT), ("bias", miss)]
    )
    show(
        "Four dartboards. With low bias the darts centre on the bullseye, and with high bias on a "
        "spot away from it. With low variance they are bunched, and with high variance scattered."
    )


def trade_off() -> None:
    """The parts of the error against the degree, and against λ at degree 15."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.7), layout="constrained")
    degrees, penalties = range(1, 16), np.geomspace(1e-8, 10, 37).tolist()
    _error_curves(left, degrees, [refit(degree)[1] for degree in degrees])
    left.set_xticks(degrees[::2])
    style.label_axes(left, "degree (more flexible →)", "mean squared error", "no penalty")
    _error_curves(right, penalties, [refit(15, lam)[1] for lam in penalties])
    style.log_axis(right)
    right.set_xticks([1e-8, 1e-6, 1e-4, 1e-2, 1], ["10⁻⁸", "10⁻⁶", "10⁻⁴", "10⁻²", "1"])
    right.invert_xaxis()
    style.label_axes(right, "penalty λ (more flexible →)", "", "degree 15")
    parts = [("bias²", BIAS), ("variance", VARIANCE), ("noise", FLOOR)]
    totals = [("their sum: test error", style.TEST), ("its minimum", style.DOT)]
    style.legend(figure, [*parts, *totals, ("training error", style.TRAIN)])
    show(
        "As the degree rises, or the penalty falls, bias² and training error fall while variance "
        "rises. The test error falls and then rises, and never goes below the noise."
    )


def _error_curves(ax: Axes, settings: Sequence[float], fits: list[dict[str, float]]) -> None:
    test = [fit["test error"] for fit in fits]
    ax.plot(settings, [fit["bias²"] for fit in fits], **BIAS)
    ax.plot(settings, [fit["variance"] for fit in fits], **VARIANCE)
    ax.plot(settings, [fit["training error"] for fit in fits], **style.TRAIN)
    ax.plot(settings, test, **style.TEST)
    ax.plot(settings[int(np.argmin(test))], min(test), **style.DOT)
    ax.axhline(NOISE**2, **FLOOR)
    ax.set_ylim(-0.01, 0.42)
    if max(test) > 0.42:
        ax.text(0.84, 0.93, f"rises to {max(test):.2f} ↑", ha="right", transform=ax.transAxes)
