"""Before any split: what a model may learn from, and which rows belong together."""

from collections.abc import Sequence

import pandas as pd

from . import groups
from .features import Features, usable
from .leaks import leaks

NO_GROUPS = ""  # as a choice of group: every row stands alone


def screen(
    X: pd.DataFrame, y: pd.Series, words: Sequence[str], group: str | None, keep: Sequence[str]
) -> tuple[Features, groups.Groups | None]:
    """Of the whole table, so that a choice among its features does not move the test rows."""
    features = usable(X, words)
    against = leaks(X[features.numeric + features.categorical], y)
    if against:
        features = usable(X, words, against=against)
    codes = pd.factorize(y, sort=True)[0]
    together = None if group == NO_GROUPS else groups.find(X, codes, features, group, keep)
    if together and together.column is not None:
        against.setdefault(together.column, "it says which rows belong together")
    if keep or together:
        features = usable(X, words, keep, against)
    return features, together
