"""Which names a cell of code gives an answer to, and which it leaves as a stub."""

import ast
from functools import lru_cache

from IPython.core.inputtransformer2 import TransformerManager


def defined_in(code: str) -> set[str]:
    """The names that it sets. `given` holds a problem's data, and is no answer."""
    return set(_settings(code)) - {"given"}


def fills(code: str, names: set[str], stub: str) -> bool:
    """Does it set one of these names to something other than `...`, or than the `stub` does?"""
    given, found = _settings(stub), _settings(code)
    return any(found[name] not in ("", given.get(name)) for name in names & found.keys())


@lru_cache(maxsize=1000)
def _settings(code: str) -> dict[str, str]:
    """Name → the last statement that sets it, which is empty if its only values are `...`."""
    try:
        statements = ast.parse(TransformerManager().transform_cell(code)).body
    except (SyntaxError, ValueError, RecursionError):
        return {}
    found = {}
    for statement in statements:
        nodes = [statement] if isinstance(statement, ast.FunctionDef) else ast.walk(statement)
        for node in nodes:
            match node:
                case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                    found[name] = "" if _is_unfilled(statement) else ast.dump(statement)
    return found


def _is_unfilled(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(body=[*_, last]):
            return _is_unfilled(last)
        case ast.Assign(value=value) | ast.Return(value=value) | ast.Expr(value=value) if value:
            return not ast.unparse(value).strip("(), .")
    return False
