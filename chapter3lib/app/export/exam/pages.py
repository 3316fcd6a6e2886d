"""An exam's HTML and pictures. The maths is typeset as on the site."""

import re
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.figure import Figure
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from ...._files import shipped
from ..maths import typeset
from ..posed import POINTS, written

HERE = Path(__file__).parent
BRIGHTNESS = (0.299, 0.587, 0.114)  # of red, green and blue
FORMULA = re.compile(r"(\$\$?)[^<$]+\1[.,;:?)]*")  # with what must not start the next line


@lru_cache(maxsize=512)  # a scheme repeats its paper's texts, and most remarks never change
def _html(markdown: str) -> Markup:
    html = FORMULA.sub(r'<span class="unbroken">\g<0></span>', markdown2html_mistune(markdown))
    return Markup(typeset(html))


_TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters |= {"html": _html, "number": lambda value: written(value).replace("-", "−")}
_TEMPLATES.globals["POINTS"] = POINTS


def render(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html.j2").render(values))


def save(path: Path, title: str, body: str) -> None:
    path.write_text(render("page", title=title, body=Markup(body)), encoding="utf-8")


def grey_svg(figure: Figure) -> str:
    """In grey, so that the screen shows what the printer will."""

    def grey(colour: re.Match[str]) -> str:
        level = sum(part * weight for part, weight in zip(bytes.fromhex(colour[1]), BRIGHTNESS))
        return ": #" + f"{round(level):02x}" * 3

    with rc_context({"svg.hashsalt": "exam"}):  # so that a seed always gives the same files
        figure.savefig(svg := StringIO(), format="svg", metadata={"Date": None})
    return re.sub(r": #([0-9a-f]{6})\b", grey, svg.getvalue())


def formula_sheet(lessons: list[Path]) -> Markup:
    """The rows of the course's formula sheet that come from these lessons."""
    source = (shipped("notebooks") / "formulas.md").read_text(encoding="utf-8")
    table: Any = BeautifulSoup(_html(source), "html.parser").table
    names = {lesson.name for lesson in lessons}
    for row in table.select("tbody tr"):
        if not names & {link["href"].partition("#")[0] for link in row.select("a")}:
            row.decompose()
    for lesson_cell in table.select("tr > :last-child"):
        lesson_cell.decompose()
    return render("formulas", table=Markup(table))
