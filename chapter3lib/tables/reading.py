"""Reading a table from the file as its owner has it."""

import os
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from . import arff, columns, decoding, delimited, libsvm, limits, other_files, workbook
from .dataset import Dataset, TableError
from .labels import with_label

Source = str | os.PathLike[str] | BinaryIO


def read_table(
    path: Source,
    label: str | int | None = None,
    *,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Read delimited text, a workbook, or an ARFF or libsvm file into features `X` and labels `y`.

    `label` is a column's name, in any letter case, or its position from 0. By default it is the
    one that the file marks, or else the last. The result's `notes` say what was guessed and what
    was left out; `encoding` and `sheet` overrule a guess.
    A file that cannot be used raises `TableError`, a `ValueError` that names the cause.
    """
    frame, notes = read_frame(path, encoding, sheet)
    return with_label(frame, label, notes)


def read_frame(
    source: Source, encoding: str | None = None, sheet: str | int | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Every column, indexed by the rows' numbers in the file, and the notes.

    If the file marks a column as the label, `frame.attrs[LABEL]` names it.
    """
    notes: list[str] = []
    data = _load(source)
    if data.startswith((*workbook.ZIP, workbook.OLD_EXCEL)):
        cells = workbook.read(data, notes, sheet)
    elif sheet is not None:
        raise TableError("The file is not a workbook, so it has no sheets to choose from.")
    else:
        other_files.check_bytes(data)
        # It is handed over, not kept, so that the reader can free a large text.
        text = [decoding.decode(data, notes, encoding)]
        other_files.check_text(text[0])
        if arff.is_arff(text[0]):
            return arff.read(text.pop(), notes), notes
        if libsvm.is_libsvm(text[0]):
            return libsvm.read(text.pop(), notes), notes
        cells = delimited.read(text.pop(), notes)
    del data
    return columns.tidy(cells, notes), notes


def _load(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike):
        if source.seekable():
            source.seek(0)
        data = bytearray()
        while block := source.read(2**20):
            data += block
            limits.check(len(data), limits.MAX_BYTES, "bytes")
        return bytes(data)
    path, shown = Path(os.path.expanduser(source)), repr(os.fspath(source))
    try:
        if path.is_dir():
            raise TableError(f"{shown} is a folder. Name a file in it.")
        if not path.exists():
            raise TableError(f"There is no file {shown}.")
        limits.check(path.stat().st_size, limits.MAX_BYTES, "bytes")
        with path.open("rb") as file:
            return _load(file)
    except OSError as error:
        raise TableError(f"{shown} cannot be opened: {error.strerror}.") from None
