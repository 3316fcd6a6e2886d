"""Where a table starts among the first rows, and whether it has a header."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_high

from . import orange, wording
from .dataset import TableError
from .header import Row, as_header, filled, has_data, is_header, is_units, is_wordy, misplaced_words
from .numbers import is_number, is_numeric


@dataclass
class Layout:
    header: Row | None
    start: int  # how many rows come before the data
    width: int
    numeric: list[int]  # the columns that hold mostly numbers
    roles: orange.Roles | None = None

    def is_remark(self, row: Row) -> bool:
        """Whether a row of the wrong length is prose, and not damaged data."""
        cells = [cell.strip() for cell in row]
        if cells[0].startswith("#"):
            return True
        if not self.numeric:
            return len(cells) == 1
        numbers = sum(map(is_number, cells))
        in_place = sum(is_number(cells[i]) for i in self.numeric if i < len(cells))
        return not is_number(cells[0]) and (not numbers or (not in_place and numbers < 2))


def find(head: list[Row], notes: list[str], spaced: bool = False) -> Layout:
    """`head` holds the first rows, with their cells stripped. `spaced`: blanks separate cells."""
    full = [row for row in head if filled(row) > 1]
    if not full:
        if any(map(any, head)):
            raise TableError(wording.ONE_COLUMN)
        raise TableError(wording.EMPTY)
    if declared := orange.find(head):
        names, roles, start = declared
        notes.append("The header was read as Orange's. Discrete columns are text, even if digits.")
        return Layout(names, start, len(names), [], roles)
    uncommented = [row for row in full if not row[0].startswith("#")]
    full = uncommented if len(uncommented) > 1 else full
    width = Counter(map(len, reversed(full))).most_common(1)[0][0]
    body = [row for row in full if len(row) == width]
    later = body[1:][-60:]
    numeric = [i for i in range(width) if is_numeric(row[i] for row in later)]
    candidates, start = _top_rows(head, body, numeric)
    top, header = start, None
    if candidates:
        # The header is the fullest row of words above the data.
        top = max(
            candidates,
            key=lambda at: (
                len(set(candidates[at]) - {""}),
                not head[at][0].startswith("#"),
                not _repeats_a_name(candidates[at], candidates.get(at - 1, [])),
                at + 1 < len(head) and any(head[at + 1]),
                at if spaced or width <= 3 else -at,  # a title can have that many cells
            ),
        )
        header, start = candidates[top], max(candidates) + 1
        start += start < len(head) and is_units(head[start], numeric)
        if units := [at + 1 for at in range(top + 1, start) if any(head[at])]:
            notes.append(f"Left out {wording.rows(units)}, under the header: words, not numbers.")
        if not is_wordy(header, numeric):
            notes.append(f"Row {top + 1} was taken as the header, being unlike the rows below it.")
        if header == ["", *head[top]]:
            notes.append(
                "The header is one name short, so the first column was taken to have none."
            )
    else:
        _check_title(head[:start], width, spaced, notes)
        notes.append("No header was found, so the columns are numbered from 0.")
    if titles := [at + 1 for at in range(top) if any(head[at])]:
        text = wording.quoted(" ".join(filter(None, head[titles[0] - 1])))
        notes.append(f"Left out {wording.rows(titles)}, above the table: {text}.")
    return Layout(header, start, width, numeric)


def _repeats_a_name(row: Row, above: Row) -> bool:
    """As a row of units does, under a name that is merged down over both rows."""
    return any(cell and cell == other for cell, other in zip(row, above))


def _top_rows(head: list[Row], body: list[Row], numeric: list[int]) -> tuple[dict[int, Row], int]:
    """The rows that could be the header, by position, and the position at which data start."""
    width, usual = len(body[0]), median_high(map(filled, body))
    candidates: dict[int, Row] = {}
    for at, written in enumerate(head):
        row = as_header(written, body)
        if filled(row) < 2:
            if len(row) == width and row[-1] and any(row[-1] == other[-1] for other in body):
                return candidates, at  # a label whose features are all missing
            continue
        if len(row) != width:
            if is_number(row[0]) or (has_data(row, numeric) and row[0][:1] != "#"):
                return candidates, at
            continue
        sparse = 2 * filled(row) <= usual and not is_number(next(filter(None, row)))
        if sparse and not has_data(row, numeric, all_of_them=True):
            continue
        below = [other for other in head[at + 1 :] if len(other) == width and any(other)]
        wordy = is_wordy(row, numeric)
        if not wordy and misplaced_words(row, numeric) and below and is_wordy(below[0], numeric):
            continue  # a title with a number in it
        if (candidates and not wordy) or not is_header(row, below, numeric):
            return candidates, at
        candidates[at] = row
        if not wordy or len(candidates) == 5:
            break
    return candidates, len(head)


def _check_title(above: list[Row], width: int, spaced: bool, notes: list[str]) -> None:
    """Words right above a table that has no header may be a header that does not fit."""
    if not above or len(above[-1]) in (1, width) or above[-1][0].startswith("#"):
        return
    fault = f"Row {len(above)} has {len(above[-1])} names, but the rows below have {width} cells."
    if not spaced and filled(above[-1]) > 2:
        raise TableError(f"{fault} Look for a missing name, or for separators inside cells.")
    notes.append(f"{fault} If it is the header, put quotation marks round each name.")
