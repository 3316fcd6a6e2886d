"""Tells the code that a learner was given from code that they have worked on."""

from textwrap import dedent
from types import CodeType
from typing import Any


def is_unchanged(attempt: Any, starter: str) -> bool:
    """Is this one of the functions that `starter` defines, apart from comments and layout?"""
    if not starter or not hasattr(attempt, "__code__"):
        return False
    given = compile(dedent(starter), "starter", "exec").co_consts
    return _essence(attempt.__code__) in map(_essence, given)


def _essence(thing: Any) -> Any:
    """Compiled code without its line numbers."""
    if isinstance(thing, CodeType):
        return thing.co_code, thing.co_names, [_essence(each) for each in thing.co_consts]
    return repr(thing)
