"""A function that the learner wrote, as text again, and what it uses from round about it."""

import ast
import dis
import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any


def source_of(function: Any, code_of: Callable[[Any], str]) -> str:
    """Its `def` or `lambda`, with today's defaults written out, and without decorators or
    annotations. Empty if that cannot be had."""
    try:
        lines = "".join(inspect.findsource(function)[0]).splitlines()
        tree = ast.parse("\n".join(lines))
    except (OSError, SyntaxError):
        return ""
    found = [node for node in ast.walk(tree) if _is_behind(node, function.__code__)]
    if not found:
        return ""
    node: Any = found[-1]  # the innermost
    inner = [each for each in ast.walk(node) if isinstance(each, ast.FunctionDef)]
    node.decorator_list = []
    for each in inner:
        each.returns = None
    for argument in ast.walk(node):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    node.args.defaults = [ast.Name(code_of(value)) for value in function.__defaults__ or ()]
    given = function.__kwdefaults__ or {}
    node.args.kw_defaults = [
        ast.Name(code_of(given[each.arg])) if each.arg in given else None
        for each in node.args.kwonlyargs
    ]
    if isinstance(node, ast.Lambda) or node.col_offset or any(map(_is_on_one_line, inner)):
        return ast.unparse(node)
    # Only the headers are written anew. The rest stays as it was typed, with its comments.
    lines = lines[: node.end_lineno]
    for each in sorted(inner, key=lambda each: -each.lineno):
        body = each.body[0].lineno - 1
        while lines[body - 1].lstrip().startswith("#"):
            body -= 1
        header = f"{' ' * each.col_offset}def {each.name}({ast.unparse(each.args)}):"
        lines[each.lineno - 1 : body] = [header]
    return "\n".join(lines[node.lineno - 1 :])


def _is_on_one_line(function: ast.FunctionDef) -> bool:
    return function.body[0].lineno == function.lineno


def outside_values(function: Any) -> dict[str, Any]:
    known = function.__globals__
    used = {name: known[name] for name in _globals(function.__code__) if name in known}
    return used | dict(inspect.getclosurevars(function).nonlocals)


def _is_behind(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or node.lineno != code.co_firstlineno:
        return False
    body: Any = node.body  # a line may hold several, so look for the one that this code computes
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places = [(line, column) for line, _, column, _ in code.co_positions() if line and column]
    return code.co_name == "<lambda>" and all(start <= place < end for place in places)


def _globals(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _globals(inner)
