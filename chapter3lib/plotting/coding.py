"""Any table as an array of floats and back, so that a picture can place its rows."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from .style import Array


class Coding:
    """A text column becomes 0, 1, 2, … in the order of its `levels`. A gap becomes NaN.

    The table is an array or a data frame (pandas or polars), and `decode` gives back the same kind.
    """

    def __init__(self, X: Any) -> None:
        X = _table(X)
        self.columns = columns_of(X)
        self._kind = type(X)
        self._types = list(X.dtypes) if hasattr(X, "iloc") else []
        self.levels: dict[int, Any] = {}  # by column number, for the columns that are not numbers
        self._gaps: dict[int, Any] = {}  # None or NaN, which an encoder tells apart
        for j in range(len(self._types)):
            column = X.iloc[:, j].infer_objects()
            if column.dtype.kind not in "iuf":
                self.levels[j] = column.astype("category").cat.categories
                self._gaps[j] = next(iter(X.iloc[:, j][column.isna()]), np.nan)
        if not self._types and np.asarray(X).dtype.kind in "OSU":
            for j, cells in enumerate(np.array(X, dtype=object).T):
                known = sorted({cell for cell in cells if not _is_gap(cell)}, key=str)
                if not all(map(self._is_number, known)):
                    self.levels[j], self._gaps[j] = known, next(filter(_is_gap, cells), np.nan)
        self.rows = self._encode(X)

    def encode(self, X: Any) -> Array:
        """More rows with the same columns. If both tables name theirs, they are matched by name."""
        X = _table(X)
        ours, theirs = self.columns, columns_of(X)
        if ours is not None and theirs is not None and ours != theirs:
            if missing := [name for name in ours if name not in theirs]:
                raise ValueError(
                    f"The test rows lack X's column {missing[0]!r}. Columns are matched by name, "
                    f"and theirs are {theirs[:8]}."
                )
            X = X[ours]
        if X.shape[1] != self.rows.shape[1]:
            raise ValueError(f"Expected {self.rows.shape[1]} features, but got {X.shape[1]}.")
        return self._encode(X)

    def decode(self, rows: Array) -> Any:
        """Rows for the model. A spot between two levels takes the nearer one."""
        if self._types:
            table = self._kind(rows, columns=self.columns)
            for j in self.levels:
                words = self._kind(self._words(rows, j), dtype=object)
                table.isetitem(j, words.astype(self._types[j]))
            for j, kind in enumerate(self._types):
                if kind == np.int64 and np.all(rows[:, j] % 1 == 0):  # as text, 2 is not 2.0
                    table.isetitem(j, rows[:, j].astype(kind))
            return table
        if self.columns is not None:
            rows = np.vstack([rows, np.zeros(rows.shape[1])])  # so that a column of gaps has a type
            words = {self.columns[j]: self._words(rows, j).tolist() for j in self.levels}
            return self._kind(dict(zip(self.columns, rows.T)) | words)[:-1]
        cells = rows.astype(object) if self.levels else rows
        for j in self.levels:
            cells[:, j] = self._words(rows, j)
        return cells

    def typical(self) -> Array:
        """Each column's median, or its commonest value if it is text."""
        found = np.full(self.rows.shape[1], np.nan)
        for j, column in enumerate(self.rows.T):
            known = column[~np.isnan(column)]
            if not len(known):
                continue
            if j in self.levels:
                found[j] = np.bincount(known.astype(int)).argmax()
            elif may_be_codes(known):  # so take a value that occurs
                found[j] = np.quantile(known, 0.5, method="lower")
            else:
                found[j] = np.median(known)
        return found

    def _words(self, rows: Array, j: int) -> Array:
        codes = np.clip(np.round(rows[:, j]), 0, len(self.levels[j]) - 1)
        values = np.fromiter([*self.levels[j], self._gaps.get(j, np.nan)], object)
        return values[np.nan_to_num(codes, nan=-1).astype(int)]

    def _is_number(self, cell: Any) -> bool:
        """An array turns its numbers into text if it holds any text. A data frame does not."""
        try:
            float(cell)
        except (TypeError, ValueError):
            return False
        return self.columns is None or not isinstance(cell, str | bool)

    def _encode(self, X: Any) -> Array:
        if self._types and self.levels:
            X = self._kind(X, copy=True)
            for j, levels in self.levels.items():
                codes = levels.get_indexer(X.iloc[:, j])
                X.isetitem(j, np.where(codes < 0, np.nan, codes))
        elif not self._types and np.asarray(X).dtype.kind in "OSU":
            X = np.array(X, dtype=object)
            X[np.vectorize(_is_gap, otypes=[bool])(X)] = np.nan
            for j, levels in self.levels.items():
                code = {level: number for number, level in enumerate(levels)}
                X[:, j] = [code.get(cell, np.nan) for cell in X[:, j]]
        rows = check_array(X, dtype=np.float64, ensure_all_finite=False)
        if np.isinf(rows).any():
            row, column = np.argwhere(np.isinf(rows))[0]
            raise ValueError(f"X contains infinity in row {row}, column {column}, counting from 0.")
        return np.asarray(rows)


def known_values(column: Array) -> Array:
    """The different values in a column, in order, without its gaps."""
    return np.unique(column[~np.isnan(column)])


def may_be_codes(column: Array) -> bool:
    """Does it hold whole numbers, or a few values many times over?"""
    values = known_values(column)
    return bool(np.all(values % 1 == 0)) or len(values) <= min(12, len(column) / 5)


def columns_of(X: Any) -> list[Any] | None:
    """A data frame's names for its columns."""
    return list(X.columns) if all(hasattr(X, a) for a in ("shape", "columns", "dtypes")) else None


def _table(X: Any) -> Any:
    """A data frame as it is, and anything else as a dense array of two dimensions."""
    if columns_of(X) is not None:
        return X
    try:
        table = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X must all have the same number of features.") from None
    if table.ndim != 2:
        found = f"has the shape {table.shape}" if table.ndim else f"is a {type(X).__name__}"
        reshape = " Reshape your data: np.reshape(X, (-1, 1)) is one feature."
        advice = reshape if table.ndim == 1 else ""
        raise ValueError(f"X must be a 2D table, with a row for each point, but {found}.{advice}")
    return table


def _is_gap(cell: Any) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")
