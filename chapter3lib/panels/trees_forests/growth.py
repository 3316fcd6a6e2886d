"""A tree's diagram beside its regions."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms.splits import Split, best_split
from ...algorithms.tree import DecisionTreeClassifier
from ...live.attempt import Attempt
from ...live.controls import Choice, Cloud, Control, Handle, Points, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, draw_points, style
from ..common import XOR_VIEW, data_beside
from . import scripts
from .marks import MOONS_VIEW, PATH, diagram_axes, draw_boxes, draw_diagram

SETS = {"moons": cache(datasets.moons), "XOR": cache(datasets.xor)}
VIEWS = {"moons": MOONS_VIEW, "XOR": XOR_VIEW}


def growing() -> Panel:
    """Grow a tree level by level, follow one point through it, and edit its training set."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        keys = [("a new point", style.GRIP | {"ms": 12}), ("its path and its leaf", PATH)]
        return _axes(figure, data, keys)

    @lru_cache(32)
    def fitted(depth: int, points: Cloud) -> DecisionTreeClassifier:
        return DecisionTreeClassifier(depth).fit(points.X, points.y)

    @cache
    def unedited(depth: int, data: str) -> Array:
        rows = SETS[data]()
        return DecisionTreeClassifier(depth).fit(rows.X, rows.y).predict(rows.X_test)

    def draw(
        axes: tuple[Axes, Axes], depth: int, data: str, points: Cloud, star: tuple[float, float]
    ) -> Readout:
        (ax, side), tree, test = axes, fitted(depth, points), SETS[data]()
        path, answers = tree.path(star), tree.predict(test.X_test)
        draw_boxes(ax, tree.nodes_, path)
        draw_points(ax, points.X, points.y, size=5)
        ax.plot(*star, **style.GRIP)
        draw_diagram(side, tree.nodes_, path)
        accuracy = tree.score(points.X, points.y)
        numbers = {
            "leaves": f"{tree.get_n_leaves()}",
            "training accuracy": f"{accuracy:.3f}",
            "test accuracy": f"{np.mean(answers == test.y_test):.3f}",
            "star's p̂ (orange)": f"{tree.predict_proba(np.array([star]))[0, 1]:.2f}",
            "changed by your edits": f"{np.sum(answers != unedited(depth, data))} test points",
        }
        note = f"The tree stopped at depth {tree.get_depth()}: no leaf is left to split."
        code = f"c3.DecisionTreeClassifier(max_depth={depth}).fit(X, y)"
        stopped = tree.get_depth() < depth
        return Readout(numbers, code, note if stopped else "", finished=stopped or accuracy == 1)

    controls: dict[str, Control] = {
        "depth": Slider("depth", 1, 13, 2, play=True),
        "data": Choice("data", list(SETS), "moons"),
        "star": Handle("star", (0.5, 0.12)),
        "points": Points(lambda data: SETS[data]()),
    }
    alt = (
        "Left: the two moons, cut into four boxes. Right: the same tree as a diagram of three "
        "questions and four leaves. A star's path through the diagram and its box are marked."
    )
    return Panel(scenery, draw, controls, alt=alt, script=scripts.growing)


def _best_split(X: Array, y: Array) -> tuple[int, float]:
    split = best_split(X, y)
    assert split  # no two of the moons' points are alike
    return split.feature, split.threshold


def your_tree(function: Callable[..., Any] = _best_split) -> Panel:
    """The tree that the learner's `best_split` grows."""
    attempt, moons = Attempt(function, _best_split), SETS["moons"]()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        return _axes(figure, "moons", [])

    @cache
    def grown(depth: int) -> tuple[DecisionTreeClassifier | None, str]:
        return attempt.run(lambda choose: grown_by(choose, depth).fit(moons.X, moons.y))

    def draw(axes: tuple[Axes, Axes], depth: int) -> Readout:
        (ax, side), (yours, fault) = axes, grown(depth)
        ours = DecisionTreeClassifier(depth).fit(moons.X, moons.y)
        numbers = {}
        for whose, tree in [("your", yours), ("the library's", ours)]:
            numbers[f"{whose} leaves"] = f"{tree.get_n_leaves()}" if tree else "–"
            accuracy = f"{tree.score(moons.X_test, moons.y_test):.3f}" if tree else "–"
            numbers[f"{whose} test accuracy"] = accuracy
        if yours:
            draw_boxes(ax, yours.nodes_)
            draw_diagram(side, yours.nodes_)
        else:
            words = f"Your tree of depth {depth} will appear here."
            side.text(0.5, 0.5, words, ha="center", va="center", color=style.GREY)
        draw_points(ax, moons.X, moons.y, size=5)
        code = f"c3.DecisionTreeClassifier(max_depth={depth}).fit(X, y)"
        return Readout(numbers, code, alert=fault)

    alt = (
        "The two moons. Once your function is written, the boxes of the tree that it grows appear "
        "on the left, and that tree's diagram on the right."
    )
    controls: dict[str, Control] = {"depth": Slider("depth", 1, 4, 2, play=True)}

    def script(depth: int) -> str:
        yours = "" if panel.readout.alert else attempt.code()
        return scripts.your_tree(depth, yours)

    panel = Panel(scenery, draw, controls, alt=alt, size=(790, 340), script=script)
    return panel


def grown_by(choose: Callable[..., Any], depth: int) -> DecisionTreeClassifier:
    """A tree whose every split is `choose(X, y)`: a feature and a threshold."""

    class Yours(DecisionTreeClassifier):
        def _choose_split(self, X: Array, y: Array, random: np.random.RandomState) -> Split:
            feature, threshold = choose(X, y)
            if feature not in (0, 1):
                raise ValueError(f"the feature comes first, and is 0 or 1 here, not {feature:g}.")
            if not X[:, int(feature)].min() <= threshold < X[:, int(feature)].max():
                raise ValueError(f"the threshold {threshold:g} sends every row the same way.")
            return Split(int(feature), float(threshold), np.nan)

    return Yours(depth)


def _axes(figure: Figure, data: str, keys: Sequence[style.Entry]) -> tuple[Axes, Axes]:
    ax, side = data_beside(figure, SETS[data](), VIEWS[data], keys, 0.92)
    diagram_axes(side)
    return ax, side
