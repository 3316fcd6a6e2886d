"""The pictures of notebook 15's first panel: each model's fold scores, and a confusion matrix."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ...plotting import Array, draw_image, style
from ...plotting.scores import BASELINE
from ..recipes import MODELS
from ..validation import Scores

KNEE = 0.04  # a stretched axis is even within about this of 1, and logarithmic further off
SHADES = np.vstack(  # 256 for mistakes, then 256 for right answers
    [
        LinearSegmentedColormap.from_list("", ["white", deepest])(np.arange(256), bytes=True)
        for deepest in ("#d9a3be", "#cccccc")
    ]
)


def scores_axes(ax: Axes, defaults: Sequence[Scores], chosen: str, metric: str, name: str) -> None:
    """A row for each model. If their default settings score near 1, that end gets more room."""
    if crowded := np.median([scores.mean for scores in defaults]) > 0.9:
        ax.set_xscale("function", functions=(_stretch, lambda u: 1 + KNEE * np.sinh(u)))
        ticks = [0, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 1]
        ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    lowest = max(min(scores.folds.min() for scores in defaults) - 0.1, -0.02)
    style.set_limits(ax, (lowest, 1.01 if crowded else 1.02, len(MODELS) - 0.5, -0.5))
    width = 24 if ax.figure.get_label() == "narrow" else 44
    label = fill(f"{metric}, stretched towards 1" if crowded else metric, width)
    style.label_axes(ax, label, "", fill(name, width))
    ax.set_yticks(range(len(MODELS)), MODELS)
    ax.tick_params(axis="y", length=0)
    row = MODELS.index(chosen)
    ax.axhspan(row - 0.5, row + 0.5, color="#f5eef2", zorder=0)
    for row in range(1, len(MODELS)):
        ax.axhline(row - 0.5, color=style.FAINT, lw=0.6, zorder=0)
    ax.axvline(defaults[0].mean, zorder=0, **BASELINE)


def confusion_axes(ax: Axes, names: list[str], title: str) -> None:
    count = len(names)
    style.set_limits(ax, (-0.5, count - 0.5, -0.5, count - 0.5), equal=True)
    style.label_axes(ax, "true ↓, predicted →", "", title)
    ticks = np.arange(0, count, 1 + (count - 1) // 12)
    shown = [style.brief(names[tick], 14) for tick in ticks]
    crowded = len(shown) * max(map(len, shown)) > 20
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(ticks, shown, parse_math=False, **(slant if crowded else {}))
    ax.set_yticks(count - 1 - ticks, shown, parse_math=False)


def draw_confusion(ax: Axes, confusion: Array) -> None:
    """Each cell is shaded by its share of its row, so that a rare class shows as well as any."""
    shares, count = confusion / confusion.sum(axis=1, keepdims=True), len(confusion)
    size = 12 if count <= 4 else 8
    shades = (255 * np.sqrt(shares)).astype(int) + 256 * np.eye(count, dtype=int)
    draw_image(ax, SHADES, shades[::-1])
    if count <= 10:
        for (true, predicted), n in np.ndenumerate(confusion):
            if n or count <= 4:
                spot = predicted, count - 1 - true
                ax.text(*spot, str(n), ha="center", va="center", size=size)


def _stretch(score: Array) -> Array:
    return np.arcsinh((score - 1) / KNEE)
