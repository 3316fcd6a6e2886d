"""One column's cells as numbers or as text. Each distinct cell is looked at once."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from . import minus, numbers, spellings, wording

_CODE = re.compile(r"0\d+|\d{16,}")
_MEASUREMENT = re.compile(r"[-+−]?[\d.,]+( ?[^\d\s.,%][^\d\s]{0,7})")
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")


@dataclass
class Habits:
    """How the whole file writes numbers. It settles what one column leaves open."""

    delimiter: str
    marks: set[str]  # the decimal marks that are proven
    minus_last: bool


class Column:
    """The distinct cells of a column of text, and the rows in which each stands."""

    def __init__(self, column: pd.Series, notes: list[str]) -> None:
        self.codes, distinct = pd.factorize(column.to_numpy())
        self.cells = [unicodedata.normalize("NFC", cell.strip()) for cell in distinct]
        self.index, self.name, self.notes = column.index, column.name, notes

    def rows(self, which: np.ndarray) -> str:
        return wording.rows(self.index[which[self.codes]])

    def shown(self, which: np.ndarray) -> str:
        return wording.listed(dict.fromkeys(self.cells[i] for i in np.flatnonzero(which)))

    def note(self, text: str) -> None:
        self.notes.append(f"Column {wording.quoted(self.name)} {text}")

    def spread(self, values: np.ndarray) -> pd.Series:
        return pd.Series(values[self.codes], index=self.index, name=self.name)


def convert(cells: pd.Series, habits: Habits, notes: list[str]) -> pd.Series:
    if cells.dtype.kind not in "iuf":
        column = Column(cells, notes)
        parsed = _numbers(column, habits)
        if parsed is None:
            return _text(column)
        cells = parsed
    return finite(cells, notes)


def as_text(cells: pd.Series, notes: list[str]) -> pd.Series:
    return _text(Column(cells, notes))


def finite(cells: pd.Series, notes: list[str]) -> pd.Series:
    """Numbers without infinities, and as integers if they are all whole."""
    if cells.dtype.kind != "f":
        return cells
    if (infinite := np.isinf(cells)).any():
        where = wording.rows(cells.index[infinite])
        notes.append(
            f"Column {wording.quoted(cells.name)} is infinite in {where}: read as missing."
        )
        cells = cells.mask(infinite)
    return cells.astype("int64") if is_whole(cells) else cells


def is_whole(cells: pd.Series) -> bool:
    """Whether every cell is a whole number that a float holds exactly."""
    return bool(((cells == np.floor(cells)) & (cells.abs() < 2**53)).all())


def _numbers(column: Column, habits: Habits) -> pd.Series | None:
    cells = _without_unit(column)
    if len(cells) > 2000 and not any(map(numbers.is_number, cells[:: len(cells) // 1000])):
        return None
    bare = list(map(numbers.bare, cells))
    marks = np.array(list(map(numbers.marks, bare)))
    signed = (marks != "") & np.array([cell[:1] == "-" for cell in bare])
    signed[signed] = [numbers.has_minus_last(cells[i]) for i in np.flatnonzero(signed)]
    if signed.any() and not minus.is_negative(cells, habits.minus_last):
        column.note(
            f"has {column.shown(signed)} in {column.rows(signed)}, which may be a school mark or "
            "an open range, so it is not read as a number. If it is negative, put the minus first."
        )
        marks[signed], signed = "", signed & False
    number = marks != ""
    word = ~number
    word[word] = [not numbers.is_missing(cells[i]) for i in np.flatnonzero(word)]
    counts = np.bincount(column.codes)
    n_numbers, n_words = counts[number].sum(), counts[word].sum()
    if not n_numbers:
        return column.spread(np.full(len(cells), np.nan)) if not any(cells) else None
    if n_words >= n_numbers:
        return None
    errors = all(_SHEET_ERROR.fullmatch(cells[i]) for i in np.flatnonzero(word))
    # A word that recurs among a few numbers, as in 0, 1, 2, 3+, is one more category.
    strays = n_words <= (max(2, n_numbers / 10) if number.sum() > 10 else 1)
    if not (errors or strays):
        column.note(
            f"was read as text: beside numbers it has {column.shown(word)}, in {column.rows(word)}."
        )
        return None
    all_digits = not n_words and all(cells[i].isdigit() for i in np.flatnonzero(number))
    if all_digits and (code := next(filter(_CODE.fullmatch, cells), None)):
        column.note(f"was read as text, to keep every digit of codes such as {code[:30]}.")
        return None
    if n_words:
        column.note(
            f"holds numbers, but has {column.shown(word)} in {column.rows(word)}: read as missing."
        )
    dashes = ~number & ~word & np.array([cell not in numbers.MISSING for cell in cells])
    if dashes.any():
        column.note(f"has {column.shown(dashes)} in {column.rows(dashes)}: read as missing.")
    if signs := sorted(set("%$€£¥₹") & set("".join(np.array(cells, object)[number]))):
        column.note(f"was read as the numbers written, without {wording.listed(signs)}.")
    if signed.any():
        column.note(f"has a minus after the number in {column.rows(signed)}: read as negative.")
    mark = _decimal_mark(column, bare, marks, habits.delimiter, habits.marks)
    values = [
        numbers.value(cell, mark if mark in own else own) if own else np.nan
        for cell, own in zip(bare, marks.tolist())
    ]
    return column.spread(np.array(values))


def _without_unit(column: Column) -> list[str]:
    """Measurements that all end in one unit, such as 34.1 mm, are numbers."""
    given = [cell for cell in column.cells if not numbers.is_missing(cell)]
    match = _MEASUREMENT.fullmatch(given[0]) if len(given) > 10 else None
    if not match or not all(
        cell.endswith(match[1]) and numbers.is_number(cell.removesuffix(match[1])) for cell in given
    ):
        return column.cells
    column.note(f"was read as the numbers written, without {wording.quoted(match[1].strip())}.")
    return [cell.removesuffix(match[1]) for cell in column.cells]


def _decimal_mark(
    column: Column, bare: list[str], marks: np.ndarray, delimiter: str, file_marks: set[str]
) -> str:
    """How to read 1,234 and 1.234: by the column's other cells, else by the file's."""
    point, comma = marks == ".", marks == ","
    if point.any() and comma.any():
        mark, odd = (".", comma) if point.sum() >= comma.sum() else (",", point)
        column.note(f"mixes decimal points and commas: check {column.rows(odd)}.")
        return mark
    if point.any() or comma.any():
        return "." if point.any() else ","
    open_to_doubt = [i for i in np.flatnonzero(marks == ".,") if "," in bare[i] or "." in bare[i]]
    if not open_to_doubt:
        return "."
    first = open_to_doubt[0]
    written = "," if "," in bare[first] else "."
    if len(file_marks) == 1:
        (mark,) = file_marks
        if mark == written:
            return mark
        reason = "as the file's other numbers suggest."
    elif written == "." and delimiter in ", ":
        return "."
    else:
        hundreds = any(re.fullmatch(r"-?\d{3}", cell) for cell in bare)
        mark = {",": ".", ".": ","}[written] if hundreds or delimiter == "," else written
        reason = (
            "but is ambiguous: the mark may stand for decimals or for thousands. "
            "If that is wrong, save the numbers with decimal points and no thousands separators."
        )
    row = column.rows(np.arange(len(bare)) == first).split(",")[0].split(" and")[0]
    read_as = numbers.value(bare[first], mark)
    column.note(
        f"has {wording.quoted(column.cells[first])} in {row.replace('rows', 'row')}. "
        f"It was read as {read_as:g}, {reason}"
    )
    return mark


def _text(column: Column) -> pd.Series:
    values = np.array(column.cells, dtype=object)
    missing = pd.Series(values, dtype=object).isin(numbers.MISSING).to_numpy(copy=True)
    others = set(values[~missing])
    if "NA" in values[missing] and len(others) > 1:
        if all(re.fullmatch("[A-Z]{2}", cell) for cell in others) and "NO" not in others:
            missing &= values != "NA"
            column.note("holds two-letter codes, so 'NA' was kept as one of them.")
        else:
            column.note(f"has 'NA' in {column.rows(values == 'NA')}: read as missing.")
    if len(others) < (~missing).sum():
        usual: dict[str, int] = {}
        for i, _ in Counter(dict(enumerate(np.bincount(column.codes)))).most_common():
            usual.setdefault(values[i], i)
        odd = ~missing & np.array([usual[cell] != i for i, cell in enumerate(values)])
        column.note(
            f"has {column.shown(odd)} with other spacing in {column.rows(odd)}: "
            "the spaces round it were ignored."
        )
    unified = values.copy()
    unified[~missing] = spellings.unified(values[~missing], np.bincount(column.codes)[~missing])
    if (respelled := unified != values).any():
        column.note(
            f"has {column.shown(respelled)} in {column.rows(respelled)}, in another case or "
            f"spacing: read as {wording.listed(dict.fromkeys(unified[respelled]))}."
        )
    unified[missing] = np.nan
    return column.spread(unified).infer_objects()
