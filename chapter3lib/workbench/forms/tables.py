"""A table on the workbench: where it came from, and what the learner has chosen to do with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_diabetes

from ... import datasets
from ...tables.labels import sounds_like_a_label
from ...tables.reading import read_frame
from ..recipes import MODELS, TREES, Recipe

SAMPLES = {  # and their labels
    "breast cancer": "diagnosis",
    "penguins": "species",
    "penguins, raw": "Species",
    "diabetes": "outcome",
}


@dataclass(frozen=True)
class Table:
    """Plain values only, so that the record can keep them."""

    name: str
    label: str = ""
    is_sample: bool = False
    path: str = ""  # in full, or from the notebook's folder
    encoding: str | None = None
    sheet: str | None = None
    digest: str = ""  # of its cells
    columns: Sequence[str] | None = None  # None: every column that can be used
    words: Sequence[str] | None = None  # None: free text, if there is nothing else
    metric: str = "accuracy"
    scale: bool = True
    weighted: bool = False
    threshold: bool = False
    trees: bool = False
    group: str | None = None  # None: a guess
    keep: Sequence[str] = ()  # columns to use, though a guess would leave them out
    version: int = 0  # from 1, once another upload has taken its name
    inherited: bool = False  # from a record of format 1, whose work has no groups and no screening

    @property
    def title(self) -> str:
        """In the menu of tables."""
        if self.version:
            return f"{self.name} (version {self.version})"
        return self.name if self.is_sample else f"{self.name} (yours)"

    @property
    def models(self) -> tuple[str, ...]:
        """Without the baseline."""
        return MODELS[1:] + TREES if self.trees else MODELS[1:]

    def recipe(self, model: str) -> Recipe:
        """A model with its default settings."""
        return Recipe(model, self.scale, weighted=self.weighted, threshold=self.threshold)


@cache
def sample(name: str) -> tuple[pd.DataFrame, list[str]]:
    """Its cells, and notes on them."""
    if name == "breast cancer":
        data = load_breast_cancer(as_frame=True)
        # These names sort as scikit-learn's 0 and 1 do, so a seed gives both the same split.
        return data.data.assign(diagnosis=np.where(data.target, "not malignant", "malignant")), []
    if name == "diabetes":
        data = load_diabetes(as_frame=True, scaled=False)
        worst = data.target >= data.target.quantile(0.9)
        return data.data.assign(outcome=np.where(worst, "worst tenth", "other")), []
    return read_frame(datasets.penguins_file(raw=name != "penguins"))


def likely_labels(frame: pd.DataFrame) -> list[str]:
    """Columns with a label's name, then those with few values, from the last one back."""
    counts, backwards = frame.head(5000).nunique(), list(frame.columns)[::-1]
    return sorted(
        backwards,
        key=lambda name: (not sounds_like_a_label(name), not 2 <= counts[name] <= 20),
    )[:5]


def digest(*parts: object) -> str:
    """A short name that is the same for the same contents, on any day."""
    total = sha256()
    for part in parts:
        if isinstance(part, pd.DataFrame | pd.Series):
            part = pd.util.hash_pandas_object(part, index=False).to_numpy().tobytes()
        total.update(part if isinstance(part, bytes) else ascii(part).encode())
    return total.hexdigest()[:12]
