"""An exercise compares a learner's answer with the right one, and with the known wrong ones."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from textwrap import dedent
from traceback import extract_tb
from typing import Any, Literal

import numpy as np

from ..live.busy import interruptible
from . import reading

SECONDS = 5.0  # for all the cases of one check
Status = Literal["right", "wrong", "not tried"]
HEADINGS = {
    "right": "✅ **Right.**",
    "wrong": "❌ **Not yet.**",
    "not tried": "✏️ **Not tried yet.**",
}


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


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise:
    """`answer` is a value, or a function that is tried on each tuple of arguments in `cases()`.

    `mistakes` maps a teacher's remark to the wrong value or function that earns it. A function's
    source is shown as the solution, so write it for a learner to read, needing only `np`.

    `also` lists other right values, such as synonyms. `same(got, expected)` replaces the usual
    comparison. `fault(attempt)` may still object to an answer that has passed, by returning a
    remark. `judge(attempt)` returns a (status, remark) of its own, or None to leave it to the rest.
    """

    answer: Any
    clue: str
    explanation: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    cases: Callable[[], Sequence[tuple]] = list
    tolerance: float = 1e-6  # absolute, on top of the relative one
    otherwise: str = "Try again, or open the hint."
    relative: float = 1e-6
    also: Sequence[Any] = ()
    same: Callable[[Any, Any], bool] | None = None
    fault: Callable[[Any], str] | None = None
    judge: Callable[[Any], tuple[Status, str] | None] | None = None

    def check(self, attempt: Any) -> Feedback:
        """Say whether the attempt is right and, if it is not, what went wrong."""
        try:
            status, remark = interruptible(lambda: self._verdict(attempt), SECONDS)
        except TimeoutError:
            status, remark = (
                "wrong",
                f"It had not finished after {SECONDS:g} seconds. Does a loop never end?",
            )
        parts = [f"{HEADINGS[status]} {remark}".strip()]
        if status == "right":
            parts.append(dedent(self.explanation).strip())
        else:
            parts += [_fold("Hint", self.hint()), _fold("Solution", self.solution())]
        return Feedback("\n\n".join(parts), status)

    def hint(self) -> Text:
        return Text(dedent(self.clue).strip())

    def solution(self) -> Text:
        if callable(self.answer):
            shown = f"```python\n{_plain_source(self.answer)}\n```"
        else:
            shown = re.sub(r"\d+\.\d{8,}(e-\d+)?", self._rounded, f"`{self.answer!r}`")
        return Text(f"{shown}\n\n{dedent(self.explanation).strip()}")

    def _rounded(self, number: re.Match[str]) -> str:
        """To four digits, or to as many more as the check asks for."""
        exact = float(number[0])
        slack = (self.tolerance + self.relative * exact) / 2
        roundings = (float(f"{exact:.{digits}g}") for digits in range(4, 18))
        return repr(next(each for each in roundings if abs(each - exact) <= slack))

    def _verdict(self, attempt: Any) -> tuple[Status, str]:
        try:
            with np.errstate(all="ignore"):
                status, remark = self._judge(attempt)
                objection = self.fault(attempt) if self.fault and status == "right" else ""
        except NotImplementedError:
            return self._judge(...)
        except (Exception, SystemExit) as error:
            frames = extract_tb(error.__traceback__)
            own = [f for f in frames if f.name == getattr(attempt, "__name__", "") and f.line]
            where = f" at {_code(own[-1].line, quote=False)}" if own else ""
            cause = _code(f"{type(error).__name__}: {error}", quote=False)
            what = "Your function stopped" if callable(attempt) else "The check stopped"
            return "wrong", f"{what}{where} with {cause}."
        return ("wrong", objection) if objection else (status, remark)

    def _judge(self, attempt: Any) -> tuple[Status, str]:
        if _blank(attempt):
            return "not tried", "Replace each `...` with your answer, and run the cell again."
        if callable(self.answer) and not callable(attempt):
            return "wrong", "Pass the function itself to `check`, without calling it."
        if self.judge and (verdict := self.judge(attempt)):
            return verdict
        if callable(self.answer):
            return self._judge_function(attempt)
        if any(self._same(attempt, right) for right in (self.answer, *self.also)):
            return "right", ""
        for remark, mistake in self.mistakes.items():
            if self._same(attempt, mistake):
                return "wrong", remark
        return "wrong", f"You answered {_code(attempt)}. {self.otherwise}"

    def _judge_function(self, attempt: Any) -> tuple[Status, str]:
        cases = self.cases()
        got = _run(attempt, cases)
        if any(result is None for result in got):
            return "wrong", "Your function gave nothing back. Does it end with `return`?"
        if all(_blank(result) for result in got):
            return self._judge(...)
        expected = _run(self.answer, cases)
        if all(map(self._same, got, expected)):
            return "right", f"It passed all {len(cases)} test cases."
        for remark, mistake in self.mistakes.items():
            with suppress(Exception):  # a known mistake need not survive every case
                if all(map(self._same, got, _run(mistake, cases))):
                    return "wrong", remark
        case, mine, right = next(
            row for row in zip(cases, got, expected) if not self._same(*row[1:])
        )
        names = inspect.signature(self.answer).parameters
        given = ", ".join(_code(f"{n} = {_brief(v)}", quote=False) for n, v in zip(names, case))
        return (
            "wrong",
            f"With {given}, the result should be {_code(right)}, but yours is {_code(mine)}.",
        )

    def _same(self, got: Any, expected: Any) -> bool:
        if self.same:
            return bool(self.same(got, expected))
        if isinstance(expected, str):
            return isinstance(got, str) and reading.same_text(got, expected)
        typed = not callable(self.answer)  # a person wrote it, and may have rounded it
        if isinstance(expected, tuple):
            got = re.split(r"[,;]", got.strip("()[] ")) if typed and isinstance(got, str) else got
            fits = isinstance(got, tuple | list) or np.ndim(got) > 0
            return fits and len(got) == len(expected) and all(map(self._same, got, expected))
        if np.asarray(expected).dtype.kind in "OU":  # labels that are words
            return np.array_equal(np.asarray(got, dtype=object), np.asarray(expected, dtype=object))
        mine, right = reading.numbers(got), np.asarray(expected, dtype=float)
        if mine is None or (typed and isinstance(got, bool) != isinstance(expected, bool)):
            return False
        if mine.size == 1 and right.ndim == 0:
            mine = mine.reshape(())
        if mine.shape != right.shape:
            return False
        close = np.isclose(mine, right, self.relative, self.tolerance, equal_nan=True)
        whole = np.asarray(expected).dtype.kind in "iub"  # a count is never rounded
        return bool(np.all(close | (typed and not whole and reading.is_rounded(mine, right))))


def _run(function: Callable[..., Any], cases: Sequence[tuple]) -> list[Any]:
    """Each call gets its own copy of the arguments, in case it changes them."""
    return [function(*deepcopy(case)) for case in cases]


def _blank(answer: Any) -> bool:
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return any(part is ... or part is None for part in parts)


def _brief(value: Any) -> str:
    """A value as a learner would write it: `0.75`, not `np.float64(0.7499999)`."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))})"
    if isinstance(value, np.ndarray) and value.size > 12:
        return f"an array of shape {value.shape} that starts {_brief(value.ravel()[:4])}"
    if isinstance(value, np.ndarray | np.generic):
        return _brief(value.tolist())
    if isinstance(value, list):
        return f"[{', '.join(map(_brief, value[:12]))}{', …' * (len(value) > 12)}]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


def _code(value: Any, *, quote: bool = True) -> str:
    """Inline code, inside which the learner's text cannot act as Markdown, HTML or LaTeX."""
    text = _brief(value) if quote else value
    return "`" + " ".join(text.replace("`", "'").split())[:300] + "`"


def _fold(title: str, text: Text) -> str:
    return f"<details><summary>{title}</summary>\n\n{text.markdown}\n\n</details>"


def _plain_source(function: Callable[..., Any]) -> str:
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
