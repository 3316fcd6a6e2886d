"""Notebooks of the first edition import modules that have moved. This mends those lines."""

import re

BACKUP = ".before-upgrade"  # added to the name of the notebook as it was
MOVED = {
    r"from chapter3lib\.panels import (\w+)_(diagrams|forms) as ": (
        r"from chapter3lib.panels.\1 import \2 as "
    ),
    r"from chapter3lib\.panels\.explore import ": "from chapter3lib import ",
}


def migrated(text: str) -> str:
    """Of a cell's code, or of a whole notebook's file. Nothing else in it changes."""
    for old, new in MOVED.items():
        text = re.sub(old, new, text)
    return text
