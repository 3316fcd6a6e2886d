"""A recipe as a program to keep, which needs only pandas and scikit-learn."""

import os
from itertools import count
from pathlib import Path

from ..tables.writing import UNDO, write_csv, write_new
from . import code
from .recipes import Recipe
from .validation import Study

HEAD = '''\
"""Cross-validate and test one model: {title}. Needs pandas and scikit-learn."""

from pathlib import Path

import pandas as pd
{imports}

'''
# The learner's own text enters this only as a Python literal, never in a comment.
PROGRAM = """\
DATA = Path(__file__).parent / {data_file}
LABEL = {label}
{names}

# Only an empty cell is missing. An apostrophe where a cell might start keeps a spreadsheet from
# running it as a formula; it is no part of the data.
table = pd.read_csv(DATA, dtype=str, keep_default_na=False, na_values=[""])
GUARD = {guard!r}
table = table.replace(GUARD, "", regex=True)
table.columns = table.columns.str.replace(GUARD, "", regex=True)
{features}
y = table[LABEL]{whole}

{split}
{sampling}
{scoring}

{preparation}
model = {model}
pipeline = Pipeline([("prepare", prepare), ("model", model)])

scores = cross_val_score(pipeline, X_train, y_train, cv=folds, scoring=scorer)
print(f"CV {metric}: {{scores.mean():.3f}} (SD {{scores.std():.3f}})")

pipeline.fit(X_train, y_train)
test_score = scorer(pipeline, X_test, y_test)
print(f"Test {metric}: {{test_score:.3f}}")
"""
HURRY = "# All the rows would take long. Raise a share towards 1 if you have the time.\n"


def script(study: Study, recipe: Recipe, data_file: str) -> str:
    """A program that prints the study's scores for the recipe, from the copy that `save` writes."""
    samples = "".join(
        f"X_{part}, y_{part} = sample(X_{part}, y_{part}, {share})\n"
        for part, share in zip(("train", "test"), study.shares(recipe))
        if share < 1
    )
    program = PROGRAM.format(
        data_file=code.literal(str(data_file)),
        label=code.literal(_label(study)),
        names=code.names(study),
        features=code.features(study),
        whole='.astype("int64")' if study.y.dtype.kind == "i" else "",
        split=code.SPLIT,
        sampling=f"\n\n{code.SAMPLE}\n\n{HURRY}{samples}" if samples else "",
        scoring=code.scoring(study),
        preparation=code.preparation(study, recipe.scale),
        model=code.model(study, recipe),
        metric=study.metric,
        guard=UNDO,
    )
    return HEAD.format(title=recipe.model, imports=code.imports(program)) + program


def save(study: Study, recipe: Recipe, folder: str | Path) -> tuple[Path, Path]:
    """Write the script, and a tidy copy of the columns that it uses, under names not yet taken."""
    folder = Path(os.path.expanduser(folder))
    folder.mkdir(parents=True, exist_ok=True)
    stems = (f"my_model_{number}" if number > 1 else "my_model" for number in count(1))
    pairs = ((folder / f"{stem}.py", folder / f"{stem}_data.csv") for stem in stems)
    program, data = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
    table = study.X.copy()
    table[_label(study)] = study.y
    write_csv(table, data)
    write_new(program, script(study, recipe, data.name).encode())
    return program, data


def _label(study: Study) -> str:
    """The label column's name, which must differ from every feature's."""
    name = "label" if study.y.name is None else str(study.y.name)
    while name in study.features.columns:
        name += "_"
    return name
