"""The regions of the learner's own KNN."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.datasets import make_blobs

from ... import datasets
from ...algorithms.knn import KNeighborsClassifier
from ...live.attempt import Attempt
from ...live.controls import Choice, Cloud, Control, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import (
    Array,
    Limits,
    centres,
    draw_image,
    draw_level,
    draw_path,
    draw_points,
    label_grid,
    style,
)
from ..common import data_axes
from . import scripts

VIEW: Limits = (-3.0, 3.0, -2.25, 2.25)
# So few queries and examples that a loop over every pair is quick enough.
ACROSS, UP = 36, 27
TILES = np.dstack(np.meshgrid(*centres(VIEW, ACROSS, UP))).reshape(-1, 2)
GHOST = style.Look(color="#a8a8a8", lw=2.5)
DIFFERS = style.WRONG | {"ms": 5, "mew": 1.1}


def _predict(X: Array, y: Array, queries: Array, k: int, p: float) -> Array:
    return KNeighborsClassifier(k, p).fit(X, y).predict(queries)


def your_vote(function: Callable[..., Any] = _predict) -> Panel:
    """Tiles coloured by the learner's `knn_predict`, under the library's boundary."""
    middles = [(-1.1, -0.6), (0, 1), (1.1, -0.6)]
    X, y = make_blobs(60, centers=middles, cluster_std=0.55, random_state=0)
    data = datasets.Data(X, y, X[:0], y[:0], class_names=("class 0", "class 1", "class 2"))
    attempt, tints = Attempt(function, _predict), np.array([style.tint(c, 0.3) for c in range(3)])

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        data_axes(ax, data, VIEW, [("the library's boundary", GHOST), ("yours differs", DIFFERS)])
        return ax

    def draw(ax: Axes, k: int, p: float, points: Cloud, draft: bool) -> Readout:
        X, y, k = points.X, points.y, min(k, len(points.y))
        model, queries = KNeighborsClassifier(k, p).fit(X, y), np.vstack([TILES, X])
        regions = label_grid(model.predict, VIEW, X, draft=draft)
        for label in (0, 1):
            draw_level(ax, 1.0 * (regions == label), 0.5, **GHOST)
        draw_points(ax, X, y, size=6.5)
        numbers = {
            "tiles that differ": "–",
            "your training accuracy": "–",
            "the library's accuracy": f"{model.score(X, y):.2f}",
        }
        yours, fault = attempt.run(lambda f: f(X, y, queries, k, p))
        if yours is not None and not np.isin(yours, y).all():
            stray = yours[~np.isin(yours, y)][0]
            fault = f"{attempt.name} returned {stray:g}, which is none of the labels 0, 1 and 2."
        elif yours is not None:
            tiles, own = np.split(yours.astype(int), [len(TILES)])
            shares = model.predict_proba(TILES)
            differs = shares[np.arange(len(TILES)), tiles] < shares.max(axis=1)
            draw_image(ax, tints, tiles.reshape(UP, ACROSS))
            draw_path(ax, TILES[differs], **DIFFERS)
            numbers["tiles that differ"] = f"{differs.sum()} of {len(TILES)}"
            numbers["your training accuracy"] = f"{np.mean(own == y):.2f}"
        note = "Each tile has your answer for its centre. In a tied vote, any tied class will do."
        return Readout(numbers, scripts.fit_line(k, p), "" if fault else note, fault)

    controls: dict[str, Control] = {
        "k": Slider("k", 1, 45, 15),
        "p": Choice("p", [1.0, 1.5, 2.0, 3.0, 5.0, 10.0], 2.0, slider=True),
        "points": Points(lambda: data),
    }
    alt = (
        "Three groups of points in a triangle. Grey lines show the library's boundaries, and your "
        "own function colours the tiles behind them."
    )

    def script(k: int, p: float, points: Cloud) -> str:
        yours = "" if panel.readout.alert else attempt.code()
        return scripts.your_vote(k, p, points, yours)

    panel = Panel(scenery, draw, controls, alt=alt, script=script)
    return panel
