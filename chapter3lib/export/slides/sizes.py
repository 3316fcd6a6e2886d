"""How tall a piece of a lesson is on a 1280 × 720 slide, in pixels, without a browser.

The figures follow `deck.css` and `lab.py`, for a wide typeface. The browser tests measure the rest.
"""

import re
from math import ceil

ROOM = 610  # the height that a slide's content may take
LINE, CODE_LINE, GAP = 32, 24, 16
LETTERS = 96  # in a line of prose
LIST_ITEM = r"(?:[-*]|\d+\.) "
_TALL = re.compile(r"\\(?:d?frac|sum|prod|max|min|int|underbrace|boxed)")


def markdown(block: str) -> float:
    """One paragraph, heading, formula, list item, table, listing or unfolded `<details>`."""
    if block.startswith("#"):
        return 50 * lines(block, 58) + GAP
    if block.startswith("```"):
        return code(block.partition("\n")[2].rpartition("\n")[0])
    if block.startswith("|"):
        return _table(block)
    if re.match(LIST_ITEM, block):
        return LINE * lines(block, LETTERS - 4) + GAP / 2
    height = 2.0 * GAP if block.startswith(">") else 0.0
    for number, part in enumerate(block.split("$$")):
        if number % 2:
            rows = part.split(r"\\")
            height += GAP + sum(68 if _TALL.search(row) else 38 for row in rows)
        else:
            for paragraph in re.split(rf"\n>?\s*\n|\n(?={LIST_ITEM})", part):
                if count := lines(paragraph, LETTERS - 4 * block.startswith(">")):
                    height += LINE * count + GAP
    return height


def code(text: str) -> float:
    return CODE_LINE * sum(ceil(len(line) / 104) or 1 for line in text.splitlines()) + 2 * GAP


def lines(text: str, letters: float = LETTERS) -> int:
    return ceil(_length(text) / letters)


def _length(text: str) -> int:
    """Roughly how many letters wide some Markdown is, once it is typeset."""
    text = re.sub(r"\]\([^)]*\)|</?[a-z][^>$]*>", "", text)
    text = re.sub(r"\$[^$]+\$", lambda m: re.sub(r"\\[a-zA-Z]+", "xx", m[0]), text)
    return len(" ".join(re.sub(r"[*`${}^_\[]", "", text).split()))


def _table(block: str) -> float:
    head, _, *body = block.splitlines()
    rows = [row.strip().strip("|").split("|") for row in (head, *body)]
    widths = [max(map(_length, column)) + 3 for column in zip(*rows)]
    squeeze = min(1, 112 / sum(widths))
    height = GAP
    for row in rows:
        count = max(lines(cell, width * squeeze) for cell, width in zip(row, widths))
        height += max(26 * count + 7, 58 if re.search(r"\\dfrac", "".join(row)) else 0)
    return height
