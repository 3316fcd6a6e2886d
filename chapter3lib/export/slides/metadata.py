"""Give an executed notebook its `slideshow` metadata, splitting the Markdown that is too long."""

from copy import deepcopy
from hashlib import sha256
from itertools import pairwise
from typing import Any

from . import breaks, cells, lab
from .breaks import Piece


def add_slides(notebook: Any) -> None:
    """The first cell of a slide is a `slide`. Each later one is a `fragment`, shown in its turn."""
    owned = [(cell, piece) for cell in notebook.cells for piece in _pieces(cell)]
    _relate(owned)
    pieces = [piece for _, piece in owned]
    starts = set(breaks.slides(pieces))

    parts: dict[str, list[tuple[str, str]]] = {}  # a cell's id → each part's slide type and text
    for index, (cell, piece) in enumerate(owned):
        mine = parts.setdefault(cell.id, [])
        if index in starts:
            mine.append(("slide", piece.text))
        elif mine:
            mine[-1] = (mine[-1][0], mine[-1][1] + piece.text)
        else:  # what follows a bare heading is shown with it
            mine.append(("" if piece.cost >= breaks.NEVER else "fragment", piece.text))

    notebook.cells = [
        _part(cell, number, kind, text)
        for cell in notebook.cells
        for number, (kind, text) in enumerate(parts.get(cell.id, [("skip", cell.source)]))
    ]
    notebook.metadata.update(deepcopy(lab.METADATA))


def _pieces(cell: Any) -> list[Piece]:
    if cell.cell_type == "markdown":
        return breaks.paragraphs(cell.source)
    if cell.cell_type != "code" or cells.is_setup(cell):
        return []
    return [Piece(cell.source, cells.height(cell), opens=cells.fills_a_slide(cell))]


def _relate(owned: list[tuple[Any, Piece]]) -> None:
    """Price the breaks between cells, and keep each prediction apart from its answer."""
    asked = False
    for (last, before), (cell, piece) in pairwise(owned):
        is_code, after_code = cell.cell_type == "code", last.cell_type == "code"
        asked |= not after_code and before.text.startswith("> **Predict")
        if asked and (is_code or piece.text.startswith("**What happened")):
            piece.opens, asked = True, False
        if after_code:
            piece.opens |= cells.fills_a_slide(last)
            piece.cost = 0.3
        elif cell is not last:
            piece.cost = max(0.8 * is_code, breaks.cost_of_break(before.text, "Next"))


def _part(cell: Any, number: int, kind: str, text: str) -> Any:
    part = deepcopy(cell)
    part.metadata["slideshow"] = {"slide_type": kind}
    if cell.cell_type == "markdown":
        part.source = text.rstrip("\n")
    elif cell.cell_type == "code" and cells.hides_code(cell):
        part.metadata["tags"] = [*cell.metadata.get("tags", []), lab.OUTPUT_ONLY]
    if number:
        part.id = sha256(f"{cell.id} {number}".encode()).hexdigest()[:8]
    return part
