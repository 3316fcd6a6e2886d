"""What both of notebook 15's panels work on: their sliders, and few enough rows for a drag."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...live.controls import Control, LogSlider, Slider
from ..forms.bench import Bench
from ..recipes import Recipe
from ..validation import Study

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

    def __init__(self, study: Study, base: Recipe) -> None:
        """`base` holds the settings that all the models share."""
        rows = max(100, min(ROWS, CELLS // study.width))
        self.study, self.base = study.narrowed(rows), base
        self.X, self.y = self.study.X_train, study.codes(self.study.y_train)
        total = len(study.y_train)
        self.share = min(1, rows / total)
        self.names = [str(name) for name in study.classes]
        sampled = f"A stratified sample of {len(self.y):,} of {total:,} training rows. "
        self.note = sampled if len(self.y) < total else ""
        self.prepare = base.pipeline(study.features)["prepare"]
        self.prepared: Any = self.prepare.fit_transform(self.X)
        X = self.prepared  # sparse, if it holds a bag of words
        variance = X.power(2).mean() - X.mean() ** 2 if study.features.words else X.var()
        self._gamma = 1 / (X.shape[1] * variance or 1)
        self._most_k = self.study.most_neighbours(replace(base, model="KNN"))

    def recipe(
        self, model: str, C: float = 1, gamma: float = 1, k: int = 5, p: float = 2
    ) -> Recipe:
        """What the sliders stand for. k cannot exceed the rows that a fold is fitted on."""
        own = "scale" if gamma == 1 else float(f"{gamma * self._gamma:.3g}")
        settings: dict[str, Any] = {"C": C, "gamma": own, "k": min(k, self._most_k), "p": p}
        return self.study.suited(replace(self.base, model=model, **settings))

    def is_quick(self, recipe: Recipe) -> bool:
        """Is there time to cross-validate it for a moving hand? By its settings, not by a clock
        or by what is at hand, since a draft must be the same whichever way the learner came."""
        linear = recipe.model in ("logistic regression", "linear SVM")
        stalls = (linear and not recipe.scale) or (recipe.model == "linear SVM" and recipe.C > 1)
        return not (stalls or recipe.threshold) and recipe.p in (1, 2, "cosine")

    def telling(self) -> list[str]:
        """The features, led by the numbers whose variance the classes account for best."""
        features = self.study.features
        numbers = self.X[features.numeric]
        shares = numbers.groupby(self.y).transform("mean").var() / numbers.var()
        return [*shares.sort_values(ascending=False, kind="stable").index, *features.categorical]


_live = lru_cache(maxsize=1)(Live)


def live_for(bench: Bench) -> Live:
    """The lesson's two panels share one."""
    return _live(bench.study, bench.table.recipe("baseline"))
