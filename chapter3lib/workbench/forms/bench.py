"""Notebook 15's state: the chosen table, the chosen model, and whether the test rows are open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import WeakMethod

import pandas as pd

from ..._files import shipped
from ...tables.dataset import Dataset, TableError
from ...tables.labels import with_label
from ...tables.reading import read_frame
from ..features import Features, usable
from ..recipes import Recipe
from ..screening import NO_GROUPS
from ..validation import (
    NothingToLearn,
    Progress,
    Refusal,
    Scores,
    Study,
    TooFewGroups,
    best_first,
)
from .record import Look, Record, Work
from .tables import SAMPLES, Table, digest, likely_labels, sample

File = Path | BytesIO
Cells = tuple[pd.DataFrame, list[str]]  # and the notes from reading them
UNGROUP = "To undo this, choose “(none)” under Group."
INHERITED = (
    "Your work on this table is as you left it. It was done without the checks for rows that "
    "belong together and for columns that give the label away, so its scores may be too high. "
    "To score the table with those checks, choose “(a guess)” under Group."
)


class Bench:
    """Every form and panel of the lesson follows this. A change that fails alters nothing.

    Given the notebook's folder as its `home`, it keeps the work there, and takes it up again.
    """

    def __init__(self, home: Path | None = None, scale: bool = True) -> None:
        self._followers: list[tuple[str, WeakMethod]] = []
        self.record = Record(home)
        self.file: tuple[File, str] | None = None  # the last one offered, even if it was refused
        self.dragged: Recipe | None = None  # what the fold panel's sliders show
        self.news: list[str] = []  # on the latest change
        self.aside = ""  # says what work that change has put aside
        self.work, self._key = Work(Recipe()), ""
        self.table = _sample("breast cancer", scale=scale)
        self._adopt(self.table, sample(self.table.name))
        if earlier := sorted(self.record.tables.values(), key=lambda table: not table.is_sample):
            self._resume(earlier[-1])

    def follow(self, topic: str, method: Callable[[], None]) -> None:
        """Call the method, for as long as its object lives, when "table" or "choice" changes."""
        self._followers.append((topic, WeakMethod(method)))

    @property
    def titles(self) -> list[str]:
        """The samples, and those of the learner's tables that can be opened again."""
        own = [table.title for table in self.record.tables.values() if table.path]
        return list(dict.fromkeys([*SAMPLES, *sorted(own), self.table.title]))

    def go_to(self, title: str, **overrule: Any) -> None:
        """Open one of `titles`, as it was left."""
        table = self.record.tables.get(title)
        if table and not table.is_sample:
            path = (self.record.home or Path()) / table.path
            self.open(path, table.name, earlier=table, **overrule)
        else:
            table = table or _sample(title, metric=self.table.metric, scale=self.table.scale)
            self.file = None
            self._adopt(replace(table, **overrule), sample(title))
            self._changed()

    def open(
        self,
        file: File,
        name: str,
        label: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        earlier: Table | None = None,
        **overrule: Any,
    ) -> None:
        """Read a file. One that has been here before gets its `earlier` settings back, and so
        does a corrected one of the same name. `overrule` holds settings that go before those."""
        is_new = not self.file or self.file[0] is not file
        self.file, namesake = (file, name), self.record.tables.get(Table(name).title)
        if earlier:
            encoding, sheet = earlier.encoding, earlier.sheet
        elif is_new and namesake and namesake.sheet and not sheet:
            with suppress(TableError):
                read_frame(file, encoding, namesake.sheet)
                sheet = namesake.sheet
        frame, notes = cells = read_frame(file, encoding, sheet)
        origin: dict[str, Any] = {"name": name, "encoding": encoding, "sheet": sheet}
        origin["digest"] = digest(frame, list(frame))
        known = [t for t in self.record.tables.values() if t.digest == origin["digest"]]
        known += [namesake] if namesake else []
        origin["version"] = earlier.version if earlier else 0
        earlier = earlier or next((t for t in known if label in (None, t.label)), None)
        fresh = Table(**origin, metric=self.table.metric, scale=self.table.scale)
        tries = [replace(earlier, **origin), replace(fresh, label=earlier.label)] if earlier else []
        labels = likely_labels(frame) if label is None else [label]
        guesses = [replace(fresh, label=column) for column in labels]
        refusals, undo = [], []
        for table in [*tries, *guesses]:
            try:
                self._adopt(_with(table, overrule), cells)
                break
            except TooFewGroups:  # no reason to predict another column
                raise
            except TableError as error:
                refusals.append(f"“{table.label}” cannot be the label. {error}")
                undo.append(error.overrule if isinstance(error, Refusal) else {})
        else:
            raise Refusal(" ".join([refusals[len(tries)], *notes[:3]]), **undo[len(tries)])
        self.table = replace(self.table, path=self._path(file, name))
        if label is None and table not in tries:
            self.news += [*refusals[len(tries) :], f"The label is a guess: “{self.table.label}”."]
        if earlier and earlier.digest != table.digest:
            self.news.append(f"{name} has changed since you last opened it.")
        if shelved := self.record.shelve(self.table):
            self.aside = (
                f"The earlier file, with your work on it, is “{shelved.title}” under Table."
            )
        self._changed()

    def change(self, **settings: Any) -> None:
        """Change some of the `Table`'s settings."""
        if "label" in settings:
            settings = {"columns": None, "words": None} | settings
            if not self.table.inherited:
                settings = {"group": None, "keep": ()} | settings
        table = _with(self.table, settings)
        if table.columns is not None and not (table.columns or table.words):
            raise TableError("Choose at least one feature.")
        if settings.get("threshold"):
            self.study.check_threshold()
        self._adopt(table, self.cells)
        self._changed()

    def recipes(self) -> list[Recipe]:
        """Each model, with its default settings."""
        return [self.study.suited(self.table.recipe(model)) for model in self.table.models]

    def drag(self, recipe: Recipe) -> None:
        if recipe != self.dragged:
            self.dragged = recipe
            self._tell("choice")

    def tune(self, models: Sequence[str], progress: Progress) -> None:
        """Search each model's grid. The winner becomes the choice, unless that is locked."""
        grid = [each for model in models for each in self.study.grid(self.table.recipe(model))]
        found: list[Scores] = []
        for recipe in grid:
            found.append(self.study.validate(recipe))
            progress(len(found), len(grid), recipe.model)
        self.work.tuned = best_first(found)
        self.choose(self.work.choice if self.work.locked else self.work.tuned[0].recipe)

    def choose(self, recipe: Recipe) -> None:
        if self.work.locked and recipe != self.work.choice:
            raise ValueError("Your choice is locked. Unlock it first.")
        self.work.choice = recipe
        self._changed("choice")

    def lock(self) -> None:
        """Commit to the choice. Nothing scores the test rows before this."""
        if not self._look():
            table, choice, count = self.table, self.work.choice, len(self.study.features.columns)
            facts = table.name, table.label, count, table.metric, self.study.test(choice)
            groups = self.study.groups.what if self.study.groups else ""
            self.record.looks.append(Look(self._rows, self._key, choice, *facts, groups))
        self.work.locked = True
        self._changed("choice")

    def unlock(self) -> None:
        self.work.locked = False
        self._changed("choice")

    @property
    def looks(self) -> list[Look]:
        """At the present test rows. The same labels and groups always give the same rows."""
        return [look for look in self.record.looks if look.rows == self._rows]

    @property
    def verdict(self) -> Look | None:
        """The look at the locked choice."""
        return self._look() if self.work.locked else None

    def _look(self) -> Look | None:
        wanted = self._key, self.work.choice
        return next((look for look in self.looks if (look.work, look.recipe) == wanted), None)

    def _resume(self, table: Table) -> None:
        try:
            if not (table.is_sample or table.path):
                raise TableError("No copy of it was kept.")
            self.go_to(table.title)
            self.news.insert(0, f"You are back on {table.name}, as you left it.")
        except (ValueError, OSError) as error:
            self.file = None
            self.news = [
                f"Last time you worked on {table.name}, which cannot be opened now. {error} Bring "
                "it again, and your work on it comes back."
            ]
        self.aside = ""

    def _path(self, file: File, name: str) -> str:
        if isinstance(file, BytesIO):
            return self.record.copy_of(name, file.getvalue())
        path, home = file.absolute(), self.record.home
        return (path.relative_to(home) if home and path.is_relative_to(home) else path).as_posix()

    def _adopt(self, table: Table, cells: Cells) -> None:
        dataset = with_label(cells[0], table.label, cells[1])
        table, news = replace(table, label=str(dataset.y.name)), list[str]()
        table, study = (
            self._as_recorded(table, dataset) if table.inherited else _study(table, dataset)
        )
        if table.inherited and table.group == NO_GROUPS:
            news.append(INHERITED)
        if table.threshold:
            try:
                study.check_threshold()
            except TableError as error:
                table = replace(table, threshold=False)
                news.append(f"The threshold is no longer tuned. {error}")

        # Nothing fails from here on.
        self.features = _in_order(study.features, dataset)
        self.offered = _in_order(study.offered, dataset)
        doubted = {*study.offered.kept, *chain(*study.offered.guesses.values())}
        self.doubted = [name for name in dataset.X if name in doubted]
        notes = study.report(lambda _: "To undo this, choose it under Use anyway.", UNGROUP)
        self.notes = list(dict.fromkeys([*dataset.notes, *notes]))
        self._rows = digest(dataset.y, table.label, *_groups(study))
        self._take_up(table, study, _key(table, study, dataset))
        self.table, self.cells, self.news, self.dragged = table, cells, news, None

    def _as_recorded(self, table: Table, dataset: Dataset) -> tuple[Table, Study]:
        """Work from a record of format 1 gets the split and the features that it was done with."""
        guessed = replace(table, group=None, keep=())
        unscreened = usable(dataset.X, [n for n in table.words or () if n in dataset.X]).columns
        table, study = _study(replace(table, group=NO_GROUPS, keep=unscreened), dataset)
        if (key := _key(table, study, dataset)) not in self.record.works:
            return _study(guessed, dataset)
        with suppress(Refusal):
            today = _study(guessed, dataset)
            if _key(*today, dataset) == key:
                return today
        return replace(table, keep=list(study.offered.kept)), study

    def _take_up(self, table: Table, study: Study, key: str) -> None:
        old, self.aside = self.table, ""
        if key != self._key:
            if self.work.tuned or self.work.locked:
                done = ["tuning"] if self.work.tuned else []
                done += ["locked choice"] if self.work.locked else []
                self.aside = (
                    f"Put aside, not lost: your {' and '.join(done)} for {old.name} (label "
                    f"“{old.label}”, {len(self.study.features.columns)} features, {old.metric}). "
                    "Return to those settings to carry on."
                )
            opening = study.suited(table.recipe("logistic regression"))
            self.study: Study = study
            self._key, self.work = key, self.record.works.get(key) or Work(opening)
        elif not (self.work.tuned or self.work.locked):
            shared = {name: getattr(table, name) for name in ("scale", "weighted", "threshold")}
            self.work.choice = study.suited(replace(self.work.choice, **shared))

    def _changed(self, topic: str = "table") -> None:
        self.record.keep(self.table, self._key, self.work)
        for each in dict.fromkeys([topic, "choice"]):
            self._tell(each)

    def _tell(self, topic: str) -> None:
        self._followers = [pair for pair in self._followers if pair[1]()]
        for wanted, reference in self._followers:
            if wanted == topic and (method := reference()):
                method()


@cache
def shared() -> Bench:
    """The notebook's one bench. It outlives a re-run of any cell, and so does an upload.

    Among the course's originals it keeps nothing, or a learner's table could reach the web edition.
    """
    return Bench(None if Path.cwd().resolve() == shipped("notebooks").resolve() else Path.cwd())


def _study(table: Table, dataset: Dataset) -> tuple[Table, Study]:
    """Free text is used if there is nothing else."""
    try:
        words = table.words or ()
        return table, Study(dataset, table.columns, table.metric, words, table.group, table.keep)
    except NothingToLearn as error:
        if table.words is not None or not error.prose:
            raise
        return _study(replace(table, words=error.prose), dataset)


def _with(table: Table, settings: dict[str, Any]) -> Table:
    """A choice of group, or of columns to keep, takes the place of an inherited one."""
    if table.inherited and settings.keys() & {"group", "keep"}:
        table = replace(table, inherited=False, group=None, keep=())
    if table.columns is not None and "keep" in settings:
        table = replace(table, columns=list(dict.fromkeys([*table.columns, *settings["keep"]])))
    return replace(table, **settings)


def _key(table: Table, study: Study, dataset: Dataset) -> str:
    """Work belongs to a table, label, features, metric and groups. Its recipes hold the rest."""
    features = _in_order(study.features, dataset), study.features.words
    return digest(table.digest, table.label, *features, table.metric, *_groups(study))


def _groups(study: Study) -> list[pd.Series]:
    return [study.groups.numbers] if study.groups else []


def _in_order(features: Features, dataset: Dataset) -> list[str]:
    """Without the bags of words."""
    chosen = {*features.numeric, *features.categorical}
    return [name for name in dataset.X if name in chosen]


def _sample(name: str, **settings: Any) -> Table:
    return Table(name, SAMPLES[name], is_sample=True, digest=name, **settings)
