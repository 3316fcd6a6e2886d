"""The playground without the rest of the site, in a browser: for its tests and its benchmark."""

from collections.abc import Iterable
from pathlib import Path

from playwright.sync_api import Page

from chapter3lib.app.export import site
from chapter3lib.app.export.playground import page as playground
from chapter3lib.app.export.playground.sets import SETS
from chapter3lib.app.export.python import bundle

from .browser import box


def write_alone(folder: Path) -> None:
    (folder / "assets").mkdir(parents=True)
    site._write_assets(folder / "assets")
    for name in ("panel.css", "panel.js"):  # every page asks for these, but this one has no panel
        (folder / "assets" / name).touch()
    bundle.install(folder / "python")
    playground.write([], folder)


def rest(page: Page) -> dict[str, str]:
    """Wait for the finished picture of the newest state, and return its numbers."""
    page.wait_for_selector(".playground[data-exact=true]", timeout=120_000)
    names, values = (page.locator(f"#numbers {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values))


def on_screen(page: Page, spot: Iterable[float]) -> tuple[float, float]:
    """Where this spot of the plane is, in the window."""
    left, right, bottom, top = SETS[page.locator("#data").input_value()].view
    (x, y), sheet = spot, box(page.locator("#points"))
    across, down = (x - left) / (right - left), (top - y) / (top - bottom)
    return float(sheet["x"] + across * sheet["width"]), float(sheet["y"] + down * sheet["height"])
