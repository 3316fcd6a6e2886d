"""Splits that keep each group whole. A learner's script gets the source of these functions."""

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold


def group_folds(y: pd.Series, groups: pd.Series, most: int) -> list:
    """As many folds as can each hold every class, up to `most`. No group is in two folds."""
    groups = groups[y.index]
    for count in range(min(most, groups.groupby(y).nunique().min()), 1, -1):
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=0)
        folds = list(splitter.split(y, y, groups))
        if all(y.iloc[held].nunique() == y.nunique() for _, held in folds):
            return folds
    return []


def group_split(y: pd.Series, groups: pd.Series) -> list:
    """Training and test rows, shuffled. The groups take turns, so any sample has many of them."""
    parts = []
    for rows in group_folds(y, groups, 3)[0]:
        rows = np.random.RandomState(0).permutation(rows)
        turn = y.iloc[rows].groupby([groups.iloc[rows], y.iloc[rows]]).cumcount()
        parts.append(rows[np.argsort(turn.to_numpy(), kind="stable")])
    return parts
