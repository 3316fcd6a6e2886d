"""Any table as an array of floats and back, so that a picture can place its rows."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from .style import Array


class Coding:
    """A text column becomes 0, 1, 2, … in the order of its `levels`. A gap becomes NaN.

    The table is an array or a DataFrame, and `decode` gives back the same kind.
    """

    def __init__(self, X: Any) -> None:
        self.columns = getattr(X, "columns", None)
        self._kind = type(X)
        self._types = list(X.dtypes) if hasattr(X, "iloc") and X.ndim == 2 else []
        self.levels: dict[int, Any] = {}  # by column number, for the columns that are not numbers
        for j in range(len(self._types)):
            column = X.iloc[:, j].infer_objects()
            if column.dtype.kind not in "iuf":
                self.levels[j] = column.astype("category").cat.categories
        self.rows = self._encode(X)

    def encode(self, X: Any) -> Array:
        """More rows with the same columns."""
        if np.ndim(X) == 2 and np.shape(X)[1] != self.rows.shape[1]:
            raise ValueError(f"Expected {self.rows.shape[1]} features, but got {np.shape(X)[1]}.")
        return self._encode(X)

    def decode(self, rows: Array) -> Any:
        """Rows for the model. A spot between two levels takes the nearer one."""
        if self.columns is None:
            return rows
        if not self._types:  # a data frame, but not one of pandas'
            return self._kind(rows, list(self.columns))
        table = self._kind(rows, columns=self.columns)
        for j, levels in self.levels.items():
            codes = np.clip(np.round(rows[:, j]), 0, len(levels) - 1)
            values = np.append(levels.to_numpy(object), np.nan)
            table.isetitem(j, values[np.nan_to_num(codes, nan=-1).astype(int)])
            table.isetitem(j, table.iloc[:, j].astype(self._types[j]))
        return table

    def typical(self) -> Array:
        """Each column's median, or its commonest value if it is text."""
        found = np.full(self.rows.shape[1], np.nan)
        for j, column in enumerate(self.rows.T):
            known = column[~np.isnan(column)]
            if not len(known):
                continue
            if j in self.levels:
                found[j] = np.bincount(known.astype(int)).argmax()
            elif self._types and self._types[j].kind in "iu":  # may be a code: take one that occurs
                found[j] = np.quantile(known, 0.5, method="lower")
            else:
                found[j] = np.median(known)
        return found

    def _encode(self, X: Any) -> Array:
        if self.levels:
            X = self._kind(X, copy=True)
            for j, levels in self.levels.items():
                codes = levels.get_indexer(X.iloc[:, j])
                X.isetitem(j, np.where(codes < 0, np.nan, codes))
        rows = check_array(X, dtype=np.float64, ensure_all_finite=False)
        if np.isinf(rows).any():
            row, column = np.argwhere(np.isinf(rows))[0]
            raise ValueError(f"X contains infinity in row {row}, column {column}, counting from 0.")
        return np.asarray(rows)
