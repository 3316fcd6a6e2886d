"""Weka's ARFF files.

No public reader fits. SciPy's takes no text attributes and no sparse rows. liac-arff has no wheel,
and refuses what Weka reads: spaces between values, a comma or a comment after a row.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pandas as pd

from . import columns, limits, values, wording
from .arff_words import CLOSE, MISSING, OPEN, split, unquoted
from .dataset import LABEL, TableError

_START = re.compile(r"(?:\s*+%.*+)*+\s*@relation\b", re.I)
_NUMERIC, _TEXT = ("numeric", "real", "integer"), ("string", "date")
_WRONG_COUNT = "does not have one value for each attribute"
_WRONG_LAYOUT = "is not laid out as ARFF asks"


@dataclass
class Attribute:
    is_numeric: bool
    listed: set[str] | None  # a nominal attribute's values
    default: str  # the word that a sparse row leaves out

    def value(self, word: str) -> float | str:
        if word in MISSING:
            return np.nan
        text = unquoted(word)
        if self.is_numeric:
            try:
                return float(text)
            except ValueError:
                raise ValueError("has a word where a number should be") from None
        if self.listed is not None and text not in self.listed:
            raise ValueError("has a value that its attribute does not list")
        return text


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str, notes: list[str]) -> pd.DataFrame:
    lines = [line.strip() for line in text.split("\n")]
    filled = [n for n, line in enumerate(lines, 1) if line and line[0] != "%"]
    start = next((n for n in filled if lines[n - 1][:5].lower() == "@data"), len(lines))
    rows = [n for n in filled if n > start]
    if not rows:
        raise TableError(wording.NO_ROWS)
    attributes = _attributes(lines[: start - 1])
    limits.check_shape(len(rows), len(attributes))
    records, in_order = [], list(attributes.values())
    for number in rows:
        with _naming_the_row(number, lines):
            records.append(_record(split(lines[number - 1]), in_order))
    cells = pd.DataFrame(records, index=rows, columns=list(attributes))
    table = {name: values.finite(cells[name], notes) for name in attributes}
    notes.append("The file was read as ARFF. Nominal attributes are text, even if they are digits.")
    frame = columns.together(table, notes)
    frame.attrs[LABEL] = _label(lines[:start], list(attributes))
    return frame


@contextmanager
def _naming_the_row(number: int, lines: list[str]) -> Iterator[None]:
    try:
        yield
    except ValueError as fault:
        raise TableError(f"Row {number} {fault}: {wording.quoted(lines[number - 1])}.") from None


def _attributes(header: list[str]) -> dict[str, Attribute]:
    attributes: dict[str, Attribute] = {}
    for number, line in enumerate(header, 1):
        if not line.lower().startswith("@attribute"):
            continue
        with _naming_the_row(number, header):
            words = [word for word in split(line) if word]
            if len(words) < 3:
                raise ValueError(_WRONG_LAYOUT)
            if (name := unquoted(words[1])) in attributes:
                raise ValueError("repeats an attribute's name")
            attributes[name] = _attribute(words[2:])
    if not attributes:
        raise TableError("The ARFF file has no @attribute lines before its @data.")
    return attributes


def _attribute(words: list[str]) -> Attribute:
    kind = words[0].lower().partition("[")[0]  # KEEL adds the range, as in real[0, 9]
    if kind in _NUMERIC:
        return Attribute(is_numeric=True, listed=None, default="0")
    if kind in _TEXT:
        return Attribute(is_numeric=False, listed=None, default="?")
    if kind == OPEN and CLOSE in words[2:]:
        listed = words[1 : words.index(CLOSE)]
        return Attribute(is_numeric=False, listed=set(map(unquoted, listed)), default=words[1])
    raise ValueError("has a type that is not numeric, nominal, string or date")


def _record(words: list[str], attributes: list[Attribute]) -> list[float | str]:
    given = [word for word in words if word]
    if OPEN in given[1:]:
        raise ValueError("has a weight in braces, or another brace that is out of place")
    if given[:1] == [OPEN]:
        words = _filled_in(given, attributes)
    elif len(given) == len(attributes):  # spare commas mean nothing, unless values are lacking
        words = given
    if len(words) != len(attributes) or CLOSE in words:
        raise ValueError(_WRONG_COUNT)
    return [attribute.value(word) for attribute, word in zip(attributes, words)]


def _filled_in(sparse: list[str], attributes: list[Attribute]) -> list[str]:
    """Every word of a sparse row, {index value, index value}."""
    if sparse[-1] != CLOSE or len(sparse) % 2:
        raise ValueError(_WRONG_LAYOUT)
    words = [attribute.default for attribute in attributes]
    for index, word in zip(sparse[1:-1:2], sparse[2:-1:2]):
        if not index.isdecimal() or int(index) >= len(words):
            raise ValueError("has an index that no attribute has")
        words[int(index)] = word
    return words


def _label(header: list[str], names: list[str]) -> str:
    """KEEL's files name it. Otherwise it is called "class" or, as Weka takes it, comes last."""
    outputs = re.findall(r"(?im)^@outputs?\s+(.+)", "\n".join(header))
    marked = [name for name in outputs if name in names]
    return [*marked, *(name for name in names if name.lower() == "class"), names[-1]][0]
