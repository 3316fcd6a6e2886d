"""Panels for notebook 14: k nearest neighbours."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.spatial import Voronoi
from sklearn.datasets import make_blobs

import chapter3lib as c3

from .. import datasets
from ..algorithms.fast.neighbours import summed_powers
from ..algorithms.kdtree import Split
from ..algorithms.knn import KNeighborsClassifier, by_distance, vote
from ..algorithms.minkowski import minkowski
from ..live.attempt import Attempt, Trial
from ..live.controls import Choice, Cloud, Control, Handle, Points, Slider, Switch
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    centres,
    circle,
    draw_image,
    draw_level,
    draw_path,
    draw_points,
    draw_regions,
    draw_rings,
    label_grid,
    style,
)
from .common import IRIS_VIEW, LARGE, Computed, data_axes, data_beside, line_for

__all__ = ["cells", "neighbours", "spikes", "tree_search", "unit_ball", "weighted", "your_vote"]

SETS = {"Moons": datasets.moons, "Iris": datasets.iris}
MOONS_VIEW: Limits = (-2.0, 3.0, -1.75, 2.25)
VIEWS = {"Moons": MOONS_VIEW, "Iris": (-2.4, 2.6, -1.9, 2.1)}
MOST_K = 199
ORDERS = [
    *(tenths / 10 for tenths in range(10, 21)),
    2.25,
    2.5,
    3.0,
    3.5,
    *map(float, range(4, 11)),
    np.inf,
]
QUERY = ("the star (query)", style.GRIP | {"ms": 12})
BALL = ("ball of k neighbours", style.CURSOR)
Spot = tuple[float, float]
Scene = tuple[Axes, Axes, dict[Any, Array]]  # the two plots, and the last regions


# The vote


def fit_knn(
    X: Array, y: Array, X_test: Array, y_test: Array, k: int, p: float, query: Spot, data: str
) -> Computed:
    k = min(k, len(y))
    # Of equally far points, ours takes the earlier row. scikit-learn's may take another.
    model = c3.KNeighborsClassifier(n_neighbors=k, p=p).fit(X, y)
    votes = k * model.predict_proba([query])[0]
    names = ["setosa", "versicolor", "virginica"] if data == "Iris" else ["class 0", "class 1"]
    return (model, votes), {
        "votes": " : ".join(f"{count:.3g}" for count in votes),
        "the query is called": names[votes.argmax()],
        "training accuracy": np.mean(model.predict(X) == y),
        "test accuracy": np.mean(model.predict(X_test) == y_test),
    }


def neighbours(data: str = "Moons", k: int = 1, fit: Callable[..., Computed] = fit_knn) -> Panel:
    """KNN's regions, and the vote at one query."""
    controls: dict[str, Control] = {
        "k": Slider("k", 1, MOST_K, k),
        "p": Choice("p", ORDERS, 2.0, slider=True),
        "data": Choice("data", list(SETS), data),
        "query": Handle("star", (1.7, 0.95)),
        "points": Points(SETS),
    }
    alt = (
        f"Left: the regions of a nearest-neighbour classifier on the {data} data at k = {k}, and a "
        "query inside the ball that holds its neighbours. Right: the query's vote."
    )
    return Panel(_vote_scenery, _draw_vote, controls, alt=alt, size=LARGE, compute=fit)


def fit_weighted(
    X: Array, y: Array, X_test: Array, y_test: Array, k: int, weights: str, query: Spot
) -> Computed:
    k = min(k, len(y))
    model = c3.KNeighborsClassifier(n_neighbors=k, weights=weights).fit(X, y)
    shares = model.predict_proba([query])[0]
    votes = k * shares
    if weights == "distance":
        shown = [f"{share:.0%}" for share in shares]
    else:
        shown = [f"{count:.0f}" for count in votes]
    return (model, votes), {
        "votes": " : ".join(shown),
        "the query is called": f"class {votes.argmax()}",
        "training accuracy": np.mean(model.predict(X) == y),
        "test accuracy": np.mean(model.predict(X_test) == y_test),
    }


def weighted() -> Panel:
    """The same on the moons, where a neighbour's vote may count 1/distance."""
    controls: dict[str, Control] = {
        "k": Slider("k", 1, MOST_K, MOST_K),
        "weights": Choice("weights", ["uniform", "distance"], "uniform"),
        "query": Handle("star", (0.0, 0.3)),
        "points": Points(datasets.moons),
    }
    alt = (
        "Left: with 199 equal votes, the boundary does not follow the moons. Right: the vote at "
        "the star, which is almost a tie."
    )
    return Panel(_vote_scenery, _draw_vote, controls, alt=alt, size=LARGE, compute=fit_weighted)


def _vote_scenery(figure: Figure, data: str = "Moons") -> Scene:
    points = SETS[data]()
    keys = [QUERY, ("neighbour", style.RING), BALL]
    ax, side = data_beside(figure, points, VIEWS[data], keys, 2.5)
    M = len(points.class_names)
    style.set_up(side, (-0.6, M - 0.4, 0, 1.12), "", "votes at the star")
    side.set_xticks(range(M), points.class_names, fontsize=9.5 if M < 3 else 8.5)
    side.set_yticks([])
    return ax, side, {}


def _draw_vote(
    scene: Scene,
    result: Any,
    k: int,
    query: Spot,
    points: Cloud,
    draft: bool,
    p: float = 2.0,
    data: str = "Moons",
    weights: str = "uniform",
) -> Readout:
    ax, side, last = scene
    model, votes = result
    notes = []
    if k > len(points.y):
        k = len(points.y)
        notes.append(f"There are only {k} points, so k is limited to {k}.")
    usual = KNeighborsClassifier(k, p, weights=weights)
    code = line_for(model, usual, _fit_line(k, p, data, weights))

    key = (points, k, p, code, draft)  # the regions do not depend on the star
    if key not in last:
        last.clear()
        last[key] = label_grid(model.predict, VIEWS[data], points.X, draft=draft)
    draw_regions(ax, last[key])
    draw_points(ax, points.X, points.y)
    notes.append(_draw_neighbours(ax, model, points.X, query))
    draw_path(ax, np.array([query]), **style.GRIP | {"zorder": 6.5})

    for label, count in enumerate(votes):
        share = count / np.sum(votes)
        text = f"{share:.0%}" if weights == "distance" else f"{count:.3g}"
        side.add_artist(Rectangle((label - 0.35, 0), 0.7, share, fc=style.colour(label)))
        side.text(label, share + 0.02, text, ha="center", color=style.INK)
    if np.sum(votes == np.max(votes)) > 1:
        winner = points.class_names[int(np.argmax(votes))]
        notes.append(f"A tied vote goes to the first of the tied classes: {winner}.")
    return Readout(code=code, note=" ".join(note for note in notes if note))


def _draw_neighbours(ax: Axes, model: Any, X: Array, query: Spot) -> str:
    """Their rings and their ball, and a note. A learner's model may have no neighbours, or may
    find them among other rows or by another distance: then nothing is drawn."""
    if not hasattr(model, "kneighbors"):
        return ""
    star = np.array([query])
    distances, (rows,) = model.kneighbors(star)
    if rows.max() >= len(X) or not np.allclose(minkowski(star, X[rows], model.p), distances):
        return ""
    draw_rings(ax, X[np.sort(rows)])
    _draw_ball(ax, query, distances[0, -1], model.p)
    if model.weights != "distance":
        return ""
    spokes = [(query, x) for x in X[rows]]
    widths = 2 * by_distance(distances)[0]
    ax.add_artist(LineCollection(spokes, lw=widths, color=style.ACCENT, alpha=0.5))
    return "The width of a line from the star shows that neighbour's weight."


def _fit_line(k: int, p: float, data: str = "Moons", weights: str = "uniform") -> str:
    """scikit-learn's classifier, except on Iris, where distances tie: see `fit_knn`."""
    library = "c3." if data == "Iris" else ""
    weighting = "" if weights == "uniform" else f', weights="{weights}"'
    return f"{library}KNeighborsClassifier(n_neighbors={k}, p={_order(p)}{weighting}).fit(X, y)"


def _order(p: float) -> str:
    return "np.inf" if p == np.inf else f"{p:g}"


@cache
def ball(p: float) -> Array:
    """The outline of the points at distance 1 from the origin."""
    rays = circle()
    return rays / minkowski(rays, np.zeros((1, 2)), p)


def _draw_ball(ax: Axes, centre: Spot | Array, radius: float, p: float) -> None:
    draw_path(ax, centre + radius * ball(p), **style.CURSOR, zorder=6)


# The Voronoi cells of 1-NN

COUNTS = [2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200]
SIDE = style.Look(color=style.GREY, lw=0.6)
DROPPED = style.Look(ls="", marker="x", ms=3.5, mec=style.GREY, mew=0.7)


def first_moons(n: int) -> datasets.Data:
    data = c3.datasets.moons()
    return replace(data, X=data.X[:n], y=data.y[:n])


def sides(X: Array) -> tuple[Array, Array]:
    """For each side that two cells share: their two rows of X, and its two ends."""
    _, rows = np.unique(X, axis=0, return_index=True)  # of equal rows, the earlier counts as nearer
    corners = 1000 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])  # they close every cell
    diagram = Voronoi(np.vstack([X[rows], corners]))
    real = diagram.ridge_points.max(axis=1) < len(rows)
    ends = diagram.vertices[np.array(diagram.ridge_vertices)[real]]
    return rows[diagram.ridge_points[real]], ends


def fit_cells(X: Array, y: Array, X_test: Array, y_test: Array, thinned: bool) -> Computed:
    kept = np.arange(len(y))
    if thinned:  # keep the points whose cell touches a cell of the other class
        pairs, _ = sides(X)
        kept = np.unique(pairs[y[pairs[:, 0]] != y[pairs[:, 1]]])
    model = c3.KNeighborsClassifier(n_neighbors=1).fit(X[kept], y[kept])
    return (model, kept), {
        "examples kept": f"{len(kept)} of {len(y)}",
        "test accuracy": model.score(X_test, y_test),
    }


def cells() -> Panel:
    """Each example's cell; and the same boundary from only the examples that touch it."""

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        keys = [("side of a cell", SIDE), ("boundary", style.BOUNDARY), ("dropped", DROPPED)]
        data_axes(ax, datasets.moons(), MOONS_VIEW, keys)
        return ax

    def draw(ax: Axes, result: Any, thinned: bool, points: Cloud, draft: bool) -> Readout:
        model, kept = result
        X, y = points.X[kept], points.y[kept]
        draw_path(ax, np.delete(points.X, kept, axis=0), **DROPPED)
        tints = np.array([style.tint(0), style.tint(1)])
        draw_image(ax, tints, label_grid(model.predict, MOONS_VIEW, X, draft=draft))
        pairs, ends = sides(X)
        lifted = np.pad(ends, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)
        draw_path(ax, lifted.reshape(-1, 2), **SIDE)
        draw_path(ax, lifted[y[pairs[:, 0]] != y[pairs[:, 1]]].reshape(-1, 2), **style.BOUNDARY)
        draw_points(ax, X, y)
        rows = "X[kept], y[kept]" if thinned else "X, y"
        note = "An example is kept if its cell touches a cell of the other class."
        code = f"KNeighborsClassifier(n_neighbors=1).fit({rows})"
        return Readout(code=code, note=note if thinned else "")

    controls: dict[str, Control] = {
        "n": Choice("examples", COUNTS, 10, slider=True),
        "thinned": Switch("drop the spare ones"),
        "points": Points(first_moons),
    }
    alt = (
        "Ten points from the moons, each in its own straight-sided cell. A thick line follows the "
        "sides that lie between a blue cell and an orange one."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_cells)


# Distance


def measure_distance(p: float, x: Spot) -> Computed:
    star = np.round(x, 2)
    gaps = np.abs(star)  # from the origin
    distance = gaps.max() if p == np.inf else np.sum(gaps**p) ** (1 / p)
    return (star, distance), {
        "gaps": f"{gaps[0]:.2f} and {gaps[1]:.2f}",
        "distance at this p": distance,
        "sum of the gaps": gaps.sum(),
        "largest gap": gaps.max(),
    }


def unit_ball() -> Panel:
    """All the points as far from the origin as one that is dragged, for each p."""
    unit = style.CURSOR | {"lw": 2.2}
    through = style.Look(color=style.GREY, lw=1.2, ls="--")
    level = style.Look(color=style.GREY, lw=1, ls=":")

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.5, 1])
        style.set_up(ax, IRIS_VIEW, "gap in feature 1", "gap in feature 2", equal=True)
        ax.grid(color=style.FAINT)
        ax.plot(0, 0, "+", color=style.INK, markersize=10)
        _order_axis(side, "distance to the star", (0, 4))
        style.legend(figure, [("distance 1", unit), ("as far as the star", through)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, p: float) -> Readout:
        ax, side = axes
        star, length = result
        lengths = [minkowski(star[None], np.zeros((1, 2)), order)[0, 0] for order in ORDERS]
        ax.plot(*ball(p).T, **unit)
        ax.plot(*(length * ball(p)).T, **through)
        ax.plot(*star, **style.GRIP)
        side.plot(_place(ORDERS), lengths, **style.BOUNDARY)
        side.plot(_place(p), length, **style.DOT)
        side.hlines([lengths[0], lengths[-1]], 0, 1, **level)
        side.text(1, lengths[0] + 0.06, "sum of the gaps", ha="right", size=9.5, clip_on=True)
        side.text(0, lengths[-1] - 0.08, "largest gap", va="top", size=9.5, clip_on=True)
        pair = f"[[{star[0]:.2f}, {star[1]:.2f}]], [[0, 0]]"
        return Readout(code=f'pairwise_distances({pair}, metric="minkowski", p={_order(p)})')

    controls: dict[str, Control] = {
        "p": Choice("p", ORDERS, 2.0, slider=True),
        "x": Handle("star", (1.0, 0.7)),
    }
    alt = (
        "Left: the points at distance 1 from the origin, a circle at p = 2. Right: one point's "
        "distance falls as p grows, from the sum of its two gaps to the larger gap."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=measure_distance)


def _place(p: float | list[float]) -> Array:
    """Where p goes on an axis that runs from 1 to ∞."""
    return 1 - 1 / np.asarray(p)


def _order_axis(ax: Axes, y_name: str, y_range: tuple[float, float]) -> None:
    style.set_up(ax, (-0.04, 1.04, *y_range), "p", y_name)
    ax.set_xticks(
        _place([1, 1.2, 1.5, 2, 3, 5, 10, np.inf]), ["1", "1.2", "1.5", "2", "3", "5", "10", "∞"]
    )


# Spiky data

FEW_ORDERS = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 5.0, 10.0, np.inf]
SEEDS = 20


@cache
def labels_by_distance(share: float) -> tuple[list[Array], Array]:
    """For each p and each test row of every set: the training labels, nearest first. And the test
    rows' own labels. This one search serves every k."""
    sets = [c3.datasets.spiky(seed, share) for seed in range(SEEDS)]

    def labels(data: datasets.Data, p: float) -> Array:
        order = summed_powers(data.X_test, data.X, p).argsort(axis=1)
        return data.y.astype(np.int8)[order[:, :MOST_K]]

    found = [np.vstack([labels(data, p) for data in sets]) for p in FEW_ORDERS]
    return found, np.concatenate([data.y_test for data in sets])


@cache
def spiky_accuracies(share: float, k: int) -> Array:
    """Mean test accuracy for each p."""
    found, truth = labels_by_distance(share)
    return np.array([np.mean(vote(labels[:, :k], 2).argmax(axis=1) == truth) for labels in found])


@cache
def example_gaps(share: float) -> Array:
    """Feature by feature, between two rows of one class. Only spikes differ from share to share."""
    data = c3.datasets.spiky(0, share)
    first, second = data.X[data.y == 0][:2]
    return np.abs(first - second)


def measure_spikes(k: int, p: float, spiky: bool) -> Computed:
    share = 0.1 if spiky else 0.0  # of the entries, that get a spike
    curve = spiky_accuracies(share, k)
    accuracy = curve[FEW_ORDERS.index(p)]
    gaps = example_gaps(share)
    powers = (gaps / gaps.max()) ** p
    parts = powers / powers.sum()
    return (curve, accuracy, gaps, parts), {
        "test accuracy": f"{accuracy:.2f}",
        "largest of the 20 gaps": f"{gaps.max():.1f}",
        "its share of the sum": f"{parts.max():.0%}",
    }


def spikes() -> Panel:
    """Accuracy against p when a few values have large noise, and the reason for it."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.5, 1])
        _order_axis(ax, "test accuracy", (0.5, 1))
        ax.set_title(f"Mean of {SEEDS} data sets", fontsize=10.5)
        style.set_limits(side, (0.3, 20.7, 0, 1))
        style.label_axes(side, "feature", "share of Σ|gap|ᵖ", "Two rows of the same class")
        side.set_xticks([1, 5, 10, 15, 20])
        bars = {"gap without a spike": style.GREY, "gap with a spike": style.ACCENT}
        style.legend(
            figure, [(name, {"c": c, "ls": "", "marker": "s"}) for name, c in bars.items()]
        )
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, k: int, p: float) -> Readout:
        ax, side = axes
        curve, accuracy, gaps, parts = result
        ax.plot(_place(FEW_ORDERS), curve, marker=".", **style.TEST)
        ax.plot(_place(p), accuracy, **style.DOT | {"ms": 11})
        colours = np.where(gaps == example_gaps(0.0), style.GREY, style.ACCENT).tolist()
        side.vlines(np.arange(1, 21), 0, parts, colors=colours, linewidth=7)
        return Readout(code=_fit_line(k, p))

    controls: dict[str, Control] = {
        "k": Slider("k", 1, MOST_K, 5),
        "p": Choice("p", FEW_ORDERS, 1.0, slider=True),
        "spiky": Switch("spikes", True),
    }
    alt = (
        "Left: on spiky data, accuracy is highest at p = 1 and falls as p grows. Right: each "
        "feature's share of the distance between two rows; the spiked features have the most."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 530), compute=measure_spikes)


# The KD-tree


def boxes(node: Split | Array, box: Limits) -> Iterator[tuple[Array, list[Spot]]]:
    """Each smallest box's rows, and its four corners."""
    left, right, bottom, top = box
    if not isinstance(node, Split):
        yield node, [(left, bottom), (right, bottom), (right, top), (left, top)]
    elif node.feature == 0:
        yield from boxes(node.left, (left, node.value, bottom, top))
        yield from boxes(node.right, (node.value, right, bottom, top))
    else:
        yield from boxes(node.left, (left, right, bottom, node.value))
        yield from boxes(node.right, (left, right, node.value, top))


def search_tree(X: Array, k: int, leaf_size: int, query: Spot) -> Computed:
    k = min(k, len(X))
    star = [round(query[0], 2), round(query[1], 2)]
    # scikit-learn's KDTree finds the same neighbours, but skips boxes by another rule.
    tree = c3.KDTree(X, leaf_size=leaf_size)
    distances, _ = tree.query([star], k)
    measured = tree.measured([star], k)[0]  # the rows whose distance the search computed
    leaves = list(boxes(tree.root, (-9, 9, -9, 9)))
    return (star, distances.max(), measured, leaves), {
        "distances by the tree": len(measured),
        "by brute force": len(X),
        "boxes": len(leaves),
    }


def tree_search() -> Panel:
    """Which points a KD-tree measures, to answer one query."""
    split = style.Look(color=style.GREY, lw=0.8)
    shade = "#f3e9ee"
    skipped = style.DOT | {"mfc": "#bbbbbb", "ms": 5, "zorder": 3}

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        opened = style.Look(ls="", marker="s", ms=10, mfc=shade, mec=style.GREY)
        keys = [("never measured", skipped), ("opened box", opened), ("split", split), BALL]
        ax, side = data_beside(figure, datasets.moons(), MOONS_VIEW, keys, 2.4)
        style.set_up(side, (-2, 2, -2, 2), "", "", "Close-up of the ball", equal=True)
        side.set(xticks=[], yticks=[])
        return ax, side

    def draw(
        axes: tuple[Axes, Axes], result: Any, k: int, leaf_size: int, points: Cloud
    ) -> Readout:
        star, radius, measured, leaves = result
        outlines = np.array([corners for _, corners in leaves])
        opened = np.isin([rows[0] for rows, _ in leaves], measured)
        faces = np.where(opened, shade, "none").tolist()
        # The close-up is the same picture, measured from the star in radii of the ball.
        for ax, origin, unit in zip(axes, np.array([(0, 0), star]), [1, max(radius, 0.01)]):
            spots = (points.X - origin) / unit
            centre = (star - origin) / unit
            shapes = list((outlines - origin) / unit)
            ax.add_artist(PolyCollection(shapes, fc=faces, ec=split["color"], lw=split["lw"]))
            draw_path(ax, np.delete(spots, measured, axis=0), **skipped)
            draw_points(ax, spots[measured], points.y[measured], size=6.5)
            _draw_ball(ax, centre, radius / unit, 2)
            draw_path(ax, centre[None], **style.GRIP)
        search = f"measured([{star}], k={min(k, len(points.y))})"
        return Readout(code=f"c3.KDTree(X, leaf_size={leaf_size}).{search}")

    controls: dict[str, Control] = {
        "k": Slider("k", 1, 50, 5),
        "leaf_size": Choice("points per box, at most", [4, 8, 16, 32, 64, 128], 16, slider=True),
        "query": Handle("star", (-0.45, -0.2)),
        "points": Points(datasets.moons),
    }
    alt = (
        "The moons, cut into boxes by a KD-tree. Only the points in the opened boxes are "
        "coloured; the grey ones, most of the data, were never measured. Right: a close-up."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=search_tree)


# The learner's own KNN

BLOBS_VIEW: Limits = (-3.0, 3.0, -2.25, 2.25)
# So few queries and examples that a loop over every pair is quick enough.
ACROSS, UP = 36, 27
GHOST = style.Look(color="#a8a8a8", lw=2.5)
DIFFERS = style.WRONG | {"ms": 5, "mew": 1.1}


def three_groups() -> datasets.Data:
    middles = [(-1.1, -0.6), (0, 1), (1.1, -0.6)]
    X, y = make_blobs(60, centers=middles, cluster_std=0.55, random_state=0)
    return c3.datasets.Data(X, y, X[:0], y[:0], class_names=("class 0", "class 1", "class 2"))


def tile_centres() -> Array:
    xs, ys = np.meshgrid(*centres(BLOBS_VIEW, ACROSS, UP))
    return np.column_stack([xs.ravel(), ys.ravel()])


def library_predict(X: Array, y: Array, queries: Array, k: int, p: float) -> Array:
    return c3.KNeighborsClassifier(k, p).fit(X, y).predict(queries)


def compare_votes(
    knn_predict: Callable[..., Array], X: Array, y: Array, k: int, p: float
) -> Computed:
    k = min(k, len(y))
    tiles = tile_centres()
    answers = np.asarray(knn_predict(X, y, np.vstack([tiles, X]), k, p))
    strays = answers[~np.isin(answers, y)]
    if len(strays) > 0:
        raise ValueError(f"it returned {strays[0]:g}, which is none of the labels 0, 1 and 2.")
    on_tiles, on_points = np.split(answers.astype(int), [len(tiles)])
    model = c3.KNeighborsClassifier(n_neighbors=k, p=p).fit(X, y)
    shares = model.predict_proba(tiles)
    # In a tied vote, any tied class will do.
    differs = shares[np.arange(len(tiles)), on_tiles] < shares.max(axis=1)
    return (model, on_tiles, tiles[differs]), {
        "tiles that differ": f"{differs.sum()} of {len(tiles)}",
        "your training accuracy": f"{np.mean(on_points == y):.2f}",
        "the library's accuracy": f"{model.score(X, y):.2f}",
    }


def your_vote(function: Callable[..., Any] = library_predict) -> Panel:
    """Tiles coloured by the learner's `knn_predict`, under the library's boundary."""
    tints = np.array([style.tint(label, 0.3) for label in range(3)])

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        keys = [("the library's boundary", GHOST), ("yours differs", DIFFERS)]
        data_axes(ax, three_groups(), BLOBS_VIEW, keys)
        return ax

    def draw(ax: Axes, result: Any, fault: str, p: float, points: Cloud, draft: bool) -> Readout:
        model, on_tiles, wrong_tiles = result
        regions = label_grid(model.predict, BLOBS_VIEW, points.X, draft=draft)
        for label in (0, 1):
            draw_level(ax, (regions == label).astype(float), 0.5, **GHOST)
        draw_points(ax, points.X, points.y, size=6.5)
        code = _fit_line(model.n_neighbors, p)
        if fault:
            return Readout(code=code)
        draw_image(ax, tints, on_tiles.reshape(UP, ACROSS))
        draw_path(ax, wrong_tiles, **DIFFERS)
        note = "Each tile shows your answer for its centre. In a tie, any tied class is right."
        return Readout(code=code, note=note)

    yours = ["tiles that differ", "your training accuracy"]
    trial = Trial(compare_votes, Attempt(function, library_predict), yours)
    controls: dict[str, Control] = {
        "k": Slider("k", 1, 45, 15),
        "p": Choice("p", [1.0, 1.5, 2.0, 3.0, 5.0, 10.0], 2.0, slider=True),
        "points": Points(three_groups),
    }
    alt = (
        "Three groups of points in a triangle. Grey lines show the library's boundaries, and your "
        "own function colours the tiles behind them."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=trial)
