"""What outlives the kernel: the learner's tables, tuning, locks and test scores."""

import json
import os
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...tables.writing import write_new
from ..recipes import Recipe
from ..validation import Scores
from .tables import Table, digest

FOLDER, FORMAT = "my_workbench", 2


@dataclass
class Work:
    """What has been done with one table, label, set of features and metric."""

    choice: Recipe
    tuned: list[Scores] = field(default_factory=list)  # best first
    locked: bool = False


@dataclass(frozen=True)
class Look:
    """One look at the test rows."""

    rows: str  # names the test rows, which depend on the labels and the groups alone
    work: str  # its key in `Record.works`
    recipe: Recipe
    table: str
    label: str
    features: int
    metric: str
    score: float
    groups: str = ""  # which rows were kept together


class Record:
    """Kept in a folder beside the notebook, whose own folder is `home`. With None, in memory."""

    def __init__(self, home: Path | None) -> None:
        self.home, self.trouble = home, ""
        self.tables: dict[str, Table] = {}  # by title; the latest is last
        self.works: dict[str, Work] = {}
        self.looks: list[Look] = []  # the first is first
        self._read()

    def keep(self, table: Table, key: str, work: Work) -> None:
        """A failure to write goes in `trouble`, and the work goes on."""
        readable = self._read()  # another notebook may have added to it
        if work.tuned or any(look.work == key for look in self.looks):
            self.works[key] = work
        elif table.is_sample and table.title not in self.tables:
            return
        self.tables.pop(table.title, None)
        self.tables[table.title] = table
        if self.home and readable:
            try:
                self._write(self.home / FOLDER / "record.json")
            except OSError as error:
                self.trouble = _not_kept(f"{FOLDER} cannot be written ({error.strerror}).")

    def shelve(self, table: Table) -> Table | None:
        """If this table takes the title of an upload with other cells, give that one a version."""
        old = self.tables.get(table.title)
        if not old or not old.path or old.path == table.path or old.digest == table.digest:
            return None
        latest = max(each.version for each in self.tables.values() if each.name == old.name)
        old = replace(old, version=latest + 1)
        self.tables[old.title] = old
        return old

    def copy_of(self, name: str, content: bytes) -> str:
        """Keep an uploaded file, and return its path from `home`; nothing, if it cannot be kept."""
        path = f"{FOLDER}/{digest(content)}-{re.sub(r'[^A-Za-z0-9.]', '_', name)[-40:]}"
        if not self.home:
            return ""
        try:
            (self.home / FOLDER).mkdir(exist_ok=True)
            if not (self.home / path).exists():
                write_new(self.home / path, content)
        except OSError:
            return ""
        return path

    def _read(self) -> bool:
        """Take in what is on disk and new to us. A file that makes no sense is left as it is."""
        self.trouble = ""
        if not (self.home and os.path.exists(file := self.home / FOLDER / "record.json")):
            return True
        try:
            kept = json.loads(file.read_bytes())
            if kept["format"] not in (1, FORMAT):
                raise ValueError
            tables = [Table(**table) for table in kept["tables"]]
            if kept["format"] == 1:
                tables = [replace(table, inherited=True) for table in tables]
            works = {key: _work(**work) for key, work in kept["works"].items()}
            looks = [Look(**look | {"recipe": Recipe(**look["recipe"])}) for look in kept["looks"]]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self.trouble = _not_kept(f"{FOLDER}/record.json cannot be read. Move it away.")
            return False
        self.tables = {table.title: table for table in tables} | self.tables
        self.works = works | self.works
        self.looks = list(dict.fromkeys([*looks, *self.looks]))
        return True

    def _write(self, file: Path) -> None:
        kept = {
            "format": FORMAT,
            "tables": [asdict(table) for table in self.tables.values()],
            "works": {key: asdict(work) for key, work in self.works.items()},
            "looks": [asdict(look) for look in self.looks],
        }
        file.parent.mkdir(exist_ok=True)
        partial = file.with_suffix(f".{os.getpid()}")  # so the record is whole, whatever happens
        partial.write_text(json.dumps(kept, default=lambda array: array.tolist()), "ascii")
        partial.replace(file)


def _work(choice: dict[str, Any], tuned: list[dict[str, Any]], locked: bool) -> Work:
    def scores(recipe: dict[str, Any], folds: Any, confusion: Any, **more: Any) -> Scores:
        return Scores(Recipe(**recipe), np.array(folds), confusion=np.array(confusion), **more)

    return Work(Recipe(**choice), [scores(**each) for each in tuned], locked)


def _not_kept(why: str) -> str:
    return f"Your work will not outlast the kernel: {why}"
