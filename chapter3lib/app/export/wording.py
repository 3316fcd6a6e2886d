"""A lesson's words for a reader of the site or of a deck, who has no cells to run or edit."""

from typing import Any


def reword(cell: Any) -> None:
    """Apply the cell's `site` metadata: its whole new text, or {old phrase: new phrase}.

    A cell is emptied, never removed, so the cells keep their numbers.
    """
    changes = cell.metadata.get("site", {})
    if isinstance(changes, str):
        cell.source = changes
        if cell.cell_type == "code":
            cell.outputs = []
        return
    for old, new in changes.items():
        if cell.source.count(old) != 1:
            raise ValueError(f"its `site` names {old!r}, which must be in the cell exactly once")
        cell.source = cell.source.replace(old, new)
