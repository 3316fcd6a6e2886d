"""What the search page looks through: each section with its code, glossary entry and symbol."""

import json
import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

from . import packages
from .pages import Page


def install(assets: Path) -> None:
    """elasticlunr needs no server. Its file starts with its licence line."""
    library = packages.file("elasticlunr/elasticlunr.min.js")
    shutil.copyfile(library, assets / library.name)


def write(pages: list[Page], assets: Path) -> None:
    entries = [entry for page in pages for entry in _entries(page)]
    letters = {*re.findall("[Α-ω]", str(entries))}
    greek = {unicodedata.name(c).split()[-1].lower().replace("lamda", "lambda"): c for c in letters}
    data = json.dumps(
        {"entries": entries, "greek": dict(sorted(greek.items()))}, ensure_ascii=False
    )
    (assets / "entries.js").write_text(f"const course = {data};", encoding="utf-8")


def _entries(page: Page) -> Iterator[dict[str, str]]:
    soup = BeautifulSoup(page.body, "html.parser")
    # A result must give no answer away.
    for hidden in soup.select("details, .printed, [data-panel], .answer"):
        hidden.decompose()

    def entry(anchor: object, field: str, name: str, text: str) -> dict[str, str]:
        where = f"{page.number} {page.title}".strip()
        return {
            "url": f"{page.name}#{anchor}",
            "where": where,
            field: name,
            "text": " ".join(text.split()),
        }

    for item in soup.select("li[id], tr[id]"):
        term = item.select("strong, td")[0].extract().get_text().rstrip(".")
        yield entry(item["id"], "term", term, item.extract().get_text())
    for heading in soup.select("h1, h2, h3"):
        heading.replace_with(f"\0{heading['id']}\0{heading.get_text()}\0")
    _, *parts = soup.get_text().split("\0")
    for anchor, title, text in zip(parts[::3], parts[1::3], parts[2::3]):
        if text.strip():
            yield entry(anchor, "title", title, text)
