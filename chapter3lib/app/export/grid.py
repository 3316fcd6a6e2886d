"""Which states of a panel are drawn beforehand: every combination of some values of each control.

The main slider gets many values. The other controls get those in the cell's `named` metadata, which
the lesson's text speaks of.
"""

from collections.abc import Mapping, Sequence
from math import log, log10, prod
from typing import Any

from ...live.controls import Choice, LogSlider, Slider
from ...live.panel import Panel

STATES = 16, 21  # the budget is kept within these, since each state takes time to draw
STEPS = 3  # whatever the budget, a main slider has this many values for each that it must have, ...
MOST_STATES = 76  # ... as far as the panel stays within this
PER_DECADE = 2  # and in any case, a logarithmic one has this many for each factor of ten
# Two sliders with this many stops place something by hand, so both are main sliders.
# With still more stops, they are for typing a value.
PRECISE = range(150, 1000)
PRECISE_STEPS = 13  # for each of those two
NEAR = 0.1  # this share of such a slider away from the text's values, its steps are twice as wide
MENU = 8  # a longer menu keeps only the entries that the text names
Named = Mapping[str, Sequence[Any]]


def choose(panel: Panel, named: Named, budget: int) -> dict[str, list[Any]]:
    """Each offered control's values, in order. Sliders come first."""
    controls = {n: c for n, c in panel.controls.items() if isinstance(c, Slider | Choice)}
    names = sorted(controls, key=lambda name: not slides(controls[name]))
    budget = min(max(budget, STATES[0]), STATES[1])
    spoken_of = {n: [panel.values[n], *map(controls[n].check, named.get(n, []))] for n in names}
    main = _main({n: controls[n] for n in names if n in named and slides(controls[n])}) or names[:1]
    needed = {n: _needed(controls[n], spoken_of[n], n in main) for n in names}
    chosen = {n: needed[n] for n in names if n in main or n in named}

    def states_with(name: str, count: int) -> int:
        return count * prod(len(values) for n, values in chosen.items() if n != name)

    for name in filter(lambda name: slides(controls[name]), main):
        count = _steps(controls[name], len(needed[name]), states_with(name, 1), budget)
        count = PRECISE_STEPS if len(main) == 2 else count
        aim = spoken_of[name] if len(main) == 2 else []
        while len(chosen[name]) < count and {*controls[name].stops()} - {*chosen[name]}:
            chosen[name].append(_next_stop(controls[name], chosen[name], aim))
    for name in names:
        if name not in chosen and states_with(name, len(needed[name])) <= budget:
            chosen[name] = needed[name]
    offered = [name for name in names if len(chosen.get(name, [])) > 1]
    return {n: sorted(chosen[n], key=lambda v: position(controls[n], v)) for n in offered}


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


def _main(sliders: Mapping[str, Slider | Choice]) -> list[str]:
    """The first of the sliders that the text names, or two that place something by hand."""
    precise = [name for name, slider in sliders.items() if len(slider.stops()) in PRECISE]
    return precise if len(precise) == 2 else list(sliders)[:1]


def _needed(control: Slider | Choice, spoken_of: list[Any], is_main: bool) -> list[Any]:
    """A minor number keeps only the text's values, but it has at least two. Others keep more."""
    values, stops = list(dict.fromkeys(spoken_of)), control.stops()
    if isinstance(control, Slider) and not is_main:
        if len(values) == 1:
            values.append(stops[0] if values == stops[-1:] else stops[-1])
    elif slides(control):
        values += [stops[0], stops[-1]]
    elif len(stops) <= MENU:
        values = stops + values
    return list(dict.fromkeys(values))


def _steps(control: Slider | Choice, needed: int, combinations: int, budget: int) -> int:
    """How many values a main slider gets, if the other controls have so many combinations."""
    count = max(budget // combinations, min(STEPS * needed, MOST_STATES // combinations))
    if isinstance(control, LogSlider):
        return max(count, round(PER_DECADE * log10(control.high / control.low)) + 1)
    return count


def _next_stop(control: Slider | Choice, taken: list[Any], aim: list[Any]) -> Any:
    """A stop is worth the gap that it fills, and more if it is a round number.

    If the reader has values to aim for, it is worth more near those instead: among round numbers,
    an answer such as −0.96 would stand out.
    """

    def distance(value: Any, others: list[Any]) -> float:
        return min(abs(position(control, value) - position(control, other)) for other in others)

    def worth(value: Any) -> float:
        gap = distance(value, taken)
        if aim:
            return gap / (NEAR + distance(value, aim))
        digits = f"{value:g}".strip("-0.")
        return gap * (3 if digits in ("", "1") else 1.5 if len(digits) == 1 else 1)

    return max((stop for stop in control.stops() if stop not in taken), key=worth)
