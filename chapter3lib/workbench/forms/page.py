"""How notebook 15's forms and panels stay in step with the bench. A learner's text stays text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets

from ...live.cells import on_page
from ...live.controls import option_name
from ...live.panel import Panel
from ...live.saving import MARK, REVIVE, WIDGET
from ...live.state import explained
from ..recipes import SETTINGS, Recipe
from ..validation import Scores
from .bench import Bench

STILL = f"<p><em>This is a still copy. {REVIVE}</em></p>"
ALERT = "padding:6px 10px; border-left:4px solid #882255; background:#fff3f7; color:#1a1a1a"
CELL = "padding:1px 8px; text-align:left; white-space:nowrap"


def text(value: object) -> str:
    """As HTML that shows the value letter for letter."""
    return escape(str(value)).replace("$", "&#36;")


def paragraph(words: str, style: str = "") -> str:
    return f'<p style="margin:6px 0; {style}">{text(words)}</p>' if words else ""


def bullets(lines: Sequence[str]) -> str:
    items = "".join(f"<li>{text(line)}</li>" for line in lines)
    return (
        f'<ul style="margin:6px 0; max-height:240px; overflow:auto">{items}</ul>' if lines else ""
    )


def grid(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    lines = [
        "".join(f'<{tag} style="{CELL}">{text(cell)}</{tag}>' for cell in row)
        for tag, row in [("th", head), *(("td", row) for row in rows)]
    ]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div style="overflow-x:auto"><table style="margin:0">{table}</table></div>'


def departures(settings: Any) -> list[str]:
    """Where a recipe, or a table's settings, leave the usual preparation."""
    ways = {
        "not standardized": not settings.scale,
        "class weights": settings.weighted,
        "tuned threshold": settings.threshold,
    }
    return [name for name, taken in ways.items() if taken]


def describe(recipe: Recipe) -> str:
    """A model, with the settings that matter to it."""
    settings = [
        (name.replace("gamma", "γ"), getattr(recipe, name)) for name in SETTINGS[recipe.model]
    ]
    shown = [f"{name} = {option_name(value)}" for name, value in settings]
    plain = {"p = cosine": "cosine distance", "depth = None": "any depth"}
    shown += departures(recipe)
    return ", ".join([recipe.model, *(plain.get(part, part) for part in shown)])


def spread(scores: Scores) -> str:
    return f"{scores.mean:.3f} ± {scores.sd:.3f}"


def row(*children: Any) -> Any:
    layout = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "2px 10px"}
    return ipywidgets.Box(children, layout=layout)


def named(name: str, width: str = "auto") -> dict[str, Any]:
    """A control's arguments, for a name that is never cut short."""
    style, layout = {"description_width": "initial"}, {"width": width}
    return {"description": name, "style": style, "layout": layout}


def button(name: str, style: str = "primary") -> Any:
    """As wide as its name."""
    return ipywidgets.Button(description=name, button_style=style, layout={"width": "auto"})


def tick(name: str) -> Any:
    return ipywidgets.Checkbox(description=name, indent=False, layout={"width": "auto"})


def offer(menu: Any, options: Sequence[Any], value: Any) -> None:
    """Give a menu new options and a value."""
    if tuple(options) != tuple(menu.options):
        # The browser must never hold a position that is beyond the end of its list.
        menu.index = () if isinstance(menu, ipywidgets.SelectMultiple) else None
        menu.options = options
    menu.value = value


class Guard(anywidget.AnyWidget):
    """Keeps a form's keys from JupyterLab, and says so when its kernel has gone."""

    _esm = Path(__file__).with_name("guard.js").read_text(encoding="utf-8")


class Form:
    """Some controls above a report. A subclass sets the controls in `sync`, and writes `report`."""

    title = ""

    def __init__(self, bench: Bench, topic: str, controls: Sequence[Any]) -> None:
        self.bench, self.message, self._syncing, self._closed = bench, "", False, False
        self.alert, self.body = ipywidgets.HTML(), ipywidgets.HTML(layout={"overflow": "hidden"})
        self.box = ipywidgets.VBox([Guard(), *controls, self.alert, self.body])
        self.box.layout.max_width = "790px"
        self.box.add_class("c3-form").add_class("mathjax_ignore")
        bench.follow(topic, self.refresh)
        self.refresh()

    def sync(self) -> None:
        raise NotImplementedError

    def report(self) -> str:
        raise NotImplementedError

    def on(self, control: Any, action: Callable[[Any], object]) -> None:
        """Run the action on a button's click, or with a control's new value."""

        def handle(event: Any) -> None:
            if not self._syncing:
                with self.reporting():
                    action(event["new"] if isinstance(event, dict) else None)

        if isinstance(control, ipywidgets.Button):
            control.on_click(handle)
        else:
            control.observe(handle, "value")

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Put a failure on the page: raised in a widget's event, it would reach nobody."""
        self.alert.value, message = _block(paragraph("Working…")), ""
        try:
            yield
        except Exception as error:
            message = explained(error)
        self.refresh(message)

    def refresh(self, message: str = "") -> None:
        if self._closed:
            return
        self._syncing = True
        try:
            self.sync()
            self.body.value = _block(self.report())
        except Exception as error:
            self.body.value, message = "", message or explained(error)
        finally:
            self._syncing = False
        self.message, self.alert.value = message, _block(paragraph(message, ALERT))

    def close(self) -> None:
        self._closed, waiting = True, [self.box]
        for widget in waiting:
            waiting += getattr(widget, "children", ())
            widget.close()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        on_page(self)
        data = {
            "text/plain": self.title,
            "text/html": self.alert.value + self.body.value + STILL,
            WIDGET: {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id},
        }
        return data, {MARK: "form", "parts": [self.alert.model_id, self.body.model_id]}


class Following(Panel):
    """A panel that is drawn afresh for each table. `renew(values)` returns values that suit it."""

    def __init__(
        self, bench: Bench, *parts: Any, renew: Callable[..., dict[str, Any]] = dict, **more: Any
    ) -> None:
        self._renew = renew
        super().__init__(*parts, **more)
        bench.follow("table", self._follow)

    def _follow(self) -> None:
        self.values |= self._renew(self.values)
        self.canvas = None
        if self.image is not None:  # a closed panel waits until it is shown again
            with self.reporting(live=True):
                self.set()


def _block(html: str) -> str:
    style = "line-height:1.5; contain:inline-size"  # a wide table scrolls, and the words wrap
    return f'<div class="mathjax_ignore" style="{style}">{html}</div>' if html else ""
