"""Rows that are too alike to be separate examples. Each finder numbers the rows by their group."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..datasets import Array

WORD = r"\w\w+"  # as CountVectorizer finds them
STRETCHES = 12  # of a time series


def numbered(column: pd.Series) -> Array:
    """Equal values get one number. A row with no value is alone."""
    codes = pd.factorize(column)[0]
    return pd.factorize(np.where(codes < 0, -1 - np.arange(len(codes)), codes))[0]


def joined(groupings: list[Array]) -> Array:
    """Rows are together if any of the groupings has them together."""
    n = len(groupings[0])
    firsts = np.concatenate([_first_rows(groups) for groups in groupings])
    rows = np.tile(np.arange(n), len(groupings))
    links = coo_array((np.ones(len(rows)), (rows, firsts)), shape=(n, n))
    return connected_components(links, directed=False)[1]


def repeats(groups: Array) -> int:
    return len(groups) - len(np.unique(groups))


def kinship(groups: Array, y: Array) -> float:
    """How far a group's rows share a label: 0 by chance, and 1 always."""
    order = np.random.RandomState(0).permutation(len(y))  # the file may be sorted by class
    order = order[np.argsort(groups[order], kind="stable")]
    pairs = np.diff(groups[order]) == 0
    return beyond_chance(y[order][:-1][pairs], y[order][1:][pairs])


def copies(X: pd.DataFrame, y: Array) -> Array | None:
    """Equal rows, if there are more of them than chance would give."""
    groups = equal_rows(X)
    found, sizes = repeats(groups), np.bincount(groups)
    if not found or np.sum(y != y[_first_rows(groups)]) > 0.1 * found:
        return None  # a copy has its original's label
    if len(sizes) >= 15 and np.gcd.reduce(sizes) > 1 and len(sizes) > len(y) / 20:
        return groups  # the whole table is there several times
    shuffles = [equal_rows(_shuffled(X, y, seed)) for seed in range(5)]
    by_class = np.mean([_repeats_by_class(each, y) for each in shuffles], axis=0)
    too_many = _far_more(_repeats_by_class(groups, y), by_class)
    originals = np.bincount(y[np.unique(groups, return_index=True)[1]])
    balanced = np.bincount(y).min() >= 0.9 * np.bincount(y).max()
    doubled = originals.min() <= originals.max() / 2
    if balanced and doubled and too_many.any() and not too_many[originals.argmax()]:
        return groups  # a small class was filled up with copies, to the size of the largest
    # A few categories that depend on each other also repeat more than shuffled ones do.
    by_chance = np.mean([repeats(each) for each in shuffles])
    detailed = X.nunique().max() > 10 or by_chance < 0.01 * len(y)
    return groups if detailed and _far_more(found, by_chance) else None


def _repeats_by_class(groups: Array, y: Array) -> Array:
    return np.array([repeats(groups[y == label]) for label in range(y.max() + 1)])


def _far_more(found: Any, by_chance: Any) -> Array:
    return found > 2 * by_chance + 5 * np.sqrt(by_chance)


def tells_rows_apart(codes: Array, numbers: pd.DataFrame) -> bool:
    """Are rows with one code much more alike than rows with neighbouring codes? Along a real
    measurement they are not."""

    def spread(groups: Array) -> float:
        return float((numbers.groupby(groups).var().mean() / numbers.var()).median())

    return not numbers.empty and spread(codes) < spread(codes // 2) / 2


def same_words(texts: pd.Series) -> Array | None:
    """Texts that give the same bag of words. A few stock answers are categories, not copies."""
    words = texts.fillna("").astype(str).str.lower().str.findall(WORD)
    bags = words.map(lambda found: " ".join(sorted(set(found))) or None)
    groups = numbered(bags)
    return groups if bags.nunique() >= 10 and repeats(groups) else None


def stretches(numbers: pd.DataFrame, y: Array, order: Array) -> Array | None:
    """Stretches of a series in which each row, taken in this order, resembles the one before."""
    series, labels = numbers.iloc[order].reset_index(drop=True), y[order]
    series = series.loc[:, series.nunique() > 10].rank()
    if len(y) < 5 * STRETCHES or series.empty or beyond_chance(labels[:-1], labels[1:]) < 0.3:
        return None
    if np.count_nonzero(np.diff(labels)) < 2 * len(np.unique(y)):
        return None  # sorted by class, not by time
    by_class = series.groupby(labels)
    steps = by_class.diff()
    if ((steps.min() >= 0) | (steps.max() <= 0)).any():
        return None  # sorted by a measurement, not by time
    rest = series - by_class.transform("mean")
    memory = rest.corrwith(rest.shift())
    if not (memory.median() > 0.6 or memory.max() > 0.9):
        return None
    # Where there are enough runs of one label, no run is cut in two.
    place = np.arange(len(y))
    starts = np.maximum.accumulate(np.where(np.diff(labels, prepend=-1) != 0, place, 0))
    cut = starts * STRETCHES // len(y)
    if pd.Series(cut).groupby(labels).nunique().min() < 3:
        cut = place * STRETCHES // len(y)
    return cut[np.argsort(order)]


def beyond_chance(first: Array, second: Array) -> float:
    """How far these pairs of labels agree: 0 by chance, and 1 always (Cohen's kappa)."""
    if not len(first):
        return 0.0
    chance = np.sum((np.bincount(np.r_[first, second]) / (2 * len(first))) ** 2)
    return float((np.mean(first == second) - chance) / (1 - chance)) if chance < 1 else 0.0


def _first_rows(groups: Array) -> Array:
    """For each row, the first row of its group."""
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    return first[group]


def equal_rows(X: pd.DataFrame) -> Array:
    return pd.factorize(pd.util.hash_pandas_object(X, index=False))[0]


def _shuffled(X: pd.DataFrame, y: Array, seed: int) -> pd.DataFrame:
    """Each column on its own, within each class."""
    random = np.random.RandomState(seed)
    return pd.DataFrame(
        {name: X[name].to_numpy()[np.argsort(y + random.rand(len(y)))] for name in X}
    )
