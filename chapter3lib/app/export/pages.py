"""The web edition's pages. nbconvert turns the cells into HTML, and `web/` holds the templates."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from ...checking.feedback import HEADINGS
from ...live.saving import MARK
from ..course import PROJECT
from ..courses.reading import Course
from .answers.forms import Work
from .links import relink, slug
from .maths import typeset
from .recording import TEMPLATES, WEB

STILL_CAPTION = re.compile(r"<em>This is a still [^<]*</em>")
ON_FORM = '<em>This form is a still copy. Its controls, and your own files, need <a href="index.html#notebooks">the notebook</a>.</em>'  # noqa: E501
ON_EXERCISE = "📓 This one needs the notebook to check your answer. Here you can open the solution."


@dataclass
class Page:
    name: str  # of its file in the site
    number: str  # a lesson's; empty for a Markdown page
    title: str
    question: str  # HTML
    sections: list[tuple[str, str]]  # anchor, HTML
    body: str
    work: Work | None = None  # a lesson's

    @property
    def from_notebook(self) -> bool:
        """A lecturer's own notebook may have no number, and a problem set has no `work`."""
        return bool(self.number or self.work)


def write(
    lessons: dict[Path, Any],
    work: dict[Path, Work],
    extras: list[Path],
    site: Path,
    repository: str,
    course: Course | None = None,
) -> list[Page]:
    """Write a page for each lesson, problem set and Markdown file, the index and the search."""
    names = {source.name: f"{source.stem}.html" for source in [*lessons, *extras]}
    sheets = [each.sheet for each in work.values() if each.sheet]
    names |= {f"problems/{sheet.name}": f"{sheet.stem}.html" for sheet in sheets}
    if len({"index.html", "search.html", *map(str.lower, names.values())}) < len(names) + 2:
        raise ValueError("two pages would share a name; rename a Markdown file in notebooks/")
    names |= dict.fromkeys(PROJECT, "index.html#notebooks")  # which need a kernel
    exporter = HTMLExporter(template_file=str(WEB / "cells.html.j2"), exclude_anchor_links=True)
    pages = []
    for source in [*lessons, *extras]:
        notebook = _without_kernel(lessons[source]) if source in lessons else _notebook(source)
        html, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": str(source.parent)}})
        pages.append(_page(source, BeautifulSoup(html, "html.parser"), names))
        pages[-1].work = work.get(source)

    def render(template: str, name: str, **values: Any) -> None:
        html = TEMPLATES.get_template(template).render(pages=pages, course=course, **values)
        (site / name).write_text(html, encoding="utf-8")

    for before, page, after in zip([None, *pages], pages, [*pages[1:], None]):
        render("lesson.html.j2", page.name, page=page, before=before, after=after)
        if page.work and page.work.sheet:
            sheet = _page(
                page.work.sheet, BeautifulSoup(page.work.sheet_body, "html.parser"), names
            )
            render(
                "problems.html.j2", sheet.name, page=sheet, lesson=page, before=page, after=after
            )
    render("search.html.j2", "search.html", page=None)
    panel = BeautifulSoup(pages[0].body, "html.parser").select_one("[data-panel]") or ""
    front = {"repository": repository, "megabytes": (site / "chapter3.zip").stat().st_size / 1e6}
    render("index.html.j2", "index.html", page=None, panel=str(panel), **front)
    return pages


def _notebook(source: Path) -> Any:
    cell = nbformat.v4.new_markdown_cell(source.read_text(encoding="utf-8"))
    return nbformat.v4.new_notebook(cells=[cell])


def _without_kernel(notebook: Any) -> Any:
    """Replace whatever speaks of a kernel by what is true on the web."""
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        if output.get("metadata", {}).get(MARK) and "image/png" not in data:
            form = STILL_CAPTION.sub(ON_FORM, data["text/html"])
            data["text/html"] = f'<div class="form">{form}</div>'
        elif data.get("text/markdown", "").startswith(HEADINGS["not tried"]):
            folds = data["text/markdown"].partition("\n\n")[2]
            data["text/markdown"] = f"{ON_EXERCISE}\n\n{folds}"
    return notebook


def _page(source: Path, soup: Any, names: dict[str, str]) -> Page:
    terms = ", li:has(> strong:first-child), tbody tr" if source.stem == "glossary" else ""
    _anchor(soup, f"h1, h2, h3, h4, h5, h6{terms}")
    relink(soup, names)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table"}))
    for header in soup.select("th"):  # for a screen reader, a header needs a word
        if not header.get_text().strip():
            header.name = "td"
        elif not re.sub(r"\$[^$]*\$", "", header.get_text()).strip():
            header.insert(0, soup.new_tag("span", attrs={"class": "unseen"}, string="Formula: "))
    for style in soup.select("style"):  # pandas' own, which would apply to the whole page
        style.decompose()
    number, _, title = (soup.h1.get_text() if soup.h1 else source.stem).rpartition(" · ")
    if source.suffix == ".ipynb" and source.stem.split("_")[0].isdigit():
        number = source.stem.split("_")[0]
    elif number:
        number, title = "", f"{number} · {title}"
    question = soup.select_one("h1 + p > strong")
    try:
        return Page(
            f"{source.stem}.html",
            number,
            title,
            typeset(question.decode_contents()) if question else "",
            [(h2["id"], typeset(h2.decode_contents())) for h2 in soup.select("h2")],
            typeset(str(soup)),
        )
    except ValueError as error:
        raise ValueError(f"{source.name}: {error}") from error


def _anchor(soup: Any, selector: str) -> None:
    for anchor in soup.select("a[id], a[name]"):
        anchor["id"] = slug(anchor.get("id") or anchor["name"])
    seen: list[str] = []
    for node in soup.select(selector):
        title = node.select_one("strong, td") if node.name in ("li", "tr") else node
        name = slug(title.get_text()) or "symbol"
        node["id"] = f"{name}-{seen.count(name)}" if name in seen else name
        seen.append(name)
