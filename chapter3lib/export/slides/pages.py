"""A lesson's slides as HTML. They follow its `slideshow` metadata.

What a notebook folds or scrolls gets further slides here: solutions, quiz questions, long forms.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from typing import Any

from bs4 import BeautifulSoup, Tag
from nbconvert.filters import markdown2html_mistune, strip_ansi

from ...live.saving import MARK
from ..maths import typeset
from . import breaks, cells, sizes
from .breaks import Piece

_COLUMNS = 8  # of a form's table; an ellipsis stands for the rest
_UNBROKEN = r'<span style="white-space: nowrap">\g<0></span>'


@dataclass
class Slide:
    section: str  # the heading that it falls under, as HTML
    steps: list[str] = field(default_factory=list)  # shown one after another


def slides_of(notebook: Any) -> list[Slide]:
    slides: list[Slide] = []
    section, later = "", list[str]()
    for cell in notebook.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "")
        if kind in ("skip", "notes") or _only_controls(cell):
            continue
        if kind in ("slide", "subslide") or not slides:
            slides += [Slide(section, [page]) for page in later]
            slides.append(Slide(section))
            later = []
        first, *more = _code(cell) if cell.cell_type == "code" else [_markdown(cell.source)]
        later += more
        for heading in re.findall(r"<h[23][^>]*>(.*?)</h[23]>", first):
            section, slides[-1].section = heading, ""
        steps = slides[-1].steps
        steps.append(first if kind == "fragment" or not steps else steps.pop() + first)
    return slides + [Slide(section, [page]) for page in later]


def _only_controls(cell: Any) -> bool:
    """Is it a form whose saved copy has nothing but the note that it is one?"""
    html = "".join(o.get("data", {}).get("text/html", "") for o in cell.get("outputs", []))
    return cells.is_plumbing(cell) and bool(re.fullmatch(r"<p><em>[^<]*</em></p>", html))


def _markdown(text: str) -> str:
    html = re.sub(r'<a class="anchor-link".*?</a>', "", markdown2html_mistune(text))
    html = typeset(html).replace("✅", "✓").replace("❌", "✗")  # not every machine has emoji
    # A line may not break between a formula and the punctuation after it.
    return re.sub(r"<math\b(?:(?!</math>).)*</math>[.,;:?)]", _UNBROKEN, html, flags=re.DOTALL)


def _code(cell: Any) -> list[str]:
    """The cell's place on its slide, and then any slides that it adds."""
    pages = ["" if cells.is_plumbing(cell) else _markdown(f"````python\n{cell.source}\n````")]
    if pages[0] and cells.hides_code(cell):
        pages.append("")
    for output in cell.outputs:
        first, *more = _output(cell, output)
        pages[-1] += first
        pages += more
    return pages


def _output(cell: Any, output: Any) -> list[str]:
    data = output.get("data", {})
    if "image/png" in data:
        return [_picture(output, alone=cells.hides_code(cell) and not cells.is_plumbing(cell))]
    if cells.is_quiz(cell):
        questions = data["text/markdown"].split("<p></p>")
        return [f'<div class="quiz">{_markdown(text)}</div>' for text in questions if text.strip()]
    if "text/markdown" in data:
        return _exercise(data["text/markdown"])
    if "text/html" in data:
        pages = _pages(list(_html_pieces(BeautifulSoup(data["text/html"], "html.parser"))))
        return [page.replace("</ul><ul>", "") for page in pages]
    text = strip_ansi(output.get("text") or data.get("text/plain", ""))
    return [f'<pre class="printed">{escape(text.rstrip())}</pre>']


def _picture(output: Any, *, alone: bool) -> str:
    """A panel's still is enlarged to fill its slide, above its readout."""
    is_panel = bool(output.metadata.get(MARK))
    width, height = cells.picture_size(output)
    tallest = 520 if is_panel or alone else min(height, cells.PICTURE_HEIGHT)
    scale = min(tallest / height, 1160 / width)
    alt = output.metadata.get("image/png", {}).get("alt") or output.data.get("text/plain", "")
    caption = ""
    if readout := re.search(r"<p\b[^>]*>(.*?)<em>", output.data.get("text/html", ""), re.DOTALL):
        caption = f"<figcaption>{readout[1]}<em>A still of the live panel.</em></figcaption>"
    return (
        f'<figure><img src="data:image/png;base64,{output.data["image/png"]}" alt="{escape(alt)}"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}">{caption}</figure>'
    )


def _exercise(text: str) -> list[str]:
    """The hint unfolds under the exercise. The solution has the next slide."""
    folded = dict(cells.FOLDED.findall(text))
    if "Solution" not in folded:
        return [_markdown(text)]
    solution = breaks.paragraphs(f"#### Solution\n\n{folded.pop('Solution').strip()}")
    rest = [f"<details><summary>{name}</summary>{body}</details>" for name, body in folded.items()]
    return [_markdown(page) for page in ["\n\n".join(rest), *_pages(solution)]]


def _html_pieces(parent: Tag) -> Iterator[Piece]:
    """A form's saved copy, cut between its paragraphs, tables and blocks of code."""
    for node in parent.find_all(recursive=False):
        if node.name in ("div", "details", "ul"):
            yield from _html_pieces(node)
        elif node.name == "pre":
            for block in node.get_text().strip("\n").split("\n\n"):
                yield Piece(f"<pre>{escape(block.strip(chr(10)))}</pre>", sizes.code(block))
        elif node.name != "style":
            for styled in [node, *node.find_all(style=True)]:
                del styled["style"]
            for row in node.find_all("tr"):
                for extra in row.find_all(["th", "td"])[_COLUMNS + 1 :]:
                    extra.decompose()
                for last in row.find_all(["th", "td"])[_COLUMNS:]:
                    last.string = "…"
            rows = len(node.find_all("tr"))
            height = 33 * rows + sizes.GAP if rows else sizes.markdown(node.get_text())
            html = f"<ul>{node}</ul>" if node.name == "li" else str(node)
            yield Piece(html, height, cost=2 * html.startswith("<p><em>"))


def _pages(pieces: list[Piece]) -> list[str]:
    edges = pairwise([*breaks.slides(pieces), len(pieces)])
    return ["".join(piece.text for piece in pieces[start:end]) for start, end in edges] or [""]
