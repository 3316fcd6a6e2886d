"""Batches of rows. Slicing a SciPy matrix takes several times as long as a step of SGD."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..checks import Array, is_sparse


def batches(X: Any, t: Array, order: Array, size: int) -> Iterator[tuple[Any, Array]]:
    """`X[rows], t[rows]`, for `size` rows of `order` at a time."""
    X, t = X.tocsr()[order] if is_sparse(X) else X[order], t[order]
    owners = np.repeat(np.arange(len(t)) % size, np.diff(X.indptr)) if is_sparse(X) else None
    for start in range(0, len(t), size):
        stop = min(start + size, len(t))
        yield X[start:stop] if owners is None else SparseRows(X, owners, start, stop), t[start:stop]


class SparseRows:
    """Stands in for `X[start:stop]` in `rows @ w` and `errors @ rows`."""

    __array_ufunc__ = None  # so that NumPy leaves `errors @ rows` to this class

    def __init__(self, X: Any, owners: Array, start: int, stop: int) -> None:
        entries = slice(X.indptr[start], X.indptr[stop])
        self.rows, self.columns, self.values = owners[entries], X.indices[entries], X.data[entries]
        self.shape = stop - start, X.shape[1]

    def __matmul__(self, w: Array) -> Array:
        return np.bincount(self.rows, self.values * w[self.columns], self.shape[0])

    def __rmatmul__(self, errors: Array) -> Array:
        return np.bincount(self.columns, self.values * errors[self.rows], self.shape[1])
