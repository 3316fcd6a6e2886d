"""Still pictures for notebook 03."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ...algorithms.sigmoid import sigmoid
from ...plotting import Array, draw_arrow, show, style

__all__ = ["cost_curves", "two_machines"]


def two_machines() -> None:
    """Block diagrams of Adaline and logistic regression, side by side."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
    z = np.linspace(-6, 6, 60)
    _machine(left, "Adaline", "identity", (z + 6) / 12, "z", "½ Σ (z − y)²")
    _machine(
        right, "Logistic regression", "sigmoid", sigmoid(z), r"$\hat{p}$", "sum of the log-losses"
    )
    show(
        "Two block diagrams. In both, features are weighted and summed to a score, which passes "
        "through an activation and a threshold, and the error before the threshold updates the "
        "weights. Adaline's activation is a straight line, logistic regression's the sigmoid."
    )


def cost_curves() -> None:
    """One example's loss against its predicted probability, for each label."""
    _, ax = plt.subplots(figsize=(6.6, 3.2), layout="constrained")
    p = np.linspace(0.002, 0.998, 500)
    ax.plot(p, -np.log(p), color=style.colour(2), lw=2.2, label=r"y = 1:  −log $\hat{p}$")
    ax.plot(
        p, -np.log(1 - p), "--", color=style.colour(1), lw=2.2, label=r"y = 0:  −log(1 − $\hat{p}$)"
    )
    ax.plot(0.5, np.log(2), **style.DOT)
    ax.text(0.5, 1.2, f"loss at 0.5: {np.log(2):.2f}", ha="center", color=style.ACCENT)
    style.set_up(ax, (0, 1, 0, 5), "predicted probability of class 1", "loss of one example")
    ax.legend(loc="upper center", frameon=False)
    show(
        "Two mirrored loss curves that cross at a probability of one half. Each is zero where the "
        "true label is predicted with certainty, and rises without limit at the other end."
    )


def _machine(ax: Axes, title: str, activation: str, curve: Array, output: str, cost: str) -> None:
    style.set_limits(ax, (0, 10.4, 0, 7), equal=True)
    ax.set_axis_off()
    ax.set_title(title, fontweight="bold")
    for height, feature, weight in ((6.2, "x₁", "w₁"), (4.7, "x₂", "w₂"), (3.2, "1", "b")):
        _node(ax, 0.6, height, feature, "circle")
        draw_arrow(ax, (1.05, height), (2.55, 4.7 + (height - 4.7) / 5))
        ax.text(1.85, 5.0 + 0.65 * (height - 4.7), weight, ha="center", color=style.ACCENT)
    _node(ax, 3, 4.7, "Σ", "circle")
    _block(ax, 4.4, curve, activation, style.ACCENT)
    _block(ax, 7.3, np.repeat([0, 1], 100), "threshold at ½", style.INK)
    for start, end, name in ((3.45, 4.4, "z"), (6, 7.3, output), (8.9, 10.2, "class")):
        draw_arrow(ax, (start, 4.7), (end, 4.7))
        ax.text((start + end) / 2, 4.95, name, ha="center")
    draw_arrow(ax, (6.6, 4.7), (6.6, 2.4), style.ACCENT)
    _node(ax, 6.6, 1.9, f"error {output} − y", "round")
    draw_arrow(ax, (9, 1.9), (8, 1.9))
    ax.text(9.1, 1.9, "label y", va="center")
    ax.plot([5.3, 1.85], [1.9, 1.9], color=style.ACCENT, lw=1.2)
    draw_arrow(ax, (1.85, 1.9), (1.85, 3.5), style.ACCENT)
    ax.text(3.5, 2.1, "update w, b", ha="center", color=style.ACCENT)
    ax.text(5.2, 0.4, f"cost J = {cost}", ha="center", fontsize=12)


def _node(ax: Axes, x: float, y: float, text: str, shape: str) -> None:
    box = {"boxstyle": f"{shape},pad=0.35", "fc": "white", "ec": style.INK}
    ax.text(x, y, text, ha="center", va="center", fontsize=11, bbox=box)


def _block(ax: Axes, left: float, curve: Array, name: str, colour: str) -> None:
    """A box with a small graph of what it does. `curve` runs from 0 to 1."""
    ax.fill(left + np.array([0, 1.6, 1.6, 0]), [3.9, 3.9, 5.5, 5.5], fc="white", ec=colour)
    ax.plot(left + np.linspace(0.2, 1.4, len(curve)), 4.15 + 1.1 * curve, color=colour, lw=2)
    ax.text(left + 0.8, 5.75, name, ha="center", color=colour)
