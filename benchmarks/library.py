"""The library outside a browser: still plots, SVC.fit, the import, and KNN's memory."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn import linear_model, neighbors, svm
from sklearn.datasets import make_moons
from sklearn.inspection import DecisionBoundaryDisplay

import chapter3lib as c3

EVERYTHING = "import chapter3lib as c3; [getattr(c3, name) for name in c3.__all__]"
DEPENDENCIES = (
    "import anywidget, chardet, contourpy, ipywidgets, matplotlib.figure, "
    "matplotlib.backends.backend_agg, numpy, pandas, PIL.Image, scipy.ndimage, scipy.spatial, "
    "sklearn.datasets, sklearn.model_selection, threadpoolctl"
)


def in_turns(*jobs: Callable[[], Any], rounds: int) -> list[float]:
    """Each job's median time in ms. They take turns, after one round to warm up."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, kept in zip(jobs, times):
            began = perf_counter()
            job()
            kept.append(1000 * (perf_counter() - began))
    return [median(kept[1:]) for kept in times]


def regions() -> None:
    """Each plot is drawn to pixels, on a figure of the same size."""
    from mlxtend.plotting import plot_decision_regions as mlxtend_regions  # no other needs it

    plt.switch_backend("agg")
    data = c3.datasets.moons()

    def drawn(plot: Callable[..., Any], model: Any) -> None:
        figure, ax = plt.subplots(figsize=(6.2, 4.2))
        plot(model, ax)
        figure.canvas.draw()
        plt.close(figure)

    def scikit_learns(model: Any, ax: Any) -> None:
        DecisionBoundaryDisplay.from_estimator(
            model, data.X, grid_resolution=384, response_method="predict", ax=ax
        )
        ax.scatter(*data.X.T, c=data.y)

    plots = [
        lambda model, ax: c3.plot_decision_regions(model, data.X, data.y, ax=ax),
        scikit_learns,
        lambda model, ax: mlxtend_regions(data.X, data.y, model, ax=ax),
    ]
    print("| Model | Ours, ms | `DecisionBoundaryDisplay`, ms | Ratio | mlxtend, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    for model in (svm.SVC(), neighbors.KNeighborsClassifier(), linear_model.LogisticRegression()):
        model.fit(data.X, data.y)
        ours, *others = in_turns(*(partial(drawn, plot, model) for plot in plots), rounds=7)
        cells = " | ".join(f"{ms:.0f} | {ms / ours:.1f}×" for ms in others)
        print(f"| `{type(model).__name__}` | {ours:.0f} | {cells} |", flush=True)


def fit() -> None:
    print("| Rows | C | Ours, ms | scikit-learn, ms | Ratio | Dual objectives differ by |")
    print("|---|---|---|---|---|---|")
    for n in (200, 2000):
        X, y = make_moons(n, noise=0.3, random_state=0)
        for C in (1, 100):
            ours, theirs = c3.SVC(C=C, gamma=1), svm.SVC(C=C, gamma=1)
            mine, other = in_turns(partial(ours.fit, X, y), partial(theirs.fit, X, y), rounds=11)
            gap = abs(_dual(ours) / _dual(theirs) - 1)
            print(f"| {n} | {C} | {mine:.1f} | {other:.1f} | {mine / other:.1f}× | {gap:.0e} |")


def _dual(model: Any) -> float:
    beta, vectors = model.dual_coef_[0], model.support_vectors_
    G = np.exp(-model.gamma * np.sum((vectors[:, None] - vectors) ** 2, axis=2))
    return float(np.abs(beta).sum() - beta @ G @ beta / 2)


def importing() -> None:
    """Each in a new Python."""
    lines = {
        "its dependencies": DEPENDENCIES,
        "`import chapter3lib`": "import chapter3lib",
        "the same, and every public name loaded": EVERYTHING,
    }
    runs = (partial(subprocess.check_call, [sys.executable, "-c", line]) for line in lines.values())
    times = in_turns(*runs, rounds=7)
    print("| Import | ms | Ratio |\n|---|---|---|")
    for name, ms in zip(lines, times):
        print(f"| {name} | {ms:.0f} | {ms / times[0]:.2f}× |")


def grid_memory() -> None:
    """The most that NumPy and Python hold at once while KNN labels a 200 × 200 grid."""
    spots = np.random.RandomState(0).uniform(-2, 3, (200 * 200, 2))
    print("| Rows | Peak, MB | All distances at once would take, MB |\n|---|---|---|")
    for n in (200, 2000, 20_000):
        model = c3.KNeighborsClassifier(algorithm="brute")
        model.fit(*make_moons(n, noise=0.3, random_state=0))
        tracemalloc.start()
        model.predict(spots)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {n} | {peak / 1e6:.0f} | {8 * n * len(spots) / 1e6:.0f} |", flush=True)
