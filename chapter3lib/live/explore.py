"""A live panel for any classifier, in one line."""

import warnings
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
from ..plotting.advice import ONE_COLOUR, better_features, is_flat
from ..plotting.classes import Classes, labels_for
from ..plotting.decision import draw_model, frame_plane, model_entries
from ..plotting.domain import Domain, domain_of
from ..plotting.plane import Features, Plane, plane_of
from ..plotting.points import class_entries
from . import remarks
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
    sampled = f"A stratified sample of {len(kept):,} of the {len(y):,} rows."
    sampled = sampled if len(kept) < len(y) else ""
    opening = {name: control.value for name, control in made.items()}

    def fit(settings: dict[str, Any], rows: Any, labels: Any) -> Any:
        copy = _with(model, settings)
        return interruptible(lambda: copy.fit(rows, labels))

    def predictor(fitted: Any) -> Callable[[style.Array], style.Array]:
        return lambda rows: models.predicted_slots(fitted, decode(rows), classes)

    def fit_quietly(settings: dict[str, Any]) -> Any:
        """On the rows as they were given. A warning is for the frame to report, in its note."""
        with warnings.catch_warnings(action="ignore"):
            return fit(settings, decode(table), y[kept])

    def domain_for(fitted: Any, plane: Plane) -> Domain:
        return domain_of(fitted, plane.coding, classes, table, plane.shown)

    try:
        first = fit_quietly(opening)
    except (ValueError, TypeError) as error:
        if cause := _unusable_columns(model, plane, error):
            raise ValueError(cause) from None
        raise
    plane = first_two = plane.within(domain_for(first, plane))
    chosen = better_features(predictor(first), plane, table) if features is None else None
    if chosen:
        plane = plane_of(X, chosen, feature_names)
        plane = plane.within(domain_for(first, plane))
    domains = {repr(_menus(opening)): plane.domain}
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

    def domain_at(settings: dict[str, Any]) -> Domain:
        """A menu may swap in a step that takes other values, such as a logarithm."""
        menus = _menus(settings)
        if repr(menus) not in domains:
            try:
                domains[repr(menus)] = domain_for(fit_quietly(opening | menus), plane)
            except ValueError:  # this choice does not go with the sliders' opening values
                domains[repr(menus)] = plane.domain
        return domains[repr(menus)]

    def training_set(points: Cloud, domain: Domain) -> tuple[style.Array, style.Array]:
        """The rows and their slots, with the learner's edits."""
        moved = plane.within(domain).place(points.X, behind[points.rows])
        return np.vstack([moved, table[gap]]), np.r_[points.y, slots[gap]]

    def script(points: Cloud, **settings: Any) -> str:
        (rows, slots), needs = training_set(points, domain_at(settings)), Needs()
        made = code_of(_with(model, settings), needs)
        X, y, fitted = map(needs.unused, ("X", "y", "model"))
        lines = [
            *([f"# {sampled}"] if sampled else []),
            f"{X} = {table_code(decode(rows), needs)}",
            f"{y} = {table_code(classes.labels[slots], needs)}",
            f"{fitted} = {made}.fit({X}, {y})",
            f'print(f"training accuracy: {{np.mean({fitted}.predict({X}) == {y}):.3f}}")',
        ]
        return "\n".join([*needs.lines(), *lines])

    def on_features(fitted: Any, view: Plane, rows: style.Array) -> str:
        if pair := better_features(predictor(fitted), view, rows):
            return f"{ONE_COLOUR}: try features={pair}."
        if chosen and is_flat(predictor(fitted), first_two, rows):
            return f"Shown: features={chosen}, as the first two put every point on one colour."
        return ""

    def draw(ax: Axes, points: Cloud, draft: bool, **settings: Any) -> Readout:
        domain = domain_at(settings)
        rows, slots = training_set(points, domain)
        data, at = decode(rows), np.vstack([points.X, spots[gap]])
        view = plane.within(domain.with_codes_of(rows))
        with warnings.catch_warnings(record=True) as caught:
            fitted = fit(settings, data, classes.labels[slots])
            rings = models.support_rows(fitted, data, at)
            draw_model(ax, fitted, view, classes, at, slots, rings, draft)
            accuracy = np.mean(classes.slots(fitted.predict(data)) == slots)
            advice = on_features(fitted, view, rows)
        numbers = {"training accuracy": f"{accuracy:.3f}", "points": f"{len(slots)}"}
        if count := _support_count(fitted):
            numbers["support vectors"] = f"{count}"
        notes = [
            *remarks.on_warnings(caught),
            *remarks.on_searches(fitted, list(settings)),
            *remarks.on_kernels(fitted, list(settings)),
            sampled,
            advice,
        ]
        return Readout(numbers, f"{code_of(fitted)}.fit(X, y)", " ".join(filter(None, notes)))

    name = type(models.final_step(model)).__name__
    alt = f"The decision regions of {name}, under its training points."
    everything: dict[str, Control] = {**made, "points": Points(lambda: start)}
    return Panel(scenery, draw, everything, alt=alt, size=(680, 510), script=script)


def _with(model: Any, settings: dict[str, Any]) -> Any:
    """A copy with these settings. It is seeded, so that they always give the same picture."""
    copy = clone(model).set_params(**clone(settings, safe=False))
    for part in (copy, *copy.get_params().values()):
        usual = getattr(part, "solver", "") not in ("sag", "saga", "liblinear")
        if getattr(part, "random_state", 0) is None:
            part.random_state = None if type(part).__name__ in STEADY and usual else 0
    return copy


def _menus(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that are not numbers."""
    return {name: value for name, value in settings.items() if not isinstance(value, Real)}


def _support_count(model: Any) -> int:
    last = models.final_step(model)
    return len(getattr(last, "support_", [])) if hasattr(last, "support_vectors_") else 0


def _unusable_columns(model: Any, plane: Plane, error: Exception) -> str:
    """If the model failed on text or on gaps, one line that names the columns and the remedy."""

    def listed(columns: Sequence[int]) -> str:
        names = [repr(style.brief(plane.names[j])) for j in columns[:6]]
        if len(columns) > 6:
            names.append(f"{len(columns) - 6} more")
        return ", ".join(names)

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
