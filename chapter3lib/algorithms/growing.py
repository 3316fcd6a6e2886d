"""Grow a decision tree, and send rows down it (notebook 19). `splits.py` finds each question.

A tree is a list of nodes, level by level from the root. The labels are 0, 1, …, M − 1.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .checks import Array
from .splits import Split, best_split

Chooser = Callable[[Array, Array], Split | None]  # a node's rows and labels → its question


@dataclass(eq=False)
class Node:
    """A leaf has no `split`. Otherwise `left` and `right` are its children's places in the list."""

    depth: int
    counts: Array  # the training rows of each class that come here
    split: Split | None = None
    left: int = -1
    right: int = -1


def grow(
    X: Array, y: Array, M: int, max_depth: int | None, choose_split: Chooser = best_split
) -> list[Node]:
    """Split each node, until it holds one class or is `max_depth` questions deep."""
    nodes = [Node(0, np.bincount(y, minlength=M))]
    waiting = deque([(nodes[0], X, y)])
    while waiting:
        node, X, y = waiting.popleft()
        if node.depth != max_depth and np.count_nonzero(node.counts) > 1:
            node.split = choose_split(X, y)
        if node.split:
            node.left, node.right = len(nodes), len(nodes) + 1
            yes = X[:, node.split.feature] <= node.split.threshold
            for side in (yes, ~yes):
                child = Node(node.depth + 1, np.bincount(y[side], minlength=M))
                nodes.append(child)
                waiting.append((child, X[side], y[side]))
    return nodes


def visits(nodes: list[Node], X: Array) -> Iterator[tuple[int, Array]]:
    """Send the rows down the tree. Yield the place of each node that is reached, and its rows."""
    waiting = [(0, np.arange(len(X)))]
    while waiting:
        place, rows = waiting.pop()
        if len(rows):
            yield place, rows
            node = nodes[place]
            if node.split:
                yes = X[:, node.split.feature][rows] <= node.split.threshold
                waiting += [(node.left, rows[yes]), (node.right, rows[~yes])]


def leaves(nodes: list[Node], X: Array) -> Array:
    """Each row's leaf, as its place in the list."""
    found = np.zeros(len(X), dtype=int)
    for place, rows in visits(nodes, X):
        if not nodes[place].split:
            found[rows] = place
    return found


def leaf_shares(nodes: list[Node], X: Array) -> Array:
    """The classes' shares of the training rows, in each row's leaf."""
    counts = np.array([node.counts for node in nodes])
    return (counts / counts.sum(axis=1, keepdims=True)).take(leaves(nodes, X), axis=0)


def boxes(nodes: Sequence[Node], limits: tuple[float, float, float, float]) -> Array:
    """For two features: the part of the plane that reaches each node, within these limits.

    The limits are left, right, bottom and top. In the result, [node, feature] is (low, high).
    """
    found = np.tile(np.reshape(limits, (2, 2)).astype(float), (len(nodes), 1, 1))
    for node, box in zip(nodes, found):
        if node.split:
            j = node.split.feature
            cut = np.clip(node.split.threshold, *box[j])
            found[[node.left, node.right]] = box
            found[node.left, j, 1] = found[node.right, j, 0] = cut
    return found
