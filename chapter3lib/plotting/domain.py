"""The values that a model can take for each feature, found by trying a few.

The data alone cannot tell: 1, 2 and 3 are codes to an encoder, and ordinary numbers to an SVM.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from . import models
from .classes import Classes
from .coding import Coding, known_values, may_be_codes
from .style import Array

Ask = Callable[[Array], Array | None]  # rows → the model's response, or None if it refuses them
NUDGE = 0.0001  # a step that a model of ordinary numbers hardly notices


@dataclass(frozen=True)
class Domain:
    """By column number. A column that is in neither dict can take any number."""

    codes: dict[int, Array] = field(default_factory=dict)  # sorted
    ranges: dict[int, tuple[float, float]] = field(default_factory=dict)

    def nearest(self, rows: Array) -> Array:
        """The rows, with each impossible value replaced by the nearest possible one."""
        if not (self.codes or self.ranges):
            return rows
        rows = rows.copy()
        for j, codes in self.codes.items():
            known, halfway = ~np.isnan(rows[:, j]), (codes[:-1] + codes[1:]) / 2
            rows[known, j] = codes[np.searchsorted(halfway, rows[known, j])]
        for j, (low, high) in self.ranges.items():
            rows[:, j] = np.clip(rows[:, j], low, high)
        return rows

    def with_codes_of(self, rows: Array) -> Self:
        """For the same model fitted on these rows: it knows only the codes that they hold."""
        return replace(self, codes={j: known_values(rows[:, j]) for j in self.codes})


def domain_of(
    model: Any, coding: Coding, classes: Classes, rows: Array, columns: Sequence[int]
) -> Domain:
    """What a fitted model takes in these columns. `rows` are real ones, in `coding`'s numbers."""

    def ask(rows: Array) -> Array | None:
        strictly = np.errstate(divide="raise", invalid="raise")  # as from log(0) and log(−1)
        try:
            with strictly, warnings.catch_warnings(action="ignore"):
                return models.response(model, coding.decode(rows), classes)
        except Exception:  # a model may refuse in any way
            return None

    values = {j: known_values(rows[:, j]) for j in columns if j not in coding.levels}
    values = {j: found for j, found in values.items() if len(found)}
    sample = _spread(rows, 40)
    usual = ask(sample)
    if usual is None:
        return Domain()

    ranges = _ranges(ask, sample[0], values)
    if models.needs_non_negative(model):
        for j in values:
            if values[j][0] >= 0:
                low, high = ranges.get(j, (0, np.inf))
                ranges[j] = max(low, 0), high

    suspects = {j: values[j] for j in values if may_be_codes(rows[:, j])}
    if not ranges and not _minds_a_nudge(ask, sample, usual, suspects):
        return Domain()
    capped = {j for j, (_, high) in ranges.items() if high < np.inf}
    codes = {j: v for j, v in suspects.items() if _reads_codes(ask, sample, j, v, j in capped)}
    return Domain(codes, {j: ends for j, ends in ranges.items() if j not in codes})


def _ranges(ask: Ask, row: Array, values: dict[int, Array]) -> dict[int, tuple[float, float]]:
    """The lowest and highest value of each column in which the model refuses a distant one."""

    def takes(j: int, value: float) -> bool:
        return ask(_varied(row[None], j, np.array([value]))) is not None

    far = {j: 1000 * (np.abs(found).max() + 1) for j, found in values.items()}
    distant = np.array([row, row])
    for j in values:
        distant[:, j] = -far[j], far[j]
    if ask(distant) is not None:  # most models: one question settles every column
        return {}

    ranges = {}
    for j, found in values.items():
        least, most, span = found[0], found[-1], np.ptp(found)
        low, high = -np.inf, np.inf
        if not takes(j, -far[j]):
            ends = min(least, 0) - span, 0, least / 1e6  # the last is "just above 0"
            low = next((end for end in ends if end < least and takes(j, end)), least)
        if not takes(j, far[j]):
            high = next((end for end in (most + span, 1) if end > most and takes(j, end)), most)
        if (low, high) != (-np.inf, np.inf):
            ranges[j] = low, high
    return ranges


def _minds_a_nudge(ask: Ask, sample: Array, usual: Array, values: dict[int, Array]) -> bool:
    """Does the response jump when all these columns move a little? If not, none holds codes."""
    if not values:
        return False
    nudged = sample.copy()
    for j, found in values.items():
        nudged[:, j] = _inwards(sample[:, j], found, NUDGE)
    response = ask(nudged)
    if response is None or response.shape != usual.shape:
        return True
    slight = 0.01 + 0.1 * np.nan_to_num(np.ptp(usual, axis=0))
    return not np.isclose(response, usual, rtol=0, atol=slight, equal_nan=True).all()


def _reads_codes(ask: Ask, sample: Array, j: int, values: Array, capped: bool) -> bool:
    """A model that reads codes refuses a value between two, calls it unknown, or rounds it down."""
    rows, tried = _spread(sample, 10), _spread(values, 10)
    between = np.r_[_inwards(tried, values, NUDGE), _inwards(tried, values, 0.4)]
    on, response = ask(_varied(rows, j, tried)), ask(_varied(rows, j, between))
    if on is None:
        return False
    if response is None or response.shape[1] != on.shape[1]:
        return True
    shape = len(tried), len(rows), -1  # value, row, number in the response
    on, (near, off) = on.reshape(shape), response.reshape(2, *shape)
    unknown = off[0]
    all_alike = np.isclose([near, off], unknown, equal_nan=True).all(axis=(0, 1, 2))
    stands_out = ~np.isclose(on, unknown, rtol=1e-3, atol=1e-6, equal_nan=True).all(axis=(0, 1))
    rounds_down = capped and np.allclose(on[:-1], off[:-1], equal_nan=True)
    return bool(np.any(all_alike & stands_out)) or rounds_down


def _inwards(column: Array, values: Array, share: float) -> Array:
    """Each value moves up by a share of the smallest gap, but the largest moves down."""
    if len(values) == 1:
        return column + share
    step = share * np.diff(values).min()
    return np.where(column < values[-1], column + step, column - step)


def _varied(rows: Array, j: int, values: Array) -> Array:
    """All the rows with the first value in column j, then all with the second, and so on."""
    varied = np.tile(rows, (len(values), 1))
    varied[:, j] = np.repeat(values, len(rows))
    return varied


def _spread(items: Array, most: int) -> Array:
    """A few of the items, evenly spaced from the first to the last."""
    return items[np.linspace(0, len(items) - 1, min(most, len(items))).astype(int)]
