"""One table, one split: cross-validate on the training rows, and test once at the end."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import accuracy_score, balanced_accuracy_score, confusion_matrix, f1_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import Pipeline

from ..datasets import folds
from .dataset import Dataset, TableError
from .features import indicators, usable
from .recipes import METRICS, MODELS, SVM_STEPS, Recipe
from .wording import listed, quoted

Progress = Callable[[int, int, str], object]  # how many are done, of how many, and what is next

FOLDS = 5
RAREST = 8  # 70% of 8 rows gives each fold one, and leaves two to test
SLOW = ("linear SVM", "RBF SVM", "KNN")  # their work grows with the square of the rows
SLOW_ROWS, FAST_ROWS, CELLS = 5_000, 100_000, 10_000_000
SCORES = {
    "accuracy": accuracy_score,
    "balanced accuracy": balanced_accuracy_score,
    "macro F1": partial(f1_score, average="macro"),
}


@dataclass(frozen=True, eq=False)
class Scores:
    """How a recipe did in cross-validation."""

    recipe: Recipe
    folds: NDArray[np.float64]
    mean: float
    sd: float
    confusion: NDArray[np.int64]  # out of fold; a row per true class
    rows: int
    note: str


class Study:
    """A stratified 70/30 split of a table, and the scores of recipes on it."""

    def __init__(
        self, dataset: Dataset, columns: Iterable[str] | None = None, metric: str = "accuracy"
    ) -> None:
        if metric not in METRICS:
            raise ValueError(f"No metric is called {metric!r}. Choose from: {', '.join(METRICS)}.")
        names = list(dataset.X.columns if columns is None else dict.fromkeys(columns))
        if unknown := [str(name) for name in names if name not in dataset.X.columns]:
            raise TableError(f"The table has no feature called {listed(unknown)}.")
        self.metric = metric
        self.y = _labels(dataset.y)
        self.classes = np.sort(self.y.unique().tolist()).tolist()
        table = dataset.X[names].rename(columns=str).reset_index(drop=True)
        self.features = usable(table)
        self.notes = list(self.features.notes)
        if not self.features.columns:
            raise TableError(" ".join(["No column is left to learn from.", *self.notes]))
        numbers = table[self.features.numeric].astype(float)
        if infinite := [name for name in numbers if np.isinf(numbers[name]).any()]:
            self.notes.append(f"Infinite values in {listed(infinite)} count as missing.")
            numbers = numbers.replace([np.inf, -np.inf], np.nan)
        text = table[self.features.categorical]
        self.X = pd.concat([numbers, text.astype(str).where(text.notna())], axis=1)
        self.X_train, self._X_test, self.y_train, self._y_test = train_test_split(
            self.X, self.y, test_size=0.3, stratify=self.y, random_state=0
        )
        self._width = numbers.shape[1] + sum(indicators(text[name]) for name in text)
        self._scores: dict[Recipe, Scores] = {}
        if (share := self.shares(Recipe())[1]) < 1:
            self.notes.append(f"A final test uses a stratified {share:.0%} of the test rows.")

    def pipeline(self, recipe: Recipe) -> Pipeline:
        """The recipe's pipeline for this table, not yet fitted."""
        pipeline = recipe.pipeline(self.features)
        if recipe.model.endswith("SVM"):  # the limit holds for each pair of classes: share it out
            pipeline.set_params(model__max_iter=SVM_STEPS // (len(self.classes) - 1))
        return pipeline

    def shares(self, recipe: Recipe) -> tuple[float, float]:
        """The shares of the training and of the test rows that this recipe has time for."""
        most = rows = min(FAST_ROWS, CELLS // self._width)
        if recipe.model in SLOW:
            rows = min(most, int(SLOW_ROWS * np.clip(np.sqrt(30 / self._width), 0.4, 1)))
        if recipe.model == "linear SVM" and not recipe.scale:  # it will use every step it has
            rows = min(rows, SLOW_ROWS // 4)
        train, test = rows / len(self.y_train), most / len(self._y_test)
        return min(1.0, float(f"{train:.3g}")), min(1.0, float(f"{test:.3g}"))

    def validate(self, recipe: Recipe) -> Scores:
        """Five-fold cross-validation on the training rows."""
        key = recipe.essentials()
        if key not in self._scores:
            self._scores[key] = self._cross_validate(key)
        return replace(self._scores[key], recipe=recipe)

    def compare(self, scale: bool = True, progress: Progress | None = None) -> list[Scores]:
        """The baseline and the five models, with their default settings."""
        return self._each([Recipe(model, scale) for model in MODELS], progress)

    def tune(self, recipe: Recipe, progress: Progress | None = None) -> list[Scores]:
        """A grid of settings for the recipe's model, best first. A tie goes to the smoother."""
        rows = _fold_rows(self._training(recipe)[1])
        grid = [each for each in recipe.grid() if each.model != "KNN" or each.k <= rows]
        return sorted(self._each(grid, progress), key=lambda scores: -round(scores.mean, 12))

    def test(self, recipe: Recipe) -> float:
        """Fit on the training rows, and score the test rows."""
        X, y = self._training(recipe)
        _check_k(recipe, len(y))
        X_test, y_test = sample(self._X_test, self._y_test, self.shares(recipe)[1])
        with _quietly():
            predicted = self.pipeline(recipe).fit(X, y).predict(X_test)
        return float(SCORES[self.metric](y_test, predicted))

    def _training(self, recipe: Recipe) -> tuple[pd.DataFrame, pd.Series]:
        return sample(self.X_train, self.y_train, self.shares(recipe)[0])

    def _each(self, recipes: list[Recipe], progress: Progress | None) -> list[Scores]:
        results = []
        for done, recipe in enumerate(recipes):
            if progress:
                progress(done, len(recipes), recipe.model)
            results.append(self.validate(recipe))
        if progress:
            progress(len(recipes), len(recipes), "done")
        return results

    def _cross_validate(self, recipe: Recipe) -> Scores:
        X, y = self._training(recipe)
        _check_k(recipe, _fold_rows(y))
        scores, confusion = [], np.zeros((len(self.classes),) * 2, dtype=np.int64)
        with _quietly() as caught:
            for fit, held in folds().split(X, y):
                model = self.pipeline(recipe).fit(X.iloc[fit], y.iloc[fit])
                truth, predicted = y.iloc[held], model.predict(X.iloc[held])
                scores.append(SCORES[self.metric](truth, predicted))
                confusion += confusion_matrix(truth, predicted, labels=self.classes)
        notes = []
        if len(y) < len(self.y_train):
            total = len(self.y_train)
            notes.append(f"Used a stratified sample of {len(y):,} of the {total:,} training rows.")
        if any(issubclass(warning.category, ConvergenceWarning) for warning in caught):
            advice = "" if recipe.scale else " Scaling usually cures this."
            notes.append(f"The solver stopped at its step limit, before it converged.{advice}")
        each = np.array(scores)
        mean, sd = float(each.mean()), float(each.std())
        return Scores(recipe, each, mean, sd, confusion, len(y), " ".join(notes))


def sample(X: pd.DataFrame, y: pd.Series, share: float) -> tuple[pd.DataFrame, pd.Series]:
    """This share of each class, and at least a row per fold. The rows come shuffled."""
    if share == 1:
        return X, y
    by_class = y.groupby(y)
    keep = by_class.cumcount() < (share * by_class.transform("size")).round().clip(lower=FOLDS)
    return X[keep], y[keep]


def _labels(y: pd.Series) -> pd.Series:
    """The labels as whole numbers or as text, if every class is large enough to split."""
    if y.isna().any():
        raise TableError(f"{y.isna().sum():,} of the rows have no label.")
    whole = y.dtype.kind in "iuf" and bool(((y % 1 == 0) & (y.abs() < 2**63)).all())
    y = y.astype("int64" if whole else str).reset_index(drop=True)
    counts = y.value_counts()
    if len(counts) < 2:
        raise TableError("There must be at least two classes to tell apart.")
    rare = counts[counts < RAREST].sort_values(kind="stable")
    if len(rare):
        sizes = [f"{quoted(label)} has {n}" for label, n in rare.iloc[:5].items()]
        more = f", and {len(rare) - 5} more classes are short" if len(rare) > 5 else ""
        raise TableError(
            f"Too rare to split: each class needs {RAREST} rows, for five folds and a test set, "
            f"but {', '.join(sizes)}{more}. Add rows, merge classes, or remove the rare ones."
        )
    return y


def _fold_rows(y: pd.Series) -> int:
    """The fewest rows that any fold is fitted on."""
    return len(y) * (FOLDS - 1) // FOLDS


def _check_k(recipe: Recipe, rows: int) -> None:
    if recipe.model == "KNN" and recipe.k > rows:
        raise TableError(f"k is {recipe.k}, but there are only {rows} rows to be neighbours.")


@contextmanager
def _quietly() -> Iterator[list[warnings.WarningMessage]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield caught
