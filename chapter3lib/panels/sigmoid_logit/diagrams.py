"""Still pictures for notebook 02."""

import matplotlib.pyplot as plt
import numpy as np

from ... import datasets
from ...plotting import still, style

__all__ = ["shares"]


def shares() -> None:
    """The fraction of virginica at each petal width, and a straight line that fits it badly."""
    data = datasets.widths()
    x, y = data.X[:, 0], data.y == 2
    widths, ends = np.unique(x), np.array([0.9, 2.6])
    dots = style.DOT | {"mfc": style.INK}

    figure, ax = plt.subplots(figsize=(7, 3.1), layout="constrained")
    style.set_up(ax, (0.9, 2.6, -0.35, 1.45), data.feature_names[0], "fraction of virginica")
    for low, high, middle in ((-0.35, 0, -0.19), (1, 1.45, 1.25)):
        ax.axhspan(low, high, color=style.ACCENT, alpha=0.1, lw=0)
        ax.text(1.65, middle, "not a probability", ha="center", va="center", color=style.ACCENT)
    ax.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), **style.TRAIN)
    ax.plot(widths, [y[x == width].mean() for width in widths], **dots)
    ax.set_yticks([0, 0.5, 1])
    style.legend(figure, [("fraction at this width", dots), ("best straight line", style.TRAIN)])
    still.show(
        "The fraction of virginica rises from 0 to 1 in an S shape as petals get wider. A straight "
        "line through the same flowers starts below 0 and ends above 1."
    )
