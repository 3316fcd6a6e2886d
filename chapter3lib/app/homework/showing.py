"""A marked notebook's text and outputs as HTML, for formgrader and the feedback page.

All of it passes through `clean` last. Formulas are typeset without a script.
"""

import re
from contextlib import suppress
from html import escape
from textwrap import indent
from typing import Any

import nh3
from jinja2 import pass_context
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import Preprocessor
from nbformat.v4 import new_output
from nbgrader.utils import is_locked

from ...problems.homework import Unsolved
from ..export.maths import typeset

PICTURES = ("image/png", "image/jpeg", "image/gif")
MATHML = {"math", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow"}
MATHML |= {"mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"}
MATHML |= {"mtr", "munder", "munderover"}
LAYOUT = {"accent", "accentunder", "display", "displaystyle", "form", "largeop", "linethickness"}
LAYOUT |= {"lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel"}
LAYOUT |= {"stretchy", "symmetric", "width"}
# A picture is in the page or beside it. A link leads to another site, never to the lecturer's own.
ADDRESSES = {
    "src": rf"data:({'|'.join(PICTURES)});base64,[\w+/=\s]*|[\w ()%-]+\.(png|jpe?g|gif)",
    "href": r"(https?://|mailto:).*",
}


def clean(html: str) -> str:
    """Text, tables, formulas, pictures and web links. MathJax, which can run script, keeps off."""

    def allowed(tag: str, attribute: str, value: str) -> str | None:
        return value if re.fullmatch(ADDRESSES.get(attribute, ".*"), value, re.I | re.S) else None

    cleaned = nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | MATHML,
        attributes=nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(MATHML, LAYOUT),
        attribute_filter=allowed,
        url_schemes={"data", "http", "https", "mailto"},
        set_tag_attribute_values={"table": {"class": "table", "style": "width: auto"}},
    )
    return f'<div class="tex2jax_ignore mathjax_ignore">{cleaned}</div>'


def markdown(text: str, cell: Any = None) -> str:
    """Only in the lecturer's own, locked cells does a tag act as one. Elsewhere it stays text."""
    lecturers = bool(cell) and is_locked(cell)
    attachments = (cell or {}).get("attachments", {})
    renderer = IPythonRenderer(
        escape=not lecturers, attachments=attachments, exclude_anchor_links=True
    )
    try:
        html = MarkdownWithMath(renderer=renderer).render(text)
    except Exception:  # such as for an attachment that is missing
        html = f"<pre>{escape(text)}</pre>"
    with suppress(ValueError):  # a formula that cannot be typeset stays as it was written
        html = typeset(html)
    return clean(html)


def output(shown: Any) -> str:
    """What a cell printed, displayed or raised. A notebook's own HTML is never used."""
    data = shown.get("data", {})
    if shown.get("ename") == Unsolved.__name__:
        return ""  # the verdict stands above it
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    for kind in PICTURES:
        if kind in data:
            return clean(f'<img alt="A picture" src="data:{kind};base64,{escape(data[kind])}">')
    text = shown.get("text") or data.get("text/plain") or "\n".join(shown.get("traceback", []))
    plain = re.sub(r"\x1b\[[\d;]*m", "", text)
    return clean(f"<pre>{escape(plain)}</pre>")


@pass_context
def markdown_filter(context: Any, text: str) -> str:
    """In place of nbconvert's `markdown2html`."""
    return markdown(text, context.get("cell"))


class Show(Preprocessor):
    """Before formgrader's page is made: nothing is left that nbconvert would put in as it is."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if cell.cell_type == "raw":
            cell.cell_type, cell.source = "markdown", indent(cell.source, "    ")
        if cell.cell_type == "code":
            pieces = filter(None, map(output, cell.outputs))
            cell.outputs = [new_output("display_data", {"text/html": html}) for html in pieces]
        return cell, resources
