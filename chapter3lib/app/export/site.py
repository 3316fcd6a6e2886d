"""The web edition: every lesson as a static page, whose panels play frames computed beforehand."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pygments.formatters import HtmlFormatter

from ...live.joining import page_script
from ..courses.reading import Course
from . import archive, maths, packages, pages, search
from .answers import forms
from .folder import building
from .frames import Album
from .playground import page as playground
from .python import bundle
from .recording import WEB, record

# These keep the whole site under 100 MB.
SCALES, PANEL_BYTES = (1, 1.25), 0.9e6


def write(
    lessons: list[Path],
    folder: Path,
    progress: Callable[[str], Any],
    repository: str = "",
    course: Course | None = None,
) -> None:
    """Write the site of these lessons, and of the Markdown pages that lie beside them."""
    lessons = [Path(os.path.abspath(lesson)) for lesson in lessons]
    with building(folder, "site") as site:
        _write_assets(site / "assets")
        search.install(site / "assets")
        bundle.install(site / "python")
        (site / "assets/licences.txt").write_text(packages.licences(), encoding="utf-8")
        archive.write(site / "chapter3.zip", course)
        forms.install(site / "assets")
        album = Album(site, SCALES, PANEL_BYTES)
        notebooks = record(lessons, album, progress)
        work = forms.add(notebooks, album, progress)
        progress("Writing the pages ...")
        extras = sorted(lessons[0].parent.glob("*.md"))
        written = pages.write(notebooks, work, extras, site, repository, course)
        search.write(written, site / "assets")
        playground.write(written, site, course)
        (site / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        progress(f"The site takes {size / 1e6:.1f} MB.")


def _write_assets(folder: Path) -> None:
    maths.install(folder)
    for name in ("site.css", "icon.svg"):
        (folder / name).write_bytes((WEB / name).read_bytes())
    for name in ("site.js", "search.js"):
        (folder / name).write_text(page_script(WEB / name), encoding="utf-8")
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        for style in ("xcode", "github-dark")
    )
    (folder / "code.css").write_text(
        f"@media not (prefers-color-scheme: dark) {{\n{light}\n}}\n"
        f"@media (prefers-color-scheme: dark) {{\n{dark}\n}}\n",
        encoding="utf-8",
    )
