"""Panels for notebook 14: k nearest neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .. import datasets
from ..algorithms.kdtree import KDTree, Split
from ..algorithms.minkowski import among_nearest, minkowski
from ..live.controls import Choice, Cloud, Control, Handle, Points, Slider, Switch
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.grid import label_grid
from ..plotting.lines import circle, draw_path
from ..plotting.points import draw_points, draw_rings
from ..plotting.regions import draw_regions
from ..plotting.style import Array, Limits
from .common import IRIS_VIEW, data_axes
from .knn_votes import Queries, count_votes, predict_on_grid

__all__ = ["neighbours", "spikes", "tree_search", "unit_ball"]

MOONS_VIEW: Limits = (-2.0, 3.0, -1.5, 2.0)
SETS = {"Moons": datasets.moons, "Iris": datasets.iris}
VIEWS = {"Moons": MOONS_VIEW, "Iris": (-2.4, 2.6, -1.75, 1.95)}
ORDERS = [
    *(tenths / 10 for tenths in range(10, 21)),
    2.25,
    2.5,
    3.0,
    3.5,
    *map(float, range(4, 11)),
    np.inf,
]
FEW_ORDERS = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 5.0, 10.0, np.inf]
MOST_K, SEEDS = 199, 20
QUERY = ("query", style.GRIP | {"ms": 12})
Spot = tuple[float, float]


@dataclass
class _Scene:
    ax: Axes
    side: Axes
    data: datasets.Data
    queries: Callable[[Cloud], Queries]  # the training and test rows; kept while k and p move


def neighbours() -> Panel:
    """KNN's regions, and the vote at one query."""

    def scenery(figure: Figure, data: str) -> _Scene:
        (ax, side), points = figure.subplots(1, 2, width_ratios=[2.3, 1]), SETS[data]()
        data_axes(
            ax, points, VIEWS[data], [QUERY, ("neighbour", style.RING), ("p-ball", style.CURSOR)]
        )
        M = len(points.class_names)
        style.set_limits(side, (-0.6, M - 0.4, 0, 1.12))
        style.label_axes(side, "", "share of the query's vote")
        side.set_xticks(range(M), points.class_names, fontsize=9.5 if M < 3 else 8.5)
        side.set_yticks([0, 0.5, 1], ["0", "½", "1"])

        @lru_cache(1)
        def queries(cloud: Cloud) -> Queries:
            return Queries(np.vstack([cloud.X, points.X_test]), cloud.X, cloud.y)

        return _Scene(ax, side, points, queries)

    def draw(scene: _Scene, k: int, p: float, query: Spot, points: Cloud, draft: bool) -> Readout:
        ax, X, y, n = scene.ax, points.X, points.y, len(points.y)
        note, k = f"There are only {n} points, so k is capped at {n}." if k > n else "", min(k, n)
        regions = label_grid(
            lambda at: predict_on_grid(at, X, y, k, p), style.limits_of(ax), X, draft=draft
        )
        draw_regions(ax, regions)
        draw_points(ax, X, y)
        distances = minkowski(np.array([query]), X, p)
        chosen = among_nearest(distances, k)[0]
        draw_rings(ax, X[chosen])
        _draw_ball(ax, query, distances[0, chosen].max(), p)

        votes = count_votes(chosen, y).astype(int)
        for label, count in enumerate(votes):
            scene.side.add_artist(
                Rectangle((label - 0.35, 0), 0.7, count / k, fc=style.colour(label))
            )
            scene.side.text(label, count / k + 0.02, f"{count}", ha="center", color=style.INK)
        winner = points.class_names[votes.argmax()]
        if np.sum(votes == votes.max()) > 1:
            note = f"The vote is tied. A tie goes to the first of the tied classes: {winner}."
        right = scene.queries(points).predict(k, p) == np.r_[y, scene.data.y_test]
        numbers = {
            "votes": " : ".join(map(str, votes)),
            "the query is called": winner,
            "training accuracy": f"{right[:n].mean():.3f}",
            "test accuracy": f"{right[n:].mean():.3f}",
        }
        return Readout(numbers, _code(k, p), note)

    controls: dict[str, Control] = {
        "k": Slider("k", 1, MOST_K, 1),
        "p": Choice("p", ORDERS, 2.0, slider=True),
        "data": Choice("data", list(SETS), "Moons"),
        "query": Handle("star", (1.5, 0.7)),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the regions of a nearest-neighbour classifier on two moons, ragged and with islands "
        "at k = 1, and a query inside the ball that holds its neighbours. Right: the query's vote."
    )
    return Panel(scenery, draw, controls, alt=alt)


def unit_ball() -> Panel:
    """All the points as far from the origin as one that is dragged, for each p."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.2])
        style.set_limits(ax, IRIS_VIEW, equal=True)
        style.label_axes(ax, "gap in feature 1", "gap in feature 2")
        ax.grid(color=style.FAINT)
        ax.plot(0, 0, "+", color=style.INK, markersize=10)
        _order_axis(side, "distance to the star", (0, 4))
        ball = {"color": style.GREY, "linewidth": 1.4, "linestyle": "--"}
        style.legend(figure, [("distance 1", ball), ("as far as the star", style.CURSOR)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], p: float, x: Spot) -> Readout:
        ax, side = axes
        lengths = [minkowski(np.array([x]), np.zeros((1, 2)), order)[0, 0] for order in ORDERS]
        length = lengths[ORDERS.index(p)]
        ax.plot(*_ball(p).T, color=style.GREY, linewidth=1.4, linestyle="--")
        ax.plot(*(length * _ball(p)).T, **style.CURSOR)
        ax.plot(*x, **style.GRIP)
        side.plot(_place(ORDERS), lengths, **style.BOUNDARY)
        side.plot(_place(p), length, **style.GRIP)
        numbers = {
            "gaps": f"{abs(x[0]):.2f} and {abs(x[1]):.2f}",
            "distance at this p": f"{length:.3f}",
            "sum of the gaps": f"{lengths[0]:.3f}",
            "largest gap": f"{lengths[-1]:.3f}",
        }
        pair = f"[[{x[0]:.2f}, {x[1]:.2f}]], [[0, 0]]"
        return Readout(numbers, f'pairwise_distances({pair}, metric="minkowski", p={_order(p)})')

    controls: dict[str, Control] = {
        "p": Choice("p", ORDERS, 2.0, slider=True),
        "x": Handle("star", (1.2, 0.9)),
    }
    alt = (
        "Left: the points at distance 1 from the origin, a circle at p = 2. Right: one point's "
        "distance falls as p grows, from the sum of its two gaps to the larger gap."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 320))


def spikes() -> Panel:
    """Accuracy against p when a few entries are wild, and the reason for it."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2)
        _order_axis(ax, "test accuracy", (0.5, 1))
        ax.set_title(f"Mean of {SEEDS} data sets", fontsize=10.5)
        style.set_limits(side, (0.3, 20.7, 0, 1))
        style.label_axes(side, "feature", "share of Σ|gap|ᵖ", "Two rows of the same class")
        side.set_xticks([1, 5, 10, 15, 20])
        return ax, side

    def draw(axes: tuple[Axes, Axes], k: int, p: float, spiky: bool) -> Readout:
        (ax, side), share = axes, 0.1 * spiky
        curve, gaps = spiky_accuracies(share)[:, k - 1], _example_gaps(share)
        accuracy = curve[FEW_ORDERS.index(p)]
        ax.plot(_place(FEW_ORDERS), curve, marker=".", **style.TEST)
        ax.plot(_place(p), accuracy, **style.DOT | {"ms": 11})
        parts = (gaps / gaps.max()) ** p
        parts /= parts.sum()
        side.vlines(np.arange(1, 21), 0, parts, color=style.ACCENT, linewidth=8)
        numbers = {
            "test accuracy": f"{accuracy:.2f}",
            "largest of the 20 gaps": f"{gaps.max():.1f}",
            "its share of the sum": f"{parts.max():.0%}",
        }
        return Readout(numbers, _code(k, p))

    controls: dict[str, Control] = {
        "k": Slider("k", 1, MOST_K, 5),
        "p": Choice("p", FEW_ORDERS, 1.0, slider=True),
        "spiky": Switch("spikes", True),
    }
    alt = (
        "Left: on spiky data, accuracy is highest at p = 1 and falls as p grows. Right: each "
        "feature's share of the distance between two rows; the spiked features have the most."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 320))


def tree_search() -> Panel:
    """Which points a KD-tree measures, to answer one query."""
    data, wall = datasets.moons(), {"color": style.GREY, "linewidth": 0.8}

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        skipped = style.DOT | {"mfc": "#bbbbbb", "ms": 6}
        data_axes(ax, data, MOONS_VIEW, [("never measured", skipped), QUERY, ("wall", wall)])
        return ax

    def draw(ax: Axes, k: int, leaf_size: int, query: Spot, points: Cloud) -> Readout:
        X, k = points.X, min(k, len(points.y))
        tree = KDTree(X, leaf_size=leaf_size)
        (distances,), (nearest,) = tree.query([query], k)
        (measured,), walls = tree.measured([query], k), list(_walls(tree.root, MOONS_VIEW))
        ax.plot(*np.reshape(walls, (-1, 2)).T, color=style.GREY, linewidth=0.8)
        ax.plot(
            *np.delete(X, measured, axis=0).T,
            **style.DOT | {"mfc": "#bbbbbb", "ms": 5, "zorder": 3},
        )
        draw_points(ax, X[measured], points.y[measured], size=6.5)
        draw_rings(ax, X[nearest])
        _draw_ball(ax, query, distances[-1], 2)
        numbers = {
            "distances by the tree": f"{len(measured)}",
            "by brute force": f"{len(X)}",
            "boxes": f"{len(walls) + 1}",
        }
        return Readout(numbers, f"KDTree(X).query([[{query[0]:.2f}, {query[1]:.2f}]], k={k})")

    controls: dict[str, Control] = {
        "k": Slider("k", 1, 50, 5),
        "leaf_size": Choice("points per box, at most", [4, 8, 16, 32, 64, 128], 16, slider=True),
        "query": Handle("star", (-0.55, 0.35)),
        "points": Points(lambda: data),
    }
    alt = (
        "The moons, cut into boxes by a KD-tree. Only the points in the boxes next to the query "
        "are coloured; the grey ones, most of the data, were never measured."
    )
    return Panel(scenery, draw, controls, alt=alt)


@cache
def spiky_accuracies(share: float) -> Array:
    """Mean test accuracy for every p (down) and every k (across), from one sort per p."""
    right, k = np.zeros((len(FEW_ORDERS), MOST_K)), np.arange(1, MOST_K + 1)
    for seed in range(SEEDS):
        data = datasets.spiky(seed, share)
        # Single precision makes the 200 million powers take about a second.
        gaps = np.abs(data.X_test.T[:, :, None] - data.X.T[:, None, :], dtype=np.float32, order="C")
        logs = np.log(np.maximum(gaps, 1e-3))
        for row, p in enumerate(FEW_ORDERS):
            sums = gaps.max(axis=0) if p == np.inf else np.exp(p * logs).sum(axis=0)
            ones = data.y[sums.argsort(axis=1)[:, :MOST_K]].cumsum(axis=1)
            right[row] += ((2 * ones > k) == data.y_test[:, None]).mean(axis=0)
    return right / SEEDS


@cache
def _example_gaps(share: float) -> Array:
    data = datasets.spiky(0, share)
    first, second = data.X[data.y == 0][:2]
    return np.abs(first - second)


@cache
def _ball(p: float) -> Array:
    """The outline of the points at distance 1 from the origin."""
    rays = circle()
    return rays / minkowski(rays, np.zeros((1, 2)), p)


def _draw_ball(ax: Axes, query: Spot, radius: float, p: float) -> None:
    draw_path(ax, query + radius * _ball(p), **style.CURSOR, zorder=6)
    draw_path(ax, np.array([query]), **style.GRIP)


def _walls(node: Split | Array, box: Limits) -> Iterator[list[Spot]]:
    """Each wall's two ends, and a gap to lift the pen."""
    if isinstance(node, Split):
        (left, right, bottom, top), at, gap = box, node.value, (np.nan, np.nan)
        if node.feature == 0:
            yield [(at, bottom), (at, top), gap]
            halves = (left, at, bottom, top), (at, right, bottom, top)
        else:
            yield [(left, at), (right, at), gap]
            halves = (left, right, bottom, at), (left, right, at, top)
        yield from _walls(node.left, halves[0])
        yield from _walls(node.right, halves[1])


def _place(p: float | list[float]) -> Array:
    """Where p goes on an axis that runs from 1 to ∞."""
    return 1 - 1 / np.asarray(p)


def _order_axis(ax: Axes, y_name: str, y_range: tuple[float, float]) -> None:
    style.set_limits(ax, (-0.04, 1.04, *y_range))
    style.label_axes(ax, "p", y_name)
    ax.set_xticks(
        _place([1, 1.2, 1.5, 2, 3, 5, 10, np.inf]), ["1", "1.2", "1.5", "2", "3", "5", "10", "∞"]
    )


def _order(p: float) -> str:
    return "np.inf" if p == np.inf else f"{p:g}"


def _code(k: int, p: float) -> str:
    return f"KNeighborsClassifier(n_neighbors={k}, p={_order(p)}).fit(X, y)"
