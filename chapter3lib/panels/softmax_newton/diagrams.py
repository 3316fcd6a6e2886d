"""Still pictures for notebook 17."""

import matplotlib.pyplot as plt
import numpy as np

from ...plotting import Array, show, style
from .panels import cost_at, curvature


def parabolas() -> None:
    """Two of Newton's steps on a cost with one weight."""
    cost = cost_at(1)
    along = np.linspace(-0.4, 2.2, 150)
    curve = [cost(np.array([0, each]))[0] for each in along]
    w = np.zeros(2)
    figure, axes = plt.subplots(1, 2, figsize=(7.6, 3), layout="constrained")
    parabola = style.CURSOR | {"ls": "--"}
    landing = style.DOT | {"mfc": "white", "mec": style.INK}
    for step, ax in enumerate(axes, 1):
        J, gradient = cost(w)
        slope, q = gradient[1], curvature(1, w)[1, 1]
        v = along - w[1]
        after = np.array([0, w[1] - slope / q])
        style.set_up(ax, (-0.4, 2.2, 54, 74), "weight w", "cost J", f"step {step}")
        ax.plot(along, curve, **style.BOUNDARY)
        ax.plot(along, J + slope * v + q * v**2 / 2, **parabola)
        ax.plot([after[1]] * 2, [54, J - slope**2 / q / 2], **style.CONTOUR)
        ax.plot(w[1], J, **style.DOT)
        ax.plot(after[1], cost(after)[0], **landing)
        w = after
    keys = [("cost", style.BOUNDARY), ("parabola", parabola)]
    style.legend(figure, [*keys, ("before the step", style.DOT), ("after it", landing)])
    show(
        "A cost curve, and a parabola that matches it at w = 0. The first step goes to the "
        "parabola's minimum, a little before the cost's. A second parabola, fitted there, has "
        "its minimum almost at the cost's minimum."
    )


def weight_images(X: Array, y: Array, W: Array) -> None:
    """Each digit's mean picture, above its 64 weights."""
    figure, axes = plt.subplots(2, 10, figsize=(8.6, 2.2), layout="constrained")
    most = np.abs(W).max()
    for digit, (above, below) in enumerate(axes.T):
        above.imshow(X[y == digit].mean(axis=0).reshape(8, 8), "Greys")
        image = below.imshow(W[digit].reshape(8, 8), "RdBu_r", vmin=-most, vmax=most)
        above.set_title(f"{digit}", fontsize=10.5)
    plt.setp(axes, xticks=[], yticks=[])
    axes[0, 0].set_ylabel("mean ink")
    axes[1, 0].set_ylabel("weights")
    figure.colorbar(image, ax=axes, label="weight", pad=0.01, aspect=14)
    show(
        "Above: the mean picture of each digit. Below: its weights, red where ink counts for the "
        "digit and blue where it counts against. For 0, a red ring has a blue middle."
    )
