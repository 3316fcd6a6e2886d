"""What several test files share."""

import warnings
from pathlib import Path

import numpy as np
from sklearn.exceptions import SkipTestWarning
from sklearn.utils.estimator_checks import check_estimator

from chapter3lib.live.saving import WIDGET

ROOT = Path(__file__).resolve().parent.parent


def passes_estimator_checks(model):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SkipTestWarning)  # the array-API check is opt-in
        results = check_estimator(model)
    return sum(result["status"] == "passed" for result in results) > 30


def view_of(panel):
    """Show the panel, as a notebook would, and return its widgets."""
    assert WIDGET in panel._repr_mimebundle_()[0]
    return panel._view


def point(view, kind, x, y, **more):
    """Send a pointer event, as the browser would."""
    view.frame._handle_custom_msg({"type": kind, "x": x, "y": y, **more}, [])


def pixels(ax):
    ax.figure.canvas.draw()
    return np.array(ax.figure.canvas.buffer_rgba())
