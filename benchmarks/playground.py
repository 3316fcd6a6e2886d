"""Dragging one of XOR's 200 points under an RBF SVM: the playground, and the usual recipe."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

from chapter3lib import datasets
from tests.site_checks import served
from tools.browser import offline_chromium
from tools.playground import on_screen, rest, write_alone

from .timing import CIRCLE, drag, notebook_of, slider_in

ROW = 2  # at (1.87, −0.98). It goes round a circle of 30 pixels' radius
SECONDS, DRAGS = 3, 3
# The first row is the one with a target: 30 pictures a second, and ten times the recipe's.
ADDRESSES = [
    "model=rbf&C=1&gamma=1",
    "model=rbf&C=100&gamma=1",
    "model=rbf&C=1&gamma=100",
    "model=logistic",
    "model=linear",
    "model=poly",
    "model=knn",
    "model=tree",
]
# The regions are painted anew when a fit arrives. The points, which follow the hand, do not count.
LISTEN = """() => {
    window.inputs = []; window.pictures = [];
    const pen = document.querySelector("#regions").getContext("2d"), clear = pen.clearRect;
    pen.clearRect = (...given) => { pictures.push(performance.now()); clear.apply(pen, given); };
}"""


def playground() -> None:
    with notebook_of([f"from benchmarks import recipes; recipes.point({ROW})"]) as (notebook, _):
        usual = median(drag(notebook.page, slider_in(notebook, 0), SECONDS) for _ in range(DRAGS))
    print("| Way | Pictures/s | Ratio to the recipe | Browser's CPU time, ms a picture |")
    print(f"|---|---|---|---|\n| The recipe: RBF, C = γ = 1 | {usual:.1f} | | |", flush=True)
    with TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        write_alone(site)
        with served(site) as root, offline_chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{root}/playground.html")
            page.evaluate(LISTEN)
            for address in ADDRESSES:
                rates, costs = zip(*(_drag_the_point(page, address) for _ in range(DRAGS)))
                rate = median(rates)
                ratio = f"{rate / usual:.0f}×" if address == ADDRESSES[0] else ""
                print(f"| `{address}` | {rate:.0f} | {ratio} | {median(costs):.0f} |", flush=True)


def _drag_the_point(page: Page, address: str) -> tuple[float, float]:
    """Pictures a second, and the CPU time for each in ms. A picture is a new fit, painted."""
    page.evaluate(
        """hash => {
            history.replaceState(null, "", hash);
            dispatchEvent(new HashChangeEvent("hashchange"));
        }""",
        f"#data=xor&{address}",
    )
    rest(page)
    x, y = on_screen(page, datasets.xor().X[ROW])
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("inputs.length = pictures.length = 0")
    began = _cpu_seconds()
    page.locator("#points").evaluate(CIRCLE, [x, y, 1000 * SECONDS])
    spent = _cpu_seconds() - began
    inputs, pictures = page.evaluate("[inputs, pictures]")
    page.mouse.up()
    during = sum(inputs[0] <= moment <= inputs[-1] for moment in pictures)
    return 1000 * during / (inputs[-1] - inputs[0]), 1000 * spent / max(during, 1)


def _cpu_seconds() -> float:
    """Of all the browser's processes."""
    return float(sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True)))
