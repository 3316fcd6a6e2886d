"""`explore` on more and more points."""

from itertools import product
from statistics import median
from time import perf_counter

from sklearn import datasets, neighbors

import chapter3lib as c3

from .timing import latency, notebook_of, slider_in

SETUP = """import chapter3lib as c3
from sklearn import datasets, neighbors, svm
def moons(n): return datasets.make_moons(n, noise=0.3, random_state=0)"""
MODELS = {
    "c3.SVC()": "C=(0.01, 100)",
    "svm.SVC()": "C=(0.01, 100)",
    "c3.KNeighborsClassifier()": "n_neighbors=(1, 50)",
    "neighbors.KNeighborsClassifier()": "n_neighbors=(1, 50)",
}
SIZES = ((200, 2000), (2000, 2000), (20_000, 2000), (20_000, None))  # points, and max_rows


def explore() -> None:
    cells = [
        f"c3.explore({model}, *moons({n}), max_rows={most}, {MODELS[model]})"
        for model, (n, most) in product(MODELS, SIZES)
    ]
    print("| Input to picture, ms | 200 | 2,000 | 20,000 | 20,000 with `max_rows=None` |")
    print("|---|---|---|---|---|")
    with notebook_of([SETUP, *cells], ahead=False) as (notebook, _):
        for row, model in enumerate(MODELS):
            indices = range(1 + row * len(SIZES), 1 + (row + 1) * len(SIZES))
            times = [
                latency(notebook.page, slider_in(notebook, i), 3, inwards=True) for i in indices
            ]
            print(f"| `{model}` |", " | ".join(f"{ms:.0f}" for ms in times), "|", flush=True)


def explore_knn() -> None:
    """The kernel's work for KNN, by turns with scikit-learn's: medians of five, as ms."""
    print("| Data | Step | Ours, ms | scikit-learn's, ms | Ratio |\n|---|---|---|---|---|")
    for name, data, features in [
        ("2,000 moons", datasets.make_moons(2000, noise=0.3, random_state=0), None),
        ('the digits, `features="pca"`', datasets.load_digits(return_X_y=True), "pca"),
    ]:
        runs = []
        for model in [c3.KNeighborsClassifier(), neighbors.KNeighborsClassifier()] * 5:
            began = perf_counter()
            panel = c3.explore(model, *data, features=features, n_neighbors=(1, 50))
            opened = perf_counter()
            for k in range(2, 51, 8):
                panel.change({"n_neighbors": k}, draft=True)
            runs.append((1000 * (opened - began), 1000 * (perf_counter() - opened) / 7))
        ours, theirs = (map(median, zip(*runs[first::2])) for first in (0, 1))
        for step, mine, other in zip(("opening", "a step of k"), ours, theirs):
            print(f"| {name} | {step} | {mine:.0f} | {other:.0f} | {mine / other:.1f}× |")
