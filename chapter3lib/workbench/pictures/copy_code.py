"""The code under notebook 15's panels. It loads the workbench's table, whichever that is."""

from collections.abc import Mapping
from textwrap import indent

import numpy as np

from .. import code
from ..forms.bench import Bench
from ..forms.tables import Table
from ..recipes import Recipe
from .folds import live_for

BUILT_IN = {
    "breast cancer": """\
data = load_breast_cancer(as_frame=True)
table = data.data
y = pd.Series(np.where(data.target, "not malignant", "malignant"))""",
    "diabetes": """\
data = load_diabetes(as_frame=True, scaled=False)
table = data.data
y = pd.Series(np.where(data.target >= data.target.quantile(0.9), "worst tenth", "other"))""",
}
SCORES = """\
for name, model in models.items():
    pipeline = make_pipeline(prepare, model)
{scores}
    print(f"{{name}}: {{scores.mean():.3f}} ± {{scores.std():.3f}}")"""
GROUPS = """\
# Which rows belong together, as the workbench finds it.
from chapter3lib.workbench.validation import Study
from chapter3lib.tables.dataset import Dataset

choices = {choices!r}
groups = Study(Dataset(table, y, []), **choices).groups.numbers"""


def script(bench: Bench, recipes: Mapping[str, Recipe]) -> str:
    """Prints each recipe's cross-validated score, under its name."""
    live = live_for(bench)
    study, table = live.study, bench.table
    load = BUILT_IN.get(table.name) if table.is_sample else None
    data = [load or _read(table), code.names(study), code.features(study)]
    if not load and study.y.dtype.kind != "i":
        data.append("y = y.astype(str)")
    if np.isinf(bench.cells[0][study.features.numeric].astype(float)).any(axis=None):
        data.append("X[NUMERIC] = X[NUMERIC].replace([np.inf, -np.inf], np.nan)")
    if study.groups:
        choices = {"words": study.features.words, "group": table.group, "keep": list(table.keep)}
        data.append(GROUPS.format(choices=choices))
    parts = ["\n".join([*data, code.split(study, table.threshold)])]
    scores = SCORES.format(scores=indent(code.scores(study, table.threshold), "    "))
    if live.share < 1:
        parts.append(
            f"{code.SAMPLE}\n# The panel has time for only this share of the rows.\n"
            f"X_train, y_train = sample(X_train, y_train, {live.share!r})"
        )
    models = "".join(
        f'\n"{name}": {code.model(study, recipe)},'.replace("\n", "\n    ")
        for name, recipe in recipes.items()
    )
    parts += [code.scoring(study), code.preparation(study, table.scale)]
    return "\n\n".join([*parts, f"models = {{{models}\n}}\n{scores}"])


def _read(table: Table) -> str:
    if table.is_sample:
        path = f"c3.datasets.penguins_file({'' if table.name == 'penguins' else 'raw=True'})"
    else:
        path = code.literal(table.path or table.name)
    given = {"label": table.label, "encoding": table.encoding, "sheet": table.sheet}
    arguments = ", ".join(f"{n}={code.literal(v)}" for n, v in given.items() if v is not None)
    hint = "# First put the file that you uploaded in this folder.\n"
    return (
        "" if table.is_sample or table.path else hint
    ) + f"data = c3.read_table({path}, {arguments})\ntable, y = data.X, data.y"
