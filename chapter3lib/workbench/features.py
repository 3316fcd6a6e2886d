"""Which columns a model can learn from. The labels play no part in the choice."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..tables.wording import listed
from . import names

CATEGORIES = 20  # the most 0/1 columns that one text column becomes
INDICATORS = 2000  # and that all text columns together become
LARGEST = 1e100  # beyond this, sums of squares may overflow

CONSTANT, EMPTY = "the same value in every row that has one", "no values"
TOO_LARGE = "numbers too large to compute with"
USELESS = (CONSTANT, EMPTY, TOO_LARGE)  # any other reason is a guess, which can be overruled

ROW_WORDS = {"index", "idx", "row", "rowid"}
PROSE_WORDS = {"comment", "comments", "notes", "remark", "remarks"}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    r"(?i)(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?:\d\d(?::\d\d)?"
    rf"|\d\d?[- ]{MONTH}[- ]\d{{2,4}}|{MONTH} \d\d?,? \d{{4}})(?:[ T].*)?"
)


@dataclass
class Features:
    """The columns to use, by kind, and plain words on the others."""

    numeric: list[str]
    categorical: list[str]
    notes: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # free text, to use as bags of words
    prose: list[str] = field(default_factory=list)  # free text that was left out
    left_out: dict[str, str] = field(default_factory=dict)  # and why
    kept: dict[str, str] = field(default_factory=dict)  # on request, in spite of this reason
    guesses: dict[str, list[str]] = field(default_factory=dict)  # a note, and what it leaves out

    @property
    def columns(self) -> list[str]:
        return self.numeric + self.categorical + self.words


def usable(
    X: pd.DataFrame,
    words: Sequence[str] = (),
    keep: Sequence[str] = (),
    against: Mapping[str, str] | None = None,
) -> Features:
    """Leave out identifiers, dates, constants and free text that is not in `words`, and say so.

    `against` gives reasons to leave out other columns, and `keep` overrules a guess.
    """
    features = Features([], [], words=list(words))
    left_out: dict[str, list[str]] = {}
    pooled, width = [], 0
    for name, column in X.drop(columns=features.words).items():
        numeric = pd.api.types.is_numeric_dtype(column)
        reason = _against_numbers(name, column) if numeric else _against_text(name, column)
        reason = reason or (against or {}).get(name, "")
        if reason and name in keep and reason not in USELESS:
            features.kept[name], reason = reason, ""
        if not reason and not numeric and name not in keep:
            width += indicators(column)
            if width > INDICATORS:
                reason = f"text columns have already given {INDICATORS:,} features"
        if reason:
            features.left_out[name] = reason
            left_out.setdefault(reason, []).append(name)
            if "free text" in reason and column.dropna().astype(str).str.contains(" ").mean() > 0.5:
                features.prose.append(name)
        elif numeric:
            features.numeric.append(name)
        else:
            features.categorical.append(name)
            if column.nunique(dropna=False) > CATEGORIES:
                pooled.append(name)
    for why, columns in left_out.items():
        features.notes.append(f"Left out {listed(columns)}: {why}.")
        if why not in USELESS:
            features.guesses[features.notes[-1]] = columns
    for name, why in features.kept.items():
        features.notes.append(f"Kept {listed([name])}, which would be left out: {why}.")
    if pooled:
        features.notes.append(
            f"In {listed(pooled)}, all but the {CATEGORIES - 1} commonest values count as one."
        )
    return features


def indicators(column: pd.Series) -> int:
    """How many 0/1 columns this text column becomes, at most."""
    return min(column.nunique(dropna=False), CATEGORIES)


def _against_numbers(name: str, column: pd.Series) -> str:
    """Why this numeric column is no feature, or nothing if it is one."""
    values = column.to_numpy(dtype=float, na_value=np.nan)
    values = values[np.isfinite(values)]
    distinct = len(np.unique(values))
    if distinct < 2:
        return CONSTANT if distinct else EMPTY
    if np.abs(values).max() > LARGEST:
        return TOO_LARGE
    if distinct < 10 or (values % 1).any():
        return ""
    # Distinct whole numbers may well be prices or weights: it takes more to make an identifier.
    words, steps, share = names.parts(name), np.diff(values), distinct / len(values)
    serial = words[-1] in names.SERIAL_WORDS or (len(words) == 1 and words[0] in ROW_WORDS)
    nameless = name == "0" or words[0] == "unnamed"
    from_the_start = values.min() in (0, 1)
    if np.mean(steps == 1) >= 0.9 and (serial or nameless or (from_the_start and share >= 0.9)):
        return "a running number"
    if names.is_id(name) and (distinct > CATEGORIES or share > 0.5):
        return "an identifier"
    if serial and share >= 0.9:
        return "an identifier"
    if nameless and from_the_start and distinct == len(values) == np.ptp(values) + 1:
        return "a running number, shuffled"
    # Long numbers in a nameless first column, handed out in roughly rising order.
    if nameless and share >= 0.8 and np.median(values) >= 1e5 and np.mean(steps >= 0) >= 0.7:
        return "an identifier"
    return ""


def _against_text(name: str, column: pd.Series) -> str:
    """Why this text column is no feature, or nothing if it is one."""
    counts = column.dropna().astype(str).value_counts()
    distinct, filled, words = len(counts), counts.sum(), names.parts(name)
    if distinct == 0:
        return EMPTY
    if distinct == 1 and filled == len(column):  # a tick or a blank does tell rows apart
        return CONSTANT
    values = counts.index[:1000].to_series()
    if np.mean([bool(re.fullmatch(DATE, value)) for value in values]) >= 0.9:
        return "dates or times"
    many = distinct > CATEGORIES
    hardly_repeats = distinct >= 10 and distinct > filled / 2
    if names.is_id(name) and (many or hardly_repeats):
        return "an identifier"
    if (many or hardly_repeats) and pd.to_numeric(values, errors="coerce").notna().mean() >= 0.9:
        return "numbers held as text"
    if hardly_repeats:
        return "identifiers or free text, as few values repeat"
    length = np.mean([len(value.split()) for value in values])
    if (many and length >= 5) or (words[-1] in PROSE_WORDS and length >= 2):
        return "free text"
    return ""
