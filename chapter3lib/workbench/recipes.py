"""The models to compare, each as a scikit-learn pipeline that prepares its own data."""

from dataclasses import dataclass, replace
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from .features import CATEGORIES, Features

MODELS = ("baseline", "perceptron", "logistic regression", "linear SVM", "RBF SVM", "KNN")
TREES = ("decision tree", "random forest")  # rivals that join in when they are asked for
# The settings that each model listens to.
SETTINGS: dict[str, tuple[str, ...]] = {
    "baseline": (),
    "perceptron": (),
    "logistic regression": ("C",),
    "linear SVM": ("C",),
    "RBF SVM": ("C", "gamma"),
    "KNN": ("k", "p"),
    "decision tree": ("depth",),
    "random forest": ("depth",),
}
SVM_STEPS = 300_000  # without a limit, a linear SVM on unscaled features can run for hours


@dataclass(frozen=True)
class Recipe:
    """A model and its settings. A model ignores the settings of the others."""

    model: str = "logistic regression"
    scale: bool = True
    C: float = 1.0
    gamma: float | str = "scale"
    k: int = 5
    p: float | str = 2  # or "cosine"
    depth: int | None = None
    weighted: bool = False  # each class has the same total weight
    threshold: bool = False  # tuned by a cross-validation of its own, inside each fit

    def __post_init__(self) -> None:
        if self.model not in SETTINGS:
            raise ValueError(
                f"No model is called {self.model!r}. Choose from: {', '.join(SETTINGS)}."
            )
        if not self.C > 0:
            raise ValueError(f"C must be above 0, not {self.C}.")
        if not (self.gamma in ("scale", "auto") if isinstance(self.gamma, str) else self.gamma > 0):
            raise ValueError(f"gamma must be above 0, or 'scale', not {self.gamma!r}.")
        if not (self.k >= 1 and self.k % 1 == 0):
            raise ValueError(f"k must be a whole number from 1 up, not {self.k}.")
        if not (self.p == "cosine" if isinstance(self.p, str) else self.p >= 1):
            raise ValueError(f"p must be at least 1, not {self.p}.")
        if self.depth is not None and not (self.depth >= 1 and self.depth % 1 == 0):
            raise ValueError(f"depth must be a whole number from 1 up, or None, not {self.depth}.")

    def essentials(self) -> "Recipe":
        """The same recipe, with the settings that its model ignores at their defaults."""
        settings = {name: getattr(self, name) for name in SETTINGS[self.model]}
        settings["weighted"] = self.weighted and self.model not in ("baseline", "KNN")
        settings["threshold"] = self.threshold and self.model != "baseline"
        return Recipe(self.model, self.scale, **settings)

    def classifier(self) -> BaseEstimator:
        """The model itself. `Study.pipeline` adds the tuning of its threshold."""
        C = float(self.C)
        weights: dict[str, Any] = {"class_weight": "balanced" if self.weighted else None}
        match self.model:
            case "baseline":
                return DummyClassifier(strategy="most_frequent")
            case "perceptron":
                return Perceptron(**weights)
            case "logistic regression":
                return LogisticRegression(C=C, max_iter=1000, **weights)
            case "linear SVM":
                return SVC(kernel="linear", C=C, max_iter=SVM_STEPS, **weights)
            case "RBF SVM":
                gamma = self.gamma if isinstance(self.gamma, str) else float(self.gamma)
                return SVC(C=C, gamma=gamma, max_iter=SVM_STEPS, **weights)
            case "decision tree":
                return DecisionTreeClassifier(max_depth=self.depth, random_state=0, **weights)
            case "random forest":
                return RandomForestClassifier(max_depth=self.depth, random_state=0, **weights)
            case "KNN" if self.p == "cosine":
                return KNeighborsClassifier(n_neighbors=int(self.k), metric="cosine")
            case _:
                p = int(self.p) if self.p in (1, 2) else float(self.p)
                return KNeighborsClassifier(n_neighbors=int(self.k), p=p)

    def pipeline(self, features: Features) -> Pipeline:
        """Gaps in numbers get the median; in text, a gap is one more category."""
        fill = SimpleImputer(strategy="median", keep_empty_features=True)
        numbers = make_pipeline(fill, StandardScaler()) if self.scale else make_pipeline(fill)
        text = OneHotEncoder(
            handle_unknown="infrequent_if_exist", max_categories=CATEGORIES, sparse_output=False
        )
        parts: list[tuple] = [
            ("numbers", numbers, features.numeric),
            ("text", text, features.categorical),
        ]
        for i, name in enumerate(features.words):
            parts.append((f"words{i}", CountVectorizer(binary=True, dtype=float), name))
        prepare = ColumnTransformer(parts, sparse_threshold=1)  # a bag of words stays sparse
        return Pipeline([("prepare", prepare), ("model", self.classifier())])

    def grid(self) -> list["Recipe"]:
        """Settings worth trying for this model, the smoother boundaries first."""
        match self.model:
            case "logistic regression" | "linear SVM":
                return [replace(self, C=C) for C in (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)]
            case "RBF SVM":
                gammas: list[float | str] = [0.001, 0.01, "scale", 0.1, 1.0]
                return [
                    replace(self, C=C, gamma=g) for C in (0.1, 1.0, 10.0, 100.0) for g in gammas
                ]
            case "KNN":
                return [replace(self, k=k, p=p) for k in (25, 15, 9, 5, 3, 1) for p in (2, 1)]
            case "decision tree":
                return [replace(self, depth=depth) for depth in (1, 2, 3, 5, 8, None)]
            case "random forest":
                return [replace(self, depth=depth) for depth in (4, 8, None)]
            case _:
                return [self]
