"""An answer of several values has a named part for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from . import reading
from .feedback import listed

Kind = Literal["number", "proportion", "count", "word", "truth", "array"]
FORMS = {
    "number": "a number",
    "proportion": "a number from 0 to 1",
    "count": "a whole number",
    "word": "text in quotes",
    "truth": "True or False",
    "array": "an array",
}


@dataclass(frozen=True)
class Part:
    """One value of an answer. Its `label` is plain text that fits a sentence: "the margin".

    `tolerance` replaces the exercise's. The parts divide the points in the ratio of their `share`.
    `also` lists other right values. `advice` is given when this part is wrong, and only then.
    """

    label: str
    kind: Kind = "number"
    tolerance: float | None = None
    share: float = 1
    also: Sequence[Any] = ()
    advice: str = ""

    def __post_init__(self) -> None:
        if self.kind not in FORMS:
            raise ValueError(f"A part's kind is one of {', '.join(FORMS)}; not {self.kind!r}.")
        if not self.share >= 0:
            raise ValueError(f"The share of {self.label} must be 0 or more.")

    @property
    def form(self) -> str:
        return FORMS[self.kind]

    def has_form(self, value: Any) -> bool:
        """Is it the right kind of thing? This says nothing of whether it is the right one."""
        if self.kind == "word":
            return isinstance(value, str)
        numbers = reading.numbers(value)
        if numbers is None:
            return False
        if self.kind == "array":
            return True
        if numbers.size != 1 or reading.is_truth(value) != (self.kind == "truth"):
            return False
        number = numbers.item()
        if self.kind == "count":
            return bool(np.isclose(number, np.round(number)))
        return self.kind != "proportion" or -1e-9 <= number <= 1 + 1e-9


def unnamed(values: Sequence[Any]) -> list[Part]:
    """Parts for an exercise that names none."""
    if len(values) == 1:
        return [Part("the answer", _kind_of(values[0]))]
    return [Part(f"value {place}", _kind_of(value)) for place, value in enumerate(values, 1)]


def wanted(parts: Sequence[Part]) -> str:
    """The form of a whole answer, to follow "should be"."""
    if len(parts) == 1:
        return parts[0].form
    described = listed([f"{part.label} ({part.form})" for part in parts])
    return f"{len(parts)} values in brackets: {described}"


def summary(parts: Sequence[Part], right: Sequence[bool | None]) -> str:
    """Which parts are right, which are wrong, and which (None) are still blank."""
    sentences = []
    for outcome, sentence in [
        (True, "You have {} right."),
        (False, "Look again at {}."),
        (None, "You have yet to give {}."),
    ]:
        if labels := [part.label for part, found in zip(parts, right) if found is outcome]:
            sentences.append(sentence.format(listed(labels)))
    return " ".join(sentences)


def earned(parts: Sequence[Part], right: Sequence[bool | None]) -> float:
    """The share of the points, from 0 to 1."""
    won = sum(part.share for part, found in zip(parts, right) if found)
    return won / sum(part.share for part in parts)


def _kind_of(value: Any) -> Kind:
    if isinstance(value, str):
        return "word"
    if reading.is_truth(value):
        return "truth"
    return "array" if reading.is_several(value) else "number"
