"""`chapter3 compare`: the baseline and five classifiers, cross-validated on a table."""

from __future__ import annotations

import io
import shlex
import sys
import time
import warnings
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..console import printable, say
from .paths import new_file, typed_path

if TYPE_CHECKING:
    from ...tables.dataset import Dataset
    from ...workbench.validation import Scores, Study

METRICS = {"accuracy": "accuracy", "balanced-accuracy": "balanced accuracy", "macro-f1": "macro F1"}
METRICS |= {"roc-auc": "ROC AUC", "average-precision": "average precision"}
PICTURES = (".png", ".svg", ".pdf")
UNGROUP = "To split row by row, add --group none."
COUNTS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}
LARGE, PATIENCE = 300_000, 2.0  # progress is shown from this many bytes, or after these seconds


def add_to(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "compare",
        help="compare the classifiers on a table of your own",
        description="Cross-validate a baseline and five classifiers on a table, as lesson 15 does.",
    )
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, text with spaces, or a workbook")
    parser.add_argument("--label", metavar="NAME", help="the column to predict; default: the last")
    parser.add_argument(
        "--metric",
        type=lambda text: text.lower().replace(" ", "-").replace("_", "-"),
        choices=METRICS,
        default="accuracy",
        help="default: accuracy",
    )
    # argparse takes any prefix that fits one flag, so no flag shares its first letter with one
    # that has been released.
    for flag, does in {
        "--weight-classes": "give each class the same total weight in training",
        "--tune-threshold": "of two classes: choose the threshold for the metric, inside each fold",
        "--trees": "add a decision tree and a random forest",
    }.items():
        parser.add_argument(flag, action="store_true", help=does)
    parser.add_argument(
        "--text", metavar="NAME", action="append", help="use this column as a bag of words"
    )
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1250; default: a guess")
    parser.add_argument("--sheet", metavar="NAME", help="of a workbook; default: the first table")
    parser.add_argument("--plot", metavar="FILE", help="save a picture: .png, .svg or .pdf")
    parser.add_argument("--csv", metavar="FILE", help="save the scores, fold by fold")
    parser.add_argument(
        "--group",
        metavar="NAME",
        help="keep rows with the same value in this column together, or 'none'; default: a guess",
    )
    parser.add_argument(
        "--keep", metavar="NAME", action="append", help="use a column that would be left out"
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> int:
    plot, csv = (typed_path(name) if name else None for name in (options.plot, options.csv))
    if plot and plot.suffix.lower() not in PICTURES:
        raise ValueError(f"the picture's name must end in one of {', '.join(PICTURES)}: {plot}")
    if plot and csv and plot.resolve() == csv.resolve():
        raise ValueError("--plot and --csv name the same file")
    # What matters is in the notes. The rest, such as a letter missing from a font, is noise here.
    with warnings.catch_warnings(action="ignore"), ExitStack() as files:
        for name in filter(None, (options.plot, options.csv)):
            files.enter_context(new_file(name))
        study, results = _compare(options)
        if csv:
            _save_scores(study, results, csv)
            say(f"Saved {csv}")
        if plot:
            _save_picture(study, results, plot)
            say(f"Saved {plot}")
    return 0


def _compare(options: Namespace) -> tuple[Study, list[Scores]]:
    from ...tables.reading import read_table
    from ...tables.wording import listed, quoted

    path = typed_path(options.file)
    large = path.is_file() and path.stat().st_size >= LARGE
    quiet_until = time.monotonic() + (0 if large else PATIENCE)

    def progress(done: int, total: int, what: str) -> None:
        if done < total and time.monotonic() >= quiet_until:
            say(f"Model {done + 1} of {total}: {what} ...", sys.stderr)

    dataset = read_table(path, options.label, encoding=options.encoding, sheet=options.sheet)
    for note in dataset.notes:  # first, as they may explain a refusal: a misspelt, rare class
        say(note)
    study = _study(dataset, options)
    if options.tune_threshold:
        study.check_threshold()
    for note in filter(
        None, [*study.report(_offer_to_keep, UNGROUP), _offer_text(study.features.prose)]
    ):
        say(note)
    label, features = quoted(study.y.name), listed(study.features.columns)
    say(f"Predicting {label} ({len(study.classes)} classes) from {features}.")
    split = f"{len(study.y_train):,} of the {len(study.y):,} rows"
    folds = COUNTS[len(study.folds(study.y_train))]
    say(f"{folds}-fold cross-validation on {split}; the rest are kept for a final test.")
    if study.features.words:
        say(f"As a bag of words: {listed(study.features.words)}. KNN uses the cosine distance.")
    if options.weight_classes:
        say("Each class has the same total weight, except in KNN, which takes no class weights.")
    if options.tune_threshold:
        say(f"Each model's threshold is tuned for {study.metric}, inside each fold.")
    results = study.compare(
        progress=progress,
        trees=options.trees,
        weighted=options.weight_classes,
        threshold=options.tune_threshold,
    )
    notes = list(dict.fromkeys(scores.note for scores in results if scores.note))
    marks = {note: f"[{number}]" for number, note in enumerate(notes, 1)}
    say()
    say(f"{'model':22}{study.metric} ± SD")
    for s in results:
        say(f"{s.recipe.model:22}{s.mean:.3f} ± {s.sd:.3f}   {marks.get(s.note, '')}".rstrip())
    if marks:
        say()
    for note, mark in marks.items():
        say(f"{mark} {note}")
    _warn_of_a_rare_class(study, results, options)
    return study, results


def _study(dataset: Dataset, options: Namespace) -> Study:
    from ...workbench.screening import NO_GROUPS
    from ...workbench.validation import NothingToLearn, Study, TooFewGroups

    spelt = {name.casefold(): name for name in dataset.X}

    def column(name: str) -> str:  # any letter case will do, as for --label
        return name if name in dataset.X else spelt.get(name.casefold(), name)

    words, keep = ([column(name) for name in names or []] for names in (options.text, options.keep))
    group = options.group and column(options.group)
    if group and group not in dataset.X and group.casefold() == "none":
        group = NO_GROUPS
    try:
        return Study(dataset, None, METRICS[options.metric], words, group, keep)
    except NothingToLearn as error:
        offers = [_offer_text(error.prose), _offer_to_keep(error.overrule.get("keep", []))]
        raise ValueError(" ".join(filter(None, [str(error), *offers]))) from error
    except TooFewGroups as error:
        raise ValueError(f"{error} {UNGROUP}") from error


def _offer_to_keep(columns: list[str]) -> str:
    if len(columns) > 1:
        return "To use one, add --keep NAME."
    return f"To use it, add --keep {shlex.quote(columns[0])}." if columns else ""


def _offer_text(columns: list[str]) -> str:
    from ...tables.wording import listed

    return f"To use {listed(columns)} as a bag of words, add --text NAME." if columns else ""


def _warn_of_a_rare_class(study: Study, results: list[Scores], options: Namespace) -> None:
    from ...workbench import rare
    from ...workbench.metrics import COUNTING

    found = rare.hidden(study, rare.leader(results))
    lines = list(filter(None, [found, rare.caution(study)]))
    tunable = len(study.classes) == 2 and study.metric in COUNTING
    flags = [] if options.weight_classes else ["--weight-classes"]
    flags += ["--tune-threshold"] if tunable and not options.tune_threshold else []
    if found and flags and study.metric != "accuracy":  # accuracy would count against them
        lines.append(f"To find more of that class, try {' or '.join(flags)}.")
    if lines:
        say()
        say("Warning: " + " ".join(lines))


def _save_scores(study: Study, results: list[Scores], path: Path) -> None:
    import pandas as pd

    from ...tables.writing import csv_bytes

    rows = [
        {"label": study.y.name, "metric": study.metric, "model": scores.recipe.model}
        | {"mean": scores.mean, "sd": scores.sd}
        | {f"fold {number}": score for number, score in enumerate(scores.folds, 1)}
        | {"rows": scores.rows, "note": scores.note or None}
        for scores in results
    ]
    path.write_bytes(csv_bytes(pd.DataFrame(rows)))


def _save_picture(study: Study, results: list[Scores], path: Path) -> None:
    from matplotlib.figure import Figure

    from ...plotting import style
    from ...plotting.scores import KEY, draw_scores_by_model

    figure = Figure(figsize=(7.5, 4), layout="constrained")
    ax = figure.subplots()
    sampled = [scores.rows < len(study.y_train) for scores in results]
    names = [
        scores.recipe.model + (f"\n(sample of {scores.rows:,})" if sample else "")
        for scores, sample in zip(results, sampled)
    ]
    draw_scores_by_model(ax, names, [scores.folds for scores in results])
    title = f"Predicting {style.brief(printable(str(study.y.name)), 50)}"
    style.label_axes(ax, f"cross-validated {study.metric}", "", title)
    style.legend(figure, KEY)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=150)
    path.write_bytes(picture.getvalue())
