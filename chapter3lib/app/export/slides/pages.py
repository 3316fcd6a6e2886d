"""A lesson's slides as HTML. They follow its `slideshow` metadata.

What a notebook folds or scrolls gets further slides here: solutions, quiz questions, long forms.
"""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html_mistune, strip_ansi

from ....live.saving import MARK
from ...course import tagged
from ..maths import typeset

_COLUMNS, _LINES = 8, 21  # of a table, and of a listing, on one slide
_LETTERS = 50  # of prose, which take about as much room as a line of a listing
_STILL = re.compile(r"This is a still copy\. [^<]*")
_FOLDED = re.compile(r"<details><summary>(Hint|Solution)</summary>(.*?)</details>", re.DOTALL)
_UNBROKEN = r'<span style="white-space: nowrap">\g<0></span>'


@dataclass
class Slide:
    section: str  # the heading that it falls under, as HTML
    steps: list[str] = field(default_factory=list)  # shown one after another


def slides_of(notebook: Any) -> list[Slide]:
    slides: list[Slide] = []
    section, later = "", list[str]()
    for cell in notebook.cells:
        kind = _kind(cell)
        if kind in ("skip", "notes") or _only_controls(cell):
            continue
        if kind in ("slide", "subslide") or not slides:
            slides += [Slide(section, [page]) for page in later]
            slides.append(Slide(section))
            later = []
        if not (cell.source or cell.get("outputs")):
            continue
        first, *more = _code(cell) if cell.cell_type == "code" else _prose(cell)
        later += more
        for heading in re.findall(r"<h[23][^>]*>(.*?)</h[23]>", first):
            section, slides[-1].section = heading, ""
        steps = slides[-1].steps
        steps.append(first if kind == "fragment" or not steps else steps.pop() + first)
    slides += [Slide(section, [page]) for page in later]
    return [slide for slide in slides if slide.steps]


def _kind(cell: Any) -> str:
    """A notebook that was not built as a lesson is split at its headings and its `slide` tags."""
    if "slideshow" in cell.metadata:
        return str(cell.metadata.slideshow.get("slide_type", ""))
    heading = cell.cell_type == "markdown" and cell.source.startswith("#")
    return "slide" if heading or tagged(cell, "slide") else ""


def _only_controls(cell: Any) -> bool:
    """Is it a form whose saved copy has nothing but the note that it is one?"""
    html = "".join(o.get("data", {}).get("text/html", "") for o in cell.get("outputs", []))
    return tagged(cell, "hide-input") and bool(re.fullmatch(r"<p><em>[^<]*</em></p>", html))


def _markdown(text: str) -> str:
    html = re.sub(r'<a class="anchor-link".*?</a>', "", markdown2html_mistune(text))
    html = typeset(html).replace("✅", "✓").replace("❌", "✗")  # not every machine has emoji
    # A line may not break between a formula and the punctuation after it.
    return re.sub(r"<math\b(?:(?!</math>).)*</math>[.,;:?)]", _UNBROKEN, html, flags=re.DOTALL)


def _prose(cell: Any) -> list[str]:
    """An explanation is unfolded: first its pictures, a slide to each, and then its words."""
    if not tagged(cell, "explanation"):
        return [_markdown(_with_attachments(cell))]
    text = cell.source.partition("</summary>")[2].removesuffix("</details>")
    words, *pictures = re.split(r'(?=<div class="picture">)', text)
    gap = "\n\n" if words.lstrip()[:1] in "|-" else " "
    pages = [f'<figure class="whole mathjax_ignore">{picture}</figure>' for picture in pictures]
    return [*pages, _markdown(f"**What happened.**{gap}{words.strip()}")]


def _with_attachments(cell: Any) -> str:
    text: str = cell.source
    for name, picture in cell.get("attachments", {}).items():
        kind, content = next(iter(picture.items()))
        for spelt in (name, quote(name)):
            text = text.replace(f"attachment:{spelt}", f"data:{kind};base64,{content.strip()}")
    return text


def _code(cell: Any) -> list[str]:
    """The cell's place on its slide, and then any slides that it adds."""
    pages = [cell.source and _markdown(f"````python\n{cell.source}\n````")]
    if tagged(cell, "code-apart") and cell.source:
        pages.append("")
    for output in cell.outputs:
        first, *more = _output(cell, output)
        pages[-1] += first
        pages += more
    return pages


def _output(cell: Any, output: Any) -> list[str]:
    data = output.get("data", {})
    if "image/png" in data:
        return [_picture(cell, output)]
    if tagged(cell, "quiz"):
        questions = data["text/markdown"].split("<p></p>")
        return [f'<div class="quiz">{_markdown(text)}</div>' for text in questions if text.strip()]
    if "text/markdown" in data:
        text = data["text/markdown"]
        return _exercise(text) if tagged(cell, "exercise") else [_markdown(text)]
    if "text/html" in data:
        return _html(data["text/html"])
    text = strip_ansi(output.get("text") or data.get("text/plain", ""))
    return [f'<pre class="printed">{escape(text.rstrip())}</pre>']


def _picture(cell: Any, output: Any) -> str:
    """A panel, or a picture without its code, is enlarged to fill the slide."""
    if output.metadata.get(MARK):
        return output.data["text/html"]
    fills = tagged(cell, "code-apart")
    plain = f'<img alt="A plot." src="data:image/png;base64,{output.data["image/png"]}">'
    picture = output.data.get("text/html", plain)
    return f'<figure class="{"whole" if fills else ""}">{picture}</figure>'


def _exercise(text: str) -> list[str]:
    """The hint unfolds under the exercise. The solution follows, on two slides if it is long."""
    hint, solution = _FOLDED.findall(text)
    code, fence, words = solution[1].strip().rpartition("\n```\n")
    pages = [
        f"<details><summary>Hint</summary>{hint[1]}</details>",
        f"#### Solution\n\n{code}{fence}",
    ]
    if code and len(code.splitlines()) + len(words) / _LETTERS > _LINES:
        pages.append(words)
    else:
        pages[-1] += words
    return [_markdown(page) for page in pages]


def _html(html: str) -> list[str]:
    """A table, or a form's saved copy. A table after prose, and a listing, get further slides."""
    html = _STILL.sub("This is a still copy. Its controls need the notebook.", html)
    soup, pages = BeautifulSoup(html, "html.parser"), [""]
    for styled in soup.find_all(style=True):
        del styled["style"]
    for row in soup.find_all("tr"):
        for extra in row.find_all(["th", "td"])[_COLUMNS + 1 :]:
            extra.decompose()
        for last in row.find_all(["th", "td"])[_COLUMNS:]:
            last.string = "…"
    for node in soup.find_all(["p", "ul", "table", "pre"]):
        if node.name == "pre":
            lines = escape(node.get_text().strip()).splitlines(keepends=True)
            parts = (lines[at : at + _LINES] for at in range(0, len(lines), _LINES))
            pages += [f"<pre>{''.join(part)}</pre>" for part in parts]
        elif node.name == "table" and pages[-1]:
            pages.append(str(node))
        else:
            pages[-1] += str(node)
    return pages
