"""What a learner can change. A control describes a value; the panel holds it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log10
from numbers import Integral, Real
from typing import Any, Self, TypeGuard

import numpy as np
from numpy.typing import NDArray

from .arguments import named


@dataclass
class Slider:
    """A number from `low` to `high`: a whole one if `step` is an int.

    One that counts steps or epochs can `play`: it gets buttons to play, pause and take one step.
    """

    label: str
    low: float
    high: float
    value: float
    step: float = 1
    play: bool = False

    @property
    def whole(self) -> bool:
        return isinstance(self.step, Integral)

    def check(self, value: Any) -> Any:
        inside = isinstance(value, Real) and self.low <= float(value) <= self.high
        if not inside or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(
                f"{self.label} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}."
            )
        return int(value) if self.whole else float(value)

    def stops(self) -> list[Any]:
        """Every value that a drag can reach, from one end to the other."""
        count = round((self.high - self.low) / self.step)
        inner = [float(f"{self.low + i * self.step:.10g}") for i in range(1, count)]
        tidy = [0 if abs(value) < self.step / 1e6 else value for value in inner]
        return [self.check(value) for value in (self.low, *tidy, self.high)]

    def describe(self) -> dict[str, Any]:
        """For the browser, which holds the value itself."""
        return {"label": self.label, "kind": "slider", "stops": self.stops(), "whole": self.whole}


@dataclass
class LogSlider(Slider):
    """A positive number on a logarithmic scale. `step` is in powers of ten."""

    step: float = 0.05

    @property
    def whole(self) -> bool:
        return False

    def stops(self) -> list[Any]:
        count = round(log10(self.high / self.low) / self.step) + 1
        inner = np.geomspace(self.low, self.high, max(count, 2))[1:-1]
        rounded = np.clip(
            [self.low, *(float(f"{v:.3g}") for v in inner), self.high], self.low, self.high
        )
        return list(dict.fromkeys(rounded.astype(float).tolist()))


@dataclass
class Choice:
    """One of a few options: in a menu, or along a slider if they have an order."""

    label: str
    options: Sequence[Any]
    value: Any
    slider: bool = False
    play: bool = False

    def check(self, value: Any) -> Any:
        if value not in self.options:
            shown = [str(option) for option in self.options]
            shown = shown if len(shown) <= 12 else [*shown[:4], "…", *shown[-2:]]
            raise ValueError(f"{self.label} must be one of {', '.join(shown)}, not {value!r}.")
        return self.options[self.options.index(value)]

    def stops(self) -> list[Any]:
        return list(self.options)

    def describe(self) -> dict[str, Any]:
        """For the browser, which holds the option's position."""
        kind = "switch" if isinstance(self, Switch) else "slider" if self.slider else "menu"
        return {"label": self.label, "kind": kind, "names": list(map(option_name, self.options))}


class Switch(Choice):
    """On or off."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, (False, True), value)


class Text(Choice):
    """A line to type. The `options` are examples, which fill it from a menu."""

    def check(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError(f"{self.label} must be text, not {value!r}.")
        return value

    def describe(self) -> dict[str, Any]:
        """For the browser, which holds the text itself."""
        return super().describe() | {"kind": "text"}


def by_position(control: Any) -> TypeGuard[Choice]:
    """Does the browser hold an option's position, in place of the value?"""
    return isinstance(control, Choice) and not isinstance(control, Text)


@dataclass
class Handle:
    """A spot (x, y) to drag, in `figure.axes[axes]`. The drawing function marks it."""

    label: str
    value: tuple[float, float]
    axes: int = 0

    def check(self, value: Any) -> Any:
        if np.shape(value) != (2,) or not all(
            isinstance(v, Real) and np.isfinite(float(v)) for v in value
        ):
            raise ValueError(f"{self.label} must be two finite numbers (x, y), not {value!r}.")
        return float(value[0]), float(value[1])


@dataclass(frozen=True, eq=False)
class Cloud:
    """Labelled points. An edit makes a new cloud, so the caller's arrays are never changed."""

    X: NDArray[Any]  # one column per axis: two, or one for points on a line
    y: NDArray[Any]  # whole numbers
    class_names: Sequence[str]  # indexed by label
    rows: NDArray[Any]  # each point's row in the original data, or −1 if it was added
    original: NDArray[Any]  # X before any edit
    data: Any = None  # the set that they came from
    loaded_by: Any = None  # the function that gave it, and that function's arguments

    @property
    def X_test(self) -> NDArray[Any]:
        return self.data.X_test

    @property
    def y_test(self) -> NDArray[Any]:
        return self.data.y_test

    @property
    def t(self) -> NDArray[Any]:
        """Two classes' labels as −1 and +1. The later class is positive."""
        return np.where(self.y == self.y.max(), 1.0, -1.0)

    def code(self, data: str = "data") -> str:
        """Code that sets X and y to these points, from the `X` and `y` of the original `data`."""
        lines, added = [f"X, y = {data}.X.copy(), {data}.y"], self.rows < 0
        for row, x in zip(self.rows[~added], self.X[~added]):
            if np.any(x != self.original[row]):
                lines.append(f"X[{row}] = {x.tolist()}  # moved")
        if gone := sorted({*range(len(self.original))} - {*self.rows.tolist()}):
            lines.append(f"X, y = np.delete(X, {gone}, axis=0), np.delete(y, {gone})  # removed")
        for x, label in zip(self.X[added].tolist(), self.y[added].tolist()):
            lines.append(f"X, y = np.vstack([X, {x}]), np.append(y, {label})  # added")
        return "\n".join(lines)

    def moved(self, i: int, to: Sequence[float]) -> Self:
        X = self.X.copy()
        X[i] = to[: X.shape[1]]
        return replace(self, X=X)

    def added(self, at: Sequence[float], label: int) -> Self:
        X = np.vstack([self.X, at[: self.X.shape[1]]])
        return replace(self, X=X, y=np.append(self.y, label), rows=np.append(self.rows, -1))

    def removed(self, i: int) -> Self:
        if np.sum(self.y == self.y[i]) == 1:
            raise ValueError(
                f"That is the last point of “{self.class_names[self.y[i]]}”, and every class needs "
                "at least one. Add another first, or remove a different point."
            )
        keep = np.arange(len(self.y)) != i
        return replace(self, X=self.X[keep], y=self.y[keep], rows=self.rows[keep])


@dataclass
class Points:
    """Points to drag, add and remove, in `figure.axes[axes]`. Its value is a `Cloud`.

    `source` returns an object with `X`, `y` and `class_names`. Its parameters name other
    controls, and a change to one of those loads other points. It may also be a dict of such
    functions, among which the control `data` chooses. Points with one feature are taken to be
    drawn at the height `height(y)`.
    """

    source: Callable[..., Any] | Mapping[str, Callable[..., Any]]
    axes: int = 0
    height: Callable[[NDArray[Any]], NDArray[Any]] = np.zeros_like

    def loader(self, values: Mapping[str, Any]) -> tuple[Callable[..., Any], dict[str, Any]]:
        """The function that gives the points at these values, and its arguments."""
        if isinstance(self.source, Mapping):
            return self.source[values["data"]], {}
        return self.source, named(self.source, values)

    def load(self, **values: Any) -> Cloud:
        function, arguments = self.loader(values)
        data = function(**arguments)
        X = np.array(data.X, float)
        return Cloud(X, data.y, data.class_names, np.arange(len(X)), X, data, (function, arguments))

    def positions(self, cloud: Cloud) -> NDArray[Any]:
        return cloud.X if cloud.X.shape[1] == 2 else np.c_[cloud.X, self.height(cloud.y)]

    def check(self, value: Any) -> Any:
        if not isinstance(value, Cloud):
            raise ValueError("Points are changed with the pointer: drag, click or shift-click.")
        return value


Control = Slider | Choice | Handle | Points


def option_name(option: Any) -> str:
    return (
        f"{option:g}".replace("inf", "∞").replace("-", "−")
        if isinstance(option, float)
        else str(option)
    )
