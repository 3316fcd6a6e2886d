"""From a file's bytes to its text."""

import codecs

import chardet

from .dataset import TableError
from .other_files import BINARY

# A table has too few words to tell code pages apart: each further one on offer makes chardet
# misread some Western tables, and all of them make it misread a third.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS += ["utf-32", "utf-32-le", "utf-32-be", "ascii", "cp1252"]
_NAME_IT = "Name its encoding (encoding= or --encoding), or save it as CSV UTF-8."


def decode(data: bytes, notes: list[str], encoding: str | None = None) -> str:
    """The text, with every line ended by a plain line feed."""
    name = (
        encoding
        or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    )
    if not name:
        raise TableError(BINARY)
    try:
        text = data.decode(name)
    except LookupError:
        raise TableError(f"No encoding is called {name!r}. Try utf-8 or cp1250.") from None
    except UnicodeError:
        raise TableError(f"The file is damaged, or its text is not {name}. {_NAME_IT}") from None
    if not encoding and not codecs.lookup(name).name.startswith(("ascii", "utf")):
        notes.append(f"The text was read as {name}, which is a guess. Wrong letters? {_NAME_IT}")
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
