"""A line of an ARFF file, cut into words as Weka cuts it."""

import re

OPEN, CLOSE = "{", "}"
MISSING = ("", "?")
_NOT_PLAIN = re.compile(r"""[\s'"{}%]""")
_WORD = re.compile(
    r"""
      ^(?=,) | (?<=,)(?=\s*(?:,|%|$))           # nothing, where a value could stand
    | '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+"   # quoted
    | [^\s,'"{}%]++ (?:%(?=\s*(?:[,}]|$)))?     # bare, perhaps a percentage
    | %.*                                       # a comment
    | [{}'"]                                    # a brace, or a quotation mark that is left open
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[0-7]{1,3}|.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def split(line: str) -> list[str]:
    """Commas, spaces and tabs all separate words. A quoted word keeps its quotation marks."""
    if line and not _NOT_PLAIN.search(line):
        return line.split(",")
    words = [word for word in _WORD.findall(line) if not word.startswith("%")]
    if "'" in words or '"' in words:
        raise ValueError("has a quotation mark that is not closed")
    return words


def unquoted(word: str) -> str:
    return _ESCAPE.sub(_unescaped, word[1:-1]) if word.startswith(("'", '"')) else word


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return _CONTROLS.get(code, code)
