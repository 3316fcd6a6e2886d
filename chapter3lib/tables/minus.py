"""A minus after a number: 12,5- is negative, but 2- may be a school mark, and 2019- "since"."""

import re
from collections.abc import Iterable

import pandas as pd

from . import numbers

_SCHOOL_MARK = re.compile(r"[-+]?(\d|10)")
_YEAR = re.compile(r"[-+]?(19|20)\d\d")
_WITH_PLUS = re.compile(r"\d+\+")


def is_negative(cells: list[str], is_habit: bool) -> bool:
    """Whether it is a sign in this column. `is_habit`: it is one elsewhere in the file."""
    found = [numbers.bare(cell) for cell in cells if numbers.is_number(cell)]
    if all(map(_YEAR.fullmatch, found)):
        return False
    if all(map(_SCHOOL_MARK.fullmatch, found)):  # beside 2+, 2- is a mark in any file
        return is_habit and not any(map(_WITH_PLUS.fullmatch, cells))
    return True


def is_habit(columns: Iterable[pd.Series]) -> bool:
    """Whether some column proves that the file writes its negative numbers so."""
    for column in columns:
        if column.dtype.kind in "iuf":
            continue
        cells = [cell.strip() for cell in column.unique()]
        has_some = numbers.is_numeric(cells[:500]) and any(map(numbers.has_minus_last, cells))
        if has_some and is_negative(cells, is_habit=False):
            return True
    return False
