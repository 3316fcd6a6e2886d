"""Where a table starts among the first rows, and whether it has a header."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_high

from . import wording
from .dataset import TableError
from .numbers import is_missing, is_number, is_numeric

Row = list[str]


@dataclass
class Layout:
    header: Row | None
    start: int  # how many rows come before the data
    width: int
    numeric: list[int]  # the columns that hold mostly numbers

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


def filled(row: Row) -> int:
    return len(row) - row.count("")


def find(head: list[Row], notes: list[str], spaced: bool = False) -> Layout:
    """`head` holds the first rows, with their cells stripped. `spaced`: blanks separate cells."""
    full = [row for row in head if filled(row) > 1]
    if not full:
        if any(map(any, head)):
            raise TableError("Only one column was found. A table needs features and a label.")
        raise TableError("The file is empty.")
    full = [row for row in full if not row[0].startswith("#")] or full
    width = Counter(map(len, reversed(full))).most_common(1)[0][0]
    body = [row for row in full if len(row) == width]
    usual = median_high(map(filled, body))
    later = body[1:][-60:]
    numeric = [i for i in range(width) if is_numeric(row[i] for row in later)]
    layout = Layout(None, 0, width, numeric)

    # The header is the fullest row of words above the first row of numbers.
    candidates: list[tuple[int, Row]] = []
    for at, row in enumerate(head):
        row = _as_header(row, body)
        fits = len(row) == width
        if filled(row) < 2 or (not fits and not is_number(row[0]) and not _has_data(row, numeric)):
            continue
        sparse = 2 * filled(row) <= usual and not is_number(next(filter(None, row)))
        if (sparse and not _has_data(row, numeric, all_of_them=True)) or (
            not fits and head[at][0].startswith("#")
        ):
            continue
        below = [other for other in head[at + 1 :] if len(other) == width and any(other)]
        if not fits or not _is_header(row, below, numeric):
            layout.start = at
            break
        candidates.append((at, row))
        layout.start = at + 1
        if not _is_wordy(row, numeric) or len(candidates) == 5:
            break
    top = layout.start
    if candidates:
        top, layout.header = max(
            candidates,
            key=lambda c: (
                len(set(c[1]) - {""}),
                not head[c[0]][0].startswith("#"),
                c[0] + 1 < len(head) and any(head[c[0] + 1]),
                c[0] if spaced else -c[0],
            ),
        )
        units = [at for at, row in candidates if at > top]
        layout.start = max([top, *units]) + 1
        if units:
            where = wording.rows([at + 1 for at in units])
            notes.append(f"Left out {where}, under the header: words where numbers belong.")
        if not _is_wordy(layout.header, numeric):
            notes.append(f"Row {top + 1} was taken as the header, being unlike the rows below it.")
    else:
        notes.append("No header was found, so the columns are numbered from 0.")
    if titles := [at for at in range(top) if any(head[at])]:
        text = wording.quoted(" ".join(filter(None, head[titles[0]])))
        notes.append(
            f"Left out {wording.rows([at + 1 for at in titles])}, above the table: {text}."
        )
    return layout


def _as_header(row: Row, body: list[Row]) -> Row:
    """Line a row of names up with the data, as NumPy, R and trailing separators need."""
    width = len(body[0])
    if filled(row) < 2 or any(map(is_number, row)):
        return row
    if row[0] == "#" and len(row) == width + 1:
        return row[1:]
    if row[0].startswith("# ") and len(row) == width:
        return [row[0][2:].strip(), *row[1:]]
    if len(row) > width and not any(row[width:]):
        return row[:width]
    if len(row) < width and not any(any(other[len(row) :]) for other in body):
        return row + [""] * (width - len(row))
    if len(row) == width - 1 and len({other[0] for other in body}) == len(body):
        counts_up = all(other[0].isdigit() for other in body)
        if counts_up or not any(is_number(other[0]) for other in body):
            return ["", *row]
    return row


def _has_data(row: Row, numeric: list[int], all_of_them: bool = False) -> bool:
    """Whether numbers stand in the numeric columns, and no words do."""
    cells = [row[i] for i in numeric if i < len(row)]
    if not all(is_number(cell) or is_missing(cell) for cell in cells):
        return False
    return sum(map(is_number, cells)) > 1 or (all_of_them and bool(row[-1]) and bool(numeric))


def _is_wordy(row: Row, numeric: list[int]) -> bool:
    cells = [row[i] for i in numeric if not is_missing(row[i])]
    return 2 * sum(not is_number(cell) for cell in cells) > len(cells)


def _is_header(row: Row, below: list[Row], numeric: list[int]) -> bool:
    if not below:
        return not any(map(is_number, row))
    below = [other for other in below if other != row] or below
    columns = [[other[i] for other in below if other[i]] for i in range(len(row))]
    named = [i for i, cell in enumerate(row) if not is_missing(cell) and columns[i]]
    categories = [
        i for i in named if i not in numeric and len(set(columns[i])) <= len(columns[i]) / 2
    ]
    recurring = sum(row[i] in columns[i] for i in categories)
    words = [i for i in named if i in numeric and not is_number(row[i])]
    if _is_wordy(row, numeric):
        return len(words) > 1 or not categories or recurring < len(categories)
    if recurring:
        return 2 * recurring < len(categories) and not numeric
    numbers = [i for i in named if i in numeric and i not in words]
    if not numbers:
        return not numeric or (bool(categories) and not any(row[i] for i in numeric))
    if words and all(row[i] not in columns[i] for i in named) and _has_few_values(columns, words):
        return True
    # Names such as 0, 1, 2 or 2019, 2020 rise, and the classes below have another name.
    if not all(row[i].isascii() and row[i].isdigit() and len(row[i]) < 10 for i in numbers):
        return False
    steps = {int(row[b]) - int(row[a]) for a, b in zip(numbers, numbers[1:])}
    if categories or words:
        return len(numbers) > 1 and min(steps) > 0 and (len(steps) == 1 or len(below) > 20)
    unlike = any(row[i] not in columns[i] for i in numbers)
    return steps == {1} and unlike and (len(numbers) > 2 or row[numbers[0]] == "0")


def _has_few_values(columns: list[Row], which: list[int]) -> bool:
    return any(len(set(columns[i])) <= len(columns[i]) / 2 for i in which)
