"""An RBF SVM's scores and accuracies, quickly enough for a drag."""

from functools import cache

import numpy as np
from sklearn import svm
from sklearn.model_selection import GridSearchCV

from .. import datasets
from ..algorithms.kernels import rbf
from ..algorithms.svc import SVC
from ..algorithms.voting import tally, winners
from ..plotting.grid import centres
from ..plotting.style import Array, Limits

SETS = {"XOR": datasets.xor, "Iris": datasets.iris}
GAMMAS, CS = np.logspace(-3, 3, 7), np.logspace(-2, 4, 7)


@cache
def cv_scores(data: str) -> Array:
    """Mean accuracy over the course's folds: one row per C, one column per γ."""
    points = SETS[data]()
    search = GridSearchCV(svm.SVC(), {"C": CS, "gamma": GAMMAS}, cv=datasets.folds(), refit=False)
    scores = search.fit(points.X, points.y).cv_results_["mean_test_score"]
    return np.reshape(scores, (len(CS), len(GAMMAS)))


def rough_predictions(model: SVC, distances: Array) -> Array:
    """`model.predict` in single precision, from squared distances that are already known."""
    K = distances[model.support_] * np.float32(-model.gamma_)
    np.exp(K.clip(-60, 0, out=K), out=K)
    return classes_from(model, [beta.astype(np.float32) @ K + b for beta, b in model.machines()])


def classes_from(model: SVC, z: list[Array]) -> Array:
    """The predicted classes, from the scores of each of the model's machines."""
    M, scores = len(model.classes_), np.reshape(z, (len(z), -1)).T
    return model.classes_[winners(scores[:, 0] if M == 2 else tally(scores, M))]


def bumps_on_grid(limits: Limits, cells: int, peaks: Array, heights: Array, gamma: float) -> Array:
    """Σ heightᵢ·K(peakᵢ, x) on a grid. K is a factor in x₁ times one in x₂: one matrix product."""
    across, up = (
        rbf(axis[:, None], peaks[:, [j]], gamma) for j, axis in enumerate(centres(limits, cells))
    )
    return (up * heights) @ across.T
