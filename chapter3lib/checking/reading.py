"""An answer, read as a teacher would read it: "1/4" is 0.25, and "Overfitting" is "overfit"."""

import ast
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

_SIGNS = str.maketrans("−–×·÷₀₁₂₃₄₅₆₇₈₉", "--**/0123456789")
_WRITTEN = {"^": "**", "²": "**2", "³": "**3", "½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)", "np.": ""}
_KNOWN = {"sqrt": np.sqrt, "exp": np.exp, "log": np.log, "ln": np.log, "log2": np.log2}
_KNOWN |= {"abs": np.abs, "pi": np.pi, "e": np.e, "inf": np.inf}  # type: ignore[dict-item]
_ARITHMETIC = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Constant, ast.Load)
_ARITHMETIC += (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub, ast.UAdd)  # type: ignore[assignment]
_FILLER = {"a", "an", "the", "it", "is", "they", "are", "stay", "stays", "remain", "remains"}


def value_of(text: str, symbols: Mapping[str, Any] | None = None) -> Any:
    """What some arithmetic comes to, in these symbols. None if it is anything else."""
    text = text.strip().translate(_SIGNS).replace("√", " sqrt ").replace("∞", "inf")
    for written, meant in _WRITTEN.items():
        text = text.replace(written, meant)
    text = re.sub(r"\b(sqrt|ln|log) +([\d.]+)", r"\1(\2)", text)
    text = re.sub(
        r"(?<=\d),(?=\d)", "" if re.fullmatch(r"[1-9]\d?\d?(,\d{3})+", text) else ".", text
    )
    text = re.sub(r"\s*%$", "/100", re.sub(r"(?<=[\d)]) *(?=[xw]\d?\b|x\d|\(|sqrt)", "*", text))
    names = _KNOWN | dict(symbols or {})
    try:
        tree = ast.parse(text.replace("log2*(", "log2(").strip(), mode="eval")
        for node in ast.walk(tree):
            if not isinstance(node, _ARITHMETIC) or isinstance(getattr(node, "value", 0), bool):
                return None
            if isinstance(node, ast.Constant):
                node.value = float(repr(node.value))  # so that no power is a vast integer
        with np.errstate(all="ignore"):
            return eval(compile(tree, "answer", "eval"), {"__builtins__": {}}, names)
    except (SyntaxError, NameError, TypeError, ValueError, ArithmeticError):
        return None


def numbers(answer: Any) -> Any:
    """An array of floats, or None. Text is worked out."""
    if isinstance(answer, str):
        answer = value_of(answer)
    elif isinstance(answer, list | tuple):
        answer = [value_of(part) if isinstance(part, str) else part for part in answer]
    try:
        found = np.asarray(answer)
        usable = found.dtype.kind in "biufO" and not any(part is None for part in found.flat)
        return found.astype(float) if usable else None
    except (TypeError, ValueError, OverflowError):
        return None


def is_blank(answer: Any) -> bool:
    return answer is ... or answer is None


def is_truth(answer: Any) -> bool:
    return isinstance(answer, bool | np.bool_)


def is_several(answer: Any) -> bool:
    return isinstance(answer, tuple | list) or np.ndim(answer) > 0


def flat(answer: Any) -> list[Any]:
    """Its single values in order, however they are grouped: ((1, 2), 3) gives [1, 2, 3]."""
    if not is_several(answer):
        return [answer]
    entries = answer if isinstance(answer, tuple | list) else np.asarray(answer).ravel().tolist()
    return [value for entry in entries for value in flat(entry)]


def values(answer: Any, count: int) -> list[Any] | None:
    """That many values, or None. They may be written out as text, like "(0.4, 0.2), -1.2"."""
    found = flat(answer)
    if len(found) == count:
        return found
    for separator in (r"[,;]", r";|,\s", r"\s+"):  # a comma may also stand inside a number
        pieces = [piece for each in found for piece in _pieces(each, separator)]
        if len(pieces) == count:
            return pieces
    return None


def _pieces(value: Any, separator: str) -> list[Any]:
    if not isinstance(value, str):
        return [value]
    pieces = []
    for piece in re.split(separator, re.sub(r"[][]", "", value)):
        piece = piece.strip(" ,")
        while piece.startswith("(") and piece.count("(") > piece.count(")"):
            piece = piece[1:].strip()
        while piece.endswith(")") and piece.count(")") > piece.count("("):
            piece = piece[:-1].strip()
        if piece:
            pieces.append(piece)
    return pieces


def same(got: Any, expected: Any, tolerance: float, relative: float, typed: bool) -> bool:
    """One word, number or array against another. What a person has `typed` may be rounded."""
    if isinstance(expected, str):
        return isinstance(got, str) and same_text(got, expected)
    if np.asarray(expected).dtype.kind in "OU":  # labels that are words
        return np.array_equal(np.asarray(got, dtype=object), np.asarray(expected, dtype=object))
    mine, right = numbers(got), np.asarray(expected, dtype=float)
    if mine is None or (typed and is_truth(got) != is_truth(expected)):
        return False
    if mine.size == 1 and right.ndim == 0:
        mine = mine.reshape(())
    if mine.shape != right.shape:
        return False
    close = np.isclose(mine, right, relative, tolerance, equal_nan=True)
    whole = np.asarray(expected).dtype.kind in "iub"  # a count is never rounded
    return bool(np.all(close | (typed and not whole and is_rounded(mine, right))))


def is_rounded(got: Any, exact: Any) -> Any:
    """Is `got` the exact value, rounded to three significant digits or more?"""
    tries = [np.vectorize(lambda v, n=n: float(f"{v:.{n}g}"))(exact) for n in range(3, 8)]
    return np.any([got == rounded for rounded in tries], axis=0)


def same_text(got: str, expected: str) -> bool:
    """The same words, whatever their case and endings; or formulas with the same values."""
    if not re.search(r"[*/+^]| - ", expected):
        return _stems(got) == _stems(expected)
    random = np.random.RandomState(0)
    symbols = {name: random.uniform(-3, 3, 20) for name in re.findall(r"[a-zA-Z]\w*", expected)}
    ours, theirs = (value_of(text, symbols) for text in (expected, got))
    return np.shape(theirs) == np.shape(ours) and theirs is not None and np.allclose(theirs, ours)


def _stems(text: str) -> str:
    words = re.findall(r"[^\W_]+|[<>=≤≥]", text.casefold())
    kept = [word for word in words if word not in _FILLER] or words
    return "".join(re.sub(r"(?<=\w{3})(?:(?<=t)t)?(?:ing|ed|s)$", "", word) for word in kept)
