"""Telling a row of names from a row of data. `numeric` lists the columns of numbers."""

from .numbers import MISSING, is_missing, is_number

Row = list[str]


def filled(row: Row) -> int:
    return len(row) - row.count("")


def as_header(row: Row, body: list[Row]) -> Row:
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
        counts_up = all(other[0] == f"{i:d}" for i, other in enumerate(body, body[0][0] == "1"))
        if counts_up or not any(is_number(other[0]) for other in body):
            return ["", *row]
    return row


def has_data(row: Row, numeric: list[int], all_of_them: bool = False) -> bool:
    """Whether numbers stand in the numeric columns, and no words do."""
    cells = [row[i] for i in numeric if i < len(row)]
    if not all(is_number(cell) or is_missing(cell) for cell in cells):
        return False
    return sum(map(is_number, cells)) > 1 or (all_of_them and bool(row[-1]) and bool(numeric))


def is_units(row: Row, numeric: list[int]) -> bool:
    given = [i for i, cell in enumerate(row) if cell not in MISSING]
    return bool(given) and all(i in numeric and not is_number(row[i]) for i in given)


def misplaced_words(row: Row, numeric: list[int]) -> list[int]:
    return [i for i in numeric if not is_missing(row[i]) and not is_number(row[i])]


def is_wordy(row: Row, numeric: list[int]) -> bool:
    return len(misplaced_words(row, numeric)) > sum(is_number(row[i]) for i in numeric)


def is_header(row: Row, below: list[Row], numeric: list[int]) -> bool:
    if not below:
        return not any(map(is_number, row))
    if numeric:  # the header may be repeated further down
        below = [other for other in below if other != row] or below
    columns = [[other[i] for other in below if other[i]] for i in range(len(row))]
    named = [i for i, cell in enumerate(row) if not is_missing(cell) and columns[i]]
    categories = [
        i for i in named if i not in numeric and len(set(columns[i])) <= len(columns[i]) / 2
    ]
    recurring = sum(row[i] in columns[i] for i in categories)
    words = [i for i in named if i in numeric and not is_number(row[i])]
    if is_wordy(row, numeric):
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
    fractions = any(not cell.lstrip("-").isdigit() for i in numbers for cell in columns[i])
    new_class = row[numbers[-1]] not in columns[numbers[-1]] and len(below) > 10
    from_zero = row[numbers[0]] == "0" and len(numbers) > 2
    return steps == {1} and (new_class or (fractions and from_zero))


def _has_few_values(columns: list[Row], which: list[int]) -> bool:
    return any(len(set(columns[i])) <= len(columns[i]) / 2 for i in which)
