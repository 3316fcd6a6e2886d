"""From raw cells to named, typed columns, without what saving the file added."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from . import minus, numbers, values, wording
from .dataset import LABEL, TableError
from .orange import Roles

_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.I)


@dataclass
class Cells:
    """The rows below the header, indexed by their number in the file."""

    frame: pd.DataFrame  # each column is numeric already, or all strings
    header: list[str] | None
    delimiter: str
    marks: set[str]  # the decimal marks that the first rows prove
    roles: Roles | None = None


def tidy(cells: Cells, notes: list[str]) -> pd.DataFrame:
    frame = cells.frame
    header = cells.header or [""] * frame.shape[1]
    blank = pd.DataFrame({i: _blank(frame[i]) for i in frame})
    filled = frame.shape[1] - blank.sum(axis=1)
    if len(empty := frame.index[filled == 0]):
        notes.append(f"Left out {wording.rows(empty)}, with no values.")
    extra = _repeated_headers(frame, header, notes) + _footer(frame, blank, filled, notes)
    if len(empty) or extra:
        frame, blank = frame.drop([*empty, *extra]), blank.drop([*empty, *extra])
    if frame.empty:
        raise TableError(wording.NO_ROWS)

    unnamed = [i for i in frame if re.fullmatch(r"(Unnamed: \d+)?", header[i])]
    unused = {i for i in unnamed if blank[i].all()}
    if unused:
        noun = "column" if len(unused) == 1 else "columns"
        notes.append(f"Left out {len(unused)} empty {noun} with no name.")
    roles = cells.roles or Roles([], [], [])
    if roles.unused:
        marked = wording.listed([header[i] for i in roles.unused])
        notes.append(f"Left out {marked}, which the file marks as meta, weight or ignore.")
    kept = [i for i in frame if i not in unused and i not in roles.unused]
    while cells.header and len(kept) > 2 and kept[0] in unnamed and _is_index(frame[kept[0]]):
        notes.append("Left out the first column: it has no name, and only numbers the rows.")
        del kept[0]
    names = _names([header[i] for i in kept], notes if cells.header else [])
    if cells.marks == {","}:
        notes.append("Numbers are written with a decimal comma.")
    named = {i: frame[i].rename(name) for name, i in zip(names, kept)}
    habits = values.Habits(cells.delimiter, cells.marks, minus.is_habit(named.values()))
    table = together(
        {
            column.name: values.as_text(column, notes)
            if i in roles.text
            else values.convert(column, habits, notes)
            for i, column in named.items()
        },
        notes,
    )
    if labels := [named[i].name for i in roles.labels if i in named]:
        table.attrs[LABEL] = labels[0]
    if len(labels) > 1:
        notes.append(
            f"The file marks several labels: {wording.listed(labels)}. "
            "One is predicted, and the others count as features."
        )
    return table


def together(columns: dict[str, pd.Series], notes: list[str]) -> pd.DataFrame:
    table = pd.DataFrame(columns, copy=False)
    if len(gaps := table.columns[table.isna().any()]):
        notes.append(f"Values are missing (blank, NA, ? and the like) in {wording.listed(gaps)}.")
    return table.rename_axis("row")


def _blank(column: pd.Series) -> pd.Series:
    if column.dtype.kind in "iuf":
        return column.isna()
    return column.isin([cell for cell in column.unique() if not cell.strip()])


def _repeated_headers(frame: pd.DataFrame, header: list[str], notes: list[str]) -> list[int]:
    """Files that were joined together repeat their header."""
    named = [i for i in frame if header[i]]
    if not named or any(frame[i].dtype.kind in "iuf" for i in named):
        return []
    for i in named:
        same = [cell for cell in frame[i].unique() if cell.strip() == header[i]]
        frame = frame[frame[i].isin(same)]
    if len(frame):
        notes.append(f"Left out {wording.rows(frame.index)}, where the header is repeated.")
    return list(frame.index)


def _footer(
    frame: pd.DataFrame, blank: pd.DataFrame, filled: pd.Series, notes: list[str]
) -> list[int]:
    """The last rows, while they are totals or a lone remark."""
    found: list[int] = []
    leftmost = blank.all().idxmin()
    for row in frame.index[filled > 0][:-21:-1]:
        first = blank.loc[row].idxmin()
        cell = frame.at[row, first]
        if not isinstance(cell, str) or numbers.is_number(cell.strip()):
            break
        alone = filled[row] == 1 and first <= leftmost and not numbers.is_missing(cell.strip())
        if not (alone or _SUMMARY.fullmatch(cell.strip())) or (frame[first] == cell).sum() > 1:
            break
        found.insert(0, row)
        text = wording.quoted(cell.strip())
    if found:
        notes.append(f"Left out {wording.rows(found)}, below the table: {text}.")
    return found


def _is_index(column: pd.Series) -> bool:
    parsed = pd.to_numeric(column, errors="coerce").to_numpy(float)
    return bool(((parsed >= 0) & (parsed == np.floor(parsed))).all()) and column.is_unique


def _names(header: list[str], notes: list[str]) -> list[str]:
    header = [" ".join(map(str.strip, name.splitlines())) for name in header]
    names: dict[str, None] = {}
    taken, made_up = set(header), []
    for position, given in enumerate(header):
        name, copy = given or str(position), 1
        while name in names or (name != given and name in taken):
            copy += 1
            name = f"{given or position} ({copy})"
        names[name] = None
        if name != given:
            made_up.append(name)
    if made_up:
        notes.append(
            f"Columns with a repeated name, or none, are called {wording.listed(made_up)}."
        )
    return list(names)
