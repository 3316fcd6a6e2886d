"""A learner's own function at work in a panel. Whatever it does, the panel gets a plain message."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from inspect import signature
from typing import Any, TypeVar

import numpy as np

from ..checking.limits import interruptible
from ..plotting.style import brief
from .computation import MISSING, Computation, Computed

SECONDS = 2.0
T = TypeVar("T")


class _Fault(Exception):
    pass


class Attempt:
    """`function` should take and return what `reference` does."""

    def __init__(self, function: Any, reference: Callable[..., Any]) -> None:
        self.function, self.reference = function, reference
        self.name = f"Your {getattr(function, '__name__', 'function')}"
        self._stuck = ""  # it is not given a second chance to hang

    def run(self, work: Callable[[Callable[..., Any]], T]) -> tuple[T | None, str]:
        """`work(function)`, which may call it many times, and no message; or None, and why not."""
        wanted: dict[tuple, Any] = {}  # the result's shapes, by those of the arguments

        def checked(*arguments: Any) -> Any:
            given = tuple(map(np.shape, arguments))
            if given not in wanted:
                wanted[given] = _shapes(self.reference(*deepcopy(arguments)))
            return self._as_numbers(self.function(*deepcopy(arguments)), wanted[given])

        if not callable(self.function):
            return None, "Pass the function itself, without calling it."
        if self._stuck:
            return None, self._stuck
        try:
            with np.errstate(all="ignore"):
                return interruptible(lambda: work(checked), SECONDS), ""
        except TimeoutError:
            self._stuck = (
                f"{self.name} had not finished after {SECONDS:g} seconds. Does a loop never end?"
            )
            return None, self._stuck
        except _Fault as fault:
            return None, f"{self.name} {fault}"
        except (Exception, SystemExit) as error:
            return None, brief(f"{self.name} stopped with {type(error).__name__}: {error}", 250)

    def _as_numbers(self, result: Any, shapes: Any) -> Any:
        if result is ...:
            raise _Fault("is not written yet. Write it above, then run that cell and this one.")
        if result is None:
            raise _Fault("gave nothing back. Does it end with return?")
        if isinstance(shapes, list):
            if not isinstance(result, tuple | list | np.ndarray) or len(result) != len(shapes):
                raise _Fault(f"must return {len(shapes)} things.")
            return tuple(map(self._as_numbers, result, shapes))
        numbers = np.asarray(result)
        if numbers.shape != shapes:
            raise _Fault(
                f"returned shape {numbers.shape} where {shapes or 'one number'} is needed."
            )
        if numbers.dtype.kind not in "biuf" or not np.isfinite(numbers).all():
            raise _Fault("returned NaN, infinity or something that is not a number.")
        return numbers[()]


class Trial(Computation):
    """A computation whose first argument is the learner's function. While that has a fault, the
    reference stands in for it: the numbers in `yours` are then blank, and `draw` gets the `fault`.
    """

    def __init__(
        self, function: Callable[..., Any], attempt: Attempt, yours: Sequence[str]
    ) -> None:
        super().__init__(function)
        self.attempt, self.yours = attempt, yours

    def script(self, values: Mapping[str, Any]) -> str:
        """A function with a fault is not copied, since it might never end."""
        if fault := self(values).fault:
            return f"print({fault!r})"
        return super().script(values)

    def _fixed(self) -> dict[str, Any]:
        return {next(iter(signature(self.function).parameters)): self.attempt.function}

    def _run(self, arguments: dict[str, Any]) -> Computed:
        answer, fault = self.attempt.run(lambda yours: self.function(yours, **arguments))
        if not fault:
            return self._formatted(answer)
        stand_in = self._formatted(self.function(self.attempt.reference, **arguments))
        numbers = stand_in.numbers | dict.fromkeys(self.yours, MISSING)
        return replace(stand_in, numbers=numbers, fault=fault)


def _shapes(result: Any) -> Any:
    return list(map(_shapes, result)) if isinstance(result, tuple) else np.shape(result)
