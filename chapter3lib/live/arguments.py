"""A panel's functions are passed the values that their parameters name."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any


def named(function: Callable[..., Any], values: Mapping[str, Any]) -> dict[str, Any]:
    parameters = signature(function).parameters
    everything = any(p.kind is Parameter.VAR_KEYWORD for p in parameters.values())
    return {name: value for name, value in values.items() if everything or name in parameters}
