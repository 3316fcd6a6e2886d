"""Where one slide ends and the next begins, chosen as a typesetter chooses page breaks."""

import re
from dataclasses import dataclass
from itertools import pairwise

from . import sizes

NEVER = 1e6  # the cost of a break that is worse than a slide that overflows
_OVERFLOW = 1e3
_EXERCISE = re.compile(r"\*\*\d+\. \w+\.\*\*")


@dataclass
class Piece:
    """Something that is never cut in two."""

    text: str
    height: float
    opens: bool = False  # it starts a slide
    cost: float = 0  # of starting a slide here, if it need not


def paragraphs(markdown: str) -> list[Piece]:
    """Cut at blank lines and between list items. Joined again, the texts are the original."""
    texts: list[str] = []
    for part in re.split(rf"(?<=\n\n)(?=\S)|(?<=\n)(?={sizes.LIST_ITEM})", markdown):
        if texts and (_unclosed(texts[-1]) or not texts[-1].strip()):
            texts[-1] += part
        else:
            texts.append(part)
    pieces = [Piece(text, sizes.markdown(text.strip())) for text in texts]
    for piece in pieces:
        piece.opens = is_heading(piece.text) or bool(_EXERCISE.match(piece.text))
    for before, piece in pairwise(pieces):
        piece.cost = cost_of_break(before.text, piece.text)
    return pieces


def _unclosed(text: str) -> bool:
    fences = len(re.findall(r"^\s*```", text, re.MULTILINE))
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text)
    return bool(fences % 2 or text.count("$$") % 2 or text.count("<details") > text.count("</det"))


def is_heading(text: str) -> bool:
    return bool(re.fullmatch(r"#+ .*", text.strip()))


def cost_of_break(before: str, after: str) -> float:
    """How much it hurts to part two pieces of Markdown."""
    if is_heading(before):
        return NEVER
    mid_sentence = after[:1].islower() or not re.search(r"[.?!|$>`][*_)\"]*\s*$", before)
    if mid_sentence or after.startswith("$$"):
        return 6
    if re.match(rf"{sizes.LIST_ITEM}|\||<details|```", after):
        return 2
    if after.startswith("> **Predict"):  # it leans on the words that set the scene
        return 0.7
    return 0 if after.startswith("**") else 0.2


def slides(pieces: list[Piece]) -> list[int]:
    """The index of each slide's first piece: few slides, evenly filled, cheaply parted."""
    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(pieces) + 1):
        options, height = [], 0.0
        for start in reversed(range(end)):
            piece = pieces[start]
            height += piece.height
            spare = 1 - height / sizes.ROOM
            cost = 0.3 + (spare**2 if spare >= 0 else _OVERFLOW * -spare + 20)
            options.append((best[start][0] + cost + piece.cost, [*best[start][1], start]))
            if piece.opens and piece.cost < NEVER:
                break
        best.append(min(options))
    return best[-1][1]
