"""Finds every lesson's panels, so that no list of them has to be kept."""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from chapter3lib import Panel, panels


def all_panels(only: str = "") -> dict[str, Callable[[], Panel]]:
    """`"lesson.name"` → each function in a lesson's `__all__`; for `only` one lesson, if named."""
    lessons = [
        entry.name for entry in pkgutil.iter_modules(panels.__path__) if only in ("", entry.name)
    ]
    modules = {lesson: import_module(f"{panels.__name__}.{lesson}") for lesson in lessons}
    return {
        f"{lesson}.{name}": getattr(module, name)
        for lesson, module in modules.items()
        for name in getattr(module, "__all__", [])
    }
