"""Panels for notebook 18: text, the L1 penalty and stochastic gradient descent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import chapter3lib as c3

from ..algorithms.l1_logistic import soft_threshold
from ..algorithms.sgd import mean_cost, sgd_steps
from ..datasets import Texts
from ..live.controls import Choice, Control, Handle, Slider, Switch, Text
from ..live.panel import Panel, Readout
from ..plotting import Array, circle, draw_path, joined, style
from .common import LARGE, Computed

__all__ = ["batches", "diamond", "message", "path"]

TITLED = (820, 530)  # `LARGE`, with room for titles under the legend


@cache
def load_sms() -> Texts:
    return c3.datasets.sms()


@cache
def fitted(penalty: str, C: float) -> Any:
    sms = load_sms()
    if penalty == "L1":
        return c3.L1LogisticRegression(C=C).fit(sms.X, sms.y)
    return LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(sms.X, sms.y)


# A typed message, and what each of its words adds to the score

EXAMPLES = [
    "You have won a free prize",
    "You have won a free prize! Txt WIN to claim",
    "You have not won a free prize! Txt WIN to claim",
    "You have w0n a fr3e pr1ze! Txxt W1N to cla1m",
    "Are you free for lunch?",
    "My new number is PHONENUMBER, call me",
]
COLUMNS, LINES = 36, 9  # room for any message of 160 characters; a longer one may run over
BARS = 9  # the words that get a bar of their own
REACH = 10  # the largest |z| on the axis
FONT = FontProperties(family="DejaVu Sans Mono", size=10.5)
PLAIN: dict[str, Any] = {"fontproperties": FONT, "parse_math": False, "va": "center_baseline"}
UNUSED = "#767676"


def score_message(message: str) -> Computed:
    vectorizer = load_sms().vectorizer
    model = fitted("L2", 1.0)
    split_into_words = vectorizer.build_analyzer()
    words = dict.fromkeys(split_into_words(message))  # each word once, in order
    columns = vectorizer.vocabulary_
    weights = {word: model.coef_[0, columns[word]] for word in words if word in columns}
    b = model.intercept_[0]
    z = b + sum(weights.values())
    return (weights, b), {
        "known words": f"{len(weights)} of {len(words)}",
        "intercept b": f"{b:.2f}",
        "score z": f"{z:z.2f}",
        "probability of spam": float(c3.sigmoid(z)),
        "class": "spam" if z > 0 else "ham",
    }


def message() -> Panel:
    """Each word is tinted by its weight, and the weights are added up to the score."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.3])
        last_line = LINES - 0.5 if figure.get_label() == "narrow" else BARS + 2.6
        style.set_limits(ax, (-0.5, COLUMNS + 0.5, last_line, -0.6))
        ax.set_axis_off()
        ax.set_title("The message, as the model reads it", fontsize=10.5)
        view = (-REACH - 10, REACH, BARS + 2.6, -0.6)
        style.set_up(side, view, "score z (spam if above 0)", "", "The sum, word by word")
        side.set(xticks=range(-REACH, REACH + 1, 5), yticks=[])
        side.axvline(0, **style.BOUNDARY | {"lw": 1})
        keys = {"towards ham": style.colour(0), "towards spam": style.colour(1), "ignored": UNUSED}
        style.legend(figure, [(name, style.Look(ls="", marker="s", c=keys[name])) for name in keys])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, message: str) -> Readout:
        weights, b = result
        fits = _draw_words(axes[0], message.lower(), weights)
        off_scale = _draw_sum(axes[1], b, weights)
        notes = []
        if not fits:
            notes.append("The whole message is scored, but only its start is drawn.")
        if off_scale:
            notes.append("The sum goes beyond the end of the axis.")
        if re.search(r"(\d ?){7}", message):
            notes.append("In these data a phone number is the word PHONENUMBER: type that instead.")
        code = "model.predict_proba(sms.vectorizer.transform([message]))"
        return Readout(code=code, note=" ".join(notes))

    controls: dict[str, Control] = {"message": Text("message", EXAMPLES, EXAMPLES[0])}
    alt = (
        "Left: a message, with each word tinted by its weight. Right: bars that start at the "
        "intercept, far below zero, and add each word's weight in turn to reach the score."
    )
    return Panel(scenery, draw, controls, alt=alt, size=TITLED, compute=score_message)


def laid_out(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word or run of signs, with its column and line. Only a very long one is broken."""
    column = line = 0
    for gap, piece in re.findall(r"(\s*)(\w+|[^\w\s]+)", text):
        piece = style.brief(piece, COLUMNS)
        if gap and column > 0:
            column += 1
        if column + len(piece) > COLUMNS:
            column, line = 0, line + 1
        yield piece, column, line
        column += len(piece)


def _draw_words(ax: Axes, text: str, weights: dict[str, float]) -> bool:
    """Returns whether all of the text fits."""
    font = get_font(findfont(FONT))
    not_yet_drawn = dict(weights)
    tiles, tints = [], []
    pieces = list(laid_out(text))
    in_view = [(piece, column, line) for piece, column, line in pieces if line < LINES]
    for piece, column, line in in_view:
        weight = not_yet_drawn.pop(piece, None)  # a second copy of a word adds nothing
        shown = "".join(
            c if c.isprintable() and font.get_char_index(ord(c)) else "□" for c in piece
        )
        ink = UNUSED if weight is None else style.INK
        ax.text(column + len(piece) / 2, line, shown, ha="center", color=ink, **PLAIN)
        if weight is not None:
            tiles.append(_box(column - 0.25, column + len(piece) + 0.25, line))
            tints.append(style.tint(int(weight > 0), min(0.06 + 0.45 * abs(weight), 0.9)) / 255)
    ax.add_collection(PolyCollection(tiles, facecolors=tints), autolim=False)
    if len(in_view) < len(pieces):
        ax.text(0, LINES, "…", color=style.INK, **PLAIN)
    return len(in_view) == len(pieces)


def _draw_sum(ax: Axes, b: float, weights: dict[str, float]) -> bool:
    """Each bar starts where the one above it ended. Returns whether any leaves the view."""
    strongest = sorted(weights, key=lambda word: -abs(weights[word]))
    if len(strongest) > BARS + 1:  # the others share a bar, which for one word would save nothing
        strongest = strongest[:BARS]
    terms = [("b", b), *((word, w) for word, w in weights.items() if word in strongest)]
    if others := [w for word, w in weights.items() if word not in strongest]:
        terms.append((f"{len(others)} more", sum(others)))
    ends = np.cumsum([0, *(w for _, w in terms)])
    seen = np.clip(ends, -REACH, REACH)
    bars = [_box(seen[row], seen[row + 1], row) for row in range(len(terms))]
    colours = [style.INK, *(style.colour(int(w > 0)) for _, w in terms[1:])]
    ax.add_collection(PolyCollection(bars, facecolors=colours), autolim=False)
    for row, (name, w) in enumerate([*terms, ("z", ends[-1])]):
        label = f"{style.brief(name, 11):<11} {w:+5.2f}".replace("-", "−")
        ax.text(-REACH - 9.7, row, label, **PLAIN, fontsize=9, color=style.INK)
    draw_path(ax, np.array([[seen[-1], len(terms)]]), **style.DOT)
    return bool(np.any(seen != ends))


def _box(left: float, right: float, row: int) -> list[tuple[float, float]]:
    return [(left, row - 0.38), (right, row - 0.38), (right, row + 0.38), (left, row + 0.38)]


# One quadratic cost under each of the two penalties

WEIGHTS_VIEW = (-2.6, 3.4, -2.8, 3.2)
DIAMOND = circle(4)
SAME_PENALTY = style.CURSOR | {"lw": 1.8}
STAR = style.GRIP | {"mfc": style.INK}


def penalized_fits(v: Array, H: Array, lam: float) -> tuple[Array, Array]:
    """The lowest points of J = ½(w − v)ᵀH(w − v), plus λ‖w‖₁ and plus (λ/2)‖w‖²."""
    l1, eta = np.zeros(2), 0.5
    for _ in range(300):
        gradient = H @ (l1 - v)
        l1 = soft_threshold(l1 - eta * gradient, eta * lam)
    l2 = np.linalg.solve(H + lam * np.eye(2), H @ v)
    return l1.round(9), l2.round(9)


def compare_penalties(lam: float, tilt: float, star: tuple[float, float]) -> Computed:
    v = np.round(star, 2)
    H = np.array([[1, tilt], [tilt, 1]])
    l1, l2 = penalized_fits(v, H, lam)
    return (v, H, l1, l2), {
        "star v": f"({v[0]:z.2f}, {v[1]:z.2f})",
        "L1 fit": f"({l1[0]:z.2f}, {l1[1]:z.2f})",
        "L1 zeros": np.sum(l1 == 0),
        "L2 fit": f"({l2[0]:z.2f}, {l2[1]:z.2f})",
        "L2 zeros": np.sum(l2 == 0),
    }


def diamond() -> Panel:
    """Where the cost's contour touches the diamond, and where the circle."""

    def scenery(figure: Figure) -> list[Axes]:
        axes = list(figure.subplots(1, 2, width_ratios=[1.5, 1]))
        for ax, title in zip(axes, ["L1: J + λ‖w‖₁", "L2: J + (λ/2)‖w‖²"]):
            style.set_up(ax, WEIGHTS_VIEW, "w₁", "w₂", title, equal=True)
            ax.axhline(0, color=style.FAINT, zorder=0)
            ax.axvline(0, color=style.FAINT, zorder=0)
        keys = [("lowest J", STAR | {"ms": 12}), ("same J", style.BOUNDARY)]
        style.legend(figure, [*keys, ("same penalty", SAME_PENALTY), ("the fit", style.DOT)])
        return axes

    def draw(axes: list[Axes], result: Any) -> Readout:
        v, H, l1, l2 = result
        ellipse = circle() @ np.linalg.inv(np.linalg.cholesky(H))  # on it, J = ½
        outlines = np.abs(l1).sum() * DIAMOND, np.hypot(*l2) * circle()
        for ax, w, outline in zip(axes, (l1, l2), outlines):
            draw_path(ax, joined(v + r * ellipse for r in (0.8, 1.6, 2.4)), c="#bbb", lw=0.7)
            draw_path(ax, v + np.sqrt((w - v) @ H @ (w - v)) * ellipse, **style.BOUNDARY)
            draw_path(ax, outline, **SAME_PENALTY)
            draw_path(ax, v[None], **STAR | {"ms": 16 if ax is axes[0] else 12})
            draw_path(ax, w[None], **style.DOT)
        note = "" if l1.any() else "Both L1 weights are 0: the diamond has shrunk to a point."
        return Readout(code=f"H = np.array({H.tolist()})  # J = ½(w − v)ᵀH(w − v)", note=note)

    controls: dict[str, Control] = {
        "lam": Slider("λ", 0, 3, 0.5, 0.05),
        "tilt": Slider("tilt", -0.8, 0.8, 0, 0.1),
        "star": Handle("star in the left plot", (2.0, 1.2)),
    }
    alt = (
        "Two plots of the weights' plane, with round contours of the cost about a star. On the "
        "left a contour touches a side of a diamond, and on the right it touches a circle."
    )
    return Panel(scenery, draw, controls, alt=alt, size=TITLED, compute=compare_penalties)


# The regularization path of the spam filter

CS = [0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0]
CURVES = 250  # that is a curve for every word that L1 ever uses
LISTED = 12  # words


def fit_filter(C: float, penalty: str) -> Computed:
    sms = load_sms()
    model = fitted(penalty, C)
    w = model.coef_[0]
    predicted = model.predict(sms.X_test)
    return w, {
        "λ = 1/C": f"{1 / C:.3g}",
        "words in use": f"{np.count_nonzero(w):,} of {len(w):,}",
        "test accuracy": np.mean(predicted == sms.y_test),
        "spam found": f"{predicted[sms.y_test == 1].mean():.0%}",
        "false alarms": predicted[sms.y_test == 0].sum(),
    }


@dataclass
class _PathScene:
    paths: Axes
    scores: Axes
    words: Axes
    W: Array  # a row of weights for each C
    accuracy: Array


def path() -> Panel:
    """The weights and the test accuracy as far as C, and the strongest words there."""

    def scenery(figure: Figure, penalty: str) -> _PathScene:
        sms = load_sms()
        grid = figure.add_gridspec(2, 2, width_ratios=[1.6, 1], height_ratios=[1.9, 1])
        paths, words, scores = map(figure.add_subplot, (grid[:, 0], grid[0, 1], grid[1, 1]))
        for ax in (paths, scores):
            style.log_axis(ax)
        title = "Each curve is a word" if penalty == "L1" else f"The {CURVES} strongest words"
        style.set_up(paths, (0.0026, 3.5, -5, 10), "C", "weight", title)
        style.label_mark(paths, (0.0033, 8.4), "↑ towards spam")
        style.label_mark(paths, (0.0033, -4.8), "↓ towards ham")
        style.set_up(words, (-13, 10, LISTED - 0.4, -0.6), "weight", "", "The strongest at this C")
        words.set(xticks=[-5, 0, 5, 10], yticks=[])
        words.axvline(0, **style.CONTOUR)
        style.set_up(scores, (0.0026, 3.5, 0.86, 1), "C", "test accuracy")
        always_ham = 1 - sms.y_test.mean()
        scores.axhline(always_ham, **style.TRAIN | {"lw": 1})
        style.label_mark(scores, (3.2, always_ham), "always “ham”", ha="right", color=style.GREY)
        models = [fitted(penalty, C) for C in CS]
        W = np.vstack([model.coef_ for model in models])
        accuracy = np.array([model.score(sms.X_test, sms.y_test) for model in models])
        return _PathScene(paths, scores, words, W, accuracy)

    def draw(scene: _PathScene, result: Array, C: float, penalty: str) -> Readout:
        w, so_far = result, CS.index(C) + 1
        _draw_curves(scene.paths, CS[:so_far], scene.W[:so_far])
        _draw_strongest(scene.words, w)
        accuracies = np.c_[CS, scene.accuracy][:so_far]
        draw_path(scene.scores, accuracies, **style.TEST)
        draw_path(scene.scores, accuracies[-1:], **style.DOT)
        if penalty == "L1":
            model = f"c3.L1LogisticRegression(C={C:g})"
        else:
            model = f'LogisticRegression(C={C:g}, solver="newton-cg", tol=1e-10)'
        note = "" if w.any() else "Every weight is 0, so b alone decides: every message is ham."
        return Readout(code=f"{model}.fit(sms.X, sms.y)", note=note)

    controls: dict[str, Control] = {
        "C": Choice("C", CS, 0.1, slider=True),
        "penalty": Choice("penalty", ["L1", "L2"], "L1"),
    }
    alt = (
        "Left: the words' weights, which leave zero one after another, drawn as far as the chosen "
        "C. Right: the strongest words at that C, led by “phonenumber”, above the test accuracy."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=fit_filter)


def _strongest(w: Array, most: int) -> Array:
    """The columns of the largest weights, without any that are 0."""
    return np.argsort(-np.abs(w).round(6), kind="stable")[: min(most, np.count_nonzero(w))]


def _draw_curves(ax: Axes, Cs: list[float], W: Array) -> None:
    """A curve for each word in use, as far as the last C. The strongest there is named."""
    C, w = Cs[-1], W[-1]
    used = W[:, _strongest(np.abs(W).max(axis=0), CURVES)].T
    towards_spam = used.sum(axis=1) > 0
    for slot, words in enumerate([used[~towards_spam], used[towards_spam]]):
        if len(words):
            curves = joined(np.column_stack([Cs, weights]) for weights in words)
            draw_path(ax, curves, color=style.colour(slot), lw=0.9)
    if len(Cs) == 1:  # a path of one point draws no curve
        draw_path(ax, np.c_[np.full(len(used), C), used], ls="", marker=".", c=style.INK)
    ax.axvline(C, **style.CURSOR)
    for j in _strongest(w, 1):
        name = f" {load_sms().feature_names[j]} "
        style.label_mark(ax, (C, w[j]), name, ha="left" if C < 0.1 else "right")


def _draw_strongest(ax: Axes, w: Array) -> None:
    left = ax.get_xlim()[0] + 0.4
    for row, j in enumerate(_strongest(w, LISTED)):
        colour = style.colour(int(w[j] > 0))
        draw_path(ax, np.array([[0, row], [w[j], row]]), c=colour, lw=9, solid_capstyle="butt")
        ax.text(left, row, load_sms().feature_names[j], va="center", fontsize=9.5)
    if not w.any():
        ax.text(left, 0.5, "none: raise C", va="center", c=style.GREY)


# Descent on the messages, with batches of any size

N = 3601  # training messages
EPOCHS = 3
ETA = 2.0
WORD = "phonenumber"
SIZES = [1, 4, 16, 64, 256, 1024, N]
BEST = style.Look(color=style.ACCENT, lw=1.2, ls=":")
GOAL = style.DOT | {"marker": "X", "ms": 10}
START = style.Look(ls="", marker="o", ms=6, color=style.GREY)
END = style.Look(ls="", marker="D", ms=6, mfc="white", mec=style.INK, zorder=7)


@cache
def descend(loss: str, decay: bool, size: int) -> tuple[Array, Array, float]:
    """The cost after about every 100 rows, WORD's weight and b after every step, and the
    test accuracy at the end."""
    sms = load_sms()
    X, t = csr_array(sms.X, dtype=float), sms.t
    theta = np.zeros(X.shape[1] + 1)  # w, and then b
    watched = np.array([sms.vectorizer.vocabulary_[WORD], -1])
    costs = [(0, mean_cost(X, t, theta, loss, 1 / N))]
    trail = [theta[watched]]
    steps = sgd_steps(X, t, theta, ETA, loss=loss, lam=1 / N, batch_size=size, decay=decay)
    for epoch in range(EPOCHS):
        for first_row in range(0, N, size):
            theta = next(steps)
            trail.append(theta[watched])
            rows_seen = epoch * N + min(first_row + size, N)
            if rows_seen >= costs[-1][0] + 100 or rows_seen == EPOCHS * N:
                costs.append((rows_seen, mean_cost(X, t, theta, loss, 1 / N)))
    predicted = sms.X_test @ theta[:-1] + theta[-1] > 0
    return np.array(costs), np.array(trail), np.mean(predicted == sms.y_test)


@cache
def optimum(loss: str) -> tuple[float, Array]:
    """The lowest cost, and WORD's weight and b there. λ = 1/n is C = 1."""
    sms = load_sms()
    model = fitted("L2", 1.0) if loss == "log_loss" else SVC(kernel="linear").fit(sms.X, sms.y)
    theta = np.append(csr_array(model.coef_).toarray(), model.intercept_)
    cost = mean_cost(sms.X, sms.t, theta, loss, 1 / N)
    return cost, theta[[sms.vectorizer.vocabulary_[WORD], -1]]


def train_in_batches(size: int, loss: str, decay: bool) -> Computed:
    costs, trail, accuracy = descend(loss, decay, size)
    lowest, goal = optimum(loss)
    steps = len(trail) - 1
    last_step_size = ETA / np.sqrt(steps) if decay else ETA
    return (costs, trail, goal), {
        "steps": f"{steps:,}",
        "last step size": f"{last_step_size:.3g}",
        "final cost": costs[-1, 1],
        "lowest possible": lowest,
        "test accuracy": f"{accuracy:.2f}",
    }


def batches() -> Panel:
    """The cost by the rows seen, and the path of two of the unknowns."""

    def scenery(figure: Figure, loss: str, decay: bool) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1.6, 1])
        style.log_axis(ax, "y")
        view = (0, 1.02 * EPOCHS * N, 0.02 if loss == "log_loss" else 0.003, 2)
        style.set_up(ax, view, "rows seen", "cost on all the training rows")
        ax.set_xticks(range(0, EPOCHS * N + 1, N))
        style.set_up(side, (-1, 15, -15, 1), f"weight of “{WORD}”", "intercept b")
        lowest, _ = optimum(loss)
        ax.axhline(lowest, **BEST)
        style.label_mark(ax, (100, lowest), "lowest possible", color=style.ACCENT)
        # Every size is run now, so that the slider never has to wait for one.
        costs = {size: descend(loss, decay, size)[0] for size in SIZES}
        ax.plot(*costs[N].T, **style.TRAIN)
        side.plot(0, 0, **START)
        keys = [("this batch size", style.TEST), ("all the rows", style.TRAIN)]
        style.legend(figure, [*keys, ("start", START), ("end", END), ("optimum", GOAL)])
        return ax, side

    def draw(axes: tuple[Axes, Axes], result: Any, size: int, loss: str, decay: bool) -> Readout:
        ax, side = axes
        costs, trail, goal = result
        steps = len(trail) - 1
        dots = {"marker": "o", "ms": 3.5} if steps < 50 else {}
        draw_path(ax, costs, **style.TEST | {"lw": 1.4} | dots)
        draw_path(side, trail, **style.TEST | {"lw": 0.3 if steps > 1000 else 0.9} | dots)
        draw_path(side, trail[-1:], **END)
        draw_path(side, goal[None], **GOAL)
        code = f'sgd_steps(X, t, theta, 2, loss="{loss}", lam=1/n, batch_size={size}, {decay=})'
        return Readout(code=code)

    controls: dict[str, Control] = {
        "size": Choice("batch size", SIZES, N, slider=True),
        "loss": Choice("loss", ["log_loss", "hinge"], "log_loss"),
        "decay": Switch("decaying step"),
    }
    alt = (
        "Left: the cost against the rows seen. With all the rows in one batch there are three "
        "steps, and it stays far above its lowest value. Right: the short path of two unknowns."
    )
    return Panel(scenery, draw, controls, alt=alt, size=LARGE, compute=train_in_batches)
