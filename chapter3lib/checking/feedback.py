"""What a check says, and how it writes values and code for a learner to read."""

import ast
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Literal

import numpy as np

Status = Literal["right", "wrong", "not tried"]
HEADINGS = {
    "right": "✅ **Right.**",
    "wrong": "❌ **Not yet.**",
    "not tried": "✏️ **Not tried yet.**",
}
UNFINISHED = "✏️ **Not finished yet.**"
LONGEST = 12  # entries of an array or a list that are written out


@dataclass(frozen=True)
class Verdict:
    """`share` is how much of the points the attempt earns, from 0 to 1. `heading` replaces the
    usual one for its status."""

    status: Status
    remark: str = ""
    share: float = 0.0
    heading: str = ""

    def __str__(self) -> str:
        return f"{self.heading or HEADINGS[self.status]} {self.remark}".strip()


@dataclass(frozen=True)
class Text:
    """Markdown, shown as a cell's output."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown.partition("\n")[0]


@dataclass(frozen=True, repr=False)
class Feedback(Text):
    status: Status
    remark: str
    share: float


def brief(value: Any) -> str:
    """A value as a learner would write it: `0.75`, not `np.float64(0.7499999)`."""
    if isinstance(value, np.ndarray) and value.size > LONGEST:
        return f"an array of shape {value.shape} that starts {brief(value.ravel()[:4])}"
    if isinstance(value, np.ndarray | np.generic):
        return brief(value.tolist())
    if isinstance(value, tuple | list):
        entries = ", ".join(map(brief, value[:LONGEST]))
        if len(value) > LONGEST:
            entries += ", …"
        return f"({entries})" if isinstance(value, tuple) else f"[{entries}]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


def code(text: str) -> str:
    """Inline code, inside which the learner's text cannot act as Markdown, HTML or LaTeX."""
    return "`" + " ".join(text.replace("`", "'").split())[:300] + "`"


def shown(value: Any) -> str:
    return code(brief(value))


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def fold(title: str, text: Text) -> str:
    return f"<details><summary>{title}</summary>\n\n{text.markdown}\n\n</details>"


def plain_source(function: Callable[..., Any]) -> str:
    """The function's code as it would stand in a notebook, without type annotations."""
    try:
        source = dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return "# The solution's code is not available."
    if not source.startswith("def "):
        return source.strip()
    tree: Any = ast.parse(source).body[0]
    lines, body = source.splitlines(), tree.body[0].lineno - 1
    while lines[body - 1].strip().startswith("#"):
        body -= 1
    names = ", ".join(argument.arg for argument in tree.args.args)
    return "\n".join([f"def {tree.name.lstrip('_')}({names}):", *lines[body:]])
