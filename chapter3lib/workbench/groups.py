"""Which rows belong together, and so must stay on one side of every split."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..datasets import Array
from ..tables.wording import quoted
from . import likeness, names
from .clumps import clumps
from .features import Features
from .leaks import DATES, RUNNING, TWIN

BUNDLES = 1000  # more groups than this are bundled, since the splitter takes them one by one
FEWEST = 3  # groups to a class: one to test, and two for the folds


@dataclass(frozen=True, eq=False)
class Groups:
    numbers: pd.Series  # of each row's group
    what: str  # such as "rows with the same 'patient'"
    count: int
    column: str | None  # the one that only names the groups


def find(
    X: pd.DataFrame, y: Array, features: Features, column: str | None, keep: Sequence[str] = ()
) -> Groups | None:
    """By this column, or else by a guess. Copies stay together either way."""
    found: dict[str, Array | None] = {}
    tabular = X[features.numeric + features.categorical]
    if not tabular.empty:
        found["copies of a row"] = likeness.copies(X[features.columns], y)
    for name in features.words:
        found[f"rows with the same words in {quoted(name)}"] = likeness.same_words(X[name])
    copies = found.get("copies of a row")
    original = np.arange(len(y)) if copies is None else copies
    firsts = np.unique(original, return_index=True)[1]  # copies would pass for anything else
    named = column is not None
    if column is None:
        column = _subject(X.iloc[firsts], y[firsts], features, keep)
    subjects = None if column is None else likeness.numbered(X[column])
    # A guessed column that has little to do with the label may hide the rows that are alike.
    doubtful = subjects is not None and not named and likeness.kinship(subjects, y) < 0.5
    if features.numeric and (subjects is None or doubtful):
        numbers = X[features.numeric].astype(float).replace([np.inf, -np.inf], np.nan)
        found["rows that are nearly the same"] = near = clumps(numbers, y)
        if near is None and subjects is None:
            times = _in_time(X.iloc[firsts], numbers.iloc[firsts], y[firsts], features)
            found["rows that are close in time"] = None if times is None else times[original]
    kinds = {what: groups for what, groups in found.items() if groups is not None}
    if column is not None and subjects is not None:
        with_subjects = {f"rows with the same {quoted(column)}": subjects} | kinds
        largest = np.bincount(likeness.joined(list(with_subjects.values()))).max()
        if not (doubtful and kinds and largest > len(y) / 2):  # or no split would be left
            kinds = with_subjects
        if not named and _is_measured(column, X[column]):
            column = None
    if not kinds:
        return None
    groups = likeness.joined(list(kinds.values()))
    return Groups(_bundled(groups, y), ", and ".join(kinds), groups.max() + 1, column)


def _subject(X: pd.DataFrame, y: Array, features: Features, keep: Sequence[str]) -> str | None:
    """The column that best tells whose row each is."""
    claims = {}
    for name in X.columns.drop(features.words):
        why = features.left_out.get(name)
        is_id = names.is_id(name) or why == "an identifier" or (why == TWIN and _is_coded(X[name]))
        if why == RUNNING and X[name].nunique() > len(X) / 3:
            continue  # it only starts again from 1, here and there
        claim = _claim(name, X, y, is_id, features.numeric)
        if claim > 1 or (claim and name not in keep):
            claims[name] = claim, -X[name].nunique()
    return max(claims, key=claims.__getitem__, default=None)


def _claim(name: str, X: pd.DataFrame, y: Array, is_id: bool, numeric: list[str]) -> int:
    """3 if its name is enough, 2 if the labels bear its name out, 1 by the labels alone, or 0."""
    column = X[name]
    count = column.nunique()
    repeats = column.count() - count
    if count < 3 or not repeats:
        return 0
    groups = likeness.numbered(column)
    kinship, even = likeness.kinship(groups, y), column.value_counts().nunique() == 1
    handed_out = count >= 10 or even or kinship >= 0.9
    if names.is_subject(name) and (is_id or (handed_out and _is_coded(column))):
        return 3
    if count < 6 or repeats < 10 or pd.Series(groups).groupby(y).nunique().min() < FEWEST:
        return 0
    if is_id or names.is_thing(name):
        enough = max(0.2, 3 / np.sqrt(repeats)) if count >= 10 else 0.9
        return 2 if kinship >= enough else 0
    if count < 10 or repeats < 20 or kinship < 0.9:
        return 0
    if not pd.api.types.is_numeric_dtype(column):
        return 1
    # Along a real measurement the label changes a few times, and values are not equally common.
    labels = pd.Series(y).groupby(column.to_numpy()).first().to_numpy()
    scattered = np.count_nonzero(np.diff(labels)) >= max(count / 4, 2 * len(np.unique(y)))
    if scattered or _is_measured(name, column):
        return 1 if scattered else 0
    codes = pd.factorize(column, sort=True)[0]
    in_blocks = np.count_nonzero(np.diff(codes)) < count and column.max() - column.min() < count
    others = X[numeric].drop(columns=name, errors="ignore").astype(float)
    return 1 if even or in_blocks or likeness.tells_rows_apart(codes, others) else 0


def _is_coded(column: pd.Series) -> bool:
    """As 7 and 'P07' are, and 'maths' is not."""
    return bool(column.dropna().astype(str).str.contains(r"\d").all())


def _is_measured(name: str, column: pd.Series) -> bool:
    """Then it stays a feature, though each subject has a value of its own."""
    if names.is_id(name) or not pd.api.types.is_numeric_dtype(column):
        return False
    return names.is_measure(name) or bool((column.dropna().astype(float) % 1).any())


def _in_time(X: pd.DataFrame, numbers: pd.DataFrame, y: Array, features: Features) -> Array | None:
    """In the order of a column of dates, of a running number, or of the file."""
    clocks = []
    for name, why in features.left_out.items():
        if why == "dates or times":
            clocks.append(pd.to_datetime(X[name], errors="coerce", format="mixed", utc=True))
        elif why == DATES or "running number" in why:
            clocks.append(X[name])
    orders = [np.argsort(clock.rank().to_numpy(), kind="stable") for clock in clocks]
    tries = (likeness.stretches(numbers, y, order) for order in [*orders, np.arange(len(y))])
    return next((groups for groups in tries if groups is not None), None)


def _bundled(groups: Array, y: Array) -> pd.Series:
    """Numbered from the rarest class on, so that its groups land in different bundles."""
    order = np.argsort(np.bincount(y)[y], kind="stable")
    return pd.Series(pd.factorize(groups[order])[0] % BUNDLES, index=order).sort_index()
