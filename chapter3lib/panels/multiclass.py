"""Panels for notebook 10: one-vs-rest and one-vs-one."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import chapter3lib as c3

from .. import datasets
from ..algorithms.multiclass import OneVsOne, OneVsRest
from ..algorithms.voting import duels, tally
from ..live.computation import remembered
from ..live.controls import Choice, Cloud, Control, Handle, LogSlider, Points, Slider
from ..live.panel import Panel, Readout
from ..plotting import (
    Array,
    Limits,
    draw_line,
    draw_path,
    draw_points,
    draw_regions,
    on_grid,
    style,
)
from .common import IRIS_VIEW, LARGE, Computed, data_axes, data_beside

__all__ = ["cycle", "strategies", "walk"]

Spot = tuple[float, float]
MODELS = ("linear SVM", "logistic regression")
LINE = style.Look(color=style.GREY, lw=0.8, zorder=1.5)
CHOSEN = style.Look(color=style.ACCENT, lw=2.2)
SEEN = style.RING | {"ms": 8, "mec": style.ACCENT, "alpha": 0.6}
STAR: style.Entry = ("star", style.GRIP | {"ms": 12})
KEY: list[style.Entry] = [("boundary", style.BOUNDARY), ("a model's z = 0", LINE)]
TIED = 11  # the palette's grey
DUEL_VIEW: Limits = (-2.0, 2.0, -2.0, 2.0)


# A strategy's models are kept as a table of lines, with one row (w₁, w₂, b) for each


@remembered
def fit_lines(strategy: Any, model: str, C: float, X: Array, y: Array) -> Array:
    """A row (w₁, w₂, b) for each two-class model."""
    if model == "linear SVM":
        combined = strategy(c3.SVC(kernel="linear", C=C, tol=1e-8))
    else:
        combined = strategy(c3.LogisticRegression(C=C))
    members = combined.fit(X, y).estimators_
    return np.array([[*member.coef_[0], member.intercept_[0]] for member in members])


def scores(lines: Array, X: Array) -> Array:
    """A row for each point, and a column for each line."""
    # Some points tie exactly. Rounding gives a tie to the earlier class. scikit-learn's
    # wrappers do not round, so there the solver's last digits decide such a point.
    return (X @ lines[:, :2].T + lines[:, 2]).round(6)


def listed(values: Iterable[float], digits: int = 2) -> str:
    return ", ".join(f"{value:z.{digits}f}" for value in values)


def fit_against_the_rest(X: Array, y: Array, X_test: Array, y_test: Array, C: float) -> Computed:
    lines = fit_lines(c3.OneVsRest, "linear SVM", C, X, y)
    w1, w2, b = lines[1]  # versicolor is class 1
    found = scores(lines, X_test[y_test == 1]).argmax(axis=1) == 1
    return lines, {
        "versicolor's w": listed([w1, w2]),
        "versicolor's b": f"{b:z.2f}",
        "test versicolor found": f"{found.sum()} of {len(found)}",
    }


def walk() -> Panel:
    """One-vs-rest's three scores, along the diagonal of the Iris picture."""
    iris = datasets.iris()
    steps = np.linspace(-2, 2, 400)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = data_beside(
            figure, iris, IRIS_VIEW, [*KEY, ("the diagonal", style.CURSOR)], 1.65
        )
        style.set_up(side, (-2, 2, -4, 3), "petal length on the diagonal", "score z")
        side.axhline(0, **LINE)
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Array, C: float, points: Cloud) -> Readout:
        ax, side = axes
        lines = result
        _draw_models(ax, OneVsRest, lines, points)
        ax.plot(steps, steps, **style.CURSOR)
        z = scores(lines, np.c_[steps, steps])
        best = z.argmax(axis=1)
        for k in range(3):
            draw_path(side, np.c_[steps, z[:, k]], color=style.colour(k), lw=1.2)
            highest = np.where(best == k, z[:, k], np.nan)
            draw_path(side, np.c_[steps, highest], color=style.colour(k), lw=4.5)
            _name_curve(side, steps, z[:, k], datasets.SPECIES[k])
        code = f"OneVsRestClassifier({_code(MODELS[0], C)}).fit(X, y)"
        return Readout(code=code, note=_tie_note(_on_a_boundary(OneVsRest, lines, points.X_test)))

    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.01, 100, 0.1),
        "points": Points(datasets.iris),
    }
    alt = (
        "Left: one-vs-rest regions for Iris, with a thin one for versicolor. Right: the three "
        "scores along the diagonal. Setosa's falls, virginica's rises, versicolor's is flat at −1."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_against_the_rest)


def recalls(y: Array, predictions: Array) -> list[float]:
    return [np.mean(predictions[y == k] == k) for k in range(3)]


def fit_both_ways(
    X: Array, y: Array, X_test: Array, y_test: Array, model: str, C: float, probe: Spot
) -> Computed:
    by_rest = fit_lines(c3.OneVsRest, model, C, X, y)
    by_pairs = fit_lines(c3.OneVsOne, model, C, X, y)
    ovr = scores(by_rest, X_test).argmax(axis=1)
    # `tally` gives each class's votes, plus a small fraction that breaks ties.
    ovo = tally(scores(by_pairs, X_test), 3).argmax(axis=1)
    star = np.array([probe])
    z = scores(by_rest, star)[0]
    votes = tally(scores(by_pairs, star), 3)[0]
    return (by_rest, by_pairs), {
        "OvR recall": listed(recalls(y_test, ovr)),
        "probe's scores": listed(z, 1 if abs(z).max() < 10 else 0),
        "OvO recall": listed(recalls(y_test, ovo)),
        "probe's votes": listed(votes, 0),
        "OvR, OvO accuracy": listed([np.mean(ovr == y_test), np.mean(ovo == y_test)], 3),
    }


def strategies() -> Panel:
    """One-vs-rest beside one-vs-one, on the same flowers."""
    iris = datasets.iris()

    def scenery(figure: Figure, highlight: str) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        chosen = [] if highlight == "nothing" else [("chosen", CHOSEN), ("its rows", SEEN)]
        data_axes(left, iris, IRIS_VIEW, [*KEY, *chosen, STAR])
        style.set_limits(right, IRIS_VIEW, equal=True)
        length, width = iris.feature_names
        style.label_axes(left, length, width, "one-vs-rest: 3 models")
        style.label_axes(right, length, "", "one-vs-one: 3 models")
        right.tick_params(labelleft=False)
        return left, right

    def draw(
        axes: tuple[Axes, Axes],
        result: Any,
        C: float,
        model: str,
        highlight: str,
        probe: Spot,
        points: Cloud,
    ) -> Readout:
        tied = np.zeros(len(points.X_test), dtype=bool)
        for ax, kind, lines in zip(axes, (OneVsRest, OneVsOne), result):
            _draw_models(ax, kind, lines, points)
            ax.plot(*probe, **style.GRIP)
            members = list(_members(kind))
            if highlight in members:
                chosen = members.index(highlight)
                draw_line(ax, lines[chosen][:2], lines[chosen][2], **CHOSEN)
                seen = np.isin(points.y, _members(kind)[highlight])
                ax.plot(*points.X[seen].T, **SEEN)
            tied |= _on_a_boundary(kind, lines, points.X_test)
        code = f"OneVsOneClassifier({_code(model, C)}).fit(X, y)"
        note = _tie_note(tied) or "The probe is the star. Lists run setosa, versicolor, virginica."
        return Readout(code=code, note=note)

    names = ["nothing", *_members(OneVsRest), *_members(OneVsOne)]
    controls: dict[str, Control] = {
        "C": LogSlider("C", 0.01, 100, 0.1),
        "model": Choice("model", MODELS, MODELS[0]),
        "highlight": Choice("highlight", names, "nothing"),
        "probe": Handle("star", (0.55, -0.1)),
        "points": Points(datasets.iris),
    }
    alt = (
        "Iris regions from two strategies at C = 0.1. One-vs-rest, on the left, leaves versicolor "
        "a thin region. One-vs-one, on the right, gives it a band with nearly all its flowers."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 460), compute=fit_both_ways)


def hold_votes(b: float, probe: Spot) -> Computed:
    W = np.array([[-0.75, -0.5], [0.75, -0.5], [0.0, 0.75]])  # made up: a row for each class
    intercepts = {(0, 1): 0, (0, 2): b, (1, 2): 0}
    lines = np.array([[*(W[k] - W[j]), intercepts[j, k]] for j, k in intercepts])
    z = scores(lines, np.array([probe]))
    numbers = {}
    for (j, k), score in zip(intercepts, z[0]):
        winner = k if score > 0 else j
        numbers[f"{j} vs {k}"] = f"class {winner} ({score:z.2f})"
    votes = tally(z, 3)[0]  # each class's votes, plus a small fraction that breaks ties
    return lines, {**numbers, "votes": listed(votes, 0), "prediction": votes.argmax()}


def cycle() -> Panel:
    """Three pairwise models' lines. One can be moved away from the point where they meet."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, width_ratios=[1.6, 1])
        for ax, title in ((left, "votes alone"), (right, "ties broken by summed scores")):
            style.set_up(ax, DUEL_VIEW, "x₁", "x₂", title, equal=True)
        patch = style.Look(ls="", marker="s", ms=10, mew=0)
        names = {0: "class 0", 1: "class 1", 2: "class 2", TIED: "tied"}
        areas = [(name, patch | {"mfc": style.tint(k) / 255}) for k, name in names.items()]
        style.legend(figure, [*areas, KEY[0], ("0 vs 2", CHOSEN), ("other pairs", LINE), STAR])
        return left, right

    def draw(axes: tuple[Axes, Axes], result: Array, probe: Spot) -> Readout:
        lines = result
        codes = on_grid(lambda X: _choose_or_tie(tally(scores(lines, X), 3)), DUEL_VIEW, 200)
        for ax, regions in zip(axes, (np.minimum(codes, TIED), codes % TIED)):
            draw_regions(ax, regions)
            for line, look in zip(lines, (LINE, CHOSEN | {"lw": 3.4, "zorder": 1.5}, LINE)):
                draw_line(ax, line[:2], line[2], **look)
            ax.plot(*probe, **style.GRIP)
        for name, spot in (("0 vs 1", (0.06, 1.68)), ("1 vs 2", (-1.9, -1.35))):
            style.label_mark(axes[0], spot, name, color=style.GREY)
        note = "Each model shows its winner and its z. Votes are listed for classes 0, 1 and 2."
        return Readout(note=note)

    controls: dict[str, Control] = {
        "b": Slider("b of 0 vs 2", -2.0, 2.0, 0.0, 0.05),
        "probe": Handle("star", (0.2, 0.3)),
    }
    alt = (
        "The lines of three pairwise models meet in one point, and split the plane among three "
        "classes. Moving one line opens a triangle in which each class gets one vote."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 520), compute=hold_votes)


def _choose_or_tie(totals: Array) -> Array:
    """The predicted class, plus TIED where no class has two wins."""
    predictions = totals.argmax(axis=1)
    return np.where(totals.max(axis=1) < 1.5, predictions + TIED, predictions)


def _choose(kind: type, z: Array) -> Array:
    return (z if kind is OneVsRest else tally(z, 3)).argmax(axis=1)


def _on_a_boundary(kind: type, lines: Array, X: Array) -> Array:
    """Which flowers would change class if ties went to the later class."""
    z = scores(lines, X)
    return _choose(kind, z) != _choose(kind, z + 1e-8 * np.arange(1, 4))


def _members(kind: type) -> dict[str, tuple[int, ...]]:
    """Each two-class model's name, and the classes that it is trained on."""
    names = datasets.SPECIES
    if kind is OneVsRest:
        return {f"{name} vs rest": (0, 1, 2) for name in names}
    return {f"{names[j]} vs {names[k]}": (j, k) for j, k in duels(3)}


def _draw_models(ax: Axes, kind: type, lines: Array, points: Cloud) -> None:
    draw_regions(ax, on_grid(lambda X: _choose(kind, scores(lines, X)), IRIS_VIEW, 200))
    for k, line in enumerate(lines):
        look = LINE | {"color": style.colour(k), "lw": 1} if kind is OneVsRest else LINE
        draw_line(ax, line[:2], line[2], **look)
    draw_points(ax, points.X, points.y)


def _name_curve(ax: Axes, steps: Array, z: Array, name: str) -> None:
    """Write the name beside the curve's highest point in view, towards the middle."""
    i = np.where(z < 2.3, z, -np.inf).argmax()
    inwards, align = (0.12, "left") if steps[i] < 0 else (-0.12, "right")
    ax.text(steps[i] + inwards, np.clip(z[i], -4, 2.3) + 0.1, name, ha=align, size=9)


def _code(model: str, C: float) -> str:
    """The default tolerances misplace a flower or two. With 1e-8, versicolor's SVM takes ages."""
    if model == MODELS[0]:
        return f'SVC(kernel="linear", C={C:g}, tol=1e-4)'
    return f"LogisticRegression(C={C:g}, tol=1e-8)"


def _tie_note(tied: Array) -> str:
    who = "1 test flower lies" if tied.sum() == 1 else f"{tied.sum()} test flowers lie"
    note = f"{who} exactly on a boundary, where scikit-learn's rounding errors may pick otherwise."
    return note if tied.any() else ""
