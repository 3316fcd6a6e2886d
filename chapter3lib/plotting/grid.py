"""A view of the data, and the grid of cells that covers it."""

import numpy as np

from ..algorithms.fast.grids import centres, label_grid, on_grid
from .style import Array, Limits

__all__ = ["centres", "label_grid", "on_grid", "padded_limits"]


def padded_limits(X: Array, *, common: bool = True) -> Limits:
    """A view of X with a tenth to spare. Features of like size get one `common` scale."""
    centre, span = (X.max(axis=0) + X.min(axis=0)) / 2, np.ptp(X, axis=0)
    span = np.where(span > 0, span, span.max() or 1.0)
    if common and span.max() < 2 * span.min():
        span = np.full(2, span.max())
    (left, bottom), (right, top) = centre - 0.6 * span, centre + 0.6 * span
    return left, right, bottom, top
