"""What a panel holds and draws, whether or not it is on a page."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from threading import RLock
from typing import Any

from PIL import Image
from threadpoolctl import ThreadpoolController

from .arguments import named
from .canvas import NARROW, Canvas
from .code import standalone
from .computation import Computation
from .controls import Choice, Cloud, Control, Points, Slider, Switch, option_name

# JupyterLab can be set to deliver widget events on a thread of their own, while cells run.
LOCK = RLock()
_thread_pools = cache(ThreadpoolController)


@dataclass
class Readout:
    """What a drawing function reports. All of it is plain text."""

    numbers: dict[str, str] = field(default_factory=dict)  # at most six fit side by side
    code: str = ""  # the scikit-learn line for this state
    note: str = ""  # one line on a state that needs explaining
    alert: str = ""  # highlighted under the picture: something that the learner should mend
    finished: bool = False  # the process has reached its end, so Play stops here

    @property
    def typeset(self) -> list[tuple[str, str]]:
        """The numbers as the page shows them: with true minus signs."""
        return [(name, re.sub(r"(?<!\w)-(?=\d)", "−", v)) for name, v in self.numbers.items()]


class State:
    """The controls' values, and the picture and readout that belong to them."""

    def __init__(
        self,
        scenery: Callable[..., Any],
        draw: Callable[..., Readout | None],
        controls: Mapping[str, Control],
        *,
        alt: str,
        size: tuple[int, int] = (790, 380),
        script: Callable[..., str] | None = None,
        compute: Callable[..., Any] | None = None,
    ) -> None:
        self.controls, self.alt, self.size = dict(controls), alt, size
        self._scenery, self._draw, self._script = scenery, draw, script
        plain = compute is not None and not isinstance(compute, Computation)
        self.computation: Any = Computation(compute) if compute and plain else compute
        self.values: dict[str, Any] = {}
        self.readout, self.message, self.failed = Readout(), "", False
        self.canvas: Canvas | None = None
        self.image: Image.Image | None = None
        self._scene_key: object = None
        self._clouds: dict[str, Cloud] = {}  # each source's points, with the learner's edits
        self.scale, self.narrow = 1.0, False  # pixels to one of `size`; is it a phone?
        try:
            self.reset()
        except Exception:
            if not (self.computation and self.image):  # otherwise the panel itself says why
                raise

    def set(self, **values: Any) -> None:
        """Change controls by name, and redraw at once. Raises what the drawing raises."""
        with self.reporting():
            self.change(values)

    def reset(self) -> None:
        """Go back to the opening state, points included."""
        self._clouds, controls = {}, self.controls.items()
        self.values = {n: c.value for n, c in controls if not isinstance(c, Points)}
        self.set()

    @contextmanager
    def reporting(self, *, live: bool = False) -> Iterator[None]:
        """Put a failure in `message`. A `live` change came from the browser, where an exception
        would reach nobody."""
        with LOCK:
            try:
                yield
            except (Exception, KeyboardInterrupt) as error:
                self.message, self.failed = explained(error), True
                if not live:
                    raise

    def change(self, changes: Mapping[str, Any], *, draft: bool = False) -> None:
        """Take new values and draw them."""
        values = self.values | {n: self._control(n).check(value) for n, value in changes.items()}
        for name, control in self.controls.items():
            if isinstance(control, Points):
                key = f"{name} {control.loader(values)}"
                if key not in self._clouds or name in changes:
                    self._clouds[key] = changes.get(name) or control.load(**values)
                values[name] = self._clouds[key]
        self.values = values
        # A frame's matrices are small: waking more threads for them costs more than it saves.
        with warnings.catch_warnings(record=True) as caught, _thread_pools().limit(limits=1):
            scene = named(self._scenery, values | {"narrow": self.narrow})
            if self.canvas is None or (scene, self.narrow) != self._scene_key:
                size, stack = (
                    NARROW if self.narrow else self.size,
                    self.narrow and "narrow" not in scene,
                )
                self.canvas = Canvas(lambda figure: self._scenery(figure, **scene), size, stack)
                self._scene_key = scene, self.narrow
            readout = self._frame(self.canvas, values | {"draft": draft})
        self.readout, self.image = readout, self.canvas.snapshot()
        said = [readout.alert, *(str(warning.message) for warning in caught)]
        self.message = " ".join(dict.fromkeys(said)).strip()
        self.failed = False

    def _frame(self, canvas: Canvas, values: dict[str, Any]) -> Readout:
        """Compute, then draw. If the very first frame fails, the scenery stands in for it."""
        try:
            computed = self.computation(values) if self.computation else None
            if computed:
                values = values | {"result": computed.result, "fault": computed.fault}
            with canvas.frame(self.scale):
                readout = self._draw(canvas.scene, **named(self._draw, values)) or Readout()
        except Exception:
            if self.image is None:
                with canvas.frame(self.scale):
                    pass
                self.image = canvas.snapshot()
            raise
        if not computed:
            return readout
        numbers, alert = computed.numbers | readout.numbers, computed.fault or readout.alert
        return replace(readout, numbers=numbers, alert=alert)

    @property
    def listing(self) -> str:
        """The code that computes the numbers, for Show code."""
        return str(self.computation.listing) if self.computation else ""

    def script(self) -> str:
        """Code that stands alone, and prints the numbers of the present state."""
        if self.computation and not self._script:
            return standalone(self.computation.script(self.values | {"draft": False}))
        return standalone(self._script(**named(self._script, self.values))) if self._script else ""

    def rebuilds(self, name: str) -> bool:
        """Does a change of this control draw the scenery again?"""
        return name in named(self._scenery, self.values)

    @property
    def settings(self) -> str:
        """The controls' values, in words."""
        inputs = {n: c for n, c in self.controls.items() if isinstance(c, Slider | Choice)}
        return ", ".join(
            f"{control.label}: {'on' if self.values[name] else 'off'}"
            if isinstance(control, Switch)
            else f"{control.label} = {option_name(self.values[name])}"
            for name, control in inputs.items()
        )

    def _control(self, name: str) -> Control:
        if name not in self.controls:
            raise ValueError(no_such("control", name, list(self.controls)))
        return self.controls[name]


def explained(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted. The picture is from before your last change."
    expected = isinstance(error, ValueError | OSError)
    return str(error) if expected else f"{type(error).__name__}: {error}"


def no_such(kind: str, name: str, names: list[str]) -> str:
    """The message for a mistyped name."""
    by_lower = {known.lower().split("__")[-1]: known for known in names}
    guesses = get_close_matches(name.lower().split("__")[-1], by_lower, n=1)
    guess = f" Did you mean {by_lower[guesses[0]]!r}?" if guesses else ""
    return f"There is no {kind} called {name!r}.{guess} Choose from: {', '.join(names)}."
