"""Columns that look like features, and that would give the label away."""

import numpy as np
import pandas as pd

from ..datasets import Array
from . import names
from .features import CATEGORIES

RUNNING, DATES = "a running number", "dates or times, written as numbers"
TWIN = "the label under another name"
CALENDARS = {6: ["%Y%m"], 8: ["%Y%m%d", "%d%m%Y", "%m%d%Y"], 12: ["%Y%m%d%H%M"]}  # by digits
CALENDARS[14] = ["%Y%m%d%H%M%S"]
AGREEMENT = 0.98  # a copy of the label may have a few slips
NAMED_AGREEMENT = 0.95  # and a few more, if its name recalls the label
EVIDENCE = 20  # fewer filled cells than this could agree with the label by chance


def leaks(X: pd.DataFrame, y: pd.Series) -> dict[str, str]:
    """Each such column, and the reason."""
    reasons = {str(name): _reason(str(name), column, y) for name, column in X.items()}
    reasons |= dict.fromkeys(_date_in_parts(X), DATES)
    reasons |= dict.fromkeys(_label_in_parts(X, y), TWIN)
    return {name: reason for name, reason in reasons.items() if reason}


def _date_in_parts(X: pd.DataFrame) -> list[str]:
    """A year or a month alone is a feature. With the day, they are a date."""
    found = {names.parts(name)[-1]: str(name) for name in X}
    parts = ("year", "month", "day")
    return [found[part] for part in parts] if found.keys() >= set(parts) else []


def _label_in_parts(X: pd.DataFrame, y: pd.Series) -> list[str]:
    """Columns of 0 and 1, one for each class, or for all but one."""
    marked = {}
    for name, column in X.items():
        if column.isin([0, 1]).all() and column.nunique() == 2 and len(y) >= EVIDENCE:
            commonest = y[column == 1].mode().iloc[0]
            if _decides(column, y == commonest):
                marked[str(name)] = commonest
    return list(marked) if len(set(marked.values())) >= y.nunique() - 1 else []


def _reason(name: str, column: pd.Series, y: pd.Series) -> str:
    if pd.api.types.is_numeric_dtype(column):
        values = column.to_numpy(dtype=float, na_value=np.nan)
        values = values[np.isfinite(values)]
        if _is_date(name, values):
            return DATES
        if _is_running(name, values):
            return RUNNING
    return TWIN if _is_twin(name, column, y) else ""


def _is_running(name: str, values: Array) -> bool:
    """Numbers that were handed out avoid each other. Measurements, sorted or not, do not."""
    distinct = np.unique(values)
    count, gaps = len(distinct), np.diff(distinct)
    if count < 10 or count < 0.9 * len(values) or (values % 1).any():
        return False
    if names.is_measure(name):
        return count == len(values) >= 20 and bool((gaps == 1).all())
    if names.is_thing(name):
        return True
    if count >= 20 and np.median(gaps) == 1:
        return True
    too_dense = count >= 20 * np.median(gaps)  # measurements this close would have several ties
    too_even = gaps.std() / gaps.mean() < 1 - 4 / np.sqrt(count)  # by chance, that ratio is 1
    return count == len(values) and bool(too_dense or too_even)


def _is_date(name: str, values: Array) -> bool:
    low, high, named = values.min(), values.max(), names.is_time(name)
    if names.is_date(name) and low >= 1900 and high <= 2100 and (values % 1).any():
        return True  # a year with decimals
    if low < 10_000 or (names.is_measure(name) and not named):
        return False
    distinct = np.unique(values)
    if (named or len(distinct) >= 10) and _fits_a_calendar(distinct):
        return True
    in_order = bool((np.diff(values) >= 0).all() or (np.diff(values) <= 0).all())
    # A spreadsheet's days, and Unix time in s, ms, µs and ns: from 2000 to about 2036.
    spans = [(36_526, 50_000), *((9.46e8 * unit, 2.1e9 * unit) for unit in (1, 1e3, 1e6, 1e9))]
    flat = len(distinct) >= 10 and values.std() >= (high - low) / 4  # measurements bunch
    for first, last in spans:
        could_be_a_duration = last < 1e6 and not names.is_date(name)
        if named and not could_be_a_duration and first / 3 <= low and high <= last:
            return True
        few_years = high - low <= (last - first) / 10
        if first <= low and high <= last and flat and (in_order or few_years):
            return True
    return False


def _fits_a_calendar(distinct: Array) -> bool:
    """As 20200131 does."""
    if (distinct % 1).any():
        return False
    digits = len(f"{distinct[-1]:.0f}")
    text = pd.Series([f"{value:0{digits}.0f}" for value in distinct[:: 1 + len(distinct) // 500]])
    dates = (pd.to_datetime(text, format=f, errors="coerce") for f in CALENDARS.get(digits, []))
    return any(each.dt.year.between(1900, 2100).all() for each in dates)


def _is_twin(name: str, column: pd.Series, y: pd.Series) -> bool:
    """A measurement that parts the classes cleanly has many values to a class, and is no twin."""
    filled, count = column.notna(), y.nunique()
    related = names.echoes(name, y.name, y.unique().tolist())
    agreement = NAMED_AGREEMENT if related else AGREEMENT
    for given in (filled, filled & column.ne(0)):
        if not given.all() and (count == 2 or related) and _decides(y, given):
            return True  # it is blank, or 0, for one class only
    values, labels = column[filled], y[filled]
    distinct = values.nunique()
    if len(values) < min(EVIDENCE, len(y)) or not 2 <= distinct <= max(CATEGORIES, 2 * count):
        return False
    if labels.nunique() < 2:
        return False
    if _decides(labels, values, agreement):
        # Of many classes, a real feature may mark one, as feathers mark the birds.
        return related or _decides(values, labels)
    is_text = not pd.api.types.is_numeric_dtype(column)
    return (is_text or related) and len(values) >= 5 * distinct and _decides(values, labels)


def _decides(cause: pd.Series, effect: pd.Series, agreement: float = AGREEMENT) -> bool:
    """Whether each value of `cause` goes with one value of `effect`, the rare ones included."""
    rows, columns = pd.factorize(cause)[0], pd.factorize(effect)[0]
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1)
    usual = table.argmax(axis=1)[rows] == columns
    shares = np.bincount(columns, usual) / np.bincount(columns)
    return len(shares) > 1 and bool(shares.min() >= agreement)
