"""A fitted tree on two features, drawn in two ways: as boxes in the plane, and as a diagram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ..algorithms.growing import Node, boxes
from ..algorithms.splits import Split
from . import style
from .lines import draw_path, joined
from .style import Array

FEATURES = ("x₁", "x₂")
CUT = style.Look(color=style.INK, lw=0.8)
PATH = style.CURSOR | {"lw": 2.6}
MOST_LABELLED = 5  # with more leaves than this, the nodes' labels would overlap


def question(split: Split, decimals: int = 2) -> str:
    return f"{FEATURES[split.feature]} ≤ {split.threshold:z.{decimals}f}?".replace("-", "−")


def outline(box: Array) -> Array:
    return np.c_[box[0, [0, 1, 1, 0, 0]], box[1, [0, 0, 1, 1, 0]]]


def draw_boxes(ax: Axes, nodes: Sequence[Node], path: Sequence[int] = ()) -> None:
    """Tint each leaf's box with its class, and outline the one at the end of the path."""
    edges = [outline(box) for box in boxes(nodes, style.limits_of(ax))]
    leaves = [place for place, node in enumerate(nodes) if not node.split]
    tints = np.array([style.tint(slot) for slot in range(len(nodes[0].counts))]) / 255
    faces = tints[[nodes[place].counts.argmax() for place in leaves]]
    shapes = [edges[place] for place in leaves]
    ax.add_collection(
        PolyCollection(shapes, facecolors=faces, edgecolors=CUT["color"], linewidths=CUT["lw"]),
        autolim=False,
    )
    if path:
        draw_path(ax, edges[path[-1]], **PATH, zorder=3)


def diagram_axes(ax: Axes) -> None:
    style.set_limits(ax, (0, 1, 0, 1))
    ax.set_title("“yes” goes left, “no” goes right", fontsize=10.5)
    ax.set_axis_off()


def draw_diagram(ax: Axes, nodes: Sequence[Node], path: Sequence[int] = ()) -> None:
    """A small tree has all its labels. A large one has the path's questions down its side, or,
    if there is no path, only its leaves' counts."""
    leaves = [place for place, node in enumerate(nodes) if not node.split]
    small = len(leaves) <= MOST_LABELLED
    spots = _layout(nodes)
    if path and not small:
        spots = spots * [0.56, 1] + [0.015, 0]  # room on the right for the questions
    elif not small:
        spots = spots * [1, 0.75] + [0, 0.25]  # room below for the counts, which are turned
    for place, node in enumerate(nodes):
        if node.split and small:
            across = np.clip(spots[place, 0], 0.16, 0.84)
            _label(ax, across, spots[place, 1], question(node.split), place in path)
    if forks := [spots[[n.left, place, n.right]] for place, n in enumerate(nodes) if n.split]:
        draw_path(ax, joined(forks), color=style.GREY, lw=1)
    draw_path(ax, spots[list(path)], **PATH)
    classes = np.array([nodes[place].counts.argmax() for place in leaves])
    for slot in np.unique(classes):
        look = style.marker(slot, size=13 if small else 8)
        draw_path(ax, spots[leaves][classes == slot], **look, zorder=3)
    for place in leaves if small or not path else []:
        counts = " : ".join(map(str, nodes[place].counts))
        x, y = spots[place]
        ax.text(
            x, y - 0.04, counts, ha="center", va="top", fontsize=8.5, rotation=0 if small else 90
        )
    for place, child in zip(path, path[1:]):
        if not small and (split := nodes[place].split):
            words = f"{question(split)} {'yes' if child == nodes[place].left else 'no'}"
            ax.text(0.61, spots[place, 1], words, va="center", fontsize=8.5, color=style.ACCENT)


def _layout(nodes: Sequence[Node]) -> Array:
    """Leaves are evenly spaced from left to right, and a parent is midway between its children."""
    across, waiting, leaves = np.zeros(len(nodes)), [0], 0
    while waiting:
        if (node := nodes[place := waiting.pop()]).split:
            waiting += [node.right, node.left]
        else:
            across[place], leaves = leaves + 0.5, leaves + 1
    for place, node in reversed(list(enumerate(nodes))):
        if node.split:
            across[place] = (across[node.left] + across[node.right]) / 2
    depths = np.array([node.depth for node in nodes])
    return np.c_[across / leaves, 0.94 - 0.84 * depths / max(depths.max(), 2)]


def _label(ax: Axes, x: float, y: float, words: str, lit: bool) -> None:
    edge: dict[str, Any] = {"ec": style.ACCENT, "lw": 1.8} if lit else {"ec": style.GREY, "lw": 0.8}
    frame = {"boxstyle": "round,pad=0.25", "fc": "white", **edge}
    ax.text(x, y, words, ha="center", va="center", fontsize=9, bbox=frame, zorder=4)
