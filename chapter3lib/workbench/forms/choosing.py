"""Notebook 15's workbench: choose a file, its label, its features and a metric."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from itertools import accumulate
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

import anywidget
import ipywidgets
import pandas as pd
import traitlets

from ...plotting import brief
from .. import rare
from ..metrics import METRICS
from ..recipes import Recipe
from ..screening import NO_GROUPS
from ..validation import Refusal
from .bench import Bench, File
from .page import ALERT, Form, bullets, button, grid, named, offer, paragraph, row, tick
from .record import FOLDER

# Jupyter drops the kernel's connection on a message of more than 10 MiB.
UPLOAD_LIMIT = 10_000_000
PREVIEW = 80  # about as many characters as fit across the page
GUESS = object()  # in the menu of groups, where None would mean that nothing is chosen
OVERRULE = "Go on anyway"


class Upload(anywidget.AnyWidget):
    """An upload button. Unlike ipywidgets' own, it sends only the size of a file over the limit."""

    limit: Any = traitlets.Int(UPLOAD_LIMIT).tag(sync=True)
    _esm = """
    export default { render({ model, el }) {
      const [button, input] = ["button", "input"].map((tag) => document.createElement(tag));
      button.className = "jupyter-widgets jupyter-button widget-button mod-primary";
      button.textContent = "Upload a file";
      button.onclick = () => input.click();
      Object.assign(input, { type: "file", hidden: true });
      input.onchange = async () => {
        const [file] = input.files;
        if (!file) return;
        const fits = file.size <= model.get("limit");
        const content = fits ? await file.arrayBuffer().catch(() => null) : null;
        model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
        input.value = ""; // so that the same file can be sent again once it is mended
      };
      el.append(button, input);
    } };
    """


class Workbench(Form):
    title = "The workbench: a table, its label and features, and a metric."

    def __init__(self, bench: Bench) -> None:
        self.upload, self._typed_at = Upload(), -inf
        self.path = ipywidgets.Text(placeholder="data/mine.csv", **named("or a path", "215px"))
        self.read = button("Read", "")
        self.sample = ipywidgets.Dropdown(**named("Table", "195px"))
        self.encoding = ipywidgets.Text(placeholder="a guess", **named("Encoding", "150px"))
        self.sheet = ipywidgets.Text(placeholder="a guess", **named("Sheet", "126px"))
        self.label = ipywidgets.Dropdown(**named("Label", "280px"))
        self.metric = ipywidgets.Dropdown(options=list(METRICS), **named("Metric", "280px"))
        self.scale = tick("Standardize the numbers")
        self.columns = ipywidgets.SelectMultiple(rows=5, **named("Features", "340px"))
        self.everything = button("Use all", "")
        self.group = ipywidgets.Dropdown(**named("Group", "280px"))
        self.keep = ipywidgets.SelectMultiple(rows=3, **named("Use anyway", "340px"))
        self.overrule = button(OVERRULE, "warning")
        self._overrule: Callable[[], None] | None = None  # repeats what a guess has refused
        self._asked: dict[str, Any] = {}  # the encoding and sheet, while the file is refused

        self.upload.on_msg(self._uploaded)
        for box in (self.path, self.encoding, self.sheet):
            box.continuous_update = False
        self.on(self.path, self._typed)
        self.on(self.read, self._clicked)
        self.on(self.sample, lambda title: self._try(title, partial(bench.go_to, title)))
        self.on(self.encoding, self._overruled)
        self.on(self.sheet, self._overruled)
        self.on(self.label, lambda label: self._change(label=label))
        self.on(self.group, lambda name: bench.change(group=None if name is GUESS else name))
        self.on(self.keep, lambda names: bench.change(keep=list(names)))
        self.on(self.overrule, lambda _: self._go_on())
        self.on(self.metric, lambda metric: bench.change(metric=metric))
        self.on(self.scale, lambda scale: bench.change(scale=scale))
        self.on(self.columns, lambda columns: bench.change(columns=list(columns)))
        self.on(self.everything, lambda _: bench.change(columns=None))
        sources = row(self.upload, self.path, self.read, self.sample)
        guesses = ipywidgets.HBox([self.encoding, self.sheet])
        left = ipywidgets.VBox([guesses, self.label, self.group, self.metric, self.scale])
        right = ipywidgets.VBox(
            [self.columns, self.everything, self.keep], layout={"align_items": "flex-end"}
        )
        super().__init__(bench, "table", [sources, row(left, right), row(self.overrule)])

    def sync(self) -> None:
        bench, table = self.bench, self.bench.table
        offer(self.sample, bench.titles, table.title)
        for name, box in (("encoding", self.encoding), ("sheet", self.sheet)):
            box.value = self._asked.get(name, getattr(table, name)) or ""
            box.disabled = not bench.file
        self.metric.value, self.scale.value = table.metric, table.scale
        offer(self.label, list(bench.cells[0].columns), table.label)
        offer(self.columns, bench.offered, tuple(bench.features))
        self.columns.description = f"Features ({len(bench.features)} of {len(bench.offered)})"
        others = [(name, name) for name in bench.cells[0] if name != table.label]
        groups = [("(a guess)", GUESS), ("(none)", NO_GROUPS), *others]
        offer(self.group, groups, GUESS if table.group is None else table.group)
        offer(self.keep, bench.doubted, tuple(n for n in table.keep if n in bench.doubted))
        self.keep.layout.display = None if bench.doubted else "none"

    def refresh(self, message: str = "") -> None:
        super().refresh(message)
        self.overrule.layout.display = None if OVERRULE in message else "none"

    def report(self) -> str:
        bench, table, study = self.bench, self.bench.table, self.bench.study
        X, counts = (
            study.X_train[bench.features + study.features.words],
            study.y_train.value_counts(),
        )
        classes = ", ".join(f"{name} ({n:,})" for name, n in counts.head(12).items())
        baseline = study.validate(Recipe("baseline")).mean
        heading = (
            f"{table.name}: {len(X):,} training rows, and {len(study.y) - len(X):,} test rows "
            "put away."
        )
        facts = [
            f"The label is “{table.label}”. In the training rows: "
            f"{classes}{', …' if len(counts) > 12 else ''}.",
            f"Features: {len(study.features.numeric)} numeric and "
            f"{len(study.features.categorical)} categorical, with "
            f"{X.isna().sum().sum():,} missing values in the training rows.",
            *(f"“{name}” is used as a bag of words." for name in study.features.words),
            f"Majority baseline: always answering “{counts.index[0]}” scores {baseline:.3f} "
            f"in {table.metric}.",
            *([] if table.is_sample or bench.record.trouble else [_kept(bench)]),
        ]
        alerts = [*bench.news, bench.aside, bench.record.trouble]
        return (
            paragraph(" ".join(filter(None, alerts)), ALERT)
            + paragraph(heading, "font-weight:600")
            + bullets(facts)
            + paragraph(rare.caution(study), ALERT)
            + paragraph("Notes on this table:" if bench.notes else "", "font-weight:600")
            + bullets(bench.notes)
            + _preview(pd.concat([study.y_train.head(3).rename(table.label), X.iloc[:3]], axis=1))
        )

    def _overruled(self, _: str) -> None:
        assert self.bench.file
        encoding, sheet = (box.value.strip() or None for box in (self.encoding, self.sheet))
        self._read(*self.bench.file, encoding=encoding, sheet=sheet)

    def _typed(self, path: str) -> None:
        if path.strip():
            self._open(path)
            self._typed_at = monotonic()

    def _clicked(self, _: None) -> None:
        # Leaving the box to click the button has already read the file, which may be large.
        if monotonic() > self._typed_at + 0.5:
            self._open(self.path.value)

    def _open(self, typed: str) -> None:
        path = Path(typed.strip().strip("\"'")).expanduser()  # a copied path may come in quotes
        if not path.name:
            raise ValueError("Type a file's path into the box: in full, or from this folder.")
        self._read(path, path.name)

    def _uploaded(self, _: Any, file: dict[str, Any], content: list[memoryview]) -> None:
        with self.reporting():
            if file["size"] > UPLOAD_LIMIT:
                raise ValueError(
                    f"{file['name']} is {file['size'] / 1e6:,.1f} MB, and the button takes up to "
                    f"{UPLOAD_LIMIT / 1e6:g} MB. Type its path into the path box instead. Or drag "
                    "it into JupyterLab's file browser, beside this notebook, and type its name."
                )
            source = BytesIO(b"".join(content))
            source.name = file["name"]
            self._read(source, file["name"])

    def _read(self, file: File, name: str, **asked: Any) -> None:
        self._try(name, partial(self.bench.open, file, name, **asked), **asked)

    def _try(self, name: str, action: Callable[..., None], **asked: str | None) -> None:
        self._asked = {"encoding": None, "sheet": None} | asked
        try:
            action()
        except (ValueError, OSError) as error:
            boxes = " and ".join(box.title() for box, typed in asked.items() if typed)
            check = f" Check what you typed under {boxes}, or delete it." if boxes else ""
            raise ValueError(
                f"{name} was not opened. {error}{check}{self._offer(error, action)} "
                f"You are still on {self.bench.table.name}."
            ) from error
        self._asked = {}

    def _change(self, **settings: Any) -> None:
        action = partial(self.bench.change, **settings)
        try:
            action()
        except Refusal as error:
            raise ValueError(f"{error}{self._offer(error, action)}") from error

    def _offer(self, error: Exception, action: Callable[..., None]) -> str:
        """Where only a guess stands in the way, a button repeats the action without it."""
        if not (isinstance(error, Refusal) and error.overrule):
            return ""
        self._overrule = partial(action, **error.overrule)
        effect = "split row by row" if "group" in error.overrule else "use what was left out"
        return f" To {effect}, press “{OVERRULE}”."

    def _go_on(self) -> None:
        if self._overrule:
            self._overrule()
            self._overrule, self._asked = None, {}


class Metric(Form):
    title = "The metric by which models are judged."

    def __init__(self, bench: Bench) -> None:
        self.metric = ipywidgets.Dropdown(options=list(METRICS), **named("Metric", "280px"))
        self.on(self.metric, lambda metric: bench.change(metric=metric))
        super().__init__(bench, "table", [self.metric])

    def sync(self) -> None:
        self.metric.value = self.bench.table.metric

    def report(self) -> str:
        bench = self.bench
        return (
            paragraph(f"Models of {bench.table.name} are judged by {self.metric.value}.")
            + paragraph(bench.aside, ALERT)
            + paragraph(rare.caution(bench.study), ALERT)
        )


class Scaling(Form):
    title = "Whether the numbers are standardized."

    def __init__(self, bench: Bench) -> None:
        self.scale = tick("Standardize the numbers")
        self.on(self.scale, lambda scale: bench.change(scale=scale))
        super().__init__(bench, "table", [self.scale])

    def sync(self) -> None:
        self.scale.value = self.bench.table.scale

    def report(self) -> str:
        work = self.bench.work
        kept = " A model that is tuned or locked already stays as it is."
        words = "The panels now get the numbers as they are."
        words += kept if work.tuned or work.locked else ""
        return paragraph("" if self.scale.value else words)


def _kept(bench: Bench) -> str:
    if not bench.record.home:
        return "Here, among the course's originals, your work lasts only until the kernel stops."
    upload = ", with a copy of the upload," if bench.table.path.startswith(f"{FOLDER}/") else ""
    return (
        f"Your work is kept{upload} in the folder {FOLDER}, beside this notebook. After a restart, "
        "Run All Cells brings you back to it."
    )


def _preview(first: pd.DataFrame) -> str:
    """The first rows, in as many columns as fit."""
    columns = [[_brief(cell) for cell in (name, *cells)] for name, cells in first.items()]
    widths = accumulate(3 + max(map(len, column)) for column in columns)
    fit = max(2, sum(width <= PREVIEW for width in widths))
    more = (
        [[f"… and {len(columns) - fit:,} more", *[""] * len(first)]] if len(columns) > fit else []
    )
    head, *rows = zip(*columns[:fit], *more)
    return grid(head, rows)


def _brief(value: object) -> str:
    shown = "" if pd.isna(value) else f"{value:.6g}" if isinstance(value, float) else value
    return brief(shown, 40)
