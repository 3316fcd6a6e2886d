"""Two features that show a model's regions, where those on view show none."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from .plane import Plane
from .style import Array

ONE_COLOUR = "Every point lies on one colour"


def better_features(
    predict: Callable[[Array], Array], plane: Plane, rows: Array
) -> tuple[int, int] | None:
    """None, unless the plane gives every row one class although the model tells them apart.

    Then the pair that, with the rest held, keeps the model's answer for the most rows.
    `predict` takes rows in the numbers of `plane.coding`, and gives slots.
    """
    if rows.shape[1] < 3 or not is_flat(predict, plane, rows):
        return None
    sample = _sample(rows)
    answers = predict(sample)
    if not np.ptp(answers):
        return None
    pairs = [sorted(pair) for pair in combinations(_most_telling(sample, answers)[:6], 2)]
    sliced = np.tile(plane.held, (len(pairs), len(sample), 1))
    for table, pair in zip(sliced, pairs):
        table[:, pair] = sample[:, pair]
    shown = predict(np.vstack(list(sliced))).reshape(len(pairs), -1)
    kept = np.mean(shown == answers, axis=1) * (np.ptp(shown, axis=1) > 0)
    first, second = pairs[kept.argmax()]
    return (first, second) if kept.any() else None


def is_flat(predict: Callable[[Array], Array], plane: Plane, rows: Array) -> bool:
    """Does every row lie on one colour? A sample usually shows at once that they do not."""
    return not any(
        np.ptp(predict(plane.on_plane(plane.project(some)))) for some in (_sample(rows), rows)
    )


def _sample(rows: Array) -> Array:
    return rows[:: 1 + len(rows) // 100]


def _most_telling(rows: Array, answers: Array) -> list[int]:
    """The columns, by the share of their variance that lies between the predicted classes."""
    gap = np.isnan(rows)
    mean = np.nansum(rows, axis=0) / np.maximum((~gap).sum(axis=0), 1)
    centred = np.where(gap, 0, rows - mean)
    groups = [centred[answers == slot] for slot in np.unique(answers)]
    between = sum(len(group) * group.mean(axis=0) ** 2 for group in groups)
    share = between / np.maximum(np.sum(centred**2, axis=0), np.finfo(float).tiny)
    return np.argsort(-share, kind="stable").tolist()
