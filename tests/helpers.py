"""What several test files share."""

import warnings
from pathlib import Path

import numpy as np
from sklearn.exceptions import SkipTestWarning
from sklearn.utils.estimator_checks import check_estimator

from chapter3lib.app.running import sandbox
from chapter3lib.live.controls import by_position
from chapter3lib.live.saving import WIDGET

ROOT = Path(__file__).resolve().parent.parent


def sandbox_if_any():
    """Options for `grade`, in a test whose notebooks are our own and harmless."""
    return ["--no-sandbox"] if sandbox.problem() else []


def passes_estimator_checks(model):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SkipTestWarning)  # the array-API check is opt-in
        results = check_estimator(model)
    return sum(result["status"] == "passed" for result in results) > 30


class Browser:
    """Shows a panel, as a notebook would, and sends it the requests that a page sends."""

    def __init__(self, panel):
        assert WIDGET in panel._repr_mimebundle_()[0]
        self.panel, self.view, self.frame = panel, panel._view, panel._view.frame
        self.inputs = self.view._inputs()
        self.view.observe(lambda change: setattr(self, "frame", change.new), "frame")
        self.view.send = lambda frame, parts=(b"",): setattr(
            self, "frame", frame | {"picture": parts[0]}
        )

    def ask(self, kind, changes=(), **more):
        values = self.panel.values | dict(changes)
        sent = [
            control.options.index(values[name]) if by_position(control) else values[name]
            for name, control in self.view._inputs().items()
        ]
        request = {"id": [0, 0], "turn": self.view.turn, "kind": kind, "values": sent}
        self.view._handle_custom_msg(request | {"scale": 1, "narrow": False} | more, [])
        return self.frame

    def move(self, **changes):
        return self.ask("hand", changes)

    def edit(self, **edit):
        return self.ask("hand", edit=edit)


def pixels(ax):
    ax.figure.canvas.draw()
    return np.array(ax.figure.canvas.buffer_rgba())
