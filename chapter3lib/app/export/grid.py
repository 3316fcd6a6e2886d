"""Which states of a panel are drawn beforehand: every combination of a few values of each control.

The values in the cell's `named` metadata, which the lesson's text speaks of, are always among them.
"""

from collections.abc import Mapping, Sequence
from math import log, prod
from typing import Any

from ...live.controls import Choice, LogSlider, Slider
from ...live.panel import Panel

STATES = 24, 120  # the budget is kept within these; named values may take a panel further
MENU = 8  # a longer menu keeps only the entries that the text names
Named = Mapping[str, Sequence[Any]]


def choose(panel: Panel, named: Named, budget: int) -> dict[str, list[Any]]:
    """Each offered control's values, in order: the first slider's, the named ones', and others'."""
    controls = {n: c for n, c in panel.controls.items() if isinstance(c, Slider | Choice)}
    names = sorted(controls, key=lambda name: not slides(controls[name]))
    chosen: dict[str, list[Any]] = {}
    budget = min(max(budget, STATES[0]), STATES[1])
    weight = {n: 4 if controls[n].play else 2 if n == names[0] else 1 for n in names}

    def fits(name: str, count: int) -> bool:
        return count * prod(len(values) for n, values in chosen.items() if n != name) <= budget

    for name in names[:1] + sorted(names[1:], key=lambda name: name not in named):
        control, stops = controls[name], controls[name].stops()
        always = stops if len(stops) <= MENU else []
        if slides(control):
            always = [stops[0], stops[-1]]
        values = dict.fromkeys(
            [panel.values[name], *always, *map(control.check, named.get(name, []))]
        )
        if len(values) > 1 and (not chosen or name in named or fits(name, len(values))):
            chosen[name] = list(values)

    while growing := [
        name
        for name, values in chosen.items()
        if slides(controls[name])
        and {*controls[name].stops()} - {*values}
        and fits(name, len(values) + 1)
    ]:
        name = min(growing, key=lambda n: len(chosen[n]) / weight[n])
        chosen[name].append(_widest_gap(controls[name], chosen[name]))
    return {
        n: sorted(chosen[n], key=lambda v: position(controls[n], v)) for n in names if n in chosen
    }


def position(control: Slider | Choice, value: Any) -> float:
    """How far along its control a value lies, from 0 to 1."""
    if isinstance(control, Choice):
        if value not in control.options:  # a typed text comes after the examples
            return 1
        return control.options.index(value) / max(len(control.options) - 1, 1)
    scale: Any = log if isinstance(control, LogSlider) else float
    return (scale(value) - scale(control.low)) / (scale(control.high) - scale(control.low) or 1)


def slides(control: Slider | Choice) -> bool:
    return isinstance(control, Slider) or control.slider


def _widest_gap(control: Slider | Choice, taken: list[Any]) -> Any:
    """A stop is worth the gap that it fills, and more if it is a round number."""

    def worth(value: Any) -> float:
        gap = min(abs(position(control, value) - position(control, other)) for other in taken)
        digits = f"{value:g}".strip("-0.")
        return gap * (3 if digits in ("", "1") else 1.5 if len(digits) == 1 else 1)

    return max((stop for stop in control.stops() if stop not in taken), key=worth)
