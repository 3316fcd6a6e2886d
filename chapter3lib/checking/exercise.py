"""An exercise compares a learner's answer with the right one, and with the known wrong ones."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from textwrap import dedent
from traceback import extract_tb
from typing import Any

import numpy as np

from . import reading, record
from .feedback import (
    UNFINISHED,
    Feedback,
    Status,
    Text,
    Verdict,
    brief,
    code,
    fold,
    listed,
    plain_source,
    shown,
)
from .limits import interruptible, little_output
from .parts import Part, earned, summary, unnamed, wanted
from .starter import is_unchanged

SECONDS = 5.0  # for all the cases of one check
BLANK = Verdict("not tried", "Replace each `...` with your answer, and run the cell again.")
UNCHANGED = Verdict("not tried", "This is still the code that you were given. Find its fault.")
WHOLE = Part("the result")


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise:
    """`answer` is a value, or a function that is tried on each tuple of arguments in `cases()`.
    If the value, or the function's result, is a tuple, `parts` describes each of its entries.

    `mistakes` maps a teacher's remark to the wrong value or function that earns it. A function's
    source is shown as the solution, so write it for a learner to read, needing only `np`.

    `also` lists other right values, such as synonyms. `same(got, expected)` replaces the usual
    comparison. `fault(attempt)` may still object to an answer that has passed, by returning a
    remark. `judge(attempt)` returns a (status, remark) of its own, or None to leave it to the rest.
    `starter` is the code that the learner was given to mend, which is not yet an attempt.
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
    parts: Sequence[Part] = ()
    starter: str = ""

    def __post_init__(self) -> None:
        if not self.parts:
            return
        if not any(part.share for part in self.parts):
            raise ValueError("Give at least one part a share of the points.")
        if not callable(self.answer) and len(self.parts) != len(reading.flat(self.answer)):
            raise ValueError(f"The answer {brief(self.answer)} needs one part for each value.")

    def check(self, attempt: Any) -> Feedback:
        """Say whether the attempt is right and, if it is not, what went wrong."""
        verdict = self.verdict(attempt)
        paragraphs = [str(verdict)]
        if verdict.status == "right":
            paragraphs.append(dedent(self.explanation).strip())
            if key := self._key():
                record.remember(key)
        else:
            paragraphs += [fold("Hint", self.hint()), fold("Solution", self.solution())]
        return Feedback("\n\n".join(paragraphs), verdict.status, verdict.remark, verdict.share)

    def verdict(self, attempt: Any) -> Verdict:
        """The check's decision alone, without the hint and the solution."""
        try:
            with little_output():
                verdict = interruptible(lambda: self._guarded(attempt), SECONDS)
        except TimeoutError:
            late = f"It had not finished after {SECONDS:g} seconds. Does a loop never end?"
            return Verdict("wrong", late)
        if verdict.status == "right":
            return replace(verdict, share=1.0)
        return UNCHANGED if is_unchanged(attempt, self.starter) else verdict

    def wrong_form(self, attempt: Any) -> str:
        """For an answer that is a value: what is wrong with its form, if anything. This looks at
        the kinds of the parts alone, so it gives nothing away."""
        parts, values = self._typed_parts(), self._typed_values(attempt)
        if values is None:
            return f"The answer should be {wanted(parts)}."
        faults = [
            f"{part.label} should be {part.form}, not {shown(value)}"
            for part, value in zip(parts, values)
            if not (reading.is_blank(value) or part.has_form(value))
        ]
        return f"The form is wrong: {'; '.join(faults)}." if faults else ""

    def hint(self) -> Text:
        return Text(dedent(self.clue).strip())

    def solution(self) -> Text:
        if callable(self.answer):
            answer = f"```python\n{plain_source(self.answer)}\n```"
        else:
            answer = re.sub(r"\d+\.\d{8,}(e-\d+)?", self._rounded, f"`{self.answer!r}`")
        return Text(f"{answer}\n\n{dedent(self.explanation).strip()}")

    def _rounded(self, number: re.Match[str]) -> str:
        """To four digits, or to as many more as the check asks for."""
        exact = float(number[0])
        measured = [part for part in self._typed_parts() if part.kind != "count"]
        finest = min(map(self._tolerance, measured), default=self.tolerance)
        slack = (finest + self.relative * exact) / 2
        roundings = (float(f"{exact:.{digits}g}") for digits in range(4, 18))
        return repr(next(each for each in roundings if abs(each - exact) <= slack))

    def _key(self) -> str:
        """Where a lesson's exercise is found, as in "exercises.knn.crossover"."""
        for path, module in list(sys.modules.items()):
            if path.startswith("chapter3lib.exercises."):
                for name, value in vars(module).items():
                    if value is self:
                        return f"{path.removeprefix('chapter3lib.')}.{name}"
        return ""

    def _guarded(self, attempt: Any) -> Verdict:
        """Whatever the attempt does, the learner gets a verdict and no stack trace."""
        try:
            with np.errstate(all="ignore"):
                verdict = self._judge(attempt)
                objection = self.fault(attempt) if self.fault and verdict.status == "right" else ""
        except (Exception, SystemExit) as error:
            if type(error) is NotImplementedError and not error.args:  # as a stub raises it
                return BLANK
            frames = extract_tb(error.__traceback__)
            own = [f.line for f in frames if f.name == getattr(attempt, "__name__", "") and f.line]
            where = f" at {code(own[-1])}" if own else ""
            cause = code(f"{type(error).__name__}: {error}")
            what = "Your function stopped" if callable(attempt) else "The check stopped"
            return Verdict("wrong", f"{what}{where} with {cause}.")
        return Verdict("wrong", objection) if objection else verdict

    def _judge(self, attempt: Any) -> Verdict:
        blanks = [reading.is_blank(value) for value in reading.flat(attempt)]
        in_parts = not callable(self.answer) and len(self._typed_parts()) > 1
        if any(blanks) and (all(blanks) or self.judge or not in_parts):
            return BLANK
        if callable(self.answer) and not callable(attempt):
            return Verdict("wrong", "Pass the function itself to `check`, without calling it.")
        if self.judge and (verdict := self.judge(attempt)):
            return Verdict(*verdict)
        if callable(self.answer):
            return self._judge_function(attempt)
        return self._judge_value(attempt)

    def _judge_value(self, attempt: Any) -> Verdict:
        parts, values = self._typed_parts(), self._typed_values(attempt)
        if values is None:
            return Verdict("wrong", f"You answered {shown(attempt)}. {self.wrong_form(attempt)}")

        def compared(other: Any) -> list[bool | None]:
            """For each part: is it the same as in this other answer? None if it is blank."""
            return [
                None if reading.is_blank(mine) else self._same(mine, theirs, part)
                for part, mine, theirs in zip(parts, values, self._typed_values(other) or [])
            ] or [False] * len(parts)

        # Of the right answers, go by the one that the attempt is nearest to.
        right = max(map(compared, (self.answer, *self.also)), key=lambda row: row.count(True))
        for place, (part, value) in enumerate(zip(parts, values)):
            if right[place] is False:
                right[place] = any(self._same(value, other, part) for other in part.also)
        if all(right):
            return Verdict("right")

        known = [remark for remark, mistake in self.mistakes.items() if all(compared(mistake))]
        advice = [part.advice for part, found in zip(parts, right) if found is False]
        if known:
            remarks = known[:1]
        elif form := self.wrong_form(attempt):
            remarks = [form]
        elif len(parts) == 1:
            remarks = [f"You answered {shown(attempt)}.", *advice, self.otherwise]
        elif any(advice) or set(right) != {False}:
            remarks = list(dict.fromkeys(advice))
        else:
            remarks = [self.otherwise]
        if len(parts) > 1:
            remarks.insert(0, summary(parts, right))
        remark, share = " ".join(filter(None, remarks)), earned(parts, right)
        if None in right:
            return Verdict("not tried", remark, share, UNFINISHED)
        return Verdict("wrong", remark, share)

    def _judge_function(self, attempt: Any) -> Verdict:
        cases = self.cases()
        got = _run(attempt, cases)
        if any(result is None for result in got):
            return Verdict("wrong", "Your function gave nothing back. Does it end with `return`?")
        if all(all(map(reading.is_blank, _entries(result))) for result in got):
            return BLANK
        expected = _run(self.answer, cases)
        if all(map(self._same, got, expected)):
            return Verdict("right", f"It passed all {len(cases)} test cases.")

        known = self._known_mistake(got, cases)
        if not self.parts:
            if any(map(reading.is_blank, _entries(got[0]))):
                return BLANK
            return Verdict("wrong", known or self._counterexample(cases, got, expected, WHOLE))
        rows = [self._returned_values(mine, right) for mine, right in zip(got, expected)]
        if None in rows:
            labels = listed([part.label for part in self.parts])
            form = f"It should return {len(self.parts)} values, in this order: {labels}."
            return Verdict("wrong", known or f"The form is wrong. {form}")

        # Each part's value in every case: the learner's, and the right ones.
        columns = list(zip(self.parts, zip(*rows), zip(*expected)))
        right = [self._all_same(*column) for column in columns]
        if None in right and True not in right:
            return BLANK  # a stub may hand some of its arguments back
        remarks = [summary(self.parts, right), known]
        if not known and False in right:
            part, mine, theirs = columns[right.index(False)]
            remarks += [self._counterexample(cases, mine, theirs, part), part.advice]
        remark, share = " ".join(filter(None, remarks)), earned(self.parts, right)
        if None in right:
            return Verdict("not tried", remark, share, UNFINISHED)
        return Verdict("wrong", remark, share)

    def _known_mistake(self, got: Sequence[Any], cases: Sequence[tuple]) -> str:
        for remark, mistake in self.mistakes.items():
            with suppress(Exception):  # a known mistake need not survive every case
                if all(map(self._same, got, _run(mistake, cases))):
                    return remark
        return ""

    def _counterexample(
        self, cases: Sequence[tuple], got: Sequence[Any], expected: Sequence[Any], part: Part
    ) -> str:
        rows = zip(cases, got, expected)
        case, mine, right = next(row for row in rows if not self._same(row[1], row[2], part))
        names = inspect.signature(self.answer).parameters
        given = ", ".join(code(f"{name} = {brief(value)}") for name, value in zip(names, case))
        result = "the result" if part is WHOLE else f"the result for {part.label}"
        return f"With {given}, {result} should be {shown(right)}, but yours is {shown(mine)}."

    def _typed_parts(self) -> Sequence[Part]:
        if self.same or not isinstance(self.answer, tuple):  # it is compared as one thing
            return self.parts if len(self.parts) == 1 else unnamed([self.answer])
        return self.parts or unnamed(reading.flat(self.answer))

    def _typed_values(self, answer: Any) -> list[Any] | None:
        """A value for each part, or None if there are too many or too few."""
        if self.same or not isinstance(self.answer, tuple):
            return [answer]
        return reading.values(answer, len(self._typed_parts()))

    def _returned_values(self, got: Any, expected: tuple) -> Any:
        """The same for a function's result. An array stays whole, since its shape counts."""
        if not any(map(reading.is_several, expected)):
            got = reading.flat(got)
        return list(got) if reading.is_several(got) and len(got) == len(expected) else None

    def _all_same(self, part: Part, got: Sequence[Any], expected: Sequence[Any]) -> bool | None:
        if all(map(reading.is_blank, got)):
            return None
        return all(self._same(mine, right, part) for mine, right in zip(got, expected))

    def _tolerance(self, part: Part) -> float:
        return self.tolerance if part.tolerance is None else part.tolerance

    def _same(self, got: Any, expected: Any, part: Part = WHOLE) -> bool:
        if self.same:
            return bool(self.same(got, expected))
        if isinstance(expected, tuple):
            values = self._returned_values(got, expected)
            parts = self.parts if part is WHOLE and self.parts else [part] * len(expected)
            return values is not None and all(map(self._same, values, expected, parts))
        typed = not callable(self.answer)
        return reading.same(got, expected, self._tolerance(part), self.relative, typed)


def _run(function: Callable[..., Any], cases: Sequence[tuple]) -> list[Any]:
    """Each call gets its own copy of the arguments, in case it changes them."""
    return [function(*deepcopy(case)) for case in cases]


def _entries(result: Any) -> Sequence[Any]:
    return result if isinstance(result, tuple | list) and result else [result]
