"""The states that a "What happened" cell describes.

Its `after` metadata is the values to set on the last panel shown, or a list of such; or code that
makes a panel. Points take edits: [["moved", 3, [0.5, 1]], ["removed", 7]].
"""

from collections.abc import Iterator
from typing import Any

from ...live.controls import Points
from ...live.panel import Panel
from ...live.saving import MARK


def named_values(cell: Any, later: list[Any]) -> dict[str, list[Any]]:
    """A panel's `named` values, with those that its explanations give to the same controls."""
    named = {name: list(values) for name, values in cell.metadata.get("named", {}).items()}
    for other in later:
        if any(output.get("metadata", {}).get(MARK) for output in other.get("outputs", [])):
            break
        after = other.metadata.get("after", [])
        for state in after if isinstance(after, list) else [after]:
            for name in named:
                if isinstance(state, dict) and name in state:
                    named[name].append(state[name])
    return named


def states(after: Any, shown: list[Panel], names: dict[str, Any]) -> Iterator[Panel]:
    """A panel in each of the states. `names` are the lesson's variables."""
    for state in after if isinstance(after, list) else [after]:
        if isinstance(state, str):
            yield eval(state, names)
            continue
        panel = shown[-1]
        edits = {n: state[n] for n in state if isinstance(panel.controls.get(n), Points)}
        opening = dict(panel.values)
        panel.set(**{name: value for name, value in state.items() if name not in edits})
        for name in edits:
            for verb, *arguments in edits[name]:
                panel.set(**{name: getattr(panel.values[name], verb)(*arguments)})
        yield panel
        panel.reset()
        panel.set(**opening)
