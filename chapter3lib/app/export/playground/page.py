"""Writes the playground's page, its script and its style sheet into the site."""

from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import ChoiceLoader, FileSystemLoader

from ....live.joining import page_script
from ....plotting.style import colour
from ...courses.reading import Course
from ..pages import Page
from ..recording import TEMPLATES, WEB
from .sets import SETS, data_of

BROWSER = Path(__file__).with_name("browser")
PAGE = Page("playground.html", number="", title="Playground", question="", sections=[], body="")


def write(pages: list[Page], site: Path, course: Course | None = None) -> None:
    if any(other.name.lower() == PAGE.name for other in pages):
        raise ValueError("two pages would share a name; rename playground.md in notebooks/")
    loader = ChoiceLoader([FileSystemLoader(BROWSER), FileSystemLoader(WEB)])
    template = TEMPLATES.overlay(loader=loader).get_template("playground.html.j2")
    sets = {name: described(name) for name in SETS}
    html = template.render(pages=pages, page=PAGE, course=course, sets=sets)
    (site / PAGE.name).write_text(html, encoding="utf-8")
    (site / "assets/playground.js").write_text(page_script(BROWSER / "main.js"), encoding="utf-8")
    (site / "assets/playground.css").write_bytes((BROWSER / "playground.css").read_bytes())


def described(name: str) -> dict[str, Any]:
    """A `DataSet` of `browser/types.js`. With it, the points are shown before Python has loaded."""
    data = data_of(name)
    labels = np.unique(data.y).tolist() or range(len(data.class_names))
    return {
        "title": SETS[name].title,
        "view": SETS[name].view,
        "features": data.feature_names,
        "classes": [{"label": c, "name": data.class_names[c], "colour": colour(c)} for c in labels],
        "points": [[*x, label] for x, label in zip(data.X.tolist(), data.y.tolist())],
        "tests": len(data.y_test),
    }
