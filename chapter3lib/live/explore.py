"""A live panel for any classifier, in one line."""

from collections.abc import Callable, Sequence
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.base import clone

from ..algorithms import checks
from ..checking.limits import interruptible
from ..plotting import models, style
from ..plotting.advice import ONE_COLOUR, better_features
from ..plotting.classes import Classes, labels_for
from ..plotting.decision import draw_model, frame_plane, model_entries
from ..plotting.plane import Features, Plane, plane_of
from ..plotting.points import class_entries
from .code import Needs, code_of, table_code
from .controls import Choice, Cloud, Control, LogSlider, Points, Slider
from .panel import Panel, Readout
from .state import no_such

# Whatever their ends look like, these parameters are not whole numbers.
LOGARITHMIC = {"C", "gamma", "alpha", "lam", "eta", "eta0", "tol"}
CONTINUOUS = LOGARITHMIC | {"p", "coef0"}
# These take a random_state, but their usual solvers make no use of it.
STEADY = {"SVC", "NuSVC", "LogisticRegression"}


def explore(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    features: Features = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    max_rows: int | None = 2000,
    **controls: Any,
) -> Panel:
    """Refit a copy of `model` as you drag its parameters, or the points.

    `explore(SVC(), X, y, C=(0.01, 100), kernel=["rbf", "linear"])`: a tuple `(low, high)` makes
    a slider, and a list makes a menu. Each starts at the model's own value if that is on offer.
    Beyond `max_rows`, it works on a stratified sample.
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
    models.takes_features(model)
    plane = plane_of(X, features, feature_names)
    y = labels_for(plane.coding.rows, y)
    classes, decode = Classes([y], class_names), plane.coding.decode
    checks.several_classes(np.unique(y))
    if max_rows is not None:
        checks.whole("max_rows", max_rows, least=2)
    everyone = classes.slots(y)
    kept = _stratified_sample(everyone, max_rows or len(everyone))
    table, slots = plane.coding.rows[kept], everyone[kept]
    sampled = f"A stratified sample of {len(kept):,} of the {len(y):,} rows." * (len(kept) < len(y))

    def fit(settings: dict[str, Any], rows: Any, labels: Any) -> Any:
        copy = _with(model, settings)
        return interruptible(lambda: copy.fit(rows, labels))

    def predictor(fitted: Any) -> Callable[[style.Array], style.Array]:
        return lambda rows: models.predicted_slots(fitted, decode(rows), classes)

    try:
        first = fit({n: control.value for n, control in made.items()}, decode(table), y[kept])
    except (ValueError, TypeError) as error:
        if cause := _unusable_columns(model, plane, error):
            raise ValueError(cause) from None
        raise
    chosen = ""
    if features is None and (pair := better_features(predictor(first), plane, table)):
        plane = plane_of(X, pair, feature_names)
        chosen = f"Shown: features={pair}, as the first two put every point on one colour."
    spots = plane.project(table)
    gap = np.isnan(spots).any(axis=1)  # such rows have no place in the picture, but are fitted
    start = SimpleNamespace(X=spots[~gap], y=slots[~gap], class_names=classes.names)
    behind = np.vstack([table[~gap], plane.held])  # an added point's row is −1: the held values
    entries = model_entries(first, classes, rings=_support_count(first) > 0)

    def scenery(figure: Figure) -> Axes:
        ax = figure.subplots()
        frame_plane(ax, plane, spots)
        style.legend(ax, class_entries(classes.names, slots) + entries)
        return ax

    def training_set(points: Cloud) -> tuple[style.Array, style.Array]:
        """The rows and their slots, with the learner's edits."""
        moved = plane.place(points.X, behind[points.rows])
        return np.vstack([moved, table[gap]]), np.r_[points.y, slots[gap]]

    def script(points: Cloud, **settings: Any) -> str:
        (rows, slots), needs = training_set(points), Needs()
        made = code_of(_with(model, settings), needs)
        X, y, fitted = map(needs.unused, ("X", "y", "model"))
        lines = [
            *[f"# {sampled}"] * bool(sampled),
            f"{X} = {table_code(decode(rows), needs)}",
            f"{y} = {table_code(classes.labels[slots], needs)}",
            f"{fitted} = {made}.fit({X}, {y})",
            f'print(f"training accuracy: {{np.mean({fitted}.predict({X}) == {y}):.3f}}")',
        ]
        return "\n".join([*needs.lines(), *lines])

    def draw(ax: Axes, points: Cloud, draft: bool, **settings: Any) -> Readout:
        rows, slots = training_set(points)
        data, at = decode(rows), np.vstack([points.X, spots[gap]])
        fitted = fit(settings, data, classes.labels[slots])
        rings = models.support_rows(fitted, data, at)
        draw_model(ax, fitted, plane, classes, at, slots, rings, draft)
        numbers = {
            "training accuracy": f"{np.mean(classes.slots(fitted.predict(data)) == slots):.3f}",
            "points": f"{len(slots)}",
        }
        if count := _support_count(fitted):
            numbers["support vectors"] = f"{count}"
        pair = better_features(predictor(fitted), plane, rows)
        advice = f"{ONE_COLOUR}: try features={pair}." if pair else chosen
        return Readout(numbers, f"{code_of(fitted)}.fit(X, y)", f"{sampled} {advice}".strip())

    name = type(models.final_step(model)).__name__
    alt = f"The decision regions of {name}, under its training points."
    everything: dict[str, Control] = {**made, "points": Points(lambda: start)}
    return Panel(scenery, draw, everything, alt=alt, size=(640, 380), script=script)


def _with(model: Any, settings: dict[str, Any]) -> Any:
    """A copy with these settings. It is seeded, so that they always give the same picture."""
    copy = clone(model).set_params(**clone(settings, safe=False))
    for part in (copy, *copy.get_params().values()):
        usual = getattr(part, "solver", "") not in ("sag", "saga", "liblinear")
        if getattr(part, "random_state", 0) is None:
            part.random_state = None if type(part).__name__ in STEADY and usual else 0
    return copy


def _support_count(model: Any) -> int:
    last = models.final_step(model)
    return len(getattr(last, "support_", [])) * hasattr(last, "support_vectors_")


def _unusable_columns(model: Any, plane: Plane, error: Exception) -> str:
    """If the model failed on text or on gaps, one line that names the columns and the remedy."""

    def listed(columns: Sequence[int]) -> str:
        names = [repr(style.brief(plane.names[j])) for j in columns[:6]]
        return ", ".join(names + [f"{len(columns) - 6} more"] * (len(columns) > 6))

    coding, said, lines = plane.coding, str(error), []
    text = [
        j for j, levels in coding.levels.items() if not all(isinstance(v, Real) for v in levels)
    ]
    if text and any(sign in said for sign in ("could not convert", "DateTime64", "real number")):
        lines.append(
            f"{type(model).__name__} needs numbers, but X has text or dates in {listed(text)}. "
            "Drop those columns, or put a OneHotEncoder for them in a pipeline."
        )
    gaps = np.isnan(coding.rows)
    gaps[:, text if lines else []] = False
    if gaps.any() and (lines or "NaN" in said):
        row, column = np.argwhere(gaps)[0]
        lines.append(
            f"X has NaN (missing values) in {listed(np.flatnonzero(gaps.any(axis=0)).tolist())}, "
            f"first in row {row}, column {column}, counting from 0. Drop such rows, or put a "
            "SimpleImputer in a pipeline."
        )
    return " ".join(lines)


def _stratified_sample(slots: style.Array, most: int) -> style.Array:
    """About `most` rows, in their order. Each class keeps its share, and at least one row."""
    if len(slots) <= most:
        return np.arange(len(slots))
    shuffled = np.random.RandomState(0).permutation(len(slots))
    classes = [shuffled[slots[shuffled] == slot] for slot in np.unique(slots)]
    shares = [rows[: max(1, round(len(rows) * most / len(slots)))] for rows in classes]
    return np.sort(np.concatenate(shares))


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
