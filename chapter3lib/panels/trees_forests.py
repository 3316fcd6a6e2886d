"""Panels for notebook 19: trees and forests."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from .. import datasets
from ..algorithms import splits
from ..algorithms.tree import DecisionTreeClassifier
from ..live.attempt import Attempt, Trial
from ..live.controls import Choice, Cloud, Control, Handle, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    draw_level,
    draw_line,
    draw_path,
    draw_points,
    on_grid,
    style,
    tint_scores,
)
from ..plotting.trees import (
    FEATURES,
    PATH,
    boxes,
    diagram_axes,
    draw_boxes,
    draw_diagram,
    outline,
    question,
)
from .common import LARGE, XOR_VIEW, Computed, data_beside

__all__ = ["first_split", "growing", "many_trees", "turned", "your_tree"]

MOONS_VIEW: Limits = (-1.8, 2.7, -1.8, 2.3)
SETS = {"moons": datasets.moons, "XOR": datasets.xor}
VIEWS = {"moons": MOONS_VIEW, "XOR": XOR_VIEW}
OFFERED = {"both": None, "one, at random": 1}
MOST_TREES = 100
WITH_DIAGRAM = (820, 520)  # `LARGE`, with room for the diagram's title
ANGLE = Slider("angle (°)", 0, 90, 0, 3)
BEST = style.RING | {"ms": 12, "mew": 1.3}
TRUTH = style.CURSOR | {"ls": "--"}
LINEAR = style.Look(color=style.GREY, lw=1.8, ls=":")


# One question


@cache
def rows_to_split(rows: str) -> tuple[Array, Array]:
    """All the moons' points, or those in the fullest box of a tree of depth 2."""
    moons = c3.datasets.moons()
    leaves = c3.DecisionTreeClassifier(max_depth=2).fit(moons.X, moons.y).apply(moons.X)
    inside = (leaves == np.bincount(leaves).argmax()) | (rows == "all")
    return moons.X[inside], moons.y[inside]


def ask_question(c: float, feature: str, impurity: str, rows: str) -> Computed:
    X, y = rows_to_split(rows)
    x, measure = X[:, FEATURES.index(feature)], splits.IMPURITIES[impurity]
    yes = x <= c
    left, right = np.bincount(y[yes], minlength=2), np.bincount(y[~yes], minlength=2)
    parted = yes.any() and not yes.all()
    gain = float(splits.gain(left, right, measure)) if parted else 0.0
    thresholds, gains = splits.gain_curve(x, y, measure)
    return (gain, parted), {
        "yes (blue : orange)": f"{left[0]} : {left[1]}",
        "no (blue : orange)": f"{right[0]} : {right[1]}",
        "your gain": gain,
        "best gain on this feature": gains.max(),
    }


def first_split() -> Panel:
    """A threshold to move, beside the gain of every threshold."""
    moons = datasets.moons()
    tree = DecisionTreeClassifier(max_depth=2).fit(moons.X, moons.y)
    fullest = np.bincount(tree.apply(moons.X)).argmax()

    def scenery(figure: Figure, feature: str, impurity: str, rows: str) -> tuple:
        keys = [("your question", style.CURSOR), ("the best on this feature", BEST)]
        ax, side = data_beside(figure, moons, MOONS_VIEW, keys)
        (X, y), measure = rows_to_split(rows), splits.IMPURITIES[impurity]
        x = X[:, FEATURES.index(feature)]
        box = boxes(tree.nodes_, MOONS_VIEW)[0 if rows == "all" else fullest]
        draw_path(ax, moons.X, ls="", marker=".", color=style.FAINT)
        draw_path(ax, outline(box), **style.CONTOUR)
        draw_points(ax, X, y)
        top = 0.35 if rows == "all" else 0.125
        limits = (*MOONS_VIEW[:2], -0.04 * top, top)
        style.set_up(side, limits, f"threshold c on {feature}", f"gain ({impurity})")
        thresholds, gains = splits.gain_curve(x, y, measure)
        # The gain changes only as the threshold passes a point.
        steps = np.r_[limits[0], np.unique(x), limits[1]], np.r_[0, gains, 0, 0]
        side.plot(*steps, drawstyle="steps-post", **style.BOUNDARY | {"lw": 1.2})
        highest = (gains > gains.max() - 1e-12) & (gains > 1e-12)
        side.plot(thresholds[highest], gains[highest], **BEST)
        return ax, side, box, splits.best_split(X, y, measure)

    def draw(scene: tuple, result: tuple[float, bool], c: float, feature: str) -> Readout:
        (ax, side, box, best), (gain, parted), j = scene, result, FEATURES.index(feature)
        cut = box.T.copy()
        cut[:, j] = c
        draw_path(ax, cut, **style.CURSOR | {"lw": 2})
        side.axvline(c, **style.CURSOR)
        draw_path(side, np.array([[c, gain]]), **style.DOT)
        note = "" if parted else "Every point gives the same answer, so nothing is gained."
        if best.gain < 1e-12:
            note = "By this impurity, no question on either feature gains anything."
        elif gain > 0.95 * best.gain:
            verdict = "The best" if gain > best.gain - 1e-12 else "Nearly the best"
            note = f"{verdict} question. The tree would ask: {question(best, 3)}"
        return Readout(code=f"yes = X[:, {j}] <= {c:g}", note=note)

    controls: dict[str, Control] = {
        "c": Slider("threshold c", -1.6, 2.5, 0.5, 0.005),
        "feature": Choice("feature", FEATURES, "x₁"),
        "impurity": Choice("impurity", list(splits.IMPURITIES), "gini"),
        "rows": Choice("rows", ["all", "one box"], "all"),
    }
    alt = (
        "Left: the two moons, cut by a vertical line. Right: the gain of every threshold on that "
        "feature, a curve with a peak on either side of the present threshold."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=ask_question)


# One tree


@cache
def answers_before_edits(depth: int, data: str) -> Array:
    rows = c3.datasets.moons() if data == "moons" else c3.datasets.xor()
    return c3.DecisionTreeClassifier(max_depth=depth).fit(rows.X, rows.y).predict(rows.X_test)


def grow_tree(
    X: Array, y: Array, X_test: Array, y_test: Array, depth: int, star: Any, data: str
) -> Computed:
    # Between questions of equal gain, scikit-learn's tree may choose another.
    tree = c3.DecisionTreeClassifier(max_depth=depth).fit(X, y)
    answers = tree.predict(X_test)
    changed = np.sum(answers != answers_before_edits(depth, data))
    return tree, {
        "leaves": tree.get_n_leaves(),
        "training accuracy": tree.score(X, y),
        "test accuracy": np.mean(answers == y_test),
        "star's p̂ (orange)": f"{tree.predict_proba(np.array([star]))[0, 1]:.2f}",
        "changed by your edits": f"{changed} test points",
    }


def growing() -> Panel:
    """Grow a tree level by level, follow one point through it, and edit its training set."""

    def scenery(figure: Figure, data: str) -> tuple[Axes, Axes]:
        keys = [("a new point", style.GRIP | {"ms": 12}), ("its path and its leaf", PATH)]
        return _boxes_and_diagram(figure, data, keys)

    def draw(axes: tuple[Axes, Axes], result: Any, depth: int, points: Cloud, star: Any) -> Readout:
        (ax, side), tree = axes, result
        path = tree.path(star)
        draw_boxes(ax, tree.nodes_, path)
        draw_points(ax, points.X, points.y)
        ax.plot(*star, **style.GRIP)
        draw_diagram(side, tree.nodes_, path)
        stopped_early = tree.get_depth() < depth
        all_correct = bool(tree.score(points.X, points.y) == 1)
        readout = Readout(code=_tree_line(depth), finished=stopped_early or all_correct)
        if stopped_early:
            readout.note = (
                f"The tree stopped at depth {tree.get_depth()}: no leaf is left to split."
            )
        return readout

    controls: dict[str, Control] = {
        "depth": Slider("depth", 1, 13, 2, play=True),
        "data": Choice("data", list(SETS), "moons"),
        "star": Handle("star", (0.5, 0.12)),
        "points": Points(SETS),
    }
    alt = (
        "Left: the two moons, cut into four boxes. Right: the same tree as a diagram of three "
        "questions and four leaves. A star's path through the diagram and its box are marked."
    )
    return Panel(scenery, draw, controls, alt=alt, size=WITH_DIAGRAM, compute=grow_tree)


def compare_trees(best_split: Callable[..., Any], depth: int) -> Computed:
    class YourTree(c3.DecisionTreeClassifier):
        def _choose_split(self, X: Array, y: Array, random: Any) -> splits.Split:
            feature, threshold = best_split(X, y)
            if feature not in (0, 1):
                raise ValueError(f"the feature comes first, and is 0 or 1 here, not {feature:g}.")
            x = X[:, int(feature)]
            if not x.min() <= threshold < x.max():
                raise ValueError(f"the threshold {threshold:g} sends every row the same way.")
            return splits.Split(int(feature), float(threshold), np.nan)

    moons = c3.datasets.moons()
    yours = YourTree(max_depth=depth).fit(moons.X, moons.y)
    theirs = c3.DecisionTreeClassifier(max_depth=depth).fit(moons.X, moons.y)
    return yours, {
        "your leaves": yours.get_n_leaves(),
        "your test accuracy": yours.score(moons.X_test, moons.y_test),
        "the library's leaves": theirs.get_n_leaves(),
        "the library's test accuracy": theirs.score(moons.X_test, moons.y_test),
    }


def _best_split(X: Array, y: Array) -> tuple[int, float]:
    split = splits.best_split(X, y)
    assert split  # no two of the moons' points are alike
    return split.feature, split.threshold


def your_tree(function: Callable[..., Any] = _best_split) -> Panel:
    """The tree that the learner's `best_split` grows."""
    moons = datasets.moons()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        return _boxes_and_diagram(figure, "moons", [])

    def draw(axes: tuple[Axes, Axes], result: Any, fault: str, depth: int) -> Readout:
        ax, side = axes
        if fault:
            words = f"Your tree of depth {depth} will appear here."
            side.text(0.5, 0.5, words, ha="center", va="center", color=style.GREY)
        else:
            draw_boxes(ax, result.nodes_)
            draw_diagram(side, result.nodes_)
        draw_points(ax, moons.X, moons.y)
        return Readout(code=_tree_line(depth))

    yours = ["your leaves", "your test accuracy"]
    trial = Trial(compare_trees, Attempt(function, _best_split), yours)
    alt = (
        "The two moons. Once your function is written, the boxes of the tree that it grows appear "
        "on the left, and that tree's diagram on the right."
    )
    controls: dict[str, Control] = {"depth": Slider("depth", 1, 4, 2, play=True)}
    return Panel(scenery, draw, controls, alt=alt, size=WITH_DIAGRAM, compute=trial)


def _boxes_and_diagram(figure: Figure, data: str, keys: Sequence[style.Entry]) -> tuple[Axes, Axes]:
    ax, side = data_beside(figure, SETS[data](), VIEWS[data], keys, 1.95)
    diagram_axes(side)
    return ax, side


def _tree_line(depth: int) -> str:
    return f"c3.DecisionTreeClassifier(max_depth={depth}).fit(X, y)"


# A straight boundary, turned away from the axes


@cache
def fit_turned(angle: int) -> Computed:
    cloud = c3.datasets.xor()  # its points, with new labels
    y, y_test = (cloud.X[:, 0] > 0).astype(int), (cloud.X_test[:, 0] > 0).astype(int)
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    R = np.array([[cos, sin], [-sin, cos]])
    X, X_test = cloud.X @ R, cloud.X_test @ R
    tree = c3.DecisionTreeClassifier().fit(X, y)
    line = c3.LogisticRegression(C=100).fit(X, y)
    return (tree, X, y, R), {
        "leaves": tree.get_n_leaves(),
        "tree's test accuracy": tree.score(X_test, y_test),
        "logistic regression's": line.score(X_test, y_test),
    }


def turned() -> Panel:
    """A tree's cuts along a slanted boundary, and its accuracy at each angle so far."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        keys = [("true boundary", TRUTH), ("tree", style.TEST), ("logistic regression", LINEAR)]
        ax, side = data_beside(figure, datasets.xor(), XOR_VIEW, keys)
        style.set_up(side, (-2, 92, 0.9, 1.005), "angle (°)", "test accuracy")
        side.set_xticks(range(0, 91, 15))
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, angle: int) -> Readout:
        (ax, side), (tree, X, y, R) = axes, result
        draw_boxes(ax, tree.nodes_)
        draw_line(ax, R[0], 0, **TRUTH)
        draw_points(ax, X, y)
        angles = [*(each for each in ANGLE.stops() if each < angle), angle]
        so_far = [fit_turned(angle=each)[1] for each in angles]
        trees = np.c_[angles, [numbers["tree's test accuracy"] for numbers in so_far]]
        lines = np.c_[angles, [numbers["logistic regression's"] for numbers in so_far]]
        draw_path(side, lines, **LINEAR, marker="o", ms=5, markevery=[-1])
        draw_path(side, trees, **style.TEST)
        draw_path(side, trees[-1:], **style.DOT | {"mfc": style.INK})
        return Readout(code=f"c3.DecisionTreeClassifier().fit(X @ R, y)  # R turns by {angle}°")

    alt = (
        "Left: a cloud of points whose two classes lie on either side of a vertical line, which a "
        "tree finds with one cut. Right: the test accuracy against the angle, so far only at 0°."
    )
    return Panel(scenery, draw, {"angle": ANGLE}, alt=alt, size=LARGE, compute=fit_turned)


# Many trees


@cache
def whole_forest(features: str) -> tuple[Any, Array]:
    """100 trees, and each one's answers on the test points. A smaller forest is their start.
    scikit-learn's forest draws other samples, so its numbers differ a little."""
    moons = c3.datasets.moons()
    forest = c3.RandomForestClassifier(MOST_TREES, max_features=OFFERED[features], random_state=0)
    forest.fit(moons.X, moons.y)
    return forest, np.array([tree.predict(moons.X_test) for tree in forest.estimators_])


def average_trees(trees: int, features: str, draft: bool) -> Computed:
    moons, (forest, answers) = c3.datasets.moons(), whole_forest(features)
    majority = answers[:trees].mean(axis=0) > 0.5  # a tie goes to class 0
    start = copy(forest)
    start.estimators_ = forest.estimators_[:trees]
    return forest, {
        "a typical tree's test accuracy": np.mean(answers[:trees] == moons.y_test),
        "the average's test accuracy": np.mean(majority == moons.y_test),
        # This one is slow, so it waits until the slider rests.
        "out-of-bag accuracy": "…" if draft else start.out_of_bag_score(moons.X, moons.y),
    }


def many_trees() -> Panel:
    """The average of all the trees so far, beside the newest on its bootstrap sample."""
    moons = datasets.moons()

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        keys = [("hollow: not in this tree's sample", style.RING | {"ms": 6})]
        ax, side = data_beside(figure, moons, MOONS_VIEW, keys)
        ax.set_title("the average (paler: trees disagree)", fontsize=10.5)
        style.set_up(side, MOONS_VIEW, "x₁", "x₂", "the newest tree", True)
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, trees: int, features: str) -> Readout:
        (ax, side), forest, last = axes, result, trees - 1
        lead = 2 * (_votes(features)[last] / trees) - 1
        tint_scores(ax, lead, 0, 1)
        draw_level(ax, lead, 1e-6, **style.BOUNDARY | {"lw": 1.2})  # a tie goes to class 0
        draw_points(ax, moons.X, moons.y)
        drawn = np.isin(np.arange(len(moons.y)), forest.estimators_samples_[last])
        draw_boxes(side, forest.estimators_[last].nodes_)
        draw_points(side, moons.X[drawn], moons.y[drawn], size=4.5)
        draw_points(side, moons.X[~drawn], moons.y[~drawn], hollow=True, size=3.5)
        arguments = f"{trees}, max_features={OFFERED[features]}, random_state=0"
        return Readout(code=f"c3.RandomForestClassifier({arguments}).fit(X, y)")

    controls: dict[str, Control] = {
        "trees": Slider("trees", 1, MOST_TREES, 1, play=True),
        "features": Choice("features offered", list(OFFERED), "both"),
    }
    alt = (
        "Left: the average of the trees so far, on the moons. Right: the boxes of the newest deep "
        "tree, grown on a bootstrap sample. With one tree, the two have the same regions."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 530), compute=average_trees)


@cache
def _votes(features: str) -> Array:
    """For class 1, over the picture: of the first tree, the first two, and so on."""
    trees = whole_forest(features)[0].estimators_
    grids = [on_grid(tree.predict, MOONS_VIEW, 200).astype(np.uint8) for tree in trees]
    return np.cumsum(grids, axis=0, dtype=np.uint8)
