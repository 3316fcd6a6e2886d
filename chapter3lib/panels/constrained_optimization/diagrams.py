"""Still diagrams for notebook 07."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ...plotting import show, style
from .panels import BOTTOM, FEASIBLE, PULL, PUSH, TARGET, arrow, bowl, half_plane, pull_and_push

X = np.linspace(-2.6, 1.2, 300)


def valley() -> None:
    """x², with and without the constraint x ≤ −1."""
    ax = plt.subplots(figsize=(6, 2.8), layout="constrained")[1]
    _line_axes(ax, "f(x) = x²", (-0.5, 5))
    ax.plot(X, X**2, **style.BOUNDARY)
    ax.plot(-1, 1, **style.DOT)
    ax.plot(0, 0, **BOTTOM)
    ax.text(-1.1, 0.75, "best allowed", ha="right", va="top", color=style.ACCENT)
    ax.text(0, 0.4, "best of all", ha="center")
    show("The parabola x², allowed up to x = −1. The best allowed point is at that boundary.")


def forces() -> None:
    """On the boundary: a point that can still slide downhill, and the one that cannot."""
    figure, axes = plt.subplots(1, 2, figsize=(7.9, 4), layout="constrained")
    titles = ("At (0, 1), f can still fall", "At (1, 0), the arrows cancel")
    net = style.BOUNDARY | {"lw": 3}
    for ax, x, title in zip(axes, np.array([[0.0, 1], [1, 0]]), titles):
        bowl(ax, title)
        half_plane(ax, 1)
        pull_and_push(ax, x, 1)
        arrow(ax, x, TARGET - x - 1, net)
        ax.plot(*x, **style.DOT)
    key = [
        ("feasible set", FEASIBLE),
        ("−∇f", PULL),
        ("−μ∇g", PUSH),
    ]
    style.legend(figure, [*key, ("their sum", net)])
    show(
        "Two points on a constraint's boundary. At the first, part of −∇f lies along it. At the "
        "second, −∇f is perpendicular to it, and −μ∇g cancels −∇f exactly."
    )


def fines() -> None:
    """The Lagrangian x² + μ(x + 1): its lowest point for a fixed μ, and its highest over all μ."""
    left, right = plt.subplots(1, 2, figsize=(8.4, 3.4), layout="constrained", sharey=True)[1]
    _line_axes(left, "x² + μ(x + 1)", (-1.5, 6), "For each μ, the lowest point")
    for mu, colour in ((0, style.GREY), (2, style.ACCENT), (4, PUSH["color"])):
        left.plot(X, X**2 + mu * (X + 1), color=colour)
        left.plot(-mu / 2, mu - mu**2 / 4, **style.DOT | {"mfc": colour})
        spot = (-0.5, 0.65) if mu == 2 else (-mu / 2, -0.75)
        left.text(*spot, f"μ = {mu}", color=colour, ha="center")
    _line_axes(right, "", (-1.5, 6), "For each x, the highest of the curves")
    for mu in (0, 1, 2, 4, 8, 16, 40):
        right.plot(X, X**2 + mu * (X + 1), color=style.GREY, lw=0.7)
    allowed = np.linspace(-2.6, -1, 100)
    right.plot([*allowed, -1], [*allowed**2, 9], color=style.ACCENT, lw=3)
    right.plot(-1, 1, **style.DOT)
    right.text(-1.08, 5.3, "to +∞", ha="right", color=style.ACCENT)
    show(
        "Left: the Lagrangian for μ = 0, 2 and 4. Only for μ = 2 is its lowest point at x = −1. "
        "Right: the highest of all such curves is x² where x is allowed, and infinite elsewhere."
    )


def _line_axes(ax: Axes, name: str, heights: tuple[float, float], title: str = "") -> None:
    style.set_up(ax, (X[0], X[-1], *heights), "x  (shaded: allowed)", name, title)
    ax.axvspan(X[0], -1, color=FEASIBLE["color"], lw=0)
    ax.axvline(-1, color=style.INK, lw=1)
