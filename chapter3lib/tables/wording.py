"""Short, one-line ways to name cells, columns and rows, and the refusals that readers share."""

from collections.abc import Collection, Iterable
from itertools import islice

SHOWN = 8
EMPTY = "The file is empty."
NO_ROWS = "The table has no rows of data."
ONE_COLUMN = "Only one column was found. A table needs features and a label."


def quoted(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(values: Collection) -> str:
    return _joined(map(quoted, values), len(values))


def rows(numbers: Collection) -> str:
    return ("row " if len(numbers) == 1 else "rows ") + _joined(map(str, numbers), len(numbers))


def _joined(words: Iterable[str], count: int) -> str:
    shown = list(islice(words, SHOWN))
    if count > SHOWN:
        shown.append(f"{count - SHOWN:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
