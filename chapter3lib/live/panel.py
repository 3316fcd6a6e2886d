"""A panel: a few controls, a function that sets the scene, and one that draws a frame."""

from typing import Any

from .cells import on_page
from .state import LOCK, Readout, State
from .view import View

__all__ = ["Panel", "Readout"]


class Panel(State):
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
    """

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

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        with LOCK:
            if self.image is None:
                with self.reporting(live=True):
                    self.change({})
            self._view = self._view or View(self)
            on_page(self)
            return self._view.bundle()

    def __repr__(self) -> str:
        return self.alt
