"""A panel: a few controls, a function that sets the scene, and one that draws a frame."""

from typing import Any, Self

from ipywidgets import Layout, Widget

from .cells import on_page, running_cell
from .state import LOCK, Readout, State
from .view import View

__all__ = ["Panel", "Readout"]


class Panel(State, Widget):
    """A live picture. Show it as the last line of a cell, or drive it with `set` and `reset`.

    `scenery(figure, …)` draws what stays still, and returns what `draw` needs: the axes, and
    anything worth keeping between frames. `draw(scene, …)` adds one frame's artists with ordinary
    matplotlib calls, and returns a `Readout`. Each is passed the controls that it names, and the
    scenery is rebuilt only when one of its own changes. If `draw` names `draft`, that is True
    while the hand is moving. A frame must depend on nothing but those arguments, since the browser
    keeps frames by them.

    `compute(…)` is a plain function that returns a result and a dict of numbers. `draw` may name
    that `result`. Show code shows the function, and Copy code copies it with the present values.
    Without `compute`, `script(…)` returns the code that Copy code gives.

    A panel can be a child of ipywidgets' boxes, as in `HBox([panel, other])` or `Tab([…])`.
    """

    # A box takes only a Widget, and asks it only for its `model_id`. So a panel is a Widget that is
    # never opened. Its `View` is the one that the browser knows, and is made when it is needed.
    _view: View | None = None

    def set(self, **values: Any) -> None:
        """Change controls by name, and redraw at once. Raises what the drawing raises."""
        with LOCK:
            try:
                super().set(**values)
            finally:
                if self._view:
                    self._view.overrule()

    def close(self) -> None:
        """Free the widget and the figure. Showing the panel again brings them back."""
        with LOCK:
            if self._view:
                self._view.close()
            self._view = self.canvas = self.image = None

    @property
    def model_id(self) -> str:
        """A box reads this when it takes the panel in, and again when the page is reloaded."""
        view = self._opened()
        if running_cell():
            on_page(self)
        return str(view.model_id)

    @property
    def layout(self) -> Layout:
        """The panel's size and place in a box, as for any widget."""
        return self._opened().layout

    def _opened(self) -> View:
        with LOCK:
            if self.image is None:
                with self.reporting(live=True):
                    self.change({})
            self._view = self._view or View(self)
            return self._view

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        with LOCK:
            view = self._opened()
            on_page(self)
            return view.bundle()

    def __copy__(self) -> Self:
        """A Widget refuses to be copied, but drawing ahead works on a copy."""
        twin = object.__new__(type(self))
        twin.__dict__ = dict(vars(self))
        return twin

    def __del__(self) -> None:
        """A Widget closes itself here. A copy must not close the view that it shares."""

    def __repr__(self) -> str:
        return self.alt
