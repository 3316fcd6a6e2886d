"""Turns presses and drags on the picture into new values for points and handles."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .canvas import DPI
from .controls import Control, Handle, Points

REACH = 11  # how close, in screen pixels, a press must come to a point
REMOVE = -1  # the tool that removes; any other tool is the label that a click adds


class Pointer:
    """Events give x and y as fractions of the figure, from its bottom left corner."""

    def __init__(self, controls: Mapping[str, Control]) -> None:
        self.handles = {name: c for name, c in controls.items() if isinstance(c, Handle)}
        self.clouds = {name: c for name, c in controls.items() if isinstance(c, Points)}
        self._targets: dict[str, Handle | Points] = {**self.handles, **self.clouds}
        self._held: tuple[str, int] | None = None

    def grips(self, figure: Figure, values: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
        """Where everything that can be dragged is, as fractions of the figure."""
        found = {}
        for name, control in self._targets.items():
            value = values[name]
            spots = control.positions(value) if isinstance(control, Points) else [value]
            to_figure = figure.axes[control.axes].transData - figure.transFigure
            found[name] = to_figure.transform(spots)
        return found

    def changes(
        self, event: Mapping[str, Any], figure: Figure, values: Mapping[str, Any], tool: int
    ) -> dict[str, Any]:
        """The values that this event changes: often none."""
        at = np.array([event["x"], event["y"]])
        if event["type"] == "press":
            self._held = self._nearest(at, figure, values)
        elif event["type"] == "nudge":  # an arrow key: x and y are a step for the first handle
            for name in self.handles:
                return {name: self._spot(name, self.grips(figure, values)[name][0] + at, figure)}
        elif event["type"] == "drag" and self._held:
            name, i = self._held
            spot = self._spot(name, at, figure)
            return {name: spot if name in self.handles else values[name].moved(i, spot)}
        elif event["type"] == "click":
            return self._click(at, figure, values, REMOVE if event.get("remove") else tool)
        return {}

    def _click(
        self, at: NDArray[Any], figure: Figure, values: Mapping[str, Any], tool: int
    ) -> dict[str, Any]:
        if self._held:
            name, i = self._held
            return {name: values[name].removed(i)} if tool == REMOVE and name in self.clouds else {}
        # A click on empty space adds a point; in an axes without points, it fetches the handle.
        for name in [*self.clouds, *self.handles]:
            if figure.axes[self._targets[name].axes].get_position().contains(*at):
                spot = self._spot(name, at, figure)
                if name in self.handles:
                    return {name: spot}
                return {} if tool == REMOVE else {name: values[name].added(spot, tool)}
        return {}

    def _nearest(
        self, at: NDArray[Any], figure: Figure, values: Mapping[str, Any]
    ) -> tuple[str, int] | None:
        for name, grips in self.grips(figure, values).items():  # handles first: they lie on top
            pixels = np.hypot(*((grips - at) * figure.get_size_inches() * DPI).T)
            if pixels.min() <= REACH:
                return name, int(pixels.argmin())
        return None

    def _spot(self, name: str, at: NDArray[Any], figure: Figure) -> tuple[float, float]:
        """The data coordinates under the pointer, kept inside the axes."""
        ax = figure.axes[self._targets[name].axes]
        inside = np.clip((figure.transFigure - ax.transAxes).transform(at), 0.005, 0.995)
        x, y = ax.transData.inverted().transform(ax.transAxes.transform(inside))
        return float(x), float(y)
