"""The course's data. Every set is the same on every run; `data/README.md` has the credits.

Only `diabetes`, `sms` and `folds` need scikit-learn. The others also load in the web edition.
"""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._files import shipped

if TYPE_CHECKING:
    from sklearn.model_selection import StratifiedKFold

__all__ = [
    "diabetes",
    "easy_pair",
    "folds",
    "hard_pair",
    "iris",
    "moons",
    "penguins_file",
    "rings",
    "sms",
    "spiky",
    "widths",
    "xor",
]

Array = NDArray[Any]
SPECIES = ("setosa", "versicolor", "virginica")


@dataclass(frozen=True, eq=False)
class Data:
    """Training rows X with labels y, test rows, and the names to put on a plot.

    Labels are whole numbers, and `class_names[label]` names one. A species has the same label,
    and so the same colour and marker, in every set that holds it.
    """

    X: Array
    y: Array
    X_test: Array
    y_test: Array
    feature_names: tuple[str, ...] = ("x₁", "x₂")
    class_names: tuple[str, ...] = ("class 0", "class 1")

    @property
    def t(self) -> Array:
        """The training labels of a two-class set as −1 and +1. The later class is positive."""
        return np.where(self.y == self.y.max(), 1, -1)

    @property
    def names(self) -> dict[str, Any]:
        """For `plot_decision_regions(model, data.X, data.y, **data.names)`."""
        return {"feature_names": self.feature_names, "class_names": self.class_names}

    def __repr__(self) -> str:
        names = ", ".join(self.class_names[label] for label in np.unique(self.y))
        return f"<{len(self.y)} training and {len(self.y_test)} test rows of {names}>"


@dataclass(frozen=True, eq=False, repr=False)
class Texts(Data):
    """X and X_test are sparse: a row for each message, with a 1 for each word that it holds."""

    messages: tuple[str, ...] = ()
    messages_test: tuple[str, ...] = ()
    vectorizer: Any = None  # `vectorizer.transform(["a new message"])` makes its row


def iris() -> Data:
    """Petal length and width of three species, split 70/30, standardized on the training rows."""
    X, y = _petals()
    # The same rows as from scikit-learn's `train_test_split(X, y, test_size=0.3, random_state=0)`.
    test, train = np.split(np.random.RandomState(0).permutation(150), [45])
    X = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    names = ("petal length (standardized)", "petal width (standardized)")
    return Data(X[train], y[train], X[test], y[test], names, SPECIES)


def easy_pair() -> Data:
    """Setosa and versicolor, from `iris()`. A line separates them."""
    return _without(iris(), 2)


def hard_pair() -> Data:
    """Versicolor and virginica, from `iris()`. They overlap."""
    return _without(iris(), 0)


def widths() -> Data:
    """The petal width in cm of all 100 versicolor and virginica flowers. No test rows."""
    X, y = _petals()
    X, y = X[y > 0, 1:], y[y > 0]
    return Data(X, y, X[:0], y[:0], ("petal width (cm)",), SPECIES)


def xor() -> Data:
    """200 normal points, of class 1 where the two signs differ; 2,000 more for testing."""

    def sample(n: int, seed: int) -> tuple[Array, Array]:
        X = np.random.RandomState(seed).randn(n, 2)
        return X, (X[:, 0] * X[:, 1] < 0).astype(int)

    return Data(*sample(200, 0), *sample(2000, 1))


def rings() -> Data:
    """200 points on two noisy circles, class 1 inside; 2,000 more for testing."""

    def sample(n: int, seed: int) -> tuple[Array, Array]:
        circle = _on_circle(np.linspace(0, 2 * np.pi, n // 2, endpoint=False))
        return _noisy(circle, 0.4 * circle, 0.08, seed)

    return Data(*sample(200, 0), *sample(2000, 1))


def moons() -> Data:
    """200 points on two noisy, interlocking half-circles; 2,000 more for testing."""

    def sample(n: int, seed: int) -> tuple[Array, Array]:
        upper = _on_circle(np.linspace(0, np.pi, n // 2))
        return _noisy(upper, 1 - upper - [0, 0.5], 0.3, seed)

    return Data(*sample(200, 0), *sample(2000, 1))


def spiky(seed: int = 0, share: float = 0.1) -> Data:
    """600 rows of 20 features N(y, 1), split 70/30. A `share` of entries get N(0, 10²) added."""
    random = np.random.RandomState(seed)
    y = random.randint(2, size=600)
    X = random.randn(600, 20) + y[:, None]
    X += (random.rand(600, 20) < share) * random.randn(600, 20) * 10
    names = tuple(f"feature {j + 1}" for j in range(20))
    return Data(X[:420], y[:420], X[420:], y[420:], names)


def diabetes() -> Data:
    """442 patients, in the original units. No test rows.

    Class 1 is the tenth whose disease had advanced most a year later: 47 patients, with the ties.
    """
    from sklearn.datasets import load_diabetes

    data = load_diabetes(scaled=False)
    X, y = data.data, (data.target >= np.quantile(data.target, 0.9)).astype(int)
    return Data(X, y, X[:0], y[:0], tuple(data.feature_names), ("the rest", "worst tenth"))


def sms(repeats: bool = False) -> Texts:
    """Text messages as bags of words, split 70/30; spam is class 1. `repeats` keeps the copies."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.model_selection import train_test_split

    with open(shipped("data") / "sms_spam.csv", encoding="utf-8", newline="") as file:
        rows = [(row["message"], row["label"]) for row in csv.DictReader(file)]
    messages, labels = zip(*(rows if repeats else dict.fromkeys(rows)))
    y = (np.array(labels) == "spam").astype(int)
    train, test, y, y_test = train_test_split(
        messages, y, test_size=0.3, random_state=0, stratify=y
    )
    vectorizer = CountVectorizer(binary=True)
    X, X_test = vectorizer.fit_transform(train).sorted_indices(), vectorizer.transform(test)
    words = tuple(vectorizer.get_feature_names_out())
    return Texts(
        X, y, X_test, y_test, words, ("ham", "spam"), tuple(train), tuple(test), vectorizer
    )


def penguins_file(raw: bool = False) -> Path:
    """A CSV file to practise on. The `raw` one also has identifiers, dates and comments."""
    return shipped("data") / ("penguins_raw.csv" if raw else "penguins.csv")


def folds() -> "StratifiedKFold":
    """The course's cross-validation: five stratified, shuffled folds."""
    from sklearn.model_selection import StratifiedKFold

    return StratifiedKFold(5, shuffle=True, random_state=0)


def _petals() -> tuple[Array, Array]:
    """The petal length and width in cm of all 150 flowers, and their species."""
    table = np.loadtxt(shipped("data") / "iris_petals.csv", delimiter=",", skiprows=1)
    return table[:, :2], table[:, 2].astype(int)


def _on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _noisy(first: Array, second: Array, noise: float, seed: int) -> tuple[Array, Array]:
    """Two classes' points, shuffled and then moved at random, as in scikit-learn's `make_moons`."""
    X, y = np.vstack([first, second]), np.repeat([0, 1], [len(first), len(second)])
    random = np.random.RandomState(seed)
    order = random.permutation(len(y))
    return X[order] + random.normal(scale=noise, size=X.shape), y[order]


def _without(data: Data, label: int) -> Data:
    train, test = data.y != label, data.y_test != label
    return replace(
        data, X=data.X[train], y=data.y[train], X_test=data.X_test[test], y_test=data.y_test[test]
    )
