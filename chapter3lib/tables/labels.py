"""Finding the label column, and checking that it holds classes."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

from . import limits, wording
from .dataset import LABEL, Dataset, TableError
from .values import is_whole

_USUAL_NAMES = ["label", "class", "target", "y", "outcome", "species", "diagnosis", "survived"]


def with_label(frame: pd.DataFrame, label: str | int | None, notes: Iterable[str] = ()) -> Dataset:
    """Split a table into features and labels. Notes name a row by its entry in `frame.index`."""
    notes = list(notes)
    frame = frame.rename(columns=str)
    if frame.shape[1] < 2:
        raise TableError(wording.ONE_COLUMN)
    marked, frame.attrs = frame.attrs.get(LABEL), {}
    if label is None and marked in frame:
        label = marked
        notes.append(f"No label was named, so the file's own, {wording.quoted(label)}, was taken.")
    name = _last(list(frame), notes) if label is None else _find(list(frame), label, notes)
    if (unlabelled := frame[name].isna()).any():
        notes.append(f"Left out {wording.rows(frame.index[unlabelled])}, with no label.")
        frame = frame[~unlabelled]
    y = frame[name]
    if fault := _fault(y):
        if unlabelled.any() and y.nunique() == 1:
            fault += " (blank, NA and ? count as no label)"
        others = [other for other in frame if not _fault(frame[other].dropna())]
        hint = f" Columns that could be labels: {wording.listed(others)}." if others else ""
        raise TableError(f"The label column {wording.quoted(name)} {fault}.{hint}")
    if y.dtype.kind == "f":
        # scikit-learn takes 0.5 and 1.5 as classes only when they are text.
        y = y.astype("int64" if is_whole(y) else str)
    for other in frame:
        notes += _spellings(frame[other])
    X = frame.drop(columns=name)
    return Dataset(X.reset_index(drop=True), y.reset_index(drop=True), notes)


def sounds_like_a_label(name: str) -> bool:
    return _key(name) in _USUAL_NAMES


def _key(text: object) -> str:
    return "".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def _find(names: list[str], label: str | int, notes: list[str]) -> str:
    if isinstance(label, str):
        if label in names:
            return label
        same = [name for name in names if _key(name) == _key(label)]
        if len(same) == 1:
            return same[0]
        if same:
            raise TableError(
                f"The label {wording.quoted(label)} is ambiguous: it fits {wording.listed(same)}. "
                "Type the name exactly."
            )
    if re.fullmatch(r"-?\d{1,9}", str(label).strip()):
        position = int(label)
        if not -len(names) <= position < len(names):
            raise TableError(f"There is no column {position}: they run from 0 to {len(names) - 1}.")
        if names[position] != str(position):
            notes.append(
                f"The label is {wording.quoted(names[position])}: column {position}, from 0."
            )
        return names[position]
    keys = {_key(name): name for name in names}
    near = difflib.get_close_matches(_key(label), keys)
    near += [key for key in keys if _key(label) in key and key not in near]
    hint = f" Near matches: {wording.listed([keys[key] for key in near])}." if near else ""
    raise TableError(
        f"The table has no column {wording.quoted(label)}.{hint} It has {wording.listed(names)}."
    )


def _last(names: list[str], notes: list[str]) -> str:
    likely = [name for name in names if sounds_like_a_label(name)]
    doubt = (
        f" Did you mean {wording.quoted(likely[0])}?" if likely[-1:] not in ([], names[-1:]) else ""
    )
    notes.append(
        f"No label was named, so the last column, {wording.quoted(names[-1])}, was taken.{doubt}"
    )
    return names[-1]


def _fault(y: pd.Series) -> str:
    """Why these values are not classes; empty if they are."""
    count = y.nunique()
    if count == 0:
        return "is empty"
    if count == 1:
        return f"has only one class, {wording.quoted(y.iloc[0])}, and at least two are needed"
    if y.dtype.kind in "iuf":
        scattered = count > len(y) / 2
        if is_whole(y):
            continuous = count > limits.MAX_CLASSES or (count > 10 and scattered)
            continuous |= count > 30 and y.value_counts().min() < 3
        else:
            continuous = count > 10 or (count > 2 and scattered)
        if continuous:
            return (
                f"looks continuous, with {count:,} different numbers: "
                "predicting a quantity is regression, not classification"
            )
    if count > limits.MAX_CLASSES:
        return f"has {count:,} classes, and the limit is {limits.MAX_CLASSES}"
    return ""


def _spellings(column: pd.Series) -> list[str]:
    """Notes on categories that still differ only in case or spacing, as AA and Aa do."""
    if column.dtype.kind in "iufb" or column.nunique() > limits.MAX_CLASSES:
        return []
    usual: dict[str, object] = {}
    notes = []
    for value in column.value_counts().index:
        first = usual.setdefault(_key(value).rstrip("."), value)
        if first != value:
            notes.append(
                f"Column {wording.quoted(column.name)} has {wording.quoted(value)} in "
                f"{wording.rows(column.index[column == value])}, which differs from "
                f"{wording.quoted(first)} only in case, spacing or a full stop. "
                "They were kept apart: if they are the same, correct the file."
            )
    return notes
