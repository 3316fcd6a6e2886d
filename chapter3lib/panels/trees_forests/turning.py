"""A straight boundary, turned away from the axes."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets
from ...algorithms.logistic import LogisticRegression
from ...algorithms.tree import DecisionTreeClassifier
from ...live.controls import Control, Slider
from ...live.panel import Panel, Readout
from ...plotting import Array, draw_line, draw_path, draw_points, style
from ..common import XOR_VIEW, data_beside
from . import scripts
from .marks import draw_boxes

ANGLE = Slider("angle (°)", 0, 90, 0, 3)
TRUTH = style.CURSOR | {"ls": "--"}
LINEAR = style.Look(color=style.GREY, lw=1.8, ls=":")


def turned() -> Panel:
    """A tree's staircase, and its accuracy at each angle so far."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        keys = [("true boundary", TRUTH), ("tree", style.TEST), ("logistic regression", LINEAR)]
        ax, side = data_beside(figure, _data(0), XOR_VIEW, keys, 0.9)
        style.set_up(side, (-2, 92, 0.9, 1.005), "angle (°)", "test accuracy")
        side.set_xticks(range(0, 91, 15))
        return ax, side

    def draw(axes: tuple[Axes, Axes], angle: int) -> Readout:
        (ax, side), data, (tree, *scores) = axes, _data(angle), _fitted(angle)
        draw_boxes(ax, tree.nodes_)
        draw_line(ax, _rotation(angle)[0], 0, **TRUTH)
        draw_points(ax, data.X, data.y, size=5)
        trail = np.array([(a, *_fitted(a)[1:]) for a in ANGLE.stops() if a < angle])
        trail = np.vstack([*trail, (angle, *scores)])
        draw_path(side, trail[:, [0, 2]], **LINEAR, marker="o", ms=5, markevery=[-1])
        draw_path(side, trail[:, :2], **style.TEST)
        draw_path(side, trail[-1:, :2], **style.DOT | {"mfc": style.INK})
        numbers = {
            "leaves": f"{tree.get_n_leaves()}",
            "tree's test accuracy": f"{scores[0]:.3f}",
            "logistic regression's": f"{scores[1]:.3f}",
        }
        return Readout(numbers, f"c3.DecisionTreeClassifier().fit(X @ R, y)  # R turns by {angle}°")

    alt = (
        "Left: a cloud of points whose two classes lie on either side of an upright line, which a "
        "tree finds with one cut. Right: the test accuracy against the angle, so far only at 0°."
    )
    controls: dict[str, Control] = {"angle": ANGLE}
    return Panel(scenery, draw, controls, alt=alt, size=(790, 360), script=scripts.turned)


def _rotation(angle: int) -> Array:
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    return np.array([[cos, sin], [-sin, cos]])


@cache
def _data(angle: int) -> datasets.Data:
    cloud, R = datasets.xor(), _rotation(angle)
    y, y_test = 1 * (cloud.X[:, 0] > 0), 1 * (cloud.X_test[:, 0] > 0)
    return datasets.Data(cloud.X @ R, y, cloud.X_test @ R, y_test)


@cache
def _fitted(angle: int) -> tuple[DecisionTreeClassifier, float, float]:
    """The tree, its test accuracy, and logistic regression's."""
    data = _data(angle)
    tree = DecisionTreeClassifier().fit(data.X, data.y)
    line = LogisticRegression(C=100).fit(data.X, data.y)
    return tree, tree.score(data.X_test, data.y_test), line.score(data.X_test, data.y_test)
