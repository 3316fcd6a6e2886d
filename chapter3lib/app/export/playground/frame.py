"""From the playground's state to all that the page shows. `browser/types.js` describes it."""

from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....algorithms.checks import Array
from ....algorithms.fast.grids import Limits, label_grid
from ....algorithms.growing import boxes
from .models import MODELS, Fit
from .sets import SETS, data_of

NO_POINTS = "The plane is empty. Click or tap on it to add points of two classes."
ONE_CLASS = (
    "All the points are of one class. Add a point of another class, and the model is fitted."
)
NO_SCORE = "Where the picture has no colour, the score is 0 to 12 decimals."
ONE_REGION = "The model predicts the same class everywhere in the picture."


def frame(asked: dict[str, Any]) -> dict[str, Any]:
    """A `Frame`, for the request that `browser/fitter.js` makes."""
    points = np.reshape(asked["points"], (-1, 3)).astype(float)
    X, labels = points[:, :2].copy(), points[:, 2].astype(int)
    classes, y = np.unique(labels, return_inverse=True)
    if len(classes) < 2:
        return {"note": ONE_CLASS if len(classes) else NO_POINTS}

    settings = {name: float(value) for name, value in asked["settings"].items()}
    fit, data = MODELS[asked["model"]](X, y, **settings), data_of(asked["data"])
    right = fit.predict(X) == y
    numbers = {"training accuracy": f"{right.mean():.3f}"}
    if len(data.y_test):
        numbers["test accuracy"] = (
            f"{np.mean(classes[fit.predict(data.X_test)] == data.y_test):.3f}"
        )
    picture, note = _picture(fit, X, classes, SETS[asked["data"]].view, asked["draft"])
    shown: dict[str, Any] = {
        "note": fit.note or note,
        "code": f"{fit.code}.fit(X, y)",
        "numbers": list((numbers | fit.numbers).items()),
        "wrong": np.flatnonzero(~right).tolist(),
        "picture": picture,
    }
    if fit.beta is not None:
        shown["support"] = np.flatnonzero(fit.beta.any(axis=0)).tolist()
        if len(classes) == 2:
            shown["alpha"] = np.abs(fit.beta[0]).tolist()
    return shown


def _picture(
    fit: Fit, X: Array, classes: Array, view: Limits, draft: bool
) -> tuple[dict[str, Any], str]:
    """The regions, and a note if they need one."""
    spare = 0.015 * (view[1] - view[0])  # so that the lines between a grid's cells reach the axes
    limits = (view[0] - spare, view[1] + spare, view[2] - spare, view[3] + spare)
    if fit.nodes:
        leaves = [
            {"limits": box.ravel().tolist(), "label": int(classes[node.counts.argmax()])}
            for node, box in zip(fit.nodes, boxes(fit.nodes, limits))
            if not node.split
        ]
        return {"kind": "leaves", "leaves": leaves}, _note_on([leaf["label"] for leaf in leaves])
    if fit.scores:
        z = fit.scores(limits, draft)
        z[np.abs(z) < 1e-12] = 0  # the sign of so small a score may be a rounding error
        # If z is the same everywhere, only rounding errors would place the margin lines.
        margins = fit.beta is not None and bool(np.ptp(z) > 1e-5)
        grid = _grid(z.astype("<f4"), limits, classes) | {"kind": "scores", "margins": margins}
        return grid, NO_SCORE if np.mean(z == 0) > 0.02 else _note_on(z > 0)
    regions = classes[label_grid(fit.predict, limits, X, draft=draft)]
    grid = _grid(regions.astype(np.uint8), limits, classes)
    return grid | {"kind": "labels"}, _note_on(regions)


def _note_on(regions: ArrayLike) -> str:
    return ONE_REGION if np.min(regions) == np.max(regions) else ""


def _grid(values: Array, limits: Limits, classes: Array) -> dict[str, Any]:
    packed = b64encode(values.tobytes()).decode()
    return {"cells": len(values), "values": packed, "limits": limits, "classes": classes.tolist()}
