"""What a code cell shows on a slide, and how much room that takes."""

import ast
import re
from base64 import b64decode
from io import BytesIO
from typing import Any

from PIL import Image

from ...live.saving import MARK
from . import sizes

PICTURE_HEIGHT = 470  # at most, for a picture that is not a panel
_PLUMBING = re.compile(r"(panels|diagrams|forms)\.\w+\(.*|exercises\.quiz")
_COURSE = re.compile(r"^import chapter3lib", re.MULTILINE)
FOLDED = re.compile(r"<details><summary>(.*?)</summary>(.*?)</details>", re.DOTALL)


def is_setup(cell: Any) -> bool:
    """Is it nothing but imports, or the silent cell that imports the course and loads its data?"""
    if not cell.outputs and _COURSE.search(cell.source):
        return True
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError:  # an IPython magic
        return False
    return all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)


def is_plumbing(cell: Any) -> bool:
    """Does it only fetch a panel, diagram or quiz, perhaps after the lesson's imports?"""
    call = cell.source.splitlines()[-1] if _COURSE.search(cell.source) else cell.source
    return bool(_PLUMBING.fullmatch(call))


def is_quiz(cell: Any) -> bool:
    return cell.source == "exercises.quiz"


def fills_a_slide(cell: Any) -> bool:
    return is_quiz(cell) or any(o.get("metadata", {}).get(MARK) for o in cell.outputs)


def hides_code(cell: Any) -> bool:
    """Is there no call, or no room, for the code beside its picture?"""
    drawn = fills_a_slide(cell) or any("image/png" in o.get("data", {}) for o in cell.outputs)
    too_tall = sizes.code(cell.source) + _outputs(cell) > sizes.ROOM
    return is_plumbing(cell) or (drawn and too_tall)


def height(cell: Any) -> float:
    return _outputs(cell) + (0 if hides_code(cell) else sizes.code(cell.source))


def picture_size(output: Any) -> tuple[int, int]:
    return Image.open(BytesIO(b64decode(output.data["image/png"]))).size


def _outputs(cell: Any) -> float:
    return sizes.ROOM if fills_a_slide(cell) else sum(map(_output, cell.outputs))


def _output(output: Any) -> float:
    data = output.get("data", {})
    if "image/png" in data:
        return min(picture_size(output)[1], PICTURE_HEIGHT) + sizes.GAP
    if "text/markdown" in data:  # an exercise's verdict, with its hint unfolded
        text = data["text/markdown"]
        hint = dict(FOLDED.findall(text)).get("Hint", "")
        verdict = sizes.markdown(FOLDED.sub("", text)) + sizes.LINE * len(FOLDED.findall(text))
        return max(verdict, sizes.markdown(hint) + sizes.LINE + sizes.GAP)
    if "<tr" in data.get("text/html", ""):
        return 33 * data["text/html"].count("<tr") + 2 * sizes.GAP
    return sizes.code(output.get("text") or data.get("text/plain", ""))
