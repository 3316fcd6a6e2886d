"""Data points, each class in its own colour and shape."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes

from .lines import draw_path
from .style import RING, Array, Entry, marker


def draw_points(
    ax: Axes, X: Array, slots: Array, *, hollow: bool = False, size: float = 5.5
) -> None:
    """Plot the rows of X. `slots` holds each row's place in the palette: 0, 1, 2, …"""
    size *= min(1, max(0.4, (400 / max(len(X), 1)) ** 0.25))  # a crowd gets smaller marks
    for slot in np.unique(slots):
        draw_path(ax, X[slots == slot], **marker(slot, hollow=hollow, size=size), zorder=4)


def draw_rings(ax: Axes, X: Array) -> None:
    """Ring the support vectors. Many rings are drawn lighter, to leave the boundary visible."""
    look = RING | {"ms": 8.5, "alpha": max(0.18, 25 / len(X))} if len(X) > 45 else RING
    draw_path(ax, X, **look, zorder=5)


def class_entries(names: Sequence[str], slots: Iterable[int]) -> list[Entry]:
    """Legend entries for the classes that occur in `slots`."""
    return [(names[slot], marker(slot, size=7)) for slot in sorted(set(slots))]
