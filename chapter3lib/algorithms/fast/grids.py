"""Ask a model about every cell of a grid in the plane, with as few questions as possible."""

from collections.abc import Callable

import numpy as np

from ..checks import Array

Limits = tuple[float, float, float, float]  # left, right, bottom, top


def centres(limits: Limits, columns: int, rows: int | None = None) -> tuple[Array, Array]:
    """The x and y of the cells' centres. The count is fixed, so the data's units do not matter."""
    rows = rows or columns
    left, right, bottom, top = limits
    xs = left + (np.arange(columns) + 0.5) * (right - left) / columns
    ys = bottom + (np.arange(rows) + 0.5) * (top - bottom) / rows
    return xs, ys


def on_grid(function: Callable[[Array], Array], limits: Limits, cells: int) -> Array:
    """A function of points, at every cell: row 0 is the bottom of the picture."""
    xs, ys = np.meshgrid(*centres(limits, cells))
    return np.asarray(function(np.column_stack([xs.ravel(), ys.ravel()]))).reshape(cells, cells)


def label_grid(
    predict: Callable[[Array], Array], limits: Limits, X: Array, *, draft: bool = False
) -> Array:
    """The predicted class of each cell in a 384 × 384 grid (a draft: 128 × 128).

    Start coarse; then halve the cells again and again, asking afresh only next to a boundary, or
    where a point of X is not given its cell's class. So a region that is smaller than a first
    cell is found only if it holds a point. `on_grid` is the plain version.
    """
    cells, halvings = (32, 2) if draft else (96, 2)
    labels = on_grid(predict, limits, cells)
    place = (X - limits[::2]) / np.subtract(limits[1::2], limits[::2])  # from 0 to 1 if in view
    seen = np.all((place >= 0) & (place < 1), axis=1)
    own = predict(X[seen]) if seen.any() else np.empty(0)
    for _ in range(halvings):
        unsure = _next_to_another(labels)
        across, up = (place[seen] * cells).astype(int).T
        np.logical_or.at(unsure, (up, across), labels[up, across] != own)
        labels, unsure = (grid.repeat(2, 0).repeat(2, 1) for grid in (labels, unsure))
        cells *= 2
        (xs, ys), (rows, columns) = centres(limits, cells), np.nonzero(unsure)
        if len(rows):
            labels[rows, columns] = predict(np.column_stack([xs[columns], ys[rows]]))
    return labels


def _next_to_another(labels: Array) -> Array:
    """Whether any of the eight cells round each cell has another label."""
    padded, (rows, columns) = np.pad(labels, 1, mode="edge"), labels.shape
    differs = np.zeros(labels.shape, dtype=bool)
    for up in range(3):
        for across in range(3):
            differs |= padded[up : up + rows, across : across + columns] != labels
    return differs
