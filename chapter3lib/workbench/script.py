"""A recipe as a program to keep, which needs only pandas and scikit-learn."""

import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

import pandas as pd

from ..live.imports import imports_for
from ..tables.writing import UNDO, csv_bytes, write_csv, write_new
from . import code
from .recipes import Recipe
from .validation import Study

HEAD = '''\
"""Cross-validate and test one model: {title}. Needs pandas and scikit-learn."""

from pathlib import Path

{imports}

'''
# The learner's own text enters this only as a Python literal, never in a comment.
PROGRAM = """\
HERE = Path(globals().get("__file__", "")).parent  # in a notebook's cell, the notebook's folder
DATA = HERE / {data_file}
LABEL = {label}
{names}

# Only an empty cell is missing. An apostrophe where a cell might start keeps a spreadsheet from
# running it as a formula; it is no part of the data.
table = pd.read_csv(DATA, dtype=str, keep_default_na=False, na_values=[""])
GUARD = {guard!r}
table = table.replace(GUARD, "", regex=True)
table.columns = table.columns.str.replace(GUARD, "", regex=True)
{features}
y = table[LABEL]{whole}{groups}

{split}
{sampling}
{scoring}

{preparation}
model = {model}
pipeline = Pipeline([("prepare", prepare), ("model", model)])

{scores}
print(f"CV {metric}: {{scores.mean():.3f}} (SD {{scores.std():.3f}})")

{fit}
test_score = scorer(pipeline, X_test, y_test)
print(f"Test {metric}: {{test_score:.3f}}")
"""
GROUPS = '\ngroups = table[{}].astype("int64")  # rows with the same number belong together'
HURRY = "# All the rows would take long. Raise a share towards 1 if you have the time.\n"


def script(study: Study, recipe: Recipe, data_file: str) -> str:
    """A program that prints the study's scores for the recipe, from the copy that `save` writes."""
    samples = "".join(
        f"X_{part}, y_{part} = sample(X_{part}, y_{part}, {share})\n"
        for part, share in zip(("train", "test"), study.shares(recipe))
        if share < 1
    )
    inner = study.groups is not None and recipe.threshold
    program = PROGRAM.format(
        data_file=code.literal(str(data_file)),
        label=code.literal(_label(study)),
        names=code.names(study),
        features=code.features(study),
        whole='.astype("int64")' if study.y.dtype.kind == "i" else "",
        groups=GROUPS.format(code.literal(_group(study))) if study.groups else "",
        split=code.split(study, recipe.threshold),
        scores=code.scores(study, recipe.threshold),
        fit="fitted(pipeline, X_train, y_train)" if inner else "pipeline.fit(X_train, y_train)",
        sampling=f"\n\n{code.SAMPLE}\n\n{HURRY}{samples}" if samples else "",
        scoring=code.scoring(study),
        preparation=code.preparation(study, recipe.scale),
        model=code.model(study, recipe),
        metric=study.metric,
        guard=UNDO,
    )
    return HEAD.format(title=recipe.model, imports="\n".join(imports_for(program))) + program


def save(study: Study, recipe: Recipe, folder: str | Path) -> tuple[Path, Path]:
    """Write the script, and a tidy copy of the columns that it uses, under names not yet taken."""
    folder = Path(os.path.expanduser(folder))
    folder.mkdir(parents=True, exist_ok=True)
    program, data = next(pair for pair in _names(folder) if _is_free(pair))
    write_csv(_table(study), data)
    write_new(program, script(study, recipe, data.name).encode())
    return program, data


def saved(study: Study, recipe: Recipe, folder: Path) -> tuple[Path, Path] | None:
    """The script and the table that `save` has written for this recipe, on any day."""
    for data in _copies(study, folder):
        program = data.with_name(data.name.removesuffix("_data.csv") + ".py")
        if program.is_file() and program.read_bytes() == script(study, recipe, data.name).encode():
            return program, data
    return None


def data_file(study: Study, folder: Path) -> Path:
    """A saved copy of this very table, or else the one that `save` would write."""
    free = (pair[1] for pair in _names(folder) if _is_free(pair))
    return next(_copies(study, folder), None) or next(free)


def _names(folder: Path) -> Iterator[tuple[Path, Path]]:
    stems = (f"my_model_{number}" if number > 1 else "my_model" for number in count(1))
    return ((folder / f"{stem}.py", folder / f"{stem}_data.csv") for stem in stems)


def _is_free(pair: tuple[Path, Path]) -> bool:
    return not any(map(os.path.lexists, pair))


def _copies(study: Study, folder: Path) -> Iterator[Path]:
    files = filter(Path.is_file, sorted(folder.glob("my_model*_data.csv")))
    return (file for file in files if file.read_bytes() == _data(study))


@lru_cache(maxsize=1)
def _data(study: Study) -> bytes:
    return csv_bytes(_table(study))


def _table(study: Study) -> pd.DataFrame:
    table = study.X.copy()
    table[_label(study)] = study.y
    if study.groups:
        table[_group(study)] = study.groups.numbers
    return table


def _label(study: Study) -> str:
    return _unused("label" if study.y.name is None else str(study.y.name), study.features.columns)


def _group(study: Study) -> str:
    return _unused("group", [*study.features.columns, _label(study)])


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += "_"
    return name
