"""What a panel computes is one plain function. It runs, it is shown, and it is what is copied."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from inspect import signature
from traceback import extract_tb
from typing import Any, TypeVar

import numpy as np

from ..plotting.style import brief
from .arguments import named
from .code import Needs, code_of
from .controls import Cloud

F = TypeVar("F", bound=Callable[..., Any])
MISSING = "–"
LONGEST_CONSTANT = 400  # characters; Show code leaves out a table that is longer
# If a panel has points, its function may name these. Each is also written as Copy code has it.
ARRAYS = {
    "X": "X",
    "y": "y",
    "t": "np.where(y == y.max(), 1.0, -1.0)",
    "X_test": "data.X_test",
    "y_test": "data.y_test",
}
PRINT = """\
for name, value in numbers.items():
    print(f"{name}: {value:z.3f}" if isinstance(value, float) else f"{name}: {value}")"""


@dataclass(frozen=True)
class Computed:
    result: Any  # what the picture is drawn from
    numbers: dict[str, str]
    fault: str = ""  # in a function that the learner is still writing


class Computation:
    """`function` returns a result, and a dict of numbers. A float is shown to three decimals.
    If there is no result (None), then the numbers that it leaves out are shown as a dash."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise ValueError("Pass the function itself to the panel, without calling it.")
        self.function, self.name = function, getattr(function, "__name__", "The function")
        self._last: tuple[Any, Computed] | None = None
        self._usual: list[str] = []  # the names of the first frame's numbers

    def __call__(self, values: Mapping[str, Any]) -> Computed:
        """The last answer is kept, since a draft is followed by the exact frame."""
        arguments, cloud = named(self.function, values), _cloud_in(values)
        arrays = list(named(self.function, ARRAYS)) if cloud else []
        key, last = (arguments, arrays and cloud), self._last
        if not last or last[0] != key:
            copies = {name: np.array(getattr(cloud, name)) for name in arrays}
            last = self._last = key, self._run(arguments | copies)
        return last[1]

    @cached_property
    def listing(self) -> str:
        """For Show code: the function, and what it uses from its own file or notebook."""
        needs = self._needs()
        code_of(self.function, needs)
        parts = needs.definitions.values()
        short = [p for p in parts if p.startswith("def ") or len(p) <= LONGEST_CONSTANT]
        return "\n\n\n".join(short)

    def script(self, values: Mapping[str, Any]) -> str:
        """For Copy code: the function, called with these values, and a print of its numbers."""
        needs, cloud, lines = self._needs(), _cloud_in(values), []
        function, written = code_of(self.function, needs), {}
        if cloud and (written := named(self.function, ARRAYS)):
            load, arguments = cloud.loaded_by
            given = ", ".join(f"{n}={code_of(value, needs)}" for n, value in arguments.items())
            loader = code_of(load, needs)
            loader = f"({loader})" if loader.startswith("lambda") else loader
            lines += [f"data = {loader}({given})", cloud.code()]
        for name, value in (named(self.function, values) | self._fixed()).items():
            written[name] = code_of(value, needs)
        order = [name for name in signature(self.function).parameters if name in written]
        call = ", ".join(f"{name}={written[name]}" for name in order)
        lines += [f"result, numbers = {function}({call})", PRINT]
        imports = "\n".join(sorted(needs.imports.values()))
        return "\n\n".join([imports, *needs.definitions.values(), "\n".join(lines)])

    def _fixed(self) -> dict[str, Any]:
        """Arguments that are no control's."""
        return {}

    def _needs(self) -> Needs:
        return Needs(home=getattr(self.function, "__module__", ""))

    def _run(self, arguments: dict[str, Any]) -> Computed:
        try:
            answer = self.function(**arguments)
        except Exception as error:
            raise ValueError(self._explained(error)) from error
        return self._formatted(answer)

    def _formatted(self, answer: Any) -> Computed:
        if not (isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[1], dict)):
            raise ValueError(
                f"{self.name} must return two things: what is to be drawn, and a dict of numbers."
            )
        result, numbers = answer
        texts = {
            str(name): f"{value:z.3f}" if isinstance(value, float) else str(value)
            for name, value in numbers.items()
        }
        self._usual = self._usual or list(texts)
        if result is None:
            texts = dict.fromkeys(self._usual, MISSING) | texts
        return Computed(result, texts)

    def _explained(self, error: Exception) -> str:
        """A `raise` of the function's own says it all. Anything else is traced to its line."""
        frames = extract_tb(error.__traceback__)
        last = frames[-1]
        if last.name == self.name and (last.line or "").startswith("raise ValueError"):
            return str(error)
        lines = [frame.line for frame in frames if frame.name == self.name and frame.line]
        where = f" at “{lines[-1]}”" if lines else ""
        return brief(f"{self.name} stopped{where} with {type(error).__name__}: {error}", 400)


def remembered(function: F) -> F:
    """As `functools.lru_cache`, for a slow helper whose arguments include arrays. Show code and
    Copy code leave it out, so it must change nothing: do not alter what such a helper returns."""

    @lru_cache(16)
    def cached(call: _Call) -> Any:
        return function(*call.arguments)

    @wraps(function)
    def wrapper(*arguments: Any) -> Any:
        return cached(_Call(arguments))

    wrapper.cache_info = cached.cache_info  # type: ignore[attr-defined]
    return wrapper  # type: ignore[return-value]


class _Call:
    """Arguments that are equal when their arrays hold the same numbers."""

    def __init__(self, arguments: tuple) -> None:
        self.arguments = arguments
        self.key = tuple(
            (each.shape, each.dtype, each.tobytes()) if isinstance(each, np.ndarray) else each
            for each in arguments
        )

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Call) and self.key == other.key


def _cloud_in(values: Mapping[str, Any]) -> Cloud | None:
    return next((value for value in values.values() if isinstance(value, Cloud)), None)
