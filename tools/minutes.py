"""How long a lesson takes, by the rule in docs/teaching.md: `python -m tools.minutes [NN …]`."""

import re
import sys
from collections import Counter
from typing import Any

from chapter3lib.app.course import tagged
from tools.build_notebooks import SOURCES, read_source

WORDS, CODE_LINES = 100, 4  # read in a minute
FORMULA, PANEL, QUIZ = 2, 4, 4  # minutes for each
EXERCISES = {"Predict": 2, "Derive": 6, "Code": 8}


def minutes(cells: list[Any]) -> dict[str, int]:
    """For the main path, the exercises with the quiz, and the optional parts; to five minutes."""
    spent: Any = Counter()
    for cell in cells:
        part, text = "optional" if tagged(cell, "optional") else "main", cell.source
        if kinds := re.findall(r"\*\*\d+\. (\w+)\.\*\*", text):
            spent[part.replace("main", "exercises")] += sum(
                EXERCISES.get(kind, 6) for kind in kinds
            )
        elif cell.cell_type == "markdown":
            prose = re.sub(r"\$[^$]+\$", "x", re.sub(r"(?s)\$\$.+?\$\$|\]\([^)]*\)", "", text))
            spent[part] += (
                len(prose.replace("|", " ").split()) / WORDS + FORMULA * text.count("$$") / 2
            )
        elif tagged(cell, "quiz"):
            spent["exercises"] += QUIZ
        elif re.search(r"panels\.\w+\(|c3\.explore\(", text):
            spent[part] += PANEL
        elif not tagged(cell, "setup", "exercise", "hide-input"):
            spent[part] += len(list(filter(None, text.splitlines()))) / CODE_LINES
    return {
        part: max(5, 5 * round(spent[part] / 5)) if spent[part] else 0
        for part in ("main", "exercises", "optional")
    }


def sentence(cells: list[Any]) -> str:
    main, exercises, optional = minutes(cells).values()
    more = f" The optional parts add {optional}." if optional else ""
    return f"About {main} minutes, and {exercises} more for the exercises and quiz.{more}"


if __name__ == "__main__":
    for source in SOURCES:
        if source.name.startswith(tuple(sys.argv[1:]) or ""):
            print(source.stem, sentence(read_source(source).cells))
