"""The C, γ, k and p pictures as notebooks usually make them.

That is `interact`, scikit-learn, a mesh of step 0.02 and `contourf`. Each draws what its panel
draws, over the same view and at the same size, and prints the same scores.
"""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatLogSlider, FloatSlider, IntSlider, SelectionSlider, interact
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from chapter3lib import datasets
from chapter3lib.panels import knn, rbf_gamma, slack


def linear_C() -> None:
    data = datasets.hard_pair()

    @interact(C=FloatLogSlider(1, min=-3, max=3, step=0.05))
    def draw(C: float) -> None:
        model = SVC(C=C, kernel="linear").fit(data.X, data.y)
        side = _regions(model, data, slack.VIEWS["hard pair"])
        tz = data.t * model.decision_function(data.X)
        side.plot([-2, 1, 4], [3, 0, 0])
        side.scatter(tz, np.maximum(0, 1 - tz), c=data.y)
        side.set(xlim=(-2, 4), xlabel="t·z", ylabel="slack")
        _show(model, data)


def rbf_C() -> None:
    data = datasets.xor()
    interact(lambda C: _rbf(data, 1, C), C=FloatLogSlider(1, min=-2, max=4, step=0.05))


def gamma() -> None:
    data = datasets.xor()
    interact(lambda gamma: _rbf(data, gamma, 1), gamma=FloatLogSlider(1, min=-3, max=3, step=0.05))


def point(row: int) -> None:
    """A notebook cannot drag a point, so a slider moves it. Only the regions are drawn."""
    data = datasets.xor()

    @interact(x=FloatSlider(data.X[row, 0], min=-3, max=3, step=0.02))
    def draw(x: float) -> None:
        data.X[row, 0] = x
        model = SVC(C=1, gamma=1).fit(data.X, data.y)
        _draw_regions(plt.subplots(figsize=(5.1, 5.1))[1], model, data, rbf_gamma.VIEWS["XOR"])
        _show(model, data)


def k() -> None:
    data = datasets.moons()
    interact(lambda k: _knn(data, k, 2), k=IntSlider(1, 1, knn.MOST_K))


def p() -> None:
    data = datasets.moons()
    interact(lambda p: _knn(data, 15, p), p=SelectionSlider(options=knn.ORDERS, value=2))


def _rbf(data: datasets.Data, gamma: float, C: float) -> None:
    model = SVC(C=C, gamma=gamma).fit(data.X, data.y)
    side = _regions(model, data, rbf_gamma.VIEWS["XOR"])
    plt.colorbar(side.imshow(rbf_kernel(data.X[data.y.argsort()], gamma=gamma)))
    side.set(xticks=[], yticks=[], title="Gram matrix")
    _show(model, data)


def _knn(data: datasets.Data, k: int, p: float) -> None:
    model = KNeighborsClassifier(k, p=p).fit(data.X, data.y)
    side = _regions(model, data, knn.MOONS_VIEW)
    chosen = model.kneighbors([[1.5, 0.7]])[1][0]
    side.figure.axes[0].scatter(*data.X[chosen].T, s=100, facecolors="none", edgecolors="k")
    side.bar(data.class_names, np.bincount(data.y[chosen], minlength=2) / k)
    _show(model, data)


def _regions(model: Any, data: datasets.Data, view: tuple[float, ...]) -> Any:
    """Draws the left half. Returns the right half's axes."""
    _, (ax, side) = plt.subplots(1, 2, figsize=(8.2, 5.1), width_ratios=[2, 1])
    _draw_regions(ax, model, data, view)
    return side


def _draw_regions(ax: Any, model: Any, data: datasets.Data, view: tuple[float, ...]) -> None:
    """With one pass over the mesh."""
    xs, ys = np.meshgrid(np.arange(view[0], view[1], 0.02), np.arange(view[2], view[3], 0.02))
    spots = np.c_[xs.ravel(), ys.ravel()]
    if isinstance(model, SVC):
        z = model.decision_function(spots).reshape(xs.shape)
        ax.contourf(xs, ys, z > 0, alpha=0.3)
        ax.contour(xs, ys, z, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
        ax.scatter(*model.support_vectors_.T, s=100, facecolors="none", edgecolors="k")
    else:
        ax.contourf(xs, ys, model.predict(spots).reshape(xs.shape), alpha=0.3)
    for label in np.unique(data.y):
        ax.scatter(*data.X[data.y == label].T, label=data.class_names[label])
    ax.set(xlim=view[:2], ylim=view[2:], xlabel=data.feature_names[0], ylabel=data.feature_names[1])
    ax.legend(loc="upper left")


def _show(model: Any, data: datasets.Data) -> None:
    print(model.score(data.X, data.y), model.score(data.X_test, data.y_test))
    plt.show()
