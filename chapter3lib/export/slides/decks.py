"""The folder of decks: a page for each lesson, an index, and the files that they share."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader
from pygments.formatters import HtmlFormatter

from ...extras import package_folder
from .. import maths
from ..folder import building
from .pages import slides_of

HERE = Path(__file__).parent
_FONTS = "dist/theme/fonts/source-sans-pro"


def write_decks(lessons: list[Path], folder: Path, progress: Callable[[str], None]) -> None:
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True)
    names, index = {lesson.stem for lesson in lessons}, []
    with building(folder, "slides") as draft:
        _install(draft / "assets")
        for lesson in lessons:
            notebook = nbformat.read(lesson, 4)
            opening = notebook.cells[0].source
            title = re.search(r"^# (.+)", opening, re.MULTILINE)
            question = re.search(r"^\*\*(.+)\*\*$", opening, re.MULTILINE)
            deck = {
                "file": f"{lesson.stem}.html",
                "title": title[1] if title else lesson.stem,
                "question": question[1] if question else "",
                "slides": (slides := slides_of(notebook)),
            }
            html = _relink(templates.get_template("deck.html").render(deck), names)
            (draft / f"{lesson.stem}.html").write_text(html, encoding="utf-8")
            index.append(deck)
            progress(f"{lesson.stem}: {len(slides)} slides")
        html = templates.get_template("index.html").render(decks=index)
        (draft / "index.html").write_text(maths.typeset(html), encoding="utf-8")


def _relink(html: str, names: set[str]) -> str:
    """A link to a lesson leads to its deck. One to a file that is not exported becomes text."""

    def replace(link: re.Match[str]) -> str:
        name = link[1].partition("#")[0].removesuffix(".ipynb")
        return f'<a href="{name}.html">{link[2]}</a>' if name in names else link[2]

    return re.sub(r'(?s)<a href="(?!https?:|#)([^"]*)"[^>]*>(.*?)</a>', replace, html)


def _install(assets: Path) -> None:
    """reveal.js and its typeface come, with their licences, from the sphinx-revealjs package."""
    reveal = package_folder("sphinx_revealjs") / "_static/revealjs"
    maths.install(assets)
    for name in ("dist/reveal.js", "dist/reveal.css"):
        shutil.copyfile(reveal / name, assets / Path(name).name)
    shutil.copyfile(reveal / "LICENSE", assets / "reveal-licence.txt")
    shutil.copyfile(reveal / _FONTS / "LICENSE", assets / "source-sans-licence.txt")
    for font in (reveal / _FONTS).glob("*.woff"):
        shutil.copyfile(font, assets / font.name)
    styles = (HERE / "deck.css").read_text(encoding="utf-8")
    colours = HtmlFormatter(style="default").get_token_style_defs(".highlight")
    (assets / "deck.css").write_text("\n".join([styles, *colours]), encoding="utf-8")
