"""A live panel for any classifier, in one line."""

from collections.abc import Sequence
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.base import clone

from ..algorithms import checks
from ..live.controls import Choice, Cloud, Control, LogSlider, Points, Slider
from ..live.panel import Panel, Readout, no_such
from ..plotting import style
from ..plotting.decision import draw_model, final_step, frame_plane, model_entries
from ..plotting.plane import Classes, Plane
from ..plotting.points import class_entries
from .common import code_line

# Whatever their ends look like, these parameters are not whole numbers.
LOGARITHMIC = {"C", "gamma", "alpha", "lam", "eta", "eta0", "tol"}
CONTINUOUS = LOGARITHMIC | {"p", "coef0"}


def explore(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    features: Sequence[int | str] | None = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    **controls: Any,
) -> Panel:
    """Refit a copy of `model` as you drag its parameters, or the points.

    `explore(SVC(), X, y, C=(0.01, 100), kernel=["rbf", "linear"])`: a tuple `(low, high)` makes
    a slider, and a list makes a menu. Each starts at the model's own value if that is on offer.
    The other keywords are those of `plot_decision_regions`.
    """
    if isinstance(model, type) or not hasattr(model, "get_params"):
        raise TypeError("The first argument must be a classifier, such as SVC(), with the ().")
    parameters = model.get_params()
    for name in controls:
        if name not in parameters:
            raise ValueError(
                no_such(f"parameter of {type(model).__name__}", name, list(parameters))
            )
    made = {name: _control(name, spec, parameters[name]) for name, spec in controls.items()}
    checks.one_label_per_row(X, y)
    plane, classes, table = (
        Plane(X, features, feature_names),
        Classes([y], class_names),
        checks.table(X),
    )
    checks.several_classes(np.unique(np.asarray(y)))
    start = SimpleNamespace(X=table[:, plane.shown], y=classes.slots(y), class_names=classes.names)
    opening = {name: control.value for name, control in made.items()}
    entries = model_entries(clone(model).set_params(**opening).fit(X, y))

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        frame_plane(ax, plane, plane.flatten(table))
        style.legend(ax, class_entries(classes.names, start.y) + entries)
        return ax

    def draw(ax: Axes, points: Cloud, draft: bool, **settings: Any) -> Readout:
        rest = np.where(points.rows[:, None] >= 0, table[points.rows], np.nan)
        rows, labels = plane.lift(points.X, rest), classes.labels[points.y]
        fitted = clone(model).set_params(**settings).fit(rows, labels)
        draw_model(ax, fitted, plane, classes, rows, labels, draft=draft)
        numbers = {
            "training accuracy": f"{np.mean(fitted.predict(rows) == labels):.3f}",
            "points": f"{len(labels)}",
        }
        if hasattr(final_step(fitted), "support_vectors_"):
            numbers["support vectors"] = f"{len(final_step(fitted).support_)}"
        return Readout(numbers, code_line(fitted))

    alt = f"The decision regions of {type(final_step(model)).__name__}, under its training points."
    everything: dict[str, Control] = {**made, "points": Points(lambda: start)}
    return Panel(scenery, draw, everything, alt=alt, size=(640, 380))


def _control(name: str, spec: Any, current: Any) -> Slider | Choice:
    is_range = isinstance(spec, tuple) and all(
        isinstance(end, Real) and not isinstance(end, bool) for end in spec
    )
    if not is_range and isinstance(spec, list | tuple | range | np.ndarray) and len(spec):
        options = spec.tolist() if isinstance(spec, np.ndarray) else list(spec)
        ordered = len(options) > 2 and all(isinstance(option, Real) for option in options)
        return Choice(name, options, current if current in options else options[0], ordered)
    if not (is_range and len(spec) == 2 and -np.inf < spec[0] < spec[1] < np.inf):
        raise ValueError(
            f"{name}={spec!r} is not a control. Write {name}=(low, high), with finite ends and "
            f"low < high, for a slider, or {name}=[first, second, …] for a list of choices."
        )
    (low, high), short = spec, name.split("__")[-1]
    if short == "C":
        checks.positive("The low end of C", low, "Try C=(0.01, 100).")
    inside = isinstance(current, Real) and low <= current <= high
    whole = all(isinstance(end, Integral) for end in spec) and not isinstance(current, float)
    if whole and short not in CONTINUOUS:
        return Slider(name, low, high, current if inside else low)
    if low > 0 and (short in LOGARITHMIC or high >= 100 * low):
        slider: Slider = LogSlider(name, low, high, low)
    else:
        slider = Slider(name, low, high, low, (high - low) / 100)
    stops = slider.stops()
    slider.value = float(current) if inside else stops[len(stops) // 2]
    return slider
