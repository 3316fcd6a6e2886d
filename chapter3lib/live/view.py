"""A panel on the page. The browser holds the controls, and asks this widget for frames."""

from contextlib import suppress
from copy import copy
from enum import StrEnum
from html import escape
from time import perf_counter, process_time
from typing import Any
from uuid import uuid4

import anywidget
import numpy as np
import traitlets
from IPython import get_ipython

from ..checking.limits import interruptible
from ..plotting.still import bundle
from . import pointer
from .canvas import encode
from .cells import OURS, a_cell_is_running, keep_status_still
from .controls import Choice, Cloud, Handle, Slider, by_position
from .joining import BROWSER, widget_script
from .saving import CLICK, MARK, RUN_TO_HERE, WIDGET, clickable
from .state import LOCK, State

# A cell waits for the frame in hand. So drawing ahead stops after two frames in a row that take
# this many seconds of work, or at once in the middle of one that takes much longer.
SLOW_SECONDS = 0.1
TOO_SLOW_SECONDS = 0.5


class Pace(StrEnum):
    """How a frame's time bears on drawing ahead."""

    QUICK = "quick"
    SLOW = "slow"
    TOO_SLOW = "too slow"


def _pace(seconds: float, cpu_seconds: float) -> Pace:
    if seconds > TOO_SLOW_SECONDS:
        return Pace.TOO_SLOW
    return Pace.SLOW if cpu_seconds > SLOW_SECONDS else Pace.QUICK


class View(anywidget.AnyWidget):
    """`frame` is the exact one of the panel at rest. Drafts go as messages, and are not kept."""

    _esm = widget_script(BROWSER / "widget.js")
    _css = (BROWSER / "panel.css").read_text(encoding="utf-8")
    frame: Any = traitlets.Dict().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)  # for `keepListening` in widget.js

    def __init__(self, panel: State) -> None:
        self.panel = panel
        self.turn = 0  # counts changes made from Python, which overrule the browser's requests
        self.epoch = 0  # counts edits of the points, which outdate the frames that it keeps
        name = OURS + uuid4().hex
        keep_status_still(getattr(get_ipython(), "kernel", None))
        super().__init__(model_id=name, own_id=name, frame=self._describe(panel, exact=True))
        self.on_msg(lambda _, request, __: self.answer(request))

    def overrule(self) -> None:
        self.turn += 1
        self.frame = self._describe(self.panel, exact=True)

    def answer(self, request: dict[str, Any]) -> None:
        with LOCK:
            if request["turn"] != self.turn:
                return
            if request["kind"] == "reset":
                with suppress(Exception):  # the frame says why
                    self.panel.reset()
            elif request["kind"] == "ahead" and a_cell_is_running():
                self.send({"id": request["id"], "later": True})
            else:
                self._send_frame(request)

    def bundle(self) -> tuple[dict, dict]:
        """The widget, and a still picture for wherever widgets do not run."""
        panel = self.panel
        assert panel.image
        width = round(panel.image.width / panel.scale)
        data, metadata = bundle(encode(panel.image, exact=True), panel.alt, width=width)
        data["text/html"] = clickable(data["text/html"]) + _caption(panel)
        data[WIDGET] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data, metadata | {MARK: True}

    def close(self) -> None:
        self.layout.close()
        super().close()

    def _send_frame(self, request: dict[str, Any]) -> None:
        began = perf_counter()
        cpu_began = process_time()
        # Drawing ahead must leave the panel as it is. Its copy shares the figure.
        state = copy(self.panel) if request["kind"] == "ahead" else self.panel
        frame = self._draw(state, request)
        seconds = perf_counter() - began
        pace = _pace(seconds, process_time() - cpu_began)
        frame |= {"id": request["id"], "took": 1000 * seconds, "pace": pace.value}
        if request["kind"] == "script" and not state.failed:
            self.send({"id": request["id"], "script": _script_of(state)})
        elif frame["exact"]:
            self.frame = frame
        else:
            picture = frame.pop("picture")
            self.send(frame, [picture])

    def _inputs(self) -> dict[str, Slider | Choice]:
        return {n: c for n, c in self.panel.controls.items() if isinstance(c, Slider | Choice)}

    def _received(self, values: list[Any]) -> dict[str, Any]:
        pairs = zip(self._inputs().items(), values)
        return {n: c.options[v] if by_position(c) else v for (n, c), v in pairs}

    def _draw(self, state: State, request: dict[str, Any]) -> dict[str, Any]:
        exact = request["kind"] in ("rest", "script")
        ahead = request["kind"] == "ahead"
        refusal = ""
        with state.reporting(live=True):
            values = self._received(request["values"])
            try:
                if "edit" in request:
                    self.epoch += 1
                    values |= pointer.changes(state, request["edit"])
            except ValueError as error:
                exact = True
                refusal = str(error)
            state.scale = request["scale"]
            state.narrow = request["narrow"]
            if ahead:
                interruptible(lambda: state.change(values, draft=True), TOO_SLOW_SECONDS)
            else:
                state.change(values, draft=not exact)
            state.message = refusal or state.message
        return self._describe(state, exact, ahead) | {"refused": bool(refusal)}

    def _describe(self, state: State, exact: bool, ahead: bool = False) -> dict[str, Any]:
        inputs = self._inputs()
        readout = state.readout
        chosen = [(control, state.values[name]) for name, control in inputs.items()]
        clouds = [value for value in state.values.values() if isinstance(value, Cloud)]
        frame = {
            "turn": self.turn,
            "epoch": self.epoch,
            "values": [c.options.index(v) if by_position(c) else v for c, v in chosen],
            "look": {"scale": state.scale, "narrow": state.narrow},
            "exact": exact,
            "picture": encode(state.image, exact=exact, compact=ahead) if state.image else b"",
            "failed": state.failed,
            "message": state.message,
            "needsMending": bool(readout.alert),
            "numbers": readout.typeset,
            "code": readout.code,
            "note": readout.note,
            "finished": bool(readout.finished),
            "grips": [place for *_, place in pointer.grips(state)] if state.canvas else [],
            "classes": [
                (int(c), each.class_names[c]) for each in clouds for c in np.unique(each.y)
            ],
        }
        if not exact:
            return frame
        return frame | {"setup": self._setup(state), "caption": _caption(state)}

    def _setup(self, state: State) -> dict[str, Any]:
        """What stays the same from frame to frame."""
        controls = []
        for name, control in self._inputs().items():
            described = control.describe()
            ahead = described["kind"] == "slider" and not state.rebuilds(name)
            controls.append(described | {"play": control.play, "ahead": ahead})
        return {
            "alt": state.alt,
            "size": state.size,
            "controls": controls,
            "handles": [c.label for c in state.controls.values() if isinstance(c, Handle)],
            "script": bool(state._script or state.computation),
            "listing": state.listing,
            "revive": RUN_TO_HERE,
        }


def _script_of(state: State) -> str:
    try:
        return state.script()
    except ValueError as error:
        return f"# There is no code to copy. {error}"


def _caption(state: State) -> str:
    numbers = " · ".join(f"{name}: {value}" for name, value in state.readout.typeset)
    trouble = state.message if state.failed else state.readout.alert
    settings = f"At {state.settings}" if state.settings else ""
    lines = [settings, numbers, trouble]
    text = "<br>".join(escape(line).replace("$", "&#36;") for line in lines if line)
    return f'<p class="mathjax_ignore">{text}<br><em>This is a still picture. {CLICK}</em></p>'
