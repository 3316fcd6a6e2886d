"""Cross-validation that keeps up with a slider: each fold is prepared once, and kept."""

import warnings
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from ..datasets import folds
from ..live.controls import Control, LogSlider, Slider
from ..plotting.style import Array
from ..tables.features import indicators
from ..tables.recipes import Recipe
from ..tables.study import Scores, Study, sample
from .your_own_data_quick import predict

ROWS, CELLS = 700, 30_000  # the most that a live panel fits a model on


def sliders() -> dict[str, Control]:
    """γ is a multiple of scikit-learn's "scale", so that one range suits every table."""
    return {
        "C": LogSlider("C", 0.001, 100, 1, 0.125),
        "gamma": LogSlider("γ ÷ default", 0.01, 100, 1, 0.125),
        "k": Slider("k", 1, 51, 5, 2),
        "p": Slider("p", 1, 4, 2, 0.5),
    }


class Live:
    """The training rows, or a stratified sample of them, with the labels as 0, 1, 2, …"""

    def __init__(self, study: Study, scale: bool) -> None:
        self.study, self.scale, total = study, scale, len(study.y_train)
        text = study.X_train[study.features.categorical]
        width = len(study.features.numeric) + sum(indicators(text[name]) for name in text)
        share = min(1, max(100, min(ROWS, CELLS // width)) / total)
        self.X, labels = sample(study.X_train, study.y_train, share)
        self.y = np.searchsorted(study.classes, labels.tolist())
        self.names = [str(name) for name in study.classes]
        sampled = f"A stratified sample of {len(self.y):,} of the {total:,} training rows. "
        self.note = sampled * (len(self.y) < total)
        self.prepare = study.pipeline(Recipe(scale=scale))["prepare"]
        self.prepared: Array = self.prepare.fit_transform(self.X)
        self._folds: list[tuple[Array, Array, Array, Array]] = []
        self._scores: dict[Recipe, Scores] = {}

    def recipe(self, model: str, C: float, gamma: float, k: int, p: float) -> Recipe:
        """What the sliders stand for. k cannot exceed the rows that a fold is fitted on."""
        default = 1 / (self.prepared.shape[1] * self.prepared.var() or 1)
        own = "scale" if gamma == 1 else float(f"{gamma * default:.3g}")
        return Recipe(model, self.scale, C, own, min(k, len(self.y) * 4 // 5), p).essentials()

    def telling(self) -> list[str]:
        """The features, led by the numbers whose variance the classes account for best."""
        features = self.study.features
        numbers = self.X[features.numeric]
        shares = numbers.groupby(self.y).transform("mean").var() / numbers.var()
        return [*shares.sort_values(ascending=False, kind="stable").index, *features.categorical]

    def fit(self, recipe: Recipe, X: Array, y: Array) -> tuple[Any, str]:
        """The fitted classifier, and a remark if its solver gave up."""
        unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
        with warnings.catch_warnings(record=True) as caught, unchecked:
            warnings.simplefilter("always")
            model = self.study.pipeline(recipe)["model"].fit(X, y)
        stopped = any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
        return model, f"The {recipe.model} did not converge." * stopped

    def knows(self, recipe: Recipe) -> bool:
        """Whether `validate` has its answer ready."""
        return recipe in self._scores

    def validate(self, recipe: Recipe) -> Scores:
        """`Study.validate`, without preparing the folds again."""
        if recipe not in self._scores:
            count, tables, note = len(self.names), [], ""
            for X, y, X_held, y_held in self._prepared_folds():
                model, remark = self.fit(recipe, X, y)
                pairs, note = count * y_held + predict(model, X, y, X_held), note or remark
                tables.append(np.bincount(pairs, minlength=count**2).reshape(count, count))
            each = np.array([score(table, self.study.metric) for table in tables])
            self._scores[recipe] = Scores(
                recipe, each, each.mean(), each.std(), np.sum(tables, axis=0), len(self.y), note
            )
        return self._scores[recipe]

    def _prepared_folds(self) -> list[tuple[Array, Array, Array, Array]]:
        """Each fold has its own imputer, encoder and scaler, so keeping them leaks nothing."""
        if not self._folds:
            for fit, held in folds().split(self.X, self.y):
                prepare = clone(self.prepare)
                X = prepare.fit_transform(self.X.iloc[fit])
                X_held = prepare.transform(self.X.iloc[held])
                self._folds.append((X, self.y[fit], X_held, self.y[held]))
        return self._folds


live_for = lru_cache(maxsize=1)(Live)  # the lesson's two panels share one


def baseline_score(study: Study) -> float:
    """The majority baseline's CV score. It never looks at the features, so none are prepared."""
    _, labels = sample(study.X_train, study.y_train, study.shares(Recipe("baseline"))[0])
    y, scores = np.searchsorted(study.classes, labels.tolist()), []
    for fit, held in folds().split(y, y):
        confusion = np.zeros((len(study.classes),) * 2)
        confusion[:, np.bincount(y[fit]).argmax()] = np.bincount(y[held])
        scores.append(score(confusion, study.metric))
    return float(np.mean(scores))


def score(confusion: Array, metric: str) -> float:
    """A metric from a confusion matrix, which has a row for each true class."""
    right, true, named = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    if metric == "accuracy":
        return float(right.sum() / true.sum())
    return float(
        np.mean(right / true if metric == "balanced accuracy" else 2 * right / (true + named))
    )
