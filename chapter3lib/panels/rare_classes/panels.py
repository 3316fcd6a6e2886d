"""Panels for notebook 16: rare classes."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.stats import rankdata
from sklearn.metrics import precision_recall_curve, roc_curve
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3

from ... import datasets
from ...algorithms.sigmoid import sigmoid
from ...live.controls import Choice, Control, Slider, Switch
from ...live.panel import Panel, Readout
from ...plotting import Array, class_entries, draw_image, draw_line, draw_path, draw_points, style
from ..common import LARGE, Computed

ThreeAxes = tuple[Axes, Axes, Axes]
UNIT = (-0.05, 1.05, -0.06, 1.06)
CHANCE = style.Look(color=style.GREY, lw=1, ls=":")


def _three_axes(figure: Figure) -> ThreeAxes:
    """A large plot on the left, and two small ones on the right."""
    axes = figure.subplot_mosaic([["lead", "top"], ["lead", "bottom"]], width_ratios=[1.8, 1])
    return axes["lead"], axes["top"], axes["bottom"]


def _roc_axes(ax: Axes, title: str) -> None:
    style.set_up(ax, UNIT, "false positive rate", "recall", title)
    ax.plot([0, 1], [0, 1], **CHANCE)
    style.label_mark(ax, (0.55, 0.38), "guessing", color=style.GREY)


# One threshold, and everything that it moves

TAUS = np.arange(101) / 100
CURVES = ["total cost", "ROC", "precision–recall"]
COST_VIEW = (-0.05, 1.05, 35, 1200)
THRESHOLD = style.CURSOR | {"lw": 2}
CELLS = (("TN", "FP: false alarm"), ("FN: miss", "TP"))


@cache
def out_of_fold() -> tuple[Array, Array]:
    """Each patient's label, and the probability from a model that never saw that patient."""
    data, folds = c3.datasets.diabetes(), c3.datasets.folds()
    model = make_pipeline(StandardScaler(), c3.LogisticRegression())
    p = cross_val_predict(model, data.X, data.y, cv=folds, method="predict_proba")
    return data.y, p[:, 1]


def apply_threshold(tau: float, miss: int) -> Computed:
    y, p = out_of_fold()
    alarm = p >= tau
    TP, FP = np.sum(alarm & (y == 1)), np.sum(alarm & (y == 0))
    FN, TN = np.sum(~alarm & (y == 1)), np.sum(~alarm & (y == 0))
    numbers = {
        "accuracy": (TP + TN) / len(y),
        "recall": TP / (TP + FN),
        "precision": TP / (TP + FP) if alarm.any() else "no alarms",
        "false pos. rate": FP / (FP + TN),
        "total cost": FP + miss * FN,
    }
    return (np.array([[TN, FP], [FN, TP]]), numbers), numbers


def threshold() -> Panel:
    """Two histograms cut by a threshold, with the confusion matrix and a curve of one's choice."""
    y, p = out_of_fold()
    false_alarms = np.array([np.sum(p[y == 0] >= tau) for tau in TAUS])
    misses = np.array([np.sum(p[y == 1] < tau) for tau in TAUS])

    def scenery(figure: Figure, curve: str) -> ThreeAxes:
        ax, matrix, side = _three_axes(figure)
        _histograms(figure, ax, y, p)
        _matrix(matrix)
        _curve_axes(side, curve, y, p)
        return ax, matrix, side

    def draw(axes: ThreeAxes, result: Any, tau: float, miss: int, curve: str) -> Readout:
        ax, matrix, side = axes
        counts, numbers = result
        _draw_threshold(ax, tau)
        for (row, column), count in np.ndenumerate(counts):
            matrix.text(column, row + 0.17, str(count), ha="center", va="center", size=14)
        (_, FP), (FN, TP) = counts
        note = f"Cost: {FP} × 1 + {FN} × {miss}."
        if curve == "total cost":
            best = 1 / (1 + miss)
            draw_path(side, np.c_[TAUS, false_alarms + miss * misses], **style.BOUNDARY)
            draw_path(side, np.c_[[best, best], COST_VIEW[2:]], **style.MARGIN)
            _draw_dot(side, tau, numbers["total cost"])
            note += f" Dashed: the formula's τ = {best:.3g}."
        elif curve == "ROC":
            _draw_dot(side, numbers["false pos. rate"], numbers["recall"])
        elif TP + FP > 0:
            _draw_dot(side, numbers["recall"], numbers["precision"])
        return Readout(code=f"confusion_matrix(y, p >= {tau:g})", note=note)

    controls: dict[str, Control] = {
        "tau": Slider("threshold τ", 0, 1, 0.5, 0.01),
        "miss": Slider("cost of a miss", 1, 20, 9),
        "curve": Choice("curve", CURVES, "total cost"),
    }
    alt = (
        "Left: a threshold cuts the two classes' histograms of probability into four parts. Right: "
        "their counts, as a confusion matrix, and the total cost, which is lowest near 0.1."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=apply_threshold)


def _histograms(figure: Figure, ax: Axes, y: Array, p: Array) -> None:
    """Back to back, so that the threshold's four pieces lie as the matrix's cells do."""
    edges = np.linspace(0, 1, 21)
    style.set_up(ax, (-0.01, 1.01, -0.2, 0.7), "probability p̂ (shaded: alarm)", "share of class")
    keys = []
    for label, sign, name in [(0, 1, "negatives"), (1, -1, "positives")]:
        own, colour = p[y == label], style.colour(label)
        shares = np.histogram(own, edges)[0] / len(own)
        ax.bar(edges[:-1], sign * shares, 0.05, align="edge", color=colour, ec="white", lw=0.5)
        for left in edges[:-1][shares > 0]:  # so that the thinnest bars show too
            ax.plot(left + np.array([0.003, 0.047]), [sign * 0.008] * 2, c=colour, lw=1.6)
        square = style.Look(ls="", marker="s", ms=9, color=colour)
        keys.append((f"{name} ({len(own)} in all)", square))
    ax.axhline(0, **style.CONTOUR)
    ax.set_yticks([-0.2, 0, 0.2, 0.4, 0.6], ["0.2", "0", "0.2", "0.4", "0.6"])
    style.legend(figure, [*keys, ("threshold τ", THRESHOLD)])


def _matrix(ax: Axes) -> None:
    style.set_up(ax, (-0.5, 1.5, 1.5, -0.5), "predicted class", "true class")
    for row, column in np.ndindex(2, 2):
        look: Any = {"fc": style.tint(row, 0.4 if column else 0.15) / 255, "ec": "white"}
        ax.add_artist(Rectangle((column - 0.5, row - 0.5), 1, 1, **look))
        ax.text(column, row - 0.2, CELLS[row][column], ha="center", va="center", size=9.5)
    ax.set_xticks([0, 1], ["0", "1 (alarm)"])
    ax.set_yticks([0, 1])
    ax.tick_params(length=0)


def _curve_axes(ax: Axes, curve: str, y: Array, p: Array) -> None:
    if curve == "total cost":  # the curve itself depends on a slider
        style.log_axis(ax, "y")
        style.set_up(ax, COST_VIEW, "threshold τ", "cost (log scale)", "total cost")
        ax.set_yticks([50, 100, 200, 400, 800])
    elif curve == "ROC":
        _roc_axes(ax, "ROC curve")
        ax.plot(*roc_curve(y, p)[:2], **style.BOUNDARY)
    else:
        precisions, recalls, _ = precision_recall_curve(y, p)
        style.set_up(ax, UNIT, "recall", "precision", "precision–recall curve")
        ax.plot([0, 1], [y.mean(), y.mean()], **CHANCE)
        style.label_mark(ax, (0.35, y.mean()), "guessing", color=style.GREY)
        ax.plot(recalls[:-1], precisions[:-1], **style.BOUNDARY)  # the last is 0/0


def _draw_threshold(ax: Axes, tau: float) -> None:
    ax.add_artist(Rectangle((tau, -1), 2, 2, color=style.ACCENT, alpha=0.08, lw=0))
    draw_path(ax, np.array([[tau, -1], [tau, 1]]), **THRESHOLD)


def _draw_dot(ax: Axes, x: float, y: float) -> None:
    draw_path(ax, np.array([[x, y]]), **style.DOT)


# One test, used on populations in which the positive class is more or less rare

SHARES = [
    *(step / scale for scale in (1000, 100) for step in (1, 1.5, 2, 3, 4, 5, 7)),
    *(0.1, 0.15, 0.2, 0.3, 0.4, 0.5),
]
ALONG = np.geomspace(0.001, 0.5, 120)
# People fill the square from one corner, so that even ten of them make a patch that can be seen.
ROW, COLUMN = np.indices((100, 100))
PLACES = np.where(ROW >= COLUMN, ROW**2 + COLUMN, COLUMN**2 + 2 * COLUMN - ROW)
# In the order drawn, which keeps all the alarms together.
KINDS = ("missed", "found", "false alarm", "true negative")
COLOURS = np.array([style.tint(1, 0.35), style.tint(1, 1), style.tint(0, 1), style.tint(0, 0.13)])


def precision(share: Any, recall: float, rate: float) -> Any:
    return share * recall / (share * recall + (1 - share) * rate)


def screen_people(share: float, rate: float, recall: float) -> Computed:
    """`share` is the prevalence π, and `rate` is the false positive rate."""
    people = 10_000
    found, false_alarms = share * recall, (1 - share) * rate  # as shares of everyone
    missed, cleared = share - found, (1 - share) * (1 - rate)
    true_share = precision(share, recall, rate)  # of the alarms
    return (people * np.array([missed, found, false_alarms]), true_share), {
        "found": f"{people * found:.0f} of {people * share:.0f}",
        "false alarms": f"{people * false_alarms:.0f}",
        "precision": true_share,
        "accuracy": found + cleared,
    }


def prevalence() -> Panel:
    """A test's results for 10,000 people, beside its ROC point and its precision."""

    def scenery(figure: Figure) -> ThreeAxes:
        ax, top, bottom = _three_axes(figure)
        style.set_up(ax, (0, 1, 0, 1), "", "", "10,000 people, by area", equal=True)
        ax.set(xticks=[], yticks=[])
        _roc_axes(top, "the test's ROC point")
        style.log_axis(bottom)
        style.set_up(bottom, (0.0008, 0.62, *UNIT[2:]), "prevalence π", "precision")
        squares = [style.Look(ls="", marker="s", ms=9, color=c / 255) for c in COLOURS]
        style.legend(figure, list(zip(KINDS, squares)))
        return ax, top, bottom

    def draw(axes: ThreeAxes, result: Any, share: float, recall: float, rate: float) -> Readout:
        ax, top, bottom = axes
        counts, true_share = result
        draw_image(ax, COLOURS, np.searchsorted(np.cumsum(counts), PLACES + 0.5))
        _draw_dot(top, rate, recall)
        draw_path(bottom, np.c_[ALONG, precision(ALONG, recall, rate)], **style.BOUNDARY)
        _draw_dot(bottom, share, true_share)
        code = f"{share:g} * {recall:g} / ({share:g} * {recall:g} + {1 - share:g} * {rate:g})"
        return Readout(code=code)

    controls: dict[str, Control] = {
        "share": Choice("π", SHARES, 0.5, slider=True),
        "rate": Choice("FPR", SHARES, 0.1, slider=True),
        "recall": Slider("recall", 0.5, 1, 0.9, 0.01),
    }
    alt = (
        "Left: 10,000 people as bands of colour: missed, found, false alarms and true negatives. "
        "Right: one point in the ROC square, and the precision, which rises with the prevalence."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(820, 530), compute=screen_people)


# What a class weight does to the boundary, and to the probabilities

COLUMNS = [2, 9]
PLAIN = style.CONTOUR | {"lw": 1.2}
WEIGHTED = style.CURSOR | {"lw": 2.2}
MOVED = style.MARGIN | {"lw": 1.4}


@cache
def patients() -> tuple[Array, Array, list[tuple[Array, Array, Array]]]:
    """The standardized rows and their labels; and each fold's rows, with its own standardizing."""
    data = c3.datasets.diabetes()
    X, y = data.X[:, COLUMNS], data.y  # body mass index and blood sugar
    folds = [
        (train, held, StandardScaler().fit(X[train]).transform(X))
        for train, held in c3.datasets.folds().split(X, y)
    ]
    return StandardScaler().fit_transform(X), y, folds


@cache
def fit_weighted(r: int) -> tuple[Array, float, Array]:
    """w and b from all the patients, and each patient's out-of-fold score."""
    X, y, folds = patients()
    model = c3.LogisticRegression(class_weight={0: 1, 1: r})
    z = np.empty(len(y))
    for train, held, scaled in folds:
        z[held] = model.fit(scaled[train], y[train]).decision_function(scaled[held])
    model.fit(X, y)
    return model.coef_[0], model.intercept_[0], z


def auc_from_ranks(y: Array, z: Array) -> float:
    """The same as scikit-learn's `roc_auc_score`, and many times quicker."""
    return float((rankdata(z)[y == 1].mean() - (y.sum() + 1) / 2) / np.sum(y == 0))


def weigh_positives(r: int, undo: bool) -> Computed:
    _, y, _ = patients()
    w, b, z = fit_weighted(r)
    if undo:
        b, z = b - np.log(r), z - np.log(r)
    p = c3.sigmoid(z)
    return (w, b, p), {
        "intercept b": f"{b:z.2f}",
        "recall": np.mean(p[y == 1] >= 0.5),
        "AUC": auc_from_ranks(y, z),
        "mean p̂": p.mean(),
        "Brier score": np.mean((p - y) ** 2),
    }


def calibration(y: Array, p: Array) -> Array:
    """The mean probability and the share of positives, in five groups of equal size."""
    group = np.searchsorted(np.quantile(p, [0.2, 0.4, 0.6, 0.8]), p)
    return np.c_[np.bincount(group, p), np.bincount(group, y)] / np.bincount(group)[:, None]


def class_weight() -> Panel:
    """The weighted model's boundary, beside its calibration curve."""
    X, y, _ = patients()
    plain_w, plain_b, plain_z = fit_weighted(1)

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.7, 1])
        names = "body mass index (standardized)", "blood sugar (standardized)"
        style.set_up(ax, (-3, 4.2, -3.6, 3.6), *names, equal=True)
        draw_points(ax, X, y)
        draw_line(ax, plain_w, plain_b, **PLAIN)
        names = "mean p̂ in the group", "share of positives"
        style.set_up(side, UNIT, *names, "calibration curve", equal=True)
        side.plot([0, 1], [0, 1], **CHANCE)
        style.label_mark(side, (0.75, 0.75), "calibrated", ha="right", color=style.GREY)
        side.plot(*calibration(y, sigmoid(plain_z)).T, **PLAIN, marker=".")
        keys = [("weighted", WEIGHTED), ("plain", PLAIN), ("plain, τ = 1/(1 + r)", MOVED)]
        style.legend(figure, [*class_entries(datasets.diabetes().class_names, y), *keys])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, r: int, undo: bool) -> Readout:
        ax, side = axes
        w, b, p = result
        draw_line(ax, w, b, **WEIGHTED, zorder=5)
        draw_line(ax, plain_w, plain_b + np.log(r), **MOVED, zorder=5)
        draw_path(side, calibration(y, p), **WEIGHTED, marker="o", ms=6)
        note = f"log r = {np.log(r):.2f}. The true share of positives is {y.mean():.3f}."
        if undo and r == 1:
            note = "log 1 = 0, so there is nothing to subtract until you raise r."
        return Readout(code=f"c3.LogisticRegression(class_weight={{0: 1, 1: {r}}})", note=note)

    controls: dict[str, Control] = {
        "r": Slider("class weight r", 1, 30, 1),
        "undo": Switch("subtract log r"),
    }
    alt = (
        "Left: the patients by body mass index and blood sugar, with a straight boundary that cuts "
        "off one corner. Right: a calibration curve, which lies close to the diagonal."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=weigh_positives)
