"""The folder of decks: a page for each lesson, an index, and the files that they share."""

import re
import shutil
from collections.abc import Callable
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from pygments.formatters import HtmlFormatter

from ...courses.reading import Course, name_of, title_of
from .. import maths, packages
from ..folder import building
from ..frames import Album
from ..links import relink
from ..recording import record
from .pages import slides_of

HERE = Path(__file__).parent
SCALES, PANEL_BYTES = (2,), 2e6  # a panel is about 1600 pixels wide at 1920 × 1080
_FACES = ("Regular", "It", "Semibold", "SemiboldIt")


def write(
    lessons: list[Path], folder: Path, progress: Callable[[str], None], course: Course | None = None
) -> None:
    """Write a deck for each notebook, and an index. They need neither a kernel nor a network."""
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True)
    names, index = {lesson.name: f"{lesson.stem}.html" for lesson in lessons}, []
    with building(folder, "slides") as draft:
        _install(draft / "assets")
        for lesson, notebook in record(
            lessons, Album(draft, SCALES, PANEL_BYTES), progress
        ).items():
            opening = notebook.cells[0].source
            question = re.search(r"^\*\*(.+)\*\*$", opening, re.MULTILINE)
            deck = {
                "file": f"{lesson.stem}.html",
                "title": title_of(lesson),
                "question": question[1] if question else "",
                "slides": slides_of(notebook),
            }
            page = BeautifulSoup(templates.get_template("deck.html").render(deck), "html.parser")
            for caption in page.select("[data-panel] figcaption"):  # it is for a reader
                caption.decompose()
            relink(page, names, anchors=False)
            (draft / names[lesson.name]).write_text(str(page), encoding="utf-8")
            index.append(deck)
        name = escape(name_of(course)).replace("$", "&#36;")  # which is no formula
        html = templates.get_template("index.html").render(decks=index, name=name)
        (draft / "index.html").write_text(maths.typeset(html), encoding="utf-8")


def _install(assets: Path) -> None:
    """reveal.js and the typeface, Source Sans, with their licences."""
    reveal, typeface = packages.file("reveal.js"), packages.file("source-sans")
    maths.install(assets)
    for name in ("dist/reveal.js", "dist/reveal.css"):
        shutil.copyfile(reveal / name, assets / Path(name).name)
    shutil.copyfile(reveal / "LICENSE", assets / "reveal-licence.txt")
    shutil.copyfile(typeface / "LICENSE.md", assets / "source-sans-licence.txt")
    for face in _FACES:
        font = typeface / f"WOFF2/TTF/SourceSans3-{face}.ttf.woff2"
        shutil.copyfile(font, assets / f"source-sans-{face.lower()}.woff2")
    shutil.copyfile(HERE / "deck.js", assets / "deck.js")
    styles = (HERE / "deck.css").read_text(encoding="utf-8")
    colours = HtmlFormatter(style="default").get_token_style_defs(".highlight")
    (assets / "deck.css").write_text("\n".join([styles, *colours]), encoding="utf-8")
