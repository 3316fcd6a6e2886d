"""Which states of a panel the web edition computes beforehand.

Every combination of a few values of each control makes a coarse grid. Through the opening state
runs a finer line along each slider. Values that the lesson's text names are taken first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import log, prod
from typing import Any

from ..live.controls import Choice, LogSlider, Slider
from ..live.panel import Panel

GRID, MOST = 48, 162  # states in the grid: its usual size, and the limit for ends and named values
MAIN_LINE, OTHER_LINES = 25, 9
MENU = 8  # a longer menu keeps only the entries that the text names
NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?(?!\w|\.\d)"
GREEK = {"γ": "gamma", "λ": "lambda", "η": "eta", "τ": "tau", "θ": "theta", "δ": "delta"}


@dataclass
class Axis:
    """A control that works on the web."""

    name: str
    control: Slider | Choice
    ranked: list[Any]  # its values, the most wanted first; the opening value leads
    named: int  # how many of them are the opening value, the ends, or named in the text
    coarse: int  # how many of them the grid takes

    @property
    def slides(self) -> bool:
        return _slides(self.control)


def choose(panel: Panel, text: str) -> list[Axis]:
    """The controls that fit the budget: the first slider, those that the text asks for, others."""
    text = _plain(text)
    every = [
        _axis(name, control, panel.values[name], text)
        for name, control in panel.controls.items()
        if isinstance(control, Slider | Choice)
    ]
    every.sort(key=lambda axis: not axis.slides)
    axes: list[Axis] = []
    for axis in every[:1] + sorted(every[1:], key=lambda a: (not _asked_for(a, text), a.slides)):
        if axis.coarse > 1 and (not axes or _size(axes) * axis.coarse <= MOST):
            axes.append(axis)
    axes = [axis for axis in every if axis in axes]

    for limit, named_only in ((MOST, True), (GRID, False)):
        while growing := [
            axis
            for axis in axes
            if axis.coarse < (axis.named if named_only else len(axis.ranked))
            and _size(axes) // axis.coarse * (axis.coarse + 1) <= limit
        ]:
            min(growing, key=lambda axis: axis.coarse / (2 if axis is axes[0] else 1)).coarse += 1
    return axes


def states(axes: list[Axis]) -> list[tuple[Any, ...]]:
    """Each state as one value for each axis. The opening state is first."""
    found = list(product(*(axis.ranked[: axis.coarse] for axis in axes)))
    for i, axis in enumerate(axes):
        line = axis.ranked[: max(axis.named, OTHER_LINES if i else MAIN_LINE)]
        found += [(*found[0][:i], value, *found[0][i + 1 :]) for value in line[axis.coarse :]]
    # Menus come last among the axes. Changing one rebuilds the figure, so they change least.
    return sorted(found, key=lambda s: [a.ranked.index(v) for a, v in zip(axes, s)][::-1])


def position(control: Slider | Choice, value: Any) -> float:
    """How far along its control a value lies, from 0 to 1."""
    if isinstance(control, Choice):
        return control.options.index(value) / max(len(control.options) - 1, 1)
    scale: Any = log if isinstance(control, LogSlider) else float
    return (scale(value) - scale(control.low)) / (scale(control.high) - scale(control.low) or 1)


def _axis(name: str, control: Slider | Choice, opening: Any, text: str) -> Axis:
    stops = control.stops()
    if not _slides(control):
        offered = [option for option in stops if len(stops) <= MENU or _says(text, str(option))]
        options = [opening, *(option for option in offered if option != opening)]
        return Axis(name, control, options, len(options), len(options))
    needed = list(dict.fromkeys([opening, stops[0], stops[-1]]))
    named = list(dict.fromkeys([*needed, *_allowed(control, _named(name, control.label, text))]))
    ranked, place = list(named), {value: position(control, value) for value in [*named, *stops]}
    mentioned = {float(number) for number in re.findall(NUMBER, text)}

    def worth(value: Any) -> float:
        """A value is worth the gap that it fills; more if it is round, or occurs in the text."""
        gap = min(abs(place[value] - place[other]) for other in ranked)
        digits = f"{value:g}".strip("-0.") if isinstance(value, int | float) else ""
        bonus = 3 if digits in ("", "1") else 1.5 if len(digits) == 1 else 1
        return gap * bonus * (2 if value in mentioned else 1)

    rest = [value for value in stops if value not in named]
    while rest and len(ranked) < GRID:
        ranked.append(max(rest, key=worth))
        rest.remove(ranked[-1])
    return Axis(name, control, ranked, len(named), len(needed))


def _asked_for(axis: Axis, text: str) -> bool:
    entries = [] if axis.slides else map(str, axis.ranked[1:])
    return any(_says(text, words) for words in (axis.name, axis.control.label, *entries))


def _says(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE))


def _named(name: str, label: str, text: str) -> Iterator[float]:
    """Numbers that the text gives to a control: "C = 10", "degree 3", or its column in a table."""
    words = {name, *(GREEK.get(word, word) for word in re.findall(r"\w+", label.split("(")[0]))}
    called = rf"\b(?:{'|'.join(sorted(words - {'of', 'at', 'per'}))})\b"
    link = r"(?:\s|=|\b(?:to|of|at|is|from|up|down|back|goes|about|near)\b)+"
    further = rf"(?:,? (?:to|and|or|up to)|,) {NUMBER}(?! at\b)"  # not "γ = 1 and 0.8 at γ = 9"
    for match in re.finditer(rf"{called}{link}({NUMBER}(?:{further})*)", text):
        yield from map(float, re.findall(NUMBER, match[1]))
    for table in re.finditer(rf"^\| *{called} *\|.*\n((?:\|.*\n?)+)", text, re.MULTILINE):
        yield from map(float, re.findall(rf"^\| *({NUMBER})", table[1], re.MULTILINE))


def _allowed(control: Slider | Choice, values: Iterator[float]) -> Iterator[Any]:
    for value in values:
        try:
            yield control.check(value)
        except ValueError:
            continue


def _plain(text: str) -> str:
    """Markdown and LaTeX, with numbers as Python writes them."""
    text = re.sub(r"10\^\{?(-?\d+)\}?", r"1e\1", text.replace("−", "-").replace("{,}", ""))
    return re.sub(r"[$*`\\]|(?<=\d),(?=\d{3})", "", text)


def _slides(control: Slider | Choice) -> bool:
    return isinstance(control, Slider) or control.slider


def _size(axes: list[Axis]) -> int:
    return prod(axis.coarse for axis in axes)
