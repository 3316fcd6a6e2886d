"""Code for a learner to paste: a model as it is written, and a script that stands alone."""

import pickle
import re
import sys
from functools import partial
from inspect import isfunction, ismethod, ismodule, signature, unwrap
from textwrap import indent
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline

from .imports import imports_for
from .source import outside_values, source_of

SHORT = {"chapter3lib": "c3.", "chapter3lib.datasets": "c3.datasets.", "numpy": "np."}
SHORT |= {"builtins": ""}


def standalone(body: str) -> str:
    """The lines inside a function, with their imports, so that they overwrite no variable."""
    inside = indent("\n".join([*imports_for(body), "", body.strip()]).strip(), "    ")
    return f"def from_the_panel():\n{inside}\n\n\nfrom_the_panel()\n"


class Needs:
    """What a script must import or define before its own lines. The functions of the notebook, and
    those of the module `home`, are written out."""

    def __init__(self, home: str = "") -> None:
        self.home = home
        self.imports: dict[str, str] = {}  # by the name that each binds
        self.definitions: dict[str, str] = {}
        self.functions: set[Any] = set()  # the learner's own, once they are in hand

    def unused(self, name: str) -> str:
        return self.unused(f"{name}_") if name in self.imports | self.definitions else name

    def lines(self) -> list[str]:
        return [*sorted(self.imports.values()), *self.definitions.values()]


def code_of(value: Any, needs: Needs | None = None) -> str:
    """A model, or one of its arguments, as code. A script also gathers what that `needs`."""

    def code(part: Any) -> str:
        return code_of(part, needs)

    if hasattr(value, "tolist") and not isinstance(value, type):
        return code(value.tolist())
    if isinstance(value, list | tuple):
        parts = ", ".join(map(code, value))
        if isinstance(value, list):
            return f"[{parts}]"
        return f"({parts},)" if len(value) == 1 else f"({parts})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{code(key)}: {code(part)}" for key, part in value.items()) + "}"
    if isinstance(value, float) and not np.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if value is None or type(value) in (bool, int, float, str, bytes, range, slice):
        return repr(value)
    if isinstance(value, partial):
        return _call(partial, [value.func, *value.args], value.keywords, needs)
    if ismethod(value):
        return f"{code(value.__self__)}.{value.__name__}"
    if hasattr(value, "__name__") and callable(value):
        return _named(value, needs)
    if (changed := _arguments(value)) is None:  # it cannot be written out, but it can be packed
        return f"{code(pickle.loads)}({pickle.dumps(value)!r})" if needs else repr(value)
    steps = [step for _, step in changed.get("steps", [])]
    if type(value) is Pipeline and [*make_pipeline(*steps).named_steps] == [*value.named_steps]:
        del changed["steps"]
        made = _call(make_pipeline, steps, changed, needs)
    else:
        made = _call(type(value), [], changed, needs)
    output = getattr(value, "_sklearn_output_config", {}).get("transform")
    return f"{made}.set_output(transform={output!r})" if output else made


def table_code(table: Any, needs: Needs) -> str:
    """An array or a data frame as code, to the last digit, and with its columns' types."""
    if hasattr(table, "iloc"):
        columns = [_column_code(table.iloc[:, j], needs) for j in range(table.shape[1])]
        if not table.columns.is_unique:
            made = f"pd.DataFrame(dict(enumerate([{', '.join(columns)}])))"
            return f"{made}.set_axis({code_of(table.columns)}, axis=1)"
        lines = [f"    {code_of(name)}: {column}," for name, column in zip(table, columns)]
        return "\n".join(["pd.DataFrame({", *lines, "})"])
    if hasattr(table, "columns"):
        return _call(type(table), [{n: table[n].to_list() for n in table.columns}], {}, needs)
    kind = ", dtype=object" if table.dtype == object else ""
    return f"np.array({code_of(table, needs)}{kind})"


def _column_code(column: Any, needs: Needs) -> str:
    if column.dtype == np.float64:
        return code_of(column)
    cells = column.astype(str if column.dtype.kind in "mM" else object)
    # None stays as it is, since an encoder tells it from NaN.
    plain = [
        np.nan if gap and cell is not None else cell for cell, gap in zip(cells, column.isna())
    ]
    values = code_of(plain, needs)
    if column.dtype == "category":
        kinds = code_of(column.cat.categories, needs)
        return f"pd.Categorical({values}, {kinds}, ordered={column.cat.ordered})"
    return f"pd.Series({values}, dtype={str(column.dtype)!r})"


def _call(function: Any, placed: list[Any], named: dict[str, Any], needs: Needs | None) -> str:
    parts = [code_of(part, needs) for part in placed]
    parts += [f"{name}={code_of(part, needs)}" for name, part in named.items()]
    return f"{code_of(function, needs)}({', '.join(parts)})"


def _arguments(value: Any) -> dict[str, Any] | None:
    """Those that differ from their defaults. None if the object does not keep its arguments."""
    try:
        usual = {name: p.default for name, p in signature(type(value)).parameters.items()}
    except ValueError:
        return None
    if hasattr(value, "get_params"):
        given = value.get_params(deep=False)
        given = {name: given[name] for name in (*usual, *given) if name in given}
    elif {*usual} == {*getattr(value, "__dict__", [None])}:
        given = {name: getattr(value, name) for name in usual}
    else:
        return None
    return {name: part for name, part in given.items() if repr(part) != repr(usual.get(name))}


def _named(thing: Any, needs: Needs | None) -> str:
    """A function or a class, from the shortest path that leads to it."""
    name = thing.__name__
    if hasattr(thing, "cache_info"):  # a cache changes no result
        thing = unwrap(thing)
    path = pickle.whichmodule(thing, name).split(".")  # type: ignore[attr-defined]
    homes = [".".join(path[:depth]) for depth in range(1, len(path) + 1)]
    home = next((h for h in homes if _holds(sys.modules.get(h), name, thing)), None)
    if home in SHORT:
        return f"{SHORT[home]}{name}"
    at_home = needs is not None and getattr(thing, "__module__", None) == needs.home
    own = isfunction(thing) and (at_home or home in ("__main__", None))
    if own and (source := source_of(thing, lambda value: code_of(value, needs))):
        if needs and thing not in needs.functions:
            _define(thing, source, needs)
        return source if name == "<lambda>" else name
    if needs and not name.isidentifier():
        raise ValueError("The text of a lambda cannot be found. Write it with def, in a cell.")
    home = "pickle" if home == "_pickle" else home or "__main__"
    line = f"from {home} import {name}"
    if home == "__main__":
        line += "  # from your notebook"
    if needs and needs.imports.setdefault(name, line) != line:  # two things of one name
        needs.imports[home] = f"import {home}"
        return f"{home}.{name}"
    return name


def _holds(module: Any, name: str, thing: Any) -> bool:
    found = getattr(module, name, None)
    return found is thing or getattr(found, "__wrapped__", None) is thing


def _define(function: Any, source: str, needs: Needs) -> None:
    """Add the learner's own function to the script, and whatever it uses from outside."""
    needs.functions.add(function)
    if function.__name__ != "<lambda>":
        needs.definitions[function.__name__] = source
    for name, value in outside_values(function).items():
        if not re.search(rf"\b{name}\b", source):
            continue  # it was only in an annotation
        if ismodule(value):
            line = f"import {value.__name__} as {name}"
            needs.imports[name] = line.removesuffix(f" as {value.__name__}")
        elif name not in needs.definitions:
            is_table = isinstance(value, np.ndarray) or hasattr(value, "iloc")
            if (code := table_code(value, needs) if is_table else code_of(value, needs)) != name:
                needs.definitions[name] = f"{name} = {code}"
