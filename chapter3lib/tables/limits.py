"""The largest table that is read."""

from .dataset import TableError

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 50_000_000
MAX_CLASSES = 100
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_UNPACKED_RATIO = 100  # a true workbook unpacks to about ten times its size
MAX_SHEET_CELLS = 25_000_000


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise TableError(
            f"The file has more than {limit:,} {what}, which is the limit. Save a part of it."
        )


def check_shape(rows: int, columns: int) -> None:
    check(rows, MAX_ROWS, "rows")
    check(columns, MAX_COLUMNS, "columns")
    check(rows * columns, MAX_CELLS, "cells")
