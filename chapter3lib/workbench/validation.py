"""One table, one split: cross-validate on the training rows, and test once at the end."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import TunedThresholdClassifierCV, train_test_split
from sklearn.pipeline import Pipeline

from ..datasets import Array, folds
from ..tables.dataset import Dataset, TableError
from ..tables.wording import listed, quoted
from .features import Features, indicators, usable
from .groups import FEWEST
from .likeness import WORD
from .metrics import METRICS, RANKING, confusion, score, scorer
from .recipes import MODELS, SVM_STEPS, TREES, Recipe
from .screening import NO_GROUPS, screen
from .splits import group_folds, group_split

Progress = Callable[[int, int, str], object]  # how many are done, of how many, and what is next

FOLDS = 5
INNER_FOLDS = 3  # for a threshold; a fit may have only four rows of a class
RAREST = 8  # 70% of 8 rows gives each fold one, and leaves two to test
SLOW = ("linear SVM", "RBF SVM", "KNN", "random forest")  # on many rows, these take minutes
SLOW_ROWS, FAST_ROWS, CELLS = 5_000, 100_000, 10_000_000
KEPT_CELLS = 500_000  # a table of up to this size keeps its prepared folds
Fold = tuple[Array, Array, Array, Array]  # X and y to fit on, then X and y to score
Folds = list[tuple[Array, Array]]  # the positions of the rows to fit on, and of those to score


class Refusal(TableError):
    """A guess leaves nothing to score. `overrule` holds the arguments of `Study` that undo it."""

    def __init__(self, message: str, **overrule: Any) -> None:
        super().__init__(message)
        self.overrule = overrule


class NothingToLearn(Refusal):
    """Every column was left out. Those in `prose` could serve as bags of words."""

    def __init__(self, features: Features) -> None:
        guessed = [name for names in features.guesses.values() for name in names]
        message = " ".join(["No column is left to learn from.", *features.notes])
        super().__init__(message, **({"keep": guessed} if guessed else {}))
        self.prose = features.prose


class TooFewGroups(Refusal):
    """No split keeps the groups whole and has every class on each side."""


class NoThreshold(ValueError):
    """The rows of a fit have too few groups for the threshold's own folds."""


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
    """A stratified split of a table that keeps groups whole, and the scores of recipes on it."""

    def __init__(
        self,
        dataset: Dataset,
        columns: Iterable[str] | None = None,
        metric: str = "accuracy",
        words: Iterable[str] = (),
        group: str | None = None,
        keep: Iterable[str] = (),
    ) -> None:
        """`words` names columns of free text. Each becomes a bag of words.

        `group` names the column that says which rows belong together: None is a guess, and
        `NO_GROUPS` is none. `keep` names columns to use although a guess would leave them out.
        """
        if metric not in METRICS:
            raise ValueError(f"No metric is called {metric!r}. Choose from: {', '.join(METRICS)}.")
        words, keep = list(dict.fromkeys(words)), list(keep)
        names = list(dict.fromkeys([*(dataset.X.columns if columns is None else columns), *words]))
        asked = [*names, *keep, *([group] if group else [])]
        if unknown := [str(name) for name in asked if name not in dataset.X.columns]:
            raise TableError(f"The table has no feature called {listed(unknown)}.")
        self.metric = metric
        self.y = _labels(dataset.y)
        self.classes = np.sort(self.y.unique().tolist()).tolist()
        whole = dataset.X.rename(columns=str).reset_index(drop=True)
        self.offered, self.groups = screen(whole, self.y, words, group, keep)
        table, self.features = whole[[str(name) for name in names]], self.offered
        if columns is not None:
            self.features = usable(table, words, keep, self.offered.left_out | self.offered.kept)
        self.notes = list(self.features.notes)
        if not self.features.columns:
            raise NothingToLearn(self.features)
        numbers = table[self.features.numeric].astype(float)
        if infinite := [name for name in numbers if np.isinf(numbers[name]).any()]:
            self.notes.append(f"Infinite values in {listed(infinite)} count as missing.")
            numbers = numbers.replace([np.inf, -np.inf], np.nan)
        text = table[self.features.categorical]
        bags = table[words].astype(str).where(table[words].notna(), "")
        self.X = pd.concat([numbers, text.astype(str).where(text.notna()), bags], axis=1)
        self._splits: dict[tuple[bytes, int], Folds] = {}
        self.grouping = ""  # the note on the groups
        train, test = self._split()
        self.X_train, self._X_test = self.X.iloc[train], self.X.iloc[test]
        self.y_train, self._y_test = self.y.iloc[train], self.y.iloc[test]
        self.width = numbers.shape[1] + sum(indicators(text[name]) for name in text)
        self.width += sum(self._words_in_a_row(table[name]) for name in words)
        # Of two classes, the rarer is the positive one; on a tie, the later.
        counts = np.bincount(self.codes(self.y_train))
        self.positive = int(np.flatnonzero(counts == counts.min())[-1])
        self.scorer = scorer(metric, len(self.classes), self.positive)
        if metric in RANKING and len(self.classes) > 2:
            self.notes.append(f"The {metric} is the mean over the classes, each against the rest.")
        elif metric == "average precision":
            name = quoted(self.classes[self.positive])
            self.notes.append(f"The average precision is that of {name}, as the positive class.")
        self._scores: dict[Recipe, Scores] = {}
        self._kept: dict[tuple[bool, int], list[Fold]] = {}
        if (share := self.shares(Recipe())[1]) < 1:
            self.notes.append(f"A final test uses a stratified {share:.0%} of the test rows.")

    def narrowed(self, rows: int) -> "Study":
        """The same study, on a stratified sample of about this many training rows."""
        if rows >= len(self.y_train):
            return self
        small = copy(self)
        small.X_train, small.y_train = sample(self.X_train, self.y_train, rows / len(self.y_train))
        small._scores, small._kept = {}, {}
        return small

    def codes(self, labels: Any) -> Array:
        """The labels as 0, 1, 2, …"""
        return np.searchsorted(self.classes, labels.tolist())

    def suited(self, recipe: Recipe) -> Recipe:
        """The settings that count on this table. Between bags of words, KNN takes the cosine."""
        return replace(recipe, p="cosine" if self.features.words else recipe.p).essentials()

    def classifier(self, recipe: Recipe) -> BaseEstimator:
        """The recipe's model for this table, before any tuning of its threshold."""
        model = self.suited(recipe).classifier()
        if recipe.model.endswith("SVM"):  # the limit holds for each pair of classes: share it out
            model.set_params(max_iter=SVM_STEPS // (len(self.classes) - 1))
        return model

    def pipeline(self, recipe: Recipe) -> Pipeline:
        """The recipe's pipeline for this table, not yet fitted. It takes the labels' `codes`."""
        return recipe.pipeline(self.features).set_params(model=self.model(recipe, self.y_train))

    def model(self, recipe: Recipe, y: pd.Series) -> Any:
        """The pipeline's last step, to be fitted on the rows that have these labels."""
        if not self.suited(recipe).threshold:
            return self.classifier(recipe)
        self.check_threshold()
        inner = self.folds(y, INNER_FOLDS) if self.groups else INNER_FOLDS
        if not inner:
            raise NoThreshold("A fold has too few groups")
        return TunedThresholdClassifierCV(self.classifier(recipe), scoring=self.scorer, cv=inner)

    def folds(self, y: pd.Series, most: int = FOLDS) -> Folds:
        """Of the rows that have these labels. Few groups give fewer folds, or none."""
        if not self.groups:
            return list(folds().split(y, y))
        if (key := (y.index.to_numpy().tobytes(), most)) not in self._splits:
            self._splits[key] = group_folds(y, self.groups.numbers, most)
        return self._splits[key]

    def report(self, keep: Callable[[list[str]], str], ungroup: str) -> list[str]:
        """The notes. Each guess ends with how to undo it, in the caller's words."""
        undo = {note: keep(names) for note, names in self.features.guesses.items()}
        undo[self.grouping] = ungroup
        return [f"{note} {undo.get(note, '')}".strip() for note in self.notes]

    def check_threshold(self) -> None:
        """Refuse, where a threshold cannot be tuned."""
        if len(self.classes) > 2:
            raise TableError(
                f"A threshold divides two classes, and this table has {len(self.classes)}. "
                "Weight the classes instead."
            )
        if self.metric in RANKING:
            raise TableError(
                f"No threshold changes the {self.metric}. To tune one, choose balanced accuracy, "
                "macro F1 or accuracy."
            )

    def shares(self, recipe: Recipe) -> tuple[float, float]:
        """The shares of the training and of the test rows that this recipe has time for."""
        most = rows = min(FAST_ROWS, CELLS // self.width)
        if recipe.model in SLOW:
            rows = min(most, int(SLOW_ROWS * np.clip(np.sqrt(30 / self.width), 0.4, 1)))
        if recipe.model == "linear SVM" and not recipe.scale:  # it will use every step it has
            rows = min(rows, SLOW_ROWS // 4)
        train, test = rows / len(self.y_train), most / len(self._y_test)
        return min(1.0, float(f"{train:.3g}")), min(1.0, float(f"{test:.3g}"))

    def validate(self, recipe: Recipe) -> Scores:
        """Cross-validation on the training rows. The result's recipe is what was run."""
        key = self.suited(recipe)
        if key not in self._scores:
            try:
                self._scores[key] = self._cross_validate(key)
            except ValueError as error:
                if not no_threshold(error):
                    raise
                plain = self.validate(replace(key, threshold=False))
                alike = "In a fold, all rows got the same score"
                why = error if isinstance(error, NoThreshold) else alike
                note = f"{why}, so the threshold was not tuned."
                self._scores[key] = replace(plain, note=f"{plain.note} {note}".strip())
        return self._scores[key]

    def knows(self, recipe: Recipe) -> bool:
        """Whether `validate` has its answer ready."""
        return self.suited(recipe) in self._scores

    def compare(
        self,
        scale: bool = True,
        progress: Progress | None = None,
        *,
        trees: bool = False,
        weighted: bool = False,
        threshold: bool = False,
    ) -> list[Scores]:
        """The baseline and the five models, or seven, with their default settings."""
        if threshold:
            self.check_threshold()
        models = MODELS + TREES if trees else MODELS
        shared = Recipe(scale=scale, weighted=weighted, threshold=threshold)
        return self._each([replace(shared, model=m) for m in models], progress)

    def grid(self, recipe: Recipe) -> list[Recipe]:
        """The recipe's grid, less what this table has too few rows for."""
        most = self.most_neighbours(replace(recipe, model="KNN"))
        grid = [each for each in recipe.grid() if each.model != "KNN" or each.k <= most]
        return list(dict.fromkeys(map(self.suited, grid)))

    def most_neighbours(self, recipe: Recipe) -> int:
        """The fewest rows that any fit in cross-validation is given."""
        y = self._training(recipe)[1]
        if self.groups:
            fits = [y.iloc[fit] for fit, _ in self.folds(y)]
            inner = [self.folds(each, INNER_FOLDS) for each in fits if recipe.threshold]
            sizes = [len(fit) for each in inner for fit, _ in each]
            return min([*sizes, *map(len, fits)], default=len(y))
        rows = len(y) * (FOLDS - 1) // FOLDS
        return rows * (INNER_FOLDS - 1) // INNER_FOLDS if recipe.threshold else rows

    def tune(self, recipe: Recipe, progress: Progress | None = None) -> list[Scores]:
        """A grid of settings for the recipe's model, best first. A tie goes to the smoother."""
        return best_first(self._each(self.grid(recipe), progress))

    def test(self, recipe: Recipe) -> float:
        """Fit on the training rows, and score the test rows."""
        recipe = self.validate(recipe).recipe if recipe.threshold else recipe
        X, y = self._training(recipe)
        _check_k(recipe, len(y))
        X_test, y_test = sample(self._X_test, self._y_test, self.shares(recipe)[1])
        with quietly():
            model = recipe.pipeline(self.features).set_params(model=self.model(recipe, y))
            model.fit(X, self.codes(y))
            return float(self.scorer(model, X_test, self.codes(y_test)))

    def _split(self) -> list[Array]:
        """The positions of the training rows and of the test rows."""
        y, groups = self.y, self.groups
        if not groups:
            return train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=0)
        spread = groups.numbers.groupby(y).nunique()
        if spread.min() >= FEWEST and self.folds(y, FEWEST):
            train, test = group_split(y, groups.numbers)
            if count := len(self.folds(y.iloc[train])):
                fewer = f", which allow only {count} folds" if count < FOLDS else ""
                self.grouping = (
                    f"Kept together in every split: {groups.what} ({groups.count:,} groups{fewer})."
                )
                self.notes.append(self.grouping)
                return [train, test]
        raise TooFewGroups(
            f"Too few groups to split: {groups.what} belong together, and "
            f"{quoted(spread.idxmin())} lies in only {spread.min()} of the {groups.count:,} "
            f"groups. Each class needs {FEWEST} or more, so that it can be scored on groups that "
            "the model has not seen. Add groups, or merge classes.",
            group=NO_GROUPS,
        )

    def _words_in_a_row(self, column: pd.Series) -> int:
        """On average. A sparse matrix costs what it holds, however many words there are."""
        counts = self.X_train[column.name].map(lambda text: len(re.findall(WORD, text)))
        if pd.api.types.is_numeric_dtype(column):
            raise TableError(f"{quoted(column.name)} holds numbers, so it is no bag of words.")
        if any(not counts.iloc[fit].any() for fit, _ in self.folds(self.y_train)):
            raise TableError(
                f"Too few rows of {quoted(column.name)} hold a word, of two letters or more."
            )
        return int(np.ceil(counts.mean()))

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
        if recipe.model == "KNN":
            _check_k(recipe, self.most_neighbours(recipe))
        if not (splits := self.folds(y)):
            raise TableError("A sample of the rows has too few groups to hold every class.")
        tables, each = [], np.zeros(len(splits))
        with quietly() as caught:
            prepared = self._prepared(recipe, X, self.codes(y), splits)
            for fold, (X_fit, y_fit, X_held, y_held) in enumerate(prepared):
                model = self.model(recipe, y.iloc[splits[fold][0]]).fit(X_fit, y_fit)
                tables.append(confusion(y_held, model.predict(X_held), len(self.classes)))
                if self.metric in RANKING:
                    each[fold] = self.scorer(model, X_held, y_held)
                else:
                    each[fold] = score(tables[-1], self.metric)
        notes = []
        if len(y) < len(self.y_train):
            total = len(self.y_train)
            notes.append(f"Used a stratified sample of {len(y):,} of the {total:,} training rows.")
        if any(issubclass(warning.category, ConvergenceWarning) for warning in caught):
            advice = "" if recipe.scale else " Scaling usually cures this."
            notes.append(f"The solver stopped at its step limit, before it converged.{advice}")
        mean, sd = float(each.mean()), float(each.std())
        return Scores(recipe, each, mean, sd, np.sum(tables, axis=0), len(y), " ".join(notes))

    def _prepared(self, recipe: Recipe, X: pd.DataFrame, y: Array, splits: Folds) -> Iterable[Fold]:
        """Each fold has its own imputer, encoder and scaler, so keeping them leaks nothing."""

        def prepared(fit: Array, held: Array) -> Fold:
            if recipe.model == "baseline":  # it never looks at the features
                return fit, y[fit], held, y[held]
            prepare = recipe.pipeline(self.features)["prepare"]
            X_fit = prepare.fit_transform(X.iloc[fit])
            return X_fit, y[fit], prepare.transform(X.iloc[held]), y[held]

        each = (prepared(*rows) for rows in splits)
        if recipe.model == "baseline" or len(y) * self.width > KEPT_CELLS:
            return each
        if (key := (recipe.scale, len(y))) not in self._kept:
            self._kept[key] = list(each)
        return self._kept[key]


def best_first(results: Iterable[Scores]) -> list[Scores]:
    """Those that tie keep their order."""
    return sorted(results, key=lambda scores: -round(scores.mean, 12))


def no_threshold(error: ValueError) -> bool:
    """Is this a refusal to tune a threshold: ours, or scikit-learn's if all scores are alike?"""
    return isinstance(error, NoThreshold) or "makes constant predictions" in str(error)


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


def _check_k(recipe: Recipe, rows: int) -> None:
    if recipe.model == "KNN" and recipe.k > rows:
        raise TableError(f"k is {recipe.k}, but there are only {rows} rows to be neighbours.")


@contextmanager
def quietly() -> Iterator[list[warnings.WarningMessage]]:
    """Collect warnings, and skip the checks that a recipe and its preparation have made already."""
    unchecked = config_context(skip_parameter_validation=True)
    with warnings.catch_warnings(record=True) as caught, unchecked:
        warnings.simplefilter("always")
        yield caught
