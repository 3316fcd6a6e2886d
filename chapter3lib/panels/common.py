"""What several lessons' panels share."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..datasets import Data
from ..live.code import code_of
from ..plotting import Array, Limits, class_entries, style
from ..plotting.marks import OUT_OF_VIEW

Computed = tuple[Any, dict[str, Any]]  # what a panel's function returns: a result, and numbers
LARGE = (820, 510)  # pixels; it leaves the leading picture 400 each way
IRIS_VIEW: Limits = (-2.0, 2.0, -2.0, 2.0)
XOR_VIEW: Limits = (-3.0, 3.0, -3.0, 3.0)


def data_axes(ax: Axes, data: Data, limits: Limits, extras: Sequence[style.Entry] = ()) -> None:
    """Set the scene for a data set: equal scales, named axes, and the figure's legend."""
    style.set_up(ax, limits, data.feature_names[0], data.feature_names[1], equal=True)
    figure: Any = ax.get_figure(root=True)
    style.legend(figure, [*class_entries(data.class_names, data.y), *extras])


def data_beside(
    figure: Figure, data: Data, limits: Limits, extras: Sequence[style.Entry], ratio: float = 2
) -> tuple[Axes, Axes]:
    """`data_axes` on the left, `ratio` times as wide as the empty axes on its right."""
    ax, side = figure.subplots(1, 2, width_ratios=[ratio, 1])
    data_axes(ax, data, limits, extras)
    return ax, side


def out_of_view(z: Array) -> str:
    """A note for a picture whose scores z, on a grid or at its corners, all have one sign."""
    return OUT_OF_VIEW if z.min() > 0 or z.max() <= 0 else ""


def is_like(model: Any, usual: Any) -> bool:
    """Is it the model that the lesson's function makes, before a learner edits that?"""
    return type(model) is type(usual) and model.get_params() == usual.get_params()


def line_for(model: Any, usual: Any, line: str) -> str:
    """The lesson's `line` of code for the usual model, and a true one for any other."""
    return line if is_like(model, usual) else f"{code_of(model)}.fit(X, y)"
