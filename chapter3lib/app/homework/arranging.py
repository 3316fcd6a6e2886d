"""A student's cells and the lecturer's, as one notebook to be run.

Every released cell is there once, with the lecturer's own metadata, and with the lecturer's text
unless the student was meant to change it. Left to itself, nbgrader trusts a cell's metadata, so a
test that is tagged to be skipped would earn its points.
"""

from copy import deepcopy
from typing import Any

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.utils import is_grade, is_locked, is_solution

from .answers import defined_in, fills
from .handed_in import SEED, Cell, name_of

NEW = {"code": new_code_cell, "markdown": new_markdown_cell}
DELETED = "# This cell was deleted."


def orders(released: list[Any], handed_in: list[Cell]) -> list[list[Any]]:
    """The order in which it was handed in, and then, if that is another, the released order."""
    cells = _merged(released, handed_in)
    first, second = _tests_after_answers(cells, released), _as_released(cells, released)
    return [first] if _ids(first) == _ids(second) else [first, second]


def is_test(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and is_grade(cell) and not is_solution(cell))


def answer_to(test: Any, released: list[Any]) -> Any:
    """The nearest answer cell above this test, as it was released. It may be None."""
    above = released[: _ids(released).index(test.id)]
    return next(filter(is_solution, reversed(above)), None)


def _merged(released: list[Any], handed_in: list[Cell]) -> list[Any]:
    ours = {place: deepcopy(cell) for place, cell in _matches(released, handed_in).items()}
    cells = []
    for place, theirs in enumerate(handed_in):
        cell = ours.get(place) or NEW.get(theirs.kind, new_raw_cell)(id=f"added-{place}")
        if not is_locked(cell):
            cell.source = theirs.source
            if cell.cell_type == "markdown" and isinstance(theirs.attachments, dict):
                cell.attachments = from_dict(theirs.attachments)
        cells.append(cell)
        if cell.cell_type == "code" and is_locked(cell) and _has_additions(theirs, cell):
            # Their version runs too, for an import or a helper that they have put in it.
            version = new_code_cell(theirs.source, id=f"added-{place}")
            cells.insert(len(cells) - 1 if is_test(cell) else len(cells), version)

    place = 0  # for a released cell that is missing: it follows the one that it followed before
    for cell in released:
        if cell.id in _ids(cells):
            place = _ids(cells).index(cell.id) + 1
            continue
        while is_test(cell) and place < len(cells) and cells[place].id not in _ids(released):
            place += 1  # the student's own cells may hold the answer
        cells.insert(place, missing := deepcopy(cell))
        if is_solution(missing):
            missing.source = DELETED  # a stub would replace an answer given elsewhere
        place += 1
    return cells


def _has_additions(theirs: Cell, ours: Any) -> bool:
    lines = (line.strip() for line in theirs.source.splitlines() if not SEED.search(line))
    return any(line not in ours.source for line in lines)


def _matches(released: list[Any], handed_in: list[Cell]) -> dict[int, Any]:
    """Place among the student's cells → the released cell that it is. A pasted copy keeps its
    metadata and gets a new id, and a retyped one has only its text."""
    found: dict[int, Any] = {}
    for is_it in (
        lambda ours, theirs: theirs.id == ours.id,
        lambda ours, theirs: theirs.grade_id == name_of(ours),
        lambda ours, theirs: is_locked(ours) and theirs.source == ours.source != "",
    ):
        for ours in released:
            places = [p for p, theirs in enumerate(handed_in) if is_it(ours, theirs)]
            free = [place for place in places if place not in found]
            if free and ours.id not in _ids(list(found.values())):
                found[free[-1]] = ours
    return found


def _tests_after_answers(cells: list[Any], released: list[Any]) -> list[Any]:
    """The student's order, except that a test waits for its answer, wherever that now is."""
    cells = list(cells)
    for test in filter(is_test, released):
        if not (given := answer_to(test, released)):
            continue
        answer, names = cells[_ids(cells).index(given.id)], defined_in(given.source)
        theirs = [cell for cell in cells if cell.cell_type == "code" and not is_locked(cell)]
        filled = [cell for cell in theirs if fills(cell.source, names, given.source)]
        if filled:  # then no stub may undo it
            for stub in (c for c in theirs if names & defined_in(c.source) and c not in filled):
                _keep_in_order(cells, stub, filled[0], move=stub)
        if filled and answer not in filled:
            answer = filled[-1]  # it is in a cell of their own
        waiting = cells[_ids(cells).index(test.id)]
        _keep_in_order(cells, answer, waiting, move=waiting)
    return cells


def _keep_in_order(cells: list[Any], first: Any, second: Any, move: Any) -> None:
    """If `second` stands above `first`, move one of them to just the other side of the other."""
    above, below = _ids(cells).index(second.id), _ids(cells).index(first.id)
    if above < below:
        start, end = (below, above) if move is first else (above, below)
        cells.insert(end, cells.pop(start))


def _as_released(cells: list[Any], released: list[Any]) -> list[Any]:
    """A cell that the student added follows the released one that it followed."""
    rank, ranks = -1, {}
    for cell in cells:
        if cell.id in _ids(released):
            rank = _ids(released).index(cell.id)
        ranks[cell.id] = rank
    return sorted(cells, key=lambda cell: ranks[cell.id])


def _ids(cells: list[Any]) -> list[str]:
    return [cell.id for cell in cells]
