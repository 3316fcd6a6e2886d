"""A typed message, and what each of its words adds to the score."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from ...algorithms.sigmoid import sigmoid
from ...live.controls import Control, Text
from ...live.panel import Panel, Readout
from ...plotting import draw_path, style
from . import scripts
from .fits import fitted, sms

EXAMPLES = [
    "You have won a free prize",
    "You have won a free prize! Txt WIN to claim",
    "You have not won a free prize! Txt WIN to claim",
    "You have w0n a fr3e pr1ze! Txxt W1N to cla1m",
    "Are you free for lunch?",
    "My new number is PHONENUMBER, call me",
]
COLUMNS, LINES = 36, 9  # room for any message of 160 characters; a longer one may run over
BARS, REACH = 9, 10  # the words that get a bar of their own; the largest |z| on the axis
FONT = FontProperties(family="DejaVu Sans Mono", size=10.5)
PLAIN: dict[str, Any] = {"fontproperties": FONT, "parse_math": False, "va": "center_baseline"}
UNUSED = "#767676"


def message() -> Panel:
    """Each word is tinted by its weight, and the weights are added up to the score."""

    def scenery(figure: Figure) -> tuple[Axes, Axes]:
        ax, side = figure.subplots(1, 2, width_ratios=[1, 1.15])
        style.set_limits(ax, (-0.5, COLUMNS + 0.5, LINES - 0.5, -0.7))
        ax.set_axis_off()
        ax.set_title("The message, as the model reads it", fontsize=10.5)
        view = (-REACH - 10, REACH, BARS + 2.6, -0.6)
        style.set_up(side, view, "score z (spam if above 0)", "", "The sum, word by word")
        side.set(xticks=range(-REACH, REACH + 1, 5), yticks=[])
        side.axvline(0, **style.BOUNDARY | {"lw": 1})
        keys = [("towards ham", style.colour(0)), ("towards spam", style.colour(1))]
        keys.append(("ignored", UNUSED))
        style.legend(figure, [(name, style.Look(ls="", marker="s", c=c)) for name, c in keys])
        return ax, side

    def draw(axes: tuple[Axes, Axes], message: str) -> Readout:
        vectorizer, model = sms().vectorizer, fitted("L2", 1.0)
        words, columns = dict.fromkeys(vectorizer.build_analyzer()(message)), vectorizer.vocabulary_
        weights = {word: model.coef_[0, columns[word]] for word in words if word in columns}
        b, z = model.intercept_[0], model.intercept_[0] + sum(weights.values())
        fits = _draw_words(axes[0], message.lower(), weights)
        off_scale = _draw_sum(axes[1], b, weights)
        numbers = {
            "known words": f"{len(weights)} of {len(words)}",
            "intercept b": f"{b:.2f}",
            "score z": f"{z:z.2f}",
            "probability of spam": f"{sigmoid(z):.3f}",
            "class": sms().class_names[int(z > 0)],
        }
        notes = []
        if not fits:
            notes.append("The whole message is scored, but only its start is drawn.")
        if off_scale:
            notes.append("The sum runs off the scale.")
        if re.search(r"(\d ?){7}", message):
            notes.append("In these data a phone number is the word PHONENUMBER: type that instead.")
        code = "model.predict_proba(sms.vectorizer.transform([message]))"
        return Readout(numbers, code, " ".join(notes))

    controls: dict[str, Control] = {"message": Text("message", EXAMPLES, EXAMPLES[0])}
    alt = (
        "Left: a message, with each word tinted by its weight. Right: bars that start at the "
        "intercept, far below zero, and add each word's weight in turn to reach the score."
    )
    return Panel(scenery, draw, controls, alt=alt, size=(790, 330), script=scripts.message)


def laid_out(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word or run of signs, with its column and line. Only a very long one is broken."""
    column = line = 0
    for gap, piece in re.findall(r"(\s*)(\w+|[^\w\s]+)", text):
        piece, column = style.brief(piece, COLUMNS), column + bool(gap and column)
        if column + len(piece) > COLUMNS:
            column, line = 0, line + 1
        yield piece, column, line
        column += len(piece)


def _draw_words(ax: Axes, text: str, weights: dict[str, float]) -> bool:
    """Returns whether all of the text fits."""
    font, left, tiles, tints = get_font(findfont(FONT)), dict(weights), [], []
    pieces = list(laid_out(text))
    in_view = [(piece, column, line) for piece, column, line in pieces if line < LINES]
    for piece, column, line in in_view:
        weight = left.pop(piece, None)  # a second copy of a word adds nothing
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
    strongest = sorted(weights, key=lambda word: -abs(weights[word]))[
        : BARS + (len(weights) == BARS + 1)
    ]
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
