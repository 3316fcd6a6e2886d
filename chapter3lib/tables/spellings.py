"""One category that was typed in several ways: yes, Yes and YES."""

import re

import numpy as np

from .limits import MAX_CLASSES

# Case can matter in a code of one or two letters (Co, CO) and in a genotype (AaBb, AABB).
_WORDS = re.compile(r"no|[^\W\d_](?:[^\W\d_]|[ '-]){2,}")
_GENOTYPE = re.compile(r"(?:(.)\1)+")


def unified(cells: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each word in its commonest spelling. `counts` says how often each of `cells` occurs."""
    result = cells.copy()
    if len(cells) > MAX_CLASSES:  # names or free text, not categories
        return result
    commonest: dict[str, str] = {}
    for i in np.argsort(-counts, kind="stable"):
        key = " ".join(cells[i].casefold().split())
        if _WORDS.fullmatch(key) and not _GENOTYPE.fullmatch(key) and _is_plain(cells[i]):
            result[i] = commonest.setdefault(key, cells[i])
    return result


def _is_plain(cell: str) -> bool:
    """Capitals inside a word, as in mRNA, are there on purpose."""
    return all(word.isupper() or word[1:] == word[1:].lower() for word in re.split("[ '-]", cell))
