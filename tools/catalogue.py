"""Finds every lesson's panels, so that no list of them has to be kept."""

import inspect
import pkgutil
from collections.abc import Callable
from importlib import import_module

from chapter3lib import Panel, panels


def all_panels() -> dict[str, Callable[[], Panel]]:
    """`"module.name"` → each public panel function that needs no argument."""
    found: dict[str, Callable[[], Panel]] = {}
    for entry in pkgutil.iter_modules(panels.__path__):
        module = import_module(f"{panels.__name__}.{entry.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            signature = inspect.signature(function)
            ready = all(p.default is not p.empty for p in signature.parameters.values())
            own = function.__module__ == module.__name__ and not name.startswith("_")
            if own and ready and signature.return_annotation is Panel:
                found[f"{entry.name}.{name}"] = function
    return found
